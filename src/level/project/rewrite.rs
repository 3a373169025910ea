//! Changes values in a TOML text, and leaves every other byte as it is.
//!
//! `toml_edit` is used only to find spans. Its own writer reorders dotted keys and changes line ends.

use toml::{Table, Value};
use toml_edit::{Item, Key, TableLike};

use super::kind_fields::KIND_FIELDS;
use super::tables::{MAPS, ROLE, is_kind, parsable, read_table, within_section};
use crate::format::cub::{self, BOM, Span};

/// The text with the fewest changes that give it these values. The text must be valid TOML.
pub(super) fn rewrite(text: &str, wanted: &Table) -> String {
    let mut text = text.to_owned();
    let old = read_table(&text);
    change_table(&mut text, &[], &old, wanted);
    text
}

fn change_table(text: &mut String, path: &[&str], old: &Table, new: &Table) {
    for (name, value) in new {
        if old.get(name) != Some(value) {
            change_value(text, &[path, &[name]].concat(), old.get(name), value);
        }
    }
    for name in old.keys().filter(|name| !new.contains_key(*name)) {
        while let Some(span) = Layout::of(text).span_to_remove(&[path, &[name]].concat()) {
            text.replace_range(span, "");
        }
    }
}

fn change_value(text: &mut String, path: &[&str], old: Option<&Value>, new: &Value) {
    let layout = Layout::of(text);
    let pair = layout.pairs.iter().find(|pair| pair.path == path);
    let is_written_short = pair.is_some_and(|pair| !text[pair.value.clone()].starts_with('{'));
    // A new kind or fog is one line. A new section, `cells`, `keys` or `look` has a line for each entry.
    let is_spread = old.is_some()
        || within_section(path).len() <= 1
        || layout.containers.iter().any(|it| it.path == path);
    if let Value::Table(new) = new
        && is_spread
        && !is_written_short
    {
        change_table(text, path, old.and_then(Value::as_table).unwrap_or(&Table::new()), new);
        return;
    }
    let value = match new {
        Value::Table(kind) if is_kind(path) && kind.len() == 1 => kind.get(ROLE).unwrap_or(new).to_string(),
        Value::Table(kind) if is_kind(path) => in_the_usual_order(kind).to_string(),
        Value::Array(elements) => pair
            .and_then(|pair| list_with_the_same_layout(&text[pair.value.clone()], elements))
            .unwrap_or_else(|| new.to_string()),
        _ => new.to_string(),
    };
    match pair {
        Some(pair) => text.replace_range(pair.value.clone(), &value),
        None => *text = layout.with_new_pair(path, &value),
    }
}

fn in_the_usual_order(kind: &Table) -> Value {
    let mut fields = Vec::from_iter(kind.clone());
    fields.sort_by_key(|(name, _)| KIND_FIELDS.iter().position(|field| field.info.name == name));
    Table::from_iter(fields).into()
}

/// Rewrites a list with one element on each line. An element keeps its spelling, and the comments above and beside it.
///
/// Returns `None` for a list that has no comments and has elements side by side.
fn list_with_the_same_layout(old_list: &str, elements: &[Value]) -> Option<String> {
    const START: &str = "list = ";
    let text = format!("{START}{old_list}");
    let document = toml_edit::Document::parse(parsable(&text)).ok()?;
    let spans = Vec::from_iter(document["list"].as_array()?.iter().filter_map(toml_edit::Value::span));
    let gap_starts = [START.len() + 1].into_iter().chain(spans.iter().map(|span| span.end));
    let gap_ends = spans.iter().map(|span| span.start).chain([text.len() - 1]);
    let gaps = Vec::from_iter(gap_starts.zip(gap_ends).map(|(start, end)| without_comma(&text[start..end])));
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|line_end| text.contains(line_end))?;
    if !gaps.iter().all(|gap| gap.contains(line_end)) && !gaps.iter().any(|gap| gap.contains('#')) {
        return None;
    }
    // A gap holds the rest of one element's line, and then the comments and the indent before the next.
    let halves = Vec::from_iter(gaps.iter().map(|gap| split_after_first_line(gap)));
    let before = |index: usize| halves[index].map_or("  ", |(_, before)| before);
    let after = |gap: usize| halves[gap].map_or("", |(after, _)| after);
    let indent =
        before(spans.len().saturating_sub(1)).rsplit(['\n', '\r']).next().filter(|_| !spans.is_empty());
    let old = read_table(&text);
    let old_elements = old["list"].as_array()?;

    let mut list = format!("[{}{line_end}", after(0));
    for (index, element) in elements.iter().enumerate() {
        let same = old_elements.iter().position(|old| old == element);
        let written = same.map_or_else(|| element.to_string(), |same| text[spans[same].clone()].into());
        let replaces_one = old_elements.get(index).is_some_and(|old| !elements.contains(old));
        list += &match same.or(replaces_one.then_some(index)) {
            Some(old) => format!("{}{written},{}{line_end}", before(old), after(old + 1)),
            None => format!("{}{written},{line_end}", indent.unwrap_or("  ")),
        };
    }
    Some(list + halves[spans.len()].map_or("", |(_, before)| before) + "]")
}

