//! That a wrong class of bases would be noticed. `tests/all/variants` holds the rest against the plain model.

use std::cell::Cell;

use super::{Keep, Table};
use crate::hanoi::puzzle::{NamedRule, Puzzle, RulePart, Rules};
use crate::search::budget::Budget;
use crate::search::{Algorithm, Search};

thread_local! {
    /// Makes bases the same that differ only in their top disks.
    pub static MERGES_TOPS: Cell<bool> = const { Cell::new(false) };
}

#[test]
fn merging_two_bases_that_differ_gives_another_cost_than_search() {
    let rainbow = Rules::named(NamedRule::Classic, 3)
        .and_then(|rules| rules.with_expression(RulePart::DiskColour, "disk % 3".parse().unwrap()))
        .and_then(|rules| {
            rules.with_expression(
                RulePart::AllowIf,
                "top == 0 || colour != top_colour".parse().unwrap(),
            )
        });
    let puzzle = Puzzle::towers(rainbow.unwrap(), 5).unwrap();
    let space = puzzle.space();
    let run = Search::new(Algorithm::Bfs)
        .run(&space, space.start())
        .unwrap();
    let searched = run.outcome.solved().map(|path| path.cost().into());
    let decomposed = || {
        Table::new(&puzzle, Keep::Nothing, &Budget::default())
            .unwrap()
            .totals()
            .map(|own| own.0)
    };
    assert_eq!(decomposed(), searched);
    MERGES_TOPS.set(true);
    assert_ne!(decomposed(), searched);
}
