//! Why a level cannot be won from a dead end, in words.

use glam::IVec2;

use super::graph::Graph;
use super::search::{DeadEnd, first_item_out_of_reach};
use super::stages::Stages;
use super::{Effect, Puzzle, Tokens};
use crate::check::wording::quoted;
use crate::format::cub::Map;

/// A longer circle of keys is told only in part.
const MAX_TOLD_LINKS: usize = 3;

/// One thing that the player cannot get to or use.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub thing: IVec2,
    pub obstacle: Obstacle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// There is no way there, even with every door open.
    NoWay,
    Door {
        cell: IVec2,
        token: Tokens,
    },
    /// The thing itself needs the token.
    Needs(Tokens),
}

impl Obstacle {
    fn token(self) -> Option<Tokens> {
        match self {
            Self::NoWay => None,
            Self::Door { token, .. } | Self::Needs(token) => Some(token),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Cause {
    /// The item, exit or door that the player cannot get to.
    pub goal: IVec2,
    /// The root of the trouble. Each thing gives the token that the link before lacks. There is at least one.
    pub links: Vec<Link>,
    /// The last link lacks the token that the first one gives.
    pub is_circle: bool,
    /// The cause holds only after this one-way teleporter. Each other choice fails too.
    pub after: Option<IVec2>,
}

impl Cause {
    pub(super) fn new(puzzle: &Puzzle, graph: &Graph, dead_end: &DeadEnd) -> Self {
        let state = &dead_end.state;
        let stages = Stages::new(puzzle, graph, state.place, state.tokens, Tokens::NONE);
        let item = first_item_out_of_reach(graph, &stages, state);
        let goal = item.or_else(|| nearest_cell(puzzle, graph, &stages, |effect| effect.exit));
        let goal = goal.expect("a dead end lacks an item or an exit");
        Self { after: dead_end.after, ..Self::of_goal(puzzle, graph, &stages, goal) }
    }

    /// Why the player cannot get to this cell, or use it.
    pub(super) fn of_goal(puzzle: &Puzzle, graph: &Graph, stages: &Stages, goal: IVec2) -> Self {
        let mut links: Vec<Link> = Vec::new();
        let mut next_thing = Some(goal);
        while let Some(thing) = next_thing {
            if let Some(first) = links.iter().position(|link| link.thing == thing) {
                return Self { goal, links: links.split_off(first), is_circle: true, after: None };
            }
            let obstacle = obstacle_to(puzzle, graph, stages, thing);
            links.push(Link { thing, obstacle });
            let giver_of = |token| nearest_cell(puzzle, graph, stages, |effect| effect.gives.contains(token));
            next_thing = obstacle.token().and_then(giver_of);
        }
        let told_count = if links[links.len() - 1].obstacle == Obstacle::NoWay { 2 } else { 1 };
        let links = links.split_off(links.len().saturating_sub(told_count));
        Self { goal, links, is_circle: false, after: None }
    }

    /// Reads as in "the brass key at 9:4 is behind the door at 9:6, which needs it".
    pub fn describe(&self, map: &Map, puzzle: &Puzzle) -> String {
        let mut clauses = Vec::from_iter(
            self.links.iter().take(MAX_TOLD_LINKS).map(|link| self.describe_link(map, puzzle, link)),
        );
        if self.links.len() > MAX_TOLD_LINKS {
            clauses.push(format!("so on, in a circle of {} tokens", self.links.len()));
        }
        if self.lacks_a_giver() {
            clauses.push("nothing gives that".into());
        }
        let text = clauses.join(", and ");
        match self.after {
            Some(teleporter) => format!(
                "each choice of one-way teleporters leaves something behind; after {}, {text}",
                name_and_place(map, teleporter)
            ),
            None => text,
        }
    }

    /// Whether the root of the trouble is a token that no cell gives.
    pub fn lacks_a_giver(&self) -> bool {
        !self.is_circle && self.links.last().is_some_and(|link| link.obstacle != Obstacle::NoWay)
    }

    fn describe_link(&self, map: &Map, puzzle: &Puzzle, link: &Link) -> String {
        let thing = name_and_place(map, link.thing);
        let name = |token| puzzle.names_of(token).map(quoted).collect::<String>();
        let is_its_own_token = self.is_circle && self.links.len() == 1;
        match link.obstacle {
            Obstacle::NoWay => format!("{thing} is out of reach"),
            Obstacle::Needs(token) if is_its_own_token => format!("{thing} needs {} to give it", name(token)),
            Obstacle::Needs(token) => format!("{thing} needs {}", name(token)),
            Obstacle::Door { cell, token } => {
                let need = if is_its_own_token { "it".into() } else { name(token) };
                format!("{thing} is behind {}, which needs {need}", name_and_place(map, cell))
            }
        }
    }
}

fn nearest_cell(
    puzzle: &Puzzle,
    graph: &Graph,
    stages: &Stages,
    is_wanted: impl Fn(&Effect) -> bool,
) -> Option<IVec2> {
    let stage_of = |at| stages.access(puzzle, graph, at).and_then(|place| stages.of(place));
    puzzle.cells_where(is_wanted).min_by_key(|&at| stage_of(at).unwrap_or(u32::MAX))
}

fn obstacle_to(puzzle: &Puzzle, graph: &Graph, stages: &Stages, thing: IVec2) -> Obstacle {
    let Some(place) = stages.access(puzzle, graph, thing) else { return Obstacle::NoWay };
    let lacking_token = |effect: &Effect| effect.needs.without(stages.tokens).each().next();
    let first_shut_door = stages
        .difference_to_document(graph, place)
        .find(|step| stages.is_open(step.from) && !stages.is_open(step.to));
    if let Some(step) = first_shut_door
        && graph.place_at(thing) != Some(step.to)
        && let Some(token) = lacking_token(puzzle.effect(step.kind))
    {
        return Obstacle::Door { cell: step.cell(), token };
    }
    lacking_token(puzzle.effect_at(thing)).map_or(Obstacle::NoWay, Obstacle::Needs)
}

/// Reads as in "the brass key at 9:4".
pub fn name_and_place(map: &Map, at: IVec2) -> String {
    let name = map.grid.kind(at).noun();
    match map.text_position(at) {
        Some(position) => format!("the {name} at {position}"),
        None => format!("the {name}"),
    }
}
