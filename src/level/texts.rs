//! The two texts that a level is made from.

use std::sync::Arc;

use crate::format::cub::Map;
use crate::level::project::ProjectFile;

/// A map, read in the dialect that its project file gives it.
#[derive(Clone, Debug, Default)]
pub struct Texts {
    pub map: Arc<Map>,
    pub project: ProjectFile,
}

impl Texts {
    pub fn with_map(&self, map: Arc<Map>) -> Self {
        Self { map, project: self.project.clone() }
    }

    /// The map is read again if the dialect changes.
    pub fn with_project(&self, project: ProjectFile) -> Self {
        Self { map: self.map.shared_in_dialect(&project.declarations().dialect()), project }
    }

    pub fn differ_from(&self, other: &Self) -> bool {
        self.project.text() != other.project.text() || self.map.text != other.map.text
    }
}

#[cfg(test)]
impl From<Arc<Map>> for Texts {
    fn from(map: Arc<Map>) -> Self {
        Self::default().with_map(map)
    }
}
