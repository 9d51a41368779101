//! One pass over a text, which joins the three steps of reading.
//!
//! A [`Reading`] takes the lines that the tags keep, and holds the first ones back as a sample for
//! the parser. Its [`Answer`] takes their pieces, and offers each list that ends for the choice.

use super::array::Array;
use super::choose::{Candidate, Choice, Claim};
use super::context::Context;
use super::dialect::drawing::DrawnStates;
use super::dialect::{Parser, objection};
use super::list::{MoveList, unreadable};
use super::locate::{Brackets, Ending, Extent, LineLists, Piece, Segment, Tags, announcement};
use super::notes::Notes;
use super::report::Report;
use super::statement::{Role, StatePart};
use crate::search::error::Error;
use crate::text::ReadError;
use crate::text::lines::is_blank;

const SAMPLE_LINES: usize = 256;
const SAMPLE_BYTES: usize = 1 << 16;

const NO_MOVES: &str = "no moves were found";
const UNCLOSED: &str = "no moves were found outside this <think>, which is never closed";

pub struct Reading<'a> {
    tags: Tags,
    /// Whether there is any text, dropped reasoning included.
    has_text: bool,
    answer: Answer<'a>,
    /// The state before the open `<answer>`, restored if that has no moves.
    outside: Option<Outside<'a>>,
    /// The list in the last `<answer>` that has one.
    tagged: Option<MoveList<'a>>,
}

struct Outside<'a> {
    answer: Answer<'a>,
    notes: Notes,
    /// Whether no words precede the tag, so that it is not just mentioned.
    stands_alone: bool,
}

struct Answer<'a> {
    context: &'a Context<'a>,
    sample: Option<Vec<(usize, String)>>,
    brackets: Brackets,
    parser: Parser<'a>,
    array: Option<Array<'a>>,
    lines: LineLists<'a>,
    /// The moves that are quoted inside sentences.
    quoted: MoveList<'a>,
    drawn: DrawnStates<'a>,
    choice: Choice<'a>,
    /// The last line with prose, or 0.
    prose_line: usize,
}

impl<'a> Reading<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            tags: Tags::default(),
            has_text: false,
            answer: Answer::new(context),
            outside: None,
            tagged: None,
        }
    }

    #[inline]
    pub fn take(&mut self, text: &str, line: usize) {
        let answer = &mut self.answer;
        if self.tags.is_keeping()
            && answer.sample.is_none()
            && answer.brackets.is_idle()
            && let Some((stated, Role::Nothing)) = answer.parser.cache.get(text)
        {
            return answer.lines.play(&stated, Role::Nothing, line);
        }
        let mut tags = std::mem::take(&mut self.tags);
        let is_thinking = tags.thinking.is_some();
        tags.split(text, line, |segment| {
            self.follow(segment, is_thinking, line);
        });
        self.tags = tags;
    }

    fn follow(&mut self, segment: Segment<'_>, is_thinking: bool, line: usize) {
        let context = self.answer.context;
        let is_past = self.tagged.is_some() && self.outside.is_none();
        match segment {
            Segment::Text(text, _) if is_blank(text) => {}
            Segment::Text(text, is_kept) => {
                self.has_text = true;
                if is_kept && !is_past {
                    self.answer.take_line(text, line);
                }
            }
            Segment::Restart => {
                context.notes.take();
                *self = Self::new(context);
                self.has_text = true;
            }
            Segment::Open(stands_alone) => {
                self.close(false, is_thinking);
                self.outside = Some(Outside {
                    answer: std::mem::replace(&mut self.answer, Answer::new(context)),
                    notes: context.notes.replace(Notes::default()),
                    stands_alone,
                });
            }
            Segment::Close => self.close(true, is_thinking),
        }
    }

    /// Ends the open `<answer>`, if there is one. A tag that is only mentioned has no effect.
    fn close(&mut self, is_closed: bool, is_thinking: bool) {
        let Some(Outside {
            answer,
            notes,
            stands_alone,
        }) = self.outside.take()
        else {
            return;
        };
        let context = answer.context;
        let (found, has_prose) = std::mem::replace(&mut self.answer, answer).finish();
        let is_meant = is_closed || stands_alone || !is_thinking && found.claim != Claim::Quoted;
        let has_list = found.claim >= Claim::Quoted || found.claim == Claim::Empty;
        if is_meant && has_list || is_closed && stands_alone && has_prose {
            self.tagged = Some(found.list);
            self.answer = Answer::new(context);
        } else {
            context.notes.replace(notes);
        }
    }

    /// Grades the list that counts.
    pub fn finish(mut self) -> Result<Report, Error> {
        self.close(false, self.tags.thinking.is_some());
        let notes = &self.answer.context.notes;
        let mut list = self.tagged.unwrap_or_else(|| self.answer.finish().0.list);
        if let Some(line) = self.tags.thinking {
            notes.add("the reasoning that begins here is never closed", line);
        }
        if list.lines.is_none() && self.has_text {
            list.fault.get_or_insert(match self.tags.thinking {
                Some(line) => ReadError::new(UNCLOSED, "end it with </think>").on_line(line),
                None => unreadable(NO_MOVES),
            });
        }
        list.grade()
    }
}

