//! Random graphs, compared with searches that keep every state.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::search::space::Cost;
use crate::search::{Algorithm, Path, Search, count_cheapest, layers};

#[derive(Debug)]
struct Graph {
    arcs: Vec<(u8, u8, Cost)>,
    goals: Vec<u8>,
}

impl Space for Graph {
    type State = u8;
    type Move = ();

    fn successors(&self, state: &u8, mut visit: impl FnMut((), u8, Cost)) {
        for &(_, to, cost) in self.arcs.iter().filter(|arc| arc.0 == *state) {
            visit((), to, cost);
        }
    }

    fn predecessors(&self, state: &u8, mut visit: impl FnMut(u8, Cost)) -> bool {
        for &(from, _, cost) in self.arcs.iter().filter(|arc| arc.1 == *state) {
            visit(from, cost);
        }
        true
    }

    fn is_goal(&self, state: &u8) -> bool {
        self.goals.contains(state)
    }

    fn goals(&self) -> Option<Vec<u8>> {
        Some(self.goals.clone())
    }
}

/// Long and thin, so that states are forgotten. Each edge has a cost each way, and 0 is no arc.
fn graphs(least_cost: Cost) -> impl Strategy<Value = Graph> {
    let edges = |most| {
        vec(
            (
                0..30_u8,
                1..5_u8,
                1..=most,
                least_cost..=most,
                any::<bool>(),
            ),
            70,
        )
    };
    let edges = prop_oneof![edges(1), edges(2), edges(9)];
    (edges, prop::collection::btree_set(0..34_u8, 1..3)).prop_map(|(edges, goals)| {
        let both = |(a, gap, there, back, turned): (u8, u8, Cost, Cost, bool)| {
            let (a, b) = if turned { (a + gap, a) } else { (a, a + gap) };
            [(a, b, there), (b, a, back)]
        };
        let arcs = edges
            .into_iter()
            .flat_map(both)
            .filter(|arc| arc.2 > 0)
            .collect();
        Graph {
            arcs,
            goals: goals.into_iter().collect(),
        }
    })
}

fn check(space: &Graph, start: u8, is_two_way: bool) {
    let budget = &Budget::default();
    let search = FrontierSearch {
        space,
        is_two_way,
        budget,
    };
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    search
        .layers(&start, |cost, count| ours.push((cost, count)))
        .unwrap();
    layers(space, &start, budget, |cost, count| {
        theirs.push((cost, count));
    })
    .unwrap();
    assert_eq!(ours, theirs);

    let run = Search::new(Algorithm::Dijkstra).run(space, &start).unwrap();
    let least = run.outcome.map(|path| path.cost());
    assert_eq!(
        search.meet(&start, Paths::None, |met| Ok(met.distance)),
        least
    );
    let states = search.meet(&start, Paths::One, |met| met.path(space, budget));
    let cost = states.map(|states| {
        assert!(states[0] == start && space.is_goal(states.last().unwrap()));
        Path::along(space, states, None).unwrap().cost()
    });
    assert_eq!(cost, least);
    let count = search.meet(&start, Paths::All, |met| {
        met.count(space, &start, None, budget)
    });
    assert_eq!(
        count,
        least.map(|_| count_cheapest(space, &start, None, budget).unwrap())
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn two_way_graphs(graph in graphs(1), start in 0..34_u8) {
        check(&graph, start, true);
    }

    #[test]
    fn graphs_with_one_way_arcs(graph in graphs(0), start in 0..34_u8) {
        check(&graph, start, false);
    }
}
