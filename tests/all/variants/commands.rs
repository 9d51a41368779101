//! The richer rules in each command, and in files.

use serde_json::json;

use crate::support::{Shell, hanoi};

#[test]
fn auto_takes_the_fastest_route_that_the_rule_allows() {
    let route = |options: &str| {
        hanoi(&format!("distance --json {options}")).exits(0).json()["algorithm"].clone()
    };
    for options in [
        "--move-cost size",
        "--allow-if disk%2==0||to!=B||from!=A",
        "--disk-size disk*disk --disk-colour disk%2",
        "--allow-if top==0||size<top_size",
        "--from ABC... --to A/B/C",
        "--to _C_B...",
    ] {
        assert_eq!(
            route(&format!("--rules classic -n 1000 {options}")),
            "structural",
            "{options}"
        );
    }
    assert_eq!(
        route("--rules classic -p 4 -n 10 --allow-if disk<4||from==A||to==A"),
        "tiles"
    );
    // The far goals alone would take minutes.
    assert_eq!(
        route("-p 4 -n 22 --from BCAAAAAAAAAAAAAAAAAAAA --to D/C/A"),
        "tiles"
    );
    assert_eq!(
        route("--rules classic -n 8 --move-cost height+1"),
        "structural"
    );
    assert_eq!(
        route("--rules classic -n 8 --stacking within:2"),
        "bidirectional"
    );
    // Disk d moves 2^(n-d) times.
    assert_eq!(
        hanoi("distance --rules classic --move-cost size -n 60").text(),
        format!("{}\n", (1u64 << 61) - 62)
    );
}

#[test]
fn every_part_is_a_key_and_reads_back_from_an_answer() {
    let shell = Shell::new();
    let toml = "rules = 'classic'\ndisk_size = [1, 2, 2, 5]\ndisk_color = 'disk % 2'\nflip_disks = true\n\
                allow_if = 'height < 4'\nmove_cost = 2\nfrom = 'AB...'\nto = 'A/__C_'";
    let cost = shell.write("p.toml", toml).run("distance p.toml").text();
    let options = "--rules classic --disk-size 1,2,2,5 --disk-colour disk%2 --flip-disks --allow-if height<4 --move-cost 2";
    assert_eq!(
        hanoi(&format!("distance {options} --from ABAB --to A/__C_")).text(),
        cost
    );
    let lines = hanoi(&format!(
        "generate {options} --to A/__C_ --count 9 --distance 4.."
    ))
    .text();
    let answers = shell
        .feed("distance --batch - --keep cost", lines)
        .exits(0)
        .records();
    assert!(
        answers
            .iter()
            .all(|answer| answer["cost"] == answer["input_cost"])
    );
    assert_eq!(
        json!(["flip_disks", "disk_size", "move_cost"].map(|key| &answers[8][key])),
        json!([true, "1,2,2,5", "2"])
    );
}

#[test]
fn a_start_is_one_state_and_a_repeating_word_has_no_size() {
    hanoi("distance --from A_ --to B")
        .exits(2)
        .says(&["single state"]);
    hanoi("distance -n 2 --from A/B")
        .exits(2)
        .says(&["single state"]);
    hanoi("distance -n 2 --to A//B").exits(2).says(&["missing"]);
    hanoi("distance --from AB...")
        .exits(2)
        .says(&["number of disks"]);
    hanoi("distance --stacking magnetic --from 2-,1||")
        .exits(2)
        .says(&["different ways"]);
    assert_eq!(hanoi("state -n 5 --from 12… --after 0").text(), "ABABA\n");
}

#[test]
fn check_gives_the_condition_that_a_move_broke() {
    let rule = "--rules classic -n 3 --disk-colour disk%2 --allow-if height<9&&(top==0||colour!=top_colour)";
    let ran = Shell::new()
        .feed(
            &format!("check {rule} --moves -"),
            "1:AB\n1:BC\n2:AB\n1:CA\n",
        )
        .exits(1);
    let broken = "`(top==0||colour!=top_colour)` is false for top = 3, colour = 1, top_colour = 1";
    assert!(
        ran.out.starts_with("illegal: move 4") && ran.out.contains(broken),
        "{}",
        ran.out
    );
}

#[test]
fn every_listing_of_a_rich_rule_is_graded_as_optimal() {
    let rule = "--rules classic -n 4 --disk-size (disk+1)/2 --disk-colour disk%2 --flip-disks";
    for format in ["text", "states", "towers", "csv"] {
        let listing = hanoi(&format!("solve {rule} --format {format}")).text();
        for strictness in ["", "--strict"] {
            let ran = Shell::new().feed(
                &format!("check {rule} --moves - --format {format} {strictness}"),
                &listing,
            );
            assert_eq!(ran.exits(0).err, "", "{format}");
        }
    }
}

#[test]
fn towers_show_sizes_colours_and_faces() {
    let line = "solve --disk-size 5,5,9 --disk-colour 7,3,7 --flip-disks --from 3,1-,2|| --to 3,1-,2|| --format towers";
    let rows = [
        " ==2==     |       |   ",
        " ~#1#~     |       |   ",
        "###3###    |       |   ",
        "---A--- ---B--- ---C---",
    ];
    assert_eq!(hanoi(line).text(), rows.join("\n") + "\n");
}

