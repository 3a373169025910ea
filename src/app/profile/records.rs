//! `progress.json`: the level that the player has reached in each campaign, and their best times.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Fingerprint;
use super::stored::{ParseError, Stored};

const VERSION: u64 = 2;
/// The key of the built-in campaign. Version 1 knew no other.
const BUILT_IN_CAMPAIGN: &str = "built-in";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    version: u64,
    /// Keyed by the full path of a campaign's project file. A level is named by its path from there.
    #[serde(default)]
    levels_reached: BTreeMap<String, String>,
    /// Keyed by a map's full path, or by `built-in:` and its file name.
    #[serde(default)]
    best_times: BTreeMap<String, BestTime>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestTime {
    fingerprint: Fingerprint,
    milliseconds: NonZeroU32,
}

/// One change to the records. Applied to the file's current contents, so that two games do not overwrite each other.
#[derive(Clone, Debug)]
pub enum RecordUpdate {
    /// The built-in campaign has no path.
    Reached {
        campaign: Option<String>,
        level: String,
    },
    Finished {
        map: String,
        time: BestTime,
    },
    Renamed {
        old_map: String,
        new_map: String,
    },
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
    pub fn level_reached(&self, campaign: Option<&str>) -> Option<&str> {
        self.levels_reached.get(campaign.unwrap_or(BUILT_IN_CAMPAIGN)).map(String::as_str)
    }

    pub fn best_time(&self, map: &str) -> Option<&BestTime> {
        self.best_times.get(map)
    }

    pub fn add(&mut self, update: &RecordUpdate) {
        match update {
            RecordUpdate::Reached { campaign, level } => {
                self.levels_reached
                    .insert(campaign.as_deref().unwrap_or(BUILT_IN_CAMPAIGN).into(), level.clone());
            }
            RecordUpdate::Renamed { old_map, new_map } => {
                if let Some(time) = self.best_times.remove(old_map) {
                    self.best_times.insert(new_map.clone(), time);
                }
            }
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
        Self { version: VERSION, levels_reached: BTreeMap::new(), best_times: BTreeMap::new() }
    }
}

impl Stored for Records {
    fn parse(text: &str) -> Result<Self, ParseError> {
        /// Only the version, since a later format may change everything else.
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }

        #[derive(Deserialize)]
        struct Version1 {
            level_reached: Option<String>,
            #[serde(default)]
            best_times: BTreeMap<String, BestTime>,
        }

        let damaged = |error: serde_json::Error| ParseError::Damaged(error.to_string());
        match serde_json::from_str::<Header>(text).map_err(damaged)?.version {
            VERSION => serde_json::from_str(text).map_err(damaged),
            1 => {
                let Version1 { level_reached, best_times } = serde_json::from_str(text).map_err(damaged)?;
                let levels_reached =
                    BTreeMap::from_iter(level_reached.map(|level| (BUILT_IN_CAMPAIGN.into(), level)));
                Ok(Self { version: VERSION, levels_reached, best_times })
            }
            0 => Err(ParseError::Damaged("invalid version".into())),
            _ => Err(ParseError::Newer),
        }
    }

    fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }
}
