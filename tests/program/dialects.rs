//! `cub3d.toml`, `--guess` and `cub3d init`.

use std::fs::File;

use serde_json::Value;

use crate::support::*;

const WITH_LAMP: &str = "11111/1N0L1/10001/11111";
const LAMP: &str = "cells.L = \"prop\"\n";

/// The lines of `--format short`, without the summary.
fn problems(project: &Project, arguments: &str) -> Vec<String> {
    let out = project.run(&format!("check --format short {arguments}")).out;
    out.lines().filter(|line| !line.starts_with("Checked")).map(String::from).collect()
}

#[test]
fn the_nearest_project_file_counts_unless_a_flag_names_another() {
    let project = Project::with(WITH_LAMP);
    project.write("cub3d.toml", LAMP);
    project.write("empty.toml", "");
    project.write("maps/deep/a.cub", map(WITH_LAMP));
    project.write("other/a.cub", map(WITH_LAMP));
    project.write("other/cub3d.toml", "");
    for (arguments, status) in [
        ("check a.cub maps", 0),
        ("render maps/deep/a.cub -o a.png --size 8x8", 0),
        ("check other", 1),
        ("check other --config cub3d.toml", 0),
        ("check a.cub --config empty.toml", 1),
        ("check a.cub --no-config", 1),
        ("render a.cub -o a.png --no-config", 1),
        ("check a.cub --config gone.toml", 2),
        ("check a.cub --config maps", 2),
        ("check a.cub --config cub3d.toml --no-config", 2),
    ] {
        assert_eq!(project.run(arguments).status, status, "{arguments}");
    }
    project.write("maps/north.xpm", xpm(NORTH));
    project.write("maps/east.xpm", xpm(EAST));
    let mut check = project.command(CUB3D);
    check.args(["check", "-"]).current_dir(project.path("maps"));
    assert_eq!(outcome(check.stdin(File::open(project.path("other/a.cub")).unwrap())).status, 0);
}

#[test]
fn flags_add_to_the_file_and_a_section_holds_for_its_maps() {
    let project = Project::new();
    project.write("cub3d.toml", "strict = false\nallow = [\"hole\"]\n[maps.\"open/*\"]\nallow = [\"leak\"]");
    let holed_and_leaky = map("11111/1N000/10 01/10001/11111");
    project.write("a.cub", format!("# A comment\n{holed_and_leaky}"));
    project.write("open/a.cub", holed_and_leaky);
    assert_eq!(project.run("check open").status, 0);
    assert_eq!(project.run("check a.cub").status, 1);
    assert_eq!(project.run("check a.cub --allow leak").status, 0);
    assert_eq!(project.run("check a.cub --allow leak --strict").status, 1);
}

#[test]
fn a_mistake_in_the_file_is_shown_once_with_status_2() {
    let project = Project::with(ROOM);
    project.write("b.cub", map(ROOM).replace("0,0,64", "#000040"));
    project.write("cub3d.toml", "\ntab_width = 4\n");
    assert_eq!(problems(&project, "."), ["cub3d.toml:2:1: error[bad-config]: unknown setting `tab_width`"]);
    for arguments in ["check --fix .", "render a.cub -o a.png", "a.cub", "--edit a.cub"] {
        let Outcome { status, out, err } = project.run(arguments);
        assert!(status == 2 && (out + &err).contains("did you mean `tab-width`?"), "{arguments}: {err}");
    }
    assert!(project.read("b.cub").contains("#000040"));
    let document: Value = serde_json::from_str(&project.run("check --format json .").out).unwrap();
    assert_eq!(document["files"][0]["problems"][0]["rule"], "bad-config");

    project.write("cub3d.toml", "#".repeat(1 << 20));
    assert_eq!(project.run("check a.cub").status, 0);
    project.write("cub3d.toml", "#".repeat((1 << 20) + 1));
    assert!(problems(&project, "a.cub")[0].ends_with("larger than the limit of 1 MiB"));
}

