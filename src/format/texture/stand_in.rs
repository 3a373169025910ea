//! The pictures of kinds that have none of their own. Each shows the kind's symbol, in a colour that the symbol decides.
//!
//! Lengths here are in texels. A shape is given by a point's distance from its outline, which is negative inside it.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontRef};
use glam::{Vec2, Vec3, vec2};

use super::image::{TRANSPARENT, texel_from_rgba};
use super::{FONT, Image, Picture};

const SIDE: usize = 128;
const CENTRE: Vec2 = Vec2::splat(SIDE as f32 / 2.0);
const IVORY: Vec3 = Vec3::new(1.0, 0.97, 0.88);
const IRON: Vec3 = Vec3::new(0.30, 0.31, 0.34);
const BRASS: Vec3 = Vec3::new(0.90, 0.72, 0.30);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StandInStyle {
    /// Bricks with a plaque.
    Wall,
    /// Planks in an iron frame.
    Door,
    /// A token that floats above the floor.
    Item,
    /// A sign on a post.
    Prop,
    /// A tile with the symbol cut into it.
    Floor,
}

type StandIns = HashMap<(StandInStyle, char), Arc<Picture>>;

/// Each picture is painted once, and then shared.
pub fn stand_in(style: StandInStyle, symbol: char) -> Arc<Picture> {
    static PAINTED: LazyLock<Mutex<StandIns>> = LazyLock::new(Mutex::default);
    let mut painted = PAINTED.lock().unwrap_or_else(PoisonError::into_inner);
    painted.entry((style, symbol)).or_insert_with(|| Picture::still(paint(style, symbol))).clone()
}

fn paint(style: StandInStyle, symbol: char) -> Image {
    let color = color_of_symbol(symbol);
    let mut canvas = Canvas { colors: vec![None; SIDE * SIDE] };
    match style {
        StandInStyle::Wall => paint_wall(&mut canvas, symbol, color),
        StandInStyle::Door => paint_door(&mut canvas, symbol, color),
        StandInStyle::Item => paint_item(&mut canvas, symbol, color),
        StandInStyle::Prop => paint_prop(&mut canvas, symbol, color),
        StandInStyle::Floor => paint_floor(&mut canvas, symbol, color),
    }
    canvas.into_image()
}

fn paint_wall(canvas: &mut Canvas, symbol: char, color: Vec3) {
    const BRICK: Vec2 = vec2(SIDE as f32 / 3.0, SIDE as f32 / 8.0);
    canvas.colors.fill(Some(color * 0.28));
    for row in 0..8 {
        for column in 0..4 {
            let shift = if row % 2 == 0 { 0.5 } else { 0.0 };
            let centre = vec2(column as f32 + shift, row as f32 + 0.5) * BRICK;
            // The last brick of a row is the first one's other half, so that walls join up.
            let tone = 0.72 + 0.22 * noise(column % 3, row);
            canvas.add_slab(Slab::new(centre, BRICK - 2.0, 1.5), color * tone);
        }
    }
    canvas.add_plaque(Slab::new(CENTRE, vec2(50.0, 62.0), 7.0), symbol, color);
}

fn paint_door(canvas: &mut Canvas, symbol: char, color: Vec3) {
    const PLANK: Vec2 = vec2(18.5, 116.0);
    canvas.colors.fill(Some(IRON * 0.4));
    canvas.add_slab(Slab::new(CENTRE, CENTRE * 2.0, 0.0), IRON);
    for plank in 0..6 {
        let centre = CENTRE + vec2((plank as f32 - 2.5) * PLANK.x, 0.0);
        canvas.add_slab(Slab::new(centre, PLANK, 1.0), color * (0.78 + 0.2 * noise(plank, 0)));
    }
    for band_y in [18.0, 108.0] {
        canvas.add_slab(Slab::new(vec2(CENTRE.x, band_y), vec2(122.0, 10.0), 1.0), IRON * 1.2);
        for rivet in 0..6 {
            canvas.add_slab(
                Slab::disc(vec2(CENTRE.x + (rivet as f32 - 2.5) * PLANK.x, band_y), 5.0),
                IRON * 2.0,
            );
        }
    }
    canvas.add_slab(Slab::new(vec2(108.0, 70.0), vec2(6.0, 26.0), 3.0), BRASS);
    canvas.add_plaque(Slab::new(vec2(CENTRE.x, 60.0), vec2(46.0, 58.0), 20.0), symbol, color);
}

