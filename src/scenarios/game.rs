//! A game that a test types into. Its clock is the test's, and its worker runs on the test's thread.

use std::path::PathBuf;
use std::time::Duration;

use glam::IVec2;

use crate::app::keymap::{Command, Key, KeyPress, Modifiers};
use crate::app::{App, Button, Effect, Input, Mouse, Purpose, Settings, View};
use crate::check::Options;
use crate::engine::render::Frame;
use crate::engine::sound::Cue;
use crate::format::cub::Map;
use crate::platform::files::recovery::RecoveryFile;
use crate::platform::files::{Change, ProfileFiles, Source, Watch, built_in_maps};
use crate::platform::host::{Folders, Worker};
use crate::testing::{Folder, SETTINGS};

/// In these tests, rows are written with `/` between them.
pub const ROOM: &str = "1111111/1000001/100N001/1000001/1111111";
pub const MAP: &str = "a.cub";
pub const PROJECT: &str = "cub3d.toml";

/// The whole text of a map with these rows.
pub fn file(rows: &str) -> String {
    format!("{SETTINGS}{}\n", rows.replace('/', "\n"))
}

pub fn worker(folder: &Folder, sources: Vec<Source>, watch: Watch) -> Worker {
    let folders = Folders { working: folder.root().into(), state: Some(folder.path("state")) };
    let options = Options { home_folder: Some(folder.path("home")), ..Options::default() };
    let mut worker = Worker::with_watch(sources, options, folders, watch);
    worker.keep_profile_in(ProfileFiles::in_folders(&folder.path("config"), &folder.path("data")));
    worker
}

/// With this watch, the worker looks at the disk only when the test says so.
pub fn no_watch() -> Watch {
    let mut watch = Watch::with(|_| Err(notify::Error::generic("none")));
    watch.take_trouble();
    watch
}

#[track_caller]
pub fn assert_edits(before: &str, keys: &str, after: &str) {
    let mut game = Game::editing(before);
    assert_eq!(game.keys(keys).rows(), after);
    assert_eq!(game.rows_on_screen(), after);
    assert_eq!(game.on_disk(), file(before), "nothing is written unasked");
}

pub struct Game {
    pub app: App,
    pub worker: Worker,
    pub folder: Folder,
    pub clipboard: String,
    /// The clipboard refuses a longer text.
    pub clipboard_capacity: usize,
    /// The sounds that the window has been asked to play.
    pub cues: Vec<Cue>,
    pub has_quit: bool,
    pub is_full_screen: bool,
    pub size: IVec2,
    now: Duration,
}

impl Game {
    pub fn playing(rows: &str) -> Self {
        Self::of_file(file(rows), View::Playing)
    }

    pub fn editing(rows: &str) -> Self {
        Self::of_file(file(rows), View::Editing)
    }

    /// Editing `ROOM`, with an unsaved item to the west of the spawn.
    pub fn with_an_edit() -> Self {
        let mut game = Self::editing(ROOM);
        game.keys("Left 2 Space");
        game
    }

    pub fn of_file(bytes: impl AsRef<[u8]>, view: View) -> Self {
        let folder = Folder::new();
        folder.write(MAP, bytes);
        Self::in_folder(folder, view)
    }

    pub fn in_project(project_file: &str, rows: &str, view: View) -> Self {
        let folder = Folder::new();
        folder.write(PROJECT, project_file);
        folder.write(MAP, file(rows));
        Self::in_folder(folder, view)
    }

    pub fn in_folder(folder: Folder, view: View) -> Self {
        Self::of_sources(vec![Source::File(folder.path(MAP))], folder, view)
    }

    /// Plays `1.cub`, `2.cub` and so on, which have these rows.
    pub fn playing_in_turn(maps: &[&str]) -> Self {
        let folder = Folder::new();
        let write = |(index, rows)| Source::File(folder.write(&format!("{}.cub", index + 1), file(rows)));
        Self::of_sources(maps.iter().copied().enumerate().map(write).collect(), folder, View::Playing)
    }

