//! What the inspector lists. The rows of fields come from the project file's tables, so a new field needs no code here.

use toml::Value;

use crate::app::keymap::InspectorTab;
use crate::editor::fields::{self, Field, Owner};
use crate::editor::kinds;
use crate::format::cub::{Key, printable};
use crate::level::Texts;
use crate::level::project::Place;

pub struct Row {
    pub label: String,
    pub help: String,
    pub content: Content,
}

pub enum Content {
    Heading,
    Field(FieldRow),
    /// A line of the map. With `None`, all four walls.
    MapSetting(Option<Key>),
    /// Steps through the kinds.
    KindChooser,
    Symbol,
    Place(Place),
    Action(KindAction),
}

pub struct FieldRow {
    pub field: Field,
    pub value: Option<Value>,
    /// The value as the user would type it. It is safe to print.
    pub text: String,
    /// Otherwise the value is inherited, or the default.
    pub is_own: bool,
}

#[derive(Clone, Copy)]
pub enum KindAction {
    Duplicate,
    Delete,
}

fn row(label: &str, help: &str, content: Content) -> Row {
    Row { label: label.into(), help: help.into(), content }
}

pub fn rows_of(tab: InspectorTab, symbol: char, texts: &Texts) -> Vec<Row> {
    match tab {
        InspectorTab::Level => rows_of_the_level(texts),
        InspectorTab::Kind => rows_of_a_kind(symbol, texts),
        InspectorTab::Campaign => rows_of_fields(Owner::Project, texts),
    }
}

fn rows_of_the_level(texts: &Texts) -> Vec<Row> {
    let setting = |label, key, help| row(label, help, Content::MapSetting(key));
    let textures = [
        row("Textures", "", Content::Heading),
        setting(
            "Walls",
            None,
            "One texture for all four sides of the plain wall. F2 sets each side by itself.",
        ),
        setting(
            "Floor",
            Some(Key::FloorTexture),
            "The texture of the plain floor. It hides the floor's colour.",
        ),
        setting("Floor colour", Some(Key::Floor), "The colour of the floor, if it has no texture."),
        setting(
            "Ceiling",
            Some(Key::CeilingTexture),
            "The texture of the ceiling. It hides the ceiling's colour.",
        ),
        setting(
            "Ceiling colour",
            Some(Key::Ceiling),
            "The colour of the ceiling or the sky, if it has no texture.",
        ),
    ];
    with_before_the_first_heading(rows_of_fields(Owner::Level, texts), textures)
}

fn rows_of_a_kind(symbol: char, texts: &Texts) -> Vec<Row> {
    let mut rows = vec![row(
        "Kind",
        "The kind of cell that this tab edits. You can also click one in the palette.",
        Content::KindChooser,
    )];
    rows.extend(rows_of_fields(Owner::Kind(symbol), texts));
    let is_in_the_file = texts.project.kind_fields(symbol).is_some();
    let place = Content::Place(kinds::place_of(texts, symbol));
    let others = [
        Some(row("Character", "The character that stands for this kind in the map's text.", Content::Symbol)),
        is_in_the_file
            .then(|| row("Belongs to", "A kind of the project is shared by all its levels.", place)),
        Some(row(
            "Duplicate",
            "Makes a copy of this kind, which you can then change.",
            Content::Action(KindAction::Duplicate),
        )),
        is_in_the_file.then(|| {
            row(
                "Delete",
                "Removes this kind. Its cells become plain wall or floor.",
                Content::Action(KindAction::Delete),
            )
        }),
    ];
    with_before_the_first_heading(rows, others.into_iter().flatten())
}

fn with_before_the_first_heading(mut rows: Vec<Row>, others: impl IntoIterator<Item = Row>) -> Vec<Row> {
    let index = rows.iter().position(|row| matches!(row.content, Content::Heading)).unwrap_or(rows.len());
    rows.splice(index..index, others);
    rows
}

fn rows_of_fields(owner: Owner, texts: &Texts) -> Vec<Row> {
    let values = owner.values(texts);
    let mut fields = owner.fields();
    if let Owner::Kind(symbol) = owner {
        fields.retain(|field| field.info.applies_to(texts.map.grid.legend().kind_of(symbol).role));
    }
    let mut rows = Vec::new();
    let mut was_for_all_levels = false;
    for field in fields {
        let (info, is_for_all_levels) = (field.info, field.is_for_all_levels());
        let heading = match (is_for_all_levels, info.heading) {
            (true, "") if !was_for_all_levels => "Every level, unless it has its own".into(),
            (true, heading) if !heading.is_empty() => format!("Every level: {}", heading.to_lowercase()),
            (_, heading) => heading.to_owned(),
        };
        was_for_all_levels = is_for_all_levels;
        if !heading.is_empty() {
            rows.push(row(&heading, "", Content::Heading));
        }
        let value = values.of(&field);
        let text = printable(value.as_ref().map(fields::display).unwrap_or_default());
        let is_own = values.is_own(&field);
        rows.push(row(info.label, info.description, Content::Field(FieldRow { field, value, text, is_own })));
    }
    rows
}
