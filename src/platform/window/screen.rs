//! Streams the app's frames into the window.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use glam::{IVec2, UVec2};
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{Texture, TextureCreator};
use sdl2::sys::SDL_RendererFlags;
use sdl2::video::{FullscreenType, WindowContext, WindowPos};
use sdl2::{EventPump, VideoSubsystem};

use super::renderer::OpenWindow;
use super::repacking::Repacking;
use super::sdl_error;
use crate::app::App;
use crate::engine::render::Frame;

/// The rate to assume when the display does not report one.
const USUAL_REFRESH_RATE: u32 = 60;

pub struct Screen<'a> {
    window: &'a mut OpenWindow,
    /// A window with a renderer has both of these. The app draws into the texture.
    texture_creator: Option<&'a TextureCreator<WindowContext>>,
    texture: Option<Texture<'a>>,
    repacking: Option<Repacking>,
    /// The frame's size in pixels.
    size: IVec2,
    /// The desktop's scale, where the system leaves it to each program.
    scale: f64,
    has_fitted_the_display: bool,
}

/// How long the two halves of showing a frame took.
pub struct FrameTimes {
    pub render: Duration,
    /// With vsync this includes the wait for the display.
    pub present: Duration,
}

impl<'a> Screen<'a> {
    pub fn new(
        window: &'a mut OpenWindow,
        texture_creator: Option<&'a TextureCreator<WindowContext>>,
        scale: f64,
    ) -> Result<Self> {
        let mut screen = Self {
            window,
            texture_creator,
            texture: None,
            repacking: None,
            size: IVec2::ONE,
            scale,
            has_fitted_the_display: false,
        };
        screen.fit_to_window()?;
        Ok(screen)
    }

    pub fn video(&self) -> &VideoSubsystem {
        self.window.window().subsystem()
    }

