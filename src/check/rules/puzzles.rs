//! Rules about winning: the proof's verdict, and teleporters that do not work.

use glam::IVec2;

use super::TOO_LARGE;
use super::cells::UNKNOWN_CELL;
use super::enclosure::HOLE;
use super::pointless_lock;
use crate::check::proof::{Cause, Obstacle, TeleporterFault, Trap, name_and_place};
use crate::check::rule::{ERROR, WARNING};
use crate::check::wording::quoted;
use crate::check::{Example, Findings, MAX_TOKENS, Problem, Puzzle, Route, Rule, RuleInput, Verdict};
use crate::format::cub::{Cell, Map};

pub(super) const KEY_AND_DOOR: &str = "\
[cells]
k = { is = \"item\", name = \"brass key\", gives = \"brass\" }
B = { is = \"door\", needs = \"brass\" }";

const ONE_WAY_TELEPORTER: &str = "\
[cells]
T = { is = \"floor\", leads-to = \"t\" }
t = \"floor\"";

pub static UNWINNABLE: Rule = Rule {
    name: "unwinnable",
    levels: ERROR,
    summary: "no play wins the level",
    explanation: "A level is won when the player has taken every item that is not optional, and then reaches the \
        exit if there is one. The message names the cause. The game still opens such a map, so that you can place \
        a lock before its key.",
    fix: None,
    wrong: Example::Level(KEY_AND_DOOR, "1111111\n1E0Bk21\n1111111"),
    right: Example::Level(KEY_AND_DOOR, "1111111\n1EkB021\n1111111"),
};

pub static TRAP: Rule = Rule {
    name: "trap",
    levels: WARNING,
    summary: "the level can be won, but some play gets stuck",
    explanation: "The player can take a teleporter too early, or take the wrong one, and then cannot win. The \
        message gives one such route. Only the first trap is reported.",
    fix: None,
    wrong: Example::Level(ONE_WAY_TELEPORTER, "111111111\n12E0T1t21\n111111111"),
    right: Example::Level(ONE_WAY_TELEPORTER, "111111111\n1E20T1t21\n111111111"),
};

pub static BAD_TELEPORTER: Rule = Rule {
    name: "bad-teleporter",
    levels: ERROR,
    summary: "a teleporter has nowhere to lead, or several places",
    explanation: "The map must have exactly one cell of the kind that `leads-to` names. It cannot be a wall, a solid \
        prop, a locked door or the teleporter itself. The game still opens such a map, and the teleporter does nothing.",
    fix: None,
    wrong: Example::Level(ONE_WAY_TELEPORTER, "111111\n1ttET1\n111111"),
    right: Example::Level(ONE_WAY_TELEPORTER, "111111\n1t0ET1\n111111"),
};

pub static NOT_PROVED: Rule = Rule {
    name: "not-proved",
    levels: WARNING,
    summary: "the search for a win or a trap reached its bound",
    explanation: "One-way teleporters can give a level too many ways to play. The checker then stops, and claims \
        only what it has shown. The bound is a count of work, so the result is the same on every computer.",
    fix: None,
    wrong: Example::DescribedLevel(
        "16 rooms in a row, each with three one-way teleporters that give different tokens, and an exit that needs \
        two of the last room's",
        || rooms_of_choices("[\"a15\", \"b15\"]"),
    ),
    right: Example::DescribedLevel("the same, with an exit that needs nothing", || rooms_of_choices("[]")),
};

/// Returns the project file and the rows. A second exit needs all the tokens, so that each of them matters.
fn rooms_of_choices(needs_of_exit: &str) -> (String, String) {
    const ROOMS: u32 = 16;
    let symbol = |room: u32, part: u32| char::from_u32(u32::from('Ѐ') + 4 * room + part).unwrap_or('?');
    let mut cells = String::from("[cells]\n");
    let mut rows = String::from("11111\n");
    let mut tokens = Vec::new();
    for room in 0..ROOMS {
        let [left, right, below, next] = [0, 1, 2, 3].map(|part| symbol(room, part));
        for (teleporter, gives) in
            [(left, format!("\"a{room}\"")), (right, format!("\"b{room}\"")), (below, String::new())]
        {
            cells += &format!(
                "\"{teleporter}\" = {{ is = \"floor\", leads-to = \"{next}\", gives = [{gives}] }}\n"
            );
        }
        cells += &format!("\"{next}\" = \"floor\"\n");
        tokens.push(format!("\"a{room}\", \"b{room}\""));
        let middle = if room == 0 { 'N' } else { symbol(room - 1, 3) };
        rows += &format!("1{left}{middle}{right}1\n11{below}11\n11111\n");
    }
    cells += &format!("X = {{ is = \"floor\", exit = true, needs = {needs_of_exit} }}\n");
    cells += &format!("Y = {{ is = \"floor\", exit = true, needs = [{}] }}\n", tokens.join(", "));
    (cells, rows + &format!("1X{}Y1\n11111\n", symbol(ROOMS - 1, 3)))
}

/// A problem marks at most this many cells.
pub(super) const MAX_MARKED_CELLS: usize = 100;

pub fn check(input: &RuleInput, findings: &mut Findings) {
    let RuleInput { map, zones, proof, .. } = *input;
    let puzzle = &proof.puzzle;
    for &(kind, fault) in puzzle.bad_teleporters() {
        findings.add(&BAD_TELEPORTER, || bad_teleporter(map, kind, fault));
    }
    if puzzle.token_count() > MAX_TOKENS {
        let message = format!("the level has {} tokens, and the limit is {MAX_TOKENS}", puzzle.token_count());
        let help = "let some locks share a token, or split the map into smaller levels";
        return findings
            .add(&TOO_LARGE, || Problem { can_be_edited: true, ..Problem::of_file(message, help) });
    }
    if puzzle.is_empty() || !findings.is_for_reporting() {
        return;
    }
    pointless_lock::check_tokens(map, puzzle, findings);
    // Mending any of these may open a way.
    if !zones.has_spawn || [&BAD_TELEPORTER, &UNKNOWN_CELL, &HOLE].into_iter().any(|rule| findings.has(rule))
    {
        return;
    }
    pointless_lock::check_doors(map, proof, findings);
    match proof.verdict() {
        Verdict::NothingToWin | Verdict::Winnable => {}
        Verdict::Trap(trap) => findings.add(&TRAP, || describe_trap(map, puzzle, trap)),
        Verdict::Unwinnable(cause) => findings.add(&UNWINNABLE, || unwinnable(map, puzzle, cause)),
        Verdict::NotProved { can_be_won } => findings.add(&NOT_PROVED, || not_proved(*can_be_won)),
    }
}

fn unwinnable(map: &Map, puzzle: &Puzzle, cause: &Cause) -> Problem {
    let at = cause.links[0].thing;
    let message = format!("the level cannot be won: {}", cause.describe(map, puzzle));
    let help = if cause.after.is_some() {
        "add a way back from a teleporter, or make an item optional"
    } else if cause.lacks_a_giver() {
        "add a key or a switch that gives the token, or check its spelling in `gives` and `needs`"
    } else if cause.is_circle {
        "move the key or the switch to a place before the lock"
    } else {
        "open a way to it; a teleporter cannot be walked across"
    };
    with_marks(Problem::new(map.cell_span(at), message, help).cells([at]), map, puzzle, cause)
}

fn describe_trap(map: &Map, puzzle: &Puzzle, trap: &Trap) -> Problem {
    let name = map.grid.kind(trap.teleporter).noun();
    let message = format!("the player can get stuck after this {name}: {}", trap.cause.describe(map, puzzle));
    let help = "add a way back, or a lock that keeps the player from coming here too early";
    let mut problem = Problem::new(map.cell_span(trap.teleporter), message, help).cells([trap.teleporter]);
    problem.route = trap.walk.clone().map(Route::of_walk);
    with_marks(problem, map, puzzle, &trap.cause)
}

/// Marks each cell that the cause speaks of, once.
fn with_marks(mut problem: Problem, map: &Map, puzzle: &Puzzle, cause: &Cause) -> Problem {
    let needs = |token| format!("needs {}", puzzle.names_of(token).map(quoted).collect::<String>());
    let mut marks: Vec<(IVec2, String)> = Vec::new();
    for link in &cause.links {
        match link.obstacle {
            Obstacle::NoWay => marks.push((link.thing, "out of reach".into())),
            Obstacle::Needs(token) => marks.push((link.thing, needs(token))),
            Obstacle::Door { cell, token } => {
                marks.extend([(cell, needs(token)), (link.thing, "locked away".into())]);
            }
        }
    }
    marks.push((cause.goal, "needed to win".into()));
    for (at, label) in marks {
        if !problem.cells.contains(&at) {
            problem.cells.push(at);
            problem = problem.related([map.cell_span(at)], &label);
        }
    }
    problem
}

fn not_proved(can_be_won: bool) -> Problem {
    let message = if can_be_won {
        "the level can be won, but the search for traps reached its bound"
    } else {
        "the search reached its bound before it could tell whether the level can be won"
    };
    Problem::of_file(
        message,
        "give some one-way teleporters a way back, or split the map into smaller levels",
    )
}

fn bad_teleporter(map: &Map, kind: Cell, fault: TeleporterFault) -> Problem {
    let (grid, legend) = (&map.grid, map.grid.legend());
    let cells = Vec::from_iter(grid.find(kind.into()).take(MAX_MARKED_CELLS));
    let symbol = legend.kind(kind).behavior.leads_to.unwrap_or_default();
    let target = quoted(&symbol.to_string());
    let choose_another = "name a kind of floor, prop or item in `leads-to`".to_string();
    let (trouble, help) = match fault {
        TeleporterFault::Undeclared => (
            format!("{target}, which is not a kind of cell"),
            format!("declare {target} in cub3d.toml, for example as a floor, and put one in the map"),
        ),
        TeleporterFault::NoTarget => (
            format!("{target}, but the map has none"),
            format!("put one {target} where the player should arrive"),
        ),
        TeleporterFault::SeveralTargets(count) => (
            format!("{target}, but the map has {count} of those"),
            format!("keep one {target}; each place of arrival needs a kind of its own"),
        ),
        TeleporterFault::Itself => {
            ("its own kind".into(), "for a pair, declare two kinds that lead to each other".into())
        }
        TeleporterFault::Solid => (format!("{target}, which cannot be walked on"), choose_another),
        TeleporterFault::Locked => (format!("{target}, which is a locked door"), choose_another),
    };
    let message = format!("{} leads to {trouble}", name_and_place(map, cells[0]));
    let mut problem = Problem::new(map.cell_span(cells[0]), message, help).cells(cells);
    if matches!(fault, TeleporterFault::SeveralTargets(_)) {
        let targets = grid.find_symbol(symbol).take(MAX_MARKED_CELLS);
        problem = problem.related(targets.map(|at| map.cell_span(at)), "one of the places");
    }
    problem
}
