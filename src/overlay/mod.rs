//! All that is drawn over the 3D view, into the same frame. It shows what it is given, and decides nothing.

mod banner;
mod buttons;
mod canvas;
mod color_picker;
mod dialog;
mod editor_layout;
mod editor_view;
mod feedback;
mod font;
mod help;
mod hud;
mod link_marks;
mod map_thumbnail;
mod menus;
mod minimap;
mod notice;
mod palette;
mod picker;
mod picker_layout;
mod plan;
mod plan_colors;
mod plan_marks;
mod poster;
mod problem_list;
mod settings_list;
mod statistics;
mod text;
mod theme;
mod view_marks;
mod viewport;

pub use banner::Banner;
pub use buttons::ButtonRow;
pub use canvas::Canvas;
pub use color_picker::{ColorPickerLayout, Hsv};
pub use dialog::{Dialog, PlacedDialog};
pub use editor_layout::{EditorLayout, LargeView};
pub use editor_view::EditorView;
pub use feedback::Pickup;
pub use font::Font;
pub use help::draw_help;
pub use hud::{Hud, draw_messages};
pub use link_marks::{LinkMarks, LinkStatus};
pub use map_thumbnail::draw_map_thumbnail;
pub use menus::{
    Card, CardLayout, Control, Ending, EndingLayout, GridButton, KeyButton, LargeFonts, LevelGrid,
    LevelGridLayout, LevelNumber, LevelSummary, LevelTitle, MenuCanvas, MenuRow, SideMenu, SideMenuLayout,
    Stopwatch,
};
pub use minimap::Minimap;
pub use notice::{Notice, Tone};
pub use palette::{Palette, PaletteButton};
pub use picker::{Icon, PickerHeading, ShownItem};
pub use picker_layout::{PickerLayout, PickerPanel, PickerShape};
pub use plan_marks::Flash;
pub use poster::{poster, poster_size};
pub use problem_list::{HelpInTheEditor, ProblemList};
pub use settings_list::{SettingsList, SettingsRow};
pub use statistics::Statistics;
pub use viewport::Viewport;
