//! What is known of a setting without a search.

use itertools::{Itertools, iproduct};
use serde::Serialize;

use super::command::Commands;
use super::link::Link;
use super::views::MAX_SHOWN_DISKS;
use crate::hanoi::puzzle::{Move, Peg, Pile, Puzzle};
use crate::problem::Domain;
use crate::search::error::Error;
use crate::search::space::Cost;

#[derive(Serialize)]
pub struct Description {
    summary: String,
    /// A grid in the signs that the painter knows, if it is written in others.
    maze: Option<String>,
    commands: Commands,
    puzzle: Option<PuzzleDescription>,
}

#[derive(Serialize)]
struct PuzzleDescription {
    pegs: usize,
    disks: usize,
    arcs: Vec<(usize, usize, Cost)>,
    /// The condition, with its pegs as letters.
    allow_if: Option<String>,
    towers: Option<TowersView>,
}

/// What `towers.js` needs to draw states, and the two ends.
#[derive(Serialize)]
struct TowersView {
    room: Vec<usize>,
    looks: Vec<(usize, Option<usize>)>,
    from: String,
    to: String,
    /// The disks that `to` leaves free.
    free: Vec<usize>,
    faces_count: bool,
    goals: usize,
    /// If disks turn over, whether each peg takes them only face up, or only face down.
    posts: Option<Vec<Option<bool>>>,
}

/// The one face with which a disk may land on an empty peg, if the rule demands one.
fn post(puzzle: &Puzzle, to: Peg) -> Option<bool> {
    let rules = puzzle.compiled();
    let may_land = |&face_up: &bool| {
        iproduct!(
            1..=puzzle.disks(),
            Peg::all(puzzle.pegs())
                .filter(|&from| from != to)
                .collect_vec()
        )
        .any(|(disk, from)| {
            let values = rules.values(Move::new(disk, from, to), !face_up, Pile::default());
            matches!(rules.evaluate(&values, 1), Ok(Some(_)))
        })
    };
    [true, false]
        .into_iter()
        .filter(may_land)
        .exactly_one()
        .ok()
}

pub fn describe(link: &Link) -> Result<Description, Error> {
    if let Some(map) = link.map()? {
        return Ok(Description {
            summary: map.summary(),
            commands: Commands::of(link, true)?,
            maze: map
                .as_maze()
                .filter(|own| Some(own.as_str()) != link.get("maze").map(str::trim_end)),
            puzzle: None,
        });
    }
    let (puzzle, mut link) = (link.puzzle()?, link.clone());
    let (rules, pegs, disks) = (puzzle.rules(), puzzle.pegs(), puzzle.disks());
    let towers = (disks <= MAX_SHOWN_DISKS).then(|| TowersView {
        room: Peg::all(pegs).map(|peg| puzzle.room(peg)).collect(),
        looks: puzzle.looks(),
        from: puzzle.start().notation(pegs),
        to: puzzle.goal().notation(pegs),
        free: (1..=disks)
            .filter(|&disk| puzzle.goals()[0].peg_of(disk).is_none())
            .collect(),
        faces_count: puzzle.goals()[0].exact().is_some() && !puzzle.goals()[0].ignores_faces(rules),
        goals: puzzle.goals().len(),
        posts: puzzle
            .compiled()
            .handling
            .flips
            .then(|| Peg::all(pegs).map(|peg| post(&puzzle, peg)).collect()),
    });
    link.set("disks", &disks);
    let arcs = rules.graph().arcs();
    Ok(Description {
        summary: puzzle.summary(),
        maze: None,
        commands: Commands::of(&link, towers.is_some())?,
        puzzle: Some(PuzzleDescription {
            pegs,
            disks,
            arcs: arcs
                .map(|(from, to, cost)| (from.index(), to.index(), cost))
                .collect(),
            allow_if: link.get("allow_if").map(Into::into),
            towers,
        }),
    })
}
