//! The level on screen. It follows the document, except that a player keeps the last good level while a save is broken.

use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use super::event::Reload;
use super::notices::Notices;
use super::{View, progress_through};
use crate::check::counted;
use crate::cub::{KindTexture, Map, Run};
use crate::editor::{Alignment, Difference};
use crate::game::{EffectOnPlayer, World};
use crate::guess;
use crate::level::Level;
use crate::overlay::{Banner, Flash, Tone};
use crate::project::{self, Setup};

const FLASH_TIME: Duration = Duration::from_millis(900);
const FLASH_ALPHA: f64 = 230.0;

pub struct ShownLevel {
    pub world: World,
    held_back: Option<HeldBack>,
    /// A reload changed these cells, at this time.
    flashing_cells: Vec<IVec2>,
    flash_start: Duration,
    error_banner: Option<Banner>,
    unreadable_banner: Option<Banner>,
    project_file_banner: Option<Banner>,
}

/// A broken save that the document has, and the screen has not.
struct HeldBack {
    level: Arc<Level>,
    difference_from_screen: Difference,
}

impl ShownLevel {
    pub(super) fn new(level: Arc<Level>) -> Self {
        Self {
            world: World::new(level),
            held_back: None,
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
        match &mut self.held_back {
            Some(held_back) => held_back.level = level.clone(),
            None => self.world.apply_level(level.clone()),
        }
    }

    /// The user is about to edit, so they must see the document, however broken it is.
    pub(super) fn catch_up(&mut self, now: Duration, notices: &mut Notices) {
        if let Some(held_back) = self.held_back.take() {
            self.show_level(&held_back.level, &held_back.difference_from_screen, now, notices);
        }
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
        let would_spoil_the_level =
            reload.level.report.has_errors() && !self.world.level().report.has_errors();
        if would_spoil_the_level && view == View::Playing {
            log::warn!("{file_name} is not reloaded: it has {}", reload.level.report.summary());
            notices.remove_news();
            self.held_back =
                Some(HeldBack { level: reload.level.clone(), difference_from_screen: difference.clone() });
            return true;
        }
        let news = news_of(reload, file_name, difference.count, self.world.level());
        if let Some(news) = &news {
            notices.show_and_log(Tone::Plain, news);
        }
        self.show_level(&reload.level, difference, now, notices);
        news.is_some()
    }
}

fn say_if_the_player_had_to_move(effect: EffectOnPlayer, notices: &mut Notices) {
    if effect != EffectOnPlayer::Undisturbed {
        notices.show(Tone::Warning, "You were walled in, so you have moved to the nearest floor");
    }
}

/// What a reload changed, in a line. There is none if it changed nothing.
fn news_of(reload: &Reload, file_name: &str, changed_cells: usize, old_level: &Level) -> Option<String> {
    let report = &reload.level.report;
    let problems =
        if report.problems.is_empty() { String::new() } else { format!(" ({})", report.summary()) };
    if reload.has_new_text {
        let verb = if reload.had_unsaved_edits { "Merged with" } else { "Reloaded" };
        if changed_cells == 0 {
            return Some(format!("{verb} {file_name}{problems}"));
        }
        return Some(format!("{verb} {file_name}: {} changed{problems}", counted(changed_cells, "cell")));
    }
    if let Some(news) = news_of_the_dialect(&old_level.setup, &reload.level.setup) {
        return Some(news + &problems);
    }
    let textures = changed_texture_paths(old_level, &reload.level);
    if !textures.is_empty() {
        return Some(format!("Reloaded {}{problems}", textures.join(", ")));
    }
    if reload.had_errors && !report.has_errors() {
        return Some(format!("{file_name} is mended{problems}"));
    }
    None
}

fn news_of_the_dialect(old: &Setup, new: &Setup) -> Option<String> {
    if old == new || new.broken_file.is_some() {
        return None;
    }
    if old.assumptions != new.assumptions {
        return Some(format!("Guessed that {}", guess::listed(&new.assumptions)));
    }
    Some(format!("Reloaded {}", project::FILE_NAME))
}

fn changed_texture_paths(old: &Level, new: &Level) -> Vec<String> {
    let mut paths = Vec::new();
    for setting in &new.map.settings {
        let key = setting.key;
        let has_changed = old.map.value(key) == new.map.value(key)
            && old.textures.frames_of(key) != new.textures.frames_of(key);
        if has_changed {
            paths.extend(setting.paths(&new.map.text));
        }
    }
    for kind in new.map.grid.legend().kinds() {
        if let KindTexture::File(path) = &kind.texture
            && old.textures.of_kind(kind.symbol) != new.textures.of_kind(kind.symbol)
        {
            paths.extend(path.file_name().map(|name| name.display().to_string()));
        }
    }
    paths.sort();
    paths.dedup();
    paths
}
