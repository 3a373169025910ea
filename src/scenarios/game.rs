//! A game that a test types into. Its clock is the test's, and its worker runs on the test's thread.

use std::time::Duration;

use glam::IVec2;

use crate::app::{App, Button, Effect, Input, Key, Modifiers, Name, Settings};
use crate::check::Options;
use crate::files::recovery::RecoveryFile;
use crate::files::{Change, Source, Watch};
use crate::host::{Folders, Worker};
use crate::render::Frame;
use crate::testing::{Folder, SETTINGS};

/// Rows are written with `/` between them.
pub const ROOM: &str = "1111111/1000001/100N001/1000001/1111111";

pub fn file(rows: &str) -> String {
    format!("{SETTINGS}{}\n", rows.replace('/', "\n"))
}

pub struct Game {
    pub app: App,
    pub worker: Worker,
    pub folder: Folder,
    pub clipboard: String,
    pub has_quit: bool,
    pub size: IVec2,
    now: Duration,
}

pub fn worker(folder: &Folder, sources: Vec<Source>) -> Worker {
    Worker::new(
        sources,
        Options::default(),
        Folders { working: folder.root().into(), state: Some(folder.path("state")) },
    )
}

impl Game {
    pub fn playing(rows: &str) -> Self {
        Self::of_file(file(rows), false)
    }

    pub fn editing(rows: &str) -> Self {
        Self::of_file(file(rows), true)
    }

    pub fn of_file(bytes: impl AsRef<[u8]>, edit: bool) -> Self {
        let folder = Folder::new();
        folder.write("a.cub", bytes);
        Self::in_folder(folder, edit)
    }

    pub fn in_folder(folder: Folder, edit: bool) -> Self {
        Self::of(vec![Source::File(folder.path("a.cub"))], folder, edit)
    }

    pub fn of(sources: Vec<Source>, folder: Folder, edit: bool) -> Self {
        let mut worker = worker(&folder, sources);
        // The test says when the worker looks.
        worker.watch = Watch::with(|_| Err(notify::Error::generic("none")));
        worker.watch.take_trouble();
        let opened = worker.open(0, worker.peek(0, edit).unwrap());
        let app = App::new(opened, Settings { edit, ..Settings::default() });
        let mut game = Self {
            app,
            worker,
            folder,
            clipboard: String::new(),
            has_quit: false,
            size: IVec2::ZERO,
            now: Duration::ZERO,
        };
        game.resize(800, 600);
        game
    }

    /// Ends with no farewell, and starts again on the same map.
    pub fn crash_and_restart(self, edit: bool) -> Self {
        let Self { folder, worker, .. } = self;
        drop(worker);
        Self::in_folder(folder, edit)
    }

    pub fn resize(&mut self, width: i32, height: i32) {
        self.size = IVec2::new(width, height);
        self.input(Input::Resize { size: self.size, density: 1.0 });
    }

    pub fn input(&mut self, input: Input) {
        self.app.input(input);
        self.settle();
    }

    /// Until nobody has anything left to do.
    pub fn settle(&mut self) {
        while self.exchange() {}
        if self.worker.held_save.is_some() {
            self.look();
        }
    }

    /// One round. Gives whether anything happened.
    pub fn exchange(&mut self) -> bool {
        let (effects, requests) =
            (std::mem::take(&mut self.app.effects), std::mem::take(&mut self.app.requests));
        let is_busy = !effects.is_empty() || !requests.is_empty();
        for effect in effects {
            match effect {
                Effect::Quit => self.has_quit = true,
                Effect::Copy(text) => self.clipboard = text,
                Effect::Paste => self.app.input(Input::Pasted(self.clipboard.clone())),
                Effect::ToggleFullScreen => {}
            }
        }
        self.worker.take_replies().map(|reply| self.app.reply(reply)).count()
            + requests.into_iter().map(|request| self.worker.serve(request)).count()
            > 0
            || is_busy
    }

