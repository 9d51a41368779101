//! A game in progress, apart from how it is drawn and steered.

use std::cell::OnceCell;

use crate::hanoi::puzzle::{Board, IllegalMove, Move, Peg, Puzzle, State};
use crate::hanoi::solve::{Solution, Solver};
use crate::search::budget::Budget;
use crate::search::outcome::{Outcome, Unsolved};
use crate::text::human;

/// What has just happened in a game. A front end puts it into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Feedback {
    Ready,
    Lifted(usize),
    Moved(Move),
    TookBack(Move),
    Restarted,
    Hint(Move),
    Refused(IllegalMove),
    /// The rule's condition refuses a move, for this reason.
    Forbidden(String),
    NothingToUndo,
    NoHint(Unsolved),
    /// The goal is reached, at the least cost or not, if that is known.
    Won {
        is_cheapest: Option<bool>,
    },
}

/// A cheapest solution from some earlier state, and how many of its moves have been made since.
struct Guide {
    solution: Solution,
    followed: u64,
}

impl Guide {
    fn next_move(&self) -> Option<Move> {
        let moves = (self.solution).moves_after(&self.followed.into(), &Budget::default());
        moves.ok()?.next()
    }
}

pub struct Game<'a> {
    puzzle: &'a Puzzle,
    /// Makes a solver whose time begins now.
    solver: &'a dyn Fn() -> Solver,
    /// Found when it is first needed, since a move should not wait for a search.
    best: OnceCell<Outcome<Solution>>,
    guide: Option<Guide>,
    board: Board<'a>,
    moves: Vec<Move>,
    cost: u64,
    cursor: Peg,
    /// The peg whose top disk is lifted.
    held: Option<Peg>,
    watching: bool,
    feedback: Feedback,
}

impl<'a> Game<'a> {
    pub fn new(puzzle: &'a Puzzle, solver: &'a dyn Fn() -> Solver) -> Self {
        let mut game = Self {
            puzzle,
            solver,
            guide: None,
            best: OnceCell::new(),
            board: Board::new(puzzle),
            moves: Vec::new(),
            cost: 0,
            cursor: Peg::A,
            held: None,
            watching: false,
            feedback: Feedback::Ready,
        };
        game.report(Feedback::Ready);
        game
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.puzzle
    }

    pub fn state(&self) -> State {
        self.board.state()
    }

    pub fn cursor(&self) -> Peg {
        self.cursor
    }

    pub fn held(&self) -> Option<Peg> {
        self.held
    }

    pub fn is_watching(&self) -> bool {
        self.watching
    }

    pub fn feedback(&self) -> &Feedback {
        &self.feedback
    }

    /// The moves made, and their cost.
    pub fn made(&self) -> String {
        let moves = human::counted(self.moves.len(), "move");
        if self.cost == self.moves.len() as u64 {
            return moves;
        }
        format!("{moves} costing {}", self.cost)
    }

    fn best(&self) -> &Outcome<Solution> {
        self.best.get_or_init(|| solve(self.solver, self.puzzle))
    }

    /// The moves made, against the best possible.
    pub fn score(&self) -> String {
        let made = self.made();
        match self.best() {
            Outcome::Solved(best) => format!("{made}; the best is {}", best.summary().in_words()),
            Outcome::Unreachable => format!("{made}; the goal cannot be reached"),
            Outcome::Stopped(_) => format!("{made}; the best is not known"),
        }
    }

    pub fn shift_cursor(&mut self, by: isize) {
        let index = (self.cursor.index() as isize + by).rem_euclid(self.puzzle.pegs() as isize);
        self.cursor = Peg::at(index as usize);
    }

    /// Lifts the top disk of `peg`, or puts the lifted disk there.
    pub fn choose(&mut self, peg: Peg) {
        (self.cursor, self.watching) = (peg, false);
        let lifted = self.held.take();
        match (lifted, self.board.top_move(lifted.unwrap_or(peg), peg)) {
            (_, Err(reason)) => self.feedback = Feedback::Refused(reason),
            (None, Ok(step)) => {
                self.held = Some(peg);
                self.feedback = Feedback::Lifted(step.disk);
            }
            (Some(from), Ok(_)) if from == peg => self.put_back(),
            (Some(_), Ok(step)) => self.play(step),
        }
    }

    pub fn put_back(&mut self) {
        self.held = None;
        self.report(Feedback::Ready);
    }

    pub fn undo(&mut self) {
        let Some(last) = self.moves.pop() else {
            self.feedback = Feedback::NothingToUndo;
            return;
        };
        self.replay();
        self.report(Feedback::TookBack(last));
    }

    pub fn restart(&mut self) {
        self.moves.clear();
        self.replay();
        self.report(Feedback::Restarted);
    }

