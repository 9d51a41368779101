//! A slow and plain model of the puzzle that shares no code with the library.

use std::collections::{BTreeMap, BTreeSet};

use hanoi_search::{Move, Peg, PegGraph, Puzzle, RulePart, Rules, Stacking, State, Which};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

/// Each peg's disks from the bottom up, with whether they lie face down.
pub type Stacks = Vec<Vec<(usize, bool)>>;

#[derive(Clone, Debug)]
pub struct Model {
    /// `costs[disk - 1][from][to]`, with 0 for a move that is not allowed.
    pub costs: Vec<Vec<Vec<u64>>>,
    pub pegs: usize,
    pub stacking: Stacking,
    pub capacity: Option<Vec<usize>>,
    /// For each disk, if they are not `disk` and 0.
    pub sizes: Option<Vec<usize>>,
    pub colours: Option<Vec<usize>>,
    pub flips: bool,
    pub condition: Option<Formula<bool>>,
    pub cost: Option<Formula<usize>>,
}

/// An expression's text, and the same in Rust.
pub type Formula<T> = (&'static str, fn(&Landing) -> T);

/// What an expression can read.
pub struct Landing {
    pub disk: Disk,
    pub from: usize,
    pub to: usize,
    pub top: Disk,
    pub height: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Disk {
    pub number: usize,
    pub size: usize,
    pub colour: usize,
    pub face_up: bool,
}

impl Model {
    /// Ordinary stacking, with `cost(from, to)` for every disk.
    pub fn uniform(pegs: usize, disks: usize, cost: impl Fn(usize, usize) -> u64) -> Self {
        let row = |from| {
            (0..pegs)
                .map(|to| if from == to { 0 } else { cost(from, to) })
                .collect()
        };
        Self {
            costs: vec![(0..pegs).map(row).collect(); disks],
            pegs,
            stacking: Stacking::Smaller,
            capacity: None,
            sizes: None,
            colours: None,
            flips: false,
            condition: None,
            cost: None,
        }
    }

    pub fn disk(&self, (number, down): (usize, bool)) -> Disk {
        Disk {
            number,
            size: self
                .sizes
                .as_ref()
                .map_or(number, |sizes| sizes[number - 1]),
            colour: self
                .colours
                .as_ref()
                .map_or(0, |colours| colours[number - 1]),
            face_up: !down,
        }
    }

    /// The stacks after a move, and its cost, if it is legal.
    pub fn play(&self, stacks: &Stacks, from: usize, to: usize) -> Option<(Stacks, u64)> {
        let mut next = stacks.clone();
        let (disk, was_down) = next[from].pop()?;
        let down = was_down != (self.flips || self.stacking == Stacking::Magnetic);
        let landing = Landing {
            disk: self.disk((disk, down)),
            from,
            to,
            top: next[to]
                .last()
                .map(|&top| self.disk(top))
                .unwrap_or_default(),
            height: next[to].len(),
        };
        let arc = self.costs[disk - 1][from][to];
        let is_legal = arc > 0
            && self.may_lie_on((disk, down), &next[to], to)
            && self.condition.is_none_or(|(_, holds)| holds(&landing));
        is_legal.then(|| {
            next[to].push((disk, down));
            (
                next,
                self.cost.map_or(arc, |(_, cost)| cost(&landing) as u64),
            )
        })
    }

    /// Whether the stacking and the capacities let a disk lie on a peg's stack.
    pub fn may_lie_on(&self, disk: (usize, bool), stack: &[(usize, bool)], peg: usize) -> bool {
        let disk = self.disk(disk);
        let fits = |below: Disk| match self.stacking {
            Stacking::Any => true,
            Stacking::Within(gap) => disk.size < below.size + gap,
            Stacking::Magnetic => disk.size <= below.size && disk.face_up == below.face_up,
            _ => disk.size <= below.size,
        };
        let has_room = self
            .capacity
            .as_ref()
            .is_none_or(|most| stack.len() < most[peg]);
        has_room && stack.iter().all(|&below| fits(self.disk(below)))
    }

    /// For each state that `start` can reach, the least cost and the number of ways at that cost.
    pub fn explore(&self, start: &Stacks) -> BTreeMap<Stacks, (u64, u128)> {
        let mut best = BTreeMap::from([(start.clone(), (0, 1))]);
        let mut queue = BTreeSet::from([(0, start.clone())]);
        while let Some((cost, stacks)) = queue.pop_first() {
            let ways = best[&stacks].1;
            let moves = (0..self.pegs.pow(2)).map(|i| (i / self.pegs, i % self.pegs));
            for (next, step) in moves.filter_map(|(from, to)| self.play(&stacks, from, to)) {
                let known = best.entry(next.clone()).or_insert((u64::MAX, 0));
                if cost + step < known.0 {
                    queue.remove(&(known.0, next.clone()));
                    queue.insert((cost + step, next));
                    *known = (cost + step, ways);
                } else if cost + step == known.0 {
                    known.1 += ways;
                }
            }
        }
        best
    }

    /// The least cost and the number of cheapest solutions. Faces in the goal do not count.
    pub fn solve(&self, start: &Stacks, goal: &Stacks) -> Option<(u64, u128)> {
        let reached = self.explore(start).into_iter();
        let ends: Vec<_> = reached
            .filter(|(end, _)| sizes(end) == sizes(goal))
            .map(|e| e.1)
            .collect();
        let least = ends.iter().map(|end| end.0).min()?;
        Some((
            least,
            ends.iter()
                .filter(|end| end.0 == least)
                .map(|end| end.1)
                .sum(),
        ))
    }

    /// Replays moves, asserting that each is legal, and returns the last state and the cost.
    pub fn replay(&self, start: &Stacks, moves: impl IntoIterator<Item = Move>) -> (Stacks, u64) {
        moves
            .into_iter()
            .fold((start.clone(), 0), |(stacks, total), step| {
                let (from, to) = (step.from.index(), step.to.index());
                assert_eq!(
                    stacks[from].last().map(|top| top.0),
                    Some(step.disk),
                    "{step}"
                );
                let (next, cost) = self
                    .play(&stacks, from, to)
                    .unwrap_or_else(|| panic!("{step} is illegal"));
                (next, total + cost)
            })
    }

    /// The library's version of these rules.
    pub fn rules(&self) -> Rules {
        let peg = |index| Peg::new(index).unwrap();
        let graph = |costs: &Vec<Vec<u64>>| {
            let mut graph = PegGraph::new(self.pegs).unwrap();
            for (from, to) in (0..self.pegs.pow(2)).map(|i| (i / self.pegs, i % self.pegs)) {
                if costs[from][to] > 0 {
                    graph = graph.with_arc(peg(from), peg(to), costs[from][to]).unwrap();
                }
            }
            graph
        };
        let mut rules = Rules::new(graph(&self.costs[0])).with_stacking(self.stacking);
        for (disk, costs) in (1..)
            .zip(&self.costs)
            .filter(|(_, own)| **own != self.costs[0])
        {
            rules = rules
                .with_disk_rule(Which::Range(disk, disk), graph(costs))
                .unwrap();
        }
        let list = |values: &Vec<usize>| format!("[{}]", values.iter().join(","));
        let texts = [
            (RulePart::DiskSize, self.sizes.as_ref().map(list)),
            (RulePart::DiskColour, self.colours.as_ref().map(list)),
            (RulePart::AllowIf, self.condition.map(|own| own.0.into())),
            (RulePart::MoveCost, self.cost.map(|own| own.0.into())),
        ];
        for (part, text) in texts {
            if let Some(text) = text {
                rules = rules.with_expression(part, text.parse().unwrap()).unwrap();
            }
        }
        if self.flips {
            rules = rules.with_flipping();
        }
        match &self.capacity {
            Some(capacity) => rules.with_capacity(capacity.clone()).unwrap(),
            None => rules,
        }
    }

    pub fn puzzle(&self, start: &Stacks, goal: &Stacks) -> Puzzle {
        Puzzle::new(self.rules(), state(start), state(goal)).unwrap()
    }

    /// The stacks with each disk on the given peg, smallest disk first.
    pub fn stacks(&self, word: &[usize]) -> Stacks {
        let mut stacks = vec![Vec::new(); self.pegs];
        for (index, &peg) in word.iter().enumerate().rev() {
            stacks[peg].push((index + 1, false));
        }
        stacks
    }
}

/// The stacks without their faces.
pub fn sizes(stacks: &Stacks) -> Vec<Vec<usize>> {
    let disks = |stack: &Vec<(usize, bool)>| stack.iter().map(|disk| disk.0).collect();
    stacks.iter().map(disks).collect()
}

/// The library's version of a state.
pub fn state(stacks: &Stacks) -> State {
    let name =
        |&(disk, is_down): &(usize, bool)| format!("{disk}{} ", if is_down { "-" } else { "" });
    let stacks: Vec<String> = stacks
        .iter()
        .map(|stack| stack.iter().map(name).collect())
        .collect();
    stacks.join("|").parse().unwrap()
}

/// The model's version of a state.
pub fn stacks(state: &State, pegs: usize) -> Stacks {
    let text = state.notation(pegs);
    let is_down = |disk: usize| {
        text.split([' ', '|'])
            .any(|name| name == format!("{disk}-"))
    };
    let faced = |stack: Vec<usize>| {
        stack
            .into_iter()
            .map(|disk| (disk, is_down(disk)))
            .collect()
    };
    state.stacks(pegs).into_iter().map(faced).collect()
}

/// A model with a start and a goal.
#[derive(Clone, Debug)]
pub struct Case {
    pub model: Model,
    pub start: Stacks,
    pub goal: Stacks,
}

impl Case {
    pub fn puzzle(&self) -> Puzzle {
        self.model.puzzle(&self.start, &self.goal)
    }

    /// The least cost and the number of cheapest solutions.
    pub fn answer(&self) -> Option<(u64, u128)> {
        self.model.solve(&self.start, &self.goal)
    }

    /// Asserts that the moves are legal and end at the goal, and returns their cost.
    pub fn verify(&self, moves: impl IntoIterator<Item = Move>) -> u64 {
        let (end, cost) = self.model.replay(&self.start, moves);
        assert_eq!(sizes(&end), sizes(&self.goal));
        cost
    }
}

/// Random puzzles with ordinary stacking: one-way moves, sometimes costs, sometimes disk rules.
pub fn ordinary_cases(pegs: usize, disks: usize) -> impl Strategy<Value = Case> {
    let cost = prop_oneof![1 => Just(0), 4 => 1..5u64];
    let tables = vec(vec(vec(cost, pegs), pegs), disks);
    let word = || vec(0..pegs, disks);
    (tables, any::<[bool; 2]>(), word(), word()).prop_map(move |(tables, flags, start, goal)| {
        let [has_costs, has_disk_rules] = flags;
        let mut model = Model::uniform(pegs, disks, |_, _| 0);
        for (disk, costs) in model.costs.iter_mut().enumerate() {
            let table = &tables[if has_disk_rules { disk } else { 0 }];
            let cost = |from: usize, to: usize| table[from][to].min(if has_costs { 9 } else { 1 });
            *costs = Model::uniform(pegs, 1, cost).costs.remove(0);
        }
        let (start, goal) = (model.stacks(&start), model.stacks(&goal));
        Case { model, start, goal }
    })
}

/// Small random puzzles under every kind of rule.
pub fn cases() -> impl Strategy<Value = Case> {
    let ordinary = (2..=5usize, 1..=4usize)
        .prop_flat_map(|(pegs, disks)| ordinary_cases(pegs, disks.min(8 - pegs)));
    let stackings = [
        Stacking::Within(2),
        Stacking::Any,
        Stacking::Magnetic,
        Stacking::Smaller,
    ];
    let stacking = prop::sample::select(stackings.to_vec());
    let slack = prop::option::weighted(0.3, vec(0..2usize, 5));
    (ordinary, stacking, slack).prop_map(|(mut case, stacking, slack)| {
        let needed = |peg: usize| case.start[peg].len().max(case.goal[peg].len());
        let capacity =
            |slack: Vec<usize>| (0..case.model.pegs).map(|p| needed(p) + slack[p]).collect();
        case.model.capacity = slack.map(capacity);
        case.model.stacking = stacking;
        case
    })
}
