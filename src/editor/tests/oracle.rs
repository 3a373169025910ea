//! Judges where an edit landed, by the identities of the cells. It shares no code with the alignment.

use glam::IVec2;

use super::sheet::Sheet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    OwnCell,
    /// The text cannot tell this cell from the edit's own.
    Twin,
    Misplaced,
}

/// The edit was made on a cell of the base, and `landed` is a cell of the disk.
pub fn judge(base: &Sheet, disk: &Sheet, edited: IVec2, landed: IVec2) -> Landing {
    if disk.rows[landed.y as usize][landed.x as usize].origin == Some(edited) {
        return Landing::OwnCell;
    }
    let rows = Rows::new(base, disk, |origin| origin);
    let columns = Rows::new(&base.transposed(), &disk.transposed(), |origin| IVec2::new(origin.y, origin.x));
    if rows.cannot_tell_apart(edited.y as usize, landed.y as usize)
        && columns.cannot_tell_apart(edited.x as usize, landed.x as usize)
    {
        return Landing::Twin;
    }
    Landing::Misplaced
}

/// How many steps in a text editor make the disk of the base, if each cell on disk has the origin that it says.
///
/// A step inserts, removes or moves a block of lines, retypes a cell, or types a thing into a new line.
pub fn count_steps(base: &Sheet, disk: &Sheet) -> usize {
    let mut steps = 0;
    for tile in disk.rows.iter().flatten() {
        if let Some(origin) = tile.origin {
            steps += usize::from(base.rows[origin.y as usize][origin.x as usize].symbol != tile.symbol);
        }
    }
    let rows = Rows::new(base, disk, |origin| origin);
    let columns = Rows::new(&base.transposed(), &disk.transposed(), |origin| IVec2::new(origin.y, origin.x));
    steps + rows.count_steps() + columns.count_steps()
}

/// The rows of both versions, in the columns that both have. Only those can tell where a row went.
struct Rows {
    base: Vec<String>,
    disk: Vec<String>,
    /// For each row on disk, the row of the base that it came from.
    origins: Vec<Option<usize>>,
}

impl Rows {
    fn new(base: &Sheet, disk: &Sheet, orient: fn(IVec2) -> IVec2) -> Self {
        let mut origins = vec![None; disk.height()];
        let mut column_origins = vec![None; disk.width()];
        for (y, row) in disk.rows.iter().enumerate() {
            for (x, tile) in row.iter().enumerate() {
                if let Some(origin) = tile.origin.map(orient) {
                    origins[y] = Some(origin.y as usize);
                    column_origins[x] = Some(origin.x as usize);
                }
            }
        }
        let base_columns: Vec<usize> = column_origins.iter().flatten().copied().collect();
        let disk_columns: Vec<usize> = (0..disk.width()).filter(|&x| column_origins[x].is_some()).collect();
        Self {
            base: rows_in_columns(base, &base_columns),
            disk: rows_in_columns(disk, &disk_columns),
            origins,
        }
    }

    fn count_steps(&self) -> usize {
        let mut blocks = 0;
        // A thing in a new row differs from the row above it, and then the row below differs from it.
        let mut edges_of_things = 0;
        let mut next_origin = 0;
        for (y, origin) in self.origins.iter().enumerate() {
            if let Some(origin) = *origin {
                blocks += usize::from(origin != next_origin);
                next_origin = origin + 1;
                continue;
            }
            blocks += usize::from(y == 0 || self.origins[y - 1].is_some());
            let pairs = self.disk[y].chars().zip(self.disk[y.saturating_sub(1)].chars());
            edges_of_things += pairs.filter(|(cell, above)| cell != above).count();
        }
        blocks += usize::from(next_origin != self.base.len());
        blocks + edges_of_things.div_ceil(2)
    }

    fn cannot_tell_apart(&self, edited: usize, landed: usize) -> bool {
        for base_row in twins(&self.base, edited) {
            if twins(&self.disk, landed).any(|disk_row| self.origins[disk_row] == Some(base_row)) {
                return true;
            }
        }
        false
    }
}

/// The spawn moves so often that it does not tell rows apart.
fn rows_in_columns(sheet: &Sheet, columns: &[usize]) -> Vec<String> {
    let rows = sheet.rows.iter().map(|row| columns.iter().map(|&x| row[x].symbol).collect::<String>());
    rows.map(|row| row.replace('N', "0")).collect()
}

/// The row and the equal rows on both sides of it.
fn twins(rows: &[String], y: usize) -> std::ops::Range<usize> {
    let above = rows[..y].iter().rev().take_while(|row| **row == rows[y]).count();
    let from_here = rows[y..].iter().take_while(|row| **row == rows[y]).count();
    y - above..y + from_here
}
