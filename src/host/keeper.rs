//! Keeps the recovery file close behind the unsaved edits.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::app::Versions;
use crate::cub::Map;
use crate::files::recovery::RecoveryFile;
use crate::files::{self, Source};

/// Between writes, at least. A huge map waits in proportion to how long a write takes.
const PAUSE: Duration = Duration::from_millis(200);

pub struct Keeper {
    file: Option<RecoveryFile>,
    unsaved: Option<Versions>,
    is_written: bool,
    next_write: Instant,
    has_failed: bool,
}

impl Keeper {
    pub fn new(state_folder: Option<&Path>, source: &Source) -> Self {
        let file = state_folder.map(|folder| RecoveryFile::new(folder, source));
        Self { file, unsaved: None, is_written: true, next_write: Instant::now(), has_failed: false }
    }

    /// The edits that an earlier run left, unless the map has them already.
    pub fn recovered(&mut self, disk: &Map) -> Result<Option<Versions>, String> {
        let Some(file) = &mut self.file else { return Ok(None) };
        let Some(recovery) = file.read()? else { return Ok(None) };
        if recovery.text == disk.text {
            file.remove();
            return Ok(None);
        }
        let [base, mine] = [recovery.base, recovery.text].map(|text| Arc::new(Map::parse(text.into_owned())));
        Ok(Some(Versions { base, mine }))
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.unsaved.is_some()
    }

    pub fn keep(&mut self, unsaved: Option<Versions>) {
        if let (None, Some(file)) = (&unsaved, &mut self.file) {
            file.remove();
        }
        self.is_written = unsaved.is_none();
        self.unsaved = unsaved;
    }

    pub fn due_at(&self) -> Option<Instant> {
        (!self.is_written).then_some(self.next_write)
    }

    /// Gives a warning the first time that it fails.
    pub fn write(&mut self) -> Option<String> {
        let Versions { base, mine } = self.unsaved.as_ref().filter(|_| !self.is_written)?;
        let start = Instant::now();
        let outcome = match &mut self.file {
            Some(file) => file
                .write(&base.text, &mine.text)
                .map_err(|error| format!("{}: {}", file.path.display(), files::reason(&error))),
            None => Err("there is no home folder".into()),
        };
        (self.is_written, self.next_write) = (true, Instant::now() + PAUSE.max(start.elapsed() * 4));
        let why = outcome.err().filter(|_| !std::mem::replace(&mut self.has_failed, true))?;
        Some(format!("Unsaved edits would not survive a crash: {why}"))
    }
}

/// Also when a panic unwinds.
impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some(warning) = self.write() {
            log::warn!("{}", crate::cub::printable(warning));
        }
    }
}
