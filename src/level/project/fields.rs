//! Every name that a project file can have. The parser and the JSON Schema are both made from these tables.

use std::num::NonZeroU8;

use super::mistake::{Mistake, quoted};
use super::schema::Shape;
use super::tables::{EXCLUDE, INHERIT, ROLE};
use super::values::Entry;
use super::{Declarations, Project};
use crate::check::{RULES, Rule};
use crate::format::cub::{
    DeclaredKey, InnerSpace, Key, KeyMeaning, KeyName, Kind, KindTexture, Legend, Role, printable,
};

pub(super) const MAX_TAB_WIDTH: u32 = 16;
pub(super) const MAX_FRAMES: u32 = 256;
pub(super) const MAX_KEYS: usize = 200;
const MAX_SHOWN_CHARACTERS: usize = 200;

pub(super) const INNER_SPACES: [(&str, InnerSpace); 2] =
    [("void", InnerSpace::Void), ("floor", InnerSpace::Floor)];

pub(super) const ROLES: [(&str, Role); 5] = [
    ("wall", Role::Wall),
    ("floor", Role::Floor),
    ("door", Role::Door),
    ("item", Role::Item),
    ("prop", Role::Prop),
];

pub(super) const KEY_MEANINGS: [(&str, KeyMeaning); 10] = [
    ("north", KeyMeaning::North),
    ("south", KeyMeaning::South),
    ("west", KeyMeaning::West),
    ("east", KeyMeaning::East),
    ("floor", KeyMeaning::Floor),
    ("ceiling", KeyMeaning::Ceiling),
    ("door", KeyMeaning::Door),
    ("item", KeyMeaning::Item),
    ("picture", KeyMeaning::Picture),
    ("ignored", KeyMeaning::Ignored),
];

/// The word for the meaning in a project file.
pub fn key_meaning_name(meaning: KeyMeaning) -> &'static str {
    let entry = KEY_MEANINGS.iter().find(|(_, other)| *other == meaning);
    entry.expect("every meaning has a name").0
}

/// One name of a table, which is read into a `T`.
pub(super) struct Field<T> {
    pub name: &'static str,
    pub description: &'static str,
    pub shape: Shape,
    pub read: fn(&mut T, &Entry) -> Result<(), Mistake>,
}

pub(super) fn read_fields<T>(target: &mut T, entries: &[Entry], fields: &[Field<T>]) -> Result<(), Mistake> {
    for entry in entries {
        let Some(field) = fields.iter().find(|field| field.name == entry.name) else {
            let names: Vec<&str> = fields.iter().map(|field| field.name).collect();
            reject_misplaced_setting(entry)?;
            return Err(Mistake::unknown_name(entry.name_span.clone(), entry.name, "setting", &names));
        };
        (field.read)(target, entry)?;
    }
    Ok(())
}

/// In TOML a line belongs to the last heading above it, which surprises those who add one at the end.
fn reject_misplaced_setting(entry: &Entry) -> Result<(), Mistake> {
    if TOP_FIELDS.iter().any(|field| field.name == entry.name) {
        let message = format!("{} cannot stand under a heading", quoted(entry.name));
        return Err(entry.mistake_in_name(message, "move it above the first `[heading]`"));
    }
    if !SECTION_FIELDS.iter().any(|field| field.name == entry.name) {
        return Ok(());
    }
    let message = format!("{} stands under a heading that it does not belong to", quoted(entry.name));
    Err(entry
        .mistake_in_name(message, "move it above the first `[heading]`, or straight under a `[maps]` one"))
}

/// The settings that stand only at the top of the file.
pub(super) static TOP_FIELDS: [Field<Project>; 1] = [Field {
    name: EXCLUDE,
    description: "Patterns of the maps and folders that `cub3d check` skips when it searches a folder.",
    shape: Shape::Patterns,
    read: |project, entry| {
        for element in entry.list("[\"maps/bad\"]")? {
            project.exclude.push(element.pattern(element.text()?, element.value.span())?);
        }
        Ok(())
    },
}];

