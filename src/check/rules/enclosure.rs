//! Rules about floor that lies beside void.

use glam::IVec2;

use crate::check::problem::{Findings, counted};
use crate::check::routes::routes;
use crate::check::rule::{ERROR, Levels};
use crate::check::zones::{Zone, flood};
use crate::check::{Example, Fix, Problem, Rule, Severity, Subject, Zones};
use crate::cub::{Map, Role};
use crate::geometry::Compass;

pub static LEAK: Rule = Rule {
    name: "leak",
    levels: ERROR,
    summary: "the player can walk out of the map",
    explanation: "Floor that the player can reach, with the doors open, has the outside to its north, south, east or \
        west. Spaces, and what lies past the end of a row, are void. One gap is one problem, however wide. It \
        carries the shortest path from the spawn, which `cub3d render --plan` and the editor draw.",
    fix: Some("Offered: seals the gap with walls."),
    wrong: Example::Map("11111\n1N001\n11101"),
    right: Example::Map("11111\n1N001\n11111"),
};

pub static OPEN_AREA: Rule = Rule {
    name: "open-area",
    levels: ERROR,
    summary: "floor out of the player's reach lies open to the outside",
    explanation: "The subject wants the whole map closed, not only the part that is played.",
    fix: Some("Offered: seals the gap with walls."),
    wrong: Example::Map("11111\n1N100\n11111"),
    right: Example::Map("11111\n1N111\n11111"),
};

pub static HOLE: Rule = Rule {
    name: "hole",
    levels: ERROR,
    summary: "floor lies beside void inside the map",
    explanation: "The void does not join the outside, but no wall stands between it and the floor. Some engines take \
        that for a pillar; with `--allow hole` it is solid here too. Void with walls all round it is fine.",
    fix: Some("Offered: walls the void."),
    wrong: Example::Map("11111\n1N001\n10 01\n10001\n11111"),
    right: Example::Map("11111\n1N001\n10101\n10001\n11111"),
};

pub static DIAGONAL_GAP: Rule = Rule {
    name: "diagonal-gap",
    levels: Levels(None, Severity::Warning),
    summary: "floor meets void at a corner",
    explanation: "Nobody can pass there, but a parser that looks at all eight neighbours refuses the map.",
    fix: Some("Offered: walls the corner."),
    wrong: Example::Map(" 111\n1N01\n1111"),
    right: Example::Map("1111\n1N01\n1111"),
};

/// A gap of more cells than this is marked only in part, and has no fix.
const MAX_GAP: usize = 65_536;

/// Floor cells that lie open, side by side or round one patch of void.
#[derive(Default)]
struct Gap {
    floors: Vec<usize>,
    count: usize,
}

impl Gap {
    fn add(&mut self, index: usize) {
        self.count += 1;
        if self.count <= MAX_GAP {
            self.floors.push(index);
        }
    }
}

pub fn check(&Subject { map, zones, strict, .. }: &Subject, found: &mut Findings) {
    for void in [Zone::Outside, Zone::Hole] {
        for_each_gap(zones, void, |gap| {
            let is_reached = zones.has_spawn && zones.zones[gap.floors[0]] == Zone::Reached;
            let rule =
                [&OPEN_AREA, &LEAK, &HOLE][if void == Zone::Hole { 2 } else { usize::from(is_reached) }];
            found.add(rule, || describe(map, zones, gap, void, rule));
        });
    }
    let leaks = found.of_rule(&LEAK);
    if !leaks.is_empty() {
        let goals: Vec<IVec2> = leaks.iter().map(|leak| leak.cells[0]).collect();
        leaks
            .into_iter()
            .zip(routes(zones, map.grid.spawns(), &goals))
            .for_each(|(leak, route)| leak.route = Some(route));
    }
    if strict {
        check_corners(map, zones, found);
    }
}

/// In file order of each gap's first cell.
fn for_each_gap(zones: &Zones, void: Zone, mut report: impl FnMut(&Gap)) {
    let pitch = zones.pitch;
    // Floor that is in a gap already, and void that has been followed, become wall in this copy.
    let mut left: Vec<Zone> = Vec::new();

    let (mut gap, mut queue) = (Gap::default(), Vec::<u32>::new());
    for first in zones.floor_beside(void) {
        if left.is_empty() {
            left = zones.zones.clone();
        }
        let floor = left[first];
        if floor == Zone::Wall {
            continue;
        }
        left[first] = Zone::Wall;
        queue.push(first as u32);
        while let Some(index) = queue.pop().map(|index| index as usize) {
            gap.add(index);
            let mut joined = Vec::new();
            for beside in zones.neighbours(index) {
                if void == Zone::Hole && left[beside] == void {
                    flood(&mut left, pitch, beside, Zone::Wall, |stretch| joined.push(stretch));
                }
            }
            let mut join = |other: usize, is_same_gap: fn(Zone, Zone) -> bool| {
                if left.get(other).is_some_and(|&zone| is_same_gap(zone, floor))
                    && zones.is_beside(other, void)
                {
                    left[other] = Zone::Wall;
                    queue.push(other as u32);
                }
            };
            for other in joined.into_iter().flatten().flat_map(|hole| zones.neighbours(hole)) {
                join(other, |zone, _| zone.is_floor());
            }
            if void == Zone::Outside {
                let round = [index - pitch, index, index + pitch].into_iter().flat_map(|i| [i - 1, i, i + 1]);
                let voids = zones.neighbours(index).into_iter().filter(|&beside| zones.zones[beside] == void);
                let across = voids.map(|beside| (2 * beside).wrapping_sub(index));
                round.chain(across).for_each(|other| join(other, |zone, floor| zone == floor));
            }
        }
        report(&gap);
        gap.floors.clear();
        gap.count = 0;
    }
}

