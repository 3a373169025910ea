mod agreement;
mod puzzles;
mod walking;

use std::sync::Arc;

use super::World;
use crate::check::{Options, Textures};
use crate::format::cub::{Map, Role};
use crate::level::Level;
use crate::level::project::{ProjectFile, Setup};

const KINDS: &str = r#"
[cells]
k = { is = "item", gives = "brass" }
K = { is = "item", gives = ["brass", "iron"], optional = false }
o = { is = "item", optional = true }
B = { is = "door", needs = "brass" }
G = { is = "door", needs = "gate" }
H = { is = "door", needs = ["gate", "brass"] }
I = { is = "door", needs = "iron", secret = true }
"%" = { is = "door", secret = true }
g = { is = "door", gives = "iron" }
L = { is = "wall", gives = "gate" }
l = { is = "prop", solid = true, gives = "iron", needs = "gate" }
p = { is = "floor", gives = "gate" }
i = { is = "prop", solid = true, says = "Hello." }
X = { is = "floor", exit = true }
Z = { is = "prop", exit = true, needs = "brass" }
T = { is = "floor", leads-to = "t" }
t = "floor"
U = { is = "floor", leads-to = "u" }
u = { is = "floor", leads-to = "U" }
V = { is = "prop", leads-to = "v", gives = "iron" }
v = { is = "item", gives = "brass" }
Q = { is = "floor", leads-to = "q" }
q = "door"
"#;

/// Rows are written with `/` between them.
fn level_in(project_text: &str, rows: &str) -> Arc<Level> {
    let mut declarations = ProjectFile::default().with_text(project_text).unwrap().declarations();
    // The proof also knows a wall that is an exit (Y) or a teleporter (P).
    for (symbol, like) in [('Y', 'X'), ('P', 'T')] {
        if let Some(mut kind) = declarations.kind(like).cloned() {
            (kind.symbol, kind.role) = (symbol, Role::Wall);
            declarations.declare_cell(kind);
        }
    }
    let setup = Setup::new(&Options::default(), declarations);
    let map = Map::parse_in(rows.replace('/', "\n"), &setup.dialect);
    Arc::new(Level::with_setup(None, Arc::new(map), Textures::new(), Arc::new(setup)))
}

fn puzzle_world(rows: &str) -> World {
    World::new(level_in(KINDS, rows))
}
