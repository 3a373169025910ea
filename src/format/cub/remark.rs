//! Finds the text after a row's cells that is a remark, or may be one.
//!
//! It is an error either way. Its characters are not read as cells, so they cause no further errors and no fix
//! changes them.

use super::rows::cells_stand_alone;
use super::{FLOOR_SYMBOL, Legend, Role, WALL_SYMBOL};

/// With fewer different letters than this, a word could as well be a project's own cells.
const MIN_DIFFERENT_LETTERS: usize = 3;

/// The offset of the remark, in a row with no trailing blanks.
pub fn remark_start(row: &str, legend: &Legend) -> Option<usize> {
    let comment_start = start_of_a_comment(row, legend);
    let before_the_comment = row[..comment_start.unwrap_or(row.len())].trim_end();
    start_of_words(before_the_comment, legend).or(comment_start)
}

/// The row up to the blanks before its remark.
pub(super) fn without_remark<'a>(row: &'a str, legend: &Legend) -> &'a str {
    remark_start(row, legend).map_or(row, |start| row[..start].trim_end_matches([' ', '\t']))
}

fn start_of_a_comment(row: &str, legend: &Legend) -> Option<usize> {
    let mut marks = memchr::memchr2_iter(b'#', b'/', row.as_bytes());
    let offset = marks.find(|&offset| !legend.knows(char::from(row.as_bytes()[offset])))?;
    let (cells, rest) = row.split_at(offset);
    let has_comment_mark = rest.starts_with("//") || rest.starts_with("# ");
    let stands_after_the_row = cells.ends_with(' ') && !rest.ends_with('1');
    if has_comment_mark || stands_after_the_row { Some(offset) } else { None }
}

/// Splits the row at its blanks, and finds the first piece after some cells that does not look like cells.
fn start_of_words(row: &str, legend: &Legend) -> Option<usize> {
    // Most rows of a large map end here. The fold has no early exit, so that it runs in vector lanes.
    let may_have_words =
        row.bytes().fold(false, |any, byte| any | !matches!(byte, b' ' | b'0'..=b'9' | b'D'));
    let is_one_closed_piece =
        row.ends_with(WALL_SYMBOL) && !row.trim_start().contains(' ') && !row.contains('\t');
    if !may_have_words || is_one_closed_piece || cells_stand_alone(row) {
        return None;
    }
    let judge = PieceJudge { legend, first_symbol: row.trim_start().chars().next()? };
    let mut pieces = row.split_whitespace();
    let cells = pieces
        .find(|piece| piece.contains(|symbol: char| symbol.is_ascii_digit() || legend.declares(symbol)))?;
    let mut odd_pieces =
        glued_remark(cells, legend).into_iter().chain(pieces).filter(|piece| judge.is_odd(piece));
    let first_odd = odd_pieces.next()?;
    // Before a row's last wall, a stray character or two is more likely a mistake or a project's own cell.
    let is_closed = row.ends_with(|last| judge.may_be_wall(last));
    if is_closed && !judge.is_word(first_odd) && !odd_pieces.any(|piece| judge.is_word(piece)) {
        return None;
    }
    Some(first_odd.as_ptr().addr() - row.as_ptr().addr())
}

/// The `(n)` of `1N001(n)`.
fn glued_remark<'a>(cells: &'a str, legend: &Legend) -> Option<&'a str> {
    let rest = &cells[cells.rfind(|symbol: char| symbol.is_ascii_digit())? + 1..];
    let starts_with_a_mark =
        rest.starts_with(|first: char| first.is_ascii_punctuation() && !legend.knows(first));
    (starts_with_a_mark && rest.contains(char::is_alphabetic)).then_some(rest)
}

struct PieceJudge<'a> {
    legend: &'a Legend,
    /// In a map with walls of its own, a row starts with one.
    first_symbol: char,
}

impl PieceJudge<'_> {
    /// Whether the piece could not be a part of the map that stands apart from the rest of its row.
    fn is_odd(&self, piece: &str) -> bool {
        if self.legend.knows_all(piece) {
            // The spawns and the door spell words such as `new` and `end`.
            let is_letters =
                piece.chars().all(|symbol| symbol.is_alphabetic() && !self.legend.declares(symbol));
            return is_letters && (piece.contains(char::is_lowercase) || self.is_word(piece));
        }
        let (Some(first), Some(last)) = (piece.chars().next(), piece.chars().next_back()) else {
            return false;
        };
        let is_walled = self.may_be_wall(first) && self.may_be_wall(last);
        // As in `XXX`, `x00x` and `A00B`.
        let is_walled_by_its_own = if piece.contains(FLOOR_SYMBOL) {
            first == last && first != FLOOR_SYMBOL || first.is_uppercase() && last.is_uppercase()
        } else {
            piece.len() > first.len_utf8() && piece.chars().all(|symbol| symbol == first)
        };
        !is_walled && !is_walled_by_its_own
    }

    fn may_be_wall(&self, symbol: char) -> bool {
        let is_own_wall = symbol == self.first_symbol && !self.legend.knows(symbol);
        matches!(symbol, '1'..='9') || self.legend.declares(symbol) || is_own_wall
    }

    fn is_word(&self, piece: &str) -> bool {
        let mut runs_of_letters =
            piece.split(|symbol: char| !symbol.is_alphabetic() || self.legend.declares(symbol));
        let has_many_letters = |run: &str| {
            let mut letters = Vec::from_iter(run.chars());
            letters.sort_unstable();
            letters.dedup();
            letters.len() >= MIN_DIFFERENT_LETTERS
        };
        self.spells_with_spawns(piece) || runs_of_letters.any(has_many_letters)
    }

    /// As `see` does. A map has only one spawn.
    fn spells_with_spawns(&self, piece: &str) -> bool {
        let mut spawns = piece.chars().filter(|&symbol| self.legend.kind_of(symbol).role == Role::Spawn);
        piece.len() >= MIN_DIFFERENT_LETTERS
            && spawns.next().is_some_and(|first| spawns.any(|other| other != first))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::cub::Dialect;

    fn remark<'a>(row: &'a str, legend: &Legend) -> &'a str {
        &row[remark_start(row, legend).unwrap_or(row.len())..]
    }

    #[test]
    fn words_after_a_row_are_a_remark_whatever_their_mark() {
        for words in
            ["; west end", "(west end)", "<- level 1", "end", "Côté nord", "west # end", "ABC", "(n)", "n"]
        {
            assert_eq!(remark(&format!("1N001 {words}"), Legend::built_in()), words);
        }
        assert_eq!(remark("1N001#west end", Legend::built_in()), "#west end");
        assert_eq!(remark("100n west end", Legend::built_in()), "west end");
    }

    #[test]
    fn letters_that_are_more_likely_cells_are_not() {
        for row in [
            "a00a  aba",
            "abc  abc",
            "100abc",
            "10abc0x",
            "111 XXX",
            "11 X0N0Y",
            "1  n  1",
            "1 XY 1",
            "111 N",
            "1 0 O",
        ] {
            assert_eq!(remark(row, Legend::built_in()), "", "{row}");
        }
        let dialect = Dialect::declaring(&[('a', Role::Wall), ('b', Role::Wall), ('c', Role::Wall)], &[]);
        assert_eq!(remark("a00b abc", &dialect.legend), "");
        assert_eq!(remark("a00b abc ; dark", &dialect.legend), "; dark");
    }
}
