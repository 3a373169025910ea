//! Frames on standard input and output.
//!
//! `lsp-server`'s own reader stops at the first malformed message and allocates whatever length a header claims,
//! so only its messages are used.

use std::io::{self, BufRead, Read, Write};

use crossbeam_channel::Sender;
use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// Room for the largest map, however its characters are escaped.
const MAX_MESSAGE: u64 = 256 << 20;
const MAX_HEADER: u64 = 4096;

pub enum Event {
    Message(Message),
    /// With the error to answer it by.
    Malformed(Value),
    /// For the user, from a game that did not start.
    Complaint(String),
    End,
}

pub fn read_all(input: &mut impl BufRead, events: &Sender<Event>) {
    while let Ok(Some(body)) = read_frame(input) {
        if events.send(event(&body)).is_err() {
            return;
        }
    }
    _ = events.send(Event::End);
}

/// Skips whatever comes before a header with a length that can be believed.
fn read_frame(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut line, mut length) = (Vec::new(), None);
    loop {
        line.clear();
        if input.take(MAX_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match (header.rsplit_once("content-length:"), length) {
            (Some((_, number)), _) => {
                length = number.trim().parse().ok().filter(|&length| length <= MAX_MESSAGE)
            }
            (None, Some(length)) if header.trim().is_empty() => {
                line.clear();
                input.take(length).read_to_end(&mut line)?;
                return Ok(Some(line));
            }
            _ => {}
        }
    }
}

/// A buffer may hold what is not Unicode. To drop that change would leave every later one misplaced.
fn event(body: &[u8]) -> Event {
    let malformed = |id: Value, code: ErrorCode, message: &str| {
        Event::Malformed(
            json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": message}}),
        )
    };
    let text = without_lone_surrogates(String::from_utf8_lossy(body).into_owned());
    let value: Value = match serde_json::from_str(&text) {
        Ok(value) => value,
        Err(error) => return malformed(Value::Null, ErrorCode::ParseError, &error.to_string()),
    };
    let id = value["id"].clone();
    match serde_json::from_value(value) {
        // A request whose id is out of range passes for a notification.
        Ok(message) if id.is_null() || !matches!(message, Message::Notification(_)) => {
            Event::Message(message)
        }
        _ => malformed(id, ErrorCode::InvalidRequest, "this is no request, response or notification"),
    }
}

/// JavaScript writes half of a pair as an escape, which `serde_json` refuses.
fn without_lone_surrogates(mut json: String) -> String {
    let unit =
        |json: &str, at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut at = 0;
    while let Some(offset) = json.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += offset;
        match (unit(&json, at), unit(&json, at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => at += 6,
            (Some(0xD800..0xE000), _) => json.replace_range(at..at + 6, "\\ufffd"),
            _ => {}
        }
        at += 2;
    }
    json
}

/// A client that has gone also ends the input, so a failure needs no answer.
pub fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

/// `Message` cannot hold the null id of an answer to what could not be read.
pub fn send_raw(value: &Value) {
    let (text, mut out) = (value.to_string(), io::stdout().lock());
    _ = write!(out, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| out.flush());
}
