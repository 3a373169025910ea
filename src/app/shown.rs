//! The one owner of what is on the screen.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use super::browsing::{Target, Trial};
use super::event::Reload;
use super::latest::Latest;
use super::notices::Notices;
use super::reload_notice::describe_reload;
use super::workspace::Workspace;
use super::{UnsavedLevel, View, progress_through};
use crate::app::BufferText;
use crate::app::overlay::{Banner, Flash, Tone};
use crate::editor::{Alignment, Difference};
use crate::engine::game::{EffectOnPlayer, World};
use crate::engine::render::Look;
use crate::format::cub::{Map, Run};
use crate::format::geometry::Pose;
use crate::level::Level;

const FLASH_TIME: Duration = Duration::from_millis(900);
const FLASH_ALPHA: f64 = 230.0;

pub struct Shown {
    pub world: World,
    showing: Showing,
    /// Counts the maps that have been shown.
    version: u64,
    /// The picture that is being chosen. The document knows nothing of it.
    trial: Option<Trial>,
    trial_request: Latest<Trial>,
    trial_look: Option<Look>,
    /// A reload changed these cells, at this time.
    flashing_cells: Vec<IVec2>,
    flash_start: Duration,
    error_banner: Option<Banner>,
    pub unreadable_banner: Option<Banner>,
    project_file_banner: Option<Banner>,
}

/// Which text the world is made from.
enum Showing {
    Document,
    /// The document has errors, so the player keeps the level from before them.
    LastGoodLevel(HiddenDocument),
    /// A text editor's unsaved text. Changes to the document reach the screen with the next preview.
    UnsavedText(Arc<BufferText>, HiddenDocument),
}

/// The document, while the screen shows something else.
struct HiddenDocument {
    level: Arc<Level>,
    difference_from_screen: Difference,
}

impl Shown {
    pub(super) fn new(level: Arc<Level>) -> Self {
        Self {
            world: World::new(level),
            showing: Showing::Document,
            version: 0,
            trial: None,
            trial_request: Latest::default(),
            trial_look: None,
            flashing_cells: Vec::new(),
            flash_start: Duration::ZERO,
            error_banner: None,
            unreadable_banner: None,
            project_file_banner: None,
        }
    }

    /// Shows another map. A reply about the old one may still come, and must not be mistaken for one about the new.
    pub(super) fn open(&mut self, level: Arc<Level>) {
        self.end_trial();
        *self = Self {
            version: self.version + 1,
            trial_request: mem::take(&mut self.trial_request),
            ..Self::new(level)
        };
    }

    pub(super) fn version(&self) -> u64 {
        self.version
    }

    pub(super) fn shows_the_document(&self) -> bool {
        matches!(self.showing, Showing::Document)
    }

    /// The map on screen, while the document is held back for its errors.
    pub(super) fn last_good_map(&self) -> Option<&Arc<Map>> {
        matches!(self.showing, Showing::LastGoodLevel(_)).then(|| self.world.map())
    }

    pub(super) fn unsaved_text(&self) -> Option<&Arc<BufferText>> {
        match &self.showing {
            Showing::UnsavedText(text, _) => Some(text),
            _ => None,
        }
    }

    pub fn show_trial(&mut self, trial: Trial) {
        self.trial = Some(trial);
    }

    /// Returns the trial whose look must now be requested, if any, and the version to pass to `finish_trial_request`.
    pub(super) fn start_trial_request(&mut self) -> Option<(Trial, u64)> {
        let trial = self.trial.clone()?;
        self.trial_request.start(&trial).then_some((trial, self.version))
    }

    pub(super) fn finish_trial_request(&mut self, version: u64, look: Option<Look>) {
        let trial = self.trial_request.finish();
        if self.trial.is_some() && self.version == version {
            self.trial_request.set_answered(trial);
            self.trial_look = look;
        }
    }

    pub fn end_trial(&mut self) {
        self.trial = None;
        self.trial_look = None;
        self.trial_request.set_answered(None);
    }

    /// What the 3D view is drawn with.
    pub fn look(&self) -> &Look {
        self.trial_look.as_ref().unwrap_or(self.world.look())
    }

    /// Where the 3D view looks. A wall's texture can be tried only by looking its way.
    pub fn pose_for(&self, player: Pose) -> Pose {
        let Some(Target::Setting(key)) = self.trial.as_ref().map(|trial| trial.target) else { return player };
        let Some(facing) = self.world.map().dialect().wall_sides.direction_to_see(key) else { return player };
        Pose { position: player.position, ..Pose::on(player.cell(), facing) }
    }

    pub fn banner(&self) -> Option<&Banner> {
        let is_fixed_by_unsaved_text = self.has_unsaved_text() && !self.world.level().report.is_broken();
        if is_fixed_by_unsaved_text {
            return self.banner_about_files();
        }
        self.banner_about_files().or(self.error_banner.as_ref())
    }

    /// The editor lists the map's own problems, so it shows only this banner.
    pub(super) fn banner_about_files(&self) -> Option<&Banner> {
        self.unreadable_banner.as_ref().or(self.project_file_banner.as_ref())
    }