/// Line ends may be mixed within one list.
fn split_after_first_line(text: &str) -> Option<(&str, &str)> {
    let line = cub::lines(text).next().filter(cub::Line::has_line_end)?;
    Some((&text[line.span], &text[line.next..]))
}

/// Removes the comma between two elements of a list, but none within a comment.
fn without_comma(gap: &str) -> String {
    let mut result = String::new();
    for line in gap.split_inclusive(['\n', '\r']) {
        let (blanks, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        result += &(blanks.replace(',', "") + comment);
    }
    result
}

/// A place that holds `name = value` pairs.
struct Container {
    path: Vec<String>,
    form: Form,
}

enum Form {
    /// The lines above the first heading.
    Top,
    /// The lines under the heading that starts at this offset.
    Heading(usize),
    /// An inline table, whose opening brace is at this offset.
    Inline(usize),
}

struct Pair {
    /// The names from the top of the file down.
    path: Vec<String>,
    /// The offset of the last part of its name.
    name_start: usize,
    value: Span,
    container: usize,
}

/// The position of every table and pair in one text.
struct Layout<'a> {
    text: &'a str,
    containers: Vec<Container>,
    /// In the order of the text.
    pairs: Vec<Pair>,
}

impl<'a> Layout<'a> {
    fn of(text: &'a str) -> Self {
        let top = Container { path: Vec::new(), form: Form::Top };
        let mut layout = Self { text, containers: vec![top], pairs: Vec::new() };
        if let Ok(document) = toml_edit::Document::parse(parsable(text)) {
            layout.add_table(document.as_table(), &[], 0);
        }
        layout.pairs.sort_by_key(|pair| pair.value.start);
        layout
    }

    fn add_table(&mut self, table: &dyn TableLike, path: &[String], container: usize) {
        for (name, item) in table.iter() {
            let path = [path, &[name.into()]].concat();
            let span = item.span().unwrap_or_default();
            let form = match item {
                Item::Table(table) if !table.is_implicit() && !table.is_dotted() => {
                    Some(Form::Heading(span.start))
                }
                _ if item.as_table_like().is_some_and(|table| table.is_dotted()) || item.is_table() => None,
                _ => {
                    let name_start = table.key(name).and_then(Key::span).unwrap_or_default().start;
                    self.pairs.push(Pair { path: path.clone(), name_start, value: span.clone(), container });
                    item.is_inline_table().then_some(Form::Inline(span.start))
                }
            };
            let Some(inner) = item.as_table_like() else { continue };
            let mut inner_container = container;
            if let Some(form) = form {
                inner_container = self.containers.len();
                self.containers.push(Container { path: path.clone(), form });
            }
            self.add_table(inner, &path, inner_container);
        }
    }

    fn with_new_pair(&self, path: &[&str], value: &str) -> String {
        let shared =
            |other: &[String]| other.iter().zip(path).take_while(|(one, other)| one == *other).count();
        let holders = self.containers.iter().enumerate().filter(|(_, it)| shared(&it.path) == it.path.len());
        let (index, container) = holders.max_by_key(|(_, it)| it.path.len()).expect("the top holds all");
        let siblings = || self.pairs.iter().filter(|pair| pair.container == index);
        let nearest = siblings().max_by_key(|pair| shared(&pair.path));
        let line = format!("{} = {value}", dotted(&path[container.path.len()..]));

        let offset = match (&container.form, nearest) {
            (Form::Inline(_), Some(_)) => {
                let end = siblings().next_back().map_or(0, |last| last.value.end);
                return self.with_insert(end, &format!(", {line}"));
            }
            (&Form::Inline(brace), None) => return self.with_insert(brace + 1, &format!(" {line} ")),
            (_, Some(pair)) => self.end_of_line(pair.value.end),
            (&Form::Heading(start), None) => self.end_of_line(start),
            (Form::Top, None) => self.start_of_settings(),
        };
        let heading_length = if path[0] == MAPS { 2 } else { 1 }.min(path.len() - 1);
        let has_its_heading =
            nearest.map_or(container.path.len(), |pair| shared(&pair.path)) >= heading_length;
        if !has_its_heading {
            return self.with_new_heading(path, heading_length, value);
        }
        let text = self.with_lines(offset, &[&line]);
        // TOML forbids a dotted name for a table that headings have made, as `[cells.5]` makes `cells`.
        if parsable(&text).parse::<Table>().is_err() {
            return self.with_new_heading(path, path.len() - 1, value);
        }
        text
    }

