//! Where the editor's parts lie. Drawing and clicking both go by it.

use glam::IVec2;

use crate::cub::Map;
use crate::geometry::Rect;
use crate::render::DEFAULT_SIZE;

/// With more kinds than fit in these, the palette turns a page at a time.
const MAX_ROWS_OF_KINDS: i32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct EditorLayout {
    /// The top bar has the built-in brushes and the file's name.
    pub top_bar: Rect,
    /// The brushes that a dialect declares lie under the top bar. With none, this is empty.
    pub kinds: Rect,
    pub plan: Rect,
    /// All that lies beside the plan: the 3D view, the settings and the problems.
    pub side: Rect,
    pub view: Rect,
    pub settings: Rect,
    pub problems: Rect,
    pub status: Rect,
    pub hints: Rect,
    character_size: IVec2,
}

impl EditorLayout {
    pub fn new(frame_size: IVec2, character_size: IVec2, map: &Map) -> Self {
        let line_height = character_size.y;
        let padding = line_height / 2;
        let bottom_bar_height = line_height * 4 / 3;
        let top_bar = Rect::new(0, 0, frame_size.x, line_height * 2);
        let hints = Rect::new(0, frame_size.y - bottom_bar_height, frame_size.x, bottom_bar_height);
        let status = Rect { y: hints.y - bottom_bar_height, ..hints };

        let kind_count = map.grid.legend().kinds().iter().filter(|kind| kind.is_declared).count();
        let rows_of_kinds = kind_count.div_ceil(kinds_in_a_row(frame_size.x, character_size)) as i32;
        let kinds_height = rows_of_kinds.min(MAX_ROWS_OF_KINDS) * kind_button_step(character_size).y;
        let kinds = Rect::new(0, top_bar.bottom(), frame_size.x, kinds_height);

        let plan = Rect::new(0, kinds.bottom(), frame_size.x * 61 / 100, status.y - kinds.bottom());
        let side = Rect::new(plan.right(), plan.y, frame_size.x - plan.right(), plan.height);
        let view_height = (side.width * DEFAULT_SIZE.y / DEFAULT_SIZE.x).min(side.height * 45 / 100);
        let view = Rect { height: view_height, ..side };

        // However many settings a dialect has, the problems keep a third of what is below the view.
        let lines_for_settings = (side.bottom() - view.bottom()) * 2 / 3 / line_height;
        let settings_height = (map.settings.len() as i32).min(lines_for_settings).max(1) * line_height;
        let settings =
            Rect::new(side.x + padding, view.bottom() + padding, side.width - 2 * padding, settings_height);
        let problems_top = settings.bottom() + padding;
        let problems = Rect::new(settings.x, problems_top, settings.width, side.bottom() - problems_top);
        Self { top_bar, kinds, plan, side, view, settings, problems, status, hints, character_size }
    }

    pub(super) fn built_in_button(&self, index: usize) -> Rect {
        let gap = button_gap(self.character_size);
        let height = button_height(self.character_size);
        let width = height + 8 * self.character_size.x;
        Rect::new(gap + index as i32 * (width + gap), gap, width, height)
    }

    pub(super) fn kinds_on_a_page(&self) -> usize {
        let rows = self.kinds.height / kind_button_step(self.character_size).y;
        (rows as usize * kinds_in_a_row(self.kinds.width, self.character_size)).max(1)
    }

    pub(super) fn kind_button(&self, index_on_page: usize) -> Rect {
        let gap = button_gap(self.character_size);
        let step = kind_button_step(self.character_size);
        let in_a_row = kinds_in_a_row(self.kinds.width, self.character_size);
        let column_and_row = IVec2::new((index_on_page % in_a_row) as i32, (index_on_page / in_a_row) as i32);
        Rect::at(self.kinds.corner() + IVec2::new(gap, 0) + column_and_row * step, step - gap)
    }
}

fn button_gap(character_size: IVec2) -> i32 {
    character_size.y / 4
}

fn button_height(character_size: IVec2) -> i32 {
    character_size.y * 3 / 2
}

/// A kind's button holds a square picture and one character.
fn kind_button_step(character_size: IVec2) -> IVec2 {
    let height = button_height(character_size);
    IVec2::new(height + character_size.x * 3 / 2, height) + button_gap(character_size)
}

fn kinds_in_a_row(width: i32, character_size: IVec2) -> usize {
    ((width - button_gap(character_size)) / kind_button_step(character_size).x).max(1) as usize
}
