//! The first step of reading: where the answer is, and where each list in it begins and ends.
//!
//! [`Tags`] drops a model's reasoning and keeps its last `<answer>`. [`Brackets`] cuts the lists in
//! brackets out of what is left. [`LineLists`] divides the other lines into lists, once it has been
//! told what each of them says; `gap` weighs the lines between their moves.

mod brackets;
mod gap;
mod lines;
mod tags;

pub use brackets::{Brackets, Ending, Extent, Piece};
pub use lines::LineLists;
pub use tags::{Segment, Tags, announcement};
