//! Moves a floating selection. However far it goes, it is one step of the history.

use glam::IVec2;

use super::Workspace;
use crate::app::event::Event;
use crate::editor::{self, Action, Alignment, Block, Difference, Floating, Motion, StepKind};
use crate::format::cub::Painted;
use crate::format::geometry::Rect;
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
    pub fn floating(&self) -> &Floating {
        &self.floating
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

    /// Lifts the area first, unless it is floating already. Returns whether it has moved.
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

    /// A floating selection leaves what it covered, and any other what a cut does. Returns false if the map cannot be painted.
    ///
    /// It is a separate step, so that undo brings the block back.
    pub(in crate::app) fn remove_selection(&mut self, area: Rect) -> bool {
        if !self.map().can_be_painted() {
            return false;
        }
        self.end_stroke();
        let painted = match self.placed_at(area) {
            Some(placed) => {
                placed.floating.without_its_block().painted().map(|Painted { map, shift, .. }| Painted {
                    edits: editor::text_edits(&self.map().text, &map.text),
                    shift: shift - placed.shift,
                    map,
                })
            }
            None => editor::paint(self.map(), &editor::cut(&self.map().grid, area)),
        };
        self.take_painted(painted, Action::Cut(area));
        true
    }

    /// Takes in a merge as a step below that of the floating selection, which goes on as `floating`.
    ///
    /// Returns false, and changes nothing, if the selection cannot float on.
    pub(super) fn merge_under_the_selection(
        &mut self,
        kind: StepKind,
        merged: Texts,
        floating: Floating,
    ) -> bool {
        let (Some(old), Ok(painted)) = (&self.placed, floating.painted()) else {
            return false;
        };
        if old.has_a_step {
            self.document
                .take_back_last_step(self.document.texts().with_map(old.floating.backdrop().clone()));
        }
        let backdrop = floating.backdrop();
        let Difference { alignment, trail, .. } = Difference::between(self.map(), backdrop);
        let edits = editor::text_edits(&self.map().text, &backdrop.text);
        self.document.change(kind, merged.with_map(backdrop.clone()), &edits, &alignment, trail);

        let shift = painted.shift;
        let edits = editor::text_edits(&backdrop.text, &merged.map.text);
        self.document.change(
            StepKind::Stroke,
            merged,
            &edits,
            &Alignment::shifted(shift),
            floating.trail(shift),
        );
        self.placed = Some(Placed { floating, shift, has_a_step: !edits.is_empty() });
        true
    }

    pub(super) fn announce_the_floating_selection(&mut self) {
        self.events
            .extend(self.placed.as_ref().map(|placed| Event::SelectionPlaced(placed.area_in_the_document())));
    }

    /// Ends the floating. Only undo can bring back what the selection covers.
    pub(in crate::app) fn put_down_the_selection(&mut self) {
        self.placed = None;
    }

    /// The user must see that it no longer floats, or their next move would leave a hole.
    pub(super) fn interrupt_the_floating_selection(&mut self) {
        if self.placed.take().is_some() {
            self.events.push(Event::SelectionPutDown);
        }
    }

    /// If the paint is refused, the selection stays where it was, and this returns false.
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
                self.document
                    .take_back_last_step(self.document.texts().with_map(floating.backdrop().clone()));
            }
        }
        let placed = Placed { floating, shift: painted.shift, has_a_step: !painted.edits.is_empty() };
        self.document.take_painted(painted, placed.floating.trail(placed.shift));
        self.announce_edit(Alignment::shifted(placed.shift - old_shift));
        self.placed = Some(placed);
        self.announce_the_floating_selection();
        true
    }
}