fn paint_item(canvas: &mut Canvas, symbol: char, color: Vec3) {
    let centre = vec2(CENTRE.x, 86.0);
    canvas.add_slab(Slab::disc(centre, 54.0), color.lerp(IVORY, 0.45));
    canvas.add_slab(Slab::disc(centre, 44.0), color * 0.8);
    canvas.add_symbol(symbol, centre, 38.0, IVORY);
}

fn paint_prop(canvas: &mut Canvas, symbol: char, color: Vec3) {
    canvas.add_slab(Slab::new(vec2(CENTRE.x, 104.0), vec2(10.0, 40.0), 1.0), IRON * 1.3);
    canvas.add_slab(Slab::new(vec2(CENTRE.x, 123.0), vec2(40.0, 10.0), 3.0), color * 0.7);
    let centre = vec2(CENTRE.x, 64.0);
    canvas.add_slab(Slab::new(centre, vec2(58.0, 58.0), 8.0), color);
    canvas.add_slab(Slab::new(centre, vec2(46.0, 46.0), 4.0), color * 0.62);
    canvas.add_symbol(symbol, centre, 42.0, IVORY);
}

fn paint_floor(canvas: &mut Canvas, symbol: char, color: Vec3) {
    canvas.colors.fill(Some(color * 0.25));
    canvas.add_slab(Slab::new(CENTRE, CENTRE * 2.0 - 4.0, 4.0), color * 0.62);
    canvas.add_slab(Slab::disc(CENTRE, 100.0), color * 0.74);
    canvas.add_symbol(symbol, CENTRE, 84.0, color * 0.36);
}

/// Steps of the golden angle round the colour wheel keep neighbouring symbols far apart.
/// Symbols that come round to a similar hue differ in brightness or saturation.
fn color_of_symbol(symbol: char) -> Vec3 {
    const GOLDEN_ANGLE_IN_TURNS: f64 = 0.381_966_011_250_105;
    const BRIGHTNESSES: [f32; 3] = [0.95, 0.82, 0.70];
    const SATURATIONS: [f32; 2] = [0.68, 0.48];
    let code = symbol as usize;
    let hue_in_sixths = (code as f64 * GOLDEN_ANGLE_IN_TURNS).fract() as f32 * 6.0;
    let channel = |peak: f32| (((hue_in_sixths - peak).rem_euclid(6.0) - 3.0).abs() - 1.0).clamp(0.0, 1.0);
    let pure_color = Vec3::new(channel(0.0), channel(2.0), channel(4.0));
    Vec3::ONE.lerp(pure_color, SATURATIONS[code % 2]) * BRIGHTNESSES[code % 3]
}

/// A number from 0 to 1 that looks random, and is always the same for its inputs.
fn noise(x: usize, y: usize) -> f32 {
    const SCRAMBLER: u32 = 0x9E37_79B1;
    let bits = ((x * SIDE + y + 1) as u32).wrapping_mul(SCRAMBLER);
    (bits ^ bits >> 15).wrapping_mul(SCRAMBLER) as f32 / u32::MAX as f32
}

/// A rectangle with round corners.
#[derive(Clone, Copy)]
struct Slab {
    centre: Vec2,
    size: Vec2,
    corner_radius: f32,
}

impl Slab {
    fn new(centre: Vec2, size: Vec2, corner_radius: f32) -> Self {
        Self { centre, size, corner_radius }
    }

    fn disc(centre: Vec2, diameter: f32) -> Self {
        Self::new(centre, Vec2::splat(diameter), diameter / 2.0)
    }

    fn distance_to(self, point: Vec2) -> f32 {
        let past_corner_centre = (point - self.centre).abs() - (self.size / 2.0 - self.corner_radius);
        past_corner_centre.max(Vec2::ZERO).length() + past_corner_centre.max_element().min(0.0)
            - self.corner_radius
    }

    /// The slab has a bevelled edge, and the light comes from the top left.
    fn brightness_at(self, point: Vec2) -> f32 {
        const BEVEL_WIDTH: f32 = 2.0;
        const BEVEL_CONTRAST: f32 = 0.3;
        let distance = self.distance_to(point);
        if distance < -BEVEL_WIDTH {
            return 1.0;
        }
        let slope_towards_light = self.distance_to(point + vec2(-0.6, -0.8)) - distance;
        1.0 + BEVEL_CONTRAST * slope_towards_light
    }
}

