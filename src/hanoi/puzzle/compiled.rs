//! Rules worked out for one number of disks, and the one check of a move.
//!
//! Sizes and colours become tables. A condition and a cost become a peg graph for each disk, so a
//! rule that reads nothing but the disk and its pegs is no different from one written as arcs. If
//! they read more, the graphs are a relaxation: they allow whatever might be allowed, at the least
//! that it might cost.

use std::ops::RangeInclusive;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::expression::{Values, Variable};
use super::relaxation::Relaxation;
use super::stacking::{Handling, Pile};
use super::{
    Arrangement, IllegalMove, MAX_DISKS, MAX_PEGS, Move, Peg, PegGraph, PuzzleError, RulePart,
    Rules, Stacking, State,
};
use crate::search::space::Cost;
use crate::text::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CompiledRules {
    pub rules: Rules,
    pub disks: usize,
    pub handling: Handling,
    /// For each disk; empty for the defaults, `disk` and 0.
    sizes: Vec<i64>,
    colours: Vec<i64>,
    /// For each disk, the lowest number of its size and colour; empty if no two are alike.
    kinds: Vec<u32>,
    /// The different graphs that the disks follow, and each disk's; empty if there is only one.
    pub graphs: Vec<PegGraph>,
    graph_of: Vec<u32>,
    /// Whether the condition or the cost depends on the other disks, or on a face.
    pub reads_state: bool,
    pub has_unit_costs: bool,
}

impl CompiledRules {
    pub fn new(rules: Rules, disks: usize) -> Result<Self, PuzzleError> {
        if disks > MAX_DISKS {
            return Err(PuzzleError::TooManyDisks);
        }
        rules.expect_meaningful_names()?;
        RulePart::ALL
            .into_iter()
            .try_for_each(|part| expect_list_length(&rules, part, disks))?;
        let (stacking, sizes) = (rules.stacking(), table(&rules, RulePart::DiskSize, disks)?);
        let mut handling = Handling::of(stacking);
        handling.flips |= rules.flips_disks();
        if !sizes.is_empty() {
            let mut pairs = sizes.iter().tuple_windows();
            handling.keeps_order = pairs.all(|(&lower, &higher)| !stacking.fits(higher, lower));
        }
        let mut compiled = Self {
            colours: table(&rules, RulePart::DiskColour, disks)?,
            rules,
            disks,
            handling,
            sizes,
            kinds: Vec::new(),
            graphs: Vec::new(),
            graph_of: Vec::new(),
            reads_state: false,
            has_unit_costs: true,
        };
        compiled.find_kinds();
        compiled.find_graphs()?;
        Ok(compiled)
    }

    fn find_kinds(&mut self) {
        let mut lowest = FxHashMap::default();
        let kind = |disk| {
            *lowest
                .entry((self.size(disk), self.colour(disk)))
                .or_insert(disk as u32)
        };
        let kinds = (1..=self.sizes.len()).map(kind).collect_vec();
        if lowest.len() < kinds.len() {
            self.kinds = kinds;
        }
    }

    fn find_graphs(&mut self) -> Result<(), PuzzleError> {
        let (rules, disks) = (&self.rules, self.disks);
        let mut parts = [RulePart::AllowIf, RulePart::MoveCost].into_iter();
        if disks > 0 && parts.any(|part| rules.expression(part).is_some()) {
            let mut relaxation = Relaxation::new(self);
            let graphs = (1..=disks).map(|disk| relaxation.graph(disk));
            let numbered = graphs.process_results(|graphs| numbered(graphs))?;
            (self.reads_state, self.has_unit_costs) =
                (relaxation.reads_state, relaxation.most_cost <= 1);
            (self.graphs, self.graph_of) = numbered;
        } else if disks > 0 && rules.disk_rules().len() > 0 {
            let (graphs, graph_of) = numbered((1..=disks).map(|disk| rules.graph_for(disk, disks)));
            (self.graphs, self.graph_of) = (graphs.into_iter().cloned().collect(), graph_of);
        } else {
            self.graphs = vec![rules.graph().clone()];
        }
        self.has_unit_costs &= self.graphs.iter().all(PegGraph::has_unit_costs);
        Ok(())
    }

    /// The relaxed rules for just these disks, renumbered from 1. Their stacks must keep in order.
    pub fn only(&self, disks: RangeInclusive<usize>) -> Self {
        let (graphs, graph_of) = numbered(disks.clone().map(|disk| self.graph(disk)));
        let graphs = graphs.into_iter().pad_using(1, |_| self.graph(1));
        let graphs = graphs.cloned().collect_vec();
        Self {
            rules: self.rules.clone().with_stacking(Stacking::Smaller),
            disks: disks.count(),
            handling: Handling::of(Stacking::Smaller),
            sizes: Vec::new(),
            colours: Vec::new(),
            kinds: Vec::new(),
            has_unit_costs: graphs.iter().all(PegGraph::has_unit_costs),
            graphs,
            graph_of,
            reads_state: false,
        }
    }

