//! The expression language: its meaning, and what it refuses.

use hanoi_search::{Expression, NamedRule, Peg, Puzzle, RulePart, Rules};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Shell, seeded};

/// Whether a lone disk may go from A to B under this condition.
fn holds(condition: &str) -> bool {
    let rules = Rules::named(NamedRule::Classic, 3).unwrap();
    let rules = rules
        .with_flipping()
        .with_expression(RulePart::DiskColour, "0".parse().unwrap())
        .and_then(|rules| rules.with_expression(RulePart::AllowIf, condition.parse().unwrap()))
        .unwrap();
    Puzzle::towers(rules, 1)
        .unwrap()
        .graph(1)
        .allows(Peg::A, Peg::B)
}

#[test]
#[expect(
    clippy::nonminimal_bool,
    clippy::neg_multiply,
    reason = "Rust is the oracle"
)]
fn expressions_mean_what_they_do_in_rust() {
    macro_rules! same {
        ($($condition:expr),*) => { $(assert_eq!(holds(stringify!($condition)), $condition, stringify!($condition));)* };
    }
    same!(
        2 + 3 * 4 == 14,
        20 - 5 - 3 == 12,
        100 / 5 / 2 == 10,
        -7 / 2 == -3,
        -7 % 3 == -1,
        7 % -3 == 1,
        2 - -3 == 5,
        3 * -1 + 4 > 1,
        1 < 2 || 2 < 1 && 3 < 2,
        !(1 < 2) || 2 <= 1,
        (1 < 2) == (3 >= 4),
        3 != 3
    );
    assert!(holds(
        "to == B && from == A && n == disk && height == 0 || 1 / (to - from) > 5"
    ));
    assert!(holds(
        "pow(-2, 3) == -8 && pow(0, 0) == 1 && abs(2 - 5) == 3"
    ));
    assert!(holds("min(4, -1) == -1 && max(4, min(9, 7)) == 7"));
    assert!(holds("1 + if top == 0 { 2 } else { 1 / top } == 3"));
    assert!(holds(
        "if disk > 1 { false } else if to == B { true } else { false }"
    ));
    assert!(!holds("top != 0 && 1 / top == 1"));
    assert!(holds(
        "(face_up || disk == 1) && !top_face_up && color == top_color"
    ));
}

#[test]
fn a_bad_expression_is_refused_at_its_place() {
    let deep = format!("{}1{} > 0", "(".repeat(40), ")".repeat(40));
    let signs = "!".repeat(900) + "true";
    let cases = [
        (
            "--allow-if",
            "top == 0 || colur != 1",
            "colur",
            "did you mean `colour`?",
        ),
        ("--allow-if", "to != c", "c", "peg `C`"),
        ("--allow-if", "top = 0", "=", "write `==`"),
        ("--allow-if", "top == 0 or disk > 1", "or", "write `||`"),
        ("--allow-if", "1 < disk < 3", "<", "chained"),
        ("--allow-if", "1 == disk == 3", "=", "chained"),
        ("--allow-if", "top == 0 || 1 < disk < 3", "<", "chained"),
        ("--allow-if", "true || disk == 1 == false", "=", "chained"),
        ("--disk-size", "1 2 2", "2", "commas"),
        ("--disk-colour", "red,blue,red", "red", "a number for each"),
        ("--allow-if", "disk % 2", "disk % 2", "not a truth value"),
        ("--allow-if", "!top || true", "top", "not a truth value"),
        ("--allow-if", "(top == 0", "(", "never closed"),
        (
            "--allow-if",
            "disk / top > 0",
            "disk / top",
            "divides by zero for disk = 1, top = 0",
        ),
        ("--allow-if", &deep, "(", "nested too deeply"),
        ("--allow-if", &signs, "!", "nested too deeply"),
        ("--move-cost", "face_up + 1", "face_up", "not a number"),
        ("--move-cost", "height", "height", "gives 0 for height = 0"),
        (
            "--move-cost",
            "disk * 400000000",
            "disk * 400000000",
            "gives 1200000000 for disk = 3",
        ),
        (
            "--move-cost",
            "1 + 9223372036854775807 * disk % 2",
            "9223372036854775807 * disk",
            "overflows",
        ),
        (
            "--move-cost",
            "99999999999999999999",
            "99999999999999999999",
            "18",
        ),
        ("--move-cost", "2 ^ disk", "^", "pow("),
        ("--move-cost", "pow(2, -disk)", "pow(2, -disk)", "negative"),
        (
            "--move-cost",
            "1 + pow(9, 9 * disk) % 2",
            "pow(9, 9 * disk)",
            "overflows",
        ),
        (
            "--move-cost",
            "if disk { 1 } else { 2 }",
            "disk",
            "not a truth value",
        ),
        ("--disk-size", "disk + top", "top", "`disk` and `n`"),
        ("--disk-size", "n - disk", "n - disk", "never fall"),
        ("--disk-size", "1,2", "1,2", "for 2 disks"),
        ("--disk-colour", "1,2.5,3", "2.5", "whole number"),
        (
            "--disk-colour",
            "6 % (disk - 2)",
            "6 % (disk - 2)",
            "divides by zero for disk = 2",
        ),
    ];
    for (option, text, place, words) in cases {
        let ran = Shell::new()
            .call(&["distance", "-n", "3", option, text], "")
            .exits(2)
            .says(&[option, words]);
        let mut pairs = ran.err.lines().tuple_windows();
        let (line, carets): (&str, &str) = pairs
            .find(|(_, next): &(&str, &str)| {
                next.contains(" ^") && !next.contains("help") && next.ends_with('^')
            })
            .unwrap();
        assert_eq!(
            &line[carets.find('^').unwrap()..carets.len()],
            place,
            "{}",
            ran.err
        );
    }
}

