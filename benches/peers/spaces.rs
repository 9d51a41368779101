//! Three problems on the public trait.

use hanoi_search::{Cost, Estimate, Space};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Each cell's tile, with the Manhattan distance. 0 is the blank, and the goal is 0 to 15 in order.
pub struct Fifteen {
    /// For each cell and tile, the moves to where that tile belongs.
    distances: [[u8; 16]; 16],
}

const SOLVED: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

impl Fifteen {
    /// The second instance of Korf (1985), which takes 55 moves.
    pub const HARD: [u8; 16] = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];

    pub fn new() -> Self {
        let distance = |cell: usize, tile: usize| match tile {
            0 => 0,
            _ => ((cell / 4).abs_diff(tile / 4) + (cell % 4).abs_diff(tile % 4)) as u8,
        };
        let distances =
            std::array::from_fn(|cell| std::array::from_fn(|tile| distance(cell, tile)));
        Self { distances }
    }

    /// A state at this Manhattan distance, reached by moves that each raise it.
    pub fn scrambled(&self, moves: u64) -> [u8; 16] {
        let mut layer = vec![SOLVED];
        for distance in 1..=moves {
            let mut next = Vec::new();
            for tiles in layer.iter().take(1000) {
                self.successors(tiles, |(), tiles, _| next.push(tiles));
            }
            next.retain(|tiles| self.heuristic(tiles) == Some(Estimate::AtLeast(distance)));
            layer = next;
        }
        layer[layer.len() / 2]
    }
}

impl Space for Fifteen {
    type State = [u8; 16];
    type Move = ();

    #[inline]
    fn successors(&self, tiles: &[u8; 16], mut visit: impl FnMut((), [u8; 16], Cost)) {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let moves = [
            (blank >= 4, -4),
            (blank % 4 > 0, -1),
            (blank % 4 < 3, 1),
            (blank < 12, 4),
        ];
        for (is_legal, offset) in moves {
            if is_legal {
                let mut next = *tiles;
                next.swap(blank, blank.wrapping_add_signed(offset));
                visit((), next, 1);
            }
        }
    }

    fn predecessors(&self, tiles: &[u8; 16], mut visit: impl FnMut([u8; 16], Cost)) -> bool {
        self.successors(tiles, |(), next, cost| visit(next, cost));
        true
    }

    fn is_goal(&self, tiles: &[u8; 16]) -> bool {
        *tiles == SOLVED
    }

    fn goals(&self) -> Option<Vec<[u8; 16]>> {
        Some(vec![SOLVED])
    }

    #[inline]
    fn heuristic(&self, tiles: &[u8; 16]) -> Option<Estimate> {
        let each = self.distances.iter().zip(tiles);
        Some(Estimate::AtLeast(
            each.map(|(row, &tile)| u64::from(row[usize::from(tile % 16)]))
                .sum(),
        ))
    }

    fn has_unit_costs(&self) -> bool {
        true
    }
}

/// A square with a quarter of its cells walls, crossed from corner to corner in eight directions.
pub struct Map {
    is_open: Vec<bool>,
}

const SIDE: u32 = 1024;
const STRAIGHT: Cost = 1_000_000;
const DIAGONAL: Cost = 1_414_214;

impl Map {
    pub fn new() -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let is_corner = |cell: u32| !(8..2 * SIDE - 8).contains(&(cell / SIDE + cell % SIDE));
        let is_open = (0..SIDE * SIDE).map(|cell| random.next_u32() % 4 > 0 || is_corner(cell));
        Self {
            is_open: is_open.collect(),
        }
    }
}

impl Space for Map {
    type State = u32;
    type Move = ();

    #[inline]
    fn successors(&self, &cell: &u32, mut visit: impl FnMut((), u32, Cost)) {
        let at = |dx, dy| {
            let (x, y) = (
                (cell % SIDE).wrapping_add_signed(dx),
                (cell / SIDE).wrapping_add_signed(dy),
            );
            (x < SIDE && y < SIDE)
                .then(|| y * SIDE + x)
                .filter(|&next| self.is_open[next as usize])
        };
        for (dx, dy) in [
            (0, -1),
            (1, 0),
            (0, 1),
            (-1, 0),
            (1, -1),
            (1, 1),
            (-1, 1),
            (-1, -1),
        ] {
            match at(dx, dy) {
                Some(next) if dx == 0 || dy == 0 => visit((), next, STRAIGHT),
                Some(next) if at(dx, 0).and(at(0, dy)).is_some() => visit((), next, DIAGONAL),
                _ => {}
            }
        }
    }

    fn predecessors(&self, cell: &u32, mut visit: impl FnMut(u32, Cost)) -> bool {
        self.successors(cell, |(), next, cost| visit(next, cost));
        true
    }

    fn is_goal(&self, &cell: &u32) -> bool {
        cell == SIDE * SIDE - 1
    }

    fn goals(&self) -> Option<Vec<u32>> {
        Some(vec![SIDE * SIDE - 1])
    }

    #[inline]
    fn heuristic(&self, cell: &u32) -> Option<Estimate> {
        let [dx, dy] = [cell % SIDE, cell / SIDE].map(|own| Cost::from(SIDE - 1 - own));
        Some(Estimate::AtLeast(
            dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * DIAGONAL,
        ))
    }
}

/// The classic rule on four pegs with this many disks, two bits each, from the first peg to the last.
pub struct Hanoi(pub u64);

impl Space for Hanoi {
    type State = u64;
    type Move = ();

    #[inline]
    fn successors(&self, &state: &u64, mut visit: impl FnMut((), u64, Cost)) {
        let mut tops = [u64::MAX; 4];
        for disk in (0..self.0).rev() {
            tops[(state >> (2 * disk) & 3) as usize] = disk;
        }
        for from in 0..4 {
            for to in (0..4).filter(|&to| tops[from] < tops[to]) {
                visit((), state ^ ((from ^ to) as u64) << (2 * tops[from]), 1);
            }
        }
    }

    fn predecessors(&self, state: &u64, mut visit: impl FnMut(u64, Cost)) -> bool {
        self.successors(state, |(), next, cost| visit(next, cost));
        true
    }

    fn is_goal(&self, &state: &u64) -> bool {
        state == (1 << (2 * self.0)) - 1
    }

    fn goals(&self) -> Option<Vec<u64>> {
        Some(vec![(1 << (2 * self.0)) - 1])
    }

    /// The disks that are not on the last peg.
    #[inline]
    fn heuristic(&self, &state: &u64) -> Option<Estimate> {
        let placed = (state & state >> 1 & 0x5555_5555_5555_5555).count_ones();
        Some(Estimate::AtLeast(self.0 - u64::from(placed)))
    }

    fn has_unit_costs(&self) -> bool {
        true
    }
}
