//! Seeded scenarios in which every cell has an identity, so that a misplaced edit cannot hide.

use std::ops::Range;
use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;
use proptest::sample::select;

use super::merged;
use super::oracle::{Landing, count_steps, judge};
use super::sheet::{Dice, Sheet, Style};
use crate::cub::{Map, Role, Run};
use crate::editor::{Conflict, Difference, merge};
use crate::testing::seeded;

/// No sheet has this symbol, so the edit can be found wherever it lands.
const EDIT: char = 'X';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Asked,
    /// A look-alike counts as such only if a change of no more steps gives the very same text, and puts the edit
    /// there. Otherwise the game should have known better, and the edit is misplaced.
    Landed(Landing),
}

struct Scenario {
    base: Sheet,
    disk: Sheet,
    edited: IVec2,
}

impl Scenario {
    fn generate(style: Style, dice: &mut Dice) -> Self {
        let base = Sheet::generate(style, dice.between(8, 40), dice.between(8, 40), dice);
        loop {
            let x = dice.between(1, base.width() - 2);
            let y = dice.between(1, base.height() - 2);
            if base.rows[y][x].symbol != 'N' {
                return Self { disk: base.clone(), base, edited: IVec2::new(x as i32, y as i32) };
            }
        }
    }

    /// Lines are inserted, removed, shifted and moved, up to four times.
    fn rearranged(style: Style, dice: &mut Dice) -> Self {
        let mut scenario = Self::generate(style, dice);
        for _ in 0..dice.between(1, 4) {
            scenario.disk.make_violent_change(dice);
        }
        scenario
    }

    /// The lines are rearranged, and then up to three cells are retyped.
    fn violent(style: Style, seed: u64) -> Self {
        let dice = &mut Dice(seed);
        let mut scenario = Self::rearranged(style, dice);
        scenario.disk.retype_cells(dice.between(0, 3), dice);
        scenario
    }

    fn merge(&self) -> Outcome {
        let base = Map::parse(self.base.text());
        let mine = base.paint(&[Run::one(self.edited, EDIT)]).unwrap().map;
        let disk = Map::parse(self.disk.text());
        let Ok(text) = merge(&base, &mine, &disk, &[]) else {
            return Outcome::Asked;
        };
        let landed = Map::parse(text.clone()).grid.find_role(Role::Unknown).next().expect("the edit is kept");
        assert_eq!(text, disk.paint(&[Run::one(landed, EDIT)]).unwrap().map.text, "all else is the disk's");

        let landing = judge(&self.base, &self.disk, self.edited, landed);
        if landing == Landing::LookAlike && !self.has_as_simple_a_change(landed) {
            return Outcome::Landed(Landing::Misplaced);
        }
        Outcome::Landed(landing)
    }

