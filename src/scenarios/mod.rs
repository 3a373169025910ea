//! The app and its worker together, on real files, with no window.

mod built_in_levels;
mod campaign;
mod carrying;
mod dialects;
mod editing;
mod finishing;
mod game;
#[cfg(feature = "window")]
mod gamepad;
mod inspector;
mod kinds;
mod level_files;
mod light;
mod link;
mod menus;
mod merging;
mod pasting_kinds;
mod pickers;
mod playing;
mod profile;
mod project_edits;
mod puzzles;
mod racing;
mod random_walk;
mod recovery;
mod reloading;
mod saving;
mod screens;
mod selecting;
mod settings;
mod solution;
mod sound;
mod tools;
mod two_files;
mod watching;
mod widgets;
