//! Where a picker's parts lie. Drawing and clicking both go by it.

use glam::IVec2;

use super::text::without_its_top;
use crate::geometry::Rect;

/// These are counted in characters.
const WIDEST_LIST_OF_ROWS: i32 = 76;
const NARROWEST_PICTURE_TILE: i32 = 13;
const NARROWEST_MAP_TILE: i32 = 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickerShape {
    Rows,
    PictureTiles,
    MapTiles,
}

/// The panel that every picker has: a title, a field to type in, its contents, and a line of detail.
#[derive(Clone, Copy, Debug)]
pub struct PickerPanel {
    pub whole: Rect,
    pub title: Rect,
    pub field: Rect,
    pub contents: Rect,
    pub footer: Rect,
}

impl PickerPanel {
    /// The panel hangs from the top of the area, and is no larger than its contents need.
    pub fn new(area: Rect, character_size: IVec2, largest_contents: IVec2) -> Self {
        let line_height = character_size.y;
        let padding = line_height / 2;
        let field_height = line_height * 3 / 2;
        let surround = IVec2::new(2 * padding, 2 * line_height + field_height + 4 * padding);
        let room = area.inset(padding);
        let size = (largest_contents.min(room.size()) + surround).min(room.size());
        let whole = Rect::at(IVec2::new(room.centre().x - size.x / 2, room.y), size);

        let inside = whole.inset(padding);
        let title = Rect { height: line_height, ..inside };
        let field = Rect { y: title.bottom() + padding / 2, height: field_height, ..inside };
        let footer = Rect { y: inside.bottom() - line_height, ..title };
        let contents_top = field.bottom() + padding;
        let contents = Rect::new(inside.x, contents_top, inside.width, footer.y - padding / 2 - contents_top);
        Self { whole, title, field, contents, footer }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PickerLayout {
    pub shape: PickerShape,
    pub panel: PickerPanel,
    pub scroll_bar: Rect,
    pub columns: usize,
    pub visible_rows: usize,
    item_size: IVec2,
    line_height: i32,
}

impl PickerLayout {
    /// The count is that of the whole list, so that the panel keeps its size while the user types.
    pub fn new(area: Rect, character_size: IVec2, shape: PickerShape, item_count: usize) -> Self {
        let line_height = character_size.y;
        let row_height = line_height * 4 / 3;
        let largest_contents = match shape {
            PickerShape::Rows => IVec2::new(
                WIDEST_LIST_OF_ROWS * character_size.x,
                item_count.clamp(1, 1000) as i32 * row_height + 1,
            ),
            PickerShape::PictureTiles | PickerShape::MapTiles => area.size(),
        };
        let panel = PickerPanel::new(area, character_size, largest_contents);
        let list_width = (panel.contents.width - line_height * 2 / 3).max(1);
        let scroll_bar =
            Rect { x: panel.contents.right() - line_height / 2, width: line_height / 2, ..panel.contents };

        let columns = match shape {
            PickerShape::Rows => 1,
            PickerShape::PictureTiles => (list_width / (NARROWEST_PICTURE_TILE * character_size.x)).max(1),
            PickerShape::MapTiles => (list_width / (NARROWEST_MAP_TILE * character_size.x)).max(1),
        };
        let width = list_width / columns;
        let natural_height = match shape {
            PickerShape::Rows => row_height,
            PickerShape::PictureTiles => width + line_height,
            PickerShape::MapTiles => width * 2 / 3 + line_height,
        };
        // Tiles are squeezed a little if that makes room for another row.
        let spare = if shape == PickerShape::Rows { 0 } else { natural_height / 2 };
        let visible_rows = ((panel.contents.height + spare) / natural_height.max(1)).max(1);
        let item_size = IVec2::new(width, natural_height.min(panel.contents.height / visible_rows));
        Self {
            shape,
            panel,
            scroll_bar,
            columns: columns as usize,
            visible_rows: visible_rows as usize,
            item_size,
            line_height,
        }
    }

    pub fn slot_count(&self) -> usize {
        self.columns * self.visible_rows
    }

    /// Slots are counted from the first item that is in view.
    pub fn slot(&self, index: usize) -> Rect {
        let column_and_row = IVec2::new((index % self.columns) as i32, (index / self.columns) as i32);
        Rect::at(self.panel.contents.corner() + column_and_row * self.item_size, self.item_size)
    }

    pub fn slot_at(&self, pixel: IVec2) -> Option<usize> {
        (0..self.slot_count()).find(|&index| self.slot(index).contains(pixel))
    }

    /// A tile has its picture above its name.
    pub(super) fn picture_and_name(&self, tile: Rect) -> (Rect, Rect) {
        let inside = tile.inset(self.line_height / 4);
        let picture = Rect::at(inside.corner(), inside.size() - IVec2::Y * self.line_height);
        (picture, without_its_top(inside, picture.height))
    }

    pub fn thumbnail_size(&self) -> IVec2 {
        let (picture, _) = self.picture_and_name(self.slot(0));
        picture.size().max(IVec2::ONE)
    }
}
