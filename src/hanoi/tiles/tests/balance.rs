//! The balance and the traffic of a search on many ranks, worked out in one process.

use super::{named, threads};
use crate::hanoi::long_search::ranks::encode;
use crate::hanoi::puzzle::NamedRule::Linear;
use crate::hanoi::tiles::ends::{Ends, FORWARD};
use crate::hanoi::tiles::moves::MoveTables;
use crate::hanoi::tiles::rule::Rule;
use crate::hanoi::tiles::shape::Shape;
use crate::hanoi::tiles::workers::Workers;
use crate::hanoi::tiles::{Tuning, ends, ghosts};

/// Sums over every eighth layer.
#[derive(Default)]
struct Load {
    tiles: usize,
    /// The tiles of the rank that has the most, for which all others wait.
    busiest: usize,
    stored: usize,
    sent: usize,
}

/// For linear towers with this distance, on each number of ranks: the busiest rank's share over the
/// mean, and the bytes sent for each byte of a layer.
fn measure(disks: usize, distance: u64, page_tiles: usize, ranks: [usize; 2]) -> [(f64, f64); 2] {
    let puzzle = named(Linear, 4, &"A".repeat(disks), &"D".repeat(disks));
    let (shape, budget, [start, goal]) =
        (Shape::new(4, disks, page_tiles), threads(0), ends(&puzzle));
    let moves = MoveTables::new(shape, Rule::of(&puzzle));
    let mut workers = Workers::new(shape, super::usual(&budget));
    let mut ends = Ends::new([&moves; 2], [&start, &goal], false, &mut workers).unwrap();
    let (search, mut loads) = (
        &mut ends.searches[FORWARD],
        [Load::default(), Load::default()],
    );
    while search.depth < distance / 2 {
        search.advance(&mut workers).unwrap();
        for (load, ranks) in loads
            .iter_mut()
            .zip(ranks)
            .filter(|_| search.depth % 8 == 0)
        {
            let mut tiles = vec![0; ranks];
            for page in &search.layer().pages {
                tiles[search.partition.owner(page.id, ranks)] += page.tiles.len();
                let ghosts = ghosts::of_page(page, 1, search.exchange(), &search.partition, ranks);
                load.sent += ghosts
                    .iter()
                    .map(|(_, ghost)| encode(ghost).len())
                    .sum::<usize>();
            }
            load.tiles += search.layer().tiles;
            load.stored += search.layer().bytes;
            load.busiest += tiles.iter().max().unwrap();
        }
    }
    let ratios = |own: usize| {
        let Load {
            tiles,
            busiest,
            stored,
            sent,
        } = loads[own];
        (
            (busiest * ranks[own]) as f64 / tiles as f64,
            sent as f64 / stored as f64,
        )
    };
    [0, 1].map(ratios)
}

#[test]
fn pages_are_spread_evenly() {
    let [(on_two, _), (on_eight, _)] = measure(11, 449, 4, [2, 8]);
    assert!(on_two < 1.25 && on_eight < 2.0, "{on_two} {on_eight}");
}

/// On 64 ranks the busiest has 3.2, 2.1 and 1.6 times the mean, and on 1,024 it has 25, 12 and 5.7 times.
/// For 24 disks that extrapolates to 1.01 and 1.1. Ranks send 3.4% of a layer's bytes, which would be about
/// 5 GB for each of the last of 3,124 layers.
#[test]
#[ignore = "it takes minutes, and prints what the estimate in docs/long-searches.md rests on"]
fn forecast() {
    let mut last = f64::MAX;
    for (disks, distance) in [(17, 1903), (18, 2328), (19, 2889)] {
        let [few, many] = measure(disks, distance, Tuning::default().page_tiles, [64, 1024]);
        println!(
            "{disks} disks, imbalance and traffic: {few:.3?} on 64 ranks, {many:.3?} on 1,024"
        );
        assert!(std::mem::replace(&mut last, many.0) > many.0);
    }
}
