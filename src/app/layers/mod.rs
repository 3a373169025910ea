//! The stack of layers. Each owns its state, takes a command or passes it down, and draws itself.
//!
//! From the top: any menus, help, pickers and questions, then the editor or the playing view, then the commands that both share.

mod common;
mod double_click;
mod editor;
mod help;
mod introduction;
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
use crate::editor::Clash;
use crate::geometry::{Compass, Rect};
use crate::keymap::{Command, KeyPress, PadButton, Repeat, Scope};
use crate::overlay::Statistics;
use crate::render::{Camera, Frame, Renderer, Scene};
use common::CommonLayer;
use double_click::DoubleClickGuard;
use editor::EditorLayer;
use playing::PlayingLayer;
pub use questions::{Destination, leave};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handling {
    Taken,
    PassedDown,
}

pub trait Layer {
    /// The part of the keymap that has this layer's keys.
    fn scope(&self) -> Scope;

    /// Places and draws the layer's widgets, and acts on what the user did to them. Only the top layer gets input.
    fn show(&mut self, _ui: &mut Ui, _context: &mut Context) {}

    /// Handles a command that no widget has taken. It may come from the scope of a layer further down.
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

    /// Every layer hears every event, even while it is covered or hidden.
    fn notify(&mut self, _event: &Event, _context: &mut Context) {}

    /// Draws the world under the widgets. Only the two views do.
    fn draw(&self, _painter: &mut Painter, _context: &Context) {}

    /// When the layer will next look different by itself, counted from the start.
    fn next_change(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// The clashes that this layer wants marked on the editor's plan. The first is the one being asked about.
    fn clashes(&self) -> &[Clash] {
        &[]
    }

    #[cfg(test)]
    fn dialog(&self) -> Option<&questions::Dialog> {
        None
    }

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// What a layer draws with.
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
        super::link::marks(context).draw_in_view(&mut self.ui.canvas.part(area), world, &camera);
        camera
    }
}

#[derive(Default)]
pub struct LayerStack {
    common: CommonLayer,
    /// Of these two, one is in the stack. The other keeps its state for the user's return.
    playing: PlayingLayer,
    editor: EditorLayer,
    /// The last is on top, and only that one is drawn.
    overlays: Vec<Box<dyn Layer>>,
    double_click_guard: DoubleClickGuard,
    pub kit: Kit,
}

impl LayerStack {
    fn top_down(&mut self, view: View) -> impl Iterator<Item = &mut dyn Layer> {
        let view: &mut dyn Layer = match view {
            View::Playing => &mut self.playing,
            View::Editing => &mut self.editor,
        };
        let overlays = self.overlays.iter_mut().rev().map(|layer| &mut **layer as &mut dyn Layer);
        overlays.chain([view, &mut self.common])
    }

    /// Calls each layer from the top down, until one takes the call. Those that ask for it are closed.
    fn offer(
        &mut self,
        context: &mut Context,
        mut call: impl FnMut(&mut dyn Layer, &mut Context) -> Handling,
    ) {
        let mut closed_depths = Vec::new();
        for (depth, layer) in self.top_down(context.view).enumerate() {
            let handling = call(layer, context);
            if mem::take(&mut context.is_layer_closing) {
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
            self.double_click_guard.note_another_top_layer();
        }
    }

    pub fn open(&mut self, layer: Box<dyn Layer>) {
        self.overlays.push(layer);
        self.double_click_guard.note_another_top_layer();
    }

    pub fn has_overlay(&self) -> bool {
        !self.overlays.is_empty()
    }

    pub fn top_overlay(&self) -> Option<&dyn Layer> {
        self.overlays.last().map(|layer| &**layer)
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
        self.double_click_guard.note_a_key();
        let mut layers = self.top_down(context.view);
        layers.find_map(|layer| context.keymap.command_for(layer.scope(), press, context.modifiers))
    }

    pub fn command_for_button(&mut self, button: PadButton, context: &Context) -> Option<Command> {
        self.top_down(context.view).find_map(|layer| layer.scope().command_for_button(button))
    }

    /// Runs the top layer's widgets without drawing. Returns whether they used the input.
    pub fn show(&mut self, input: Option<UiInput>, context: &mut Context) -> bool {
        let top: &mut dyn Layer = match (self.overlays.last_mut(), context.view) {
            (Some(overlay), _) => &mut **overlay,
            (None, View::Playing) => &mut self.playing,
            (None, View::Editing) => &mut self.editor,
        };
        let input = input.filter(|_| !context.workspace.is_closed());
        let is_used = self.kit.update(input, context.pointer, context.now, |ui| top.show(ui, context));
        if mem::take(&mut context.is_layer_closing) {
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
        self.offer(context, |layer, context| layer.run(command, context));
    }

    pub fn release(&mut self, command: Command, context: &mut Context) {
        for layer in self.top_down(context.view) {
            layer.release(command, context);
        }
    }

    pub fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        if context.workspace.is_closed() {
            return Handling::PassedDown;
        }
        if let Mouse::Down(_, pixel) = mouse
            && !self.double_click_guard.admit_press(context.now, pixel)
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
            self.offer(context, |layer, context| layer.take_dropped_file(path, context));
        }
    }

    pub fn notify(&mut self, event: &Event, context: &mut Context) {
        if matches!(event, Event::MapOpened) {
            self.overlays.clear();
        }
        self.playing.notify(event, context);
        self.editor.notify(event, context);
        for depth in (0..self.overlays.len()).rev() {
            let index = self.overlays.len() - 1 - depth;
            self.overlays[index].notify(event, context);
            if mem::take(&mut context.is_layer_closing) {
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
        let view: &mut dyn Layer = match context.view {
            View::Playing => &mut self.playing,
            View::Editing => &mut self.editor,
        };
        let overlay = self.overlays.last();
        let mut painter = Painter {
            ui: self.kit.ui(frame, Some(context.pointer).filter(|_| overlay.is_none())),
            renderer,
            statistics,
            marked_clashes: overlay.map_or(&[], |layer| layer.clashes()),
            is_covered: overlay.is_some(),
        };
        if overlay.is_some_and(|layer| layer.scope().is_a_menu()) {
            painter.draw_world(painter.ui.window(), context);
        } else {
            view.draw(&mut painter, context);
            view.show(&mut painter.ui, context);
        }
        self.common.draw(&mut painter, context);
        if let Some(layer) = self.overlays.last_mut() {
            layer.show(&mut self.kit.ui(frame, Some(context.pointer)), context);
        }
        self.kit.draw_tooltip(frame, context.now);
    }

    pub fn next_change(&self, context: &Context) -> Option<Duration> {
        let view: &dyn Layer = if context.view == View::Playing { &self.playing } else { &self.editor };
        let layer = self.top_overlay().filter(|layer| layer.scope().is_a_menu()).unwrap_or(view);
        let tooltip_time = self.kit.tooltip_time().filter(|&time| time > context.now);
        layer.next_change(context).into_iter().chain(tooltip_time).min()
    }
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
impl LayerStack {
    pub fn editor(&self) -> &EditorLayer {
        &self.editor
    }
}

/// These change nothing but what is shown, so they work under the help and under a question.
fn is_about_the_window(command: Command) -> bool {
    matches!(command, Command::ToggleStatistics | Command::ToggleFullScreen | Command::TakeScreenshot)
}
