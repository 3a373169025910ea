//! Why a texture cannot be used.

use image::ImageError;

/// Each message reads as the end of a sentence about the texture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("is larger than the limit of 128 MiB")]
    FileTooLarge,
    #[error("is {0} by {1} pixels, and the limit for a side is 8,192")]
    SideTooLarge(usize, usize),
    #[error("has more than the limit of 67,108,864 pixels in all its frames")]
    TooManyPixels,
    #[error("has more than the limit of 10,000 frames")]
    TooManyFrames,
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("is an empty file")]
    Empty,
    #[error("is not an XPM, XPM42, PNG, BMP, JPEG, GIF, WebP or TGA image")]
    NoImage,
    #[error("is incomplete: {0}")]
    CutShort(String),
    #[error("is damaged: {0}")]
    Damaged(String),
}

impl Fault {
    pub fn is_too_large(&self) -> bool {
        matches!(
            self,
            Self::FileTooLarge | Self::SideTooLarge(..) | Self::TooManyPixels | Self::TooManyFrames
        )
    }

    pub(super) fn ends_early() -> Self {
        Self::CutShort("the file ends before the picture does".into())
    }
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        match error {
            // The decoders read from memory, where the only possible failure is to run out of bytes.
            ImageError::IoError(_) => Self::ends_early(),
            ImageError::Limits(_) => Self::TooManyPixels,
            other => Self::Damaged(other.to_string()),
        }
    }
}
