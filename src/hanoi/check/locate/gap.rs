//! The lines between two moves, and whether a move may be lost among them.
//!
//! A line that may stand for several moves, such as "move the top two disks to B", is passed over only if
//! the rest solves the puzzle, has already gone wrong, or is numbered without a gap.

use crate::hanoi::check::list::{MoveList, unreadable};
use crate::hanoi::check::statement::{Notation, Role, StatedMove};
use crate::text::ReadError;

pub struct Gap {
    pub first: PassedLine,
    pub worst: PassedLine,
    pub last: PassedLine,
    pub header: Option<usize>,
}

#[derive(Clone)]
pub struct PassedLine {
    pub role: Role,
    pub line: usize,
    pub text: String,
}

/// Adds a move to a list across the gap before it, and says whether it is a legal one there.
pub fn join(list: &mut MoveList, gap: Option<&Gap>, stated: &StatedMove, line: usize) -> bool {
    if let Some(gap) = gap {
        gap.blame(list, stated);
        list.cover(gap.header.unwrap_or(line));
    }
    if let Some(previous) = list.previous.filter(|own| own.notation != stated.notation) {
        if gap.is_none() && previous.agrees_with(stated) {
            list.notes
                .add("this repeats the move before in another notation", line);
            return false;
        }
        // Among moves in another notation, bare values are as likely to show a stack.
        if previous.notation.is_bare() || stated.notation.is_bare() {
            let cause = "this line is not written like the moves around it";
            let (role, text) = (Role::Fragment(cause), String::new());
            PassedLine { role, line, text }.blame(list, previous.notation);
            list.notes.add(cause, line);
            return false;
        }
    }
    list.play(stated, line);
    // An illegal first move may really be the second, if the first was missed after a prompt.
    let is_first = list.moves() == 1 && stated.step != Some(1);
    if let Some(gap) = gap.filter(|gap| gap.worst.role >= Role::Summary)
        && is_first
        && !list.is_legal()
    {
        list.omission.get_or_insert_with(|| gap.worst.error());
    }
    list.is_legal()
}

impl Gap {
    pub fn new(passed: &PassedLine) -> Box<Self> {
        Box::new(Self {
            first: passed.clone(),
            worst: passed.clone(),
            last: passed.clone(),
            header: None,
        })
    }

    /// Records an error in the list if the gap before `next` may hide a move.
    fn blame(&self, list: &mut MoveList<'_>, next: &StatedMove) {
        let due = list
            .previous
            .map_or(Some(1), |own| own.step?.checked_add(1));
        // The numbering may show that no move is lost, or that one is.
        if due.is_some() && next.step == due {
            return;
        }
        if due.is_some_and(|due| next.step == due.checked_add(1)) {
            for passed in [&self.first, &self.worst, &self.last] {
                passed.expect_no_step(list, due);
            }
        }
        let Some(previous) = list.previous else {
            // Only a solution shows that the columns under unknown titles have the usual order.
            if matches!(next.notation, Notation::Pair | Notation::Triple) && self.last.is_header() {
                let cause = "this header does not show which columns are the source and the target";
                list.omission = Some(unreadable(cause).on_line(self.last.line));
            }
            return self.last.blame(list, next.notation);
        };
        // A recent step number that is repeated after some words may be a correction.
        if let (Some(step @ 2..), Some(due)) = (next.step, due)
            && (due.saturating_sub(3)..due).contains(&step)
            && self.worst.role >= Role::Remark
            && list.legal_moves() + 1 >= step as u64
        {
            let cause = format!("step {step} comes again after this, and may correct the first");
            let error = ReadError::new(cause, "give each step once");
            list.omission.get_or_insert(error.on_line(self.last.line));
        }
        let mut worst = self.worst.clone();
        if due.is_some() && next.step > due {
            worst.role = worst.role.max(Role::Summary);
        }
        worst.blame(list, previous.notation);
    }
}

impl PassedLine {
    fn is_header(&self) -> bool {
        let (text, marks) = (&self.text, [',', ';', '\t']);
        let are_words = text.split(marks).all(|title| !title.trim().contains(' '));
        self.role >= Role::Remark && text.contains(marks) && are_words
    }

    /// Refuses the list if this line has the number of the step that is `due`.
    pub fn expect_no_step(&self, list: &mut MoveList<'_>, due: Option<usize>) {
        let text = self.text.to_lowercase();
        let text = text
            .trim_start_matches(['*', '-', ' '])
            .trim_start_matches("step ");
        let number = text
            .split_once(['.', ')', ':'])
            .and_then(|(number, _)| number.parse().ok());
        if number.is_some() && number == due {
            list.refuse(
                unreadable("this numbered step is no move").showing(&self.text, 0..self.text.len()),
                self.line,
            );
        }
    }

    pub fn error(&self) -> ReadError {
        let cause = match self.role {
            Role::Fragment(cause) | Role::Garbled(cause) => cause,
            _ => "this may stand for moves, but is not one move of one disk",
        };
        let error = unreadable(cause).on_line(self.line);
        error.showing(&self.text, 0..self.text.len())
    }

    /// Records this line as the list's fault or omission, depending on its role.
    pub fn blame(&self, list: &mut MoveList<'_>, notation: Notation) {
        let slot = match self.role {
            Role::Garbled(_) => &mut list.fault,
            Role::Fragment(_) if !notation.has_words() => &mut list.fault,
            // A missing move cannot fix an earlier illegal one.
            Role::Summary | Role::Fragment(_) if list.is_legal() => &mut list.omission,
            _ => return,
        };
        slot.get_or_insert_with(|| self.error());
    }
}
