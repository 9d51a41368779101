//! Whole graphs: statistics against the plain model, heuristics, and exports.

use hanoi_search::graph::{GraphFormat, StateGraph};
use hanoi_search::{Budget, Cost, NamedRule, Puzzle, Rules, Space};
use itertools::Itertools;
use proptest::prelude::*;

use crate::support::model::cases;
use crate::support::{Shell, hanoi, seeded};

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn statistics_match_the_model(case in cases(), threads in 1..4usize) {
        let (puzzle, budget) = (case.puzzle(), Budget::default().max_threads(threads));
        let states = case.model.explore(&case.start).into_keys().collect_vec();
        if states.len() > 100 {
            return Ok(());
        }
        let space = puzzle.space();
        let graph = StateGraph::explore(&space, [puzzle.start().clone()], &budget).unwrap();
        let found = graph.statistics(&budget).unwrap();
        let tables = states.iter().map(|state| case.model.explore(state)).collect_vec();
        let pairs = tables.iter().flat_map(|table| table.values()).collect_vec();
        let complete = tables.iter().filter(|table| table.len() == states.len());
        let eccentricities = complete.map(|table| table.values().max().unwrap().0).collect_vec();
        let components = tables.iter().map(|table| table.keys().collect_vec()).unique().count();

        prop_assert_eq!((found.states, found.components), (states.len(), components));
        prop_assert_eq!(found.reachable_pairs, pairs.len() as u64);
        prop_assert_eq!(&found.distance_sum, &pairs.iter().map(|pair| pair.0).sum::<u64>().into());
        prop_assert_eq!(found.tied_pairs, pairs.iter().filter(|pair| pair.1 > 1).count() as u64);
        prop_assert_eq!(found.radius, eccentricities.iter().copied().min());
        prop_assert_eq!(found.diameter, eccentricities.iter().copied().max().filter(|_| components == 1));
        prop_assert_eq!(found.farthest.as_ref().map(|pair| pair.2), pairs.iter().map(|pair| pair.0).max());
        prop_assert_eq!(found, graph.statistics(&budget.max_threads(1)).unwrap());
    }
}

#[test]
fn the_whole_graph_has_the_states_that_the_start_cannot_reach() {
    // 3^3 words; 3! orders in C(5, 2) splits; and 3, 18 and 6 words on one, two and three pegs.
    for (options, states) in [
        ("--rules AB,BC", 27),
        ("--stacking any", 60),
        ("--stacking magnetic", 3 * 2 + 18 * 4 + 6 * 8),
    ] {
        assert_eq!(
            hanoi(&format!("analyze -n 3 {options} --json")).json()["states"],
            states
        );
    }
    let one_way = hanoi("analyze -n 2 --rules AB,BC --json").json();
    assert!(one_way["diameter"].is_null() && one_way["radius"].is_null());
    assert_eq!(one_way["components"], 9);
}

#[test]
fn built_in_heuristics_pass_the_audit_and_a_weighted_one_fails_it() {
    let rules = [
        "classic",
        "cyclic -p 4",
        "AB=3,BC,CA=7,BA=2",
        "AB,BC,AC",
        "star -p 4 --capacity 4,1,2,4",
    ];
    for (rule, heuristic) in
        rules
            .into_iter()
            .cartesian_product(["misplaced", "pegs", "pdb:3+1", "exact"])
    {
        let report = hanoi(&format!(
            "analyze -n 4 --rules {rule} --heuristic {heuristic} --json"
        ))
        .json();
        assert_eq!(
            [
                &report["heuristic"]["admissible"],
                &report["heuristic"]["consistent"]
            ],
            [true; 2],
            "{rule} {heuristic}"
        );
    }
    let text = hanoi("analyze -n 2 --heuristic pegs --weight 3").text();
    assert!(
        text.contains("no: h(BC) = 3, but the goal costs 1 from there"),
        "{text}"
    );
    hanoi("analyze -n 2 --stacking any --heuristic pdb")
        .exits(2)
        .says(&["stacking any"]);
}

