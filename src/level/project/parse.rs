//! Reads a whole project file, and checks the rules that span several lines.

use std::char::REPLACEMENT_CHARACTER;
use std::collections::HashSet;
use std::path::Path;

use toml::de::DeTable;

use super::declarations::{MapsSection, picture_key};
use super::fields::{SECTION_FIELDS, TOP_FIELDS, read_fields};
use super::mistake::{Mistake, quoted};
use super::pattern::Pattern;
use super::tables::MAPS;
use super::values::{BACKSLASH_HELP, Entry, entries_of};
use super::{BrokenFile, Declarations, FileLocation, Project};
use crate::format::cub::{self, BOM, Dialect, Encoding, KeyName, MAX_DECLARED_KINDS};

pub const MAX_FILE_BYTES: u64 = 1 << 20;

impl Project {
    pub fn parse(bytes: &[u8], location: &FileLocation) -> Result<Self, BrokenFile> {
        let (text, encoding) = cub::decode(bytes);
        Self::parse_text(&text, encoding, location)
    }

    /// A packed page calls only this, and so holds no tables of encodings.
    pub(super) fn parse_text(
        text: &str,
        encoding: Encoding,
        location: &FileLocation,
    ) -> Result<Self, BrokenFile> {
        let text = with_plain_line_ends(text);
        let project =
            reject_lost_bytes(&text, encoding).and_then(|()| read_project(&text, location.folder()));
        project.map_err(|mistake| BrokenFile::new(location, text.clone(), mistake))
    }
}

/// The text that the spans of mistakes refer to.
pub(super) fn with_plain_line_ends(text: &str) -> String {
    text.trim_start_matches(BOM).replace("\r\n", "\n").replace('\r', "\n")
}

/// Rejects a byte that is not UTF-8, which would silently change a path, a cell or a title. Comment lines may have one.
fn reject_lost_bytes(text: &str, encoding: Encoding) -> Result<(), Mistake> {
    if encoding != Encoding::Undecodable {
        return Ok(());
    }
    for line in cub::lines(text) {
        let content = &text[line.span.clone()];
        if !content.trim_start().starts_with('#')
            && let Some(offset) = content.find(REPLACEMENT_CHARACTER)
        {
            let start = line.span.start + offset;
            let span = start..start + REPLACEMENT_CHARACTER.len_utf8();
            return Err(Mistake::new(span, "this byte is not UTF-8", "save the file as UTF-8"));
        }
    }
    Ok(())
}

fn read_project(text: &str, folder: &Path) -> Result<Project, Mistake> {
    let document = DeTable::parse(text).map_err(|error| describe_syntax_error(text, &error))?;
    let mut project = Project::default();
    let mut top_entries = Vec::new();
    let mut section_entries = Vec::new();
    for entry in entries_of(document.get_ref(), folder) {
        if entry.name == MAPS {
            section_entries = entry.table()?;
        } else if let Some(field) = TOP_FIELDS.iter().find(|field| field.info.name == entry.name) {
            (field.read)(&mut project, &entry)?;
        } else {
            reject_unknown_top_name(&entry)?;
            top_entries.push(entry);
        }
    }

    read_fields(&mut project.for_every_map, &top_entries, SECTION_FIELDS)?;
    let mut cell_entries = cells_among(&top_entries)?;
    for section in &section_entries {
        let pattern = read_pattern(section)?;
        let entries = section.table()?;
        let mut declarations = Declarations::default();
        read_fields(&mut declarations, &entries, SECTION_FIELDS)?;
        cell_entries.extend(cells_among(&entries)?);
        project.for_some_maps.push(MapsSection { heading: section.name.into(), pattern, declarations });
    }
    check_count_of_kinds(&cell_entries)?;
    check_keys_of_cells(&cell_entries, &project)?;
    Ok(project)
}

fn reject_unknown_top_name(entry: &Entry) -> Result<(), Mistake> {
    let mut names: Vec<&str> = SECTION_FIELDS.iter().map(|field| field.info.name).collect();
    names.extend(TOP_FIELDS.iter().map(|field| field.info.name).chain([MAPS]));
    if names.contains(&entry.name) {
        return Ok(());
    }
    let mut mistake = Mistake::unknown_name(entry.name_span.clone(), entry.name, "setting", &names);
    if entry.name.chars().count() == 1 {
        mistake.help = "a cell goes under the heading `[cells]`, and a key under `[keys]`".into();
    }
    Err(mistake)
}

