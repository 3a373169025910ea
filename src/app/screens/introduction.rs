//! How a level is announced as it opens.

use std::time::Duration;

use crate::app::context::{Context, View};
use crate::app::overlay::{Tone, theme};
use crate::app::progress_through;
use crate::app::widgets::{Size, Ui};
use crate::format::geometry::Rect;

const READING_TIME: Duration = Duration::from_millis(3800);
const FADING_TIME: Duration = Duration::from_millis(600);
const GROUND_ALPHA: f64 = 190.0;
/// The ground fades out at each side in this many steps.
const FADING_STEPS: i32 = 48;

/// The large title that a level with a look and a title opens with.
pub struct Introduction {
    caption: String,
    goal: String,
    fades_at: Duration,
}

impl Introduction {
    /// Any other level gets a notice, if there is anything to say.
    pub fn begin(context: &mut Context) -> Option<Self> {
        let level = context.workspace.level();
        let goal = level.goal();
        let has_a_title = level.setup.title.is_some();
        if has_a_title
            && context.view == View::Playing
            && (context.campaign().is_some() || !context.shown.world.is_plain())
        {
            let number = (context.workspace.map_count() > 1).then(|| context.level_number().to_string());
            let caption =
                Vec::from_iter(context.campaign_title().map(String::from).into_iter().chain(number))
                    .join(" · ");
            return Some(Self { caption, goal, fades_at: context.now + READING_TIME });
        }
        let number = context.workspace.place;
        let title = context.level_title();
        let text = if number.count > 1 && context.view == View::Editing {
            format!("Level {} of {}: {title}", number.index + 1, number.count)
        } else if number.count > 1 {
            format!("Level {} of {}, {title}: {goal}", number.index + 1, number.count)
        } else if has_a_title {
            format!("{title}: {goal}")
        } else {
            level.setup.goal.clone()?
        };
        context.notices.show(Tone::Plain, text);
        None
    }

    pub fn draw(&self, ui: &mut Ui, context: &Context) {
        let Some(progress) = progress_through(context.now, self.fades_at, FADING_TIME) else { return };
        let (opacity, title, mut window) = (1.0 - progress, context.level_title(), ui.window());
        let widest = ui
            .width_of(Size::Large, title)
            .max(ui.width_of(Size::Plain, &self.goal))
            .max(ui.width_of(Size::Plain, &self.caption));
        // The hints, and the prompt to open a door, lie below.
        window.cut_bottom(ui.lines(5.0));
        let mut rest =
            window.cut_bottom(ui.lines(7.0)).inset_x(((window.width - widest) / 2).max(ui.lines(1.0)));
        draw_ground(ui, rest, opacity * GROUND_ALPHA);

        let style = |size: Size, color| size.colored(color).centred().faded_to((opacity * 255.0) as u8);
        rest.cut_top(ui.lines(0.7));
        let caption = rest.cut_top(ui.lines(1.2));
        ui.label_to_fit(caption, style(Size::Plain, theme::ACCENT), &self.caption);
        ui.label_to_fit(rest.cut_top(ui.lines(3.0)), style(Size::Large, theme::TEXT), title);
        ui.label_to_fit(rest.cut_top(ui.lines(1.2)), style(Size::Plain, theme::TEXT), &self.goal);
    }

    pub fn next_change(&self, now: Duration) -> Option<Duration> {
        progress_through(now, self.fades_at, FADING_TIME).map(|_| self.fades_at.max(now))
    }
}

fn draw_ground(ui: &mut Ui, rect: Rect, alpha: f64) {
    ui.canvas.tint(rect, theme::FIELD, alpha as u8);
    let width = (ui.canvas.line_height() / 5).max(1);
    for step in 0..FADING_STEPS {
        let nearness = 1.0 - f64::from(step) / f64::from(FADING_STEPS);
        let eased = nearness * nearness * (3.0 - 2.0 * nearness);
        for x in [rect.x - (step + 1) * width, rect.right() + step * width] {
            ui.canvas.tint(Rect { x, width, ..rect }, theme::FIELD, (alpha * eased) as u8);
        }
    }
}
