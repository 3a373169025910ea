//! What every screen works on, and how a screen asks the app for more.

use std::fmt::{self, Display};
use std::time::Duration;

use glam::{DVec2, IVec2};

use super::event::Event;
use super::jobs::Task;
use super::light_switches::LightSwitches;
use super::link::Link;
use super::notices::Notices;
use super::screens::Screen;
use super::shown::Shown;
pub use super::view::View;
use super::workspace::Workspace;
use super::{Effect, PlaylistPlace, Request};
use crate::app::keymap::{Command, Edition, Keymap, Modifiers};
use crate::app::overlay::{EditorLayout, LargeView, LinkMarks, Minimap};
use crate::app::profile::{Preference, Preferences};
use crate::engine::game::Autopilot;
use crate::engine::render::{Camera, zoom_for};
use crate::format::geometry::{Pose, Rect};
use crate::level::project::Campaign;

/// A narrower view zooms out, or it would show too little to the sides.
const NARROWEST_IN_THE_EDITOR: f64 = 1.6;
/// The same for a page, which may be on a phone that is held upright.
const NARROWEST_IN_A_PAGE: f64 = 1.2;

/// What the player has chosen, on the command line and in the menu.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub edition: Edition,
    pub edit: bool,
    pub preferences: Preferences,
    /// Derived from the field of view.
    pub zoom: f64,
    /// Replaces the first map's spawn.
    pub start: Option<Pose>,
}

impl Settings {
    pub fn with_preferences(preferences: Preferences) -> Self {
        Self { edition: Edition::Desktop, edit: false, preferences, zoom: zoom_of(preferences), start: None }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::with_preferences(Preferences::default())
    }
}

fn zoom_of(preferences: Preferences) -> f64 {
    if preferences.has_default_field_of_view() { 1.0 } else { zoom_for(preferences.field_of_view) }
}

/// The app carries these out in order, once the screen that asked has returned.
pub enum Action {
    Open(Box<dyn Screen>),
    SwitchTo(View),
    Announce(Event),
    /// Runs a command as if its key were pressed and released.
    Run(Command),
    Send(Task),
    Effect(Effect),
    TakeScreenshot,
}

pub struct Context {
    pub workspace: Workspace,
    pub shown: Shown,
    /// The game is playing the solution.
    pub autopilot: Option<Autopilot>,
    pub link: Link,
    pub light_switches: LightSwitches,
    pub notices: Notices,
    pub keymap: Keymap,
    pub settings: Settings,
    pub view: View,
    pub large_view: LargeView,
    /// See `Screen::viewpoint`.
    pub viewpoint: Option<Pose>,
    /// The time is counted from the start.
    pub now: Duration,
    /// A question has closed a picker. The last key of the word that was being typed came at this time.
    pub typing_interrupted_at: Option<Duration>,
    pub modifiers: Modifiers,
    /// In pixels, as are the next two.
    pub pointer: IVec2,
    pub frame_size: IVec2,
    pub character_size: IVec2,
    pub actions: Vec<Action>,
    /// The screen that is running has asked to be closed.
    pub is_screen_closing: bool,
}

impl Context {
    pub fn has_an_editor(&self) -> bool {
        self.settings.edition.has_an_editor()
    }

    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.actions.push(Action::Open(Box::new(screen)));
    }

    /// Closes the screen that calls this, once it returns.
    pub fn close_screen(&mut self) {
        self.is_screen_closing = true;
    }

    pub fn switch_to(&mut self, view: View) {
        self.actions.push(Action::SwitchTo(view));
    }

    pub fn ask_window(&mut self, effect: Effect) {
        self.actions.push(Action::Effect(effect));
    }

    pub fn run(&mut self, command: Command) {
        self.actions.push(Action::Run(command));
    }

    pub fn announce(&mut self, event: Event) {
        self.actions.push(Action::Announce(event));
    }

    /// Only this one preference is stored, so one that a flag has given never reaches the file.
    pub fn change_preference(&mut self, preference: Preference) {
        let before = self.settings.preferences;
        self.settings.preferences.set(preference);
        if self.settings.preferences == before {
            return;
        }
        match preference {
            Preference::FieldOfView(_) => self.settings.zoom = zoom_of(self.settings.preferences),
            Preference::FullScreen(true) => self.ask_window(Effect::EnterFullScreen),
            Preference::FullScreen(false) => self.ask_window(Effect::LeaveFullScreen),
            _ => {}
        }
        self.request(Request::StorePreference(preference));
    }

    /// Takes radians to the right and downwards, at the usual sensitivity.
    pub fn look_around(&mut self, radians: DVec2) {
        let preferences = self.settings.preferences;
        let radians = radians * preferences.sensitivity;
        self.shown.world.turn_player(radians.x);
        self.shown.world.tilt_player(if preferences.inverts_look { radians.y } else { -radians.y });
    }

    /// The map's title, or else its file name.
    pub fn level_title(&self) -> &str {
        self.workspace.level().setup.title.as_deref().unwrap_or(self.workspace.file_name())
    }

    /// "LEVEL 2 OF 5", or just "LEVEL" if there is only one.
    pub fn level_number(&self) -> impl Display + use<> {
        let PlaylistPlace { index, count, .. } = self.workspace.place;
        fmt::from_fn(move |formatter| match count {
            1 => formatter.write_str("LEVEL"),
            _ => write!(formatter, "LEVEL {} OF {count}", index + 1),
        })
    }

    pub fn show_large(&mut self, large_view: LargeView) {
        if self.large_view != large_view {
            self.large_view = large_view;
            self.announce(Event::Resized);
        }
    }

    /// The camera of a 3D view of this size.
    pub fn camera(&self, size: IVec2) -> Camera {
        let player = self.viewpoint.or(self.shown.world.player()).unwrap_or_default();
        let mut zoom = self.settings.zoom;
        let aspect_ratio = f64::from(size.x) / f64::from(size.y.max(1));
        if size != self.frame_size {
            zoom *= (aspect_ratio / NARROWEST_IN_THE_EDITOR).clamp(0.5, 1.0);
        } else if !self.has_an_editor() {
            zoom *= (aspect_ratio / NARROWEST_IN_A_PAGE).clamp(0.35, 1.0);
        }
        Camera::new(self.shown.pose_for(player), size, zoom)
    }

    pub fn editor_layout(&self) -> EditorLayout {
        EditorLayout::new(self.frame_size, self.character_size, self.workspace.level(), self.large_view)
    }

    /// Where a picker lies in the editor, so that the 3D view stays in sight.
    pub fn area_for_a_picker(&self) -> Rect {
        let layout = self.editor_layout();
        if self.viewpoint.is_some() { layout.side } else { layout.large_view }
    }

    /// The campaign that is being played, if any.
    pub fn campaign(&self) -> Option<&Campaign> {
        let campaign = &self.workspace.document().texts().project.project().campaign;
        self.workspace.place.is_campaign.then_some(campaign)
    }

    pub fn campaign_title(&self) -> Option<&str> {
        self.campaign()?.title.as_deref()
    }

    pub fn link_marks(&self) -> LinkMarks {
        self.link.marks(&self.shown, &self.workspace, self.now)
    }

    pub fn minimap(&self) -> Minimap {
        Minimap::new(self.frame_size, self.character_size.y, &self.shown.world)
    }
}
