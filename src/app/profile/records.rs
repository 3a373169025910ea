//! `progress.json`: the built-in level that the player has reached, and their best times.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::stored::{ParseError, Stored};

const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    version: u64,
    /// The file name of a built-in level.
    #[serde(default)]
    level_reached: Option<String>,
    /// Keyed by a map's full path, or by `built-in:` and its file name.
    #[serde(default)]
    best_times: BTreeMap<String, BestTime>,
}

/// A hash of a map's text, and of what its cells mean.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(pub String);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestTime {
    fingerprint: Fingerprint,
    milliseconds: NonZeroU32,
}

/// One change to the records. Applied to the file's current contents, so that two games do not overwrite each other.
#[derive(Clone, Debug)]
pub enum RecordUpdate {
    Reached(&'static str),
    Finished { map: String, time: BestTime },
}

impl BestTime {
    pub fn new(fingerprint: Fingerprint, time: Duration) -> Self {
        let milliseconds = u32::try_from(time.as_millis()).unwrap_or(u32::MAX);
        Self { fingerprint, milliseconds: NonZeroU32::new(milliseconds).unwrap_or(NonZeroU32::MIN) }
    }

    /// Returns the time, or `None` if the map has changed since it was set.
    pub fn time_for(&self, fingerprint: &Fingerprint) -> Option<Duration> {
        if self.fingerprint != *fingerprint {
            return None;
        }
        Some(Duration::from_millis(self.milliseconds.get().into()))
    }
}

impl Records {
    pub fn level_reached(&self) -> Option<&str> {
        self.level_reached.as_deref()
    }

    pub fn best_time(&self, map: &str) -> Option<&BestTime> {
        self.best_times.get(map)
    }

    pub fn add(&mut self, achievement: &RecordUpdate) {
        match achievement {
            RecordUpdate::Reached(file_name) => self.level_reached = Some((*file_name).into()),
            RecordUpdate::Finished { map, time } => {
                let is_as_good = |old: &BestTime| {
                    old.fingerprint == time.fingerprint && old.milliseconds <= time.milliseconds
                };
                if !self.best_time(map).is_some_and(is_as_good) {
                    self.best_times.insert(map.clone(), time.clone());
                }
            }
        }
    }
}

impl Default for Records {
    fn default() -> Self {
        Self { version: VERSION, level_reached: None, best_times: BTreeMap::new() }
    }
}

impl Stored for Records {
    fn parse(text: &str) -> Result<Self, ParseError> {
        /// Only the version, since a later format may change everything else.
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }

        let damaged = |error: serde_json::Error| ParseError::Damaged(error.to_string());
        match serde_json::from_str::<Header>(text).map_err(damaged)?.version {
            VERSION => serde_json::from_str(text).map_err(damaged),
            0 => Err(ParseError::Damaged("invalid version".into())),
            _ => Err(ParseError::Newer),
        }
    }

    fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }
}
