//! One pass over a text, which joins the three steps of reading.
//!
//! A [`Reading`] takes the lines that the tags keep, and holds the first ones back as a sample for
//! the parser. Its [`Answer`] takes their pieces, and offers each list that ends for the choice.

use super::array::Array;
use super::choose::{Candidate, ListKind, choose};
use super::dialect::Parser;
use super::dialect::drawing::DrawnStates;
use super::grader::Context;
use super::list::{MoveList, unreadable};
use super::locate::{Brackets, Extent, LineLists, Piece, Segment, Tags, announcement};
use super::notes::{BESIDE, Notes, PASSED, QUOTED};
use super::statement::{Role, StatePart};
use super::{GradeError, Report};
use crate::format::ReadError;
use crate::format::text::is_blank;

const SAMPLE_LINES: usize = 256;
const SAMPLE_BYTES: usize = 1 << 16;

const NO_MOVES: &str = "no moves were found";
const UNCLOSED: &str = "no moves were found outside this <think>, which is never closed";

pub struct Reading<'a> {
    tags: Tags,
    /// The first and last line of the text that the tags dropped, before the answer and after it.
    dropped: [Option<(usize, usize)>; 2],
    answer: Answer<'a>,
    /// What came before the `<answer>` that is open, which counts again if that has no moves.
    outside: Option<Outside<'a>>,
    /// The list in the last `<answer>` that has one.
    tagged: Option<MoveList<'a>>,
    last_line: usize,
}

struct Outside<'a> {
    answer: Answer<'a>,
    notes: Notes,
    /// The line of the tag, and whether that is surely more than mentioned.
    tag: (usize, bool),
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
    best: Option<Candidate<'a>>,
    /// The last line that announced the final answer.
    announced: Option<usize>,
    has_text: bool,
    has_prose: bool,
    /// The last line with a list in brackets, and whether words led up to that.
    array_line: usize,
    has_lead: bool,
}

