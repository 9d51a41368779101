//! Puzzle files and notations, as people write and save them.

use hanoi_search::format::{InputFormat, read_puzzle};
use hanoi_search::{PegGraph, Puzzle, State};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use crate::support::model::{cases, ordinary_cases, sizes, state};
use crate::support::{Shell, hanoi, seeded};

const JSON: &str =
    "{\n  \"id\": \"caffè\",\n  \"from\": \"BAA\",\n  \"to\": [[1], [3, 2], []]\n}\n";
const TOML: &str = "# caffè\nfrom = \"211\"\nto = [\n  [1], # small\n  [3, 2], []\n]\n";
const EXAM: &str = "3 caffè\n3 2 0\n1 0\n0\n1 0\n3 2 0\n0\n";
const BATCH: &str = "{\"id\": \"caffè\", \"from\": \"BAA\", \"to\": \"ABB\"}\n";
const SAMPLES: [(InputFormat, &str); 3] = [
    (InputFormat::Json, JSON),
    (InputFormat::Toml, TOML),
    (InputFormat::Exam, EXAM),
];

/// The same text as different programs would save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        format!("\u{feff}{windows}").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        format!("{windows}\u{1a}").into(),
        format!("\n\n{}", text.replace('\n', " \n\n")).into(),
        text.replace(' ', "\u{a0}\t\u{2009}").into(),
        wide(&format!("\u{feff}{windows}"), u16::to_le_bytes),
        wide(&format!("\u{feff}{text}"), u16::to_be_bytes),
    ]
}

