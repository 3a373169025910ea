//! The functions that `page.js` calls. It writes their arguments into the inbox, and reads their results in place.
//!
//! An export needs `unsafe(no_mangle)`. That is sound here, since the module has no other symbols of these names.

#![cfg_attr(target_family = "wasm", allow(unsafe_code))]
#![cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "only a browser calls these"))]

use std::cell::RefCell;
use std::time::Duration;

use super::{Event, Page};
use crate::level::pack::Pack;

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static OUTBOX: RefCell<Vec<u8>> = RefCell::default();
    static PAGE: RefCell<Option<Page>> = RefCell::default();
}

fn with_page<T>(action: impl FnOnce(&mut Page) -> T) -> T {
    PAGE.with_borrow_mut(|page| action(page.as_mut().expect("`start` comes first")))
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(|inbox| inbox.as_mut_ptr())
}

/// The inbox has the pack, and then the stored texts as JSON. Returns false if the pack is damaged.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn start(pack_length: usize) -> bool {
    let inbox = INBOX.take();
    let (pack, stored) = inbox.split_at(pack_length);
    let Some(pack) = Pack::from_bytes(pack) else { return false };
    PAGE.set(Some(Page::new(pack, &serde_json::from_slice(stored).unwrap_or_default())));
    true
}

/// The inbox has an event as JSON. Returns the status as JSON, with a zero byte at its end.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn tell(milliseconds_since_the_start: f64) -> *const u8 {
    // A browser may leave a field of an event out. That must not end the game.
    let event = serde_json::from_slice(&INBOX.take()).unwrap_or(Event::Tick);
    let now = Duration::from_secs_f64(milliseconds_since_the_start / 1000.0);
    let mut status = serde_json::to_vec(&with_page(|page| page.take(event, now))).expect("it is plain data");
    status.push(0);
    OUTBOX.set(status);
    OUTBOX.with_borrow(|outbox| outbox.as_ptr())
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn draw() -> *const u32 {
    with_page(|page| page.draw().as_ptr())
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn mix(pair_count: usize) -> *const f32 {
    with_page(|page| page.mix(pair_count).as_ptr())
}
