//! A map in which every cell has an identity, and the seeded changes that a text editor might make to it.
//!
//! The merge sees only the text. The identities say afterwards where an edit should have landed.

use glam::IVec2;

/// A small seeded generator (SplitMix64), so that one number names a whole scenario.
pub struct Dice(pub u64);

impl Dice {
    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((bits ^ (bits >> 31)) % (high - low + 1) as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.between(1, count) == 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0, choices.len() - 1)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Each cell is wall or floor by chance.
    Dense,
    /// A hall has a few pillars and items.
    Sparse,
    Maze,
    /// Walls with doorways divide a hall, so there are many twin lines.
    Rooms,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::Dense, Self::Sparse, Self::Maze, Self::Rooms];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub symbol: char,
    /// Where the cell was in the base. A new cell has no origin.
    pub origin: Option<IVec2>,
}

#[derive(Clone, Debug)]
pub struct Sheet {
    pub rows: Vec<Vec<Tile>>,
}

impl Sheet {
    pub fn of_symbols(symbols: &[Vec<char>]) -> Self {
        let mut rows = Vec::new();
        for (y, row) in (0..).zip(symbols) {
            let tiles = (0..).zip(row).map(|(x, &symbol)| Tile { symbol, origin: Some(IVec2::new(x, y)) });
            rows.push(tiles.collect());
        }
        Self { rows }
    }

    /// A walled map with one spawn.
    pub fn generate(style: Style, width: usize, height: usize, dice: &mut Dice) -> Self {
        let mut symbols = vec![vec!['0'; width]; height];
        match style {
            Style::Dense => scatter(&mut symbols, width * height * 2 / 3, &['1'], dice),
            Style::Sparse => {
                scatter(&mut symbols, dice.between(3, 4 + width * height / 80), &['1', '2'], dice)
            }
            Style::Maze => draw_maze(&mut symbols, dice),
            Style::Rooms => draw_rooms(&mut symbols, dice),
        }
        symbols[0].fill('1');
        symbols[height - 1].fill('1');
        for row in &mut symbols {
            row[0] = '1';
            row[width - 1] = '1';
        }
        scatter(&mut symbols, 1, &['N'], dice);
        Self::of_symbols(&symbols)
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for row in &self.rows {
            text.extend(row.iter().map(|tile| tile.symbol));
            text.push('\n');
        }
        text
    }

    pub fn symbols(&self) -> Vec<Vec<char>> {
        self.rows.iter().map(|row| row.iter().map(|tile| tile.symbol).collect()).collect()
    }

    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn transposed(&self) -> Self {
        let column = |x: usize| self.rows.iter().map(|row| row[x]).collect();
        Self { rows: (0..self.width()).map(column).collect() }
    }

    /// Makes a change to the rows or, as often, the same change to the columns.
    pub fn change_rows_or_columns(&mut self, dice: &mut Dice, change: impl FnOnce(&mut Self, &mut Dice)) {
        if dice.one_in(2) {
            change(self, dice);
            return;
        }
        let mut columns = self.transposed();
        change(&mut columns, dice);
        *self = columns.transposed();
    }

    /// Turns some floor to wall, or something else to floor. Void and the spawn stay.
    pub fn retype_cells(&mut self, count: usize, dice: &mut Dice) {
        for _ in 0..count {
            let x = dice.between(0, self.width() - 1);
            let y = dice.between(0, self.height() - 1);
            let symbol = &mut self.rows[y][x].symbol;
            match *symbol {
                '0' => *symbol = '1',
                '1' | '2' => *symbol = '0',
                _ => {}
            }
        }
    }

    /// Puts copies of a row below it.
    pub fn double_row(&mut self, y: usize, count: usize) {
        let copy =
            new_row(self.rows[y].iter().map(|tile| if tile.symbol == 'N' { '0' } else { tile.symbol }));
        self.rows.splice(y + 1..y + 1, vec![copy; count]);
    }

    /// Inserts rows of floor, with a wall at each end.
    pub fn insert_empty_rows(&mut self, y: usize, count: usize) {
        let last_x = self.width() - 1;
        let row = new_row((0..=last_x).map(|x| if x == 0 || x == last_x { '1' } else { '0' }));
        self.rows.splice(y..y, vec![row; count]);
    }

    /// Inserts rows that are about as full as the rest, and like none of them.
    pub fn insert_new_rows(&mut self, y: usize, count: usize, dice: &mut Dice) {
        let mut new_rows = Vec::new();
        for _ in 0..count {
            let mut symbols = Vec::new();
            for x in 0..self.width() {
                let is_at_an_end = x == 0 || x == self.width() - 1;
                let source_x = if is_at_an_end { x } else { dice.between(1, self.width() - 2) };
                let symbol = self.rows[dice.between(1, self.height() - 2)][source_x].symbol;
                symbols.push(if symbol == 'N' { '0' } else { symbol });
            }
            new_rows.push(new_row(symbols));
        }
        self.rows.splice(y..y, new_rows);
    }

    pub fn remove_rows(&mut self, y: usize, count: usize) {
        self.rows.drain(y..y + count);
    }

    /// `to` counts the rows that are left once the block is out.
    pub fn move_rows(&mut self, y: usize, count: usize, to: usize) {
        let block: Vec<_> = self.rows.drain(y..y + count).collect();
        self.rows.splice(to..to, block);
    }

    /// The first and the last cell of some area within the outer walls.
    pub fn any_area(&self, dice: &mut Dice) -> [IVec2; 2] {
        let [one, other] = [(); 2].map(|()| {
            IVec2::new(dice.between(1, self.width() - 2) as i32, dice.between(1, self.height() - 2) as i32)
        });
        [one.min(other), one.max(other)]
    }

