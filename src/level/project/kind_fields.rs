//! The fields of a kind of cell.

use super::field::{Field, FieldInfo, Shape, infos, names, store};
use super::fields::{key_name, read_fields};
use super::mistake::{Mistake, quoted};
use super::tables::{KEY, ROLE, TEXTURE};
use super::values::Entry;
use crate::check::MAX_TOKENS;
use crate::format::cub::Role::{Door, Floor, Item, Prop, SolidProp, Wall};
use crate::format::cub::{Kind, KindTexture, Legend, Role};

const MAX_FRAMES: u32 = 256;
const MAX_NAME_CHARACTERS: usize = 40;

pub(super) const ROLES: [(&str, Role); 5] =
    [("wall", Wall), ("floor", Floor), ("door", Door), ("item", Item), ("prop", Prop)];

pub(super) static KIND_FIELDS: &[Field<Kind>] = &[
    Field::new(
        ROLE,
        "Type",
        "What the cell is. An item is collected, and a prop stands on the floor.",
        Shape::Choice(|| names(&ROLES)),
        // It is read before the others, which depend on it.
        |_, _| Ok(()),
    ),
    Field::new(
        "name",
        "Name",
        "What the player, the palette and the messages call it.",
        Shape::Text,
        |kind: &mut Kind, entry| store(&mut kind.name, read_name(entry)),
    ),
    Field::new(
        TEXTURE,
        "Picture",
        "The cell's picture. The path starts from the folder of cub3d.toml.",
        Shape::Picture,
        |kind: &mut Kind, entry| entry.path().map(|path| kind.texture = KindTexture::File(path)),
    ),
    Field::new("solid", "Solid", "Whether the prop blocks the player's way.", Shape::Boolean, read_solid)
        .only_for(&[Prop, SolidProp]),
    Field::new(
        "light",
        "Light",
        "The colour of the light that the cell gives.",
        Shape::Color,
        |kind: &mut Kind, entry| store(&mut kind.light, entry.color()),
    ),
    Field::new(
        "gives",
        "Gives",
        "Tokens that the player gets here, such as `brass`. They are never used up.",
        Shape::Tokens,
        |kind: &mut Kind, entry| read_tokens(entry).map(|tokens| kind.behavior.gives = tokens),
    )
    .under("Puzzle"),
    Field::new(
        "needs",
        "Needs",
        "Tokens that the player must have to use this door, exit or switch.",
        Shape::Tokens,
        |kind: &mut Kind, entry| read_tokens(entry).map(|tokens| kind.behavior.needs = tokens),
    )
    .only_for(&[Door, Floor, Prop, SolidProp, Wall]),
    Field::new("exit", "Exit", "The level ends here.", Shape::Boolean, |kind: &mut Kind, entry| {
        entry.boolean().map(|exit| kind.behavior.exit = exit)
    })
    .only_for(&[Door, Floor, Prop, SolidProp, Wall]),
    Field::new(
        "leads-to",
        "Leads to",
        "Makes the cell a teleporter. The map must have exactly one cell of the kind named.",
        Shape::Symbol,
        |kind: &mut Kind, entry| store(&mut kind.behavior.leads_to, read_target(entry)),
    )
    .only_for(&[Floor, Prop, SolidProp, Wall]),
    Field::new(
        "secret",
        "Secret",
        "The door looks like the wall beside it.",
        Shape::Boolean,
        |kind: &mut Kind, entry| entry.boolean().map(|secret| kind.behavior.secret = secret),
    )
    .only_for(&[Door]),
    Field::new(
        "optional",
        "Optional",
        "The item only adds to the score. An item that gives a token is optional by default.",
        Shape::Boolean,
        |kind: &mut Kind, entry| store(&mut kind.behavior.optional, entry.boolean()),
    )
    .only_for(&[Item])
    .by_default(""),
    Field::new("says", "Says", "Text for the player.", Shape::Text, |kind: &mut Kind, entry| {
        store(&mut kind.behavior.says, entry.sentence())
    }),
    Field::new(
        "used-texture",
        "Used picture",
        "The picture of a switch after it has been used.",
        Shape::Picture,
        |kind: &mut Kind, entry| store(&mut kind.behavior.used_texture, entry.path()),
    )
    .only_for(&[SolidProp, Wall]),
    Field::new(
        "frames",
        "Frames",
        "How many frames of an animation the picture holds.",
        Shape::CountUpTo(MAX_FRAMES),
        |kind: &mut Kind, entry| entry.whole_number(1..=MAX_FRAMES).map(|frames| kind.frames = frames),
    )
    .under("More about the picture")
    .by_default("1"),
    Field::new(
        "columns",
        "Columns",
        "How many frames are in one row of the picture. By default, all are.",
        Shape::CountUpTo(MAX_FRAMES),
        |kind: &mut Kind, entry| store(&mut kind.columns, entry.whole_number(1..=MAX_FRAMES)),
    ),
    Field::new(
        KEY,
        "Picture key",
        "Take the picture from the map's line with this key, such as `SU`.",
        Shape::Text,
        |kind: &mut Kind, entry| store(&mut kind.key, key_name(entry.text()?, entry)),
    ),
];

