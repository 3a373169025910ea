//! Opens the window, and chooses how SDL gets a finished frame onto the display.

use std::fs;
use std::path::Path;

use anyhow::Result;
use glam::IVec2;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::WindowCanvas;
use sdl2::video::Window;
use sdl2::{VideoSubsystem, hint};

use super::guard::catch_panic;
use super::{Options, sdl_error};
use crate::engine::render::DEFAULT_SIZE;

pub enum OpenWindow {
    /// Frames are drawn into the window's own pixels, which saves a copy.
    Plain(Window),
    /// Frames are drawn into the window's own pixels, and then repacked in its format.
    Converting(Window),
    /// Frames are streamed through a texture.
    WithRenderer(WindowCanvas),
}

impl OpenWindow {
    pub fn window(&self) -> &Window {
        match self {
            Self::Plain(window) | Self::Converting(window) => window,
            Self::WithRenderer(canvas) => canvas.window(),
        }
    }

    pub fn window_mut(&mut self) -> &mut Window {
        match self {
            Self::Plain(window) | Self::Converting(window) => window,
            Self::WithRenderer(canvas) => canvas.window_mut(),
        }
    }

    pub fn canvas(&self) -> Option<&WindowCanvas> {
        match self {
            Self::Plain(_) | Self::Converting(_) => None,
            Self::WithRenderer(canvas) => Some(canvas),
        }
    }
}

pub fn open_window(video: &VideoSubsystem, title: &str, options: &Options, scale: f64) -> Result<OpenWindow> {
    // Outside a picker keys are commands, so an input method must not take them.
    video.text_input().stop();

    let is_software = should_copy_in_software(video);
    let is_software_on_x11 = is_software && video.current_video_driver() == "x11";
    if is_software_on_x11 {
        disable_opengl();
    }

    let size = options.size.unwrap_or((DEFAULT_SIZE.as_dvec2() * scale).as_ivec2());
    let size = size.min(usable_display_size(video));
    let mut window_builder = video.window(title, size.x as u32, size.y as u32);
    window_builder.position_centered().resizable().allow_highdpi();
    if options.fullscreen {
        window_builder.fullscreen_desktop();
    }
    let window = window_builder.build().map_err(sdl_error)?;
    // The crate panics on a format that it does not know, such as that of a 30-bit screen. It would for a renderer too.
    let Ok(format) = catch_panic(|| window.window_pixel_format()) else {
        return Ok(OpenWindow::Converting(window));
    };
    if is_software_on_x11 && format == PixelFormatEnum::RGB888 {
        log::debug!("SDL {} on x11: software, straight into the window", sdl2::version::version());
        return Ok(OpenWindow::Plain(window));
    }
    let mut canvas_builder = window.into_canvas();
    // In software SDL only imitates vsync, by sleeping for whole milliseconds. And `--max-fps` sets its own rate.
    if !is_software && options.max_fps.is_none() {
        canvas_builder = canvas_builder.present_vsync();
    }
    let canvas = canvas_builder.build().map_err(sdl_error)?;
    log::debug!(
        "SDL {} on {}: {}",
        sdl2::version::version(),
        video.current_video_driver(),
        canvas.info().name
    );
    Ok(OpenWindow::WithRenderer(canvas))
}

fn usable_display_size(video: &VideoSubsystem) -> IVec2 {
    match video.display_usable_bounds(0) {
        Ok(bounds) => IVec2::new(bounds.width() as i32, bounds.height() as i32),
        Err(_) => IVec2::MAX,
    }
}

/// Whether to bypass OpenGL. Without a graphics card it runs in software, far slower than a plain copy.
fn should_copy_in_software(video: &VideoSubsystem) -> bool {
    if let Some(chosen_driver) = std::env::var_os("SDL_RENDER_DRIVER")
        && !chosen_driver.is_empty()
    {
        return chosen_driver.eq_ignore_ascii_case("software");
    }
    video.current_video_driver() == "x11" && !is_opengl_on_graphics_card(video)
}

/// Tries OpenGL, since a display such as Xvfb or one over SSH may not use the machine's card.
fn is_opengl_on_graphics_card(video: &VideoSubsystem) -> bool {
    // Loading the software OpenGL only to find that out would slow the start.
    if !["/dev/dri/renderD128", "/dev/nvidiactl"].iter().any(|device| Path::new(device).exists()) {
        return false;
    }
    let Ok(trial_window) = video.window("", 1, 1).opengl().hidden().build() else { return false };
    let Ok(_context) = trial_window.gl_create_context() else { return false };
    // Mesa's software OpenGL names its threads. Asking OpenGL itself would need `unsafe`.
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let mut names = threads.filter_map(|thread| fs::read(thread.path().join("comm")).ok());
    !names.any(|name| name.starts_with(b"llvmpipe"))
}

/// Stops SDL from using OpenGL, which even its software renderer does by default.
fn disable_opengl() {
    hint::set("SDL_RENDER_DRIVER", "software");
    // SDL 2.0.22 ignores "0", but the name of a renderer that does not exist has the same effect.
    let version = sdl2::version::version();
    let ignores_zero = version.minor == 0 && version.patch == 22;
    hint::set("SDL_FRAMEBUFFER_ACCELERATION", if ignores_zero { "none" } else { "0" });
}
