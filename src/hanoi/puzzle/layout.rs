//! The natural picture of a state graph: a polygon of pegs, with a smaller copy at each corner.

use std::f64::consts::{PI, TAU};

use super::Arrangement;

/// Where a state lies. On three pegs this is the Sierpinski triangle, with every move equally long.
pub(super) fn nested(state: &impl Arrangement, pegs: usize) -> [f64; 2] {
    let count = pegs as f64;
    // Copies on three pegs just touch. On more, a gap keeps the nesting visible.
    let sine = (PI / count).sin();
    let shrink = match pegs {
        3 => 0.5,
        _ => 0.95 * sine / (1.0 + sine),
    };
    let (mut point, mut radius) = ([0.0; 2], 1.0);
    // Peg i lies at corner `turn + i` of the current copy, or `turn - i` if that is mirrored.
    let (mut turn, mut mirrored) = (0, false);
    for disk in (1..=state.disks()).rev() {
        let peg = state.peg_of(disk).index();
        let corner = (turn + if mirrored { pegs - peg } else { peg }) % pegs;
        // Peg A lies at the bottom left and the last peg at the bottom right.
        let angle = TAU * (corner as f64 + 0.5) / count;
        point[0] -= radius * angle.sin();
        point[1] += radius * angle.cos();
        radius *= shrink;
        // Mirroring each copy about its own corner puts the two ends of a move side by side.
        turn = (2 * corner + pegs - turn) % pegs;
        mirrored = !mirrored;
    }
    point
}
