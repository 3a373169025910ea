//! The player's preferences and records, and the formats of their two files.
//!
//! docs/playing.md describes both formats.

mod fingerprint;
mod preferences;
mod records;
mod settings_file;
mod stored;

#[cfg(test)]
mod tests;

pub use fingerprint::{Fingerprint, fingerprint_of, fnv1a};
pub use preferences::{FIELDS_OF_VIEW, Preference, Preferences, SENSITIVITIES, Scale, VOLUMES};
pub use records::{BestTime, RecordUpdate, Records};
pub use settings_file::SettingsFile;
pub use stored::{ParseError, Stored};
