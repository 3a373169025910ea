//! A list to choose from, as rows or as tiles with pictures.

use std::fmt::Display;

use glam::IVec2;

use super::buttons::mark_as_chosen;
use super::dialog::draw_panel;
use super::{Canvas, PickerLayout, PickerPanel, PickerShape, theme};
use crate::geometry::Rect;
use crate::texture::Image;

/// The gap is counted in characters.
const GAP_BEFORE_THE_DETAIL: i32 = 2;

#[derive(Clone, Copy)]
pub enum Icon<'a> {
    None,
    Color(u32),
    Image(&'a Image),
    /// The picture is still being made.
    Pending,
}

pub struct ShownItem<'a> {
    pub label: &'a str,
    /// A row has this at its right. For a tile, it is in the footer while the tile is chosen.
    pub detail: &'a str,
    pub icon: Icon<'a>,
    pub is_built_in: bool,
    pub is_broken: bool,
    pub is_chosen: bool,
}

pub struct PickerHeading<'a> {
    pub title: &'a str,
    pub typed: &'a str,
    /// The field shows this until something is typed.
    pub placeholder: &'a str,
}

impl PickerHeading<'_> {
    /// The remark stands to the right of the title.
    pub fn draw(&self, canvas: &mut Canvas, panel: &PickerPanel, remark: impl Display) {
        draw_panel(canvas, panel.whole, theme::ACCENT);
        let character = canvas.character_size();
        let remark_left = panel.title.right() - canvas.text_width(&remark);
        canvas.text(panel.title.corner().with_x(remark_left), theme::DIM, remark);
        let title_width = remark_left - panel.title.x - character.x;
        canvas.text_cut_at_the_end(panel.title.corner(), title_width, theme::ACCENT, self.title);

        canvas.fill(panel.field, theme::FIELD);
        canvas.outline(panel.field, canvas.hairline(), theme::EDGE);
        let start = panel.field.corner() + IVec2::new(character.x, (panel.field.height - character.y) / 2);
        let room = panel.field.width - 2 * character.x;
        if self.typed.is_empty() {
            canvas.text_cut_at_the_end(
                start + IVec2::X * character.x / 2,
                room,
                theme::FAINT,
                self.placeholder,
            );
        }
        canvas.text_cut_at_the_start(start, room, theme::TEXT, self.typed);
        let caret = start + IVec2::X * canvas.text_width(self.typed).min(room);
        canvas.fill(Rect::at(caret, IVec2::new(2 * canvas.hairline(), character.y)), theme::ACCENT);
    }
}

impl PickerLayout {
    pub fn draw_item(&self, canvas: &mut Canvas, slot: usize, item: &ShownItem) {
        let rect = self.slot(slot);
        if item.is_chosen {
            canvas.fill(rect, theme::HOVERED);
        }
        if self.shape == PickerShape::Rows {
            draw_row(canvas, rect, item);
        } else {
            self.draw_tile(canvas, rect, item);
        }
    }

    fn draw_tile(&self, canvas: &mut Canvas, rect: Rect, item: &ShownItem) {
        let (picture, name) = self.picture_and_name(rect);
        canvas.fill(picture, theme::FIELD);
        draw_icon(canvas, picture, item.icon);
        if item.is_broken {
            canvas.outline(picture, 2 * canvas.hairline(), theme::ERROR);
            canvas.label(picture.corner(), theme::ERROR, "✗ broken");
        } else if item.is_built_in {
            // The footer says "built-in". Here the word would hide a small lamp or prop.
            canvas.label(picture.corner(), theme::DIM, "+");
        } else if matches!(item.icon, Icon::None) {
            canvas.paragraph(picture.inset(canvas.line_height() / 3), theme::DIM, item.detail);
        }
        let file_name = item.label.rsplit('/').next().unwrap_or(item.label);
        canvas.text_cut_at_the_end(name.corner(), name.width, theme::TEXT, file_name);
        if item.is_chosen {
            mark_as_chosen(canvas, rect);
            let footer = self.panel.footer;
            let detail_width = canvas.text_width(item.detail).min(footer.width * 2 / 3);
            let detail_color = if item.is_broken { theme::ERROR } else { theme::DIM };
            let detail_corner = footer.corner().with_x(footer.right() - detail_width);
            canvas.text_cut_at_the_end(detail_corner, detail_width, detail_color, item.detail);
            let label_width = footer.width - detail_width - GAP_BEFORE_THE_DETAIL * canvas.character_size().x;
            canvas.text_cut_at_the_start(footer.corner(), label_width, theme::TEXT, item.label);
        }
    }

    pub fn draw_scroll_bar(&self, canvas: &mut Canvas, first_row: usize, row_count: usize) {
        if row_count <= self.visible_rows {
            return;
        }
        let track = self.scroll_bar;
        let height =
            (track.height as usize * self.visible_rows / row_count).max(canvas.line_height() as usize);
        let top =
            (track.height as usize).saturating_sub(height) * first_row / (row_count - self.visible_rows);
        canvas.fill(track, theme::FIELD);
        canvas.fill(Rect { y: track.y + top as i32, height: height as i32, ..track }, theme::EDGE);
    }
}

impl PickerPanel {
    pub fn draw_footer(&self, canvas: &mut Canvas, text: impl Display) {
        canvas.part(self.footer).text(IVec2::ZERO, theme::DIM, text);
    }
}

fn draw_row(canvas: &mut Canvas, rect: Rect, item: &ShownItem) {
    let character = canvas.character_size();
    let mut at = rect.corner() + IVec2::new(character.x, (rect.height - character.y) / 2);
    if !matches!(item.icon, Icon::None) {
        draw_icon(canvas, Rect::at(at, IVec2::splat(character.y)), item.icon);
        at.x += character.y + character.x;
    }
    let room = rect.right() - character.x - at.x;
    let gap = GAP_BEFORE_THE_DETAIL * character.x;
    let room_for_the_detail = (room - gap - canvas.text_width(item.label)).max(room / 2);
    let detail_width = canvas.text_width(item.detail).min(room_for_the_detail);
    let detail_color = if item.is_broken { theme::ERROR } else { theme::ACCENT };
    canvas.text_cut_at_the_start(
        at + IVec2::X * (room - detail_width),
        detail_width,
        detail_color,
        item.detail,
    );
    canvas.text_cut_at_the_end(at, room - detail_width - gap, theme::TEXT, item.label);
}

/// An image keeps its proportions.
fn draw_icon(canvas: &mut Canvas, rect: Rect, icon: Icon) {
    match icon {
        Icon::None | Icon::Pending => {}
        Icon::Color(color) => canvas.fill(rect, color),
        Icon::Image(image) => {
            let image_size = IVec2::new(image.width as i32, image.height as i32).as_dvec2();
            let scale = (rect.size().as_dvec2() / image_size).min_element();
            let size = (image_size * scale).round().as_ivec2().max(IVec2::ONE);
            canvas.image(Rect::at(rect.corner() + (rect.size() - size) / 2, size), image);
        }
    }
}
