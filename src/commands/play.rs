//! `play`: what a game tells its player.

use serde::Serialize;

use crate::hanoi::game::{Feedback, Game};
use crate::hanoi::puzzle::{IllegalMove, Move, NamedRule, PegGraph, Puzzle};
use crate::search::error::Error;
use crate::search::outcome::Unsolved;

/// No screen shows more, and no lifetime moves more.
const MAX_DISKS: usize = 64;

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Refusal,
    Success,
}

pub fn expect_playable(puzzle: &Puzzle) -> Result<(), Error> {
    match puzzle.disks() {
        ..=MAX_DISKS => Ok(()),
        disks => Err(Error::too_large(
            format!("play shows at most {MAX_DISKS} disks, not {disks}"),
            "use fewer disks, or list moves with `hanoi solve --take 100`",
        )),
    }
}

/// The game's feedback in words.
pub fn remark(game: &Game<'_>) -> (Tone, String) {
    let words = |Move { disk, from, to }| format!("disk {disk} from {from} to {to}");
    let plain = |text: String| (Tone::Plain, text);
    let refusal = |text: String| (Tone::Refusal, text);
    match game.feedback().clone() {
        Feedback::Ready => plain("Choose a peg to lift its top disk.".into()),
        Feedback::Lifted(disk) => plain(format!("Where does disk {disk} go?")),
        Feedback::Moved(step) => plain(format!("Moved {}.", words(step))),
        Feedback::TookBack(step) => plain(format!("Took back {}.", words(step))),
        Feedback::Restarted => plain("Back at the start.".into()),
        Feedback::Hint(step) => plain(format!("Hint: move {}.", words(step))),
        Feedback::Refused(reason @ IllegalMove::NoArc(_)) if is_v(game.puzzle()) => {
            let why =
                format!("Refused: {reason}. In the V a disk moves only to a neighbouring peg; ");
            (
                Tone::Refusal,
                format!("{why}--rules classic has no such limit."),
            )
        }
        Feedback::Refused(reason) => refusal(format!("Refused: {reason}.")),
        Feedback::Forbidden(why) => refusal(format!("Refused: {why}.")),
        Feedback::NothingToUndo => refusal("There is no move to take back.".into()),
        Feedback::NoHint(Unsolved::Unreachable) => {
            refusal("The goal cannot be reached from here.".into())
        }
        Feedback::NoHint(stop) => {
            let why = Error::from(stop).cause();
            refusal(format!("No way found: {why}."))
        }
        Feedback::Won { is_cheapest } => {
            let words = match is_cheapest {
                Some(true) => "Solved, and nobody can do better!",
                Some(false) => "Solved! There is a cheaper way.",
                None => "Solved!",
            };
            (Tone::Success, words.into())
        }
    }
}

fn is_v(puzzle: &Puzzle) -> bool {
    let rules = puzzle.rules();
    let linear = PegGraph::named(NamedRule::Linear, puzzle.pegs());
    linear.is_ok_and(|linear| *rules.graph() == linear && rules.disk_rules().len() == 0)
}