    /// The map has a title, a goal and a look.
    pub fn playing_lit(rows: &str) -> Self {
        let project = "title = 'The Hall'\ngoal = 'Find it.'\nlook.ambient = [200, 200, 200]\n";
        Self::in_project(project, rows, View::Playing)
    }

    pub fn of_built_in_levels(folder: Folder) -> Self {
        Self::of_sources(built_in_maps().map(Source::BuiltIn).collect(), folder, View::Playing)
    }

    pub fn of_sources(sources: Vec<Source>, folder: Folder, view: View) -> Self {
        let mut worker = worker(&folder, sources, no_watch());
        let edit = view == View::Editing;
        let purpose = if edit { Purpose::Editing } else { Purpose::Playing };
        if edit {
            worker.start_in_the_editor();
        }
        let index = worker.index_to_start_at(purpose);
        let opened = worker.open(index, worker.read_level(index, purpose).unwrap());
        let settings = Settings { edit, ..Settings::with_preferences(worker.stored_preferences()) };
        worker.inspect_profile();
        let mut game = Self {
            app: App::new(opened, settings),
            worker,
            folder,
            clipboard: String::new(),
            clipboard_capacity: usize::MAX,
            cues: Vec::new(),
            has_quit: false,
            is_full_screen: false,
            size: IVec2::ZERO,
            now: Duration::ZERO,
        };
        game.resize(800, 600);
        game
    }

    /// Ends as a signal would end it, and starts again on the same map.
    pub fn restart(self, view: View) -> Self {
        let Self { folder, worker, .. } = self;
        drop(worker);
        Self::in_folder(folder, view)
    }

    pub fn resize(&mut self, width: i32, height: i32) {
        self.size = IVec2::new(width, height);
        self.input(Input::Resize { size: self.size, density: 1.0 });
    }

    pub fn input(&mut self, input: Input) {
        self.app.input(input);
        self.settle();
    }

    pub fn mouse(&mut self, mouse: Mouse) {
        self.input(Input::Mouse(mouse));
    }

    /// Runs until the app and the worker are idle. If a save waits, the disk is treated as settled.
    pub fn settle(&mut self) {
        self.exchange_all();
        while self.worker.is_save_waiting() {
            self.folder.wait_until_closed(MAP);
            self.worker.look_at_the_disk(Change::Settled);
            self.exchange_all();
        }
    }

    pub fn exchange_all(&mut self) {
        while self.exchange() {}
    }

    /// Carries out the app's effects and requests, and hands it the replies to the round before.
    /// Returns whether anything happened.
    pub fn exchange(&mut self) -> bool {
        let mut is_busy = false;
        while let Some(effect) = self.app.next_effect() {
            is_busy = true;
            match effect {
                Effect::Quit => self.has_quit = true,
                Effect::Copy(text) if text.len() > self.clipboard_capacity => {
                    self.app.input(Input::CopyFailed)
                }
                Effect::Copy(text) => self.clipboard = text,
                Effect::Paste => self.app.input(Input::Pasted(self.clipboard.clone())),
                Effect::EnterFullScreen => self.is_full_screen = true,
                Effect::LeaveFullScreen => self.is_full_screen = false,
                Effect::Raise | Effect::ShowLicences => {}
                Effect::Play(cue) => self.cues.push(cue),
            }
        }
        let tasks = self.app.take_tasks();
        let mut replies = self.worker.take_replies();
        replies.extend(self.worker.take_errands().into_iter().map(|errand| errand.run()));
        is_busy |= !tasks.is_empty() || !replies.is_empty();
        for reply in replies {
            self.app.reply(reply);
        }
        for task in tasks {
            self.worker.run_task(task);
        }
        is_busy
    }

