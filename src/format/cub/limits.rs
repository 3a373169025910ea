//! How large a map may be.

pub const MAX_FILE_BYTES: u64 = 32 << 20;
pub(super) const MAX_SIDE: usize = 32_768;
const MAX_CELLS: usize = 16_777_216;

/// The limit that a map is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Oversize {
    #[error("the file is larger than the limit of 32 MiB")]
    File,
    #[error("the map has more than the limit of 32,768 rows")]
    Rows,
    #[error("the map is {0} cells wide, and the limit is 32,768")]
    Width(usize),
    #[error("the map is {0} by {1} cells, more than the limit of 16,777,216 in all")]
    Cells(usize, usize),
}

impl Oversize {
    pub fn check(width: usize, height: usize) -> Result<(), Self> {
        if height > MAX_SIDE {
            return Err(Self::Rows);
        }
        if width > MAX_SIDE {
            return Err(Self::Width(width));
        }
        if width * height > MAX_CELLS {
            return Err(Self::Cells(width, height));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::cub::Map;

    fn oversize(width: usize, height: usize) -> Option<Oversize> {
        let row = "1".repeat(width) + "\n";
        Map::parse(row.repeat(height)).oversize
    }

    #[test]
    fn limits_are_exact() {
        assert_eq!(oversize(32_768, 512), None);
        assert_eq!(oversize(1, 32_768), None);
        assert_eq!(oversize(32_769, 1), Some(Oversize::Width(32_769)));
        assert_eq!(oversize(1, 32_769), Some(Oversize::Rows));
        assert_eq!(oversize(32_768, 513), Some(Oversize::Cells(32_768, 513)));
    }
}
