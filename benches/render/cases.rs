//! The scenes that are timed.

use std::sync::Arc;

use cub3d::internal::{
    Appearance, Camera, Dialect, Image, Kind, Legend, Look, Map, Picture, Pose, Role, Surface,
};
use glam::{DVec2, IVec2};

use crate::common::{mix, rows, walled};

/// The colour of a floor and a ceiling that have no texture.
pub const BACKDROP_COLOR: u32 = 0x44_4444;

pub type TextureSize = [usize; 2];
pub const SMALL_TEXTURE: TextureSize = [64, 64];

pub struct Case {
    pub name: &'static str,
    pub map: Map,
    pub texture_size: TextureSize,
    pub frame_size: IVec2,
    pose: Pose,
    has_textured_floors: bool,
}

impl Case {
    fn new(name: &'static str, rows: String, pose: Pose, texture_size: TextureSize) -> Self {
        let frame_size = IVec2::new(1732, 1000);
        Self { name, map: Map::parse(rows), texture_size, frame_size, pose, has_textured_floors: false }
    }

    pub fn corridor(texture_size: TextureSize) -> Self {
        let rows = rows(3, 40, |x, y| if x == 1 && (1..39).contains(&y) { '0' } else { '1' });
        Self::new("corridor", rows, pose(1.5, 38.5, 0.0), texture_size)
    }

    pub fn open_room(texture_size: TextureSize) -> Self {
        Self::new("open room", walled(18, |_, _| '0'), pose(9.0, 9.4, 0.1), texture_size)
    }

    pub fn nose_to_wall(texture_size: TextureSize) -> Self {
        Self::new("nose to wall", walled(18, |_, _| '0'), pose(9.5, 1.4, 0.1), texture_size)
    }

    /// This is the open room, where no cell has the same floor as the one beside it.
    pub fn room_with_floor_kinds() -> Self {
        let kinds = vec![Kind::declared('a', Role::Floor), Kind::declared('b', Role::Floor)];
        let dialect = Dialect { legend: Arc::new(Legend::with_declared(kinds)), ..Dialect::default() };
        let rows = walled(18, |x, y| ['0', 'a', 'b'][(x + y) % 3]);
        Self { map: Map::parse_in(rows, &Arc::new(dialect)), ..Self::open_room(SMALL_TEXTURE) }
    }

    /// The items fill a wedge of 41 rows that starts 3 cells away, and lies wholly within the view.
    pub fn crowd_of_items() -> Self {
        let rows = rows(120, 60, |x, y| {
            if x.min(y) == 0 || x == 119 || y == 59 {
                return '1';
            }
            let is_in_wedge = (15..56).contains(&y) && x.abs_diff(60) * 100 <= (58 - y) * 53;
            if is_in_wedge { '2' } else { '0' }
        });
        Self::new("crowd", rows, pose(60.5, 58.5, 0.0), SMALL_TEXTURE)
    }

    /// The shut door is one cell away, and fills most of the view.
    pub fn close_to_a_door() -> Self {
        let rows = rows(3, 12, |x, y| {
            if x != 1 || y == 0 || y == 11 {
                '1'
            } else if y == 8 {
                'D'
            } else {
                '0'
            }
        });
        Self::new("door", rows, pose(1.5, 9.5, 0.0), SMALL_TEXTURE)
    }

    /// Only the camera of this case is used.
    pub fn standing_at(pose: Pose) -> Self {
        Self::new("level", String::new(), pose, SMALL_TEXTURE)
    }

    pub fn huge_hall() -> Self {
        Self::new("hall", walled(4000, |_, _| '0'), pose(40.5, 3960.5, 0.78), SMALL_TEXTURE)
    }

    /// The floor, the ceiling and all the walls then share one texture.
    pub fn with_textured_floors(self) -> Self {
        Self { has_textured_floors: true, ..self }
    }

    pub fn with_frame_size(self, frame_size: IVec2) -> Self {
        Self { frame_size, ..self }
    }

    pub fn item_count(&self) -> usize {
        self.map.grid.find_role(Role::Item).count()
    }

    /// The camera sways and creeps, so that no two frames are alike.
    pub fn camera(&self, frame_number: usize) -> Camera {
        let time = frame_number as f64 * 0.05;
        let position = self.pose.position + DVec2::new(time.sin(), -(time * 0.7).sin()) * 0.05;
        let heading = self.pose.heading + (time * 1.3).sin() * 0.08;
        Camera::new(Pose { position, heading, pitch: 0.0 }, self.frame_size, 1.0)
    }

    pub fn look(&self) -> Look {
        let mut faces = [0, 1, 2, 3].map(|seed| self.noise(seed));
        let mut surface = Surface::Color(BACKDROP_COLOR);
        if self.has_textured_floors {
            let shared_picture = faces[0].clone();
            faces.fill(shared_picture.clone());
            surface = Surface::Texture(shared_picture);
        }
        let appearance_of = |kind: &Kind| match kind.role {
            Role::Wall => Appearance::Wall(faces.clone()),
            Role::Door => Appearance::Door(self.noise(5)),
            Role::Item => Appearance::Upright(ball()),
            Role::Floor if kind.is_declared => Appearance::Floor(self.noise(kind.symbol as usize)),
            _ => Appearance::Nothing,
        };
        let appearances = self.map.grid.legend().kinds().iter().map(appearance_of).collect();
        Look::new(appearances, surface.clone(), surface, &self.noise(4))
    }

    fn noise(&self, seed: usize) -> Arc<Picture> {
        const OPAQUE: u32 = 0xFF00_0000;
        let [width, height] = self.texture_size;
        Picture::still(Image::from_fn(width, height, |x, y| mix(x + seed * width, y) | OPAQUE))
    }
}

fn pose(x: f64, y: f64, heading: f64) -> Pose {
    Pose { position: DVec2::new(x, y), heading, pitch: 0.0 }
}

fn ball() -> Arc<Picture> {
    Picture::still(Image::from_fn(64, 64, |x, y| {
        let is_in_ball = x.abs_diff(32).pow(2) + y.abs_diff(40).pow(2) < 500;
        if is_in_ball { 0xFFFF_C000 } else { 0 }
    }))
}
