//! Rules about floor that lies beside void.

mod corners;
mod gaps;
mod sealing;

use std::cell::LazyCell;

use glam::IVec2;

use crate::check::routes::routes;
use crate::check::rule::{ERROR, Levels};
use crate::check::zones::Zone;
use crate::check::{Example, Findings, Problem, Route, Rule, RuleInput, Severity, Zones, counted};
use crate::format::cub::Map;
use crate::format::geometry::Compass;
use gaps::{Gap, for_each_gap};
use sealing::{Doubts, wall_fix, walls_to_seal};

pub static LEAK: Rule = Rule {
    name: "leak",
    levels: ERROR,
    summary: "the player can walk out of the map",
    explanation: "The player can reach a floor cell that has the outside to its north, south, east or west. \
        Doors count as open. A space is outside, and so is everything past the end of a row. One gap is one \
        problem, however wide. `cub3d render --plan` and the editor draw the path from the spawn to the gap.",
    fix: Some("Offered: seals the gap with walls."),
    wrong: Example::Map("11111\n1N001\n11101"),
    right: Example::Map("11111\n1N001\n11111"),
};

pub static OPEN_AREA: Rule = Rule {
    name: "open-area",
    levels: ERROR,
    summary: "floor that the player cannot reach is open to the outside",
    explanation: "The subject requires the whole map to be closed, not only the part that the player can reach.",
    fix: Some("Offered: seals the gap with walls."),
    wrong: Example::Map("11111\n1N100\n11111"),
    right: Example::Map("11111\n1N111\n11111"),
};

pub static HOLE: Rule = Rule {
    name: "hole",
    levels: ERROR,
    summary: "floor touches void inside the map",
    explanation: "The space is inside the map, and there is no wall between it and the floor. Some engines \
        draw it as a pillar. With `inner-space = \"wall\"` in cub3d.toml, so does cub3d. \
        A space with walls all around it is fine.",
    fix: Some("Offered: fills the hole with walls."),
    wrong: Example::Map("11111\n1N001\n10 01\n10001\n11111"),
    right: Example::Map("11111\n1N001\n10101\n10001\n11111"),
};

pub static DIAGONAL_GAP: Rule = Rule {
    name: "diagonal-gap",
    levels: Levels { by_default: None, under_strict: Severity::Warning },
    summary: "floor touches void at a corner",
    explanation: "The player cannot pass there, but a parser that looks at all eight neighbours refuses the map.",
    fix: Some("Offered: adds a wall at the corner."),
    wrong: Example::Map(" 111\n1N01\n1111"),
    right: Example::Map("1111\n1N01\n1111"),
};

const VOIDS: [Zone; 2] = [Zone::Outside, Zone::Hole];

pub fn check(input: &RuleInput, findings: &mut Findings) {
    let RuleInput { map, zones, .. } = *input;
    let doubts = LazyCell::new(|| Doubts::new(map));
    for void in VOIDS {
        for_each_gap(zones, void, |gap| {
            let rule = rule_for(zones, gap.floors[0], void);
            findings.add(rule, || describe_gap(map, zones, gap, rule, &doubts));
        });
    }
    add_routes_to_leaks(input, findings);
    if input.options.strict {
        corners::check(map, zones, findings);
    }
}

/// Whether this floor lies beside void, and the options keep the error that says so.
pub fn is_reported_as_open(zones: &Zones, floor: IVec2, findings: &Findings) -> bool {
    let index = zones.index(floor);
    VOIDS
        .into_iter()
        .any(|void| zones.is_beside(index, void) && findings.is_enabled(rule_for(zones, index, void)))
}

/// The rule that is broken if the floor at this index lies beside that void.
fn rule_for(zones: &Zones, floor: usize, void: Zone) -> &'static Rule {
    if void == Zone::Hole {
        return &HOLE;
    }
    let is_reached = zones.has_spawn && zones.zones[floor] == Zone::Reached;
    if is_reached { &LEAK } else { &OPEN_AREA }
}

fn add_routes_to_leaks(input: &RuleInput, findings: &mut Findings) {
    let leaks = findings.problems_of(&LEAK);
    if leaks.is_empty() {
        return;
    }
    let goals: Vec<IVec2> = leaks.iter().map(|leak| leak.cells[0]).collect();
    let routes: Vec<Option<Route>> = if input.proof.puzzle.has_teleporters() {
        input.proof.walks_to(&goals).into_iter().map(|walk| walk.map(Route::of_walk)).collect()
    } else {
        routes(input.zones, input.map.grid.spawns(), &goals).into_iter().map(Some).collect()
    };
    for (leak, route) in leaks.into_iter().zip(routes) {
        leak.route = route;
    }
}

