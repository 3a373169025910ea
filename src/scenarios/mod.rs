//! The app and its worker together, on real files, with no window.

mod dialects;
mod editing;
mod game;
mod layers;
mod light;
mod link;
mod merging;
mod pickers;
mod playing;
mod racing;
mod random_walk;
mod recovery;
mod reloading;
mod saving;
mod selecting;
mod settings;
mod tools;
mod watching;
