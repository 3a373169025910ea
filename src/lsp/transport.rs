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
        let event =
            serde_json::from_slice(&body).map_or_else(|_| Event::Malformed(error_for(&body)), Event::Message);
        if events.send(event).is_err() {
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

fn error_for(body: &[u8]) -> Value {
    let (id, code, message) = match serde_json::from_slice::<Value>(body) {
        Ok(value) => (
            value["id"].clone(),
            ErrorCode::InvalidRequest,
            "this is no request, response or notification".into(),
        ),
        Err(error) => (Value::Null, ErrorCode::ParseError, error.to_string()),
    };
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": message}})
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
