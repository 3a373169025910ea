//! Describes what a reload has changed.

use super::event::Reload;
use crate::check::counted;
use crate::format::cub::KindTexture;
use crate::level::Level;
use crate::level::guess;
use crate::level::project::{self, Setup};

/// What a reload changed, in a line. `None` if it changed nothing.
pub(super) fn describe_reload(
    reload: &Reload,
    file_name: &str,
    changed_cells: usize,
    old_level: &Level,
) -> Option<String> {
    if reload.is_expected {
        return None;
    }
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
    if let Some(notice) = describe_dialect_change(&old_level.setup, &reload.level.setup) {
        let is_clean = report.problems.is_empty();
        return Some(if is_clean {
            notice
        } else {
            format!("{notice}; {file_name} has {}", report.summary())
        });
    }
    let textures = changed_texture_paths(old_level, &reload.level);
    if !textures.is_empty() {
        return Some(format!("Reloaded {}{problems}", textures.join(", ")));
    }
    if reload.had_errors && !report.is_broken() {
        return Some(format!("{file_name} is fixed{problems}"));
    }
    None
}

fn describe_dialect_change(old: &Setup, new: &Setup) -> Option<String> {
    if old == new || new.project.broken_file.is_some() {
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
        if let Some(path) = &kind.behavior.used_texture
            && old.textures.used_of_kind(kind.symbol) != new.textures.used_of_kind(kind.symbol)
        {
            paths.extend(path.file_name().map(|name| name.display().to_string()));
        }
    }
    paths.sort();
    paths.dedup();
    paths
}
