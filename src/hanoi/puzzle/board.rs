//! A puzzle being played, one checked move at a time.

use super::stacking::Pile;
use super::{IllegalMove, Move, Peg, Puzzle, State};
use crate::search::space::Cost;

/// A puzzle in play. Each move is checked against the rules in constant time.
///
/// ```
/// use hanoi_search::{Board, Move, NamedRule, Peg, Puzzle, Rules};
///
/// let puzzle = Puzzle::towers(Rules::named(NamedRule::Linear, 3)?, 1)?;
/// let mut board = Board::new(&puzzle);
/// assert!(board.play(Move::new(1, Peg::A, Peg::C)).is_err());
/// board.play(Move::new(1, Peg::A, Peg::B))?;
/// board.play(Move::new(1, Peg::B, Peg::C))?;
/// assert!(board.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board<'a> {
    puzzle: &'a Puzzle,
    /// For each peg, the pile as it was after each of its disks landed.
    piles: Vec<Vec<Pile>>,
}

impl<'a> Board<'a> {
    /// The board at the puzzle's start.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut board = Self {
            puzzle,
            piles: vec![Vec::new(); puzzle.pegs()],
        };
        for (disk, peg, face_down) in puzzle.start.bottom_up() {
            board.put(disk, peg, face_down);
        }
        board
    }

    /// Where the disks are now.
    pub fn state(&self) -> State {
        let disks = |piles: &Vec<Pile>| {
            piles
                .iter()
                .map(|pile| (pile.top as usize, pile.face_down))
                .collect()
        };
        let stacks: Vec<_> = self.piles.iter().map(disks).collect();
        State::from_faced_stacks(&stacks).expect("moves keep every disk")
    }

    /// The disks on a peg, from the bottom up.
    pub(crate) fn stack(&self, peg: Peg) -> impl DoubleEndedIterator<Item = usize> {
        self.piles[peg.index()].iter().map(|pile| pile.top as usize)
    }

    /// Whether the disks are at the goal.
    pub fn is_solved(&self) -> bool {
        self.puzzle.is_goal(&self.state())
    }

    /// The move that takes the top disk of one peg to another, legal or not.
    ///
    /// # Errors
    /// If there is no disk to take.
    #[inline]
    pub fn top_move(&self, from: Peg, to: Peg) -> Result<Move, IllegalMove> {
        let piles = self.piles.get(from.index());
        let pile = piles.ok_or(IllegalMove::NoSuchPeg(from))?.last();
        let top = pile.ok_or(IllegalMove::EmptyPeg(from))?.top;
        Ok(Move::new(top as usize, from, to))
    }

    /// Makes a move and returns its cost.
    ///
    /// # Errors
    /// If the rules refuse it; the board then stays as it was. A missing arc is reported only if
    /// nothing else is wrong with the move.
    #[inline]
    pub fn play(&mut self, step: Move) -> Result<Cost, IllegalMove> {
        let Move { disk, from, to } = step;
        if from.max(to).index() >= self.piles.len() {
            return Err(IllegalMove::NoSuchPeg(from.max(to)));
        }
        if from == to {
            return Err(IllegalMove::SamePeg(from));
        }
        let source = self.pile(from);
        if source.height == 0 || source.top as usize != disk {
            return Err(self.why_not_on_top(step));
        }
        let (rules, target) = (&*self.puzzle.compiled, self.pile(to));
        rules.may_shift(&source, &target, to)?;
        let arc = rules.graph(disk).cost(from, to);
        let Some(cost) = arc.and_then(|arc| rules.cost(step, arc, &source, &target)) else {
            return Err(match self.broken_condition(step) {
                Some(_) => IllegalMove::Condition(step),
                None => IllegalMove::NoArc(step),
            });
        };
        self.piles[from.index()].pop();
        self.put(disk, to, source.face_down != rules.handling.flips);
        Ok(cost)
    }

    /// The part of the rule's condition that a move from here breaks, with the values that it read.
    #[cold]
    pub(crate) fn broken_condition(&self, step: Move) -> Option<String> {
        let rules = &self.puzzle.compiled;
        let face_down = self.pile(step.from).face_down != rules.handling.flips;
        rules.broken_condition(&rules.values(step, face_down, self.pile(step.to)))
    }

    #[cold]
    fn why_not_on_top(&self, attempt: Move) -> IllegalMove {
        let disk = attempt.disk;
        let holds = |piles: &Vec<Pile>| piles.iter().any(|pile| pile.top as usize == disk);
        match self.piles.iter().position(holds).map(Peg::at) {
            None => IllegalMove::NoSuchDisk(disk),
            Some(actual) if actual != attempt.from => IllegalMove::Elsewhere { attempt, actual },
            Some(peg) => IllegalMove::Covered {
                disk,
                top: self.pile(peg).top as usize,
            },
        }
    }

    #[inline]
    fn pile(&self, peg: Peg) -> Pile {
        self.piles[peg.index()].last().copied().unwrap_or_default()
    }

    #[inline]
    fn put(&mut self, disk: usize, peg: Peg, face_down: bool) {
        let pile = self.pile(peg).with(disk, face_down);
        self.piles[peg.index()].push(pile);
    }
}
