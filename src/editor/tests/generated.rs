//! Seeded cases, judged twice: by the oracle, and by the identities of the cells, which say what really happened.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use glam::IVec2;

use super::Editing;
use super::oracle::{self, Cells, Operation, Point, Session, Symbols, Turn};
use super::sheet::{Dice, Sheet, Style};
use crate::editor::{Merge, Motion, Transform};
use crate::format::cub::{Map, Run};
use crate::format::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Silent,
    /// A simpler change gives the very same text as the one that was made, and the merge follows that.
    SilentBySimplerChange,
    Clash,
    RightProposal,
    WrongProposal,
    /// The file removed or retyped the very cell of an edit, so no proposal can be right.
    ProposalWithNoRightAnswer,
    /// No text can hold the proposal.
    NoProposal,
}

struct Case {
    base: Sheet,
    disk: Sheet,
    session: Session,
    editing: Editing,
}

impl Case {
    /// `None` if the game refuses the session, or if the rows of a sheet are not all read as rows.
    fn new(seed: u64, change: impl Fn(&mut Sheet, &mut Dice)) -> Option<Self> {
        let dice = &mut Dice(seed);
        let base = Sheet::generate(dice.pick(&Style::ALL), dice.between(7, 16), dice.between(7, 16), dice);
        let session = any_session(&base, dice);
        let mut disk = base.clone();
        change(&mut disk, dice);
        let editing = play(&base, &session)?;
        let is_read_whole = Map::parse(disk.text()).grid.size().y as usize == disk.height();
        is_read_whole.then_some(Self { base, disk, session, editing })
    }

    fn merge(&self) -> Merge {
        self.editing.merge_with(&self.disk.text(), &[]).unwrap_or_else(|| panic!("{}", self.describe()))
    }

    fn describe(&self) -> String {
        format!("{:?}\n{}\n{}\n{}", self.session, self.base.text(), self.editing.map.text, self.disk.text())
    }

    /// Where each cell of the base really is on disk.
    fn true_places(&self) -> HashMap<Point, Point> {
        let tiles = (0..)
            .zip(&self.disk.rows)
            .flat_map(|(y, row)| (0..).zip(row).map(move |(x, tile)| (tile, (x, y))));
        tiles.filter_map(|(tile, place)| Some((tile.origin?.into(), place))).collect()
    }

    fn outcome(&self) -> Outcome {
        let Some(merge) = self.editing.merge_with(&self.disk.text(), &[]) else { return Outcome::NoProposal };
        let merged = cells_of(&merge.map);
        let [base, disk] = [&self.base, &self.disk].map(Sheet::symbols);
        let places = self.true_places();
        let truth = self.session.on(&base, &disk, |at| places.get(&at).copied());
        let is_right = truth.as_ref() == Some(&merged);
        if !merge.doubts.is_empty() {
            let has_lost_an_edit =
                self.session.painted.iter().any(|(at, _)| at.1 >= 0 && !places.contains_key(at));
            return match truth {
                _ if is_right => Outcome::RightProposal,
                Some(_) if !has_lost_an_edit => Outcome::WrongProposal,
                _ => Outcome::ProposalWithNoRightAnswer,
            };
        }
        if !merge.clashes.is_empty() {
            return Outcome::Clash;
        }
        self.assert_every_simplest_reading_gives(&base, &disk, &merge);
        if is_right { Outcome::Silent } else { Outcome::SilentBySimplerChange }
    }

    fn assert_every_simplest_reading_gives(&self, base: &Symbols, disk: &Symbols, merge: &Merge) {
        // No reading matters if mine is the base or the disk's, or if I only turned the whole map.
        let only_turns_all =
            self.session.painted.is_empty() && matches!(self.session.operation, Operation::TurnAll(_));
        if only_turns_all || [self.base.text(), self.disk.text()].contains(&self.editing.map.text) {
            return;
        }
        let merged = Some(cells_of(&merge.map));
        for (columns, pairings) in oracle::simplest_readings(base, disk) {
            for rows in pairings {
                let place = |(x, y): Point| Some((columns[x as usize]? as i32, rows[y as usize]? as i32));
                let expected = self.session.on(base, disk, place);
                assert!(expected == merged, "{}\n{}\n{columns:?}\n{rows:?}", self.describe(), merge.map.text);
            }
        }
    }
}

fn cells_of(map: &Map) -> Cells {
    oracle::at_the_origin(oracle::cells_of(&(0..map.grid.size().y).map(|y| map.row_symbols(y)).collect()))
}

/// A door, a wall, or a cell above the map. Half of the sessions then move, flip, turn or crop.
fn any_session(base: &Sheet, dice: &mut Dice) -> Session {
    let turn = dice.pick(&[Turn::FlipSideways, Turn::FlipUpsideDown, Turn::Clockwise]);
    let [first, last] = base.any_area(dice);
    let area = [first.into(), last.into()];
    let corner = base.any_area(dice)[0].into();
    let mut operation = match dice.between(0, 7) {
        0 => Operation::TurnAll(turn),
        1 => Operation::Move { area, turn, corner: area[0] },
        2 if corner != area[0] => Operation::Move { area, turn: Turn::None, corner },
        3 if (last - first).min_element() >= 3 => Operation::Crop(area),
        _ => Operation::Nothing,
    };
    // What is painted lies within the area, so that no operation covers it or crops it away.
    let mut painted = match dice.between(0, 5) {
        0 => Vec::from_iter((first.x..=last.x).map(|x| ((x, first.y), '1'))),
        1 if operation == Operation::Nothing => vec![((first.x, -1), '1')],
        _ => vec![(dice.pick(&area), 'D')],
    };
    painted.retain(|&((x, y), symbol)| {
        y < 0 || ![symbol, 'N'].contains(&base.rows[y as usize][x as usize].symbol)
    });
    if painted.is_empty() && operation == Operation::Nothing {
        operation = Operation::TurnAll(turn);
    }
    Session { painted, operation }
}

