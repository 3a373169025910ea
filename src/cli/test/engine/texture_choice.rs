//! An engine may assume one size of texture, or open a map whose textures it could not read. This finds the
//! textures that it draws best.

use rayon::prelude::*;

use super::Engine;
use crate::cli::Failure;
use crate::cli::test::suite_folder::SuiteFolder;
use crate::exam::picture::rooms::CORRIDOR;
use crate::exam::textures::{Format, OTHER_SIZES};
use crate::format::geometry::Compass;

/// From the worst up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seen {
    NoWindow,
    /// A title screen, or a blank window.
    NoRoom,
    Room,
    Walls,
    WholeTexture,
}

impl Engine<'_> {
    /// Also returns a size that is not drawn whole, if there is one.
    pub fn choose_textures(
        &mut self,
        first: SuiteFolder,
        formats: &[Format],
        may_resize: bool,
    ) -> Result<(SuiteFolder, Option<usize>), Failure> {
        let (format, size) = (first.kit.format, first.kit.size);
        let other_sizes = OTHER_SIZES.into_iter().filter(|&other| may_resize && other != size);
        let mut resized = other_sizes.map(|size| first.with(format, size));
        let mut best = self.try_textures(&first)?;
        if best == Seen::WholeTexture {
            let Some(other) = resized.next() else { return Ok((first, None)) };
            let is_fine = self.try_textures(&other)? == best || self.try_textures(&other)? == best;
            return Ok((first, (!is_fine).then_some(other.kit.size)));
        }
        // The first is tried again, in case its picture was half drawn.
        let mut others = vec![first.clone()];
        if best < Seen::Walls {
            others.extend(
                formats.iter().filter(|&&other| other != format).map(|&format| first.with(format, size)),
            );
        }
        if best != Seen::NoRoom {
            others.extend(resized);
        }
        for group in others.chunks(rayon::current_num_threads()) {
            let results: Vec<Seen> =
                group.par_iter().map(|other| self.try_textures(other)).collect::<Result<_, _>>()?;
            for (other, seen) in group.iter().zip(results) {
                if seen == Seen::WholeTexture {
                    return Ok((other.clone(), Some(size).filter(|&size| size != other.kit.size)));
                }
                best = best.max(seen);
            }
        }
        self.habits.shows_walls = best == Seen::Walls;
        Ok((first, None))
    }

    fn try_textures(&self, folder: &SuiteFolder) -> Result<Seen, Failure> {
        let name = format!("trial_{}_{}.cub", folder.kit.format.extension(), folder.kit.size);
        folder.write_textures()?;
        folder.write_map(&name, &CORRIDOR.template(Compass::North))?;
        Ok(match self.look(&name, &folder.path(&name), Compass::North)? {
            Ok(sight) if sight.walls.placement.is_some() => Seen::WholeTexture,
            Ok(sight) if sight.view.has_walls() => Seen::Walls,
            Ok(sight) if sight.view.shows_a_room() => Seen::Room,
            Ok(_) => Seen::NoRoom,
            Err(_) => Seen::NoWindow,
        })
    }
}
