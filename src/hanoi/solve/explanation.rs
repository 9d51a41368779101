//! The decomposition by largest disk, in words.

use std::fmt;

use num_bigint::BigUint;

use crate::hanoi::decomposition::{self, Breakdown, Part, Route, Task};
use crate::hanoi::puzzle::{Arrangement, Move, Peg, Puzzle};
use crate::search::budget::Budget;
use crate::search::outcome::{Limit, Unsupported};
use crate::teach::derivation::{Derivation, PartNode, RouteNode, TaskNode};
use crate::text::human::abridged;
use crate::text::quoted;

/// Why a three-peg puzzle needs no search: its largest disk's routes, with their costs.
///
/// It is shown as a few lines, whatever the number of disks.
///
/// ```
/// use hanoi_search::teach::Explanation;
/// use hanoi_search::{NamedRule, Puzzle, Rules};
///
/// let rules = Rules::named(NamedRule::Classic, 3)?;
/// let puzzle = Puzzle::new(rules, "BBA".parse()?, "AAB".parse()?)?;
/// let explanation = Explanation::new(&puzzle)?;
/// assert_eq!(explanation.cost(), Some(&5u8.into()));
/// assert!(explanation.to_string().contains("Disk 3 moves twice: 5"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) derivation: Derivation,
    cost: Option<BigUint>,
}

impl Explanation {
    /// Explains a puzzle, without limits.
    ///
    /// # Errors
    /// Unless the puzzle has three pegs, ordinary stacking, distinct sizes, no capacities, no flipping,
    /// and a rule that does not look at other disks.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Unsupported> {
        let explained = Self::within(puzzle, None, &Budget::default())?;
        Ok(explained.expect("the default budget has no limits"))
    }

    /// Pegs are numbered from `first_peg` if that is given, and else go by their letters.
    pub(crate) fn within(
        puzzle: &Puzzle,
        first_peg: Option<usize>,
        budget: &Budget,
    ) -> Result<Result<Self, Limit>, Unsupported> {
        applies(puzzle)?;
        Ok(Self::with_levels(puzzle, 1, PegNames(first_peg), budget))
    }

    /// The least cost, or `None` if the goal is unreachable.
    pub fn cost(&self) -> Option<&BigUint> {
        self.cost.as_ref()
    }

    /// Also explains the smaller tasks, which the page lets a reader unfold.
    pub(super) fn in_depth(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Limit> {
        // Writing a huge cost in decimal is slow, and each level has dozens.
        let levels = if puzzle.disks() <= 10_000 { 32 } else { 1 };
        Self::with_levels(puzzle, levels, PegNames(None), budget)
    }

    fn with_levels(
        puzzle: &Puzzle,
        levels: usize,
        names: PegNames,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        if !puzzle.has_one_goal() {
            let (single, sentence) = nearest_goal(puzzle, budget)?;
            let mut explained = Self::with_levels(&single, levels, names, budget)?;
            explained.derivation.opening.insert(0, sentence);
            return Ok(explained);
        }
        let breakdown = decomposition::breakdown(puzzle, levels, budget)?;
        let explain = |&task: &Task| explain_task(puzzle, &breakdown, task, names);
        let cost = breakdown[0].0.clone();
        let derivation = Derivation {
            opening: opening(puzzle, names),
            tasks: breakdown.keys().map(explain).collect(),
            closing: closing(puzzle.unsettled_disks(), cost.as_ref()),
        };
        Ok(Self { derivation, cost })
    }
}

/// The puzzle to one state that meets the goal, and a sentence that says which.
fn nearest_goal(puzzle: &Puzzle, budget: &Budget) -> Result<(Puzzle, String), Limit> {
    let nearest = super::nearest::nearest_goal(puzzle, budget)?;
    let any = || puzzle.between(puzzle.start().clone(), puzzle.goal().clone());
    let (single, which) = match nearest {
        Some((single, _)) => (single, "The nearest state that meets the goal is"),
        None => (any(), "No state that meets the goal can be reached. One is"),
    };
    let sentence = format!("{which} {}.", quoted(&single.goal_notation()));
    Ok((single, sentence))
}

/// The first peg's number, or `None` for letters.
#[derive(Clone, Copy)]
struct PegNames(Option<usize>);