    #[inline]
    pub fn size(&self, disk: usize) -> i64 {
        self.sizes
            .get(disk.wrapping_sub(1))
            .map_or(disk as i64, |&size| size)
    }

    #[inline]
    pub fn colour(&self, disk: usize) -> i64 {
        self.colours
            .get(disk.wrapping_sub(1))
            .map_or(0, |&colour| colour)
    }

    /// The same number for disks that are interchangeable in the goal.
    #[inline]
    pub fn kind(&self, disk: usize) -> usize {
        self.kinds.get(disk - 1).map_or(disk, |&kind| kind as usize)
    }

    pub fn has_interchangeable_disks(&self) -> bool {
        !self.kinds.is_empty()
    }

    #[inline]
    pub fn graph(&self, disk: usize) -> &PegGraph {
        let number = self.graph_of.get(disk.wrapping_sub(1)).unwrap_or(&0);
        &self.graphs[*number as usize]
    }

    /// Whether the top disk of `source` may be put on `target`, which stands on `peg`.
    #[inline]
    pub fn may_shift(&self, source: &Pile, target: &Pile, peg: Peg) -> Result<(), IllegalMove> {
        let face_down = source.face_down != self.handling.flips;
        self.may_land(source.top as usize, face_down, *target, peg)
    }

    #[inline]
    pub(super) fn may_land(
        &self,
        disk: usize,
        down: bool,
        pile: Pile,
        peg: Peg,
    ) -> Result<(), IllegalMove> {
        let (below, stacking) = (pile.smallest as usize, self.rules.stacking());
        // Sizes never fall as numbers rise, so the numbers alone mostly decide.
        let fits = || {
            disk <= below
                || !self.handling.keeps_order && stacking.fits(self.size(disk), self.size(below))
        };
        if pile.height > 0 && !fits() {
            Err(IllegalMove::TooLarge { disk, below })
        } else if pile.height as usize >= self.rules.capacity_of(peg) {
            Err(IllegalMove::Full(peg))
        } else if pile.height > 0 && pile.face_down != down && stacking.flips() {
            Err(IllegalMove::Repelled(peg))
        } else {
            Ok(())
        }
    }

    /// The cost of a move that may land, if the condition holds. `arc` is from the disk's graph.
    #[inline]
    pub(super) fn cost(&self, step: Move, arc: Cost, source: &Pile, target: &Pile) -> Option<Cost> {
        if !self.reads_state {
            return Some(arc);
        }
        self.cost_in_state(step, arc, source, target)
    }

    #[inline(never)]
    fn cost_in_state(&self, step: Move, arc: Cost, source: &Pile, target: &Pile) -> Option<Cost> {
        let values = self.values(step, source.face_down != self.handling.flips, *target);
        let cost = self.evaluate(&values, arc);
        cost.expect("every such move was checked when the rules were compiled")
    }

    /// What the expressions read when a disk lands this way up on `target`.
    pub fn values(&self, step: Move, face_down: bool, target: Pile) -> Values {
        let top = if target.height > 0 {
            target.top as usize
        } else {
            0
        };
        let mut values = Values::default();
        let mut set = |variable: Variable, value: i64| values[variable as usize] = value;
        set(Variable::N, self.disks as i64);
        set(Variable::Disk, step.disk as i64);
        set(Variable::Size, self.size(step.disk));
        set(Variable::Colour, self.colour(step.disk));
        set(Variable::FaceUp, (!face_down).into());
        set(Variable::From, step.from.index() as i64);
        set(Variable::To, step.to.index() as i64);
        set(Variable::Top, top as i64);
        set(Variable::TopSize, self.size(top));
        set(Variable::TopColour, self.colour(top));
        set(Variable::TopFaceUp, (top > 0 && !target.face_down).into());
        set(Variable::Height, target.height.into());
        values
    }

    /// The move's cost, by default that of its `arc`, or `None` if the condition fails.
    pub fn evaluate(&self, values: &Values, arc: Cost) -> Result<Option<Cost>, PuzzleError> {
        let rules = &self.rules;
        if value(rules, RulePart::AllowIf, values)? == Some(0) {
            return Ok(None);
        }
        match value(rules, RulePart::MoveCost, values)? {
            None => Ok(Some(arc)),
            Some(cost) if (1..=PegGraph::MAX_COST as i64).contains(&cost) => Ok(Some(cost as Cost)),
            Some(cost) => {
                let fix = "a cost is from 1 to 1000000000; add 1, say, or forbid that move";
                Err(out_of_range(rules, RulePart::MoveCost, cost, values, fix))
            }
        }
    }

