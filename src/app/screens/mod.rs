//! The stack of screens. Each owns its state, takes a command or passes it down, and draws itself.
//!
//! From the top: any menus, help, pickers and questions, then the editor or the playing view, then the commands that both share.

mod captions;
mod common;
mod double_click;
mod editor;
mod help;
mod inspector;
mod introduction;
mod level_list;
pub mod menus;
pub mod pickers;
mod playing;
pub mod questions;

use std::mem;
use std::path::Path;
use std::time::Duration;

use super::context::{Context, View};
use super::event::Event;
use super::input::Mouse;
use super::widgets::{Kit, Ui, UiInput};
use crate::app::keymap::{CAN_HAVE_AN_EDITOR, Command, KeyPress, PadButton, Repeat, Scope};
use crate::app::overlay::Statistics;
use crate::editor::Clash;
use crate::engine::render::{Camera, Frame, Renderer, Scene};
use crate::format::geometry::{Compass, Pose, Rect};
use common::CommonScreen;
use double_click::DoubleClickGuard;
use editor::EditorScreen;
#[cfg(test)]
pub use editor::Palette;
use playing::PlayingScreen;
pub use questions::{Destination, leave};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handling {
    Taken,
    PassedDown,
}

pub trait Screen {
    /// The part of the keymap that has this screen's keys.
    fn scope(&self) -> Scope;

    /// Places and draws the screen's widgets, and acts on what the user did to them. Only the top screen gets input.
    fn show(&mut self, _ui: &mut Ui, _context: &mut Context) {}

    /// Handles a command that no widget has taken. It may come from the scope of a screen further down.
    fn run(&mut self, command: Command, context: &mut Context) -> Handling;

    /// The key of a command that lasts while it is held has gone up.
    fn release(&mut self, _command: Command, _context: &mut Context) {}

    /// Handles the mouse outside any widget. Returns `Taken` if the picture may have changed.
    fn mouse(&mut self, _mouse: Mouse, _context: &mut Context) -> Handling {
        Handling::PassedDown
    }

    fn take_dropped_file(&mut self, _path: &Path, _context: &mut Context) -> Handling {
        Handling::PassedDown
    }

    /// Every screen hears every event, even while it is covered or hidden.
    fn notify(&mut self, _event: &Event, _context: &mut Context) {}

    /// Draws the world under the widgets. Only the two views do.
    fn draw(&self, _painter: &mut Painter, _context: &Context) {}

    /// When the screen will next look different by itself, counted from the start.
    fn next_change(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// Where the 3D view is seen from while this screen is open, if not from the player. The editor then makes that view
    /// large, and leaves its side panel to the screen.
    fn viewpoint(&self) -> Option<Pose> {
        None
    }

    /// The clashes that this screen wants marked on the editor's plan. The first is the one being asked about.
    fn clashes(&self) -> &[Clash] {
        &[]
    }

    #[cfg(test)]
    fn question(&self) -> Option<&questions::Question> {
        None
    }

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// What a screen draws with.
pub struct Painter<'a> {
    pub ui: Ui<'a>,
    pub renderer: &'a mut Renderer,
    pub statistics: Statistics,
    pub marked_clashes: &'a [Clash],
    /// The help, a picker or a question lies over the view, and has its keys.
    pub is_covered: bool,
}

impl Painter<'_> {
    /// Draws what the player sees, or black if there is no floor to stand on.
    pub fn draw_world(&mut self, area: Rect, context: &Context) -> Camera {
        let world = &context.shown.world;
        let area = area.intersect(self.ui.canvas.rect());
        let camera = context.camera(area.size());
        if world.player().is_none() {
            self.ui.canvas.fill(area, 0);
            return camera;
        }
        let mut scene = Scene { look: context.shown.look(), ..world.scene() };
        scene.light = context.light_switches.light_for(&scene, context.view);
        self.renderer.draw(&scene, world.clearings(), &camera, &mut self.ui.canvas.frame_part(area));
        context.link_marks().draw_in_view(&mut self.ui.canvas.part(area), world, &camera);
        camera
    }
}

