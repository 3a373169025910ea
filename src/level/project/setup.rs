//! The settings of one map, from the flags, the project file and a guess.

use std::sync::Arc;

use super::declarations::{Lighting, Minimap, Walking};
use super::{Declarations, ProjectFile};
use crate::check::Options;
use crate::format::cub::Dialect;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub dialect: Arc<Dialect>,
    /// The flags, with the strictness, the allowed rules and the root of the project file added.
    pub options: Options,
    /// Safe to print.
    pub title: Option<String>,
    /// The sentence that tells the player what to do. It is safe to print.
    pub goal: Option<String>,
    pub lighting: Lighting,
    pub minimap: Minimap,
    pub walking: Walking,
    pub sound: bool,
    /// What a guess assumed, as clauses such as "`7` is a door". They are safe to print.
    pub assumptions: Vec<String>,
    /// While the file has a mistake, everything here comes from its last good version.
    pub project: ProjectFile,
}

impl Setup {
    pub fn new(flags: &Options, declarations: Declarations) -> Self {
        let mut options = flags.clone();
        options.strict |= declarations.strict == Some(true);
        options.allow.extend(&declarations.allow);
        options.root = declarations.root.clone();
        Self {
            dialect: declarations.dialect(),
            options,
            title: declarations.title,
            goal: declarations.goal,
            lighting: declarations.lighting,
            minimap: declarations.minimap.unwrap_or_default(),
            walking: declarations.walking.unwrap_or_default(),
            sound: declarations.sound.unwrap_or(false),
            assumptions: Vec::new(),
            project: ProjectFile::default(),
        }
    }
}
