//! Features of a file that cub3d reads correctly, but that miniLibX or MLX42 refuses or draws wrongly.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    Utf16,
    /// miniLibX takes the first quoted string for the line of sizes.
    QuotesBeforeSizes,
    /// A colour has only a value for grey or monochrome displays, or spells its key as a capital.
    ColorWithoutKeyC,
    /// A colour has one, three or four hexadecimal digits for each channel. miniLibX reads them as one number.
    UnusualHexWidth,
    /// miniLibX takes the two words after the first `c` for the name, whatever they are.
    MisreadColorName,
    /// miniLibX indexes an array with a code's bytes, which are signed.
    NonAsciiCode,
    /// miniLibX keeps four bytes of a code, and MLX42 a hash of 16 bits.
    CollidingCodes,
    Xpm42CarriageReturn,
    Xpm42FirstLine,
    Xpm42SecondLine,
    Xpm42ColorLine,
    Xpm42ColorWithoutAlpha,
    Xpm42RowLength,
    /// A PNG has no `IEND`, or a chunk with a wrong checksum.
    BadPngChunk,
    NotSrgb,
    ExifOrientation,
}
