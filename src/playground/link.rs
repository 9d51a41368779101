//! A playground link: the keys and values after `#` in the page's address. Users store these, so a
//! key and its default never change; `docs/playground.md` lists them.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};
use serde::Serialize;

use crate::commands::search::{HeuristicSettings, SearchSettings};
use crate::hanoi::format::keys::KEYS;
use crate::hanoi::format::partial::PartialPuzzle;
use crate::hanoi::format::spec::Spec;
use crate::hanoi::problem::PuzzleProblem;
use crate::hanoi::puzzle::{Puzzle, RulePart};
use crate::hanoi::solve::Heuristic;
use crate::maps::{Map, READER};
use crate::problem::{Domain, Problem};
use crate::search::{GoalTest, Repeats, Ties};
use crate::text::field::{Document, Field};
use crate::text::key::{Key, Values};
use crate::text::names::{look_up, unknown};
use crate::text::{ReadError, quoted, values};

const VERSION: &str = "1";
pub const SEARCH_KEYS: [&str; 8] = [
    "algorithm",
    "heuristic",
    "weight",
    "ties",
    "repeats",
    "goal_test",
    "depth_limit",
    "beam_width",
];
/// Each holds the text of a file with that extension.
const MAP_KEYS: [&str; 3] = ["dot", "csv", "maze"];

const VIEWS: [&str; 4] = ["solution", "play", "search", "growth"];
const DEFAULT_DISKS: usize = 3;
const DEFAULT_ALGORITHMS: &str = "bfs,astar";

