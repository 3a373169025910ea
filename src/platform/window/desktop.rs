//! Desktop settings that SDL2 does not report. They come from X11's tools, with defaults if those are missing.

use std::process::{Command, Stdio};

use sdl2::VideoSubsystem;

const USUAL_DPI: f64 = 96.0;
const GREATEST_SCALE: f64 = 8.0;

/// The user's interface scale on X11. Other systems scale the window themselves, so there it is 1.
pub fn scale(video: &VideoSubsystem) -> f64 {
    let resources = ask_x11(video, "xrdb", "-query");
    let dpi = resources.lines().find_map(|line| line.strip_prefix("Xft.dpi:")?.trim().parse::<f64>().ok());
    dpi.filter(|dpi| dpi.is_finite()).map_or(1.0, |dpi| (dpi / USUAL_DPI).clamp(1.0, GREATEST_SCALE))
}

/// Whether Caps Lock acts as Ctrl while it keeps its name, as with the XKB option `caps:ctrl_modifier`.
pub fn is_caps_lock_control(video: &VideoSubsystem) -> bool {
    let modifiers = ask_x11(video, "xmodmap", "-pm");
    modifiers.lines().any(|line| line.starts_with("control") && line.contains("Caps_Lock"))
}

/// WSL gets only the pointer's position from Windows, and cannot move it. Relative mode would spin the view.
pub fn can_capture_the_mouse() -> bool {
    !cfg!(target_os = "linux") || std::env::var_os("WSL_DISTRO_NAME").is_none()
}

fn ask_x11(video: &VideoSubsystem, program: &str, argument: &str) -> String {
    if video.current_video_driver() != "x11" {
        return String::new();
    }
    match Command::new(program).arg(argument).stdin(Stdio::null()).output() {
        Ok(output) => String::from_utf8_lossy(&output.stdout).into(),
        Err(_) => String::new(),
    }
}
