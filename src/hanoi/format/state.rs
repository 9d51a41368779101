//! The notations for a state: a word, a tower, or stacks. A goal may also have `_` and `/`.

use std::str::FromStr;

use itertools::Itertools;

use crate::hanoi::puzzle::{
    Arrangement, CompiledRules, Goal, MAX_DISKS, MAX_PEGS, Peg, PuzzleError, State,
};
use crate::text::field::{Field, whole_number};
use crate::text::lines::is_space;
use crate::text::{ReadError, quoted};

/// The most goals that one puzzle may list.
const MAX_GOALS: usize = 256;

/// A state or a list of goals as it was written, not yet held against any rules.
#[derive(Clone, Debug)]
pub struct WrittenState {
    field: Field,
    alternatives: Vec<Form>,
}

#[derive(Clone, Debug)]
enum Form {
    Word(Word),
    Stacks(State, usize),
}

/// A peg for each disk, or `None` for any. A single peg repeats, as does a word with `...`.
#[derive(Clone, Debug)]
struct Word {
    pegs: Vec<Option<Peg>>,
    in_digits: bool,
    has_dots: bool,
}

impl Form {
    fn parse(field: &Field, text: &str, first_peg: usize) -> Result<Self, ReadError> {
        let lists = if text.starts_with('[') {
            bracketed(field, text)?
        } else if text.contains('|') {
            text.split('|').take(MAX_PEGS + 1).collect()
        } else {
            return word(field, text, first_peg).map(Self::Word);
        };
        stacks(field, text, &lists)
    }

    fn disks(&self) -> Option<usize> {
        match self {
            Self::Word(word) if word.has_dots || word.pegs.len() == 1 => None,
            Self::Word(word) => Some(word.pegs.len()),
            Self::Stacks(state, _) => Some(state.disks()),
        }
    }

    fn goal(&self, disks: usize) -> Result<Goal, PuzzleError> {
        match self {
            Self::Stacks(state, _) => Ok(state.clone().into()),
            Self::Word(Word { pegs, .. }) => {
                let word = pegs.iter().copied().cycle().take(disks);
                if pegs.contains(&None) {
                    Goal::from_pegs(word)
                } else {
                    State::from_pegs(word.flatten()).map(Goal::from)
                }
            }
        }
    }
}

impl WrittenState {
    pub fn parse(field: &Field, first_peg: usize) -> Result<Self, ReadError> {
        let text = field.text();
        if text.starts_with('@') {
            let fix = "write the state itself here; @FILE works only in --from and --to";
            return Err(field.error("a file cannot refer to another file", fix));
        }
        let parts = text.split('/').map(|part| part.trim_matches(is_space));
        let parts = parts.take(MAX_GOALS + 1).collect_vec();
        if parts.len() > MAX_GOALS {
            let fix = "write `_` for a disk that may be anywhere";
            return Err(field.error(format!("there are over {MAX_GOALS} goals"), fix));
        }
        if let Some(empty) = parts.iter().find(|part| part.is_empty() && parts.len() > 1) {
            let fix = "write goals such as A/B/C";
            return Err(field.error_at(empty, "a state is missing beside `/`", fix));
        }
        let forms = parts.iter().map(|part| Form::parse(field, part, first_peg));
        Ok(Self {
            field: field.clone(),
            alternatives: forms.try_collect()?,
        })
    }

