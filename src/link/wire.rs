//! The bytes on a socket. Each side sends a greeting, and then messages: four bytes of length, and that much JSON.

use std::io::{self, BufRead, Read, Write};

use super::messages::Message;

/// Every version starts with a line like this, so that each can tell another version from garbage.
pub const GREETING: &str = "cub3d link 1\n";
const GREETING_OF_ANY_VERSION: &str = "cub3d link ";
const MAX_GREETING_BYTES: u64 = 32;

#[derive(Debug, thiserror::Error)]
pub enum WireError {
    #[error("the peer has gone")]
    Closed(#[from] io::Error),
    #[error("the peer is another version of cub3d")]
    OtherVersion,
    #[error("the peer is not cub3d")]
    NoGreeting,
    #[error("the peer announced a message of {0} bytes, which is past the limit")]
    TooLarge(u32),
    #[error("the peer sent a message that cannot be read")]
    Malformed,
}

pub fn read_greeting(input: &mut impl BufRead) -> Result<(), WireError> {
    let mut line = Vec::new();
    input.take(MAX_GREETING_BYTES).read_until(b'\n', &mut line)?;
    if line == GREETING.as_bytes() {
        return Ok(());
    }
    if GREETING.as_bytes().starts_with(&line) {
        return Err(ended_early());
    }
    if line.starts_with(GREETING_OF_ANY_VERSION.as_bytes()) {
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
    // The buffer grows with what really comes, and not with what was announced.
    let mut body = Vec::new();
    if input.take(length.into()).read_to_end(&mut body)? < length as usize {
        return Err(ended_early());
    }
    serde_json::from_slice(&body).map_err(|_| WireError::Malformed)
}

pub fn write_message(output: &mut impl Write, message: &impl Message) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    let length = u32::try_from(body.len()).map_err(io::Error::other)?;
    output.write_all(&length.to_le_bytes())?;
    output.write_all(&body)
}

fn ended_early() -> WireError {
    WireError::Closed(io::ErrorKind::UnexpectedEof.into())
}
