//! The HTML of a packed page.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::app::profile::fnv1a;
use crate::level::pack::Pack;

/// What `scripts/build-player` makes.
#[derive(Clone, Copy)]
pub struct Player {
    pub gzipped_module: &'static [u8],
    pub licences: &'static str,
}

/// `None` unless `CUB3D_PLAYER` was set for the build.
pub static PLAYER: Option<Player> = include!(concat!(env!("OUT_DIR"), "/player.rs"));

pub fn page_of(pack: &Pack, player: Player) -> String {
    let title = pack.title();
    format!(
        include_str!("../page/page.html"),
        title = escaped(&title),
        // A browser stores the progress under this name, so it outlasts a move of the page.
        game_id = fnv1a(title.bytes()),
        style = include_str!("../page/page.css"),
        licences = escaped(player.licences),
        module = BASE64_STANDARD.encode(player.gzipped_module),
        pack = BASE64_STANDARD.encode(pack.to_bytes()),
        script = include_str!("../page/page.js"),
    )
}

/// For text between tags, and not for an attribute.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
