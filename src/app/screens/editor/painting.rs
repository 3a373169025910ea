//! The brushes and the tools, and painting with them.

use glam::IVec2;

use super::{EditorScreen, can_paint_or_offer_a_fix};
use crate::app::context::Context;
use crate::app::keymap::Command;
use crate::app::overlay::Tone;
use crate::editor::{self, Brush, Tool};
use crate::format::cub::{Kind, Legend, Role, Run, WALL_SYMBOL};
use crate::format::geometry::Rect;

/// A smaller room would have no floor.
const SMALLEST_ROOM: i32 = 3;

pub(super) struct Toolbox {
    pub tool: Tool,
    brush: Brush,
    /// Rooms and digging use the kind of wall that was last chosen.
    wall: char,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self { tool: Tool::Pencil, brush: Brush::Kind(WALL_SYMBOL), wall: WALL_SYMBOL }
    }
}

impl Toolbox {
    pub fn brush(&self) -> Brush {
        self.brush
    }

    /// The kind whose texture the brush shows.
    pub fn textured_symbol(&self) -> char {
        match self.brush {
            Brush::Kind(symbol) | Brush::Dig { wall: symbol } => symbol,
        }
    }

    fn take_kind(&mut self, kind: &Kind) {
        self.brush = Brush::Kind(kind.symbol);
        if kind.role == Role::Wall {
            self.wall = kind.symbol;
        }
    }

    /// A new dialect may lack the kind that is in use.
    pub fn follow_legend(&mut self, legend: &Legend) {
        if legend.kind_of(self.wall).role != Role::Wall {
            self.wall = WALL_SYMBOL;
        }
        self.brush = match self.brush {
            Brush::Kind(symbol) if legend.knows(symbol) => self.brush,
            Brush::Kind(_) => Brush::Kind(WALL_SYMBOL),
            Brush::Dig { .. } => Brush::Dig { wall: self.wall },
        };
    }
}

impl EditorScreen {
    pub(super) fn choose_kind(&mut self, kind: &Kind) {
        self.toolbox.take_kind(kind);
        self.leave_the_select_tool();
    }

    pub(super) fn choose_dig_brush(&mut self) {
        self.toolbox.brush = Brush::Dig { wall: self.toolbox.wall };
        self.leave_the_select_tool();
    }

    /// Someone who takes a brush with nothing selected wants to paint.
    fn leave_the_select_tool(&mut self) {
        if self.toolbox.tool == Tool::Select && self.selection_anchor.is_none() {
            self.toolbox.tool = Tool::Pencil;
        }
    }

    pub(super) fn choose_brush(&mut self, role: Role, context: &mut Context) {
        match editor::kind_for_role(context.workspace.map().grid.legend(), role) {
            Some(kind) => self.choose_kind(kind),
            None => context.notices.show(Tone::Plain, format!("This project has no {}", role.name())),
        }
    }

    pub(super) fn choose_declared_kind(&mut self, symbol: char, context: &mut Context) {
        let legend = context.workspace.map().grid.legend();
        if legend.declares(symbol) {
            self.choose_kind(legend.kind_of(symbol));
            return;
        }
        let key = context.keymap.label(Command::NewKind);
        context.notices.show(Tone::Plain, format!("This project has no kind {symbol}. {key} makes one."));
    }

    pub(super) fn step_brush(&mut self, steps: i32, context: &Context) {
        let legend = context.workspace.map().grid.legend();
        let built_in = editor::paintable_kinds(legend).filter(|kind| !kind.is_declared);
        let kinds =
            Vec::from_iter(built_in.chain(self.palette.symbols.iter().map(|&symbol| legend.kind_of(symbol))));
        let index =
            kinds.iter().position(|kind| kind.symbol == self.toolbox.brush.symbol()).unwrap_or(0) as i32;
        self.choose_kind(kinds[(index + steps).rem_euclid(kinds.len() as i32) as usize]);
    }

    pub(super) fn pick_brush_at_cursor(&mut self, context: &mut Context) {
        let kind = context.workspace.map().grid.kind(self.cursor);
        match kind.role {
            Role::Unknown => context.notices.show(Tone::Plain, "This character is not a known kind of cell"),
            // One brush serves for all four spawns.
            Role::Spawn => self.choose_brush(Role::Spawn, context),
            _ => self.choose_kind(kind),
        }
    }

    fn has_the_spawn_brush(&self, context: &Context) -> bool {
        self.toolbox.brush.is_the_spawn(context.workspace.map().grid.legend())
    }

    pub(super) fn paint_at_cursor_or_fill(&mut self, context: &mut Context) {
        let brush = self.toolbox.brush;
        match self.selection() {
            Some(area) if !editor::can_be_a_map(area) => {
                context.notices.show(Tone::Warning, "Not painted: the selection is larger than a map can be");
            }
            // There is only one spawn, so that brush fills nothing.
            Some(area) if !self.has_the_spawn_brush(context) => {
                self.paint_shape(editor::fill(area, brush.symbol()), context)
            }
            _ => self.begin_stroke(brush, context),
        }
    }

    pub(super) fn begin_stroke(&mut self, brush: Brush, context: &mut Context) {
        self.deselect(context);
        if can_paint_or_offer_a_fix(context) {
            context.workspace.begin_stroke(brush, self.toolbox.tool, self.cursor);
        }
    }

    fn paint_shape(&mut self, shape: Vec<Run>, context: &mut Context) {
        let runs = self.toolbox.brush.paint(&context.workspace.map().grid, shape);
        self.deselect(context);
        paint(&runs, context);
    }

    pub(super) fn make_room(&mut self, context: &mut Context) {
        let area = self.selection_or_cursor();
        if area.size().min_element() < SMALLEST_ROOM {
            context
                .notices
                .show(Tone::Plain, "Select at least 3 x 3 cells first, with Shift and the arrows or a drag");
            return;
        }
        context.workspace.put_down_the_selection();
        paint(&editor::room(&context.workspace.map().grid, area, self.toolbox.wall), context);
    }

    pub(super) fn flood_fill(&mut self, context: &mut Context) {
        if self.has_the_spawn_brush(context) {
            context.notices.show(Tone::Plain, "There is only one spawn");
            return;
        }
        let grid = &context.workspace.map().grid;
        if !grid.contains(self.cursor) {
            context.notices.show(Tone::Plain, "Cannot fill outside the map");
            return;
        }
        self.paint_shape(editor::flood_fill(grid, self.cursor, self.toolbox.brush.symbol()), context);
    }

    /// A wall is dug out, so removing an outer wall opens no leak. Walls of the same kind close the gap.
    pub(super) fn toggle_wall(&mut self, cell: IVec2, context: &mut Context) {
        let grid = &context.workspace.map().grid;
        let brush = match grid.role(cell) {
            Role::Spawn => {
                context.notices.show(Tone::Plain, "The spawn is here; move it first");
                return;
            }
            Role::Wall => Brush::Dig { wall: grid.kind(cell).symbol },
            Role::Unknown => Brush::Dig { wall: self.toolbox.wall },
            _ => Brush::Kind(self.toolbox.wall),
        };
        paint(&brush.paint(grid, editor::fill(Rect::at(cell, IVec2::ONE), brush.symbol())), context);
    }
}

pub(super) fn paint(runs: &[Run], context: &mut Context) {
    if can_paint_or_offer_a_fix(context) {
        context.workspace.paint(runs);
    }
}