fn names(keys: &'static [Key]) -> impl Iterator<Item = &'static str> {
    keys.iter().map(|key| key.name)
}

#[derive(Clone, Debug, Serialize)]
pub struct Link(BTreeMap<&'static str, String>);

impl Link {
    pub fn new() -> Self {
        Self([("v", VERSION.into())].into())
    }

    pub fn read(pairs: &[(String, String)]) -> Result<Self, ReadError> {
        let refusal = |cause: String, fix: &str| Err(ReadError::new(cause, fix));
        // A later version may have other keys, so this comes first.
        if let Some((_, version)) = pairs.iter().find(|(key, v)| key == "v" && v != VERSION) {
            let cause = format!("this link is of version {}", quoted(version));
            return refusal(cause, "open it in a later playground");
        }
        if let Some(key) = pairs.iter().map(|(key, _)| key).duplicates().next() {
            return refusal(format!("the link has {} twice", quoted(key)), "keep one");
        }
        let known = chain!(
            names(KEYS),
            SEARCH_KEYS,
            names(READER.keys),
            ["v", "view"],
            MAP_KEYS
        )
        .collect_vec();
        let mut link = Self::new();
        for (key, value) in pairs {
            let Some(key) = known.iter().find(|known| *known == key) else {
                return Err(unknown(&Field::option("", key), "link key", &known));
            };
            // The value goes into a command, which may be pasted into a terminal.
            if let Some(sign) = value
                .chars()
                .find(|c| c.is_control() && !"\t\n".contains(*c))
            {
                let cause = format!("{sign:?} is a control character");
                return Err(ReadError::new(cause, "remove it").named(key));
            }
            link.set(key, value);
        }
        link.expect_one_domain()?;
        link.name_pegs_by_letter();
        if let Some(view) = link
            .field("view")
            .filter(|view| !VIEWS.contains(&view.text()))
        {
            return Err(unknown(&view, "view", &VIEWS));
        }
        Ok(link)
    }

    /// A condition counts the pegs from 0, which a reader of the page would not expect.
    fn name_pegs_by_letter(&mut self) {
        let Some(Ok(PartialPuzzle { rules, .. })) = self.get("allow_if").map(|_| self.partial())
        else {
            return;
        };
        if let Some(condition) = rules.expression(RulePart::AllowIf)
            && !condition.numbered_comparisons().is_empty()
        {
            self.set("allow_if", &condition.with_letters(0, rules.pegs()));
        }
    }

    fn expect_one_domain(&self) -> Result<(), ReadError> {
        let (what, foreign) = match self.map_text() {
            None => ("a puzzle", names(READER.keys).collect_vec()),
            Some((own, _)) => {
                let keys = names(KEYS).chain(MAP_KEYS);
                let is_foreign = |key: &&str| ![own, "from", "to"].contains(key);
                ("this graph or grid", keys.filter(is_foreign).collect())
            }
        };
        match foreign.into_iter().find(|key| self.get(key).is_some()) {
            Some(key) => Err(ReadError::new(
                format!("the link has `{key}`, which is not for {what}"),
                "leave it out",
            )),
            None => Ok(()),
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let default = (key == "algorithm").then_some(DEFAULT_ALGORITHMS);
        self.0.get(key).map(String::as_str).or(default)
    }

    /// An empty field is one that is not set, but an empty map is still a map.
    pub fn set(&mut self, key: &'static str, value: &(impl ToString + ?Sized)) {
        let value = value.to_string();
        if value.trim().is_empty() && !MAP_KEYS.contains(&key) {
            self.remove(key);
        } else {
            self.0.insert(key, value);
        }
    }

    pub fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    pub fn field(&self, key: &str) -> Option<Field> {
        self.get(key).map(|value| Field::option(key, value))
    }

    pub fn values(&self) -> Values {
        Values(
            self.0
                .iter()
                .map(|(&key, value)| (key, Field::option(key, value)))
                .collect(),
        )
    }

    /// The kind and the text of the graph or grid, if the link holds one.
    pub fn map_text(&self) -> Option<(&'static str, &str)> {
        MAP_KEYS
            .into_iter()
            .find_map(|key| Some((key, self.get(key)?)))
    }

    pub fn spec(&self) -> Spec {
        Spec::of(self.values().0)
    }

    pub fn partial(&self) -> Result<PartialPuzzle, ReadError> {
        Ok(self.spec().partial(1)?.with_default_disks(DEFAULT_DISKS))
    }

    pub fn puzzle(&self) -> Result<Puzzle, ReadError> {
        self.partial()?.puzzle()
    }

    pub fn map(&self) -> Result<Option<Map>, ReadError> {
        let Some((key, text)) = self.map_text() else {
            return Ok(None);
        };
        let map = Map::read(key, &Document::file(key, text), &self.values())?;
        map.start()
            .and(map.expect_goal())
            .map_err(|error| match key {
                // A grid has no fields for its ends.
                "maze" => error.with_fix("paint a start and a goal, or type S and G".into()),
                _ => error,
            })
            .map_err(|error| error.named(key))?;
        Ok(Some(map))
    }

    pub fn problem(&self) -> Result<Box<dyn Problem>, ReadError> {
        Ok(match self.map()? {
            Some(map) => Box::new(map),
            None => Box::new(PuzzleProblem::new(self.puzzle()?)),
        })
    }

    pub fn search(&self) -> Result<SearchSettings, ReadError> {
        let heuristic = |name: &str| {
            if self.map_text().is_none() {
                name.parse::<Heuristic>()?;
            } else if !Map::HEURISTICS.contains(&&*name.to_lowercase()) {
                return Err(unknown(
                    &Field::option("", name),
                    "heuristic for this problem called",
                    Map::HEURISTICS,
                ));
            }
            Ok(name.into())
        };
        let weight = |text: &str| {
            values::weight(text)
                .map_err(|fix| ReadError::new(format!("{} is not a weight", quoted(text)), fix))
        };
        Ok(SearchSettings {
            algorithm: self.list("algorithm", str::parse)?,
            heuristic: HeuristicSettings {
                names: self.list("heuristic", heuristic)?,
                weights: self.list("weight", weight)?,
            },
            repeats: self.choice("repeats", "rule for repeats", Repeats::NAMES)?,
            goal_test: self.choice("goal_test", "goal test", GoalTest::NAMES)?,
            ties: self.choice("ties", "order of ties", Ties::NAMES)?,
            depth_limit: self.count("depth_limit", 0)?,
            beam_width: self.count("beam_width", 1)?,
        })
    }

    fn choice<T: Copy>(
        &self,
        key: &'static str,
        what: &str,
        names: &[(&str, T)],
    ) -> Result<Option<T>, ReadError> {
        self.field(key)
            .map(|field| look_up(&field, what, names))
            .transpose()
    }

    fn count(&self, key: &str, least: u32) -> Result<Option<u32>, ReadError> {
        let count = |text: &str| {
            let cause = format!("{} is not a whole number from {least} up", quoted(text));
            let count = text.trim().parse().ok().filter(|&count| count >= least);
            count.ok_or_else(|| ReadError::new(cause, "write one, such as 3").named(key))
        };
        self.get(key).map(count).transpose()
    }

    /// The parts of a value between its commas.
    pub fn items(&self, key: &str) -> impl Iterator<Item = &str> {
        let parts = self.get(key).unwrap_or_default().split(',');
        parts.map(str::trim).filter(|part| !part.is_empty())
    }

    fn list<T>(
        &self,
        key: &str,
        read: impl Fn(&str) -> Result<T, ReadError>,
    ) -> Result<Vec<T>, ReadError> {
        let items: Result<_, _> = self.items(key).map(read).collect();
        items.map_err(|error| error.named(key))
    }
}