    /// Presses and releases each chord in turn, as in `"0 Shift+Right*3 Space Ctrl+s"`.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for word in keys.split_whitespace() {
            let (chord, times) = word.split_once('*').unwrap_or((word, "1"));
            for _ in 0..times.parse().unwrap() {
                self.hold(chord, 0);
            }
        }
        self
    }

    /// Types into a picker.
    pub fn types(&mut self, text: &str) -> &mut Self {
        self.input(Input::Typed(text.into()));
        self
    }

    /// Presses and releases a chord, and returns the worker no turn.
    pub fn press(&mut self, chord: &str) {
        let (modifiers, press) = parse_chord(chord);
        self.app.input(Input::Modifiers(modifiers));
        self.app.input(Input::KeyDown(press));
        self.app.input(Input::KeyUp(press));
        self.app.input(Input::Modifiers(Modifiers::default()));
    }

    pub fn hold(&mut self, chord: &str, milliseconds: u64) {
        let (modifiers, press) = parse_chord(chord);
        self.input(Input::Modifiers(modifiers));
        self.input(Input::KeyDown(press));
        self.wait(milliseconds);
        self.input(Input::KeyUp(press));
        self.input(Input::Modifiers(Modifiers::default()));
    }

    pub fn key_down(&mut self, name: &str) {
        self.input(Input::KeyDown(parse_chord(name).1));
    }

    pub fn key_up(&mut self, name: &str) {
        self.input(Input::KeyUp(parse_chord(name).1));
    }

    pub fn wait(&mut self, milliseconds: u64) {
        let end = self.now + Duration::from_millis(milliseconds);
        while self.now < end {
            self.now = end.min(self.now + Duration::from_millis(16));
            self.app.advance(self.now);
        }
    }

    pub fn pixel_of_cell(&self, (x, y): (i32, i32)) -> IVec2 {
        self.app.editor_layout().plan.corner() + self.app.viewport().pixels_of_cell(IVec2::new(x, y)).centre()
    }

    pub fn click(&mut self, pixel: IVec2) {
        self.mouse(Mouse::Down(Button::Left, pixel));
        self.mouse(Mouse::Up(Button::Left));
    }

    pub fn click_button(&mut self, command: Command) {
        self.click(self.app.button_of_command(command).unwrap().centre());
    }

    /// Turns the wheel until the picker shows the item, and clicks on it.
    #[track_caller]
    pub fn click_item(&mut self, label: &str) {
        for _ in 0..30 {
            self.mouse(Mouse::Wheel(100));
        }
        for _ in 0..100 {
            if self.app.widget(label).is_some() {
                self.click_on(label);
                return;
            }
            self.mouse(Mouse::Wheel(-1));
        }
        panic!("no {label} in {}", self.app.text_on_screen());
    }

    /// Clicks on the widget that has this text.
    #[track_caller]
    pub fn click_on(&mut self, text: &str) {
        let Some(rect) = self.app.widget(text) else { panic!("no {text} in {}", self.app.text_on_screen()) };
        self.wait(500);
        self.click(rect.centre());
    }

    /// The name of the menu or card that is open.
    pub fn menu(&self) -> Option<&'static str> {
        self.app.overlay().filter(|name| ["pause", "settings", "levels", "card", "ending"].contains(name))
    }

    /// The texts of the chosen item of the list that is open.
    pub fn chosen(&self) -> String {
        self.app
            .widgets()
            .into_iter()
            .find(|widget| widget.is_chosen)
            .map(|widget| widget.texts.join(", "))
            .unwrap_or_default()
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.app.text_on_screen().contains(text), "{}", self.app.text_on_screen());
    }

    /// Drags from one cell of the plan to another.
    pub fn drag(&mut self, button: Button, from: (i32, i32), to: (i32, i32)) {
        let to = self.pixel_of_cell(to);
        self.mouse(Mouse::Down(button, self.pixel_of_cell(from)));
        self.mouse(Mouse::Move { to, motion: IVec2::ZERO });
        self.mouse(Mouse::Up(button));
    }

    /// Saves the map as a text editor would, and lets the game see it.
    pub fn save_outside(&mut self, bytes: impl AsRef<[u8]>) {
        self.folder.write(MAP, bytes);
        self.notice_the_disk();
    }

    pub fn save_project_outside(&mut self, text: &str) {
        self.folder.write(PROJECT, text);
        self.notice_the_disk();
    }

    /// Makes a kind with K. `role` and `picture` are typed into their lists.
    pub fn make_kind(&mut self, role: &str, symbol: &str, picture: &str) -> &mut Self {
        self.keys("k").types(role).keys("Enter").types(symbol).keys("Enter").types(picture).keys("Enter")
    }

    pub fn save_as(&mut self, name: &str) -> &mut Self {
        self.keys("Ctrl+Shift+s").types(name).keys("Enter")
    }

    /// The text of the document's project file.
    pub fn project_text(&self) -> &str {
        self.app.workspace().document().texts().project.text()
    }

    pub fn notice_the_disk(&mut self) {
        self.folder.wait_until_closed(MAP);
        self.folder.wait_until_closed(PROJECT);
        self.worker.look_at_the_disk(Change::Settled);
        self.settle();
    }

    pub fn frame(&mut self) -> Vec<u32> {
        Frame::capture(self.size, |frame| self.app.draw(frame))
    }

    /// The document's text.
    pub fn text(&self) -> &str {
        &self.app.workspace().map().text
    }

    /// The document's rows.
    pub fn rows(&self) -> String {
        rows_of(self.app.workspace().map())
    }

    pub fn rows_on_screen(&self) -> String {
        rows_of(self.app.world().map())
    }

    pub fn on_disk(&self) -> String {
        self.folder.read(MAP)
    }

    pub fn recovery_path(&self) -> PathBuf {
        RecoveryFile::new(&self.folder.path("state"), &Source::File(self.folder.path(MAP)))
            .first_name()
            .into()
    }

    pub fn player(&self) -> [f64; 2] {
        self.app.world().player().unwrap().position.to_array()
    }

    pub fn cursor(&self) -> [i32; 2] {
        self.app.cursor().to_array()
    }

    /// The title of the question that is being asked.
    pub fn question(&self) -> Option<&str> {
        self.app.question().map(|question| question.title.as_str())
    }

    pub fn banner(&self) -> Option<&str> {
        self.app.banner().map(|banner| banner.headline.as_str())
    }

    pub fn problem_rules(&self) -> Vec<&str> {
        self.app.workspace().level().report.problems.iter().map(|problem| problem.rule.name).collect()
    }

    pub fn says(&self, words: &str) -> bool {
        self.app.notices().iter().any(|notice| notice.text.contains(words))
    }

    #[track_caller]
    pub fn assert_says(&self, words: &str) {
        assert!(self.says(words), "{:?}", self.app.notices());
    }
}

fn rows_of(map: &Map) -> String {
    (0..map.rows.len()).map(|y| map.row_text(y)).collect::<Vec<_>>().join("/")
}

/// The chord is typed on a US keyboard.
pub fn parse_chord(chord: &str) -> (Modifiers, KeyPress) {
    let modifiers = Modifiers {
        shift: chord.contains("Shift+"),
        control: chord.contains("Ctrl+"),
        alt: chord.contains("Alt+"),
    };
    let name = chord.replace("Shift+", "").replace("Ctrl+", "").replace("Alt+", "");
    if let Ok(character) = name.parse() {
        return (modifiers, KeyPress { key: Key::Character(character), position: Some(character) });
    }
    let key = match name.as_str() {
        "Up" => Key::Up,
        "Down" => Key::Down,
        "Left" => Key::Left,
        "Right" => Key::Right,
        "Space" => Key::Space,
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        function_key => Key::F(function_key[1..].parse().unwrap()),
    };
    (modifiers, KeyPress { key, position: None })
}
