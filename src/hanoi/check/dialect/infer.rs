//! Inferring a program's template from the shape of its lines, in any language.
//!
//! The lines of a program differ only in their blanks. Among lines with the same sequence of words,
//! numbers and marks, two columns that draw on the same few labels and hardly ever agree are the
//! pegs, source first. A column that counts up is the step, and another number is the disk.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use crate::hanoi::check::context::Context;
use crate::hanoi::check::list::{unnamed, unreadable};
use crate::hanoi::check::token::{Lexicon, Token};
use crate::hanoi::puzzle::Peg;
use crate::text::{ReadError, quoted};

/// The columns that vary, each with the name of its blank.
type Blanks = Vec<(usize, &'static str)>;

/// A line of the sample, cut into cells.
#[derive(Clone)]
pub struct Row<'t> {
    line: usize,
    pub text: &'t str,
    pub cells: Vec<(Token, Range<usize>)>,
}

impl<'t> Row<'t> {
    pub fn new(line: usize, text: &'t str, lexicon: &Lexicon) -> Self {
        let cells = lexicon.tokens(text).collect();
        Self { line, text, cells }
    }

    fn cell(&self, column: usize) -> &'t str {
        &self.text[self.cells[column].1.clone()]
    }

    /// The line with `a` for each word and `0` for each number.
    fn shape(&self) -> String {
        let class = |at| match self.cell(at).chars().next() {
            Some(mark) if !mark.is_alphanumeric() => mark,
            _ if self.cells[at].0.number().is_some() => '0',
            _ => 'a',
        };
        (0..self.cells.len()).map(class).collect()
    }

    /// The end of the line, if it has the shape of `next` and follows other text.
    pub fn tail(&self, next: &Self, lexicon: &Lexicon) -> Option<Self> {
        let before = self.shape().strip_suffix(&next.shape())?.chars().count();
        let end = self.cells[..before].last()?.1.end;
        Some(Self::new(self.line, &self.text[end..], lexicon))
    }

    fn template(&self, blanks: &[(usize, &str)]) -> String {
        let literal = |text: &str| text.replace('{', "{{").replace('}', "}}");
        let (mut template, mut at) = (String::new(), 0);
        for &(column, name) in blanks {
            let span = &self.cells[column].1;
            template.extend([&literal(&self.text[at..span.start]), "{", name, "}"]);
            at = span.end;
        }
        template += &literal(&self.text[at..]);
        template.split_whitespace().join(" ")
    }
}

/// The templates of the commonest shape that has pegs, if more than `least` rows have that shape.
pub fn infer(rows: &[Row], least: usize, context: &Context) -> Result<Vec<String>, ReadError> {
    let is_single = |row: &&Row| row.cells.iter().all(|cell| cell.0 != Token::Plural);
    let singles = rows.iter().filter(is_single).cloned();
    let groups = singles.into_group_map_by(Row::shape).into_values();
    for mut group in groups.sorted_unstable_by_key(|group| (Reverse(group.len()), group[0].line)) {
        // The first of three moves may follow a prompt.
        let before = rows.iter().rfind(|row| row.line < group[0].line);
        let first = before.and_then(|row| row.tail(&group[0], &context.lexicon));
        group.splice(..0, first.filter(|_| group.len() == 2));
        let on_line = |error: ReadError| error.on_line(group[0].line);
        if group.len() > least.max(2)
            && let Some(blanks) = blanks(&group, context).map_err(on_line)?
        {
            // A wording that occurs only once may be a typo.
            let templates = group.iter().map(|row| row.template(&blanks));
            return Ok(templates.duplicates().take(3).collect());
        }
    }
    Ok(Vec::new())
}

