//! Draws everything in `textures/`. Run it from the project's root: `cargo run --example textures`.

mod brazier;
mod doors;
mod floors;
mod items;
mod lamps;
mod levers;
mod locks;
mod model;
mod moving;
mod nature;
mod paint;
mod portals;
mod props;
mod surfaces;
mod walls;

use std::collections::BTreeSet;
use std::fs::{self, File};

use glam::Vec3;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, RgbaImage};

use items::Item;
use lamps::Lamp;
use model::Part;
use paint::{Material, lit};
use walls::cracked::{self, cracked};
use walls::{cellar, dungeon, garden, reactor, temple};

/// In a map with no light, a darker copy on the east and west walls makes corners show. The copies must stay, since
/// recovery files of the built-in levels may name them.
const SHADE: f32 = 0.74;

/// Each has a name, a material and a brightness.
const PNG_SURFACES: &[(&str, Material, f32)] = &[
    ("brick", surfaces::brick, 1.0),
    ("brick-shade", surfaces::brick, SHADE),
    ("brick-cask", cellar::cask, 1.0),
    ("brick-hearth", cellar::hearth, 1.0),
    ("brick-window", cellar::moon_window, 1.0),
    ("wine-rack", cellar::wine_rack, 1.0),
    ("wood", surfaces::wood, 0.85),
    ("moss", surfaces::mossy_stone, 1.0),
    ("moss-shade", surfaces::mossy_stone, SHADE),
    ("moss-chains", dungeon::chains, 1.0),
    ("stone", surfaces::stone, 0.5),
    ("ashlar", surfaces::stone, 1.0),
    ("ashlar-banner", dungeon::banner, 1.0),
    ("ashlar-skulls", dungeon::skulls, 1.0),
    ("ashlar-ivy", garden::ivy, 1.0),
    ("ashlar-window", garden::lit_window, 1.0),
    ("rock", surfaces::rock, 1.0),
    ("rock-crystals", dungeon::crystal_vein, 1.0),
    ("metal", surfaces::metal, 1.0),
    ("metal-shade", surfaces::metal, SHADE),
    ("metal-pipes", reactor::pipes, 1.0),
    ("metal-console", reactor::console, 1.0),
    ("metal-computers", reactor::computers, 1.0),
    ("metal-warning", reactor::warning, 1.0),
    ("metal-core", reactor::core, 1.0),
    ("sandstone", surfaces::sandstone, 1.0),
    ("sandstone-shade", surfaces::sandstone, SHADE),
    ("sandstone-glyphs", temple::glyphs, 1.0),
    ("sandstone-sun", temple::sun, 1.0),
    ("sandstone-moon", temple::moon, 1.0),
    ("hedge-roses", garden::roses, 1.1),
    ("hedge-wisteria", garden::wisteria, 1.1),
    ("boards", floors::boards, 0.6),
    ("cave-roof", floors::cave_roof, 0.7),
    ("cobbles", floors::cobbles, 1.0),
    ("coolant", floors::coolant, 1.0),
    ("flagstones", floors::flagstones, 0.9),
    ("grass", floors::grass, 1.0),
    ("grating", floors::grating, 0.9),
    ("grating-stripes", floors::stripes, 0.9),
    ("gravel", floors::gravel, 0.55),
    ("lamps", floors::lamps, 1.0),
    ("mosaic", floors::mosaic, 1.0),
    ("paving", floors::paving, 1.0),
    ("stars", floors::stars, 1.0),
    ("water", floors::water, 1.0),
    ("water-lilies", floors::lilies, 1.0),
    ("door-bars", doors::bars, 1.0),
    ("door-gate", doors::gate, 1.0),
    ("door-gold", doors::gold, 1.0),
    ("door-steel", doors::steel, 1.0),
    ("door-wood", doors::wood, 1.0),
    ("door-brass", locks::brass_door, 1.0),
    ("door-silver", locks::silver_door, 1.0),
    ("door-iron", locks::iron_door, 1.0),
    ("door-keycard", locks::keycard_door, 1.0),
    ("door-portcullis", locks::portcullis, 1.0),
    ("lever", |at| levers::on_a_wall(at, false), 1.0),
    ("lever-pulled", |at| levers::on_a_wall(at, true), 1.0),
    ("switch", |at| levers::switch(at, false), 1.0),
    ("switch-on", |at| levers::switch(at, true), 1.0),
    ("ashlar-cracked", |at| cracked(at, surfaces::stone), 1.0),
    ("brick-cracked", |at| cracked(at, surfaces::brick), 1.0),
    ("metal-cracked", |at| cracked(at, surfaces::metal), 1.0),
    ("moss-cracked", |at| cracked(at, surfaces::mossy_stone), 1.0),
    ("sandstone-cracked", |at| cracked(at, surfaces::sandstone), 1.0),
    ("hedge-cracked", cracked::hedge, 1.1),
];

/// Each has a name, a material, a number of frames, and the hundredths of a second that each is shown.
const MOVING_SURFACES: &[(&str, moving::Material, u32, u16)] = &[
    ("brick-fire", cellar::burning_hearth, 12, 7),
    ("coolant-flow", floors::flowing_coolant, 12, 12),
    ("metal-core-pulse", reactor::pulsing_core, 12, 10),
    ("water-flow", floors::flowing_water, 12, 14),
];

