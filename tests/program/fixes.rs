//! What `cub3d check` says about fixes, and what it leaves unsaid.

use serde_json::{Value, json};

use crate::support::*;

/// One safe fix and one that is offered would make this `map(ROOM)`.
fn fixable_map() -> String {
    map(LEAKY).replace("0,0,64", "#000040")
}

#[test]
fn the_summary_counts_the_fixes_and_each_flag_applies_its_own() {
    let project = Project::new();
    for (flags, summary, text) in [
        ("", "2 errors; 1 fixable with --fix, and 1 more with --unsafe-fixes", fixable_map()),
        ("--fix", "1 error; fixed 1 problem; 1 fixable with --unsafe-fixes", map(LEAKY)),
        ("--unsafe-fixes", "no problems; fixed 2 problems", map(ROOM)),
        ("--fix --unsafe-fixes", "no problems; fixed 2 problems", map(ROOM)),
    ] {
        project.write("a.cub", fixable_map());
        let out = project.run(&format!("check a.cub {flags}")).out;
        assert!(out.ends_with(&format!("Checked 1 map: {summary}\n")), "{out}");
        assert_eq!(project.read("a.cub"), text);
    }
    project.write("a.cub", map(&format!("111/1N1/{}111", "100/101/".repeat(130))));
    assert!(
        project.run("check a.cub").out.ends_with("130 errors; at least 100 fixable with --unsafe-fixes\n")
    );
}

#[test]
fn diff_shows_the_fixes_and_writes_nothing() {
    let project = Project::new();
    project.write("a.cub", fixable_map());
    let Outcome { status, out, err } = project.run("check --diff --fix a.cub");
    let expected = "--- a.cub\n+++ a.cub\n@@ -2,7 +2,7 @@\n SO east.xpm\n WE east.xpm\n EA east.xpm\n\
        -F #000040\n+F 0,0,64\n C 0,0,128\n \n 1111111\n";
    assert_eq!((status, out.as_str()), (1, expected));
    assert_eq!(err, "Checked 1 map: 2 errors; would fix 1 problem\n");
    assert_eq!(project.read("a.cub"), fixable_map());

    project.write("a.cub", map(ROOM).replace("north", "North"));
    assert_eq!(project.run("check --diff a.cub").status, 1);
    project.write("a.cub", map(ROOM));
    let Outcome { status, out, .. } = project.run("check --diff a.cub");
    assert_eq!((status, out.as_str()), (0, ""));
}

#[test]
fn a_diff_applies_as_the_fixes_do_and_is_harmless_to_print() {
    let project = Project::new();
    let untidy = fixable_map().replace('\n', "\r\n").replace("1000001", "1000001\t");
    for name in ["my map.cub", "fixed.cub"] {
        project.write(name, untidy.trim_end());
    }
    project.run("check --unsafe-fixes fixed.cub");
    let script = "cub3d check --diff --unsafe-fixes 'my map.cub' | git apply -p0 --whitespace=nowarn";
    assert_eq!(outcome(project.command("sh").args(["-c", script])).status, 0);
    assert_eq!(project.read("my map.cub"), project.read("fixed.cub"));

    project.write("a.cub", fixable_map().replace("\nC", "\n::error \x1b[31m##[x]\nC"));
    assert!(project.run("check --diff a.cub").out.contains("\n ∷error ␛[31m##⟦x]\n"));
}

#[test]
fn statistics_count_by_rule() {
    let project = Project::new();
    project.write("a.cub", fixable_map());
    project.write("b.cub", "x\n".repeat(130) + &map(LEAKY));
    let Outcome { status, out, .. } = project.run("check --statistics .");
    let table = "130  unknown-key  warning\n  2  leak         error    2 fixable with --unsafe-fixes\n  \
        1  bad-color    error    1 fixable with --fix\nChecked 2 maps";
    assert!(status == 1 && out.starts_with(table), "{out}");

    let document: Value =
        serde_json::from_str(&project.run("check --statistics --format json .").out).unwrap();
    let leaks = json!({"rule": "leak", "severity": "error", "count": 2, "safe_fixes": 0, "offered_fixes": 2});
    assert_eq!(document["statistics"][1], leaks);
}