/// The settings that can stand at the top of the file, and in a `[maps]` section.
pub(super) static SECTION_FIELDS: [Field<Declarations>; 12] = [
    Field {
        name: "strict",
        description: "Accept only the current subject, and what this file declares.",
        shape: Shape::Boolean,
        read: |section, entry| store(&mut section.strict, entry.boolean()),
    },
    Field {
        name: "allow",
        description: "The rules whose problems are dropped.",
        shape: Shape::Rules,
        read: read_allowed_rules,
    },
    Field {
        name: "root",
        description: "The folder that the project's own engine is run from. Textures are tried from there first.",
        shape: Shape::Path,
        read: |section, entry| store(&mut section.root, entry.path()),
    },
    Field {
        name: "tab-width",
        description: "The number of columns from one tab stop to the next, in a map's rows.",
        shape: Shape::CountUpTo(MAX_TAB_WIDTH),
        read: read_tab_width,
    },
    Field {
        name: "spaced-cells",
        description: "Whether a map may have a space between each two cells, as in the 2019 edition.",
        shape: Shape::Boolean,
        read: |section, entry| store(&mut section.spaced_cells, entry.boolean()),
    },
    Field {
        name: "inner-space",
        description: "What a space is where it does not join the outside.",
        shape: Shape::InnerSpace,
        read: |section, entry| {
            store(&mut section.inner_space, entry.choice("meaning of a space", &INNER_SPACES))
        },
    },
    Field {
        name: "title",
        description: "The name of the level.",
        shape: Shape::Text,
        read: |section, entry| store(&mut section.title, read_shown_text(entry)),
    },
    Field {
        name: "goal",
        description: "The sentence that tells the player what to collect.",
        shape: Shape::Text,
        read: |section, entry| store(&mut section.goal, read_shown_text(entry)),
    },
    Field { name: "keys", description: "The project's own keys.", shape: Shape::Keys, read: read_keys },
    Field { name: "cells", description: "The project's own cells.", shape: Shape::Cells, read: read_cells },
    Field {
        name: "look",
        description: "Light and fog.",
        shape: Shape::Look,
        read: |section, entry| read_fields(section, &entry.table()?, &LOOK_FIELDS),
    },
    Field {
        name: INHERIT,
        description: "With false, a section's maps take nothing from the lines above it.",
        shape: Shape::Boolean,
        read: |section, entry| store(&mut section.inherit, entry.boolean()),
    },
];

pub(super) static LOOK_FIELDS: [Field<Declarations>; 2] = [
    Field {
        name: "ambient",
        description: "The colour of the light that is everywhere.",
        shape: Shape::Color,
        read: |section, entry| store(&mut section.lighting.ambient, entry.color()),
    },
    Field {
        name: "fog",
        description: "What far things fade into.",
        shape: Shape::Fog,
        read: |section, entry| read_fields(section, &entry.table()?, &FOG_FIELDS),
    },
];

pub(super) static FOG_FIELDS: [Field<Declarations>; 2] = [
    Field {
        name: "color",
        description: "The colour of the fog.",
        shape: Shape::Color,
        read: |section, entry| store(&mut section.lighting.fog_color, entry.color()),
    },
    Field {
        name: "distance",
        description: "How many cells away the fog hides everything.",
        shape: Shape::PositiveNumber,
        read: |section, entry| store(&mut section.lighting.fog_distance, entry.positive_number()),
    },
];

pub(super) static CELL_FIELDS: [Field<Kind>; 7] = [
    Field {
        name: ROLE,
        description: "What the cell is. An item is collected, and a prop stands there.",
        shape: Shape::Role,
        // It is read before the others, which depend on it.
        read: |_, _| Ok(()),
    },
    Field {
        name: "texture",
        description: "The cell's picture, from this file's folder.",
        shape: Shape::Path,
        read: |kind, entry| entry.path().map(|path| kind.texture = KindTexture::File(path)),
    },
    Field {
        name: "key",
        description: "The key with which each map names the cell's picture.",
        shape: Shape::Text,
        read: |kind, entry| store(&mut kind.key, key_name(entry.text()?, entry)),
    },
    Field {
        name: "solid",
        description: "Whether a prop blocks the player's way.",
        shape: Shape::Boolean,
        read: read_solid,
    },
    Field {
        name: "frames",
        description: "How many frames of an animation the picture holds.",
        shape: Shape::CountUpTo(MAX_FRAMES),
        read: |kind, entry| entry.whole_number(1..=MAX_FRAMES).map(|frames| kind.frames = frames),
    },
    Field {
        name: "columns",
        description: "How many frames stand in one row of the picture. By default all do.",
        shape: Shape::CountUpTo(MAX_FRAMES),
        read: |kind, entry| store(&mut kind.columns, entry.whole_number(1..=MAX_FRAMES)),
    },
    Field {
        name: "light",
        description: "The colour of the light that the cell gives.",
        shape: Shape::Color,
        read: |kind, entry| store(&mut kind.light, entry.color()),
    },
];

fn store<T>(slot: &mut Option<T>, value: Result<T, Mistake>) -> Result<(), Mistake> {
    *slot = Some(value?);
    Ok(())
}

