//! What a test sees of the last pass: the texts that were written, and the widgets that they lie in.

use super::{Kit, Ui};
use crate::app::overlay::WRITTEN;
use crate::format::geometry::Rect;

#[derive(Debug)]
pub struct Widget {
    pub rect: Rect,
    pub texts: Vec<String>,
    pub is_chosen: bool,
}

impl Kit {
    pub(super) fn forget_what_was_shown(&mut self) {
        self.state.shown.clear();
        WRITTEN.take();
    }

    pub(super) fn keep_what_was_written(&mut self) {
        self.state.written = WRITTEN.take();
    }

    pub fn texts_in(&self, rect: Rect) -> Vec<String> {
        let inside = self.state.written.iter().filter(|(at, _)| rect.contains(*at));
        inside.map(|(_, text)| text.trim().to_owned()).filter(|text| !text.is_empty()).collect()
    }

    pub fn widgets(&self) -> Vec<Widget> {
        let widget = |&(rect, is_chosen)| Widget { rect, texts: self.texts_in(rect), is_chosen };
        self.state.shown.iter().map(widget).collect()
    }

    pub fn tooltip(&self) -> &str {
        &self.state.tooltip
    }
}

impl Ui<'_> {
    pub(super) fn note_as_shown(&mut self, rect: Rect) {
        if !self.is_drawing() {
            self.state.shown.push((rect, false));
        }
    }

    pub(super) fn note_as_chosen(&mut self, is_chosen: bool) {
        if let Some(last) = self.state.shown.last_mut().filter(|_| self.canvas.rect().is_empty()) {
            last.1 = is_chosen;
        }
    }
}
