//! What a level is drawn with: an appearance for each kind of cell, a floor and a ceiling.

use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;

use crate::format::cub::Cell;
use crate::format::geometry::Compass;
use crate::format::texture::Picture;

/// The floor or the ceiling of a whole level.
#[derive(Clone, Debug)]
pub enum Surface {
    Color(u32),
    Texture(Arc<Picture>),
}

/// How the cells of one kind are drawn.
#[derive(Clone, Debug)]
pub enum Appearance {
    /// A cell with floor shows only the level's floor. A solid cell shows the picture for void, and a secret
    /// door the wall beside it.
    Nothing,
    /// The pictures that a ray sees when it goes north, east, south and west. A secret door may have them too.
    Wall([Arc<Picture>; 4]),
    Door(Arc<Picture>),
    /// An item or a prop stands in the middle of its cell, and always faces the camera.
    Upright(Arc<Picture>),
    /// The cell shows this picture in place of the level's floor, and so do the things that it surrounds.
    Floor(Arc<Picture>),
    /// A floor with a meaning, such as an exit. It does not spread under the things beside it.
    Pad(Arc<Picture>),
}

impl Appearance {
    /// A wall with the same picture on all four faces.
    pub fn uniform_wall(picture: Arc<Picture>) -> Self {
        Self::Wall(Compass::ALL.map(|_| picture.clone()))
    }

    fn pictures(&self) -> &[Arc<Picture>] {
        match self {
            Self::Nothing => &[],
            Self::Wall(faces) => faces,
            Self::Door(picture) | Self::Upright(picture) | Self::Floor(picture) | Self::Pad(picture) => {
                std::slice::from_ref(picture)
            }
        }
    }
}

/// An index into `Look::wall_textures`.
pub(super) type WallTextureIndex = u16;

const VOID_TEXTURE: WallTextureIndex = 0;

#[derive(Clone, Debug)]
enum UsedPicture {
    Wall(WallTextureIndex),
    Upright(Arc<Picture>),
}

/// The appearance of every kind of cell. Unknown kinds use `Appearance::Nothing`, so any grid works with any look.
#[derive(Clone, Debug)]
pub struct Look {
    /// Indexed by `Cell::index`.
    appearances: Vec<Appearance>,
    floor: Surface,
    ceiling: Surface,
    /// Each distinct wall texture, stored once.
    wall_textures: Vec<Arc<Picture>>,
    /// For each kind, the texture that a ray shows when it goes north, east, south and west.
    face_textures: Vec<[WallTextureIndex; 4]>,
    /// For each kind of switch, what it shows once it has been used.
    used_pictures: Vec<Option<UsedPicture>>,
    has_floor_kinds: bool,
}

impl Look {
    /// Creates a look, and prepares every picture for drawing so that no frame has to.
    pub fn new(appearances: Vec<Appearance>, floor: Surface, ceiling: Surface, void: &Arc<Picture>) -> Self {
        prepare_large_walls_in_parallel(&appearances);
        let mut wall_textures = Vec::new();
        index_or_add(&mut wall_textures, void);
        let mut face_textures = Vec::new();
        for appearance in &appearances {
            let mut faces = [VOID_TEXTURE; 4];
            match appearance {
                Appearance::Nothing => {}
                Appearance::Wall(pictures) => {
                    faces = pictures.each_ref().map(|picture| index_or_add(&mut wall_textures, picture));
                }
                Appearance::Door(picture) | Appearance::Upright(picture) => {
                    picture.cutout(Duration::ZERO);
                }
                Appearance::Floor(picture) | Appearance::Pad(picture) => {
                    picture.flat(Duration::ZERO);
                }
            }
            face_textures.push(faces);
            for picture in appearance.pictures() {
                picture.mean_color();
            }
        }
        for surface in [&floor, &ceiling] {
            if let Surface::Texture(picture) = surface {
                picture.flat(Duration::ZERO);
            }
        }
        let has_floor_kinds = appearances
            .iter()
            .any(|appearance| matches!(appearance, Appearance::Floor(_) | Appearance::Pad(_)));
        let used_pictures = vec![None; appearances.len()];
        Self { appearances, floor, ceiling, wall_textures, face_textures, used_pictures, has_floor_kinds }
    }