pub fn kind_fields() -> Vec<&'static FieldInfo> {
    infos(KIND_FIELDS)
}

pub(super) fn read_kind(entry: &Entry) -> Result<Kind, Mistake> {
    let symbol = read_symbol(entry)?;
    if !entry.is_table() {
        return Ok(Kind::declared(symbol, read_role(entry)?));
    }
    let fields = entry.table()?;
    let role = fields.iter().find(|field| field.name == ROLE).map(read_role).transpose()?;
    let mut kind = Kind::declared(symbol, role.unwrap_or(Role::Prop));
    read_fields(&mut kind, &fields, KIND_FIELDS)?;
    let name = quoted(entry.name);
    if role.is_none() {
        let help = "add `is = \"wall\"`, or floor, door, item or prop";
        return Err(entry.mistake_in_name(format!("{name} has no `is`"), help));
    }
    reject_fields_of_other_roles(&kind, &fields)?;
    reject_senseless_behavior(&kind, entry, &fields)?;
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

fn reject_fields_of_other_roles(kind: &Kind, entries: &[Entry]) -> Result<(), Mistake> {
    let describe = |role: Role| if role == SolidProp { "solid prop" } else { role.name() };
    for field in KIND_FIELDS.iter().map(|field| &field.info).filter(|field| !field.applies_to(kind.role)) {
        if let Some(entry) = entries.iter().find(|entry| entry.name == field.name) {
            let roles: Vec<&str> = field.roles.iter().copied().map(describe).collect();
            let message = format!("{} is not allowed on this {}", quoted(field.name), describe(kind.role));
            return Err(entry.mistake_in_name(
                message,
                format!("remove it, or make the cell one of: {}", roles.join(", ")),
            ));
        }
    }
    Ok(())
}

/// What depends on the map or on other kinds is left to the rules, so that a half-built puzzle keeps the file valid.
fn reject_senseless_behavior(kind: &Kind, entry: &Entry, fields: &[Entry]) -> Result<(), Mistake> {
    let behavior = &kind.behavior;
    let refuse = |field: &str, message: &str, help: &str| {
        Err(fields.iter().find(|entry| entry.name == field).unwrap_or(entry).mistake_in_name(message, help))
    };
    if behavior.leads_to.is_some() && behavior.exit {
        return refuse("exit", "a cell cannot be both an exit and a teleporter", "keep one of the two");
    }
    if behavior.needs.is_empty() {
        return Ok(());
    }
    if behavior.leads_to.is_some() {
        return refuse("needs", "a teleporter cannot need a token", "put a locked door in front of it");
    }
    if kind.role != Door && !behavior.exit && behavior.gives.is_empty() {
        let message = "`needs` does nothing here, since the cell is not a door, an exit or a switch";
        return refuse("needs", message, "make the cell a door, or first give it `exit` or `gives`");
    }
    Ok(())
}

fn read_solid(kind: &mut Kind, entry: &Entry) -> Result<(), Mistake> {
    if entry.boolean()? && kind.role == Prop {
        kind.role = SolidProp;
    }
    Ok(())
}

fn read_tokens(entry: &Entry) -> Result<Vec<String>, Mistake> {
    let elements =
        if entry.text().is_ok() { vec![entry.clone()] } else { entry.list("[\"brass\", \"gate\"]")? };
    if elements.len() > MAX_TOKENS {
        let message = format!("{} has more than the limit of {MAX_TOKENS} tokens", quoted(entry.name));
        return Err(entry.mistake_in_name(message, "let some locks share a token"));
    }
    elements.iter().map(read_name).collect()
}

/// Reads the name of a kind or of a token.
fn read_name(entry: &Entry) -> Result<String, Mistake> {
    let name = entry.shown_text(MAX_NAME_CHARACTERS)?;
    if name.trim().is_empty() {
        return Err(
            entry.mistake("a name cannot be empty", "write a word, such as \"brass\", or remove this")
        );
    }
    Ok(name)
}

fn read_target(entry: &Entry) -> Result<char, Mistake> {
    let text = entry.text()?;
    text.parse().map_err(|_| {
        entry.mistake(
            format!("{} is not one character", quoted(text)),
            "write the character of a cell, as in `leads-to = \"t\"`",
        )
    })
}

fn read_role(entry: &Entry) -> Result<Role, Mistake> {
    entry.choice("type of cell", &ROLES)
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
