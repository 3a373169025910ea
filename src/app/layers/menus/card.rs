//! The card at the end of a level. The keys of the playing view still work under it, and to walk off closes it.

use std::time::Duration;

use glam::IVec2;

use super::{
    closes_every_menu, draw_hints_and_messages, name_of_the_next_step, take_the_next_step,
    use_the_mouse_on_a_card,
};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::layers::playing::TakenItem;
use crate::app::layers::{Handling, Layer, Painter};
use crate::app::{FinishedRun, Mouse, progress_through};
use crate::keymap::{Command, Device, HintLine, Scope};
use crate::overlay::{Card, CardLayout, KeyButton, Stopwatch};

const DARKENING_TIME: Duration = Duration::from_millis(400);
/// The player is still steering as the card comes up, and that must not close it.
const TIME_TO_NOTICE: Duration = Duration::from_millis(1000);
const BUTTON_COMMANDS: [Command; 3] = [Command::Confirm, Command::RestartLevel, Command::Pause];

/// The last item has just been taken.
pub fn show_card(last_item: IVec2, context: &mut Context) {
    let world = &context.shown.world;
    let time = world.progress().clock;
    let why_it_does_not_count = why_the_run_does_not_count(context);
    let run = FinishedRun {
        level: world.level().clone(),
        time,
        counts_for_a_best_time: why_it_does_not_count.is_none(),
    };
    let layer = CardLayer {
        time,
        does_count: run.counts_for_a_best_time,
        best_time: None,
        is_a_new_best: false,
        remark: why_it_does_not_count.unwrap_or_default().into(),
        last_item: TakenItem::just_now(last_item, context),
        opened_at: context.now,
        hovered_button: None,
        is_closed: false,
    };
    context.run_job(
        move |host| host.record_run(&run),
        move |best_time, context| context.announce(Event::EarlierBestTime { of_run: time, best_time }),
    );
    context.open(layer);
}

fn why_the_run_does_not_count(context: &Context) -> Option<&'static str> {
    if context.workspace.is_unsaved() || context.shown.has_unsaved_text() {
        return Some("A map with unsaved edits sets no best time.");
    }
    if !context.shown.world.is_run_fair() {
        return Some("Only a whole run on an unchanged map counts.");
    }
    None
}

struct CardLayer {
    time: Duration,
    does_count: bool,
    /// These three are complete once the host has answered.
    best_time: Option<Duration>,
    is_a_new_best: bool,
    remark: String,
    last_item: Option<TakenItem>,
    opened_at: Duration,
    hovered_button: Option<Command>,
    is_closed: bool,
}

fn layout(context: &Context) -> CardLayout {
    CardLayout::new(context.frame_size, context.character_size.y)
}

impl CardLayer {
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

    fn buttons<'a>(&self, context: &'a Context) -> [KeyButton<'a>; 3] {
        let labels = [name_of_the_next_step(context).unwrap_or("walk on"), "again", "menu"];
        [0, 1, 2].map(|index| KeyButton {
            key: context.keymap.label(BUTTON_COMMANDS[index]),
            label: labels[index],
        })
    }
}

impl Layer for CardLayer {
    fn scope(&self) -> Scope {
        Scope::Card
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        use Command::*;
        let has_been_noticed = context.now >= self.opened_at + TIME_TO_NOTICE;
        match command {
            // On a gamepad, these buttons were for doors and the minimap a moment ago.
            Confirm | RestartLevel if !has_been_noticed && context.keymap.device() == Device::Gamepad => {}
            Confirm | FinishLevel => {
                self.is_closed = true;
                if name_of_the_next_step(context).is_some() {
                    take_the_next_step(context);
                }
            }
            GoBack => self.is_closed = true,
            WalkForward | WalkBack | WalkLeft | WalkRight | TurnLeft | TurnRight | UseDoor => {
                self.is_closed = has_been_noticed;
            }
            RestartLevel => {
                self.is_closed = true;
                return Handling::PassedDown;
            }
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        let buttons = layout(context).buttons.into_iter().zip(BUTTON_COMMANDS);
        use_the_mouse_on_a_card(mouse, buttons, &mut self.hovered_button, context)
    }

    fn is_a_menu(&self) -> bool {
        true
    }

    fn notify(&mut self, event: &Event, _: &mut Context) {
        match *event {
            Event::EarlierBestTime { of_run, best_time } if of_run == self.time => {
                self.compare_with(best_time)
            }
            // Whoever changes the map wants to see it.
            Event::Edited { .. } | Event::Reloaded(_) => self.is_closed = true,
            _ => self.is_closed |= closes_every_menu(event),
        }
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        if let Some(pickup) = self.last_item.and_then(|item| item.at(context.now)) {
            pickup.draw(&mut painter.canvas, &context.shown.world);
        }
        let card = Card {
            layout: layout(context),
            number: context.level_number(),
            title: context.level_title(),
            time: self.time,
            best_time: self.best_time,
            is_a_new_best: self.is_a_new_best,
            remark: &self.remark,
            buttons: self.buttons(context),
            pointer: context.pointer,
            darkening: progress_through(context.now, self.opened_at, DARKENING_TIME).unwrap_or(1.0),
        };
        card.draw(&mut painter.menu_canvas());
        draw_hints_and_messages(HintLine::Card, painter, context);
    }

    fn next_change(&self, context: &Context) -> Option<Duration> {
        let is_darkening = context.now < self.opened_at + DARKENING_TIME;
        let is_sparkling = self.last_item.is_some_and(|item| item.at(context.now).is_some());
        if is_darkening || is_sparkling { Some(context.now) } else { None }
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }

    #[cfg(test)]
    fn menu(&self, context: &Context) -> Option<super::ShownMenu> {
        let labels = self.buttons(context).map(|button| format!("{} {}", button.key, button.label));
        let best_time = self.best_time.map_or("none".into(), |time| Stopwatch(time).to_string());
        let text = format!("{}, best {best_time}. {}", Stopwatch(self.time), self.remark);
        Some(super::ShownMenu {
            name: "card",
            items: labels.into_iter().zip(layout(context).buttons).collect(),
            text,
        })
    }
}
