//! Colour swatches, and the text that the client's colour picker inserts.

use gen_lsp_types::{Color, ColorInformation, ColorPresentation, Range, TextEdit};

use super::buffer::Snapshot;
use crate::format::cub::{ColorFault, Rgb, parse_color};

pub fn document_colors(snapshot: &Snapshot) -> Vec<ColorInformation> {
    let map = &snapshot.level.map;
    let mut swatches = Vec::new();
    for setting in map.settings.iter().filter(|setting| setting.key.takes_color()) {
        // A colour such as `#ff8800` is an error, but it gets a swatch so that the picker can correct it.
        let (Ok(color) | Err((ColorFault::Hex(color), _))) = parse_color(&map.text[setting.value.clone()])
        else {
            continue;
        };
        let [red, green, blue] = color.0.map(|channel| f32::from(channel) / 255.0);
        let color = Color { red, green, blue, alpha: 1.0 };
        swatches.push(ColorInformation { range: snapshot.lines.range(&setting.value), color });
    }
    swatches
}

/// Returns the colour as `R,G,B`, the only form that a map allows. Ignores transparency.
pub fn presentations(color: &Color, range: Range) -> Vec<ColorPresentation> {
    let channels = [color.red, color.green, color.blue].map(|channel| (channel * 255.0).round() as u8);
    let label = Rgb(channels).to_string();
    let text_edit = TextEdit { range, new_text: label.clone() };
    vec![ColorPresentation { label, text_edit: Some(text_edit), additional_text_edits: None }]
}
