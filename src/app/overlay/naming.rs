//! Puzzles in words. Nothing here allocates, since a prompt is written in every frame.

use std::fmt::{self, Display};

use crate::engine::game::{Lack, World};
use crate::format::cub::Kind;

/// A name with "the" before it, unless it starts with a capital.
pub struct The<'a>(pub &'a str);

impl Display for The<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let article = if self.0.starts_with(char::is_uppercase) { "" } else { "the " };
        write!(formatter, "{article}{}", self.0)
    }
}

/// What the player calls a kind that gives tokens. A kind with no name is called after its first token.
pub fn name_of_giver(kind: &Kind) -> &str {
    kind.name.as_ref().or(kind.behavior.gives.first()).map_or(kind.name(), String::as_str)
}

/// What a lock lacks, as in "the brass key, the lever and 2 more items".
pub struct Lacking<'a>(pub &'a World, pub Lack);

impl<'a> Lacking<'a> {
    /// Each thing to find: the kind that gives a token or, if the map has none, just the token's name.
    pub fn things(&self) -> impl Iterator<Item = (Option<&'a Kind>, &'a str)> + use<'a> {
        let (puzzle, legend) = (self.0.puzzle(), self.0.level().map.grid.legend());
        let gives = move |kind: &Kind| puzzle.effect(legend.cell_of(kind.symbol)).gives;
        let mut left = self.1.tokens;
        std::iter::from_fn(move || {
            let token = left.each().next()?;
            let giver = legend.kinds().iter().find(|kind| gives(kind).contains(token));
            left = left.without(giver.map_or(token, gives));
            let name = giver.and_then(|kind| kind.name.as_deref()).or(puzzle.names_of(token).next())?;
            Some((giver, name))
        })
    }
}

impl Display for Lacking<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names = || self.things().map(|(_, name)| name);
        // Two levers may have one name.
        let distinct_names = || {
            let is_first = |&(index, name): &(usize, &str)| names().take(index).all(|other| other != name);
            names().enumerate().filter(is_first).map(|(_, name)| name)
        };
        let items = self.1.items;
        let part_count = distinct_names().count() + usize::from(items > 0);
        let separator = |index| match index {
            0 => "",
            _ if index + 1 == part_count => " and ",
            _ => ", ",
        };
        for (index, name) in distinct_names().enumerate() {
            write!(formatter, "{}{}", separator(index), The(name))?;
            let count = names().filter(|&other| other == name).count();
            if count > 1 {
                write!(formatter, " ({count} of them)")?;
            }
        }
        if items > 0 {
            let plural = if items == 1 { "" } else { "s" };
            write!(formatter, "{}{items} more item{plural}", separator(part_count - 1))?;
        }
        Ok(())
    }
}
