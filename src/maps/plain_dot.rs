//! DOT rewritten, line for line, into the part of the language that graphviz-rust parses.
//!
//! That crate knows neither `a -> {b c}`, keywords in capitals, HTML labels, nor names with accents
//! outside quotes. Graphviz itself writes the last.

use crate::format::ReadError;
use crate::format::field::Document;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
/// The parser's time doubles with each level at which it meets a mistake.
const MAX_NESTING: usize = 8;

peg::parser! {
    grammar lexer() for str {
        rule comment() = "/*" (!"*/" [_])* "*/" / ("//" / "#") [^ '\n']*
        rule string() = "\"" ("\\" [_] / [^ '"' | '\\'])* "\""
        rule html() = "<" ("<" [^ '>']* ">" / [^ '<' | '>'])* ">"
        rule word() = "-"? [c if c.is_alphanumeric() || c == '_' || c == '.' || !c.is_ascii() && !c.is_whitespace()]+

        #[no_eof]
        pub rule token() -> &'input str = $(comment() / string() / html() / "->" / "--" / word() / [_])
    }
}

pub fn rewrite(file: &Document) -> Result<String, ReadError> {
    let (mut rest, mut out) = (file.text(), String::new());
    // The last two tokens that count, and for each open brace whether it lists an edge's ends.
    let (mut before, mut braces, mut arrow) = (["", ""], Vec::new(), "--");
    while let Ok(token) = lexer::token(rest) {
        rest = &rest[token.len()..];
        let refuse = |cause: &str, fix: &str| Err(file.error(file.span_of(token), cause, fix));
        let first = token.chars().next().unwrap_or(' ');
        let is_comment = ["//", "/*", "#"].iter().any(|mark| token.starts_with(mark));
        if is_comment || first.is_whitespace() {
            out.push(' ');
            out.extend(token.matches('\n'));
            continue;
        }
        let keyword = KEYWORDS
            .into_iter()
            .find(|word| word.eq_ignore_ascii_case(token));
        match token {
            _ if let Some(keyword) = keyword => {
                arrow = if keyword == "digraph" { "->" } else { arrow };
                out += keyword;
            }
            "->" if arrow == "--" => {
                let fix = "write `--`, or begin with `digraph`";
                return refuse("a `graph` has no one-way edges", fix);
            }
            "--" if arrow == "->" => {
                let fix = "write `->`, or begin with `graph`";
                return refuse("a `digraph` has no two-way edges", fix);
            }
            "{" if braces.len() == MAX_NESTING => {
                return refuse("subgraphs are nested too deeply", "use at most 7 levels");
            }
            "{" => {
                let has_keyword = before.iter().any(|t| t.eq_ignore_ascii_case("subgraph"));
                let is_named = (braces.is_empty() || has_keyword) && before[1] != "{";
                out += if is_named { "{" } else { " subgraph {" };
                braces.push(before[1] == arrow);
            }
            "}" => {
                braces.pop();
                out += token;
            }
            "," if braces.last() == Some(&true) => out.push(' '),
            _ if first == '<' && token.len() > 1 => {
                // Pieces of text and tags take turns.
                let pieces = || token[1..token.len() - 1].split(['<', '>']);
                let text: String = pieces().step_by(2).collect();
                out.extend(["\"", &text.replace(['"', '\\'], " "), "\""]);
                let tags = pieces().skip(1).step_by(2);
                out.extend(tags.flat_map(|tag| tag.matches('\n')));
            }
            // Only plain words and marks go as they are.
            _ if first != '"' && !is_plain(token) => out.extend(["\"", token, "\""]),
            _ => out += token,
        }
        before = [before[1], token];
    }
    Ok(out)
}

fn is_plain(token: &str) -> bool {
    let is_word = token.starts_with(|c: char| c.is_ascii_alphabetic());
    token.is_ascii() && (is_word || !token.contains(|c: char| c.is_ascii_digit()))
}