impl<'a> Answer<'a> {
    fn new(context: &'a Context<'a>) -> Self {
        Self {
            context,
            sample: Some(Vec::new()),
            brackets: Brackets::default(),
            parser: Parser::new(context),
            array: None,
            lines: LineLists::new(context),
            quoted: MoveList::new(context),
            drawn: DrawnStates::new(context),
            choice: Choice::default(),
            prose_line: 0,
        }
    }

    /// The list that counts, and whether there was prose.
    fn finish(mut self) -> (Candidate<'a>, bool) {
        self.read_sample(true);
        let (context, line) = (self.context, self.brackets.last_line);
        std::mem::take(&mut self.brackets).finish(&mut |piece| self.take(piece, line));
        self.end_lines();
        // States drawn among moves are illustrations, and two alone may be the start and the goal.
        let drawn = self.drawn.finish();
        let (first, last) = drawn.lines.unwrap_or_default();
        let is_among = |own: &Candidate| {
            own.list
                .lines
                .is_some_and(|own| own.0 <= last && first <= own.1)
        };
        let mut lists = self
            .choice
            .lists
            .iter()
            .filter(|own| own.claim == Claim::Alone);
        let is_picture = drawn.moves() < 2 || drawn.fault.is_some();
        if !lists.any(|own| is_picture || is_among(own)) {
            self.choice.offer(Candidate::new(drawn, false));
        }
        let (mut best, has_prose) = (self.choice.decide(context), self.prose_line > 0);
        // Among prose, a list without moves is an answer only where no move is needed.
        if best.claim == Claim::Empty && has_prose && !context.start.is_solution() {
            best.list.fault = Some(unreadable(NO_MOVES));
        }
        (best, has_prose)
    }

    /// Ends the lists that are written in lines or quoted in sentences.
    fn end_lines(&mut self) {
        for list in std::mem::replace(&mut self.lines, LineLists::new(self.context)).finish() {
            self.choice.offer(Candidate::new(list, false));
        }
        let quoted = std::mem::replace(&mut self.quoted, MoveList::new(self.context));
        self.choice.offer(Candidate::new(quoted, true));
    }

    fn take_line(&mut self, text: &str, line: usize) {
        let Some(sample) = &mut self.sample else {
            return self.scan(text, line);
        };
        sample.push((line, text.into()));
        if sample.len() == SAMPLE_LINES || text.len() > SAMPLE_BYTES {
            self.read_sample(false);
        }
    }

    /// Reads the sample. With too few moves, starts another unless the text `has_ended`.
    fn read_sample(&mut self, has_ended: bool) {
        let mut sample = self.sample.take().unwrap_or_default();
        match self.parser.learn(&sample) {
            // A list may have just begun.
            Ok(false) if !has_ended => {
                self.sample = Some(sample.split_off(sample.len() - sample.len() / 16));
            }
            learned => self.lines.list.fault = self.lines.list.fault.take().or(learned.err()),
        }
        for (line, text) in &sample {
            self.scan(text, *line);
        }
    }

    fn scan(&mut self, mut text: &str, line: usize) {
        // A template may have brackets of its own.
        if self.context.template.is_some() {
            self.take_text(text, line);
            return;
        }
        if let Some((at, is_final)) = announcement(text).filter(|_| !self.brackets.is_open()) {
            self.scan_brackets(&text[..at], line);
            self.end_lines();
            self.choice.announce(line, is_final);
            text = &text[at..];
        }
        self.scan_brackets(text, line);
    }

