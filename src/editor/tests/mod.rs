mod difference;
mod document;
mod generated;
mod merging;
mod moves;
mod oracle;
mod proposals;
mod sheet;
mod spawn;

use std::sync::Arc;

use glam::IVec2;

use super::{Action, Clash, Doubt, Floating, Merge, Motion, Side, Trail, merge};
use crate::format::cub::{Map, Painted, Run};
use crate::format::geometry::Rect;

/// Rows are written with `/` between them.
fn map(rows: &str) -> Map {
    Map::parse(rows.replace('/', "\n"))
}

/// The rows of an empty hall, with these things in it.
fn hall(width: usize, height: usize, things: &[(i32, i32, char)]) -> String {
    let mut rows = vec![vec!['1'; width]; height];
    for row in &mut rows[1..height - 1] {
        row[1..width - 1].fill('0');
    }
    for &(x, y, symbol) in things {
        rows[y as usize][x as usize] = symbol;
    }
    Vec::from_iter(rows.into_iter().map(String::from_iter)).join("/")
}

#[derive(Debug, PartialEq)]
enum Question {
    Clashes(Vec<Clash>),
    /// The first doubt, and the rows that are proposed.
    Proposal(Doubt, String),
    NoMerge,
}

/// The merged rows, or else what the user is asked next.
fn outcome(merge: Option<Merge>, choices: &[Side]) -> Result<String, Question> {
    let merge = merge.ok_or(Question::NoMerge)?;
    let rows = merge.map.text.replace('\n', "/");
    if let Some(&doubt) = merge.doubts.first() {
        return Err(Question::Proposal(doubt, rows));
    }
    if merge.clashes.len() > choices.len() { Err(Question::Clashes(merge.clashes)) } else { Ok(rows) }
}

/// Merges as if mine had been painted in the game, with no growth at the top or left.
fn merged(base: &str, mine: &str, disk: &str, choices: &[Side]) -> Result<String, Question> {
    let maps = [base, mine, disk].map(|rows| Arc::new(map(rows)));
    outcome(merge(maps.each_ref(), &Trail::default(), choices), choices)
}

fn merged_without_history(base: &str, mine: &str, disk: &str) -> Result<String, Question> {
    let maps = [base, mine, disk].map(|rows| Arc::new(map(rows)));
    outcome(merge(maps.each_ref(), &Trail::unknown(), &[]), &[])
}

fn proposal(doubt: Doubt, rows: &str) -> Result<String, Question> {
    Err(Question::Proposal(doubt, rows.into()))
}

/// A map under the game's tools, with its trail. A tool returns `None` if it is refused.
struct Editing {
    base: Arc<Map>,
    map: Arc<Map>,
    trail: Trail,
}

impl Editing {
    fn of(base: Arc<Map>) -> Self {
        Self { map: base.clone(), base, trail: Trail::default() }
    }

    fn take(&mut self, painted: Painted, trail: &Trail) {
        self.map = Arc::new(painted.map);
        self.trail = self.trail.then(trail);
    }

    fn paint(&mut self, runs: &[Run]) -> Option<()> {
        let painted = super::paint(&self.map, runs).ok()?;
        let trail = Trail::shifted(painted.shift);
        self.take(painted, &trail);
        Some(())
    }

    /// The block ends with its top left cell on `corner`.
    fn move_area(&mut self, area: Rect, motion: Motion, corner: IVec2) -> Option<()> {
        let floating = Floating::lifted(&self.map, area)?.after(motion);
        let floating = floating.after(Motion::By(corner - floating.area().corner()));
        let painted = floating.painted().ok()?;
        let trail = floating.trail(painted.shift);
        self.take(painted, &trail);
        Some(())
    }

    fn crop(&mut self, area: Rect) -> Option<()> {
        let painted = super::crop(&self.map, area).ok()?;
        let trail = Trail::of([Action::Crop(area), Action::Shift(painted.shift)]);
        self.take(painted, &trail);
        Some(())
    }

    fn merged(&self, disk: &str) -> Result<String, Question> {
        outcome(self.merge_with(&disk.replace('/', "\n"), &[]), &[])
    }

    fn merge_with(&self, disk: &str, choices: &[Side]) -> Option<Merge> {
        merge([&self.base, &self.map, &Arc::new(self.base.with_text(disk.into()))], &self.trail, choices)
    }
}
