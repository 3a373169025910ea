//! Finds a remark that follows a row's cells. It is not allowed there, but its letters are no spawns and no doors.

use std::collections::HashSet;

use super::Legend;

/// With fewer different letters than this, a word could as well be a piece of wall in a project's own cells.
const MIN_DIFFERENT_LETTERS: usize = 3;

pub(super) fn remark_start(row: &str, legend: &Legend) -> Option<usize> {
    let comment_start = start_of_a_comment(row, legend);
    let before_the_comment = &row[..comment_start.unwrap_or(row.len())];
    start_of_words(before_the_comment, legend).or(comment_start)
}

fn start_of_a_comment(row: &str, legend: &Legend) -> Option<usize> {
    let mut marks = memchr::memchr2_iter(b'#', b'/', row.as_bytes());
    let offset = marks.find(|&offset| !legend.knows(char::from(row.as_bytes()[offset])))?;
    let (cells, rest) = row.split_at(offset);
    let has_comment_mark = rest.starts_with("//") || rest.starts_with("# ");
    let stands_after_the_row = cells.ends_with(' ') && !rest.ends_with('1');
    if has_comment_mark || stands_after_the_row { Some(offset) } else { None }
}

/// Words are a remark with any mark before them, or with none. It starts after the last cells that have a digit.
fn start_of_words(row: &str, legend: &Legend) -> Option<usize> {
    // This has no early exit, so that it runs in vector lanes.
    let has_lower_case = row.bytes().fold(false, |any, byte| any | byte.is_ascii_lowercase());
    if !has_lower_case || row.ends_with('1') {
        return None;
    }
    let first_digit = row.find(|symbol: char| symbol.is_ascii_digit())?;
    let mut pieces = row[first_digit..].split(|symbol: char| !symbol.is_alphanumeric());
    let first_word = pieces.find(|piece| is_word(piece, legend))?;
    let before_the_word = &row[..first_word.as_ptr().addr() - row.as_ptr().addr()];
    let last_digit = before_the_word.rfind(|symbol: char| symbol.is_ascii_digit())?;
    let is_no_cell = |symbol: char| !symbol.is_whitespace() && !legend.declares(symbol);
    let after_the_cells = row[last_digit..].trim_start_matches(char::is_alphanumeric);
    Some(row.len() - after_the_cells.len() + after_the_cells.find(is_no_cell)?)
}

fn is_word(piece: &str, legend: &Legend) -> bool {
    let is_in_lower_case =
        piece.starts_with(char::is_alphabetic) && piece.chars().skip(1).all(char::is_lowercase);
    if !is_in_lower_case || piece.chars().all(|letter| legend.declares(letter)) {
        return false;
    }
    piece.chars().collect::<HashSet<char>>().len() >= MIN_DIFFERENT_LETTERS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cub::{Dialect, Role};

    fn remark<'a>(row: &'a str, legend: &Legend) -> &'a str {
        &row[remark_start(row, legend).unwrap_or(row.len())..]
    }

    #[test]
    fn words_after_a_row_are_a_remark_whatever_their_mark() {
        for words in
            ["; west end", "(west end)", "<- we go west", "the end", "end", "Côté nord", "west # end"]
        {
            assert_eq!(remark(&format!("1N001 {words}"), Legend::built_in()), words);
        }
        assert_eq!(remark("1N001#west end", Legend::built_in()), "#west end");
        assert_eq!(remark("100n west end", Legend::built_in()), "west end");
    }

    #[test]
    fn letters_that_could_be_cells_are_none() {
        for row in ["1111 abc 1111", "a00a  aba", "abc  abc", "100abc", "10abc0x", "111 ABC"] {
            assert_eq!(remark(row, Legend::built_in()), "", "{row}");
        }
        let dialect = Dialect::declaring(&[('a', Role::Wall), ('b', Role::Wall), ('c', Role::Wall)], &[]);
        assert_eq!(remark("a00b abc", &dialect.legend), "");
        assert_eq!(remark("a00b abc ; dark", &dialect.legend), "; dark");
    }
}
