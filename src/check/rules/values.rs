//! Rules about the value of a setting.

use crate::check::rule::ERROR;
use crate::check::wording::quoted;
use crate::check::{Example, Findings, Fix, Problem, Rule, counted};
use crate::format::cub::{self, ColorFault, Edit, Key, Map, Setting, Span};

pub static MISSING_VALUE: Rule = Rule {
    name: "missing-value",
    levels: ERROR,
    summary: "a key has no value",
    explanation: "The value follows its key on the same line.",
    fix: None,
    wrong: Example::Settings("NO"),
    right: Example::Settings("NO wall.xpm"),
};

pub static BAD_COLOR: Rule = Rule {
    name: "bad-color",
    levels: ERROR,
    summary: "a colour is not three numbers from 0 to 255",
    explanation: "A colour is red, green and blue, with commas between them and nothing after. Spaces around the \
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
        display is reduced to fit. The line may be left out.",
    fix: None,
    wrong: Example::Settings("R 1280x720"),
    right: Example::Settings("R 1280 720"),
};

pub fn check(map: &Map, setting: &Setting, findings: &mut Findings) {
    let value = &map.text[setting.value.clone()];
    let path_span = setting.path_span(&map.text);
    // A path can be empty within its quotes.
    if path_span.as_ref().unwrap_or(&setting.value).is_empty() {
        findings.add(&MISSING_VALUE, || missing_value(map, setting));
    } else if setting.key == Key::Resolution && cub::parse_resolution(value).is_none() {
        findings.add(&BAD_RESOLUTION, || bad_resolution(setting, value));
    } else if setting.key.takes_color() && path_span.is_none() {
        let faults = cub::color_faults(value);
        // With several faults the line may not be a colour at all, so none of them is fixed.
        let is_only_fault = faults.len() == 1;
        for (fault, part) in faults {
            let span = setting.value.start + part.start..setting.value.start + part.end;
            findings.add(&BAD_COLOR, || {
                let problem = bad_color(map, setting.key, fault, span);
                if is_only_fault { problem } else { problem.fix(None) }
            });
        }
    }
}

/// A right line for the key, to show in a help.
pub fn sample_line(key: Key) -> String {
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

fn missing_value(map: &Map, setting: &Setting) -> Problem {
    let written_key = &map.text[setting.key_span.clone()];
    let message = format!("`{written_key}` has no value");
    let mut sample = sample_line(setting.key);
    if setting.is_declared {
        sample.replace_range(..setting.key.name().len(), written_key);
    }
    let help = format!("write the value on the same line, as in `{sample}`");
    Problem::new(setting.span(), message, help)
}

fn bad_resolution(setting: &Setting, value: &str) -> Problem {
    let message = format!("{} is not a width and a height", quoted(value));
    let help = "write two whole numbers above 0 with a space between, as in `R 1280 720`, or remove the line";
    Problem::new(setting.value.clone(), message, help)
}

/// `span` is the part of the value that is at fault.
fn bad_color(map: &Map, key: Key, fault: ColorFault, span: Span) -> Problem {
    let text = &map.text[span.clone()];
    let part = quoted(text);
    let problem = |message: &str, help: &str| Problem::new(span.clone(), message, help);
    let fixable = |message: &str, help: &str, replacement: &str| {
        problem(message, help).fix(Fix::safe(help, vec![Edit::new(span.clone(), replacement)]))
    };
    let usual_help = &format!("write red, green and blue, each from 0 to 255, as in `{}`", sample_line(key));
    match fault {
        ColorFault::Hex(color) => {
            let message = format!("{part} is a hex colour, and a map takes three numbers");
            fixable(&message, &format!("write `{color}`"), &color.to_string())
        }
        ColorFault::TrailingComma => fixable("unexpected comma after the colour", "remove the comma", ""),
        ColorFault::Gap => problem("expected a number here; is there an extra comma?", usual_help),
        ColorFault::NotANumber if text.starts_with('+') => {
            problem(&format!("{part} has a sign"), "remove the `+`")
        }
        ColorFault::NotANumber => problem(&format!("{part} is not a whole number from 0 to 255"), usual_help),
        ColorFault::NoComma => problem(&format!("expected a comma before {part}"), usual_help),
        ColorFault::Over255 => problem(&format!("{part} is more than 255"), usual_help),
        ColorFault::TooFew(count) => {
            problem(&format!("this colour has {}, and needs 3", counted(count, "number")), usual_help)
        }
        ColorFault::Extra if text.starts_with(['#', '/']) => {
            problem("a comment follows the colour", "move the comment to a line of its own")
        }
        ColorFault::Extra => {
            let help = "remove it; a line has one setting, and a colour is only red, green and blue";
            problem(&format!("unexpected {part} after the colour's three numbers"), help)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;

    #[test]
    fn a_comment_after_a_color_is_named_as_one() {
        for line in ["F 1,2,3 // sand", "F 1,2,3 # sand, dry"] {
            assert_eq!(helps(line), ["move the comment to a line of its own"]);
        }
    }
}