#[test]
fn each_measure_of_a_sequence_is_that_of_its_command() {
    let rule = "--rules classic --from AB... --allow-if disk!=2||to!=A||from!=C";
    let fields = [
        ("cost", "distance", "cost"),
        ("solutions", "distance --solutions", "solutions"),
        ("radius", "layers", "radius"),
        ("width", "layers", "width"),
        ("states", "layers", "states"),
        ("diameter", "analyze", "diameter"),
        ("distance-sum", "analyze", "distance_sum"),
    ];
    for (measure, command, field) in fields {
        let terms = hanoi(&format!("sequence {rule} -n 4 --of {measure} --json")).json();
        let single = hanoi(&format!("{command} {rule} -n 4 --json")).json();
        assert_eq!(
            terms["values"][3].as_str().unwrap(),
            single[field].to_string().trim_matches('"')
        );
    }
    assert!(
        hanoi("sequence -n 8 --of states")
            .text()
            .contains("a(n) = 3*a(n-1)")
    );
    hanoi("sequence --rules AB,BC --of diameter")
        .exits(1)
        .says(&["no diameter"]);
}

#[test]
fn the_survey_finds_a_rule_under_other_names() {
    let found = hanoi("survey --rules A-C,C-D,D-B -n 3 --json")
        .exits(0)
        .says(&["of 83", "renamed"])
        .json();
    assert_eq!(
        (
            found["rules"].as_array().unwrap().len(),
            &found["rules"][0]["name"]
        ),
        (1, &json!("linear"))
    );
    assert_eq!(found["found"]["relabelling"], "ADBC");
    let number = found["found"]["number"].as_u64().unwrap() as usize;
    assert_eq!(
        hanoi("survey -p 4 -n 3 --json").json()["rules"][number - 1],
        found["rules"][0]
    );
    for rule in ["AB,BC", "A-B=2,B-C"] {
        hanoi(&format!("survey --rules {rule}"))
            .exits(2)
            .says(&["not in the survey"]);
    }
}

#[test]
fn frame_stewart_is_listed_and_not_called_optimal() {
    let puzzle = "--rules classic -p 5 -n 64";
    let ran = hanoi(&format!("solve {puzzle} --algorithm frame-stewart"))
        .exits(0)
        .says(&["not proved"]);
    assert_eq!(ran.out.lines().count(), 1535);
    let graded = Shell::new().feed(&format!("check {puzzle} --moves - --accept valid"), ran.out);
    assert!(graded.text().starts_with("valid: 1535 moves"));
    hanoi(&format!("distance {puzzle}"))
        .exits(3)
        .says(&["upper bound 1535", "--algorithm frame-stewart"]);
    hanoi(&format!("distance {puzzle} --algorithm frame-stewart"))
        .exits(2)
        .says(&["cannot prove"]);
    for (pegs, moves) in [(3, "1023"), (4, "49")] {
        let found = hanoi(&format!(
            "solve --rules classic -p {pegs} -n 10 --algorithm frame-stewart --json"
        ))
        .json();
        assert_eq!(
            (&found["moves"], &found["proved_optimal"]),
            (&json!(moves), &json!(true))
        );
    }
    hanoi("solve -n 3 --algorithm frame-stewart")
        .exits(2)
        .says(&["classic rule"]);
}

#[test]
fn reachable_leaves_out_the_states_that_the_start_cannot_reach() {
    let shell = Shell::new();
    shell.write(
        "rule.toml",
        include_str!("../../../docs/examples/odd-even.toml"),
    );
    let whole = shell.run("analyze rule.toml -n 3").exits(0);
    assert!((whole.out + &whole.err).contains("--reachable"));
    let part = shell
        .run("analyze rule.toml -n 3 --reachable --json")
        .json();
    assert_eq!(
        [&part["states"], &part["diameter"]],
        [&json!(27), &json!(5)]
    );
    let picture = shell
        .run("graph rule.toml -n 3 --reachable --format graphml")
        .text();
    assert_eq!(picture.matches("<node ").count(), 27);
    shell
        .run("sequence rule.toml -n 3 --of diameter")
        .says(&["--reachable"]);
    let terms = shell
        .run("sequence rule.toml -n 3 --of diameter --reachable")
        .text();
    assert!(terms.contains("\n3 5\n"), "{terms}");
}

#[test]
fn a_list_of_costs_is_the_same_as_its_formula() {
    let cost =
        |text: &str| hanoi(&format!("distance --rules classic -n 5 --move-cost {text}")).text();
    // Each of the five disks then costs 16 in all.
    assert_eq!(
        [cost("1,2,4,8,16"), cost("pow(2,disk-1)")],
        ["80\n", "80\n"]
    );
    hanoi("distance -n 4 --move-cost 1,2,3")
        .exits(2)
        .says(&["for 3 disks"]);
}
