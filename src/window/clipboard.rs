//! The system's clipboard, and what it cannot carry.

use sdl2::clipboard::ClipboardUtil;

use super::guard::catch_panic;

/// SDL hands the text to an X server in one request. Past 16 MB the server refuses, and Xlib ends the process.
const MAX_TEXT_BYTES: usize = 8 << 20;

/// Each message can follow "the clipboard cannot be used:".
#[derive(Debug, thiserror::Error)]
pub enum ClipboardError {
    #[error("the text is larger than {} MB", MAX_TEXT_BYTES >> 20)]
    TooLarge,
    #[error("the text holds a NUL character")]
    HoldsNul,
    #[error("its text is not UTF-8")]
    NotUtf8,
    /// On X11 a large text comes in parts, which SDL takes for no text at all.
    #[error("it holds no text, or more than it can hand over")]
    EmptyOrTooLarge,
    #[error("{0}")]
    Sdl(String),
}

pub fn write(clipboard: &ClipboardUtil, text: &str) -> Result<(), ClipboardError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(ClipboardError::TooLarge);
    }
    if text.contains('\0') {
        return Err(ClipboardError::HoldsNul);
    }
    clipboard.set_clipboard_text(text).map_err(ClipboardError::Sdl)
}

pub fn read(clipboard: &ClipboardUtil) -> Result<String, ClipboardError> {
    // The sdl2 crate panics on bytes that are not UTF-8, and has no safe way to get at the bytes themselves.
    match catch_panic(|| clipboard.clipboard_text()) {
        Ok(Ok(text)) if text.is_empty() => Err(ClipboardError::EmptyOrTooLarge),
        Ok(Ok(text)) => Ok(text),
        Ok(Err(error)) => Err(ClipboardError::Sdl(error)),
        Err(_) => Err(ClipboardError::NotUtf8),
    }
}
