//! The two views.

/// One of these fills the window, under any help or question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Playing,
    Editing,
}
