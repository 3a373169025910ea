//! Moves a floating selection. However far it goes, it is one step of the history.

use glam::IVec2;

use super::Workspace;
use crate::app::event::Event;
use crate::cub::{Dialect, Painted};
use crate::editor::{self, Alignment, Block, Floating, Motion, StepKind};
use crate::geometry::Rect;
use crate::level::Texts;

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
    fn placed_at(&self, area: Rect) -> Option<&Placed> {
        self.placed.as_ref().filter(|placed| placed.area_in_the_document() == area)
    }

    /// The block alone, without what shows through it, if the area is floating.
    pub fn floating_block(&self, area: Rect) -> Option<&Block> {
        Some(self.placed_at(area)?.floating.block())
    }

    /// Lifts the area first, unless it is floating already. Gives whether it has moved.
    pub(in crate::app) fn move_selection(&mut self, area: Rect, motion: Motion) -> bool {
        if let Some(placed) = self.placed_at(area) {
            return self.place(placed.floating.after(motion));
        }
        self.put_down_the_selection();
        let Some(lifted) = Floating::lifted(self.map(), area) else {
            self.events.push(Event::NotPainted("there is nothing here to move".into()));
            return false;
        };
        self.place(lifted.after(motion))
    }

    pub(in crate::app) fn paste(&mut self, block: Block, corner: IVec2) {
        self.end_stroke();
        self.put_down_the_selection();
        self.place(Floating::copied(self.map(), block, corner));
    }

    /// `texts` declare the block's kinds. If the paste is refused, they are not taken either, and this returns false.
    pub(in crate::app) fn paste_with_kinds(&mut self, block: Block, corner: IVec2, texts: Texts) -> bool {
        if texts.differ_from(self.document.texts()) {
            if let Err(refusal) = Floating::copied(&texts.map, block.clone(), corner).painted() {
                self.events.push(Event::NotPainted(refusal.to_string()));
                return false;
            }
            self.change_texts(StepKind::KindsOfAPaste, texts);
        }
        self.paste(block, corner);
        true
    }

    /// This is a step of its own, so that undo brings the block back. Gives false if the area is not floating.
    pub(in crate::app) fn remove_floating_selection(&mut self, area: Rect) -> bool {
        let Some(placed) = self.placed_at(area) else {
            return false;
        };
        match placed.floating.without_its_block().painted() {
            Ok(Painted { map, shift, .. }) => {
                let edits = editor::text_edits(&self.map().text, &map.text);
                let shift = shift - placed.shift;
                let alignment = self.document.take_painted(Painted { map, edits, shift });
                self.announce_edit(alignment);
            }
            Err(refusal) => self.events.push(Event::NotPainted(refusal.to_string())),
        }
        true
    }

    /// What the selection covers is now gone, but for undo.
    pub(in crate::app) fn put_down_the_selection(&mut self) {
        self.placed = None;
    }

    /// The user must see that it floats no longer, or their next move would leave a hole.
    pub(super) fn interrupt_the_floating_selection(&mut self) {
        if self.placed.take().is_some() {
            self.events.push(Event::SelectionPutDown);
        }
    }

    /// If the paint is refused, the selection stays where it was, and this gives false.
    fn place(&mut self, floating: Floating) -> bool {
        let painted = match floating.painted() {
            Ok(painted) => painted,
            Err(refusal) => {
                self.events.push(Event::NotPainted(refusal.to_string()));
                return false;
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
        self.events.push(Event::SelectionPlaced(placed.area_in_the_document()));
        self.placed = Some(placed);
        true
    }
}
