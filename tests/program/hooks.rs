//! The scripts behind the pre-commit hook and the GitHub Action, with the program already built.

use std::path::Path;
use std::process::Command;

use crate::support::*;

fn script(project: &Project, name: &str) -> Command {
    let mut command = project.command(&format!("{}/scripts/{name}", env!("CARGO_MANIFEST_DIR")));
    let program = project.path("the checker/bin/cub3d");
    if !program.exists() {
        std::fs::create_dir_all(program.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(Path::new(CUB3D), program).unwrap();
    }
    command.env("CUB3D_CHECKER_ROOT", project.path("the checker"));
    command
}

fn run_action(project: &Project, paths: &str, flags: &str) -> Outcome {
    outcome(script(project, "run-action").env("CUB3D_PATHS", paths).env("CUB3D_FLAGS", flags))
}

#[test]
fn the_hook_fails_on_a_bad_map() {
    let project = Project::with(ROOM);
    assert_eq!(outcome(script(&project, "check-maps").arg(".")).status, 0);
    project.write("my maps/b.cub", map(LEAKY));
    let checked = outcome(script(&project, "check-maps").arg("my maps"));
    assert_eq!(checked.status, 1);
    assert!(checked.out.contains("error[leak]"), "{}", checked.out);
}

#[test]
fn the_action_takes_a_path_on_each_line_and_flags() {
    let project = Project::new();
    project.write("good maps/a.cub", map(ROOM));
    project.write("bad maps/b.cub", map(LEAKY));
    assert_eq!(run_action(&project, "good maps\n", "").status, 0);

    let checked = run_action(&project, "good maps\n\nbad maps\n", "");
    assert_eq!(checked.status, 1);
    assert!(checked.out.starts_with("::error file=bad maps/b.cub,line=9,"), "{}", checked.out);

    let refused = run_action(&project, "good maps", "--strict --no-such-flag");
    assert!(refused.err.contains("'--no-such-flag'"), "{}", refused.err);
}

#[test]
fn the_actions_inputs_are_never_code_and_a_path_is_never_a_flag() {
    let project = Project::with(ROOM);
    for input in ["$(touch ran)", "`touch ran`", "a.cub; touch ran", "END\ntouch ran", "*.cub"] {
        assert_eq!(run_action(&project, input, "").status, 2, "{input}");
        assert_eq!(run_action(&project, "a.cub", input).status, 2, "{input}");
    }
    assert!(!project.path("ran").exists());
    assert_eq!(run_action(&project, "--help", "").status, 2);
}

#[test]
#[ignore = "needs git"]
fn the_action_names_its_source_from_a_subfolder_of_a_repository() {
    let project = Project::new();
    for name in ["Cargo.toml", "build.rs", "maps/a", "src/a", "textures/a", "vendor/a", "scripts/a"] {
        project.write(&format!("tools/cub3d/{name}"), "");
    }
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/hash-source");
    assert_eq!(outcome(project.command("cp").args([script, "tools/cub3d/scripts"])).status, 0);
    assert_eq!(outcome(project.command("git").arg("init")).status, 0);
    let hash = || outcome(project.command("sh").arg("tools/cub3d/scripts/hash-source")).out;
    let first = hash();
    assert_eq!(first.trim().len(), 40);
    project.write("a.cub", "");
    assert_eq!(hash(), first);
    project.write("tools/cub3d/textures/a", "another picture");
    assert_ne!(hash(), first);
}

#[test]
fn each_hook_runs_only_before_a_commit_or_by_hand() {
    let hooks: Vec<&str> = include_str!("../../.pre-commit-hooks.yaml").split("- id: ").skip(1).collect();
    assert_eq!(hooks.len(), 2);
    assert!(hooks.iter().all(|hook| hook.contains("stages: [pre-commit, pre-merge-commit, manual]")));
}
