//! `cub3d pack` with a folder as its output. `tests/page` has the pages.

use std::fs;

use walkdir::WalkDir;

use crate::support::{LEAKY, Project, ROOM, map, xpm};

fn files_in(project: &Project, folder: &str) -> Vec<String> {
    let entries = WalkDir::new(project.path(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            file.path().strip_prefix(project.path(folder)).unwrap().display().to_string().replace('\\', "/")
        })
        .collect()
}

#[test]
fn a_folder_has_only_what_the_levels_use_and_no_path_of_this_computer() {
    let project = Project::new();
    let outside = project.path("north.xpm").display().to_string();
    project.write("north.xpm", format!("/* Saved as {outside} */\n{}", xpm(0x112233)));
    project.write("game/.git/HEAD", "");
    for (name, color) in [("east", 1), ("twin", 1), ("spare", 2)] {
        project.write(&format!("game/{name}.xpm"), xpm(color));
    }
    let kinds = "cells.5 = { is = 'wall', texture = 'twin.xpm' }\ncells.6 = { is = 'wall', texture = 'spare.xpm' }\n\
        cells.7 = { is = 'wall', texture = 'tagged.png' }";
    let mut encoder = png::Encoder::new(fs::File::create(project.path("game/tagged.png")).unwrap(), 1, 1);
    encoder.add_text_chunk("Source".into(), outside.clone()).unwrap();
    encoder.write_header().unwrap().write_image_data(&[9]).unwrap();
    project.write(
        "game/cub3d.toml",
        format!("# {outside}\n{kinds}\n[campaign]\ntitle = 'T'\nlevels = ['b.cub', 'deep/b.cub']"),
    );
    project.write(
        "game/b.cub",
        format!("# {outside}\n{}", map("1571/1N01/1111").replace("north.xpm", &outside)),
    );
    project.write("game/deep/b.cub", map(ROOM).replace("north", "east"));
    project.write("game/draft.cub", map(LEAKY));

    let outcome = project.run("pack game -o out");
    assert_eq!((outcome.status, &*outcome.err), (0, ""));
    assert!(outcome.out.ends_with("from outside the project:\n  north.xpm\n"), "{}", outcome.out);
    let files = files_in(&project, "out");
    assert_eq!(
        files,
        ["b-2.cub", "b.cub", "cub3d.toml", "textures/east.xpm", "textures/north.xpm", "textures/tagged.png"]
    );
    let own_folder = project.path("").file_name().unwrap().as_encoded_bytes().to_owned();
    for file in files {
        let bytes = fs::read(project.path("out").join(&file)).unwrap();
        assert!(!bytes.windows(own_folder.len()).any(|part| part == own_folder), "{file}");
    }
    assert_eq!(project.run("check out --deny-warnings").status, 0);
}

#[test]
fn a_level_that_leaks_or_cannot_be_won_is_refused() {
    for (rows, rule) in [(LEAKY, "leak"), ("111111/1N0BX1/111111", "unwinnable")] {
        let project = Project::with(ROOM);
        project.write(
            "cub3d.toml",
            "cells.B = { is = 'door', needs = 'key' }\ncells.X = { is = 'floor', exit = true }",
        );
        project.write("b.cub", map(rows));
        project.write("c.cub", map(rows));
        let outcome = project.run("pack . -o out");
        assert_eq!(outcome.status, 1);
        assert!(
            outcome.err.contains(rule) && outcome.err.contains("1 more level has errors"),
            "{}",
            outcome.err
        );
        assert!(!project.path("out").exists());
    }
}

#[test]
fn nothing_is_overwritten_unasked_and_the_game_itself_never() {
    let project = Project::with(ROOM);
    project.write("out/notes.txt", "mine");
    for (arguments, words) in [
        ("pack a.cub -o out", "out is not empty; `--force`"),
        ("pack a.cub -o . --force", "a.cub is a part of the game"),
        ("pack a.cub -o north.xpm/ --force", "cannot be used as a folder"),
        ("pack a.cub -o game.zip", "end it with `.html`"),
        ("pack gone.cub -o new", "gone.cub cannot be read"),
    ] {
        let outcome = project.run(arguments);
        assert_eq!(outcome.status, 2, "{arguments}");
        assert!(outcome.err.contains(words), "{}", outcome.err);
        assert_eq!(files_in(&project, ""), ["a.cub", "east.xpm", "north.xpm", "out/notes.txt"]);
    }
    project.write("out/cub3d.toml/in-the-way", "");
    assert!(project.run("pack a.cub -o out --force").err.contains("cub3d.toml: it is not a regular file"));
    assert_eq!(files_in(&project, "out"), ["cub3d.toml/in-the-way", "notes.txt"]);
    fs::remove_dir_all(project.path("out/cub3d.toml")).unwrap();
    assert_eq!(project.run("pack a.cub -o out --force").status, 0);
    fs::rename(project.path("a.cub"), project.path("b.cub")).unwrap();
    assert_eq!(
        files_in(&project, "out"),
        ["a.cub", "cub3d.toml", "notes.txt", "textures/east.xpm", "textures/north.xpm"]
    );
    assert!(
        project.run("pack . -o again").out.contains(": 1 level,"),
        "the first pack is no level of the project"
    );
}

#[test]
fn a_build_with_no_player_says_in_one_line_how_to_get_pages() {
    let project = Project::with(ROOM);
    let outcome = project.run("pack a.cub -o a.html");
    let has_a_player = option_env!("CUB3D_PLAYER").is_some();
    assert_eq!(project.path("a.html").exists(), has_a_player);
    assert_eq!(outcome.err.lines().nth(1).is_some_and(|line| line.contains("`make install`")), !has_a_player);
}
