//! Keeps the document, the disk and the screen in step: checks, reloads, merges and saves.

use std::sync::Arc;

use super::question::Question;
use super::session::{Incoming, Session};
use super::{App, Choices, Merged, Opened, Reply, Request, Saved, Versions};
use crate::check::counted;
use crate::cub::printable;
use crate::editor::{Conflict, StepKind};
use crate::level::Level;
use crate::overlay::{Banner, Tone};

impl App {
    /// Asks for whatever is now out of date. It runs after every input and reply, so nothing else need remember to.
    pub(super) fn send_requests(&mut self) {
        let session = &mut self.session;
        if session.awaited.open {
            return;
        }
        let stroke = session.editor.stroke.as_ref();
        let is_at_rest =
            stroke.is_none() && session.question.is_none() && !session.awaited.merge && !session.awaited.save;
        if let Some(Incoming { disk, choices }) = session.incoming.as_ref().filter(|_| is_at_rest) {
            let (disk, shown, choices) = (disk.clone(), session.world.map().clone(), choices.clone());
            self.requests.push(Request::Merge { versions: session.versions(), disk, shown, choices });
            session.awaited.merge = true;
        } else if is_at_rest && std::mem::take(&mut session.wants_save) {
            self.requests.push(Request::Save(session.versions()));
            session.awaited.save = true;
        }

        let needs_check = if stroke.is_some() { session.is_stroke_unchecked } else { !session.is_checked() };
        if needs_check && !session.awaited.check {
            let stroke = stroke.map(|stroke| stroke.runs.clone()).unwrap_or_default();
            self.requests.push(Request::Check { map: session.document.map().clone(), stroke });
            (session.awaited.check, session.is_stroke_unchecked) = (true, false);
        }

        let is_kept = match &session.kept {
            Some(kept) => session.document.is_unsaved() && session.is_current(kept),
            None => !session.document.is_unsaved(),
        };
        if !is_kept {
            session.kept = session.document.is_unsaved().then(|| session.versions());
            self.requests.push(Request::Keep(session.kept.clone()));
        }
    }

    pub fn reply(&mut self, reply: Reply) {
        match reply {
            Reply::Opened(opened) => {
                self.session = Session::new(&opened);
                self.notices.end_alarm();
                self.begin(opened);
            }
            Reply::NotOpened(why) => {
                self.session.awaited.open = false;
                self.tell(Tone::Warning, why);
            }
            Reply::Disk(disk) => {
                if self.session.unreadable.take().is_some() {
                    self.tell(Tone::Plain, format!("{} is back", self.session.name));
                }
                self.session.incoming = Some(Incoming { disk, choices: Choices::default() });
                // It was about a text that the disk no longer has.
                self.session.question.take_if(|asked| asked.question.is_about_the_disk());
            }
            Reply::Unreadable(why) => {
                let headline = printable(format!("{} {why}", self.session.label));
                log::error!("{headline}");
                self.session.unreadable =
                    Some(Banner::plain(headline, "The level stays as it was. Ctrl+S saves it."));
            }
            Reply::Settings { map, lines } => self.add_settings(&map, &lines),
            Reply::Checked { map, level } => {
                let session = &mut self.session;
                session.awaited.check = false;
                let is_wanted =
                    |level: &Arc<Level>| Arc::ptr_eq(&level.map, &map) || session.editor.stroke.is_some();
                if let Some(level) =
                    level.filter(is_wanted).filter(|_| Arc::ptr_eq(&map, session.document.map()))
                {
                    session.set_level(level);
                }
            }
            Reply::Merged { versions, disk, outcome } => self.merged(&versions, &disk, outcome),
            Reply::Saved(saved) => self.saved(saved),
            Reply::Moved { label, name } => {
                (self.session.label, self.session.name) = (printable(label), printable(name))
            }
            Reply::Told(text) => self.tell(Tone::Good, text),
            Reply::Warned(text) => self.tell(Tone::Warning, text),
        }
        self.redraw();
        self.send_requests();
    }

    /// Greets a new session.
    pub(super) fn begin(&mut self, opened: Opened) {
        self.session.set_level(opened.level);
        if opened.exists {
            self.log_problems();
        }
        if opened.count > 1 {
            let goal = match self.session.world.progress().items {
                0 => "nothing to collect; just wander".into(),
                items => format!("collect {}", counted(items, "item")),
            };
            self.show(
                Tone::Plain,
                format!("Level {} of {}, {}: {goal}", opened.index + 1, opened.count, opened.name),
            );
        }
        match opened.recovered {
            Some(versions) => self.ask(Question::Recover { versions, exists: opened.exists }),
            None if !opened.exists => self.ask(Question::Create),
            None => {}
        }
        if self.is_editing {
            self.enter_editor();
        }
    }

