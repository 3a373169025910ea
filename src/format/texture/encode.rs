//! Writes a picture with its texels and its timing, and nothing else. A paint program may have put a path in the original.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use png::{ColorType, Compression, Encoder, EncodingError};

use super::{Format, Picture, decode_file};

impl Picture {
    /// The picture must have kept its texels.
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_png(&mut bytes).expect("a picture within the limits can be written to memory");
        bytes
    }

    /// Takes the picture's file, and keeps only its strings. `None` unless it is an XPM with one string on a line.
    pub fn to_bare_xpm(&self, file: &[u8]) -> Option<Vec<u8>> {
        let lines = str::from_utf8(file).ok().filter(|_| self.format == Format::Xpm)?.lines();
        let strings =
            Vec::from_iter(lines.filter_map(|line| line.trim_start().strip_prefix('"')?.split('"').next()));
        let color_count: usize = strings.first()?.split_whitespace().nth(2)?.parse().ok()?;
        let body = strings.get(..=color_count.checked_add(self.size[1])?)?.join("\",\n\"");
        let bytes = format!("/* XPM */\nstatic char *texture[] = {{\n\"{body}\"\n}};\n").into_bytes();
        (decode_file(Path::new(""), &bytes).ok()?.image() == self.image()).then_some(bytes)
    }

    fn write_png(&self, bytes: &mut Vec<u8>) -> Result<(), EncodingError> {
        let mut encoder = Encoder::new(bytes, self.size[0] as u32, self.size[1] as u32);
        encoder.set_compression(Compression::Balanced);
        let palette = self.palette();
        if let Some(palette) = &palette {
            let mut colors = vec![[0; 4]; palette.len()];
            for (texel, &index) in palette {
                colors[usize::from(index)] = texel.to_be_bytes();
            }
            encoder.set_color(ColorType::Indexed);
            encoder.set_filter(png::Filter::NoFilter);
            encoder.set_palette(Vec::from_iter(
                colors.iter().flat_map(|&[_, red, green, blue]| [red, green, blue]),
            ));
            encoder.set_trns(Vec::from_iter(colors.iter().map(|&[alpha, ..]| alpha)));
        } else {
            encoder.set_color(ColorType::Rgba);
        }
        let frame_count = self.timed_frames().count() as u32;
        if frame_count > 1 {
            encoder.set_animated(frame_count, 0)?;
        }
        let mut writer = encoder.write_header()?;
        for (image, duration) in self.timed_frames() {
            if frame_count > 1 {
                let (count, per_second) = as_a_fraction(duration);
                writer.set_frame_delay(count, per_second)?;
            }
            let texels = image.texels.iter();
            writer.write_image_data(&match &palette {
                Some(palette) => Vec::from_iter(texels.map(|texel| palette[texel])),
                None => Vec::from_iter(texels.flat_map(|texel| texel.rotate_left(8).to_be_bytes())),
            })?;
        }
        writer.finish()
    }

    /// The index of each colour, if there are no more than 256.
    fn palette(&self) -> Option<HashMap<u32, u8>> {
        let mut palette = HashMap::new();
        for &texel in self.timed_frames().flat_map(|(image, _)| &image.texels) {
            if !palette.contains_key(&texel) {
                palette.insert(texel, u8::try_from(palette.len()).ok()?);
            }
        }
        Some(palette)
    }
}

/// Rounds up, since a decoder replaces a delay that is too short.
fn as_a_fraction(duration: Duration) -> (u16, u16) {
    match u16::try_from(duration.as_micros().div_ceil(1000)) {
        Ok(milliseconds) => (milliseconds, 1000),
        Err(_) => (u16::try_from(duration.as_secs()).unwrap_or(u16::MAX), 1),
    }
}