/// A student's own engine can load XPM, so `cub3d new` and the plain map use these.
const XPM_SURFACES: &[(&str, Material, f32)] = &[
    ("brick", surfaces::brick, 1.0),
    ("stone", surfaces::stone, 1.0),
    ("wood", surfaces::wood, 0.9),
    ("metal", surfaces::metal, 0.9),
    ("hedge", surfaces::hedge, 1.1),
    ("hedge-shade", surfaces::hedge, SHADE),
];

type Prop = fn(Vec3) -> Part;

/// Each has a name, a model and its picture's width.
const PROPS: &[(&str, Prop, u32)] = &[
    ("barrels", props::barrels, 96),
    ("bones", props::bones, 64),
    ("cage", props::cage, 64),
    ("cat", props::cat, 64),
    ("chest", props::chest, 128),
    ("column", props::column, 64),
    ("drums", props::drums, 96),
    ("lever-post", |at| levers::on_a_post(at, false), 96),
    ("lever-post-pulled", |at| levers::on_a_post(at, true), 96),
    ("sign", levers::sign, 96),
    ("terminal", levers::terminal, 64),
    ("sundial", props::sundial, 64),
    ("urn", props::urn, 64),
    ("cherry-tree", nature::cherry_tree, 128),
    ("crystals", nature::crystals, 96),
    ("flowers", nature::flowers, 96),
    ("mushrooms", nature::mushrooms, 96),
    ("palm", nature::palm, 128),
    ("stalagmites", nature::stalagmites, 96),
    ("topiary", nature::topiary, 64),
];

const LAMPS: &[(&str, Lamp, u32)] = &[
    ("alarm", lamps::alarm, 32),
    ("candle-table", lamps::candle_table, 96),
    ("lantern", lamps::hanging_lantern, 32),
    ("plasma-tube", lamps::plasma_tube, 64),
    ("sun-altar", lamps::sun_altar, 96),
    ("exit", portals::exit, 128),
    ("teleporter", portals::teleporter, 96),
    ("teleporter-return", portals::teleporter_return, 96),
];

/// The garden passes `--strict`, which warns of a GIF. So its animations are strips.
const GARDEN_LAMPS: &[(&str, Lamp, u32)] = &[
    ("fountain", lamps::fountain, 128),
    ("lamp-post", lamps::lamp_post, 32),
    ("paper-lanterns", lamps::paper_lanterns, 64),
];

const ITEMS: &[(&str, Item)] = &[
    ("coin", items::coin),
    ("gem", items::gem),
    ("spark", items::spark),
    ("sun-disc", items::sun_disc),
    ("key-brass", locks::brass_key),
    ("key-silver", locks::silver_key),
    ("key-iron", locks::iron_key),
    ("keycard", locks::keycard),
];

fn main() -> anyhow::Result<()> {
    for &(name, material, light) in PNG_SURFACES {
        lit(material, 128, light).save(format!("textures/{name}.png"))?;
    }
    for &(name, material, light) in XPM_SURFACES {
        fs::write(format!("textures/{name}.xpm"), xpm(name, &lit(material, 128, light)))?;
    }
    for &(name, material, frame_count, delay) in MOVING_SURFACES {
        moving::save(&format!("textures/{name}.gif"), material, frame_count, delay)?;
    }
    for &(name, prop, width) in PROPS {
        model::picture(width, prop).save(format!("textures/{name}.png"))?;
    }
    for &(name, lamp, width) in LAMPS {
        save_animation(name, lamps::frames(width, lamp))?;
    }
    for &(name, item) in ITEMS {
        save_animation(name, items::frames(item))?;
    }
    for &(name, lamp, width) in GARDEN_LAMPS {
        save_strip(name, lamps::frames(width, lamp))?;
    }
    save_strip("firefly", items::frames(items::firefly))?;
    save_animation("brazier", brazier::frames(brazier::ORANGE))?;
    save_animation("brazier-blue", brazier::frames(brazier::BLUE))
}

fn save_animation(name: &str, images: impl Iterator<Item = RgbaImage>) -> anyhow::Result<()> {
    let mut encoder = GifEncoder::new(File::create(format!("textures/{name}.gif"))?);
    encoder.set_repeat(Repeat::Infinite)?;
    encoder.encode_frames(
        images.map(|image| Frame::from_parts(image, 0, 0, Delay::from_numer_denom_ms(70, 1))),
    )?;
    Ok(())
}

/// The frames stand side by side in one PNG file.
fn save_strip(name: &str, images: impl Iterator<Item = RgbaImage>) -> anyhow::Result<()> {
    let frames: Vec<RgbaImage> = images.collect();
    let (width, height) = frames[0].dimensions();
    let pixel_at = |x: u32, y| frames[(x / width) as usize][(x % width, y)];
    RgbaImage::from_fn(width * frames.len() as u32, height, pixel_at).save(format!("textures/{name}.png"))?;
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