    pub fn hint(&mut self) {
        self.watching = false;
        if let Some(step) = self.best_move() {
            self.feedback = Feedback::Hint(step);
        }
    }

    pub fn toggle_watching(&mut self) {
        self.held = None;
        self.watching = !self.watching && self.best_move().is_some();
    }

    /// Makes the next move of a cheapest solution.
    pub fn advance(&mut self) {
        if let Some(step) = self.best_move() {
            self.cursor = step.to;
            self.play(step);
        }
        self.watching &= self.guide.is_some() && !self.board.is_solved();
    }

    fn play(&mut self, step: Move) {
        match self.board.play(step) {
            Ok(cost) => {
                self.moves.push(step);
                self.cost += cost;
                self.guide = self.guide.take().filter(|a| a.next_move() == Some(step));
                if let Some(guide) = &mut self.guide {
                    guide.followed += 1;
                }
                self.report(Feedback::Moved(step));
            }
            Err(IllegalMove::Condition(_)) if let Some(why) = self.board.broken_condition(step) => {
                self.feedback = Feedback::Forbidden(why);
            }
            Err(reason) => self.feedback = Feedback::Refused(reason),
        }
    }

    /// Sets up the board anew, since a one-way move cannot be played backwards.
    fn replay(&mut self) {
        self.board = Board::new(self.puzzle);
        let play = |&step: &Move| self.board.play(step).expect("it was legal before");
        self.cost = self.moves.iter().map(play).sum();
        (self.guide, self.held, self.watching) = (None, None, false);
    }

    /// The first move of a cheapest way from here. If there is none, the feedback says why.
    fn best_move(&mut self) -> Option<Move> {
        if self.guide.is_none() {
            let outcome = match self.best.get() {
                Some(best @ Outcome::Solved(_)) if self.moves.is_empty() => best.clone(),
                _ => solve(self.solver, &self.puzzle.starting_at(self.state())),
            };
            match outcome.into_result() {
                Ok(solution) => {
                    self.guide = Some(Guide {
                        solution,
                        followed: 0,
                    });
                }
                Err(unsolved) => self.feedback = Feedback::NoHint(unsolved),
            }
        }
        self.guide.as_ref()?.next_move()
    }

    /// Keeps `feedback`, unless there is better to say: that the puzzle is solved.
    fn report(&mut self, feedback: Feedback) {
        self.feedback = feedback;
        if self.board.is_solved() {
            let is_cheapest = self
                .best()
                .solved()
                .map(|best| *best.cost() == self.cost.into());
            self.feedback = Feedback::Won { is_cheapest };
        }
    }
}

fn solve(solver: &dyn Fn() -> Solver, puzzle: &Puzzle) -> Outcome<Solution> {
    let outcome = solver().solve(puzzle);
    outcome.expect("`auto` applies to every puzzle")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hanoi::puzzle::{NamedRule, Rules};

    fn towers(rule: NamedRule, disks: usize) -> Puzzle {
        Puzzle::towers(Rules::named(rule, 3).unwrap(), disks).unwrap()
    }

    fn shift(game: &mut Game<'_>, from: Peg, to: Peg) {
        game.choose(from);
        game.choose(to);
    }

    #[test]
    fn a_refused_move_gives_its_reason_and_changes_nothing() {
        let puzzle = towers(NamedRule::Linear, 2);
        let mut game = Game::new(&puzzle, &Solver::default);
        shift(&mut game, Peg::A, Peg::C);
        let reason = IllegalMove::NoArc(Move::new(1, Peg::A, Peg::C));
        assert_eq!(*game.feedback(), Feedback::Refused(reason));
        assert_eq!(game.score(), "0 moves; the best is 8 moves");
    }

    #[test]
    fn a_one_way_move_can_be_taken_back() {
        let puzzle = towers(NamedRule::Cyclic, 2);
        let mut game = Game::new(&puzzle, &Solver::default);
        shift(&mut game, Peg::A, Peg::B);
        game.undo();
        assert_eq!(game.state(), *puzzle.start());
    }

    #[test]
    fn watching_finishes_from_wherever_the_player_strayed() {
        let puzzle = towers(NamedRule::Classic, 3);
        let mut game = Game::new(&puzzle, &Solver::default);
        shift(&mut game, Peg::A, Peg::B);
        game.hint();
        assert_eq!(
            *game.feedback(),
            Feedback::Hint(Move::new(1, Peg::B, Peg::C))
        );
        game.toggle_watching();
        while game.is_watching() {
            game.advance();
        }
        assert_eq!(game.state(), *puzzle.goal());
        assert_eq!(game.score(), "8 moves; the best is 7 moves");
    }
}
