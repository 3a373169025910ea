//! `cub3d check`

use std::fs::File;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::*;

const LEAK: &str = "the player can walk out of the map: this floor has no wall to its east";

#[test]
fn full_shows_the_wall_around_a_leak_and_the_way_there() {
    let Outcome { status, out, .. } = Project::with(LEAKY).run("check a.cub");
    let expected = format!(
        "error[leak]: {LEAK}
  --> a.cub:9:7
   |
 8 | 1111111
 9 | 1000000
   |       ^
10 | 1000001
11 | 100N001
   |
   = note: the shortest path from the spawn at 11:4 is 5 steps: 2 north, 3 east
   = help: change this `0` to `1`

Checked 1 map: 1 error; 1 fixable with --unsafe-fixes
"
    );
    assert_eq!((status, out), (1, expected));
}

#[test]
fn short_github_and_json() {
    let project = Project::with(LEAKY);
    assert_eq!(
        project.run("check --format short a.cub").out,
        format!("a.cub:9:7: error[leak]: {LEAK}\nChecked 1 map: 1 error; 1 fixable with --unsafe-fixes\n")
    );
    let annotation = format!(
        "::error file=a.cub,line=9,col=7,endLine=9,endColumn=8,title=leak::a.cub:9:7: {LEAK}%0Ahelp: change this `0` to `1`\n"
    );
    assert!(project.run("check --format github a.cub").out.starts_with(&annotation));
    let problem = json!({
        "rule": "leak", "severity": "error", "message": LEAK, "help": "change this `0` to `1`",
        "line": 9, "column": 7, "end_line": 9, "end_column": 8, "steps": 5,
        "route": [{"line": 11, "column": 4}, {"line": 9, "column": 4}, {"line": 9, "column": 7}],
        "fix": {"title": "seal it with 1 wall", "safe": false, "edits": [{
            "line": 9, "column": 7, "end_line": 9, "end_column": 8, "start_byte": 83, "end_byte": 84, "text": "1",
        }]},
    });
    let document: Value = serde_json::from_str(&project.run("check --format json ./a.cub").out).unwrap();
    assert_eq!(document, json!({"files": [{"path": "./a.cub", "valid": false, "problems": [problem]}]}));
}

#[test]
fn a_folder_is_checked_in_a_stable_order() {
    let project = Project::new();
    let names: Vec<String> = (0..60).map(|number| format!("maps/{}/{number:02}.cub", number / 20)).collect();
    for name in names.iter().rev() {
        project.write(name, map(LEAKY));
    }
    project.write("maps/0/._00.cub", "\0\x05\x16\x07");
    let out = project.run("check --format short maps").out;
    let leaks = out.lines().filter(|line| line.ends_with(LEAK));
    let reported_names: Vec<&str> = leaks.map(|line| line.split_once(':').unwrap().0).collect();
    assert_eq!(reported_names, names);
    assert!(
        out.ends_with("Checked 60 maps: 60 errors; 60 failed and 0 passed; 60 fixable with --unsafe-fixes\n")
    );
}

#[test]
fn exit_statuses() {
    let project = Project::with(ROOM);
    project.write("leaky.cub", map(LEAKY));
    project.write("titled.cub", format!("Title\n{}", map(ROOM)));
    project.write("empty/notes.txt", "");
    for (arguments, status) in [
        ("a.cub", 0),
        ("--strict a.cub", 0),
        ("a.cub leaky.cub", 1),
        ("--allow leak --allow hole leaky.cub", 0),
        ("titled.cub", 0),
        ("--deny-warnings titled.cub", 1),
        ("--strict titled.cub", 1),
        ("north.xpm", 1),
        ("leaky.cub gone.cub", 2),
        ("empty", 2),
        ("--allow leek a.cub", 2),
        ("--fix -", 2),
        ("", 1),
    ] {
        assert_eq!(project.run(&format!("check {arguments}")).status, status, "{arguments}");
    }
}

#[test]
fn standard_input_is_checked_as_a_file_is() {
    let project = Project::with(LEAKY);
    let mut check = project.command(CUB3D);
    check.args(["check", "--format", "short", "-"]).stdin(File::open(project.path("a.cub")).unwrap());
    let Outcome { status, out, .. } = outcome(&mut check);
    assert_eq!(status, 1);
    assert!(out.starts_with("-:9:7: error[leak]"), "{out}");
}

