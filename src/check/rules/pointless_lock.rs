//! The rule about locks and tokens that make no difference.

use super::puzzles::{KEY_AND_DOOR, MAX_MARKED_CELLS};
use crate::check::proof::{Effect, PointlessLock};
use crate::check::rule::WARNING;
use crate::check::wording::quoted;
use crate::check::{Example, Findings, Problem, Proof, Puzzle, Rule, Verdict};
use crate::format::cub::Map;

pub static POINTLESS_LOCK: Rule = Rule {
    name: "pointless-lock",
    levels: WARNING,
    summary: "a lock guards nothing or never opens, a token opens nothing, or nothing gives a token",
    explanation: "A locked door should keep the player from an item, a switch, a sign or an exit. Each token should \
        be given by some cell of the map, and needed by another. Two locks side by side are fine.",
    fix: None,
    wrong: Example::Level(KEY_AND_DOOR, "1111111\n1EkB021\n1101011\n1100011\n1111111"),
    right: Example::Level(KEY_AND_DOOR, "1111111\n1EkB021\n1101011\n1101011\n1111111"),
};

pub fn check_tokens(map: &Map, puzzle: &Puzzle, findings: &mut Findings) {
    let (given, needed) = (puzzle.given_tokens(), puzzle.needed_tokens());
    for token in given.without(needed).each() {
        let name: String = puzzle.names_of(token).map(quoted).collect();
        let help = format!("add a door, an exit or a switch that needs {name}, or check its spelling");
        let words = format!("gives {name}, which opens nothing");
        findings.add(&POINTLESS_LOCK, || {
            about_cells(map, puzzle, |effect| effect.gives.contains(token), &words, help)
        });
    }
    for token in needed.without(given).each() {
        let name: String = puzzle.names_of(token).map(quoted).collect();
        let help = format!("add a key or a switch that gives {name}, or check its spelling");
        let words = format!("needs {name}, which nothing gives");
        findings.add(&POINTLESS_LOCK, || {
            about_cells(map, puzzle, |effect| effect.needs.contains(token), &words, help)
        });
    }
}

fn about_cells(
    map: &Map,
    puzzle: &Puzzle,
    is_wanted: impl Fn(&Effect) -> bool,
    words: &str,
    help: String,
) -> Problem {
    let mut cells = Vec::from_iter(puzzle.cells_where(is_wanted).take(MAX_MARKED_CELLS));
    cells.sort_by_key(|at| (at.y, at.x));
    let message = format!("this {} {words}", map.grid.kind(cells[0]).noun());
    Problem::new(map.cell_span(cells[0]), message, help).cells(cells)
}

pub fn check_doors(map: &Map, proof: &Proof, findings: &mut Findings) {
    if !findings.is_enabled(&POINTLESS_LOCK) {
        return;
    }
    for lock in proof.pointless_locks() {
        findings.add(&POINTLESS_LOCK, || guards_nothing(map, lock));
    }
    // That error usually has the same cause.
    if matches!(proof.verdict(), Verdict::Unwinnable(_)) {
        return;
    }
    for cause in proof.locks_that_never_open() {
        let name = map.grid.kind(cause.goal).noun();
        let message = format!("this {name} never opens: {}", cause.describe(map, &proof.puzzle));
        let help = "move the key or the switch to a place before the lock";
        findings.add(&POINTLESS_LOCK, || {
            Problem::new(map.cell_span(cause.goal), message, help).cells([cause.goal])
        });
    }
}

fn guards_nothing(map: &Map, lock: PointlessLock) -> Problem {
    let (reason, help) = if lock.can_walk_round {
        ("the player can walk around it", "close the other way, or use a door with no lock")
    } else {
        (
            "every item, switch and exit can be reached without it",
            "put something behind it, or close the other way",
        )
    };
    let message = format!("this {} guards nothing: {reason}", map.grid.kind(lock.cell).noun());
    Problem::new(map.cell_span(lock.cell), message, help).cells([lock.cell])
}
