//! A level that is carried elsewhere stays the same level, and changes no other.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::game::{Game, ROOM, file};
use crate::app::View;
use crate::check::{Lookup, Options, ProjectFileChoice};
use crate::engine::game::World;
use crate::engine::render::{Camera, Frame, Renderer};
use crate::level::Level;
use crate::level::project::heading_for;
use crate::platform::files::{self, Loader, Source, built_in_maps};
use crate::testing::{Folder, seeded, xpm, xpm_row};

/// All that a user can tell of a level.
#[derive(Debug, PartialEq)]
struct Appearance {
    hash_of_pixels: u64,
    problems: Vec<(&'static str, usize)>,
    found_textures: Vec<bool>,
    title_and_goal: (Option<String>, String),
}

pub fn load(source: &Source, working_folder: &Path) -> (Level, Loader) {
    let loader =
        Loader::for_drawing(Options { working_folder: Some(working_folder.into()), ..Options::default() });
    (loader.level(source, Arc::new(source.read().unwrap())), loader)
}

/// What the player sees while turning round at the spawn.
pub fn hash_of_pixels(level: &Arc<Level>) -> u64 {
    let mut world = World::new(level.clone());
    let size = IVec2::new(48, 16);
    let mut pixels = Vec::new();
    for _ in 0..4 {
        let pose = world.player().unwrap();
        world.finish_light_around(pose.position);
        let camera = Camera::new(pose, size, 1.0);
        pixels.extend(Frame::capture(size, |frame| {
            Renderer::new().draw(&world.scene(), world.clearings(), &camera, frame)
        }));
        world.turn_player(std::f64::consts::FRAC_PI_2);
    }
    xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&pixels))
}

fn appearance(source: &Source, working_folder: &Path) -> Appearance {
    let level = Arc::new(load(source, working_folder).0);
    assert_eq!(level.setup.project.broken_file, None);
    let mut problems =
        Vec::from_iter(level.report.problems.iter().map(|problem| (problem.rule.name, problem.start.line)));
    // Textures that are missing for one cause are one problem, and the cause depends on what lies around the map.
    problems.retain(|(rule, _)| *rule != "missing-texture");
    let kinds = level.map.grid.rect().points().flat_map(|cell| level.pictures_of(level.map.grid.kind(cell)));
    let used_pictures = level.textures.iter().map(|(_, lookup)| lookup).chain(kinds);
    Appearance {
        hash_of_pixels: hash_of_pixels(&level),
        problems,
        found_textures: used_pictures.map(|lookup| lookup.file().is_some()).collect(),
        title_and_goal: (level.setup.title.clone(), level.goal()),
    }
}

const SOURCE: &str = "outer/one";
pub const NAMES: [&str; 8] =
    ["a.cub", "b.cub", "é 語.cub", "[x]{y,z}.cub", "!a?.cub", "a*.cub", r"a\b.cub", "it's \"a\".cub"];
const PICTURES: [&str; 5] =
    ["wall.xpm", "textures/wall.xpm", "textures/moss.xpm", "maps/wall.xpm", "game/wall.xpm"];
const PATHS: [&str; 7] = [
    "wall.xpm",
    "./textures/wall.xpm",
    "textures\\moss.xpm",
    "../textures/moss.xpm",
    "\"maps/wall.xpm\"",
    "game/wall.xpm",
    "gone.xpm",
];
/// No two of these set the same value.
const LINES: [&str; 14] = [
    "strict = true",
    "allow = ['unknown-cell']",
    "root = 'game'",
    "title = 'TAG'",
    "goal = 'Find TAG.'",
    "look.ambient = [SHADE, 90, 90]",
    "look.fog.distance = 3",
    "keys.SU = 'picture'",
    "inner-space = 'floor'",
    "cells.6 = { is = 'wall', texture = 'textures/moss.xpm' }",
    "cells.7 = { is = 'prop', texture = 'textures/wall.xpm', frames = 2, light = [SHADE, 0, 0] }",
    "cells.8.is = 'door'",
    "cells.2 = 'wall'",
    "cells.z = 'item'",
];

