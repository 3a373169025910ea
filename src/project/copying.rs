//! Gives the copy of a map what the project file says about the original.

use toml_edit::{DocumentMut, Item, Key, TableLike};

use super::parse::{MAPS, pattern_of_heading};
use crate::cub::BOM;

/// The lines for a section of the copy's own. There are none if the original's sections hold for it already.
///
/// Both paths start from the project file's folder.
pub fn lines_for_a_copy(text: &str, original_path: &str, copy_path: &str) -> Option<String> {
    let document: DocumentMut = text.trim_start_matches(BOM).parse().ok()?;
    let mut lines = Lines::default();
    let mut copy_lacks_a_section = false;
    for (heading, section) in document.get(MAPS)?.as_table_like()?.iter() {
        let pattern = pattern_of_heading(heading);
        if fast_glob::glob_match(&pattern, original_path) {
            copy_lacks_a_section |= !fast_glob::glob_match(&pattern, copy_path);
            lines.add_section(section.as_table_like()?);
        }
    }
    if !copy_lacks_a_section {
        return None;
    }
    let lines: Vec<String> = lines.0.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    Some(lines.join("\n"))
}

/// Each is a name, such as `cells.5`, and a value.
#[derive(Default)]
struct Lines(Vec<(String, String)>);

impl Lines {
    fn add_section(&mut self, section: &dyn TableLike) {
        for (name, item) in section.iter() {
            let Some(table) = item.as_table_like() else {
                self.set(name.into(), item);
                continue;
            };
            for (inner_name, inner_item) in table.iter() {
                self.set(format!("{name}.{}", Key::new(inner_name)), inner_item);
            }
        }
    }

    /// Of two sections, the later wins.
    fn set(&mut self, name: String, item: &Item) {
        let Ok(value) = item.clone().into_value() else { return };
        self.0.retain(|(earlier_name, _)| *earlier_name != name);
        self.0.push((name, value.decorated("", "").to_string().replace("\r\n", "\n")));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::{FILE_NAME, FileLocation, Project, with_section};

    #[test]
    fn a_copy_gets_all_that_is_declared_for_the_original_however_that_is_written() {
        for text in [
            "[maps.'a.cub']\ntitle = 'A' # ours\nlook.ambient = [1, 2, 3]\ncells.'$' = { is = 'item' }\n",
            "[maps.'a.cub'.cells.5]\r\nis = 'wall' # moss\r\n[maps.'a.cub'.look.fog]\r\ndistance = 9\r\n",
            "[maps.'a*']\ncells.5.is = 'wall'\ncells.6 = 'prop'\n[maps.'*']\ncells.5 = 'door'\n",
        ] {
            let lines = lines_for_a_copy(text, "a.cub", "b.cub").unwrap();
            let new_text = with_section(text, "b.cub", &lines).unwrap();
            let location = FileLocation { path: FILE_NAME.into(), label: FILE_NAME.into() };
            let project = Project::parse(new_text.as_bytes(), &location).unwrap();
            assert_eq!(project.declarations_for(Some("b.cub")), project.declarations_for(Some("a.cub")));
            assert!(new_text.starts_with(text));
        }
    }

    #[test]
    fn a_copy_that_the_same_sections_hold_for_needs_no_lines() {
        for text in ["cells.5 = 'wall'", "[maps.'*.cub']\ncells.5 = 'wall'\n[maps.'c.cub']\ntitle = 'C'"] {
            assert_eq!(lines_for_a_copy(text, "a.cub", "b.cub"), None);
        }
    }
}
