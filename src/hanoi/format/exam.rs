//! The exam's file: n, then three lists for the start and three for the goal, each closed by 0.

use itertools::Itertools;

use super::blame::fix_for;
use super::spec::Spec;
use super::state::WrittenState;
use crate::hanoi::puzzle::{MAX_DISKS, Puzzle, PuzzleError, State};
use crate::text::field::{Document, whole_number};
use crate::text::lines::is_space;
use crate::text::{ReadError, quoted};

const LAYOUT: &str = "write n, then three lists for the start and three for the goal: \
                      each peg's disks from bottom to top, closed by 0";

/// A three-peg puzzle's states as an exam file.
pub(crate) fn write(puzzle: &Puzzle) -> String {
    let stacks = [puzzle.start(), puzzle.goal()].map(|state| state.stacks(3));
    let list = |stack: &Vec<usize>| stack.iter().chain(&[0]).join(" ");
    format!(
        "{}\n{}\n",
        puzzle.disks(),
        stacks.iter().flatten().map(list).join("\n")
    )
}

pub(super) fn read(document: &Document) -> Result<Spec, ReadError> {
    let mut reader = ExamReader {
        document,
        disks: None,
        lists: Vec::new(),
        open: Vec::new(),
        unclosed: None,
    };
    let ends = reader
        .scan()
        .and_then(|()| Ok([reader.end(0)?, reader.end(1)?]));
    let ends = ends.map_err(|error| {
        counted_lists(document)
            .or_else(|| reader.labelled_list())
            .unwrap_or(error)
    })?;
    Ok(Spec {
        exam_ends: Some(ends),
        ..Spec::default()
    })
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c| is_space(c) || matches!(c, ',' | ';' | '"');
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// A number and the remark that touches it, as in `0#empty`.
fn split_remark(word: &str) -> (&str, bool) {
    match word.find(['#', '<', '(', '/', '_']) {
        Some(at) if at > 0 => (&word[..at], true),
        _ => (word, false),
    }
}

/// Whether a word is more likely a mistyped number than the beginning of a remark.
fn resembles_number(word: &str) -> bool {
    let digits = word.trim_start_matches(['-', '+']);
    digits.starts_with(|c: char| c.is_numeric()) || matches!(word, "O" | "o")
}

/// A number with the text that it was read from.
type Number<'a> = (usize, &'a str);

struct ExamReader<'a> {
    document: &'a Document,
    disks: Option<usize>,
    /// The closed lists, each with its 0.
    lists: Vec<Vec<Number<'a>>>,
    open: Vec<Number<'a>>,
    /// The first number that ends a line without closing a list.
    unclosed: Option<&'a str>,
}

impl<'a> ExamReader<'a> {
    fn error(&self, at: &str, cause: impl Into<String>, fix: impl Into<String>) -> ReadError {
        self.document.error(self.document.span_of(at), cause, fix)
    }

    fn scan(&mut self) -> Result<(), ReadError> {
        for line in self.document.text().lines() {
            self.scan_line(line)?;
            self.unclosed = self.unclosed.or(self.open.last().map(|number| number.1));
        }
        let text = self.document.text();
        let end = &text[text.len()..];
        match (self.disks, self.lists.len(), self.unclosed) {
            (None, ..) if text.trim().is_empty() => {
                Err(self.error(end, "the file is empty", LAYOUT))
            }
            (None, ..) if text.trim_start().starts_with('{') || text.contains('=') => {
                let fix = "for JSON or TOML, name the file so or give --input-format; for a puzzle on each line, give --batch";
                Err(self.error(&text[..0], "this is not an exam file", fix))
            }
            (None, ..) => Err(self.error(&text[..0], "the number of disks is missing", LAYOUT)),
            (_, 6, _) => Ok(()),
            (.., Some(last)) => Err(self.error(last, "this list is not closed by 0", LAYOUT)),
            (_, lists, _) => {
                let rest = match lists {
                    3 => "the start: the goal is missing".into(),
                    _ => format!("{lists} of its 6 lists"),
                };
                Err(self.error(end, format!("the file ends after {rest}"), LAYOUT))
            }
        }
    }

    fn scan_line(&mut self, line: &'a str) -> Result<(), ReadError> {
        let mut numbers = line;
        if self.disks.is_none() {
            // `n = 3` and `n: 3` are the number of disks; any other words make a title.
            let labelled = line.trim_matches(is_space).strip_prefix(['n', 'N']);
            let value = labelled.and_then(|text| text.trim_start().strip_prefix(['=', ':']));
            numbers = value.unwrap_or(line);
        }
        for word in words(numbers) {
            let (digits, remark_follows) = split_remark(word);
            if let Some(number) = whole_number(digits) {
                self.take((number, digits))?;
                if remark_follows {
                    break;
                }
            } else if !self.open.is_empty()
                || (resembles_number(word) && self.is_expecting(line, word))
            {
                let fix = match word {
                    "O" | "o" => "close the list with the digit 0, not the letter O",
                    _ => "write whole numbers, and put a remark after the list's closing 0",
                };
                return Err(self.error(
                    word,
                    format!("{} is not a whole number", quoted(word)),
                    fix,
                ));
            } else if !self.separates_states(line, word) {
                break;
            }
        }
        Ok(())
    }

