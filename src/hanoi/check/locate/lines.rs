//! Lists that are written line by line, among prose.
//!
//! Headings and prose do not end a list. Where there is a [`Sign`] that a new one may begin,
//! [`LineLists`] follows both the old list and a [`Restart`]. It ends the old one if the moves begin
//! from the start state rather than go on from where it stood.

use super::gap::{Gap, PassedLine, join};
use crate::hanoi::check::context::Context;
use crate::hanoi::check::list::MoveList;
use crate::hanoi::check::statement::{Role, StatedMove};
use crate::text::ReadError;

/// The most restarts that are followed at once.
const MAX_RESTARTS: usize = 8;
/// A longer list is not copied at every weak sign, unless it is a solution.
const MAX_COPIED: u64 = 4096;

pub struct LineLists<'a> {
    context: &'a Context<'a>,
    pub list: MoveList<'a>,
    /// Earlier lists, until the caller takes them.
    pub ended: Vec<MoveList<'a>>,
    /// The undecided restarts, earliest first.
    restarts: Vec<Restart<'a>>,
    gap: Option<Box<Gap>>,
    /// The sign from a horizontal rule, code fence or label since the last move.
    divider: Option<Sign>,
    /// The last number on its own, with its line.
    count: Option<(usize, usize)>,
    /// How many lines apart the last two moves were.
    spacing: usize,
}

/// The moves from a sign on, as a list of their own.
struct Restart<'a> {
    list: MoveList<'a>,
    sign: Sign,
    /// How many of the moves are legal as part of an earlier list.
    onward: u64,
    /// The list as it stood at the sign, unless that is too long or only a title.
    before: Option<MoveList<'a>>,
    /// Whether words set these moves apart from a list that had reached the goal or was taken back.
    is_aside: bool,
    /// Whether any words stand between the goal and these moves.
    follows_words: bool,
}

/// Why a new list may begin, weakest reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// Prose, a horizontal rule or an empty line.
    Break,
    Wording,
    /// The notation changes, or a label such as `Answer:` comes first.
    Notation,
    /// The move before came after words that may have been a title.
    Prompt,
    /// The numbering starts again, or the only move so far may have been a title.
    Numbering,
    Header,
}

