//! A scene whose every pixel tells which texel of which texture it is.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, IVec2};

use crate::engine::render::{
    Appearance, Camera, DEFAULT_SIZE, Fog, Frame, Light, LightField, Look, Scene, Surface, reference,
};
use crate::format::cub::{Dialect, Kind, Legend, Map, Rgb, Role};
use crate::format::geometry::Pose;
use crate::format::texture::{Image, Picture};

pub const FLOOR_COLOR: u32 = 0x111111;
pub const CEILING_COLOR: u32 = 0x222222;

/// The labels of the textures. The north, east, south and west walls are 0 to 3.
pub const VOID: u32 = 4;
pub const DOOR: u32 = 5;
pub const ITEM: u32 = 6;

/// A kind with this symbol gives light.
const LAMP: char = 'L';
/// A kind with this symbol is a secret door.
pub const SECRET: char = '%';
pub const MIDDLE_COLUMN: i32 = DEFAULT_SIZE.x / 2;

pub const ROOM: &str = "1111111\n1000001\n1000001\n1000001\n1000001\n1000001\n1111111";
pub const PASSAGE: &str = "111\n101\n121\n1D1\n101\n101\n111";

/// The red of each texel is 128 plus the label, its green is its column, and its blue is its row in 256ths.
pub fn labelled_image(label: u32, width: usize, height: usize) -> Image {
    Image::from_fn(width, height, |x, y| {
        u32::from_be_bytes([u8::MAX, 0x80 + label as u8, x as u8, (y * 256 / height) as u8])
    })
}

pub fn labelled_picture(label: u32) -> Arc<Picture> {
    Picture::still(labelled_image(label, 8, 8))
}

pub fn pose(x: f64, y: f64, degrees: f64) -> Pose {
    Pose { position: DVec2::new(x, y), heading: degrees.to_radians(), pitch: 0.0 }
}

pub struct Stage {
    pub map: Map,
    pub appearances: HashMap<char, Appearance>,
    pub used_pictures: Vec<(char, Arc<Picture>)>,
    pub void: Arc<Picture>,
    pub floor: Surface,
    pub ceiling: Surface,
    pub doors: HashMap<IVec2, f64>,
    pub taken: HashSet<IVec2>,
    pub light_field: Option<LightField>,
    pub fog: Option<Fog>,
    pub time: Duration,
}

impl Stage {
    pub fn new(rows: &str) -> Self {
        Self::with_kinds(rows, Vec::new())
    }

    pub fn with_kinds(rows: &str, kinds: Vec<(char, Appearance)>) -> Self {
        let declared = kinds.iter().map(|&(symbol, ref appearance)| {
            let mut kind =
                Kind::declared(symbol, if symbol == SECRET { Role::Door } else { role_for(appearance) });
            kind.light = if symbol == LAMP { Some(Rgb([255, 150, 40])) } else { None };
            kind.behavior.secret = symbol == SECRET;
            kind
        });
        let dialect = Arc::new(Dialect {
            legend: Arc::new(Legend::with_declared(declared.collect())),
            ..Dialect::default()
        });
        let mut appearances = HashMap::from([
            ('1', Appearance::Wall([0, 1, 2, 3].map(labelled_picture))),
            ('D', Appearance::Door(labelled_picture(DOOR))),
            ('2', Appearance::Upright(labelled_picture(ITEM))),
        ]);
        appearances.extend(kinds);
        Self {
            map: Map::parse_in(rows.into(), &dialect),
            appearances,
            used_pictures: Vec::new(),
            void: labelled_picture(VOID),
            floor: Surface::Color(FLOOR_COLOR),
            ceiling: Surface::Color(CEILING_COLOR),
            doors: HashMap::new(),
            taken: HashSet::new(),
            light_field: None,
            fog: None,
            time: Duration::ZERO,
        }
    }

    pub fn look(&self) -> Look {
        let mut appearances = Vec::new();
        for kind in self.map.grid.legend().kinds() {
            appearances.push(self.appearances.get(&kind.symbol).cloned().unwrap_or(Appearance::Nothing));
        }
        let mut look = Look::new(appearances, self.floor.clone(), self.ceiling.clone(), &self.void);
        for (symbol, picture) in &self.used_pictures {
            look.set_used_picture(self.map.grid.legend().cell_of(*symbol), picture.clone());
        }
        look
    }

    pub fn scene<'a>(&'a self, look: &'a Look) -> Scene<'a> {
        Scene {
            grid: &self.map.grid,
            look,
            doors: &self.doors,
            taken: &self.taken,
            light: Light::new(self.light_field.as_ref(), self.fog),
            time: self.time,
        }
    }

    /// The reference renderer's picture.
    pub fn seen_by(&self, camera: &Camera) -> View {
        let pixels =
            Frame::capture(camera.size, |frame| reference::draw(&self.scene(&self.look()), camera, frame));
        View { pixels, size: camera.size }
    }

    /// The reference renderer's picture at 1732x1000, where a wall one cell away is 1,000 rows high.
    pub fn seen_from(&self, x: f64, y: f64, degrees: f64) -> View {
        self.seen_by(&Camera::new(pose(x, y, degrees), DEFAULT_SIZE, 1.0))
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "\n{}", self.map.text)
    }
}

fn role_for(appearance: &Appearance) -> Role {
    match appearance {
        Appearance::Wall(_) => Role::Wall,
        Appearance::Door(_) => Role::Door,
        Appearance::Upright(_) => Role::Prop,
        Appearance::Floor(_) | Appearance::Pad(_) | Appearance::Nothing => Role::Floor,
    }
}

pub struct View {
    pub pixels: Vec<u32>,
    size: IVec2,
}

impl View {
    pub fn color_at(&self, x: i32, y: i32) -> u32 {
        self.pixels[(y * self.size.x + x) as usize]
    }

    /// The texture's label, the texel's column, and its row in 256ths of the height.
    pub fn texel_at(&self, x: i32, y: i32) -> [u32; 3] {
        let [_, red, green, blue] = self.color_at(x, y).to_be_bytes().map(u32::from);
        [red.wrapping_sub(0x80), green, blue]
    }

    pub fn label_at(&self, x: i32, y: i32) -> u32 {
        self.texel_at(x, y)[0]
    }

    pub fn texel_column_at(&self, x: i32, y: i32) -> u32 {
        self.texel_at(x, y)[1]
    }

    pub fn texel_row_at(&self, x: i32, y: i32) -> u32 {
        self.texel_at(x, y)[2]
    }

    /// The rows from the first to the last in which a column shows this texture.
    pub fn rows_of(&self, x: i32, label: u32) -> Range<i32> {
        let rows: Vec<i32> = (0..self.size.y).filter(|&y| self.label_at(x, y) == label).collect();
        match (rows.first(), rows.last()) {
            (Some(&first), Some(&last)) => first..last + 1,
            _ => 0..0,
        }
    }
}
