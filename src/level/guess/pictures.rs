//! Finds the line that names a cell's picture.

use super::assumption::Assumption;
use super::keys::{PICTURE_EVIDENCE, names_an_image, unknown_lines};
use super::trial::Trial;
use super::words::{is_for_the_screen, role_in, role_of_prefix, words_of};
use crate::format::cub::{self, Key, KeyMeaning, KeyName, Kind, Map, Role};
use crate::format::texture::is_visible;

/// More keys than this that differ only in their last character are a font or an animation.
const MAX_FAMILY_SIZE: usize = 12;
const MAX_FRAMES: usize = 256;

pub(super) struct PictureLine<'a> {
    pub name: KeyName,
    value: &'a str,
    /// False if the file is missing, so that no guess has declared the key yet.
    pub is_found: bool,
}

impl PictureLine<'_> {
    fn path(&self) -> &str {
        cub::file_spans(self.value, 0..self.value.len())
            .first()
            .map_or(self.value, |span| &self.value[span.clone()])
    }

    fn file_name(&self) -> &str {
        self.path().rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// What the key says that the picture is, or else its file's name, or else its folder's.
    pub fn role(&self) -> Option<Role> {
        let from_folder = || {
            // Many projects keep all their pictures in `sprites`.
            let folder = self.path().rsplit(['/', '\\']).nth(1)?;
            role_in(folder).filter(|&role| role != Role::Prop)
        };
        let from_prefix = || role_of_prefix(self.prefix_and_symbol()?.0);
        role_in(self.name.as_str())
            .or_else(|| role_in(self.file_name()))
            .or_else(from_prefix)
            .or_else(from_folder)
    }

    /// Whether the picture has a background that is not drawn: transparent, or pure black in its top corners.
    pub fn is_cut_out(&self, trial: &dyn Trial) -> bool {
        let Some(image) = trial.texture(self.path()).picture().map(|picture| picture.samples()) else {
            return false;
        };
        let is_black = |texel: u32| texel << u8::BITS == 0;
        image.texels.iter().any(|&texel| !is_visible(texel))
            || is_black(image.texels[0])
                && is_black(image.texels[image.width - 1])
                && !image.texels.iter().copied().all(is_black)
    }

    /// The rest of the key, and a character that stands apart in it, as in `B_X`, `SP G`, `WALL2` or `2NO`.
    fn prefix_and_symbol(&self) -> Option<(&str, char)> {
        if let [digit @ b'0'..=b'9', b'A'..=b'Z' | b'_', ..] = self.name.as_str().as_bytes() {
            return Some((&self.name.as_str()[1..], char::from(*digit)));
        }
        let symbol = self.name.as_str().chars().next_back()?;
        let prefix = self.name.as_str().strip_suffix(symbol)?;
        let is_alike =
            |last: char| if symbol.is_ascii_digit() { last.is_ascii_digit() } else { last.is_alphanumeric() };
        (!prefix.ends_with(is_alike)).then_some((prefix, symbol))
    }

    fn first_word(&self) -> Option<String> {
        words_of(self.name.as_str()).into_iter().next()
    }

    /// Gives the kind this picture. Returns the key's declaration if there is none yet, so that the missing file is
    /// reported, and no stand-in hides it.
    pub fn link(&self, kind: &mut Kind, trial: &dyn Trial) -> Option<Assumption> {
        kind.key = Some(self.name);
        if let Some(picture) = trial.texture(self.path()).picture() {
            kind.frames = self.frames_in_strip(picture.size).unwrap_or(1) as u32;
        }
        (!self.is_found).then(|| Assumption::key(self.name, KeyMeaning::Picture, PICTURE_EVIDENCE))
    }

    /// A wide picture is a strip of frames. A number after the path may be their count, or the width of one.
    fn frames_in_strip(&self, [width, height]: [usize; 2]) -> Option<usize> {
        let numbers = self.value.split([' ', '\t', ',']).filter_map(|word| word.parse::<usize>().ok());
        let numbers = numbers.filter(|&number| number > 0 && width % number == 0 && width >= 2 * height);
        let squares = (width % height == 0 && width >= 3 * height).then_some(width / height);
        let is_likely = |&count: &usize| {
            (2..=MAX_FRAMES).contains(&count) && (height / 2..=height * 3 / 2).contains(&(width / count))
        };
        numbers.flat_map(|number| [number, width / number]).chain(squares).find(is_likely)
    }
}

