//! The app and its worker together, on real files, with no window.

mod editing;
mod game;
mod layers;
mod link;
mod merging;
mod playing;
mod racing;
mod random_walk;
mod recovery;
mod reloading;
mod saving;
mod watching;
