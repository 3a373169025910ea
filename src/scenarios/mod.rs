//! The app and its worker together, on real files, with no window.

mod editing;
mod game;
mod merging;
mod playing;
mod random_walk;
mod recovery;
mod reloading;
mod saving;
mod watching;
