//! Levels worked by hand. The rows have a `/` between them, and the first is line 8.

use glam::IVec2;

use super::puzzle::Lock;
use super::*;
use crate::check::output::route_note;
use crate::check::rules::tests::level_in_project;
use crate::level::Level;

const KINDS: &str = "[cells]
a = { is = 'item', name = 'red key', gives = 'red' }
b = { is = 'item', name = 'blue key', gives = 'blue' }
A = { is = 'door', needs = 'red' }
B = { is = 'door', needs = 'blue' }
l = { is = 'wall', name = 'lever', gives = 'blue', needs = 'red' }
o = { is = 'item', optional = true }
X = { is = 'floor', exit = true }
Y = { is = 'floor', exit = true, needs = 'blue' }
T = { is = 'floor', leads-to = 't' }
t = 'floor'
P = { is = 'floor', leads-to = 'p' }
p = 'floor'
U = { is = 'floor', leads-to = 'V' }
V = { is = 'floor', leads-to = 'U' }
";

fn level(rows: &str) -> Level {
    level_in_project(KINDS, &rows.replace('/', "\n"))
}

/// One row between two walls, so that it is line 9.
fn corridor(row: &str) -> String {
    let wall = "1".repeat(row.len() + 2);
    format!("{wall}/1{row}1/{wall}")
}

fn problems_of(level: &Level) -> Vec<String> {
    let problems = level.report.problems.iter();
    problems.map(|problem| format!("{} {}: {}", problem.start, problem.rule.name, problem.message)).collect()
}

#[track_caller]
fn assert_problems(rows: &str, expected: &[&str]) {
    assert_eq!(problems_of(&level(rows)), expected);
}

#[test]
fn an_unwinnable_level_names_the_root_of_the_trouble() {
    for (row, position, cause) in [
        ("NAa2", "9:4", "the red key at 9:4 is behind the door at 9:3, which needs it"),
        ("2BNAab", "9:6", "the red key at 9:6 is behind the door at 9:5, which needs it"),
        (
            "aBNAbX",
            "9:2",
            "the red key at 9:2 is behind the door at 9:3, which needs `blue`, and the blue key at 9:6 is behind the \
            door at 9:5, which needs `red`",
        ),
        (
            "NA2",
            "9:4",
            "the item at 9:4 is behind the door at 9:3, which needs `red`, and nothing gives that",
        ),
        ("lNY", "9:2", "the lever at 9:2 needs `red`, and nothing gives that"),
        ("b1NY", "9:5", "the exit at 9:5 needs `blue`, and the blue key at 9:2 is out of reach"),
        ("tNTX", "9:5", "the exit at 9:5 is out of reach"),
        (
            "2t1TNP1p2",
            "9:2",
            "each choice of one-way teleporters leaves something behind; after the teleporter at 9:7, the item at \
            9:2 is out of reach",
        ),
    ] {
        let problems = problems_of(&level(&corridor(row)));
        let found = Vec::from_iter(problems.iter().filter(|problem| problem.contains("unwinnable")));
        assert_eq!(found, [&format!("{position} unwinnable: the level cannot be won: {cause}")]);
    }
}

#[test]
fn a_trap_has_its_cause_and_its_route() {
    let level = level(&corridor("aN0T1tAX"));
    let message = "9:5 trap: the player can get stuck after this teleporter: the exit at 9:9 is behind the door at \
        9:8, which needs `red`, and the red key at 9:2 is out of reach";
    assert_eq!(problems_of(&level), [message]);
    let note = route_note(&level.map, &level.report.problems[0]).unwrap();
    assert_eq!(note, "one such path from the spawn at 9:3 is 2 steps: 2 east, teleport");
}

#[test]
fn what_the_player_cannot_avoid_is_no_trap() {
    assert_problems(&corridor("Na2T1tAX"), &[]);
    // The level ends before the teleporter.
    assert_problems(&corridor("NXT1t"), &[]);
    assert_problems(&corridor("2NU1V2"), &[]);
}

#[test]
fn a_pair_of_teleporters_is_a_trap_if_there_is_no_room_to_step_off() {
    let problems = problems_of(&level(&corridor("aNU1VA2")));
    assert!(matches!(&problems[..], [trap] if trap.starts_with("9:4 trap")), "{problems:?}");
}

#[test]
fn rooms_and_leaks_follow_teleporters() {
    assert_problems(
        &corridor("t0NT02"),
        &["9:6 unreachable: the player cannot reach this room of 2 cells, which holds 1 item"],
    );
    let level = level("1111111/1NT1t00/1111111");
    let note = route_note(&level.map, &level.report.problems[0]).unwrap();
    assert_eq!(note, "the shortest path from the spawn at 9:2 is 3 steps: 1 east, teleport, 2 east");
}

#[test]
fn a_bad_teleporter_hides_what_follows_from_it() {
    let no_target = "9:3 bad-teleporter: the teleporter at 9:3 leads to `t`, but the map has none";
    assert_problems(&corridor("NTAa2"), &[no_target]);
    for (target, trouble) in [
        ("0", "`0`, but the map has 2 of those"),
        ("?", "`?`, which is not a kind of cell"),
        ("1", "`1`, which cannot be walked on"),
        ("A", "`A`, which is a locked door"),
        ("Q", "its own kind"),
    ] {
        let level = level_in_project(
            &format!("{KINDS}Q = {{ is = 'floor', leads-to = '{target}' }}"),
            "111111\n1NQ001\n111111",
        );
        assert_eq!(
            problems_of(&level),
            [format!("9:3 bad-teleporter: the teleporter at 9:3 leads to {trouble}")]
        );
        assert!(level.report.has_errors() && !level.report.is_broken());
    }
}

