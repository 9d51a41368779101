//! The moves that each disk may make, and the relabellings of pegs that respect them.

#[cfg(feature = "commands")]
use borsh::{BorshDeserialize, BorshSerialize};
use itertools::Itertools;
use num_integer::Integer;

use super::relabelling::Relabelling;
use super::shape::MAX_PEGS;
use crate::hanoi::puzzle::{Peg, PegGraph, Puzzle};

/// One peg graph for each disk, smallest first, and the pegs' capacities.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
pub(super) struct Rule {
    pegs: u8,
    graphs: Vec<ArcCosts>,
    /// At most the number of disks.
    capacities: [u8; MAX_PEGS],
    /// The greatest common divisor of the puzzle's costs. The engine counts in these.
    pub unit: u64,
}

/// The cost of the move from each peg to each other, or 0 where there is none.
type ArcCosts = [[u32; MAX_PEGS]; MAX_PEGS];

/// Two pegs. At most one disk can move between them: the smallest that is on either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PegPair(u8, u8);

impl PegPair {
    pub fn new(a: u8, b: u8) -> Self {
        Self(a.min(b), a.max(b))
    }

    pub fn relabelled(self, relabelling: Relabelling) -> Self {
        Self::new(relabelling.of(self.0), relabelling.of(self.1))
    }

    /// The two pegs as a set.
    pub fn pegs(self) -> u8 {
        1 << self.0 | 1 << self.1
    }

    /// Both ways to move between the pegs, as `(from, to)`.
    pub fn arcs(self) -> [(u8, u8); 2] {
        [(self.0, self.1), (self.1, self.0)]
    }

    /// Given the pegs of the disks from `first` upwards, the smallest of those disks that is on
    /// this pair, the peg it is on, and the other peg.
    pub fn mover(self, first: usize, pegs: impl Iterator<Item = u8>) -> Option<(usize, u8, u8)> {
        (first..)
            .zip(pegs)
            .find(|&(_, peg)| peg == self.0 || peg == self.1)
            .map(|(disk, peg)| (disk, peg, peg ^ self.0 ^ self.1))
    }
}

impl Rule {
    /// The rule of a puzzle with at most eight pegs. Here disks count from 0.
    pub fn of(puzzle: &Puzzle) -> Self {
        let costs = puzzle.graphs().flat_map(PegGraph::arcs);
        let unit = costs.fold(0, |unit, (.., cost)| cost.gcd(&unit)).max(1);
        let graph = |disk| {
            let mut graph = ArcCosts::default();
            for (from, to, cost) in puzzle.graph(disk).arcs() {
                graph[from.index()][to.index()] = (cost / unit) as u32;
            }
            graph
        };
        let mut capacities = [0; MAX_PEGS];
        for peg in Peg::all(puzzle.pegs()) {
            capacities[peg.index()] = puzzle.room(peg) as u8;
        }
        Self {
            pegs: puzzle.pegs() as u8,
            graphs: (1..=puzzle.disks()).map(graph).collect(),
            capacities,
            unit,
        }
    }

    /// The rule for only the smallest `disks`.
    pub fn for_smallest(&self, disks: usize) -> Self {
        let graphs = self.graphs[..disks].to_vec();
        Self { graphs, ..*self }
    }

    pub fn pegs(&self) -> usize {
        usize::from(self.pegs)
    }

    pub fn disks(&self) -> usize {
        self.graphs.len()
    }

    pub fn capacity(&self, peg: u8) -> usize {
        usize::from(self.capacities[usize::from(peg)])
    }

    /// The cost of a move, or 0 if `disk` may not make it. A disk that only pads a tile never may.
    pub fn cost(&self, disk: usize, from: u8, to: u8) -> usize {
        let graph = self.graphs.get(disk);
        graph.map_or(0, |graph| {
            graph[usize::from(from)][usize::from(to)] as usize
        })
    }

    /// Each allowed move's pegs, its cost, and that of the move back. Some come more than once.
    fn moves(&self) -> impl Iterator<Item = (PegPair, usize, usize)> {
        let different = (0..self.disks()).dedup_by(|&a, &b| self.graphs[a] == self.graphs[b]);
        let of_disk = move |disk| {
            let cost = move |from, to| self.cost(disk, from, to);
            arcs(self.pegs).map(move |(a, b)| (PegPair::new(a, b), cost(a, b), cost(b, a)))
        };
        different.flat_map(of_disk).filter(|&(_, cost, _)| cost > 0)
    }

    /// The costs that occur.
    pub fn costs(&self) -> impl Iterator<Item = usize> {
        self.moves()
            .map(|(_, cost, _)| cost)
            .sorted_unstable()
            .dedup()
    }

    pub fn most_cost(&self) -> usize {
        self.costs().last().unwrap_or(1)
    }

    /// The most that a move and the move back cost together, if every move can be taken back.
    pub fn round_trip(&self) -> Option<usize> {
        let longer = |most: usize, (_, cost, back)| (back > 0).then(|| most.max(cost + back));
        self.moves().try_fold(2, longer)
    }

    /// Whether each disk's pegs fall into two sides, between which just the moves of odd cost cross.
    /// All paths between two states then have even costs, or all odd ones.
    pub fn keeps_parity(&self) -> bool {
        self.graphs.iter().dedup().all(|graph| {
            (0..1_u32 << self.pegs).any(|side| {
                arcs(self.pegs).all(|(a, b)| {
                    let cost = graph[usize::from(a)][usize::from(b)];
                    cost == 0 || cost % 2 == (side >> a ^ side >> b) & 1
                })
            })
        })
    }

    /// The rule that undoes this one's moves.
    pub fn reversed(&self) -> Self {
        let transposed = |graph: &ArcCosts| std::array::from_fn(|from| graph.map(|row| row[from]));
        let graphs = self.graphs.iter().map(transposed).collect();
        Self { graphs, ..*self }
    }

    /// The pairs of pegs between which some disk may move, either way, at a cost that is `wanted`.
    pub fn pairs(&self, wanted: impl Fn(usize) -> bool) -> Vec<PegPair> {
        let moves = self.moves().filter(|&(_, cost, _)| wanted(cost));
        moves
            .map(|(pair, ..)| pair)
            .sorted_unstable()
            .dedup()
            .collect()
    }

    /// Every relabelling that turns this rule into `other` and peg `from` into peg `to`.
    pub fn relabellings(&self, other: &Self, from: u8, to: u8) -> Vec<Relabelling> {
        let graphs = |disk: &usize| (&self.graphs[*disk], &other.graphs[*disk]);
        let disks: Vec<_> = (0..self.disks()).unique_by(graphs).collect();
        let fits = |name: &Relabelling| {
            let keeps_cost =
                |disk, a, b| self.cost(disk, a, b) == other.cost(disk, name.of(a), name.of(b));
            (0..self.pegs).all(|peg| self.capacity(peg) == other.capacity(name.of(peg)))
                && arcs(self.pegs).all(|(a, b)| disks.iter().all(|&disk| keeps_cost(disk, a, b)))
        };
        let others = (0..self.pegs).filter(|&peg| peg != to);
        let with_to = |mut images: Vec<u8>| {
            images.insert(usize::from(from), to);
            Relabelling::new(&images)
        };
        others
            .permutations(self.pegs() - 1)
            .map(with_to)
            .filter(fits)
            .collect()
    }
}

fn arcs(pegs: u8) -> impl Iterator<Item = (u8, u8)> {
    (0..pegs).cartesian_product(0..pegs).filter(|(a, b)| a != b)
}
