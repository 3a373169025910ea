//! Says which sounds to play, and how loud. The window plays them.

use super::context::Context;
use super::overlay::Tone;
use super::profile::Preference;
use super::{App, Effect, View};
use crate::engine::game::Happening;
use crate::engine::sound::{Cue, Sound, cues_for};

impl App {
    /// From 0 to 1. It is 0 in a level that has no sound.
    pub fn volume(&self) -> f64 {
        self.context.volume()
    }

    /// A device takes a moment to start, so the window should not wait for the first sound.
    pub fn may_soon_make_a_sound(&self) -> bool {
        self.context.view == View::Playing && self.is_running() && self.is_moving()
    }

    pub(super) fn play_sounds_of(&mut self, happenings: &[Happening]) {
        if self.volume() > 0.0 {
            self.effects.extend(cues_for(happenings).map(Effect::Play));
        }
    }
}

impl Context {
    pub fn level_has_sound(&self) -> bool {
        self.workspace.level().setup.sound
    }

    fn volume(&self) -> f64 {
        let preferences = self.settings.preferences;
        if preferences.is_muted || !self.level_has_sound() {
            return 0.0;
        }
        // With the square, the slider's steps sound about equal.
        (preferences.volume / 100.0).powi(2)
    }

    pub fn toggle_sound(&mut self) {
        let preferences = self.settings.preferences;
        self.change_preference(Preference::Muted(!preferences.is_muted));
        let text = if !preferences.is_muted {
            "Sound off"
        } else if !self.level_has_sound() {
            "Sound on, but this level has none"
        } else if preferences.volume == 0.0 {
            "Sound on, but the volume is 0"
        } else {
            "Sound on"
        };
        self.notices.show(Tone::Plain, text);
    }

    /// Sets the volume, turns the sound on, and plays one to judge it by.
    pub fn try_volume(&mut self, percent: f64) {
        let before = self.volume();
        self.change_preference(Preference::Volume(percent));
        self.change_preference(Preference::Muted(false));
        if self.volume() > 0.0 && self.volume() != before {
            self.ask_window(Effect::Play(Cue { sound: Sound::Item, cell: None }));
        }
    }
}
