//! The tokens that the player holds.

use crate::check::{Puzzle, Tokens};
use crate::format::cub::{Kind, Legend};

/// A token's name and its bit can both change in a reload. So this remembers the kinds that gave the tokens.
#[derive(Default)]
pub struct Holdings {
    /// The oldest is first.
    givers: Vec<Kind>,
    tokens: Tokens,
}

impl Holdings {
    pub fn tokens(&self) -> Tokens {
        self.tokens
    }

    pub fn givers(&self) -> &[Kind] {
        &self.givers
    }

    /// Takes what the kind gives. Returns whether any of it is new.
    pub fn add(&mut self, giver: &Kind, puzzle: &Puzzle) -> bool {
        let given = tokens_given_by(giver, puzzle);
        if self.tokens.contains(given) {
            return false;
        }
        self.tokens |= given;
        self.givers.push(giver.clone());
        true
    }

    /// Finds each giver again in a new level: by its symbol, or else by what it gives.
    pub fn follow(&mut self, legend: &Legend, puzzle: &Puzzle) {
        for old in std::mem::take(self).givers {
            let givers = || legend.kinds().iter().filter(|kind| !kind.behavior.gives.is_empty());
            let same_symbol = givers().find(|kind| kind.symbol == old.symbol);
            let same_tokens = || givers().find(|kind| kind.behavior.gives == old.behavior.gives);
            if let Some(giver) = same_symbol.or_else(same_tokens) {
                self.add(giver, puzzle);
            }
        }
    }
}

/// Unlike `Puzzle::effect`, this also works for a kind whose last cell has been erased.
fn tokens_given_by(kind: &Kind, puzzle: &Puzzle) -> Tokens {
    kind.behavior.gives.iter().fold(Tokens::NONE, |tokens, name| tokens | puzzle.token_named(name))
}
