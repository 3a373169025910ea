//! Tells the player what a puzzle has done, so that a level can be solved with the sound off.

use std::time::Duration;

use glam::IVec2;

use crate::app::overlay::{Canvas, Caption, Icons, Lacking, PuzzlePanels, The, name_of_giver};
use crate::app::progress_through;
use crate::app::widgets::Ui;
use crate::engine::game::{Happening, Lack, What, World};
use crate::format::cub::Role;

const TIME_TO_NOTICE: Duration = Duration::from_millis(2000);
const CAPTION_TIME_PER_CHARACTER: Duration = Duration::from_millis(50);
/// About 90 words a minute.
const SIGN_TIME_PER_CHARACTER: Duration = Duration::from_millis(120);
/// A sign stays for as long as the player is this near to it.
const READING_DISTANCE: f64 = 1.6;
/// It goes at once if the player is this far from it.
const LEAVING_DISTANCE: f64 = 5.0;
const FLASH_TIME: Duration = Duration::from_millis(400);
const FLASH_COLOR: u32 = 0xCFE4FF;
const FLASH_ALPHA: f64 = 220.0;

#[derive(Default)]
pub struct Captions {
    icons: Icons,
    /// The caption and the sign each have the time at which they expire.
    caption: Option<(Caption, Duration)>,
    sign: Option<(IVec2, Duration)>,
    teleported_at: Option<Duration>,
}

impl Captions {
    /// Takes all that happened at one moment.
    pub fn take(&mut self, happenings: &[Happening], world: &World, now: Duration) {
        let end_of = |text: &str, pace: Duration| now + TIME_TO_NOTICE + pace * text.chars().count() as u32;
        if let Some(caption) = caption_for(happenings, world) {
            let end = end_of(&caption.text, CAPTION_TIME_PER_CHARACTER);
            self.caption = Some((caption, end));
        }
        for &Happening { what, cell } in happenings {
            let kind = world.grid().kind(cell);
            match (what, &kind.behavior.says) {
                (What::Teleported, _) => self.teleported_at = Some(now),
                (What::SignRead, _)
                    if self.shown_sign(world, now) == Some(cell) && !kind.role.is_walkable() =>
                {
                    self.sign = None
                }
                (What::SignRead, Some(text)) => {
                    self.sign = Some((cell, end_of(text, SIGN_TIME_PER_CHARACTER)))
                }
                _ => {}
            }
        }
    }

    pub fn shown_sign(&self, world: &World, now: Duration) -> Option<IVec2> {
        let (cell, end) = self.sign?;
        let distance = world.player()?.position.distance(cell.as_dvec2() + 0.5);
        // A sign on the floor is read in passing.
        let has_left = distance > LEAVING_DISTANCE && !world.grid().role(cell).is_walkable();
        (distance < READING_DISTANCE || (now < end && !has_left)).then_some(cell)
    }

    pub fn shown_caption(&self, now: Duration) -> Option<&Caption> {
        self.caption.as_ref().filter(|(_, end)| now < *end).map(|(caption, _)| caption)
    }

    pub fn draw_flash(&self, canvas: &mut Canvas, now: Duration) {
        if let Some(progress) = self.flash_progress(now) {
            canvas.tint(canvas.rect(), FLASH_COLOR, ((1.0 - progress).powi(2) * FLASH_ALPHA) as u8);
        }
    }

    fn flash_progress(&self, now: Duration) -> Option<f64> {
        progress_through(now, self.teleported_at?, FLASH_TIME)
    }

    pub fn show(&mut self, ui: &mut Ui, world: &World, now: Duration) {
        self.caption.take_if(|(_, end)| *end <= now);
        if self.shown_sign(world, now).is_none() {
            self.sign = None;
        }
        // The prompt and the hints lie below.
        let mut bottom = ui.window().bottom() - ui.lines(4.5);
        let gap = ui.lines(0.5);
        let mut panels =
            PuzzlePanels { size: ui.window().size(), canvas: &mut ui.canvas, icons: &mut self.icons, world };
        panels.draw_holdings();
        if let Some(kind) = self.sign.map(|(cell, _)| world.grid().kind(cell))
            && let Some(text) = &kind.behavior.says
        {
            bottom = panels.draw_sign(kind.name.as_deref(), text, bottom) - gap;
        }
        if let Some((caption, _)) = &self.caption {
            panels.draw_caption(caption, bottom);
        }
    }

    pub fn next_change(&self, now: Duration) -> Option<Duration> {
        if self.flash_progress(now).is_some() {
            return Some(now);
        }
        let ends = [self.caption.as_ref().map(|(_, end)| *end), self.sign.map(|(_, end)| end)];
        ends.into_iter().flatten().filter(|&end| end > now).min()
    }
}

/// The caption for the most important happening.
fn caption_for(happenings: &[Happening], world: &World) -> Option<Caption> {
    let cells_of = |wanted| happenings.iter().filter(move |it| it.what == wanted).map(|it| it.cell);
    let success = |text, symbols| Some(Caption { text, symbols, is_refusal: false });
    for happening in happenings {
        if let What::Refused(lack) = happening.what {
            return Some(refusal(happening.cell, lack, world));
        }
    }
    if let Some(switch) = cells_of(What::SwitchUsed).next() {
        let gates = Vec::from_iter(cells_of(What::DoorOpens).map(|gate| world.grid().kind(gate)));
        let giver = world.grid().kind(switch);
        return match gates[..] {
            [] => success(format!("You have used {}.", The(name_of_giver(giver))), vec![giver.symbol]),
            [gate] if gate.behavior.secret => success("Somewhere, a wall slides open.".into(), Vec::new()),
            [gate] => success(format!("You have opened {}.", The(gate.name())), vec![gate.symbol]),
            [gate, ..] if !gate.behavior.secret && gates.iter().all(|other| other.name() == gate.name()) => {
                success(
                    format!("You have opened {} ({} of them).", The(gate.name()), gates.len()),
                    vec![gate.symbol],
                )
            }
            _ => success(format!("You have opened {} doors.", gates.len()), Vec::new()),
        };
    }
    if let Some(key) = cells_of(What::TokenGained).next().map(|cell| world.grid().kind(cell)) {
        return success(format!("You have found {}.", The(name_of_giver(key))), vec![key.symbol]);
    }
    if cells_of(What::SecretFound).next().is_some() {
        return success("You have found a secret!".into(), Vec::new());
    }
    let progress = world.progress();
    let was_needed = cells_of(What::ItemTaken).any(|cell| world.grid().kind(cell).is_needed_item());
    if was_needed && progress.has_exit && progress.items_left() == 0 {
        return success("That was the last one. Now find the exit.".into(), Vec::new());
    }
    None
}

fn refusal(cell: IVec2, lack: Lack, world: &World) -> Caption {
    let lacking = Lacking(world, lack);
    let start = match world.grid().kind(cell) {
        kind if kind.behavior.exit => "You cannot leave yet",
        kind if kind.role == Role::Door => "Locked",
        _ => "It does not work yet",
    };
    let symbols = lacking.things().filter_map(|(giver, _)| Some(giver?.symbol)).collect();
    Caption { text: format!("{start}. Find {lacking}."), symbols, is_refusal: true }
}
