//! The card at the end of a level. The keys of the playing view still work under it, and walking off closes it.

use std::time::Duration;

use glam::IVec2;

use super::{
    Stopwatch, closes_every_menu, command_buttons, hints_and_messages, name_of_the_next_step,
    take_the_next_step,
};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::{Command, Device, HintLine, Scope};
use crate::app::overlay::theme;
use crate::app::screens::playing::TakenItem;
use crate::app::screens::{Handling, Screen};
use crate::app::widgets::{Size, Ui};
use crate::app::{FinishedRun, Request, progress_through};
use crate::engine::game::{Fairness, Tally, viewpoint};
use crate::format::geometry::{Pose, Rect};

const DARKNESS: f64 = 130.0;
const DARKENING_TIME: Duration = Duration::from_millis(400);
/// The player is still steering as the card comes up, and that must not close it.
const TIME_TO_NOTICE: Duration = Duration::from_millis(1000);

/// The level has just been won at this cell, which is its exit or its last item.
pub fn show_card(cell: IVec2, context: &mut Context) {
    let world = &context.shown.world;
    let time = world.progress().clock;
    let why_it_does_not_count = why_the_run_does_not_count(context);
    let run = FinishedRun {
        level: world.level().clone(),
        time,
        counts_for_a_best_time: why_it_does_not_count.is_none(),
    };
    let screen = Card {
        time,
        does_count: run.counts_for_a_best_time,
        best_time: None,
        is_a_new_best: false,
        remark: why_it_does_not_count.unwrap_or_default().into(),
        last_item: TakenItem::just_now(cell, context),
        treasure: world.progress().treasure,
        secrets: world.secrets(),
        opened_at: context.now,
        view_of_the_exit: world
            .player()
            .filter(|_| world.grid().kind(cell).behavior.exit)
            .and_then(|player| viewpoint(world.grid(), cell, player)),
    };
    if world.fairness() != Fairness::Watched {
        context.request(Request::RecordRun(run));
    }
    context.open(screen);
}

fn why_the_run_does_not_count(context: &Context) -> Option<&'static str> {
    let fairness = context.shown.world.fairness();
    if fairness == Fairness::Watched {
        return Some("The game played this run, so it does not count.");
    }
    if context.workspace.is_unsaved() || context.shown.has_unsaved_text() {
        return Some("No best time: the map has unsaved edits.");
    }
    if fairness == Fairness::ShortCut {
        return Some("Only a full run on an unchanged map counts.");
    }
    None
}

struct Card {
    time: Duration,
    does_count: bool,
    /// Set, with the next two, when the host replies.
    best_time: Option<Duration>,
    is_a_new_best: bool,
    remark: String,
    last_item: Option<TakenItem>,
    treasure: Tally,
    secrets: Tally,
    opened_at: Duration,
    /// The player stands inside the exit, where its picture would fill the view.
    view_of_the_exit: Option<Pose>,
}

impl Card {
    fn compare_with(&mut self, earlier_best: Option<Duration>) {
        self.best_time = earlier_best;
        if !self.does_count {
            return;
        }
        self.is_a_new_best = earlier_best.is_none_or(|best| self.time < best);
        self.remark = match earlier_best {
            None => "Your first time here. Can you beat it?".into(),
            Some(best) if self.is_a_new_best => format!("A new best time! It was {}.", Stopwatch(best)),
            Some(best) => format!("{:.2} s behind your best.", (self.time - best).as_secs_f64()),
        };
        if self.is_a_new_best {
            self.best_time = Some(self.time);
        }
    }
}

impl Screen for Card {
    fn scope(&self) -> Scope {
        Scope::Card
    }

