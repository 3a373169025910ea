//! The live link's state for one buffer: its unsaved edits and its cursor.

use std::path::{Path, PathBuf};

use gen_lsp_types::Position;

use crate::app::BufferText;
use crate::format::cub::{self, Encoding};
use crate::platform::files::{Source, Stamp};
use crate::platform::link::MapId;

pub struct LinkedBuffer {
    pub map: MapId,
    pub cursor: Option<Position>,
    /// Whether the text or the cursor has changed since the last update to the games.
    pub has_new_text: bool,
    pub has_new_cursor: bool,
    path: PathBuf,
    /// The buffer's text when it last matched the file. `None` before the first comparison.
    text_before_edits: Option<String>,
    /// `None` if the file is not text, since we cannot know how the text editor decoded it.
    file_text: Option<String>,
    file_stamp: Option<Stamp>,
}

impl LinkedBuffer {
    pub fn new(path: &Path) -> Self {
        Self {
            map: MapId::of(path),
            cursor: None,
            has_new_text: true,
            has_new_cursor: false,
            path: path.into(),
            text_before_edits: None,
            file_text: Some(String::new()),
            file_stamp: None,
        }
    }

    pub fn on_save(&mut self, text: &str) {
        // Neovim also reports a save when it writes a copy under another name.
        if Stamp::of(&self.path) != self.file_stamp {
            self.text_before_edits = Some(text.into());
        }
        self.has_new_text = true;
    }

    /// Detects a reload. LSP has no message for it, so a buffer that matches the file again counts as reloaded.
    pub fn compare_with_file(&mut self, text: &str) {
        let stamp = Stamp::of(&self.path);
        if stamp != self.file_stamp {
            self.file_stamp = stamp;
            let file = Source::File(self.path.clone()).read().unwrap_or_default();
            self.file_text = if file.encoding == Encoding::Undecodable { None } else { Some(file.text) };
        }
        let file_text = self.file_text.as_deref();
        // A buffer can already have edits when it is opened, for example after the text editor restarts.
        if self.text_before_edits.is_none()
            || file_text.is_some_and(|file_text| cub::have_the_same_lines(text, file_text))
        {
            self.text_before_edits = Some(file_text.unwrap_or(text).into());
        }
    }

    fn text_before_unsaved_edits(&self, text: &str) -> Option<&String> {
        self.text_before_edits.as_ref().filter(|before| !cub::have_the_same_lines(before, text))
    }

    /// Returns `None` if the text is too large for a map.
    pub fn text_to_send(&self, text: &str) -> Option<BufferText> {
        let is_too_large = |text: &str| text.len() as u64 > cub::MAX_FILE_BYTES;
        let before_edits = self.text_before_unsaved_edits(text);
        if is_too_large(text) || before_edits.is_some_and(|before| is_too_large(before)) {
            return None;
        }
        Some(BufferText { current: text.into(), before_edits: before_edits.cloned() })
    }
}
