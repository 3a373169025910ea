//! Links from each texture's path to its file.

use gen_lsp_types::DocumentLink;

use super::buffer::Snapshot;
use super::uri;
use crate::check::Lookup;
use crate::cub::Setting;

pub fn document_links(snapshot: &Snapshot) -> Vec<DocumentLink> {
    snapshot.level.map.settings.iter().filter_map(|setting| link_to_texture(snapshot, setting)).collect()
}

fn link_to_texture(snapshot: &Snapshot, setting: &Setting) -> Option<DocumentLink> {
    let level = snapshot.level;
    let Lookup::Found { file, .. } = level.textures.get(&setting.key)? else { return None };
    let path_span = setting.path_span(&level.map.text)?;
    let target = uri::from_path(&file.canonicalize().ok()?);
    Some(DocumentLink { range: snapshot.lines.range(&path_span), target: Some(target), ..Default::default() })
}
