//! The grammar of moves in English and Italian prose, and in shorthand.
//!
//! It is a parsing expression grammar over tokens. A line is a drawn state, or moves with labels
//! before them and a remark after them, or else prose, which is judged by how much it is like a move.

#![expect(clippy::too_many_arguments, reason = "`peg` adds its own to each rule")]

use std::ops::Range;

use super::drawing::is_state;
use crate::hanoi::check::statement::{Label, Notation, Role, StatePart, StatedMove, Statement};
use crate::hanoi::check::token::Lexicon;
#[allow(clippy::enum_glob_use, reason = "they are the grammar's terminals")]
use crate::hanoi::check::token::Token::{self, *};

/// The most words and marks in a line, unless it is part of a list in brackets.
const MAX_TOKENS: usize = 1_000_000;

const UNREAD: &str = "this looks like a move, but cannot be read as one";
const TOO_LONG: &str = "the line has over a million words and marks";

pub fn read(text: &str, lexicon: &Lexicon) -> Statement {
    let (tokens, spans): (Vec<_>, Vec<_>) = lexicon.tokens(text).take(MAX_TOKENS).unzip();
    match tokens[..] {
        // A code fence may name its language.
        [Word] if text.trim_start().starts_with("```") => Statement::default(),
        _ if tokens.len() == MAX_TOKENS => Statement::new([], Role::Garbled(TOO_LONG)),
        _ => line::statement(&tokens, lexicon, &tokens, &spans)
            .unwrap_or_else(|_| prose([], Role::Garbled(UNREAD))),
    }
}

fn prose(quoted: impl IntoIterator<Item = StatedMove>, role: Role) -> Statement {
    Statement {
        is_prose: true,
        ..Statement::new(quoted, role)
    }
}

/// A line of moves. Words that the grammar skipped `among` them are a remark.
fn with_moves(moves: Vec<StatedMove>, among: &[Token], mut rest: Statement) -> Statement {
    let is_skipped = |pair: &[Token]| match pair {
        [Letter(_) | Number(_), Parenthesis] => moves[0].notation == Notation::Sentence,
        _ => matches!(pair[0], Word | Qualifier | Objection | Plural | Task),
    };
    if among.windows(2).any(is_skipped) {
        rest.role = Role::Remark;
    }
    rest.moves = moves.into();
    rest.moves[0].is_labelled = among.windows(2).any(|pair| pair == [Moves, Colon]);
    rest
}

fn worded(disk: Option<usize>, pegs: [Label; 2]) -> StatedMove {
    StatedMove::new(disk, pegs, Notation::Sentence)
}

fn is_number(label: Label) -> bool {
    matches!(label, Label::Number(_))
}

fn only_if<T>(holds: bool, value: T) -> Result<T, &'static str> {
    if holds { Ok(value) } else { Err("") }
}

/// Attaches the leading number to a move. `may_be_disk` holds for `2: A -> C`, not `2. A -> C`.
fn numbered(mut stated: StatedMove, number: Option<(usize, bool)>) -> StatedMove {
    match number {
        Some((disk, true)) if stated.disk.is_none() => {
            (stated.disk, stated.may_be_step) = (Some(disk), true);
        }
        Some((step, _)) => (stated.step, stated.may_be_step) = (Some(step), false),
        None => {}
    }
    stated
}