impl<'a> Reading<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self {
            tags: Tags::default(),
            dropped: [None; 2],
            answer: Answer::new(context),
            outside: None,
            tagged: None,
            last_line: 0,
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
        self.last_line = line;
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
            Segment::Text(text, true) if !is_past => self.answer.take_line(text, line),
            Segment::Text(..) => {
                let side = usize::from(is_past || self.answer.has_text);
                self.dropped[side].get_or_insert((line, line)).1 = line;
            }
            Segment::Restart => {
                context.notes.take();
                *self = Self::new(context);
                self.dropped[0] = Some((1, line));
            }
            Segment::Open(stands_alone) => {
                self.close(false, is_thinking);
                self.outside = Some(Outside {
                    answer: std::mem::replace(&mut self.answer, Answer::new(context)),
                    notes: context.notes.replace(Notes::default()),
                    tag: (line, stands_alone),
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
            tag: (line, stands_alone),
        }) = self.outside.take()
        else {
            return;
        };
        let (context, has_text) = (answer.context, self.answer.has_text);
        let (found, has_prose) = std::mem::replace(&mut self.answer, answer).finish();
        let is_meant = is_closed || stands_alone || !is_thinking && !found.is_quoted;
        let has_list =
            found.list.moves() > 0 || found.kind != ListKind::Lines && found.list.lines.is_some();
        if is_meant && has_list || is_closed && stands_alone && has_prose {
            let has_more = self.tagged.replace(found.list).is_some() || self.answer.has_text;
            self.dropped[0] = has_more.then_some((1, line)).or(self.dropped[0]);
            self.answer = Answer::new(context);
        } else {
            self.answer.has_text |= has_text;
            context.notes.replace(notes);
            let cause = "this <answer> has no list of moves, and was passed over";
            context.notes.add_span(cause, (line, self.last_line));
        }
    }

    /// Grades the list that counts.
    pub fn finish(mut self) -> Result<Report, GradeError> {
        self.close(false, self.tags.thinking.is_some());
        let notes = &self.answer.context.notes;
        let is_empty = !self.answer.has_text && self.dropped == [None; 2];
        let mut list = self.tagged.unwrap_or_else(|| self.answer.finish().0.list);
        for lines in self.dropped.into_iter().flatten() {
            let cause = "this is reasoning or lies outside the answer, and was passed over";
            notes.add_span(cause, lines);
        }
        if let Some(line) = self.tags.thinking {
            notes.add("the reasoning that begins here is never closed", line);
        }
        if list.lines.is_none() && !is_empty {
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
            best: None,
            announced: None,
            has_text: false,
            has_prose: false,
            array_line: 0,
            has_lead: false,
        }
    }

    /// The list that counts, and whether there was prose.
    fn finish(mut self) -> (Candidate<'a>, bool) {
        self.read_sample(true);
        let (context, line) = (self.context, self.brackets.last_line);
        std::mem::take(&mut self.brackets).finish(&mut |piece| self.take(piece, line));
        let lines = self.lines.finish();
        let may_quote = lines.moves() == 0 || self.announced.is_some();
        let others = [
            Some(Candidate::new(lines, ListKind::Lines, false)),
            may_quote.then(|| Candidate::new(self.quoted, ListKind::Lines, true)),
            self.best,
        ];
        let mut best = Candidate::new(self.drawn.finish(), ListKind::Drawn, false);
        for other in others.into_iter().flatten() {
            best = choose([best, other], self.announced, context);
        }
        // Among prose, a list without moves is an answer only where no move is needed.
        let is_bare = best.list.moves() == 0 && best.list.lines.is_some();
        if is_bare && self.has_prose && !context.start.is_solution() {
            best.list.fault.get_or_insert(unreadable(NO_MOVES));
        }
        (best, self.has_prose)
    }

    fn take_line(&mut self, text: &str, line: usize) {
        self.has_text = true;
        let Some(sample) = &mut self.sample else {
            return self.scan(text, line);
        };
        sample.push((line, text.into()));
        if sample.len() == SAMPLE_LINES || text.len() > SAMPLE_BYTES {
            self.read_sample(false);
        }
    }

    /// Reads the lines held back. If they have too few moves, another sample follows unless the text `has_ended`.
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
        if let Some(at) = announcement(text).filter(|_| !self.brackets.is_open()) {
            self.scan_brackets(&text[..at], line);
            (text, self.announced) = (&text[at..], Some(line));
        }
        self.scan_brackets(text, line);
    }

    fn scan_brackets(&mut self, text: &str, line: usize) {
        let mut brackets = std::mem::take(&mut self.brackets);
        brackets.scan(text, line, &mut |piece| self.take(piece, line));
        self.brackets = brackets;
    }

    fn take(&mut self, piece: Piece<'_>, line: usize) {
        if !matches!(piece, Piece::Text(_)) {
            self.array_line = line;
        }
        match piece {
            Piece::Text(text) | Piece::Lead(text) if is_blank(text) => {}
            Piece::Text(text) => _ = self.take_text(text, line),
            Piece::Lead(text) => self.has_lead = self.take_text(text, line) >= Role::Remark,
            Piece::Comment(text)
                if !text.contains(|c: char| c.is_alphabetic() || "[(.…".contains(c)) => {}
            Piece::Comment(_) => self.context.notes.add(BESIDE, line),
            Piece::Item(text) => {
                let array = self.array.get_or_insert_with(|| Array::new(self.context));
                array.take(&self.parser.read(text, line), text, line);
            }
            Piece::End(extent) => self.end_array(&extent),
        }
    }

    fn take_text(&mut self, text: &str, line: usize) -> Role {
        let lead = self.lines.lead();
        if let Some(first) = lead.and_then(|lead| self.parser.after_prompt(lead, (line, text))) {
            self.lines.play_after_prompt(&first);
        }
        let statement = self.parser.read(text, line);
        let (role, has_moves) = (statement.role, !statement.moves.is_empty());
        // The final answer does not go on from moves that were quoted before it.
        if self.announced == Some(line) && statement.is_prose && has_moves {
            self.quoted = MoveList::new(self.context);
        }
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
        self.has_prose |= role >= Role::Remark;
        match (has_moves, statement.is_prose) {
            _ if role < Role::Remark => {}
            (true, true) if self.announced != Some(line) => self.context.notes.add(QUOTED, line),
            (false, _) if line != self.array_line => self.context.notes.add(PASSED, line),
            _ => self.context.notes.add(BESIDE, line),
        }
        self.draw(statement.parts, line);
        role
    }

    /// Takes the parts of drawn states, and holds each state against the moves beside it.
    fn draw(&mut self, parts: impl IntoIterator<Item = StatePart>, line: usize) {
        for part in parts {
            let Some(line) = self.drawn.take(part, line) else {
                continue;
            };
            // A list in brackets is whole, so the start may be drawn after it.
            let array = self.best.as_mut().map(|best| &mut best.list);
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
        let (context, has_lead) = (self.context, std::mem::take(&mut self.has_lead));
        let array = self.array.take().unwrap_or_else(|| Array::new(context));
        if array.is_state(extent) {
            let stack = |disks| StatePart::Stack(None, disks);
            let stacks = array.stacks.into_iter().flatten();
            self.draw(stacks.map(stack), extent.lines.0);
        } else if let Some(mut list) = array.end(extent) {
            list.has_lead = has_lead;
            self.best = Some(match self.best.take() {
                Some(best) => choose([best, list], self.announced, context),
                None => list,
            });
        }
    }
}