#[derive(Default)]
pub struct ScreenStack {
    common: CommonScreen,
    /// Of these two, one is in the stack. The other keeps its state for the user's return.
    playing: PlayingScreen,
    editor: EditorScreen,
    /// The last is on top, and only that one is drawn.
    overlays: Vec<Box<dyn Screen>>,
    double_click_guard: DoubleClickGuard,
    pub kit: Kit,
}

impl ScreenStack {
    fn top_down(&mut self, view: View) -> impl Iterator<Item = &mut dyn Screen> {
        let view = screen_of(view, &mut self.playing, &mut self.editor);
        let overlays = self.overlays.iter_mut().rev().map(|screen| &mut **screen as &mut dyn Screen);
        overlays.chain([view, &mut self.common])
    }

    /// Calls each screen from the top down, until one takes the call. Those that ask for it are closed.
    fn offer(
        &mut self,
        context: &mut Context,
        mut call: impl FnMut(&mut dyn Screen, &mut Context) -> Handling,
    ) {
        let mut closed_depths = Vec::new();
        for (depth, screen) in self.top_down(context.view).enumerate() {
            let handling = call(screen, context);
            if mem::take(&mut context.is_screen_closing) {
                closed_depths.push(depth);
            }
            if handling == Handling::Taken {
                break;
            }
        }
        for depth in closed_depths.into_iter().rev() {
            self.close(depth);
        }
    }

    /// The top overlay has depth 0.
    fn close(&mut self, depth: usize) {
        self.overlays.remove(self.overlays.len() - 1 - depth);
        if depth == 0 {
            self.double_click_guard.on_top_screen_changed();
        }
    }

    pub fn open(&mut self, screen: Box<dyn Screen>) {
        self.overlays.push(screen);
        self.double_click_guard.on_top_screen_changed();
    }

    pub fn has_overlay(&self) -> bool {
        !self.overlays.is_empty()
    }

    pub fn top_overlay(&self) -> Option<&dyn Screen> {
        self.overlays.last().map(|screen| &**screen)
    }

    pub fn viewpoint(&self) -> Option<Pose> {
        self.overlays.iter().find_map(|screen| screen.viewpoint())
    }

    pub fn has_mouse(&self) -> bool {
        self.playing.has_mouse() && !self.has_overlay()
    }

    pub fn release_mouse(&mut self) {
        self.playing.release_mouse();
        self.editor.release_mouse();
        self.kit.release_mouse();
    }

    pub fn command_for(&mut self, press: KeyPress, context: &Context) -> Option<(Command, Repeat)> {
        self.double_click_guard.on_key();
        self.kit.hide_tooltip();
        let mut screens = self.top_down(context.view);
        screens.find_map(|screen| context.keymap.command_for(screen.scope(), press, context.modifiers))
    }

    pub fn command_for_button(&mut self, button: PadButton, context: &Context) -> Option<Command> {
        self.top_down(context.view).find_map(|screen| screen.scope().command_for_button(button))
    }

    /// Runs the top screen's widgets without drawing. Returns whether they used the input.
    pub fn show(&mut self, input: Option<UiInput>, context: &mut Context) -> bool {
        let top: &mut dyn Screen = match self.overlays.last_mut() {
            Some(overlay) => &mut **overlay,
            None => screen_of(context.view, &mut self.playing, &mut self.editor),
        };
        let input = input.filter(|_| !context.workspace.is_closed());
        let is_used = self
            .kit
            .update(input, context.pointer, context.modifiers.shift, context.now, |ui| top.show(ui, context));
        if let Some(effect) = self.kit.take_effect() {
            context.ask_window(effect);
        }
        if mem::take(&mut context.is_screen_closing) {
            self.close(0);
        }
        is_used
    }

    pub fn run(&mut self, command: Command, context: &mut Context) {
        if context.workspace.is_closed() {
            return;
        }
        if let Some(overlay) = self.top_overlay() {
            let for_widgets =
                if overlay.scope() == Scope::Menu { walking_as_arrows(command) } else { command };
            if self.show(Some(UiInput::Command(for_widgets)), context) {
                return;
            }
        }
        self.offer(context, |screen, context| screen.run(command, context));
    }

