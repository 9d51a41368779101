//! A running search: it expands nodes, counts the work, tells the observer and checks the budget.

use super::algorithm::{Cutoff, Priority};
use super::events::{Event, Fate, Observer};
use super::frontier::{Frontier, Neighbour, Node};
use super::names::NameOrder;
use super::strategy::{Quality, Strategy};
use super::{Algorithm, Expansion, GoalTest, Repeats, Search, Side, Ties, Work};
use crate::search::budget::{Progress, check_interval};
use crate::search::outcome::{Limit, Outcome, Stop};
use crate::search::space::{Cost, Estimate, Space};

/// Where a tree search stops, unless its budget has a limit on states.
const MAX_TREE: u64 = 100_000;
/// Nodes have 32-bit numbers.
const MAX_NODES: u64 = 1 << 30;

pub(super) struct Searcher<'a, S: Space> {
    pub space: &'a S,
    pub strategy: Strategy,
    search: &'a Search,
    observer: Option<Observer<'a, S::State>>,
    /// The side that is being worked on.
    pub side: Side,
    /// The bound of the strategy's cutoff, or that of fringe search.
    pub bound: u64,
    pub least_cut_off: Option<u64>,
    /// Whether a state was pruned, other than as a repeat.
    pub has_pruned: bool,
    has_overflowed: bool,
    /// The heuristic's quality as observed so far.
    pub quality: Quality,
    /// Bytes in use outside the current frontier.
    pub held: u64,
    /// The size of each side's frontier.
    pub waiting: [u64; 2],
    joined: u32,
    uses_heuristic: bool,
    expanded: u64,
    generated: u64,
    peak: u64,
    /// The expansion count at which to check the budget next.
    next_check: u64,
    /// The largest heap size of any state so far.
    pub heap_bytes: u64,
}

impl<'a, S: Space> Searcher<'a, S> {
    pub fn new(
        search: &'a Search,
        strategy: Strategy,
        space: &'a S,
        observer: Option<Observer<'a, S::State>>,
    ) -> Self {
        Self {
            space,
            strategy,
            search,
            observer,
            side: Side::Forward,
            bound: 0,
            least_cut_off: None,
            has_pruned: false,
            has_overflowed: false,
            quality: search.quality,
            held: 0,
            waiting: [0; 2],
            joined: 0,
            uses_heuristic: strategy.uses_heuristic(),
            expanded: 0,
            generated: 0,
            peak: 0,
            next_check: 0,
            heap_bytes: 0,
        }
    }

    /// Puts a start, or a goal on the backward side, into a frontier.
    pub fn begin(&mut self, root: &S::State, frontier: &mut impl Frontier<S>) {
        let (h, id) = (self.estimate(root), self.join(Fate::Added));
        self.bound = self.bound.max(match self.strategy.cutoff {
            Cutoff::DepthLimit => self.strategy.limit.into(),
            Cutoff::RisingF => h,
            _ => 0,
        });
        frontier.add_root(root, (h, id), self);
        self.peak = self.peak.max(self.waiting[0] + self.waiting[1]);
        let side = self.side;
        self.tell(Event::Root(side, root));
    }

    /// Lists a node's neighbours, and offers them to the frontier.
    #[inline]
    pub fn expand(
        &mut self,
        node: &Node<S::State>,
        neighbours: &mut Vec<Neighbour<S::State>>,
        frontier: &mut impl Frontier<S>,
    ) -> Result<(), Stop> {
        if self.expanded >= self.next_check {
            self.check_budget(node, frontier.size())?;
        }
        neighbours.clear();
        self.side
            .neighbours(self.space, &node.state, |state, cost| {
                neighbours.push(Neighbour::new(state, cost));
            });
        if self.strategy.ties == Ties::Name {
            neighbours.sort_by_cached_key(|next| NameOrder::of(self.space, &next.state));
        }
        if self.strategy.cutoff == Cutoff::NoImprovement {
            self.bound = self.estimate(&node.state);
        }
        self.waiting[self.side as usize] -= 1;
        frontier.add(node, neighbours, self);
        self.expanded += 1;
        self.generated += neighbours.len() as u64;
        self.peak = self.peak.max(self.waiting[0] + self.waiting[1]);
        if self.observer.is_some() {
            self.tell_expansion(node, neighbours);
        }
        Ok(())
    }

    /// The g and h of a neighbour, or `None` if it is cut off.
    #[inline]
    pub fn admit(
        &mut self,
        parent: &Node<S::State>,
        next: &Neighbour<S::State>,
    ) -> Option<(Cost, Cost)> {
        let g = parent.g.saturating_add(next.cost);
        if g >= Estimate::INFINITE {
            self.has_overflowed = true;
            return None;
        }
        let h = self.estimate(&next.state);
        let value = match self.strategy.cutoff {
            Cutoff::None | Cutoff::BeamWidth => return Some((g, h)),
            Cutoff::DepthLimit | Cutoff::RisingDepth => u64::from(parent.depth) + 1,
            Cutoff::RisingF => (g + h).min(Estimate::INFINITE),
            Cutoff::NoImprovement => h + 1,
        };
        if value > self.bound {
            self.least_cut_off = Some(self.least_cut_off.map_or(value, |least| least.min(value)));
            return None;
        }
        Some((g, h))
    }