    /// The alignment only proposes a change. The oracle counts its steps, and judges where it puts the edit.
    fn has_as_simple_a_change(&self, landed: IVec2) -> bool {
        let base = Arc::new(Map::parse(self.base.text()));
        let origins = Difference::between(&base, &Map::parse(self.disk.text())).alignment.reversed();
        let mut proposed = self.disk.clone();
        for (y, row) in (0..).zip(&mut proposed.rows) {
            for (x, tile) in (0..).zip(row) {
                tile.origin = origins.new_cell(IVec2::new(x, y));
            }
        }
        judge(&self.base, &proposed, self.edited, landed) <= Landing::Twin
            && count_steps(&self.base, &proposed) <= count_steps(&self.base, &self.disk)
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    /// Twins and look-alikes are let through, since the two texts cannot tell them from the edit's own cell.
    #[test]
    fn an_edit_is_on_its_own_cell_or_the_game_asks(style in select(Style::ALL.to_vec()), seed: u64) {
        for scenario in [Scenario::rearranged(style, &mut Dice(seed)), Scenario::violent(style, seed)] {
            prop_assert_ne!(
                scenario.merge(),
                Outcome::Landed(Landing::Misplaced),
                "edited {} of\n{}\nwhich became\n{}", scenario.edited, scenario.base.text(), scenario.disk.text()
            );
        }
    }
}

fn count(outcomes: &[Outcome], wanted: Outcome) -> usize {
    outcomes.iter().filter(|&&outcome| outcome == wanted).count()
}

/// `MERGE_SEEDS=600000..625000` chooses other seeds, to measure how far the merge can be trusted.
fn chosen_seeds_or(usual_seeds: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("MERGE_SEEDS") else {
        return usual_seeds;
    };
    let (start, end) = text.split_once("..").expect("MERGE_SEEDS is a range");
    start.parse().unwrap()..end.parse().unwrap()
}

fn print_counts(title: &str, outcomes: &[Outcome]) {
    let landings =
        [Landing::OwnCell, Landing::Twin, Landing::Retyped, Landing::LookAlike, Landing::Misplaced];
    for outcome in [Outcome::Asked].into_iter().chain(landings.map(Outcome::Landed)) {
        println!("{title}: {outcome:?} in {} of {}", count(outcomes, outcome), outcomes.len());
    }
}

#[test]
fn violent_changes_are_often_followed_and_seldom_taken_for_simpler_ones() {
    let mut outcomes = Vec::new();
    for seed in chosen_seeds_or(0..100) {
        outcomes.extend(Style::ALL.map(|style| Scenario::violent(style, seed).merge()));
    }
    print_counts("violent changes", &outcomes);
    // Without the first bound, a merge that always asked would pass. In a third of the cases the cell is gone.
    let followed = count(&outcomes, Outcome::Landed(Landing::OwnCell));
    assert!(followed * 6 >= outcomes.len(), "{followed}");
    // With the usual seeds this allows none. A long run finds a few, where a block was moved past an equal line.
    let misplaced = count(&outcomes, Outcome::Landed(Landing::Misplaced));
    assert!(misplaced * 20_000 <= outcomes.len(), "{misplaced}");
    let look_alikes = count(&outcomes, Outcome::Landed(Landing::LookAlike));
    assert!(look_alikes * 400 <= outcomes.len(), "{look_alikes}");
}

#[test]
fn a_chance_likeness_between_what_is_left_and_the_old_map_is_not_followed() {
    for (style, seed) in [(Style::Dense, 13), (Style::Rooms, 378), (Style::Maze, 534), (Style::Sparse, 1279)]
    {
        assert_eq!(Scenario::violent(style, seed).merge(), Outcome::Asked, "{style:?} {seed}");
    }
}

#[test]
fn a_change_that_is_not_plain_asks_where_no_unique_landmark_has_moved_with_the_edit() {
    for (style, seed) in [
        (Style::Rooms, 10178),
        (Style::Maze, 211),
        (Style::Sparse, 242),
        (Style::Rooms, 212),
        (Style::Sparse, 91),
        (Style::Rooms, 243),
    ] {
        assert_eq!(Scenario::violent(style, seed).merge(), Outcome::Asked, "{style:?} {seed}");
    }
}

#[test]
fn a_line_that_fits_as_well_on_the_other_side_of_a_gap_asks() {
    for (style, seed) in [(Style::Sparse, 303_579), (Style::Maze, 303_857), (Style::Maze, 304_330)] {
        assert_eq!(Scenario::violent(style, seed).merge(), Outcome::Asked, "{style:?} {seed}");
    }
}

#[test]
fn a_change_that_is_not_plain_asks_where_the_surroundings_are_only_nearly_the_same() {
    for (style, seed) in [(Style::Dense, 103_420), (Style::Maze, 103_559)] {
        assert_eq!(Scenario::violent(style, seed).merge(), Outcome::Asked, "{style:?} {seed}");
    }
}

#[test]
fn several_gaps_that_lose_a_straight_wall_are_no_plain_change() {
    for (style, seed) in [(Style::Sparse, 407_934), (Style::Maze, 411_645)] {
        assert_eq!(Scenario::rearranged(style, &mut Dice(seed)).merge(), Outcome::Asked, "{style:?} {seed}");
    }
}

#[test]
fn a_line_that_has_changed_places_with_another_is_not_taken_for_retyped() {
    for (style, seed) in [
        (Style::Maze, 415_090),
        (Style::Sparse, 416_309),
        (Style::Rooms, 420_388),
        (Style::Maze, 429_203),
        (Style::Maze, 433_122),
    ] {
        assert_eq!(Scenario::rearranged(style, &mut Dice(seed)).merge(), Outcome::Asked, "{style:?} {seed}");
    }
}

#[test]
fn among_twin_rows_it_is_the_last_that_came_or_went() {
    let hall = |twins: &str| format!("11111/{twins}/10N21/11111");
    let base = hall("10001/10001/10001");
    let mine = hall("10001/1D001/10001");
    assert_eq!(
        merged(&base, &mine, &hall("10001/10001/10001/10001"), &[]),
        Ok(hall("10001/1D001/10001/10001"))
    );
    assert_eq!(merged(&base, &mine, &hall("10001/10001"), &[]), Ok(hall("10001/1D001")));
    assert_eq!(merged(&base, &mine, &hall("10001"), &[]), Err(Conflict::Unsure));
}

#[test]
fn an_everyday_change_seldom_asks_and_misplaces_nothing() {
    let mut outcomes = Vec::new();
    for seed in chosen_seeds_or(0..150) {
        for style in Style::ALL {
            let dice = &mut Dice(seed);
            let mut scenario = Scenario::generate(style, dice);
            scenario.disk.make_everyday_change(dice);
            outcomes.push(scenario.merge());
        }
    }
    print_counts("an everyday change", &outcomes);
    // Most of the questions cannot be avoided: the change removed or retyped the edit's own cell.
    assert!(count(&outcomes, Outcome::Asked) * 100 <= outcomes.len() * 4);
    assert_eq!(count(&outcomes, Outcome::Landed(Landing::Misplaced)), 0);
    assert_eq!(count(&outcomes, Outcome::Landed(Landing::LookAlike)), 0);
}

/// Moves all that is within the walls to the south-east, and keeps the size.
fn shifted(sheet: &Sheet, by: IVec2) -> Sheet {
    let mut sheet = sheet.clone();
    for count in [by.y as usize, by.x as usize] {
        sheet.insert_empty_rows(1, count);
        sheet.remove_rows(sheet.height() - 1 - count, count);
        sheet = sheet.transposed();
    }
    sheet
}

/// An empty hall, with these things in it.
fn hall(width: usize, height: usize, things: &[(usize, usize, char)]) -> Sheet {
    let mut symbols = vec![vec!['1'; width]; height];
    for row in &mut symbols[1..height - 1] {
        row[1..width - 1].fill('0');
    }
    for &(x, y, symbol) in things {
        symbols[y][x] = symbol;
    }
    Sheet::of_symbols(&symbols)
}

#[test]
fn an_edit_and_the_player_follow_a_shift_of_any_size() {
    let things = [(8, 9, 'N'), (3, 4, '1'), (12, 6, '1'), (9, 13, '2'), (5, 11, '1')];
    let edited = IVec2::new(9, 9);
    for (width, height, far) in [(30, 40, 14), (300, 300, 200)] {
        let base = hall(width, height, &things);
        for shift in [[0, 9], [9, 0], [9, 9], [0, far], [far, 0], [far, far - 3]].map(IVec2::from) {
            let scenario = Scenario { disk: shifted(&base, shift), base: base.clone(), edited };
            assert_eq!(scenario.merge(), Outcome::Landed(Landing::OwnCell), "{width} {shift}");
            let old = Arc::new(Map::parse(base.text()));
            let difference = Difference::between(&old, &Map::parse(scenario.disk.text()));
            assert_eq!(difference.alignment.moved(edited), edited + shift);
        }
    }
}

#[test]
fn new_rows_and_a_new_wall_in_one_save_need_no_question() {
    let pillars: Vec<_> = (4..30).map(|y| (2 + y * 7 % 19, y, '1')).collect();
    let base = hall(30, 40, &pillars);
    let mut disk = base.clone();
    for tile in &mut disk.rows[33][10..15] {
        tile.symbol = '1';
    }
    disk.insert_empty_rows(2, 3);
    let scenario = Scenario { base, disk, edited: IVec2::new(27, 20) };
    assert_eq!(scenario.merge(), Outcome::Landed(Landing::OwnCell));
}

#[test]
fn an_edit_beside_the_only_thing_in_a_hall_asks_when_that_thing_moves() {
    for symbol in ['N', '2'] {
        let base = hall(30, 40, &[(8, 9, symbol)]);
        for shift in [[0, 9], [9, 0]].map(IVec2::from) {
            let scenario =
                Scenario { disk: shifted(&base, shift), base: base.clone(), edited: IVec2::new(9, 9) };
            assert_eq!(scenario.merge(), Outcome::Asked, "{symbol} {shift}");
        }
    }
}

#[test]
fn a_map_too_large_to_compare_in_full_still_merges_a_small_change() {
    let base = hall(700, 700, &[(8, 9, 'N'), (350, 350, '2')]);
    let mut disk = base.clone();
    disk.rows[20][30].symbol = '1';
    disk.rows[680][600].symbol = '1';
    disk.insert_empty_rows(100, 2);
    let scenario = Scenario { base, disk, edited: IVec2::new(351, 350) };
    assert_eq!(scenario.merge(), Outcome::Landed(Landing::OwnCell));
}

#[test]
fn a_change_past_the_limit_on_pairs_of_lines_asks() {
    let base = hall(5, 4000, &[(1, 1, '2'), (2, 3998, '2')]);
    let mut disk = base.clone();
    disk.rows[1][3].symbol = '1';
    disk.rows[3998][3].symbol = '1';
    disk.insert_empty_rows(100, 2000);
    assert_eq!(Scenario { base, disk, edited: IVec2::new(2, 3000) }.merge(), Outcome::Asked);
}
