//! The trait for any implicit graph.

use std::hash::Hash;

/// The cost of a move, which may be 0, or of a path. A search stops at a limit rather than reach
/// [`Estimate::INFINITE`].
pub type Cost = u64;

/// A graph given by its moves rather than stored.
///
/// Search, comparison, traces and graph analysis know only this trait. Two methods are required;
/// each optional one unlocks something, and a search that needs a missing one is refused.
///
/// ```
/// use hanoi_search::search::{Algorithm, Search};
/// use hanoi_search::{Cost, Space};
///
/// /// Reach 100 by adding one and doubling.
/// struct Hundred;
///
/// impl Space for Hundred {
///     type State = u32;
///     type Move = &'static str;
///
///     fn successors(&self, &n: &u32, mut visit: impl FnMut(&'static str, u32, Cost)) {
///         visit("+1", n + 1, 1);
///         visit("*2", n * 2, 1);
///     }
///
///     fn is_goal(&self, &n: &u32) -> bool {
///         n == 100
///     }
/// }
///
/// let run = Search::new(Algorithm::Dijkstra).run(&Hundred, &1)?;
/// assert_eq!(run.outcome.into_result()?.cost(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// This one has all optional methods but `cost_unit` and `grid`, and is compared, traced and analysed:
///
/// ```
/// use hanoi_search::graph::StateGraph;
/// use hanoi_search::search::{Algorithm, Search, compare};
/// use hanoi_search::teach::{Trace, TraceFormat};
/// use hanoi_search::{Budget, Cost, Estimate, Space};
///
/// type Cell = (i32, i32);
/// const GOAL: Cell = (4, 3);
///
/// // Five columns and four rows.
/// struct Grid;
///
/// impl Space for Grid {
///     type State = Cell;
///     type Move = char;
///
///     fn successors(&self, &(x, y): &Cell, mut visit: impl FnMut(char, Cell, Cost)) {
///         for (name, next) in [('E', (x + 1, y)), ('S', (x, y + 1)), ('W', (x - 1, y)), ('N', (x, y - 1))] {
///             if (0..5).contains(&next.0) && (0..4).contains(&next.1) {
///                 visit(name, next, 1);
///             }
///         }
///     }
///
///     fn is_goal(&self, cell: &Cell) -> bool {
///         *cell == GOAL
///     }
///
///     // Lets `Bfs` and `Iddfs` call their paths cheapest.
///     fn has_unit_costs(&self) -> bool {
///         true
///     }
///
///     // For `AStar`, `IdaStar`, `Fringe` and `Greedy`. `AtLeast` promises never to overestimate;
///     // `Estimate::Guess` does not, and the path is then not proved cheapest.
///     fn heuristic(&self, &(x, y): &Cell) -> Option<Estimate> {
///         Some(Estimate::AtLeast(u64::from(x.abs_diff(GOAL.0) + y.abs_diff(GOAL.1))))
///     }
///
///     // With `goals`, for `Bidirectional`. It returns `true` to say that it is implemented.
///     fn predecessors(&self, cell: &Cell, mut visit: impl FnMut(Cell, Cost)) -> bool {
///         self.successors(cell, |_, before, cost| visit(before, cost));
///         true
///     }
///
///     fn goals(&self) -> Option<Vec<Cell>> {
///         Some(vec![GOAL])
///     }
///
///     // The name in pictures and traces.
///     fn label(&self, (x, y): &Cell) -> Option<String> {
///         Some(format!("{x},{y}"))
///     }
///
///     // The name of a move in traces.
///     fn move_label(&self, name: &char) -> Option<String> {
///         Some(name.to_string())
///     }
///
///     // The place in a picture, with y downwards.
///     fn position(&self, &(x, y): &Cell) -> Option<[f64; 2]> {
///         Some([x.into(), y.into()])
///     }
///
///     // What a state owns beyond its own size, so that a memory limit can count it.
///     fn heap_bytes(&self, _: &Cell) -> usize {
///         0
///     }
/// }
///
/// fn main() -> Result<(), Box<dyn std::error::Error>> {
///     let start = (0, 0);
///     let searches = [Algorithm::Bfs, Algorithm::Bidirectional, Algorithm::AStar].map(Search::new);
///
///     // The table of `hanoi compare`.
///     print!("{}", compare(&Grid, &start, &searches)?);
///
///     // The page of `hanoi trace`; `TraceFormat::Text` gives its table.
///     let trace = Trace::record(&Grid, &start, &searches)?.titled("A walk on a grid");
///     let page = std::env::temp_dir().join("grid.html");
///     trace.write(TraceFormat::Html, std::fs::File::create(&page)?)?;
///     println!("open {}", page.display());
///
///     // Each expansion as it happens.
///     let run = Search::new(Algorithm::AStar).observe(&Grid, &start, |step| println!("{:?}", step.state()))?;
///     assert_eq!(run.outcome.into_result()?.cost(), 7);
///
///     // The whole graph. Its roots are passed by value.
///     let graph = StateGraph::explore(&Grid, [start], &Budget::default())?;
///     assert_eq!(graph.statistics(&Budget::default())?.diameter, Some(7));
///     Ok(())
/// }
/// ```
pub trait Space {
    /// A vertex. Searches clone and hash it often, so small is fast.
    type State: Clone + Eq + Hash;
    /// What leads from one state to the next.
    type Move: Clone;