    /// The heuristic's value, or 0 if the strategy has no use for it.
    #[inline]
    pub fn estimate(&mut self, state: &S::State) -> Cost {
        if !self.uses_heuristic {
            return 0;
        }
        let estimate = self.search.estimate(self.space, state);
        if let Some(Estimate::Guess(_)) = estimate {
            self.quality = Quality::MayOverestimate;
        }
        estimate.map_or(0, Estimate::cost)
    }

    /// Counts a state that joins the frontier, and gives it its id.
    #[inline]
    pub fn join(&mut self, fate: Fate) -> u32 {
        self.waiting[self.side as usize] += u64::from(fate != Fate::Updated);
        let id = self.joined;
        self.joined = (id + 1) % (1 << 31);
        id
    }

    /// A cheaper path to an expanded state was ignored, so h cannot count as consistent.
    pub fn mark_inconsistent(&mut self) {
        self.quality = self.quality.min(Quality::Admissible);
    }

    pub fn drop_waiting(&mut self, id: u32) {
        self.waiting[self.side as usize] -= 1;
        self.tell(Event::Drop(id));
    }

    #[inline]
    pub fn tell(&mut self, event: Event<'_, S::State>) {
        if let Some(observer) = &mut self.observer {
            observer(event);
        }
    }

    #[inline(never)]
    fn tell_expansion(&mut self, node: &Node<S::State>, neighbours: &[Neighbour<S::State>]) {
        let has_rounds = self.strategy.restarts() || self.strategy.priority == Priority::Bound;
        let expansion = Expansion {
            side: self.side,
            node,
            neighbours,
            bound: has_rounds.then_some(self.bound),
            frontier: self.waiting[0] + self.waiting[1],
        };
        self.tell(Event::Expand(&expansion));
    }

    #[cold]
    fn check_budget(
        &mut self,
        node: &Node<S::State>,
        (nodes, bytes): (u64, u64),
    ) -> Result<(), Stop> {
        let (budget, is_tree) = (&self.search.budget, self.strategy.repeats == Repeats::Tree);
        let most = match budget.state_limit() {
            u64::MAX if is_tree => MAX_TREE,
            most => most,
        };
        self.heap_bytes = self
            .heap_bytes
            .max(self.space.heap_bytes(&node.state) as u64);
        self.next_check = most.min(self.expanded + check_interval(self.heap_bytes));
        let memory = self.held + bytes + nodes * self.owned_bytes();
        let checked = if is_tree && self.expanded >= most {
            Err(Limit::Tree(most))
        } else if nodes > MAX_NODES {
            Err(Limit::Size {
                most: MAX_NODES,
                what: "stored states",
            })
        } else {
            budget.check(Progress::search(self.expanded + 1, memory))
        };
        checked.map_err(|limit| self.stop(limit, node))
    }

    /// A state's heap bytes, with the allocator's overhead.
    pub fn owned_bytes(&self) -> u64 {
        if self.heap_bytes > 0 {
            self.heap_bytes + 48
        } else {
            0
        }
    }

    /// A stop before the expansion of `next`, with the bound that is proved by then.
    fn stop(&mut self, limit: Limit, next: &Node<S::State>) -> Stop {
        let (strategy, unit) = (self.strategy, self.space.cost_unit());
        let bound = match strategy.algorithm {
            Algorithm::Bfs if strategy.goal_test == GoalTest::Generated => next.g + unit,
            Algorithm::Bfs | Algorithm::Dijkstra => next.g,
            Algorithm::AStar => next.g + self.estimate(&next.state),
            Algorithm::Iddfs => self.bound.saturating_mul(unit),
            _ => self.bound,
        };
        let stop = Stop::new(limit).in_parts_of(unit);
        let is_proved = strategy.why_unproved(self.quality).is_none() && bound < Estimate::INFINITE;
        if is_proved {
            stop.at_least(bound)
        } else {
            stop
        }
    }

    /// The outcome when the frontier is empty.
    pub fn exhausted<T>(&self) -> Outcome<T> {
        let has_left_out = self.has_pruned || self.least_cut_off.is_some();
        Outcome::Stopped(Stop::new(match self.strategy.cutoff {
            Cutoff::DepthLimit if has_left_out => Limit::Depth(self.strategy.limit),
            Cutoff::BeamWidth if has_left_out => Limit::Beam(self.strategy.limit),
            Cutoff::NoImprovement if has_left_out => Limit::LocalMinimum,
            _ if self.has_overflowed => Limit::PATH_COST,
            _ => return Outcome::Unreachable,
        }))
    }

    pub fn work(&self) -> Work {
        Work {
            expanded: self.expanded,
            generated: self.generated,
            peak_frontier: Some(self.peak),
        }
    }
}
