//! Graphs and grids from files, held against Bellman-Ford on the same numbers.

use std::fmt::Write;

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Shell, seeded};

const EXACT: &str = "bidirectional,dijkstra,astar,fringe";

fn examples() -> Shell {
    let shell = Shell::new();
    shell.write(
        "romania.dot",
        include_str!("../../docs/examples/romania.dot"),
    );
    shell.write("reopen.dot", include_str!("../../docs/examples/reopen.dot"));
    shell.write(
        "exercise.dot",
        include_str!("../../docs/examples/exercise.dot"),
    );
    shell
}

/// The least cost from each node to `goal`.
fn bellman_ford(nodes: usize, arcs: &[(usize, usize, f64)], goal: usize) -> Vec<f64> {
    let mut least = vec![f64::INFINITY; nodes];
    least[goal] = 0.0;
    for (_, &(from, to, cost)) in iproduct!(0..nodes, arcs) {
        least[from] = least[from].min(cost + least[to]);
    }
    least
}

/// Asserts that every algorithm of a comparison that claims the optimum has found `least`, and
/// returns how many claim it.
fn proved(shell: &Shell, line: &str, least: f64) -> usize {
    let ran = shell.run(&format!("compare {line} --algorithm {EXACT} --json"));
    let rows = ran.json()["runs"].as_array().unwrap().clone();
    let is_proved = |row: &&serde_json::Value| {
        let cost = row["cost"]
            .as_str()
            .map_or(f64::INFINITY, |cost| cost.parse().unwrap());
        let is_least = (cost - least).abs() < 1e-9 || cost.is_infinite() && least.is_infinite();
        let claims = row["proved_optimal"] == true || row["status"] == "unreachable";
        assert!(is_least || !claims && cost > least, "{row}, not {least}");
        claims
    };
    rows.iter().filter(is_proved).count()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_graph_has_its_least_cost_in_either_format(
        edges in vec((0..7usize, 0..7usize, 0..400u32), 1..16),
        guesses in vec(0..4u32, 7),
        is_directed: bool,
    ) {
        let edges = edges.iter().map(|&(from, to, cost)| (from, to, f64::from(cost) / 100.0)).collect_vec();
        let (start, goal) = (edges[0].0, edges[edges.len() - 1].1);
        let back = edges.iter().map(|&(from, to, cost)| (to, from, cost)).filter(|_| !is_directed);
        let least = bellman_ford(7, &edges.iter().copied().chain(back).collect_vec(), goal);
        let (kind, arrow, flag) = if is_directed { ("digraph", "->", "--directed") } else { ("graph", "--", "") };
        let (mut dot, mut csv) = (format!("{kind} {{\n"), "from,to,cost\n".to_string());
        for (from, to, cost) in edges {
            writeln!(dot, "n{from} {arrow} n{to} [cost={cost}]").unwrap();
            let [from, to] = if is_directed { [from, to] } else { [from.min(to), from.max(to)] };
            writeln!(csv, "n{from},n{to},{cost}").unwrap();
        }
        for (node, h) in guesses.iter().enumerate() {
            writeln!(dot, "n{node} [h={}]", if node == goal { 0 } else { *h }).unwrap();
        }
        let shell = Shell::new();
        shell.write("g.dot", dot + "}").write("g.csv", csv);
        let ends = format!("--from n{start} --to n{goal}");
        prop_assert_eq!(proved(&shell, &format!("g.csv {ends} {flag}"), least[start]), 4);
        let is_admissible = (0..7).all(|node| node == goal || f64::from(guesses[node]) <= least[node] + 1e-9);
        let claims = proved(&shell, &format!("g.dot {ends}"), least[start]);
        if start != goal && least[start].is_finite() {
            prop_assert_eq!(claims, if is_admissible { 4 } else { 2 });
        }
    }

    #[test]
    fn a_maze_has_its_least_cost(
        mut cells in vec(prop::sample::select(vec!['.', '.', '.', '#', '2', '7']), 30),
        has_diagonals: bool,
    ) {
        (cells[0], cells[27]) = ('S', 'G');
        let is_open = |x: usize, y: usize| cells[y * 6 + x] != '#';
        let mut arcs = Vec::new();
        for ((x, y), (u, v)) in iproduct!(iproduct!(0..6usize, 0..5usize), iproduct!(0..6usize, 0..5usize)) {
            let length = (x.abs_diff(u) as f64).hypot(y.abs_diff(v) as f64);
            let is_step = length > 0.0 && length < if has_diagonals { 1.5 } else { 1.1 };
            if is_step && is_open(x, y) && is_open(u, v) && is_open(x, v) && is_open(u, y) {
                let toll = cells[v * 6 + u].to_digit(10).unwrap_or(1);
                arcs.push((y * 6 + x, v * 6 + u, length * f64::from(toll)));
            }
        }
        let shell = Shell::new();
        shell.write("m.maze", cells.chunks(6).map(String::from_iter).join("\n"));
        let line = if has_diagonals { "m.maze --diagonals" } else { "m.maze" };
        prop_assert_eq!(proved(&shell, line, bellman_ford(30, &arcs, 27)[0]), 4);
    }
}