    /// The part of the condition that is false for these values, and what it read.
    pub(super) fn broken_condition(&self, values: &Values) -> Option<String> {
        let condition = self.rules.expression(RulePart::AllowIf)?;
        (condition.root.value(values) == Ok(0)).then(|| {
            let part = condition.root.false_part(values);
            let (text, case) = (condition.text_of(part), condition.case(part, values));
            format!("`{text}` is false{case}")
        })
    }

    /// Checks that a state is legal: that each stack could be built from the bottom up.
    pub fn admit(&self, state: &State) -> Result<(), PuzzleError> {
        debug_assert!(state.disks() <= self.disks);
        let pegs = self.rules.pegs();
        // Every stacking allows the order of the numbers.
        if state.is_in_order() && self.rules.capacity().is_none() && state.pegs_used() <= pegs {
            return Ok(());
        }
        let mut piles = [Pile::default(); MAX_PEGS];
        for (disk, peg, down) in state.bottom_up() {
            if down && !self.handling.flips {
                return Err(PuzzleError::Faces);
            }
            if peg.index() >= pegs {
                return Err(PuzzleError::NoSuchPeg { peg, pegs });
            }
            let pile = &mut piles[peg.index()];
            self.may_land(disk, down, *pile, peg)
                .map_err(|refusal| match refusal {
                    IllegalMove::TooLarge { below, .. } => {
                        PuzzleError::Stacked { disk, below, peg }
                    }
                    IllegalMove::Repelled(_) => PuzzleError::MixedFaces(peg),
                    _ => PuzzleError::OverCapacity {
                        peg,
                        capacity: self.rules.capacity_of(peg),
                    },
                })?;
            *pile = pile.with(disk, down);
        }
        Ok(())
    }
}

/// The different items, and the index of each item among them unless there is only one.
fn numbered<T: std::hash::Hash + Eq>(items: impl Iterator<Item = T>) -> (Vec<T>, Vec<u32>) {
    let mut different = IndexSet::<T, FxBuildHasher>::default();
    let mut numbers = items
        .map(|item| different.insert_full(item).0 as u32)
        .collect_vec();
    if different.len() == 1 {
        numbers = Vec::new();
    }
    (different.into_iter().collect(), numbers)
}

#[inline]
fn value(rules: &Rules, part: RulePart, values: &Values) -> Result<Option<i64>, PuzzleError> {
    let Some(expression) = rules.expression(part) else {
        return Ok(None);
    };
    let value = expression.root.value(values).map_err(|(node, why)| {
        let text = quoted(&expression.text_of(node));
        let case = expression.case(node, values);
        let fix = "change it, or rule that case out first with `&&` or `||`";
        part.error(node, format!("{text} {why}{case}"), fix)
    });
    value.map(Some)
}

fn out_of_range(
    rules: &Rules,
    part: RulePart,
    value: i64,
    values: &Values,
    fix: &'static str,
) -> PuzzleError {
    let expression = rules.expression(part).expect("it gave the value");
    let (text, root) = (quoted(&expression.to_string()), &expression.root);
    let case = match expression.list() {
        Some(_) => format!(" for disk {}", values[Variable::Disk as usize]),
        None => expression.case(root, values),
    };
    part.error(root, format!("{text} gives {value}{case}"), fix)
}

fn expect_list_length(rules: &Rules, part: RulePart, disks: usize) -> Result<(), PuzzleError> {
    let Some(expression) = rules.expression(part) else {
        return Ok(());
    };
    let listed = expression.list().map_or(disks, <[_]>::len);
    if listed != disks {
        let cause = format!("this list is for {listed} disks, but the puzzle has {disks}");
        return Err(part.error(&expression.root, cause, "give one number for each disk"));
    }
    Ok(())
}

/// Each disk's size or colour, or nothing if the rules give none.
fn table(rules: &Rules, part: RulePart, disks: usize) -> Result<Vec<i64>, PuzzleError> {
    if rules.expression(part).is_none() {
        return Ok(Vec::new());
    }
    let (mut table, mut values) = (Vec::with_capacity(disks), Values::default());
    values[Variable::N as usize] = disks as i64;
    for disk in 1..=disks {
        values[Variable::Disk as usize] = disk as i64;
        let own = value(rules, part, &values)?.unwrap_or_default();
        if part == RulePart::DiskSize && own < table.last().copied().unwrap_or(0) {
            let fix = "sizes begin at 0 or more, and never fall as the disk's number rises";
            return Err(out_of_range(rules, part, own, &values, fix));
        }
        table.push(own);
    }
    Ok(table)
}
