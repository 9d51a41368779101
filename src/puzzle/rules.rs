//! Rules as data, and the one check of whether a disk may land.

use std::fmt;

use super::stacking::Pile;
use super::{IllegalMove, MAX_DISK_RULES, NamedRule, Peg, PegGraph, PuzzleError, Stacking, State};

/// The disks that a disk rule is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Which {
    /// Disks 1, 3, 5 and so on.
    Odd,
    /// Disks 2, 4, 6 and so on.
    Even,
    /// The largest disk of the puzzle.
    Largest,
    /// The first disk, the second, and those between.
    Range(usize, usize),
}

impl Which {
    fn includes(self, disk: usize, disks: usize) -> bool {
        match self {
            Self::Odd => !disk.is_multiple_of(2),
            Self::Even => disk.is_multiple_of(2),
            Self::Largest => disk == disks,
            Self::Range(first, last) => (first..=last).contains(&disk),
        }
    }
}

impl fmt::Display for Which {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Odd => f.write_str("odd"),
            Self::Even => f.write_str("even"),
            Self::Largest => f.write_str("largest"),
            Self::Range(first, last) if first == last => write!(f, "{first}"),
            Self::Range(first, last) => write!(f, "{first}..{last}"),
        }
    }
}

/// Everything that decides whether a move is legal and what it costs.
///
/// ```
/// use hanoi_search::{NamedRule, Rules, Stacking};
///
/// let london = Rules::named(NamedRule::Classic, 3)?
///     .with_stacking(Stacking::Any)
///     .with_capacity(vec![3, 2, 1])?;
/// assert_eq!(london.to_string(), "classic, stacking any, capacity 3,2,1");
/// # Ok::<(), hanoi_search::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    graph: PegGraph,
    exceptions: Vec<(Which, PegGraph)>,
    stacking: Stacking,
    capacity: Option<Vec<usize>>,
}

impl Rules {
    /// Ordinary stacking, with every disk following `graph`.
    pub fn new(graph: PegGraph) -> Self {
        Self {
            graph,
            exceptions: Vec::new(),
            stacking: Stacking::Smaller,
            capacity: None,
        }
    }

    /// A named rule on this many pegs.
    ///
    /// # Errors
    /// Unless there are 2 to 16 pegs.
    pub fn named(rule: NamedRule, pegs: usize) -> Result<Self, PuzzleError> {
        PegGraph::named(rule, pegs).map(Self::new)
    }

    /// Lets some disks follow another graph. The last rule that matches a disk wins.
    ///
    /// # Errors
    /// If the graph has another number of pegs, or there are too many disk rules.
    pub fn with_disk_rule(mut self, which: Which, graph: PegGraph) -> Result<Self, PuzzleError> {
        self.expect_pegs(graph.pegs())?;
        if self.exceptions.len() == MAX_DISK_RULES {
            return Err(PuzzleError::TooManyDiskRules);
        }
        self.exceptions.push((which, graph));
        Ok(self)
    }

    /// Changes what a disk may be put on.
    #[must_use]
    pub fn with_stacking(mut self, stacking: Stacking) -> Self {
        self.stacking = stacking;
        self
    }

    /// Limits the disks on each peg.
    ///
    /// # Errors
    /// Unless there is one capacity for each peg.
    pub fn with_capacity(mut self, capacity: Vec<usize>) -> Result<Self, PuzzleError> {
        self.expect_pegs(capacity.len())?;
        self.capacity = Some(capacity);
        Ok(self)
    }

    fn expect_pegs(&self, given: usize) -> Result<(), PuzzleError> {
        match self.pegs() {
            pegs if pegs == given => Ok(()),
            pegs => Err(PuzzleError::PegsDiffer { given, pegs }),
        }
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.graph.pegs()
    }

    /// The graph for disks that no disk rule matches.
    pub fn graph(&self) -> &PegGraph {
        &self.graph
    }

    /// The disk rules, in order.
    pub fn disk_rules(&self) -> impl ExactSizeIterator<Item = (Which, &PegGraph)> {
        self.exceptions.iter().map(|(which, graph)| (*which, graph))
    }

