//! Reads and writes the system's clipboard, within SDL's limits.

use sdl2::clipboard::ClipboardUtil;

use super::guard::catch_panic;

/// SDL hands the text to an X server in one request. Past 16 MB the server refuses, and Xlib ends the process.
const MAX_TEXT_BYTES: usize = 8 << 20;

/// Each message can follow "the clipboard cannot be used:".
#[derive(Debug, thiserror::Error)]
pub enum ClipboardError {
    #[error("the text is larger than {} MB", MAX_TEXT_BYTES >> 20)]
    TooLarge,
    #[error("the text contains a NUL character")]
    HoldsNul,
    #[error("its text is not UTF-8")]
    NotUtf8,
    /// X11 sends a large text in parts, which SDL reports as no text.
    #[error("it is empty, or its text is too large")]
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
