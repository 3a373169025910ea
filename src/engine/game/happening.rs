//! The events that the world reports to the screen and the sound.

use glam::IVec2;

use crate::check::Tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Happening {
    pub what: What,
    pub cell: IVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum What {
    Footstep,
    /// A door has begun to move. A switch can open one that is far from the player.
    DoorOpens,
    DoorShuts,
    ItemTaken,
    /// The cell has given a token that the player did not have.
    TokenGained,
    /// A door, a switch or an exit did nothing.
    Refused(Lack),
    SwitchUsed,
    /// The cell is the one where the player has arrived.
    Teleported,
    SecretFound,
    SignRead,
    /// The cell is the exit or, in a level with none, the last item.
    Won,
}

impl What {
    pub(super) fn at(self, cell: IVec2) -> Happening {
        Happening { what: self, cell }
    }
}

/// What the player still needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lack {
    pub tokens: Tokens,
    /// Only an exit needs items.
    pub items: usize,
}
