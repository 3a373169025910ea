//! What a level is drawn with: an appearance for each kind of cell, a floor and a ceiling.

use std::sync::Arc;

use rayon::prelude::*;

use crate::format::cub::Cell;
use crate::format::geometry::Compass;
use crate::format::texture::{Flat, Mipmaps, Picture};

/// The floor or the ceiling of a whole level.
#[derive(Clone, Debug)]
pub enum Surface {
    Color(u32),
    Texture(Arc<Picture>),
}

/// How the cells of one kind are drawn.
#[derive(Clone, Debug)]
pub enum Appearance {
    /// A cell with floor shows only the level's floor. A solid cell shows the picture for void.
    Nothing,
    /// The pictures that a ray sees when it goes north, east, south and west.
    Wall([Arc<Picture>; 4]),
    Door(Arc<Picture>),
    /// An item or a prop stands in the middle of its cell, and always faces the camera.
    Upright(Arc<Picture>),
    /// The cell shows this picture in place of the level's floor.
    Floor(Arc<Picture>),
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
            Self::Door(picture) | Self::Upright(picture) | Self::Floor(picture) => {
                std::slice::from_ref(picture)
            }
        }
    }
}

/// An index into `Look::wall_textures`.
pub(super) type WallTextureIndex = u16;

const VOID_TEXTURE: WallTextureIndex = 0;

/// The appearance of every kind of cell. Unknown kinds use `Appearance::Nothing`, so any grid works with any look.
#[derive(Clone, Debug)]
pub struct Look {
    /// Indexed by `Cell::index`.
    appearances: Vec<Appearance>,
    floor: Surface,
    ceiling: Surface,
    /// Each distinct wall texture, stored once.
    wall_textures: Vec<Arc<Mipmaps>>,
    /// For each kind, the texture that a ray shows when it goes north, east, south and west.
    face_textures: Vec<[WallTextureIndex; 4]>,
    has_floor_kinds: bool,
}

impl Look {
    /// Creates a look, and prepares every picture for drawing so that no frame has to.
    pub fn new(appearances: Vec<Appearance>, floor: Surface, ceiling: Surface, void: &Picture) -> Self {
        prepare_large_walls_in_parallel(&appearances);
        let mut wall_textures = vec![void.wall().clone()];
        let mut face_textures = Vec::new();
        for appearance in &appearances {
            let mut faces = [VOID_TEXTURE; 4];
            match appearance {
                Appearance::Nothing => {}
                Appearance::Wall(pictures) => {
                    faces =
                        pictures.each_ref().map(|picture| index_or_add(&mut wall_textures, picture.wall()));
                }
                Appearance::Door(picture) | Appearance::Upright(picture) => {
                    picture.cutouts();
                }
                Appearance::Floor(picture) => {
                    picture.flat();
                }
            }
            face_textures.push(faces);
            for picture in appearance.pictures() {
                picture.mean_color();
            }
        }
        for surface in [&floor, &ceiling] {
            if let Surface::Texture(picture) = surface {
                picture.flat();
            }
        }
        let has_floor_kinds = appearances.iter().any(|appearance| matches!(appearance, Appearance::Floor(_)));
        Self { appearances, floor, ceiling, wall_textures, face_textures, has_floor_kinds }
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

    /// Whether any kind is an `Appearance::Floor`. If not, the floor is drawn without reading the grid.
    #[inline]
    pub(super) fn has_floor_kinds(&self) -> bool {
        self.has_floor_kinds
    }

    /// The picture that the cell shows in place of the level's floor.
    #[inline]
    pub(super) fn own_floor_of(&self, cell: Cell) -> Option<&Flat> {
        match self.appearance_of(cell) {
            Appearance::Floor(picture) => Some(picture.flat()),
            _ => None,
        }
    }

    pub(super) fn wall_textures(&self) -> &[Arc<Mipmaps>] {
        &self.wall_textures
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
        picture.wall();
        picture.mean_color();
    });
}

fn index_or_add(textures: &mut Vec<Arc<Mipmaps>>, texture: &Arc<Mipmaps>) -> WallTextureIndex {
    if let Some(index) = textures.iter().position(|known| Arc::ptr_eq(known, texture)) {
        return index as WallTextureIndex;
    }
    textures.push(texture.clone());
    (textures.len() - 1) as WallTextureIndex
}
