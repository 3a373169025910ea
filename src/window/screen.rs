//! Streams the app's frames into the window.

use std::time::{Duration, Instant};

use anyhow::Result;
use glam::IVec2;
use sdl2::VideoSubsystem;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{Texture, TextureCreator, WindowCanvas};
use sdl2::sys::SDL_RendererFlags;
use sdl2::video::{FullscreenType, WindowContext};

use super::sdl_error;
use crate::app::App;
use crate::render::Frame;

/// This stands in for the rate of a display that does not tell its own.
const USUAL_REFRESH_RATE: u32 = 60;

pub struct Screen<'a> {
    canvas: &'a mut WindowCanvas,
    texture_creator: &'a TextureCreator<WindowContext>,
    /// The app draws into this. It has as many pixels as the window.
    texture: Texture<'a>,
}

/// How long the two halves of showing a frame took.
pub struct FrameTimes {
    pub render: Duration,
    /// With vsync this includes the wait for the display.
    pub present: Duration,
}

impl<'a> Screen<'a> {
    pub fn new(
        canvas: &'a mut WindowCanvas,
        texture_creator: &'a TextureCreator<WindowContext>,
    ) -> Result<Self> {
        let texture = create_texture(canvas, texture_creator)?;
        Ok(Self { canvas, texture_creator, texture })
    }

    pub fn video(&self) -> &VideoSubsystem {
        self.canvas.window().subsystem()
    }

    pub fn fit_to_window(&mut self) -> Result<()> {
        self.texture = create_texture(self.canvas, self.texture_creator)?;
        Ok(())
    }

    /// The frame's size in pixels.
    pub fn size(&self) -> IVec2 {
        let texture = self.texture.query();
        IVec2::new(texture.width as i32, texture.height as i32)
    }

    /// The number of pixels for each of the points that mouse events count in.
    pub fn density(&self) -> f64 {
        let (width_in_points, _) = self.canvas.window().size();
        f64::from(self.size().x) / f64::from(width_in_points.max(1))
    }

    pub fn has_focus(&self) -> bool {
        self.canvas.window().has_input_focus()
    }

    pub fn has_vsync(&self) -> bool {
        self.canvas.info().flags & SDL_RendererFlags::SDL_RENDERER_PRESENTVSYNC as u32 != 0
    }

    /// SDL gives the rate as a whole number of hertz.
    pub fn refresh_rate(&self) -> u32 {
        let display_index = self.canvas.window().display_index();
        match display_index.and_then(|index| self.video().current_display_mode(index)) {
            Ok(mode) if mode.refresh_rate > 0 => mode.refresh_rate as u32,
            _ => USUAL_REFRESH_RATE,
        }
    }

    pub fn raise(&mut self) {
        self.canvas.window_mut().raise();
    }

    pub fn toggle_full_screen(&mut self) {
        let window = self.canvas.window_mut();
        let new_state = match window.fullscreen_state() {
            FullscreenType::Off => FullscreenType::Desktop,
            FullscreenType::Desktop | FullscreenType::True => FullscreenType::Off,
        };
        if let Err(error) = window.set_fullscreen(new_state) {
            log::warn!("Full screen failed: {error}");
        }
    }

    pub fn show_frame(&mut self, app: &mut App) -> Result<FrameTimes> {
        let size = self.size();
        let render_start = Instant::now();
        let draw = |bytes: &mut [u8], bytes_per_row: usize| {
            let pixels_per_row = bytes_per_row / size_of::<u32>();
            app.draw(&mut Frame::new(bytemuck::cast_slice_mut(bytes), size, pixels_per_row));
        };
        self.texture.with_lock(None, draw).map_err(sdl_error)?;
        let render = render_start.elapsed();

        let present_start = Instant::now();
        self.canvas.copy(&self.texture, None, None).map_err(sdl_error)?;
        self.canvas.present();
        let present = present_start.elapsed();
        log::trace!("frame: render {render:?}, present {present:?}");

        if !app.has_title(self.canvas.window().title()) {
            self.canvas.window_mut().set_title(&app.title()).map_err(sdl_error)?;
        }
        Ok(FrameTimes { render, present })
    }
}

fn create_texture<'a>(
    canvas: &WindowCanvas,
    texture_creator: &'a TextureCreator<WindowContext>,
) -> Result<Texture<'a>> {
    let (width, height) = canvas.output_size().map_err(sdl_error)?;
    // SDL refuses a texture with no pixels.
    texture_creator
        .create_texture_streaming(PixelFormatEnum::RGB888, width.max(1), height.max(1))
        .map_err(sdl_error)
}
