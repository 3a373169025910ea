//! Links from each texture's path to its file.

use gen_lsp_types::DocumentLink;

use super::buffer::Snapshot;
use super::uri;
use crate::check::Lookup;
use crate::format::cub::Span;

pub fn document_links(snapshot: &Snapshot) -> Vec<DocumentLink> {
    let level = snapshot.level;
    let mut links = Vec::new();
    for setting in &level.map.settings {
        let frames = level.textures.frames_of(setting.key);
        for (path_span, lookup) in setting.path_spans(&level.map.text).iter().zip(frames) {
            links.extend(link_to_texture(snapshot, path_span, lookup));
        }
    }
    links
}

fn link_to_texture(snapshot: &Snapshot, path_span: &Span, lookup: &Lookup) -> Option<DocumentLink> {
    let target = uri::from_path(&dunce::canonicalize(lookup.file()?).ok()?);
    Some(DocumentLink { range: snapshot.lines.range(path_span), target: Some(target), ..Default::default() })
}
