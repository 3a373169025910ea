//! Any bytes are read as what a game sends, and as what a language server sends.

use std::fmt::Debug;
use std::io::BufReader;

use crate::app::LinkUpdate;
use crate::format::cub::{Map, TextPosition};
use crate::platform::link::{self, FromGame, FromServer, GREETING, Message, WireError};

/// The input is all that comes from the peer. It is also taken as the JSON of one message, since a fuzzer seldom
/// changes a message and its length together.
pub fn fuzz_link(input: &[u8]) {
    let length = (input.len() as u32).to_le_bytes();
    for stream in [input, &[GREETING.as_bytes(), &length, input].concat()] {
        read_and_send_on::<FromGame>(stream);
        for message in read_and_send_on::<FromServer>(stream) {
            look_for_the_cursor(message.news);
        }
    }
}

fn read_and_send_on<M: Message + Debug + PartialEq>(stream: &[u8]) -> Vec<M> {
    let (messages, error) = read_all::<M>(stream);
    if let WireError::TooLarge(length) = error {
        assert!(length > M::MAX_BYTES);
    }

    let mut sent_on = GREETING.as_bytes().to_vec();
    for message in &messages {
        assert!(message.replaces(message));
        link::write_message(&mut sent_on, message).expect("a message is written to memory");
    }
    let (read_back, error) = read_all::<M>(&sent_on);
    assert_eq!(read_back, messages);
    assert!(matches!(error, WireError::Closed(_)), "{error}");

    // A peer that dies in the middle of a message has gone, and has said nothing wrong.
    let (before_the_cut, error) = read_all::<M>(&sent_on[..sent_on.len() - 1]);
    assert_eq!(before_the_cut, messages[..messages.len().saturating_sub(1)]);
    assert!(matches!(error, WireError::Closed(_)), "{error}");
    messages
}

/// Every stream ends in an error, if only that the peer has gone.
fn read_all<M: Message>(stream: &[u8]) -> (Vec<M>, WireError) {
    // So small a buffer splits the greeting and the lengths, as a socket may.
    let mut input = BufReader::with_capacity(3, stream);
    let mut messages = Vec::new();
    if let Err(error) = link::read_greeting(&mut input) {
        return (messages, error);
    }
    assert!(stream.starts_with(GREETING.as_bytes()));
    loop {
        match link::read_message(&mut input) {
            Ok(message) => messages.push(message),
            Err(error) => return (messages, error),
        }
    }
}

/// A peer's position is not checked against its text, so it may have any numbers.
fn look_for_the_cursor(update: LinkUpdate) {
    let LinkUpdate::Buffer(Some(state)) = update else { return };
    let cursor = state.cursor.unwrap_or(TextPosition::START);
    let map = Map::parse(state.text.current);
    if let Some(at) = map.cell_at(cursor) {
        assert_eq!(map.rows[at.y as usize].number, cursor.line);
        assert!(at.x >= 0, "{at}");
    }
}
