//! Where the editor's parts lie. Drawing and clicking both go by it.

use glam::IVec2;

use super::text::without_its_top;
use crate::cub::Map;
use crate::geometry::Rect;
use crate::render::DEFAULT_SIZE;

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
        let toolbar = Rect::new(0, 0, frame_size.x, row_of_buttons + button_gap(character_size));
        let built_in_brushes = Rect::new(0, toolbar.bottom(), frame_size.x, row_of_buttons);
        let bottom_bar_height = line_height * 4 / 3;
        let hints = Rect::new(0, frame_size.y - bottom_bar_height, frame_size.x, bottom_bar_height);
        let status = Rect { y: hints.y - bottom_bar_height, ..hints };

        let kind_count = map.grid.legend().kinds().iter().filter(|kind| kind.is_declared).count();
        let rows_of_kinds = kind_count.div_ceil(kinds_in_a_row(frame_size.x, character_size)) as i32;
        let kinds_height = rows_of_kinds.min(MAX_ROWS_OF_KINDS) * row_of_buttons;
        let kinds = Rect::new(0, built_in_brushes.bottom(), frame_size.x, kinds_height);

        let large_view = Rect::new(0, kinds.bottom(), frame_size.x * 61 / 100, status.y - kinds.bottom());
        let side =
            Rect::new(large_view.right(), large_view.y, frame_size.x - large_view.right(), large_view.height);
        let small_height = (side.width * DEFAULT_SIZE.y / DEFAULT_SIZE.x).min(side.height * 40 / 100);
        let small_view = Rect { height: small_height, ..side };
        let panel = without_its_top(side, small_height);
        let (plan, view) = match large {
            LargeView::Plan => (large_view, small_view),
            LargeView::ThreeD => (small_view, large_view),
        };

        // However many settings a dialect has, the problems keep nearly half of the panel. One line offers the rest.
        let lines_for_settings = panel.height * 55 / 100 / line_height;
        let settings_height = (map.settings.len() as i32 + 1).min(lines_for_settings).max(1) * line_height;
        let settings =
            Rect::new(panel.x + padding, panel.y + padding, panel.width - 2 * padding, settings_height);
        let problems_top = settings.bottom() + padding;
        let problems = Rect::new(settings.x, problems_top, settings.width, panel.bottom() - problems_top);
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

    /// A built-in brush's button holds a square picture, a key and a name.
    pub(super) fn built_in_button(&self, index: usize) -> Rect {
        let gap = button_gap(self.character_size);
        let height = button_height(self.character_size);
        let width = height + 15 * self.character_size.x / 2;
        Rect::new(gap + index as i32 * (width + gap), self.built_in_brushes.y, width, height)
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

pub(super) fn button_gap(character_size: IVec2) -> i32 {
    character_size.y / 4
}

pub(super) fn button_height(character_size: IVec2) -> i32 {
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
