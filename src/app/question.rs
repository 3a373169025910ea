//! What the app must ask before it goes on. A question takes all keys, and lists its own.

use super::session::Incoming;
use super::{App, Choices, Effect, Key, Name, Request, Versions};
use crate::check::{self, counted};
use crate::cub::{Edit, printable};
use crate::editor::{Alignment, Clash, Difference, Side, StepKind};
use crate::overlay::{Dialog, Tone};

#[derive(Clone, Copy, Debug)]
pub(super) enum Destination {
    Quit,
    Level(usize),
}

pub(super) enum Question {
    /// It waits with the question that it interrupted, if any.
    Leave(Destination, Option<Box<Question>>),
    Create,
    Recover {
        versions: Versions,
        exists: bool,
    },
    /// The map has tabs or spaced cells.
    GridFix,
    Clashes {
        clashes: Vec<Clash>,
        chosen: Vec<Side>,
    },
    WholeFile,
    /// With why the file cannot be overwritten.
    Copy(String),
}

impl Question {
    pub fn is_about_the_disk(&self) -> bool {
        matches!(self, Self::Clashes { .. } | Self::WholeFile | Self::Create)
    }
}

pub(super) struct Asked {
    pub question: Question,
    pub dialog: Dialog,
}

impl App {
    pub(super) fn ask(&mut self, question: Question) {
        self.let_go();
        self.shows_help = false;
        let dialog = self.dialog(&question);
        let dialog = Dialog { title: printable(&dialog.title), text: printable(&dialog.text), ..dialog };
        let clash = match &question {
            Question::Clashes { clashes, chosen } => Some(clashes[chosen.len()].at),
            _ => None,
        };
        self.session.question = Some(Asked { question, dialog });
        if let Some(cell) = clash {
            // Clashes are marked on the plan.
            self.is_editing = true;
            self.catch_up();
            self.reveal(cell);
        }
    }

    fn dialog(&self, question: &Question) -> Dialog {
        let name = &self.session.name;
        let (title, text, answers): (String, String, &[_]) = match question {
            Question::Leave(..) => (
                format!("Save {name}?"),
                "It has edits that are not saved.".into(),
                &[("Enter", "save and leave"), ("Backspace", "discard them and leave"), ("Esc", "go back")],
            ),
            Question::Create => (
                format!("Create {}?", self.session.label),
                "There is no such file. It can start as one small room, with textures beside it.".into(),
                &[("Enter", "create it"), ("Esc", "quit")],
            ),
            Question::Recover { .. } => (
                "Restore your unsaved edits?".into(),
                format!("cub3d ended while {name} had edits that were not saved. Restoring them writes nothing to the file."),
                &[("Enter", "restore them"), ("Backspace", "discard them"), ("Esc", "quit, and keep them for later")],
            ),
            Question::GridFix if self.session.document.map().tabbed => (
                "Turn the tabs into spaces?".into(),
                "This map has tabs in its rows. Their width is unknown, so it cannot be painted yet.".into(),
                &[("Enter", "turn them into spaces, 4 columns a tab"), ("Esc", "only look")],
            ),
            Question::GridFix => (
                "Close the cells up?".into(),
                "This map has a space between its cells, as in 2019, so it cannot be painted yet.".into(),
                &[("Enter", "close them up"), ("Esc", "only look")],
            ),
            Question::Clashes { clashes, chosen } => {
                let Clash { at, mine, disk } = clashes[chosen.len()];
                let place = self.session.document.map().place(at).map(|place| format!(" at {place}")).unwrap_or_default();
                let [mine, disk] = [mine, disk].map(|cell| format!("{} `{}`", self.session.document.map().grid.legend().kind_of(cell).name(), cell));
                (
                    format!("Clash {} of {}", chosen.len() + 1, clashes.len()),
                    format!("The marked cell{place} was changed on disk too. You made it {mine}, and the file has {disk}."),
                    &[("K", "keep mine"), ("T", "take the file's"), ("Shift", "with either, for all the rest")],
                )
            }
            Question::WholeFile => (
                format!("{name} changed on disk"),
                "There is no telling where your unsaved edits belong in it. The version that you do not choose is kept in a \
                 file beside it."
                    .into(),
                &[("K", "keep mine"), ("T", "take the file's")],
            ),
            Question::Copy(why) => (
                "Save a copy?".into(),
                format!("{why}, so it is never overwritten. A copy can go beside it, and you go on in that."),
                &[("Enter", "save a copy"), ("Esc", "go back")],
            ),
        };
        Dialog { title, text, answers }
    }

