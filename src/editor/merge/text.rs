//! Merges all but the cells: each setting on its own, and then whatever else I changed in the text.

use std::sync::Arc;

use super::versions::Versions;
use super::{Clash, Doubt, SettingClash, Side};
use crate::editor::text_edits;
use crate::format::cub::{self, Key, Map};

pub(super) fn merge_text(versions: &mut Versions, choices: &[Side]) -> Option<()> {
    let mine = versions.mine;
    let keys = Vec::from_iter(mine.settings.iter().chain(&versions.base.settings).map(|setting| setting.key));
    for key in keys.into_iter().filter(|key| !key.is_ignored()) {
        let [base_value, my_value, disk_value] =
            [&versions.base, mine, &versions.merge.map].map(|map| map.value(key).map(String::from));
        if my_value == base_value {
            continue;
        }
        versions.base = with_value(&versions.base, key, mine.value(key))?;
        if disk_value != base_value && disk_value != my_value {
            let name = format!("{} ({})", key.name(), mine.dialect().meaning_of(key));
            let clash = Clash::Setting(SettingClash { name, mine: my_value, disk: disk_value });
            if versions.merge.choose(clash, choices) == Side::Disk {
                continue;
            }
        }
        versions.merge.map = with_value(&versions.merge.map, key, mine.value(key))?;
    }

    if versions.base.text != mine.text {
        match with_other_edits(&versions.base, mine, &versions.merge.map) {
            Some(map) => versions.merge.map = Arc::new(map),
            None if words(&versions.base).eq(words(mine)) => {}
            None => _ = versions.merge.doubts.insert(Doubt::OtherText),
        }
    }
    Some(())
}

fn with_value(map: &Map, key: Key, value: Option<&str>) -> Option<Arc<Map>> {
    let edits = match value {
        Some(value) => map.set(key, value).ok()?,
        None => map.unset(key),
    };
    Some(Arc::new(map.with_edits(&edits)))
}

/// A fix can change text that is neither a cell nor a value. That merges if the file has left the same bytes alone.
fn with_other_edits(base: &Map, mine: &Map, merged: &Map) -> Option<Map> {
    let mut edits = text_edits(&base.text, &merged.text);
    edits.extend(text_edits(&base.text, &mine.text));
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    edits.dedup();
    if edits.windows(2).any(|pair| pair[0].span.end > pair[1].span.start) {
        return None;
    }
    let map = merged.with_text(cub::apply(&base.text, &edits));
    let mut settings =
        map.settings.iter().chain(&merged.settings).filter(|setting| !setting.key.is_ignored());
    let keeps_the_values = settings.all(|setting| map.value(setting.key) == merged.value(setting.key));
    (keeps_the_values && map.grid == merged.grid).then_some(map)
}

/// The lines without their blanks, and without blank lines. A painted map may differ from mine in those.
fn words(map: &Map) -> impl Iterator<Item = &str> {
    cub::lines(&map.text).map(|line| map.text[line.span].trim()).filter(|line| !line.is_empty())
}
