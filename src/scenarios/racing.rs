//! Another program saves while the game does. Each test places that save at an exact step of the game's.

use std::fs;
use std::path::{Path, PathBuf};
#[cfg(target_os = "linux")]
use std::{cell::RefCell, fs::File, io::Write, rc::Rc};

use super::game::{Game, MAP, ROOM, file};
use crate::platform::files::{Change, Moment, seam};

/// The other program's edit is a wall east of the spawn.
fn with_the_outside_edit(text: &str) -> String {
    text.replace("N001", "N011")
}

fn with_both_edits() -> String {
    file(&ROOM.replace("100N001", "102N011"))
}

#[derive(Clone, Copy, Debug)]
enum WayOfSaving {
    InPlace,
    ByRename,
    ByDeleteAndCreate,
}

impl WayOfSaving {
    const ALL: [Self; 3] = [Self::InPlace, Self::ByRename, Self::ByDeleteAndCreate];

    fn save(self, path: &Path, text: &str) {
        match self {
            Self::InPlace => fs::write(path, text).unwrap(),
            Self::ByRename => {
                fs::write(path.with_extension("new"), text).unwrap();
                fs::rename(path.with_extension("new"), path).unwrap();
            }
            Self::ByDeleteAndCreate => {
                fs::remove_file(path).unwrap();
                fs::write(path, text).unwrap();
            }
        }
    }
}

/// At that moment the other program reads the file, changes it and saves it, as `sed -i` would.
fn edit_outside_at(moment: Moment, way: WayOfSaving, path: PathBuf, edit: fn(&str) -> String) {
    seam::at(moment, move || way.save(&path, &edit(&fs::read_to_string(&path).unwrap())));
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.retain(|name| name != "state" && name != "wall.xpm");
    names.sort();
    names
}

#[test]
fn an_outside_save_at_any_step_of_ours_is_merged() {
    for can_exchange in [true, false] {
        seam::CAN_EXCHANGE.set(can_exchange);
        for way in WayOfSaving::ALL {
            for moment in [Moment::BeforeDraft, Moment::BeforeTrade, Moment::AfterTrade] {
                let case = format!("{way:?} at {moment:?}, exchange: {can_exchange}");
                let mut game = Game::with_an_edit();
                edit_outside_at(moment, way, game.folder.path(MAP), with_the_outside_edit);
                game.keys("Ctrl+s").notice_the_disk();
                assert!(seam::has_every_action_run(), "{case}");
                assert_eq!(game.on_disk(), with_both_edits(), "{case}");
                assert_eq!(game.text(), with_both_edits(), "{case}");
                assert_eq!(names_in(game.folder.root()), [MAP], "{case}");
            }
        }
    }
}

#[test]
fn of_two_outside_saves_within_ours_neither_is_lost() {
    let with_a_door = |text: &str| text.replacen("1000001", "1D00001", 1);
    for first_way in WayOfSaving::ALL {
        for second_way in WayOfSaving::ALL {
            for second_moment in [Moment::AfterTrade, Moment::BeforeTradeBack, Moment::AfterTradeBack] {
                let case = format!("{first_way:?}, then {second_way:?} at {second_moment:?}");
                let mut game = Game::with_an_edit();
                edit_outside_at(Moment::BeforeTrade, first_way, game.folder.path(MAP), with_the_outside_edit);
                edit_outside_at(second_moment, second_way, game.folder.path(MAP), with_a_door);
                game.keys("Ctrl+s").notice_the_disk();
                assert!(seam::has_every_action_run(), "{case}");
                assert!(game.on_disk().contains("1D00001\n102N"), "{case}: {}", game.on_disk());
                if second_moment == Moment::AfterTradeBack {
                    assert!(game.on_disk().contains("N011"), "{case}");
                } else {
                    assert_eq!(game.folder.read("a.disk.cub"), with_the_outside_edit(&file(ROOM)), "{case}");
                    game.assert_says("a.disk.cub");
                }
            }
        }
    }
}

#[test]
fn a_file_that_turns_up_while_we_create_it_is_merged() {
    let mut game = Game::with_an_edit();
    let path = game.folder.path(MAP);
    fs::remove_file(&path).unwrap();
    game.notice_the_disk();
    seam::at(Moment::BeforeTrade, move || fs::write(path, with_the_outside_edit(&file(ROOM))).unwrap());
    assert_eq!(game.keys("Ctrl+s").on_disk(), with_both_edits());
}

