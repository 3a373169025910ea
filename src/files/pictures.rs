//! Decodes each texture file once, however many maps and threads ask, and again only when its bytes change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::xxh3_64;

use super::read::{Stamp, read_file, reason};
use crate::texture::{self, Fault, Picture};

type Decoded = Result<Arc<Picture>, Fault>;

/// Each file has a lock of its own, so that one thread decodes it while the others that want it wait.
type Slot = Arc<Mutex<Option<Entry>>>;

/// Some file systems keep times to two seconds, so a file that young can change and keep its stamp.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

struct Entry {
    /// This is none while the file is too young for its stamp to be trusted.
    stamp: Option<Stamp>,
    hash_of_bytes: u64,
    decoded: Decoded,
}

/// What becomes of a picture's texels once it has been decoded.
#[derive(Clone, Copy)]
pub enum Texels {
    Keep,
    Discard,
}

pub struct Pictures {
    texels: Texels,
    slots: Mutex<HashMap<PathBuf, Slot>>,
}

impl Pictures {
    pub fn new(texels: Texels) -> Self {
        Self { texels, slots: Mutex::default() }
    }

    pub fn keeps_texels(&self) -> bool {
        matches!(self.texels, Texels::Keep)
    }

    pub fn of_file(&self, file: &Path) -> Decoded {
        let stamp = trusted_stamp(file);
        let real_path = file.canonicalize().unwrap_or_else(|_| file.into());
        self.cached(real_path, stamp, || read_texture(file))
    }

    pub fn built_in(&self, path: &str, bytes: &[u8]) -> Decoded {
        self.cached(path.into(), None, || Ok(bytes.into()))
    }

    /// Frees the pictures that no level holds any more.
    pub fn forget_unused(&self) {
        lock(&self.slots).retain(|_, slot| is_worth_keeping(slot));
    }

    fn cached(
        &self,
        path: PathBuf,
        stamp: Option<Stamp>,
        read: impl FnOnce() -> Result<Vec<u8>, Fault>,
    ) -> Decoded {
        let slot = lock(&self.slots).entry(path.clone()).or_default().clone();
        let mut slot = lock(&slot);
        if let Some(entry) = slot.as_ref()
            && stamp.is_some()
            && entry.stamp == stamp
        {
            return entry.decoded.clone();
        }
        let bytes = read()?;
        let hash_of_bytes = xxh3_64(&bytes);
        if let Some(entry) = slot.as_mut()
            && entry.hash_of_bytes == hash_of_bytes
        {
            entry.stamp = stamp;
            return entry.decoded.clone();
        }
        // The old picture is freed first, since both may be large.
        *slot = None;
        let decoded = self.decode(&path, &bytes);
        *slot = Some(Entry { stamp, hash_of_bytes, decoded: decoded.clone() });
        decoded
    }

    fn decode(&self, path: &Path, bytes: &[u8]) -> Decoded {
        let picture = texture::decode_file(path, bytes)?;
        match self.texels {
            Texels::Keep => Ok(Arc::new(picture)),
            Texels::Discard => Ok(Arc::new(picture.without_texels())),
        }
    }
}

/// Decodes a texture with its texels, and keeps nothing.
pub fn read_picture(file: &Path) -> Result<Picture, Fault> {
    texture::decode_file(file, &read_texture(file)?)
}

/// The file's stamp, if any later change to the file is sure to give it another.
fn trusted_stamp(file: &Path) -> Option<Stamp> {
    let stamp = Stamp::of(file)?;
    let is_young = SystemTime::now().duration_since(stamp.modified?).is_ok_and(|age| age <= CLOCK_GRAIN);
    if is_young { None } else { Some(stamp) }
}

pub fn read_texture(file: &Path) -> Result<Vec<u8>, Fault> {
    match read_file(file, texture::MAX_FILE_BYTES) {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => Err(Fault::FileTooLarge),
        Err(error) => Err(Fault::Unreadable(reason(&error))),
    }
}

fn is_worth_keeping(slot: &Slot) -> bool {
    match lock(slot).as_ref().map(|entry| &entry.decoded) {
        Some(Ok(picture)) => Arc::strong_count(picture) > 1,
        // A fault takes no room, and finding it again could be slow.
        Some(Err(_)) => true,
        None => false,
    }
}

/// A thread that panicked has left no entry half written, so its lock can be taken over.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
