//! What the user has changed about a level's light. It holds for every level, and is saved nowhere.

use super::View;
use super::notices::Notices;
use crate::app::overlay::Tone;
use crate::engine::game::DEFAULT_FOG_DISTANCE;
use crate::engine::render::{Fog, Light, Scene, Surface};

#[derive(Default)]
pub struct LightSwitches {
    adds_fog: bool,
    is_the_editor_fully_bright: bool,
}

impl LightSwitches {
    pub fn toggle_fog(&mut self, notices: &mut Notices) {
        self.adds_fog = !self.adds_fog;
        notices.show(
            Tone::Plain,
            if self.adds_fog { "Fog on every map" } else { "Fog only on maps that have it" },
        );
    }

    pub fn toggle_full_brightness(&mut self, notices: &mut Notices) {
        self.is_the_editor_fully_bright = !self.is_the_editor_fully_bright;
        let text =
            if self.is_the_editor_fully_bright { "Full brightness while editing" } else { "Normal lighting" };
        notices.show(Tone::Plain, text);
    }

    pub fn light_for<'a>(&self, scene: &Scene<'a>, view: View) -> Option<Light<'a>> {
        if self.is_the_editor_fully_bright && view == View::Editing {
            return None;
        }
        if !self.adds_fog {
            return scene.light;
        }
        let own_light = scene.light.unwrap_or(Light { field: None, fog: None });
        // A plain ceiling is mostly meant as a sky, which things should fade into. Under a roof they fade into the dark.
        let color = match scene.look.ceiling() {
            Surface::Color(color) => *color,
            Surface::Texture(_) => 0,
        };
        Light::new(own_light.field, own_light.fog.or(Some(Fog { color, distance: DEFAULT_FOG_DISTANCE })))
    }
}
