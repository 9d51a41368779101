//! Graph files as people have them: each is read as it was meant, or refused with its fix.

use itertools::Itertools;

use crate::support::{Ran, Shell};

/// The distance from `a` to `c`, unless the options name other ends.
fn distance(name: &str, text: &str, options: &str) -> Ran {
    let is_graph = [".dot", ".csv"].iter().any(|ending| name.ends_with(ending));
    let ends = if is_graph && !options.contains("--from") {
        "--from a --to c"
    } else {
        ""
    };
    Shell::new()
        .write(name, text)
        .run(&format!("distance {name} {ends} {options}"))
}

/// Each case is a text, some options, and either the cost or a part of the refusal.
#[track_caller]
fn assert_reads(name: &str, cases: &[(&str, &str, Result<&str, &str>)]) {
    let is_wrong = |(ran, expected): &(Ran, Result<&str, &str>)| match expected {
        Ok(cost) => ran.out.trim() != *cost || !ran.err.is_empty(),
        Err(part) => ran.status == 0 || !ran.err.contains(part),
    };
    let runs = cases
        .iter()
        .map(|&(text, options, expected)| (text, (distance(name, text, options), expected)));
    let wrong = runs
        .filter(|(_, run)| is_wrong(run))
        .map(|run| format!("{run:?}"))
        .join("\n");
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn costs_are_exact() {
    assert_reads(
        "e.csv",
        &[
            ("a,b,0.0002\nb,c,0.0002", "", Ok("0.0004")),
            ("a,c,2.6\na,b,1.4\nb,c,1.4\nx,y,999999999", "", Ok("2.6")),
            ("a,b,0.1\nb,c,0.2\na,c,0.300000000001", "", Ok("0.3")),
            (
                "a,b,123456789012\nb,c,0.000001",
                "",
                Ok("123456789012.000001"),
            ),
            ("a,b,1e-15\nb,c,2E-15", "", Ok("0.000000000000003")),
            ("a,b,0\nb,c,0\na,c,1", "", Ok("0")),
            (
                "a,b,141421.35623730952\nb,c,0.30000000000000004",
                "",
                Ok("141421.65623730952"),
            ),
            ("a,b,1e-12\nb,c,1e12", "", Err("cannot be added exactly")),
            ("a,b,1e300\nb,c,1", "", Err("too large")),
            ("a,b,-1\nb,c,1", "", Err("negative")),
        ],
    );
}

#[test]
fn tables_with_any_header_separator_and_title() {
    assert_reads(
        "e.csv",
        &[
            ("a,b,7\nb,c,4\na,c,15", "", Ok("11")),
            ("From,To,Distance\na,b,7\nb,c,4", "", Ok("11")),
            ("to,from,km\nb,a,7\nc,b,4", "--directed", Ok("11")),
            ("Town A,Town B,Miles\na,b,7\nb,c,4", "", Ok("11")),
            (
                "Road survey,,\n,,\nfrom,to,cost\na,b,7\nb,c,4",
                "",
                Ok("11"),
            ),
            (
                "Roads of the north, 2026\n\na,b,7\nb,c,4\nb,d,1",
                "",
                Ok("11"),
            ),
            ("sep=;\na;b;7,5\nb;c;3,5", "", Ok("11")),
            ("a\tb\t7,5\nb\tc\t3,5", "", Ok("11")),
            ("a | b | 7\nb | c | 4", "", Ok("11")),
            (
                "# roads\na   b    7\nb  c 4\n# a c 1\nEND OF INPUT",
                "",
                Ok("11"),
            ),
            ("a, \"b\", 7\nb,c,4", "", Ok("11")),
            ("a,Old Mill,7\nOld\u{a0}Mill,c,4", "", Ok("11")),
            ("a b\nb c", "", Ok("2")),
            ("3 2\n1 2 7\n2 3 4", "--from 1 --to 3", Ok("11")),
            ("id,from,to,cost\n1,a,b,7\n2,b,c,4", "", Ok("11")),
            ("M1,a,b,7\nM2,b,c,4", "", Ok("11")),
            ("from,to,label\na,b,7\nb,c,4", "", Ok("2")),
            (
                "# Towns\na,1.5,2\nb,3,4\nc,5,6\n# Roads\na,b,7\nb,c,4",
                "",
                Ok("11"),
            ),
            (
                "a,b,7\nb,c,4\n# Heuristics\na,9\nb,4\nc,0",
                "--heuristic given",
                Ok("11"),
            ),
            (
                "from,to,km,minutes\na,b,7,1\nb,c,4,2",
                "--cost minutes",
                Ok("3"),
            ),
            ("a,b,7,1\nb,c,4,2", "--cost 4", Ok("3")),
            ("a,b,7\nb,c,4", "--cost none", Ok("2")),
            ("a,b,7 km\nb,c,4 km", "--cost 3", Ok("11")),
            (
                "Source,Target,Type,Weight\na,b,Undirected,7\nb,c,Directed,4\nc,a,Directed,1",
                "",
                Ok("11"),
            ),
            (
                "from,to,cost,oneway\nb,a,7,no\nb,c,4,yes\nc,a,1,yes",
                "",
                Ok("11"),
            ),
            ("a,c,9\nc,a,2", "--directed", Ok("9")),
            ("a,B,1\nb,c,1\na,c,9", "--exact-names", Ok("9")),
        ],
    );
}

#[test]
fn a_table_that_may_mean_two_things_is_refused() {
    assert_reads(
        "e.csv",
        &[
            ("from,to,km,minutes\na,b,7,1\nb,c,4,2", "", Err("--cost km")),
            (
                "from,to,road,year\na,b,x,1990\nb,c,y,2001",
                "",
                Err("--cost year"),
            ),
            ("a,b,7 km\nb,c,4 km", "", Err("--cost 3")),
            ("a,b,7 km\nb,c,400 m", "--cost 3", Err("another unit")),
            ("from,to,km\na,c,7", "--cost kms", Err("did you mean `km`")),
            ("a,c,9\nc,a,2", "", Err("--directed")),
            ("# Directed graph\na b\nb c", "", Err("--directed")),
            ("a,B,1\nb,c,1\na,c,9", "", Err("--exact-names")),
            ("a,Old Mill,1\nOldMill,c,1", "", Err("--exact-names")),
            ("from;to;cost\na;c;1.200\na;b;300,5", "", Err("thousands")),
            ("from,to,cost\na,c,\"1,200\"\na,b,300", "", Err("thousands")),
            (
                "from,to,cost,label\na,c,9,\"far\na,b,1,x\nb,c,1,\"y",
                "",
                Err("quote"),
            ),
            ("a,b,seven\nb,c,4\na,c,15", "", Err("not a number")),
            ("a,b,7\nb c 4\na,c,15\nc,d,1", "", Err("line 2")),
            ("a,b,7\n#b,c,4\na,c,15", "", Err("comment")),
            ("a b 7\nb Old Mill 4\na c 15", "", Err("line 2")),
            ("a -> c\nc -> b", "", Err("arrows")),
            ("3 2\n1 2\n2 3", "--from 1 --to 3", Err("a count")),
            (
                "from,to,cost,h\na,b,7,9\na,c,20,9",
                "--algorithm astar",
                Err("--estimate h"),
            ),
        ],
    );
}

#[test]
fn matrices() {
    assert_reads(
        "m.csv",
        &[
            (",a,b,c\na,0,7,15\nb,7,0,4\nc,15,4,0", "", Ok("11")),
            ("Miles\ntown,c,b,a\na,0,7,0\nb,4,0,7\nc,0,4,0", "", Ok("11")),
            ("a b c\na - 7 inf\nb 7 - 4\nc inf 4 -", "", Ok("11")),
            ("a,b,c\n0,7,-1\n7,0,4\n-1,4,0", "", Ok("11")),
            (",a,b,c\na,,,\nb,7,,\nc,15,4,", "", Ok("11")),
            (",a,b,c\na,0,7,0\nb,0,0,4\nc,1,0,0", "", Ok("11")),
            (
                ",1,2,3\n1,0,7,0\n2,7,0,4\n3,0,4,0",
                "--from 1 --to 3",
                Ok("11"),
            ),
            ("0,7,0\n7,0,4\n0,4,0", "--from 0 --to 2", Ok("11")),
            ("0,7,0\n7,0,4\n0,4,0", "--from 1 --to 3", Ok("11")),
            (
                "0,7,0\n7,0,4\n0,4,0",
                "--from 1 --to 2",
                Err("from 0 or from 1"),
            ),
            (
                ",a,b,c\na,0,7,9999\nb,7,0,9999\nc,9999,9999,0",
                "",
                Err("unreachable"),
            ),
            (",a,b,c\na,0,0,-1\nb,0,0,4\nc,-1,4,0", "", Err("free edge")),
            (
                ",a,b,see\na,0,7,0\nb,7,0,4\nc,0,4,0",
                "",
                Err("no column has the name `c`"),
            ),
        ],
    );
}

#[test]
fn dot_as_it_was_meant() {
    assert_reads(
        "g.dot",
        &[
            (
                "graph { a -- b [Cost=2]; b -- c [WEIGHT=3e0] }",
                "",
                Ok("5"),
            ),
            ("digraph { c -> a [dir=both, cost=2] }", "", Ok("2")),
            ("digraph { a -> b b -> c }", "", Ok("2")),
            ("graph { a -- b -- c; a -- c [style=invis] }", "", Ok("2")),
            (
                "graph { start=random; a -- b [penwidth=2, label=road]; b -- c [minlen=3, label=A1] }",
                "",
                Ok("2"),
            ),
            (
                "graph { a -- c [weight=7, label=\"Route 66\"] }",
                "",
                Ok("7"),
            ),
            ("graph { a -- c [label=<<b>7</b>>] }", "", Ok("7")),
            (
                "graph { a -- b [label=\"7 km\"]; b -- c [label=\"w=4\"] }",
                "--cost label",
                Ok("11"),
            ),
            ("graph { a [est=3]; a -- c [len=4] }", "--cost LEN", Ok("4")),
            (
                "graph { a [est=3]; a -- c [cost=4] }",
                "--estimate est --heuristic given",
                Ok("4"),
            ),
            (
                r#"graph { 0 [label="\"a\""]; 1 [label="\"c\""]; 0 -- 1 [label="7"] }"#,
                "",
                Ok("7"),
            ),
            ("graph { a [label=c]; a -- c }", "--exact-names", Ok("1")),
            ("graph { a -- c [label=\"7km\"] }", "", Err("--cost label")),
            ("graph { a -- c [lable=4] }", "", Err("--cost lable")),
            (
                "graph { a -- b [len=4]; b -- c }",
                "--cost len",
                Err("has no `len`"),
            ),
            (
                "graph { edge [weight=1]; a -- c [label=9] }",
                "",
                Err("--cost label"),
            ),
            (
                "graph { a [est=3]; a -- c }",
                "--algorithm astar",
                Err("--estimate est"),
            ),
            (
                "graph { a [label=\"a\\n3\"]; a -- c }",
                "--algorithm greedy",
                Err("--estimate label"),
            ),
            (
                "graph { a -- Long Bridge; Long Bridge -- c }",
                "",
                Err("quote"),
            ),
            ("graph { a -- Long Bridge -- c }", "", Err("quote")),
            (
                "graph { Long Bridge [h=2]; a -- \"Long Bridge\" -- c }",
                "",
                Err("quote"),
            ),
            ("graph { goal=a; goal=c; a -- c }", "", Err("goal=true")),
            (
                "graph { a [label=c]; a -- c }",
                "",
                Err("another node's id"),
            ),
            ("graph { a -> c }", "", Err("wrong kind of edge")),
            ("graph { a -- c } graph { c -- d }", "", Err("one graph")),
            (
                &format!("graph {{ {} }}", "{".repeat(9999)),
                "",
                Err("nested"),
            ),
        ],
    );
    let marked = "digraph { S [start=true]; node [Goal=true]; S -> B [cost=9]; S -> A [cost=2] }";
    assert_eq!(
        Shell::new()
            .write("g.dot", marked)
            .run("distance g.dot")
            .text(),
        "2\n"
    );
}

#[test]
fn mazes() {
    assert_reads(
        "m.maze",
        &[
            ("######\n#A#  #\n# # ##\n#   B#\n######", "", Ok("5")),
            ("+++++\n+s+e+\n+   +\n+++++", "", Ok("4")),
            ("%%%%%\n%P%G%\n%   %\n%%%%%", "", Ok("4")),
            ("S . # G\n. . # .\n. . . .", "", Ok("7")),
            ("# # # # #\n# S # G #\n#       #\n# # # # #", "", Ok("4")),
            ("#####\n#S#G# \n#...#\n#####", "", Ok("4")),
            ("  .S \n  ## \n  G. ", "", Err("unreachable")),
            ("2\nS#G\n...", "", Ok("4")),
            (" \nS#G\n   \n  \n\n", "", Ok("4")),
            ("#S\n#  #\nG  #", "", Ok("3")),
            ("S10\n10G", "", Err("for a wall")),
            ("S.E\n..G", "", Err("no kind of cell")),
        ],
    );
    assert_reads(
        "m.lay",
        &[
            ("%%%%%%\n%G %P%\n%o%% %\n%.   %\n%%%%%%", "", Ok("5")),
            ("%%%%%\n%.P.%\n%%%%%", "", Err("--to")),
            ("%%%%%\n%.P.%\n%%%%%", "--to 3,1", Ok("1")),
        ],
    );
    assert_reads(
        "m.txt",
        &[
            ("####\n#AB#\n####", "", Err("--input-format maze")),
            ("Ash Birch 7\nBirch Cedar 4", "", Err("--input-format csv")),
            ("digraph { a -> b }", "", Err("--input-format dot")),
        ],
    );
    let ends = "--from 0,0 --to 1,1";
    assert_reads(
        "m.map",
        &[
            ("type tile\nheight 2\nwidth 2\nmap\n..\n..", ends, Ok("2")),
            ("type octile\nheight 2\nwidth 2\nmap\ngt\n.s", ends, Ok("2")),
            (
                "type hex\nheight 2\nwidth 2\nmap\n..\n..",
                ends,
                Err("`hex`"),
            ),
        ],
    );
}

#[test]
fn an_export_reads_back_under_the_same_names() {
    let shell = Shell::new();
    let table = "from,to,cost\n2,1,0.0000004\n1,x  y,0\nx  y,a\\N&amp;\"\u{ffff}z,123456789.125\n";
    shell.write("e.csv", table);
    let last = "a\\N&amp;\"\u{ffff}z";
    let run = |line: &str| {
        shell
            .call(
                &[line.split(' ').collect(), vec!["--from", "2", "--to", last]].concat(),
                "",
            )
            .text()
    };
    shell.write("again.dot", run("graph e.csv --format dot"));
    assert_eq!(
        shell.run("solve again.dot").text(),
        run("solve e.csv").replace('\u{ffff}', " ")
    );
    for format in ["svg", "graphml"] {
        assert!(!run(&format!("graph e.csv --format {format}")).contains('\u{ffff}'));
    }
    assert!(run("graph e.csv --format graphml").contains(">0.0000004<"));
}

#[test]
fn a_circle_of_free_moves_is_no_tie() {
    let tied_pairs = |edges: &str| {
        let report = Shell::new()
            .write("e.csv", edges)
            .run("analyze e.csv --json")
            .exits(0)
            .json();
        report["tied_pairs"].as_u64().unwrap()
    };
    assert_eq!(tied_pairs("a,b,0\nb,c,0.0001\nc,d,0"), 0);
    // From each of a and b to c, and back, directly or through the other.
    assert_eq!(tied_pairs("a,b,0\nb,c,1\na,c,1"), 4);
}

#[test]
fn a_column_is_read_as_what_its_title_says() {
    let numbered = "--from 1 --to 3";
    assert_reads(
        "e.csv",
        &[
            (
                "Source,Target,Type,Id\na,b,Directed,0\nb,c,Directed,0\na,c,Directed,2",
                "",
                Ok("1"),
            ),
            ("edge_id,from,to\n0,a,b\n0,b,c\n2,a,c", "", Ok("1")),
            (
                "lanes,from,to\n0,a,b\n0,b,c\n2,a,c",
                "",
                Err("--cost lanes"),
            ),
            ("a,b,1\nｂ,c,1\na,c,5", "", Err("--exact-names")),
            (",from,to,toll\n0,a,b,2\n1,b,c,3", "", Ok("5")),
            (
                "road,station1,station2,cost\n1,1,2,5\n2,2,3,5\n3,1,3,20",
                numbered,
                Ok("10"),
            ),
            (
                "road,here,there,cost\n1,1,2,5\n2,2,3,5\n3,1,3,20",
                numbered,
                Err("number the edges"),
            ),
            ("weight,x,y\n1,1,2\n1,2,3\n3,1,3", numbered, Ok("2")),
            (
                "p sp 3 3\na 1 2 2\na 2 3 2\na 3 1 1",
                numbered,
                Err("second column"),
            ),
            (
                "from,to,cost,unidirectional\nc,a,1,yes\na,b,2,no\nb,c,2,no",
                "",
                Ok("4"),
            ),
            (
                "from,to,cost,both_ways\nc,a,1,no\na,b,2,yes\nb,c,2,yes",
                "",
                Ok("4"),
            ),
            (
                "from,to,cost,reverse_cost\nc,a,1,-1",
                "",
                Err("reverse_cost"),
            ),
            (
                "| from | to | cost |\n|---|---|---|\n| a | b | 5 |\n| b | c | 5 |",
                "",
                Ok("10"),
            ),
        ],
    );
    assert_reads(
        "g.dot",
        &[
            (
                "digraph{a->b->c[label=1];a->c[label=\"∞\"]}",
                "",
                Err("infinite"),
            ),
            (
                "digraph{a->c[weight=1,distance=9]}",
                "",
                Err("--cost distance"),
            ),
            ("digraph{a->c[weight=3,capacity=9]}", "", Ok("3")),
            (
                "digraph{a->c;a[label=\"a 2\"]}",
                "--algorithm astar",
                Err("--estimate label"),
            ),
        ],
    );
    distance("m.maze", "S.#.G\n..#..\n     \n", "").exits(1);
}

#[test]
fn an_export_keeps_the_names_of_moves() {
    let shell = Shell::new();
    shell.write(
        "e.csv",
        "from,to,cost,label\na,b,2,north road\nb,c,1,ferry\nc,d,3,\n",
    );
    shell.run("graph e.csv --from a --to d -o e.dot").exits(0);
    assert_eq!(
        shell.run("solve e.dot").text(),
        "a -> b (2) north road\nb -> c (1) ferry\nc -> d (3)\n"
    );
}

#[test]
fn a_slide_is_read_with_its_start_arrow_its_ring_and_its_estimates() {
    let slide = |marker: &str, label: &str, ring: &str| {
        format!(
            "digraph {{ node [shape=circle]; {marker}; init -> n1; n1 [label=\"{label}\"]; A [label=\"A\\nh=1\"]; \
             G [{ring}]; n1 -> A [label=3]; A -> G [label=5]; n1 -> G [label=9] }}"
        )
    };
    let run = |text: &str, line: &str| Shell::new().write("g.dot", text).run(line);
    let markers = [
        "init [shape=point]",
        "init [style=invis]",
        "init [shape=none, label=\"\"]",
    ];
    let labels = ["S\\nh=7", "S (h = 7)", "S, h(S): 7", "S|h(n)=7"];
    let rings = ["shape=doublecircle", "peripheries=2, shape=box"];
    for (marker, label, ring) in itertools::iproduct!(markers, labels, rings) {
        let ran = run(&slide(marker, label, ring), "trace g.dot --format jsonl");
        let events = ran.exits(0).records();
        assert_eq!(
            events[0]["title"],
            "A graph of 3 nodes, from S to G, heuristic given"
        );
        assert_eq!(events[1]["roots"][0]["h"], "7", "{label}");
        assert_eq!(events.last().unwrap()["cost"], "8");
    }
    let usual = slide(markers[0], labels[0], rings[0]);
    for label in ["S\\ng+h=7", "S\\ng + h = 7", "km/h: 80"] {
        let text = slide(markers[0], label, rings[0]);
        run(&text, "trace g.dot")
            .exits(2)
            .says(&["may hold the estimate"]);
    }
    let other_start = usual.replace("A [", "A [start=true, ");
    assert_eq!(
        run(&other_start, "analyze g.dot --json").json()["states"],
        4
    );
    // What the user names outranks a mark.
    assert_eq!(run(&usual, "distance g.dot --from init").text(), "9\n");
    assert_eq!(run(&usual, "distance g.dot --to A").text(), "3\n");
    for (text, cause) in [
        (slide("init [shape=none]", "S", rings[0]), "no start"),
        (
            slide("init [shape=point]; init -> A", "S", rings[0]),
            "no start",
        ),
        (
            usual.replace("init -> n1", "init -> n1 [label=2]"),
            "no start",
        ),
        (usual.replace("=circle", "=doublecircle"), "no goal"),
    ] {
        run(&text, "distance g.dot").exits(2).says(&[cause]);
    }
}

#[test]
fn a_pasted_table_of_estimates_may_keep_its_header() {
    let (edges, rows) = ("from,to,cost\na,b,1\nb,c,9\na,c,3", "a,2\nb,1\nc,0");
    let trace = |between: &str, options: &str| {
        let text = format!("{edges}\n{between}\n{rows}");
        let line = format!("trace e.csv --from a --to c --format jsonl {options}");
        Shell::new().write("e.csv", text).run(&line)
    };
    for between in [
        "# estimates",
        "# estimates\nNode,h",
        "\nNode,h(n)",
        "City,Heuristic",
    ] {
        for options in ["", "--estimate h"] {
            assert_eq!(
                trace(between, options).exits(0).records()[1]["roots"][0]["h"],
                "2"
            );
        }
    }
    trace("# estimates", "--estimate nosuch")
        .exits(2)
        .says(&["no column"]);
    trace("# estimates", "--estimate h.csv")
        .exits(2)
        .says(&["# estimates"]);
    assert_reads(
        "e.csv",
        &[
            ("a,h\nh,c", "", Ok("2")),
            (
                "Heuristic search\n1,2\n2,3\nPart two\n3,4\n1,4",
                "--from 1 --to 3",
                Err("an edge or an estimate"),
            ),
            ("a,b\nb,c\nc,h\na,h\nh,101", "--from a --to h", Ok("1")),
            (
                "from,to\n1,2\n2,3\n3,4\nnode,h\n1,4\n2,1\n4,0",
                "--from 1 --to 4 --algorithm dijkstra",
                Ok("3"),
            ),
            (
                "from,to\n1,2\n2,3\n3,4\n# estimates\n1,4\n2,1\n4,0",
                "--from 1 --to 4 --algorithm dijkstra",
                Ok("3"),
            ),
        ],
    );
    assert_reads(
        "g.dot",
        &[(
            "graph { a -- c }",
            "--no-diagonals",
            Err("leave out --no-diagonals"),
        )],
    );
}