/// The lines of a map that name a picture with a key of the project's own.
pub(super) struct PictureLines<'a>(Vec<PictureLine<'a>>);

impl<'a> PictureLines<'a> {
    /// The map must have been read with the guessed keys.
    pub fn of(map: &'a Map) -> Self {
        let mut lines = Vec::new();
        for setting in &map.settings {
            if let Key::Picture(name) = setting.key {
                lines.push(PictureLine { name, value: &map.text[setting.value.clone()], is_found: true });
            }
        }
        for line in unknown_lines(map).into_iter().filter(|line| names_an_image(line.value)) {
            lines.push(PictureLine { name: line.name, value: line.value, is_found: false });
        }
        Self(lines)
    }

    /// The line whose key is the symbol, or ends in it.
    pub fn naming(&self, symbol: char, is_wall: bool) -> Option<&PictureLine<'a>> {
        let names_it = |line: &&PictureLine| {
            let Some((prefix, _)) = line.prefix_and_symbol().filter(|&(_, last)| last == symbol) else {
                return false;
            };
            let relatives = self.0.iter().filter_map(PictureLine::prefix_and_symbol);
            let family: Vec<char> =
                relatives.filter(|&(other, _)| other == prefix).map(|(_, last)| last).collect();
            // `0` and `1` are floor and wall. So keys that count from there are for walls, or are frames.
            let is_counted = family.contains(&'0') || family.contains(&'1');
            let suits =
                if is_wall { line.role() != Some(Role::Prop) } else { line.role() == Some(Role::Wall) };
            let is_own_word = prefix.is_empty() || prefix.ends_with(' ');
            is_own_word
                || family.len() <= MAX_FAMILY_SIZE && !is_for_the_screen(prefix) && (!is_counted || suits)
        };
        self.0.iter().filter(names_it).min_by_key(|line| line.name.as_str().len())
    }

    /// The picture of a shut door, among the lines that name none of these symbols.
    pub fn for_any_door(&self, symbols: &[char]) -> Option<&PictureLine<'a>> {
        let doors = self.spare(symbols).filter(|line| line.role() == Some(Role::Door));
        doors.min_by_key(|line| {
            format!("{} {}", line.name.as_str(), line.file_name()).to_ascii_uppercase().contains("OPEN")
        })
    }

    /// The line that plainly belongs to a thing: the only one with its initial, or the only thing's picture for the only thing.
    ///
    /// `symbols` are all the guessed cells.
    pub fn for_thing(&self, symbol: char, is_only_thing: bool, symbols: &[char]) -> Option<&PictureLine<'a>> {
        let is_for_a_thing = |line: &&PictureLine| {
            let is_on_screen = is_for_the_screen(line.name.as_str()) || is_for_the_screen(line.file_name());
            !is_on_screen && line.role().is_none_or(|role| role == Role::Prop)
        };
        let lines: Vec<&PictureLine> = self.spare(symbols).filter(is_for_a_thing).collect();
        let has_initial = |word: &String| word.starts_with(symbol.to_ascii_uppercase());
        let tests: [&dyn Fn(&PictureLine) -> bool; 4] = [
            &|line| line.first_word().as_ref().is_some_and(has_initial),
            &|line| words_of(line.name.as_str()).iter().any(has_initial) && line.role().is_some(),
            &|line| words_of(line.file_name()).first().is_some_and(has_initial),
            &|line| is_only_thing && line.role().is_some(),
        ];
        tests.into_iter().find_map(|test| {
            let mut matching = lines.iter().copied().filter(|line| test(line));
            let first = matching.next()?;
            // `IMP_WALK` and `IMP_ATTACK` are one thing.
            matching.all(|other| other.first_word() == first.first_word()).then_some(first)
        })
    }

    fn spare(&self, symbols: &[char]) -> impl Iterator<Item = &PictureLine<'a>> {
        // A key such as `B_X` is for its own cell, even in a map that has none.
        let is_for_a_cell = |line: &PictureLine| {
            line.prefix_and_symbol().is_some_and(|(prefix, last)| {
                if last.is_ascii_digit() {
                    symbols.contains(&last)
                        && self.naming(last, false).is_some_and(|other| other.name == line.name)
                } else {
                    !prefix.is_empty() || symbols.contains(&last)
                }
            })
        };
        self.0.iter().filter(move |line| line.is_found && !is_for_a_cell(line))
    }
}