const BONUS: &str = "strict = true\ntab-width = 4\n\
    [keys]\nDO = \"door\"\nF = \"floor\"\nSU = \"picture\"\nX = \"ignored\"\n\
    [cells]\nD = \"door\"\nk = \"item\"\nt = { is = \"prop\", key = \"SU\" }\n";

fn bonus_map() -> String {
    let own_settings = "DO east.xpm\nSU north.xpm east.xpm\nX 1 2\nX\n";
    own_settings.to_owned() + &map("\t111111/11111NDkt1/1111111111").replace("0,0,64", "east.xpm")
}

#[test]
fn strict_with_declarations_is_the_subject_plus_those() {
    let project = Project::new();
    project.write("cub3d.toml", BONUS);
    project.write("a.cub", bonus_map());
    assert_eq!(project.run("check --deny-warnings a.cub").out, "Checked 1 map: no problems\n");
    for (declared, undeclared, complaint) in [
        ("kt", "2t", "does not allow items, and the map has 1 item"),
        ("ND", "Nd", "does not allow a door in lower case"),
        ("DO ", "DOOR ", "does not allow `DOOR`, the door's texture"),
        ("SU ", "su ", "does not allow a key in another letter case"),
        ("0,0,128", "east.xpm", "does not allow a texture for `C`"),
        ("north.xpm east.xpm", "north.xpm eats.xpm", "2:14: error[missing-texture]"),
    ] {
        project.write("a.cub", bonus_map().replace(declared, undeclared));
        let found = problems(&project, "a.cub");
        assert!(found.len() == 1 && found[0].contains(complaint), "{found:?}");
    }
}

#[test]
fn fixes_keep_what_the_dialect_explains() {
    let project = Project::new();
    project.write("cub3d.toml", BONUS);
    let sloppy = bonus_map().replace("SU ", "su ").replace("ND", "nd").replace("0,0,128", "#000080");
    project.write("a.cub", sloppy.replace('\n', "\r\n"));
    let Outcome { status, out, .. } = project.run("check --fix a.cub");
    assert_eq!((status, project.read("a.cub")), (0, bonus_map()), "{out}");

    project.write("cub3d.toml", "spaced-cells = true");
    let spaced = map("1 1 1/1 N 1/1 1 1");
    project.write("a.cub", spaced.replace("0,0,64", "#000040"));
    assert_eq!(project.run("check --fix a.cub").status, 0);
    assert_eq!(project.read("a.cub"), spaced);
}

#[test]
fn a_wrong_path_in_the_project_file_is_not_fixed_in_the_map() {
    let project = Project::with(WITH_LAMP);
    project.write("cub3d.toml", "cells.L = { is = \"prop\", texture = \"art/lamp.xpm\" }");
    project.write("art/Lamp.xpm", xpm(1));
    assert!(problems(&project, "--fix .")[0].contains("warning[path-case]"));
    assert_eq!(project.read("a.cub"), map(WITH_LAMP));
}

#[test]
fn under_strict_textures_are_found_from_the_root() {
    let project = Project::new();
    project
        .write("game/maps/a.cub", map(ROOM).replace(" north", " art/north").replace(" east", " art/north"));
    project.write("game/art/north.xpm", xpm(1));
    project.write("game/cub3d.toml", "strict = true\nroot = \".\"");
    assert_eq!(project.run("check game").status, 0);
    project.write("game/cub3d.toml", "strict = true\nroot = \"maps\"");
    assert!(project.run("check game").out.contains("correct the project file's `root`"));
}