struct Canvas {
    /// A texel that nothing has been painted on is transparent.
    colors: Vec<Option<Vec3>>,
}

impl Canvas {
    fn add_slab(&mut self, slab: Slab, color: Vec3) {
        let first = (slab.centre - slab.size / 2.0 - 1.0).as_uvec2();
        let end = (slab.centre + slab.size / 2.0 + 1.0).as_uvec2();
        for y in first.y..end.y {
            for x in first.x..end.x {
                let point = vec2(x as f32, y as f32) + 0.5;
                let coverage = (0.5 - slab.distance_to(point)).clamp(0.0, 1.0);
                self.blend(point, color * slab.brightness_at(point), coverage);
            }
        }
    }

    fn add_plaque(&mut self, outline: Slab, symbol: char, color: Vec3) {
        const RIM_WIDTH: f32 = 3.0;
        self.add_slab(outline, color.lerp(IVORY, 0.4));
        let inside =
            Slab::new(outline.centre, outline.size - 2.0 * RIM_WIDTH, outline.corner_radius - RIM_WIDTH);
        self.add_slab(inside, color * 0.3);
        self.add_symbol(symbol, outline.centre, inside.size.y * 0.95, IVORY);
    }

    fn add_symbol(&mut self, symbol: char, centre: Vec2, font_size: f32, color: Vec3) {
        // The font has no bold weight, so the glyph is drawn several times, a little apart.
        const EMBOLDENING: [Vec2; 4] = [vec2(0.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, -1.0), vec2(-1.0, -1.0)];
        let font = FontRef::try_from_slice(FONT).expect("the built-in font is valid");
        let Some(glyph) = font.outline_glyph(font.glyph_id(symbol).with_scale(font_size)) else { return };
        let corner = centre - vec2(glyph.px_bounds().width(), glyph.px_bounds().height()) / 2.0 + 1.0;
        for offset in EMBOLDENING {
            glyph.draw(|x, y, coverage| {
                self.blend(corner + offset + vec2(x as f32, y as f32), color, coverage)
            });
        }
    }

    /// The renderer has no partial transparency, so an empty texel is either painted or left.
    fn blend(&mut self, point: Vec2, color: Vec3, coverage: f32) {
        if point.min_element() < 0.0 || point.max_element() >= SIDE as f32 {
            return;
        }
        let texel = &mut self.colors[point.y as usize * SIDE + point.x as usize];
        if let Some(behind) = texel {
            *behind = behind.lerp(color, coverage.min(1.0));
        } else if coverage >= 0.5 {
            *texel = Some(color);
        }
    }

    fn into_image(self) -> Image {
        const GRAIN: f32 = 0.07;
        Image::from_fn(SIDE, SIDE, |x, y| {
            let Some(color) = self.colors[y * SIDE + x] else { return TRANSPARENT };
            let grainy_color = color * (1.0 - GRAIN * noise(x, y));
            let [red, green, blue] = grainy_color.to_array().map(|channel| (channel * 255.0) as u8);
            texel_from_rgba([red, green, blue, u8::MAX])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::texture::is_visible;

    const STYLES: [StandInStyle; 5] =
        [StandInStyle::Wall, StandInStyle::Door, StandInStyle::Item, StandInStyle::Prop, StandInStyle::Floor];

    #[test]
    fn only_items_and_props_let_the_background_through() {
        let is_opaque = |style| stand_in(style, '語').image().texels.iter().all(|&texel| is_visible(texel));
        assert_eq!(STYLES.map(is_opaque), [true, true, false, false, true]);
    }

    #[test]
    fn neighbouring_symbols_differ_clearly_in_color() {
        for symbol in '!'..'~' {
            let next_symbol = char::from(symbol as u8 + 1);
            assert!(color_of_symbol(symbol).distance(color_of_symbol(next_symbol)) > 0.4, "{symbol}");
        }
    }

    #[test]
    fn the_symbol_is_drawn() {
        let ivory_texels = |symbol| {
            let is_ivory = |texel: &&u32| texel.to_be_bytes().iter().all(|&channel| channel > 205);
            stand_in(StandInStyle::Prop, symbol).image().texels.iter().filter(is_ivory).count()
        };
        assert!(ivory_texels('.') > 0);
        assert!(ivory_texels('M') > 4 * ivory_texels('.'));
    }
}
