//! What every picker has: a title, a field to type in, its contents, and a footer.

use std::fmt::Display;

use glam::IVec2;

use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::Command;
use crate::app::overlay::{LargeView, theme};
use crate::app::screens::{Handling, is_about_the_window};
use crate::app::widgets::{Size, Ui};
use crate::format::geometry::Rect;

pub(super) struct Panel {
    whole: Rect,
    pub field: Rect,
    pub contents: Rect,
    pub footer: Rect,
}

impl Panel {
    /// The panel hangs from the top of the area, and is no larger than its contents need.
    pub fn show(ui: &mut Ui, area: Rect, largest_contents: IVec2, title: &str, remark: impl Display) -> Self {
        let line_height = ui.canvas.line_height();
        let (padding, field_height) = (line_height / 2, line_height * 3 / 2);
        let surround = IVec2::new(2 * padding, 2 * line_height + field_height + 4 * padding);
        let room = area.inset(padding);
        let size = (largest_contents + surround).min(room.size());
        let whole = Rect { y: room.y, ..room.centred(size) };
        ui.panel(whole, theme::ACCENT);

        let mut contents = whole.inset(padding);
        let mut heading =
            ui.label(contents.cut_top(line_height), Size::Plain.colored(theme::DIM).right_aligned(), remark);
        heading.cut_right(padding);
        ui.label_to_fit(heading, theme::ACCENT, title);
        contents.cut_top(padding / 2);
        let field = contents.cut_top(field_height);
        contents.cut_top(padding);
        let footer = contents.cut_bottom(line_height);
        contents.cut_bottom(padding / 2);
        Self { whole, field, contents, footer }
    }

    pub fn is_cancelled(&self, ui: &mut Ui) -> bool {
        ui.take_press_outside(self.whole).is_some() || ui.take_command(Command::Cancel)
    }
}

/// Makes sure that the 3D view is in sight beside the picker, to show the choice.
pub(super) fn show_preview_area(context: &mut Context) {
    context.switch_to(View::Editing);
    if context.viewpoint.is_none() {
        context.show_large(LargeView::Plan);
    }
}

pub(super) fn close(context: &mut Context) {
    context.close_screen();
    context.shown.end_trial();
}

/// The letters that are typed must not act as keys of the view below.
pub(super) fn run_in_picker(command: Command) -> Handling {
    if command == Command::Save || is_about_the_window(command) {
        Handling::PassedDown
    } else {
        Handling::Taken
    }
}

pub(super) fn notify_picker(event: &Event, context: &mut Context) {
    if matches!(event, Event::ConflictFound(_)) {
        close(context);
        context.typing_interrupted_at = Some(context.now);
    }
}
