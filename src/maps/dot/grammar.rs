//! The syntax of DOT, as <https://graphviz.org/doc/info/lang.html> gives it.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::text::lines::is_space;

/// This keeps the recursion shallow.
pub const MAX_DEPTH: usize = 64;
pub const TOO_DEEP: &str = "fewer subgraphs";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Bare,
    Quoted,
    Html,
}

pub struct Id<'a> {
    /// Without its quotes. Of the escapes, only `\"` and a broken line are resolved.
    pub text: Cow<'a, str>,
    pub quoting: Quoting,
    pub span: Range<usize>,
}

pub struct Attribute<'a> {
    pub key: Id<'a>,
    pub value: Id<'a>,
}

pub struct Header {
    pub is_strict: bool,
    pub is_directed: bool,
}

pub enum Statement<'a> {
    Graph(Vec<Attribute<'a>>),
    NodeDefaults(Vec<Attribute<'a>>),
    EdgeDefaults(Vec<Attribute<'a>>),
    /// Edges from each group to the next, or with one group, its nodes.
    Chain(Vec<Group<'a>>, Vec<Attribute<'a>>),
}

pub enum Group<'a> {
    Nodes(SmallVec<[Id<'a>; 1]>),
    Subgraph(Option<Id<'a>>, Vec<Statement<'a>>),
}

peg::parser! {
    pub grammar dot() for str {
        /// Hands each statement to `take` with its end, so that a large graph is never held as a tree.
        pub rule graph(take: &dyn Fn(&Header, Statement<'input>, usize))
            = _ header:header() (id() _)? "{" _
              (own:statement(header.is_directed, 0) end:position!() { take(&header, own, end) })* "}" _ (";" _)?

        #[no_eof]
        pub rule header() -> Header = _ is_strict:(keyword("strict") { true } / { false })
            is_directed:(keyword("digraph") { true } / keyword("graph") { false }) {
                Header { is_strict, is_directed }
            }

        rule statement(directed: bool, depth: usize) -> Statement<'input> = own:(
              keyword("graph") all:attributes() { Statement::Graph(all) }
            / keyword("node") all:attributes() { Statement::NodeDefaults(all) }
            / keyword("edge") all:attributes() { Statement::EdgeDefaults(all) }
            / one:attribute() _ { Statement::Graph(vec![one]) }
            / groups:(group(directed, depth) ++ arrow(directed)) all:attributes()? {
                Statement::Chain(groups, all.unwrap_or_default())
            }
        ) (";" _)* { own }

        rule arrow(directed: bool) = (only_if(directed) "->" / only_if(!directed) "--") _

        rule group(directed: bool, depth: usize) -> Group<'input>
            = first:node() others:("," _ other:node() { other })* {
                let mut nodes: SmallVec<_> = smallvec![first];
                nodes.extend(others);
                Group::Nodes(nodes)
            }
            / name:(keyword("subgraph") name:id()? _ { name })? "{" _ shallow(depth)
              all:statement(directed, depth + 1)* "}" _ { Group::Subgraph(name.flatten(), all) }

        // A port says only where an edge is drawn.
        rule node() -> Id<'input> = name:id() _ (":" _ id() _)*<0,2> { name }

        rule attributes() -> Vec<Attribute<'input>>
            = "[" _ all:(one:attribute() _ ([',' | ';'] _)? ("]" _ "[" _)* { one })* "]" _ { all }

        #[no_eof]
        pub rule attribute() -> Attribute<'input> = key:id() _ "=" _ value:value() { Attribute { key, value } }

        // Programs write `1e-5` without the quotes that Graphviz wants.
        rule value() -> Id<'input>
            = start:position!() text:$(numeral() ['e' | 'E'] ['+' | '-']? digit()+) !letter() {
                Id { text: text.into(), quoting: Quoting::Bare, span: start..start + text.len() }
            }
            / id()

        rule id() -> Id<'input> = start:position!() own:(
              text:word() {? if is_keyword(text) { Err("a name") } else { Ok((text.into(), Quoting::Bare)) } }
            / text:$(numeral()) !(letter() / ".") { (text.into(), Quoting::Bare) }
            / first:string() more:(_ "+" _ next:string() { next })* {
                (more.into_iter().fold(first, |all, next| all + next), Quoting::Quoted)
            }
            / "<" text:$(html(0)*) ">" { (text.into(), Quoting::Html) }
        ) end:position!() { Id { text: own.0, quoting: own.1, span: start..end } }

        rule string() -> Cow<'input, str> = "\"" text:$(("\\" [_] / [^ '"'])*) "\"" { unescaped(text) }
        rule html(depth: usize) = [^ '<' | '>'] / "<" shallow(depth) html(depth + 1)* ">"
        rule numeral() = "-"? ("." digit()+ / digit()+ ("." digit()*)?)
        rule word() -> &'input str = $([c if is_letter(c)] [c if is_letter(c) || c.is_ascii_digit()]*)
        rule keyword(own: &'static str) = text:$(['a'..='z' | 'A'..='Z']*<4,>) !(letter() / digit()) _
            {? if text.eq_ignore_ascii_case(own) { Ok(()) } else { Err(own) } }
        rule letter() = [c if is_letter(c)]
        rule digit() = ['0'..='9']
        rule only_if(holds: bool) = {? if holds { Ok(()) } else { Err("") } }
        rule shallow(depth: usize) = {? if depth < MAX_DEPTH { Ok(()) } else { Err(TOO_DEEP) } }
        rule _() = quiet! { ([c if is_space(c)] / ("//" / "#") [^ '\n']* / "/*" (!"*/" [_])* "*/")* }
    }
}

#[inline]
fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || c == '_' || !c.is_ascii() && !is_space(c)
}

fn is_keyword(word: &str) -> bool {
    let keywords = ["node", "edge", "graph", "digraph", "subgraph", "strict"];
    keywords.iter().any(|own| own.eq_ignore_ascii_case(word))
}

fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut pieces = text
        .split(r"\\")
        .map(|piece| piece.replace("\\\n", "").replace("\\\"", "\""));
    itertools::Itertools::join(&mut pieces, r"\\").into()
}
