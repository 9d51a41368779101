//! What a condition and a cost can come to for one disk on one arc, wherever the other disks are.
//!
//! This finds every division by zero, overflow or bad cost before any search begins. Interval
//! arithmetic settles most expressions at once; where it cannot, each pile that the disk could land
//! on is tried. Up to 1,000 disks, the piles are also tried to see whether a condition such as
//! `size < top_size || top == 0` ever fails.

use itertools::{Itertools, iproduct};

use super::compiled::CompiledRules;
use super::expression::{Interval, Values, Variable};
use super::stacking::Pile;
use super::{Move, PegGraph, PuzzleError, RulePart};
use crate::search::space::Cost;

/// The most moves and piles that are looked at, which is about a second's work.
const MAX_CASES: usize = 12_000_000;
/// Up to this many disks, cases are also tried where they may open a faster route.
const REFINED_DISKS: usize = 1000;

pub(super) struct Relaxation<'a> {
    compiled: &'a CompiledRules,
    /// The least and greatest colour, with the 0 of an empty peg.
    colours: Interval,
    cases: usize,
    /// Whether some arc so far is not always allowed at one cost.
    pub reads_state: bool,
    pub most_cost: Cost,
}

impl<'a> Relaxation<'a> {
    pub fn new(compiled: &'a CompiledRules) -> Self {
        let colours = (0..=compiled.disks).map(|disk| compiled.colour(disk));
        Self {
            compiled,
            colours: colours.minmax().into_option().unwrap_or_default(),
            cases: 0,
            reads_state: false,
            most_cost: 0,
        }
    }

    /// The arcs that `disk` might take, each at its least cost.
    pub fn graph(&mut self, disk: usize) -> Result<PegGraph, PuzzleError> {
        let arcs = self.compiled.rules.graph_for(disk, self.compiled.disks);
        let mut graph = PegGraph::new(arcs.pegs())?;
        for (from, to, cost) in arcs.arcs() {
            let step = Move::new(disk, from, to);
            self.count_case()?;
            // Intervals cannot see that `top == 0 || size < top_size` always holds.
            let may_refine = !self.reads_state
                && self.compiled.disks <= REFINED_DISKS
                && self.cases < MAX_CASES / 3;
            let (is_always, costs) = match self.by_intervals(step, cost) {
                Some(fixed @ (_, None)) => fixed,
                Some(fixed @ (true, Some((least, most)))) if least == most => fixed,
                Some(bounds) if !may_refine => bounds,
                _ => self.by_cases(step, cost)?,
            };
            if let Some((least, most)) = costs {
                self.reads_state |= !is_always || least < most;
                self.most_cost = self.most_cost.max(most as Cost);
                graph = graph.with_arc(from, to, least as Cost)?;
            }
        }
        Ok(graph)
    }

    /// Whether the move is always allowed, and its costs unless it never is.
    fn by_intervals(&self, step: Move, arc: Cost) -> Option<(bool, Option<Interval>)> {
        let (compiled, disks) = (self.compiled, self.compiled.disks);
        let mut ranges = compiled
            .values(step, false, Pile::default())
            .map(|value| (value, value));
        let mut set = |variable: Variable, range| ranges[variable as usize] = range;
        set(Variable::FaceUp, ((!compiled.handling.flips).into(), 1));
        set(Variable::Top, (0, disks as i64));
        set(Variable::TopSize, (0, compiled.size(disks)));
        set(Variable::TopColour, self.colours);
        set(Variable::TopFaceUp, (0, 1));
        set(Variable::Height, (0, disks as i64 - 1));
        let bounds = |part, default: i64| match compiled.rules.expression(part) {
            Some(expression) => expression.root.bounds(&ranges),
            None => Some((default, default)),
        };
        let (always, ever) = bounds(RulePart::AllowIf, 1)?;
        if ever == 0 {
            return Some((false, None));
        }
        let (least, most) = bounds(RulePart::MoveCost, arc as i64)?;
        (least >= 1 && most <= PegGraph::MAX_COST as i64)
            .then_some((always == 1, Some((least, most))))
    }

    fn by_cases(&mut self, step: Move, arc: Cost) -> Result<(bool, Option<Interval>), PuzzleError> {
        let (mut is_always, mut costs) = (true, None);
        for values in landings(self.compiled, step) {
            self.count_case()?;
            match self
                .compiled
                .evaluate(&values, arc)?
                .map(|cost| cost as i64)
            {
                Some(cost) => {
                    let (least, most) = costs.unwrap_or((cost, cost));
                    costs = Some((cost.min(least), cost.max(most)));
                }
                None => is_always = false,
            }
        }
        Ok((is_always, costs))
    }

    fn count_case(&mut self) -> Result<(), PuzzleError> {
        self.cases += 1;
        if self.cases <= MAX_CASES {
            return Ok(());
        }
        let with_root = |part| Some((part, &self.compiled.rules.expression(part)?.root));
        let found = [RulePart::MoveCost, RulePart::AllowIf]
            .into_iter()
            .filter_map(with_root)
            .max_by_key(|(_, root)| root.variables().len());
        let (part, root) = found.expect("only rules with such a part are relaxed");
        let cause = format!("checking this rule for every move would take over {MAX_CASES} cases");
        Err(part.error(root, cause, "use fewer disks"))
    }
}

/// The values for each way that the stacking and the capacities let a move land. Ways that the
/// expressions cannot tell apart may be left out.
fn landings(compiled: &CompiledRules, step: Move) -> impl Iterator<Item = Values> {
    let (rules, disks) = (&compiled.rules, compiled.disks);
    let read = rules.move_variables();
    let reads = |variables: &[Variable]| variables.iter().any(|own| read.contains(own));
    let reads_top = reads(&[Variable::Top, Variable::TopSize, Variable::TopColour]);
    let tops = if reads_top { disks } else { 1 };
    let heights = if reads(&[Variable::Height]) { disks } else { 1 };

    // Sizes never fall, so a disk fits on all from some number up. This bisection finds it.
    let stacking = rules.stacking();
    let lowest_below = move |disk| {
        let (mut low, mut high) = (1, disks + 1);
        while low < high {
            let middle = usize::midpoint(low, high);
            if stacking.fits(compiled.size(disk), compiled.size(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        low
    };
    let lowest = lowest_below(step.disk);
    let piles = (lowest..=disks)
        .filter(move |&top| top != step.disk)
        .take(tops)
        .flat_map(move |top| {
            let under = lowest.max(lowest_below(top))..disks + 1;
            let highest = under.len() - usize::from(under.contains(&step.disk));
            let highest = highest.min(rules.capacity_of(step.to).saturating_sub(1));
            (1..=highest.min(heights)).map(move |height| (top as u32, height as u32))
        });
    let faces = [false, compiled.handling.flips].into_iter().dedup();
    let all = iproduct!([(0, 0)].into_iter().chain(piles), faces.clone(), faces);
    all.filter_map(move |((top, height), top_down, down)| {
        let pile = Pile {
            height,
            top,
            smallest: top,
            face_down: top_down,
        };
        let may_land = compiled.may_land(step.disk, down, pile, step.to).is_ok();
        may_land.then(|| compiled.values(step, down, pile))
    })
}
