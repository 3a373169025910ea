//! The plan with each cell's own picture, and with the level's light.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2};

use super::plan::{Plan, draw_cell_icon};
use super::plan_colors::{PlanColors, with_brightness};
use super::{Canvas, theme};
use crate::engine::game::World;
use crate::engine::render::{Light, Look, Surface, wall_beside};
use crate::format::cub::{Cell, Grid, Kind, Role};
use crate::format::geometry::{Compass, Rect};
use crate::format::texture::Picture;

/// Floors are darkened by this much, so that the shape of the map stays clear whatever its textures are.
const FLOOR_SHADE_ALPHA: u8 = 150;
/// The light is sampled once for each square of this many pixels.
const LIGHT_STEP: i32 = 4;
const MAX_LAMP_RINGS: usize = 200;

impl Plan<'_> {
    pub fn has_room_for_pictures(&self) -> bool {
        self.viewport.zoom >= f64::from(self.canvas.line_height() * 2 / 3)
    }

    /// Draws over the ground that `draw_ground_with_grid_lines` has drawn.
    pub fn draw_pictures_or_shapes(&mut self, grid: &Grid, look: &Look, colors: &PlanColors, is_lit: bool) {
        if !self.has_room_for_pictures() {
            return self.draw_things(grid, colors, |_| false);
        }
        for at in self.visible_cells_of(grid) {
            let (kind, rect) = (grid.kind(at), self.viewport.pixels_of_cell(at));
            if kind.role == Role::Wall || kind.behavior.secret {
                self.draw_wall(grid, look, at);
            } else if kind.role.has_floor() {
                // The top and left edges keep their grid line.
                let inside = Rect::at(rect.corner() + 1, rect.size() - 1);
                if let Some(picture) = picture_of(look, grid, look.floor_under(grid, at)) {
                    self.canvas.image(inside, picture.icon(inside.width as usize));
                    self.canvas.tint(inside, theme::FIELD, if is_lit { 0 } else { FLOOR_SHADE_ALPHA });
                }
                self.draw_thing_picture(grid, look, at);
            }
        }
    }

    fn draw_wall(&mut self, grid: &Grid, look: &Look, at: IVec2) {
        let (rect, thickness) = (self.viewport.pixels_of_cell(at), self.canvas.hairline());
        let disguise = || look.picture_of(wall_beside(grid, at, Compass::North));
        if let Some(picture) = look.picture_of(grid.get(at)).or_else(disguise) {
            self.canvas.image(rect, picture.icon(rect.width as usize));
        }
        if grid.kind(at).behavior.secret {
            mark_as_secret(&mut self.canvas, rect);
            return;
        }
        for side in Compass::ALL.into_iter().filter(|side| grid.role(at + side.step()).has_floor()) {
            let mut rest = rect;
            let edge = match side {
                Compass::North => rest.cut_top(thickness),
                Compass::East => rest.cut_right(thickness),
                Compass::South => rest.cut_bottom(thickness),
                Compass::West => rest.cut_left(thickness),
            };
            self.canvas.fill(edge, theme::of_role(Role::Wall));
        }
    }

    fn draw_thing_picture(&mut self, grid: &Grid, look: &Look, at: IVec2) {
        let (kind, rect) = (grid.kind(at), self.viewport.pixels_of_cell(at));
        let Some(picture) = look.picture_of(grid.get(at)).filter(|_| kind.role != Role::Floor) else {
            self.draw_thing(at, kind, grid.door_shape(at), theme::of_role(kind.role));
            return;
        };
        // A key is thin, and must still stand out.
        if !kind.behavior.gives.is_empty() {
            self.canvas.outline(rect.inset(1), self.canvas.hairline(), theme::ACCENT);
        }
        let rect = rect.inset(rect.width / if kind.role == Role::Item { 7 } else { 12 });
        self.canvas.image_to_fit(rect, picture.icon(rect.width as usize));
        if kind.role == Role::Door {
            self.canvas.outline(rect, 2 * self.canvas.hairline(), theme::of_role(Role::Door));
        }
    }

    /// Shades what has been drawn, and draws a ring where each lamp's light ends. The lamp at `cursor` stands out.
    pub fn draw_light(&mut self, world: &World, cursor: IVec2) {
        let (grid, player) = (world.grid(), world.player().unwrap_or_default().position);
        let Some(light) = world.scene().light else { return };
        let map = self.viewport.pixels_of(grid.rect()).intersect(self.canvas.rect());
        for square in Rect::at(IVec2::ZERO, (map.size() + LIGHT_STEP - 1) / LIGHT_STEP).points() {
            let rect = Rect::at(map.corner() + square * LIGHT_STEP, IVec2::splat(LIGHT_STEP)).intersect(map);
            if grid.role(self.viewport.cell_at(rect.centre())) == Role::Void {
                continue;
            }
            let shade = light.on_plan(self.viewport.point_at(rect.centre().as_dvec2()), player);
            for y in rect.y..rect.bottom() {
                for pixel in &mut self.canvas.frame.row(y as usize)[rect.x as usize..rect.right() as usize] {
                    *pixel = shade.apply(*pixel);
                }
            }
        }
        if !self.has_shapes() {
            return;
        }
        let lamps = self.visible_cells_of(grid).filter(|&at| grid.kind(at).light.is_some());
        for at in lamps.take(MAX_LAMP_RINGS).chain([cursor]) {
            self.draw_reach_of_lamp(world, at, at == cursor);
        }
    }

    /// Only the lamp that stands out gets a whole ring. The others are dotted where their light falls.
    fn draw_reach_of_lamp(&mut self, world: &World, at: IVec2, stands_out: bool) {
        let Some(light) = world.grid().kind(at).light else { return };
        let (centre, radius) = (at.as_dvec2() + 0.5, Light::reach_of_lamp(light));
        let dot = IVec2::splat(self.canvas.hairline() * if stands_out { 3 } else { 2 });
        let count = (TAU * radius * self.viewport.zoom / f64::from(3 * dot.x)) as i32;
        for index in 0..count {
            let ray = DVec2::from_angle(TAU * f64::from(index) / f64::from(count));
            // The lamp may be a wall, so the ray starts outside its cell.
            let start = centre + ray * 0.75;
            let is_lit = || {
                world.grid().role(start.floor().as_ivec2()).has_floor()
                    && world.first_wall_or_door(start, ray).distance > radius - 0.75
            };
            if stands_out || is_lit() {
                let pixel = self.viewport.pixel_of(centre + ray * radius).as_ivec2();
                self.canvas.fill(Rect::at(pixel - dot / 2, dot), with_brightness(light.packed(), 255));
            }
        }
    }
}

