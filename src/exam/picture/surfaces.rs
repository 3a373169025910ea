//! The colours of the floor and the ceiling in a view.

use std::collections::HashMap;

use super::view::{Paint, View};
use crate::exam::textures::{CEILING, FLOOR};

/// Rounding, as in a shader, may move a channel by this much.
const CHANNEL_TOLERANCE: u8 = 2;
/// The rest of a surface may be under a minimap, a weapon or a bar.
const MIN_SHARE: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Ceiling,
    Floor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Right,
    /// The hue is right, and the brightness varies.
    Shaded,
    Plain(u32),
    Patterned,
    Hidden,
}

impl Surface {
    pub fn color(self) -> u32 {
        if self == Self::Floor { FLOOR } else { CEILING }
    }

    pub fn look_in(self, view: &View) -> Look {
        let (width, height) = (view.picture.width, view.picture.height);
        let (rows, own_paint) = match self {
            Self::Ceiling => (0..height * 2 / 5, Paint::Ceiling),
            Self::Floor => (height * 3 / 5..height, Paint::Floor),
        };
        let mut counts: HashMap<u32, usize> = HashMap::new();
        let (mut total, mut in_own_hue) = (0, 0);
        for (x, y) in rows.step_by(2).flat_map(|y| (0..width).step_by(4).map(move |x| (x, y))) {
            let is_in_a_wall = view.reaches[x].is_some_and(|reach| (y as f64 - view.horizon).abs() <= reach);
            if !is_in_a_wall {
                *counts.entry(view.picture.row(y)[x] & 0xFF_FFFF).or_default() += 1;
                total += 1;
                in_own_hue += usize::from(view.paint(x, y) == own_paint);
            }
        }
        let Some((&commonest, &commonest_count)) = counts.iter().max_by_key(|&(color, count)| (count, color))
        else {
            return Look::Hidden;
        };
        let is_much = |count: usize| count as f64 >= MIN_SHARE * f64::from(total);
        let right_count =
            counts.iter().filter(|(color, _)| is_near(**color, self.color())).map(|(_, count)| count);
        if is_much(right_count.sum()) {
            Look::Right
        } else if is_much(in_own_hue) && commonest_count * 10 < in_own_hue * 9 {
            Look::Shaded
        } else if is_much(commonest_count) {
            Look::Plain(commonest)
        } else {
            Look::Patterned
        }
    }
}

fn is_near(one: u32, other: u32) -> bool {
    one.to_be_bytes()
        .iter()
        .zip(other.to_be_bytes())
        .all(|(one, other)| one.abs_diff(other) <= CHANNEL_TOLERANCE)
}