#[test]
fn the_table_of_distances_has_every_pair() {
    let shell = Shell::new();
    shell
        .run("analyze -n 1 --rules AB=4 --distances all.csv")
        .exits(0);
    assert_eq!(
        shell.read("all.csv"),
        "from,to,cost\nA,A,0\nA,B,4\nB,A,\nB,B,0\n"
    );
}

#[test]
fn on_three_pegs_every_move_is_drawn_equally_long() {
    let puzzle = Puzzle::towers(Rules::named(NamedRule::Classic, 3).unwrap(), 5).unwrap();
    let space = puzzle.space();
    let graph = StateGraph::whole(&space, &Budget::default())
        .unwrap()
        .to_petgraph();
    let place = |node| space.position(&graph[node]).unwrap();
    let ends = graph
        .raw_edges()
        .iter()
        .map(|arc| (place(arc.source()), place(arc.target())));
    let lengths = ends.map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]));
    let (shortest, longest) = lengths.minmax().into_option().unwrap();
    assert!(longest / shortest < 1.0001);
    let places = graph
        .node_indices()
        .map(|node| place(node).map(|x| (x * 1e4).round() as i64));
    assert_eq!(places.unique().count(), 243);
}

#[test]
fn exports_have_every_state_and_mark_the_solution() {
    let count = |format, needle| {
        hanoi(&format!("graph --rules classic -n 3 --format {format}"))
            .text()
            .matches(needle)
            .count()
    };
    assert_eq!(
        [
            count("dot", "pos="),
            count("dot", "->"),
            count("dot", "penwidth")
        ],
        [27, 78, 8 + 7]
    );
    assert_eq!(
        [
            count("graphml", "<node "),
            count("graphml", "<edge "),
            count("graphml", ">true<")
        ],
        [27, 78, 8 + 7]
    );
    assert_eq!(count("svg", "<circle"), 27);
    hanoi("graph -n 10 --format svg")
        .exits(3)
        .says(&["20000 states"]);
    hanoi("analyze -n 1000").exits(3).says(&["262144 states"]);
}

#[test]
fn labels_stay_text() {
    struct Hostile;
    impl Space for Hostile {
        type State = bool;
        type Move = ();
        fn successors(&self, &on: &bool, mut visit: impl FnMut((), bool, Cost)) {
            visit((), !on, 1);
        }
        fn is_goal(&self, &on: &bool) -> bool {
            on
        }
        fn label(&self, _: &bool) -> Option<String> {
            Some("<b>\"&\\\n".into())
        }
    }
    let graph = StateGraph::explore(&Hostile, [false], &Budget::default()).unwrap();
    let export = |format| {
        let mut text = Vec::new();
        graph
            .picture("<b>", &[false, true])
            .write(format, &mut text)
            .unwrap();
        String::from_utf8(text).unwrap()
    };
    assert!(export(GraphFormat::Dot).contains(r#"label="<b>&quot;&amp;\\ ""#));
    for text in [export(GraphFormat::Svg), export(GraphFormat::GraphMl)] {
        assert!(
            text.contains("&lt;b&gt;") && !text.contains("<b>"),
            "{text}"
        );
    }
}

#[test]
fn a_large_drawing_has_every_move_in_attributes_that_xml_parsers_take() {
    let svg = hanoi("graph --rules classic -p 5 -n 5 --to A --format svg").text();
    let paths = svg.split(" d=\"").skip(1);
    let paths: Vec<_> = paths.filter_map(|rest| rest.split('"').next()).collect();
    assert!(
        paths
            .iter()
            .all(|path| path.starts_with('M') && path.len() < 200_000)
    );
    // Each pair of pegs allows one move, unless both are empty.
    let moves: usize = paths.iter().map(|path| path.matches('Q').count()).sum();
    assert_eq!(moves, 10 * (5usize.pow(5) - 3usize.pow(5)) / 2);
}