#[test]
fn textures_are_found_upwards_but_under_strict_only_from_here() {
    let project = Project::new();
    project.write("maps/deep/a.cub", map(ROOM));
    let from_inside = |flags: &[&str]| {
        let mut check = project.command(CUB3D);
        outcome(check.current_dir(project.path("maps")).args(["check", "deep/a.cub"]).args(flags))
    };
    assert_eq!(from_inside(&[]).status, 0);
    assert_eq!(project.run("check --strict maps").status, 0);
    assert!(from_inside(&["--strict"]).out.contains("`--strict` looks only there; run it from"));
}

#[test]
fn fix_applies_only_the_safe_fixes_and_leaves_every_other_byte() {
    let project = Project::new();
    project.write("a.cub", "\u{feff}# é\r\nNO North.XPM \r\nso east.xpm\r\nWE east.xpm\r\nEA east.xpm\r\nF #000040\r\n\r\n1 1 1\r\n1 N 0\r\n1 1 1\r\nC 0,0,128,");
    let Outcome { status, out, .. } = project.run("check --fix --format short a.cub");
    assert_eq!(
        project.read("a.cub"),
        "\u{feff}# é\r\nNO north.xpm \r\nso east.xpm\r\nWE east.xpm\r\nEA east.xpm\r\nF 0,0,64\r\nC 0,0,128\r\n\r\n111\r\n1N0\r\n111"
    );
    assert_eq!(status, 1);
    assert!(out.ends_with("1 error; fixed 5 problems; 1 fixable with --unsafe-fixes\n"), "{out}");
}

#[test]
fn fix_skips_a_file_that_is_not_utf8() {
    let project = Project::new();
    let hex = map(ROOM).replace("0,0,64", "#000040");
    let utf16 = format!("\u{feff}{hex}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, [b"# \xe9\n", hex.as_bytes()].concat()] {
        project.write("a.cub", &bytes);
        assert!(project.run("check --fix a.cub").err.contains("skipped by --fix"));
        assert_eq!(std::fs::read(project.path("a.cub")).unwrap(), bytes);
    }
}

#[test]
fn watch_follows_maps_textures_and_new_files() {
    let project = Project::new();
    project.write("maps/a.cub", map(ROOM));
    let log = File::create(project.path("log")).unwrap();
    let mut watch = project.command(CUB3D);
    watch.args(["check", "--watch", "--format", "short", "maps"]).stdout(log);
    let _watch = Running(watch.spawn().unwrap());
    let wait_for = |summary: &str| eventually(|| project.read("log").ends_with(&format!("{summary}\n")));
    wait_for("1 map: no problems");
    project.write("maps/a.cub", map(LEAKY));
    wait_for("1 map: 1 error; 1 fixable with --unsafe-fixes");
    project.write("north.xpm", "");
    wait_for("1 map: 2 errors; 1 fixable with --unsafe-fixes");
    project.write("maps/more/b.cub", map(ROOM));
    wait_for("2 maps: 3 errors; 2 failed and 0 passed; 1 fixable with --unsafe-fixes");
}

