//! Each way of saving, time after time, with the real watcher on the worker's own thread.

#![cfg(unix)]

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::game::{ROOM, file, worker};
use crate::app::{App, Request, Settings};
use crate::files::{Source, Watch};
use crate::host::Host;
use crate::render::Surface;
use crate::testing::{Folder, xpm};

const MAP: &str = "maps/a.cub";

/// Versions differ in the floor's colour.
fn version(number: u32) -> String {
    file(ROOM).replace("F 90,80,70", &format!("F 0,{},{}", number >> 8, number & 255))
}

struct Live {
    app: App,
    host: Host,
    folder: Folder,
    has_shown_error: bool,
}

impl Live {
    fn new() -> Self {
        Self::with(|folder| _ = folder.write(MAP, version(0)), Watch::new())
    }

    fn with(prepare: impl FnOnce(&Folder), watch: Watch) -> Self {
        let folder = Folder::new();
        prepare(&folder);
        let mut worker = worker(&folder, vec![Source::File(folder.path(MAP))]);
        worker.watch = watch;
        let app = App::new(worker.open(0, worker.peek(0, false).unwrap()), Settings::default());
        Self { app, host: Host::start(worker, || ()), folder, has_shown_error: false }
    }

    /// The deadline only ends a test that has failed.
    #[track_caller]
    fn until(&mut self, holds: impl Fn(&App) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !holds(&self.app) {
            assert!(Instant::now() < deadline, "it never came about");
            sleep(Duration::from_millis(1));
            self.host.exchange(&mut self.app).unwrap();
            self.has_shown_error |= self.app.session.banner().is_some();
        }
    }

    #[track_caller]
    fn until_version(&mut self, number: u32) {
        self.until(|app| {
            matches!(app.session.world.look().floor(), Surface::Color(color) if *color == number)
                && app.session.banner().is_none()
        });
    }

    #[track_caller]
    fn until_wall(&mut self, color: u32) {
        self.until(|app| {
            app.session
                .world
                .look()
                .picture_of(crate::cub::Legend::built_in().cell_of('1'))
                .unwrap()
                .image()
                .texels[0]
                & 0xFF_FFFF
                == color
                && app.session.banner().is_none()
        });
    }

    #[track_caller]
    fn follows(&mut self, save: impl Fn(&Folder, u32)) {
        for number in 1..=4 {
            save(&self.folder, number);
            self.until_version(number);
        }
    }
}