    /// Stacks that another reader has found at `field`.
    pub fn stacks(field: Field, state: State, pegs: usize) -> Self {
        let alternatives = vec![Form::Stacks(state, pegs)];
        Self {
            field,
            alternatives,
        }
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    fn words(&self) -> impl Iterator<Item = &Word> {
        self.alternatives.iter().filter_map(|form| match form {
            Form::Word(word) => Some(word),
            Form::Stacks(..) => None,
        })
    }

    /// Whether it names pegs by their numbers.
    pub fn is_numbered(&self) -> bool {
        self.words().any(|word| word.in_digits)
    }

    /// Whether it names this peg by its number.
    pub fn has_number_of(&self, peg: Peg) -> bool {
        self.words()
            .any(|word| word.in_digits && word.pegs.contains(&Some(peg)))
    }

    /// Its text with a letter for each peg's number, counting from 1.
    pub fn with_letters(&self) -> String {
        let letter = |c: char| match c.to_digit(10) {
            Some(number @ 1..) => Peg::at(number as usize - 1).letter(),
            _ => c,
        };
        let parts = self.field.text().split('/').zip(&self.alternatives);
        let mut lettered = parts.map(|(text, form)| match form {
            Form::Word(_) => text.chars().map(letter).collect(),
            Form::Stacks(..) => text.to_owned(),
        });
        lettered.join("/")
    }

    /// Whether it repeats with `...`, and so says nothing about the number of disks.
    pub fn has_dots(&self) -> bool {
        self.words().any(|word| word.has_dots)
    }

    /// The number of pegs, if the notation shows it.
    pub fn pegs(&self) -> Option<usize> {
        self.listed_pegs().next()
    }

    fn listed_pegs(&self) -> impl Iterator<Item = usize> {
        self.alternatives.iter().filter_map(|form| match form {
            Form::Stacks(_, pegs) => Some(*pegs),
            Form::Word(_) => None,
        })
    }

    /// The number of disks, unless it repeats to any length, as a single peg does.
    pub fn disks(&self) -> Option<usize> {
        self.alternatives.iter().find_map(Form::disks)
    }

    /// The goals that it stands for under these rules.
    pub(crate) fn goals(&self, compiled: &CompiledRules) -> Result<Vec<Goal>, ReadError> {
        let (field, pegs, disks) = (&self.field, compiled.rules.pegs(), compiled.disks);
        if let Some(listed) = self.listed_pegs().find(|&listed| listed != pegs) {
            let cause = format!("this state lists {listed} pegs, but the puzzle has {pegs}");
            let fix = "list every peg, or change --pegs or the rule";
            return Err(field.error(cause, fix));
        }
        if self.is_numbered() && pegs > 9 {
            let cause = format!("digits can name only nine pegs, and the puzzle has {pegs}");
            return Err(field.error(cause, "name the pegs by letters"));
        }
        let forms = &self.alternatives;
        let mut sizes = forms.iter().filter_map(Form::disks);
        if let Some(own) = sizes.find(|&own| own != disks) {
            let cause = format!("this state has {own} disks, but the puzzle has {disks}");
            let fix = "give both states and -n the same size";
            return Err(field.error(cause, fix));
        }
        let goals = forms.iter().map(|form| form.goal(disks)?.fitted(compiled));
        goals.try_collect().map_err(|error| field.blame(&error))
    }

    /// The one state that it stands for under these rules.
    pub(crate) fn state(&self, compiled: &CompiledRules) -> Result<State, ReadError> {
        self.one_state(&self.goals(compiled)?)
    }

    fn one_state(&self, goals: &[Goal]) -> Result<State, ReadError> {
        let only = goals.iter().exactly_one().ok().and_then(Goal::exact);
        let fix = "give each disk one peg, without `_` or `/`";
        only.cloned()
            .ok_or_else(|| self.field.error("this must be a single state", fix))
    }

    /// The goals without any rules, in which a word is as long as it is written.
    fn as_written(&self) -> Result<Vec<Goal>, ReadError> {
        let (field, forms) = (&self.field, self.alternatives.iter());
        if self.has_dots() {
            return Err(field.error("the number of disks is not known", "write the word in full"));
        }
        let goals = forms.map(|form| form.goal(form.disks().unwrap_or(1)));
        goals.try_collect().map_err(|error| field.blame(&error))
    }
}

fn word(field: &Field, written: &str, first_peg: usize) -> Result<Word, ReadError> {
    // Word processors turn three dots into one character.
    let repeated = written.strip_suffix("...").or(written.strip_suffix('…'));
    let repeated = repeated.filter(|word| !word.is_empty());
    let text = repeated.unwrap_or(written);
    let in_digits = text
        .trim_start_matches('_')
        .starts_with(|c: char| c.is_ascii_digit());
    let mut pegs = Vec::new();
    for (at, c) in text.char_indices() {
        let wrong =
            |cause: String, fix: String| field.error_at(&text[at..at + c.len_utf8()], cause, fix);
        let index = match c.to_ascii_uppercase() {
            // A long word may be wrapped, but `3 2 1` is more likely meant as a stack.
            _ if c == '\n' || (is_space(c) && !in_digits) => continue,
            '_' => {
                pegs.push(None);
                continue;
            }
            letter @ 'A'..='Z' if !in_digits => letter as usize - 'A' as usize,
            '0' if in_digits && first_peg == 1 => {
                let fix = "pegs count from 1; give --first-peg 0 to count from 0".into();
                return Err(wrong("there is no peg 0".into(), fix));
            }
            digit @ '0'..='9' if in_digits => digit as usize - '0' as usize - first_peg,
            _ => {
                let cause = format!("{} does not name a peg here", quoted(&c.to_string()));
                let fix = "write a word such as BAA, 211 or AB..., or stacks such as '3 2|1|'";
                return Err(wrong(cause, fix.into()));
            }
        };
        let Some(peg) = Peg::new(index) else {
            let fix = "pegs are A to P at most, as far as --pegs allows".into();
            return Err(wrong(format!("there is no peg {c}"), fix));
        };
        pegs.push(Some(peg));
    }
    if pegs.len() > MAX_DISKS {
        return Err(field.blame(&PuzzleError::TooManyDisks));
    }
    Ok(Word {
        pegs,
        in_digits,
        has_dots: repeated.is_some(),
    })
}

/// The insides of the inner lists of `[[3,2],[1],[]]`.
fn bracketed<'a>(field: &Field, text: &'a str) -> Result<Vec<&'a str>, ReadError> {
    let is_gap = |c| is_space(c) || c == ',';
    let wrong = |at| {
        let fix = "write one list for each peg, such as [[3,2],[1],[]]";
        field.error_at(at, "this is not a list of stacks", fix)
    };
    let inside = text[1..].strip_suffix(']');
    let mut rest = inside.ok_or_else(|| wrong(text))?.trim_matches(is_gap);
    let mut lists = Vec::new();
    while !rest.is_empty() && lists.len() <= MAX_PEGS {
        let list = rest.strip_prefix('[').and_then(|list| list.split_once(']'));
        let (list, after) = list.ok_or_else(|| wrong(rest))?;
        lists.push(list);
        rest = after.trim_start_matches(is_gap);
    }
    Ok(lists)
}

