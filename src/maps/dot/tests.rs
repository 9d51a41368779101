//! Generated files, compared with Graphviz itself, and damaged ones.

use std::io::{Seek, Write};
use std::process::Command;

use itertools::Itertools;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value;

use crate::maps::{Map, MapSettings};
use crate::text::field::Document;
use crate::text::key::Values;

const NAMES: [&str; 14] = [
    "a",
    "b",
    "c",
    "\"a\"",
    "d1",
    "_e",
    "7",
    "-1.5",
    "\"x y\"",
    "\"x  y\"",
    "\"d\" + \"1\"",
    "é",
    "\"q\\\"r\"",
    "<b>",
];

struct Writer {
    random: ChaCha8Rng,
    arrow: &'static str,
}

impl Writer {
    fn file(seed: u64) -> String {
        let (kind, arrow) = [("graph", "--"), ("DiGraph", "->")][seed as usize % 2];
        let mut writer = Self {
            random: ChaCha8Rng::seed_from_u64(seed),
            arrow,
        };
        let (strict, name) = (
            writer.pick(&["", "", "strict "]),
            writer.pick(&["", "G", "\"my graph\""]),
        );
        format!(
            "# 1 \"file\"\n{strict}{kind} {name} {{ a; {}}}\n",
            writer.statements(0)
        )
    }

    fn below(&mut self, count: usize) -> usize {
        self.random.next_u32() as usize % count
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn statements(&mut self, depth: usize) -> String {
        let statement = |own: &mut Self| {
            let text = match own.below(10) {
                0 => format!("edge {}", own.attributes("cost")),
                1 => format!("NODE {}", own.attributes("h")),
                2 => format!("{} {}", own.node(), own.attributes("h")),
                3 => own.group(depth),
                4 => "rankdir = LR".into(),
                _ => {
                    let groups = (0..2 + own.below(2))
                        .map(|_| own.group(depth))
                        .collect_vec();
                    let attributes = if own.below(2) == 0 {
                        own.attributes("cost")
                    } else {
                        String::new()
                    };
                    format!("{} {attributes}", groups.join(own.arrow))
                }
            };
            text + own.pick(&["; ", "\n", " // a -> z\n", "; /* } */ "])
        };
        (0..self.below(7 - 2 * depth))
            .map(|_| statement(self))
            .collect()
    }

    fn node(&mut self) -> String {
        format!(
            " {}{} ",
            self.pick(&NAMES),
            self.pick(&["", "", "", ":ne", ":p:sw"])
        )
    }

    fn group(&mut self, depth: usize) -> String {
        match self.below(8) {
            0 => format!("{}, {}", self.node(), self.node()),
            1 | 2 if depth < 2 => {
                let head =
                    self.pick(&["", "subgraph", "subgraph s", "subgraph s", "SubGraph \"t\""]);
                format!("{head} {{ {} }}", self.statements(depth + 1))
            }
            _ => self.node(),
        }
    }

    fn attributes(&mut self, key: &str) -> String {
        let (number, gap) = (self.below(9), self.pick(&[",", ";", " ", "][", "] [] ["]));
        let other = self.pick(&[
            "penwidth=2",
            "color=red",
            "dir=both",
            "dir=back",
            "dir=forward",
            "dir=none",
        ]);
        match self.below(4) {
            0 => format!("[{other}]"),
            1 => format!("[{key} = \"{number}.5\"]"),
            _ => format!("[{key}={number}{gap}{other}]"),
        }
    }
}

/// Each node with its h, and each arc with its cost, in order.
fn as_we_read(text: &str) -> Vec<String> {
    let draft = super::read(&Document::file("", text), &MapSettings::default());
    let draft = draft.unwrap_or_else(|error| panic!("{error}\n{text}"));
    let mut lines = draft
        .ids
        .iter()
        .zip(&draft.nodes)
        .map(|(id, node)| format!("{id}: {:?}", node.h))
        .collect_vec();
    for edge in &draft.edges {
        let [tail, head] = edge.ends.map(|node| draft.id(node));
        lines.push(format!("{tail} to {head}: {}", edge.cost));
        lines.extend(
            edge.is_two_way
                .then(|| format!("{head} to {tail}: {}", edge.cost)),
        );
    }
    lines.into_iter().sorted_unstable().collect()
}

fn as_graphviz_reads(graph: &Value) -> Vec<String> {
    let list = |key: &str| graph[key].as_array().into_iter().flatten();
    let number = |value: &Value| value.as_str().and_then(|text| text.parse::<f64>().ok());
    let name = |index: &Value| {
        graph["objects"][index.as_u64().unwrap() as usize]["name"]
            .as_str()
            .unwrap()
    };
    let nodes = list("objects").skip(graph["_subgraph_cnt"].as_u64().unwrap() as usize);
    let mut lines = nodes
        .map(|node| format!("{}: {:?}", name(&node["_gvid"]), number(&node["h"])))
        .collect_vec();
    for edge in list("edges") {
        let (tail, head, cost) = (
            name(&edge["tail"]),
            name(&edge["head"]),
            number(&edge["cost"]).unwrap_or(1.0),
        );
        let usual = if graph["directed"] == true {
            "forward"
        } else {
            "none"
        };
        let direction = edge["dir"]
            .as_str()
            .filter(|own| !own.is_empty())
            .unwrap_or(usual);
        lines.extend((direction != "back").then(|| format!("{tail} to {head}: {cost}")));
        lines.extend((direction != "forward").then(|| format!("{head} to {tail}: {cost}")));
    }
    lines.into_iter().sorted_unstable().collect()
}

#[test]
#[ignore = "it needs Graphviz"]
fn graphviz_reads_the_same_graphs() {
    for text in (0..500).map(Writer::file) {
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(text.as_bytes()).unwrap();
        input.rewind().unwrap();
        // This is `-Tjson` without the layout.
        let output = Command::new("dot")
            .arg("-Tdot_json")
            .stdin(input)
            .output()
            .unwrap();
        let graph =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}\n{text}"));
        assert_eq!(as_we_read(&text), as_graphviz_reads(&graph), "\n{text}");
    }
}

