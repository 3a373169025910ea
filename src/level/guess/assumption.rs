//! A single assumption that a guess makes about a map.

use std::fmt;
use std::num::NonZeroU8;

use crate::check::Rule;
use crate::format::cub::{DeclaredKey, InnerSpace, Key, KeyMeaning, KeyName, Kind, Role, printable};
use crate::level::project::Declarations;

/// What is assumed. Each claim becomes one line of a project file.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    TabWidth(NonZeroU8),
    SpacedCells,
    InnerSpaceIsFloor,
    InnerSpaceIsWall,
    RepeatedKeys,
    NumberedWalls,
    Allow(&'static Rule),
    Key(DeclaredKey),
    Cell(Kind),
}

impl Claim {
    /// Whether the claim may apply to a whole project. A folder of test maps must not disable a rule for every map.
    pub(super) fn may_be_shared(&self) -> bool {
        match self {
            Self::Allow(rule) => rule.name == "open-area",
            _ => true,
        }
    }

    /// Whether both claims set the same thing, so that a map can have only one of them.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::TabWidth(_), Self::TabWidth(_)) => true,
            (Self::Key(one), Self::Key(other)) => one.name == other.name,
            (Self::Cell(one), Self::Cell(other)) => one.symbol == other.symbol,
            (Self::InnerSpaceIsFloor, Self::InnerSpaceIsWall)
            | (Self::InnerSpaceIsWall, Self::InnerSpaceIsFloor) => true,
            _ => self == other,
        }
    }
}

/// A claim with its evidence. Displays as a clause that is safe to print, such as "`7` is a door".
#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    pub(super) claim: Claim,
    /// The reason for the claim, as a clause.
    pub(super) evidence: String,
    /// Its priority over a conflicting claim from another map. For a cell, the number of times that it occurs.
    pub(super) weight: usize,
    /// Whether the map itself says so, as with a key for a cell. Other maps cannot outvote that.
    pub(super) is_stated: bool,
}

impl Assumption {
    pub(super) fn new(claim: Claim, evidence: impl Into<String>) -> Self {
        Self { claim, evidence: evidence.into(), weight: 1, is_stated: false }
    }

    pub(super) fn key(name: KeyName, meaning: KeyMeaning, evidence: impl Into<String>) -> Self {
        Self::new(Claim::Key(DeclaredKey { name, meaning }), evidence)
    }

    pub(super) fn declares_key(&self, name: KeyName) -> bool {
        matches!(self.claim, Claim::Key(key) if key.name == name)
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let clause = match &self.claim {
            Claim::TabWidth(width) => format!("tabs are {width} columns wide"),
            Claim::SpacedCells => "cells may be separated by spaces, as in the 2019 subject".into(),
            Claim::InnerSpaceIsFloor => "a space inside the walls is floor".into(),
            Claim::InnerSpaceIsWall => "a space inside the walls is a wall".into(),
            Claim::RepeatedKeys => "a repeated key adds frames".into(),
            Claim::NumberedWalls => {
                "each numbered wall shows its own path of `NO`, `SO`, `WE` and `EA`".into()
            }
            Claim::Allow(rule) => format!("`{}` is allowed", rule.name),
            Claim::Key(key) if is_usual_wall_key(key) => {
                format!("the key `{}` may have several paths", key.name.as_str())
            }
            Claim::Key(key) => format!("the key `{}` {}", key.name.as_str(), describe_meaning(key.meaning)),
            Claim::Cell(cell) => describe_cell(cell),
        };
        formatter.write_str(&printable(clause))
    }
}

fn is_usual_wall_key(key: &DeclaredKey) -> bool {
    Key::WALLS.iter().any(|wall| wall.name() == key.name.as_str())
}

fn describe_meaning(meaning: KeyMeaning) -> &'static str {
    match meaning {
        KeyMeaning::North => "sets the north wall",
        KeyMeaning::South => "sets the south wall",
        KeyMeaning::West => "sets the west wall",
        KeyMeaning::East => "sets the east wall",
        KeyMeaning::Floor => "sets the floor",
        KeyMeaning::Ceiling => "sets the ceiling",
        KeyMeaning::Door => "sets the door",
        KeyMeaning::Item => "sets the item",
        KeyMeaning::Picture => "names a texture",
        KeyMeaning::Ignored => "is ignored",
    }
}

fn describe_cell(cell: &Kind) -> String {
    let article = if cell.role == Role::Item { "an" } else { "a" };
    let picture = cell.key.map(|key| format!(" that shows `{}`", key.as_str())).unwrap_or_default();
    format!("`{}` is {article} {}{picture}", cell.symbol, cell.role.name())
}

/// Converts assumptions to declarations. If two set the same thing, the later one wins.
pub fn declarations_of(assumptions: &[Assumption]) -> Declarations {
    let mut declarations = Declarations::default();
    for assumption in assumptions {
        match &assumption.claim {
            Claim::TabWidth(width) => declarations.tab_width = Some(*width),
            Claim::SpacedCells => declarations.spaced_cells = Some(true),
            Claim::InnerSpaceIsFloor => declarations.inner_space = Some(InnerSpace::Floor),
            Claim::InnerSpaceIsWall => declarations.inner_space = Some(InnerSpace::Wall),
            Claim::RepeatedKeys => declarations.repeated_keys = Some(true),
            Claim::NumberedWalls => declarations.numbered_walls = Some(true),
            Claim::Allow(rule) => declarations.allow.push(rule),
            Claim::Key(key) => declarations.declare_key(*key),
            Claim::Cell(cell) => declarations.declare_cell(cell.clone()),
        }
    }
    declarations
}

/// Joins the first few clauses, and adds a count of the rest.
pub fn listed(clauses: &[String]) -> String {
    const MAX_LISTED_CLAUSES: usize = 6;
    if clauses.len() <= MAX_LISTED_CLAUSES {
        return clauses.join("; ");
    }
    format!("{}; and {} more", clauses[..MAX_LISTED_CLAUSES].join("; "), clauses.len() - MAX_LISTED_CLAUSES)
}
