//! Turns what a search has found into a walk: a way to win, a way into a trap, or the way to one cell.

use glam::IVec2;

use super::graph::{Graph, Move};
use super::search::{Answer, Budget, OutOfWork, Search, State};
use super::walk::{Stride, Walker};
use super::{Puzzle, Tokens, Walk};

/// A short walk that wins, though not always the shortest. It goes out of its way only for tokens that it needs.
pub(super) fn winning_walk(search: &mut Search, cells: &mut Budget) -> Result<Option<Walk>, OutOfWork> {
    let Some(choices) = plan_with_fewest_tokens(search)? else { return Ok(None) };
    let (puzzle, graph) = (search.puzzle, search.graph);
    let Some((start, _)) = puzzle.grid.start() else { return Ok(None) };
    let mut walker = Walker::new(puzzle, start, graph.item_count);
    for choice in &choices {
        gather(search, &mut walker, cells)?;
        if !walker.has_won {
            let is_the_choice = |_: &Walker, stride| is_same_move(puzzle, graph, stride, choice);
            walker.go(cells, |stride| stays_in_area(search, stride), is_the_choice)?;
        }
    }
    gather(search, &mut walker, cells)?;
    if !walker.has_won {
        walker.go(
            cells,
            |stride| stays_in_area(search, stride),
            |walker, stride| puzzle.enter(puzzle.grid.get(stride.at), walker.tokens, Tokens::NONE).is_at_exit,
        )?;
    }
    Ok(walker.has_won.then_some(walker.walk))
}

/// Leaves the search ignoring each token that the plan can do without, and returns the plan's one-way moves.
fn plan_with_fewest_tokens(search: &mut Search) -> Result<Option<Vec<Move>>, OutOfWork> {
    let start = State::new(search.graph, search.graph.start, Tokens::NONE);
    let plan = |search: &mut Search| {
        if !search.puzzle.has_teleporters() {
            return Ok(search.may_win(&start)?.then(Vec::new));
        }
        Ok(match search.win(start.clone())? {
            Answer::Won(choices) => Some(choices),
            Answer::Lost(_) => None,
        })
    };
    let Some(mut choices) = plan(search)? else { return Ok(None) };
    // A plan that takes a needless token still wins, so this may run out of work, and must leave some.
    let reserve = search.budget.0 / 2;
    search.budget.0 -= reserve;
    for token in Tokens::ALL.without(search.ignored).each() {
        search.ignored |= token;
        match plan(search) {
            Ok(Some(other_choices)) => choices = other_choices,
            Ok(None) | Err(OutOfWork) => search.ignored = search.ignored.without(token),
        }
    }
    search.budget.0 += reserve;
    Ok(Some(choices))
}

/// Goes to the nearest needed item or token that leaves a way back, until there is none. The area is left marked.
fn gather(search: &mut Search, walker: &mut Walker, cells: &mut Budget) -> Result<(), OutOfWork> {
    let (puzzle, ignored) = (search.puzzle, search.ignored);
    let mut tokens_of_area = None;
    while !walker.has_won {
        if tokens_of_area.replace(walker.tokens) != Some(walker.tokens) {
            let place = search.graph.place_at(walker.position).expect("the player stands in a place");
            search.mark_area(place, walker.tokens)?;
        }
        let is_worth_it = |walker: &Walker, stride: Stride| {
            let gives_a_token =
                puzzle.enter(puzzle.grid.get(stride.at), walker.tokens, ignored).tokens != walker.tokens;
            (gives_a_token || walker.has_item_to_take(stride.to)) && stays_in_area(search, stride)
        };
        if !walker.go(cells, |stride| stays_in_area(search, stride), is_worth_it)? {
            break;
        }
    }
    Ok(())
}

fn stays_in_area(search: &Search, stride: Stride) -> bool {
    search.graph.place_at(stride.to).is_some_and(|place| search.is_marked(place))
}

fn is_same_move(puzzle: &Puzzle, graph: &Graph, stride: Stride, step: &Move) -> bool {
    graph.place_at(stride.from) == Some(step.from)
        && graph.place_at(stride.to) == Some(step.to)
        && puzzle.effect_at(stride.at) == puzzle.effect(step.kind)
}

/// The walk that makes exactly these moves of a fine graph, and so takes nothing else that matters.
pub(super) fn walk_of_moves(
    puzzle: &Puzzle,
    graph: &Graph,
    moves: &[Move],
    cells: &mut Budget,
) -> Option<Walk> {
    let mut walker = Walker::new(puzzle, puzzle.grid.start()?.0, graph.item_count);
    for step in moves {
        let stays_in_place = |stride: Stride| {
            puzzle.effect_at(stride.at).target.is_none() && graph.place_at(stride.at) == Some(step.from)
        };
        let is_the_move = |_: &Walker, stride| is_same_move(puzzle, graph, stride, step);
        walker.go(cells, stays_in_place, is_the_move).ok().filter(|&is_found| is_found)?;
    }
    Some(walker.walk)
}

/// The shortest walk from the spawn to a cell, with every door open.
pub(super) fn walk_to(puzzle: &Puzzle, goal: IVec2, cells: &mut Budget) -> Option<Walk> {
    cells.spend(puzzle.grid.cells().len() / 8).ok()?;
    // No exit ends this walk, since it never has all the items.
    let mut walker = Walker::new(puzzle, puzzle.grid.start()?.0, usize::MAX);
    walker.tokens = Tokens::ALL;
    let is_there =
        walker.position == goal || walker.go(cells, |_| true, |_, stride| stride.to == goal).ok()?;
    is_there.then_some(walker.walk)
}