    fn scan_brackets(&mut self, text: &str, line: usize) {
        let mut brackets = std::mem::take(&mut self.brackets);
        brackets.scan(text, line, &mut |piece| self.take(piece, line));
        self.brackets = brackets;
    }

    fn take(&mut self, piece: Piece<'_>, line: usize) {
        match piece {
            Piece::Text(text) if is_blank(text) => {}
            Piece::Text(text) => self.take_text(text, line),
            Piece::Comment(text) => {
                if let Some(Array { list, .. }) = &mut self.array {
                    list.objection = list
                        .objection
                        .take()
                        .or_else(|| objection(text, line, true));
                }
            }
            Piece::Item(text) => {
                let array = self.array.get_or_insert_with(|| Array::new(self.context));
                array.take(&self.parser.read(text, line), text, line);
            }
            Piece::End(extent) => self.end_array(&extent),
        }
    }

    fn take_text(&mut self, text: &str, line: usize) {
        let lead = self.lines.lead();
        if let Some(first) = lead.and_then(|lead| self.parser.after_prompt(lead, (line, text))) {
            self.lines.play_after_prompt(&first);
        }
        let statement = self.parser.read(text, line);
        let (role, has_moves) = (statement.role, !statement.moves.is_empty());
        for stated in &statement.moves {
            if statement.is_prose {
                self.quoted.play(stated, line);
            } else {
                self.lines.play(stated, role, line);
            }
        }
        if statement.is_prose || !has_moves && statement.parts.is_empty() {
            self.lines.pass(role, text, line);
        }
        if role >= Role::Summary && !has_moves && self.quoted.omission.is_none() {
            self.quoted.omission = Some(unreadable("this may stand for moves").on_line(line));
        }
        if role >= Role::Remark {
            self.take_remark(text, line, has_moves && !statement.is_prose);
        }
        for list in self.lines.ended.drain(..) {
            self.choice.offer(Candidate::new(list, false));
        }
        self.draw(statement.parts, line);
    }

    /// Checks whether a remark retracts the moves on its line or just before it.
    fn take_remark(&mut self, text: &str, line: usize, is_beside: bool) {
        let prose_line = std::mem::replace(&mut self.prose_line, line);
        let end = |list: &MoveList| {
            list.lines
                .filter(|_| list.moves() > 0)
                .map_or(0, |own| own.1)
        };
        let ended = self.choice.lists.iter_mut().map(|own| &mut own.list);
        let ended = ended
            .max_by_key(|own| end(own))
            .filter(|own| end(own) > end(&self.lines.list));
        let last_move = ended.as_deref().map_or(end(&self.lines.list), end);
        if last_move >= prose_line.max(1)
            && let Some(error) = objection(text, line, is_beside || last_move == line)
        {
            for list in ended.map_or_else(|| self.lines.all().collect(), |list| vec![list]) {
                list.objection.get_or_insert_with(|| error.clone());
            }
        }
    }

    /// Takes the parts of drawn states, and compares each state with the moves so far.
    fn draw(&mut self, parts: impl IntoIterator<Item = StatePart>, line: usize) {
        for part in parts {
            let Some(line) = self.drawn.take(part, line) else {
                continue;
            };
            // A list in brackets is whole, so the start may be drawn after it.
            let array = self.choice.lists.last_mut().map(|last| &mut last.list);
            let array = array.filter(|_| !self.drawn.shows(&self.context.start.board));
            for list in self.lines.all().chain(array) {
                let legal = list
                    .attempts()
                    .filter(|own| own.is_legal() && own.moves > 0);
                if legal.map(|own| self.drawn.shows(&own.board)).max() == Some(false) {
                    let cause = "the state drawn here contradicts the moves, which were graded";
                    list.notes.add(cause, line);
                }
            }
        }
    }

    fn end_array(&mut self, extent: &Extent) {
        let array = self
            .array
            .take()
            .unwrap_or_else(|| Array::new(self.context));
        // The rest of a broken list is read line by line, and lacks its first moves.
        if extent.ending == Ending::Broken && !extent.is_labelled && !extent.is_quoted {
            self.lines.pass(Role::Summary, "", extent.lines.1);
        }
        if array.is_state(extent) {
            let stack = |disks| StatePart::Stack(None, disks);
            let stacks = array.stacks.into_iter().flatten();
            self.draw(stacks.map(stack), extent.lines.0);
        } else if let Some(list) = array.end(extent) {
            self.choice.offer(list);
        }
    }
}
