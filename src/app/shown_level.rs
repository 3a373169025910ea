//! The level on screen. It follows the document, with two exceptions: a player keeps the last good level while a save
//! is broken, and a text editor's unsaved text is shown in the document's place.

use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use super::event::Reload;
use super::notices::Notices;
use super::reload_news::news_of;
use super::workspace::Workspace;
use super::{UnsavedLevel, View, progress_through};
use crate::cub::{Map, Run};
use crate::editor::{Alignment, Difference};
use crate::game::{EffectOnPlayer, World};
use crate::level::Level;
use crate::overlay::{Banner, Flash, Tone};

const FLASH_TIME: Duration = Duration::from_millis(900);
const FLASH_ALPHA: f64 = 230.0;

pub struct ShownLevel {
    pub world: World,
    held_back: Option<HeldBack>,
    /// While unsaved text is shown, this is the document. Its changes then reach the screen with the next preview.
    behind_unsaved_text: Option<HeldBack>,
    /// A reload changed these cells, at this time.
    flashing_cells: Vec<IVec2>,
    flash_start: Duration,
    error_banner: Option<Banner>,
    unreadable_banner: Option<Banner>,
    project_file_banner: Option<Banner>,
}

/// A level that the document has, and the screen has not.
struct HeldBack {
    level: Arc<Level>,
    difference_from_screen: Difference,
}

impl ShownLevel {
    pub(super) fn new(level: Arc<Level>) -> Self {
        Self {
            world: World::new(level),
            held_back: None,
            behind_unsaved_text: None,
            flashing_cells: Vec::new(),
            flash_start: Duration::ZERO,
            error_banner: None,
            unreadable_banner: None,
            project_file_banner: None,
        }
    }

    /// The map on screen, if that is not the document.
    pub(super) fn last_good_map(&self) -> Option<&Arc<Map>> {
        self.held_back.as_ref().map(|_| self.world.map())
    }

    pub fn banner(&self) -> Option<&Banner> {
        let is_mended_by_unsaved_text = self.has_unsaved_text() && !self.world.level().report.has_errors();
        if is_mended_by_unsaved_text {
            return self.banner_about_files();
        }
        self.banner_about_files().or(self.error_banner.as_ref())
    }

    /// The editor lists the map's own problems, so it shows only this banner.
    pub(super) fn banner_about_files(&self) -> Option<&Banner> {
        self.unreadable_banner.as_ref().or(self.project_file_banner.as_ref())
    }

    pub(super) fn unreadable_banner(&self) -> Option<&Banner> {
        self.unreadable_banner.as_ref()
    }

    pub(super) fn set_unreadable_banner(&mut self, banner: Option<Banner>) {
        self.unreadable_banner = banner;
    }

    pub(super) fn update_error_banner(&mut self, file_name: &str, level: &Level, editor_key: &str) {
        let mut advice = format!("Mend the file, or press {editor_key} to edit it here.");
        if self.held_back.is_some() {
            advice.insert_str(0, "This is the last good level. ");
        }
        self.error_banner = Banner::of_first_error(file_name, level, &advice);
        self.project_file_banner = level.setup.broken_file.as_ref().map(|broken_file| {
            let advice = format!("The last good version is in use; {}", broken_file.problem().help);
            Banner::plain(broken_file.to_string(), &advice)
        });
    }

