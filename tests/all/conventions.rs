//! The searches under every convention, against pathfinding and against a list that is searched by hand.

use std::collections::{HashMap, HashSet};

use hanoi_search::search::Algorithm::{self, *};
use hanoi_search::search::{GoalTest, Repeats, Search, Ties};
use hanoi_search::{Budget, Cost, Estimate, Limit, Outcome, Space};
use itertools::{Itertools, iproduct};
use pathfinding::prelude as oracle;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{Shell, hanoi, seeded};

const REPEATS: [Repeats; 5] = [
    Repeats::New,
    Repeats::Reopen,
    Repeats::Closed,
    Repeats::Acyclic,
    Repeats::Tree,
];
const GOAL_TESTS: [GoalTest; 2] = [GoalTest::Generated, GoalTest::Expanded];
const TIES: [Ties; 4] = [Ties::Oldest, Ties::Newest, Ties::Name, Ties::Estimate];
const STATES: usize = 9;
const MOST: usize = 80;

/// The start is 0. The estimates are admissible, and seldom consistent.
#[derive(Clone, Debug)]
struct Graph {
    arcs: Vec<(usize, usize, Cost)>,
    goals: Vec<usize>,
    estimates: Vec<Cost>,
}

impl Graph {
    fn from(&self, state: usize) -> Vec<(usize, Cost)> {
        self.arcs
            .iter()
            .filter(|arc| arc.0 == state)
            .map(|arc| (arc.1, arc.2))
            .collect()
    }

    fn least(&self, state: usize) -> Option<Cost> {
        Some(oracle::dijkstra(&state, |&own| self.from(own), |own| self.is_goal(own))?.1)
    }

    fn fewest(&self) -> Option<usize> {
        let next = |&own: &usize| self.from(own).into_iter().map(|arc| arc.0);
        Some(oracle::bfs(&0, next, |own| self.is_goal(own))?.len() - 1)
    }
}

impl Space for Graph {
    type State = usize;
    type Move = ();

    fn successors(&self, &state: &usize, mut visit: impl FnMut((), usize, Cost)) {
        for (next, cost) in self.from(state) {
            visit((), next, cost);
        }
    }

    fn predecessors(&self, &state: &usize, mut visit: impl FnMut(usize, Cost)) -> bool {
        self.arcs
            .iter()
            .filter(|arc| arc.1 == state)
            .for_each(|arc| visit(arc.0, arc.2));
        true
    }

    fn is_goal(&self, state: &usize) -> bool {
        self.goals.contains(state)
    }

    fn goals(&self) -> Option<Vec<usize>> {
        Some(self.goals.clone())
    }

    fn heuristic(&self, &state: &usize) -> Option<Estimate> {
        Some(Estimate::AtLeast(self.estimates[state]))
    }

    fn has_unit_costs(&self) -> bool {
        self.arcs.iter().all(|arc| arc.2 == 1)
    }

    fn label(&self, state: &usize) -> Option<String> {
        Some((state * 4 % STATES).to_string())
    }
}

fn graphs() -> impl Strategy<Value = Graph> {
    let arcs = vec((0..STATES, 0..STATES, 0..6u64), 4..26);
    let parts = (arcs, vec(1..STATES, 1..3), vec(0..3u64, STATES), 0..4u8);
    parts.prop_map(|(mut arcs, goals, shares, kind)| {
        if kind == 0 {
            for arc in &mut arcs {
                arc.2 = 1;
            }
        }
        let mut graph = Graph {
            arcs,
            goals,
            estimates: Vec::new(),
        };
        let estimate = |(state, share)| graph.least(state).unwrap_or(7) * share / 2;
        graph.estimates = shares.into_iter().enumerate().map(estimate).collect();
        graph
    })
}

fn search(algorithm: Algorithm) -> Search {
    Search::new(algorithm).depth_limit(3).beam_width(2)
}

fn expansions(search: &Search, graph: &Graph) -> Vec<usize> {
    let (mut seen, budget) = (Vec::new(), Budget::default().max_states(MOST as u64));
    let run = search
        .clone()
        .budget(budget)
        .observe(graph, &0, |step| seen.push(*step.state()));
    assert_eq!(run.unwrap().work.expanded, seen.len() as u64);
    seen
}