fn read_allowed_rules(section: &mut Declarations, entry: &Entry) -> Result<(), Mistake> {
    let choices: Vec<(&str, &'static Rule)> = RULES.iter().map(|&rule| (rule.name, rule)).collect();
    for element in entry.list("[\"open-area\"]")? {
        section.allow.push(element.choice("rule", &choices)?);
    }
    Ok(())
}

fn read_tab_width(section: &mut Declarations, entry: &Entry) -> Result<(), Mistake> {
    section.tab_width = NonZeroU8::new(entry.whole_number(1..=MAX_TAB_WIDTH)? as u8);
    Ok(())
}

fn read_shown_text(entry: &Entry) -> Result<String, Mistake> {
    let text = entry.text()?;
    if text.chars().count() > MAX_SHOWN_CHARACTERS {
        let message =
            format!("this {} is longer than the limit of {MAX_SHOWN_CHARACTERS} characters", entry.name);
        return Err(entry.mistake(message, "shorten it"));
    }
    Ok(printable(text))
}

fn read_keys(section: &mut Declarations, table: &Entry) -> Result<(), Mistake> {
    for entry in table.table()? {
        reject_misplaced_setting(&entry)?;
        let key = DeclaredKey {
            name: key_name(entry.name, &entry)?,
            meaning: entry.choice("meaning of a key", &KEY_MEANINGS)?,
        };
        if let Some(standard) = Key::spelled(entry.name).filter(|key| key.is_standard())
            && standard != key.key_for_color()
        {
            let message =
                format!("{} is {}, and cannot be redefined", quoted(entry.name), standard.meaning());
            return Err(entry.mistake_in_name(message, "remove the line"));
        }
        if section.keys.len() == MAX_KEYS {
            let message = format!("the file declares more than the limit of {MAX_KEYS} keys");
            return Err(entry.mistake_in_name(message, "remove some"));
        }
        section.declare_key(key);
    }
    Ok(())
}

fn key_name(word: &str, entry: &Entry) -> Result<KeyName, Mistake> {
    KeyName::new(word).ok_or_else(|| {
        let help =
            format!("a key is one word of at most {} bytes that starts no comment", KeyName::MAX_BYTES);
        entry.mistake_in_name(format!("{} cannot be a key", quoted(word)), help)
    })
}

fn read_cells(section: &mut Declarations, table: &Entry) -> Result<(), Mistake> {
    for entry in table.table()? {
        reject_misplaced_setting(&entry)?;
        // The symbols of one table differ, as TOML demands.
        section.cells.push(read_cell(&entry)?);
    }
    Ok(())
}

fn read_cell(entry: &Entry) -> Result<Kind, Mistake> {
    let symbol = read_symbol(entry)?;
    if !entry.is_table() {
        return Ok(Kind::declared(symbol, read_role(entry)?));
    }
    let fields = entry.table()?;
    let role = fields.iter().find(|field| field.name == ROLE).map(read_role).transpose()?;
    let mut kind = Kind::declared(symbol, role.unwrap_or(Role::Prop));
    read_fields(&mut kind, &fields, &CELL_FIELDS)?;
    let name = quoted(entry.name);
    if role.is_none() {
        let help = "add `is = \"wall\"`, or floor, door, item or prop";
        return Err(entry.mistake_in_name(format!("nothing says what {name} is"), help));
    }
    if matches!(kind.texture, KindTexture::File(_)) && kind.key.is_some() {
        let message = format!("{name} has both a `texture` and a `key` for its picture");
        return Err(entry.mistake_in_name(message, "keep one of the two"));
    }
    if kind.columns.is_some_and(|columns| columns > kind.frames) {
        let help = "`frames` counts all the frames, and `columns` those in one row";
        return Err(entry.mistake_in_name(format!("{name} has more `columns` than `frames`"), help));
    }
    Ok(kind)
}

fn read_solid(kind: &mut Kind, entry: &Entry) -> Result<(), Mistake> {
    if kind.role != Role::Prop {
        return Err(
            entry.mistake_in_name("only a prop takes `solid`", "remove `solid`, or write `is = \"prop\"`")
        );
    }
    if entry.boolean()? {
        kind.role = Role::SolidProp;
    }
    Ok(())
}

fn read_role(entry: &Entry) -> Result<Role, Mistake> {
    entry.choice("sort of cell", &ROLES)
}

fn read_symbol(entry: &Entry) -> Result<char, Mistake> {
    let Ok(symbol) = entry.name.parse::<char>() else {
        let message = format!("{} is not one character", quoted(entry.name));
        return Err(entry.mistake_in_name(message, "give each cell a line of its own, as in `5 = \"wall\"`"));
    };
    if !Legend::may_declare(symbol) {
        let message = format!("{} cannot be redefined", quoted(entry.name));
        let help = "a cell of your own is any visible character but `0`, `1`, `N`, `S`, `E` and `W`";
        return Err(entry.mistake_in_name(message, help));
    }
    Ok(symbol)
}
