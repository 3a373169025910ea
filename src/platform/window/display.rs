//! Starts SDL, and connects it to a display.

use anyhow::{Result, bail};
use sdl2::VideoSubsystem;
use sdl2::hint::{self, Hint};

use super::guard::catch_panic;
use super::standard_error;
use crate::format::cub::printable;

/// With no display SDL falls back on one of these drivers, which show nothing, and reports no error.
const HEADLESS_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

/// Drivers that can show a window. SDL builds without a warning even if it has none of them.
const DESKTOP_DRIVERS: [&str; 4] = ["x11", "wayland", "cocoa", "windows"];

const ADVICE_WITH_NO_DESKTOP_DRIVER: &str = "this SDL2 was built without X11 and Wayland: \
    install the X11 headers (libx11-dev and libxext-dev), run `cargo clean`, and build again";

const WAYLAND_SCALING_HINT: &str = "SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY";

const ADVICE_WITH_NO_DISPLAY: &str =
    "`cub3d render MAP -o FILE.png` and `cub3d check MAP` work without a display";

pub fn connect() -> Result<VideoSubsystem> {
    set_hints();
    // Xlib and libwayland print complaints of their own, which must not come before our `Error` line.
    let (video, complaints) = standard_error::capture(|| {
        // SDL's error may quote a variable that is not UTF-8.
        catch_panic(|| sdl2::init()?.video()).unwrap_or_else(|_| Err("SDL cannot start".into()))
    });
    let is_driver_chosen = std::env::var_os("SDL_VIDEODRIVER").is_some_and(|driver| !driver.is_empty());

    let mut message = "there is no display to open a window on".to_owned();
    match video {
        Ok(video) if is_driver_chosen || !HEADLESS_DRIVERS.contains(&video.current_video_driver()) => {
            for complaint in complaints.lines() {
                log::warn!("{}", printable(complaint));
            }
            return Ok(video);
        }
        Ok(_) => {}
        Err(error) => message += &format!(" ({})", printable(error)),
    }
    if !sdl2::video::drivers().any(|driver| DESKTOP_DRIVERS.contains(&driver)) {
        message += &format!("\n  {ADVICE_WITH_NO_DESKTOP_DRIVER}");
    }
    for complaint in complaints.trim().lines() {
        message += &format!("\n  {}", printable(complaint));
    }
    bail!("{message}\n{ADVICE_WITH_NO_DISPLAY}")
}

/// Sets SDL's defaults. An environment variable of the same name overrides each.
fn set_hints() {
    // SDL would turn a signal into a request to close, which asks about unsaved edits.
    hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    // The click that brings the window back from a text editor must paint nothing.
    hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "0");
    // SDL would stop the screen saver as it starts, and on plain X11 it cannot undo that.
    hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
    // The game runs beside other windows, so the desktop keeps its compositor.
    hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    // sdl2-compat turns this on as it starts, over any default. That halves the window on Wayland at scale 2.
    if std::env::var_os(WAYLAND_SCALING_HINT).is_none() {
        hint::set_with_priority(WAYLAND_SCALING_HINT, "0", &Hint::Override);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sdl2_compat_cannot_turn_its_scaling_back_on() {
        set_hints();
        hint::set(WAYLAND_SCALING_HINT, "1");
        let users_choice = std::env::var(WAYLAND_SCALING_HINT);
        assert_eq!(hint::get(WAYLAND_SCALING_HINT), Some(users_choice.unwrap_or("0".into())));
    }
}
