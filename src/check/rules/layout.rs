//! Rules about the lines that stand between the rows, or below them.

use crate::check::rule::ERROR;
use crate::check::{Example, Findings, Fix, Problem, Rule, counted};
use crate::format::cub::{Edit, Line, LineKind, Map, Role, Span};

pub static MAP_NOT_LAST: Rule = Rule {
    name: "map-not-last",
    levels: ERROR,
    summary: "a setting is inside or below the map, or other text is below it",
    explanation: "The map is the last thing in the file; only blank lines and comments may follow it. A misplaced \
        setting still counts.",
    fix: Some(
        "Safe: moves a setting above the map. If the only row above it may be a title, offers to make that row a \
        comment instead.",
    ),
    wrong: Example::File(
        "NO wall.xpm\nSO wall.xpm\nWE wall.xpm\nEA wall.xpm\nF 90,80,70\n\n111\n1N1\n111\nC 130,200,230",
    ),
    right: Example::Map("111\n1N1\n111"),
};

pub static BLANK_LINE_IN_MAP: Rule = Rule {
    name: "blank-line-in-map",
    levels: ERROR,
    summary: "there is an empty line between rows",
    explanation: "Engines disagree on whether an empty line ends the map. For a row of void between two parts of a \
        map, put a space on the line.",
    fix: Some("Offered: removes the line."),
    wrong: Example::Map("111\n1N1\n\n111"),
    right: Example::Map("111\n1N1\n111"),
};

/// What a line is that should not be where it stands.
#[derive(Clone, Copy, PartialEq)]
enum Stray {
    Setting,
    Text,
    Blank,
}

/// Stray lines of one sort that follow each other, and so are one mistake.
struct Block {
    stray: Stray,
    first: Line,
    last: Line,
    line_count: usize,
    /// The block repeats a key whose first setting is stray too, and in an earlier block.
    repeats_a_stray_setting: bool,
    may_hold_prose: bool,
}

impl Block {
    fn new(stray: Stray, line: &Line) -> Self {
        Self {
            stray,
            first: line.clone(),
            last: line.clone(),
            line_count: 0,
            repeats_a_stray_setting: false,
            may_hold_prose: false,
        }
    }

    fn push(&mut self, map: &Map, line: Line, kind: &LineKind) {
        self.last = line;
        self.line_count += 1;
        if let LineKind::Setting(setting) = kind
            && let Some(first_setting) = map.setting(setting.key)
        {
            let earlier_lines_of_the_map = map.rows[0].number..self.first.number;
            self.repeats_a_stray_setting |= earlier_lines_of_the_map.contains(&first_setting.line);
            self.may_hold_prose |= setting.may_be_prose(&map.text);
        }
    }

    /// The lines with their line ends.
    fn span(&self) -> Span {
        self.first.span.start..self.last.next
    }

    fn describe(&self, one_line: &str, several_lines: &str) -> String {
        if self.line_count == 1 { one_line.into() } else { format!("{} {several_lines}", self.line_count) }
    }
}

/// What is worked out once, however many blocks a map has.
struct Layout<'a> {
    map: &'a Map,
    /// Settings are moved to this offset: after the others, or else straight above the map.
    settings_home: usize,
    /// A date or a number at the top can look like a row. But a map's first row has only walls.
    first_row_may_be_a_title: bool,
}

pub fn check(map: &Map, findings: &mut Findings) {
    if map.rows.is_empty() {
        return;
    }
    let layout = Layout::new(map);
    let rows = map.rows_span();
    let mut open_block: Option<Block> = None;
    for (line, kind) in map.lines() {
        let is_below_the_map = line.span.start >= rows.end;
        if line.span.start < rows.start || is_below_the_map && kind == LineKind::Blank {
            continue;
        }
        let stray = match kind {
            LineKind::Setting(_) => Some(Stray::Setting),
            LineKind::Blank => Some(Stray::Blank),
            // Text between rows is for `unknown-cell` to report.
            LineKind::Other if is_below_the_map => Some(Stray::Text),
            _ => None,
        };
        if let Some(ended_block) = open_block.take_if(|block| Some(block.stray) != stray) {
            layout.report(&ended_block, findings);
        }
        if let Some(stray) = stray {
            open_block.get_or_insert_with(|| Block::new(stray, &line)).push(map, line, &kind);
        }
    }
    if let Some(last_block) = open_block {
        layout.report(&last_block, findings);
    }
}

impl<'a> Layout<'a> {
    fn new(map: &'a Map) -> Self {
        let settings_home = match map.last_setting_above_the_map() {
            Some(line) => line.next,
            None => map.rows_span().start,
        };
        let is_wall_or_void = |&cell| matches!(map.grid.legend().kind(cell).role, Role::Wall | Role::Void);
        Self { map, settings_home, first_row_may_be_a_title: !map.grid.row(0).iter().all(is_wall_or_void) }
    }

    fn report(&self, block: &Block, findings: &mut Findings) {
        match block.stray {
            Stray::Blank => findings.add(&BLANK_LINE_IN_MAP, || blank_lines(block)),
            Stray::Text => findings.add(&MAP_NOT_LAST, || text_below_the_map(block)),
            Stray::Setting => findings.add(&MAP_NOT_LAST, || self.stray_settings(block)),
        }
    }