    /// Presses and releases each in turn, as in `"0 Shift+Right*3 Space Ctrl+s"`.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for word in keys.split_whitespace() {
            let (chord, times) =
                word.split_once('*').map_or((word, 1), |(chord, times)| (chord, times.parse().unwrap()));
            (0..times).for_each(|_| self.hold(chord, 0));
        }
        self
    }

    /// Presses and releases a key, and gives the worker no turn.
    pub fn press(&mut self, chord: &str) {
        let (modifiers, key) = parse(chord);
        self.app.input(Input::Modifiers(modifiers));
        self.app.input(Input::KeyDown { key, repeat: false });
        self.app.input(Input::KeyUp(key));
        self.app.input(Input::Modifiers(Modifiers::default()));
    }

    pub fn hold(&mut self, chord: &str, milliseconds: u64) {
        let (modifiers, key) = parse(chord);
        self.input(Input::Modifiers(modifiers));
        self.input(Input::KeyDown { key, repeat: false });
        self.wait(milliseconds);
        self.input(Input::KeyUp(key));
        self.input(Input::Modifiers(Modifiers::default()));
    }

    pub fn down(&mut self, name: &str) {
        self.input(Input::KeyDown { key: parse(name).1, repeat: false });
    }

    pub fn up(&mut self, name: &str) {
        self.input(Input::KeyUp(parse(name).1));
    }

    pub fn wait(&mut self, milliseconds: u64) {
        let end = self.now + Duration::from_millis(milliseconds);
        while self.now < end {
            self.now = end.min(self.now + Duration::from_millis(16));
            self.app.advance(self.now);
        }
    }

    pub fn pixel_of(&mut self, (x, y): (i32, i32)) -> IVec2 {
        self.app.layout().plan.corner() + self.app.viewport().pixels_of_cell(IVec2::new(x, y)).centre()
    }

    pub fn drag(&mut self, button: Button, from: (i32, i32), to: (i32, i32)) {
        let (from, to) = (self.pixel_of(from), self.pixel_of(to));
        self.input(Input::MouseDown(button, from));
        self.input(Input::MouseMove { to, by: 0 });
        self.input(Input::MouseUp(button));
    }

    /// As a text editor would, and then long enough for it to settle.
    pub fn save_outside(&mut self, bytes: impl AsRef<[u8]>) {
        self.folder.write("a.cub", bytes);
        self.look();
    }

    pub fn look(&mut self) {
        self.worker.look(Change::Settled);
        self.settle();
    }

    pub fn frame(&mut self) -> Vec<u32> {
        Frame::capture(self.size, |frame| self.app.draw(frame))
    }

    pub fn text(&self) -> &str {
        &self.app.session.document.map().text
    }

    /// The document's rows.
    pub fn rows(&self) -> String {
        rows_of(self.app.session.document.map())
    }

    pub fn shown_rows(&self) -> String {
        rows_of(self.app.session.world.map())
    }

    pub fn on_disk(&self) -> String {
        self.folder.read("a.cub")
    }

    pub fn recovery_path(&self) -> std::path::PathBuf {
        RecoveryFile::new(&self.folder.path("state"), &Source::File(self.folder.path("a.cub"))).path
    }

    pub fn player(&self) -> [f64; 2] {
        self.app.session.world.player().unwrap().position.to_array()
    }

    pub fn question(&self) -> Option<&str> {
        self.app.session.question().map(|dialog| dialog.title.as_str())
    }

    pub fn banner(&self) -> Option<&str> {
        self.app.session.banner().map(|banner| banner.headline.as_str())
    }

    #[track_caller]
    pub fn assert_says(&self, words: &str) {
        assert!(
            self.app.notices.0.iter().any(|notice| notice.text.contains(words)),
            "{:?}",
            self.app.notices.0
        );
    }
}

pub fn rows_of(map: &crate::cub::Map) -> String {
    (0..map.rows.len()).map(|y| map.row_text(y)).collect::<Vec<_>>().join("/")
}

/// On a US keyboard.
pub fn parse(chord: &str) -> (Modifiers, Key) {
    let modifiers = Modifiers {
        shift: chord.contains("Shift+"),
        control: chord.contains("Ctrl+"),
        alt: chord.contains("Alt+"),
    };
    let word = ["Shift+", "Ctrl+", "Alt+"]
        .iter()
        .fold(chord.to_owned(), |word, modifier| word.replace(modifier, ""));
    let named = {
        use Name::*;
        [
            Up,
            Down,
            Left,
            Right,
            Space,
            Enter,
            Escape,
            Tab,
            Backspace,
            Home,
            PageUp,
            PageDown,
            F(1),
            F(3),
            F(11),
            F(12),
        ]
    };
    let name = named.into_iter().find(|name| format!("{name:?}").replace(['(', ')'], "") == word);
    let name = name.unwrap_or_else(|| Name::Char(word.parse().unwrap()));
    (modifiers, Key { name, position: word.parse().ok().filter(|&c| "wasdqe012345".contains(c)) })
}