fn run(folder: &Folder, program: &str, arguments: &[&str]) {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(folder.root())
        .env("GIT_CONFIG_GLOBAL", "/dev/null")
        .env_remove("GIT_DIR");
    let output = command.output().unwrap_or_else(|error| panic!("{program} is needed: {error}"));
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn in_place_by_rename_and_by_delete_and_create() {
    Live::new().follows(|folder, number| _ = folder.write(MAP, version(number)));
    Live::new().follows(|folder, number| {
        fs::rename(folder.write("new", version(number)), folder.path(MAP)).unwrap()
    });
    Live::new().follows(|folder, number| {
        fs::remove_file(folder.path(MAP)).unwrap();
        sleep(Duration::from_millis(20));
        folder.write(MAP, version(number));
    });
}

#[test]
fn a_slow_writer_flashes_no_error() {
    let mut live = Live::new();
    let path = live.folder.path(MAP);
    let writer = std::thread::spawn(move || {
        let mut file = fs::File::create(path).unwrap();
        for part in version(1).as_bytes().chunks(40) {
            sleep(Duration::from_millis(300));
            file.write_all(part).unwrap();
        }
    });
    live.until_version(1);
    writer.join().unwrap();
    // Only Linux tells that a writer still has the file open.
    assert!(!live.has_shown_error || !cfg!(target_os = "linux"));
}

#[test]
fn through_a_symlink_its_target_and_a_new_target() {
    let link = |folder: &Folder, target: &str| {
        symlink(folder.path(target), folder.path("link")).unwrap();
        fs::rename(folder.path("link"), folder.path(MAP)).unwrap();
    };
    let prepare = |folder: &Folder| {
        folder.write(MAP, "");
        folder.write("real/0.cub", version(0));
        link(folder, "real/0.cub");
    };
    let mut live = Live::with(prepare, Watch::new());
    live.follows(|folder, number| {
        fs::rename(folder.write("new", version(number)), folder.path("real/0.cub")).unwrap()
    });
    live.follows(|folder, number| {
        folder.write(&format!("other/{number}.cub"), version(number));
        link(folder, &format!("other/{number}.cub"));
    });
    live.follows(|folder, number| _ = folder.write(MAP, version(number)));
}

#[test]
fn through_a_hard_link_in_another_folder() {
    let (mut live, elsewhere) = (Live::new(), Folder::new());
    fs::hard_link(live.folder.path(MAP), elsewhere.path("b.cub")).unwrap();
    live.follows(|_, number| _ = elsewhere.write("b.cub", version(number)));
}

#[test]
fn a_folder_that_is_removed_and_made_again() {
    let mut live = Live::new();
    for number in 1..=2 {
        fs::remove_dir_all(live.folder.path("maps")).unwrap();
        live.until(|app| app.session.banner().is_some());
        live.folder.write(MAP, version(number));
        live.until_version(number);
    }
}

#[test]
fn with_no_watches_it_says_so_once_and_still_reloads() {
    let mut live = Live::with(
        |folder| _ = folder.write(MAP, version(0)),
        Watch::with(|_| Err(notify::Error::new(notify::ErrorKind::MaxFilesWatch))),
    );
    live.until(|app| app.notices.0.iter().any(|notice| notice.text.contains("cannot be watched")));
    live.app.notices.0.clear();
    live.follows(|folder, number| _ = folder.write(MAP, version(number)));
    assert!(live.app.notices.0.iter().all(|notice| !notice.text.contains("cannot be watched")));
}

#[test]
fn a_mount_that_sends_no_events() {
    let deaf = Watch::with(|_| notify::recommended_watcher(|_| ()));
    Live::with(|folder| _ = folder.write(MAP, version(0)), deaf)
        .follows(|folder, number| _ = folder.write(MAP, version(number)));
}

#[test]
fn textures_that_change_are_newly_named_or_do_not_exist_yet() {
    let mut live = Live::new();
    live.folder.write("wall.xpm", xpm(1));
    live.until_wall(1);
    // One nearer to the map wins.
    live.folder.write("maps/wall.xpm", xpm(2));
    live.until_wall(2);
    live.folder.write(MAP, version(0).replace("NO wall.xpm", "NO art/new/north.xpm"));
    live.until(|app| app.session.banner().is_some());
    for color in 3..6 {
        fs::create_dir_all(live.folder.path("art/new")).unwrap();
        fs::rename(live.folder.write("new", xpm(color)), live.folder.path("art/new/north.xpm")).unwrap();
        live.until_wall(color);
    }
}

#[test]
fn the_last_of_two_thousand_saves_wins() {
    let mut live = Live::new();
    for number in 1..=2000 {
        match number % 3 {
            0 => fs::rename(live.folder.write("maps/new", version(number)), live.folder.path(MAP)).unwrap(),
            _ => _ = live.folder.write(MAP, version(number)),
        }
        live.host.exchange(&mut live.app).unwrap();
    }
    live.until_version(2000);
    let quiet = Instant::now() + Duration::from_millis(500);
    live.until(|_| Instant::now() > quiet);
    assert_eq!(live.app.session.document.map().text, version(2000));
}

#[test]
fn a_panic_of_the_worker_does_not_go_unnoticed() {
    let mut live = Live::new();
    live.app.requests.push(Request::Open { index: 99, even_if_broken: false });
    let fails = |_| {
        sleep(Duration::from_millis(10));
        live.host.exchange(&mut live.app).is_err()
    };
    assert!((0..3000).any(fails));
}

#[test]
#[ignore = "needs sed"]
fn sed() {
    Live::new()
        .follows(|folder, number| run(folder, "sed", &["-i.bak", &format!("s/^F .*/F 0,0,{number}/"), MAP]));
}

#[test]
#[ignore = "needs Vim"]
fn vim() {
    for way in ["set backupcopy=no", "set backupcopy=yes", "set nowritebackup"] {
        Live::new().follows(|folder, number| {
            run(
                folder,
                "vim",
                &[
                    "-Nu",
                    "NONE",
                    "-i",
                    "NONE",
                    "-es",
                    "-c",
                    "set backupskip=",
                    "-c",
                    way,
                    "-c",
                    &format!("%s/^F .*/F 0,0,{number}/"),
                    "-c",
                    "wq",
                    MAP,
                ],
            );
        });
    }
}

#[test]
#[ignore = "needs git"]
fn git_checkouts_even_of_a_commit_without_the_folder() {
    let mut live = Live::new();
    let git = |folder: &Folder, words: &str| {
        run(
            folder,
            "git",
            &format!("-c user.name=a -c user.email=a@example.org {words}").split(' ').collect::<Vec<_>>(),
        )
    };
    git(&live.folder, "init -q");
    git(&live.folder, "commit -q --allow-empty -m none");
    git(&live.folder, "tag none");
    for number in 1..=4 {
        live.folder.write(MAP, version(number));
        ["add maps", "commit -q -m map", &format!("tag v{number}")]
            .iter()
            .for_each(|words| git(&live.folder, words));
    }
    live.follows(|folder, number| git(folder, &format!("checkout -q v{number}")));
    live.follows(|folder, number| {
        git(folder, "checkout -q none");
        assert!(!folder.path("maps").exists());
        git(folder, &format!("checkout -q v{number}"));
    });
}
