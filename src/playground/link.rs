//! A playground link: the keys and values after `#` in the page's address. Users store these, so a
//! key and its default never change; `docs/playground.md` lists them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use crate::commands::{Problem, Runs};
use crate::hanoi::format::outline::Outline;
use crate::hanoi::format::spec::Spec;
use crate::hanoi::format::{rule, settings};
use crate::hanoi::puzzle::{Puzzle, RulePart};
use crate::hanoi::solve::Heuristic;
use crate::maps::{Map, MapFormat, MapHeuristic, MapSettings};
use crate::search::{Conventions, GoalTest, Repeats, Ties};
use crate::text::field::{Document, Field};
use crate::text::names::{look_up, unknown};
use crate::text::{ReadError, Text, quoted};

const VERSION: &str = "1";
/// As in a puzzle file, and with a hyphen for `_`, as options.
pub const PUZZLE_KEYS: [&str; 12] = [
    "rules",
    "pegs",
    "disks",
    "from",
    "to",
    "stacking",
    "capacity",
    "disk_size",
    "disk_colour",
    "flip_disks",
    "allow_if",
    "move_cost",
];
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
pub const MAP_KEYS: [(&str, MapFormat); 3] = [
    ("dot", MapFormat::Dot),
    ("csv", MapFormat::Table),
    ("maze", MapFormat::Maze),
];
/// How to read that text, as the options of the same names.
pub const READING_KEYS: [&str; 5] = ["diagonals", "directed", "cost", "estimate", "exact_names"];
/// The keys whose options have no value.
pub const SWITCHES: [&str; 4] = ["flip_disks", "diagonals", "directed", "exact_names"];
const OTHER_KEYS: [&str; 5] = ["v", "view", "dot", "csv", "maze"];
const VIEWS: [&str; 4] = ["solution", "play", "search", "growth"];
const DEFAULT_DISKS: usize = 3;
const DEFAULT_ALGORITHMS: &str = "bfs,astar";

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
        let known = [&PUZZLE_KEYS[..], &SEARCH_KEYS, &READING_KEYS, &OTHER_KEYS].concat();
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
        let Some(Ok(Outline { rules, .. })) = self.get("allow_if").map(|_| self.outline()) else {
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
            None => ("a puzzle", READING_KEYS.to_vec()),
            Some((own, ..)) => {
                let keys = PUZZLE_KEYS.into_iter().chain(MAP_KEYS.map(|(key, _)| key));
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
        if value.trim().is_empty() && !MAP_KEYS.iter().any(|(own, _)| *own == key) {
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

    pub fn is_true(&self, key: &str) -> Result<bool, ReadError> {
        rule::is_true(self.field(key).as_ref())
    }

    /// The key, the format and the text of the graph or grid, if the link holds one.
    pub fn map_text(&self) -> Option<(&'static str, MapFormat, &str)> {
        let with_text = |(key, format)| Some((key, format, self.get(key)?));
        MAP_KEYS.into_iter().find_map(with_text)
    }

    pub fn spec(&self) -> Spec {
        let with_field = |key| Some((key, self.field(key)?));
        Spec::of(PUZZLE_KEYS.into_iter().filter_map(with_field))
    }

    pub fn outline(&self) -> Result<Outline, ReadError> {
        Ok(self.spec().outline(1)?.with_default_disks(DEFAULT_DISKS))
    }

    pub fn puzzle(&self) -> Result<Puzzle, ReadError> {
        self.outline()?.puzzle()
    }

    /// Without whatever holds for one number of disks only.
    pub fn for_any_disks(&self) -> Result<Self, ReadError> {
        let mut link = self.clone();
        link.remove("disks");
        for (key, end) in ["from", "to"].into_iter().zip(self.outline()?.given()) {
            if end.is_some_and(|end| end.disks().is_some()) {
                link.remove(key);
            }
        }
        Ok(link)
    }

    pub fn map(&self) -> Result<Option<Map>, ReadError> {
        let Some((key, format, text)) = self.map_text() else {
            return Ok(None);
        };
        let settings = MapSettings {
            from: self.field("from"),
            to: self.field("to").into_iter().collect(),
            directed: self.is_true("directed")?,
            cost: self.field("cost"),
            estimate: self.field("estimate"),
            exact_names: self.is_true("exact_names")?,
            diagonals: self.is_true("diagonals")?.then_some(true),
        };
        let map = Map::read(format, &Document::file(key, text), &settings)?;
        map.start().map_err(|error| error.named(key))?;
        Ok(Some(map))
    }

    pub fn problem(&self) -> Result<Problem, ReadError> {
        Ok(match self.map()? {
            Some(map) => Problem::Map(map.into()),
            None => Problem::Puzzle(self.puzzle()?.into()),
        })
    }

    pub fn runs(&self) -> Result<Runs, ReadError> {
        let is_map = self.map_text().is_some();
        let heuristic = |name: &str| {
            if is_map {
                name.parse::<MapHeuristic>().map(|_| name.into())
            } else {
                name.parse::<Heuristic>().map(|_| name.into())
            }
        };
        let weight = |text: &str| {
            let cause = || format!("{} is not a weight", quoted(text));
            settings::weight(text).ok_or_else(|| ReadError::new(cause(), settings::WEIGHT_FIX))
        };
        let conventions = Conventions {
            repeats: self.choice("repeats", "rule for repeats", Repeats::NAMES)?,
            goal_test: self.choice("goal_test", "goal test", GoalTest::NAMES)?,
            ties: self.choice("ties", "order of ties", Ties::NAMES)?,
            depth_limit: self.count("depth_limit", 0)?,
            beam_width: self.count("beam_width", 1)?,
        };
        Ok(Runs {
            algorithms: self.list("algorithm", |name| name.parse().map(Text))?,
            heuristics: self.list("heuristic", heuristic)?,
            weights: self.list("weight", weight)?,
            conventions,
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
