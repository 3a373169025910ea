//! What the system can tell about this process. All of it is read from files that only Linux has.

use std::fs;
use std::path::{Path, PathBuf};

/// Whether the machine has a graphics card that can draw. A display need not be using it.
pub fn has_graphics_card() -> bool {
    let mut devices = entries("/dev/dri");
    devices.extend(entries("/dev"));
    devices.iter().any(|device| is_graphics_card(device))
}

/// Whether the OpenGL that this process has loaded runs on a graphics card, and not on the processor.
pub fn is_drawing_on_graphics_card() -> bool {
    let open_files: Vec<PathBuf> =
        entries("/proc/self/fd").iter().filter_map(|descriptor| fs::read_link(descriptor).ok()).collect();
    let thread_names: Vec<String> = entries("/proc/self/task")
        .iter()
        .filter_map(|thread| fs::read_to_string(thread.join("comm")).ok())
        .collect();
    are_signs_of_graphics_card(&open_files, &thread_names)
}

/// A virtual machine's card may be opened only to show what llvmpipe, Mesa's software OpenGL, has drawn.
fn are_signs_of_graphics_card(open_files: &[PathBuf], thread_names: &[String]) -> bool {
    let has_opened_card =
        open_files.iter().any(|file| file.starts_with("/dev/dri") || is_graphics_card(file));
    let is_running_llvmpipe = thread_names.iter().any(|name| name.starts_with("llvmpipe"));
    has_opened_card && !is_running_llvmpipe
}

fn is_graphics_card(device: &Path) -> bool {
    let device = device.to_string_lossy();
    device.starts_with("/dev/dri/renderD") || device == "/dev/nvidiactl"
}

fn entries(folder: &str) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_counts_if_it_is_open_and_no_software_draws_for_it() {
        let is_card = |file: &str, thread: &str| are_signs_of_graphics_card(&[file.into()], &[thread.into()]);
        assert!(is_card("/dev/dri/renderD128", "cub3d:gdrv0\n"));
        assert!(is_card("/dev/dri/card0", "cub3d\n"));
        assert!(is_card("/dev/nvidiactl", "cub3d\n"));
        assert!(!is_card("/dev/dri/card0", "llvmpipe-0\n"));
        assert!(!is_card("/dev/null", "cub3d\n"));
    }
}
