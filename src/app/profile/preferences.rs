//! The options on the settings screen. The code calls them preferences, since a "setting" is a line of a map.

/// Selects the classic view, which is actually just under 67 degrees wide.
const DEFAULT_FIELD_OF_VIEW: f64 = 66.0;

pub const FIELDS_OF_VIEW: Scale = Scale(&[
    50.0,
    55.0,
    60.0,
    DEFAULT_FIELD_OF_VIEW,
    70.0,
    75.0,
    80.0,
    85.0,
    90.0,
    95.0,
    100.0,
    105.0,
    110.0,
]);
pub const SENSITIVITIES: Scale =
    Scale(&[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.4, 1.6, 1.8, 2.0, 2.5, 3.0, 4.0, 5.0]);
pub const VOLUMES: Scale = Scale(&[0.0, 10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0, 80.0, 90.0, 100.0]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    /// In degrees.
    pub field_of_view: f64,
    pub sensitivity: f64,
    pub inverts_look: bool,
    pub is_full_screen: bool,
    pub shows_minimap: bool,
    /// In percent.
    pub volume: f64,
    pub is_muted: bool,
}

/// One preference, with a value for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preference {
    FieldOfView(f64),
    Sensitivity(f64),
    InvertedLook(bool),
    FullScreen(bool),
    Minimap(bool),
    Volume(f64),
    Muted(bool),
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            field_of_view: DEFAULT_FIELD_OF_VIEW,
            sensitivity: 1.0,
            inverts_look: false,
            is_full_screen: false,
            shows_minimap: true,
            volume: 70.0,
            is_muted: false,
        }
    }
}

impl Preferences {
    pub fn set(&mut self, preference: Preference) {
        match preference {
            Preference::FieldOfView(degrees) => self.field_of_view = degrees,
            Preference::Sensitivity(factor) => self.sensitivity = factor,
            Preference::InvertedLook(is_on) => self.inverts_look = is_on,
            Preference::FullScreen(is_on) => self.is_full_screen = is_on,
            Preference::Minimap(is_on) => self.shows_minimap = is_on,
            Preference::Volume(percent) => self.volume = percent,
            Preference::Muted(is_muted) => self.is_muted = is_muted,
        }
    }

    pub fn has_default_field_of_view(self) -> bool {
        self.field_of_view == DEFAULT_FIELD_OF_VIEW
    }
}

/// The steps of a slider, in increasing order. A flag or the file may set a value between two steps.
#[derive(Clone, Copy)]
pub struct Scale(pub &'static [f64]);

impl Scale {
    pub fn min(self) -> f64 {
        self.0[0]
    }

    pub fn max(self) -> f64 {
        self.0[self.0.len() - 1]
    }

    pub fn stop_above(self, value: f64) -> Option<f64> {
        self.0.iter().copied().find(|&stop| stop > value)
    }

    pub fn stop_below(self, value: f64) -> Option<f64> {
        self.0.iter().copied().rfind(|&stop| stop < value)
    }

    /// Returns the value's position on the slider, from 0 to 1.
    pub fn fraction_of(self, value: f64) -> f64 {
        let stops_below = self.0.partition_point(|&stop| stop < value);
        (stops_below as f64 / (self.0.len() - 1) as f64).min(1.0)
    }

    pub fn stop_at(self, share: f64) -> f64 {
        self.0[(share.clamp(0.0, 1.0) * (self.0.len() - 1) as f64).round() as usize]
    }
}
