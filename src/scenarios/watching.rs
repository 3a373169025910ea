//! Each way of saving, time after time, with the real watcher on the worker's own thread.
//!
//! These tests wait for outcomes, and none depends on timing. The tests of `files::watch` pin the timing down.

#![cfg(unix)]

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::time::{Duration, Instant};

use super::game::{ROOM, file, worker};
use crate::app::{App, Purpose, Settings, Task};
use crate::engine::render::Surface;
use crate::engine::render::{DEFAULT_SIZE, Frame};
use crate::format::cub::{Legend, WALL_SYMBOL};
use crate::platform::files::{Source, Watch};
use crate::platform::host::Host;
use crate::testing::{Folder, xpm};

const MAP: &str = "maps/a.cub";

/// The text of a map whose floor has this number as its colour.
fn version(number: u32) -> String {
    file(ROOM).replace("F 90,80,70", &format!("F 0,{},{}", number >> 8, number & 255))
}

fn folder_with_map() -> Folder {
    let folder = Folder::new();
    folder.write(MAP, version(0));
    folder
}

fn save_in_place(folder: &Folder, number: u32) {
    folder.write(MAP, version(number));
}

fn save_by_rename(folder: &Folder, name: &str, text: String) {
    fs::rename(folder.write("new", text), folder.path(name)).unwrap();
}

/// The deadline only ends a test that has failed.
#[track_caller]
fn eventually(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !is_done() {
        assert!(Instant::now() < deadline, "timed out");
        std::thread::sleep(Duration::from_millis(1));
    }
}

struct RunningGame {
    app: App,
    host: Host,
    folder: Folder,
}

impl RunningGame {
    fn new() -> Self {
        Self::start(folder_with_map(), Watch::new())
    }

    fn start(folder: Folder, watch: Watch) -> Self {
        let mut worker = worker(&folder, vec![Source::File(folder.path(MAP))], watch);
        let app =
            App::new(worker.open(0, worker.read_level(0, Purpose::Playing).unwrap()), Settings::default());
        Self { app, host: Host::start(worker, || ()), folder }
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&App) -> bool) {
        eventually(|| {
            self.host.exchange(&mut self.app).unwrap();
            is_done(&self.app)
        });
    }

    #[track_caller]
    fn wait_for_banner(&mut self) {
        self.wait_until(has_banner);
    }

    #[track_caller]
    fn wait_for_version(&mut self, number: u32) {
        self.wait_until(|app| floor_color(app) == Some(number) && !has_banner(app));
    }

    #[track_caller]
    fn wait_for_north_wall(&mut self, color: u32) {
        self.wait_until(|app| north_wall_color(app) == color && !has_banner(app));
    }

    /// Saves several versions in this way, and sees each one shown.
    #[track_caller]
    fn assert_follows(&mut self, save: impl Fn(&Folder, u32)) {
        for number in 1..=4 {
            save(&self.folder, number);
            self.wait_for_version(number);
        }
    }
}

fn has_banner(app: &App) -> bool {
    app.banner().is_some()
}

fn says_that_it_cannot_watch(app: &App) -> bool {
    app.notices().iter().any(|notice| notice.text.contains("cannot be watched"))
}

fn floor_color(app: &App) -> Option<u32> {
    match app.world().look().floor() {
        Surface::Color(color) => Some(*color),
        _ => None,
    }
}

fn north_wall_color(app: &App) -> u32 {
    let wall = Legend::built_in().cell_of(WALL_SYMBOL);
    app.world().look().picture_of(wall).unwrap().image().texels[0] & 0xFF_FFFF
}

fn run(folder: &Folder, program: &str, arguments: &[&str]) {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder.root());
    command.env("GIT_CONFIG_GLOBAL", "/dev/null").env_remove("GIT_DIR");
    let output = command.output().unwrap_or_else(|error| panic!("{program} is needed: {error}"));
    assert!(output.status.success(), "{output:?}");
}

fn git(folder: &Folder, words: &str) {
    let mut arguments = vec!["-c", "user.name=a", "-c", "user.email=a@example.org"];
    arguments.extend(words.split(' '));
    run(folder, "git", &arguments);
}

#[test]
fn in_place_and_by_rename() {
    RunningGame::new().assert_follows(save_in_place);
    RunningGame::new().assert_follows(|folder, number| save_by_rename(folder, MAP, version(number)));
}

#[test]
fn by_deleting_and_creating_at_once_or_after_the_game_has_noticed() {
    let mut game = RunningGame::new();
    game.assert_follows(|folder, number| {
        fs::remove_file(folder.path(MAP)).unwrap();
        save_in_place(folder, number);
    });
    fs::remove_file(game.folder.path(MAP)).unwrap();
    game.wait_for_banner();
    game.assert_follows(save_in_place);
}

#[test]
fn a_valid_map_is_shown_while_its_writer_keeps_it_open() {
    let mut game = RunningGame::new();
    let mut writer = fs::File::create(game.folder.path(MAP)).unwrap();
    writer.write_all(version(1).as_bytes()).unwrap();
    game.wait_for_version(1);

    writer.write_all(b"1000000\n").unwrap();
    drop(writer);
    game.wait_for_banner();
}

