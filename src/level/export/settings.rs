//! The two colours, and the lines that the subject has no place for.

use super::Unexportable;
use crate::check::{Lookup, counted};
use crate::format::cub::{Key, LineKind, Map, Rgb, printable};
use crate::level::Level;

const SURFACES: [(Key, &str); 2] = [(Key::Floor, "floor"), (Key::Ceiling, "ceiling")];

/// The lines for `F` and `C`.
pub(super) fn color_lines(level: &Level, changes: &mut Vec<String>) -> Result<String, Unexportable> {
    let mut lines = String::new();
    for (key, surface) in SURFACES {
        let color = match mean_color_of_texture(level, key) {
            Some(mean_color) => {
                changes.push(format!("the {surface}'s texture became its mean colour, {mean_color}"));
                mean_color
            }
            None => level.map.color(key).ok_or_else(|| Unexportable::Lacks(key.meaning().into()))?,
        };
        lines += &format!("{} {color}\n", key.name());
    }
    Ok(lines)
}

/// The texture is the one that the game draws: `FT` wins over `F`.
fn mean_color_of_texture(level: &Level, key: Key) -> Option<Rgb> {
    let mut keys = key.overridden_by().into_iter().chain([key]);
    let picture = keys.find_map(|key| level.textures.get(&key).and_then(Lookup::picture))?;
    let [_, channels @ ..] = picture.mean_color().to_be_bytes();
    Some(Rgb(channels))
}

pub(super) fn describe_what_is_left_out(map: &Map, changes: &mut Vec<String>) {
    let mut keys = Vec::new();
    for setting in map.settings.iter().filter(|setting| !is_carried_over(setting.key)) {
        keys.push(printable(format!("`{}`", &map.text[setting.key_span.clone()])));
    }
    if !keys.is_empty() {
        changes.push(format!("left out {}: {}", counted(keys.len(), "key"), keys.join(", ")));
    }
    let is_other_text = |kind: &LineKind| match kind {
        LineKind::Comment | LineKind::Other => true,
        LineKind::Setting(setting) => !map.uses(setting),
        LineKind::Blank | LineKind::Row => false,
    };
    let line_count = map.lines().filter(|(_, kind)| is_other_text(kind)).count();
    if line_count > 0 {
        changes.push(format!("left out {} of comments or other text", counted(line_count, "line")));
    }
}

fn is_carried_over(key: Key) -> bool {
    key.is_standard() || matches!(key, Key::FloorTexture | Key::CeilingTexture)
}
