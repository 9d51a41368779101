//! The 8-puzzle: one trait, and it gets search, comparison and analysis.

use hanoi_search::graph::StateGraph;
use hanoi_search::search::{Algorithm, Search, compare};
use hanoi_search::{Budget, Cost, Estimate, Space};

/// The tiles row by row, with 0 for the blank.
type Board = [u8; 9];
const GOAL: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];

struct EightPuzzle;

fn steps(a: usize, b: usize) -> usize {
    (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)
}

impl Space for EightPuzzle {
    type State = Board;
    type Move = u8; // the tile that slides

    fn successors(&self, board: &Board, mut visit: impl FnMut(u8, Board, Cost)) {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        for cell in (0..9).filter(|&cell| steps(cell, blank) == 1) {
            let mut next = *board;
            next.swap(cell, blank);
            visit(board[cell], next, 1);
        }
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == GOAL
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn heuristic(&self, board: &Board) -> Option<Estimate> {
        let tiles = (0..9).filter(|&cell| board[cell] != 0);
        let manhattan: usize = tiles
            .map(|cell| steps(cell, usize::from(board[cell] - 1)))
            .sum();
        Some(Estimate::AtLeast(manhattan as u64))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let graph = StateGraph::explore(&EightPuzzle, [GOAL], &Budget::default())?;
    let by_distance = graph
        .distances(&GOAL)
        .into_iter()
        .flatten()
        .zip(graph.states());
    let (farthest, hardest) = by_distance.max().unwrap();
    println!(
        "{} states; {hardest:?} is {farthest} moves away",
        graph.states().len()
    );
    assert_eq!((graph.states().len(), farthest), (181_440, 31));

    let run = Search::new(Algorithm::AStar).run(&EightPuzzle, hardest)?;
    let path = run.outcome.into_result()?;
    println!("slide {:?}\n", path.moves());
    assert!(path.cost() == 31 && path.is_proved_optimal());

    let searches = [Algorithm::Bfs, Algorithm::AStar, Algorithm::Greedy].map(Search::new);
    print!("{}", compare(&EightPuzzle, hardest, &searches)?);
    Ok(())
}

#[test]
fn finds_the_published_figures() {
    main().unwrap();
}
