//! The fields of a project, of its campaign and of a level.

use std::num::NonZeroU8;

use super::campaign::Campaign;
use super::declarations::{Minimap, Walking};
use super::field::{Field, FieldInfo, Shape, infos, names, store};
use super::kind_fields::read_kind;
use super::mistake::{Mistake, quoted};
use super::tables::{ALLOW, CAMPAIGN, CELLS, EXCLUDE, INHERIT, KEYS, LEVELS};
use super::values::Entry;
use super::{Declarations, Project};
use crate::check::{RULES, Rule};
use crate::format::cub::{DeclaredKey, InnerSpace, Key, KeyMeaning, KeyName, WallSides};

const MAX_TAB_WIDTH: u32 = 16;
pub(super) const MAX_KEYS: usize = 200;

const INNER_SPACES: [(&str, InnerSpace); 3] =
    [("void", InnerSpace::Void), ("floor", InnerSpace::Floor), ("wall", InnerSpace::Wall)];
const WALL_SIDES: [(&str, WallSides); 2] = [("room", WallSides::Room), ("block", WallSides::Block)];
const MINIMAPS: [(&str, Minimap); 3] =
    [("whole", Minimap::Whole), ("explored", Minimap::Explored), ("none", Minimap::None)];
const WALKINGS: [(&str, Walking); 2] = [("instant", Walking::Instant), ("smooth", Walking::Smooth)];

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

pub fn project_fields() -> Vec<&'static FieldInfo> {
    infos(TOP_FIELDS)
}

pub fn level_fields() -> Vec<&'static FieldInfo> {
    infos(SECTION_FIELDS)
}

pub(super) fn read_fields<T>(target: &mut T, entries: &[Entry], fields: &[Field<T>]) -> Result<(), Mistake> {
    for entry in entries {
        let Some(field) = fields.iter().find(|field| field.info.name == entry.name) else {
            let names: Vec<&str> = fields.iter().map(|field| field.info.name).collect();
            reject_misplaced_setting(entry)?;
            return Err(Mistake::unknown_name(entry.name_span.clone(), entry.name, "setting", &names));
        };
        (field.read)(target, entry)?;
    }
    Ok(())
}

/// In TOML a line belongs to the last heading above it, which surprises those who add one at the end.
fn reject_misplaced_setting(entry: &Entry) -> Result<(), Mistake> {
    let message = format!("{} is not allowed under this heading", quoted(entry.name));
    if TOP_FIELDS.iter().any(|field| field.info.name == entry.name) {
        return Err(entry.mistake_in_name(message, "move it above the first `[heading]`"));
    }
    if SECTION_FIELDS.iter().any(|field| field.info.name == entry.name) {
        return Err(entry.mistake_in_name(
            message,
            "move it above the first `[heading]`, or directly under a `[maps]` one",
        ));
    }
    Ok(())
}

/// The settings that are only allowed at the top of the file.
pub(super) static TOP_FIELDS: &[Field<Project>] = &[
    Field::new(
        CAMPAIGN,
        "Campaign",
        "The levels as one game.",
        Shape::Table(|| infos(CAMPAIGN_FIELDS)),
        |project: &mut Project, entry| read_fields(&mut project.campaign, &entry.table()?, CAMPAIGN_FIELDS),
    ),
    Field::new(
        EXCLUDE,
        "Skip in checks",
        "Patterns of the maps and folders that `cub3d check` skips when it searches a folder.",
        Shape::Patterns,
        |project: &mut Project, entry| {
            for element in entry.list("[\"maps/bad\"]")? {
                project.exclude.push(element.pattern(element.text()?, element.value.span())?);
            }
            Ok(())
        },
    )
    .under("Checks"),
];

static CAMPAIGN_FIELDS: &[Field<Campaign>] = &[
    Field::new(
        "title",
        "Game title",
        "The name of the whole game.",
        Shape::Text,
        |campaign: &mut Campaign, entry| store(&mut campaign.title, entry.sentence()),
    ),
    Field::new(
        "ending",
        "Ending",
        "The text that is shown after the last level.",
        Shape::Text,
        |campaign: &mut Campaign, entry| store(&mut campaign.ending, entry.sentence()),
    ),
    Field::new(
        LEVELS,
        "Levels",
        "The maps, in the order in which they are played.",
        Shape::Levels,
        Campaign::read_levels,
    ),
];