    pub(super) fn update_error_banner(&mut self, file_name: &str, level: &Level, editor_key: &str) {
        let mut advice = format!("Fix the file, or press {editor_key} to edit it here.");
        if self.last_good_map().is_some() {
            advice.insert_str(0, "This is the last good level. ");
        }
        self.error_banner = Banner::of_first_error(file_name, level, &advice);
        self.project_file_banner = level.setup.project.broken_file.as_ref().map(|broken_file| {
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
        warn_if_the_player_was_moved(effect, notices);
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
        self.version += 1;
        self.flashing_cells.clear();
        // A look is for one legend.
        if map.grid.legend() != self.world.map().grid.legend() {
            self.trial_look = None;
            self.trial_request.set_answered(None);
        }
        let effect = self.world.replace_map(map.clone(), |cell| alignment.moved(cell));
        warn_if_the_player_was_moved(effect, notices);
    }

    pub(super) fn show_check(&mut self, level: &Arc<Level>) {
        match &mut self.showing {
            Showing::Document => self.world.apply_level(level.clone()),
            Showing::LastGoodLevel(document) | Showing::UnsavedText(_, document) => {
                document.level = level.clone()
            }
        }
    }

    /// The user is about to edit, so they must see the document's cells where they are, however broken it is.
    pub(super) fn catch_up(&mut self, now: Duration, notices: &mut Notices) {
        if let Showing::UnsavedText(_, document) = &self.showing
            && document.difference_from_screen.alignment.moves_nothing()
        {
            return;
        }
        if let Showing::LastGoodLevel(document) | Showing::UnsavedText(_, document) =
            mem::replace(&mut self.showing, Showing::Document)
        {
            self.show_level(&document.level, &document.difference_from_screen, now, notices);
        }
    }

    pub(super) fn has_unsaved_text(&self) -> bool {
        self.unsaved_text().is_some()
    }

    pub(super) fn show_unsaved_text(
        &mut self,
        unsaved: &UnsavedLevel,
        workspace: &Workspace,
        difference_to_document: Difference,
        now: Duration,
        notices: &mut Notices,
    ) {
        let document = HiddenDocument {
            level: workspace.level().clone(),
            difference_from_screen: difference_to_document,
        };
        self.showing = Showing::UnsavedText(unsaved.text.clone(), document);
        self.show_level(&unsaved.level, &unsaved.difference_from_screen, now, notices);
    }

    /// Goes back to the document. If the text was saved broken, that is held back like any broken save.
    pub(super) fn drop_unsaved_text(
        &mut self,
        workspace: &Workspace,
        difference_to_document: Difference,
        view: View,
        now: Duration,
        notices: &mut Notices,
    ) {
        if !self.has_unsaved_text() {
            return;
        }
        let level = workspace.level();
        if self.should_hold_back(level, view) {
            self.showing = Showing::LastGoodLevel(HiddenDocument {
                level: level.clone(),
                difference_from_screen: difference_to_document,
            });
            return;
        }
        self.showing = Showing::Document;
        // For a moment after an edit, the last check is of an older map than the document.
        self.show_map(workspace.map(), &difference_to_document.alignment, notices);
        self.world.apply_level(level.clone());
        self.flashing_cells = difference_to_document.cells;
        self.flash_start = now;
    }

    fn should_hold_back(&self, level: &Level, view: View) -> bool {
        view == View::Playing && level.report.is_broken() && !self.world.level().report.is_broken()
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

    /// Shows a reload or holds it back, and tells the user which. Returns whether there was anything to report.
    pub(super) fn take_reload(
        &mut self,
        reload: &Reload,
        file_name: &str,
        view: View,
        now: Duration,
        notices: &mut Notices,
    ) -> bool {
        // The editor may have been opened since the merge was asked for, and then the screen has caught up.
        let difference = match (&self.showing, &reload.difference_from_last_good_map) {
            (Showing::LastGoodLevel(_), Some(difference)) => difference,
            _ => &reload.difference_from_document,
        };
        let is_held_back = self.should_hold_back(&reload.level, view);
        let notice = describe_reload(reload, file_name, difference.count, self.world.level());
        if is_held_back {
            log::warn!("{file_name} is not reloaded: it has {}", reload.level.report.summary());
            notices.remove_info();
        } else if let Some(notice) = &notice {
            notices.show_and_log(Tone::Plain, notice);
        }
        let level = reload.level.clone();
        if let Showing::UnsavedText(_, document) = &mut self.showing {
            document.level = level;
        } else if is_held_back {
            self.showing =
                Showing::LastGoodLevel(HiddenDocument { level, difference_from_screen: difference.clone() });
        } else {
            self.showing = Showing::Document;
            self.show_level(&level, difference, now, notices);
        }
        is_held_back || notice.is_some()
    }
}

fn warn_if_the_player_was_moved(effect: EffectOnPlayer, notices: &mut Notices) {
    if effect != EffectOnPlayer::Undisturbed {
        notices.show(Tone::Warning, "You were inside a wall, so you were moved to the nearest floor");
    }
}
