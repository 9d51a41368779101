//! A rule, compiled into the masks and tables that move a whole tile of states at once.

use itertools::Itertools;

use super::bits::{Bits, MAX_WORDS};
use super::capacities::Capacities;
use super::rule::{PegPair, Rule};
use super::shape::{MAX_PEGS, Shape};

/// The moves that shift a state by `bits` within its word, and where such moves may land.
pub(super) struct Shift {
    pub bits: u64,
    pub up: u64,
    pub down: u64,
}

/// Everything that the search needs to know about a rule.
pub(super) struct MoveTables {
    pub shape: Shape,
    pub rule: Rule,
    pub is_two_way: bool,
    pub most_cost: usize,
    /// How many layers a search keeps. Under a two-way rule, enough to detect all duplicates.
    pub window: usize,
    /// If so, no move leads to a state that is an odd number of layers back.
    pub keeps_parity: bool,
    pub by_cost: Vec<MovesOfCost>,
    pub capacities: Capacities,
    /// The pairs of pegs that the rule uses. The next two tables follow this order.
    pub pairs: Vec<PegPair>,
    /// For each pair, the states in which the tile's own disks leave both pegs clear.
    pub clear: Vec<Bits>,
    /// For each tile, the set of pairs that the disks picking the tile leave clear too.
    pub open_pairs: Vec<u32>,
}

/// The moves within a page that have one cost.
pub(super) struct MovesOfCost {
    pub cost: usize,
    /// The moves of the disks that pick a bit.
    pub shifts: Vec<Shift>,
    /// The moves of the disks that pick a word: for each rotation of the tile's vectors towards
    /// word 0, where the moves that it makes may land.
    pub turns: [Option<Bits>; MAX_WORDS],
    /// As in [`MoveTables`], for the pairs that have a move of this cost.
    pub clear: Vec<Bits>,
    /// For each tile and such pair, the tile to which those states move. Where there is no such move
    /// in the page it is the shape's unused tile.
    pub targets: Vec<u16>,
}

impl MoveTables {
    pub fn new(shape: Shape, rule: Rule) -> Self {
        let (on, pairs) = (placements(&shape), rule.pairs(|_| true));
        let open_pairs = |tile| {
            let taken = shape.tile_pegs(tile).fold(0, |set, peg| set | 1 << peg);
            let open = pairs.iter().positions(|pair| pair.pegs() & taken == 0);
            open.fold(0, |set, index| set | 1 << index)
        };
        let of_cost = |cost| MovesOfCost::new(&shape, &rule, &on, cost);
        Self {
            shape,
            is_two_way: rule.round_trip().is_some(),
            most_cost: rule.most_cost(),
            window: rule.round_trip().unwrap_or(rule.most_cost() + 1),
            keeps_parity: rule.keeps_parity(),
            by_cost: rule.costs().map(of_cost).collect(),
            capacities: Capacities::new(&shape, &rule, &on),
            clear: clear_of_each(&pairs, &on),
            open_pairs: (0..shape.page_tiles).map(open_pairs).collect(),
            pairs,
            rule,
        }
    }

    /// A pair's index in the tables.
    pub fn index_of(&self, pair: PegPair) -> usize {
        let index = self.pairs.iter().position(|&used| used == pair);
        index.expect("the rule uses this pair")
    }
}

impl MovesOfCost {
    fn new(shape: &Shape, rule: &Rule, on: &[Placements], cost: usize) -> Self {
        let pairs = rule.pairs(|own| own == cost);
        let mut moves = Self {
            cost,
            shifts: Vec::new(),
            turns: [None; MAX_WORDS],
            clear: clear_of_each(&pairs, on),
            targets: Vec::new(),
        };
        for (&pair, disk) in pairs.iter().cartesian_product(0..shape.tile_disks) {
            let clear = clear_of(pair, on, disk);
            for (from, to) in pair.arcs() {
                if rule.cost(disk, from, to) == cost {
                    let landing = clear & on[disk][usize::from(to)];
                    moves.add_small_move(shape, disk, (from, to), &landing);
                }
            }
        }
        for tile in 0..shape.page_tiles {
            let pegs: Vec<u8> = shape.tile_pegs(tile).collect();
            let target = |pair: &PegPair| match pair.mover(shape.tile_disks, pegs.iter().copied()) {
                Some((disk, from, to)) if rule.cost(disk, from, to) == cost => {
                    let unit = shape.states(disk - shape.tile_disks);
                    (tile + usize::from(to) * unit - usize::from(from) * unit) as u16
                }
                _ => shape.unused_tile() as u16,
            };
            moves.targets.extend(pairs.iter().map(target));
        }
        moves
    }

    fn add_small_move(&mut self, shape: &Shape, disk: usize, (from, to): (u8, u8), landing: &Bits) {
        let distance = isize::from(to) - isize::from(from);
        if let Some(digit) = disk.checked_sub(shape.word_disks) {
            let lanes = shape.tile_words.next_multiple_of(8) as isize;
            let turn = (-distance * shape.states(digit) as isize).rem_euclid(lanes);
            let landings = self.turns[turn as usize].get_or_insert(Bits::EMPTY);
            *landings = *landings | *landing;
        } else {
            let bits = (distance.unsigned_abs() * shape.states(disk)) as u64;
            let known = self.shifts.iter().position(|shift| shift.bits == bits);
            let index = known.unwrap_or_else(|| {
                let (up, down) = (0, 0);
                self.shifts.push(Shift { bits, up, down });
                self.shifts.len() - 1
            });
            let Shift { up, down, .. } = &mut self.shifts[index];
            *if distance > 0 { up } else { down } |= landing.0[0];
        }
    }
}

/// The states of a tile in which the smallest `disks` leave a pair of pegs clear.
fn clear_of(pair: PegPair, on: &[Placements], disks: usize) -> Bits {
    let [(a, b), _] = pair.arcs();
    let without = |clear: Bits, on: &Placements| clear & !on[usize::from(a)] & !on[usize::from(b)];
    on[..disks].iter().fold(Bits::union(&on[0]), without)
}

/// The same for each pair, and all of the tile's own disks.
fn clear_of_each(pairs: &[PegPair], on: &[Placements]) -> Vec<Bits> {
    let clear = |&pair: &PegPair| clear_of(pair, on, on.len());
    pairs.iter().map(clear).collect()
}

/// For one disk and each peg, the states of a tile with that disk on that peg.
pub(super) type Placements = [Bits; MAX_PEGS];

/// The placements of each of a tile's own disks.
fn placements(shape: &Shape) -> Vec<Placements> {
    let mut on = vec![[Bits::EMPTY; MAX_PEGS]; shape.tile_disks];
    let (in_word, in_tile) = on.split_at_mut(shape.word_disks);
    let bits = shape.states(shape.word_disks);
    for bit in 0..bits {
        for (on, peg) in in_word.iter_mut().zip(shape.digits(bit, shape.word_disks)) {
            for word in &mut on[usize::from(peg)].0[..shape.tile_words] {
                *word |= 1 << bit;
            }
        }
    }
    for word in 0..shape.tile_words {
        for (peg, on) in shape.digits(word, in_tile.len()).zip(&mut *in_tile) {
            on[usize::from(peg)].0[word] = u64::MAX >> (64 - bits);
        }
    }
    on
}
