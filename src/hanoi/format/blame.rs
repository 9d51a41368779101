//! A state or rule that cannot be made, as an error in the input with a fix.

use crate::hanoi::puzzle::{Missing, Peg, PuzzleError};
use crate::search::error::Error;
use crate::text::ReadError;
use crate::text::field::Field;

impl Field {
    /// The error, with the whole value as its place.
    pub(super) fn blame(&self, error: &PuzzleError) -> ReadError {
        self.blame_at(self.text(), error)
    }

    pub(super) fn blame_at(&self, part: &str, error: &PuzzleError) -> ReadError {
        self.error_at(part, error.to_string(), fix_for(error))
    }
}

pub(super) fn fix_for(error: &PuzzleError) -> String {
    match error {
        PuzzleError::NoSuchPeg { peg, pegs } => {
            let (last, needed) = (Peg::at(pegs - 1), peg.index() + 1);
            format!("use pegs A to {last}, or give --pegs {needed} (`pegs` in a file)")
        }
        PuzzleError::PegCount(_) => "use 2 to 16 pegs".into(),
        PuzzleError::TooManyDisks => "use fewer disks".into(),
        PuzzleError::Loop(_) => "name two different pegs".into(),
        PuzzleError::Cost => "write a cost such as A-B=4".into(),
        PuzzleError::PegsDiffer { .. } => "give one number for each peg, or change --pegs".into(),
        PuzzleError::TooManyDiskRules => "join some of them with ranges such as 1..4".into(),
        PuzzleError::Stacked { .. } => {
            "list each peg from bottom to top, or change --stacking".into()
        }
        PuzzleError::OverCapacity { .. } => {
            "spread the disks out in --from and --to, or raise --capacity".into()
        }
        PuzzleError::Faces => {
            "remove the minus signs, or give --stacking magnetic or --flip-disks".into()
        }
        PuzzleError::MixedFaces(_) => "mark all disks of a stack with a minus, or none".into(),
        PuzzleError::Expression { fix, .. } => (*fix).into(),
        _ => "list each disk from 1 to the largest exactly once".into(),
    }
}

/// The fix for a name that means nothing under the rules, where a setting can give it a meaning.
pub(super) fn fix_for_missing(missing: Missing, pegs: usize) -> Option<String> {
    Some(match missing {
        Missing::Peg(peg) => fix_for(&PuzzleError::NoSuchPeg { peg, pegs }),
        Missing::PegNumber => return None,
        Missing::Colours => "give --disk-colour, such as `disk % 2`".into(),
        Missing::Faces => "give --flip-disks or --stacking magnetic".into(),
    })
}

impl From<PuzzleError> for Error {
    fn from(error: PuzzleError) -> Self {
        Self::input(error.to_string(), fix_for(&error))
    }
}