fn describe_syntax_error(text: &str, error: &toml::de::Error) -> Mistake {
    let span = error.span().unwrap_or(0..0);
    let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
    let line_start = text[..span.start].rfind('\n').map_or(0, |offset| offset + 1);
    let line = text[line_start..].lines().next().unwrap_or_default().trim_ascii_start();
    let starts_with_sign =
        line.starts_with(|first: char| !first.is_ascii_alphanumeric() && !"[\"'".contains(first));
    let help = if text.contains('\0') {
        "save the file as UTF-8"
    } else if line.contains(|character: char| character.is_whitespace() && !character.is_ascii()) {
        "this line has an unusual space, such as a no-break space; replace it with a plain one"
    } else if line.starts_with("```") {
        "remove this line, which only marks an example in Markdown"
    } else if line.contains(['“', '”', '‘', '’']) {
        "write straight quotes, \"like these\", in place of the curly ones"
    } else if starts_with_sign && line.contains('=') {
        "put quotes around a name that is not a plain letter or digit, as in `\"$\" = \"item\"`"
    } else if line.contains('\\') {
        BACKSLASH_HELP
    } else if line.starts_with("[maps") {
        "give each pattern one heading, with quotes around it, as in `[maps.\"levels/*.cub\"]`"
    } else {
        "write each line as in `name = \"text\"`, `name = 4` or `[heading]`, and each name once"
    };
    Mistake::new(span, format!("this is not valid TOML: {}", error.message()), help)
}

fn read_pattern(section: &Entry) -> Result<Pattern, Mistake> {
    if !section.is_table() {
        let message = format!("{} needs a heading that says which maps it is for", quoted(section.name));
        return Err(section.mistake_in_name(message, "write one as in `[maps.\"levels/*.cub\"]`"));
    }
    section.pattern(section.name, section.name_span.clone())
}

fn cells_among<'a>(entries: &[Entry<'a>]) -> Result<Vec<Entry<'a>>, Mistake> {
    match entries.iter().find(|entry| entry.name == "cells") {
        Some(cells) => cells.table(),
        None => Ok(Vec::new()),
    }
}

/// The limit is on the whole file, so that it holds whichever sections a map matches.
fn check_count_of_kinds(cells: &[Entry]) -> Result<(), Mistake> {
    let mut symbols = HashSet::new();
    for cell in cells {
        symbols.insert(cell.name);
        if symbols.len() > MAX_DECLARED_KINDS {
            let message =
                format!("the file declares more than the limit of {MAX_DECLARED_KINDS} kinds of cells");
            return Err(
                cell.mistake_in_name(message, "remove some, or give some maps a project file of their own")
            );
        }
    }
    Ok(())
}

/// A cell's `key` must be built in, or declared somewhere in the file.
fn check_keys_of_cells(cells: &[Entry], project: &Project) -> Result<(), Mistake> {
    let dialect_of =
        |declarations: &Declarations| Dialect { keys: declarations.keys.clone(), ..Dialect::default() };
    let top = dialect_of(&project.for_every_map);
    let mut sections: Vec<Dialect> =
        project.for_some_maps.iter().map(|section| dialect_of(&section.declarations)).collect();
    sections.retain(|section| !section.keys.is_empty());
    // One section may ignore a key that names a picture in other maps.
    let names_a_picture = |name: KeyName| {
        let mut declaring = sections.iter().filter(|section| section.declared_key(name.as_str()).is_some());
        picture_key(name, &top).is_some() || declaring.any(|section| picture_key(name, section).is_some())
    };
    for cell in cells.iter().filter(|cell| cell.is_table()) {
        let Some(key) = cell.table()?.into_iter().find(|entry| entry.name == "key") else { continue };
        let word = key.text()?;
        if KeyName::new(word).is_some_and(names_a_picture) {
            continue;
        }
        let keys = top.keys.iter().chain(sections.iter().flat_map(|section| &section.keys));
        let names: Vec<&str> = keys.map(|key| key.name.as_str()).collect();
        let mut mistake = Mistake::unknown_name(key.value.span(), word, "key for a picture", &names);
        let declaration = format!("under `[keys]`, write `{word} = \"picture\"`");
        let has_other_names = !names.is_empty() && !names.contains(&word);
        mistake.help =
            if has_other_names { format!("{} Or {declaration}", mistake.help) } else { declaration };
        return Err(mistake);
    }
    Ok(())
}