#[derive(Clone, Debug)]
pub struct RandomProject {
    /// The first is the top of the file. The others have the pattern, or else the map's own name.
    sections: Vec<(Option<&'static str>, Vec<&'static str>)>,
    pictures: Vec<&'static str>,
    wall_paths: [&'static str; 4],
    has_crlf: bool,
}

pub fn random_project(least_pictures: usize) -> impl Strategy<Value = RandomProject> {
    let pattern = prop::option::of(select(&["**", "*.cub", "maps/*", "**/{a,b}.cub", "nothing"][..]));
    let sections = prop::collection::vec((pattern, subsequence(&LINES[..], 0..5)), 0..4);
    let pictures = subsequence(&PICTURES[..], least_pictures..=PICTURES.len());
    (sections, pictures, prop::array::uniform4(select(&PATHS[..])), any::<bool>()).prop_map(
        |(sections, pictures, wall_paths, has_crlf)| RandomProject {
            sections,
            pictures,
            wall_paths,
            has_crlf,
        },
    )
}

impl RandomProject {
    /// Writes the project into the folder `top`. `seed` makes its pictures and its light its own.
    pub fn write(&self, folder: &Folder, top: &str, own_map: &str, seed: u32) {
        folder.write(&format!("{top}/.git/HEAD"), "");
        folder.write(&format!("{top}/game/main.c"), "");
        for (index, path) in self.pictures.iter().enumerate() {
            let color = 0x301070 * (index as u32 + 1) + seed * 0x4000;
            folder.write(&format!("{top}/{path}"), xpm_row(&[color & 0xFFFFFF, !color & 0xFFFFFF]));
        }
        let mut text = String::new();
        let mut headings = Vec::new();
        for (index, (pattern, lines)) in self.sections.iter().enumerate() {
            let heading = toml_edit::Key::new(pattern.map_or(heading_for(own_map), String::from)).to_string();
            if headings.contains(&heading) {
                continue;
            }
            if index > 0 {
                text += &format!("# [maps.\"b.cub\"]\n[maps.{heading}]\n");
                headings.push(heading);
            }
            let shade = (40 + 60 * index as u32 + seed).to_string();
            text +=
                &(lines.join("\n") + "\n").replace("TAG", &format!("{top} {index}")).replace("SHADE", &shade);
        }
        if !self.sections.is_empty() {
            folder.write(
                &format!("{top}/cub3d.toml"),
                if self.has_crlf { text.replace('\n', "\r\n") } else { text },
            );
        }
    }

