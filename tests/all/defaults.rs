//! What a user would naturally type gets the answer that was meant, or a refusal with its fix.

use hanoi_search::{NamedRule, Puzzle, RulePart, Rules, Stacking, solve};

use crate::support::{Ran, Shell, hanoi};

fn distance(options: &str, condition: &str) -> Ran {
    let line = format!("distance --rules classic -n 3 {options} --allow-if");
    let words: Vec<_> = line.split_whitespace().chain([condition]).collect();
    Shell::new().call(&words, "")
}

#[test]
fn one_command_has_one_numbering() {
    let puzzle = "--rules classic -n 1 --to 2";
    for wording in [
        "--format homework",
        "--format states",
        "--format triples",
        "--template {to0}",
    ] {
        let refused = hanoi(&format!("solve {puzzle} {wording}")).exits(2);
        assert_eq!(refused.says(&["--first-peg", "`B`"]).out, "");
    }
    for (first, text) in [(0, "[[1, 0, 2]]\n"), (1, "[[1, 1, 2]]\n")] {
        let line = format!("solve {puzzle} --format triples --first-peg {first}");
        assert_eq!(hanoi(&line).text(), text);
    }
    hanoi(&format!("solve {puzzle} --template 0{{TO}}")).exits(0);
    let check = |options| {
        Shell::new().feed(
            &format!("check {puzzle} --moves - {options}"),
            "[[1, 0, 2]]",
        )
    };
    assert_eq!(check("").exits(2).says(&["--first-peg"]).out, "");
    assert_eq!(check("--json").exits(2).json()["failed"], "puzzle");
    check("--first-peg 0").exits(0);
    // Only the first line can have been misread.
    let lines = r#"{"to": "2", "answer": [[1, 0, 2]]}
{"to": "3", "answer": [[1, 0, 2]]}"#;
    let records = Shell::new()
        .feed("check --batch - --rules classic", lines)
        .records();
    assert_eq!(
        [&records[0]["status"], &records[1]["verdict"]],
        ["error", "optimal"]
    );
}

#[test]
fn an_option_compares_pegs_with_letters() {
    for (condition, fix) in [
        ("to != 3", "`to != C`"),
        ("(2) != to && from < 4", "`B != to && from < D`"),
        ("disk > 1 || to != 0", "`disk > 1 || to != A`"),
        ("to % 2 == 0", "letters"),
        ("from + to != 3", "letters"),
        ("to != disk", "letters"),
        ("to == from % 4 + 1", "letters"),
    ] {
        for options in ["-p 4", "-p 4 --first-peg 1"] {
            distance(options, condition)
                .exits(2)
                .says(&["--first-peg 0", fix]);
        }
        assert_ne!(distance("-p 4 --first-peg 0", condition).status, 2);
    }
    assert_eq!(distance("-p 4", "to != C").text(), "7\n");
    assert_eq!(distance("", "to == (from + 1) % 3").text(), "21\n");
    assert_eq!(
        distance("", "to - from == 1 || from - to == 1").text(),
        "26\n"
    );
    let shell = Shell::new();
    shell.write(
        "p.json",
        r#"{"rules": "classic", "pegs": 4, "disks": 3, "allow_if": "to != 2"}"#,
    );
    assert_eq!(shell.run("distance p.json").text(), "7\n");
}

#[test]
fn a_name_that_means_nothing_is_refused() {
    for (condition, fix, options) in [
        ("to != D", "--pegs 4", "-p 4 --to C"),
        (
            "top == 0 || colour != top_color",
            "--disk-colour",
            "--disk-colour disk",
        ),
        ("top_face_up || true", "--flip-disks", "--flip-disks"),
        ("face_up || true", "magnetic", "--stacking magnetic"),
    ] {
        distance("", condition).exits(2).says(&[fix]);
        distance(options, condition).exits(0);
    }
    distance("--first-peg 0", "3 != to")
        .exits(2)
        .says(&["0 to 2"]);
    hanoi("distance -n 3 --move-cost colour+1").exits(2);
    let rules = Rules::named(NamedRule::Classic, 3).unwrap();
    let rules = rules.with_expression(RulePart::AllowIf, "to != D".parse().unwrap());
    assert!(Puzzle::towers(rules.unwrap(), 3).is_err());
}

#[test]
fn a_goal_that_marks_a_face_counts_faces() {
    let magnetic = "--rules classic --stacking magnetic";
    for (goal, cost) in [
        ("1-||", 3),
        ("||1-", 1),
        ("1||", 0),
        ("1-||/B", 1),
        ("2-|1|", 7),
    ] {
        for algorithm in ["auto", "bfs", "astar"] {
            let ran = hanoi(&format!(
                "distance {magnetic} --to {goal} --algorithm {algorithm}"
            ));
            assert_eq!(ran.text(), format!("{cost}\n"), "{goal} by {algorithm}");
        }
    }
    let drawn = hanoi(&format!("generate {magnetic} --to 3-|2|1- --count 5")).text();
    let solved = Shell::new().feed("distance --batch - --flip-disks", &drawn);
    for (line, record) in drawn.lines().zip(solved.records()) {
        assert!(
            line.contains(&format!(r#""to":"3-|2|1-","cost":{}"#, record["cost"])),
            "{line}"
        );
    }
    let rules = Rules::named(NamedRule::Classic, 3)
        .unwrap()
        .with_stacking(Stacking::Magnetic);
    let puzzle = Puzzle::new(rules, "A".parse().unwrap(), "1-||".parse().unwrap()).unwrap();
    assert_eq!(solve(&puzzle).into_result().unwrap().moves().count(), 3);
}

#[test]
fn a_capital_m_is_no_time() {
    for option in ["--timeout 1M", "--timeout 1h30M", "--pace 2M"] {
        hanoi(&format!("distance -n 3 {option}"))
            .exits(2)
            .says(&["min"]);
    }
    hanoi("distance -n 3 --timeout 1m").exits(0);
}

#[test]
fn a_state_inside_an_object_is_not_passed_over() {
    for (keys, status) in [
        (r#""problem":{"start":"BA","goal":"CC"}"#, 2),
        (r#""sizes":[1,1]"#, 2),
        (r#""usage":{"source":"cache","tokens":9}"#, 0),
    ] {
        let line = format!(r#"{{"disks":2,{keys}}}"#);
        Shell::new()
            .call(&["distance", "--batch", "-"], &line)
            .exits(status);
    }
}
