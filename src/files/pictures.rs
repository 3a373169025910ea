//! Decodes each texture file once, however many maps and threads ask, and again only when its bytes change.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use super::read::{Stamp, read_file, reason};
use crate::texture::{self, Fault, Picture};

type Decoded = Result<Arc<Picture>, Fault>;

/// Some file systems keep times to two seconds, so a file that young can change and keep its stamp.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

struct Entry {
    /// None while the stamp cannot be trusted.
    stamp: Option<Stamp>,
    hash: u64,
    decoded: Decoded,
}

pub struct Pictures {
    keep_texels: bool,
    hasher: RandomState,
    /// A lock for each file: one thread decodes it while the others that want it wait.
    entries: Mutex<HashMap<PathBuf, Arc<Mutex<Option<Entry>>>>>,
}

impl Pictures {
    pub fn new(keep_texels: bool) -> Self {
        Self { keep_texels, hasher: RandomState::new(), entries: Mutex::default() }
    }

    pub fn of_file(&self, file: &Path) -> Decoded {
        let stamp = Stamp::of(file);
        let is_old = |time| SystemTime::now().duration_since(time).map_or(true, |age| age > CLOCK_GRAIN);
        let trusted = stamp.filter(|stamp| stamp.modified.is_some_and(is_old));
        self.cached(file.canonicalize().unwrap_or_else(|_| file.into()), trusted, || {
            let bytes = read_file(file, texture::MAX_FILE_BYTES)
                .map_err(|error| Fault::Unreadable(reason(&error)))?;
            bytes.ok_or(Fault::FileTooLarge)
        })
    }

    pub fn built_in(&self, path: &str, bytes: &[u8]) -> Decoded {
        self.cached(path.into(), None, || Ok(bytes.into()))
    }

    fn cached(
        &self,
        key: PathBuf,
        stamp: Option<Stamp>,
        read: impl FnOnce() -> Result<Vec<u8>, Fault>,
    ) -> Decoded {
        let slot =
            self.entries.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(entry) = slot.as_ref().filter(|entry| stamp.is_some() && entry.stamp == stamp) {
            return entry.decoded.clone();
        }
        let bytes = read()?;
        let hash = self.hasher.hash_one(&bytes);
        let decoded =
            slot.take().filter(|entry| entry.hash == hash).map(|entry| entry.decoded).unwrap_or_else(|| {
                let picture = texture::decode(&bytes)?;
                Ok(Arc::new(if self.keep_texels { picture } else { picture.without_texels() }))
            });
        slot.insert(Entry { stamp, hash, decoded }).decoded.clone()
    }

    /// Frees the pictures that no level holds any more.
    pub fn forget_unused(&self) {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner).retain(|_, slot| {
            let slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
            slot.as_ref().is_some_and(|entry| {
                entry.decoded.as_ref().map_or(true, |picture| Arc::strong_count(picture) > 1)
            })
        });
    }
}
