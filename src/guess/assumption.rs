//! One thing that a guess takes to be so.

use std::fmt;
use std::num::NonZeroU8;

use crate::check::Rule;
use crate::cub::{DeclaredKey, InnerSpace, KeyMeaning, Kind, Role, printable};
use crate::project::Declarations;

/// Each claim is one line of a project file.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    TabWidth(NonZeroU8),
    SpacedCells,
    InnerSpaceIsFloor,
    Allow(&'static Rule),
    Key(DeclaredKey),
    Cell(Kind),
}

impl Claim {
    /// Whether the claim may be made of a whole project. A test folder must not switch a rule off for every map.
    pub(super) fn may_be_shared(&self) -> bool {
        match self {
            Self::Allow(rule) => rule.name == "open-area",
            _ => true,
        }
    }

    /// Whether the two claims are about one thing, so that a map can have only one of them.
    pub(super) fn has_subject_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::TabWidth(_), Self::TabWidth(_)) => true,
            (Self::Key(one), Self::Key(other)) => one.name == other.name,
            (Self::Cell(one), Self::Cell(other)) => one.symbol == other.symbol,
            _ => self == other,
        }
    }
}

/// It displays as a clause that is safe to print, such as "`7` is a door".
#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    pub(super) claim: Claim,
    /// What in the map speaks for the claim, as a clause.
    pub(super) evidence: String,
    /// How much it counts against a claim of another map. For a cell, this is how often the map has it.
    pub(super) weight: usize,
}

impl Assumption {
    pub(super) fn new(claim: Claim, evidence: impl Into<String>) -> Self {
        Self { claim, evidence: evidence.into(), weight: 1 }
    }
}

impl fmt::Display for Assumption {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let clause = match &self.claim {
            Claim::TabWidth(width) => format!("a tab stop is every {width} columns"),
            Claim::SpacedCells => "cells may be spaced, as in 2019".into(),
            Claim::InnerSpaceIsFloor => "a space inside the walls is floor".into(),
            Claim::Allow(rule) => format!("`{}` is allowed", rule.name),
            Claim::Key(key) => format!("the key `{}` {}", key.name.as_str(), describe_meaning(key.meaning)),
            Claim::Cell(cell) => describe_cell(cell),
        };
        formatter.write_str(&printable(clause))
    }
}

fn describe_meaning(meaning: KeyMeaning) -> &'static str {
    match meaning {
        KeyMeaning::North => "is for the north wall",
        KeyMeaning::South => "is for the south wall",
        KeyMeaning::West => "is for the west wall",
        KeyMeaning::East => "is for the east wall",
        KeyMeaning::Floor => "is for the floor",
        KeyMeaning::Ceiling => "is for the ceiling",
        KeyMeaning::Door => "is for the door",
        KeyMeaning::Item => "is for the item",
        KeyMeaning::Picture => "names a picture",
        KeyMeaning::Ignored => "is ignored",
    }
}

fn describe_cell(cell: &Kind) -> String {
    let article = if cell.role == Role::Item { "an" } else { "a" };
    format!("`{}` is {article} {}", cell.symbol, cell.role.name())
}

/// Of two assumptions about one thing, the later wins.
pub fn declarations_of(assumptions: &[Assumption]) -> Declarations {
    let mut declarations = Declarations::default();
    for assumption in assumptions {
        match &assumption.claim {
            Claim::TabWidth(width) => declarations.tab_width = Some(*width),
            Claim::SpacedCells => declarations.spaced_cells = Some(true),
            Claim::InnerSpaceIsFloor => declarations.inner_space = Some(InnerSpace::Floor),
            Claim::Allow(rule) => declarations.allow.push(rule),
            Claim::Key(key) => declarations.declare_key(*key),
            Claim::Cell(cell) => declarations.declare_cell(cell.clone()),
        }
    }
    declarations
}

/// The first few clauses, and a count of the rest.
pub fn listed(clauses: &[String]) -> String {
    const MAX_LISTED_CLAUSES: usize = 6;
    if clauses.len() <= MAX_LISTED_CLAUSES {
        return clauses.join("; ");
    }
    format!("{}; and {} more", clauses[..MAX_LISTED_CLAUSES].join("; "), clauses.len() - MAX_LISTED_CLAUSES)
}