    pub fn fit_to_window(&mut self) -> Result<()> {
        let size = match self.window.canvas() {
            Some(canvas) => canvas.output_size().map_err(sdl_error)?,
            None => self.window.window().size(),
        };
        // SDL refuses a texture with no pixels.
        let size = UVec2::from(size).max(UVec2::ONE);
        self.size = size.as_ivec2();
        if let Some(creator) = self.texture_creator {
            self.texture = Some(
                creator
                    .create_texture_streaming(PixelFormatEnum::RGB888, size.x, size.y)
                    .map_err(sdl_error)?,
            );
        }
        Ok(())
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Frame pixels per unit of mouse position.
    pub fn density(&self) -> f64 {
        let (width_in_points, _) = self.window.window().size();
        f64::from(self.size().x) / f64::from(width_in_points.max(1))
    }

    /// How many times larger than usual text should be, in pixels.
    pub fn text_scale(&self) -> f64 {
        self.density() * self.scale
    }

    /// Shrinks a new window so that its frame fits the display too. Does nothing until the frame's size is known.
    pub fn fit_to_display(&mut self) {
        let window = self.window.window_mut();
        if self.has_fitted_the_display || window.fullscreen_state() != FullscreenType::Off {
            return;
        }
        let Ok((top @ 1.., left, bottom, right)) = window.border_size() else { return };
        self.has_fitted_the_display = true;
        let bounds = window.display_index().and_then(|index| window.subsystem().display_usable_bounds(index));
        let Ok(bounds) = bounds else { return };
        let near_border = UVec2::new(left.into(), top.into());
        let far_border = UVec2::new(right.into(), bottom.into());
        let room = UVec2::from(bounds.size()).saturating_sub(near_border + far_border).max(UVec2::ONE);
        let size = UVec2::from(window.size()).min(room);
        if size == UVec2::from(window.size()) {
            return;
        }
        let corner = IVec2::new(bounds.x(), bounds.y()) + (near_border + (room - size) / 2).as_ivec2();
        _ = window.set_size(size.x, size.y);
        // Openbox ignores a move of the frame to the current position of its contents, so move twice.
        for place in [corner + 1, corner] {
            window.set_position(WindowPos::Positioned(place.x), WindowPos::Positioned(place.y));
        }
    }

    /// Whether the window covers its display. SDL2 does not report a window manager's own full screen.
    pub fn fills_the_display(&self) -> bool {
        let window = self.window.window();
        let bounds = window.display_index().and_then(|index| self.video().display_bounds(index));
        bounds.is_ok_and(|bounds| bounds.size() == window.size())
    }

    pub fn has_focus(&self) -> bool {
        self.window.window().has_input_focus()
    }

    pub fn has_vsync(&self) -> bool {
        let vsync_flag = SDL_RendererFlags::SDL_RENDERER_PRESENTVSYNC as u32;
        self.window.canvas().is_some_and(|canvas| canvas.info().flags & vsync_flag != 0)
    }

    /// The display's refresh rate in whole hertz.
    pub fn refresh_rate(&self) -> u32 {
        let display_index = self.window.window().display_index();
        match display_index.and_then(|index| self.video().current_display_mode(index)) {
            Ok(mode) if mode.refresh_rate > 0 => mode.refresh_rate as u32,
            _ => USUAL_REFRESH_RATE,
        }
    }

    pub fn raise(&mut self) {
        self.window.window_mut().raise();
    }

    /// Enters or leaves full screen. Returns whether that worked.
    pub fn set_full_screen(&mut self, state: FullscreenType) -> bool {
        let window = self.window.window_mut();
        // After the window manager has changed the state, SDL would see nothing to do.
        if window.fullscreen_state() == state {
            let is_off = state == FullscreenType::Off;
            _ = window.set_fullscreen(if is_off { FullscreenType::Desktop } else { FullscreenType::Off });
        }
        let outcome = window.set_fullscreen(state);
        outcome.inspect_err(|error| log::warn!("Full screen failed: {error}")).is_ok()
    }

    pub fn show_frame(&mut self, app: &mut App, event_pump: &EventPump) -> Result<FrameTimes> {
        let start = Instant::now();
        let mut render = Duration::ZERO;
        let mut draw = |bytes: &mut [u8], size: IVec2, bytes_per_row: usize| {
            app.draw(&mut Frame::new(
                bytemuck::cast_slice_mut(bytes),
                size,
                bytes_per_row / size_of::<u32>(),
            ));
            render = start.elapsed();
        };
        if let (OpenWindow::WithRenderer(canvas), Some(texture)) = (&mut *self.window, &mut self.texture) {
            texture
                .with_lock(None, |bytes, bytes_per_row| draw(bytes, self.size, bytes_per_row))
                .map_err(sdl_error)?;
            canvas.copy(texture, None, None).map_err(sdl_error)?;
            canvas.present();
        } else {
            let mut surface = self.window.window().surface(event_pump).map_err(sdl_error)?;
            // The window may have a new size whose event has not been handled yet.
            let size = UVec2::from(surface.size()).as_ivec2().min(self.size);
            let bytes_per_row = surface.pitch() as usize;
            if bytes_per_row < size.x as usize * size_of::<u32>() {
                bail!("the display's pixel format is not supported");
            }
            if matches!(self.window, OpenWindow::Converting(_)) && self.repacking.is_none() {
                self.repacking = Some(Repacking::for_surface(&mut surface).map_err(sdl_error)?);
            }
            surface.with_lock_mut(|bytes| {
                draw(bytes, size, bytes_per_row);
                if let Some(repacking) = &self.repacking {
                    repacking.apply(bytemuck::cast_slice_mut(bytes));
                }
            });
            surface.update_window().map_err(sdl_error)?;
        }
        let present = start.elapsed() - render;
        log::trace!("frame: render {render:?}, present {present:?}");

        if !app.has_title(self.window.window().title()) {
            self.window.window_mut().set_title(&app.title()).map_err(sdl_error)?;
        }
        Ok(FrameTimes { render, present })
    }
}
