//! Changes a kind of cell, or adds a section, in a project file's text. Comments and layout stay as they are.

use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

use super::parse::{MAPS, pattern_of_heading};
use super::{FILE_NAME, FileLocation, Project};
use crate::cub::{BOM, Role};

const CELLS: &str = "cells";

pub struct KindToDeclare<'a> {
    pub symbol: char,
    /// A kind that is declared already keeps the role that it has.
    pub role: Role,
    /// The path starts from the project file's folder.
    pub texture: Option<&'a str>,
}

/// `map_path` leads from the project file's folder to the map. An error says what is wrong with the file.
pub fn with_kind(text: &str, map_path: &str, kind: &KindToDeclare) -> Result<String, String> {
    require_no_mistake(text)?;
    let without_bom = text.trim_start_matches(BOM);
    let mut document: DocumentMut =
        without_bom.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
    let name = kind.symbol.to_string();
    let cells = cells_that_decide(&mut document, map_path, &name).ok_or("`cells` is no table")?;
    match cells.get_mut(&name) {
        Some(declaration) => set_texture(declaration, kind.texture),
        None => _ = cells.insert(&name, new_declaration(kind)),
    }

    let mut new_text = document.to_string();
    if text.contains("\r\n") {
        new_text = new_text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    new_text.insert_str(0, &text[..text.len() - without_bom.len()]);
    require_no_mistake(&new_text)?;
    Ok(new_text)
}

/// Adds these lines under a heading for one map. If the file has that heading already, it stays as it is.
pub fn with_section(text: &str, map_path: &str, lines: &str) -> Result<String, String> {
    require_no_mistake(text)?;
    let mut pattern = String::new();
    for character in map_path.chars() {
        if "[]{}!?".contains(character) {
            pattern.push('\\');
        }
        pattern.push(character);
    }
    let heading = format!("[{MAPS}.{}]", Value::from(pattern));
    if text.contains(&heading) {
        return Ok(text.into());
    }
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let separator = if text.is_empty() { "" } else { "\n" };
    let new_text = text.to_owned() + &format!("{separator}{heading}\n{lines}\n").replace('\n', line_end);
    require_no_mistake(&new_text)?;
    Ok(new_text)
}

fn require_no_mistake(text: &str) -> Result<(), String> {
    let location = FileLocation { path: FILE_NAME.into(), label: FILE_NAME.into() };
    match Project::parse(text.as_bytes(), &location) {
        Ok(_) => Ok(()),
        Err(broken) => Err(format!("line {}: {}", broken.problem().start.line, broken.problem().message)),
    }
}

/// The cells of the last section that declares the kind for this map, or else those for every map.
fn cells_that_decide<'a>(
    document: &'a mut DocumentMut,
    map_path: &str,
    name: &str,
) -> Option<&'a mut dyn TableLike> {
    let mut deciding_heading = None;
    for (heading, section) in
        document.get(MAPS).and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter)
    {
        let declares_it = section.get(CELLS).is_some_and(|cells| cells.get(name).is_some());
        if declares_it && fast_glob::glob_match(pattern_of_heading(heading), map_path) {
            deciding_heading = Some(heading.to_owned());
        }
    }
    match deciding_heading {
        Some(heading) => document[MAPS][&heading][CELLS].as_table_like_mut(),
        None => cells_for_every_map(document),
    }
}

fn cells_for_every_map(document: &mut DocumentMut) -> Option<&mut dyn TableLike> {
    if !document.contains_key(CELLS) {
        // Comments at the end of the file belong to what is above them, so the new table follows them.
        let closing_comments = document.trailing().as_str().unwrap_or_default().to_owned();
        let mut cells = toml_edit::Table::new();
        if !closing_comments.trim().is_empty() {
            cells.decor_mut().set_prefix(format!("{}\n\n", closing_comments.trim_end()));
            document.set_trailing("");
        }
        document.insert(CELLS, Item::Table(cells));
    }
    document[CELLS].as_table_like_mut()
}

