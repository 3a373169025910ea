//! What the two profile files have in common.

/// The contents of a profile file. The default value is used when the file does not exist.
pub trait Stored: Default {
    fn parse(text: &str) -> Result<Self, ParseError>;

    fn to_text(&self) -> String;
}

/// Why a file cannot be used. The message is written to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("is from a newer cub3d")]
    Newer,
}
