//! Sets of goals on four and more pegs.

use crate::support::{Shell, hanoi};

const CLASSIC: &str = "distance --rules classic -p 4";

#[test]
fn the_tiles_give_what_a_plain_search_does() {
    for goal in [
        "_DDDDDDD",
        "_______D",
        "BBBBBBBC/C/DDDDDDDA",
        "__CC__DD/ABABABAB",
    ] {
        let command = format!("{CLASSIC} -n 8 --to {goal} --solutions --json");
        let [fast, plain] =
            ["auto", "bfs"].map(|name| hanoi(&format!("{command} --algorithm {name}")).json());
        assert_eq!(fast["algorithm"], "tiles");
        assert_eq!(
            [&fast["cost"], &fast["solutions"]],
            [&plain["cost"], &plain["solutions"]],
            "{goal}"
        );
    }
}

#[test]
fn a_search_for_a_set_is_resumed() {
    for goal in [
        "_DDDDDDDDDD",
        "______________D",
        "BCDBCDBCDBCDB/DDDDDDDCCCCCC",
    ] {
        let (shell, command) = (
            Shell::new(),
            format!("{CLASSIC} --from A --to {goal} --solutions"),
        );
        let run = |_| shell.run(&format!("{command} --checkpoint saved --max-states 300000"));
        let (stops, last) = (0..200)
            .map(run)
            .enumerate()
            .find(|(_, ran)| ran.status != 3)
            .expect(goal);
        assert!(stops > 0, "{goal}");
        assert_eq!(last.text(), hanoi(&command).text());
    }
}

#[test]
fn a_far_goal_is_ruled_out_only_if_it_costs_more() {
    let nearly_solved = format!("{CLASSIC} --from ABCABCAB{} --solutions", "D".repeat(92));
    let [one, two] = ["D", "C/D"].map(|goal| hanoi(&format!("{nearly_solved} --to {goal}")).text());
    assert_eq!(one, two);
    // Here the goal that moves the largest disk is the nearer one.
    let (start, far) = (
        format!("{}A", "B".repeat(59)),
        format!("{}C", "B".repeat(59)),
    );
    let near = format!("CCC{}", &start[3..]);
    assert_eq!(
        hanoi(&format!("{CLASSIC} --from {start} --to {near}/{far}")).text(),
        "1\n"
    );
}

#[test]
fn many_pegs_go_to_a_star() {
    let found = hanoi("distance --rules classic -p 9 --from ABCDEF --to FEDCBA --json").json();
    assert_eq!([&found["algorithm"], &found["cost"]], ["astar", "9"]);
}
