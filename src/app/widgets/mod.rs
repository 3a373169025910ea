//! A small immediate-mode widget kit. One call places a widget, draws it, and says what the user did to it.
//!
//! A screen's `show` runs once for each input, with nothing to draw on, and once for each frame, with no input.

mod button;
mod color;
mod controls;
mod label;
mod layout;
mod list;
#[cfg(test)]
mod probe;
mod text_field;

use std::fmt::{Display, Write};
use std::time::Duration;

use glam::IVec2;

pub use color::Hsv;
pub use label::Size;
pub use list::{Grid, List, Scrolling};
#[cfg(test)]
pub use probe::Widget;
pub use text_field::TextField;

use super::{Button, Effect, Mouse};
use crate::app::keymap::Command;
use crate::app::overlay::{Canvas, Font, theme};
use crate::engine::render::{DEFAULT_SIZE, Frame};
use crate::format::geometry::Rect;
use label::LargeFonts;

const TOOLTIP_DELAY: Duration = Duration::from_millis(500);
const SHADOW_ALPHA: u8 = 110;

#[derive(Clone, Copy)]
pub enum UiInput<'a> {
    Mouse(Mouse),
    /// From a key or a gamepad's button.
    Command(Command),
    Text(&'a str),
    /// An input method's unfinished text.
    Composing(&'a str),
}

/// What the widgets keep from one pass to the next.
pub struct Kit {
    pub font: Font,
    large_fonts: LargeFonts,
    state: State,
}

#[derive(Default)]
struct State {
    window: Rect,
    /// A widget is known by its rectangle.
    hovered: Option<Rect>,
    hovered_since: Duration,
    dragged: Option<Rect>,
    tooltip: String,
    text_field: Option<Rect>,
    is_shift_down: bool,
    /// A key has been pressed since the mouse last moved.
    is_tooltip_hidden: bool,
    /// A text field wants to copy or paste.
    effect: Option<Effect>,
    #[cfg(test)]
    shown: Vec<(Rect, bool)>,
    #[cfg(test)]
    written: Vec<(IVec2, String)>,
}

/// One pass over a screen.
pub struct Ui<'a> {
    pub canvas: Canvas<'a>,
    large_fonts: &'a mut LargeFonts,
    state: &'a mut State,
    /// The widget that uses the input takes it.
    input: Option<UiInput<'a>>,
    /// `None` while the widgets lie under another screen, or must not react.
    pointer: Option<IVec2>,
}

/// What the mouse did to a widget.
#[derive(Clone, Copy)]
pub struct Response {
    pub is_hovered: bool,
    pub press: Option<Button>,
}

impl Response {
    pub fn is_clicked(self) -> bool {
        self.press == Some(Button::Left)
    }
}

impl Default for Kit {
    fn default() -> Self {
        Self::new(DEFAULT_SIZE, 1.0)
    }
}

impl Kit {
    /// The window has `density` pixels for each of the window system's points.
    pub fn new(size: IVec2, density: f64) -> Self {
        let state = State { window: Rect::at(IVec2::ZERO, size), ..State::default() };
        Self { font: Font::new(size, density), large_fonts: LargeFonts::new(size, density), state }
    }

    /// Runs a pass that draws nothing. Returns whether a widget used the input, or the hovered one changed.
    pub fn update(
        &mut self,
        input: Option<UiInput>,
        pointer: IVec2,
        is_shift_down: bool,
        now: Duration,
        show: impl FnOnce(&mut Ui),
    ) -> bool {
        if matches!(input, Some(UiInput::Mouse(Mouse::Up(_)))) {
            self.state.dragged = None;
        }
        self.state.is_tooltip_hidden &= !matches!(input, Some(UiInput::Mouse(_)));
        let old_hovered = self.state.hovered.take();
        self.state.tooltip.clear();
        self.state.text_field = None;
        self.state.is_shift_down = is_shift_down;
        #[cfg(test)]
        self.forget_what_was_shown();
        let mut frame = Frame::new(&mut [], IVec2::ZERO, 0);
        let mut ui = Ui { input, ..self.ui(&mut frame, Some(pointer)) };
        show(&mut ui);
        let is_used = input.is_some() && ui.input.is_none();
        #[cfg(test)]
        self.keep_what_was_written();
        let has_moved_on = self.state.hovered != old_hovered;
        if has_moved_on || is_used {
            self.state.hovered_since = now;
        }
        is_used || (has_moved_on && matches!(input, Some(UiInput::Mouse(Mouse::Move { .. }))))
    }

    /// Starts a pass that draws.
    pub fn ui<'a>(&'a mut self, frame: &'a mut Frame, pointer: Option<IVec2>) -> Ui<'a> {
        let canvas = Canvas::new(frame, &mut self.font);
        Ui { canvas, large_fonts: &mut self.large_fonts, state: &mut self.state, input: None, pointer }
    }

    /// Where text is being typed, if anywhere.
    pub fn text_field(&self) -> Option<Rect> {
        self.state.text_field
    }

    pub fn hide_tooltip(&mut self) {
        self.state.is_tooltip_hidden = true;
    }

    pub fn take_effect(&mut self) -> Option<Effect> {
        self.state.effect.take()
    }

    pub fn release_mouse(&mut self) {
        self.state.dragged = None;
    }

    /// When the tooltip of the hovered widget appears.
    pub fn tooltip_time(&self) -> Option<Duration> {
        (!self.state.tooltip.is_empty() && !self.state.is_tooltip_hidden)
            .then_some(self.state.hovered_since + TOOLTIP_DELAY)
    }