    pub(super) fn answer(&mut self, key: Key) {
        let Some(Asked { question, dialog }) = self.session.question.take() else { return };
        let side = match key.name {
            Name::Char('k') => Some(Side::Mine),
            Name::Char('t') => Some(Side::Disk),
            _ => None,
        };
        let name = if self.modifiers.control { Name::Other } else { key.name };
        match (question, name, side.filter(|_| name != Name::Other)) {
            (Question::Leave(destination, _), Name::Enter, _) => {
                self.session.after_save = Some(destination);
                self.save();
            }
            (Question::Leave(destination, _), Name::Backspace, _) => self.go(destination),
            (Question::Leave(_, Some(interrupted)), Name::Escape, _) => self.ask(*interrupted),
            (Question::Leave(_, None), Name::Escape, _) => {}
            (Question::Create, Name::Enter, _) => {
                self.requests.push(Request::Create);
                self.session.awaited.open = true;
            }
            (Question::Create | Question::Recover { .. }, Name::Escape, _) => self.effects.push(Effect::Quit),
            (Question::Recover { versions, exists }, Name::Enter, _) => self.restore(versions, exists),
            (Question::Recover { exists, .. }, Name::Backspace, _) => {
                self.requests.push(Request::Keep(None));
                if !exists {
                    self.ask(Question::Create);
                }
            }
            (Question::GridFix, Name::Enter, _) => self.fix_grid(),
            (Question::GridFix | Question::Copy(_), Name::Escape, _) => self.session.after_save = None,
            (Question::Copy(_), Name::Enter, _) => {
                self.requests.push(Request::SaveCopy(self.session.document.map().clone()));
                self.session.awaited.save = true;
            }
            (Question::Clashes { clashes, mut chosen }, _, Some(side)) => {
                chosen.resize(if self.modifiers.shift { clashes.len() } else { chosen.len() + 1 }, side);
                if chosen.len() < clashes.len() {
                    return self.ask(Question::Clashes { clashes, chosen });
                }
                self.choose(Choices { cells: chosen, whole_file: None });
            }
            (Question::WholeFile, _, Some(side)) => {
                self.choose(Choices { cells: Vec::new(), whole_file: Some(side) })
            }
            (question, ..) => {
                if self.modifiers.control && key.name == Name::Char('s') {
                    let why = match &question {
                        Question::Clashes { clashes, .. } => {
                            format!("choose a side for the {} first", counted(clashes.len(), "clashing cell"))
                        }
                        Question::WholeFile => "choose between your version and the file's first".into(),
                        _ => "answer the question first".into(),
                    };
                    self.tell(Tone::Warning, format!("Not saved: {why}"));
                }
                self.session.question = Some(Asked { question, dialog });
            }
        }
    }

    fn choose(&mut self, choices: Choices) {
        if let Some(incoming) = &mut self.session.incoming {
            incoming.choices = choices;
        }
    }

    fn fix_grid(&mut self) {
        if let Some(fix) = check::grid_fix(self.session.document.map()) {
            self.session.document.edit(StepKind::Fix, &fix.edits, &Alignment::default());
            self.follow(&Alignment::default());
        }
    }

    /// Goes back to how things stood, and lets the file come in as a change on disk.
    fn restore(&mut self, Versions { base, mine }: Versions, exists: bool) {
        let session = &mut self.session;
        let edits = Edit::between(0, &session.document.map().text, &mine.text);
        let alignment = Difference::between(session.document.map(), &mine).alignment;
        if exists && session.incoming.is_none() {
            session.incoming = Some(Incoming { disk: session.level.clone(), choices: Choices::default() });
        }
        session.document.change(StepKind::Recovery, mine, &edits, &alignment);
        session.document.set_base(base);
        session.kept = Some(session.versions());
        self.is_editing = true;
        self.follow(&alignment);
        self.enter_editor();
        self.tell(Tone::Good, "Restored your edits. Ctrl+S saves them.");
    }

    pub(super) fn leave(&mut self, destination: Destination) {
        self.end_stroke();
        if !self.session.document.is_unsaved() {
            self.session.question.take_if(|asked| matches!(asked.question, Question::Leave(..)));
            return self.go(destination);
        }
        let interrupted = match self.session.question.take().map(|asked| asked.question) {
            Some(Question::Leave(_, interrupted)) => interrupted,
            // The merge will ask those again.
            question => question.filter(|question| !question.is_about_the_disk()).map(Box::new),
        };
        self.ask(Question::Leave(destination, interrupted));
    }

    /// Any unsaved edits are given up.
    fn go(&mut self, destination: Destination) {
        if self.session.kept.take().is_some() {
            self.requests.push(Request::Keep(None));
        }
        self.session.awaited.open = true;
        match destination {
            Destination::Quit => self.effects.push(Effect::Quit),
            Destination::Level(index) => {
                self.requests
                    .push(Request::Open { index, even_if_broken: self.is_editing || self.settings.edit });
            }
        }
    }
}