/// The states that are expanded if the frontier is a list of whole paths, oldest first.
fn by_hand(
    graph: &Graph,
    algorithm: Algorithm,
    (repeats, goal_test, ties): (Repeats, GoalTest, Ties),
) -> Vec<usize> {
    let (mut frontier, mut expanded) = (vec![(vec![0], 0)], Vec::new());
    let (mut reached, mut closed) = (HashMap::from([(0, 0)]), HashSet::new());
    let rank = |(age, (path, g)): (usize, &(Vec<usize>, Cost))| {
        let (state, depth, age) = (path[path.len() - 1], path.len() as i64, age as i64);
        let (g, h) = (*g as i64, graph.estimates[state] as i64);
        let (priority, name) = match algorithm {
            Bfs => (depth, None),
            Dfs | Dls => (-depth, None),
            Dijkstra => (g, graph.label(&state)),
            Greedy => (h, graph.label(&state)),
            _ => (g + h, graph.label(&state)),
        };
        match ties {
            Ties::Oldest => (priority, None, 0, age),
            Ties::Newest => (priority, None, 0, -age),
            Ties::Name => (priority, name, 0, age),
            _ => (priority, None, h, -age),
        }
    };
    while let Some(best) = frontier.iter().enumerate().map(rank).position_min() {
        let (path, g) = frontier.remove(best);
        let state = path[path.len() - 1];
        if repeats == Repeats::Closed && !closed.insert(state) {
            continue;
        }
        if goal_test == GoalTest::Expanded && graph.is_goal(&state) || expanded.len() == MOST {
            break;
        }
        expanded.push(state);
        let mut neighbours = graph.from(state);
        if ties == Ties::Name {
            neighbours.sort_by_key(|(next, _)| graph.label(next));
        }
        for (next, cost) in neighbours {
            let joins = match repeats {
                Repeats::New => !reached.contains_key(&next),
                Repeats::Reopen => reached.get(&next).is_none_or(|&old| g + cost < old),
                Repeats::Closed => !closed.contains(&next),
                Repeats::Acyclic => !path.contains(&next),
                _ => true,
            };
            if !joins || algorithm == Dls && path.len() > 3 {
                continue;
            }
            if goal_test == GoalTest::Generated && graph.is_goal(&next) {
                return expanded;
            }
            frontier.retain(|(other, _)| repeats != Repeats::Reopen || other.last() != Some(&next));
            reached.insert(next, g + cost);
            frontier.push(([&path[..], &[next]].concat(), g + cost));
        }
    }
    expanded
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_expansions_are_those_of_a_search_by_hand(graph in graphs()) {
        let algorithms = [Bfs, Dfs, Dls, Dijkstra, Greedy, AStar];
        for (algorithm, repeats, goal_test, ties) in iproduct!(algorithms, REPEATS, GOAL_TESTS, TIES) {
            let search = search(algorithm).repeats(repeats).goal_test(goal_test).ties(ties);
            let expected = by_hand(&graph, algorithm, (repeats, goal_test, ties));
            prop_assert_eq!(expansions(&search, &graph), expected, "{:?}", search);
        }
    }

    #[test]
    fn every_claim_is_true_under_every_convention(graph in graphs(), states in 0..12u64) {
        let (least, searches) = (graph.least(0), [Algorithm::GENERAL, &[Auto, Dls, Beam, HillClimbing]].concat());
        for (&algorithm, repeats, goal_test, ties) in iproduct!(&searches, REPEATS, GOAL_TESTS, TIES) {
            let budget = Budget::default().max_states(if ties == Ties::Name { states } else { 300 });
            let search = search(algorithm).repeats(repeats).goal_test(goal_test).ties(ties).budget(budget);
            let is_true = match search.run(&graph, &0).unwrap().outcome {
                Outcome::Solved(path) => {
                    let ends = graph.is_goal(&path.states()[path.moves().len()]) && path.states()[0] == 0;
                    ends && (!path.is_proved_optimal() || Some(path.cost()) == least)
                }
                Outcome::Unreachable => least.is_none(),
                Outcome::Stopped(stop) => least.is_none_or(|least| stop.lower_bound <= Some(least.into())),
            };
            prop_assert!(is_true, "{:?}", search);
        }
    }

    #[test]
    fn each_search_agrees_with_pathfinding(graph in graphs()) {
        let path = |algorithm| search(algorithm).run(&graph, &0).unwrap().outcome.into_result().ok();
        for algorithm in [Auto, Dijkstra, Bidirectional, AStar, IdaStar, Fringe] {
            let proved = path(algorithm).filter(hanoi_search::search::Path::is_proved_optimal);
            prop_assert_eq!(proved.map(|path| path.cost()), graph.least(0), "{}", algorithm);
        }
        let fewest = graph.fewest();
        let moves = |algorithm| path(algorithm).map(|path| path.moves().len());
        prop_assert_eq!([moves(Bfs), moves(Iddfs)], [fewest; 2]);
        prop_assert_eq!(moves(Dls).is_some(), fewest.is_some_and(|fewest| fewest <= 3));
        prop_assert_eq!(moves(Greedy).is_some(), fewest.is_some());
        let wide = Search::new(Beam).beam_width(STATES as u32).run(&graph, &0).unwrap();
        prop_assert_eq!(wide.outcome.solved().map(|path| path.moves().len()), fewest);

        // Where pathfinding has no heap, the very steps are the same.
        for algorithm in [Bfs, Dfs, Iddfs, IdaStar, Fringe] {
            let mut seen = Vec::new();
            let mut arcs = |&state: &usize| {
                seen.push(state);
                graph.from(state)
            };
            let (h, is_goal) = (|&state: &usize| graph.estimates[state], |state: &usize| graph.is_goal(state));
            let ends = |arcs: Vec<(usize, Cost)>| arcs.into_iter().map(|arc| arc.0);
            match algorithm {
                Bfs => _ = oracle::bfs(&0, |state| ends(arcs(state)), is_goal),
                Dfs => _ = oracle::dfs(0, |state| ends(arcs(state)), is_goal),
                Iddfs => _ = oracle::iddfs(0, |state| ends(arcs(state)), is_goal),
                IdaStar => _ = oracle::idastar(&0, arcs, h, is_goal),
                _ => _ = oracle::fringe(&0, arcs, h, is_goal),
            }
            seen.truncate(MOST);
            prop_assert_eq!(expansions(&search(algorithm), &graph), seen, "{}", algorithm);
        }
    }
}