#[test]
fn a_refusal_tells_of_a_guess_that_would_open_the_map() {
    let project = Project::with(WITH_LAMP);
    let offer = "`--guess` opens a.cub, and `cub3d init` saves the guess: `L` is a prop";
    assert!(project.run("check a.cub").out.contains(offer));
    assert!(project.run("a.cub").err.contains(offer));
    let Outcome { status, err, .. } = project.run("render a.cub -o a.png --size 8x8 --guess");
    assert_eq!((status, err.as_str()), (0, "note: --guess assumed that `L` is a prop\n"));

    assert!(project.run("a.cub --guess").err.starts_with("Error\n"));

    project.write("a.cub", map("11111/1N0L1/10000/11111"));
    assert!(!project.run("check a.cub").out.contains("--guess"));
    assert_eq!(project.run("check a.cub --guess").status, 1);
}

#[test]
fn a_copied_map_is_told_which_section_declares_its_cells() {
    let project = Project::with(WITH_LAMP);
    let sections = "[maps.'more.cub']\ncells = { L = 'prop', M = 'prop' }\n\
                    [maps.'other.cub']\ncells.M = 'prop'\n\
                    [maps.'original.cub']\ncells.L = 'prop'\n";
    project.write("cub3d.toml", sections);
    let offer = "note: the project file declares the unknown cells of a.cub only for `original.cub`";
    assert!(project.run("check a.cub").out.contains(offer));
    assert!(project.run("a.cub").err.contains(offer));

    for rows_that_no_section_explains in ["11111/1NXL1/11111", "11111/1N000/11111"] {
        project.write("a.cub", map(rows_that_no_section_explains));
        assert!(!project.run("check a.cub").out.contains("only for"));
    }
}

#[test]
fn init_writes_the_guess_once_and_names_the_maps_that_it_leaves_out() {
    let project = Project::new();
    assert_eq!(project.run("init").status, 2);
    project.write("maps/a.cub", map(WITH_LAMP));
    project.write("maps/leaky.cub", map("11111/1N0Q1/10000/11111"));
    let Outcome { status, out, .. } = project.run("init");
    assert_eq!(status, 0);
    assert!(
        out.starts_with("Wrote cub3d.toml. It opens 1 of 2 maps") && out.ends_with("maps/leaky.cub\n"),
        "{out}"
    );
    let written = project.read("cub3d.toml");
    assert!(written.ends_with("[cells]\n# In maps/a.cub, it is inside a room 1 of 1 times.\nL = \"prop\"\n"));
    assert_eq!(project.run("check --deny-warnings maps/a.cub").status, 0);

    project.write("cub3d.toml", "# mine");
    assert_eq!(project.run("init").status, 2);
    assert_eq!(project.read("cub3d.toml"), "# mine");
}

#[test]
fn watch_follows_the_project_file() {
    let project = Project::with(WITH_LAMP);
    let log = File::create(project.path("log")).unwrap();
    let mut watch = project.command(CUB3D);
    watch.args(["check", "--watch", "a.cub"]).stdout(log.try_clone().unwrap()).stderr(log);
    let _watch = Running(watch.spawn().unwrap());
    let wait_for = |last: &str| eventually(|| project.read("log").ends_with(&format!("{last}\n")));
    wait_for("1 error");
    project.write("cub3d.toml", "cells.L = 1");
    wait_for("1 map could not be checked");
    project.write("cub3d.toml", LAMP);
    wait_for("no problems");
}

#[test]
fn init_names_the_map_that_is_an_exception() {
    let project = Project::with("11111/1NLL1/1LL01/11111");
    project.write("b.cub", map("11L11/1N001/11111"));
    let out = project.run("init").out;
    assert!(out.ends_with("assumes that:\n  `L` is a prop\n  in ./b.cub, `L` is a wall\n"), "{out}");
}

#[test]
fn a_new_campaign_says_that_the_project_above_does_not_apply() {
    let project = Project::new();
    assert_eq!(project.run("new first/").err, "");
    project.write("cub3d.toml", LAMP);
    let Outcome { status, err, .. } = project.run("new second/");
    assert!(status == 0 && err.contains("so cub3d.toml does not apply"), "{err}");
}