    fn map(&self) -> String {
        let [north, south, west, east] = self.wall_paths;
        let settings = format!("NO {north}\nSO {south}\nWE {west}\nEA {east}\nF 9,9,9\nC 200,200,200\n");
        settings + "SU wall.xpm textures/moss.xpm\n\n1161111\n1700081\n1000001\n100N001\n1 00021\n1111111\n"
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_carried_level_is_the_same_and_no_other_changes(
        source in random_project(4),
        destination in random_project(0),
        from in (select(&["", "maps/"][..]), select(&NAMES[..])),
        to in (select(&["", "maps/", "new/deep/"][..]), select(&NAMES[..])),
        top in select(&[SOURCE, "two", "two", "outer", "outer/one/inner"][..]),
    ) {
        let folder = Folder::new();
        fs::remove_file(folder.path("wall.xpm")).unwrap();
        let [from, to] = [from, to].map(|(map_folder, name)| format!("{map_folder}{name}"));
        prop_assume!(top != SOURCE || from != to);
        source.write(&folder, SOURCE, &from, 0);
        if top != SOURCE {
            destination.write(&folder, top, &to, 1);
        }
        let original = Source::File(folder.write(&format!("{SOURCE}/{from}"), source.map()));
        let others = ["other.cub", "maps/other.cub", "aXb.cub", "new/deep/other.cub"].map(|name| {
            let text = if name == "other.cub" { source.map() } else { destination.map() };
            Source::File(folder.write(&format!("{top}/{name}"), text))
        });
        let (level, loader) = load(&original, &folder.path(SOURCE));

        let before = appearance(&original, &folder.path(SOURCE));
        let others_before = others.each_ref().map(|other| appearance(other, &folder.path(top)));
        let project_before = fs::read_to_string(folder.path(top).join("cub3d.toml")).unwrap_or_default();
        let is_whole = top != SOURCE || level.textures.values().filter_map(Lookup::file).all(|file| files::real_file(file).starts_with(folder.path(SOURCE)));
        let (path, _) = files::carry(&level, &original, &folder.path(top).join(&to), &loader).unwrap();

        prop_assert_eq!(others.each_ref().map(|other| appearance(other, &folder.path(top))), others_before);
        prop_assert_eq!(&appearance(&original, &folder.path(SOURCE)), &before);
        let project = fs::read_to_string(folder.path(top).join("cub3d.toml")).unwrap_or_default();
        prop_assert!(project.starts_with(&project_before));
        let copy = Source::File(path);
        prop_assert_eq!(&appearance(&copy, &folder.path(SOURCE)), &before, "{}", project);
        // Nothing is left of the source, and the copy's project is in another place.
        fs::remove_file(original.path().unwrap()).unwrap();
        if top == "outer" {
            fs::remove_dir_all(folder.path(SOURCE)).unwrap();
        }
        fs::rename(folder.path(top), folder.path("moved")).unwrap();
        _ = fs::remove_dir_all(folder.path("outer"));
        // A project's own pictures may lie outside it, and a copy within the project leaves them there.
        if is_whole {
            let moved = Source::File(folder.path("moved").join(&to));
            prop_assert_eq!(&appearance(&moved, &folder.path("moved")), &before, "{}", project);
        }
    }
}

#[test]
fn each_built_in_level_is_the_same_in_its_own_folder_and_then_in_another_project() {
    for name in built_in_maps() {
        let mut game = Game::of_sources(vec![Source::BuiltIn(name)], Folder::new(), View::Editing);
        game.folder.write(
            "other/cub3d.toml",
            "title = 'Other'\ncells.3 = 'item'\n[maps.'d.cub']\ncells.5 = 'door'\n",
        );
        game.save_as("mine").save_as("../other/d").assert_says("Saved as");
        assert_eq!(game.problem_rules(), [""; 0]);
        let original = appearance(&Source::BuiltIn(name), game.folder.root());
        for copy in ["mine/mine.cub", "other/d.cub"].map(|path| game.folder.path(path)) {
            assert_eq!(appearance(&Source::File(copy.clone()), game.folder.root()), original, "{name}");
            fs::remove_dir_all(copy.parent().unwrap()).unwrap();
        }
    }
}

#[test]
fn a_plain_map_takes_its_textures_along_and_needs_no_project_file() {
    let folder = Folder::new();
    fs::remove_file(folder.path("wall.xpm")).unwrap();
    folder.write("a/wall.xpm", xpm(1));
    let mut game =
        Game::of_sources(vec![Source::File(folder.write("a/m.cub", file(ROOM)))], folder, View::Editing);
    assert_eq!(game.save_as("../b/m").folder.read("b/m.cub"), file(ROOM));
    assert_eq!(game.folder.read("b/wall.xpm"), xpm(1));
    assert_eq!(fs::read_dir(game.folder.path("b")).unwrap().count(), 2);
}

#[test]
fn undo_after_save_as_takes_back_the_last_edit_and_keeps_the_new_paths() {
    let folder = Folder::new();
    folder.write("a/wall.xpm", xpm(1));
    folder.write("b/wall.xpm", xpm(2));
    let mut game =
        Game::of_sources(vec![Source::File(folder.write("a/m.cub", file(ROOM)))], folder, View::Editing);
    let after_one_edit = game.keys("Right 2 Space").rows();
    let after_two_edits = game.keys("Right Space").rows();
    assert!(after_one_edit != ROOM && after_one_edit != after_two_edits);
    let copy = game.save_as("../b/m").folder.read("b/m.cub");
    assert!(!copy.contains("wall.xpm"), "{copy}");

    assert_eq!(game.keys("Ctrl+z").rows(), after_one_edit);
    assert_eq!(game.keys("Ctrl+z Ctrl+z Ctrl+s").rows(), ROOM);
    assert!(!game.folder.read("b/m.cub").contains("wall.xpm"));
    assert_eq!(game.keys("Ctrl+y Ctrl+y Ctrl+s").folder.read("b/m.cub"), copy);
}

/// Carries a level to `home/x.cub` under these flags. Returns the outcome, and all that is then in `home`.
fn carry_home(folder: &Folder, source: &Source, options: Options) -> (Result<(), String>, Vec<String>) {
    fs::create_dir_all(folder.path("home")).unwrap();
    let working_folder = Some(folder.root().into());
    let loader =
        Loader::for_checking(Options { home_folder: Some(folder.path("home")), working_folder, ..options });
    let level = loader.level(source, Arc::new(source.read().unwrap()));
    let outcome = files::carry(&level, source, &folder.path("home/x.cub"), &loader);
    let names = fs::read_dir(folder.path("home"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().display().to_string());
    (outcome.map(drop).map_err(|error| error.to_string()), names.collect())
}

#[test]
fn no_flag_makes_a_copy_create_a_project_file_in_the_home_folder() {
    let folder = Folder::new();
    let source = Source::File(folder.write("a.cub", file(ROOM)));
    assert_eq!(
        carry_home(&folder, &source, Options { strict: true, ..Options::default() }),
        (Ok(()), vec!["x".into()])
    );

    let folder = Folder::new();
    let project_file = ProjectFileChoice::Named(folder.path("home/cub3d.toml"));
    let (outcome, names) =
        carry_home(&folder, &Source::BuiltIn("1-cellar.cub"), Options { project_file, ..Options::default() });
    assert!(outcome.is_err() && names.is_empty(), "{outcome:?} {names:?}");

    let no_config = Options { project_file: ProjectFileChoice::None, ..Options::default() };
    let (outcome, _) = carry_home(&folder, &Source::BuiltIn("1-cellar.cub"), no_config);
    assert!(outcome.unwrap_err().contains("--no-config"));
}

#[test]
fn a_copy_that_needs_no_section_is_saved_while_the_project_file_has_a_mistake() {
    let mut game = Game::in_project("title = 'A'", ROOM, View::Editing);
    game.save_project_outside("titel = 1");
    assert_eq!(game.save_as("d").folder.read("d.cub"), file(ROOM));
}

#[test]
fn a_new_kind_of_a_map_that_reads_the_home_folders_file_goes_into_its_own_section() {
    let folder = Folder::new();
    let text = "[maps.'one/hall.cub']\ntitle = 'Hall'\n";
    folder.write("home/cub3d.toml", text);
    let mut game = Game::of_sources(
        vec![Source::File(folder.write("home/one/a.cub", file(ROOM)))],
        folder,
        View::Editing,
    );
    game.make_kind("wall", "6", "none").keys("Ctrl+s");
    assert_eq!(
        game.folder.read("home/cub3d.toml"),
        format!("{text}\n[maps.\"one/a.cub\"]\ncells.6 = \"wall\"\n")
    );
}
