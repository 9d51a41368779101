//! Many rules, each held against pathfinding's search of the ordinary neighbour generator.

use fearless_simd::Level;
use itertools::Itertools;
use pathfinding::prelude::dijkstra_reach;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{layer_sizes, levels, replay, small_pages, threads, tiles};
use crate::hanoi::puzzle::{
    Goal, NamedRule, PackedWord, Peg, PegGraph, Puzzle, Rules, State, Which,
};
use crate::hanoi::tiles::rule::Rule;
use crate::search::count_cheapest;
use crate::search::outcome::Outcome;
use crate::search::space::Space;

/// The size of each layer, and the distance to the goal.
fn reference(puzzle: &Puzzle) -> (Vec<u64>, Outcome<u64>) {
    let space = puzzle.keyed_space::<PackedWord>().unwrap();
    let (mut sizes, mut distance) = (Vec::new(), Outcome::Unreachable);
    let successors = |state: &PackedWord| {
        let mut next = Vec::new();
        space.successors(state, |_, state, cost| next.push((state, cost as usize)));
        next
    };
    for reached in dijkstra_reach(space.start(), successors) {
        sizes.resize(reached.total_cost + 1, 0);
        sizes[reached.total_cost] += 1;
        if space.is_goal(&reached.node) && distance == Outcome::Unreachable {
            distance = Outcome::Solved(reached.total_cost as u64);
        }
    }
    (sizes, distance)
}

/// Checks every answer on the best vector path with one thread, and on `other` with three.
fn check(puzzle: &Puzzle, page_tiles: usize, other: Level) {
    let (sizes, distance) = reference(puzzle);
    let space = puzzle.keyed_space::<PackedWord>().unwrap();
    let solutions = count_cheapest(&space, space.start(), None, &threads(1)).unwrap();
    let [path, other_path] = [(Level::new(), 1), (other, 3)].map(|(level, count)| {
        let (tuning, budget) = (small_pages(level, page_tiles), threads(count));
        let case = format!("{puzzle:?} with {tuning:?}");
        assert_eq!(layer_sizes(tuning, puzzle, &budget), sizes, "{case}");
        assert_eq!(tiles(tuning, &budget).distance(puzzle), distance, "{case}");
        let counted = tiles(tuning, &budget).count(&space, None);
        assert_eq!(
            counted,
            distance.clone().map(|_| solutions.clone()),
            "{case}"
        );
        tiles(tuning, &budget).shortest(puzzle)
    });
    assert_eq!(path, other_path, "{puzzle:?}");
    assert_eq!(path.map(|moves| replay(puzzle, &moves)), distance);
}

fn graph(pegs: usize, arcs: impl IntoIterator<Item = (usize, usize)>) -> PegGraph {
    let add = |graph: PegGraph, (a, b)| graph.with_arc(Peg::at(a), Peg::at(b), 1).unwrap();
    arcs.into_iter().fold(PegGraph::new(pegs).unwrap(), add)
}

fn all_arcs(pegs: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..pegs).cartesian_product(0..pegs).filter(|(a, b)| a != b)
}

pub(super) fn towers(rules: Rules, disks: usize, from: usize, to: usize) -> Puzzle {
    let tower = |peg| State::tower(disks, Peg::at(peg)).unwrap();
    Puzzle::new(rules, tower(from), tower(to)).unwrap()
}

pub(super) struct TestRng(ChaCha8Rng);

impl TestRng {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn puzzle(&mut self, pegs: usize, disks: usize) -> Puzzle {
        let (start, goal) = (self.state(pegs, disks), self.state(pegs, disks));
        let rules = self.rules(pegs);
        let rules = self.with_capacities(rules, [&start, &goal]);
        Puzzle::new(rules, start, goal).unwrap()
    }

