//! Rules about which keys a map has.

use super::MISSING_MAP;
use super::nearest_key::UnknownLine;
use super::values::{self, MISSING_VALUE, sample_line};
use crate::check::report::MAX_LISTED;
use crate::check::rule::{ERROR, Levels};
use crate::check::wording::quoted;
use crate::check::{Example, Findings, Fix, Problem, Rule, RuleInput, Severity};
use crate::format::cub::{Edit, Key, Line, LineKind, Map, Role, Setting};

pub static MISSING_KEY: Rule = Rule {
    name: "missing-key",
    levels: ERROR,
    summary: "a required setting is missing",
    explanation: "A map needs `NO`, `SO`, `WE` and `EA` for its walls, and `F` and `C` for its floor and ceiling. \
        `FT` can replace `F`, and `CT` can replace `C`.",
    fix: Some("Offered: corrects a key that seems to be mistyped."),
    wrong: Example::File(
        "NO wall.xpm\nSO wall.xpm\nWE wall.xpm\nAE wall.xpm\nF 90,80,70\nC 130,200,230\n\n111\n1N1\n111",
    ),
    right: Example::Settings("EA wall.xpm"),
};

pub static DUPLICATE_KEY: Rule = Rule {
    name: "duplicate-key",
    levels: ERROR,
    summary: "a key is set twice",
    explanation: "Keep one of the two lines. `DO`, `D`, `DOOR` and `DR` are spellings of one key. In the \
        editor, and with `--allow`, the first line counts. If the lines are the frames of an animation, set \
        `repeated-keys = true` in `cub3d.toml`.",
    fix: None,
    wrong: Example::Settings("F 90,80,70\nF 130,200,230"),
    right: Example::Settings("F 90,80,70\nC 130,200,230"),
};

pub static UNKNOWN_KEY: Rule = Rule {
    name: "unknown-key",
    levels: Levels { by_default: Some(Severity::Warning), under_strict: Severity::Error },
    summary: "a line above the map is not a setting",
    explanation: "The line is ignored. It may be a mistyped key, a title, or a setting of another engine. \
        A line that seems to be a missing setting is reported by `missing-key` instead.",
    fix: None,
    wrong: Example::Settings("NOO wall.xpm"),
    right: Example::Settings("NO wall.xpm"),
};

/// A line that seems to be a missing setting.
struct MistypedKey<'a> {
    meant_key: Key,
    line: UnknownLine<'a>,
}

pub fn check(input: &RuleInput, findings: &mut Findings) {
    let map = input.map;
    let missing_keys: Vec<Key> = Key::ALL.into_iter().filter(|&key| map.lacks(key)).collect();
    let mistyped_keys = find_mistyped_keys(map, &missing_keys);
    let map_start = map.rows_span().start;
    for (line, kind) in map.lines() {
        if let LineKind::Setting(setting) = kind {
            check_setting(map, &setting, &missing_keys, findings);
        } else if kind == LineKind::Other
            && line.span.start < map_start
            && !is_part_of_an_error(map, &line, &mistyped_keys, findings)
        {
            findings
                .add(&UNKNOWN_KEY, || unknown_key(input, &UnknownLine::new(&map.text, &line), &missing_keys));
        }
    }
    for &key in &missing_keys {
        match mistyped_keys.iter().find(|mistyped| mistyped.meant_key == key) {
            Some(mistyped) => findings.add(&MISSING_KEY, || mistyped_key(map, key, &mistyped.line)),
            None => findings.add(&MISSING_KEY, || missing_key(map, key)),
        }
    }
}

/// Finds at most one line for each missing key. Only the first unknown lines are tried, since guessing is slow.
fn find_mistyped_keys<'a>(map: &'a Map, missing_keys: &[Key]) -> Vec<MistypedKey<'a>> {
    let mut mistyped_keys = Vec::new();
    if missing_keys.is_empty() {
        return mistyped_keys;
    }
    let mut unexplained_keys = missing_keys.to_vec();
    let lines_above_the_map = map.lines().take_while(|(line, _)| line.span.start < map.rows_span().start);
    // `S` is a key of its own, but of no use on a map with no items.
    let has_no_items = map.grid.find_role(Role::Item).next().is_none();
    let may_be_mistyped = |kind: &LineKind| match kind {
        LineKind::Setting(setting) => setting.key == Key::Item && !setting.is_declared && has_no_items,
        _ => *kind == LineKind::Other,
    };
    for (line, _) in lines_above_the_map.filter(|(_, kind)| may_be_mistyped(kind)).take(MAX_LISTED) {
        let line = UnknownLine::new(&map.text, &line);
        if let Some(meant_key) = line.nearest_key(&unexplained_keys)
            && unexplained_keys.contains(&meant_key)
        {
            unexplained_keys.retain(|&key| key != meant_key);
            mistyped_keys.push(MistypedKey { meant_key, line });
        }
    }
    mistyped_keys
}

