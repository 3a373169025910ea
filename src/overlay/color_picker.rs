//! A square of shades and a bar of hues.

use glam::{DVec2, DVec3, IVec2};

use super::buttons::draw_button_ground;
use super::canvas::blend;
use super::{Canvas, PickerPanel, theme};
use crate::cub::Rgb;
use crate::geometry::Rect;

const WHITE: u32 = 0xFFFFFF;
/// The contents are at most this many characters wide, and this many lines high.
const LARGEST_CONTENTS: IVec2 = IVec2::new(52, 16);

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

#[derive(Clone, Copy, Debug)]
pub struct ColorPickerLayout {
    pub panel: PickerPanel,
    /// The saturation grows to the right, and the value upwards.
    pub shades: Rect,
    pub hues: Rect,
    pub old_color: Rect,
    pub new_color: Rect,
    pub button: Rect,
}

impl ColorPickerLayout {
    pub fn new(area: Rect, character_size: IVec2) -> Self {
        let panel = PickerPanel::new(area, character_size, LARGEST_CONTENTS * character_size);
        let contents = panel.contents;
        let gap = character_size.y / 2;
        let bar_height = character_size.y * 3 / 2;
        let shades = Rect::at(contents.corner(), contents.size() - IVec2::Y * 2 * (bar_height + gap));
        let hues = Rect { y: shades.bottom() + gap, height: bar_height, ..contents };
        let old_color = Rect { y: hues.bottom() + gap, width: contents.width / 4, ..hues };
        let new_color = Rect { x: old_color.right(), ..old_color };
        let button = Rect::new(
            new_color.right() + gap,
            old_color.y,
            contents.right() - new_color.right() - gap,
            bar_height,
        );
        Self { panel, shades, hues, old_color, new_color, button }
    }

    pub fn draw(&self, canvas: &mut Canvas, color: Hsv, old_color: Option<Rgb>, pointer: IVec2) {
        draw_shades(&mut canvas.part(self.shades), color.hue);
        for x in 0..self.hues.width {
            let pure = pure_color(f64::from(x) / f64::from(self.hues.width));
            canvas.fill(Rect { x: self.hues.x + x, width: 1, ..self.hues }, pure);
        }
        let shade = DVec2::new(color.saturation, 1.0 - color.value);
        draw_handle(canvas, self.shades, shade, color.to_rgb().packed());
        draw_handle(canvas, self.hues, DVec2::new(color.hue, 0.5), pure_color(color.hue));

        canvas.fill(self.old_color, old_color.map_or(theme::FIELD, Rgb::packed));
        canvas.fill(self.new_color, color.to_rgb().packed());
        draw_button_ground(canvas, self.button, pointer);
        let label = "use this colour";
        let label_size = IVec2::new(canvas.text_width(label), canvas.line_height());
        canvas.text(self.button.centre() - label_size / 2, theme::GOOD, label);
    }
}

fn pure_color(hue: f64) -> u32 {
    Hsv { hue, saturation: 1.0, value: 1.0 }.to_rgb().packed()
}

fn draw_shades(canvas: &mut Canvas, hue: f64) {
    let size = canvas.rect().size();
    let pure = pure_color(hue);
    for y in 0..size.y {
        let darkness = (y * 255 / size.y) as u8;
        for (x, pixel) in (0..).zip(canvas.frame.row(y as usize)) {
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
