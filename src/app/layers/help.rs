//! The list of keys that F1 shows.

use std::path::Path;

use super::{Handling, Layer, Painter, is_about_the_window};
use crate::app::Mouse;
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::keymap::{Command, Scope};
use crate::overlay;

#[derive(Default)]
pub struct HelpLayer {
    is_closed: bool,
}

impl Layer for HelpLayer {
    fn scope(&self) -> Scope {
        Scope::Help
    }

    /// Nothing changes the map unseen under the help.
    fn run(&mut self, command: Command, _: &mut Context) -> Handling {
        use Command::*;
        match command {
            Cancel => {
                self.is_closed = true;
                Handling::Taken
            }
            // Someone who walks off, or goes to the other view, has read enough.
            WalkForward | WalkBack | WalkLeft | WalkRight | TurnLeft | TurnRight | OpenEditor
            | CloseEditor | PreviousLevel | NextLevel => {
                self.is_closed = true;
                Handling::PassedDown
            }
            Pause | ListCommands | OpenMap | NewMap | OpenEditorAtTheCrosshair => {
                self.is_closed = true;
                Handling::PassedDown
            }
            Save => Handling::PassedDown,
            other if is_about_the_window(other) => Handling::PassedDown,
            _ => Handling::Taken,
        }
    }

    fn mouse(&mut self, mouse: Mouse, _: &mut Context) -> Handling {
        if !matches!(mouse, Mouse::Down(..)) {
            return Handling::PassedDown;
        }
        self.is_closed = true;
        Handling::Taken
    }

    fn take_dropped_file(&mut self, _: &Path, _: &mut Context) -> Handling {
        self.is_closed = true;
        Handling::PassedDown
    }

    fn notify(&mut self, event: &Event, _: &mut Context) {
        if matches!(event, Event::ConflictFound(_)) {
            self.is_closed = true;
        }
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        let scopes = match context.view {
            View::Playing => [Scope::Playing, Scope::Everywhere, Scope::Editing],
            View::Editing => [Scope::Editing, Scope::Everywhere, Scope::Playing],
        };
        overlay::draw_help(&mut painter.canvas, &context.keymap, &scopes);
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }
}
