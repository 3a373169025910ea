//! The SDL2 window: events in, a streaming texture out. No other module knows SDL.

mod events;
mod pacer;
mod screen;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use glam::IVec2;
use sdl2::event::{Event, WindowEvent};

use crate::app::{App, Effect, Input};
use crate::host::{Host, Worker};
use pacer::Pacer;
use screen::Screen;

pub struct Options {
    pub size: IVec2,
    pub fullscreen: bool,
    /// None for the display's rate, and 0 for no cap.
    pub max_fps: Option<u32>,
}

fn sdl_error(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("SDL failed: {error}")
}

/// Until the app quits or a signal comes. The app is made only once there is a display, since it logs as it starts.
pub fn run(app: impl FnOnce() -> App, worker: Worker, options: &Options) -> Result<()> {
    // SDL would turn a signal into a request to close, which asks about unsaved edits.
    sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    let sdl = sdl2::init().map_err(sdl_error)?;
    let video = screen::video(&sdl)?;
    let mut app = app();
    let mut canvas = screen::open(&video, &app.title(), options)?;
    let creator = canvas.texture_creator();
    if video.current_video_driver() == "x11" {
        // So the window lasts as long as the process. SDL wakes the loop through a second X connection, and
        // Xlib ends the process with status 1 if that names a window which is gone.
        std::mem::forget(canvas.texture_creator());
    }
    let mut screen = Screen::new(&mut canvas, &creator);
    let mut pump = sdl.event_pump().map_err(sdl_error)?;
    let queue = sdl.event().map_err(sdl_error)?;
    let wake = || {
        let sender = queue.event_sender();
        // An event with no data only wakes the loop, and leaks nothing if it is never read.
        let (type_, none) = (sdl2::sys::SDL_EventType::SDL_USEREVENT as u32, std::ptr::null_mut);
        move || {
            _ = sender.push_event(Event::User {
                timestamp: 0,
                window_id: 0,
                type_,
                code: 0,
                data1: none(),
                data2: none(),
            })
        }
    };
    let is_interrupted = on_signal(wake())?;
    let host = Host::start(worker, wake());

    let start = Instant::now();
    let mut pacer = Pacer::new(options.max_fps.unwrap_or_else(|| screen.refresh_rate()));
    app.labels = events::key_labels();
    app.input(screen.resize()?);
    app.input(Input::Focus(screen.has_focus()));
    let mut has_mouse = false;
    loop {
        let due = app.redraw_at().map(|time| pacer.slot(start + time));
        let first = match due.map(|due| due.saturating_duration_since(Instant::now())) {
            None => Some(pump.wait_event()),
            // SDL waits in whole milliseconds, so the last of the wait is a plain sleep.
            Some(wait) if wait >= Duration::from_millis(2) => {
                pump.wait_event_timeout(wait.as_millis() as u32 - 1)
            }
            Some(wait) => {
                std::thread::sleep(wait);
                None
            }
        };
        app.advance(start.elapsed());
        for event in first.into_iter().chain(pump.poll_iter()) {
            match event {
                Event::Window { win_event: WindowEvent::SizeChanged(..), .. } => app.input(screen.resize()?),
                Event::Window { win_event: WindowEvent::Exposed, .. } => app.redraw(),
                Event::Window { win_event: WindowEvent::DisplayChanged(_), .. } => {
                    pacer = Pacer::new(options.max_fps.unwrap_or_else(|| screen.refresh_rate()));
                }
                Event::KeyDown { keycode: Some(sdl2::keyboard::Keycode::F1), .. } => {
                    app.labels = events::key_labels()
                }
                _ => {}
            }
            events::translate(&event, screen.density()).for_each(|input| app.input(input));
            // At once, so that a paste comes before the keys that follow it.
            for effect in std::mem::take(&mut app.effects) {
                match effect {
                    Effect::Quit => app.effects.push(Effect::Quit),
                    Effect::ToggleFullScreen => screen.toggle_full_screen(),
                    Effect::Copy(text) => {
                        if let Err(error) = video.clipboard().set_clipboard_text(&text) {
                            log::warn!("Not copied: {error}");
                        }
                    }
                    Effect::Paste => {
                        app.input(Input::Pasted(video.clipboard().clipboard_text().unwrap_or_default()))
                    }
                }
            }
        }
        if is_interrupted.load(Ordering::Relaxed) {
            app.interrupt();
            app.effects.push(Effect::Quit);
        }
        host.exchange(&mut app)?;
        if app.effects.contains(&Effect::Quit) {
            return Ok(());
        }
        if std::mem::replace(&mut has_mouse, app.has_mouse()) != has_mouse {
            sdl.mouse().set_relative_mouse_mode(has_mouse);
        }
        if app.redraw_at().is_some_and(|time| pacer.slot(start + time) <= Instant::now()) {
            let interval = pacer.begin_frame(Instant::now());
            screen.show(&mut app, interval)?;
        }
    }
}

/// Gives a flag that SIGINT, SIGTERM and SIGHUP raise.
#[cfg(unix)]
fn on_signal(wake: impl Fn() + Send + 'static) -> Result<Arc<AtomicBool>> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let (flag, mut signals) =
        (Arc::new(AtomicBool::new(false)), signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])?);
    let raised = flag.clone();
    std::thread::spawn(move || {
        for _ in signals.forever() {
            raised.store(true, Ordering::Relaxed);
            wake();
        }
    });
    Ok(flag)
}

/// Ctrl+C ends the process at once, and the recovery file is as last written.
#[cfg(not(unix))]
fn on_signal(_: impl Fn()) -> Result<Arc<AtomicBool>> {
    Ok(Arc::default())
}