#[test]
fn no_damage_to_a_file_makes_a_reader_panic() {
    let others = [
        "from;to;cost;h\n# a remark\n\"a b\";c;1,5;2\nc;é;2 km;0\n",
        ",a,b,c\na,0,7,-1\nb,7,0,1e-3\nc,-1,4,0\n",
        "# nodes\na 1 2\nb 3 4\n# edges\na b 3\nb a .5\nEND OF INPUT\n",
        "2\n # # é\n S . G\n",
        "%%%%\n%P.%\n%o G\n",
        "type octile\nheight 2\nwidth 2\nmap\n.t\nW.\n",
    ];
    let signs = "\"\\<>{}[]=;,:-+#/*. \n\té\u{a0}0199eSG"
        .chars()
        .collect_vec();
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let (mut below, mut read) = (|count: usize| random.next_u32() as usize % count.max(1), 0);
    for seed in 0..6000 {
        let sample = if seed % 2 == 0 {
            Writer::file(seed / 2)
        } else {
            others[below(others.len())].into()
        };
        let mut letters = sample.chars().collect_vec();
        for _ in 0..=below(3) {
            let (start, length) = (below(letters.len()), below(3));
            let new = (0..below(3))
                .map(|_| signs[below(signs.len())])
                .collect_vec();
            letters.splice(start..letters.len().min(start + length), new);
        }
        let file = Document::file("", String::from_iter(letters));
        for format in ["dot", "csv", "map", "maze", "lay"] {
            read += usize::from(Map::read(format, &file, &Values::default()).is_ok());
        }
    }
    assert!(read > 1000, "only {read} were read");
}
