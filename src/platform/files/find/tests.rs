use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

const FILES: [&str; 3] = ["/game/Textures/Wall.xpm", "/game/Textures/door.xpm", "/game/1.cub"];

#[derive(Clone, Copy)]
enum LetterCase {
    Heeded,
    Ignored,
}

/// A disk that holds `FILES`, and counts how often a folder is listed.
struct FakeDisk {
    letter_case: LetterCase,
    listing_count: Arc<AtomicUsize>,
}

impl FakeDisk {
    fn are_same(&self, one: &Path, other: &Path) -> bool {
        let lower_case = |path: &Path| PathBuf::from(path.as_os_str().to_ascii_lowercase());
        match self.letter_case {
            LetterCase::Heeded => one == other,
            LetterCase::Ignored => lower_case(one) == lower_case(other),
        }
    }
}

fn files_and_folders() -> impl Iterator<Item = &'static Path> {
    FILES.into_iter().flat_map(|file| Path::new(file).ancestors())
}

impl Disk for FakeDisk {
    fn exists(&self, path: &Path) -> bool {
        files_and_folders().any(|entry| self.are_same(entry, path))
    }

    fn is_file(&self, path: &Path) -> bool {
        FILES.iter().any(|file| self.are_same(Path::new(file), path))
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        self.listing_count.fetch_add(1, Ordering::Relaxed);
        let is_inside = |entry: &&Path| entry.parent().is_some_and(|parent| self.are_same(parent, folder));
        let entries = files_and_folders().filter(is_inside);
        entries.map(|entry| entry.file_name().unwrap().display().to_string()).collect()
    }
}

/// A finder, and the number of folders that it has listed.
fn finder(letter_case: LetterCase) -> (Finder, Arc<AtomicUsize>) {
    let listing_count = Arc::new(AtomicUsize::new(0));
    (Finder::on(FakeDisk { letter_case, listing_count: listing_count.clone() }), listing_count)
}

fn game_folder() -> SearchFolders<'static> {
    SearchFolders {
        map_path: None,
        working_folder: "/game".into(),
        folders: vec!["/game".into()],
        is_strict: false,
    }
}

#[test]
fn another_letter_case_is_noticed_whether_or_not_the_disk_ignores_it() {
    for letter_case in [LetterCase::Heeded, LetterCase::Ignored] {
        let (finder, _) = finder(letter_case);
        for (path, expected) in [
            ("./Textures/Wall.xpm", None),
            ("Textures//door.xpm", None),
            ("./Textures/wall.xpm", Some("./Textures/Wall.xpm")),
            ("textures/door.xpm", Some("Textures/door.xpm")),
            ("/GAME/TEXTURES/DOOR.XPM", Some("/game/Textures/door.xpm")),
        ] {
            let found_file = finder.find(path, &game_folder(), &mut Vec::new()).unwrap();
            assert_eq!(found_file.respelled.as_deref(), expected, "{path}");
        }
    }
}

#[test]
fn under_strict_another_letter_case_is_found_only_where_the_disk_opens_it() {
    let search = SearchFolders { is_strict: true, ..game_folder() };
    let find = |letter_case| finder(letter_case).0.find("textures/wall.xpm", &search, &mut Vec::new());
    assert_eq!(find(LetterCase::Heeded), None);
    assert_eq!(find(LetterCase::Ignored).unwrap().respelled.unwrap(), "Textures/Wall.xpm");
}

#[test]
fn a_texture_that_is_there_costs_no_listing_on_a_disk_that_heeds_case() {
    let (finder, listing_count) = finder(LetterCase::Heeded);
    assert!(finder.find("Textures/Wall.xpm", &game_folder(), &mut Vec::new()).is_some());
    assert_eq!(listing_count.load(Ordering::Relaxed), 0);
}

#[test]
fn each_folder_is_listed_once_however_many_textures_are_missing() {
    let (finder, listing_count) = finder(LetterCase::Heeded);
    for number in 0..50 {
        let path = format!("./Textures/missing-{number}.xpm");
        assert_eq!(finder.find(&path, &game_folder(), &mut Vec::new()), None);
        assert_eq!(finder.hint(&path, &game_folder()), None);
    }
    assert_eq!(listing_count.load(Ordering::Relaxed), 2);
}
