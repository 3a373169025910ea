//! Reads messages from standard input, and writes them to standard output.
//!
//! The reader in `lsp-server` is not used. It stops at the first message that it cannot parse, including an edit with a
//! lone surrogate, and it aborts the process if a header claims a huge length.

use std::io::{self, BufRead, Read, Write};
use std::ops::RangeInclusive;

use gen_lsp_types::{MessageType, ShowMessageNotification, ShowMessageParams};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, ResponseError};
use serde::Serialize;
use serde_json::Value;

/// Large enough for the largest map, even with every character escaped.
const MAX_MESSAGE_BYTES: u64 = 256 << 20;
const MAX_HEADER_BYTES: u64 = 4096;

/// The response to an unreadable message. `lsp_server::Response` cannot hold its id, which may be null.
#[derive(Serialize)]
pub struct MalformedMessage {
    jsonrpc: &'static str,
    id: Value,
    error: ResponseError,
}

impl MalformedMessage {
    fn new(id: Value, code: ErrorCode, cause: serde_json::Error) -> Self {
        let message = cause.to_string();
        Self { jsonrpc: "2.0", id, error: ResponseError { code: code as i32, message, data: None } }
    }

    pub fn respond(&self) {
        let Ok(body) = serde_json::to_string(self) else { return };
        let mut output = io::stdout().lock();
        _ = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len());
        _ = output.flush();
    }
}

/// Writes a message. Errors are ignored: if the client is gone, the input ends too.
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

/// Reads the next message. Returns `None` at the end of the input.
pub fn read_message(input: &mut impl BufRead) -> Option<Result<Message, MalformedMessage>> {
    loop {
        if let Some(message) = parse_body(&read_body(input).ok()??) {
            return Some(message);
        }
    }
}

/// Reads one message body, skipping everything before a header with a valid length. Returns `None` at end of input.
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
fn parse_body(body: &[u8]) -> Option<Result<Message, MalformedMessage>> {
    // A buffer can contain invalid Unicode. Dropping such a change would misplace every later one.
    let json = replace_lone_surrogates(String::from_utf8_lossy(body).into_owned());
    let mut value: Value = match serde_json::from_str(&json) {
        Ok(value) => value,
        Err(error) => return Some(Err(MalformedMessage::new(Value::Null, ErrorCode::ParseError, error))),
    };
    let has_result = value.get("result").is_some() || value.get("error").is_some();
    if has_result && value.get("method").is_none() {
        return None;
    }

    clamp_positions(&mut value);
    let id = value["id"].clone();
    let message = if id.is_null() {
        serde_json::from_value(value).map(Message::Notification)
    } else {
        serde_json::from_value(value).map(Message::Request)
    };
    Some(message.map_err(|error| MalformedMessage::new(id, ErrorCode::InvalidRequest, error)))
}

/// Clamps each position to `u32`, since clients send a larger number to mean "the end".
///
/// The recursion is bounded: `serde_json` refuses more than 128 levels of nesting.
fn clamp_positions(value: &mut Value) {
    for key in ["line", "character"] {
        if value[key].as_u64().is_some_and(|number| number > u32::MAX.into()) {
            value[key] = u32::MAX.into();
        }
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(clamp_positions),
        Value::Object(fields) => fields.values_mut().for_each(clamp_positions),
        _ => {}
    }
}

/// Replaces each escaped lone surrogate with U+FFFD. JavaScript writes them, but `serde_json` rejects them.
fn replace_lone_surrogates(mut json: String) -> String {
    const ESCAPE_LENGTH: usize = r"\u0000".len();
    const HIGH_SURROGATES: RangeInclusive<u16> = 0xD800..=0xDBFF;
    const LOW_SURROGATES: RangeInclusive<u16> = 0xDC00..=0xDFFF;
    let is_escape_in = |units: &RangeInclusive<u16>, json: &str, offset: usize| {
        let digits = json.get(offset..offset + ESCAPE_LENGTH).and_then(|escape| escape.strip_prefix(r"\u"));
        digits.is_some_and(|digits| u16::from_str_radix(digits, 16).is_ok_and(|unit| units.contains(&unit)))
    };

    let mut offset = 0;
    while let Some(distance) = json.as_bytes().get(offset..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        offset += distance;
        let is_high = is_escape_in(&HIGH_SURROGATES, &json, offset);
        if is_high && is_escape_in(&LOW_SURROGATES, &json, offset + ESCAPE_LENGTH) {
            offset += 2 * ESCAPE_LENGTH;
            continue;
        }
        if is_high || is_escape_in(&LOW_SURROGATES, &json, offset) {
            json.replace_range(offset..offset + ESCAPE_LENGTH, r"\ufffd");
        }
        // Skip the escaped character too, since it may be a backslash.
        offset += 2;
    }
    json
}
