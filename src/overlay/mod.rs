//! All that is drawn over the 3D view, into the same frame. It shows what it is given, and decides nothing.

mod banner;
mod canvas;
mod dialog;
mod editor_layout;
mod editor_view;
mod font;
mod help;
mod hud;
mod minimap;
mod notice;
mod plan;
mod poster;
mod problem_list;
mod statistics;
mod theme;
mod viewport;

pub use banner::Banner;
pub use canvas::Canvas;
pub use dialog::Dialog;
pub use editor_layout::EditorLayout;
pub use editor_view::EditorView;
pub use font::Font;
pub use help::{KeyLabels, help};
pub use hud::Hud;
pub use minimap::Minimap;
pub use notice::{Notice, Tone};
pub use plan::Flash;
pub use poster::{poster, poster_size};
pub use problem_list::{ProblemList, editor_help};
pub use statistics::Statistics;
pub use viewport::Viewport;
