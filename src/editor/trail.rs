//! What the game's own edits did with the places of cells, so that a merge need not guess it from the text.

use std::sync::atomic::{AtomicU64, Ordering};

use glam::IVec2;

use super::Transform;
use crate::format::geometry::Rect;

/// A sideways flip or none, and then some quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    is_flipped: bool,
    turns: u8,
}

impl Orientation {
    /// The simplest come first.
    pub(super) fn all() -> [Self; 8] {
        [(false, 0), (true, 0), (true, 2), (false, 2), (false, 1), (false, 3), (true, 1), (true, 3)]
            .map(|(is_flipped, turns)| Self { is_flipped, turns })
    }

    pub(super) fn then(self, transform: Transform) -> Self {
        match transform {
            Transform::TurnClockwise => Self { turns: (self.turns + 1) % 4, ..self },
            Transform::FlipSideways => Self { is_flipped: !self.is_flipped, turns: (4 - self.turns) % 4 },
            Transform::FlipUpsideDown => Self { is_flipped: !self.is_flipped, turns: (6 - self.turns) % 4 },
        }
    }

    fn inverse(self) -> Self {
        if self.is_flipped { self } else { Self { turns: (4 - self.turns) % 4, ..self } }
    }

    pub(super) fn transforms(self) -> impl Iterator<Item = Transform> {
        let flip = self.is_flipped.then_some(Transform::FlipSideways);
        flip.into_iter().chain((0..self.turns).map(|_| Transform::TurnClockwise))
    }

    pub(super) fn apply(self, step: IVec2) -> IVec2 {
        let flipped = if self.is_flipped { step.with_x(-step.x) } else { step };
        (0..self.turns).fold(flipped, |step, _| step.perp())
    }
}

/// A block of cells that was lifted and put down again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(super) from: Rect,
    pub(super) orientation: Orientation,
    /// Added to a position once it is flipped and turned.
    pub(super) offset: IVec2,
}

impl Move {
    /// The move that leaves the block's top left corner on `corner`.
    pub(super) fn onto(from: Rect, orientation: Orientation, corner: IVec2) -> Self {
        let in_place = Self { from, orientation, offset: IVec2::ZERO };
        Self { offset: corner - in_place.to().corner(), ..in_place }
    }

    /// Another area, carried in the same way.
    pub(super) fn of_area(self, from: Rect) -> Self {
        Self { from, ..self }
    }

    pub(super) fn inverse(self) -> Self {
        Self::onto(self.to(), self.orientation.inverse(), self.from.corner())
    }

    pub(super) fn carry(self, at: IVec2) -> IVec2 {
        self.orientation.apply(at) + self.offset
    }

    pub(super) fn to(self) -> Rect {
        Rect::spanning(self.carry(self.from.corner()), self.carry(self.from.corner() + self.from.size() - 1))
    }
}

/// Positions are in the grid as it was just before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Every cell moved by the same offset, as rows and columns came or went at the top and left.
    Shift(IVec2),
    Move(Move),
    /// All but this area was erased.
    Crop(Rect),
    /// The area was emptied, perhaps to be pasted elsewhere.
    Cut(Rect),
    /// Cells may have moved in any way. The number identifies the change.
    Unknown(u64),
    Undone(Box<Action>),
}

impl Action {
    fn inverse(&self) -> Self {
        match self {
            Self::Shift(shift) => Self::Shift(-*shift),
            Self::Move(block) => Self::Move(block.inverse()),
            Self::Undone(action) => (**action).clone(),
            _ => Self::Undone(Box::new(self.clone())),
        }
    }
}

/// The actions that lead from one version of a map to another. Painting leaves none, since it moves no cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trail(Vec<Action>);

impl Trail {
    pub fn of(actions: impl IntoIterator<Item = Action>) -> Self {
        let mut trail = Self::default();
        actions.into_iter().for_each(|action| trail.push(action));
        trail
    }

    pub fn shifted(by: IVec2) -> Self {
        Self::of([Action::Shift(by)])
    }

    /// The trail of a change that has no history.
    pub fn unknown() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self::of([Action::Unknown(COUNT.fetch_add(1, Ordering::Relaxed))])
    }

    pub(super) fn actions(&self) -> &[Action] {
        &self.0
    }

    /// An action that undoes the last one takes it off the trail.
    pub(super) fn push(&mut self, action: Action) {
        if action != Action::Shift(IVec2::ZERO) && self.0.pop_if(|last| last.inverse() == action).is_none() {
            self.0.push(action);
        }
    }

    pub fn then(&self, next: &Self) -> Self {
        Self::of(self.0.iter().chain(&next.0).cloned())
    }

    pub fn reversed(&self) -> Self {
        Self::of(self.0.iter().rev().map(Action::inverse))
    }
}