#[test]
fn an_expression_without_an_end_is_refused() {
    let long = "1 + ".repeat(9999) + "1";
    for (text, words) in [
        ("if disk > 1 { 2 }", "not complete"),
        (long.as_str(), "1000 characters"),
        ("disk +", "ends too early"),
        ("", "ends too early"),
    ] {
        Shell::new()
            .call(&["distance", "-n", "3", "--move-cost", text], "")
            .exits(2)
            .says(&[words]);
    }
}

fn soup() -> impl Strategy<Value = String> {
    let tokens = "disk top height size top_size from to face_up n B 0 1 2 7 9223372036854775807 \
                  + - * / % < <= == != && || ! ( ) , [ ] { } if else pow min abs . é 1x =";
    let piece =
        prop_oneof![20 => select(tokens.split(' ').map(String::from).collect_vec()), 1 => ".{0,3}"];
    (vec(piece, 0..9), select(vec!["", " "])).prop_map(|(pieces, gap)| pieces.join(gap))
}

/// Well-formed arithmetic, which may have no value for some moves.
fn arithmetic() -> impl Strategy<Value = String> {
    let atoms = "disk top height top_size from to 0 1 2 3 -2 4611686018427387904";
    let atom = select(atoms.split(' ').map(String::from).collect_vec());
    atom.prop_recursive(3, 8, 2, |inner| {
        let forms = vec![
            "(x + y)",
            "(x - y)",
            "(x * y)",
            "(x / y)",
            "(x % y)",
            "pow(x, y)",
            "min(x, y)",
            "max(x, y)",
            "abs(x - y)",
            "(if height > 0 { x } else { y })",
        ];
        (inner.clone(), select(forms), inner).prop_map(|(a, form, b)| {
            let parts = form
                .rsplit_once('x')
                .and_then(|(head, rest)| Some((head, rest.split_once('y')?)));
            let (head, (middle, tail)) = parts.unwrap();
            format!("{head}{a}{middle}{b}{tail}")
        })
    })
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_text_is_read_again_as_it_is_shown_or_has_a_fix(text in soup()) {
        match text.parse::<Expression>() {
            Ok(read) => prop_assert_eq!(read.to_string().parse::<Expression>().unwrap().to_string(), read.to_string()),
            Err(error) => prop_assert!(!error.cause().is_empty() && !error.fix().is_empty()),
        }
    }

    /// The whole search evaluates every move, and each must lie within its disk's relaxed graph.
    #[test]
    fn an_accepted_rule_has_a_value_for_every_move(left in arithmetic(), right in arithmetic(), is_cost: bool) {
        use hanoi_search::{Budget, Space, graph::StateGraph};
        let (part, text) = if is_cost {
            (RulePart::MoveCost, format!("9 + {left}"))
        } else {
            (RulePart::AllowIf, format!("{left} <= 1 && {right} != 2"))
        };
        let rules = Rules::named(NamedRule::Classic, 3).unwrap().with_expression(part, text.parse().unwrap()).unwrap();
        if let Ok(puzzle) = Puzzle::towers(rules, 3) {
            let space = puzzle.space();
            for state in StateGraph::whole(&space, &Budget::default()).unwrap().states() {
                space.successors(state, |step, _, cost| {
                    assert!(puzzle.graph(step.disk).cost(step.from, step.to).unwrap() <= cost);
                });
            }
        }
    }
}