    pub fn draw_tooltip(&mut self, frame: &mut Frame, now: Duration) {
        let Some(widget) = self.state.hovered.filter(|_| self.tooltip_time().is_some_and(|time| time <= now))
        else {
            return;
        };
        let canvas = &mut Canvas::new(frame, &mut self.font);
        let (text, window) = (&self.state.tooltip, self.state.window);
        let padding = canvas.line_height() / 3;
        let longest_line = text.lines().map(|line| canvas.text_width(line)).max().unwrap_or(0);
        let width = longest_line.min(window.width * 2 / 3);
        let size = IVec2::new(width, canvas.paragraph_height(width, text)) + 2 * padding;
        let below = widget.bottom() + padding;
        let top = if below + size.y <= window.height { below } else { widget.y - padding - size.y };
        let rect = Rect::at(IVec2::new(widget.x.min(window.width - size.x - padding), top), size);
        canvas.fill(rect, theme::FIELD);
        canvas.outline(rect, canvas.hairline(), theme::EDGE);
        canvas.paragraph(rect.inset(padding), theme::TEXT, text);
    }
}

impl Ui<'_> {
    pub fn window(&self) -> Rect {
        self.state.window
    }

    /// A length in lines of plain text. Layouts use these, so they keep their proportions in any window.
    pub fn lines(&self, count: f64) -> i32 {
        (count * f64::from(self.canvas.line_height())).round() as i32
    }

    /// Whether this pass has pixels. Slow drawing can be skipped when it has not.
    pub fn is_drawing(&self) -> bool {
        !self.canvas.rect().is_empty()
    }

    /// The widgets that follow do not react.
    pub fn disable(&mut self) {
        self.pointer = None;
    }

    pub fn is_enabled(&self) -> bool {
        self.pointer.is_some()
    }

    /// The mouse in a rectangle. Every widget is built on this.
    pub fn area(&mut self, rect: Rect) -> Response {
        let is_hovered = self.has_pointer(rect);
        if is_hovered && !self.is_drawing() {
            self.state.hovered = Some(rect);
        }
        #[cfg(test)]
        self.note_as_shown(rect);
        Response { is_hovered, press: self.take_press(is_hovered) }
    }

    /// Where the pointer is across the rectangle, from 0 to 1, as it is pressed there and then dragged.
    pub fn drag(&mut self, rect: Rect, margin: i32) -> Option<glam::DVec2> {
        if self.area(rect.inset(-margin)).is_clicked() {
            self.state.dragged = Some(rect);
        } else if self.state.dragged != Some(rect) || !self.take_motion() {
            return None;
        }
        let offset = (self.pointer? - rect.corner()).as_dvec2();
        Some(
            (offset / (rect.size() - 1).max(IVec2::ONE).as_dvec2())
                .clamp(glam::DVec2::ZERO, glam::DVec2::ONE),
        )
    }

    pub fn is_dragging(&self, rect: Rect) -> bool {
        self.state.dragged == Some(rect)
    }

    /// The text shows once the pointer has rested on the widget.
    pub fn tooltip(&mut self, response: Response, text: impl Display) {
        if response.is_hovered && !self.is_drawing() {
            self.state.tooltip.clear();
            _ = write!(self.state.tooltip, "{text}");
        }
    }

    /// The background of anything that covers the view.
    pub fn panel(&mut self, rect: Rect, border_color: u32) {
        let shadow = Rect::at(rect.corner() + self.canvas.line_height() / 3, rect.size());
        self.canvas.tint(shadow, theme::BLACK, SHADOW_ALPHA);
        self.canvas.fill(rect, theme::PANEL);
        self.canvas.outline(rect, 2 * self.canvas.hairline(), border_color);
    }

    pub fn darken(&mut self, alpha: u8) {
        self.canvas.tint(self.window(), theme::FIELD, alpha);
    }

    /// Takes the input if it is this command.
    pub fn take_command(&mut self, wanted: Command) -> bool {
        self.input.take_if(|input| matches!(input, UiInput::Command(command) if *command == wanted)).is_some()
    }

    /// Takes the input if it is a turn of the wheel over the rectangle. Away from the user is positive.
    pub fn take_wheel(&mut self, rect: Rect) -> Option<i32> {
        let Some(UiInput::Mouse(Mouse::Wheel(steps))) = self.input else { return None };
        let is_over_it = rect == self.window() || self.has_pointer(rect);
        self.input.take_if(|_| is_over_it).map(|_| steps)
    }

    /// Takes the input if it is a press outside the rectangle.
    pub fn take_press_outside(&mut self, rect: Rect) -> Option<Button> {
        self.take_press(self.is_enabled() && !self.has_pointer(rect))
    }

    /// Takes the input if it is a right click, or the key that goes back.
    pub fn take_go_back(&mut self) -> bool {
        let is_a_right_click = matches!(self.input, Some(UiInput::Mouse(Mouse::Down(Button::Right, _))));
        self.take_press(is_a_right_click).is_some() || self.take_command(Command::GoBack)
    }

    fn has_pointer(&self, rect: Rect) -> bool {
        self.pointer.is_some_and(|pointer| rect.contains(pointer))
    }

    fn take_press(&mut self, is_wanted: bool) -> Option<Button> {
        let Some(UiInput::Mouse(Mouse::Down(button, _))) = self.input else { return None };
        self.input.take_if(|_| is_wanted).map(|_| button)
    }

    fn take_motion(&mut self) -> bool {
        self.input.take_if(|input| matches!(input, UiInput::Mouse(Mouse::Move { .. }))).is_some()
    }

    /// The input, if it is a command. This does not take it.
    pub fn command(&self) -> Option<Command> {
        match self.input {
            Some(UiInput::Command(command)) => Some(command),
            _ => None,
        }
    }
}
