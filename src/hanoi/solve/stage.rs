//! How a checkpoint recognises a [`Plan`]. Only the tile search can be saved.

use super::plan::{Plan, Question, Route};
use super::{Engine, Solver, far_goals};
use crate::hanoi::long_search::checkpoint::Fingerprint;
use crate::hanoi::puzzle::Puzzle;
use crate::hanoi::tiles;
use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::search::outcome::Limit;

impl Plan<'_> {
    /// What identifies its tile search, if it has one.
    ///
    /// Any other search is tried within the `trial` budget, if there is one, and is refused if it does
    /// not end: a checkpoint would lose its work.
    pub fn stage(&self, trial: Option<&Budget>) -> Result<Option<Fingerprint>, Error> {
        let stage = self.fingerprint();
        let is_search = !matches!(self.route, Route::Decomposition | Route::FrameStewart);
        let (None, Some(trial), true) = (stage, trial, is_search) else {
            return Ok(stage);
        };
        let solver = self.solver.clone().budget(trial.clone());
        let plan = Plan::new(&solver, self.puzzle, self.question)?;
        let limit = match self.question {
            Question::Cost => plan.solve()?.or_limit().err(),
            Question::Count => plan.count(None).err(),
            Question::Layers => plan.layers(&mut |_, _| {}).err(),
        };
        let by_tiles = Solver::default().algorithm(Engine::Tiles);
        let by_tiles = Plan::new(&by_tiles, self.puzzle, self.question);
        expect_ended(
            limit,
            self.puzzle,
            by_tiles.is_ok_and(|own| own.fingerprint().is_some()),
        )?;
        Ok(None)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        let kind = match (self.route, self.question) {
            (Route::NearGoals, _) => {
                let [near, _] = far_goals::split(self.puzzle)?;
                return Plan::new(self.solver, &near, self.question)
                    .ok()?
                    .fingerprint();
            }
            (Route::Tiles, Question::Cost) => "meeting",
            (Route::Tiles, Question::Count) => "count",
            (Route::Tiles, Question::Layers) => "layers",
            (Route::PrunedTiles, _) => "clearing",
            _ => return None,
        };
        Some(tiles::saved::fingerprint(&self.core, kind))
    }
}

/// Refuses work that cannot be saved, if its trial was stopped by this limit.
pub(crate) fn expect_ended(
    limit: Option<Limit>,
    puzzle: &Puzzle,
    tiles_apply: bool,
) -> Result<(), Error> {
    let fix = match limit {
        None | Some(Limit::Size { .. }) => return Ok(()),
        Some(Limit::Interrupted) => return Err(Limit::Interrupted.into()),
        _ if tiles_apply => "give --algorithm tiles, whose search can be saved",
        _ => {
            "leave out --checkpoint; only the tile search can be saved, which takes four to eight pegs \
             and ordinary disks and stacking"
        }
    };
    let cause = format!(
        "a checkpoint cannot save the search for {}",
        puzzle.summary()
    );
    Err(Error::input(cause, fix))
}
