//! Random states, and states near a given one, under any rule.

use std::cmp::Reverse;

use super::rng::SeededRng;
use crate::hanoi::puzzle::{
    Arrangement, CompiledRules, Move, Peg, Puzzle, RulePart, Stacking, State,
};
use crate::search::Side;
use crate::search::space::Cost;

/// Puts disks 1 to `disks` on `stacks`, each on one of `pegs` that has room.
///
/// `None` if they do not fit there.
fn scatter(
    compiled: &CompiledRules,
    mut stacks: Vec<Vec<usize>>,
    disks: usize,
    pegs: &[Peg],
    rng: &mut SeededRng,
) -> Option<State> {
    // Sorting by size plus a random amount below K leaves no disk K or more larger than one before.
    let rules = &compiled.rules;
    let slack = match rules.stacking() {
        Stacking::Within(gap) if rules.expression(RulePart::DiskSize).is_none() => {
            gap.clamp(1, 1 << 30)
        }
        Stacking::Any => 1 << 30,
        _ => 1,
    };
    let mut order: Vec<usize> = (1..=disks).rev().collect();
    if slack > 1 {
        let keys: Vec<usize> = (0..=disks).map(|disk| disk + rng.below(slack)).collect();
        order.sort_by_key(|&disk| Reverse(keys[disk]));
    }
    for disk in order {
        let has_room = |peg: &&Peg| stacks[peg.index()].len() < rules.capacity_of(**peg);
        let peg = rng.pick(pegs.iter().filter(has_room))?;
        stacks[peg.index()].push(disk);
    }
    let state = State::from_stacks(&stacks).expect("every disk is placed once");
    compiled.admit(&state).is_ok().then_some(state)
}

/// The state with its smallest `disks` scattered again. With `may_form_tower`, they often form one tower,
/// since the states farthest apart are towers.
pub(super) fn scatter_again(
    puzzle: &Puzzle,
    state: &State,
    disks: usize,
    may_form_tower: bool,
    rng: &mut SeededRng,
) -> Option<State> {
    let mut stacks = state.stacks(puzzle.pegs());
    for stack in &mut stacks {
        stack.retain(|&disk| disk > disks);
    }
    let mut pegs: Vec<Peg> = Peg::all(puzzle.pegs()).collect();
    if may_form_tower && rng.one_in(2) {
        pegs = vec![rng.pick(pegs)?];
    }
    scatter(puzzle.compiled(), stacks, disks, &pegs, rng)
}

/// A state in which the disks below `step`'s are out of its way, and the larger ones anywhere.
pub(super) fn before(
    puzzle: &Puzzle,
    step: Move,
    pegs: &[Peg],
    rng: &mut SeededRng,
) -> Option<State> {
    let mut stacks = vec![Vec::new(); puzzle.pegs()];
    for disk in (step.disk + 1..=puzzle.disks()).rev() {
        stacks[rng.below(puzzle.pegs())].push(disk);
    }
    stacks[step.from.index()].push(step.disk);
    scatter(puzzle.compiled(), stacks, step.disk - 1, pegs, rng)
}

/// The states one move away, each with the move's cost, in an order of our own.
pub(super) fn neighbours(puzzle: &Puzzle, state: &State, way: Side) -> Vec<(State, Cost)> {
    let (space, mut found) = (puzzle.space(), Vec::new());
    way.neighbours(&space, state, |next, cost| found.push((next, cost)));
    found.sort_by(|(a, _), (b, _)| a.word().cmp(b.word()));
    found
}

/// Where a random walk ends. It seldom moves a disk twice in a row, which would get it nowhere.
pub(super) fn random_walk(
    puzzle: &Puzzle,
    mut state: State,
    way: Side,
    steps: usize,
    rng: &mut SeededRng,
) -> State {
    let mut last = None;
    for _ in 0..steps {
        let moved = |next: &State| (1..=state.disks()).find(|&d| next.peg_of(d) != state.peg_of(d));
        let options = neighbours(puzzle, &state, way).into_iter();
        let options = options.map(|(next, _)| (moved(&next), next));
        let (again, fresh): (Vec<_>, Vec<_>) = options.partition(|(disk, _)| *disk == last);
        let choice = if fresh.is_empty() || rng.one_in(4) && !again.is_empty() {
            again
        } else {
            fresh
        };
        let Some(next) = rng.pick(choice) else { break };
        (last, state) = next;
    }
    state
}
