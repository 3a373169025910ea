//! Copy, cut and paste.

use glam::IVec2;

use super::{EditorScreen, can_paint_or_offer_a_fix};
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::{Effect, PastedKinds};
use crate::check::counted;
use crate::editor::{self, UnknownSymbols};

/// Put on the system's clipboard in place of cells that are too many for it. Pasting it pastes those cells.
const PLACEHOLDER: &str = "(cub3d holds these cells; there were too many for this clipboard)";

#[derive(Default)]
pub(super) struct Clipboard {
    last_copy: Option<String>,
    has_left_a_placeholder: bool,
}

impl Clipboard {
    pub fn keep_copy_in_this_window(&mut self, context: &mut Context) {
        if self.has_left_a_placeholder {
            return;
        }
        self.has_left_a_placeholder = true;
        context.ask_window(Effect::Copy(PLACEHOLDER.into()));
        let text = "Too many cells for the system's clipboard. You can paste them only in this window.";
        context.notices.show_and_log(Tone::Warning, text);
    }

    /// The game's own copy, if that is what the system's clipboard stands for.
    fn own_copy_for(&self, pasted: &str) -> Option<&str> {
        let own_copy = self.last_copy.as_deref()?;
        let is_placeholder = self.has_left_a_placeholder && pasted == PLACEHOLDER;
        // Windows changes the line ends.
        if is_placeholder || pasted.lines().eq(own_copy.lines()) { Some(own_copy) } else { None }
    }
}

impl EditorScreen {
    pub(super) fn copy(&mut self, context: &mut Context) {
        self.put_on_the_clipboard("Copied", context);
    }

    pub(super) fn cut(&mut self, context: &mut Context) {
        if self.put_on_the_clipboard("Cut", context) {
            self.delete(context);
        }
    }

    /// Returns whether there was anything to copy.
    fn put_on_the_clipboard(&mut self, verb: &str, context: &mut Context) -> bool {
        let area = self.selection_or_cursor();
        let text = match context.workspace.floating_block(area) {
            Some(block) => block.to_text(),
            None => editor::copy(context.workspace.map(), area),
        };
        if text.trim().is_empty() {
            context.notices.show(Tone::Plain, "There is nothing to copy here");
            return false;
        }
        context.ask_window(Effect::Copy(text.clone()));
        let (copied, texts) = (text.clone(), context.workspace.document().texts().clone());
        context.run_job(move |host| host.remember_kinds(&copied, texts), |(), _| {});
        context.notices.show(Tone::Plain, format!("{verb} {} x {} cells", area.width, area.height));
        self.clipboard = Clipboard { last_copy: Some(text), has_left_a_placeholder: false };
        true
    }

    /// Where the system has no clipboard at all, not even the placeholder comes back.
    pub(super) fn paste_own_copy(&mut self, why: &str, context: &mut Context) {
        if self.clipboard.has_left_a_placeholder {
            self.paste(PLACEHOLDER, context);
        } else {
            context
                .notices
                .show_and_log(Tone::Warning, format!("Not pasted: cannot read the clipboard: {why}"));
        }
    }

    pub(super) fn paste(&mut self, pasted: &str, context: &mut Context) {
        let corner = self.selection_or_cursor().corner();
        let (text, unknown) = match self.clipboard.own_copy_for(pasted) {
            Some(own_copy) => (own_copy.to_owned(), UnknownSymbols::Keep),
            None if pasted == PLACEHOLDER => {
                context.notices.show(
                    Tone::Warning,
                    "Not pasted: these cells can only be pasted in the window that copied them",
                );
                return;
            }
            None => (pasted.to_owned(), UnknownSymbols::Refuse),
        };
        if !can_paint_or_offer_a_fix(context) {
            return;
        }
        let pasted = text.clone();
        context.run_edit(
            move |host, texts| host.bring_kinds(&pasted, texts),
            move |kinds, context| {
                if let Err(why) = kinds.and_then(|kinds| paste_cells(&text, unknown, corner, kinds, context))
                {
                    context.notices.show(Tone::Warning, format!("Not pasted: {why}"));
                }
            },
        );
    }
}

fn paste_cells(
    text: &str,
    unknown: UnknownSymbols,
    corner: IVec2,
    kinds: PastedKinds,
    context: &mut Context,
) -> Result<(), String> {
    let PastedKinds { texts, new_symbols } = kinds;
    let text: String = text.chars().map(|symbol| *new_symbols.get(&symbol).unwrap_or(&symbol)).collect();
    let legend = texts.map.grid.legend();
    let block = editor::read_block(&text, legend, unknown).map_err(|why| why.to_string())?;
    if block.is_all_void() {
        context.notices.show(Tone::Plain, "There are no cells on the clipboard");
        return Ok(());
    }
    let old_legend = context.workspace.map().grid.legend();
    let new_kind_count =
        legend.kinds().iter().filter(|kind| !old_legend.knows(kind.symbol) && kind.is_declared).count();
    let mut news = Vec::from_iter(new_symbols.iter().map(|(old, new)| format!("`{old}` is `{new}` here")));
    if new_kind_count > 0 {
        news.insert(0, format!("added {} of cell", counted(new_kind_count, "kind")));
    }
    if context.workspace.paste_with_kinds(block, corner, texts) && !news.is_empty() {
        context.notices.show(Tone::Plain, format!("Pasted: {}", news.join("; ")));
    }
    Ok(())
}