    /// Gives a kind of wall or prop the picture that it shows in the cells of `Scene::taken`.
    pub fn set_used_picture(&mut self, cell: Cell, picture: Arc<Picture>) {
        let used_picture = match self.appearance_of(cell) {
            Appearance::Wall(_) => UsedPicture::Wall(index_or_add(&mut self.wall_textures, &picture)),
            Appearance::Upright(_) => {
                picture.cutout(Duration::ZERO);
                UsedPicture::Upright(picture)
            }
            _ => return,
        };
        self.used_pictures[cell.index()] = Some(used_picture);
    }

    pub fn floor(&self) -> &Surface {
        &self.floor
    }

    pub fn ceiling(&self) -> &Surface {
        &self.ceiling
    }

    #[inline]
    pub fn appearance_of(&self, cell: Cell) -> &Appearance {
        self.appearances.get(cell.index()).unwrap_or(&Appearance::Nothing)
    }

    /// The picture that represents the cell's kind. For a wall, the one seen when facing north.
    pub fn picture_of(&self, cell: Cell) -> Option<&Arc<Picture>> {
        self.appearance_of(cell).pictures().first()
    }

    /// The precomputed mean colour of the visible texels of `picture_of`, as `0xRRGGBB`.
    pub fn color_of(&self, cell: Cell) -> Option<u32> {
        Some(self.picture_of(cell)?.mean_color())
    }

    /// Whether any kind has a floor of its own. If not, the floor is drawn without reading the grid.
    #[inline]
    pub(super) fn has_floor_kinds(&self) -> bool {
        self.has_floor_kinds
    }

    /// The picture that the cell shows in place of the level's floor.
    #[inline]
    pub(super) fn own_floor_of(&self, cell: Cell) -> Option<&Picture> {
        match self.appearance_of(cell) {
            Appearance::Floor(picture) | Appearance::Pad(picture) => Some(picture),
            _ => None,
        }
    }

    pub(super) fn wall_textures(&self) -> &[Arc<Picture>] {
        &self.wall_textures
    }

    #[inline]
    pub(super) fn used_wall_texture_index(&self, cell: Cell) -> Option<WallTextureIndex> {
        match self.used_pictures.get(cell.index()) {
            Some(Some(UsedPicture::Wall(index))) => Some(*index),
            _ => None,
        }
    }

    pub(super) fn used_upright_of(&self, cell: Cell) -> Option<&Picture> {
        match self.used_pictures.get(cell.index()) {
            Some(Some(UsedPicture::Upright(picture))) => Some(picture),
            _ => None,
        }
    }

    /// The texture that a ray shows when it meets this solid cell.
    #[inline]
    pub(super) fn wall_texture_index(&self, cell: Cell, ray_direction: Compass) -> WallTextureIndex {
        match self.face_textures.get(cell.index()) {
            Some(faces) => faces[ray_direction as usize],
            None => VOID_TEXTURE,
        }
    }
}

fn prepare_large_walls_in_parallel(appearances: &[Appearance]) {
    const MIN_TEXELS_FOR_THREAD: usize = 512 * 512;
    let walls = appearances.iter().filter(|appearance| matches!(appearance, Appearance::Wall(_)));
    // Skip prepared pictures: the drawing thread also creates looks from those, and must not wait for a busy pool.
    let pictures = walls.flat_map(Appearance::pictures).filter(|picture| !picture.is_laid_out_for_a_wall());
    let large_pictures: Vec<_> =
        pictures.filter(|picture| picture.image().texels.len() >= MIN_TEXELS_FOR_THREAD).collect();
    large_pictures.par_iter().for_each(|picture| {
        picture.wall(Duration::ZERO);
        picture.mean_color();
    });
}

fn index_or_add(textures: &mut Vec<Arc<Picture>>, texture: &Arc<Picture>) -> WallTextureIndex {
    if let Some(index) = textures.iter().position(|known| Arc::ptr_eq(known, texture)) {
        return index as WallTextureIndex;
    }
    texture.wall(Duration::ZERO);
    textures.push(texture.clone());
    (textures.len() - 1) as WallTextureIndex
}