fn line(arcs: &[(usize, usize, Cost)], estimates: &[Cost]) -> Graph {
    Graph {
        arcs: arcs.into(),
        goals: vec![estimates.len() - 1],
        estimates: estimates.into(),
    }
}

fn limit(search: &Search, graph: &Graph) -> Option<Limit> {
    match search.run(graph, &0).unwrap().outcome {
        Outcome::Stopped(stop) => Some(stop.limit),
        _ => None,
    }
}

#[test]
fn a_search_that_gives_up_says_why_and_proves_nothing() {
    // State 1 looks best, and is a dead end.
    let trap = line(
        &[(0, 1, 1), (0, 2, 1), (2, 3, 1), (3, 4, 1)],
        &[3, 1, 2, 1, 0],
    );
    assert_eq!(
        limit(&search(HillClimbing), &trap),
        Some(Limit::LocalMinimum)
    );
    assert_eq!(
        limit(&search(Beam).beam_width(1), &trap),
        Some(Limit::Beam(1))
    );
    assert_eq!(
        limit(&search(Dls).depth_limit(2), &trap),
        Some(Limit::Depth(2))
    );
    assert_eq!([Beam, Dls].map(|own| limit(&search(own), &trap)), [None; 2]);
    let cycle = line(&[(0, 1, 1), (1, 0, 1)], &[0, 0, 0]);
    for algorithm in [Dfs, Bfs, AStar, Iddfs] {
        assert_eq!(
            limit(&search(algorithm).repeats(Repeats::Tree), &cycle),
            Some(Limit::Tree(100_000))
        );
    }
    assert!(
        [Dls, Beam]
            .iter()
            .all(|&own| Search::new(own).run(&trap, &0).is_err())
    );
}

#[test]
fn a_cost_that_cannot_be_counted_is_a_limit() {
    let huge = line(
        &[(0, 1, 1 << 61), (1, 2, u64::MAX), (2, 3, 1 << 61)],
        &[0; 4],
    );
    for &algorithm in Algorithm::GENERAL {
        assert!(
            matches!(limit(&search(algorithm), &huge), Some(Limit::Size { .. })),
            "{algorithm}"
        );
    }
}

#[test]
fn a_deep_path_needs_no_call_stack() {
    let ran = hanoi("solve -n 11 --algorithm dls --depth-limit 200000 --format short");
    assert_eq!(ran.text().lines().count(), 177_146);
}

#[test]
fn auto_follows_a_heuristic_that_is_admissible() {
    let graph = line(&[(0, 1, 1), (0, 2, 1), (2, 3, 1), (1, 1, 3)], &[2, 9, 1, 0]);
    assert_eq!(expansions(&search(Auto), &graph), [0, 2]);
}