fn new_declaration(kind: &KindToDeclare) -> Item {
    if kind.texture.is_none() && kind.role != Role::SolidProp {
        return toml_edit::value(kind.role.name());
    }
    let mut table = InlineTable::new();
    table.insert("is", kind.role.name().into());
    if kind.role == Role::SolidProp {
        table.insert("solid", true.into());
    }
    if let Some(texture) = kind.texture {
        table.insert("texture", texture.into());
    }
    toml_edit::value(table)
}

fn set_texture(declaration: &mut Item, texture: Option<&str>) {
    if let Some(role) = declaration.as_str().map(Value::from)
        && texture.is_some()
    {
        replace_value(declaration, InlineTable::from_iter([("is", role)]).into());
    }
    let Some(table) = declaration.as_table_like_mut() else {
        return;
    };
    match (texture, table.get_mut("texture")) {
        (Some(texture), Some(old)) => {
            replace_value(old, texture.into());
            return;
        }
        (Some(texture), None) => _ = table.insert("texture", toml_edit::value(texture)),
        (None, _) => _ = table.remove("texture"),
    }
    // The space before the closing brace belongs to the value that was last.
    if let Some(inline_table) = declaration.as_inline_table_mut()
        && !inline_table.to_string().trim().contains('\n')
    {
        inline_table.fmt();
    }
}

/// The comment after the value stays.
fn replace_value(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn declare(text: &str, role: Role, texture: Option<&str>) -> String {
        with_kind(text, "maps/a.cub", &KindToDeclare { symbol: '5', role, texture }).unwrap()
    }

    fn with_moss(text: &str) -> String {
        declare(text, Role::Wall, Some("moss.png"))
    }

    const MOSS: &str = "5 = { is = \"wall\", texture = \"moss.png\" }";

    #[test]
    fn a_new_kind_is_one_new_line() {
        assert_eq!(with_moss(""), format!("[cells]\n{MOSS}\n"));
        assert_eq!(declare("", Role::Door, None), "[cells]\n5 = \"door\"\n");
        assert_eq!(declare("", Role::SolidProp, None), "[cells]\n5 = { is = \"prop\", solid = true }\n");
        let before = "# Ours.\n[cells] # all\nL   = 'prop' # a lamp\n";
        assert_eq!(with_moss(&format!("{before}\n[look]\n")), format!("{before}{MOSS}\n\n[look]\n"));
        assert_eq!(
            with_moss("strict = true\n# The end.\n"),
            format!("strict = true\n# The end.\n\n[cells]\n{MOSS}\n")
        );
    }

    #[test]
    fn a_new_texture_changes_only_that_value() {
        for text in [
            "[cells]\n# Mossy.\n5 = {is='wall',texture=\"old.png\" } # green\n",
            "\u{feff}[cells.5]\r\nis = 'wall'\r\ntexture = \"old.png\" # green\r\n",
            "cells.5.is = 'wall'\ncells.5.texture = \"old.png\"\n",
        ] {
            assert_eq!(with_moss(text), text.replace("old.png", "moss.png"));
        }
    }

    #[test]
    fn a_kind_gains_and_loses_its_texture() {
        let textured = with_moss("[cells]\n5 = \"wall\" # green\n");
        assert_eq!(textured, format!("[cells]\n{MOSS} # green\n"));
        let plain = declare(&textured, Role::Wall, None);
        assert_eq!(plain, "[cells]\n5 = { is = \"wall\" } # green\n");
        assert_eq!(with_moss(&plain), textured);
    }

    #[test]
    fn the_section_that_decides_for_the_map_is_the_one_that_changes() {
        let sections = |second: &str| {
            format!(
                "[cells]\n5 = 'door'\n[maps.'maps/*'.cells]\n{second}\n[maps.'other/*'.cells]\n5 = 'item'\n"
            )
        };
        assert_eq!(with_moss(&sections("5 = \"wall\"")), sections(MOSS));
    }

    #[test]
    fn a_file_with_a_mistake_is_left_alone() {
        let kind = KindToDeclare { symbol: '5', role: Role::Wall, texture: None };
        assert!(with_kind("\nstrikt = true", "a.cub", &kind).unwrap_err().starts_with("line 2: `strikt`"));
    }
}
