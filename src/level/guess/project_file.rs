//! Writes a guess as a project file, with the evidence for each line in a comment.

use super::assumption::{Assumption, Claim};
use super::together::ProjectGuess;
use crate::check::counted;
use crate::format::cub::{Kind, printable};
use crate::level::project::{heading_for, key_meaning_name};

const HEADER: &str = "\
# What this project adds to the .cub format.
# `cub3d init` guessed it from the maps, so check it and edit it as needed.
";
const STRICT_HINT: &str = "\
# To allow only what the subject has, plus these additions, uncomment the next line.
# strict = true
";

/// A claim with the comment that goes above it.
struct CommentedClaim<'a> {
    claim: &'a Claim,
    comment: String,
}

/// Returns the text of the file. `map_paths` are relative to its folder, with forward slashes.
pub fn project_file_text(guess: &ProjectGuess, map_paths: &[String]) -> String {
    let mut shared_claims = Vec::new();
    for shared in &guess.shared {
        let mut comment = format!("In {}, {}.", map_paths[shared.map_indices[0]], shared.assumption.evidence);
        if shared.map_indices.len() > 1 {
            comment +=
                &format!(" The same is true in {}.", counted(shared.map_indices.len() - 1, "more map"));
        }
        shared_claims.push(CommentedClaim { claim: &shared.assumption.claim, comment });
    }
    let mut text = HEADER.to_owned() + STRICT_HINT + &section_text("", &shared_claims);

    for (map_guess, path) in guess.maps.iter().zip(map_paths) {
        if !map_guess.opens || map_guess.assumptions.is_empty() {
            continue;
        }
        let heading = format!("maps.{}", toml_name(&heading_for(path)));
        let claims: Vec<CommentedClaim> = map_guess.assumptions.iter().map(comment_for_one_map).collect();
        text += &format!("\n[{heading}]\n");
        text += &section_text(&format!("{heading}."), &claims);
    }
    text
}

/// Turns on `strict` in the output of `project_file_text`. `root` is relative to the file's folder.
pub fn with_strict(text: &str, root: &str) -> String {
    let lines =
        format!("strict = true\n# Your engine is run from this folder.\nroot = {}\n", toml_string(root));
    text.replacen(STRICT_HINT, &lines, 1)
}

fn comment_for_one_map(assumption: &Assumption) -> CommentedClaim<'_> {
    CommentedClaim { claim: &assumption.claim, comment: format!("In this map, {}.", assumption.evidence) }
}

/// Returns one section. `heading_prefix` goes before `keys` and `cells` in their headings.
fn section_text(heading_prefix: &str, claims: &[CommentedClaim]) -> String {
    let mut settings = String::new();
    let mut keys = String::new();
    let mut cells = String::new();
    let mut allowed_names = Vec::new();
    let mut allow_comments = String::new();
    for CommentedClaim { claim, comment } in claims {
        let comment = format!("# {}\n", printable(comment));
        match claim {
            Claim::TabWidth(width) => settings += &format!("{comment}tab-width = {width}\n"),
            Claim::SpacedCells => settings += &format!("{comment}spaced-cells = true\n"),
            Claim::InnerSpaceIsFloor => settings += &format!("{comment}inner-space = \"floor\"\n"),
            Claim::InnerSpaceIsWall => settings += &format!("{comment}inner-space = \"wall\"\n"),
            Claim::RepeatedKeys => settings += &format!("{comment}repeated-keys = true\n"),
            Claim::NumberedWalls => settings += &format!("{comment}numbered-walls = true\n"),
            Claim::Allow(rule) => {
                allow_comments += &comment;
                allowed_names.push(toml_string(rule.name));
            }
            Claim::Key(key) => {
                let meaning = toml_string(key_meaning_name(key.meaning));
                keys += &format!("{comment}{} = {meaning}\n", toml_name(key.name.as_str()));
            }
            Claim::Cell(cell) => {
                cells += &format!("{comment}{} = {}\n", toml_name(&cell.symbol.to_string()), value_for(cell));
            }
        }
    }
    if !allowed_names.is_empty() {
        settings += &format!("{allow_comments}allow = [{}]\n", allowed_names.join(", "));
    }
    let mut text = String::new();
    if !settings.is_empty() {
        text += &format!("\n{settings}");
    }
    if !keys.is_empty() {
        text += &format!("\n[{heading_prefix}keys]\n{keys}");
    }
    if !cells.is_empty() {
        text += &format!("\n[{heading_prefix}cells]\n{cells}");
    }
    text
}

fn value_for(cell: &Kind) -> String {
    let role = cell.role.name();
    let Some(key) = cell.key else { return format!("\"{role}\"") };
    let frames = if cell.frames > 1 { format!(", frames = {}", cell.frames) } else { String::new() };
    format!("{{ is = \"{role}\", key = {}{frames} }}", toml_string(key.as_str()))
}

fn toml_name(name: &str) -> String {
    toml_edit::Key::new(name).to_string()
}

fn toml_string(text: &str) -> String {
    toml::Value::from(text).to_string()
}