#[test]
fn the_edits_in_the_json_make_the_fix() {
    let project = Project::new();
    let mut text = format!("\u{feff}# é\n{}", map("111/N01/111"));
    project.write("a.cub", &text);
    let document: Value = serde_json::from_str(&project.run("check --format json a.cub").out).unwrap();
    for edit in document["files"][0]["problems"][0]["fix"]["edits"].as_array().unwrap().iter().rev() {
        let offset = |name: &str| edit[name].as_u64().unwrap() as usize;
        text.replace_range(offset("start_byte")..offset("end_byte"), edit["text"].as_str().unwrap());
    }
    assert_eq!(text, format!("\u{feff}# é\n{}", map(" 111/1N01/ 111")));
}

#[test]
fn a_wrong_working_directory_is_reported_once() {
    let project = Project::new();
    for number in 0..30 {
        project.write(&format!("maps/{number:02}.cub"), map(if number == 20 { LEAKY } else { ROOM }));
    }
    let from_inside = |format: &str| {
        let mut check = project.command(CUB3D);
        outcome(check.current_dir(project.path("maps")).args(["check", "--strict", ".", "--format", format]))
    };
    let Outcome { status, out, .. } = from_inside("full");
    assert_eq!(status, 1);
    assert_eq!((out.matches("error[missing-texture]").count(), out.matches("error[leak]").count()), (1, 1));
    assert!(
        out.contains("note: 29 more maps have the same problem as ./00.cub: `--strict` looks only there"),
        "{out}"
    );
    assert!(out.contains("30 failed and 0 passed"), "{out}");

    // A program still gets the reason for each map.
    assert_eq!(from_inside("json").out.matches("missing-texture").count(), 30);
}

const REMARKS: &[&str] = &[
    " <- start of level 1",
    " (n)",
    "(n)",
    " # north wall",
    " // north, wall",
    "\t# north wall",
    " n",
    " new",
    " NEW",
    " START",
    " lol",
    " I",
    " 10x10",
    " room 101",
    " ; see 1",
    " /* s */",
    " 시작 0",
];

#[test]
fn a_remark_after_any_row_is_one_error_and_has_no_fix() {
    let project = Project::new();
    let mut texts = Vec::new();
    for remark in REMARKS {
        for y in 0..3 {
            let mut rows = ["1111111", "1N00001", "1111111"].map(String::from);
            rows[y] += remark;
            let text = format!("{}{}\n", map("").trim_end().to_owned() + "\n\n", rows.join("\n"));
            project.write(&format!("{:02}.cub", texts.len()), &text);
            texts.push(text);
        }
    }
    let out = project.run("check --strict --unsafe-fixes --format short .").out;
    for (index, text) in texts.iter().enumerate() {
        let name = format!("{index:02}.cub");
        assert_eq!(&project.read(&name), text);
        let problems: Vec<&str> = out.lines().filter(|line| line.contains(&name)).collect();
        let is_one_error = matches!(problems[..], [problem] if problem.contains("error[unknown-cell]"));
        assert!(is_one_error, "{text}{problems:#?}");
    }
}

#[test]
fn text_that_may_be_words_is_left_alone() {
    let project = Project::new();
    let room = map("11111/1N001/11111");
    for text in [
        room.replace("1N001", "1N001well"),
        room.replace("1N001", "1N001;level1"),
        room.replace("1N001", "1N001 n 1"),
        room.replace("1N001", "row 1N001"),
        room.replacen("11111", "XXXXX", 1),
        room.replacen("11111", "#####", 1),
        room.replace("11111", "11111 # a long wall").replace("1N001", "1N001 # where we start"),
        room.replace("north.xpm", "north.xpm ; from C:\\art"),
        format!("we start at level 1\n{room}"),
        format!("{room}so that is all\n"),
        format!("{}No. 1 of the set\n", room.replace("NO north.xpm\n", "")),
    ] {
        project.write("a.cub", &text);
        assert_eq!(project.run("check --strict --unsafe-fixes a.cub").status, 1);
        assert_eq!(project.read("a.cub"), text);
    }
}

#[test]
fn a_title_that_starts_like_a_row_is_still_only_a_warning() {
    let project = Project::new();
    project.write("a.cub", format!("101 Dalmatians\n{}", map(ROOM)));
    assert!(project.run("check a.cub").out.ends_with("Checked 1 map: 1 warning\n"));
}
