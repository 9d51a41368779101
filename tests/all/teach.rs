//! Traces, explanations and `play`. The page itself is driven in a browser by `tests/page/run`.

use hanoi_search::search::{Algorithm, Search};
use hanoi_search::teach::{Explanation, Trace, TraceFormat};
use hanoi_search::{Budget, Cost, Engine, Estimate, Solver, Space};
use proptest::prelude::*;
use serde_json::Value;

use crate::support::model::{cases, ordinary_cases};
use crate::support::{Shell, hanoi, seeded};

fn written(trace: &Trace, format: TraceFormat) -> String {
    let mut bytes = Vec::new();
    trace.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn events(trace: &Trace) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    written(trace, TraceFormat::Jsonl)
        .lines()
        .map(parse)
        .collect()
}

fn cost(value: &Value) -> f64 {
    value.as_str().unwrap().parse().unwrap()
}

/// Follows a run's events with a plain list as the frontier, as another tool would, and asserts
/// that each state was waiting and had its turn.
fn replay(algorithm: Algorithm, unit_costs: bool, events: &[Value]) {
    let rank = |node: &Value| match algorithm {
        Algorithm::Bfs => node["depth"].as_f64().unwrap(),
        Algorithm::Bidirectional if unit_costs => node["depth"].as_f64().unwrap(),
        Algorithm::Bidirectional | Algorithm::Dijkstra => cost(&node["g"]),
        Algorithm::AStar | Algorithm::Greedy | Algorithm::Fringe => cost(&node["f"]),
        _ => -node["joined"].as_f64().unwrap_or(0.0),
    };
    let same = |a: &Value, b: &Value| a["state"] == b["state"] && a["side"] == b["side"];
    let roots = events[1]["roots"].as_array().unwrap();
    let mut frontier = roots.clone();
    for step in events.iter().filter(|event| event["event"] == "expand") {
        if frontier.is_empty() {
            assert!(step["round"].as_u64() > Some(1), "{step}");
            frontier.clone_from(roots);
        }
        let waiting = |node: &Value| same(node, step) && node["g"] == step["g"];
        let node = frontier.remove(frontier.iter().rposition(waiting).unwrap());
        if algorithm == Algorithm::Fringe {
            assert!(rank(&node) <= cost(&step["bound"]), "{step}");
        } else {
            let mut rivals = frontier
                .iter()
                .filter(|other| other["side"] == step["side"]);
            assert!(rivals.all(|other| rank(other) >= rank(&node)), "{step}");
        }
        for mut next in step["neighbours"].as_array().unwrap().clone() {
            next["side"] = step["side"].clone();
            next["depth"] = (step["depth"].as_u64().unwrap() + 1).into();
            next["joined"] = step["step"].clone();
            if next["fate"] == "updated" {
                frontier.retain(|node| !same(node, &next));
            }
            if next["fate"] != "known" && next["fate"] != "cut_off" {
                frontier.push(next);
            }
        }
        assert_eq!(step["frontier"], frontier.len(), "{step}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_step_takes_a_best_waiting_state(case in cases(), weight in prop::sample::select(vec![1.0, 3.0])) {
        let puzzle = case.puzzle();
        for &algorithm in Algorithm::GENERAL {
            let budget = Budget::default().max_states(120);
            let solver = Solver::default().algorithm(algorithm).weight(weight).budget(budget);
            let trace = Trace::of_puzzle(&puzzle, [solver.clone()]).unwrap();
            let (traced, measured) = (&trace.comparison().entries[0], solver.measure(&puzzle).unwrap());
            prop_assert_eq!((&traced.outcome, traced.work), (&measured.outcome, measured.work));
            replay(algorithm, puzzle.has_unit_costs(), &events(&trace));
        }
    }

    #[test]
    fn the_chosen_route_adds_up_to_the_least_cost(case in (1..=4usize).prop_flat_map(|n| ordinary_cases(3, n))) {
        let (puzzle, least) = (case.puzzle(), case.answer().map(|answer| answer.0));
        let explanation = Explanation::new(&puzzle).unwrap();
        prop_assert_eq!(explanation.cost().cloned(), least.map(Into::into));

        let trace = Trace::of_puzzle(&puzzle, [Solver::default().algorithm(Engine::Structural)]);
        for route in events(&trace.unwrap()).iter().filter(|event| event["event"] == "route") {
            let known = |part: &Value| part["cost"].as_str()?.parse::<u64>().ok();
            let sum: Option<u64> = route["parts"].as_array().unwrap().iter().map(known).sum();
            prop_assert_eq!(sum, known(route));
            prop_assert!(sum.is_none_or(|sum| Some(sum) >= least));
            prop_assert!(route["chosen"] == false || sum == least);
        }
    }
}

/// Counts up without end, by one at a cost of 2 or 1, so that two moves lead to each state.
struct Counting {
    name: Option<&'static str>,
}

impl Space for Counting {
    type State = u64;
    type Move = ();

    fn successors(&self, &n: &u64, mut visit: impl FnMut((), u64, Cost)) {
        visit((), n + 1, 2);
        visit((), n + 1, 1);
    }

    fn is_goal(&self, &n: &u64) -> bool {
        n == 3
    }

    fn heuristic(&self, _: &u64) -> Option<Estimate> {
        Some(Estimate::AtLeast(0))
    }

    fn label(&self, n: &u64) -> Option<String> {
        self.name.map(|name| format!("{name}{n}"))
    }
}

#[test]
fn an_endless_space_without_labels_is_traced_and_drawn_in_part() {
    for algorithm in [Algorithm::Dijkstra, Algorithm::IdaStar, Algorithm::Iddfs] {
        let trace = Trace::record(&Counting { name: None }, &0, &[Search::new(algorithm)]).unwrap();
        replay(algorithm, false, &events(&trace));
        assert!(written(&trace, TraceFormat::Text).contains("Path: #0, #1, #2, #3"));
        assert!(written(&trace, TraceFormat::Html).contains(r#""whole":false"#));
    }
}

#[test]
fn a_users_names_stay_text() {
    let name = "</script><b>\x1b";
    let searches = [Search::new(Algorithm::Bfs)];
    let trace = Trace::record(&Counting { name: Some(name) }, &0, &searches).unwrap();
    let trace = trace.titled(name);
    assert!(!written(&trace, TraceFormat::Html).contains("<b>"));
    assert!(!written(&trace, TraceFormat::Text).contains('\x1b'));
    assert_eq!(events(&trace)[0]["title"], name);
}

#[test]
fn a_trace_takes_one_to_four_searches() {
    for count in 0..=5 {
        let searches = vec![Search::new(Algorithm::Bfs); count];
        let trace = Trace::record(&Counting { name: None }, &0, &searches);
        assert_eq!(trace.is_ok(), (1..=4).contains(&count));
    }
}

#[test]
fn a_search_without_end_stops_at_the_size_of_a_trace() {
    let ran = Shell::new().run("trace --rules classic -n 6 --algorithm iddfs -o page.html");
    ran.exits(3).says(&["500000 generated states"]);
}

#[test]
fn counters_equal_those_of_compare() {
    let arguments =
        "--rules ring -p 4 -n 4 --algorithm bfs,bidirectional,astar,fringe --heuristic pdb";
    let compared = hanoi(&format!("compare {arguments} --json")).json();
    let mut ends = hanoi(&format!("trace {arguments} --format jsonl")).records();
    ends.retain(|event| event["event"] == "end");
    assert_eq!(ends.len(), 4);
    for (end, run) in ends.iter().zip(compared["runs"].as_array().unwrap()) {
        for key in [
            "algorithm",
            "status",
            "cost",
            "expanded",
            "generated",
            "peak_frontier",
        ] {
            assert_eq!(end[key], run[key], "{key}");
        }
    }
}

#[test]
fn the_name_of_the_file_picks_the_format() {
    let shell = Shell::new();
    for (name, opening) in [
        ("a.html", "<!doctype html>"),
        ("a.jsonl", r#"{"event":"trace","version":1,"#),
        ("a.txt", "2 disks"),
    ] {
        assert_eq!(shell.run(&format!("trace -n 2 -o {name}")).text(), "");
        assert!(shell.read(name).starts_with(opening), "{name}");
    }
}

#[test]
fn a_search_without_an_answer_is_still_shown() {
    let stopped = hanoi("trace -n 5 --max-states 3 --format jsonl");
    let records = stopped.exits(3).says(&["--max-states"]).records();
    assert_eq!(records.len(), 6);
    assert_eq!(records[5]["status"], "limit");
    let unreachable = hanoi("trace --rules AB,BC -n 2 --algorithm bfs").exits(1);
    assert!(unreachable.out.contains("cannot be reached"));
}

#[test]
fn what_cannot_be_shown_is_refused_with_the_reason() {
    for (line, status, reason) in [
        (
            "trace -n 3 --algorithm bfs,dfs,astar,greedy,fringe",
            2,
            "at most 4",
        ),
        ("trace -n 3 -p 4 --algorithm tiles", 2, "no steps to show"),
        (
            "trace -n 3 -p 4 --rules classic --algorithm structural",
            2,
            "three pegs",
        ),
        ("trace -n 65", 3, "at most 64 disks"),
        ("solve -n 3 -p 4 --explain", 2, "three pegs, not 4"),
        (
            "solve -n 3 --stacking any --explain",
            2,
            "ordinary stacking",
        ),
        ("play -n 3", 2, "needs a terminal"),
        ("play -n 65", 3, "at most 64 disks"),
    ] {
        assert_eq!(hanoi(line).exits(status).says(&[reason]).out, "");
    }
}

#[test]
fn an_explanation_is_short_at_any_size() {
    for rule in ["linear", "classic", "cyclic"] {
        let told = hanoi(&format!("solve --rules {rule} -n 1000 --explain")).text();
        let cost = hanoi(&format!("distance --rules {rule} -n 1000")).text();
        let (head, tail) = (&cost[..8], &cost[cost.len() - 9..cost.len() - 1]);
        assert!(told.contains(&format!("The least cost is {head}...{tail}")));
        assert!(told.lines().count() < 25 && told.lines().all(|line| line.len() <= 100));
    }
    let unreachable = hanoi("solve --rules AB,BC -n 2 --explain").exits(1);
    assert!(unreachable.out.contains("Both routes are impossible"));
}

#[test]
fn a_trace_that_is_named_as_a_picture_is_refused() {
    let shell = Shell::new();
    let ran = shell.run("trace -n 2 -o search.png");
    ran.exits(2)
        .says(&["cannot be written as png", ".svg for a figure"]);
    assert!(shell.files().is_empty());
}

/// The texts of an SVG figure.
fn texts(svg: &str) -> Vec<&str> {
    let ends = svg
        .split("</text>")
        .filter_map(|part| part.rsplit_once('>'));
    ends.map(|(_, text)| text.trim()).collect()
}

#[test]
fn a_figure_has_the_numbers_of_its_step() {
    let shell = crate::support::Shell::new();
    shell.write(
        "exercise.dot",
        include_str!("../../docs/examples/exercise.dot"),
    );
    let numbers = |options: &str| {
        shell
            .run(&format!(
                "trace exercise.dot --ties name -o figure.svg {options}"
            ))
            .exits(0);
        let figure = shell.read("figure.svg");
        let own = texts(&figure)
            .into_iter()
            .filter(|text| text.contains('=') && !text.contains(' '));
        own.collect::<Vec<_>>().join(" ")
    };
    // In the order S, A, B, C, D, G.
    assert_eq!(numbers("--step 0"), "0+6=6 h=4 h=5 h=2 h=3 h=0");
    assert_eq!(numbers("--step 2"), "0+6=6 2+4=6 1+5=6 4+2=6 5+3=8 h=0");
    assert_eq!(numbers(""), "0+6=6 2+4=6 1+5=6 4+2=6 3+3=6 7+0=7");
    assert!(texts(&shell.read("figure.svg")).contains(&"A*, after 5 expansions: cost 7"));
    // In the tree, D and G are each reached in two ways.
    assert_eq!(numbers("--repeats tree").split(' ').count(), 8);
    assert_eq!(numbers("--repeats tree --step 0"), numbers("--step 0"));

    let before = shell.read("figure.svg");
    shell
        .run("trace exercise.dot -o figure.svg --step 6")
        .exits(2)
        .says(&["from 0 to 5"]);
    assert_eq!(shell.read("figure.svg"), before);
    shell
        .run("trace exercise.dot --step 1")
        .exits(2)
        .says(&["-o figure.svg"]);
}

#[test]
fn every_search_has_a_figure_at_each_step() {
    let searches = "bfs,dfs,bidirectional,structural dijkstra,astar,greedy,fringe iddfs,idastar";
    for (searches, step) in itertools::iproduct!(searches.split(' '), 0..5) {
        let command =
            format!("trace --rules cyclic -n 2 --algorithm {searches} --format svg --step {step}");
        let figure = crate::support::hanoi(&command).text();
        let names = texts(&figure)
            .into_iter()
            .filter(|text| *text == "BC")
            .count();
        assert!(names >= searches.split(',').count(), "{command}");
    }
}

#[test]
fn a_state_that_both_sides_have_reached_has_the_number_of_its_mark() {
    let shell = crate::support::Shell::new();
    shell.write(
        "romania.dot",
        include_str!("../../docs/examples/romania.dot"),
    );
    let figure = shell
        .run("trace romania.dot --algorithm bidirectional --step 8 --format svg")
        .text();
    // Rimnicu Vilcea is a square. It is 220 from the start, and 198 from the goal.
    assert!(texts(&figure).contains(&"g=198") && !texts(&figure).contains(&"g=220"));
}