/// The blanks of the rows, if they are moves.
fn blanks(rows: &[Row], context: &Context) -> Result<Option<Blanks>, ReadError> {
    let (lexicon, pegs) = (&context.lexicon, context.lexicon.pegs);
    let cells = |column: usize| rows.iter().map(move |row| row.cell(column));
    let labels = |from, to| cells(from).chain(cells(to)).unique().collect_vec();
    let varies = |&column: &usize| !cells(column).all_equal();
    let varying = (0..rows[0].cells.len()).filter(varies).collect_vec();
    let misfit = |[(a, &from), (b, &to)]: [(usize, &usize); 2]| {
        let agreements = cells(from).zip(cells(to)).filter(|(a, b)| a == b).count();
        let is_shared = cells(from).any(|label| cells(to).contains(label));
        // Of equal pairs, take one with the same word before both, and else the nearest.
        let [first, second] = [from, to].map(|at| rows[0].cell(at.saturating_sub(1)));
        let misfit = (agreements, !first.eq_ignore_ascii_case(second), b - a);
        let are_pegs =
            is_shared && labels(from, to).len() <= pegs + 1 && 5 * agreements <= rows.len();
        are_pegs.then_some((misfit, from, to))
    };
    let pairs = varying.iter().enumerate().array_combinations();
    let [(_, from, to)] = pairs.filter_map(misfit).min_set_by_key(|pair| pair.0)[..] else {
        return Ok(None);
    };
    let (labels, all) = (labels(from, to), cells(from).chain(cells(to)));
    // Varying punctuation is a drawing, not pegs.
    if !labels
        .iter()
        .any(|label| label.contains(char::is_alphanumeric))
        && lexicon.given.is_empty()
    {
        return Ok(None);
    }
    if all.filter(|text| lexicon.peg(text).is_none()).count() > 1 {
        let labels = labels.iter().map(|label| quoted(label)).join(", ");
        let cause = format!("the pegs are called {labels}, which does not show their order");
        return Err(unnamed(cause));
    }
    let is_from_zero = labels.contains(&"0") && context.first_peg != Some(1);
    let (first_peg, mut blanks) = match rows[0].cells[from].0 {
        Token::Number(_) if is_from_zero => (0, vec![(from, "from0"), (to, "to0")]),
        Token::Number(_) => (1, vec![(from, "from"), (to, "to")]),
        _ => (0, vec![(from, "FROM"), (to, "TO")]),
    };
    for column in varying.into_iter().filter(|&own| own != from && own != to) {
        let numbers = rows.iter().map(|row| row.cells[column].0.number());
        match numbers.collect::<Option<Vec<_>>>() {
            None => {}
            Some(numbers) if counts_up(&numbers) || numbers.iter().all_unique() => {
                blanks.push((column, "step"));
            }
            Some(numbers) if numbers.iter().min() == Some(&1) => blanks.push((column, "disk")),
            Some(_) => return Ok(None),
        }
    }
    // A disk's number that never changes still says which disk moves.
    let is_disk = |pair: &[(Token, _)]| matches!(pair, [(Token::Disk, _), (Token::Number(_), _)]);
    let disk = rows[0].cells.windows(2).position(is_disk).map(|at| at + 1);
    blanks.extend(disk.filter(|at| !varies(at)).map(|at| (at, "disk")));
    let is_empty = |column| {
        let peg = lexicon.peg(rows[0].cell(column))?.index(first_peg)?;
        (peg < pegs).then(|| context.start.board.stack(Peg::at(peg)).next().is_none())
    };
    let is_numbering_shown = first_peg == 0 || labels.contains(&pegs.to_string().as_str());
    if is_numbering_shown && [from, to].map(is_empty) == [Some(true), Some(false)] {
        let cause = "the first move fits only if the target comes before the source";
        return Err(unreadable(cause));
    }
    blanks.sort_unstable();
    // A second number of a kind, such as a depth or a height, could be the disk as well.
    let is_clear = blanks.iter().map(|blank| blank.1).all_unique();
    Ok(Some(blanks).filter(|_| is_clear))
}

/// Whether some numbers mostly rise by one, as steps do and disks do not.
pub fn counts_up(numbers: &[usize]) -> bool {
    let rises = |pair: &&[usize]| pair[1].checked_sub(pair[0]) == Some(1);
    numbers.len() > 2 && 3 * numbers.windows(2).filter(rises).count() > 2 * (numbers.len() - 1)
}