/// Whether an error that is reported covers this unknown line, so that `unknown-key` would only say it again.
fn is_part_of_an_error(map: &Map, line: &Line, mistyped_keys: &[MistypedKey], findings: &Findings) -> bool {
    if mistyped_keys.iter().any(|mistyped| mistyped.line.number == line.number) {
        return findings.is_enabled(&MISSING_KEY);
    }
    if findings.severity_of(&UNKNOWN_KEY) != Some(Severity::Warning) {
        return false;
    }
    let Some(setting_above) = map.settings.iter().rfind(|setting| setting.line < line.number) else {
        return false;
    };
    let follows_a_lone_key = setting_above.value.is_empty() && setting_above.line + 1 == line.number;
    if follows_a_lone_key && map.text[line.span.clone()].contains(['/', '.', ',']) {
        return findings.is_enabled(&MISSING_VALUE);
    }
    // With no rows, what follows the last setting is most likely the map, drawn in cells that are not known.
    let stands_for_the_map = map.rows.is_empty() && map.settings.last() == Some(setting_above);
    stands_for_the_map && findings.is_enabled(&MISSING_MAP)
}

fn check_setting(map: &Map, setting: &Setting, missing_keys: &[Key], findings: &mut Findings) {
    if setting.key.is_ignored() {
        return;
    }
    match map.setting(setting.key) {
        Some(first) if !map.uses(setting) => {
            findings.add(&DUPLICATE_KEY, || duplicate_key(map, first, setting, missing_keys));
        }
        _ => values::check(map, setting, findings),
    }
}

fn missing_key(map: &Map, key: Key) -> Problem {
    let message = format!("there is no `{}` line, for {}", key.name(), map.dialect().meaning_of(key));
    Problem::of_file(message, format!("add a line such as `{}` above the map", sample_line(key)))
}

fn mistyped_key(map: &Map, key: Key, line: &UnknownLine) -> Problem {
    let word = quoted(line.word);
    let message =
        format!("{}; {word} on line {} may be a typo for it", missing_key(map, key).message, line.number);
    if line.word_holds_a_value() {
        let help = format!("start the line with the key and a space, as in `{}`", sample_line(key));
        return Problem::new(line.word_span.clone(), message, help);
    }
    let help = format!("change {word} to `{}`", key.name());
    let is_glued_to_the_value =
        map.text[line.word_span.end..].starts_with(|next: char| !next.is_whitespace());
    let replacement = if is_glued_to_the_value { format!("{} ", key.name()) } else { key.name().into() };
    let fix = Fix::offered(&help, vec![Edit::new(line.word_span.clone(), replacement)]);
    Problem::new(line.word_span.clone(), message, help).fix(fix)
}

fn duplicate_key(map: &Map, first: &Setting, repeat: &Setting, missing_keys: &[Key]) -> Problem {
    let message = format!("`{}` is already set, on line {}", &map.text[repeat.key_span.clone()], first.line);
    let mut help = String::from("remove one of the two lines");
    if repeat.key.is_standard()
        && let Some(key) = missing_keys.iter().find(|key| key.takes_color() == repeat.key.takes_color())
    {
        help += &format!(", or make one the missing `{}`", key.name());
    } else if repeat.path(&map.text).is_some() && !map.dialect().repeated_keys {
        help += "; for an animation, set `repeated-keys = true` in cub3d.toml";
    }
    Problem::new(repeat.key_span.clone(), message, help).related([first.key_span.clone()], "first set here")
}

fn unknown_key(input: &RuleInput, line: &UnknownLine, missing_keys: &[Key]) -> Problem {
    let mut message = format!("{} is not a known key", quoted(line.word));
    if !input.options.strict {
        message += ", so this line is ignored";
    }
    Problem::new(line.word_span.clone(), message, unknown_key_help(input, line, missing_keys))
}

