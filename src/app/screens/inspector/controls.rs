//! The widget at the right of each row. It follows from the shape of the row's value.

use glam::IVec2;
use toml::Value;

use super::rows::{Content, FieldRow, Row};
use crate::app::context::Context;
use crate::app::overlay::{draw_kind_icon, theme};
use crate::app::profile::Scale;
use crate::app::widgets::{Size, Ui};
use crate::check::Lookup;
use crate::editor::fields::{self, Owner};
use crate::editor::kinds;
use crate::format::cub::{Key, Rgb};
use crate::format::geometry::Rect;
use crate::level::project::{Place, ROLE, Shape, TEXTURE};

const STOPS: [f64; 30] = [
    1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0, 16.0, 18.0, 20.0, 22.0,
    24.0, 26.0, 28.0, 32.0, 36.0, 40.0, 48.0, 56.0, 64.0, 80.0, 100.0,
];

/// What the user did with a row's widget.
pub enum Change {
    /// With `None`, the field is reset.
    Value(Option<Value>),
    Place(Place),
    StepKind {
        is_forward: bool,
    },
}

pub fn show_control(
    ui: &mut Ui,
    rect: Rect,
    row: &Row,
    symbol: char,
    has_focus: bool,
    context: &Context,
) -> Option<Change> {
    match &row.content {
        Content::Field(field) => return show_field(ui, rect, field, has_focus, context),
        Content::MapSetting(key) => show_map_setting(ui, rect, *key, context),
        Content::KindChooser => return show_kind_chooser(ui, rect, symbol, has_focus, context),
        Content::Symbol => {
            let inside = text_box(ui, Rect { width: 3 * ui.canvas.character_size().x, ..rect });
            ui.label(inside, theme::TEXT, symbol);
        }
        Content::Place(place) => {
            let picked = ui.choice(
                rect,
                &["level", "project"],
                Some(usize::from(*place == Place::Project)),
                has_focus,
            )?;
            return Some(Change::Place([Place::Level, Place::Project][picked]));
        }
        Content::Heading | Content::Action(_) => {}
    }
    None
}

fn show_field(
    ui: &mut Ui,
    mut rect: Rect,
    row: &FieldRow,
    has_focus: bool,
    context: &Context,
) -> Option<Change> {
    let info = row.field.info;
    let reset = rect.cut_right(rect.height);
    let mut is_reset = false;
    if row.is_own && info.name != ROLE && !matches!(info.shape, Shape::Levels) {
        let response = ui.row(reset);
        ui.label(reset, Size::Plain.colored(theme::DIM).centred(), '×');
        ui.tooltip(response, "Reset (Delete)");
        is_reset = response.is_clicked();
    }
    let color = if row.is_own { theme::TEXT } else { theme::FAINT };
    let mut value = None;
    match info.shape {
        Shape::Boolean if info.default.is_empty() => {
            let chosen =
                row.value.as_ref().and_then(Value::as_bool).map_or(0, |is_on| 1 + usize::from(is_on));
            if let Some(picked) = ui.choice(rect, &["default", "no", "yes"], Some(chosen), has_focus) {
                return Some(Change::Value((picked > 0).then_some((picked == 2).into())));
            }
        }
        Shape::Boolean => {
            let is_on = row.value.as_ref().and_then(Value::as_bool) == Some(true);
            value = ui.toggle(rect.cut_left(ui.lines(2.0)), is_on, has_focus).map(Value::from);
        }
        Shape::Choice(words) => {
            let words = words();
            let chosen = words.iter().position(|word| word.eq_ignore_ascii_case(row.text.trim()));
            value = ui.choice(rect, &words, chosen, has_focus).map(|picked| words[picked].into());
        }
        Shape::CountUpTo(_) | Shape::Distance => value = show_number(ui, rect, row, color, has_focus),
        Shape::Color => show_color(ui, rect, row.value.as_ref().and_then(fields::color_in), color),
        Shape::Picture => show_picture_of_kind(ui, rect, row, context),
        Shape::Symbol if row.value.is_some() => {
            let world = &context.shown.world;
            let kind = world.grid().legend().kind_of(row.text.chars().next().unwrap_or_default());
            let (icon, rest) = cut_icon(ui, rect);
            draw_kind_icon(&mut ui.canvas, icon, kind, world);
            ui.label_to_fit(rest, color, &kinds::label(kind));
        }
        _ => {
            let inside = text_box(ui, rect);
            ui.label_to_fit(inside, color, &row.text);
        }
    }
    if is_reset { Some(Change::Value(None)) } else { value.map(|value| Change::Value(Some(value))) }
}

