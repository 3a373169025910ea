//! The file formats that a texture can have.

use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Xpm,
    Xpm42,
    Png,
    Bmp,
    Jpeg,
    Gif,
    WebP,
    Tga,
    /// The program made the picture, so it has no file.
    Generated,
}

impl Format {
    /// The format that a file's name promises. Its content may be of another.
    pub fn of_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "xpm" => Some(Self::Xpm),
            "xpm42" => Some(Self::Xpm42),
            "png" => Some(Self::Png),
            "bmp" => Some(Self::Bmp),
            "jpg" | "jpeg" => Some(Self::Jpeg),
            "gif" => Some(Self::Gif),
            "webp" => Some(Self::WebP),
            "tga" => Some(Self::Tga),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Xpm => "XPM",
            Self::Xpm42 => "XPM42",
            Self::Png => "PNG",
            Self::Bmp => "BMP",
            Self::Jpeg => "JPEG",
            Self::Gif => "GIF",
            Self::WebP => "WebP",
            Self::Tga => "TGA",
            Self::Generated => "built-in",
        })
    }
}