#[test]
fn init_learns_nothing_from_maps_that_are_named_as_bad() {
    let project = Project::with(WITH_LAMP);
    project.write("maps/bad/letter.cub", map("11111/1N0O1/10001/11111"));
    project.write("maps/Invalid_2.cub", map("11111/1N0X1/10001/11111"));
    project.write("maps/badlands.cub", map("11111/1N0Y1/10001/11111"));
    project.write("maps_faulty/a.cub", map("11111/1N0Z1/10001/11111"));
    assert!(project.run("init").out.contains("Skipped 3 maps"));
    assert_eq!(project.run("check a.cub maps/badlands.cub").status, 0);
    assert_eq!(project.run("check maps/bad").status, 1);
    assert_eq!(project.run("check maps/Invalid_2.cub").status, 1);
}

#[test]
fn the_init_that_a_strict_check_suggests_makes_it_pass() {
    let project = Project::with("111111/1ED021/111111");
    let refusal = project.run("check --strict a.cub");
    assert!((refusal.out + &refusal.err).contains("`cub3d init --strict` saves the guess"));
    assert_eq!(project.run("init --strict").status, 0);
    assert!(project.read("cub3d.toml").contains("\nstrict = true\n"));
    assert_eq!(project.run("check --strict a.cub").status, 0);
}

#[test]
fn init_hides_no_project_file_and_writes_none_in_the_home_folder() {
    let project = Project::new();
    project.write("maps/a.cub", map("1111111/1N06001/1111111"));
    project.write("cub3d.toml", "cells.6 = 'wall'");
    let Outcome { status, err, .. } = project.run("init maps");
    assert!(status == 2 && err.contains("already belongs to the project of cub3d.toml"), "{err}");

    project.write("home/a.cub", map(ROOM));
    let in_home =
        project.command("cub3d").args(["init", "home"]).env("HOME", project.path("home")).output().unwrap();
    assert_eq!(in_home.status.code(), Some(2));
    assert!(!project.path("maps/cub3d.toml").exists() && !project.path("home/cub3d.toml").exists());

    project.write("home/cub3d.toml", "[maps.'old/*']\ncells.6 = 'wall'");
    for (folder, status) in [("home/old", 2), ("home/new", 0)] {
        project.write(&format!("{folder}/a.cub"), map(ROOM));
        let mut init = project.command("cub3d");
        let outcome = init.args(["init", folder]).env("HOME", project.path("home")).output().unwrap();
        assert_eq!(outcome.status.code(), Some(status), "{outcome:?}");
    }
}

#[test]
fn init_writes_nothing_if_no_map_opens() {
    let project = Project::with(LEAKY);
    let Outcome { status, err, .. } = project.run("init");
    assert!(status == 2 && err.contains("cub3d check --guess"), "{err}");
    assert!(!project.path("cub3d.toml").exists());
}

#[test]
fn a_strict_init_finds_the_folder_that_the_engine_is_run_from() {
    for (textures, root) in [("other", "."), ("other/bonus", "bonus")] {
        let project = Project::new();
        project.write("other/bonus/maps/a.cub", map("1111111/1N0D021/1111111").replace(".xpm", "-2.xpm"));
        for name in ["north-2.xpm", "east-2.xpm"] {
            project.write(&format!("{textures}/{name}"), xpm(NORTH));
        }
        assert_eq!(project.run("init --strict other").status, 0);
        assert!(project.read("other/cub3d.toml").contains(&format!("\nroot = \"{root}\"\n")));
        assert_eq!(project.run("check other").status, 0);
    }
}

#[test]
fn a_new_map_writes_nothing_outside_its_own_folders() {
    let (project, other) = (Project::new(), Project::new());
    assert!(project.command("cub3d").arg("new").arg(other.path("a.cub")).status().unwrap().success());
    assert!(other.path("textures/brick.xpm").exists() && !project.path("textures").exists());
}
