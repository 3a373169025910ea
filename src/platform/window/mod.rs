//! The SDL2 window: events come in, and frames and sounds go out. No other module knows SDL.

mod clipboard;
mod corrections;
mod desktop;
mod display;
mod event_loop;
mod events;
mod gamepads;
mod guard;
mod pacer;
mod renderer;
mod repacking;
mod screen;
mod speaker;
mod standard_error;

use anyhow::{Result, anyhow};
use glam::IVec2;
use sdl2::EventSubsystem;
use sdl2::event::Event;
use sdl2::render::WindowCanvas;

use crate::app::App;
use crate::platform::files::Signals;
use crate::platform::host::{GameLink, Host, Worker};
use event_loop::EventLoop;
#[cfg(test)]
pub use events::translate;
use screen::Screen;

pub struct Options {
    /// In pixels. `None` asks for the default, scaled for the display.
    pub size: Option<IVec2>,
    pub fullscreen: bool,
    /// `None` asks for the display's rate, and 0 for no cap.
    pub max_fps: Option<u32>,
}

/// Runs until the app quits. After a signal it stores the unsaved edits, and the signal ends the process.
///
/// The app logs as it starts, so it is created after connecting: a failure must print `Error` first.
pub fn run(make_app: impl FnOnce(&mut Worker) -> App, mut worker: Worker, options: &Options) -> Result<()> {
    let video = display::connect()?;
    let app = make_app(&mut worker);
    let scale = desktop::scale(&video);
    let mut window = renderer::open_window(&video, &app.title(), options, scale)?;
    let texture_creator = window.canvas().map(WindowCanvas::texture_creator);
    if video.current_video_driver() == "x11" {
        // This makes the window last as long as the process. SDL wakes the loop through a second X connection,
        // and Xlib ends the process with status 1 if that names a window which is gone.
        std::mem::forget(window.window().context());
    }
    let screen = Screen::new(&mut window, texture_creator.as_ref(), scale)?;

    let event_queue = video.sdl().event().map_err(sdl_error)?;
    let signals = Signals::catch(waker(&event_queue))?;
    let host = Host::start(worker, waker(&event_queue));
    let link = GameLink::start(waker(&event_queue));
    // The loop drops the host as it ends, which waits for any save and for the recovery file.
    EventLoop::new(app, host, link, screen, options.max_fps)?.run(&signals)?;
    signals.die_if_caught();
    Ok(())
}

/// Returns a function by which another thread wakes the event loop.
fn waker(event_queue: &EventSubsystem) -> impl Fn() + Send + Sync + use<> {
    let event_sender = event_queue.event_sender();
    move || {
        // An event with no data leaks nothing if it is never read.
        let empty_event = Event::User {
            timestamp: 0,
            window_id: 0,
            type_: sdl2::sys::SDL_EventType::SDL_USEREVENT as u32,
            code: 0,
            data1: std::ptr::null_mut(),
            data2: std::ptr::null_mut(),
        };
        _ = event_sender.push_event(empty_event);
    }
}

fn sdl_error(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("SDL failed: {error}")
}
