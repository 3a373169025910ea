//! What is remembered of a player: preferences and records, and the text of their two files.
//!
//! docs/playing.md gives both formats.

mod preferences;
mod records;
mod settings_file;

#[cfg(test)]
mod tests;

pub use preferences::{FIELDS_OF_VIEW, Preference, Preferences, SENSITIVITIES, Scale};
pub use records::{Achievement, BestTime, Fingerprint, Records};
pub use settings_file::SettingsFile;

/// The contents of one of the player's files. The default stands for a file that is not there.
pub trait Stored: Default {
    fn parse(text: &str) -> Result<Self, Flaw>;

    fn to_text(&self) -> String;
}

/// Why a file cannot be used. The words follow its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("is from a newer cub3d")]
    Newer,
}
