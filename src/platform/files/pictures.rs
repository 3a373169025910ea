//! Decodes each texture file once, however many maps and threads ask, and again only when its bytes change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::xxh3_64;

use super::read::{Stamp, read_file, reason};
use crate::format::texture::{self, Extent, Fault, MAX_PIXELS_IN_ALL_FRAMES, Picture};

type Decoded = Result<Arc<Picture>, Fault>;

/// Each file has a lock of its own, so that one thread decodes it while the others that want it wait.
type Slot = Arc<Mutex<Option<Entry>>>;

/// Some file systems keep times to two seconds, so a file that young can change and keep its stamp.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);

struct Entry {
    /// `None` while the file is too new for its stamp to be trusted.
    stamp: Option<Stamp>,
    hash_of_bytes: u64,
    byte_count: usize,
    extent: Result<Extent, Fault>,
    decoded: Option<Decoded>,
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

    /// Reads the file's header. Both this and `of_file` take a path with its links resolved.
    pub fn extent_of(&self, file: &Path) -> Result<Extent, Fault> {
        let slot = self.slot(file);
        let mut slot = lock(&slot);
        let stamp = trusted_stamp(file);
        match &*slot {
            Some(entry) if stamp.is_some() && entry.stamp == stamp => entry.extent.clone(),
            _ => entry_for(&mut slot, file, stamp, &read_texture(file)?).extent.clone(),
        }
    }

    /// The picture as the file was when `extent_of` last looked at it, or newer.
    pub fn of_file(&self, file: &Path) -> Decoded {
        self.cached(file, || read_texture(file))
    }

    pub fn built_in(&self, path: &str, bytes: &[u8]) -> Decoded {
        self.cached(Path::new(path), || Ok(bytes.into()))
    }

    /// Frees the pictures that no level holds any more.
    pub fn forget_unused(&self) {
        for slot in lock(&self.slots).values() {
            if let Some(entry) = &mut *lock(slot) {
                // A fault takes no room, and finding it again could be slow.
                entry
                    .decoded
                    .take_if(|decoded| decoded.as_ref().is_ok_and(|picture| Arc::strong_count(picture) == 1));
            }
        }
    }

    fn slot(&self, path: &Path) -> Slot {
        lock(&self.slots).entry(path.into()).or_default().clone()
    }

    fn cached(&self, path: &Path, read: impl FnOnce() -> Result<Vec<u8>, Fault>) -> Decoded {
        let slot = self.slot(path);
        let mut slot = lock(&slot);
        let mut weight = 0;
        if let Some(entry) = &*slot {
            if let Some(decoded) = &entry.decoded {
                return decoded.clone();
            }
            weight = entry.extent.clone()?.pixels_in_all_frames().max(entry.byte_count);
        }
        let _turn = DecodingTurn::wait_for(weight);
        let stamp = trusted_stamp(path);
        let bytes = read()?;
        let entry = entry_for(&mut slot, path, stamp, &bytes);
        entry.decoded.insert(self.decode(path, &bytes)).clone()
    }

    fn decode(&self, path: &Path, bytes: &[u8]) -> Decoded {
        let picture = texture::decode_file(path, bytes)?;
        match self.texels {
            Texels::Keep => Ok(Arc::new(picture)),
            Texels::Discard => Ok(Arc::new(picture.without_texels())),
        }
    }
}

/// Keeps the slot's entry if it is for these bytes, and otherwise replaces it.
fn entry_for<'a>(
    slot: &'a mut Option<Entry>,
    path: &Path,
    stamp: Option<Stamp>,
    bytes: &[u8],
) -> &'a mut Entry {
    let hash_of_bytes = xxh3_64(bytes);
    slot.take_if(|entry| entry.hash_of_bytes != hash_of_bytes);
    let entry = slot.get_or_insert_with(|| {
        let extent = texture::measure_file(path, bytes);
        Entry { stamp, hash_of_bytes, byte_count: bytes.len(), extent, decoded: None }
    });
    entry.stamp = stamp;
    entry
}

/// Permission to decode. A decoder needs several times its picture's size, so however many cores there are, they together
/// work on no more pixels than the largest texture has.
struct DecodingTurn {
    weight: usize,
}

static WEIGHT_IN_PROGRESS: Mutex<usize> = Mutex::new(0);
static TURN_ENDED: Condvar = Condvar::new();

impl DecodingTurn {
    fn wait_for(weight: usize) -> Self {
        let must_wait = |total: &mut usize| *total > 0 && *total + weight > MAX_PIXELS_IN_ALL_FRAMES;
        *TURN_ENDED
            .wait_while(lock(&WEIGHT_IN_PROGRESS), must_wait)
            .unwrap_or_else(PoisonError::into_inner) += weight;
        Self { weight }
    }
}

impl Drop for DecodingTurn {
    fn drop(&mut self) {
        *lock(&WEIGHT_IN_PROGRESS) -= self.weight;
        TURN_ENDED.notify_all();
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

/// A thread that panicked has left no entry half written, so its lock can be taken over.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