    fn merged(&mut self, versions: &Versions, disk: &Arc<Level>, outcome: Result<Merged, Conflict>) {
        let session = &mut self.session;
        session.awaited.merge = false;
        let is_current = session.is_current(versions);
        if let Some(incoming) = session.incoming.as_mut().filter(|_| !is_current) {
            // They answered the clashes of another text.
            incoming.choices = Choices::default();
        }
        // Otherwise it is asked for again, when the stroke has ended.
        let is_usable = is_current && session.editor.stroke.is_none() && session.question.is_none();
        let Some(incoming) = session.incoming.as_ref().filter(|_| is_usable && !session.awaited.open) else {
            return;
        };
        let is_newest = Arc::ptr_eq(&incoming.disk, disk);
        match outcome {
            Ok(merged) => {
                session.incoming.take_if(|_| is_newest);
                self.reload(disk, merged);
            }
            Err(conflict) if is_newest => {
                let unsaved = if std::mem::take(&mut session.wants_save) { "Not saved: " } else { "" };
                session.after_save = None;
                log::warn!("{unsaved}{} changed on disk where it has unsaved edits", session.label);
                self.ask(match conflict {
                    Conflict::Cells(clashes) => Question::Clashes { clashes, chosen: Vec::new() },
                    Conflict::Unsure => Question::WholeFile,
                });
            }
            Err(_) => {}
        }
    }

    fn reload(&mut self, disk: &Level, merged: Merged) {
        let Merged { level, edits, alignment, mut difference, kept } = merged;
        let session = &mut self.session;
        let news = news(session, &level, !edits.is_empty(), difference.count);
        if !Arc::ptr_eq(session.world.map(), &difference.of) {
            // The editor was opened meanwhile, and brought the world up to the document.
            difference.alignment = alignment.clone();
        }
        session.document.change(StepKind::Reload, level.map.clone(), &edits, &alignment);
        session.document.set_base(disk.map.clone());

        let is_refused =
            !self.is_editing && level.report.has_errors() && !session.world.level().report.has_errors();
        session.held_back = None;
        if is_refused {
            log::warn!("{} is not reloaded: it has {}", session.label, level.report.summary());
            session.held_back = Some(difference);
            self.notices.end_news();
        } else {
            if let Some(news) = &news {
                self.tell(Tone::Plain, news);
            }
            self.follow(&difference.alignment);
            self.session.flash = (difference.cells, self.now);
        }
        self.session.set_level(level);
        if is_refused || news.is_some() {
            self.log_problems();
        }
        if let Some(kept) = kept {
            self.tell(Tone::Warning, format!("The other version is kept in {}", kept.display()));
        }
    }

    pub(super) fn save(&mut self) {
        self.end_stroke();
        self.session.wants_save = true;
    }

    fn saved(&mut self, saved: Saved) {
        let session = &mut self.session;
        session.awaited.save = false;
        match saved {
            Saved::Done { map, message } => {
                session.document.set_base(map);
                (session.incoming, session.unreadable) = (None, None);
                self.notices.end_alarm();
                self.tell(Tone::Good, message);
                // The user may have asked to leave while this was being saved.
                if let Some(destination) = self.session.after_save.take().or(self.session.leaving_for()) {
                    self.leave(destination);
                }
            }
            Saved::Outdated(disk) => {
                session.wants_save = true;
                session.incoming = Some(Incoming { disk, choices: Choices::default() });
            }
            Saved::OnlyAsCopy(why) => {
                log::warn!("Not saved: {}", printable(&why));
                self.ask(Question::Copy(why));
            }
            Saved::Failed(why) => {
                session.after_save = None;
                let text = format!("NOT SAVED: {}: {why}. Your edits are still here.", session.label);
                self.tell(Tone::Alarm, text);
            }
        }
    }
}

/// What a reload changed, in a line. None if nothing.
fn news(session: &Session, level: &Level, is_text_new: bool, cells: usize) -> Option<String> {
    let old = session.world.level();
    let is_named_alike = |&key| old.map.value(key) == level.map.value(key);
    let changed =
        level.textures.iter().filter(|(key, new)| is_named_alike(*key) && old.textures.get(key) != Some(new));
    let mut textures: Vec<String> =
        changed.filter_map(|(&key, _)| level.map.setting(key)?.path(&level.map.text)).collect();
    textures.sort();
    textures.dedup();
    let was_broken = session.is_checked() && session.level.report.has_errors();
    let verb = if session.document.is_unsaved() && is_text_new { "Merged with" } else { "Reloaded" };
    let problems = if level.report.problems.is_empty() {
        String::new()
    } else {
        format!(" ({})", level.report.summary())
    };
    match (is_text_new, cells, textures.join(", ")) {
        (true, 1.., _) => {
            Some(format!("{verb} {}: {} changed{problems}", session.name, counted(cells, "cell")))
        }
        (true, 0, _) => Some(format!("{verb} {}{problems}", session.name)),
        (false, _, textures) if !textures.is_empty() => Some(format!("Reloaded {textures}{problems}")),
        (false, ..) if was_broken && !level.report.has_errors() => {
            Some(format!("{} is mended{problems}", session.name))
        }
        (false, ..) => None,
    }
}
