//! Adding and renaming a campaign's levels, with odd names, links and writes that fail.

use std::io::ErrorKind;
use std::path::Path;

use super::game::{Game, MAP, PROJECT, ROOM, file};
use crate::app::View;
use crate::level::library;
use crate::platform::files::{self, Moment, Source, seam};
use crate::testing::Folder;

const ONE_LEVEL: &str = "campaign.levels = ['a.cub']\n";

fn editing(project_file: &str, other_maps: &[&str]) -> Game {
    let game = Game::in_project(project_file, ROOM, View::Editing);
    for name in other_maps {
        game.folder.write(name, file(ROOM));
    }
    game
}

fn levels(game: &Game) -> String {
    game.app.workspace().document().texts().project.level_names().join(" ")
}

#[test]
fn a_discarded_order_leaves_no_map_out_of_the_first_list() {
    let mut game = editing("", &["b.cub", "c.cub"]);
    game.keys("Ctrl+l Ctrl+Down Ctrl+n Enter Backspace");
    assert_eq!(levels(&game), "a.cub b.cub c.cub level-2.cub");
}

#[test]
#[cfg(unix)]
fn a_map_that_links_also_lead_to_is_listed_once() {
    let mut game = editing("", &["maps/b.cub"]);
    std::os::unix::fs::symlink("maps", game.folder.path("alias")).unwrap();
    std::os::unix::fs::symlink(MAP, game.folder.path("latest.cub")).unwrap();
    game.keys("Ctrl+l Ctrl+n Enter");
    assert_eq!(levels(&game), "a.cub maps/b.cub level-2.cub");
}

#[test]
fn a_rename_that_the_list_cannot_follow_is_refused() {
    for listed in ["other/b.cub", "other/../b.cub"] {
        let mut game =
            editing(&format!("campaign.levels = ['a.cub', '{listed}']"), &["b.cub", "other/b.cub"]);
        game.folder.write("other/cub3d.toml", "");
        game.keys("Ctrl+l Down F2").types("c").keys("Enter");
        assert!(game.folder.path(listed).exists(), "{listed}");
        game.assert_says("Cannot rename");
    }
}

#[test]
#[cfg(unix)]
fn a_name_that_would_be_read_as_another_is_never_listed() {
    for keys in ["Ctrl+l F2", "Ctrl+l Ctrl+n"] {
        let mut game = editing(ONE_LEVEL, &[]);
        game.keys(keys).types(r"x\y").keys("Enter");
        assert_eq!((game.folder.read(PROJECT), game.on_disk()), (ONE_LEVEL.into(), file(ROOM)));
        game.assert_says("backslash");
    }
}

#[test]
fn a_new_level_that_cannot_be_listed_is_opened_with_a_warning() {
    let mut game = editing(ONE_LEVEL, &[]);
    seam::once(Moment::Write, PROJECT, || Err(ErrorKind::StorageFull.into()));
    game.keys("Ctrl+l Ctrl+n Enter").assert_says("level-2.cub is not in the campaign");
    assert_eq!(game.app.workspace().file_name(), "level-2.cub");
}

#[test]
fn a_map_that_is_too_large_to_read_is_not_duplicated() {
    let mut game = editing("campaign.levels = ['a.cub', 'b.cub']", &[]);
    std::fs::File::create(game.folder.path("b.cub")).unwrap().set_len(33 << 20).unwrap();
    game.keys("Ctrl+l Down Ctrl+d Enter");
    assert!(!game.folder.path("b-2.cub").exists());
    game.assert_says("larger than the limit");
}

#[test]
fn a_save_during_a_rename_ends_up_under_the_new_name() {
    let mut game = editing(ONE_LEVEL, &[]);
    let (theirs, map) = (game.folder.write("theirs", file("111/1N1/111")), game.folder.path(MAP));
    seam::once(Moment::Write, PROJECT, move || std::fs::rename(theirs, map));
    game.keys("Ctrl+l F2").types("b").keys("Enter");
    assert_eq!(game.folder.read("b.cub"), file("111/1N1/111"));
    assert!(!game.folder.path(MAP).exists());
}

#[test]
fn the_level_reached_keeps_its_place_under_a_new_name() {
    let start = |folder: Folder, second: &str| {
        let sources = [MAP, second].map(|name| Source::File(folder.path(name)));
        Game::of_sources(sources.into(), folder, View::Playing)
    };
    let Game { folder, .. } = editing("campaign.levels = ['a.cub', 'b.cub']", &["b.cub"]);
    let mut game = start(folder, "b.cub");
    game.keys("PageDown Tab Ctrl+l F2").types("c").keys("Enter");
    assert_eq!(start(game.folder, "c.cub").app.workspace().file_name(), "c.cub");
}

#[test]
fn a_campaign_that_could_not_be_started_can_be_started_again() {
    for name in [PROJECT, "level-1.cub"] {
        let folder = Folder::new();
        seam::once(Moment::Write, name, || Err(ErrorKind::StorageFull.into()));
        files::new_campaign(&folder.path("game")).unwrap_err();
        files::new_campaign(&folder.path("game")).unwrap();
    }
}

#[test]
fn one_named_level_is_edited_within_its_campaign_and_played_alone() {
    for (view, place) in [(View::Editing, (1, 2)), (View::Playing, (0, 1))] {
        let game = Game::in_project("campaign.levels = ['b.cub', 'a.cub']", ROOM, view);
        assert_eq!((game.app.workspace().index(), game.app.workspace().map_count()), place);
    }
}

#[test]
fn a_picture_from_the_library_is_not_copied_if_the_level_has_it_nearby() {
    let folder = Folder::new();
    folder.write("maps/cub3d.toml", "");
    let map = folder.write("maps/a.cub", file(ROOM));
    let entry = library::entries().iter().find(|entry| entry.name == "brazier").unwrap();
    let picture = Path::new(entry.picture.as_ref().unwrap());
    let name = picture.file_name().unwrap().to_str().unwrap();
    folder.write(name, files::picture_bytes(picture).unwrap());
    let mut game = Game::of_sources(vec![Source::File(map)], folder, View::Editing);
    game.keys("j").types("brazier").keys("Enter");
    assert!(game.project_text().contains(&format!("texture = \"../{name}\"")), "{}", game.project_text());
    assert!(!game.folder.path("maps/textures").exists());
}
