//! Judges where an edit landed, by the identities of the cells. It shares no code with the alignment.

use glam::IVec2;

use super::sheet::Sheet;

/// Two lines look alike if this many strokes of retyped cells, or fewer, turn one into the other.
const MAX_STROKES_BETWEEN_LOOK_ALIKES: usize = 2;

/// The order is from best to worst. A cell lands as well as the worse of its row and its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Landing {
    OwnCell,
    /// The line is one of a run of equal lines, and the edit's own is in that run.
    Twin,
    /// The edit's own line is gone, and a new one was typed in its very place. Retyping it gives the same text.
    Retyped,
    /// The line looks like the edit's own, but lies elsewhere.
    LookAlike,
    Misplaced,
}

/// The edit was made on a cell of the base, and `landed` is a cell of the disk.
pub fn judge(base: &Sheet, disk: &Sheet, edited: IVec2, landed: IVec2) -> Landing {
    if disk.rows[landed.y as usize][landed.x as usize].origin == Some(edited) {
        return Landing::OwnCell;
    }
    let rows = Rows::new(base, disk, |origin| origin);
    let columns = Rows::new(&base.transposed(), &disk.transposed(), |origin| IVec2::new(origin.y, origin.x));
    let by_row = rows.judge(edited.y as usize, landed.y as usize);
    let by_column = columns.judge(edited.x as usize, landed.x as usize);
    by_row.max(by_column)
}

/// How many steps in a text editor make the disk of the base, if each cell on disk has the origin that it says.
///
/// A step inserts, removes or moves a block of lines, retypes a cell, or types a thing into a new line.
/// The spawn moves so often that it is not counted.
pub fn count_steps(base: &Sheet, disk: &Sheet) -> usize {
    let mut steps = 0;
    for tile in disk.rows.iter().flatten() {
        if let Some(origin) = tile.origin {
            let symbols = [base.rows[origin.y as usize][origin.x as usize].symbol, tile.symbol];
            steps += usize::from(symbols[0] != symbols[1] && !symbols.contains(&'N'));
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

    fn judge(&self, edited: usize, landed: usize) -> Landing {
        if self.origins[landed] == Some(edited) {
            return Landing::OwnCell;
        }
        if self.are_twins(edited, landed) {
            return Landing::Twin;
        }
        if self.is_replaced_in_place(edited, landed) {
            return Landing::Retyped;
        }
        if self.count_strokes_between(edited, landed) > MAX_STROKES_BETWEEN_LOOK_ALIKES {
            return Landing::Misplaced;
        }
        Landing::LookAlike
    }

    fn count_strokes_between(&self, edited: usize, landed: usize) -> usize {
        let pairs = self.base[edited].chars().zip(self.disk[landed].chars());
        let differences: Vec<bool> = pairs.map(|(old, new)| old != new).collect();
        differences.chunk_by(|left, right| left == right).filter(|run| run[0]).count()
    }

    /// Whether a block of new rows stands where as many old ones stood, with both rows at one place in the block.
    fn is_replaced_in_place(&self, edited: usize, landed: usize) -> bool {
        if self.origins[landed].is_some() || self.origins.contains(&Some(edited)) {
            return false;
        }
        let new_rows_above =
            self.origins[..landed].iter().rev().take_while(|origin| origin.is_none()).count();
        let new_rows_from_here = self.origins[landed..].iter().take_while(|origin| origin.is_none()).count();
        let origin_above = self.origins[..landed].iter().flatten().next_back();
        let origin_below = self.origins[landed..].iter().flatten().next();
        let old_start = origin_above.map_or(0, |origin| origin + 1);
        let old_end = origin_below.copied().unwrap_or(self.base.len());
        old_start + new_rows_above == edited && edited + new_rows_from_here == old_end
    }

    fn are_twins(&self, edited: usize, landed: usize) -> bool {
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
