//! A square of shades and a bar of hues. The arrows choose the shade, and the page keys and the wheel the hue.

use glam::{DVec2, DVec3};

use super::Ui;
use crate::app::keymap::Command;
use crate::app::overlay::{Canvas, blend, theme};
use crate::format::cub::Rgb;
use crate::format::geometry::{Compass, Rect};

const WHITE: u32 = 0xFFFFFF;
/// How far a key moves the colour. The whole range is 1.
const STEP: f64 = 1.0 / 32.0;

/// A colour by its hue, saturation and value, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hsv {
    pub hue: f64,
    pub saturation: f64,
    pub value: f64,
}

impl Hsv {
    pub fn to_rgb(self) -> Rgb {
        let channel = |offset: f64| {
            let sector = (offset + self.hue * 6.0) % 6.0;
            let missing = sector.min(4.0 - sector).clamp(0.0, 1.0);
            (255.0 * self.value * (1.0 - self.saturation * missing)).round() as u8
        };
        Rgb([channel(5.0), channel(3.0), channel(1.0)])
    }

    /// A grey has no hue of its own, so it keeps this one's.
    pub fn changed_to(self, color: Rgb) -> Self {
        let channels = DVec3::from(color.0.map(f64::from)) / 255.0;
        let value = channels.max_element();
        let spread = value - channels.min_element();
        if spread == 0.0 {
            return Self { saturation: 0.0, value, ..self };
        }
        let strongest = channels.max_position();
        let lean = (channels[(strongest + 1) % 3] - channels[(strongest + 2) % 3]) / spread;
        let hue = ((2.0 * strongest as f64 + lean) / 6.0).rem_euclid(1.0);
        Self { hue, saturation: spread / value, value }
    }
}

impl Ui<'_> {
    /// Returns whether the colour has changed.
    pub fn color(&mut self, mut shades: Rect, color: &mut Hsv) -> bool {
        let old_color = *color;
        let hues = shades.cut_bottom(self.lines(1.5));
        shades.cut_bottom(self.lines(0.5));

        let mut shade = self.drag(shades, 0);
        if let Some(direction) =
            Compass::ALL.into_iter().find(|&it| self.take_command(Command::MoveCursor(it)))
        {
            shade =
                Some(DVec2::new(color.saturation, 1.0 - color.value) + direction.step().as_dvec2() * STEP);
        }
        if let Some(shade) = shade.map(|shade| shade.clamp(DVec2::ZERO, DVec2::ONE)) {
            *color = Hsv { saturation: shade.x, value: 1.0 - shade.y, ..*color };
        }
        let page_steps = i32::from(self.take_command(Command::NextPage))
            - i32::from(self.take_command(Command::PreviousPage));
        let steps = self.take_wheel(self.window()).unwrap_or(page_steps);
        if steps != 0 {
            color.hue = (color.hue + f64::from(steps) * STEP).rem_euclid(1.0);
        }
        color.hue = self.drag(hues, 0).map_or(color.hue, |place| place.x);

        let canvas = &mut self.canvas;
        draw_shades(&mut canvas.part(shades), color.hue);
        for x in 0..hues.width {
            canvas.fill(
                Rect { x: hues.x + x, width: 1, ..hues },
                pure_color(f64::from(x) / f64::from(hues.width)),
            );
        }
        draw_handle(canvas, shades, DVec2::new(color.saturation, 1.0 - color.value), color.to_rgb().packed());
        draw_handle(canvas, hues, DVec2::new(color.hue, 0.5), pure_color(color.hue));
        *color != old_color
    }
}

fn pure_color(hue: f64) -> u32 {
    Hsv { hue, saturation: 1.0, value: 1.0 }.to_rgb().packed()
}

fn draw_shades(canvas: &mut Canvas, hue: f64) {
    let mut frame = canvas.frame_part(canvas.rect());
    let size = frame.size();
    let pure = pure_color(hue);
    for y in 0..size.y {
        let darkness = (y * 255 / size.y) as u8;
        for (x, pixel) in (0..).zip(frame.row(y as usize)) {
            *pixel = blend(blend(WHITE, pure, (x * 255 / size.x) as u8), theme::BLACK, darkness);
        }
    }
}

/// The place runs from 0 to 1 across the rectangle.
fn draw_handle(canvas: &mut Canvas, rect: Rect, place: DVec2, color: u32) {
    let centre = rect.corner().as_dvec2() + place * rect.size().as_dvec2();
    let radius = f64::from(canvas.line_height()) / 2.0;
    canvas.disc(centre, radius, theme::BLACK);
    canvas.disc(centre, radius * 0.85, WHITE);
    canvas.disc(centre, radius * 0.6, color);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn a_typed_colour_stays_exactly_as_it_was_typed(channels: [u8; 3]) {
            prop_assert_eq!(Hsv::default().changed_to(Rgb(channels)).to_rgb(), Rgb(channels));
        }
    }
}