impl PegNames {
    fn of(self, peg: Peg) -> String {
        match self.0 {
            Some(first) => format!("peg {}", peg.index() + first),
            None => peg.to_string(),
        }
    }
}

fn explain_task(puzzle: &Puzzle, all: &Breakdown, task: Task, names: PegNames) -> TaskNode {
    let name = |peg| names.of(peg);
    let tell = |&part: &Part| match part {
        Part::Task(smaller) => (!smaller.is_empty()).then(|| PartNode {
            text: describe(smaller, names),
            cost: all[&smaller].0.clone(),
            task: all.get_index_of(&smaller),
        }),
        Part::Move(Move { disk, from, to }) => Some(PartNode {
            text: format!("move disk {disk} from {} to {}", name(from), name(to)),
            cost: puzzle.graph(disk).cost(from, to).map(BigUint::from),
            task: None,
        }),
    };
    let ((least, costed), mut routes) = (&all[&task], Vec::new());
    let chosen = costed.iter().position(|own| own.cost == *least);
    for (index, own) in costed.iter().enumerate() {
        let (moves, how) = match own.route {
            Route::Stay => (0, "stays"),
            Route::Once => (1, "moves once"),
            Route::Twice => (2, "moves twice"),
        };
        routes.push(RouteNode {
            text: format!("Disk {} {how}", task.largest()),
            moves,
            cost: own.cost.clone(),
            chosen: least.is_some() && chosen == Some(index),
            parts: own.parts.iter().filter_map(tell).collect(),
        });
    }
    let text = describe(task, names);
    TaskNode { text, routes }
}

pub(super) fn applies(puzzle: &Puzzle) -> Result<(), Unsupported> {
    let needs = match puzzle.pegs() {
        3 if puzzle.has_ordinary_rules() => return Ok(()),
        3 => Puzzle::ORDINARY.into(),
        pegs => format!("three pegs, not {pegs}"),
    };
    let reason = format!("an explanation of the decomposition needs {needs}");
    Err(Unsupported(reason))
}

fn opening(puzzle: &Puzzle, names: PegNames) -> Vec<String> {
    let (disk, all) = (puzzle.unsettled_disks(), puzzle.disks());
    if disk == 0 {
        return vec!["Every disk is on its goal peg already.".into()];
    }
    let [from, to] = [puzzle.start(), puzzle.goal()].map(|end| names.of(end.peg_of(disk)));
    let mut lines = vec![
        format!("Disk {disk} is the largest that has to move, from {from} to {to}."),
        "It can move only while all smaller disks form a tower on the third peg.".into(),
        "Coming back to a peg never pays, so it has two routes.".into(),
    ];
    if disk < all {
        let settled = disks(disk + 1, all);
        lines.insert(0, format!("In place already, and never moved: {settled}."));
    }
    lines
}

fn closing(disks: usize, cost: Option<&BigUint>) -> Vec<String> {
    let mut lines = Vec::new();
    if disks > 1 {
        lines.extend([
            "Each other part is the same question with one disk fewer.".into(),
            "A disk has only 12 such parts: 3 to gather, 3 to spread and 6 between towers.".into(),
            "So one pass from the smallest disk up prices them all, and no state is searched."
                .into(),
        ]);
    }
    lines.push(match cost {
        Some(cost) => format!("The least cost is {}.", abridged(cost)),
        None => "Both routes are impossible, so the goal cannot be reached.".into(),
    });
    lines
}

fn describe(task: Task, names: PegNames) -> String {
    let which = disks(1, task.largest());
    let name = |peg| names.of(peg);
    match (task.from.map(name), task.to.map(name)) {
        (None, None) => format!("take {which} from the start to the goal"),
        (None, Some(to)) => format!("gather {which} on {to}"),
        (Some(from), None) => format!("spread {which} from {from} to the goal"),
        (Some(from), Some(to)) => format!("carry {which} from {from} to {to}"),
    }
}

fn disks(smallest: usize, largest: usize) -> String {
    if smallest == largest {
        format!("disk {largest}")
    } else {
        format!("disks {smallest}-{largest}")
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.derivation.fmt(f)
    }
}
