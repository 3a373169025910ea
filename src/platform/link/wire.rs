//! The wire format. Each side sends a greeting, and then messages: a 4-byte length followed by that much JSON.

use std::io::{self, BufRead, Read, Write};

use super::messages::Message;

/// The first line sent. Every version uses the same prefix, so a version mismatch can be told from garbage.
pub const GREETING: &str = "cub3d link 1\n";
const GREETING_PREFIX: &str = "cub3d link ";
const MAX_GREETING_BYTES: u64 = 32;

#[derive(Debug, thiserror::Error)]
pub enum WireError {
    #[error("the other process disconnected")]
    Closed(#[from] io::Error),
    #[error("the other process runs a different version of cub3d")]
    OtherVersion,
    #[error("the other process is not cub3d")]
    NoGreeting,
    #[error("message too large ({0} bytes)")]
    TooLarge(u32),
    #[error("received an invalid message")]
    Malformed,
}

pub fn read_greeting(input: &mut impl BufRead) -> Result<(), WireError> {
    let mut line = Vec::new();
    input.take(MAX_GREETING_BYTES).read_until(b'\n', &mut line)?;
    if line == GREETING.as_bytes() {
        return Ok(());
    }
    if GREETING.as_bytes().starts_with(&line) {
        return Err(unexpected_eof());
    }
    if line.starts_with(GREETING_PREFIX.as_bytes()) {
        return Err(WireError::OtherVersion);
    }
    Err(WireError::NoGreeting)
}

pub fn read_message<M: Message>(input: &mut impl Read) -> Result<M, WireError> {
    let mut length = [0; 4];
    input.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length);
    if length > M::MAX_BYTES {
        return Err(WireError::TooLarge(length));
    }
    // Allocate only for the bytes that arrive, not for the announced length.
    let mut body = Vec::new();
    if input.take(length.into()).read_to_end(&mut body)? < length as usize {
        return Err(unexpected_eof());
    }
    serde_json::from_slice(&body).map_err(|_| WireError::Malformed)
}

pub fn write_message(output: &mut impl Write, message: &impl Message) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    let length = u32::try_from(body.len()).map_err(io::Error::other)?;
    output.write_all(&length.to_le_bytes())?;
    output.write_all(&body)
}

fn unexpected_eof() -> WireError {
    WireError::Closed(io::ErrorKind::UnexpectedEof.into())
}
