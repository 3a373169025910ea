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

use std::path::Path;
use std::time::Duration;

use super::context::{Context, View};
use super::event::Event;
use super::input::Mouse;
use crate::editor::Clash;
use crate::geometry::Rect;
use crate::keymap::{Command, KeyPress, PadButton, Repeat, Scope};
use crate::overlay::{Canvas, LargeFonts, MenuCanvas, Statistics};
use crate::render::{Camera, Renderer, Scene};
use common::CommonLayer;
use double_click::DoubleClickGuard;
use editor::EditorLayer;
#[cfg(test)]
pub use pickers::ShownList;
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

    /// The command may come from the scope of a layer further down.
    fn run(&mut self, command: Command, context: &mut Context) -> Handling;

    /// The key of a command that lasts while it is held has gone up.
    fn release(&mut self, _command: Command, _context: &mut Context) {}

    /// Only the top layer hears the mouse. Gives `Taken` if the picture may have changed.
    fn mouse(&mut self, _mouse: Mouse, _context: &mut Context) -> Handling {
        Handling::PassedDown
    }

    fn take_dropped_file(&mut self, _path: &Path, _context: &mut Context) -> Handling {
        Handling::PassedDown
    }

    /// While this layer is on top, what is typed or pasted comes as `Event::Typed`.
    fn takes_text(&self) -> bool {
        false
    }

    /// A menu takes the place of all that is shown over the 3D view. Once it closes, the mouse looks round as before.
    fn is_a_menu(&self) -> bool {
        false
    }

    /// Every layer hears every event, even while it is covered or hidden.
    fn notify(&mut self, _event: &Event, _context: &mut Context) {}

    fn draw(&self, painter: &mut Painter, context: &Context);

    /// When the layer will next look different by itself, counted from the start.
    fn next_change(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// A layer that has closed itself is taken off the stack.
    fn is_closed(&self) -> bool {
        false
    }

    /// The clashes that this layer wants marked on the editor's plan. The first is the one being asked about.
    fn clashes(&self) -> &[Clash] {
        &[]
    }

    #[cfg(test)]
    fn dialog(&self, _context: &Context) -> Option<crate::overlay::PlacedDialog<'_>> {
        None
    }

    #[cfg(test)]
    fn menu(&self, _context: &Context) -> Option<menus::ShownMenu> {
        None
    }

    #[cfg(test)]
    fn list(&self, _context: &Context) -> Option<ShownList> {
        None
    }
}

/// What a layer draws with.
pub struct Painter<'a> {
    pub canvas: Canvas<'a>,
    pub large_fonts: &'a mut LargeFonts,
    pub renderer: &'a mut Renderer,
    pub statistics: Statistics,
    pub marked_clashes: &'a [Clash],
    /// The help, a picker or a question lies over the view, and has its keys.
    pub is_covered: bool,
}

impl Painter<'_> {
    pub fn menu_canvas(&mut self) -> MenuCanvas<'_> {
        MenuCanvas::new(&mut self.canvas, self.large_fonts)
    }

    /// Draws what the player sees, or black if there is no floor to stand on.
    pub fn draw_world(&mut self, area: Rect, context: &Context) -> Camera {
        let world = &context.shown.world;
        let area = area.intersect(self.canvas.rect());
        let camera = context.camera(area.size());
        if world.player().is_none() {
            self.canvas.fill(area, 0);
            return camera;
        }
        let mut scene = Scene { look: context.shown.look(), ..world.scene() };
        scene.light = context.light_switches.light_for(&scene, context.view);
        self.renderer.draw(&scene, world.clearings(), &camera, &mut self.canvas.frame_part(area));
        super::link::marks(context).draw_in_view(&mut self.canvas.part(area), world, &camera);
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
}

impl LayerStack {
    fn view(&self, context: &Context) -> &dyn Layer {
        match context.view {
            View::Playing => &self.playing,
            View::Editing => &self.editor,
        }
    }

    fn top_down(&mut self, view: View) -> impl Iterator<Item = &mut dyn Layer> {
        let view: &mut dyn Layer = match view {
            View::Playing => &mut self.playing,
            View::Editing => &mut self.editor,
        };
        let overlays = self.overlays.iter_mut().rev().map(|layer| &mut **layer as &mut dyn Layer);
        overlays.chain([view, &mut self.common])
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

    pub fn takes_text(&self) -> bool {
        self.top_overlay().is_some_and(Layer::takes_text)
    }

    pub fn has_mouse(&self) -> bool {
        self.playing.has_mouse() && !self.has_overlay()
    }

    pub fn release_mouse(&mut self) {
        self.playing.release_mouse();
        self.editor.release_mouse();
    }

    pub fn command_for(&mut self, press: KeyPress, context: &Context) -> Option<(Command, Repeat)> {
        self.double_click_guard.note_a_key();
        let mut layers = self.top_down(context.view);
        layers.find_map(|layer| context.keymap.command_for(layer.scope(), press, context.modifiers))
    }

    pub fn command_for_button(&mut self, button: PadButton, context: &Context) -> Option<Command> {
        self.top_down(context.view).find_map(|layer| layer.scope().command_for_button(button))
    }

    pub fn run(&mut self, command: Command, context: &mut Context) {
        if context.workspace.is_closed() {
            return;
        }
        for layer in self.top_down(context.view) {
            if layer.run(command, context) == Handling::Taken {
                break;
            }
        }
        self.remove_closed();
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
        let top = self.top_down(context.view).next().expect("there is always a view");
        let handling = top.mouse(mouse, context);
        self.remove_closed();
        handling
    }

    pub fn drop_file(&mut self, path: &Path, context: &mut Context) {
        if context.workspace.is_closed() {
            return;
        }
        for layer in self.top_down(context.view) {
            if layer.take_dropped_file(path, context) == Handling::Taken {
                break;
            }
        }
        self.remove_closed();
    }

    pub fn notify(&mut self, event: &Event, context: &mut Context) {
        if matches!(event, Event::MapOpened) {
            self.overlays.clear();
        }
        self.playing.notify(event, context);
        self.editor.notify(event, context);
        for layer in &mut self.overlays {
            layer.notify(event, context);
        }
        self.remove_closed();
    }

    fn remove_closed(&mut self) {
        if self.overlays.last().is_some_and(|layer| layer.is_closed()) {
            self.double_click_guard.note_another_top_layer();
        }
        self.overlays.retain(|layer| !layer.is_closed());
    }

    pub fn draw<'a>(&'a self, painter: &mut Painter<'a>, context: &Context) {
        let top_overlay = self.top_overlay();
        painter.is_covered = top_overlay.is_some();
        painter.marked_clashes = top_overlay.map_or(&[], |layer| layer.clashes());
        if self.top_menu().is_some() {
            painter.draw_world(painter.canvas.rect(), context);
        } else {
            self.view(context).draw(painter, context);
        }
        self.common.draw(painter, context);
        if let Some(layer) = top_overlay {
            layer.draw(painter, context);
        }
    }

    pub fn next_change(&self, context: &Context) -> Option<Duration> {
        self.top_menu().unwrap_or(self.view(context)).next_change(context)
    }

    fn top_menu(&self) -> Option<&dyn Layer> {
        self.top_overlay().filter(|layer| layer.is_a_menu())
    }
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