impl<'a> LineLists<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            list: MoveList::new(context),
            ended: Vec::new(),
            restarts: Vec::new(),
            gap: None,
            divider: None,
            count: None,
            spacing: 1,
        }
    }

    /// The list and each of its restarts.
    pub fn all(&mut self) -> impl Iterator<Item = &mut MoveList<'a>> {
        let restarts = self.restarts.iter_mut().map(|new| &mut new.list);
        restarts.chain([&mut self.list])
    }

    /// The line before the first move, if no move has come yet.
    pub fn lead(&self) -> Option<(usize, &str)> {
        let gap = self.gap.as_ref().filter(|_| self.list.moves() == 0)?;
        (gap.last.role >= Role::Remark).then_some((gap.last.line, &gap.last.text))
    }

    /// Takes a line that has no moves of its own.
    pub fn pass(&mut self, role: Role, text: &str, line: usize) {
        if role <= Role::Label {
            let is_label = role == Role::Label;
            let sign = if is_label {
                Sign::Notation
            } else {
                Sign::Break
            };
            self.divider = self.divider.max(Some(sign));
            return;
        }
        let text = text[..text.floor_char_boundary(1000)].into();
        let passed = PassedLine { role, line, text };
        let gap = self.gap.get_or_insert_with(|| Gap::new(&passed));
        match role {
            Role::Header => gap.header = Some(line),
            Role::Count(count) => self.count = Some((count, line)),
            _ => {}
        }
        if role > gap.worst.role {
            gap.worst = passed.clone();
        }
        gap.last = passed;
    }

    /// Takes the move at the end of the [`lead`](Self::lead), which may also be a title.
    pub fn play_after_prompt(&mut self, stated: &StatedMove) {
        let PassedLine { role, line, .. } = self.gap.take().expect("there is a lead").last;
        let cause = "the words before the move were taken for a prompt";
        self.list.notes.add(cause, line);
        self.list.play(stated, line);
        let is_title = role <= Role::Mention;
        self.restart(
            if is_title { Sign::Prompt } else { Sign::Break },
            false,
            false,
        );
    }

    /// Takes a move, and the `role` of the rest of its line.
    #[inline]
    pub fn play(&mut self, stated: &StatedMove, role: Role, line: usize) {
        let style = |own: &StatedMove| (own.notation, own.wording, own.disk.is_some());
        let is_like = |own: StatedMove| style(&own) == style(stated) && stated.follows(&own);
        let is_like = self.list.previous.is_some_and(is_like);
        let label = stated.is_labelled.then_some(Sign::Notation);
        let (gap, mut divider) = (self.gap.take(), self.divider.take().max(label));
        // In double-spaced text, an empty line is not a divider.
        let spacing = self.list.lines.map_or(1, |lines| line - lines.1);
        if gap.is_some() || spacing > self.spacing {
            divider = divider.max(Some(Sign::Break));
        }
        self.spacing = if gap.is_some() { 1 } else { spacing.max(1) };
        if is_like && divider.is_none() && self.restarts.is_empty() {
            return self.list.play(stated, line);
        }
        if (!is_like || divider.is_some())
            && let Some(sign) = self.sign(gap.as_deref(), divider, stated, line)
        {
            let prose = role.max(gap.as_ref().map_or(role, |gap| gap.worst.role));
            let is_aside = prose >= Role::Summary
                || prose >= Role::Remark && !is_like
                || self.list.objection.is_some();
            let follows_words = prose >= Role::Remark && self.list.is_solution();
            self.restart(sign, is_aside, follows_words);
        }
        let mut goes_on = join(&mut self.list, gap.as_deref(), stated, line);
        for new in &mut self.restarts {
            new.onward += u64::from(goes_on);
            goes_on |= join(&mut new.list, gap.as_deref(), stated, line);
        }
    }

    /// The sign before a move that comes after a divider, or is not like the one before.
    fn sign(
        &self,
        gap: Option<&Gap>,
        divider: Option<Sign>,
        next: &StatedMove,
        line: usize,
    ) -> Option<Sign> {
        let newest = self.restarts.last().map_or(&self.list, |new| &new.list);
        let (last, is_divided) = (newest.previous?, divider.is_some());
        let starts_again = next.step == Some(1) && (is_divided || last.step != Some(1));
        let is_unlike = starts_again || last.notation != next.notation;
        // `From A to C` may be the whole task.
        let may_be_title = self.list.moves() == 1 && last.disk.or(last.step).is_none();
        match gap {
            _ if next.step.is_some() && next.follows(&last) => None,
            _ if !starts_again && self.list.lines?.1 == line => None,
            Some(gap) if gap.header.is_some() => Some(Sign::Header),
            _ if is_divided && starts_again => Some(Sign::Numbering),
            _ if may_be_title && (is_unlike || next.disk.is_some()) => Some(Sign::Numbering),
            _ if is_unlike => Some(Sign::Notation),
            _ if !is_divided => newest.is_solution().then_some(Sign::Break),
            _ if last.wording != next.wording => divider.max(Some(Sign::Wording)),
            _ => divider,
        }
    }

    /// Starts reading the next moves as a possible new list too.
    ///
    /// `is_aside` says whether they are set apart from the moves before.
    fn restart(&mut self, sign: Sign, is_aside: bool, follows_words: bool) {
        let is_full = self.restarts.len() == MAX_RESTARTS;
        let is_done = self.list.is_solution();
        self.settle(|new| {
            let has_gone_on = is_done && new.onward == new.list.moves();
            is_full || has_gone_on || !new.list.is_legal() || new.list.is_solution()
        });
        let (list, is_first) = (&self.list, self.restarts.is_empty());
        let is_done = is_first && list.is_solution();
        let is_title = list.moves() == 1
            && (sign == Sign::Prompt
                || list
                    .previous
                    .is_some_and(|own| own.disk.or(own.step).is_none()));
        let is_kept = is_done || !is_title && (list.moves() <= MAX_COPIED || sign > Sign::Notation);
        self.restarts.push(Restart {
            list: MoveList::new(self.context),
            // A new list is more likely once the goal is reached.
            sign: match sign {
                Sign::Break | Sign::Wording if is_done => Sign::Notation,
                Sign::Numbering if is_done => Sign::Header,
                _ => sign,
            },
            onward: 0,
            before: is_kept.then(|| list.clone()),
            is_aside: is_aside && (is_done || list.objection.is_some()),
            follows_words,
        });
    }

    /// Decides for each restart that `is_over` whether it is a new list.
    fn settle(&mut self, is_over: impl Fn(&Restart) -> bool) {
        for new in std::mem::take(&mut self.restarts) {
            if is_over(&new) {
                self.decide(new);
            } else {
                self.restarts.push(new);
            }
        }
    }

    fn decide(&mut self, new: Restart<'a>) {
        let (sign, anew, onward) = (new.sign, new.list.legal_moves(), new.onward);
        // Some moves from the middle of a solution fit the start by chance.
        let is_sure = sign > Sign::Notation || sign == Sign::Notation && anew > 2;
        let is_further = anew > onward && (is_sure || new.list.is_solution());
        let begins_anew = new.follows_words && anew > onward && new.list.moves() > 1;
        let is_apart = (new.is_aside || begins_anew) && !self.list.is_legal();
        // A solved list skips moves whose notation could also show stacks.
        let is_left_out = anew > onward && new.list.moves() > 1 && self.list.is_solution();
        let [first, line] = [&self.list, &new.list].map(|list| list.lines.unwrap_or_default().0);
        let is_lost = new.before.is_none() && self.list.moves() > MAX_COPIED;
        if is_further && (sign == Sign::Break && !is_apart || is_lost) || !is_further && is_left_out
        {
            let cause = format!(
                "this may be a title or a draft, as the moves from line {line} on start anew"
            );
            let fix = "put the answer between <answer> and </answer>";
            self.list.refuse(ReadError::new(cause, fix), first);
        } else if is_further || is_apart && !is_lost || onward == 0 && sign == Sign::Header {
            self.ended.extend(new.before);
            self.list = new.list;
            self.restarts.clear();
        } else if anew > onward || sign >= Sign::Numbering {
            let cause = "a new list may begin here, but it was read as going on";
            self.all().for_each(|list| list.notes.add(cause, line));
        }
    }

    /// All the lists that have not been taken.
    pub fn finish(mut self) -> Vec<MoveList<'a>> {
        self.settle(|_| true);
        let mut list = self.list;
        match (self.gap, list.previous) {
            (Some(gap), Some(previous)) => {
                gap.first.blame(&mut list, previous.notation);
                gap.first.expect_no_step(
                    &mut list,
                    previous.step.and_then(|step| step.checked_add(1)),
                );
            }
            (Some(gap), None) if gap.worst.role >= Role::Summary => {
                list.refuse(gap.worst.error(), gap.worst.line);
                if matches!(gap.worst.role, Role::Garbled(_)) {
                    list.cover(gap.worst.line);
                }
            }
            (Some(gap), None) => list.lines = gap.header.map(|line| (line, line)),
            (None, _) => {}
        }
        if let Some((count, line)) = self.count {
            let (lines, moves) = (*list.lines.get_or_insert((line, line)), list.moves());
            let is_their_count = count as u64 == moves && !(lines.0 + 1..lines.1).contains(&line);
            if !is_their_count && list.previous.is_none_or(|own| own.notation.is_bare()) {
                let cause = format!("the count is {count}, but the moves number {moves}");
                list.refuse(ReadError::new(cause, "correct it, or leave it out"), line);
                list.lines.take_if(|_| moves == 0);
            }
        }
        self.ended.push(list);
        self.ended
    }
}
