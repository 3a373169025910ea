//! Runs each target on its seeds, so that none falls behind the code. A finding's test is beside the code that it fixes.

use std::fs;
use std::path::Path;

use super::input::{setup_from, split_into_files};
use super::{fuzz_guessing, fuzz_link, fuzz_maps, fuzz_merging, fuzz_xpm};

fn files_in(folders: &[&str], extension: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for folder in folders {
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|found| found == extension) {
                files.push(fs::read(path).unwrap());
            }
        }
    }
    assert!(!files.is_empty(), "{folders:?} have no {extension} file");
    files
}

fn maps() -> Vec<Vec<u8>> {
    files_in(&["maps", "tests/cases/dialects", "tests/fuzz/seeds"], "cub")
}

fn project_files() -> Vec<Vec<u8>> {
    files_in(&["tests/fuzz/seeds"], "toml")
}

fn joined(files: &[&[u8]]) -> Vec<u8> {
    files.join(&b"\n%%\n"[..])
}

#[test]
fn an_input_splits_into_as_many_files_as_are_wanted() {
    assert_eq!(split_into_files(b"a\n%%\nb"), [&b"a"[..], b"b", b""]);
    assert_eq!(split_into_files(b"a\n%%\nb\n%%\nc"), [&b"a"[..], b"b\n%%\nc"]);
}

#[test]
fn the_maps_target_passes_its_seeds() {
    for project_file in project_files() {
        assert!(setup_from(&project_file).is_some(), "a broken project file would skip the map");
        for map in maps() {
            fuzz_maps(&joined(&[&map, &project_file]));
        }
    }
}

#[test]
fn the_guessing_target_passes_its_seeds() {
    for project_file in project_files() {
        for pair in maps().windows(2) {
            fuzz_guessing(&joined(&[&pair[0], &pair[1], &project_file]));
        }
    }
    fuzz_guessing(&joined(&[b"", b"", b"[cells]\n5 = 'wal'"]));
}

#[test]
fn the_merging_target_passes_its_seeds() {
    for project_file in project_files() {
        for base in maps() {
            let base = String::from_utf8(base).unwrap();
            let mine = base.replacen("00", "0X", 3);
            for disk in [base.replacen("00", "0Y", 1), base.replacen("10", "Y0", 1)] {
                fuzz_merging(&joined(&[base.as_bytes(), mine.as_bytes(), disk.as_bytes(), &project_file]));
            }
        }
    }
}

#[test]
fn the_xpm_target_passes_its_seeds() {
    let mut files = files_in(&["textures", "tests/fuzz/seeds"], "xpm");
    files.extend(files_in(&["tests/fuzz/seeds"], "xpm42"));
    for file in files {
        fuzz_xpm(&file);
        fuzz_xpm(&file[..file.len() / 2]);
    }
}

#[test]
fn the_link_target_passes_its_seeds() {
    for file in files_in(&["tests/fuzz/seeds"], "jsonl") {
        file.split(|&byte| byte == b'\n').for_each(fuzz_link);
    }
}
