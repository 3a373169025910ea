//! What each fuzz target asserts for any input. `scripts/fuzz` runs them, through the thin crate in `tests/fuzz`.
//!
//! No target touches the disk, since a fuzzer would name every path there is.

mod guessing;
mod input;
mod link;
mod maps;
mod merging;
mod output;
#[cfg(test)]
mod tests;
mod textures;
mod xpm;

pub use guessing::fuzz_guessing;
pub use link::fuzz_link;
pub use maps::fuzz_maps;
pub use merging::fuzz_merging;
pub use xpm::fuzz_xpm;