    fn with_new_heading(&self, path: &[&str], heading_length: usize, value: &str) -> String {
        let heading = format!("[{}]", dotted(&path[..heading_length]));
        let line = format!("{} = {value}", dotted(&path[heading_length..]));
        let needs_a_gap = cub::lines(self.text).last().is_some_and(|last| !last.span.is_empty());
        self.with_lines(self.text.len(), &["", &heading, &line][usize::from(!needs_a_gap)..])
    }

    /// The offset is the start of a line, or the end of the text.
    fn with_lines(&self, offset: usize, lines: &[&str]) -> String {
        let first_line = cub::lines(self.text).next().filter(cub::Line::has_line_end);
        let line_end = first_line.map_or("\n", |line| &self.text[line.span.end..line.next]);
        if self.start_of_line(offset) < offset {
            return self.with_insert(offset, &[line_end, &lines.join(line_end)].concat());
        }
        self.with_insert(offset, &[&lines.join(line_end), line_end].concat())
    }

    fn with_insert(&self, offset: usize, text: &str) -> String {
        [&self.text[..offset], text, &self.text[offset..]].concat()
    }

    /// The next part of the text to take out so that nothing is left at this path.
    fn span_to_remove(&self, path: &[&str]) -> Option<Span> {
        let is_within = |other: &[String]| other.get(..path.len()).is_some_and(|start| start == path);
        let Some(pair) = self.pairs.iter().find(|pair| is_within(&pair.path)) else {
            let heading = self.containers.iter().find(|container| is_within(&container.path))?;
            let Form::Heading(start) = heading.form else { return None };
            return Some(self.start_of_line(start)..self.end_of_line(start));
        };
        let Form::Inline(brace) = self.containers[pair.container].form else {
            return Some(self.start_of_line(pair.name_start)..self.end_of_line(pair.value.end));
        };
        let is_earlier =
            |other: &&Pair| other.container == pair.container && other.value.end < pair.value.end;
        let previous_end = self.pairs.iter().rfind(is_earlier).map(|previous| previous.value.end);
        let start = self.skip_filler(previous_end.unwrap_or(brace + 1));
        let next = self.skip_filler(pair.value.end);
        // The comma after the pair goes with it. The last pair takes the one before it, unless a comment lies between.
        if !self.text[next..].starts_with('}') || self.text[pair.value.end..next].contains(',') {
            let rest = self.text[pair.value.end..next].trim_start().trim_start_matches([',', ' ']);
            return Some(start..next - rest.len());
        }
        let previous_end = previous_end.filter(|&end| !self.text[end..start].contains('#'));
        Some(previous_end.unwrap_or(start)..pair.value.end)
    }

    /// Skips blanks, commas and comments.
    fn skip_filler(&self, mut offset: usize) -> usize {
        loop {
            match self.text.as_bytes().get(offset) {
                Some(b' ' | b'\t' | b'\r' | b'\n' | b',') => offset += 1,
                Some(b'#') => offset = self.end_of_line(offset),
                _ => return offset,
            }
        }
    }

    /// Where the first setting goes in a file that has none: above the first heading and that heading's comment.
    fn start_of_settings(&self) -> usize {
        let mut start = self.start_of_line(0);
        for line in cub::lines(self.text) {
            match self.text[line.span].trim_start().chars().next() {
                None => start = line.next,
                Some('#') => {}
                Some(_) => return start,
            }
        }
        self.text.len()
    }

    fn start_of_line(&self, offset: usize) -> usize {
        let top = if self.text.starts_with(BOM) { BOM.len() } else { 0 };
        self.text[..offset].rfind(['\n', '\r']).map_or(top, |end| end + 1)
    }

    /// The offset after the line end.
    fn end_of_line(&self, offset: usize) -> usize {
        offset + cub::lines(&self.text[offset..]).next().map_or(0, |line| line.next)
    }
}

