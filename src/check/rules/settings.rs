//! Rules about the keys and their values.

use crate::check::problem::{Findings, counted, quoted};
use crate::check::rule::{ERROR, Levels};
use crate::check::{Example, Fix, Problem, Rule, Severity, Subject};
use crate::cub::{self, ColorFault, Edit, Key, LineKind, Map, Setting, Span};

pub static MISSING_KEY: Rule = Rule {
    name: "missing-key",
    levels: ERROR,
    summary: "a required setting is absent",
    explanation: "A map needs `NO`, `SO`, `WE` and `EA` for its walls, and `F` and `C` for its floor and ceiling. \
        `FT` can stand in for `F`, and `CT` for `C`.",
    fix: None,
    wrong: Example::File("NO wall.xpm\nSO wall.xpm\nWE wall.xpm\nF 90,80,70\nC 130,200,230\n\n111\n1N1\n111"),
    right: Example::Settings("EA wall.xpm"),
};

pub static DUPLICATE_KEY: Rule = Rule {
    name: "duplicate-key",
    levels: ERROR,
    summary: "a key comes twice",
    explanation: "Only one of the two can count. `DO`, `D`, `DOOR` and `DR` are one key. In the editor, and with \
        `--allow`, the first counts.",
    fix: None,
    wrong: Example::Settings("F 90,80,70\nF 130,200,230"),
    right: Example::Settings("F 90,80,70\nC 130,200,230"),
};

pub static MISSING_VALUE: Rule = Rule {
    name: "missing-value",
    levels: ERROR,
    summary: "a key stands alone",
    explanation: "The value follows its key on the same line.",
    fix: None,
    wrong: Example::Settings("NO"),
    right: Example::Settings("NO wall.xpm"),
};

pub static BAD_COLOR: Rule = Rule {
    name: "bad-color",
    levels: ERROR,
    summary: "a colour is not three numbers from 0 to 255",
    explanation: "A colour is red, green and blue, with commas between them and nothing after. Spaces round the \
        numbers and leading zeros are fine; signs are not.",
    fix: Some("Safe: turns a hex colour into three numbers, and removes a trailing comma."),
    wrong: Example::Settings("F #ff8800"),
    right: Example::Settings("F 255,136,0"),
};

pub static BAD_RESOLUTION: Rule = Rule {
    name: "bad-resolution",
    levels: ERROR,
    summary: "`R` is not two numbers above 0",
    explanation: "`R` is the 2020 edition's window size: a width and a height in pixels. A size larger than the \
        display is clamped to it. The line may be left out.",
    fix: None,
    wrong: Example::Settings("R 1280x720"),
    right: Example::Settings("R 1280 720"),
};

pub static UNKNOWN_KEY: Rule = Rule {
    name: "unknown-key",
    levels: Levels(Some(Severity::Warning), Severity::Error),
    summary: "a line above the map is no setting",
    explanation: "The line is ignored. It may be a mistyped key, a title, or a setting of another engine.",
    fix: None,
    wrong: Example::Settings("NOO wall.xpm"),
    right: Example::Settings("NO wall.xpm"),
};

pub fn check(&Subject { map, strict, .. }: &Subject, found: &mut Findings) {
    let mut missing: Vec<(Key, Option<Span>)> =
        Key::ALL.into_iter().filter(|&key| map.lacks(key)).map(|key| (key, None)).collect();

    let map_start = map.rows_span().start;
    for (line, kind) in map.lines() {
        match kind {
            LineKind::Setting(setting) => {
                match map.setting(setting.key).filter(|first| first.line != setting.line) {
                    Some(first) => found.add(&DUPLICATE_KEY, || duplicate(map, first, &setting, &missing)),
                    None => check_value(map, &setting, found),
                }
            }
            LineKind::Other if line.span.start < map_start => {
                found.add(&UNKNOWN_KEY, || unknown_key(map, line.span, strict, &mut missing));
            }
            _ => {}
        }
    }
    for (key, mistyped) in missing {
        found.add(&MISSING_KEY, || {
            let message = format!("there is no `{}` line, for {}", key.name(), key.meaning());
            let help = match &mistyped {
                Some(span) => format!("change {} to `{}`", quoted(&map.text[span.clone()]), key.name()),
                None => format!("add a line such as `{}` above the map", sample(key)),
            };
            Problem::of_file(message, help).related(mistyped, "this may be it, mistyped")
        });
    }
}

fn sample(key: Key) -> String {
    let value = match key {
        Key::Floor => "90,80,70",
        Key::Ceiling => "130,200,230",
        Key::Resolution => "1280 720",
        Key::Door => "./textures/door.xpm",
        Key::Item => "./textures/item.xpm",
        _ => "./textures/wall.xpm",
    };
    format!("{} {value}", key.name())
}

fn duplicate(map: &Map, first: &Setting, again: &Setting, missing: &[(Key, Option<Span>)]) -> Problem {
    let message = format!("`{}` is already set, on line {}", &map.text[again.key_span.clone()], first.line);
    let is_like = |key: &Key| again.key.is_standard() && key.takes_color() == again.key.takes_color();
    let help = match missing.iter().map(|(key, _)| *key).find(is_like) {
        Some(key) => format!("remove one of the two lines, or make one the missing `{}`", key.name()),
        None => "remove one of the two lines".into(),
    };
    Problem::new(again.key_span.clone(), message, help).related([first.key_span.clone()], "first set here")
}