    pub(super) fn flash(&self, now: Duration) -> Flash<'_> {
        match progress_through(now, self.flash_start, FLASH_TIME) {
            Some(progress) => {
                Flash { cells: &self.flashing_cells, alpha: ((1.0 - progress) * FLASH_ALPHA) as u8 }
            }
            None => Flash::default(),
        }
    }

    pub(super) fn show_stroke(&mut self, runs: &[Run], notices: &mut Notices) {
        let effect = self.world.preview_stroke(runs);
        say_if_the_player_had_to_move(effect, notices);
    }

    pub(super) fn show_edit(&mut self, map: &Arc<Map>, alignment: &Alignment, notices: &mut Notices) {
        if self.has_unsaved_text() {
            return;
        }
        let had_a_spawn = self.world.map().grid.spawns().next().is_some();
        self.show_map(map, alignment, notices);
        // Until a map has its first spawn, the player stands on any floor.
        if !had_a_spawn && map.grid.spawns().next().is_some() {
            self.world.restart();
        }
    }

    fn show_map(&mut self, map: &Arc<Map>, alignment: &Alignment, notices: &mut Notices) {
        self.flashing_cells.clear();
        let effect = self.world.replace_map(map.clone(), |cell| alignment.moved(cell));
        say_if_the_player_had_to_move(effect, notices);
    }

    pub(super) fn show_check(&mut self, level: &Arc<Level>) {
        match self.held_back.as_mut().or(self.behind_unsaved_text.as_mut()) {
            Some(held_back) => held_back.level = level.clone(),
            None => self.world.apply_level(level.clone()),
        }
    }

    /// The user is about to edit, so they must see the document, however broken it is.
    pub(super) fn catch_up(&mut self, now: Duration, notices: &mut Notices) {
        let has_cells_elsewhere =
            |document: &mut HeldBack| !document.difference_from_screen.alignment.moves_nothing();
        if let Some(held_back) =
            self.held_back.take().or(self.behind_unsaved_text.take_if(has_cells_elsewhere))
        {
            self.show_level(&held_back.level, &held_back.difference_from_screen, now, notices);
        }
    }

    pub(super) fn has_unsaved_text(&self) -> bool {
        self.behind_unsaved_text.is_some()
    }

    pub(super) fn show_unsaved_text(
        &mut self,
        unsaved: &UnsavedLevel,
        workspace: &Workspace,
        way_back: Difference,
        now: Duration,
        notices: &mut Notices,
    ) {
        self.held_back = None;
        self.behind_unsaved_text =
            Some(HeldBack { level: workspace.level().clone(), difference_from_screen: way_back });
        self.show_level(&unsaved.level, &unsaved.difference_from_screen, now, notices);
    }

    /// Goes back to the document. If the text was saved broken, that is held back like any broken save.
    pub(super) fn drop_unsaved_text(
        &mut self,
        workspace: &Workspace,
        way_back: Difference,
        view: View,
        now: Duration,
        notices: &mut Notices,
    ) {
        if self.behind_unsaved_text.take().is_none() {
            return;
        }
        let level = workspace.level();
        if self.would_be_spoiled_by(level, view) {
            self.held_back = Some(HeldBack { level: level.clone(), difference_from_screen: way_back });
            return;
        }
        // For a moment after an edit, the last check is of an older map than the document.
        self.show_map(workspace.map(), &way_back.alignment, notices);
        self.world.apply_level(level.clone());
        self.flashing_cells = way_back.cells;
        self.flash_start = now;
    }

    fn would_be_spoiled_by(&self, level: &Level, view: View) -> bool {
        view == View::Playing && level.report.has_errors() && !self.world.level().report.has_errors()
    }

    fn show_level(
        &mut self,
        level: &Arc<Level>,
        difference: &Difference,
        now: Duration,
        notices: &mut Notices,
    ) {
        self.show_map(&level.map, &difference.alignment, notices);
        self.world.apply_level(level.clone());
        self.flashing_cells.clone_from(&difference.cells);
        self.flash_start = now;
    }

    /// Shows a reload or holds it back, and tells the user which. Gives whether there was anything to tell.
    pub(super) fn take_reload(
        &mut self,
        reload: &Reload,
        file_name: &str,
        view: View,
        now: Duration,
        notices: &mut Notices,
    ) -> bool {
        // The editor may have been opened since the merge was asked for, and then the screen has caught up.
        let difference = match (self.held_back.take(), &reload.difference_from_last_good_map) {
            (Some(_), Some(difference)) => difference,
            _ => &reload.difference_from_document,
        };
        if self.would_be_spoiled_by(&reload.level, view) {
            log::warn!("{file_name} is not reloaded: it has {}", reload.level.report.summary());
            notices.remove_news();
            match &mut self.behind_unsaved_text {
                Some(document) => document.level = reload.level.clone(),
                None => {
                    let difference_from_screen = difference.clone();
                    self.held_back = Some(HeldBack { level: reload.level.clone(), difference_from_screen });
                }
            }
            return true;
        }
        let news = news_of(reload, file_name, difference.count, self.world.level());
        if let Some(news) = &news {
            notices.show_and_log(Tone::Plain, news);
        }
        match &mut self.behind_unsaved_text {
            Some(document) => document.level = reload.level.clone(),
            None => self.show_level(&reload.level, difference, now, notices),
        }
        news.is_some()
    }
}

fn say_if_the_player_had_to_move(effect: EffectOnPlayer, notices: &mut Notices) {
    if effect != EffectOnPlayer::Undisturbed {
        notices.show(Tone::Warning, "You were walled in, so you have moved to the nearest floor");
    }
}
