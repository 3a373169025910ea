//! Where the editor's views and panels lie.

use glam::IVec2;

use crate::engine::render::DEFAULT_SIZE;
use crate::format::geometry::Rect;
use crate::level::Level;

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
    /// Either the plan or the 3D view is the large view.
    pub plan: Rect,
    pub view: Rect,
    /// The buttons that open the inspector and the list of levels.
    pub inspector_buttons: Rect,
    pub settings: Rect,
    pub problems: Rect,
    pub status: Rect,
    pub hints: Rect,
    pub character_size: IVec2,
    /// The side of a kind's button, with its gap.
    kind_step: i32,
}

impl EditorLayout {
    pub fn new(frame_size: IVec2, character_size: IVec2, level: &Level, large: LargeView) -> Self {
        let map = &level.map;
        let line_height = character_size.y;
        let padding = line_height / 2;
        let row_of_buttons = line_height * 3 / 2 + button_gap(character_size);
        let mut rest = Rect::at(IVec2::ZERO, frame_size);
        let toolbar = rest.cut_top(row_of_buttons + button_gap(character_size));
        let built_in_brushes = rest.cut_top(row_of_buttons);
        let hints = rest.cut_bottom(line_height * 4 / 3);
        let status = rest.cut_bottom(line_height * 4 / 3);

        let kind_count = map.grid.legend().kinds().iter().filter(|kind| kind.is_declared).count();
        let rows_with =
            |step: i32| kind_count.div_ceil(kinds_in_a_row(frame_size.x, step, character_size)) as i32;
        // Many kinds, or a small window, get smaller buttons.
        let large_step = line_height * 9 / 4 + button_gap(character_size);
        let kind_step =
            if rows_with(large_step) * large_step <= frame_size.y / 8 { large_step } else { row_of_buttons };
        let kinds = rest.cut_top(rows_with(kind_step).min(MAX_ROWS_OF_KINDS) * kind_step);

        let large_view = rest.cut_left(frame_size.x * 61 / 100);
        let side = rest;
        let small_view =
            rest.cut_top((side.width * DEFAULT_SIZE.y / DEFAULT_SIZE.x).min(side.height * 40 / 100));
        let panel = rest;
        let (plan, view) = match large {
            LargeView::Plan => (large_view, small_view),
            LargeView::ThreeD => (small_view, large_view),
        };

        // The problems come first, since the inspector has the settings too.
        let lines_for_problems = if level.report.problems.is_empty() { 3 } else { 10 };
        let lines_for_settings = (panel.height - row_of_buttons) / line_height - lines_for_problems;
        let settings_height = (map.settings.len() as i32 + 1).min(lines_for_settings).max(1) * line_height;
        let mut problems = panel.inset_x(padding);
        problems.cut_top(padding);
        let inspector_buttons = problems.cut_top(line_height * 3 / 2);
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
            inspector_buttons,
            settings,
            problems,
            status,
            hints,
            character_size,
            kind_step,
        }
    }

    pub fn kinds_on_a_page(&self) -> usize {
        let rows = self.kinds.height / self.kind_step;
        (rows as usize * kinds_in_a_row(self.kinds.width, self.kind_step, self.character_size)).max(1)
    }

    pub fn kind_button(&self, index_on_page: usize) -> Rect {
        let gap = button_gap(self.character_size);
        let step = IVec2::splat(self.kind_step);
        let in_a_row = kinds_in_a_row(self.kinds.width, self.kind_step, self.character_size);
        let column_and_row = IVec2::new((index_on_page % in_a_row) as i32, (index_on_page / in_a_row) as i32);
        Rect::at(self.kinds.corner() + IVec2::new(gap, 0) + column_and_row * step, step - gap)
    }
}

pub fn button_gap(character_size: IVec2) -> i32 {
    character_size.y / 4
}

fn kinds_in_a_row(width: i32, step: i32, character_size: IVec2) -> usize {
    ((width - button_gap(character_size)) / step).max(1) as usize
}
