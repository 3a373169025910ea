//! Which maps `cub3d check` finds in a folder.

use serde_json::Value;

use crate::support::*;

fn project_with(names: &[&str]) -> Project {
    let project = Project::new();
    for name in names {
        project.write(name, map(ROOM));
    }
    project
}

fn checked(project: &Project, paths: &str) -> Vec<String> {
    let Outcome { status, out, err } = project.run(&format!("check --format json {paths}"));
    assert_eq!(status, 0, "{err}");
    let document: Value = serde_json::from_str(&out).unwrap();
    let files = document["files"].as_array().unwrap();
    files.iter().map(|file| file["path"].as_str().unwrap().replace('\\', "/")).collect()
}

#[test]
fn what_git_ignores_is_skipped_unless_it_is_named() {
    let project =
        project_with(&[".hidden/a.cub", "build/a.cub", "maps/a.cub", "maps/a.old.cub", "maps/mine.cub"]);
    project.write(".gitignore", "build/\n*.old.cub\n");
    assert_eq!(checked(&project, ".").len(), 5, "outside a repository, git ignores nothing");

    project.write(".git/info/exclude", "mine.cub\n");
    for paths in [".", ""] {
        assert_eq!(checked(&project, paths), ["./.hidden/a.cub", "./maps/a.cub"]);
    }
    assert_eq!(checked(&project, "maps"), ["maps/a.cub"]);
    assert_eq!(checked(&project, "build maps/a.old.cub"), ["build/a.cub", "maps/a.old.cub"]);
    assert!(project.run("test --good maps").out.starts_with("Tested 3 maps"));
}

#[cfg(unix)]
#[test]
fn linked_folders_are_searched_and_no_map_is_found_twice() {
    let project = project_with(&["game/maps/a.cub", "shared/deep/b.cub", "beside.cub"]);
    for (link, target) in [
        ("game/again", "maps"),
        ("game/deep", "../shared/deep"),
        ("game/levels", "../shared"),
        ("game/maps/0.cub", "a.cub"),
        ("game/maps/up", ".."),
        ("game/maps/far-up", "../.."),
        ("game/nowhere", "gone"),
        ("game/outer.cub", "../beside.cub"),
        ("game/self", "self"),
        ("shared/back", "../game"),
        ("shared/loop", "."),
    ] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    assert_eq!(checked(&project, "game"), ["game/deep/b.cub", "game/maps/a.cub", "game/outer.cub"]);
}

#[test]
fn what_the_project_file_excludes_is_skipped_unless_it_is_named() {
    let project = project_with(&["maps/a.cub", "maps/a.old.cub", "maps/bad/deep/b.cub", "old/c.old.cub"]);
    project.write("cub3d.toml", "exclude = ['maps/bad', '*.old.cub']");
    assert_eq!(checked(&project, ""), ["./maps/a.cub"]);
    assert_eq!(checked(&project, "maps"), ["maps/a.cub"]);
    assert_eq!(checked(&project, "maps/bad maps/a.old.cub"), ["maps/bad/deep/b.cub", "maps/a.old.cub"]);
    assert_eq!(checked(&project, "--no-config").len(), 4);
    let Outcome { status, err, .. } = project.run("check old");
    assert!(status == 2 && err.contains("old has no .cub file that is not ignored or excluded"), "{err}");

    let mut check = project.command(CUB3D);
    let out = outcome(check.arg("check").current_dir(project.path("maps/bad"))).out;
    assert_eq!(out, "Checked 1 map: no problems\n");
}
