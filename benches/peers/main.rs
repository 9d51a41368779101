//! Each search beside pathfinding's, in time and in memory. `docs/performance.md` has figures.
//!
//! `cargo bench --bench peers -- map` runs the lines with that word. Each run has a process of its
//! own, so that its peak memory can be read, which needs Linux.

mod spaces;

use std::process::Command;
use std::time::Instant;

use hanoi_search::search::{Algorithm, Search};
use hanoi_search::{Cost, Space};
use pathfinding::prelude as peer;
use smallvec::SmallVec;
use spaces::{Fifteen, Hanoi, Map};

const REPEATS: usize = 3;
const PROBLEMS: [(&str, &str); 3] = [
    (
        "fifteen",
        "astar idastar fringe greedy bfs dijkstra bidirectional iddfs",
    ),
    ("map", "astar fringe greedy bfs dijkstra bidirectional dfs"),
    (
        "hanoi",
        "astar idastar fringe greedy bfs dijkstra bidirectional dfs iddfs",
    ),
];

fn main() {
    let arguments: Vec<_> = std::env::args()
        .skip(1)
        .filter(|own| own != "--bench")
        .collect();
    if let [problem, name, engine] = &arguments[..] {
        let algorithm = Algorithm::ALL
            .iter()
            .find(|own| own.name() == name)
            .unwrap();
        return run(problem, *algorithm, engine == "ours");
    }
    println!(
        "{:24}{:>28}{:>28}",
        "", "seconds: ours, theirs, ratio", "MB: ours, theirs, ratio"
    );
    for (problem, names) in PROBLEMS {
        for name in names.split(' ') {
            let line = format!("{problem} {name}");
            if !arguments.iter().all(|word| line.contains(word)) {
                continue;
            }
            let pair = |_| ["ours", "theirs"].map(|engine| in_a_process([problem, name, engine]));
            let runs: [_; REPEATS] = std::array::from_fn(pair);
            print!("{line:24}");
            for (figure, digits) in [(0, 3), (1, 0)] {
                let least = |engine: usize| {
                    runs.iter()
                        .map(|run| run[engine][figure])
                        .fold(f64::MAX, f64::min)
                };
                let (ours, theirs) = (least(0), least(1));
                print!("{ours:12.digits$}{theirs:8.digits$}{:8.2}", theirs / ours);
            }
            println!();
        }
    }
}

/// The seconds and the megabytes of one run.
fn in_a_process(arguments: [&str; 3]) -> Vec<f64> {
    let output = Command::new(std::env::current_exe().unwrap())
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let figures = String::from_utf8(output.stdout).unwrap();
    figures
        .split_whitespace()
        .map(|figure| figure.parse().unwrap())
        .collect()
}

/// Each algorithm gets a size that takes it about a second, where there is one.
fn run(problem: &str, algorithm: Algorithm, is_ours: bool) {
    use Algorithm::{AStar, Bidirectional, Fringe, Greedy, IdaStar, Iddfs};
    let fifteen = Fifteen::new();
    match (problem, algorithm) {
        ("fifteen", AStar | IdaStar | Fringe | Greedy) => {
            time(&fifteen, &Fifteen::HARD, algorithm, is_ours);
        }
        ("fifteen", Bidirectional) => time(&fifteen, &fifteen.scrambled(38), algorithm, is_ours),
        ("fifteen", _) => time(&fifteen, &fifteen.scrambled(20), algorithm, is_ours),
        ("map", _) => time(&Map::new(), &0, algorithm, is_ours),
        (_, Iddfs | IdaStar) => time(&Hanoi(5), &0, algorithm, is_ours),
        (_, Bidirectional) => time(&Hanoi(13), &0, algorithm, is_ours),
        _ => time(&Hanoi(11), &0, algorithm, is_ours),
    }
}

fn time<S: Space>(space: &S, start: &S::State, algorithm: Algorithm, is_ours: bool) {
    let began = Instant::now();
    if is_ours {
        let run = Search::new(algorithm).run(space, start).unwrap();
        assert!(run.outcome.solved().is_some());
    } else {
        assert!(by_pathfinding(space, start, algorithm).is_some());
    }
    let seconds = began.elapsed().as_secs_f64();
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status
        .split("VmHWM:")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .next()
        .unwrap();
    println!("{seconds} {}", peak.parse::<f64>().unwrap() * 1024.0 / 1e6);
}

fn by_pathfinding<S: Space>(
    space: &S,
    start: &S::State,
    algorithm: Algorithm,
) -> Option<Vec<S::State>> {
    // Every move of these spaces has a move back.
    let arcs = |state: &S::State| {
        let mut arcs = SmallVec::<[(S::State, Cost); 8]>::new();
        space.successors(state, |_, next, cost| arcs.push((next, cost)));
        arcs
    };
    let states = |state: &S::State| arcs(state).into_iter().map(|(next, _)| next);
    let free = |state: &S::State| states(state).map(|next| (next, 0));
    let h = |state: &S::State| space.heuristic(state).unwrap().cost();
    let (is_goal, goal) = (|state: &S::State| space.is_goal(state), &space.goals()?[0]);
    Some(match algorithm {
        Algorithm::Bfs => peer::bfs(start, states, is_goal)?,
        Algorithm::Dfs => peer::dfs(start.clone(), states, is_goal)?,
        Algorithm::Iddfs => peer::iddfs(start.clone(), states, is_goal)?,
        Algorithm::Dijkstra => peer::dijkstra(start, arcs, is_goal)?.0,
        Algorithm::AStar => peer::astar(start, arcs, h, is_goal)?.0,
        Algorithm::Greedy => peer::astar(start, free, h, is_goal)?.0,
        Algorithm::IdaStar => peer::idastar(start, arcs, h, is_goal)?.0,
        Algorithm::Fringe => peer::fringe(start, arcs, h, is_goal)?.0,
        _ if space.has_unit_costs() => peer::bfs_bidirectional(start, goal, states, states)?,
        _ => peer::dijkstra_bidirectional(start, goal, arcs, arcs)?.0,
    })
}