const INCONSISTENT: &str = "digraph { start=S; goal=G; S [h=2]; A [h=4]; B [h=1]; C [h=1]; G [h=0]
    S -> A [cost=1]; S -> B [cost=1]; A -> C [cost=1]; B -> C [cost=2]; C -> G [cost=3.5] }";

#[test]
fn the_commands_claim_only_what_the_conventions_allow() {
    let shell = Shell::new();
    shell.write("g.dot", INCONSISTENT);
    for (options, cost, is_proved) in [
        ("", "5.5", true),
        ("--repeats tree", "5.5", true),
        ("--repeats closed", "6.5", false),
        ("--algorithm dijkstra --repeats closed", "5.5", true),
        ("--algorithm dijkstra --goal-test generated", "5.5", false),
    ] {
        let found = shell.run(&format!("solve g.dot --json {options}")).json();
        assert!(
            found["cost"] == cost && found["proved_optimal"] == is_proved,
            "{options}: {found}"
        );
        shell
            .run(&format!("distance g.dot {options}"))
            .exits(if is_proved { 0 } else { 2 });
    }
    let stopped = shell.run("distance g.dot --max-states 3 --json").exits(3);
    assert_eq!(stopped.json()["lower_bound"], "5");
    let gave_up = shell
        .run("solve g.dot --algorithm hill-climbing --json")
        .exits(3);
    assert_eq!(gave_up.json()["status"], "limit");
    hanoi("solve -n 2 --algorithm dfs --repeats tree")
        .exits(3)
        .says(&["cycle", "--repeats"]);
}

#[test]
fn an_option_that_no_search_follows_is_refused() {
    for (options, fix) in [
        ("solve --algorithm dls", "--depth-limit"),
        ("trace --algorithm beam", "--beam-width"),
        ("compare --algorithm bfs --depth-limit 3", "--algorithm dls"),
        ("solve --repeats tree", "--algorithm bfs"),
        (
            "trace --algorithm bidirectional --goal-test expanded",
            "--algorithm bfs",
        ),
    ] {
        hanoi(&format!("{options} -n 2")).exits(2).says(&[fix]);
    }
}

#[test]
fn a_trace_shows_what_is_dropped_and_the_pseudocode_of_its_settings() {
    let trace = |options: &str| {
        hanoi(&format!(
            "trace --rules classic -n 2 --algorithm bfs {options}"
        ))
    };
    let events = trace("--repeats closed --goal-test expanded --format jsonl").records();
    assert_eq!(
        (&events[5]["state"], &events[5]["dropped"][0]["state"]),
        (&"BC".into(), &serde_json::Value::Null)
    );
    assert_eq!(events[6]["dropped"][0]["state"], "CA");
    let [usual, closed] =
        ["", "--repeats closed"].map(|own| trace(&format!("{own} --format html")).text());
    assert!(closed.contains("if s was expanded: drop it") && !usual.contains("drop it"));
}

#[test]
fn the_tables_of_a_heuristic_are_no_expansions() {
    for heuristic in ["exact", "pdb:7"] {
        let ran = hanoi(&format!(
            "distance --rules classic -p 4 -n 7 --algorithm astar --heuristic {heuristic} --max-states 25"
        ));
        assert_eq!(ran.text(), "25\n");
    }
}

#[test]
fn small_puzzles_are_left_to_pathfinding() {
    let engine =
        |options: &str| hanoi(&format!("distance --json {options}")).json()["engine"].clone();
    assert_eq!(engine("-n 4"), "pathfinding");
    for options in [
        "-n 9",
        "-n 4 --algorithm bidirectional",
        "-n 4 --max-states 90",
    ] {
        assert!(engine(options).is_null(), "{options}");
    }
}

#[test]
fn a_pacman_layout_is_tried_north_south_east_west() {
    let shell = Shell::new();
    shell.write("m.lay", "%%%%%\n%.  %\n% P %\n%   %\n%%%%%\n");
    let events = shell.run("trace m.lay --format jsonl").records();
    let moves = events[2]["neighbours"]
        .as_array()
        .unwrap()
        .iter()
        .map(|next| &next["move"]);
    assert_eq!(moves.collect_vec(), ["north", "south", "east", "west"]);
}

#[test]
fn auto_breaks_ties_as_the_search_that_it_picks() {
    for command in ["trace --format jsonl", "solve --json"] {
        let run = |algorithm| {
            let puzzle = "--rules classic -p 4 --from BBB --to AAA --ties name";
            hanoi(&format!("{command} {puzzle} --algorithm {algorithm}")).text()
        };
        assert_eq!(run("auto"), run("bidirectional"));
    }
}
