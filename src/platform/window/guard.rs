//! Keeps the game alive where the `sdl2` crate panics: on text that is not UTF-8, and on values newer than itself.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use sdl2::event::Event;

thread_local!(static IS_CATCHING: Cell<bool> = const { Cell::new(false) });

/// Calls into the crate, and returns the message of its panic as an error. Nothing is printed.
pub fn catch_panic<T>(call: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_CATCHING.get() {
                usual_hook(info);
            }
        }));
    });
    IS_CATCHING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_CATCHING.set(false);
    result.map_err(|payload| payload.downcast::<String>().map_or_else(|_| String::new(), |message| *message))
}

/// Rebuilds a text event that sdl2-compat has cut inside a character, if the panic is about one.
///
/// The event is gone by then. Only the message has its bytes.
pub fn text_event_in(panic_message: &str) -> Option<Event> {
    let (complaint, from_bytes) = panic_message.split_once(": FromUtf8Error { bytes: [")?;
    let (numbers, _) = from_bytes.split_once(']')?;
    let bytes: Vec<u8> = numbers.split(", ").map_while(|number| number.parse().ok()).collect();
    let text = bytes.utf8_chunks().next()?.valid().into();
    match complaint {
        "Invalid TextInput string" => Some(Event::TextInput { timestamp: 0, window_id: 0, text }),
        "Invalid TextEditing string" => {
            Some(Event::TextEditing { timestamp: 0, window_id: 0, text, start: 0, length: 0 })
        }
        _ => None,
    }
}
