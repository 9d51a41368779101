//! A space cut down to some of its states.

use crate::search::space::{Cost, Space};

/// The moves of `space` that lead to a state that it `keeps`. It can only be searched forwards.
pub(crate) struct Within<'a, S, F> {
    pub space: &'a S,
    pub keeps: F,
}

impl<S: Space, F: Fn(&S::State) -> bool> Space for Within<'_, S, F> {
    type State = S::State;
    type Move = S::Move;

    fn successors(&self, state: &S::State, mut visit: impl FnMut(S::Move, S::State, Cost)) {
        self.space.successors(state, |step, next, cost| {
            if (self.keeps)(&next) {
                visit(step, next, cost);
            }
        });
    }

    fn is_goal(&self, state: &S::State) -> bool {
        self.space.is_goal(state)
    }

    fn cost_unit(&self) -> Cost {
        self.space.cost_unit()
    }

    fn label(&self, state: &S::State) -> Option<String> {
        self.space.label(state)
    }

    fn move_label(&self, step: &S::Move) -> Option<String> {
        self.space.move_label(step)
    }

    fn position(&self, state: &S::State) -> Option<[f64; 2]> {
        self.space.position(state)
    }

    fn grid(&self) -> Option<Vec<String>> {
        self.space.grid()
    }

    fn heap_bytes(&self, state: &S::State) -> usize {
        self.space.heap_bytes(state)
    }
}
