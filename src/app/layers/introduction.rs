//! How a level is announced as it opens.

use std::time::Duration;

use super::Painter;
use crate::app::context::{Context, View};
use crate::app::progress_through;
use crate::overlay::{LevelTitle, Tone};

const READING_TIME: Duration = Duration::from_millis(3800);
const FADING_TIME: Duration = Duration::from_millis(600);

/// The large title that a level with a look and a title opens with.
pub struct Introduction {
    goal: String,
    fades_at: Duration,
}

impl Introduction {
    /// Any other level gets a notice, if there is anything to say.
    pub fn begin(context: &mut Context) -> Option<Self> {
        let level = context.workspace.level();
        let goal = level.goal();
        let has_a_title = level.setup.title.is_some();
        if has_a_title && context.view == View::Playing && !context.shown.world.is_plain() {
            return Some(Self { goal, fades_at: context.now + READING_TIME });
        }
        let number = context.level_number();
        let title = context.level_title();
        let text = if number.count > 1 {
            format!("Level {} of {}, {title}: {goal}", number.index + 1, number.count)
        } else if has_a_title {
            format!("{title}: {goal}")
        } else {
            level.setup.goal.clone()?
        };
        context.notices.show(Tone::Plain, text);
        None
    }

    pub fn draw(&self, painter: &mut Painter, context: &Context) {
        let Some(progress) = progress_through(context.now, self.fades_at, FADING_TIME) else { return };
        let title = LevelTitle {
            number: context.level_number(),
            title: context.level_title(),
            goal: &self.goal,
            opacity: 1.0 - progress,
        };
        title.draw(&mut painter.menu_canvas());
    }

    pub fn next_change(&self, now: Duration) -> Option<Duration> {
        progress_through(now, self.fades_at, FADING_TIME).map(|_| self.fades_at.max(now))
    }
}
