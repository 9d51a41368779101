//! The choices in which textbooks and courses differ.

/// When a neighbour joins the frontier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repeats {
    /// Only if it was never reached.
    New,
    /// If it is new or reached more cheaply, even after it was expanded. The frontier holds it at
    /// most once.
    Reopen,
    /// Unless it was expanded. The frontier may hold duplicates, which are dropped when popped and
    /// do not count as expansions.
    Closed,
    /// Unless it lies on its own path.
    Acyclic,
    /// Always. Such a search may go round a cycle for ever, so it stops after 100,000 expansions
    /// unless its budget has a limit on states.
    Tree,
}

/// When a state is tested for being a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GoalTest {
    /// When it joins the frontier.
    Generated,
    /// When it is taken from the frontier. A goal is not counted as expanded.
    Expanded,
}

/// How to break ties between states of equal priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ties {
    /// The one that joined the frontier first.
    Oldest,
    /// The one that joined it last.
    Newest,
    /// The first by its [`label`](crate::Space::label), with neighbours in that order too. A
    /// breadth-first search sorts only the neighbours, and keeps its queue.
    Name,
    /// The one with the least h, and then the newest.
    Estimate,
}

impl Repeats {
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("new", Self::New),
        ("reopen", Self::Reopen),
        ("closed", Self::Closed),
        ("acyclic", Self::Acyclic),
        ("tree", Self::Tree),
    ];
}

impl GoalTest {
    pub(crate) const NAMES: &[(&str, Self)] =
        &[("generated", Self::Generated), ("expanded", Self::Expanded)];
}

impl Ties {
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("oldest", Self::Oldest),
        ("newest", Self::Newest),
        ("name", Self::Name),
        ("estimate", Self::Estimate),
    ];
}

/// The user's choices. The algorithm's defaults fill in the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conventions {
    pub repeats: Option<Repeats>,
    pub goal_test: Option<GoalTest>,
    pub ties: Option<Ties>,
    pub depth_limit: Option<u32>,
    pub beam_width: Option<u32>,
}