fn latin(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

#[test]
fn a_whole_file_may_be_windows_1252() {
    for (format, text) in SAMPLES {
        let saved = latin(&text.replace(' ', "\u{a0}"));
        assert_eq!(
            read_puzzle(&saved, format),
            read_puzzle(text.as_bytes(), format)
        );
    }
    for name in [
        "Forlì",
        "Cantù",
        "Città",
        "Cefalù",
        "Zürich",
        "Besançon",
        "Málaga",
        "São Paulo",
        "Århus",
        "è",
    ] {
        let shell = Shell::new();
        shell.write(
            "roads.csv",
            latin(&format!("from,to,km\nRoma,{name},7\n{name},Pisa,2\n")),
        );
        let ran = shell.run("solve roads.csv --from Roma --to Pisa --json");
        assert_eq!(ran.exits(0).json()["path"][1], name);
    }
}

#[test]
fn bytes_that_are_no_text_are_harmless_in_a_remark_and_refused_in_a_name() {
    let batch = |line: &str| Shell::new().feed("distance --batch -", latin(line));
    assert_eq!(
        batch(r#"{"remark": "caffè", "disks": 1}"#).exits(0).json()["cost"],
        "2"
    );
    assert!(batch(BATCH).exits(2).out.contains("save the file as UTF-8"));
    let answer = latin("Ecco, è facile:\nA -> B\nB -> C\n");
    Shell::new().feed("check -n 1 --moves -", answer).exits(0);

    let shell = Shell::new();
    shell.write(
        "roads.csv",
        [&b"\xEF\xBB\xBF"[..], &latin("from,to\nRoma,Forlì\n")].concat(),
    );
    shell
        .run("analyze roads.csv")
        .exits(2)
        .says(&["save the file as UTF-8"]);
}

#[test]
fn an_invisible_character_is_space() {
    for (format, text) in SAMPLES {
        let puzzle = read_puzzle(text.replace(' ', " \u{200b}").as_bytes(), format);
        assert_eq!(
            puzzle.unwrap(),
            read_puzzle(text.as_bytes(), format).unwrap()
        );
    }
    let line = "{\"id\": \"a\\\"\u{200b}\",\u{200b}\"disks\": 1}";
    let answers = Shell::new()
        .feed("distance --batch -", line)
        .exits(0)
        .records();
    assert_eq!(answers[0]["id"], "a\"\u{200b}");
}

#[test]
fn utf_16_without_its_mark_is_named() {
    for (format, text) in SAMPLES {
        let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(
            read_puzzle(&bytes[..], format)
                .unwrap_err()
                .cause()
                .contains("UTF-16")
        );
    }
}

#[test]
fn every_reader_takes_every_way_of_saving() {
    let sample = read_puzzle(EXAM.as_bytes(), InputFormat::Exam).unwrap();
    assert_eq!(
        [sample.start(), sample.goal()].map(State::to_string),
        ["BAA", "ABB"]
    );
    for (format, text) in SAMPLES {
        for bytes in savings(text) {
            assert_eq!(
                read_puzzle(&bytes, format).as_ref(),
                Ok(&sample),
                "{bytes:?}"
            );
        }
    }
    for bytes in savings(BATCH) {
        let record = Shell::new()
            .feed("distance --batch -", bytes)
            .exits(0)
            .json();
        assert_eq!([&record["id"], &record["cost"]], ["caffè", "11"]);
    }
}

#[test]
fn every_state_notation_names_the_same_puzzle() {
    let shell = Shell::new();
    shell.write("start.txt", "B\r\nAA\r\n");
    for from in [
        "BAA",
        "baa",
        "211",
        "3 2|1|",
        " 3,2 | 1 | ",
        "[[3,2],[1],[]]",
        "@start.txt",
    ] {
        assert_eq!(
            shell
                .call(&["distance", "--from", from, "--to", "ABB"], "")
                .text(),
            "11\n"
        );
    }
    assert_eq!(
        hanoi("distance --first-peg 0 --from 100 --to 011").text(),
        "11\n"
    );
    assert_eq!(hanoi("distance --from AAA --to 2").text(), "13\n");
    assert_eq!(hanoi("distance --from A --to C").text(), "2\n");
    assert_eq!(hanoi("distance --from 1|||").text(), "3\n");
    assert_eq!(hanoi("distance --rules A-B,B-E -n 1").text(), "2\n");
}

#[test]
fn options_override_a_file() {
    let shell = Shell::new();
    shell.write("p.json", r#"{"rules": "cyclic", "disks": 3, "to": "B"}"#);
    assert_eq!(shell.run("distance p.json").text(), "15\n");
    assert_eq!(
        shell.run("distance p.json --rules classic -n 4").text(),
        "15\n"
    );
    assert_eq!(
        shell
            .feed("distance - --input-format toml --to B", "disks = 2")
            .text(),
        "4\n"
    );
    assert_eq!(shell.feed("distance - --rules classic", EXAM).text(), "5\n");
}

#[test]
fn bad_options_name_the_cause_and_the_fix() {
    let cases = [
        ("--from 012", "--first-peg"),
        ("--from ABD", "--pegs 4"),
        ("--from AB?", "does not name a peg"),
        ("--from 12 -p 10", "by letters"),
        ("--from BAA -n 5", "has 3 disks, but the puzzle has 5"),
        ("--from BAA --to AB", "has 2 disks"),
        ("--from 1,2||", "bottom to top"),
        ("--from 2,1|1|", "appears twice"),
        ("--from 3,1||", "disk 2 is missing"),
        ("--from 1|| -p 4", "lists 3 pegs"),
        ("--from 1-||", "--stacking magnetic"),
        ("--from 2-,1|| --stacking magnetic", "face different ways"),
        ("--from [[1],[]", "not a list of stacks"),
        ("-n 1000001", "at most 1000000"),
        ("-n -1", "not a whole number"),
        ("-n 1 -p 17", "2 to 16"),
        ("-n 1 --rules clasic", "did you mean `classic`"),
        ("-n 1 --rules A-A", "not an arc"),
        ("-n 1 --rules AB=0", "from 1 to 1000000000"),
        ("-n 1 --rules AB=1000000001", "from 1 to 1000000000"),
        ("-n 1 --rules A-B=2,BA=3", "two costs"),
        ("-n 1 --rules AB,CD -p 3", "--pegs 4"),
        ("-n 1 --stacking magentic", "did you mean `magnetic`"),
        ("-n 1 --stacking within:0", "at least 1"),
        ("-n 1 --capacity 1,1", "for 2 pegs"),
        ("-n 3 --capacity 3,2,1", "capacity of 1"),
        ("", "number of disks"),
    ];
    for (options, phrase) in cases {
        hanoi(&format!("distance {options}"))
            .exits(2)
            .says(&[phrase, "help:"]);
    }
}

#[test]
fn bad_files_name_the_line() {
    let nested = format!(
        "{{\n\"from\": {}}}",
        "[".repeat(100_000) + &"]".repeat(100_000)
    );
    let nested_toml = format!("\nfrom = {}", "[".repeat(100_000));
    let cases = [
        (
            "p.json",
            "{\n\"rule\": \"classic\"}",
            "did you mean `rules`",
        ),
        ("p.json", "{\"disks\": 2,\n\"disks\": 3}", "appears twice"),
        ("p.json", "{\"disks\": 2,\n, \"pegs\": 3}", "not valid JSON"),
        ("p.json", "{\n\"disks\": 1000000000}", "at most 1000000"),
        ("p.json", "{\n\"disks\": 2.5}", "not a whole number"),
        ("p.json", "{\n\"from\": \"@other.txt\"}", "another file"),
        ("p.json", &nested, "nesting depth"),
        ("p.toml", &nested_toml, "not valid TOML"),
        (
            "p.toml",
            "disks = 2\nrules = \"other.toml\"",
            "another file",
        ),
        ("p.toml", "disks = 2\nrules = classic", "not valid TOML"),
        (
            "p.toml",
            "[[disk_rules]]\nwhich = \"od\"\nrules = \"star\"",
            "did you mean `odd`",
        ),
        (
            "p.toml",
            "[[disk_rules]]\nwhich = \"4..1\"\nrules = \"star\"",
            "holds no disk",
        ),
        ("p.toml", "[[disk_rules]]\nwhich = \"odd\"", "lacks a key"),
    ];
    for (name, text, phrase) in cases {
        let ran = Shell::new()
            .write(name, text)
            .run(&format!("distance {name}"));
        ran.exits(2).says(&[&format!("{name}, line 2:"), phrase]);
    }
    Shell::new()
        .write("r.toml", "from = \"A\"")
        .run("distance --rules r.toml")
        .exits(2)
        .says(&["no states"]);
}

#[test]
fn endless_input_is_refused_at_the_size_limit() {
    let error = read_puzzle(&vec![b' '; 33 << 20], InputFormat::Json).unwrap_err();
    assert!(error.cause().contains("limit of 32 MB"), "{error}");
}

/// The puzzle's keys and values, in the notation that JSON and TOML share.
fn keys(puzzle: &Puzzle, tables: impl Fn(String, String) -> String) -> Vec<(&'static str, String)> {
    let (rules, pegs) = (puzzle.rules(), puzzle.pegs());
    let quoted = |text: String| json!(text).to_string();
    let exceptions = rules
        .disk_rules()
        .map(|(which, graph)| tables(quoted(which.to_string()), quoted(graph.to_string())));
    let mut keys = vec![
        ("rules", quoted(rules.graph().to_string())),
        ("disk_rules", format!("[{}]", exceptions.format(","))),
        ("pegs", pegs.to_string()),
        ("stacking", quoted(rules.stacking().to_string())),
        ("from", quoted(puzzle.start().notation(pegs))),
        ("to", json!(puzzle.goal().stacks(pegs)).to_string()),
    ];
    keys.extend(
        rules
            .capacity()
            .map(|capacity| ("capacity", json!(capacity).to_string())),
    );
    keys
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn writing_then_reading_gives_the_same_puzzle(case in cases(), pick: prop::sample::Index) {
        let reached = case.model.explore(&case.start).into_keys().collect_vec();
        let start = pick.get(&reached);
        prop_assert_eq!(state(start).to_string().parse(), Ok(state(start)));
        let puzzle = case.model.puzzle(start, &case.goal);
        // No notation has a graph without arcs.
        let has_arcs = |graph: &PegGraph| graph.arcs().next().is_some();
        prop_assume!(has_arcs(puzzle.rules().graph()) && puzzle.rules().disk_rules().all(|rule| has_arcs(rule.1)));

        let pairs = keys(&puzzle, |which, rules| format!(r#"{{"which": {which}, "rules": {rules}}}"#));
        let json = format!("{{{}}}", pairs.iter().map(|(key, value)| format!("\"{key}\": {value}")).join(","));
        prop_assert_eq!(&read_puzzle(json.as_bytes(), InputFormat::Json), &Ok(puzzle.clone()));
        let pairs = keys(&puzzle, |which, rules| format!("{{ which = {which}, rules = {rules} }}"));
        let toml = pairs.iter().map(|(key, value)| format!("{key} = {value}")).join("\n");
        prop_assert_eq!(read_puzzle(toml.as_bytes(), InputFormat::Toml), Ok(puzzle));
    }

    #[test]
    fn exam_files_read_back(case in ordinary_cases(3, 12)) {
        let stacks = [sizes(&case.start), sizes(&case.goal)].concat();
        let text = format!("12\n{}", stacks.iter().map(|stack| stack.iter().chain(&[0]).join(" ")).join("\n"));
        let puzzle = read_puzzle(text.as_bytes(), InputFormat::Exam).unwrap();
        prop_assert_eq!([puzzle.start(), puzzle.goal()], [&state(&case.start), &state(&case.goal)]);
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn damaged_files_are_read_or_explained(
        (format, text) in prop::sample::select(SAMPLES.to_vec()),
        damage in vec((any::<prop::sample::Index>(), vec(any::<u8>(), 0..3), 0..4usize), 1..5),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (place, inserted, removed) in damage {
            let at = place.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + removed), inserted);
        }
        if let Err(error) = read_puzzle(&bytes, format) {
            prop_assert!(!error.fix().is_empty() && !error.to_string().contains(char::is_control), "{:?}", error);
        }
    }
}

#[test]
fn an_empty_rule_file_is_not_the_default_rule() {
    let shell = Shell::new();
    shell.write("rule.toml", "# nothing yet\n");
    let ran = shell.run("distance -n 3 --rules rule.toml");
    ran.exits(2).says(&["rule.toml", "no keys"]);
}