/// A plain floor shows the level's floor texture, if there is one.
fn picture_of<'a>(look: &'a Look, grid: &Grid, cell: Cell) -> Option<&'a Picture> {
    match (look.picture_of(cell), look.floor()) {
        (Some(picture), _) => Some(picture),
        (None, Surface::Texture(picture)) if grid.legend().kind(cell).role == Role::Floor => Some(picture),
        _ => None,
    }
}

/// Draws a kind's picture. One with none gets its shape from the plan.
pub fn draw_kind_icon(canvas: &mut Canvas, rect: Rect, kind: &Kind, world: &World) {
    let cell = world.grid().legend().cell_of(kind.symbol);
    match picture_of(world.look(), world.grid(), cell) {
        Some(picture) => {
            canvas.fill(rect, theme::of_role(Role::Floor));
            canvas.image_to_fit(rect, picture.icon(rect.width as usize));
        }
        None => draw_cell_icon(canvas, rect, kind),
    }
    if kind.behavior.secret {
        mark_as_secret(canvas, rect);
    }
}

fn mark_as_secret(canvas: &mut Canvas, rect: Rect) {
    canvas.tint(rect, theme::FIELD, 110);
    canvas.outline(rect, 2 * canvas.hairline(), theme::of_role(Role::Door));
    canvas.text(rect.centre() - canvas.character_size() / 2, theme::TEXT, '?');
}
