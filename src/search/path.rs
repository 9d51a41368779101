//! A path that a search found.

use crate::search::space::{Cost, Space};

/// A way from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<State, Move> {
    states: Vec<State>,
    moves: Vec<Move>,
    pub(crate) costs: Vec<Cost>,
    /// Why it may not be cheapest, if that is not proved.
    pub(crate) caveat: Option<&'static str>,
}

impl<State: Eq, Move> Path<State, Move> {
    /// The path through these states, by the cheapest move between each two, if they have one.
    pub(crate) fn along<S>(
        space: &S,
        states: Vec<State>,
        caveat: Option<&'static str>,
    ) -> Option<Self>
    where
        S: Space<State = State, Move = Move>,
    {
        let link = |pair: &[State]| {
            let mut best: Option<(Move, Cost)> = None;
            space.successors(&pair[0], |step, next, cost| {
                if next == pair[1] && best.as_ref().is_none_or(|(_, least)| cost < *least) {
                    best = Some((step, cost));
                }
            });
            best
        };
        let (moves, costs): (Vec<_>, Vec<Cost>) =
            states.windows(2).map(link).collect::<Option<_>>()?;
        Some(Self {
            costs,
            caveat: caveat.filter(|_| !moves.is_empty()),
            states,
            moves,
        })
    }

    /// The states passed, from the start to the goal.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The moves between them.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> u64 {
        self.costs.iter().sum()
    }

    /// Whether it is proved that no path costs less.
    pub fn is_proved_optimal(&self) -> bool {
        self.caveat.is_none()
    }
}
