//! A save of both files, with a kill, a failure or another program's save placed at each of its steps.

use std::cell::RefCell;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use walkdir::WalkDir;

use super::game::{Game, MAP, PROJECT, ROOM, file};
use crate::app::View;
use crate::check::Options;
use crate::format::cub::Role;
use crate::platform::files::{Loader, Moment, Source, seam};

const STEPS: [Moment; 6] = [
    Moment::BeforeDraft,
    Moment::Write,
    Moment::Sync,
    Moment::BeforeTrade,
    Moment::Rename,
    Moment::AfterTrade,
];
const EDITED: &str = "1111111/1000001/107N001/1000001/1111111";

/// The save must add the kind `7`. If `removes_a_kind`, it must also remove `6`, which the map on disk has.
fn ready_to_save(removes_a_kind: bool) -> Game {
    let mut game = Game::in_project("# Ours.\n", ROOM, View::Editing);
    if removes_a_kind {
        game.make_kind("wall", "6", "none").keys("Space Ctrl+z Up Space Down Ctrl+s Ctrl+z Ctrl+z");
        assert!(game.on_disk().contains('6') && !game.project_text().contains('6'));
    }
    game.make_kind("prop", "7", "none").keys("Left Space");
    game
}

#[track_caller]
fn assert_files_open(folder: &Path) {
    let source = Source::File(folder.join(MAP));
    let level = Loader::for_checking(Options::default()).level(&source, Arc::new(source.read().unwrap()));
    assert!(level.setup.project.broken_file.is_none() && !level.report.has_errors(), "{}", level.map.text);
}

#[track_caller]
fn assert_saved(game: &Game) {
    assert_files_open(game.folder.root());
    assert_eq!(game.on_disk(), file(EDITED));
    assert_eq!(game.folder.read(PROJECT), game.project_text());
    assert!(game.project_text().starts_with("# Ours.\n") && !game.app.workspace().is_unsaved());
    assert_eq!(game.app.world().grid().legend().kind_of('7').role, Role::Prop);
}

fn all_files_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.map(|entry| (entry.path().into(), fs::read(entry.path()).unwrap())).collect()
}

#[test]
fn a_kill_at_any_step_leaves_files_that_open_and_loses_nothing() {
    for removes_a_kind in [false, true] {
        let mut game = ready_to_save(removes_a_kind);
        // What a kill would leave is what the disk holds at that step.
        let states = Rc::new(RefCell::new(Vec::new()));
        for (step, name) in STEPS.into_iter().flat_map(|step| [(step, MAP), (step, PROJECT)]) {
            let (states, root) = (states.clone(), game.folder.root().to_owned());
            seam::always(step, name, move |_| {
                states.borrow_mut().push(all_files_in(&root));
                Ok(())
            });
        }
        assert_saved(game.keys("Ctrl+s"));
        seam::clear();
        assert_eq!(states.borrow().len(), STEPS.len() * if removes_a_kind { 3 } else { 2 });

        for state in states.take() {
            for (path, bytes) in state {
                fs::write(path, bytes).unwrap();
            }
            assert_files_open(game.folder.root());
            game = game.restart(View::Editing);
            if game.question().is_some() {
                game.keys("Enter Ctrl+s");
            }
            assert_saved(&game);
        }
    }
}

#[test]
fn a_failed_write_at_any_step_leaves_files_that_open_and_keeps_the_edits() {
    for removes_a_kind in [false, true] {
        for (step, name) in [Moment::Write, Moment::Sync, Moment::Rename]
            .into_iter()
            .flat_map(|it| [(it, MAP), (it, PROJECT)])
        {
            let mut game = ready_to_save(removes_a_kind);
            seam::always(step, name, |_| Err(ErrorKind::StorageFull.into()));
            game.keys("Ctrl+s").assert_says("NOT SAVED");
            seam::clear();
            assert_files_open(game.folder.root());
            assert!(game.app.workspace().is_unsaved(), "{step:?} of {name}");
            assert_saved(game.keys("Ctrl+s"));
        }
    }
}

#[test]
fn an_outside_save_of_the_project_file_at_any_step_is_kept_along_with_ours() {
    for removes_a_kind in [false, true] {
        for (step, name) in STEPS.into_iter().flat_map(|step| [(step, MAP), (step, PROJECT)]) {
            let mut game = ready_to_save(removes_a_kind);
            // The other program has read the file before our save, so its text lacks the new kind.
            let theirs = game.folder.read(PROJECT).replace("# Ours.\n", "# Ours.\ntitle = 'Theirs'\n");
            let path = game.folder.path(PROJECT);
            seam::once(step, name, move || fs::write(&path, &theirs));
            game.keys("Ctrl+s");
            assert!(seam::has_every_action_run());
            assert_saved(&game);
            assert!(game.project_text().contains("'Theirs'"), "{step:?} of {name}");
        }
    }
}

#[test]
fn save_as_that_fails_leaves_no_picture_behind_and_goes_on_in_the_old_file() {
    let mut game = ready_to_save(false);
    game.folder.write("other/cub3d.toml", "");
    seam::always(Moment::Write, PROJECT, |_| Err(ErrorKind::StorageFull.into()));
    game.save_as("other/d").assert_says("NOT SAVED");
    seam::clear();
    assert_eq!(all_files_in(&game.folder.path("other")).len(), 1);
    assert_saved(game.keys("Ctrl+s"));
}

#[test]
fn save_as_keeps_an_outside_save_of_the_project_file_at_any_step() {
    let map_steps = [(Moment::Write, "d.cub"), (Moment::Sync, "d.cub")];
    for (step, name) in STEPS.into_iter().map(|step| (step, PROJECT)).chain(map_steps) {
        let mut game = ready_to_save(false);
        let path = game.folder.write("other/cub3d.toml", "");
        seam::once(step, name, move || fs::write(&path, "# Theirs.\n"));
        game.save_as("other/d").notice_the_disk();
        assert!(game.folder.read("other/cub3d.toml").starts_with("# Theirs.\n"));
        assert_eq!(game.problem_rules(), [""; 0], "{step:?} of {name}");
    }
}
