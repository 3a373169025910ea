//! From keys to commands, and the commands that last while their key is down.

use std::time::Duration;

use super::{App, View};
use crate::app::keymap::{Command, Device, Key, KeyPress, Modifiers, Repeat};
use crate::engine::game::Controls;

/// Keys that follow each other faster than this belong to a word, and do not answer a question that interrupted it.
const PAUSE_IN_TYPING: Duration = Duration::from_millis(600);
const TAP_TIME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct HeldKeys {
    keys: Vec<(KeyPress, Command)>,
}

impl HeldKeys {
    pub fn clear(&mut self) {
        self.keys.clear();
    }

    fn release(&mut self, press: KeyPress) -> Option<Command> {
        let index = self.keys.iter().position(|(held, _)| held.is_same_key_as(press))?;
        let (_, command) = self.keys.remove(index);
        Some(command)
    }

    pub fn controls(&self, modifiers: Modifiers, view: View) -> Controls {
        let at_rest = Controls {
            is_running: modifiers.shift,
            is_editing: view == View::Editing,
            ..Controls::default()
        };
        // Ctrl+S must not walk backwards, whichever of its keys goes down first.
        if modifiers.control {
            return at_rest;
        }
        Controls {
            forward: self.axis(Command::WalkForward, Command::WalkBack),
            right: self.axis(Command::WalkRight, Command::WalkLeft),
            turn: self.axis(Command::TurnRight, Command::TurnLeft),
            ..at_rest
        }
    }

    fn axis(&self, positive: Command, negative: Command) -> f64 {
        let is_held = |wanted| self.keys.iter().any(|&(_, command)| command == wanted);
        f64::from(is_held(positive)) - f64::from(is_held(negative))
    }
}

impl App {
    pub(super) fn key_down(&mut self, press: KeyPress) {
        self.use_device(Device::Keyboard);
        let now = self.context.now;
        if self
            .context
            .typing_interrupted_at
            .take()
            .is_some_and(|last_key_at| now < last_key_at + PAUSE_IN_TYPING)
        {
            self.context.typing_interrupted_at = Some(now);
            return;
        }
        let Some((command, repeat)) = self.screens.command_for(press, &self.context) else {
            return;
        };
        if repeat == Repeat::WhileHeld {
            self.hold(press, command);
        }
        self.screens.run(command, &mut self.context);
    }

    pub(super) fn key_repeat(&mut self, press: KeyPress) {
        match self.screens.command_for(press, &self.context) {
            Some((command, Repeat::WithTheKeyboard)) => self.screens.run(command, &mut self.context),
            // The key was down before the view changed, or before the window had the focus.
            Some((command, Repeat::WhileHeld)) => self.hold(press, command),
            Some((_, Repeat::Never)) | None => {}
        }
    }

    pub(super) fn key_up(&mut self, press: KeyPress) {
        if let Some(command) = self.held_keys.release(press) {
            self.screens.release(command, &mut self.context);
        }
    }

    /// Runs a command as if its key were tapped.
    pub(super) fn run_once(&mut self, command: Command) {
        // Esc only stops the solution from playing, but "quit" in a list must quit.
        if command == Command::Quit {
            self.context.autopilot = None;
        }
        self.screens.run(command, &mut self.context);
        let no_key = KeyPress { key: Key::Other, position: None };
        let controls =
            HeldKeys { keys: vec![(no_key, command)] }.controls(Modifiers::default(), self.context.view);
        if controls.are_moving() {
            self.advance_world(TAP_TIME, controls);
        }
        self.screens.release(command, &mut self.context);
    }

    fn hold(&mut self, press: KeyPress, command: Command) {
        self.held_keys.release(press);
        self.held_keys.keys.push((press, command));
    }
}