peg::parser! {
    grammar line(lexicon: &Lexicon, tokens: &[Token], spans: &[Range<usize>]) for [Token] {
        pub rule statement() -> Statement
            = count:number() end() { Statement::new([], Role::Count(count)) }
            / title() { prose([], Role::Mention) }
            / state()
            / !subject() start:position!() moves:moves() stop:position!() !([Close]? [Copula]) rest:rest()
                { with_moves(moves, &tokens[start..stop], rest) }
            / role:&role() moves:quotation() { prose(moves, role.max(Role::Mention)) }
            / role:&role() [_]* { prose([], role) }

        // Words and values.
        rule end() = ![_]
        rule has<T>(part: rule<T>) = &((!part() [_])* part())
        rule number() -> usize = [Number(number)] { number }
        rule label() -> Label = token:[_] {? lexicon.label(token).ok_or("") }
        rule verb() = [Verb | Gerund | Muovi]
        rule from() = [From | Letters(3, 0)]
        rule to() = [To | Arrow | Letters(0, 3)]
        rule open() = [Bracket | Parenthesis]
        rule stop() = [Comma | Semicolon | Dot | Dash | Bar | Close | Mark]
        rule aside() = [Parenthesis] [^ Close]*<,100> [Close]
        rule gap()
            = (verb() / [Moves | Filler | Qualifier | Comma | Colon | Dash | Bar] / aside())*<,16>
        rule peg() -> Label
            = [Filler | Qualifier | Peg | Colon]*<,8> peg:label() ([Peg] !label())? { peg }
        rule letters() -> [Label; 2] = [Letters(a, b)] {?
            let [a, b] = [a, b].map(|letter| lexicon.label(Letter(letter.into())).ok_or(""));
            Ok([a?, b?])
        }

        // One move.
        rule one() -> StatedMove
            = short() / sentence() / tuple() / bare()
            / pegs:arrow() { StatedMove::new(None, pegs, Notation::Arrow) }
        rule short() -> StatedMove
            = disk:number() [Joint] pegs:letters()
                { StatedMove::new(Some(disk), pegs, Notation::Short) }
        rule sentence() -> StatedMove
            = first:&[Verb | Gerund | Muovi | Disk | From | Size(_)] stated:clause()
                disk:(disk:key(<[Disk]>) {? only_if(stated.disk.is_none(), disk) })?
                step:key(<[Step]>)? {
                let disk = stated.disk.or(disk);
                let is_homework = first == Muovi && disk.is_none();
                let notation = if is_homework { Notation::Homework } else { Notation::Sentence };
                StatedMove { step, disk, notation, ..stated }
            }
        rule key(name: rule<Token>) -> usize = [Comma] name() [Colon] value:number() { value }
        rule clause() -> StatedMove
            = verb() stated:(tuple() / bare()) { stated }
            / gap() disk:disk() gap() pegs:pegs() { worded(disk, pegs) }
            / gap() disk:number() pegs:pegs()
                { StatedMove { may_be_step: true, ..worded(Some(disk), pegs) } }
            / gap() pegs:pegs() { worded(None, pegs) }
            / gap() from() a:peg() gap() disk:disk() gap() to() b:peg() { worded(disk, [a, b]) }
        rule disk() -> Option<usize>
            = [Size(size)] [Disk]? [Number(number) if number == size]? { Some(size) }
            / [Disk] [Filler | Colon]*<,4> ([Letter(13)] [Dot | Mark]?)? disk:number()? { disk }
        rule pegs() -> [Label; 2]
            = route() / arrow()
            / stated:(tuple() / bare()) {? only_if(stated.disk.is_none(), stated.pegs) }
        rule route() -> [Label; 2]
            = from() a:peg() gap() (to() / [On | SmallA | Letter(0)]) b:peg() { [a, b] }
            / to() b:peg() gap() from() a:peg() { [a, b] }
        rule arrow() -> [Label; 2]
            = pegs:letters() &pause() { pegs }
            // In `move 1 to peg 3`, the first number may be a disk.
            / !(number() [To] [Peg]) [Peg]? a:label() b:(to() b:peg() { b } / [Dash] b:label() { b }) &pause()
                {? only_if(is_number(a) == is_number(b), [a, b]) }
        rule tuple() -> StatedMove = open() stated:values(Notation::Tuple) [Close] { stated }
        rule bare() -> StatedMove
            = stated:values(Notation::Triple) !([Bar | Close] / [Dash] label()) &pause()
                { StatedMove { may_be_step: stated.disk.is_some(), ..stated } }
        // All values must have the same separator, so `1 2, 1 3` is two moves.
        rule values(triple: Notation) -> StatedMove
            = first:&[_] all:(label() **<2,4> [Comma] / label() **<2,4> [Semicolon] / label()*<2,4>)
                {? match (first, &all[..]) {
                    (_, &[a, b]) => Ok(StatedMove::new(None, [a, b], Notation::Pair)),
                    (Number(disk), &[_, a, b]) => Ok(StatedMove::new(Some(disk), [a, b], triple)),
                    _ => Err(""),
                } }
        // The move stands alone, and is not the subject of a sentence.
        rule pause()
            = end() / stop() / open() / [Comment | Filler | Qualifier | Letters(..)]
            / [_] [To | Arrow | Dash]

        // A line of moves.
        rule moves() -> Vec<StatedMove> = item() ++ (!(stop()* groups() stop()* end()) (!tuple() !step() aside())*)
        rule item() -> StatedMove
            = numbers:(!one() number:lead() { number })*<,32> stated:one()
                { numbered(stated, numbers.into_iter().flatten().last()) }
        // A number, a bullet or a linking word, which may be the English `I` or the Italian `e`.
        rule lead() -> Option<(usize, bool)>
            // A stamp such as `12:00:01` or `1/3` is neither a disk nor a valid step number.
            = ([Step] / verb())? number() (glue() !one() number())+ { Some((usize::MAX, false)) }
            / number:step() { Some(number) }
            / (stop() / [Colon | Joint | Arrow | Filler | Qualifier | Moves | Letter(4 | 8)]
                / open() (!(open() / label()) / &(short() / arrow() / step()))) { None }
        rule glue() = at:position!() [Dot | Colon | Mark] &[_]
            {? only_if(spans[at - 1].end + 1 == spans[at + 1].start, ()) }
        rule step() -> (usize, bool)
            = [Step] [Colon]? step:number() { (step, false) }
            / verb()? open()? step:number() &[Close | Dot] { (step, false) }
            / verb() step:number() &[Colon | Joint | Dash | Bar] { (step, false) }
            / step:number() &[^ Number(_) | To | Arrow | Plural | Task | Moves | Comma | Semicolon]
                !([Disk] [From]) { (step, true) }
        // What follows the moves must neither add one nor take one back.
        rule rest() -> Statement
            = stop()* end() { Statement::default() }
            / state()
            / !(stop()? label()+ end()) (aside() / !change() [^ Comment])* ([Comment] [_]*)? end()
                { Statement::new([], Role::Remark) }
        rule change()
            = [Objection] / target() !([Colon] [_] / [Bracket]) / from() peg()
            / label() [Arrow] end() / number() [Joint]

        // Drawn states: `A: [2] B: [1] C: []`, one peg of that, or `[[2], [1], []]`.
        rule state() -> Statement
            = (!stack() !groups() (stop() / [Word | Filler | Moves | Colon | Arrow | Objection]))*
                stacks:(stack() ++ (stop()?) / groups()) stop()* end()
                { Statement { parts: stacks, ..Statement::default() } }
        rule stack() -> StatePart
            = ([Peg] / !number()) peg:label() ([Colon] / &open())
                disks:(group() / (disk:number() [Comma]? { disk })*)
                {? only_if(peg.is_among(lexicon.pegs), StatePart::Stack(Some(peg), disks)) }
        rule group() -> Vec<usize> = open() disks:number() ** ([Comma]?) [Close] { disks }
        rule groups() -> Vec<StatePart> = (open() &open())? all:group() **<2,16> ([Comma | Bar]?) {?
            let is_state = is_state(&all, lexicon.pegs);
            only_if(is_state, all.into_iter().map(|disks| StatePart::Stack(None, disks)).collect())
        }

        // Prose.
        rule subject() = &([Gerund] disk() gap() pegs() [Word | Moves] / [Step] number() [Moves])
        rule title() = ([Filler]* [Moves] route() [Dot | Colon]? / route() [Colon]) end()
        // Moves inside a sentence. Two pegs alone are as likely to be the whole task.
        rule quotation() -> Vec<StatedMove>
            = (!quoted() !(from() peg()) [^ Objection | Comment])*<,64> moves:quoted() { moves }
        rule quoted() -> Vec<StatedMove> = moves:moves() (!change() [_])* end()
            {? only_if(!moves[0].notation.is_bare() && (moves[0].disk.is_some() || moves.len() > 1), moves) }
        rule role() -> Role
            = [Comment] role:(has_values() { Role::Mention } / { Role::Remark }) { role }
            / (stop() / open() / [Colon | Filler])* end() { Role::Nothing }
            / (stop() / open() / [Colon | Moves | Filler])* end() { Role::Label }
            / [Verb] number() end() { Role::Remark }
            / heading() { Role::Mention }
            / order() has_disk() !(many() / subject() / has(<[Copula]>)) { Role::Garbled(UNREAD) }
            / fragment() { Role::Fragment(UNREAD) }
            / (order() / has_route() / has_disk() has(<target()>) / lead()* [Ellipsis]) { Role::Summary }
            / !many() has(<number()>) ([^ Letter(_) | Colon]* [Letter(peg) if peg < lexicon.pegs])*<2>
                { Role::Summary }
            / has_values() { Role::Mention }
            / { Role::Remark }
        rule heading()
            = !(has_disk() has_route())
                ((order() / has_route()) has(<[Colon] end()>) / !order() many() has_route())
        // `Move count: 7` is not a command.
        rule order()
            = &(lead()* verb() !has(<[Bar]>)
                (has_disk() / has(<[To | From | Arrow]>) / !has(<[Colon]>)))
        rule many() = has(<[Plural | Task]>) / !has_disk() has(<[Peg] [From | Word]>)
        rule has_values()
            = has(<[Letter(_) | Letters(..) | Name(_)]>) / &(([^ Number(_)]* number())*<2>)
        rule has_disk() = has(<[Disk] number()>)
        rule has_route()
            = has(<from() peg()>) / has(<!number() label() target()>)
            / has(<[Arrow] [Letter(_)] end()>) / has(<number() to() [Peg]? number()>)
            / has(<number() [Joint]>)
        rule target() -> Label = to() !([SmallA] [Word | Qualifier | Peg | Filler]) peg:peg() { peg }
        // The parts of a move and hardly anything else, but not a lone number or a state.
        rule fragment()
            = &(lead()* [Disk] (has(<[Arrow]>) / has(<[To]>) !has(<[Word]>)))
            / &(number() [Colon] [_] end())
            / !(lead() stop()? [Colon]? end()) !formula() (has(<label()>) / has(<[Letters(..)]>))
                !has(<[Colon | Close] [Comma]? open()>) !has(<[Letter(_)] [Colon | Objection]>) !(label()*<3,> end())
                !has(<[Word | Filler | Plural | Task | Moves | Copula | Step | Peg | Bar]>)
        rule formula()
            = has(<[Letter(_)] aside() [Colon]>) / has(<[_] number() [Colon] number() stop()* end()>)
    }
}