    /// Up to three goals, in each of which some disks may be free.
    pub fn puzzle_with_goals(&mut self, pegs: usize, disks: usize) -> Puzzle {
        let (rules, start) = (self.rules(pegs), self.state(pegs, disks));
        let goal = |_| {
            let free = self.below(3);
            let pegs =
                (0..disks).map(|_| (self.below(5) >= free).then(|| Peg::at(self.below(pegs))));
            Goal::from_pegs(pegs.collect_vec()).unwrap()
        };
        let goals = (0..=disks % 3).map(goal).collect_vec();
        Puzzle::with_goals(rules, start, goals).unwrap()
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// Sparse enough to be disconnected at times.
    fn graph(&mut self, pegs: usize, is_two_way: bool) -> PegGraph {
        let arcs = all_arcs(pegs).filter(|_| self.below(pegs + 1) < 2 + usize::from(!is_two_way));
        let both_ways = |(a, b)| [(a, b), if is_two_way { (b, a) } else { (a, b) }];
        graph(pegs, arcs.flat_map(both_ways).unique())
    }

    /// Half of the time, costs that may differ each way and may have a common divisor.
    fn with_costs(&mut self, graph: &PegGraph) -> PegGraph {
        let (most, unit) = [(1, 1), (1, 1), (3, 1), (5, 2)][self.below(4)];
        let add = |all: PegGraph, (a, b, _)| {
            all.with_arc(a, b, unit * (1 + self.below(most) as u64))
                .unwrap()
        };
        graph.arcs().fold(graph.clone(), add)
    }

    /// A third of the time, capacities that leave little room beside these states.
    fn with_capacities(&mut self, rules: Rules, ends: [&State; 2]) -> Rules {
        let [start, goal] = ends.map(|end| end.stacks(rules.pegs()));
        let room = |(a, b): (&Vec<_>, &Vec<_>)| a.len().max(b.len()) + self.below(3);
        let capacities = start.iter().zip(&goal).map(room).collect();
        match self.below(3) {
            0 => rules.with_capacity(capacities).unwrap(),
            _ => rules,
        }
    }

    fn rules(&mut self, pegs: usize) -> Rules {
        let is_two_way = self.below(2) == 0;
        let graph = match self.below(3) {
            0 => PegGraph::named(NamedRule::ALL[self.below(NamedRule::ALL.len())], pegs).unwrap(),
            _ => self.graph(pegs, is_two_way),
        };
        let rules = Rules::new(self.with_costs(&graph));
        let special = [Which::Odd, Which::Even, Which::Largest, Which::Range(2, 3)];
        match special.get(self.below(8)) {
            Some(&which) => (rules.with_disk_rule(which, self.graph(pegs, is_two_way))).unwrap(),
            None => rules,
        }
    }

    fn state(&mut self, pegs: usize, disks: usize) -> State {
        match self.below(2) {
            0 => State::tower(disks, Peg::at(self.below(pegs))).unwrap(),
            _ => State::from_pegs((0..disks).map(|_| Peg::at(self.below(pegs)))).unwrap(),
        }
    }
}

/// Random rules and ends: once for each smaller size, and then many times with `most` disks.
fn check_random_puzzles(pegs: usize, most: usize, cases: usize) {
    let mut rng = TestRng::new(pegs as u64);
    for (case, level) in (0..most + cases).zip(levels().into_iter().cycle()) {
        let puzzle = rng.puzzle(pegs, case.min(most));
        check(&puzzle, [1, pegs][rng.below(2)], level);
    }
}

#[test]
fn four_pegs() {
    check_random_puzzles(4, 7, 30);
}

#[test]
fn five_pegs() {
    check_random_puzzles(5, 6, 20);
}

#[test]
fn six_pegs() {
    check_random_puzzles(6, 5, 20);
}

#[test]
fn seven_pegs() {
    check_random_puzzles(7, 5, 10);
}

#[test]
fn eight_pegs() {
    check_random_puzzles(8, 5, 10);
}

#[test]
fn sets_of_goals() {
    let mut rng = TestRng::new(27);
    let sizes = [
        (4, 7),
        (4, 6),
        (5, 5),
        (5, 6),
        (6, 4),
        (4, 2),
        (8, 3),
        (4, 5),
    ];
    let cases = sizes.into_iter().cycle().take(56);
    for ((pegs, disks), level) in cases.zip(levels().into_iter().cycle()) {
        let puzzle = rng.puzzle_with_goals(pegs, disks);
        check(&puzzle, [1, pegs][rng.below(2)], level);
    }
}

#[test]
fn towers_under_rules_with_many_symmetries() {
    for (pegs, disks) in [(4, 7), (5, 6), (6, 5), (8, 4)] {
        for (&rule, level) in NamedRule::ALL.iter().zip(levels().into_iter().cycle()) {
            let rules = Rules::named(rule, pegs).unwrap();
            check(&towers(rules, disks, 1, pegs - 1), 1, level);
        }
    }
}

#[test]
fn towers_with_costs_and_capacities_keep_their_symmetries() {
    let cases = [
        ("A-B,B-C=2,C-D", [7; 4], 3),
        ("A-B=3,B-C,C-D=3", [7, 4, 4, 7], 3),
        ("A-B,A-C,A-D=7,B-C=2,B-D,C-D", [7; 4], 3),
        ("A-B,A-C,A-D,B-C,B-D,C-D", [7, 3, 3, 7], 3),
        ("A-B,A-C,A-D,B-C,B-D,C-D", [7, 2, 4, 7], 3),
        ("A-B,A-C,A-D,B-C,B-D,C-D", [7, 1, 1, 7], 3),
        ("AB=2,BC,CD=2,DA", [7; 4], 2),
        ("AB,BA=4,BC=2,CB=2,CD,DC=4", [7; 4], 3),
    ];
    for ((arcs, capacities, to), level) in cases.into_iter().zip(levels().into_iter().cycle()) {
        let rules = Rules::new(arcs.parse().unwrap()).with_capacity(capacities.into());
        check(&towers(rules.unwrap(), 7, 0, to), 1, level);
    }
}

/// Folding and mirroring apply only to searches of several pages, so one large page is the same
/// search without them.
#[test]
fn symmetry_is_exact_on_every_strongly_connected_four_peg_graph() {
    let is_first_of_its_kind = |arcs: &Vec<(usize, usize)>| {
        (0..4).permutations(4).all(|name| {
            let renamed = arcs.iter().map(|&(a, b)| (name[a], name[b]));
            renamed.sorted_unstable().ge(arcs.iter().copied())
        })
    };
    let is_strong = |graph: &PegGraph| {
        all_arcs(4).all(|(a, b)| graph.distance(Peg::at(a), Peg::at(b)).is_some())
    };
    let graphs = all_arcs(4).powerset().filter(is_first_of_its_kind);
    let graphs: Vec<_> = graphs
        .map(|arcs| graph(4, arcs))
        .filter(is_strong)
        .collect();
    assert_eq!(graphs.len(), 83);

    let [folded, plain] = [1, 16].map(|page_tiles| small_pages(Level::new(), page_tiles));
    let budget = threads(1);
    for (graph, (from, to)) in graphs.iter().cartesian_product(all_arcs(4).collect_vec()) {
        let puzzle = towers(Rules::new(graph.clone()), 7, from, to);
        let distances = [folded, plain].map(|tuning| tiles(tuning, &budget).distance(&puzzle));
        assert_eq!(distances[0], distances[1], "{puzzle:?}");
        if to == (from + 1) % 4 {
            let moves = tiles(folded, &budget).shortest(&puzzle);
            assert_eq!(moves.map(|moves| replay(&puzzle, &moves)), distances[1]);
            let sizes = [folded, plain].map(|tuning| layer_sizes(tuning, &puzzle, &budget));
            assert_eq!(sizes[0], sizes[1], "{puzzle:?}");
        }
    }
}

#[test]
fn layers_are_passed_over_only_if_parity_is_kept() {
    for (rule, keeps_parity) in [
        ("A-B,B-C,C-D", true),
        ("A-B,B-C=2,C-D=3", true),
        ("A-B,B-C,A-C=2,C-D", true),
        ("AB,BA=3,B-C,B-D=2,D-E", true),
        ("AB,BA=2,B-C,C-D", false),
        ("A-B,B-C,C-D,A-D=2", false),
        ("A-B,B-C,A-C,C-D", false),
    ] {
        let puzzle = towers(Rules::new(rule.parse().unwrap()), 7, 0, 3);
        assert_eq!(Rule::of(&puzzle).keeps_parity(), keeps_parity, "{rule}");
        check(&puzzle, 5, Level::fallback());
    }
}
