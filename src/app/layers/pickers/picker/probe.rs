//! What a test sees of a picker.

use super::Picker;
use crate::app::context::Context;
use crate::app::layers::pickers::list::List;
use crate::geometry::Rect;
use crate::overlay::Icon;

#[derive(Debug)]
pub struct ShownList {
    pub count: usize,
    pub chosen: Option<String>,
    pub in_view: Vec<ItemInView>,
}

#[derive(Debug)]
pub struct ItemInView {
    pub label: String,
    pub detail: String,
    pub has_image: bool,
    pub is_broken: bool,
    pub rect: Rect,
}

impl<L: List> Picker<L> {
    pub(super) fn shown_list(&self, context: &Context) -> ShownList {
        let layout = self.layout(context);
        let mut in_view = Vec::new();
        for (slot, item) in self.in_view(&layout).enumerate() {
            let shown = self.shown_item(item, slot);
            in_view.push(ItemInView {
                label: shown.label.into(),
                detail: shown.detail.into(),
                has_image: matches!(shown.icon, Icon::Image(_)),
                is_broken: shown.is_broken,
                rect: layout.slot(slot),
            });
        }
        let chosen = self.shown().nth(self.chosen).map(|item| item.label.clone());
        ShownList { count: self.shown_count(), chosen, in_view }
    }
}
