//! The Frame-Stewart solution for classic towers on any number of pegs.
//!
//! It parks the smallest disks on a spare peg, moves the rest with one peg fewer, and brings the
//! small ones back. With the best split, C(p-3+t, t) of the disks move 2^t times, for t = 0, 1, ...,
//! so its length is a sum of O(√n) terms on four pegs or more. Korf and Felner give its history in
//! "Recent progress in heuristic search: a case study of the four-peg Towers of Hanoi problem" (2007).

use num_bigint::BigUint;

use super::task::{Part, Task};
use crate::hanoi::puzzle::{Arrangement, Move, Peg, Puzzle, State};

/// The pegs between which the disks that have to move go, if they are classic towers.
pub(crate) fn towers(puzzle: &Puzzle) -> Option<(Peg, Peg)> {
    let disks = puzzle.unsettled_disks();
    let tower = |state: &State| {
        let peg = state.peg_of(disks);
        state.word().take(disks).all(|p| p == peg).then_some(peg)
    };
    let classic = puzzle.is_ordinary() && puzzle.common_graph()?.is_classic();
    if !classic || disks == 0 || puzzle.pegs() < 3 {
        return None;
    }
    tower(puzzle.start()).zip(tower(puzzle.goal()))
}

/// Whether the solution is proved cheapest: on three pegs, on four (Bousch 2014), or by [`lower_bound`].
pub(crate) fn is_optimal(puzzle: &Puzzle) -> bool {
    let (disks, pegs) = (puzzle.unsettled_disks(), puzzle.pegs());
    towers(puzzle).is_some()
        && (pegs <= 4 || length(disks, pegs) == lower_bound(disks, pegs).into())
}

/// Moves that any solution for classic towers needs.
///
/// Before the largest disk first moves, every other disk has moved. One that moved only once is at
/// the bottom of one of p - 2 pegs. The same holds after the largest disk last moves.
pub(crate) fn lower_bound(disks: usize, pegs: usize) -> usize {
    let others = disks.saturating_sub(1);
    2 * (others + others.saturating_sub(pegs - 2)) + disks.min(1)
}

/// How many of `disks` move once, twice, four times and so on, each with the most that could.
fn groups(mut disks: usize, pegs: usize) -> impl Iterator<Item = (usize, usize)> {
    let mut room = 1;
    (1..).map_while(move |t| {
        let (size, full) = (room.min(disks), room);
        disks -= size;
        room = room * (pegs - 3 + t) / t;
        (size > 0).then_some((size, full))
    })
}

/// The number of moves.
pub(crate) fn length(disks: usize, pegs: usize) -> BigUint {
    let moves = |(t, (size, _)): (usize, (usize, usize))| BigUint::from(size) << t;
    groups(disks, pegs).enumerate().map(moves).sum()
}

/// How many disks to park. Parking doubles their moves, so they are the groups one step earlier.
fn parked(disks: usize, pegs: usize) -> usize {
    let earlier = groups(disks, pegs).map(|(_, full)| full);
    let later = groups(disks, pegs).skip(1).map(|(size, _)| size);
    later.zip(earlier).map(|(size, room)| size.min(room)).sum()
}

/// The number of pegs that a task may use.
pub(super) fn open_pegs(task: Task, pegs: usize) -> usize {
    pegs - task.blocked.count_ones() as usize
}

/// Visits the parts of a task between two towers, in order.
pub(super) fn parts(task: Task, pegs: usize, mut visit: impl FnMut(Part)) {
    let (from, to) = task.from.zip(task.to).expect("both ends are towers");
    if task.disks == 1 {
        return visit(Part::Move(Move::new(task.largest(), from, to)));
    }
    let is_spare = |&peg: &Peg| peg != from && peg != to && task.blocked >> peg.index() & 1 == 0;
    let spare = Peg::all(pegs)
        .find(is_spare)
        .expect("the split leaves a spare peg");
    let disks = parked(task.disks as usize, open_pegs(task, pegs)) as u32;
    let small = |from, to| Task {
        disks,
        from: Some(from),
        to: Some(to),
        ..task
    };
    visit(Part::Task(small(from, spare)));
    visit(Part::Task(Task {
        disks: task.disks - disks,
        skipped: task.skipped + disks,
        blocked: task.blocked | 1 << spare.index(),
        ..task
    }));
    visit(Part::Task(small(spare, to)));
}
