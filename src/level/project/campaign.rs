//! The `[campaign]` table: the levels of a project as one game.

use std::path::{Path, PathBuf};

use super::mistake::{Mistake, quoted};
use super::values::Entry;
use crate::format::cub::{self, Span};

const MAX_LEVELS: usize = 1000;

/// The title, the ending and the levels of a game. The texts are safe to print.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Campaign {
    pub title: Option<String>,
    pub ending: Option<String>,
    /// If the list is empty, the levels are the maps in the folder.
    pub(super) levels: Vec<ListedLevel>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ListedLevel {
    pub path: PathBuf,
    pub written: String,
    pub span: Span,
}

impl Campaign {
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.levels.iter().map(|level| level.path.as_path())
    }

    pub(super) fn read_levels(&mut self, list: &Entry) -> Result<(), Mistake> {
        for entry in list.list("[\"crypt.cub\", \"garden.cub\"]")? {
            let (path, name) = (entry.path()?, quoted(entry.text()?));
            if !cub::has_map_extension(&path) {
                return Err(entry.mistake(
                    format!("{name} is not a map"),
                    "write the whole name of the file, with its `.cub`",
                ));
            }
            if self.levels.iter().any(|level| level.path == path) {
                return Err(entry.mistake(format!("{name} is listed twice"), "remove one of the two"));
            }
            if self.levels.len() == MAX_LEVELS {
                return Err(
                    entry.mistake("the campaign has more than the limit of 1,000 levels", "remove some")
                );
            }
            self.levels.push(ListedLevel { path, written: entry.text()?.into(), span: entry.value.span() });
        }
        Ok(())
    }
}
