//! The neighbour generator: a puzzle as a [`Space`].

use std::fmt;

use super::key::FEW_PEGS;
use super::stacking::Pile;
use super::{Key, MAX_PEGS, Move, Peg, PegGraph, Puzzle, State, layout};
use crate::search::space::{Cost, Estimate, Space};

type Estimator<'a, K> = dyn Fn(&K) -> Estimate + Send + Sync + 'a;

/// A puzzle's state graph, made by [`Puzzle::space`].
///
/// Moves come in the order of the peg that they leave, then of the peg that they reach.
pub struct PuzzleSpace<'a, K = State> {
    puzzle: &'a Puzzle,
    start: K,
    goal: K,
    heuristic: Option<Box<Estimator<'a, K>>>,
    /// The bytes that the heuristic's tables take.
    held: u64,
    /// The arcs for [`plain_moves`], if it applies.
    plain_arcs: Option<Vec<(Peg, Peg, Cost)>>,
}

impl Puzzle {
    /// The puzzle's state graph, for search, traces and analysis. It has no heuristic yet.
    pub fn space(&self) -> PuzzleSpace<'_> {
        self.keyed_space().expect("a state is its own key")
    }

    /// The state graph over keys of type `K`, if the states fit in one.
    pub(crate) fn keyed_space<K: Key>(&self) -> Option<PuzzleSpace<'_, K>> {
        let pack = |state| K::pack(state, self.pegs(), self.compiled.handling);
        let graphs = &self.compiled.graphs;
        let is_plain = self.has_ordinary_rules() && graphs.len() == 1 && self.pegs() <= FEW_PEGS;
        Some(PuzzleSpace {
            puzzle: self,
            start: pack(&self.start)?,
            goal: pack(self.goal())?,
            heuristic: None,
            held: 0,
            plain_arcs: is_plain.then(|| graphs[0].arcs().collect()),
        })
    }
}

impl<'a, K: Key> PuzzleSpace<'a, K> {
    /// The puzzle's start.
    pub fn start(&self) -> &K {
        &self.start
    }

    /// Guides informed searches by a heuristic of your own.
    #[must_use]
    pub fn with_heuristic(mut self, heuristic: impl Fn(&K) -> Estimate + Send + Sync + 'a) -> Self {
        self.heuristic = Some(Box::new(heuristic));
        self
    }

    pub(crate) fn holding(self, held: u64) -> Self {
        Self { held, ..self }
    }

    pub(crate) fn held(&self) -> u64 {
        self.held
    }

    pub(crate) fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// One of the puzzle's states as a key.
    pub(crate) fn key(&self, state: &State) -> K {
        let key = K::pack(state, self.puzzle.pegs(), self.puzzle.compiled.handling);
        key.expect("all states fit where the start does")
    }

    /// Visits each move along an arc that leaves a legal state, with the piles that it is between.
    ///
    /// Taking a move back also leaves a legal state, so reversed arcs give the predecessors.
    #[inline]
    fn shifts(
        &self,
        state: &K,
        arc: impl Fn(&PegGraph, Peg, Peg) -> Option<Cost>,
        mut visit: impl FnMut(Move, Cost, [&Pile; 2]),
    ) {
        let (rules, pegs) = (&*self.puzzle.compiled, self.puzzle.pegs());
        // Clearing sixteen piles would take a tenth of a search on three pegs.
        let piles = match pegs {
            ..=FEW_PEGS => &mut [Pile::default(); FEW_PEGS][..pegs],
            _ => &mut [Pile::default(); MAX_PEGS][..pegs],
        };
        state.piles(piles);
        for from in Peg::all(pegs) {
            let source = &piles[from.index()];
            if source.height == 0 {
                continue;
            }
            let graph = rules.graph(source.top as usize);
            for to in Peg::all(pegs) {
                let target = &piles[to.index()];
                if rules.may_shift(source, target, to).is_ok()
                    && let Some(cost) = arc(graph, from, to)
                {
                    visit(
                        Move::new(source.top as usize, from, to),
                        cost,
                        [source, target],
                    );
                }
            }
        }
    }

    #[inline]
    fn after(&self, state: &K, step: Move) -> K {
        let mut next = state.clone();
        next.apply(step, self.puzzle);
        next
    }
}

/// Visits the moves of a rule that is nothing but arcs: along each, a top disk may go onto a larger
/// one or an empty peg. Leaving out the other checks saves a sixth of a breadth-first search.
#[inline]
fn plain_moves(state: &impl Key, arcs: &[(Peg, Peg, Cost)], mut visit: impl FnMut(Move, Cost)) {
    let tops = state.tops();
    // The remainder changes nothing, and spares a bounds check.
    let top = |peg: Peg| tops[peg.index() % FEW_PEGS];
    for &(from, to, cost) in arcs {
        if top(from) < top(to) {
            visit(Move::new(top(from) as usize, from, to), cost);
        }
    }
}

impl<K: Key> Space for PuzzleSpace<'_, K> {
    type State = K;
    type Move = Move;

    #[inline]
    fn successors(&self, state: &K, mut visit: impl FnMut(Move, K, Cost)) {
        if let Some(arcs) = &self.plain_arcs {
            return plain_moves(state, arcs, |step, cost| {
                visit(step, self.after(state, step), cost);
            });
        }
        self.shifts(state, PegGraph::cost, |step, arc, [source, target]| {
            if let Some(cost) = self.puzzle.compiled.cost(step, arc, source, target) {
                visit(step, self.after(state, step), cost);
            }
        });
    }

    #[inline]
    fn is_goal(&self, state: &K) -> bool {
        self.puzzle.is_goal_key(state, &self.goal)
    }

    fn predecessors(&self, state: &K, mut visit: impl FnMut(K, Cost)) -> bool {
        let rules = &*self.puzzle.compiled;
        let backwards = |graph: &PegGraph, from, to| graph.cost(to, from);
        self.shifts(state, backwards, |back, arc, _| {
            let before = self.after(state, back);
            if !rules.reads_state {
                return visit(before, arc);
            }
            // The condition and the cost look at the state that the move is made in.
            let mut piles = [Pile::default(); MAX_PEGS];
            before.piles(&mut piles[..self.puzzle.pegs()]);
            let (source, target) = (&piles[back.to.index()], &piles[back.from.index()]);
            if let Some(cost) = rules.cost(back.reversed(), arc, source, target) {
                visit(before, cost);
            }
        });
        true
    }

    fn goals(&self) -> Option<Vec<K>> {
        let goals = self.puzzle.goal_states()?;
        Some(goals.iter().map(|goal| self.key(goal)).collect())
    }

    #[inline]
    fn heuristic(&self, state: &K) -> Option<Estimate> {
        self.heuristic.as_ref().map(|estimate| estimate(state))
    }

    fn has_unit_costs(&self) -> bool {
        self.puzzle.has_unit_costs()
    }

    fn label(&self, state: &K) -> Option<String> {
        Some(state.unpack().notation(self.puzzle.pegs()))
    }

    fn position(&self, state: &K) -> Option<[f64; 2]> {
        let nests = self.puzzle.compiled.handling.needs_only_pegs();
        nests.then(|| layout::nested(state, self.puzzle.pegs()))
    }

    fn heap_bytes(&self, state: &K) -> usize {
        state.heap_bytes()
    }
}

impl<K> fmt::Debug for PuzzleSpace<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PuzzleSpace").field(self.puzzle).finish()
    }
}
