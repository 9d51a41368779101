//! The formats that fill in a template for each move.

use num_bigint::BigUint;

use super::template::Template;
use super::{Format, MoveWriter, fill};
use crate::hanoi::decomposition::MoveRun;
use crate::hanoi::puzzle::{Move, Peg};

/// Keeping blocks of longer lines would take more memory than it is worth.
const MAX_MEMO_LINE: usize = 256;

pub(super) struct LineWriter {
    format: Format,
    template: Template,
    first_peg: usize,
    /// The last step's number in decimal digits, if the template shows it. It may be any size.
    step: Option<Vec<u8>>,
    /// Whether a block's text is kept and copied when the block comes again.
    copies: bool,
    started: bool,
}

impl LineWriter {
    pub fn new(
        format: Format,
        template: Template,
        first_peg: usize,
        steps_before: &BigUint,
    ) -> Self {
        let mut lines = Self {
            format,
            step: template.has_step().then(|| steps_before.to_string().into()),
            template,
            first_peg,
            copies: false,
            started: false,
        };
        lines.copies = lines.step.is_none() && lines.bytes_per_move() <= MAX_MEMO_LINE;
        lines
    }

    #[inline]
    fn line(&mut self, step: Move, out: &mut Vec<u8>) {
        if self.format == Format::Triples && self.started {
            out.extend_from_slice(b", ");
        }
        self.started = true;
        let number = self.step.as_mut().map_or(&[][..], count_up);
        self.template.fill(step, number, self.first_peg, out);
        if self.format != Format::Triples {
            out.push(b'\n');
        }
    }
}

#[inline]
fn count_up(digits: &mut Vec<u8>) -> &[u8] {
    let nines = digits
        .iter()
        .rev()
        .take_while(|&&digit| digit == b'9')
        .count();
    let kept = digits.len() - nines;
    digits[kept..].fill(b'0');
    match kept {
        0 => digits.insert(0, b'1'),
        _ => digits[kept - 1] += 1,
    }
    digits
}

impl MoveWriter for LineWriter {
    fn begin(&mut self, out: &mut Vec<u8>) {
        match self.format {
            Format::Csv => out.extend(Format::CSV_HEADER.bytes().chain(*b"\n")),
            Format::Triples => out.push(b'['),
            _ => {}
        }
    }

    fn write(&mut self, run: MoveRun<'_>, out: &mut Vec<u8>) -> usize {
        // The very first triple has no comma before it, so its block must not be kept.
        match run.memo {
            Some(memo) if self.copies && self.started => {
                if memo.is_empty() {
                    run.moves.iter().for_each(|&step| self.line(step, memo));
                }
                out.extend_from_slice(memo);
                run.moves.len()
            }
            _ => fill(&run, out, |step, out| self.line(step, out)),
        }
    }

    fn end(&mut self, out: &mut Vec<u8>) {
        if self.format == Format::Triples {
            out.extend_from_slice(b"]\n");
        }
    }

    fn bytes_per_move(&self) -> usize {
        let (mut line, number) = (Vec::new(), self.step.as_deref().unwrap_or_default());
        self.template.fill(
            Move::new(1, Peg::A, Peg::B),
            number,
            self.first_peg,
            &mut line,
        );
        line.len() + if self.format == Format::Triples { 2 } else { 1 }
    }
}