    /// Calls `visit` with each move out of `state`, the state it leads to, and its cost.
    ///
    /// With a callback, listing moves allocates nothing. The order must be the same on every call, since it
    /// breaks ties.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State, Cost));

    /// Whether a search may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each state that has a move into `state`, and that move's cost.
    ///
    /// Returns `false` if the space cannot tell, which is the default.
    fn predecessors(&self, state: &Self::State, visit: impl FnMut(Self::State, Cost)) -> bool {
        let _ = (state, visit);
        false
    }

    /// Every state that passes [`is_goal`](Self::is_goal), for searching backwards.
    fn goals(&self) -> Option<Vec<Self::State>> {
        None
    }

    /// An estimate of the cost from `state` to the nearest goal.
    fn heuristic(&self, state: &Self::State) -> Option<Estimate> {
        let _ = state;
        None
    }

    /// Promises that every move costs one [`cost_unit`](Self::cost_unit), so that the fewest moves
    /// are also the cheapest.
    fn has_unit_costs(&self) -> bool {
        false
    }

    /// The cost that tables, traces and pictures show as 1. With 100, a cost of 250 is shown as 2.5.
    fn cost_unit(&self) -> Cost {
        1
    }

    /// The name of `state` in pictures and traces. Without one, states are numbered.
    fn label(&self, state: &Self::State) -> Option<String> {
        let _ = state;
        None
    }

    /// The name of a move in traces.
    fn move_label(&self, step: &Self::Move) -> Option<String> {
        let _ = step;
        None
    }

    /// Where `state` lies in a picture, in any unit, y downwards. Without it, one is computed.
    fn position(&self, state: &Self::State) -> Option<[f64; 2]> {
        let _ = state;
        None
    }

    /// The rows of the grid to draw, if the states are its cells and each one's
    /// [`position`](Self::position) is its column and row. `#` is a wall, and a digit is a cell's cost.
    fn grid(&self) -> Option<Vec<String>> {
        None
    }

    /// The bytes that `state` owns on the heap, so that a memory limit can count them.
    fn heap_bytes(&self, state: &Self::State) -> usize {
        let _ = state;
        0
    }
}

/// A heuristic's answer, which also says whether it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Estimate {
    /// Never more than the true cost: the heuristic is admissible.
    AtLeast(u64),
    /// Possibly more than the true cost. A search that saw one proves nothing about its path.
    Guess(u64),
}

impl Estimate {
    /// Stands for "no goal can be reached", and leaves room to add any path's cost.
    pub const INFINITE: u64 = 1 << 62;

    /// The estimated cost, at most [`INFINITE`](Self::INFINITE).
    pub fn cost(self) -> u64 {
        let (Self::AtLeast(cost) | Self::Guess(cost)) = self;
        cost.min(Self::INFINITE)
    }

    /// Adds costs, any of which may be infinite.
    pub(crate) fn sum(costs: impl Iterator<Item = u64>) -> u64 {
        costs.fold(0, |sum, cost| (sum + cost).min(Self::INFINITE))
    }
}