fn check_value(map: &Map, setting: &Setting, found: &mut Findings) {
    let (key, value) = (setting.key, &map.text[setting.value.clone()]);
    let path = setting.path_span(&map.text);
    if path.as_ref().unwrap_or(&setting.value).is_empty() {
        let message = format!("`{}` has no value", &map.text[setting.key_span.clone()]);
        let help = format!("write the value on the same line, as in `{}`", sample(key));
        found.add(&MISSING_VALUE, || Problem::new(setting.span(), message, help));
    } else if key == Key::Resolution && cub::parse_resolution(value).is_none() {
        let message = format!("{} is not a width and a height", quoted(value));
        let help =
            "write two whole numbers above 0 with a space between, as in `R 1280 720`, or remove the line";
        found.add(&BAD_RESOLUTION, || Problem::new(setting.value.clone(), message, help));
    } else if let (true, None, Err((fault, part))) = (key.takes_color(), path, cub::parse_color(value)) {
        found.add(&BAD_COLOR, || bad_color(map, setting, fault, part));
    }
}

fn bad_color(map: &Map, setting: &Setting, fault: ColorFault, part: Span) -> Problem {
    let span = setting.value.start + part.start..setting.value.start + part.end;
    let (text, shown) = (&map.text[span.clone()], quoted(&map.text[span.clone()]));
    let usual = format!("write red, green and blue, each from 0 to 255, as in `{}`", sample(setting.key));
    let (message, help, fix) = match fault {
        ColorFault::Hex(rgb) => {
            let fix = Fix::safe(format!("write `{rgb}`"), vec![Edit::new(span.clone(), rgb.to_string())]);
            (format!("{shown} is a hex colour, and a map takes three numbers"), fix.title.clone(), Some(fix))
        }
        ColorFault::TrailingComma => {
            let fix = Fix::safe("remove the comma", vec![Edit::new(span.clone(), "")]);
            ("a comma follows the colour's last number".into(), fix.title.clone(), Some(fix))
        }
        ColorFault::Gap => ("a number is missing here, or a comma is one too many".into(), usual, None),
        ColorFault::NotANumber if text.starts_with('+') => {
            (format!("{shown} has a sign"), "remove the `+`".into(), None)
        }
        ColorFault::NotANumber => (format!("{shown} is not a whole number from 0 to 255"), usual, None),
        ColorFault::NoComma => (format!("a space stands before {shown}, but no comma"), usual, None),
        ColorFault::Over255 => (format!("{shown} is more than 255"), usual, None),
        ColorFault::TooFew(count) => {
            (format!("this colour has {}, and needs 3", counted(count, "number")), usual, None)
        }
        ColorFault::Extra if text.starts_with(['#', '/']) => {
            ("a comment follows the colour".into(), "move the comment to a line of its own".into(), None)
        }
        ColorFault::Extra => {
            let help = "remove it; a line holds one setting, and a colour is just red, green and blue";
            (format!("{shown} follows the colour's three numbers"), help.into(), None)
        }
    };
    Problem::new(span, message, help).fix(fix)
}

/// Notes in `missing` the key that this line was likely meant to have.
fn unknown_key(map: &Map, line: Span, strict: bool, missing: &mut [(Key, Option<Span>)]) -> Problem {
    let content = map.text[line.clone()].trim_start();
    let word = content.split(char::is_whitespace).next().unwrap_or(content);
    let span = line.end - content.len()..line.end - content.len() + word.len();
    let help = match nearest_key(word, content[word.len()..].trim(), missing) {
        Some(key) if map.setting(key).is_some() => {
            format!("remove the line; the nearest key is `{}`, and that is set already", key.name())
        }
        Some(key) => {
            missing
                .iter_mut()
                .filter(|(other, _)| *other == key)
                .for_each(|(_, at)| *at = Some(span.clone()));
            format!("did you mean `{}`, {}?", key.name(), key.meaning())
        }
        None if word.contains(['/', ',']) => {
            "put a key and a space before the value, on the same line".into()
        }
        None if strict => "remove the line; the subject's keys are NO, SO, WE, EA, F and C".into(),
        None => "remove the line, or start it with `#` to make it a comment".into(),
    };
    let outcome = if strict { "" } else { ", so this line is ignored" };
    Problem::new(span, format!("{} is not a known key{outcome}", quoted(word)), help)
}

/// The key that is at most one slip away, or that starts the word. One that is missing, and suits the value, wins.
fn nearest_key(word: &str, value: &str, missing: &[(Key, Option<Span>)]) -> Option<Key> {
    let word: String = word.chars().take(12).collect::<String>().to_ascii_uppercase();
    let is_path = value.contains(['/', '.']);
    let suits = |key: &Key| match key {
        Key::Floor | Key::Ceiling => value.contains(',') || is_path && word.len() > 2,
        Key::Resolution => value.starts_with(|c: char| c.is_ascii_digit()) && !value.contains(','),
        _ => is_path || value.is_empty() && key.is_standard() && word.len() <= 3,
    };
    let rank = |key: Key| {
        let is_missing = missing.iter().any(|(other, taken)| *other == key && taken.is_none());
        let slips = strsim::osa_distance(&word, key.name());
        // `SPRITE` is `S` spelled out, and `SKYBOX` is not.
        let start = if key == Key::Item { "SP" } else { key.name() };
        (slips <= 1 || word.starts_with(start)).then_some((!is_missing, slips.min(2), key))
    };
    Key::ALL.into_iter().filter(suits).filter_map(rank).min().map(|(.., key)| key)
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;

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
    fn a_comment_after_a_color_is_named_as_one() {
        for line in ["F 1,2,3 // sand", "F 1,2,3 # sand, dry"] {
            assert_eq!(helps(line), ["move the comment to a line of its own"]);
        }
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
}
