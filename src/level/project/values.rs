//! Reads single TOML values, with a clear message for each mistake.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::mistake::{Mistake, quoted};
use super::pattern::{BadPattern, Pattern};
use crate::format::cub::{Rgb, Span, printable};

const MAX_SENTENCE_CHARACTERS: usize = 200;

pub(super) const BACKSLASH_HELP: &str =
    "between double quotes a backslash starts an escape; write paths with `/`, as in \"textures/wall.png\"";

/// One `name = value` of the file.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub name: &'a str,
    pub name_span: Span,
    pub value: &'a Spanned<DeValue<'a>>,
    /// The folder of the project file, from which its paths start.
    pub folder: &'a Path,
}

/// The entries of a table, in file order.
pub(super) fn entries_of<'a>(table: &'a DeTable<'a>, folder: &'a Path) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for (name, value) in table {
        entries.push(Entry { name: name.get_ref(), name_span: name.span(), value, folder });
    }
    entries.sort_by_key(|entry| entry.name_span.start);
    entries
}

impl<'a> Entry<'a> {
    pub fn mistake(&self, message: impl Into<String>, help: impl Into<String>) -> Mistake {
        Mistake::new(self.value.span(), message, help)
    }

    pub fn mistake_in_name(&self, message: impl Into<String>, help: impl Into<String>) -> Mistake {
        Mistake::new(self.name_span.clone(), message, help)
    }

    fn expected(&self, expectation: &str, example: &str) -> Mistake {
        self.mistake(
            format!("{} must be {expectation}", quoted(self.name)),
            format!("for example, `{example}`"),
        )
    }

    pub fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn table(&self) -> Result<Vec<Self>, Mistake> {
        let table =
            self.value.get_ref().as_table().ok_or_else(|| self.expected("a table", "{ name = value }"))?;
        Ok(entries_of(table, self.folder))
    }

    /// Each element is given the name of the list.
    pub fn list(&self, example: &str) -> Result<Vec<Self>, Mistake> {
        let elements = self.value.get_ref().as_array().ok_or_else(|| self.expected("a list", example))?;
        Ok(elements.iter().map(|value| Self { value, ..self.clone() }).collect())
    }

    pub fn boolean(&self) -> Result<bool, Mistake> {
        self.value
            .get_ref()
            .as_bool()
            .ok_or_else(|| self.expected("`true` or `false`, with no quotes", "true"))
    }

    pub fn text(&self) -> Result<&'a str, Mistake> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("text in quotes", "\"text\""))
    }

    /// Reads text for the screen, and makes it safe to print.
    pub fn shown_text(&self, max_characters: usize) -> Result<String, Mistake> {
        let text = self.text()?;
        if text.chars().count() > max_characters {
            let message =
                format!("{} is longer than the limit of {max_characters} characters", quoted(self.name));
            return Err(self.mistake(message, "shorten it"));
        }
        Ok(printable(text))
    }

    pub fn sentence(&self) -> Result<String, Mistake> {
        self.shown_text(MAX_SENTENCE_CHARACTERS)
    }

    pub fn whole_number(&self, range: RangeInclusive<u32>) -> Result<u32, Mistake> {
        if let Some(integer) = self.value.get_ref().as_integer()
            && let Ok(number) = u32::from_str_radix(integer.as_str(), integer.radix())
            && range.contains(&number)
        {
            return Ok(number);
        }
        let bounds = format!("from {} to {}", range.start(), range.end());
        let message = format!("{} must be a whole number {bounds}", quoted(self.name));
        Err(self.mistake(message, format!("write a number {bounds}, with no quotes")))
    }

    pub fn positive_number(&self) -> Result<f64, Mistake> {
        let number = match self.value.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => self.whole_number(0..=u32::MAX).ok().map(f64::from),
        };
        match number {
            Some(number) if number > 0.0 && number.is_finite() => Ok(number),
            _ => Err(self.expected("a number above 0", "14")),
        }
    }

    pub fn color(&self) -> Result<Rgb, Mistake> {
        const EXAMPLE: &str = "[255, 200, 120]";
        let [red, green, blue] = &self.list(EXAMPLE)?[..] else {
            return Err(self.expected("three numbers: red, green and blue", EXAMPLE));
        };
        Ok(Rgb([red.channel()?, green.channel()?, blue.channel()?]))
    }

    fn channel(&self) -> Result<u8, Mistake> {
        Ok(self.whole_number(0..=u8::MAX.into())? as u8)
    }

    /// Reads one of some words, in any letter case. `what` is the sort of word, as in "rule".
    pub fn choice<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Result<T, Mistake> {
        let word = self.text()?;
        if let Some((_, choice)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())) {
            return Ok(*choice);
        }
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        Err(Mistake::unknown_name(self.value.span(), word, what, &names))
    }

    /// Reads a pattern, which is the name of a section or the text of a value.
    pub fn pattern(&self, written: &str, span: Span) -> Result<Pattern, Mistake> {
        if written.contains(char::is_control) {
            let message = "this pattern has a backslash that is read as a control character";
            return Err(Mistake::new(span, message, BACKSLASH_HELP));
        }
        Pattern::new(written).map_err(|fault| match fault {
            BadPattern::Syntax(why) => {
                let help = "for example, \"levels/*.cub\" or \"**/hell-{1,2}.cub\"";
                Mistake::new(span, format!("invalid pattern {}: {why}", quoted(written)), help)
            }
            BadPattern::TooManyBraces => {
                let message = format!("{} has more than the limit of 32 pairs of braces", quoted(written));
                Mistake::new(span, message, "write `*` or `[0-9]` in place of some of them")
            }
            BadPattern::TooManyChoices => {
                let message = format!(
                    "the braces of {} expand to more than the limit of 4,096 patterns",
                    quoted(written)
                );
                Mistake::new(span, message, "write `*` or `[0-9]` in place of some of them")
            }
        })
    }

    pub fn path(&self) -> Result<PathBuf, Mistake> {
        let written = self.text()?;
        // TOML reads the `\t` of "textures\tile.png" as a tab.
        if written.contains(char::is_control) {
            return Err(
                self.mistake("this path has a backslash that is read as a control character", BACKSLASH_HELP)
            );
        }
        if written.is_empty() {
            return Err(
                self.mistake("this path is empty", "write a path from this file's folder, which is \".\"")
            );
        }
        Ok(self.folder.join(written.replace('\\', "/")).components().collect())
    }
}