fn unknown_key_help(input: &RuleInput, line: &UnknownLine, missing_keys: &[Key]) -> String {
    if let Some(key) = line.nearest_key(missing_keys) {
        if input.map.setting(key).is_some() {
            return format!("remove the line; the nearest key is `{}`, and that is set already", key.name());
        }
        return format!("did you mean `{}`, {}?", key.name(), input.map.dialect().meaning_of(key));
    }
    if line.word_holds_a_value() {
        return "put a key and a space before the value, on the same line".into();
    }
    if input.options.strict {
        return "remove the line; the subject's keys are NO, SO, WE, EA, F and C".into();
    }
    "remove the line, or start it with `#` to make it a comment".into()
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;
    use crate::format::cub::{self, Map};
    use crate::testing::SETTINGS;

    #[test]
    fn every_fault_of_the_settings_in_one_run() {
        finds(
            "
            F 1,300,2
                ^^^ bad-color: `300` is more than 255
            C
            ^ missing-value: `C` has no value
            DO wall.xpm
            door wall.xpm
            ^^^^ duplicate-key: `door` is already set, on line 8
            R 0 5
              ^^^ bad-resolution: `0 5` is not a width and a height
            My level
            ^^ unknown-key: `My` is not a known key, so this line is ignored",
        );
    }

    #[test]
    fn a_floor_texture_stands_in_for_the_color_or_joins_it() {
        finds("F wall.xpm\nCT wall.xpm");
    }

    #[test]
    fn a_mistyped_key_is_guessed_from_its_value_too() {
        assert_eq!(
            helps("FLOOR 1,2,3"),
            ["remove the line; the nearest key is `F`, and that is set already"]
        );
        assert_eq!(helps("RES 640 480"), ["did you mean `R`, the window's width and height?"]);
        assert_eq!(helps("SPRITE wall.xpm"), ["did you mean `S`, the item's picture?"]);
        for line in ["Some title", "SKYBOX wall.xpm"] {
            assert_eq!(helps(line), ["remove the line, or start it with `#` to make it a comment"]);
        }
    }

    #[test]
    fn a_mistyped_key_is_one_error_on_its_own_line_with_a_fix() {
        let right = [SETTINGS, CLEAN_ROWS].concat();
        for (key, typo, line) in [("SO", "S0", 2), ("WE", "WEST", 3), ("EA", "AE", 4), ("C", "Ceiling:", 6)] {
            let wrong = right.replacen(key, typo, 1);
            for flags in ["", "--strict", "--allow unknown-key"] {
                let problems = report(&wrong, flags).problems;
                let [problem] = &problems[..] else { panic!("{problems:#?}") };
                assert_eq!((problem.rule.name, problem.start.line), ("missing-key", line));
                assert!(problem.message.ends_with(&format!("`{typo}` on line {line} may be a typo for it")));
                let edits = problem.fix.as_ref().unwrap().edits(&Map::parse(wrong.clone()));
                assert_eq!(cub::apply(&wrong, &edits), right);
            }
            assert_eq!(report(&wrong, "--allow missing-key").summary().to_string(), "1 warning");
            assert_eq!(report(&wrong, "--allow missing-key --strict").summary().to_string(), "1 error");
        }
    }

    #[test]
    fn a_key_with_a_mark_glued_to_its_value_or_cut_down_to_another_key_is_mistyped_too() {
        let right = [SETTINGS, CLEAN_ROWS].concat();
        for (key, typo) in [("NO ", "NO:"), ("WE ", "WE="), ("F ", "F:"), ("SO ", "S ")] {
            let wrong = right.replacen(key, typo, 1);
            let problems = report(&wrong, "").problems;
            let [problem] = &problems[..] else { panic!("{problems:#?}") };
            let edits = problem.fix.as_ref().unwrap().edits(&Map::parse(wrong.clone()));
            assert_eq!(cub::apply(&wrong, &edits), right);
        }
    }

    #[test]
    fn a_line_that_is_part_of_an_error_brings_no_warning_unless_that_is_allowed() {
        assert_eq!(rule_names("NO\n./wall.xpm", ""), ["missing-value"]);
        assert_eq!(rule_names("NO\n./wall.xpm", "--allow missing-value"), ["unknown-key"]);
        let unknown_rows = [SETTINGS, "XXX\nXPX\nXXX\n"].concat();
        assert_eq!(report(&unknown_rows, "").summary().to_string(), "1 error");
        assert_eq!(report(&unknown_rows, "--allow missing-map").summary().to_string(), "3 warnings");
    }
}
