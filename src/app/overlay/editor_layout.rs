//! Where the editor's views and panels lie.

use glam::IVec2;

use crate::engine::render::DEFAULT_SIZE;
use crate::format::cub::Map;
use crate::format::geometry::Rect;

/// With more kinds than fit in these, the palette turns a page at a time.
const MAX_ROWS_OF_KINDS: i32 = 3;

/// One of the two views is large, and the other lies beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LargeView {
    #[default]
    Plan,
    ThreeD,
}

#[derive(Clone, Copy, Debug)]
pub struct EditorLayout {
    /// The toolbar also has the file's name.
    pub toolbar: Rect,
    pub built_in_brushes: Rect,
    /// The brushes that a dialect declares lie under the built-in ones. With none, this is empty.
    pub kinds: Rect,
    pub large_view: Rect,
    /// All that lies beside the large view: the small one, and the panel below that.
    pub side: Rect,
    pub panel: Rect,
    /// One of these two is the large view.
    pub plan: Rect,
    pub view: Rect,
    pub settings: Rect,
    pub problems: Rect,
    pub status: Rect,
    pub hints: Rect,
    pub character_size: IVec2,
}

impl EditorLayout {
    pub fn new(frame_size: IVec2, character_size: IVec2, map: &Map, large: LargeView) -> Self {
        let line_height = character_size.y;
        let padding = line_height / 2;
        let row_of_buttons = kind_button_step(character_size).y;
        let mut rest = Rect::at(IVec2::ZERO, frame_size);
        let toolbar = rest.cut_top(row_of_buttons + button_gap(character_size));
        let built_in_brushes = rest.cut_top(row_of_buttons);
        let hints = rest.cut_bottom(line_height * 4 / 3);
        let status = rest.cut_bottom(line_height * 4 / 3);

        let kind_count = map.grid.legend().kinds().iter().filter(|kind| kind.is_declared).count();
        let rows_of_kinds = kind_count.div_ceil(kinds_in_a_row(frame_size.x, character_size)) as i32;
        let kinds = rest.cut_top(rows_of_kinds.min(MAX_ROWS_OF_KINDS) * row_of_buttons);

        let large_view = rest.cut_left(frame_size.x * 61 / 100);
        let side = rest;
        let small_view =
            rest.cut_top((side.width * DEFAULT_SIZE.y / DEFAULT_SIZE.x).min(side.height * 40 / 100));
        let panel = rest;
        let (plan, view) = match large {
            LargeView::Plan => (large_view, small_view),
            LargeView::ThreeD => (small_view, large_view),
        };

        // However many settings a dialect has, the problems keep nearly half of the panel. One line offers the rest.
        let lines_for_settings = panel.height * 55 / 100 / line_height;
        let settings_height = (map.settings.len() as i32 + 1).min(lines_for_settings).max(1) * line_height;
        let mut problems = panel.inset_x(padding);
        problems.cut_top(padding);
        let settings = problems.cut_top(settings_height);
        problems.cut_top(padding);
        Self {
            toolbar,
            built_in_brushes,
            kinds,
            large_view,
            side,
            panel,
            plan,
            view,
            settings,
            problems,
            status,
            hints,
            character_size,
        }
    }

    pub fn kinds_on_a_page(&self) -> usize {
        let rows = self.kinds.height / kind_button_step(self.character_size).y;
        (rows as usize * kinds_in_a_row(self.kinds.width, self.character_size)).max(1)
    }

    pub fn kind_button(&self, index_on_page: usize) -> Rect {
        let gap = button_gap(self.character_size);
        let step = kind_button_step(self.character_size);
        let in_a_row = kinds_in_a_row(self.kinds.width, self.character_size);
        let column_and_row = IVec2::new((index_on_page % in_a_row) as i32, (index_on_page / in_a_row) as i32);
        Rect::at(self.kinds.corner() + IVec2::new(gap, 0) + column_and_row * step, step - gap)
    }
}

pub fn button_gap(character_size: IVec2) -> i32 {
    character_size.y / 4
}

/// A kind's button holds a square picture and one character.
fn kind_button_step(character_size: IVec2) -> IVec2 {
    let height = character_size.y * 3 / 2;
    IVec2::new(height + character_size.x * 3 / 2, height) + button_gap(character_size)
}

fn kinds_in_a_row(width: i32, character_size: IVec2) -> usize {
    ((width - button_gap(character_size)) / kind_button_step(character_size).x).max(1) as usize
}