#[test]
fn a_lock_or_a_token_that_makes_no_difference_is_pointless() {
    assert_problems(&corridor("Na2"), &["9:3 pointless-lock: this red key gives `red`, which opens nothing"]);
    assert_problems(&corridor("oAN2"), &["9:3 pointless-lock: this door needs `red`, which nothing gives"]);
    let shut = "9:4 pointless-lock: this door never opens: the red key at 9:2 is behind the door at 9:4, which needs it";
    assert_problems(&corridor("a0ANX"), &[shut]);
    let empty =
        "9:4 pointless-lock: this door guards nothing: every item, switch and exit can be reached without it";
    assert_problems(&corridor("NaA0"), &[empty]);
    let walk_round = "9:7 pointless-lock: this door guards nothing: the player can walk around it";
    assert_problems("1111111111/1NaA00A021/1111101011/1111100011/1111111111", &[walk_round]);
}

#[test]
fn a_lock_has_a_point_beside_another_and_as_a_way_back() {
    assert_problems("1111111/1NaA021/1101011/110A011/1111111", &[]);
    assert_problems("1111111/1NaA021/11b1011/110B011/1111111", &[]);
    assert_problems("1111111111/1t2aA0N0T1/11111X1111/1111111111", &[]);
}

#[test]
fn the_solution_leaves_out_what_is_not_needed() {
    let level = level(&corridor("oBbN0aA2"));
    let steps = level.solution().unwrap().steps.iter().map(|step| (step.action, step.cell.x, step.index));
    assert_eq!(Vec::from_iter(steps), [(Action::Take, 6, 2), (Action::Open, 7, 2), (Action::Take, 8, 4)]);
}

#[test]
fn the_editor_gets_stages_locks_and_tokens() {
    let level = level(&corridor("tNaA0bBXT"));
    let (proof, at) = (&level.proof, |x| IVec2::new(x, 1));
    let stages = [0, 2, 4, 5, 7, 8].map(|x| proof.stage_at(at(x)));
    assert_eq!((stages, proof.stage_count()), ([None, Some(0), Some(1), Some(1), Some(2), Some(2)], 3));
    let names = |x| Vec::from_iter(proof.puzzle.names_of(proof.tokens_at(at(x))));
    assert_eq!([2, 5, 8].map(names), [vec![], vec!["red"], vec!["red", "blue"]]);
    assert_eq!(proof.puzzle.locks()[1], Lock { cells: vec![at(7)], givers: vec![at(6)] });
    assert_eq!(Vec::from_iter(proof.puzzle.teleporters()), [(at(9), at(1))]);
    assert_eq!(level.goal(), "Find the exit.");
}

/// A hall with a key for each token, and then the rest of the row.
fn hall_of_keys(token_count: u32, kinds: &str, rest: &str) -> Level {
    let symbols = Vec::from_iter((0..token_count).filter_map(|index| char::from_u32(u32::from('Ѐ') + index)));
    let mut project_file = format!("{KINDS}{kinds}\n");
    for symbol in &symbols {
        project_file += &format!("'{symbol}' = {{ is = 'item', gives = '{symbol}' }}\n");
    }
    let keys = String::from_iter(symbols.iter().flat_map(|&symbol| ['1', symbol]));
    let hall = "00".repeat(symbols.len());
    let wall = "1".repeat(hall.len() + rest.len() + 3);
    let end = "1".repeat(rest.len() + 1);
    level_in_project(&project_file, &format!("{wall}\n11{keys}{end}\n1N{hall}{rest}1\n{wall}"))
}

fn lock_for_all(token_count: u32) -> String {
    let tokens = Vec::from_iter((0..token_count).filter_map(|index| char::from_u32(u32::from('Ѐ') + index)));
    format!("G = {{ is = 'door', needs = {tokens:?} }}")
}

#[test]
fn a_level_may_use_32_of_the_projects_tokens() {
    assert_eq!(problems_of(&hall_of_keys(32, &lock_for_all(32), "G2")), [""; 0]);
    let past_the_limit = hall_of_keys(32, &lock_for_all(32), "aG2");
    assert_eq!(problems_of(&past_the_limit), ["1:1 too-large: the level has 33 tokens, and the limit is 32"]);
    assert!(past_the_limit.report.is_broken() && past_the_limit.report.too_large().is_none());
}

#[test]
fn many_keys_in_any_order_do_not_explode_the_search() {
    let lock = lock_for_all(30);
    assert!(matches!(hall_of_keys(30, &lock, "GT1tG2").proof.verdict(), Verdict::Winnable));
    assert!(matches!(hall_of_keys(30, &lock, "GT1tAaX").proof.verdict(), Verdict::Unwinnable(_)));
    assert!(matches!(hall_of_keys(30, &lock, "T1tG2").proof.verdict(), Verdict::Trap(_)));
    assert!(matches!(hall_of_keys(30, &lock, "GT1p1PtX").proof.verdict(), Verdict::Trap(_)));
}

#[test]
fn a_search_that_runs_out_of_work_claims_only_what_it_has_shown() {
    let puzzle = level(&corridor("2N0T1t2")).proof.puzzle;
    let mut verdicts = Vec::from_iter((0..600).map(|max_work| {
        let proof = Proof { max_work, ..Proof::new(puzzle.clone()) };
        match proof.verdict() {
            Verdict::NotProved { can_be_won } => format!("not proved, {can_be_won}"),
            verdict => format!("{}", matches!(verdict, Verdict::Trap(_))),
        }
    }));
    verdicts.dedup();
    assert_eq!(verdicts, ["not proved, true", "true"]);
}