fn describe(map: &Map, zones: &Zones, gap: &Gap, void: Zone, rule: &Rule) -> Problem {
    let at = zones.cell(gap.floors[0]);
    let mut sides = Compass::ALL.into_iter().zip(zones.neighbours(gap.floors[0]));
    let side =
        sides.find(|&(_, beside)| zones.zones[beside] == void).map_or(Compass::North, |(side, _)| side);
    let (cell, way) = (map.grid.kind(at), side.name());
    let this = if cell.facing.is_some() { "the spawn".into() } else { format!("this {}", cell.name()) };
    let width =
        if gap.count > 1 { format!(" ({} lie open)", counted(gap.count, "cell")) } else { String::new() };

    let walls = seal(map, zones, gap, void);
    let in_the_text = ["above it", "to its right", "below it", "to its left"][side as usize];
    let beside = at + side.step();
    let row_length = usize::try_from(beside.y)
        .ok()
        .filter(|&y| y < map.rows.len())
        .map(|y| map.row_text(y).chars().count());
    let mend = match row_length {
        _ if walls.contains(&at) && gap.count == 1 => "change this `0` to `1`".into(),
        _ if walls.contains(&at) => format!(
            "change these `0`s to `1`s, or add walls {}",
            ["above them", "to their right", "below them", "to their left"][side as usize]
        ),
        Some(length) if beside.x >= length as i32 && beside.y != at.y => {
            format!("the row {in_the_text} is too short; lengthen it with `1`s")
        }
        _ if gap.count == 1 => format!("put a `1` {in_the_text}"),
        _ => format!("put a `1` {in_the_text}, and so along the gap"),
    };
    let (message, help) = match void {
        Zone::Hole => (
            format!("there is a hole in the map, to the {way} of {this}"),
            format!(
                "make the void {in_the_text} `1`s or `0`s; if it is meant as a pillar, pass `--allow hole`"
            ),
        ),
        _ if *rule == LEAK => {
            (format!("the player can walk out of the map: {this} has no wall to its {way}{width}"), mend)
        }
        _ => (format!("the map is not closed: {this} has no wall to its {way}{width}"), mend),
    };
    let title = format!(
        "{} with {}",
        if void == Zone::Hole { "fill it" } else { "seal it" },
        counted(walls.len(), "wall")
    );
    let fix = wall_fix(map, title, &walls).filter(|_| gap.count <= MAX_GAP);
    Problem::new(map.cell_span(at), message, help)
        .cells(gap.floors.iter().map(|&index| zones.cell(index)))
        .fix(fix)
}

/// The cells to make walls. Where a wall stops short, it is carried on through the void.
/// Otherwise the gap lies in the line of the wall, and its plain floor is filled.
fn seal(map: &Map, zones: &Zones, gap: &Gap, void: Zone) -> Vec<IVec2> {
    let voids = |floor: usize| {
        zones
            .neighbours(floor)
            .into_iter()
            .filter(move |&beside| zones.zones[beside] == void)
            .map(|i| zones.cell(i))
    };
    let touches_wall =
        |at: IVec2| Compass::ALL.into_iter().any(|way| map.grid.role(at + way.step()).closes_the_map());
    let carries_on = void == Zone::Hole || gap.floors.iter().any(|&floor| voids(floor).any(touches_wall));
    let mut walls = Vec::new();
    for &floor in &gap.floors {
        if carries_on || map.grid.role(zones.cell(floor)) != Role::Floor {
            walls.extend(voids(floor));
        } else {
            walls.push(zones.cell(floor));
        }
    }
    walls.sort_unstable_by_key(|at| (at.y, at.x));
    walls.dedup();
    walls
}

fn wall_fix(map: &Map, title: String, walls: &[IVec2]) -> Option<Fix> {
    let (edits, shift) = map.wall_edits(walls.iter().copied()).ok()?;
    Some(Fix { shift, ..Fix::offered(title, edits) })
}

fn check_corners(map: &Map, zones: &Zones, found: &mut Findings) {
    let zone = |at: IVec2| zones.zones[zones.index(at)];
    for void in map.grid.find_role(Role::Void) {
        // Void that floor lies beside is another rule's.
        if Compass::ALL.into_iter().any(|way| zone(void + way.step()).is_floor()) {
            continue;
        }
        let corners =
            [(1, 1, "north-west"), (-1, 1, "north-east"), (1, -1, "south-west"), (-1, -1, "south-east")];
        let is_gap = |&(x, y, _): &(i32, i32, &str)| {
            let sides = [IVec2::new(x, 0), IVec2::new(0, y)];
            zone(void + IVec2::new(x, y)).is_floor() && sides.iter().all(|&side| !zone(void + side).is_void())
        };
        if let Some((x, y, corner)) = corners.into_iter().find(is_gap) {
            found.add(&DIAGONAL_GAP, || {
                let floor = void + IVec2::new(x, y);
                let message =
                    format!("void touches the {corner} corner of this cell, which some parsers refuse");
                let help = map.place(void).map(|place| format!("put a `1` at {place}")).unwrap_or_default();
                let fix = wall_fix(map, "wall the corner".into(), &[void]);
                Problem::new(map.cell_span(floor), message, help).cells([floor]).fix(fix)
            });
        }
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
              ^ leak: the player can walk out of the map: this floor has no wall to its north (3 cells lie open)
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
}