/// The settings that are allowed at the top of the file, and in a `[maps]` section.
pub(super) static SECTION_FIELDS: &[Field<Declarations>] = &[
    Field::new(
        "title",
        "Title",
        "The name of the level.",
        Shape::Text,
        |section: &mut Declarations, entry| store(&mut section.title, entry.sentence()),
    ),
    Field::new(
        "goal",
        "Goal",
        "The sentence that tells the player what to do.",
        Shape::Text,
        |section: &mut Declarations, entry| store(&mut section.goal, entry.sentence()),
    ),
    Field::new(
        "look",
        "Look",
        "Light and fog.",
        Shape::Table(|| infos(LOOK_FIELDS)),
        |section: &mut Declarations, entry| read_fields(section, &entry.table()?, LOOK_FIELDS),
    ),
    Field::new(
        "minimap",
        "Minimap",
        "What the minimap shows: the whole map, only what the player has seen, or nothing.",
        Shape::Choice(|| names(&MINIMAPS)),
        |section: &mut Declarations, entry| store(&mut section.minimap, entry.choice("minimap", &MINIMAPS)),
    )
    .under("Playing")
    .by_default("'whole'"),
    Field::new(
        "walking",
        "Walking",
        "Whether the player starts and stops at once, or takes a moment.",
        Shape::Choice(|| names(&WALKINGS)),
        |section: &mut Declarations, entry| {
            store(&mut section.walking, entry.choice("way of walking", &WALKINGS))
        },
    )
    .by_default("'instant'"),
    Field::new(
        "sound",
        "Sound",
        "Whether the level has sound effects.",
        Shape::Boolean,
        |section: &mut Declarations, entry| store(&mut section.sound, entry.boolean()),
    ),
    Field::new(
        "strict",
        "Strict",
        "Accept only what the subject has, and what cub3d.toml declares.",
        Shape::Boolean,
        |section: &mut Declarations, entry| store(&mut section.strict, entry.boolean()),
    )
    .under("Checks and dialect"),
    Field::new(
        ALLOW,
        "Ignored rules",
        "The rules whose problems are not reported.",
        Shape::Rules,
        read_allowed_rules,
    ),
    Field::new(
        "root",
        "Engine folder",
        "The folder that your own engine is run from. Textures are looked for there first.",
        Shape::Folder,
        |section: &mut Declarations, entry| store(&mut section.root, entry.path()),
    ),
    Field::new(
        "tab-width",
        "Tab width",
        "The number of columns from one tab stop to the next, in a map's rows.",
        Shape::CountUpTo(MAX_TAB_WIDTH),
        read_tab_width,
    ),
    Field::new(
        "spaced-cells",
        "Spaced cells",
        "Whether a map may have spaces between its cells, as in the 2019 subject.",
        Shape::Boolean,
        |section: &mut Declarations, entry| store(&mut section.spaced_cells, entry.boolean()),
    ),
    Field::new(
        "inner-space",
        "Inner space",
        "What a space means when it has walls around it.",
        Shape::Choice(|| names(&INNER_SPACES)),
        |section: &mut Declarations, entry| {
            store(&mut section.inner_space, entry.choice("meaning of a space", &INNER_SPACES))
        },
    )
    .by_default("'void'"),
    Field::new(
        "wall-sides",
        "Wall sides",
        "With room, you see `NO` when you look north. With block, you see it when you look south.",
        Shape::Choice(|| names(&WALL_SIDES)),
        |section: &mut Declarations, entry| {
            store(&mut section.wall_sides, entry.choice("way to name walls", &WALL_SIDES))
        },
    )
    .by_default("'room'"),
    Field::new(
        "numbered-walls",
        "Numbered walls",
        "Whether the wall `1` shows the first path of `NO`, `SO`, `WE` and `EA`, the wall `2` the second, and so on.",
        Shape::Boolean,
        |section: &mut Declarations, entry| store(&mut section.numbered_walls, entry.boolean()),
    ),
    Field::new(
        "repeated-keys",
        "Repeated keys",
        "Whether a key that names a picture may come again. Each line adds a frame.",
        Shape::Boolean,
        |section: &mut Declarations, entry| store(&mut section.repeated_keys, entry.boolean()),
    ),
    Field::new(
        KEYS,
        "Own keys",
        "The keys that the project adds to the format, each with its meaning.",
        Shape::Keys,
        read_keys,
    ),
    Field::new(
        CELLS,
        "Kinds",
        "The kinds of cells that the project adds to the format.",
        Shape::Cells,
        read_cells,
    ),
    Field::new(
        INHERIT,
        "Inherit",
        "With false, the level takes no settings or kinds from the rest of cub3d.toml.",
        Shape::Boolean,
        |section: &mut Declarations, entry| store(&mut section.inherit, entry.boolean()),
    )
    .by_default("true"),
];

static LOOK_FIELDS: &[Field<Declarations>] = &[
    Field::new(
        "ambient",
        "Ambient light",
        "The colour of the light that is everywhere. Make it darker, and lamps stand out.",
        Shape::Color,
        |section: &mut Declarations, entry| store(&mut section.lighting.ambient, entry.color()),
    )
    .under("Light and fog")
    .by_default("[255, 255, 255]"),
    Field::new(
        "fog",
        "Fog",
        "What far things fade into.",
        Shape::Table(|| infos(FOG_FIELDS)),
        |section: &mut Declarations, entry| read_fields(section, &entry.table()?, FOG_FIELDS),
    ),
];

static FOG_FIELDS: &[Field<Declarations>] = &[
    Field::new(
        "color",
        "Fog colour",
        "The colour that far things fade into.",
        Shape::Color,
        |section: &mut Declarations, entry| store(&mut section.lighting.fog_color, entry.color()),
    ),
    Field::new(
        "distance",
        "Fog distance",
        "How many cells away the fog hides everything.",
        Shape::Distance,
        |section: &mut Declarations, entry| {
            store(&mut section.lighting.fog_distance, entry.positive_number())
        },
    ),
];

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

pub(super) fn key_name(word: &str, entry: &Entry) -> Result<KeyName, Mistake> {
    KeyName::new(word).ok_or_else(|| {
        let help =
            format!("a key is one word, or a word and a cell as in \"SP G\"; it has at most {} bytes, and starts no comment", KeyName::MAX_BYTES);
        entry.mistake_in_name(format!("{} cannot be a key", quoted(word)), help)
    })
}

fn read_cells(section: &mut Declarations, table: &Entry) -> Result<(), Mistake> {
    for entry in table.table()? {
        reject_misplaced_setting(&entry)?;
        // The symbols of one table differ, as TOML demands.
        section.cells.push(read_kind(&entry)?);
    }
    Ok(())
}
