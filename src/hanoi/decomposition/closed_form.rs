//! Closed forms for the V-rule and the classic rule on three pegs.
//!
//! Both read a distance off the digits of the two states, and so spare the quadratic pass of
//! `decompose`.

use num_bigint::BigUint;
use num_traits::One;

use super::task::Task;
use super::three_pegs::{Choices, DiskEnds, third};
use crate::hanoi::puzzle::{Arrangement, Peg, PegGraph, Puzzle, State};

/// The choices and the least cost, if the puzzle's rule has a closed form.
pub(super) fn choose(puzzle: &Puzzle) -> Option<(Choices, BigUint)> {
    let disks = puzzle.unsettled_disks();
    if let Some(path) = VPath::of(puzzle) {
        let [start, goal] = [puzzle.start(), puzzle.goal()].map(|end| path.position(end, disks));
        let distance = (&start).max(&goal) - (&start).min(&goal);
        return Some((Choices::direct(disks), distance));
    }
    applies(puzzle).then(|| classic(puzzle, disks))
}

/// Whether the puzzle's rule has a closed form.
pub(super) fn applies(puzzle: &Puzzle) -> bool {
    VPath::of(puzzle).is_some() || puzzle.common_graph().is_some_and(PegGraph::is_classic)
}

/// On classic pegs only the largest misplaced disk can gain by moving twice.
pub(super) fn classic(puzzle: &Puzzle, disks: usize) -> (Choices, BigUint) {
    let mut choices = Choices::direct(disks);
    if disks == 0 {
        return (choices, BigUint::ZERO);
    }
    let whole = Task::new(disks, None, None);
    let (a, b) = DiskEnds::of(puzzle, disks).ends(whole);
    let gather = |peg| moves_to_tower(puzzle.start(), disks - 1, peg);
    let spread = |peg| moves_to_tower(puzzle.goal(), disks - 1, peg);
    let once = gather(third(a, b)) + 1u32 + spread(third(a, b));
    let twice = gather(b) + (BigUint::one() << (disks - 1)) + 1u32 + spread(a);
    choices.note(whole, twice.cmp(&once));
    (choices, once.min(twice))
}

/// Classic moves between a state's smallest disks and their tower: 2^(d-1) for each disk d that
/// is not where the larger ones need it.
fn moves_to_tower(state: &impl Arrangement, disks: usize, mut target: Peg) -> BigUint {
    let mut moves = BigUint::ZERO;
    for disk in (1..=disks).rev() {
        let peg = state.peg_of(disk);
        if peg != target {
            moves.set_bit(disk as u64 - 1, true);
            target = third(peg, target);
        }
    }
    moves
}

/// Three pegs in a row, whose state graph is a single path of 3^n states.
///
/// A state's position on it is its pegs read as base-3 digits from the largest disk down, mirrored
/// after each disk on the middle peg.
pub(super) struct VPath {
    row: [Peg; 3],
}

impl VPath {
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let graph = puzzle.common_graph()?;
        let two_way = |a, b| graph.allows(a, b) && graph.allows(b, a);
        let [a, b, c] = [Peg::A, Peg::B, Peg::C];
        let mut rows = [[a, b, c], [b, a, c], [a, c, b]].into_iter();
        let row =
            rows.find(|&[left, middle, right]| two_way(left, middle) && two_way(middle, right))?;
        (graph.has_unit_costs() && graph.arcs().count() == 4).then_some(Self { row })
    }

    /// The state `steps` along from the start, which must not be past the goal.
    pub fn state_after(&self, puzzle: &Puzzle, steps: &BigUint) -> State {
        let disks = puzzle.unsettled_disks();
        let start = self.position(puzzle.start(), disks);
        let forwards = start < self.position(puzzle.goal(), disks);
        let position = if forwards {
            start + steps
        } else {
            start - steps
        };
        let digits = position.to_radix_le(3);
        let mut word: Vec<Peg> = puzzle.start().word().collect();
        let mut row = self.row;
        for index in (0..disks).rev() {
            let digit = digits.get(index).copied().unwrap_or(0);
            word[index] = row[usize::from(digit)];
            if digit == 1 {
                row.reverse();
            }
        }
        State::from_word(word)
    }

    fn position(&self, state: &impl Arrangement, disks: usize) -> BigUint {
        let mut row = self.row;
        let mut digits = vec![0; disks];
        for disk in (1..=disks).rev() {
            let peg = state.peg_of(disk);
            digits[disk - 1] = u8::from(peg == row[1]) + 2 * u8::from(peg == row[2]);
            if peg == row[1] {
                row.reverse();
            }
        }
        from_ternary(&digits)
    }
}

/// The number with these base-3 digits, lowest first.
///
/// It joins halves, since one big-integer step for each digit would take quadratic time.
fn from_ternary(digits: &[u8]) -> BigUint {
    const DIGITS_IN_A_WORD: usize = 40;
    let word = |chunk: &[u8]| {
        let lowest_last = chunk.iter().rev();
        BigUint::from(lowest_last.fold(0, |sum, &digit| 3 * sum + u64::from(digit)))
    };
    let mut pieces: Vec<BigUint> = digits.chunks(DIGITS_IN_A_WORD).map(word).collect();
    let mut base = BigUint::from(3u64.pow(DIGITS_IN_A_WORD as u32));
    while pieces.len() > 1 {
        let join = |pair: &[BigUint]| match pair {
            [low, high] => low + high * &base,
            _ => pair[0].clone(),
        };
        pieces = pieces.chunks(2).map(join).collect();
        if pieces.len() > 1 {
            base = &base * &base;
        }
    }
    pieces.pop().unwrap_or_default()
}
