//! A packed level is the same level, in a folder and in a page.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::subsequence;

use super::carrying::{NAMES, hash_of_pixels, load, random_project};
use super::game::{Game, ROOM, file};
use crate::app::View;
use crate::app::profile::{Fingerprint, fingerprint_of};
use crate::engine::game::World;
use crate::format::texture::{decode, decode_plain_png};
use crate::level::Level;
use crate::level::export::ExistingFiles;
use crate::level::pack::{Pack, PackFormat, Packer};
use crate::platform::files::{
    self, Moment, PackOutput, Source, built_in_maps, built_in_pictures, campaign, picture_bytes, seam,
};
use crate::testing::{Folder, seeded, xpm};

/// All that a player can tell of a level.
fn appearance(level: Level) -> (u64, Option<String>, String, bool, bool) {
    let level = Arc::new(level);
    assert_eq!(Vec::from_iter(level.report.errors().map(|problem| &problem.message)), [""; 0]);
    let is_plain = World::new(level.clone()).is_plain();
    (hash_of_pixels(&level), level.setup.title.clone(), level.goal(), level.setup.sound, is_plain)
}

/// Packs the levels both ways, deletes the folder `source`, and compares each level with its two copies.
fn assert_packs_are_the_same(sources: &[Source], folder: &Folder) {
    let level_of = |source: &Source| load(source, &folder.path("source")).0;
    let originals = Vec::from_iter(sources.iter().map(|source| appearance(level_of(source))));
    let path = folder.path("packed");
    let output = PackOutput { path: &path, format: PackFormat::Folder, existing_files: ExistingFiles::Keep };
    files::pack(sources, false, |source| Ok(Arc::new(level_of(source))), &output).unwrap();
    let mut packer = Packer::new(|_, _| None);
    for source in sources {
        packer.add(&source.file_name().unwrap(), &level_of(source)).unwrap();
    }
    let page = Pack::from_bytes(&packer.finish(None).unwrap().to_bytes()).unwrap();
    _ = fs::remove_dir_all(folder.path("source"));

    let (_, loader) = load(&Source::BuiltIn("1-cellar.cub"), folder.root());
    let copies = campaign::levels(&campaign::project_of_folder(&path, &loader).unwrap());
    assert_eq!(Vec::from_iter(copies.iter().map(|copy| appearance(load(copy, folder.root()).0))), originals);
    assert_eq!(Vec::from_iter((0..sources.len()).map(|index| appearance(page.level(index)))), originals);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn packed_levels_are_the_same(
        project in random_project(5),
        names in subsequence(&NAMES[..], 2),
        placed_kinds in prop::array::uniform3(subsequence(&['6', '7', '8', '2', 'z'][..], 0..=5)),
    ) {
        let folder = Folder::new();
        let paths = [names[0].into(), names[1].into(), format!("maps/{}", names[0])];
        project.write(&folder, "source", &paths[0], 0);
        let mut sources = Vec::new();
        for (path, kinds) in paths.iter().zip(placed_kinds) {
            let source = Source::File(folder.write(&format!("source/{path}"), ""));
            let dialect = load(&source, folder.root()).0.setup.dialect.clone();
            let known_kinds = kinds.into_iter().filter(|&symbol| dialect.legend.declares(symbol));
            let row = String::from_iter(known_kinds.chain(std::iter::repeat('0')).take(5));
            let frames = if dialect.declared_key("SU").is_some() { "SU wall.xpm textures/moss.xpm" } else { "" };
            let walls = "NO wall.xpm\nSO ./textures/wall.xpm\nWE textures/moss.xpm\nEA game/wall.xpm";
            let rows = format!("1111111\n1{row}1\n1000001\n100N001\n1111111\n \n111");
            fs::write(source.path().unwrap(), format!("{walls}\nF 9,9,9\nC 99,99,99\n{frames}\n\n{rows}\n")).unwrap();
            prop_assume!(!load(&source, &folder.path("source")).0.report.has_errors());
            sources.push(source);
        }
        assert_packs_are_the_same(&sources, &folder);
    }
}