/// Plays the session with the game's own tools.
fn play(base: &Sheet, session: &Session) -> Option<Editing> {
    let mut editing = Editing::of(Arc::new(Map::parse(base.text())));
    editing
        .paint(&Vec::from_iter(session.painted.iter().map(|&(at, symbol)| Run::one(at.into(), symbol))))?;
    let rect = |[first, last]: [Point; 2]| Rect::spanning(first.into(), last.into());
    let motion = |turn| match turn {
        Turn::None => Motion::By(IVec2::ZERO),
        Turn::FlipSideways => Motion::Transform(Transform::FlipSideways),
        Turn::FlipUpsideDown => Motion::Transform(Transform::FlipUpsideDown),
        Turn::Clockwise => Motion::Transform(Transform::TurnClockwise),
    };
    match session.operation {
        Operation::Nothing => {}
        Operation::TurnAll(turn) => editing.move_area(editing.map.grid.rect(), motion(turn), IVec2::ZERO)?,
        Operation::Move { area, turn, corner } => {
            editing.move_area(rect(area), motion(turn), corner.into())?
        }
        Operation::Crop(area) => editing.crop(rect(area))?,
    }
    Some(editing)
}

/// `MERGE_CASES=100000` makes a longer run.
fn cases(usual_count: usize, change: impl Fn(&mut Sheet, &mut Dice)) -> impl Iterator<Item = Case> {
    let count = std::env::var("MERGE_CASES").map_or(usual_count, |count| count.parse().unwrap());
    (0..).filter_map(move |seed| Case::new(seed, &change)).take(count)
}

/// Prints the counts, and returns the share of each outcome in percent.
fn measure(title: &str, cases: impl Iterator<Item = Case>) -> impl Fn(Outcome) -> usize {
    let mut counts = BTreeMap::new();
    for case in cases {
        *counts.entry(case.outcome()).or_insert(0) += 1;
    }
    println!("{title}: {counts:#?}");
    move |outcome| 100 * counts.get(&outcome).unwrap_or(&0) / counts.values().sum::<usize>()
}

#[test]
fn everyday_changes_merge_as_every_simplest_reading_does() {
    let share = measure("everyday", cases(200, Sheet::make_everyday_change));
    assert!(share(Outcome::Silent) >= 65);
    assert!(share(Outcome::SilentBySimplerChange) < 1);
}

#[test]
fn large_changes_merge_as_every_simplest_reading_does() {
    let change = |sheet: &mut Sheet, dice: &mut Dice| {
        (0..dice.between(1, 4)).for_each(|_| sheet.make_large_change(dice));
        sheet.retype_cells(dice.between(0, 3), dice);
        if dice.one_in(8) {
            sheet.widen_some_rows(dice);
        }
    };
    let share = measure("large", cases(100, change));
    assert!(share(Outcome::Silent) >= 8);
    assert!(share(Outcome::SilentBySimplerChange) <= 3);
}

/// The cases in which the game only painted, and the file left those cells alone.
fn painted_elsewhere(cases: impl Iterator<Item = Case>) -> impl Iterator<Item = Case> {
    cases.filter(|case| {
        let places = case.true_places();
        let symbol = |sheet: &Sheet, (x, y): Point| sheet.rows[y as usize][x as usize].symbol;
        let is_left_alone =
            |at| places.get(&at).is_some_and(|&place| symbol(&case.base, at) == symbol(&case.disk, place));
        case.session.operation == Operation::Nothing
            && case.session.painted.iter().all(|&(at, _)| is_left_alone(at))
    })
}

#[test]
fn retyping_cells_elsewhere_never_asks() {
    for case in painted_elsewhere(cases(400, |sheet, dice| sheet.retype_cells(dice.between(1, 5), dice))) {
        let merge = case.merge();
        assert!(merge.doubts.is_empty() && merge.clashes.is_empty(), "{}", case.describe());
    }
}

#[test]
fn adding_lines_that_are_no_twins_of_an_edited_one_never_asks() {
    let add_lines = |sheet: &mut Sheet, dice: &mut Dice| {
        (0..dice.between(1, 3)).for_each(|_| sheet.change_rows_or_columns(dice, Sheet::add_rows));
    };
    for case in painted_elsewhere(cases(150, add_lines)) {
        let merge = case.merge();
        if merge.doubts.is_empty() && merge.clashes.is_empty() {
            continue;
        }
        // Some other way to add lines must give the same text, and put an edit elsewhere.
        let [base, disk] = [&case.base, &case.disk].map(Sheet::symbols);
        let mut results = HashSet::new();
        for (columns, pairings) in oracle::simplest_readings(&base, &disk) {
            for rows in pairings {
                let place = |(x, y): Point| Some((columns[x as usize]? as i32, rows[y as usize]? as i32));
                results.insert(case.session.on(&base, &disk, place));
            }
        }
        assert!(results.len() > 1, "{}", case.describe());
    }
}
