//! Draws everything in `textures/`. Run it from the project's root: `cargo run --example textures`.

mod doors;
mod items;
mod paint;
mod props;
mod surfaces;

use std::collections::BTreeSet;
use std::fs::{self, File};

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, RgbaImage};

use paint::{Material, lit};

/// In a level with no light, east and west walls get a darker copy, and corners show.
const SHADE: f32 = 0.74;

fn main() -> anyhow::Result<()> {
    let walls: [(&str, Material); 4] = [
        ("brick", surfaces::brick),
        ("metal", surfaces::metal),
        ("sandstone", surfaces::sandstone),
        ("moss", surfaces::mossy_stone),
    ];
    for (name, material) in walls {
        lit(material, 128, 1.0).save(format!("textures/{name}.png"))?;
        lit(material, 128, SHADE).save(format!("textures/{name}-shade.png"))?;
    }
    // For `cub3d new` and the plain level: XPM, which a student's own engine can load.
    let plain: [(&str, Material, f32); 6] = [
        ("brick", surfaces::brick, 1.0),
        ("stone", surfaces::stone, 1.0),
        ("wood", surfaces::wood, 0.9),
        ("metal", surfaces::metal, 0.9),
        ("hedge", surfaces::hedge, 1.1),
        ("hedge-shade", surfaces::hedge, SHADE),
    ];
    for (name, material, light) in plain {
        fs::write(format!("textures/{name}.xpm"), xpm(name, &lit(material, 128, light)))?;
    }
    let others: [(&str, Material, f32); 12] = [
        ("stone", surfaces::stone, 0.5),
        ("wood", surfaces::wood, 0.85),
        ("flagstones", surfaces::flagstones, 0.9),
        ("boards", surfaces::boards, 0.6),
        ("gravel", surfaces::gravel, 0.55),
        ("grating", surfaces::grating, 0.9),
        ("lamps", surfaces::lamps, 1.0),
        ("mosaic", surfaces::mosaic, 1.0),
        ("door-wood", doors::wood, 1.0),
        ("door-bars", doors::bars, 1.0),
        ("door-steel", doors::steel, 1.0),
        ("door-gold", doors::gold, 1.0),
    ];
    for (name, material, light) in others {
        lit(material, 128, light).save(format!("textures/{name}.png"))?;
    }
    for (name, item) in [("coin", items::coin as items::Item), ("gem", items::gem), ("spark", items::spark)] {
        save_animation(name, items::frames(item))?;
    }
    save_animation("brazier", props::brazier_frames())
}

fn save_animation(name: &str, images: impl Iterator<Item = RgbaImage>) -> anyhow::Result<()> {
    let mut encoder = GifEncoder::new(File::create(format!("textures/{name}.gif"))?);
    encoder.set_repeat(Repeat::Infinite)?;
    encoder.encode_frames(
        images.map(|image| Frame::from_parts(image, 0, 0, Delay::from_numer_denom_ms(70, 1))),
    )?;
    Ok(())
}

fn xpm(name: &str, image: &RgbaImage) -> String {
    const DIGITS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let color = |pixel: &image::Rgba<u8>| [0, 1, 2].map(|channel| pixel[channel] & 0xF8 | 4);
    let palette: Vec<[u8; 3]> = image.pixels().map(color).collect::<BTreeSet<_>>().into_iter().collect();
    let code = |color: [u8; 3]| {
        let index = palette.partition_point(|other| *other < color);
        String::from_iter([index / DIGITS.len(), index % DIGITS.len()].map(|digit| char::from(DIGITS[digit])))
    };
    let mut lines = vec![format!("{} {} {} 2", image.width(), image.height(), palette.len())];
    lines.extend(palette.iter().map(|&[r, g, b]| format!("{} c #{r:02X}{g:02X}{b:02X}", code([r, g, b]))));
    lines.extend(image.rows().map(|row| row.map(|pixel| code(color(pixel))).collect()));
    format!("/* XPM */\nstatic char *{}[] = {{\n\"{}\"\n}};\n", name.replace('-', "_"), lines.join("\",\n\""))
}