#[test]
fn a_file_that_is_deleted_while_we_save_is_written_anew() {
    let mut game = Game::with_an_edit();
    let path = game.folder.path(MAP);
    seam::at(Moment::BeforeTrade, move || fs::remove_file(path).unwrap());
    assert_eq!(game.keys("Ctrl+s").on_disk(), file(&ROOM.replace("100N", "102N")));
}

#[test]
fn a_failed_rename_leaves_no_file_behind() {
    let mut game = Game::with_an_edit();
    let path = game.folder.path(MAP);
    fs::remove_file(&path).unwrap();
    game.notice_the_disk();
    seam::at(Moment::BeforeTrade, move || fs::create_dir(path).unwrap());
    game.keys("Ctrl+s").assert_says("NOT SAVED");
    assert_eq!(names_in(game.folder.root()), [MAP]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_waits_for_a_writer_however_long_that_pauses() {
    let whole = with_the_outside_edit(&file(ROOM));
    // The second cut leaves rows that would merge with no question.
    for cut in [0, whole.len() - 8, whole.len()] {
        for moment in [None, Some(Moment::BeforeDraft), Some(Moment::BeforeTrade)] {
            let case = format!("{cut} bytes at {moment:?}");
            let mut game = Game::with_an_edit();
            let writer = Rc::new(RefCell::new(None));
            let write_the_first_part = {
                let writer = writer.clone();
                let path = game.folder.path(MAP);
                let first_part = whole[..cut].to_owned();
                move || {
                    let mut open_file = File::create(path).unwrap();
                    open_file.write_all(first_part.as_bytes()).unwrap();
                    writer.replace(Some(open_file));
                }
            };
            game.folder.wait_until_closed(MAP);
            match moment {
                Some(moment) => seam::at(moment, write_the_first_part),
                None => write_the_first_part(),
            }
            game.press("Ctrl+s");
            for _ in 0..3 {
                game.exchange_all();
                game.worker.look_at_the_disk(Change::Settled);
            }
            game.wait(60_000);
            game.frame();
            game.assert_says("is still writing a.cub");
            assert_eq!(game.on_disk(), whole[..cut], "{case}");
            assert_eq!(game.rows(), ROOM.replace("100N", "102N"), "{case}");

            writer.take().unwrap().write_all(&whole.as_bytes()[cut..]).unwrap();
            game.notice_the_disk();
            assert_eq!(game.on_disk(), with_both_edits(), "{case}");
            assert!(!game.says("Waiting"), "{case}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_writer_that_has_opened_the_file_and_not_yet_written_is_waited_for_too() {
    let mut game = Game::with_an_edit();
    let writer = Rc::new(RefCell::new(None));
    let path = game.folder.path(MAP);
    let slot = writer.clone();
    game.folder.wait_until_closed(MAP);
    seam::at(Moment::BeforeTrade, move || {
        *slot.borrow_mut() = Some(File::options().write(true).open(path).unwrap())
    });
    game.press("Ctrl+s");
    game.exchange_all();
    writer.take().unwrap().write_all(with_the_outside_edit(&file(ROOM)).as_bytes()).unwrap();
    game.notice_the_disk();
    assert_eq!(game.on_disk(), with_both_edits());
}

#[test]
fn a_save_waits_for_a_change_that_has_not_settled() {
    let whole = with_the_outside_edit(&file(ROOM));
    for part in [Some(&whole[..whole.len() - 10]), Some(""), None] {
        let mut game = Game::with_an_edit();
        match part {
            Some(part) => fs::write(game.folder.path(MAP), part).unwrap(),
            None => fs::remove_file(game.folder.path(MAP)).unwrap(),
        }
        game.press("Ctrl+s");
        game.exchange_all();
        game.worker.look_at_the_disk(Change::Fresh);
        game.exchange_all();
        assert_eq!(game.question(), None);
        assert_eq!(fs::read_to_string(game.folder.path(MAP)).ok().as_deref(), part);
        game.save_outside(&whole);
        assert_eq!(game.on_disk(), with_both_edits());
    }
}
