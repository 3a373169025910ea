//! The ready-made kinds of cells in `textures/library.toml`.

use std::sync::LazyLock;

use toml::{Table, Value};

use super::project::{LEADS_TO, TEXTURE, USED_TEXTURE};

pub struct Entry {
    pub group: String,
    pub name: String,
    /// Its fields in a project file, without the pictures and `leads-to`.
    pub fields: Table,
    /// The paths of built-in files.
    pub picture: Option<String>,
    pub used_picture: Option<String>,
    pub is_a_teleporter: bool,
    partner: Option<String>,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let groups: Table = include_str!("../../textures/library.toml").parse().expect("a test adds every entry");
    let mut entries = Vec::new();
    for (group, members) in &groups {
        for (name, fields) in members.as_table().into_iter().flatten() {
            entries.push(Entry::new(group, name, fields));
        }
    }
    entries
});

pub fn entries() -> &'static [Entry] {
    &ENTRIES
}

impl Entry {
    fn new(group: &str, name: &str, written: &Value) -> Self {
        let mut fields = written.as_table().cloned().unwrap_or_default();
        fields.insert("name".into(), name.into());
        let mut take = |field| Some(fields.remove(field)?.as_str()?.to_owned());
        let [picture, used_picture] =
            [TEXTURE, USED_TEXTURE].map(|field| Some(format!("textures/{}", take(field)?)));
        let (is_a_teleporter, partner) = (take(LEADS_TO).is_some(), take("with"));
        Self {
            group: group.into(),
            name: name.into(),
            fields,
            picture,
            used_picture,
            is_a_teleporter,
            partner,
        }
    }

    /// The entry that is added along with this one: a key's door, or a teleporter's other end.
    pub fn partner(&self) -> Option<&'static Self> {
        entries().iter().find(|entry| self.partner.as_ref() == Some(&entry.name))
    }

    pub fn frames(&self) -> u32 {
        self.fields.get("frames").and_then(Value::as_integer).map_or(1, |frames| frames as u32)
    }
}