fn describe_gap(map: &Map, zones: &Zones, gap: &Gap, rule: &Rule, doubts: &Doubts) -> Problem {
    let at = zones.cell(gap.floors[0]);
    let is_open_side = |side: &Compass| zones.at(at + side.step()) == gap.void;
    let side = Compass::ALL.into_iter().find(is_open_side).unwrap_or(Compass::North);
    let walls = walls_to_seal(map, zones, gap);
    let help = help_for_gap(map, gap, at, side, &walls);
    let problem = Problem::new(map.cell_span(at), message_for_gap(map, gap, at, side, rule), help)
        .cells(gap.floors.iter().map(|&index| zones.cell(index)));
    if !gap.is_listed_in_full() || problem.cells.iter().any(|&floor| doubts.cover(map, floor)) {
        return problem;
    }
    let verb = if gap.void == Zone::Hole { "fill" } else { "seal" };
    let title = format!("{verb} it with {}", counted(walls.len(), "wall"));
    problem.fix(wall_fix(map, &title, walls))
}

/// The gap's first floor is `at`, and it lies open on that side.
fn message_for_gap(map: &Map, gap: &Gap, at: IVec2, side: Compass, rule: &Rule) -> String {
    let kind = map.grid.kind(at);
    let cell = if kind.facing.is_some() { "the spawn".into() } else { format!("this {}", kind.name()) };
    if *rule == HOLE {
        return format!("there is a hole in the map, to the {} of {cell}", side.name());
    }
    let verdict = if *rule == LEAK { "the player can walk out of the map" } else { "the map is not closed" };
    let mut message = format!("{verdict}: {cell} has no wall to its {}", side.name());
    if gap.floor_count > 1 {
        message += &format!(" (the gap has {})", counted(gap.floor_count, "cell"));
    }
    message
}

fn help_for_gap(map: &Map, gap: &Gap, at: IVec2, side: Compass, walls: &[IVec2]) -> String {
    let beside_it = side_of_one_cell(side);
    if gap.void == Zone::Hole {
        return format!(
            "make the void {beside_it} `1`s or `0`s; for a pillar, set `inner-space = \"wall\"` in cub3d.toml"
        );
    }
    let is_one_cell = gap.floor_count == 1;
    let fills_the_floor = walls.contains(&at);
    if fills_the_floor && is_one_cell {
        return "change this `0` to `1`".into();
    }
    if fills_the_floor {
        return format!("change these `0`s to `1`s, or add walls {}", side_of_several_cells(side));
    }
    let void = at + side.step();
    if void.y != at.y && is_past_the_end_of_a_row(map, void) {
        return format!("the row {beside_it} is too short; lengthen it with `1`s");
    }
    if is_one_cell {
        return format!("put a `1` {beside_it}");
    }
    format!("put a `1` {beside_it}, and along the rest of the gap")
}

fn is_past_the_end_of_a_row(map: &Map, at: IVec2) -> bool {
    let has_row = (0..map.grid.size().y).contains(&at.y);
    has_row && at.x >= map.row_text(at.y as usize).chars().count() as i32
}

/// Help uses directions on the screen, not compass directions.
fn side_of_one_cell(side: Compass) -> &'static str {
    match side {
        Compass::North => "above it",
        Compass::East => "to its right",
        Compass::South => "below it",
        Compass::West => "to its left",
    }
}

fn side_of_several_cells(side: Compass) -> &'static str {
    match side {
        Compass::North => "above them",
        Compass::East => "to their right",
        Compass::South => "below them",
        Compass::West => "to their left",
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;

    #[test]
    fn a_gap_is_one_leak_however_wide() {
        finds(
            "
            1100011
              ^ leak: the player can walk out of the map: this floor has no wall to its north (the gap has 3 cells)
            1N00001
            1101011
              ^ leak: the player can walk out of the map: this floor has no wall to its south
                ^ leak: the player can walk out of the map: this floor has no wall to its south",
        );
    }

    #[test]
    fn floor_out_of_reach_is_an_open_area_and_nothing_more() {
        finds(
            "
            111
            1N1 0
                ^ open-area: the map is not closed: this floor has no wall to its north
            111",
        );
    }

    #[test]
    fn a_hole_is_one_problem_and_walled_void_is_none() {
        finds(
            "
            1111111111
            1N00001111
              ^ hole: there is a hole in the map, to the south of this floor
            10   01 11
            1000001111
            1111111",
        );
    }

    #[test]
    fn a_corner_matters_only_to_strict() {
        finds(" 11\n1N1\n111");
        strict_finds(
            "
             11
            1N1
             ^ diagonal-gap: void touches the north-west corner of this cell, which some parsers refuse
            111",
        );
    }

    #[test]
    fn sealing_mends_the_wall_where_it_was() {
        assert_eq!(fixed("1111\n1N01\n1101"), "1111\n1N01\n1111");
        assert_eq!(fixed("1111\n1N0\n1111"), "1111\n1N01\n1111");
        assert_eq!(fixed("111\nN01\n111"), " 111\n1N01\n 111");
        assert_eq!(helps("111\n1N001\n11111"), ["the row above it is too short; lengthen it with `1`s"]);
    }

    #[test]
    fn the_corner_of_a_leak_brings_no_warning_unless_the_leak_is_allowed() {
        let rows = "1111\n1N01\n1101\n 10\n  1";
        assert_eq!(rule_names(rows, "--strict"), ["leak"]);
        assert_eq!(rule_names(rows, "--strict --allow leak"), ["diagonal-gap"]);
    }
}