    /// A change of the kind that is made between two saves.
    pub fn make_everyday_change(&mut self, dice: &mut Dice) {
        match dice.between(0, 9) {
            0..=2 => self.retype_cells(dice.between(1, 5), dice),
            3 => self.change_rows_or_columns(dice, Self::draw_wall),
            4 => self.change_rows_or_columns(dice, |sheet, dice| {
                let count = dice.between(1, 3.min(sheet.height() - MIN_SIDE));
                sheet.remove_rows(dice.between(1, sheet.height() - 1 - count), count);
            }),
            5 => (0..2).for_each(|_| self.change_rows_or_columns(dice, Self::add_rows)),
            _ => self.change_rows_or_columns(dice, Self::add_rows),
        }
    }

    fn draw_wall(&mut self, dice: &mut Dice) {
        let [first, last] = self.any_area(dice);
        let tiles = &mut self.rows[first.y as usize][first.x as usize..=last.x as usize];
        tiles.iter_mut().filter(|tile| tile.symbol != 'N').for_each(|tile| tile.symbol = '1');
    }

    pub fn add_rows(&mut self, dice: &mut Dice) {
        let count = dice.between(1, 3);
        let y = dice.between(1, self.height() - 2);
        match dice.between(0, 2) {
            0 => self.insert_empty_rows(y, count),
            1 => self.insert_new_rows(y, count, dice),
            _ => self.double_row(y, count),
        }
    }

    /// Lines are inserted, removed, shifted or moved, or an area is flipped or moved.
    pub fn make_large_change(&mut self, dice: &mut Dice) {
        self.change_rows_or_columns(dice, |sheet, dice| {
            let height = sheet.height();
            let count = dice.between(1, height.saturating_sub(MIN_SIDE).clamp(1, 8));
            let y = dice.between(0, height - count);
            match dice.between(0, 7) {
                0 if height - count >= MIN_SIDE => sheet.remove_rows(y, count),
                1 => sheet.insert_new_rows(y, count, dice),
                2 => sheet.move_rows(y, count, dice.between(0, height - count)),
                3 => sheet.double_row(y, count),
                4 => sheet.flip_area(dice),
                5 => sheet.move_area(dice),
                6 if dice.one_in(2) => sheet.rows.reverse(),
                _ => sheet.shift_rows(count.div_ceil(2), dice),
            }
        });
    }

    fn flip_area(&mut self, dice: &mut Dice) {
        let [first, last] = self.any_area(dice);
        for row in &mut self.rows[first.y as usize..=last.y as usize] {
            row[first.x as usize..=last.x as usize].reverse();
        }
    }

    /// Slides an area along its rows. It changes places with what it passes.
    fn move_area(&mut self, dice: &mut Dice) {
        let [first, last] = self.any_area(dice);
        let distance = dice.between(0, (last.x - first.x) as usize);
        for row in &mut self.rows[first.y as usize..=last.y as usize] {
            row[first.x as usize..=last.x as usize].rotate_right(distance);
        }
    }

    /// Types floor into some rows, which makes them longer than the others.
    pub fn widen_some_rows(&mut self, dice: &mut Dice) {
        let [first, last] = self.any_area(dice);
        let count = dice.between(1, 3);
        for (y, row) in (0..).zip(&mut self.rows) {
            let (x, symbol) =
                if (first.y..=last.y).contains(&y) { (first.x as usize, '0') } else { (row.len(), ' ') };
            row.splice(x..x, new_row(vec![symbol; count]));
        }
    }

    /// Moves all that is within the walls up or down. Rows come in at one end and go out at the other.
    fn shift_rows(&mut self, count: usize, dice: &mut Dice) {
        let is_upwards = dice.one_in(2);
        if is_upwards {
            self.rows.reverse();
        }
        if dice.one_in(2) {
            self.insert_empty_rows(1, count);
        } else {
            self.insert_new_rows(1, count, dice);
        }
        self.remove_rows(self.height() - 1 - count, count);
        if is_upwards {
            self.rows.reverse();
        }
    }
}

/// No change leaves a sheet with fewer rows or columns than this.
const MIN_SIDE: usize = 4;

fn new_row(symbols: impl IntoIterator<Item = char>) -> Vec<Tile> {
    symbols.into_iter().map(|symbol| Tile { symbol, origin: None }).collect()
}

fn scatter(symbols: &mut [Vec<char>], count: usize, choices: &[char], dice: &mut Dice) {
    for _ in 0..count {
        let y = dice.between(1, symbols.len() - 2);
        let x = dice.between(1, symbols[y].len() - 2);
        symbols[y][x] = dice.pick(choices);
    }
}

/// Each post has a wall on its west or on its north.
fn draw_maze(symbols: &mut [Vec<char>], dice: &mut Dice) {
    for y in (2..symbols.len()).step_by(2) {
        for x in (2..symbols[y].len()).step_by(2) {
            symbols[y][x] = '1';
            if dice.one_in(2) {
                symbols[y][x - 1] = '1';
            } else {
                symbols[y - 1][x] = '1';
            }
        }
    }
}

fn draw_rooms(symbols: &mut [Vec<char>], dice: &mut Dice) {
    let width = symbols[0].len();
    let height = symbols.len();
    for _ in 0..dice.between(1, 1 + width * height / 150) {
        let left = dice.between(0, width - 4);
        let top = dice.between(0, height - 4);
        let right = dice.between(left + 3, width - 1);
        let bottom = dice.between(top + 3, height - 1);
        for row in &mut symbols[top..=bottom] {
            row[left..=right].fill('1');
        }
        for row in &mut symbols[top + 1..bottom] {
            row[left + 1..right].fill('0');
        }
        symbols[top][dice.between(left + 1, right - 1)] = '0';
    }
    scatter(symbols, 2, &['2'], dice);
}
