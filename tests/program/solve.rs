//! `cub3d solve`, and what the other commands make of a half-built puzzle.

use serde_json::{Value, json};

use crate::support::*;

const KINDS: &str = "[cells]
k = { is = 'item', name = 'brass key', gives = 'brass' }
B = { is = 'door', needs = 'brass' }
l = { is = 'wall', name = 'lever', gives = 'gate', used-texture = 'east.xpm' }
X = { is = 'floor', exit = true, needs = ['brass', 'gate'] }
T = { is = 'floor', leads-to = 't' }
t = 'floor'
";
const WINNABLE: &str = "111111111l11/1N0kB0T1t0X1/111111111111";
const UNWINNABLE: &str = "1111111/1N0Bk21/1111111";

fn project_with(rows: &str) -> Project {
    let project = Project::with(rows);
    project.write("cub3d.toml", KINDS);
    project
}

fn solve_as_json(rows: &str) -> (i32, Value) {
    let outcome = project_with(rows).run("solve a.cub --format json");
    (outcome.status, serde_json::from_str(&outcome.out).unwrap())
}

#[test]
fn a_way_to_win_is_printed_step_by_step() {
    let outcome = project_with(WINNABLE).run("solve a.cub");
    let expected = "a.cub can be won in 7 steps from the spawn at 9:2:
  1. go 2 east, and take the brass key at 9:4, which gives `brass`
  2. open the door at 9:5
  3. go 3 east, and travel by the teleporter at 9:7 to 9:9
  4. go 1 east, and use the lever at 8:10, which gives `gate`
  5. go 1 east, and finish at the exit at 9:11
";
    assert_eq!((outcome.status, outcome.out.as_str()), (0, expected));
}

#[test]
fn json_has_the_steps_and_every_cell() {
    let (status, solution) = solve_as_json(WINNABLE);
    assert_eq!((status, &solution["verdict"], &solution["length"]), (0, &json!("winnable"), &json!(7)));
    let take = json!({"action": "take", "name": "brass key", "line": 9, "column": 4, "route_index": 2, "gives": ["brass"]});
    assert_eq!(solution["steps"][0], take);
    assert_eq!(solution["steps"][2]["to"], json!({"line": 9, "column": 9}));
    let columns = Vec::from_iter(solution["route"].as_array().unwrap().iter().map(|cell| &cell["column"]));
    assert_eq!(columns, [2, 3, 4, 5, 6, 7, 9, 10, 11]);
}

#[test]
fn the_status_says_whether_there_is_a_way() {
    let outcome = project_with(UNWINNABLE).run("solve a.cub");
    let expected = "a.cub cannot be won: the brass key at 9:5 is behind the door at 9:4, which needs it\n";
    assert_eq!((outcome.status, outcome.out.as_str()), (1, expected));
    for (rows, status, verdict) in [
        (UNWINNABLE, 1, "unwinnable"),
        (LEAKY, 1, "invalid"),
        ("11111/1N2T1/11111", 1, "invalid"),
        (ROOM, 0, "nothing-to-win"),
    ] {
        let (found_status, solution) = solve_as_json(rows);
        assert_eq!((found_status, &solution["verdict"]), (status, &json!(verdict)), "{rows}");
        assert!(solution["reason"].is_string(), "{solution}");
    }
    assert_eq!(project_with(ROOM).run("solve b.cub").status, 2);
}

#[test]
fn a_half_built_puzzle_fails_check_but_still_opens() {
    for (rows, rule) in [(UNWINNABLE, "unwinnable"), ("11111/1N2T1/11111", "bad-teleporter")] {
        let project = project_with(rows);
        let checked = project.run("check a.cub --format short");
        assert!(checked.status == 1 && checked.out.contains(&format!("error[{rule}]")), "{}", checked.out);
        assert_eq!(project.run("render a.cub -o a.png --size 32x32").status, 0);
    }
}

#[test]
fn the_used_picture_of_a_switch_is_checked() {
    let project = project_with(WINNABLE);
    assert_eq!(project.run("check --deny-warnings").status, 0);
    project.write("cub3d.toml", KINDS.replace("east.xpm", "gone.xpm"));
    let out = project.run("check --format short").out;
    assert!(out.contains("a.cub:8:10: error[missing-texture]") && out.contains("gone.xpm"), "{out}");
}
