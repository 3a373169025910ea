//! Opens the window, and streams frames into it.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use glam::IVec2;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{Texture, TextureCreator, WindowCanvas};
use sdl2::video::{FullscreenType, WindowContext};
use sdl2::{Sdl, VideoSubsystem, hint};

use super::{Options, sdl_error};
use crate::app::{App, Input};
use crate::render::Frame;

pub fn video(sdl: &Sdl) -> Result<VideoSubsystem> {
    // With no display SDL falls back to a driver that shows nothing, and reports no error.
    let is_chosen = std::env::var_os("SDL_VIDEODRIVER").is_some_and(|driver| !driver.is_empty());
    let detail = match sdl.video() {
        Ok(video)
            if is_chosen || !["offscreen", "dummy", "evdev"].contains(&video.current_video_driver()) =>
        {
            return Ok(video);
        }
        Ok(_) => String::new(),
        Err(error) => format!(" ({error})"),
    };
    bail!(
        "there is no display to open a window on{detail}\n\
         `cub3d render MAP -o FILE.png` draws a map and `cub3d check MAP` validates it, both with no display"
    )
}

pub fn open(video: &VideoSubsystem, title: &str, options: &Options) -> Result<WindowCanvas> {
    // On X11 the default renderer is often Mesa's software OpenGL, which is many times slower than a plain copy.
    // These are only defaults: SDL's own variables win.
    if video.current_video_driver() == "x11"
        && std::env::var_os("SDL_RENDER_DRIVER").is_none_or(|name| name == "software")
    {
        hint::set("SDL_RENDER_DRIVER", "software");
        hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
    }
    // The click that brings the window back from a text editor paints nothing, and the desktop keeps its compositor.
    hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "0");
    hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    video.enable_screen_saver();
    // Keys are only ever commands, so an input method must not take them.
    video.text_input().stop();

    let display = video
        .display_usable_bounds(0)
        .map_or(IVec2::MAX, |bounds| IVec2::new(bounds.width() as i32, bounds.height() as i32));
    let size = options.size.min(display);
    let mut builder = video.window(title, size.x as u32, size.y as u32);
    builder.position_centered().resizable().allow_highdpi();
    if options.fullscreen {
        builder.fullscreen_desktop();
    }
    builder.build().map_err(sdl_error)?.into_canvas().build().map_err(sdl_error)
}

pub struct Screen<'a> {
    canvas: &'a mut WindowCanvas,
    creator: &'a TextureCreator<WindowContext>,
    texture: Option<Texture<'a>>,
    size: IVec2,
    density: f64,
}

impl<'a> Screen<'a> {
    pub fn new(canvas: &'a mut WindowCanvas, creator: &'a TextureCreator<WindowContext>) -> Self {
        Self { canvas, creator, texture: None, size: IVec2::ONE, density: 1.0 }
    }

    /// Makes the texture match the window's pixels, and gives the news for the app.
    pub fn resize(&mut self) -> Result<Input> {
        let (width, height) = self.canvas.output_size().map_err(sdl_error)?;
        // A texture of no size is an error.
        let (width, height) = (width.max(1), height.max(1));
        self.texture = Some(
            self.creator
                .create_texture_streaming(PixelFormatEnum::RGB888, width, height)
                .map_err(sdl_error)?,
        );
        self.size = IVec2::new(width as i32, height as i32);
        self.density = f64::from(width) / f64::from(self.canvas.window().size().0.max(1));
        Ok(Input::Resize { size: self.size, density: self.density })
    }

    /// Pixels for each of the points that mouse events count in.
    pub fn density(&self) -> f64 {
        self.density
    }

    pub fn has_focus(&self) -> bool {
        self.canvas.window().has_input_focus()
    }

    /// It can read 0.
    pub fn refresh_rate(&self) -> u32 {
        let window = self.canvas.window();
        let mode = window.display_index().and_then(|index| window.subsystem().current_display_mode(index));
        mode.ok().map(|mode| mode.refresh_rate).filter(|&rate| rate > 0).map_or(60, |rate| rate as u32)
    }

    pub fn toggle_full_screen(&mut self) {
        let window = self.canvas.window_mut();
        let wanted = if window.fullscreen_state() == FullscreenType::Off {
            FullscreenType::Desktop
        } else {
            FullscreenType::Off
        };
        if let Err(error) = window.set_fullscreen(wanted) {
            log::warn!("Full screen failed: {error}");
        }
    }

    /// `interval` is the time since the last frame, if this one follows straight on.
    pub fn show(&mut self, app: &mut App, interval: Option<Duration>) -> Result<()> {
        let Some(texture) = &mut self.texture else { return Ok(()) };
        let start = Instant::now();
        let draw = |bytes: &mut [u8], pitch: usize| {
            app.draw(&mut Frame::new(bytemuck::cast_slice_mut(bytes), self.size, pitch / 4))
        };
        texture.with_lock(None, draw).map_err(sdl_error)?;
        let render = start.elapsed();
        self.canvas.copy(texture, None, None).map_err(sdl_error)?;
        self.canvas.present();
        let present = start.elapsed() - render;
        log::trace!("frame: render {render:?}, present {present:?}");

        let mean = |mean: &mut Duration, new: Duration| {
            *mean = if mean.is_zero() { new } else { (*mean * 15 + new) / 16 }
        };
        mean(&mut app.statistics.render, render);
        mean(&mut app.statistics.present, present);
        if let Some(interval) = interval {
            mean(&mut app.statistics.interval, interval);
        }
        if !app.has_title(self.canvas.window().title()) {
            self.canvas.window_mut().set_title(&app.title()).map_err(sdl_error)?;
        }
        Ok(())
    }
}