    pub fn release(&mut self, command: Command, context: &mut Context) {
        for screen in self.top_down(context.view) {
            screen.release(command, context);
        }
    }

    pub fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        if context.workspace.is_closed() {
            return Handling::PassedDown;
        }
        if let Mouse::Down(_, pixel) = mouse
            && !self.double_click_guard.accept_press(context.now, pixel)
        {
            return Handling::PassedDown;
        }
        let is_used = self.show(Some(UiInput::Mouse(mouse)), context);
        // A view must hear every motion, also one that leaves a widget.
        if (is_used && !matches!(mouse, Mouse::Move { .. })) || self.has_overlay() {
            return if is_used { Handling::Taken } else { Handling::PassedDown };
        }
        let view = self.top_down(context.view).next().expect("there is always a view");
        view.mouse(mouse, context)
    }

    pub fn drop_file(&mut self, path: &Path, context: &mut Context) {
        if !context.workspace.is_closed() {
            self.offer(context, |screen, context| screen.take_dropped_file(path, context));
        }
    }

    pub fn notify(&mut self, event: &Event, context: &mut Context) {
        if matches!(event, Event::MapOpened) {
            self.overlays.clear();
        }
        self.playing.notify(event, context);
        if context.has_an_editor() {
            self.editor.notify(event, context);
        }
        for depth in (0..self.overlays.len()).rev() {
            let index = self.overlays.len() - 1 - depth;
            self.overlays[index].notify(event, context);
            if mem::take(&mut context.is_screen_closing) {
                self.close(depth);
            }
        }
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame,
        renderer: &mut Renderer,
        statistics: Statistics,
        context: &mut Context,
    ) {
        let view = screen_of(context.view, &mut self.playing, &mut self.editor);
        let overlay = self.overlays.last();
        let mut painter = Painter {
            ui: self.kit.ui(frame, Some(context.pointer).filter(|_| overlay.is_none())),
            renderer,
            statistics,
            marked_clashes: overlay.map_or(&[], |screen| screen.clashes()),
            is_covered: overlay.is_some(),
        };
        if overlay.is_some_and(|screen| screen.scope().is_a_menu()) {
            painter.draw_world(painter.ui.window(), context);
        } else {
            view.draw(&mut painter, context);
            view.show(&mut painter.ui, context);
        }
        self.common.draw(&mut painter, context);
        if let Some(screen) = self.overlays.last_mut() {
            screen.show(&mut self.kit.ui(frame, Some(context.pointer)), context);
        }
        self.kit.draw_tooltip(frame, context.now);
    }

    pub fn next_change(&self, context: &Context) -> Option<Duration> {
        let view: &dyn Screen = if is_the_editor(context.view) { &self.editor } else { &self.playing };
        let screen = self.top_overlay().filter(|screen| screen.scope().is_a_menu()).unwrap_or(view);
        let tooltip_time = self.kit.tooltip_time().filter(|&time| time > context.now);
        screen.next_change(context).into_iter().chain(tooltip_time).min()
    }
}

fn is_the_editor(view: View) -> bool {
    CAN_HAVE_AN_EDITOR && view == View::Editing
}

fn screen_of<'a>(
    view: View,
    playing: &'a mut PlayingScreen,
    editor: &'a mut EditorScreen,
) -> &'a mut dyn Screen {
    if is_the_editor(view) { editor } else { playing }
}

/// The keys that walk move in a menu too.
fn walking_as_arrows(command: Command) -> Command {
    Command::MoveCursor(match command {
        Command::WalkForward => Compass::North,
        Command::WalkRight => Compass::East,
        Command::WalkBack => Compass::South,
        Command::WalkLeft => Compass::West,
        _ => return command,
    })
}

#[cfg(test)]
impl ScreenStack {
    pub fn editor(&self) -> &EditorScreen {
        &self.editor
    }
}

/// Whether the command changes only what is shown. Such commands work under the help and under a question.
fn is_about_the_window(command: Command) -> bool {
    matches!(command, Command::ToggleStatistics | Command::ToggleFullScreen | Command::TakeScreenshot)
}
