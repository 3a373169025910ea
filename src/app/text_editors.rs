//! The text editors that have the open map in a buffer.

use std::sync::Arc;

use super::protocol::{BufferState, BufferText, PeerId};
use crate::format::cub::TextPosition;

pub struct TextEditor {
    /// A unique number for this version of the text.
    pub text_number: u64,
    pub server: PeerId,
    pub text: Arc<BufferText>,
    pub cursor: Option<TextPosition>,
    pub can_show_positions: bool,
}

/// The game follows the one that was used last, which is the last in the list.
#[derive(Default)]
pub struct TextEditors {
    list: Vec<TextEditor>,
    text_count: u64,
}

impl TextEditors {
    pub fn current(&self) -> Option<&TextEditor> {
        self.list.last()
    }

    /// Opening or reloading a buffer does not count as use, so it never hides what was typed in another text editor.
    pub fn update(&mut self, server: PeerId, state: BufferState) {
        let old_index = self.index_of(server).unwrap_or(0);
        self.remove(server);
        let index = if state.text.before_edits.is_some() { self.list.len() } else { old_index };
        let BufferState { text, cursor, can_show_positions } = state;
        self.text_count += 1;
        self.list.insert(
            index,
            TextEditor {
                text_number: self.text_count,
                server,
                text: Arc::new(text),
                cursor,
                can_show_positions,
            },
        );
    }

    /// Returns false if that server has no buffer of the map.
    pub fn move_cursor(&mut self, server: PeerId, position: TextPosition) -> bool {
        let Some(index) = self.index_of(server) else { return false };
        let text_editor = self.list.remove(index);
        self.list.push(TextEditor { cursor: Some(position), ..text_editor });
        true
    }

    pub fn remove(&mut self, server: PeerId) {
        self.list.retain(|text_editor| text_editor.server != server);
    }

    fn index_of(&self, server: PeerId) -> Option<usize> {
        self.list.iter().position(|text_editor| text_editor.server == server)
    }
}