    fn viewpoint(&self) -> Option<Pose> {
        self.view_of_the_exit
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        if ui.take_go_back() {
            context.close_screen();
        }
        if let Some(pickup) = self.last_item.and_then(|item| item.at(context.now)) {
            pickup.draw(&mut ui.canvas, &context.shown.world);
        }
        ui.darken(
            (progress_through(context.now, self.opened_at, DARKENING_TIME).unwrap_or(1.0) * DARKNESS) as u8,
        );
        let line_height = ui.canvas.line_height();
        let tallies = [("◆ Treasure", self.treasure), ("★ Secrets", self.secrets)];
        let tallies = || tallies.into_iter().filter(|(_, tally)| tally.total > 0);
        let tally_lines = if tallies().count() > 0 { 3 } else { 0 };
        let mut rest = ui.window().centred(IVec2::new(27, 15 + tally_lines) * line_height);
        rest.y -= line_height;
        let panel = rest.inset(-line_height * 3 / 2);
        ui.panel(panel, theme::RAISED);
        ui.canvas.fill(Rect { height: line_height / 4, ..panel }, theme::ACCENT);

        let plain = |color| Size::Plain.colored(color).centred();
        let large = |color| Size::Large.colored(color).centred();
        ui.label(
            rest.cut_top(ui.lines(1.2)),
            plain(theme::ACCENT),
            format_args!("{} COMPLETE", context.level_number()),
        );
        ui.label_to_fit(rest.cut_top(ui.lines(3.2)), large(theme::TEXT), context.level_title());
        rest.cut_top(line_height / 3);
        ui.canvas.fill(Rect { height: ui.canvas.hairline(), ..rest.cut_top(ui.lines(0.9)) }, theme::RAISED);

        let best_color = if self.is_a_new_best { theme::GOOD } else { theme::DIM };
        let times = rest.cut_top(ui.lines(4.0));
        for (index, (label, time, color)) in
            [("Time", Some(self.time), theme::TEXT), ("Best", self.best_time, best_color)]
                .into_iter()
                .enumerate()
        {
            let mut column = times.column(index, 2, 0);
            ui.label(column.cut_top(ui.lines(1.2)), plain(theme::DIM), label);
            match time {
                Some(time) => ui.label(column, large(color), Stopwatch(time)),
                None => ui.label(column, large(color), "–"),
            };
        }
        ui.label_to_fit(rest.cut_top(ui.lines(2.2)), plain(best_color), &self.remark);
        let tally_row = rest.cut_top(tally_lines * line_height);
        for (index, (label, Tally { found, total })) in tallies().enumerate() {
            let color = if found == total { theme::GOOD } else { theme::TEXT };
            let column = tally_row.column(index, tallies().count(), 0);
            ui.label(column, Size::Medium.colored(color).centred(), format_args!("{label} {found}/{total}"));
        }
        rest.cut_top(line_height);
        let next_step = name_of_the_next_step(context).unwrap_or("continue");
        let buttons =
            [(Command::Confirm, next_step), (Command::RestartLevel, "again"), (Command::Pause, "menu")];
        command_buttons(ui, rest.cut_top(ui.lines(2.2)), &buttons, context);
        hints_and_messages(ui, HintLine::Card, context);
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        use Command::*;
        let has_been_noticed = context.now >= self.opened_at + TIME_TO_NOTICE;
        match command {
            // A moment ago, these buttons and taps were for doors and the minimap.
            Confirm | RestartLevel if !has_been_noticed && context.keymap.device() != Device::Keyboard => {}
            Confirm | FinishLevel => {
                context.close_screen();
                if name_of_the_next_step(context).is_some() {
                    take_the_next_step(context);
                }
            }
            WalkForward | WalkBack | WalkLeft | WalkRight | TurnLeft | TurnRight | UseDoor => {
                if has_been_noticed {
                    context.close_screen();
                }
            }
            RestartLevel | WatchSolution => {
                context.close_screen();
                return Handling::PassedDown;
            }
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        match *event {
            Event::EarlierBestTime { of_run, best_time } if of_run == self.time => {
                self.compare_with(best_time)
            }
            // Whoever changes the map wants to see it.
            Event::Edited { .. } | Event::Reloaded(_) => context.close_screen(),
            _ if closes_every_menu(event) => context.close_screen(),
            _ => {}
        }
    }

    fn next_change(&self, context: &Context) -> Option<Duration> {
        let is_darkening = context.now < self.opened_at + DARKENING_TIME;
        let is_sparkling = self.last_item.is_some_and(|item| item.at(context.now).is_some());
        if is_darkening || is_sparkling { Some(context.now) } else { None }
    }
}