    /// What a disk may be put on.
    pub fn stacking(&self) -> Stacking {
        self.stacking
    }

    /// The most disks that each peg holds, if that is limited.
    pub fn capacity(&self) -> Option<&[usize]> {
        self.capacity.as_deref()
    }

    #[inline]
    pub(crate) fn capacity_of(&self, peg: Peg) -> usize {
        self.capacity().map_or(usize::MAX, |most| most[peg.index()])
    }

    /// For each disk, the number of the disk rule that it follows, or 0 for none.
    pub(super) fn graph_numbers(&self, disks: usize) -> Vec<u8> {
        if self.exceptions.is_empty() {
            return Vec::new();
        }
        let number = |disk| {
            let matches = |(which, _): &(Which, _)| which.includes(disk, disks);
            let rule = self.exceptions.iter().rposition(matches);
            rule.map_or(0, |index| index as u8 + 1)
        };
        (1..=disks).map(number).collect()
    }

    #[inline]
    pub(super) fn graph_number(&self, number: u8) -> &PegGraph {
        match number {
            0 => &self.graph,
            _ => &self.exceptions[usize::from(number) - 1].1,
        }
    }

    /// Whether the top disk of `source` may be put on `target`, which stands on `peg`.
    #[inline]
    pub(super) fn may_shift(
        &self,
        source: Pile,
        target: Pile,
        peg: Peg,
    ) -> Result<(), IllegalMove> {
        let face_down = source.face_down != self.stacking.flips();
        self.may_land(source.top as usize, face_down, target, peg)
    }

    #[inline]
    fn may_land(&self, disk: usize, down: bool, pile: Pile, peg: Peg) -> Result<(), IllegalMove> {
        let below = pile.smallest as usize;
        if pile.height > 0 && !self.stacking.fits(disk, below) {
            Err(IllegalMove::TooLarge { disk, below })
        } else if pile.height as usize >= self.capacity_of(peg) {
            Err(IllegalMove::Full(peg))
        } else if pile.height > 0 && pile.face_down != down {
            Err(IllegalMove::Repelled(peg))
        } else {
            Ok(())
        }
    }

    /// The pegs filled in order, with as many of `disks` as they hold.
    pub(crate) fn filled(&self, disks: usize) -> State {
        let room = |peg| std::iter::repeat_n(peg, self.capacity_of(peg).min(disks));
        State::from_word(Peg::all(self.pegs()).flat_map(room).take(disks).collect())
    }

    /// Checks that a state is legal: that each stack could be built from the bottom up.
    pub(crate) fn admit(&self, state: &State) -> Result<(), PuzzleError> {
        if state.has_faces() && !self.stacking.flips() {
            return Err(PuzzleError::Faces);
        }
        let pegs = self.pegs();
        let mut piles = [Pile::default(); super::MAX_PEGS];
        for (disk, peg) in state.bottom_up() {
            if peg.index() >= pegs {
                return Err(PuzzleError::NoSuchPeg { peg, pegs });
            }
            let pile = &mut piles[peg.index()];
            self.may_land(disk, false, *pile, peg)
                .map_err(|refusal| match refusal {
                    IllegalMove::TooLarge { below, .. } => {
                        PuzzleError::Stacked { disk, below, peg }
                    }
                    _ => PuzzleError::OverCapacity {
                        peg,
                        capacity: self.capacity_of(peg),
                    },
                })?;
            *pile = pile.with(disk, false);
        }
        Ok(())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.graph)?;
        for (which, graph) in &self.exceptions {
            write!(f, ", disks {which}: {graph}")?;
        }
        if self.stacking != Stacking::Smaller {
            write!(f, ", stacking {}", self.stacking)?;
        }
        if let Some(capacity) = &self.capacity {
            let list: Vec<_> = capacity.iter().map(usize::to_string).collect();
            write!(f, ", capacity {}", list.join(","))?;
        }
        Ok(())
    }
}
