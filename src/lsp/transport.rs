//! Reads messages from standard input, and writes them to standard output.
//!
//! The reader of `lsp-server` stops at the first malformed message, and allocates whatever length a header
//! claims. So only that crate's types of messages are used.

use std::io::{self, BufRead, Read, Write};
use std::ops::RangeInclusive;

use crossbeam_channel::Sender;
use gen_lsp_types::{MessageType, ShowMessageNotification, ShowMessageParams};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, ResponseError};
use serde::Serialize;
use serde_json::Value;

use super::Event;

/// This leaves room for the largest map, however its characters are escaped.
const MAX_MESSAGE_BYTES: u64 = 256 << 20;
const MAX_HEADER_BYTES: u64 = 4096;

/// The answer to a message that could not be read. `lsp_server::Response` cannot hold its null id.
#[derive(Serialize)]
pub struct MalformedMessage {
    jsonrpc: &'static str,
    id: Value,
    error: ResponseError,
}

impl MalformedMessage {
    fn new(id: Value, code: ErrorCode, message: String) -> Self {
        Self { jsonrpc: "2.0", id, error: ResponseError { code: code as i32, message, data: None } }
    }

    pub fn answer(&self) {
        let Ok(body) = serde_json::to_string(self) else { return };
        let mut output = io::stdout().lock();
        _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len());
        _ = output.flush();
    }
}

/// A failure is ignored, since a client that has gone also ends the input.
pub fn send(message: impl Into<Message>) {
    _ = message.into().write(&mut io::stdout().lock());
}

pub fn notify<N: gen_lsp_types::Notification>(parameters: N::Params) {
    send(Notification::new(N::METHOD.into(), parameters));
}

pub fn request<R: gen_lsp_types::Request>(id: RequestId, parameters: R::Params) {
    send(Request::new(id, R::METHOD.into(), parameters));
}

pub fn show_warning(message: String) {
    notify::<ShowMessageNotification>(ShowMessageParams { kind: MessageType::Warning, message });
}

pub fn read_messages(input: &mut impl BufRead, event_sender: &Sender<Event>) {
    while let Ok(Some(body)) = read_body(input) {
        if let Some(event) = parse_body(&body) {
            _ = event_sender.send(event);
        }
    }
    _ = event_sender.send(Event::ClientGone);
}

/// Skips whatever comes before a header with a believable length. Returns `None` at the end of the input.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut body_length = None;
    loop {
        let mut header = Vec::new();
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut header)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(&header).to_ascii_lowercase();
        if let Some((_, number)) = header.rsplit_once("content-length:") {
            body_length = number.trim().parse().ok().filter(|&length| length <= MAX_MESSAGE_BYTES);
        } else if header.trim().is_empty()
            && let Some(length) = body_length
        {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}

/// Returns `None` for a response, since the server waits for none and must never answer one.
fn parse_body(body: &[u8]) -> Option<Event> {
    // A buffer may hold what is not Unicode. To drop such a change would leave every later one misplaced.
    let json = replace_lone_surrogates(String::from_utf8_lossy(body).into_owned());
    let value: Value = match serde_json::from_str(&json) {
        Ok(value) => value,
        Err(error) => {
            let malformed = MalformedMessage::new(Value::Null, ErrorCode::ParseError, error.to_string());
            return Some(Event::MalformedMessage(malformed));
        }
    };
    let has_outcome = value.get("result").is_some() || value.get("error").is_some();
    if has_outcome && value.get("method").is_none() {
        return None;
    }

    let id = value["id"].clone();
    let message = if id.is_null() {
        serde_json::from_value(value).map(Message::Notification)
    } else {
        serde_json::from_value(value).map(Message::Request)
    };
    match message {
        Ok(message) => Some(Event::Message(message)),
        Err(_) => {
            let reason = "this is no request, response or notification".to_owned();
            Some(Event::MalformedMessage(MalformedMessage::new(id, ErrorCode::InvalidRequest, reason)))
        }
    }
}

/// JavaScript writes half of a surrogate pair as an escape, which `serde_json` refuses.
fn replace_lone_surrogates(mut json: String) -> String {
    const ESCAPE_LENGTH: usize = r"\u0000".len();
    const FIRST_HALVES: RangeInclusive<u16> = 0xD800..=0xDBFF;
    const SECOND_HALVES: RangeInclusive<u16> = 0xDC00..=0xDFFF;
    let is_escape_in = |units: &RangeInclusive<u16>, json: &str, offset: usize| {
        let digits = json.get(offset..offset + ESCAPE_LENGTH).and_then(|escape| escape.strip_prefix(r"\u"));
        digits.is_some_and(|digits| u16::from_str_radix(digits, 16).is_ok_and(|unit| units.contains(&unit)))
    };

    let mut offset = 0;
    while let Some(distance) = json.as_bytes().get(offset..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        offset += distance;
        let is_first_half = is_escape_in(&FIRST_HALVES, &json, offset);
        if is_first_half && is_escape_in(&SECOND_HALVES, &json, offset + ESCAPE_LENGTH) {
            offset += 2 * ESCAPE_LENGTH;
            continue;
        }
        if is_first_half || is_escape_in(&SECOND_HALVES, &json, offset) {
            json.replace_range(offset..offset + ESCAPE_LENGTH, r"\ufffd");
        }
        // This passes the escaped character too, which may itself be a backslash.
        offset += 2;
    }
    json
}