#[test]
fn romania_costs_418_by_astar_and_450_by_greedy() {
    let shell = examples();
    let best = shell.run("solve romania.dot --heuristic given --json");
    assert_eq!(
        (best.json()["cost"].clone(), best.err.as_str()),
        (json!("418"), "")
    );
    let way = ["Arad", "Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"];
    assert_eq!(best.json()["path"], json!(way));
    let greedy = shell
        .run("solve romania.dot --algorithm greedy --json")
        .says(&["not proved optimal"]);
    assert_eq!(greedy.json()["cost"], "450");
    assert_eq!(
        shell
            .run("distance romania.dot --to Iasi --to Lugoj")
            .text(),
        "229\n"
    );
}

#[test]
fn a_heuristic_from_a_file_is_audited() {
    let shell = examples();
    // The file's h measures the way to Bucharest.
    let line = "romania.dot --to Iasi --algorithm astar";
    shell
        .run(&format!("solve {line}"))
        .exits(0)
        .says(&["overestimates: h(", "not proved optimal"]);
    shell
        .run(&format!("distance {line}"))
        .exits(2)
        .says(&["overestimates: h("]);
    let trace = shell
        .run("trace reopen.dot --format jsonl")
        .says(&["not consistent", "h(A) = 6"]);
    assert!(
        trace
            .out
            .contains(r#"{"state":"C","g":"2","h":"1","f":"3","fate":"reopened""#)
    );
    assert_eq!(trace.records().pop().unwrap()["proved_optimal"], true);
}

#[test]
fn ties_go_by_name_whatever_the_order_of_the_file() {
    let shell = Shell::new();
    let edges = ["s -> a", "s -> b", "s -> c", "a -> g", "b -> g", "c -> g"];
    for order in [[0, 1, 2, 3, 4, 5], [5, 4, 3, 2, 1, 0], [1, 2, 0, 4, 5, 3]] {
        shell.write(
            "t.dot",
            format!("digraph {{ {} }}", order.map(|edge| edges[edge]).join("; ")),
        );
        for (algorithm, expanded) in [
            ("dijkstra", "sabc"),
            ("astar", "sabc"),
            ("dfs", "sa"),
            ("bfs", "sa"),
        ] {
            let line = format!(
                "trace t.dot --from s --to g --ties name --format jsonl --algorithm {algorithm}"
            );
            let events = shell.run(&line).records();
            let states = events.iter().filter_map(|event| event["state"].as_str());
            assert_eq!(states.collect::<String>(), expanded, "{algorithm}");
            assert_eq!(events[events.len() - 1]["path"], json!(["s", "a", "g"]));
        }
    }
}

#[test]
fn lists_of_heuristics_and_weights_run_under_names_that_differ() {
    let line =
        "compare romania.dot --algorithm dijkstra,astar --heuristic none,given --weight 1,1.5";
    let table = examples().run(line).text();
    let names = table
        .lines()
        .skip(1)
        .map(|row| row.split("  ").next().unwrap());
    let expected = [
        "dijkstra",
        "astar (none x1)",
        "astar (none x1.5)",
        "astar (given x1)",
        "astar (given x1.5)",
    ];
    assert_eq!(names.collect_vec(), expected);
}

#[test]
fn files_read_as_their_tools_write_them() {
    let shell = Shell::new();
    for (name, text) in [
        (
            "graphviz.gv",
            "strict graph \"\" {\n\tgraph [bb=\"0,0,54,180\"];\n\tnode [label=\"\\N\"];\n\ta\t[pos=\"27,162\"];\n\ta -- b\t[pos=\"27,143.7 27,132.85\",\n\t\tweight=1.5];\n\tb -- c;\n}\n",
        ),
        (
            "networkx.dot",
            "strict graph  {\na;\na -- b  [weight=\"1.5\"];\nb -- c  [weight=1];\n}\n",
        ),
        (
            "groups.dot",
            "/* two ways */ digraph { edge [cost=1.25]; a -> {x y} -> c }",
        ),
        (
            "pandas.csv",
            ",source,target,weight\n0,a,b,1.5\n1,b,c,1.0\n",
        ),
        (
            "excel.csv",
            "\u{feff}From;To;Cost\r\na;b;1,5\r\n\"b\";c;1\r\n;;\r\n",
        ),
    ] {
        shell.write(name, text);
        assert_eq!(
            shell
                .run(&format!("distance {name} --from a --to c"))
                .text(),
            "2.5\n",
            "{name}"
        );
    }
    shell.write(
        "g.map",
        "type octile\nheight 3\nwidth 3\nmap\n..@\n...\nT..\n",
    );
    assert_eq!(
        shell.run("distance g.map --from 0,0 --to 2,2").text(),
        "2.828427124746\n"
    );
    assert_eq!(
        shell
            .run("distance g.map --from 0,0 --to 2,2 --no-diagonals")
            .text(),
        "4\n"
    );
    shell.write("exam.csv", include_str!("../../docs/examples/input.txt"));
    shell
        .run("distance exam.csv")
        .exits(2)
        .says(&["--input-format exam"]);
    assert_eq!(
        shell.run("distance exam.csv --input-format exam").text(),
        "11\n"
    );
}

#[test]
fn a_refusal_names_its_cause() {
    let shell = examples();
    shell.write("owing.csv", "from,to,cost\na,b,1\nb,c,-2\n");
    shell
        .write("ragged.maze", "S..\n.G\n")
        .write("wall.maze", "S#G\n");
    shell.write("empty.dot", "\n");
    shell.write("cut.dot", "graph {\n a -- b\n c -- [\n");
    for (line, cause) in [
        ("romania.dot --to Bukarest", "did you mean `Bucharest`"),
        ("romania.dot -n 3", "--disks is for Hanoi puzzles"),
        ("romania.dot --algorithm tiles", "for Hanoi puzzles only"),
        ("owing.csv", "owing.csv, line 3"),
        ("ragged.maze", "this row has 2 cells, not 3"),
        ("wall.maze --to 1,0", "this cell is a wall"),
        ("cut.dot", "cut.dot, line 3"),
        ("empty.dot", "the file is empty"),
    ] {
        shell.run(&format!("solve {line}")).exits(2).says(&[cause]);
    }
    shell.run("solve wall.maze").exits(1);
}

#[test]
fn names_stay_text() {
    let shell = Shell::new();
    shell.write("n.csv", "from,to,move\n</script><b>,\"=a\"\"&\",<i>\n");
    let ends = ["--from", "</script><b>", "--to", "=a\"&"];
    for (command, format) in [("trace", "html"), ("graph", "svg"), ("graph", "graphml")] {
        let text = shell
            .call(
                &[&[command, "n.csv", "--format", format], &ends[..]].concat(),
                "",
            )
            .text();
        assert!(!text.contains("<b>") && !text.contains("<i>"), "{format}");
    }
    let dot = shell
        .call(
            &[&["graph", "n.csv", "--format", "dot"], &ends[..]].concat(),
            "",
        )
        .text();
    shell.write("again.dot", dot);
    assert_eq!(
        shell
            .call(&[&["distance", "again.dot"], &ends[..]].concat(), "")
            .text(),
        "1\n"
    );
}
