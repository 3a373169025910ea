//! Rules about the file as a whole.

use std::char::REPLACEMENT_CHARACTER;
use std::ops::ControlFlow;

use crate::check::problem::WHOLE_FILE;
use crate::check::rule::{ERROR, WARNING};
use crate::check::wording::quoted;
use crate::check::{Example, Findings, Problem, Rule, RuleInput};
use crate::format::cub::{BOM, Encoding, Map};

pub static FILE_NAME: Rule = Rule {
    name: "file-name",
    levels: ERROR,
    summary: "the file's name does not end in `.cub`",
    explanation: "The subject requires cub3D to refuse a map with any other extension. Some editors add `.txt`, and \
        some file managers hide it.",
    fix: None,
    wrong: Example::Name("level.cub.txt"),
    right: Example::Name("level.cub"),
};

pub static TOO_LARGE: Rule = Rule {
    name: "too-large",
    levels: ERROR,
    summary: "a map, a texture or a puzzle exceeds a limit",
    explanation: "A map file may have 32 MiB, 32,768 cells a side and 16,777,216 cells in all. A texture may have \
        128 MiB, 8,192 pixels a side and 10,000 frames, with 67,108,864 pixels in all of them. A level's \
        textures together may have 20,000 paths and take 768 MiB of memory. These limits also apply with `--allow` and \
        `--edit`. A level may have 32 tokens; with more, it opens only in the editor.",
    fix: None,
    wrong: Example::Described("a corridor 40,000 cells long", || corridor(40_000)),
    right: Example::Described("a corridor 30,000 cells long", || corridor(30_000)),
};

fn corridor(length: usize) -> Vec<u8> {
    let wall = "1".repeat(length);
    let floor = "0".repeat(length - "1E1".len());
    format!("{wall}\n1E{floor}1\n{wall}\n").into()
}

pub static EMPTY_FILE: Rule = Rule {
    name: "empty-file",
    levels: ERROR,
    summary: "the file is empty, or has only white space",
    explanation: "A map needs six settings and then its rows. `cub3d new PATH` writes a small one to start from.",
    fix: None,
    wrong: Example::File(""),
    right: Example::File(SMALLEST_MAP),
};

const SMALLEST_MAP: &str =
    "NO wall.xpm\nSO wall.xpm\nWE wall.xpm\nEA wall.xpm\nF 90,80,70\nC 130,200,230\n\n111\n1N1\n111";

pub static MISSING_MAP: Rule = Rule {
    name: "missing-map",
    levels: ERROR,
    summary: "no line looks like a row of the map",
    explanation: "Rows are made of `1` for a wall and `0` for floor. A line in which half or more of the \
        characters are something else is not a row, unless it starts with a digit and has only known cells. A line \
        with a `/` or a comma is not a row either.",
    fix: None,
    wrong: Example::Map("###\n#N#\n###"),
    right: Example::Map("111\n1N1\n111"),
};

pub static ENCODING: Rule = Rule {
    name: "encoding",
    levels: WARNING,
    summary: "some bytes are not UTF-8",
    explanation: "Each such byte is read as the replacement character, U+FFFD, so a path that holds one \
        finds no texture. Saving the text would lose those bytes, so neither `--fix` nor the editor \
        overwrites the file.",
    fix: None,
    wrong: Example::Described("the comment `# café`, saved as Latin-1", || {
        b"# caf\xe9\n111\n1N1\n111".into()
    }),
    right: Example::Described("the same, saved as UTF-8", || "# café\n111\n1N1\n111".into()),
};

/// Breaks when the other rules would only say the same again.
pub fn check(input: &RuleInput, findings: &mut Findings) -> ControlFlow<()> {
    let map = input.map;
    if map.is_binary() {
        findings.add(&MISSING_MAP, not_text);
        return ControlFlow::Break(());
    }
    if let Some(name) = input.file_name
        && !name.to_ascii_lowercase().ends_with(".cub")
    {
        findings.add(&FILE_NAME, || wrong_name(name));
        // This is some other sort of file, such as an XPM or C source, and each of its lines would be a problem.
        if findings.is_enabled(&FILE_NAME) && !map.has_a_wall_setting() {
            return ControlFlow::Break(());
        }
    }
    if let Some(oversize) = map.oversize {
        findings
            .add(&TOO_LARGE, || Problem::of_file(oversize.to_string(), "split the map into smaller levels"));
        return ControlFlow::Break(());
    }
    if map.text.trim_start_matches(BOM).trim().is_empty() {
        let help = "write six settings and a map, or start from the one that `cub3d new PATH` makes";
        findings.add(&EMPTY_FILE, || Problem::of_file("the file is empty", help));
        return ControlFlow::Break(());
    }
    if map.rows.is_empty() {
        findings.add(&MISSING_MAP, no_rows);
    }
    if map.encoding == Encoding::Undecodable {
        findings.add(&ENCODING, || undecodable_byte(map));
    }
    ControlFlow::Continue(())
}

fn wrong_name(name: &str) -> Problem {
    let stem = name.split('.').find(|part| !part.is_empty()).unwrap_or("level");
    let message = format!("the name {} does not end in `.cub`", quoted(name));
    let help = format!("rename the file, for example to {}", quoted(&format!("{stem}.cub")));
    Problem::of_file(message, help)
}

fn not_text() -> Problem {
    Problem::of_file("this is not a text file", "if it is a map, save it as plain text in UTF-8")
}

fn no_rows() -> Problem {
    let help = "below the settings, draw rows of `1` for wall and `0` for floor, with one of `N`, `S`, `E` or `W` \
        for the player";
    Problem::of_file("there is no map: no line looks like a row of cells", help)
}

fn undecodable_byte(map: &Map) -> Problem {
    let span = match map.text.find(REPLACEMENT_CHARACTER) {
        Some(start) => start..start + REPLACEMENT_CHARACTER.len_utf8(),
        None => WHOLE_FILE,
    };
    Problem::new(span, "this byte is not UTF-8", "save the file as UTF-8")
}