pub(super) fn dotted(path: &[&str]) -> String {
    Vec::from_iter(path.iter().map(|&name| Key::new(name).to_string())).join(".")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const MOSS: &str = "5 = { is = \"wall\", texture = \"moss.png\" }";

    #[track_caller]
    fn assert_rewrites(before: &str, after: &str) {
        assert_eq!(rewrite(before, &read_table(after)), after);
    }

    #[test]
    fn a_new_kind_is_one_new_line() {
        assert_rewrites("", &format!("[cells]\n{MOSS}\n"));
        assert_rewrites(
            "strict = true\r\n# The end.",
            "strict = true\r\n# The end.\r\n\r\n[cells]\r\n5 = \"door\"",
        );
        let top = "# Ours.\n[cells] # all\nL   = 'prop' # a lamp\n";
        assert_rewrites(&format!("{top}\n[look]\n"), &format!("{top}{MOSS}\n\n[look]\n"));
        assert_rewrites("cells = { 6 = 'prop' }", "cells = { 6 = 'prop', 5 = \"door\" }");
    }

    #[test]
    fn a_new_kind_has_its_fields_in_the_usual_order() {
        let wanted = read_table("cells.5 = { texture = 'moss.png', is = 'wall' }");
        assert_eq!(rewrite("", &wanted), format!("[cells]\n{MOSS}\n"));
    }

    #[test]
    fn dotted_names_keep_their_order() {
        let text = |new: &str| {
            format!("cells.6 = 'prop'\ntitle = 'A'\ncells.7 = 'item'\n{new}look.fog.distance = 9\n")
        };
        assert_rewrites(&text(""), &text("cells.5 = \"door\"\n"));
    }

    #[test]
    fn a_new_value_changes_only_itself() {
        for text in [
            "[cells]\n# Mossy.\n5 = {is='wall',texture=\"old.png\" } # green\n",
            "\u{feff}[cells.5]\r\nis = 'wall'\ntexture = \"old.png\" # green\r\n",
            "cells.5.is = 'wall'\rcells.5.texture = \"old.png\"\r",
        ] {
            assert_rewrites(text, &text.replace("old.png", "moss.png"));
        }
        assert_rewrites("[cells]\n5 = \"wall\" # green\n", &format!("[cells]\n{MOSS} # green\n"));
    }

    #[test]
    fn a_removed_value_takes_only_its_own_comma() {
        let after = "cells.5 = { is = 'prop', solid = true } # ours\n";
        for place in ["is =", "solid"] {
            assert_rewrites(&after.replace(place, &format!("frames = 2, {place}")), after);
        }
        assert_rewrites(&after.replace(" }", ", frames = 2 }"), after);
    }

    #[test]
    fn a_list_with_a_line_for_each_element_keeps_its_comments() {
        assert_rewrites(
            "exclude = [ # ours\r\n\t'a', # one\r\n\t# two\r\n\t'b' # last\r\n]",
            "exclude = [ # ours\r\n\t# two\r\n\t'b', # last\r\n\t\"c\",\r\n\t'a', # one\r\n]",
        );
        assert_rewrites("exclude = [\n'a', 'b'\n]", "exclude = [\"b\"]");
    }

    #[test]
    fn a_list_in_any_other_layout_keeps_its_comments_too() {
        let after = "exclude = [\n  'b', # two, too\n  'a', # one\n]";
        assert_rewrites("exclude = ['a', # one\n  'b' # two, too\n]", after);
        assert_rewrites("exclude = [\n  'a' # one\n  ,'b' # two, too\n]", after);
        assert_rewrites("exclude = [\r\t'a', # one\r\t'b']", "exclude = [\r\t'b',\r\t'a', # one\r]");
    }

    const LAYOUTS: [&str; 7] = [
        "",
        "# only a comment",
        "title = 'A' # one\ncells.5.is = 'wall'\nstrict = true\ncells.5.frames = 2\nlook.fog.distance = 3\n",
        "\u{feff}# top\r\n\r\n# kinds\r\n[cells.5]\r\nis = 'wall'\r\n[maps.'a.cub'.cells.6]\r\nis = 'prop'\r\n[maps.'a.cub']",
        "cells = { 5 = 'wall', 6.is = 'prop', 6.frames = 3 }\nmaps = { 'a.cub' = {}, b = { title = 'B' } }",
        "[cells]\n5 = {\n  frames = 2, # two\n  is = 'wall', # a, b }\n}\n[maps]\n'a.cub'.cells.6 = 'door'\n[look.fog]\n",
        "[maps.'a.cub'.look.fog]\ndistance = 2\n[maps.b]\ncells.5 = 'item'\n[cells]\n[look]\nfog = {}\n",
    ];

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn any_layout_takes_any_values(layouts in prop::collection::vec(prop::sample::select(&LAYOUTS[..]), 2..5)) {
            let mut text = layouts[0].to_owned();
            for layout in &layouts[1..] {
                let wanted = read_table(layout);
                text = rewrite(&text, &wanted);
                prop_assert!(parsable(&text).parse::<Table>().is_ok(), "{text}");
                prop_assert_eq!(read_table(&text), wanted, "{}", text);
            }
        }
    }
}
