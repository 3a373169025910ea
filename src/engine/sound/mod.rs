//! Sound effects: which to play, what each is made of, and how they are mixed.
//!
//! There are no recordings. Each sample is worked out as it is needed, so nothing has to be loaded first.

mod mixer;
mod scores;
#[cfg(test)]
mod tests;
mod tone;

use glam::IVec2;

use super::game::{Happening, What};
pub use mixer::Mixer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Step,
    DoorOpens,
    DoorShuts,
    /// A door that opens by itself.
    Gate,
    Item,
    Key,
    Refusal,
    Lever,
    Teleport,
    Secret,
    Sign,
    Victory,
}

/// A sound to play now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub sound: Sound,
    /// With no cell, the sound goes along with the player.
    pub cell: Option<IVec2>,
}

/// Takes all that happened at one moment, since a token sounds like whatever gave it.
pub fn cues_for(happenings: &[Happening]) -> impl Iterator<Item = Cue> {
    happenings.iter().filter_map(|&Happening { what, cell }| {
        let also_here = |what| happenings.contains(&Happening { what, cell });
        let (sound, cell) = match what {
            What::Footstep => (Sound::Step, None),
            What::ItemTaken if also_here(What::TokenGained) => (Sound::Key, None),
            What::ItemTaken => (Sound::Item, None),
            What::TokenGained if also_here(What::ItemTaken) || also_here(What::SwitchUsed) => return None,
            What::TokenGained | What::SwitchUsed => (Sound::Lever, Some(cell)),
            What::DoorOpens if also_here(What::SecretFound) => return None,
            What::DoorOpens if happenings.iter().any(|other| other.what == What::TokenGained) => {
                (Sound::Gate, Some(cell))
            }
            What::DoorOpens => (Sound::DoorOpens, Some(cell)),
            What::DoorShuts => (Sound::DoorShuts, Some(cell)),
            What::Refused(_) => (Sound::Refusal, Some(cell)),
            What::SecretFound => (Sound::Secret, Some(cell)),
            What::SignRead => (Sound::Sign, Some(cell)),
            What::Teleported => (Sound::Teleport, None),
            What::Won => (Sound::Victory, None),
        };
        Some(Cue { sound, cell })
    })
}
