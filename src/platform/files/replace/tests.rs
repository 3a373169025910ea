//! Every kind of write, on file systems that lack a feature or fail at one step.

use std::fs;
use std::io::ErrorKind;

use rustix::io::Errno;

use super::{REFUSED, Replacement, replace_if_unchanged};
use crate::format::cub::Map;
use crate::platform::files::Source;
use crate::platform::files::recovery::RecoveryFile;
use crate::platform::files::save::{create, save};
use crate::platform::files::seam::{self, Moment};
use crate::testing::Folder;

fn fail(moment: Moment, errno: Errno) {
    seam::always(moment, "", move |_| Err(errno.into()));
}

fn like_virtualbox() {
    seam::CAN_EXCHANGE.set(false);
    fail(Moment::RenameToFreeName, Errno::INVAL);
    fail(Moment::Link, Errno::PERM);
}

fn like_nfs_on_macos() {
    seam::CAN_EXCHANGE.set(false);
    fail(Moment::RenameToFreeName, Errno::NOTSUP);
}

fn like_smb_on_macos() {
    like_nfs_on_macos();
    fail(Moment::Link, Errno::NOTSUP);
    fail(Moment::Sync, Errno::NOTSUP);
}

fn like_windows() {
    seam::CAN_EXCHANGE.set(false);
    seam::always(
        Moment::Rename,
        "",
        |target| {
            if is_open_here(target) { Err(Errno::ACCESS.into()) } else { Ok(()) }
        },
    );
}

fn is_open_here(path: &std::path::Path) -> bool {
    let descriptors = fs::read_dir("/proc/self/fd").into_iter().flatten().flatten();
    descriptors.filter_map(|entry| fs::read_link(entry.path()).ok()).any(|open| open == path)
}

fn on_each_system(test: impl Fn(&Folder)) {
    for system in [like_virtualbox, like_nfs_on_macos, like_smb_on_macos, like_windows] {
        seam::clear();
        system();
        test(&Folder::new());
    }
}

fn names_in(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.root()).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
    names.retain(|name| name != "wall.xpm");
    names.sort();
    names
}

fn replace_old_by_new(folder: &Folder) -> std::io::Result<Replacement> {
    replace_if_unchanged(&folder.path("a.cub"), Some(&Map::parse("old".to_owned())), "new")
}

fn texts(map: &str) -> crate::level::Texts {
    std::sync::Arc::new(crate::format::cub::Map::parse(map.into())).into()
}

#[test]
fn every_kind_of_write_works_on_each_system() {
    on_each_system(|folder| {
        assert_eq!(replace_if_unchanged(&folder.path("a.cub"), None, "old").unwrap(), Replacement::Done);
        assert_eq!(replace_old_by_new(folder).unwrap(), Replacement::Done);
        create(&folder.path("b"), b"first").unwrap();
        save(&folder.path("b"), b"second").unwrap();
        assert_eq!([folder.read("a.cub"), folder.read("b")], ["new", "second"]);
        assert_eq!(names_in(folder), ["a.cub", "b"]);
    });
}

#[test]
fn a_file_that_was_not_expected_stays_on_each_system() {
    on_each_system(|folder| {
        let path = folder.write("a.cub", "theirs");
        assert_eq!(replace_if_unchanged(&path, None, "new").unwrap(), REFUSED);
        assert_eq!(replace_old_by_new(folder).unwrap(), REFUSED);
        assert_eq!(folder.read("a.cub"), "theirs");
        assert_eq!(names_in(folder), ["a.cub"]);
    });
}

#[test]
fn the_recovery_file_is_rewritten_and_stays_locked_on_each_system() {
    on_each_system(|folder| {
        let recovery_file = || RecoveryFile::new(folder.root(), &Source::BuiltIn("1-cellar.cub"));
        let mut own = recovery_file();
        for text in ["one", "two", "three"] {
            own.write(&texts("base"), &texts(text)).unwrap();
            assert!(recovery_file().take_over().unwrap().is_none());
        }
        drop(own);
        assert_eq!(names_in(folder).len(), 1);
        assert_eq!(recovery_file().take_over().unwrap().unwrap().text, "three");
    });
}

#[test]
fn a_recovery_file_that_cannot_be_rewritten_is_still_ours() {
    let folder = Folder::new();
    let mut own = RecoveryFile::new(folder.root(), &Source::BuiltIn("1-cellar.cub"));
    own.write(&texts("base"), &texts("one")).unwrap();
    fail(Moment::Rename, Errno::IO);
    own.write(&texts("base"), &texts("two")).unwrap_err();
    own.remove();
    assert!(names_in(&folder).is_empty());
}

#[test]
fn a_save_between_the_two_steps_of_a_trade_is_not_lost() {
    on_each_system(|folder| {
        let path = folder.write("a.cub", "old");
        let theirs = folder.write("theirs", "theirs");
        seam::at(Moment::WithinTrade, move || fs::rename(theirs, path).unwrap());
        assert_eq!(replace_old_by_new(folder).unwrap(), REFUSED);
        assert_eq!(folder.read("a.cub"), "theirs");
        assert_eq!(names_in(folder), ["a.cub"]);
    });
}

#[test]
fn a_real_error_at_any_step_is_reported_and_leaves_the_old_file() {
    for can_exchange in [true, false] {
        seam::CAN_EXCHANGE.set(can_exchange);
        for moment in [Moment::BeforeDraft, Moment::Write, Moment::Sync, Moment::Rename] {
            let folder = Folder::new();
            let path = folder.write("a.cub", "old");
            seam::clear();
            seam::always(moment, "a.cub", |_| Err(Errno::NOSPC.into()));
            assert_eq!(replace_old_by_new(&folder).unwrap_err().kind(), ErrorKind::StorageFull, "{moment:?}");
            assert_eq!(save(&path, b"new").unwrap_err().kind(), ErrorKind::StorageFull, "{moment:?}");
            save(&folder.path("b.cub"), b"new").unwrap();
            assert_eq!(folder.read("a.cub"), "old");
            assert_eq!(names_in(&folder), ["a.cub", "b.cub"]);
        }
    }
}

#[test]
fn an_error_between_the_two_steps_of_a_trade_loses_nothing() {
    seam::CAN_EXCHANGE.set(false);
    let folder = Folder::new();
    folder.write("a.cub", "old");
    seam::once(Moment::WithinTrade, "a.cub", || Err(Errno::IO.into()));
    replace_old_by_new(&folder).unwrap_err();
    assert_eq!(folder.read("a.cub"), "old");
    assert_eq!(names_in(&folder), ["a.cub"]);

    seam::at(Moment::WithinTrade, || seam::always(Moment::Rename, "a.cub", |_| Err(Errno::IO.into())));
    let error = replace_old_by_new(&folder).unwrap_err();
    assert!(error.to_string().ends_with("a.disk.cub"), "{error}");
    assert_eq!(folder.read("a.disk.cub"), "old");
}
