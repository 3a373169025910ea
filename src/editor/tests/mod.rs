mod difference;
mod document;
mod identity;
mod merging;
mod oracle;
mod sheet;
mod spawn;

use super::{Conflict, Side, merge};
use crate::cub::Map;

/// Rows are written with `/` between them.
fn map(rows: &str) -> Map {
    Map::parse(rows.replace('/', "\n"))
}

fn merged(base: &str, mine: &str, disk: &str, choices: &[Side]) -> Result<String, Conflict> {
    let text = merge(&map(base), &map(mine), &map(disk), choices)?;
    Ok(text.replace('\n', "/"))
}