#[test]
fn through_a_symlink_its_target_and_a_new_target() {
    let link_map_to = |folder: &Folder, target: &str| {
        symlink(folder.path(target), folder.path("link")).unwrap();
        fs::rename(folder.path("link"), folder.path(MAP)).unwrap();
    };
    let folder = folder_with_map();
    folder.write("real/0.cub", version(0));
    link_map_to(&folder, "real/0.cub");

    let mut game = RunningGame::start(folder, Watch::new());
    game.assert_follows(|folder, number| save_by_rename(folder, "real/0.cub", version(number)));
    game.assert_follows(|folder, number| {
        let new_target = format!("other/{number}.cub");
        folder.write(&new_target, version(number));
        link_map_to(folder, &new_target);
    });
    game.assert_follows(save_in_place);
}

#[test]
fn through_a_hard_link_in_another_folder() {
    let mut game = RunningGame::new();
    let other_folder = Folder::new();
    fs::hard_link(game.folder.path(MAP), other_folder.path("b.cub")).unwrap();
    game.assert_follows(|_, number| {
        other_folder.write("b.cub", version(number));
    });
}

#[test]
fn a_folder_that_is_removed_and_made_again() {
    let mut game = RunningGame::new();
    for number in 1..=2 {
        fs::remove_dir_all(game.folder.path("maps")).unwrap();
        game.wait_for_banner();
        save_in_place(&game.folder, number);
        game.wait_for_version(number);
    }
}

#[test]
fn with_no_watches_it_says_so_once_and_still_reloads() {
    let refused_watch = Watch::with(|_| Err(notify::Error::new(notify::ErrorKind::MaxFilesWatch)));
    let mut game = RunningGame::start(folder_with_map(), refused_watch);
    game.wait_until(says_that_it_cannot_watch);
    game.app.advance(Duration::from_secs(60));
    Frame::capture(DEFAULT_SIZE, |frame| game.app.draw(frame));
    game.assert_follows(save_in_place);
    assert!(!says_that_it_cannot_watch(&game.app));
}

#[test]
fn a_mount_that_sends_no_events() {
    let deaf_watch = Watch::with(|_| notify::recommended_watcher(|_| ()));
    RunningGame::start(folder_with_map(), deaf_watch).assert_follows(save_in_place);
}

#[test]
fn textures_that_change_are_newly_named_or_do_not_exist_yet() {
    let mut game = RunningGame::new();
    game.folder.write("wall.xpm", xpm(1));
    game.wait_for_north_wall(1);
    // A texture that is nearer to the map wins.
    game.folder.write("maps/wall.xpm", xpm(2));
    game.wait_for_north_wall(2);

    game.folder.write(MAP, version(0).replace("NO wall.xpm", "NO art/new/north.xpm"));
    game.wait_for_banner();
    fs::create_dir_all(game.folder.path("art/new")).unwrap();
    for color in 3..6 {
        save_by_rename(&game.folder, "art/new/north.xpm", xpm(color));
        game.wait_for_north_wall(color);
    }
}

#[test]
fn the_last_of_two_thousand_saves_wins() {
    let mut game = RunningGame::new();
    for number in 1..=2000 {
        if number % 3 == 0 {
            save_by_rename(&game.folder, MAP, version(number));
        } else {
            save_in_place(&game.folder, number);
        }
        game.host.exchange(&mut game.app).unwrap();
    }
    game.wait_for_version(2000);
    // Replies come in order, so once this later change is shown, none about an older version is on its way.
    game.folder.write("wall.xpm", xpm(1));
    game.wait_for_north_wall(1);
    assert_eq!(game.app.workspace().document().map().text, version(2000));
}

#[test]
fn a_panic_of_the_worker_does_not_go_unnoticed() {
    let mut game = RunningGame::new();
    game.host.send(Task::Job(Box::new(|_| panic!("a bug")))).unwrap();
    eventually(|| game.host.exchange(&mut game.app).is_err());
}

#[test]
#[ignore = "needs sed"]
fn sed() {
    RunningGame::new().assert_follows(|folder, number| {
        run(folder, "sed", &["-i.bak", &format!("s/^F .*/F 0,0,{number}/"), MAP]);
    });
}

#[test]
#[ignore = "needs Vim"]
fn vim() {
    for way_to_save in ["backupcopy=no", "backupcopy=yes", "nowritebackup"] {
        RunningGame::new().assert_follows(|folder, number| {
            let commands = format!("set backupskip= {way_to_save} | %s/^F .*/F 0,0,{number}/ | wq");
            run(folder, "vim", &["-Nu", "NONE", "-i", "NONE", "-es", "-c", &commands, MAP]);
        });
    }
}

#[test]
#[ignore = "needs git"]
fn git_checkouts_even_of_a_commit_without_the_folder() {
    let mut game = RunningGame::new();
    git(&game.folder, "init -q");
    git(&game.folder, "commit -q --allow-empty -m none");
    git(&game.folder, "tag none");
    for number in 1..=4 {
        save_in_place(&game.folder, number);
        git(&game.folder, "add maps");
        git(&game.folder, "commit -q -m map");
        git(&game.folder, &format!("tag v{number}"));
    }
    game.assert_follows(|folder, number| git(folder, &format!("checkout -q v{number}")));
    game.assert_follows(|folder, number| {
        git(folder, "checkout -q none");
        assert!(!folder.path("maps").exists());
        git(folder, &format!("checkout -q v{number}"));
    });
}
