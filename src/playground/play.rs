//! A game on the page.

use serde::{Deserialize, Serialize};

use super::event::say;
use super::link::Link;
use crate::commands::play::{Tone, expect_playable, remark};
use crate::hanoi::game::{Feedback, Game};
use crate::hanoi::puzzle::Peg;
use crate::hanoi::solve::Solver;
use crate::search::budget::Budget;
use crate::search::error::Error;

/// What a player does. The page sends all so far, so that nothing is kept between questions.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Move(usize, usize),
    Undo,
    Hint,
}

#[derive(Serialize)]
pub struct Position {
    state: String,
    made: String,
    remark: String,
    tone: Tone,
    /// The disk to move, and its new peg.
    hint: Option<(usize, usize)>,
}

pub fn play(link: &Link, actions: &[Action], budget: &Budget) -> Result<Position, Error> {
    let puzzle = link.puzzle()?;
    expect_playable(&puzzle)?;
    let solver = || Solver::default().budget(budget.clone());
    let mut game = Game::new(&puzzle, &solver);
    let peg = |index: usize| Peg::at(index % puzzle.pegs());
    for action in actions {
        match *action {
            Action::Move(from, to) => {
                game.choose(peg(from));
                if game.held().is_some() {
                    game.choose(peg(to));
                }
            }
            Action::Undo => game.undo(),
            Action::Hint => game.hint(),
        }
    }
    let (tone, words) = remark(&game);
    Ok(Position {
        state: game.state().notation(puzzle.pegs()),
        made: game.made(),
        remark: say(&words),
        tone,
        hint: match game.feedback() {
            Feedback::Hint(step) => Some((step.disk, step.to.index())),
            _ => None,
        },
    })
}
