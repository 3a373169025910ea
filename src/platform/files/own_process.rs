//! Whether OpenGL would draw on a graphics card. Only Linux has the files that tell.

use std::fs;
use std::path::Path;

/// Whether the machine has a graphics card that can draw. A display need not be using it.
pub fn has_graphics_card() -> bool {
    ["/dev/dri/renderD128", "/dev/nvidiactl"].iter().any(|device| Path::new(device).exists())
}

/// Whether this process has started Mesa's software OpenGL. Asking OpenGL itself would need `unsafe`.
pub fn is_running_llvmpipe() -> bool {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    threads
        .filter_map(|thread| fs::read(thread.path().join("comm")).ok())
        .any(|name| name.starts_with(b"llvmpipe"))
}