#[cfg(unix)]
#[test]
fn watching_outlives_its_working_directory() {
    let project = Project::new();
    project.write("maps/a.cub", map(ROOM));
    let log = File::create(project.path("log")).unwrap();
    let mut watch = project.command(CUB3D);
    watch.args(["check", "--watch", "a.cub"]).current_dir(project.path("maps"));
    let _watch = Running(watch.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    let wait_for = |last: &str| eventually(|| project.read("log").ends_with(&format!("{last}\n")));
    wait_for("no problems");
    for (rows, summary) in [(LEAKY, "1 error; 1 fixable with --unsafe-fixes"), (ROOM, "no problems")] {
        std::fs::remove_dir_all(project.path("maps")).unwrap();
        wait_for("no such file or directory");
        project.write("maps/a.cub", map(rows));
        wait_for(summary);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let project = Project::new();
    for number in 0..40 {
        project.write(&format!("{number}.cub"), "x\n".repeat(100));
    }
    let mut check = project.command(CUB3D);
    let mut child = check.args(["check", "."]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(output.stderr, b"");
}

/// A project with a map past each limit, and a map for each texture that is past one.
#[cfg(target_os = "linux")]
fn project_past_each_limit() -> Project {
    let project = Project::new();
    let sparse = |name: &str, size: u64| File::create(project.path(name)).unwrap().set_len(size).unwrap();
    sparse("file.cub", 1 << 40);
    sparse("file.png", (128 << 20) + 1);
    project.write("side.xpm", "\"8193 8192 1 1\"");
    // The GIF has two frames of one pixel, on a canvas of 8192x8192.
    let frame = b"\x2c\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0";
    project.write(
        "frames.gif",
        [&b"GIF89a\0\x20\0\x20\x80\0\0\0\0\0\xff\xff\xff"[..], frame, frame, b";"].concat(),
    );
    project.write("wide.cub", map(&"1".repeat(32_769)));
    project.write("tall.cub", map(&"1/".repeat(32_769)));
    project.write("area.cub", map(&("1/".repeat(32_767) + &"1".repeat(32_768))));
    for texture in ["file.png", "side.xpm", "frames.gif"] {
        project.write(&format!("{texture}.cub"), map(ROOM).replace("north.xpm", texture));
    }
    project
}

#[cfg(target_os = "linux")]
#[test]
fn each_limit_is_refused_under_a_cap_on_memory_and_time() {
    let project = project_past_each_limit();
    let capped = |command: &str| {
        let script = format!("ulimit -d 100000; ulimit -t 5; {command}");
        outcome(project.command("sh").env("RAYON_NUM_THREADS", "2").args(["-c", &script]))
    };
    for name in ["file", "wide", "tall", "area", "file.png", "side.xpm", "frames.gif"] {
        for command in ["check --allow too-large", "--edit"] {
            let Outcome { status, out, err } = capped(&format!("cub3d {command} {name}.cub"));
            assert!(status == 1 && (out + &err).contains("error[too-large]"), "{command} {name}: {err}");
        }
    }
    assert!(capped("cub3d check - < /dev/zero").out.contains("error[too-large]"));
    project.write("pipe.cub", map(ROOM).replace("north.xpm", "pipe"));
    assert!(capped("mkfifo pipe; cub3d check pipe.cub").out.contains("error[missing-texture]"));
}

#[test]
fn github_gets_the_path_from_the_root_of_the_repository() {
    let project = Project::new();
    project.write("maps/a.cub", map(LEAKY));
    let file_in = |folder: &str, path: &str| {
        let mut check = project.command(CUB3D);
        let out =
            outcome(check.args(["check", "--format", "github", path]).current_dir(project.path(folder))).out;
        out.strip_prefix("::error file=").unwrap().split(',').next().unwrap().to_owned()
    };
    for path in [".", "./maps/", "././maps//./a.cub", "maps/../maps"] {
        assert_eq!(file_in("", path), "maps/a.cub", "{path}");
    }
    project.write(".git/HEAD", "");
    for path in [".", "../maps/a.cub", project.path("maps").to_str().unwrap()] {
        assert_eq!(file_in("maps", path), "maps/a.cub", "{path}");
    }
    project.write("maps/cub3d.toml", "mistake = 1");
    assert_eq!(file_in("maps", "."), "maps/cub3d.toml");
}

#[test]
fn every_bad_number_of_a_color_is_reported() {
    let project = Project::new();
    for (value, columns) in [
        ("256,0,-1", &[3, 9][..]),
        ("256 x 300", &[3, 7, 9]),
        ("1,+2,300,4", &[5, 8, 11]),
        ("light blue", &[3]),
        ("#ff88", &[3]),
    ] {
        project.write("a.cub", map(ROOM).replace("0,0,64", value));
        let document: Value = serde_json::from_str(&project.run("check --format json a.cub").out).unwrap();
        let problems = document["files"][0]["problems"].as_array().unwrap();
        assert_eq!(
            Vec::from_iter(problems.iter().map(|problem| problem["column"].as_u64().unwrap())),
            columns
        );
    }
}

#[test]
fn a_file_that_is_not_a_map_is_one_error() {
    let project = Project::new();
    let noise = (0..20_000u32).map(|index| (index.wrapping_mul(0x9E37_79B9) >> 24) as u8);
    let archive: Vec<u8> =
        [b"PK\x03\x04\0\0\n", map(LEAKY).as_bytes()].concat().into_iter().chain(noise).collect();
    project.write("camp.zip", &archive);
    project.write("camp.cub", &archive);
    project.write("no-nul.cub", Vec::from_iter(archive.iter().copied().filter(|&byte| byte != 0)));
    project.write("main.c", "int main(void)\n{\n\treturn (0);\n}\n");
    for name in ["camp.zip", "camp.cub", "no-nul.cub"] {
        let Outcome { status, err, .. } = project.run(name);
        assert_eq!((status, err), (1, format!("Error\n{name} is not a text file, so it cannot be a map\n")));
    }
    for name in ["camp.zip", "camp.cub", "no-nul.cub", "main.c"] {
        let out = project.run(&format!("check --format short {name}")).out;
        assert!(out.lines().count() == 2 && out.ends_with("Checked 1 map: 1 error\n"), "{out}");
    }
}