    /// Whether a number is due at this word: it opens a line, and is no numbered title.
    fn is_expecting(&self, line: &str, word: &str) -> bool {
        let opens_line = words(line)
            .next()
            .is_some_and(|first| std::ptr::eq(first, word));
        let is_title = self.disks.is_none() && line.contains(char::is_alphabetic);
        opens_line && !is_title && self.lists.len() < 6
    }

    /// Whether a word such as `____` stands between the two states on one line.
    fn separates_states(&self, line: &str, word: &str) -> bool {
        let is_rule = word
            .chars()
            .all(|c| matches!(c, '_' | '-' | '=' | '|' | '*'));
        let after = words(line)
            .skip_while(|other| !std::ptr::eq(*other, word))
            .skip(1);
        let closings = after.map_while(whole_number).filter(|&number| number == 0);
        is_rule && self.lists.len() == 3 && closings.count() == 3
    }

    fn take(&mut self, number: Number<'a>) -> Result<(), ReadError> {
        let (value, text) = number;
        let Some(disks) = self.disks else {
            if value > MAX_DISKS {
                let cause = format!(
                    "{} disks are too many: {}",
                    quoted(text),
                    PuzzleError::TooManyDisks
                );
                return Err(self.error(text, cause, "the first number is the number of disks"));
            }
            self.disks = Some(value);
            return Ok(());
        };
        if self.lists.len() == 6 {
            return Err(self.error(
                text,
                "there is an extra list after the goal's three",
                LAYOUT,
            ));
        }
        if value > disks {
            let cause = format!("there is no disk {} among {disks} disks", quoted(text));
            let fix = "number the disks from 1 to n, or correct n at the top of the file";
            return Err(self.error(text, cause, fix));
        }
        self.open.push(number);
        if value == 0 {
            self.lists.push(std::mem::take(&mut self.open));
        }
        Ok(())
    }

    /// The error for a list that is missing because a label made it a remark, if there is one.
    fn labelled_list(&self) -> Option<ReadError> {
        let label = |line| {
            let first = words(line)
                .next()
                .filter(|word| word.starts_with(char::is_alphabetic));
            first.filter(|_| words(line).last() == Some("0"))
        };
        let label = self.document.text().lines().find_map(label)?;
        let cause = "this line begins with a word, so it is a remark and not a list";
        (self.disks.is_some() && self.lists.len() < 6)
            .then(|| self.error(label, cause, "put the label after the list's closing 0"))
    }

    /// The start (0) or the goal (1).
    fn end(&self, end: usize) -> Result<WrittenState, ReadError> {
        let lists = &self.lists[3 * end..][..3];
        let disks = |list: &Vec<Number<'a>>| list.iter().dropping_back(1).map(|n| n.0).collect();
        let stacks = lists.iter().map(disks).collect_vec();
        let listed = stacks.iter().map(Vec::len).sum::<usize>();
        let state = match State::from_stacks(&stacks) {
            Ok(_) if Some(listed) < self.disks => Err(PuzzleError::DiskMissing(listed + 1)),
            state => state,
        };
        let state = state.map_err(|error| self.wrong_disks(end, &error))?;
        let mut pairs = lists.iter().flat_map(|list| list.array_windows());
        if let Some([below, above]) = pairs.find(|[below, above]| below.0 < above.0) {
            let cause = format!("disk {} lies above the smaller disk {}", above.0, below.0);
            let fix =
                "list each peg from bottom to top, largest disk first, not from top to bottom";
            return Err(self.error(above.1, cause, fix));
        }
        let place = self.document.field(self.document.span_of(lists[0][0].1));
        Ok(WrittenState::stacks(place, state, 3))
    }

    /// The error for an end that lacks a disk, or has one twice.
    fn wrong_disks(&self, end: usize, error: &PuzzleError) -> ReadError {
        let (lists, name) = (&self.lists[3 * end..][..3], ["start", "goal"][end]);
        let mut numbers = lists.iter().flatten();
        let (blamed, preposition) = match *error {
            PuzzleError::DiskRepeated(disk) => (numbers.rfind(|n| n.0 == disk), "in"),
            _ => (None, "from"),
        };
        let mut fix = fix_for(error);
        // Without n, the start's largest disk is taken for it.
        if end == 0 && self.disks.map(PuzzleError::DiskMissing).as_ref() == Some(error) {
            fix += "; the file's first number is n, the number of disks";
        }
        let cause = format!("{error} {preposition} the {name}");
        self.error(blamed.unwrap_or(&lists[0][0]).1, cause, fix)
    }
}

/// The error for a file whose lists each begin with their length, if this is one.
fn counted_lists(document: &Document) -> Option<ReadError> {
    let numbers = |line| words(line).map_while(whole_number).collect_vec();
    let lines = document.text().lines().map(|line| (line, numbers(line)));
    let lists = lines
        .filter(|(_, numbers)| !numbers.is_empty())
        .skip(1)
        .take(7)
        .collect_vec();
    let is_counted = |(_, list): &(&str, Vec<usize>)| {
        list[0] == list[1..].iter().filter(|&&disk| disk != 0).count()
    };
    let (line, _) = lists.iter().find(|(_, list)| list[0] > 0)?;
    (lists.len() == 6 && lists.iter().all(is_counted)).then(|| {
        let count = words(line).next().unwrap_or(line);
        let fix = "leave the count out, and close each list with 0";
        document.error(
            document.span_of(count),
            "each list starts with a count of its disks",
            fix,
        )
    })
}
