//! What holds for all that is printed about a user's file.

use crate::check::output::Format;
use crate::format::cub::printable;

const COLOR_CODE_START: &str = "\x1b[";

/// Nothing in the text makes a terminal or a CI log act, except that it may have line ends.
#[track_caller]
pub fn assert_printable(text: &str) {
    for line in text.split('\n') {
        assert_eq!(line, printable(line));
    }
}

/// `output_in` returns one file's part of the output of `check`, which lists `problem_count` problems.
pub fn assert_sound_in_every_format(problem_count: usize, output_in: impl Fn(Format) -> String) {
    let full = output_in(Format::Full);
    let short = output_in(Format::Short);
    let json = output_in(Format::Json);
    let github = output_in(Format::Github);
    for output in [without_colors(&full), short.clone(), json.clone()] {
        assert_printable(&output);
        assert_eq!(count_commands_to_github(&output), 0, "{output}");
    }
    assert_printable(&github);
    assert_eq!(count_commands_to_github(&github), problem_count, "{github}");

    let file: serde_json::Value = serde_json::from_str(&json).expect("the output is JSON");
    assert_eq!(file["problems"].as_array().map(Vec::len), Some(problem_count));
    let note_count = file["unlisted"].as_object().map_or(0, serde_json::Map::len);
    assert_eq!(short.lines().count(), problem_count + note_count, "{short}");
}

/// A further excerpt starts with `:::`, but no command has a name that starts with a colon.
fn count_commands_to_github(output: &str) -> usize {
    output
        .lines()
        .map(str::trim_start)
        .filter(|line| line.starts_with("::") && !line.starts_with(":::"))
        .count()
}

/// Any other escape code stays.
fn without_colors(output: &str) -> String {
    let mut pieces = output.split(COLOR_CODE_START);
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let after_numbers = piece.trim_start_matches(|next: char| next.is_ascii_digit() || next == ';');
        text += after_numbers.strip_prefix('m').unwrap_or(COLOR_CODE_START);
    }
    text
}
