//! Reads what an engine prints, as it comes. Any amount can pass through, since only a few lines are kept.

use super::memory::{MemoryReport, Scanner};

const MAX_START_BYTES: usize = 2048;
const MAX_LINE_BYTES: usize = 1024;
const EXCERPT_LINES: usize = 3;

/// How a refusal differs from the subject's: the line `Error`, and then a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WrongForm {
    NoErrorWord,
    ErrorNotAlone,
    NoMessage,
}

impl WrongForm {
    /// Follows "was refused".
    pub fn describe(self) -> &'static str {
        match self {
            Self::NoErrorWord => "without printing `Error`",
            Self::ErrorNotAlone => "without `Error` on a line of its own",
            Self::NoMessage => "with no message after `Error`",
        }
    }
}

/// Standard output and standard error together.
#[derive(Default)]
pub struct Output {
    start: Vec<u8>,
    unfinished_line: Vec<u8>,
    /// The lines from `Error` on. Until there is one, the last lines.
    excerpt: Vec<String>,
    has_error_word: bool,
    has_error_line: bool,
    has_x_error: bool,
    scanner: Scanner,
}

impl Output {
    pub fn push(&mut self, bytes: &[u8]) {
        let room = MAX_START_BYTES - self.start.len();
        self.start.extend_from_slice(&bytes[..room.min(bytes.len())]);
        let mut rest = bytes;
        while let Some(end) = memchr::memchr(b'\n', rest) {
            self.extend_line(&rest[..end]);
            self.end_line();
            rest = &rest[end + 1..];
        }
        self.extend_line(rest);
    }

    /// Call it after the last `push`.
    pub fn finish(&mut self) {
        self.end_line();
        self.scanner.end_record();
    }

    fn extend_line(&mut self, bytes: &[u8]) {
        self.unfinished_line.extend_from_slice(bytes);
        self.unfinished_line.drain(..self.unfinished_line.len().saturating_sub(MAX_LINE_BYTES));
    }

    fn end_line(&mut self) {
        let line = without_colors(&self.unfinished_line);
        self.unfinished_line.clear();
        let line = self.scanner.take_tool_text(&line).trim();
        if line.is_empty() {
            return;
        }
        self.has_x_error |= line.starts_with("X Error of failed") || line.starts_with("XIO:");
        let is_first_error_line = line == "Error" && !self.has_error_line;
        let is_first_error_word = line.contains("Error") && !self.has_error_word;
        if is_first_error_line || is_first_error_word {
            self.excerpt.clear();
            self.has_error_word = true;
            self.has_error_line |= is_first_error_line;
        }
        if self.excerpt.len() == EXCERPT_LINES && !self.has_error_word {
            self.excerpt.remove(0);
        }
        if self.excerpt.len() < EXCERPT_LINES {
            self.excerpt.push(line.into());
        }
    }

    pub fn has_error_word(&self) -> bool {
        self.has_error_word
    }

    /// Whether Xlib ended the engine, as it does when a window is used after it was destroyed.
    pub fn has_x_error(&self) -> bool {
        self.has_x_error
    }

    pub fn wrong_form(&self) -> Option<WrongForm> {
        if !self.has_error_word {
            return Some(WrongForm::NoErrorWord);
        }
        if !self.has_error_line {
            return Some(WrongForm::ErrorNotAlone);
        }
        (self.excerpt.len() == 1).then_some(WrongForm::NoMessage)
    }

    /// The engine's own lines that most likely say why it ended.
    pub fn excerpt(&self) -> &[String] {
        &self.excerpt
    }

    /// The first report of each kind, with the gravest first.
    pub fn memory_reports(&self) -> &[MemoryReport] {
        self.scanner.reports()
    }

    /// Even one that is not the engine's fault.
    pub fn has_sanitizer_report(&self) -> bool {
        self.scanner.is_in_sanitizer_report
    }

    pub fn start(&self) -> String {
        without_colors(&self.start)
    }
}

fn without_colors(bytes: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string()
}

#[cfg(test)]
impl Output {
    /// The text arrives in small pieces, as it may from a pipe.
    pub fn of(text: &str) -> Self {
        let mut output = Self::default();
        text.as_bytes().chunks(3).for_each(|piece| output.push(piece));
        output.finish();
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_the_line_error_and_then_a_message() {
        for (text, expected) in [
            ("Error\nno map\n", None),
            ("loading\n\x1b[31mError\n\x1b[0m\nno map", None),
            ("Error count: 1\nError\nno map\n", None),
            ("Error\nno map==12== HEAP SUMMARY:\n", None),
            ("Error\n", Some(WrongForm::NoMessage)),
            ("no map\nError\n==12== HEAP SUMMARY:\n", Some(WrongForm::NoMessage)),
            ("cub3D: Error: no map\n", Some(WrongForm::ErrorNotAlone)),
            ("Error:\nno map\n", Some(WrongForm::ErrorNotAlone)),
            ("ERROR\nno map\n", Some(WrongForm::NoErrorWord)),
        ] {
            assert_eq!(Output::of(text).wrong_form(), expected, "{text:?}");
        }
    }

    #[test]
    fn the_excerpt_has_the_reason_after_any_amount_of_debugging() {
        let noise = "debug\n".repeat(1000);
        let output = Output::of(&format!("{noise}Error\nno map\n{noise}"));
        assert_eq!(output.excerpt(), ["Error", "no map", "debug"]);
        assert_eq!(output.start().len(), MAX_START_BYTES);
        assert_eq!(Output::of(&format!("{noise}no map\n")).excerpt(), ["debug", "debug", "no map"]);
    }
}
