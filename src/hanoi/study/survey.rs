//! Every strongly connected peg graph up to relabelling, with its tower-to-tower costs.

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use serde::Serialize;

use crate::hanoi::puzzle::{NamedRule, Peg, PegGraph, Puzzle, Rules, State};
use crate::hanoi::solve::least_cost;
use crate::search::budget::{Budget, Progress};
use crate::search::outcome::Limit;
use crate::search::parallel;

/// One peg graph with its sequences.
pub(crate) struct Surveyed {
    pub graph: PegGraph,
    pub name: Option<&'static str>,
    pub sequences: Vec<Sequence>,
}

/// The least costs for 1, 2, 3, ... disks.
pub(crate) struct Sequence {
    /// The first and last pegs that share it, because a symmetry of the graph exchanges them.
    pub ends: Vec<(Peg, Peg)>,
    pub costs: Vec<BigUint>,
}

/// Where a graph stands in the survey.
#[derive(Debug, Serialize)]
pub struct Place {
    /// Its number, from 1, and how many graphs there are.
    pub number: usize,
    pub of: usize,
    /// What the survey calls each of its pegs.
    pub relabelling: String,
}

/// Finds a graph on 3 to 5 pegs, unless it is not strongly connected. Costs are ignored.
pub(crate) fn find(graph: &PegGraph) -> Option<Place> {
    let arcs = PossibleArcs::new(graph.pegs());
    let (own, classes) = (arcs.bits(graph), arcs.classes());
    let labels = Peg::all(graph.pegs()).permutations(graph.pegs());
    for (labels, relabelling) in labels.zip(&arcs.relabellings) {
        let image = PossibleArcs::relabelled(own, relabelling);
        if let Some(index) = classes.iter().position(|&class| class == image) {
            return Some(Place {
                number: index + 1,
                of: classes.len(),
                relabelling: labels.iter().join(""),
            });
        }
    }
    None
}

/// The graphs on 3 to 5 pegs, fewest arcs first, or `only` one. At a limit, those that were finished.
pub(crate) fn survey(
    pegs: usize,
    disks: usize,
    only: Option<&Place>,
    budget: &Budget,
) -> (Vec<Surveyed>, Option<Limit>) {
    let arcs = PossibleArcs::new(pegs);
    let mut classes = arcs.classes();
    if let Some(place) = only {
        classes = vec![classes[place.number - 1]];
    }
    let mut results: Vec<_> = classes.iter().map(|_| None).collect();
    let jobs = classes.iter().zip(&mut results).enumerate();
    let workers = &mut vec![(); budget.threads().min(classes.len())];
    let ended = parallel::for_each(workers, jobs, |(), (index, (&class, result))| {
        let progress = Progress::step(index, classes.len());
        budget.check(progress)?;
        let own = if only.is_some() {
            budget.clone()
        } else {
            budget.for_part(progress)
        };
        *result = Some(arcs.study(class, disks, &own)?);
        Ok(())
    });
    (results.into_iter().flatten().collect(), ended.err())
}

/// The possible arcs between some pegs. A graph is a bit set of them.
struct PossibleArcs {
    pegs: usize,
    list: Vec<(Peg, Peg)>,
    /// For each relabelling of the pegs, where each arc goes.
    relabellings: Vec<Vec<usize>>,
}

impl PossibleArcs {
    fn new(pegs: usize) -> Self {
        let pairs = iproduct!(Peg::all(pegs), Peg::all(pegs));
        let list = pairs.filter(|(from, to)| from != to).collect_vec();
        let relabel = |labels: Vec<Peg>| {
            let image = |(a, b): &(Peg, Peg)| (labels[a.index()], labels[b.index()]);
            list.iter()
                .filter_map(|arc| list.binary_search(&image(arc)).ok())
                .collect()
        };
        let relabellings = Peg::all(pegs).permutations(pegs).map(relabel).collect();
        Self {
            pegs,
            list,
            relabellings,
        }
    }

    fn graph(&self, bits: u32) -> PegGraph {
        let present = (0..self.list.len()).filter(|bit| bits >> bit & 1 == 1);
        let arcs = present.map(|bit| (self.list[bit].0, self.list[bit].1, 1));
        PegGraph::from_arcs(self.pegs, arcs).expect("the arcs join different pegs that exist")
    }

    fn relabelled(graph: u32, relabelling: &[usize]) -> u32 {
        let images = relabelling.iter().enumerate();
        images.map(|(bit, image)| (graph >> bit & 1) << image).sum()
    }

    fn bits(&self, graph: &PegGraph) -> u32 {
        let bit = |(bit, &(a, b))| u32::from(graph.allows(a, b)) << bit;
        (0u32..).zip(&self.list).map(bit).sum()
    }

    fn named(&self) -> impl Iterator<Item = (u32, NamedRule)> {
        let named = |&rule| Some((self.bits(&PegGraph::named(rule, self.pegs).ok()?), rule));
        NamedRule::ALL.iter().filter_map(named)
    }

    /// One strongly connected graph per isomorphism class, a named rule's if there is one.
    fn classes(&self) -> Vec<u32> {
        let (mut seen, mut classes) = (vec![false; 1 << self.list.len()], Vec::new());
        let named = self.named().map(|(graph, _)| graph);
        for graph in named.chain(0..seen.len() as u32) {
            if seen[graph as usize] {
                continue;
            }
            for relabelling in &self.relabellings {
                seen[Self::relabelled(graph, relabelling) as usize] = true;
            }
            if self.graph(graph).is_strongly_connected() {
                classes.push(graph);
            }
        }
        classes.sort_unstable_by_key(|&graph| (graph.count_ones(), graph));
        classes
    }

    fn study(&self, bits: u32, disks: usize, budget: &Budget) -> Result<Surveyed, Limit> {
        let mut symmetries = self.relabellings.clone();
        symmetries.retain(|relabelling| Self::relabelled(bits, relabelling) == bits);
        let alike = |arc: usize| {
            let images = symmetries.iter().map(|images| self.list[images[arc]]);
            images.sorted_unstable().dedup().collect_vec()
        };
        let (graph, mut sequences) = (self.graph(bits), Vec::new());
        for ends in (0..self.list.len()).map(alike).unique() {
            let costs = (1..=disks).map(|disks| cost(&graph, disks, ends[0], budget));
            let costs = costs.try_collect()?;
            sequences.push(Sequence { ends, costs });
        }
        let named = self.named().find(|&(own, _)| own == bits);
        Ok(Surveyed {
            graph,
            name: named.map(|(_, rule)| rule.names()[0]),
            sequences,
        })
    }
}

fn cost(
    graph: &PegGraph,
    disks: usize,
    (from, to): (Peg, Peg),
    budget: &Budget,
) -> Result<BigUint, Limit> {
    let tower = |peg| State::from_word(vec![peg; disks]);
    let puzzle = Puzzle::new(Rules::new(graph.clone()), tower(from), tower(to));
    let cost = least_cost(&puzzle.expect("towers are legal"), budget)?;
    Ok(cost.expect("on three or more strongly connected pegs, every tower can move"))
}
