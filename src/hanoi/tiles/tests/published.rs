//! Figures from the literature, with pages of the ordinary size.

use super::{layer_sizes, named, replay, threads, usual};
use crate::hanoi::puzzle::NamedRule::{self, Classic, Cyclic, Linear, Star};
use crate::hanoi::tiles::Tuning;
use crate::search::outcome::Outcome;

/// Korf 2004; the radii are also OEIS A382111.
#[test]
fn four_peg_layers() {
    let radii = [1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81];
    let widths = [
        3, 6, 30, 72, 282, 918, 2568, 9060, 31_638, 109_890, 335_292, 1_174_230,
    ];
    for (disks, (radius, width)) in (1..).zip(radii.into_iter().zip(widths)) {
        let tower = "A".repeat(disks);
        let puzzle = named(Classic, 4, &tower, &tower);
        let sizes = layer_sizes(Tuning::default(), &puzzle, &threads(2));
        assert_eq!(sizes.len() - 1, radius);
        assert_eq!(sizes.iter().max(), Some(&width));
        assert_eq!(sizes.iter().sum::<u64>(), 1 << (2 * disks));
    }
}

#[test]
fn tower_sequences() {
    let check = |rule: NamedRule, pegs, goal: &str, terms: &[u64]| {
        for (disks, &term) in (1..).zip(terms) {
            let puzzle = named(rule, pegs, &"A".repeat(disks), &goal.repeat(disks));
            assert_eq!(usual(&threads(2)).distance(&puzzle), Outcome::Solved(term));
        }
    };
    let a007664 = [1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97];
    let a007665 = [1, 3, 5, 7, 11, 15, 19, 23, 27, 31, 39, 47, 55];
    let a160002 = [3, 10, 19, 34, 57, 88, 123, 176, 253, 342, 449, 572];
    let a291877 = [1, 4, 7, 14, 23, 32, 47, 68, 93, 120, 153, 198];
    let a292764 = [2, 8, 18, 36, 66, 120, 210, 360, 618, 1052, 1790, 3040];
    check(Classic, 4, "D", &a007664);
    check(Classic, 5, "E", &a007665);
    check(Linear, 4, "D", &a160002);
    check(Star, 4, "B", &a291877);
    check(Cyclic, 4, "C", &a292764);
}

/// Instances from SPL-BGU/BiHS-Consistent-F2E.
#[test]
fn twelve_disks_to_a_tower() {
    for (start, cost) in [
        ("ACCADDBCDBBD", 53),
        ("AAADBCBDDABA", 63),
        ("AACACBCCCCCC", 74),
    ] {
        let puzzle = named(Classic, 4, start, "DDDDDDDDDDDD");
        let moves = usual(&threads(2)).shortest(&puzzle);
        assert_eq!(
            moves.map(|moves| replay(&puzzle, &moves)),
            Outcome::Solved(cost)
        );
    }
}