fn stacks(field: &Field, text: &str, lists: &[&str]) -> Result<Form, ReadError> {
    let disk = |word: &str| {
        let (digits, down) = word.strip_suffix('-').map_or((word, false), |d| (d, true));
        let disk = field.number_at(digits, "list disks by number, 1 being the smallest")?;
        Ok::<_, ReadError>((disk, down))
    };
    let stack = |list: &&str| {
        let words = list.split(|c| is_space(c) || matches!(c, ',' | '"'));
        words
            .filter(|word| !word.is_empty())
            .take(MAX_DISKS + 1)
            .map(disk)
            .try_collect()
    };
    let stacks: Vec<_> = lists.iter().map(stack).try_collect()?;
    let state = State::from_faced_stacks(&stacks).map_err(|error| {
        let mut numbers = text.rsplit(|c: char| !c.is_ascii_digit());
        let blamed = match error {
            PuzzleError::DiskRepeated(disk) => numbers.find(|n| whole_number(n) == Some(disk)),
            _ => None,
        };
        field.blame_at(blamed.unwrap_or(text), &error)
    })?;
    Ok(Form::Stacks(state, lists.len()))
}

/// Reads a word such as `BAA` or `211`, or stacks such as `3 2|1|` or `[[3,2],[1],[]]`.
impl FromStr for State {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let written = WrittenState::parse(&Field::option("", text), 1)?;
        written.one_state(&written.as_written()?)
    }
}

/// Reads a state, or a word with `_` for any peg, such as `__C`.
impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let field = Field::option("", text);
        let goals = WrittenState::parse(&field, 1)?.as_written()?;
        let only = goals.into_iter().exactly_one();
        only.map_err(|_| field.error("these are several goals", "read each by itself"))
    }
}
