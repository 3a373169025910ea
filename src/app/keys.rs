//! Which key does what, outside questions and the editor's own tools.

use super::question::Destination;
use super::{App, Effect, Key, Name, Request};
use crate::game::Controls;
use crate::overlay::Tone;
use crate::render::Frame;

impl App {
    pub(super) fn controls(&self) -> Controls {
        let is_playing = !self.is_editing;
        let at = |position| self.held.iter().any(|key| key.position == Some(position));
        let arrow = |name| is_playing && self.held.iter().any(|key| key.name == name);
        let axis = |plus: bool, minus: bool| {
            if self.modifiers.control { 0.0 } else { f64::from(i8::from(plus) - i8::from(minus)) }
        };
        Controls {
            forward: axis(at('w') || arrow(Name::Up), at('s') || arrow(Name::Down)),
            right: axis(at('d'), at('a')),
            turn: axis(
                arrow(Name::Right) || !is_playing && at('e'),
                arrow(Name::Left) || !is_playing && at('q'),
            ),
            is_running: self.modifiers.shift,
            is_editing: self.is_editing,
        }
    }

    fn is_movement(&self, key: Key) -> bool {
        match (key.position, key.name) {
            (Some('w' | 'a' | 's' | 'd'), _) => true,
            (Some('q' | 'e'), _) => self.is_editing,
            (_, Name::Up | Name::Down | Name::Left | Name::Right) => !self.is_editing,
            _ => false,
        }
    }

    pub(super) fn key_down(&mut self, key: Key, repeat: bool) {
        if self.session.awaited.open {
            return;
        }
        if self.session.question.is_some() {
            // A key that was already down is no answer.
            if !repeat {
                self.answer(key);
            }
            return;
        }
        if self.modifiers.control {
            return self.shortcut(key, repeat);
        }
        if self.is_movement(key) {
            self.shows_help = false;
            self.held.retain(|held| !held.is(key));
            return self.held.push(key);
        }
        match key.name {
            Name::F(_) | Name::Tab | Name::Escape | Name::PageUp | Name::PageDown if repeat => {}
            Name::F(1) => self.shows_help ^= true,
            Name::F(3) => self.shows_statistics ^= true,
            Name::F(11) => self.effects.push(Effect::ToggleFullScreen),
            Name::F(12) => {
                let (size, pixels) = (self.size, Frame::capture(self.size, |frame| self.draw(frame)));
                self.requests.push(Request::Screenshot { pixels, size });
            }
            Name::Escape if self.shows_help => self.shows_help = false,
            // Alt+Tab belongs to the desktop.
            Name::Tab if self.modifiers.alt => {}
            Name::Tab => self.set_editing(!self.is_editing),
            Name::PageUp => self.change_level(-1),
            Name::PageDown => self.change_level(1),
            _ if self.is_editing => self.editing_key(key, repeat),
            _ if repeat => {}
            _ => self.playing_key(key),
        }
    }

    pub(super) fn key_up(&mut self, key: Key) {
        self.held.retain(|held| !held.is(key));
        if key.name == Name::Space && self.drag.is_none() {
            self.end_stroke();
        }
    }

    fn playing_key(&mut self, key: Key) {
        match key.name {
            Name::Space => self.session.world.toggle_door_ahead(),
            _ if key.position == Some('e') => self.session.world.toggle_door_ahead(),
            Name::Char('m') => self.shows_minimap ^= true,
            Name::Char('r') => self.session.world.restart(),
            Name::Enter if self.session.world.progress().is_complete() => self.change_level(1),
            Name::Escape => self.leave(Destination::Quit),
            _ => {}
        }
    }

    fn shortcut(&mut self, key: Key, repeat: bool) {
        match key.name {
            Name::Char('z') if !self.modifiers.shift => self.undo(),
            Name::Char('z' | 'y') => self.redo(),
            _ if repeat => {}
            Name::Char('s') => self.save(),
            Name::Char('c') if self.is_editing => self.copy(false),
            Name::Char('x') if self.is_editing => self.copy(true),
            Name::Char('v') if self.is_editing => self.effects.push(Effect::Paste),
            _ => {}
        }
    }

    fn change_level(&mut self, by: isize) {
        match self.session.index.checked_add_signed(by).filter(|&index| index < self.session.count) {
            Some(index) => self.leave(Destination::Level(index)),
            None if self.session.count == 1 => self.show(Tone::Plain, "This is the only level"),
            None => self
                .show(Tone::Plain, if by > 0 { "This is the last level" } else { "This is the first level" }),
        }
    }
}
