//! Moves a floating selection. However far it goes, it is one step of the history.

use glam::IVec2;

use super::Workspace;
use crate::app::event::Event;
use crate::cub::Dialect;
use crate::editor::{Alignment, Block, Floating, Motion};
use crate::geometry::Rect;

/// A floating selection, as the document now has it.
pub(super) struct Placed {
    floating: Floating,
    /// The document's cells lie this far from the backdrop's.
    shift: IVec2,
    /// A block that lies where it was lifted has changed nothing, so it has no step.
    has_a_step: bool,
}

impl Placed {
    pub fn is_in_dialect(&self, dialect: &Dialect) -> bool {
        **self.floating.backdrop().dialect() == *dialect
    }

    fn area_in_the_document(&self) -> Rect {
        let area = self.floating.area();
        Rect::at(area.corner() + self.shift, area.size())
    }
}

impl Workspace {
    /// Lifts the area first, unless it is floating already.
    pub(in crate::app) fn move_selection(&mut self, area: Rect, motion: Motion) {
        self.placed.take_if(|placed| placed.area_in_the_document() != area);
        let floating = match &self.placed {
            Some(placed) => Some(placed.floating.after(motion)),
            None => Floating::lifted(self.map(), area).map(|lifted| lifted.after(motion)),
        };
        match floating {
            Some(floating) => self.place(floating),
            None => self.events.push(Event::NotPainted("there is nothing here to move".into())),
        }
    }

    pub(in crate::app) fn paste(&mut self, block: Block, corner: IVec2) {
        self.end_stroke();
        self.put_down_the_selection();
        self.place(Floating::copied(self.map(), block, corner));
    }

    /// Gives false if the area is not floating.
    pub(in crate::app) fn remove_floating_selection(&mut self, area: Rect) -> bool {
        let Some(placed) = self.placed.as_ref().filter(|placed| placed.area_in_the_document() == area) else {
            return false;
        };
        self.paint_floating(placed.floating.without_its_block());
        self.put_down_the_selection();
        true
    }

    /// What the selection covers is now gone, but for undo.
    pub(in crate::app) fn put_down_the_selection(&mut self) {
        self.placed = None;
    }

    fn place(&mut self, floating: Floating) {
        self.paint_floating(floating);
        if let Some(placed) = &self.placed {
            self.events.push(Event::SelectionPlaced(placed.area_in_the_document()));
        }
    }

    /// If the paint is refused, the selection stays where it was.
    fn paint_floating(&mut self, floating: Floating) {
        let painted = match floating.painted() {
            Ok(painted) => painted,
            Err(refusal) => {
                self.events.push(Event::NotPainted(refusal.to_string()));
                return;
            }
        };
        let mut old_shift = IVec2::ZERO;
        if let Some(old) = self.placed.take() {
            old_shift = old.shift;
            if old.has_a_step {
                self.document.take_back_last_step(floating.backdrop().clone());
            }
        }
        let placed = Placed { floating, shift: painted.shift, has_a_step: !painted.edits.is_empty() };
        self.document.take_painted(painted);
        self.announce_edit(Alignment::shifted(placed.shift - old_shift));
        self.placed = Some(placed);
    }
}
