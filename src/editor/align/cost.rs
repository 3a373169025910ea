//! What each kind of change costs. The alignment that explains the new grid at the least cost is the best.
//!
//! A cost stands for the work of typing the change in a text editor, where lines are doubled and deleted in blocks.

pub(super) type Cost = u64;

/// The cost of a step that cannot be taken. Adding two of these does not overflow.
pub(super) const IMPOSSIBLE: Cost = Cost::MAX / 4;

/// One cell of a kept line was retyped. The other costs are measured against this one.
pub(super) const RETYPED_CELL: Cost = 1 << 20;

/// One cell of an inserted line differs from the line before it.
///
/// It is cheaper than a retyped cell, so that a new line is not read as a doubled line that was retyped.
pub(super) const INSERTED_CELL: Cost = RETYPED_CELL * 5 / 8;

/// A block of lines, of any length, was inserted or removed.
///
/// A shift takes two gaps, and a thing that moves alone retypes two cells. So one thing that moved is read as
/// retyped, and two that moved alike are read as a shift.
pub(super) const GAP: Cost = RETYPED_CELL * 9 / 8;

/// A kept line has another number than before. This only breaks ties, even on the largest map.
pub(super) const MOVED_LINE: Cost = 1;

/// An alignment that costs less than this above the best is a rival: it explains the new grid about as well.
///
/// A change that one gap explains in full is rivalled only by a near tie. The more that the best alignment needs to
/// explain the grid, the likelier it is that a dearer one is what really happened.
pub(super) fn rival_margin(changed_cells: usize, gaps: usize) -> Cost {
    const LEAST: Cost = RETYPED_CELL * 3 / 10;
    const PER_CHANGED_CELL: Cost = RETYPED_CELL / 8;
    const PER_FURTHER_GAP: Cost = RETYPED_CELL / 4;
    /// This stays under two gaps, or else any run of twin lines could be read as removed and inserted again.
    const MOST: Cost = RETYPED_CELL * 2;
    let further_gaps = gaps.saturating_sub(1);
    MOST.min(LEAST + PER_CHANGED_CELL * changed_cells as Cost + PER_FURTHER_GAP * further_gaps as Cost)
}
