//! All that is drawn over the 3D view, into the same frame. It shows what it is given, and decides nothing.

mod banner;
mod canvas;
mod editor_layout;
mod editor_view;
mod feedback;
mod font;
mod hud;
mod icons;
mod link_marks;
mod map_thumbnail;
mod minimap;
mod naming;
mod notice;
mod plan;
mod plan_colors;
mod plan_marks;
mod poster;
mod puzzle_panels;
mod statistics;
mod text;
pub mod theme;
mod view_marks;
mod viewport;

pub use banner::Banner;
pub use canvas::{Canvas, OPAQUE, blend};
pub use editor_layout::{EditorLayout, LargeView, button_gap};
pub use editor_view::EditorView;
pub use feedback::Pickup;
pub use font::Font;
pub use hud::{Hud, draw_hints, draw_messages};
pub use icons::Icons;
pub use link_marks::{LinkMarks, LinkStatus};
pub use map_thumbnail::draw_map_thumbnail;
pub use minimap::Minimap;
pub use naming::{Lacking, The, name_of_giver};
pub use notice::{Notice, Tone};
pub use plan::draw_cell_icon;
pub use plan_marks::Flash;
pub use poster::{poster, poster_size};
pub use puzzle_panels::{News, PuzzlePanels};
pub use statistics::Statistics;
#[cfg(test)]
pub use text::WRITTEN;
pub use viewport::Viewport;