fn show_number(ui: &mut Ui, mut rect: Rect, row: &FieldRow, color: u32, has_focus: bool) -> Option<Value> {
    let digits = text_box(ui, rect.cut_left(7 * ui.canvas.character_size().x));
    ui.label_to_fit(digits, color, if row.text.is_empty() { "none" } else { &row.text });
    let maximum =
        if let Shape::CountUpTo(maximum) = row.field.info.shape { maximum.into() } else { f64::MAX };
    let scale = Scale(&STOPS[..STOPS.partition_point(|&stop| stop <= maximum)]);
    ui.slider(rect.inset_x(ui.lines(0.8)), row.text.parse().unwrap_or(0.0), scale, has_focus)
        .map(fields::number)
}

fn show_color(ui: &mut Ui, rect: Rect, color: Option<Rgb>, text_color: u32) {
    let (swatch, rest) = cut_icon(ui, rect);
    match color {
        Some(color) => {
            ui.canvas.fill(swatch, color.packed());
            ui.label(rest, text_color, color)
        }
        None => ui.label(rest, theme::FAINT, "none"),
    };
}

fn show_picture_of_kind(ui: &mut Ui, rect: Rect, row: &FieldRow, context: &Context) {
    let Owner::Kind(symbol) = row.field.owner else { return };
    let (world, (icon, rest)) = (&context.shown.world, cut_icon(ui, rect));
    let kind = world.grid().legend().kind_of(symbol);
    let lookup = if row.field.info.name == TEXTURE {
        draw_kind_icon(&mut ui.canvas, icon, kind, world);
        world.level().pictures_of(kind).first()
    } else {
        let lookup = world.level().textures.used_of_kind(symbol);
        lookup
            .and_then(Lookup::picture)
            .iter()
            .for_each(|picture| ui.canvas.image_to_fit(icon, picture.icon(icon.width as usize)));
        lookup
    };
    show_file_name(ui, rest, lookup);
}

fn show_map_setting(ui: &mut Ui, rect: Rect, key: Option<Key>, context: &Context) {
    let level = context.workspace.level();
    let lookup = level.textures.get(&key.unwrap_or(Key::North));
    if let Some(key) = key.filter(|key| key.takes_color() && lookup.is_none()) {
        return show_color(ui, rect, level.map.color(key), theme::TEXT);
    }
    let (icon, rest) = cut_icon(ui, rect);
    if let Some(picture) = lookup.and_then(Lookup::picture) {
        ui.canvas.image(icon, picture.icon(icon.width as usize));
    }
    let is_mixed = key.is_none()
        && [Key::South, Key::West, Key::East]
            .iter()
            .any(|&key| level.map.value(key) != level.map.value(Key::North));
    if is_mixed {
        ui.label_to_fit(rest, theme::TEXT, "four textures");
    } else {
        show_file_name(ui, rest, lookup);
    }
}

fn show_file_name(ui: &mut Ui, rect: Rect, lookup: Option<&Lookup>) {
    let name = lookup.and_then(Lookup::file).and_then(|file| file.file_name()?.to_str());
    match (lookup, name) {
        (None, _) => ui.label(rect, theme::FAINT, "none"),
        (Some(lookup), Some(name)) if lookup.picture().is_some() => ui.path_label(rect, theme::TEXT, name),
        _ => ui.label(rect, theme::ERROR, "missing or broken"),
    };
}

fn show_kind_chooser(
    ui: &mut Ui,
    mut rect: Rect,
    symbol: char,
    has_focus: bool,
    context: &Context,
) -> Option<Change> {
    let mut is_forward = ui.take_push(has_focus);
    for (arrow, direction) in [("→", true), ("←", false)] {
        if ui.button(rect.cut_right(rect.height), "", arrow, false).is_clicked() {
            is_forward = Some(direction);
        }
        rect.cut_right(ui.canvas.hairline() * 2);
    }
    let (world, (icon, rest)) = (&context.shown.world, cut_icon(ui, rect));
    let kind = world.grid().legend().kind_of(symbol);
    draw_kind_icon(&mut ui.canvas, icon, kind, world);
    ui.label_to_fit(rest, theme::ACCENT, &kinds::label(kind));
    is_forward.map(|is_forward| Change::StepKind { is_forward })
}

/// Draws an empty square at the left. Returns it, and the room beside it.
fn cut_icon(ui: &mut Ui, mut rect: Rect) -> (Rect, Rect) {
    let icon = Rect::at(
        rect.cut_left(rect.height + ui.canvas.character_size().x).corner(),
        IVec2::splat(rect.height),
    );
    ui.canvas.fill(icon, theme::FIELD);
    ui.canvas.outline(icon.inset(-1), 1, theme::EDGE);
    (icon, rect)
}

/// Returns the room for its text.
fn text_box(ui: &mut Ui, rect: Rect) -> Rect {
    ui.canvas.fill(rect, theme::FIELD);
    rect.inset_x(ui.canvas.character_size().x)
}