#[test]
fn the_built_in_levels_are_the_same() {
    assert_packs_are_the_same(&Vec::from_iter(built_in_maps().map(Source::BuiltIn)), &Folder::new());
}

#[test]
fn a_level_keeps_its_fingerprint_when_its_comments_change() {
    let fingerprints = ["", "# A note.\n"].map(|comment| -> Fingerprint {
        let folder = Folder::new();
        let source = Source::File(folder.write("a.cub", format!("{comment}{}", file(ROOM))));
        let mut packer = Packer::new(|_, _| None);
        packer.add("a.cub", &load(&source, folder.root()).0).unwrap();
        fingerprint_of(&packer.finish(None).unwrap().level(0))
    });
    assert_eq!(fingerprints[0], fingerprints[1]);
}

#[test]
fn a_picture_keeps_its_texels_and_its_timing_as_a_png() {
    for path in built_in_pictures().filter(|path| path.ends_with(".gif") || path.contains("door")) {
        let original = decode(&picture_bytes(path.as_ref()).unwrap()).unwrap();
        let copy = decode_plain_png(&original.to_png()).unwrap();
        for time in (0..1500).step_by(290).map(Duration::from_millis) {
            assert_eq!(copy.next_frame_in(time), original.next_frame_in(time), "{path}");
            assert!(
                format!("{:?}", copy.cutout(time)) == format!("{:?}", original.cutout(time)),
                "{path} at {time:?}"
            );
        }
    }
}

#[test]
fn the_editor_packs_the_whole_campaign_with_its_unsaved_edits_and_asks_before_it_overwrites() {
    let folder = Folder::new();
    folder.write("cub3d.toml", "[campaign]\nlevels = ['a.cub', 'b.cub']\n");
    folder.write("a.cub", file(ROOM));
    folder.write("b.cub", file("1111/1N01/1111"));
    let mut game = Game::in_folder(folder, View::Editing);
    game.keys("Left 1 Space Ctrl+Shift+b Enter");
    game.assert_shows("2 levels");
    assert!(game.folder.read("packed/a.cub").contains("\n101N001\n"));
    assert!(game.folder.read("packed/b.cub").contains("\n1N01\n"));

    game.keys("Enter Left Space Ctrl+Shift+b Enter");
    assert_eq!(game.question(), Some("Overwrite?"));
    assert!(game.keys("Escape").folder.read("packed/a.cub").contains("\n101N001\n"));
    assert!(game.keys("Ctrl+Shift+b Enter Backspace").folder.read("packed/a.cub").contains("\n111N001\n"));

    game.folder.write("b.cub", file("1111/1N00/1111"));
    game.keys("Enter Ctrl+Shift+b").types("other").keys("Enter").assert_shows("b.cub has 1 error");
    assert!(!game.folder.path("other").exists());
}

#[test]
fn a_failure_at_any_file_leaves_nothing() {
    for failing_name in ["wall.xpm", "a.cub", "cub3d.toml"] {
        let folder = Folder::new();
        folder.write("source/wall.xpm", xpm(1));
        let source = Source::File(folder.write("source/a.cub", file(ROOM)));
        let path = folder.path("source/packed");
        let output =
            PackOutput { path: &path, format: PackFormat::Folder, existing_files: ExistingFiles::Keep };
        seam::once(Moment::Write, failing_name, || Err(std::io::ErrorKind::StorageFull.into()));
        let outcome =
            files::pack(&[source], false, |source| Ok(Arc::new(load(source, folder.root()).0)), &output);
        assert!(outcome.is_err_and(|failure| failure.to_string().contains("packed cannot be written")));
        assert_eq!(fs::read_dir(folder.path("source")).unwrap().count(), 2, "{failing_name}");
    }
}
