//! Makes a preview of a text editor's unsaved text. Nothing here writes to disk.

use std::sync::Arc;

use super::Worker;
use super::levels::LoadedLevel;
use crate::app::BufferText;
use crate::app::{BufferPositions, Obstacle, Preview, PreviewRequest, UnsavedLevel, View};
use crate::editor::{self, Difference, Side, Trail};
use crate::format::cub::{self, Map};

/// The result of applying a buffer's edits to the document.
#[derive(Default)]
struct Attempt {
    /// `None` if the edits change nothing, or cannot be shown.
    shown: Option<(Arc<BufferText>, LoadedLevel)>,
    obstacle: Option<Obstacle>,
}

impl Worker {
    pub(super) fn preview(&mut self, request: &PreviewRequest) -> Preview {
        let document = &request.versions.mine.map;
        let buffer = request.text.as_ref().map(|text| parse_in_dialect_of(document, &text.current));
        let mut attempt = match request.text.as_ref().zip(buffer.as_ref()) {
            Some((text, buffer)) => self.attempt(text, buffer, request),
            None => Attempt::default(),
        };
        // The last good text is tried again, since the document or a texture may have changed.
        if let (Some(Obstacle::Error(_)), Some(text)) = (attempt.obstacle, &request.shown_text) {
            attempt.shown = self.attempt(text, &parse_in_dialect_of(document, &text.current), request).shown;
        }
        let shown_map = attempt.shown.as_ref().map_or(&request.screen, map_of);
        let mut difference_to_document = Difference::between(shown_map, document);
        if request.view == View::Editing
            && attempt.shown.is_some()
            && !difference_to_document.alignment.moves_nothing()
        {
            attempt = Attempt { shown: None, obstacle: Some(Obstacle::CellsMoved) };
            difference_to_document = Difference::between(&request.screen, document);
        }

        let next_screen = match &attempt.shown {
            Some(shown) => map_of(shown).clone(),
            None if self.would_show_a_broken_level(request) => request.screen.clone(),
            None => document.clone(),
        };
        let positions = buffer.map(|buffer| BufferPositions {
            to_screen: Difference::between(&buffer, &next_screen).alignment,
            buffer,
        });
        self.levels.unsaved_text = attempt.shown.as_ref().map(|(_, loaded)| loaded.clone());
        self.update_watch();
        let unsaved = attempt.shown.map(|(text, loaded)| UnsavedLevel {
            text,
            difference_from_screen: Difference::between(&request.screen, &loaded.level.map),
            level: loaded.level,
        });
        Preview { unsaved, difference_to_document, obstacle: attempt.obstacle, positions }
    }

    fn attempt(&self, text: &Arc<BufferText>, buffer: &Arc<Map>, request: &PreviewRequest) -> Attempt {
        let Some(before_edits) = self.text_before_edits(text, request) else { return Attempt::default() };
        let (map, obstacle) = with_both_edits(before_edits, buffer, request);
        if cub::have_the_same_lines(&map.text, &request.versions.mine.map.text) {
            return Attempt { shown: None, obstacle };
        }
        let loaded = self.load(request.versions.mine.with_map(map));
        let report = &loaded.level.report;
        let must_be_good = request.view == View::Playing && request.has_a_good_level;
        let error = if must_be_good { report.breaking_errors().next() } else { report.too_large() };
        if let Some(error) = error {
            return Attempt { shown: None, obstacle: Some(Obstacle::Error(error.start)) };
        }
        Attempt { shown: Some((text.clone(), loaded)), obstacle }
    }

    /// Returns `None` if the game has already read the buffer's whole text from the file.
    fn text_before_edits<'a>(&self, text: &'a BufferText, request: &'a PreviewRequest) -> Option<&'a str> {
        let base = &request.versions.base.map.text;
        if cub::have_the_same_lines(&text.current, base) {
            return None;
        }
        if let Some(before_edits) = &text.before_edits {
            return Some(before_edits);
        }
        // The message about a save can arrive before the reload. The old text must not flash up in between.
        let is_on_disk =
            || self.source().read().is_ok_and(|disk| cub::have_the_same_lines(&disk.text, &text.current));
        if request.shown_text.is_some() && is_on_disk() { Some(base) } else { None }
    }

    fn would_show_a_broken_level(&self, request: &PreviewRequest) -> bool {
        let may_be_held_back =
            request.view == View::Playing && request.has_a_good_level && !request.shows_the_document;
        may_be_held_back && self.load(request.versions.mine.clone()).level.report.is_broken()
    }
}

fn map_of((_, loaded): &(Arc<BufferText>, LoadedLevel)) -> &Arc<Map> {
    &loaded.level.map
}

/// Reads a text in the document's dialect.
fn parse_in_dialect_of(document: &Arc<Map>, text: &str) -> Arc<Map> {
    if cub::have_the_same_lines(text, &document.text) {
        return document.clone();
    }
    Arc::new(document.with_text(text.into()))
}

/// Merges the buffer with the document. The game's unsaved edits win a clash, or painting would seem to do nothing.
fn with_both_edits(
    before_edits: &str,
    buffer: &Arc<Map>,
    PreviewRequest { versions, trail, .. }: &PreviewRequest,
) -> (Arc<Map>, Option<Obstacle>) {
    let document = &versions.mine.map;
    if cub::have_the_same_lines(before_edits, &document.text) {
        return (buffer.clone(), None);
    }
    // A text editor may send other line ends than the file has.
    let [base, mine, typed] = [before_edits, &document.text, &buffer.text]
        .map(|text| document.with_text(cub::lines(text).flat_map(|line| [&text[line.span], "\n"]).collect()))
        .map(Arc::new);
    let has_own_edits = document.text != versions.base.map.text;
    let is_from_the_base = cub::have_the_same_lines(before_edits, &versions.base.map.text);
    let trail = if is_from_the_base { trail.clone() } else { Trail::unknown() };
    let merge = |choices: &[Side]| {
        editor::merge([&base, &mine, &typed], &trail, choices).filter(|merge| merge.doubts.is_empty())
    };
    let mut outcome = merge(&[]);
    let clash_count = outcome.as_ref().map_or(0, |merge| merge.clashes.len());
    if clash_count > 0 && !has_own_edits {
        outcome = merge(&vec![Side::Disk; clash_count]);
    }
    match outcome {
        Some(merge) => (merge.map, (clash_count > 0).then_some(Obstacle::Clashes(clash_count))),
        None if has_own_edits => (document.clone(), Some(Obstacle::NoMerge)),
        None => (buffer.clone(), None),
    }
}
