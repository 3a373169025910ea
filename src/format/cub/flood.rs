//! A scanline flood fill, for any rectangle of one-byte values.

use std::ops::Range;

use bytemuck::NoUninit;

/// Sets the connected patch of equal values that holds `start` to `new_value`, and reports each stretch of a row.
///
/// `cells` are rows of this `width`. Cells connect to the north, south, east and west.
pub fn flood<T: NoUninit>(
    cells: &mut [T],
    width: usize,
    start: usize,
    new_value: T,
    mut on_stretch: impl FnMut(Range<usize>),
) {
    let old: u8 = bytemuck::cast(cells[start]);
    if old == bytemuck::cast::<T, u8>(new_value) {
        return;
    }
    // The first seed is kept out of the list, so that a patch of one stretch allocates nothing.
    let mut first_seed = Some(start as u32);
    let mut seeds = Vec::new();
    while let Some(seed) = first_seed.take().or_else(|| seeds.pop()) {
        let bytes: &[u8] = bytemuck::cast_slice(cells);
        let row_start = (seed - seed % width as u32) as usize;
        let seed = seed as usize;
        if bytes[seed] != old {
            continue;
        }
        let left = seed - bytes[row_start..seed].iter().rev().take_while(|&&byte| byte == old).count();
        let right = seed + count_leading(&bytes[seed..row_start + width], old);
        if row_start > 0 {
            push_seeds(bytes, left - width..right - width, old, &mut seeds);
        }
        if row_start + width < bytes.len() {
            push_seeds(bytes, left + width..right + width, old, &mut seeds);
        }
        cells[left..right].fill(new_value);
        on_stretch(left..right);
    }
}

/// Adds the first cell of each stretch of that value within the range.
#[inline(always)]
fn push_seeds(bytes: &[u8], range: Range<usize>, value: u8, seeds: &mut Vec<u32>) {
    let mut index = range.start;
    while let Some(skipped) = memchr::memchr(value, &bytes[index..range.end]) {
        index += skipped;
        seeds.push(index as u32);
        index += count_leading(&bytes[index..range.end], value);
    }
}

/// Counts the bytes at the start that have this value. They are compared a machine word at a time.
#[inline]
fn count_leading(bytes: &[u8], value: u8) -> usize {
    const WORD_BYTES: usize = size_of::<u64>();
    let (words, rest) = bytes.as_chunks::<WORD_BYTES>();
    for (index, &word) in words.iter().enumerate() {
        let differing_bits = u64::from_le_bytes(word) ^ u64::from_le_bytes([value; WORD_BYTES]);
        if differing_bits != 0 {
            return WORD_BYTES * index + (differing_bits.trailing_zeros() / u8::BITS) as usize;
        }
    }
    WORD_BYTES * words.len() + rest.iter().take_while(|&&byte| byte == value).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_does_not_pass_a_corner_or_run_on_into_the_next_row() {
        let mut cells = [*b"#.#.", *b"..#.", *b"##.#"].concat();
        let mut count = 0;
        flood(&mut cells, 4, 3, b'x', |stretch| count += stretch.len());
        assert_eq!((cells, count), ([*b"#.#x", *b"..#x", *b"##.#"].concat(), 2));
    }
}
