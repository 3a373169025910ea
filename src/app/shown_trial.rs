//! What the 3D view shows while a texture or a colour is being chosen. The document knows nothing of it.

use super::browsing::{BrowseRequest, Target, Trial};
use crate::cub::Key;
use crate::geometry::{Compass, Pose};
use crate::render::Look;

#[derive(Default)]
pub struct ShownTrial {
    wanted: Option<Trial>,
    /// Only one request is on its way at a time, so a moving pointer cannot flood the host.
    on_its_way: Option<Trial>,
    answered: Option<Trial>,
    look: Option<Look>,
}

impl ShownTrial {
    pub fn show(&mut self, trial: Trial) {
        self.wanted = Some(trial);
    }

    pub fn end(&mut self) {
        *self = Self { on_its_way: self.on_its_way.take(), ..Self::default() };
    }

    pub fn look(&self) -> Option<&Look> {
        self.look.as_ref()
    }

    /// A wall's texture can be seen only by looking its way.
    pub fn pose_for(&self, player: Pose) -> Pose {
        let facing = match self.wanted {
            Some(Trial::Picture(Target::Setting(Key::North), _)) => Compass::North,
            Some(Trial::Picture(Target::Setting(Key::East), _)) => Compass::East,
            Some(Trial::Picture(Target::Setting(Key::South), _)) => Compass::South,
            Some(Trial::Picture(Target::Setting(Key::West), _)) => Compass::West,
            _ => return player,
        };
        Pose { position: player.position, ..Pose::on(player.cell(), facing) }
    }

    pub(super) fn take_request(&mut self) -> Option<BrowseRequest> {
        if self.on_its_way.is_some() || self.wanted == self.answered {
            return None;
        }
        self.on_its_way = self.wanted.clone();
        self.wanted.clone().map(BrowseRequest::Trial)
    }

    pub(super) fn take_reply(&mut self, look: Option<Look>) {
        let trial = self.on_its_way.take();
        if self.wanted.is_some() {
            self.answered = trial;
            self.look = look;
        }
    }
}
