//! Keeps the solution that the plan shows up to date with the level.

use std::sync::Arc;

use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::overlay::Solution;

#[derive(Default)]
pub(super) struct Solving {
    /// Until the user chooses, it is shown for a level with a puzzle, or in a campaign.
    is_shown: Option<bool>,
    /// It may be of an older level, for a moment after each edit.
    last: Option<Arc<Solution>>,
    is_under_way: bool,
}

impl Solving {
    pub fn is_shown(&self, context: &Context) -> bool {
        self.is_shown
            .unwrap_or(!context.workspace.level().puzzle().is_empty() || context.campaign().is_some())
    }

    pub fn toggle(&mut self, context: &mut Context) {
        self.is_shown = Some(!self.is_shown(context));
        self.update(context);
    }

    pub fn solution(&self, context: &Context) -> Option<&Solution> {
        self.last.as_deref().filter(|_| self.is_shown(context))
    }

    pub fn notify(&mut self, event: &Event, context: &mut Context) {
        match event {
            Event::Solved(solution) => (self.last, self.is_under_way) = (Some(solution.clone()), false),
            // It would be drawn in the wrong place.
            Event::Edited { alignment, .. } if !alignment.moves_nothing() => self.last = None,
            Event::MapOpened => self.last = None,
            Event::Checked | Event::Reloaded(_) | Event::ViewChanged(_) => {}
            _ => return,
        }
        self.update(context);
    }

    /// Only one is worked out at a time, so that a fast stroke leaves no backlog.
    fn update(&mut self, context: &mut Context) {
        let level = context.workspace.level().clone();
        let is_current = self.last.as_ref().is_some_and(|last| Arc::ptr_eq(&last.level, &level));
        if is_current || self.is_under_way || context.view != View::Editing || !self.is_shown(context) {
            return;
        }
        self.is_under_way = true;
        context.run_errand(
            |_| Arc::new(Solution::new(level)),
            |solution, context| context.announce(Event::Solved(solution)),
        );
    }
}