    fn stray_settings(&self, block: &Block) -> Problem {
        let map = self.map;
        let is_above_the_second_row = map.rows.get(1).is_some_and(|row| row.number > block.first.number);
        if is_above_the_second_row && self.first_row_may_be_a_title {
            return title_read_as_a_row(&map.rows[0], block);
        }
        let position = if block.first.span.start < map.rows_span().end { "inside" } else { "below" };
        let message = format!("{} {position} the map", block.describe("this setting is", "settings are"));
        let title = if block.line_count == 1 { "move it above the map" } else { "move them above the map" };
        let help = format!("{title}, which starts on line {}", map.rows[0].number);
        let problem = Problem::new(block.first.span.clone(), message, help)
            .related([map.rows[0].span.clone()], "the map starts here");
        // The first setting of a key is the one that counts, so a second waits until that has moved.
        if block.repeats_a_stray_setting || block.may_hold_prose {
            return problem;
        }
        problem.fix(Fix::safe(title, self.edits_to_move(block)))
    }

    fn edits_to_move(&self, block: &Block) -> Vec<Edit> {
        let map = self.map;
        let mut removed = block.span();
        let mut moved_text = map.text[block.span()].to_owned();
        let lacks_a_line_end = block.last.span.end == block.last.next;
        if lacks_a_line_end {
            // The file has no final line end, and is left with none.
            moved_text += map.line_end();
            if map.text[..removed.start].ends_with(map.line_end()) {
                removed.start -= map.line_end().len();
            }
        }
        vec![Edit::insert(self.settings_home, moved_text), Edit::new(removed, "")]
    }
}

fn blank_lines(block: &Block) -> Problem {
    let message = format!("{} the map", block.describe("an empty line splits", "empty lines split"));
    let help = "remove it, or put a space on it if you mean a row of void";
    let title = format!("remove {}", counted(block.line_count, "empty line"));
    let fix = Fix::offered(title, vec![Edit::new(block.span(), "")]);
    Problem::new(block.first.span.clone(), message, help).fix(fix)
}

fn text_below_the_map(block: &Block) -> Problem {
    let message = format!("{} the map", block.describe("this text follows", "lines of text follow"));
    let help = "remove it, or make it a comment with `#`; a row of the map has only 0, 1, N, S, E and W";
    Problem::new(block.first.span.clone(), message, help)
}

fn title_read_as_a_row(title: &Line, settings: &Block) -> Problem {
    let message = "this line is read as the map's first row, so some settings are inside the map";
    let help = "if it is a title, start it with `#`; if it is a row, move the settings above it";
    let fix = Fix::offered("make it a comment", vec![Edit::insert(title.span.start, "# ")]);
    Problem::new(title.span.clone(), message, help)
        .related([settings.first.span.clone()], "a setting")
        .fix(fix)
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;

    #[test]
    fn what_stands_between_rows_opens_no_leak() {
        finds(
            "
            1111
            F 1,2,3
            ^^^^^^^ map-not-last: 2 settings are inside the map
            C 1,2,3
            1N01


            1111
            the end
            ^^^^^^^ map-not-last: this text follows the map"
                .replace("1N01\n\n", "1N01\n\n            ^ blank-line-in-map: 2 empty lines split the map\n")
                .as_str(),
        );
    }

    #[test]
    fn a_title_that_looks_like_a_row_is_not_made_part_of_the_map() {
        assert_eq!(fixed("10-01-01\nF 1,2,3\n111\n1N1\n111"), "# 10-01-01\nF 1,2,3\n111\n1N1\n111");
    }

    #[test]
    fn settings_strewn_through_the_map_move_in_one_round_and_keep_their_order() {
        let outcome = fix_all("NO a\n\n111\nSO b\n101\nWE c\n1N1\nEA d\n111\n", "");
        assert_eq!(outcome.text, "NO a\nSO b\nWE c\nEA d\n\n111\n101\n1N1\n111\n");
        assert_eq!(outcome.fix_count, 3);
        assert_eq!(outcome.check_count, 2);
    }

    #[test]
    fn a_second_setting_is_not_moved_above_the_first() {
        assert_eq!(
            fix_all("111\nF #010203\n1N1\nF 9,9,9\n111\n", "").text,
            "F 1,2,3\nF 9,9,9\n111\n1N1\n111\n"
        );
        let below_a_title = "101\nF 1,2,3\n1N1\nF 9,9,9\n";
        assert_eq!(fix_all(below_a_title, "").text, below_a_title);
    }

    #[test]
    fn more_stray_settings_take_no_more_rounds() {
        let fix_many = |count| fix_all(&"111\nf 1,2,3\n".repeat(count), "--strict");
        let many = fix_many(1000);
        assert_eq!(many.text, "F 1,2,3\n".repeat(1000) + &"111\n".repeat(1000));
        assert_eq!(many.check_count, fix_many(10).check_count);
    }
}
