//! Which key gives which command. The help, the hint line and docs/keys.md are all made from the one table here.

mod commands;
mod edition;
mod entry;
mod fitting;
mod gamepad;
mod hints;
mod key;
mod keyboard;
mod labels;
mod lookup;
mod table;

#[cfg(test)]
mod tests;

pub use commands::{CaretStep, Command, InspectorTab, Scope};
pub use edition::{CAN_HAVE_AN_EDITOR, Edition};
pub use entry::Repeat;
pub use gamepad::{Device, PadButton};
pub use hints::HintLine;
pub use key::{Key, KeyPress, Modifiers};
pub use keyboard::Keyboard;
pub use labels::KeyRow;
pub use lookup::{Keymap, ListedCommand};
