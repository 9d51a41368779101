//! Messages that mention a setting, which each front end calls by a name of its own.

use std::fmt;

use heck::ToSnakeCase;

/// Something that a user can set: a key of a puzzle or of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    After,
    Algorithm,
    AnswerKey,
    Batch,
    BeamWidth,
    Capacity,
    Checkpoint,
    Cost,
    DepthLimit,
    Diagonals,
    Directed,
    DiskColour,
    Disks,
    Distance,
    Estimate,
    ExactNames,
    Explain,
    FirstPeg,
    FlipDisks,
    Format,
    From,
    Heuristic,
    IgnoreOtherKeys,
    InputFormat,
    Keep,
    LastList,
    MaxMemory,
    MaxOutput,
    MaxStates,
    Mod,
    PegNames,
    Pegs,
    Repeats,
    Rules,
    Seed,
    Stacking,
    Strict,
    Take,
    Template,
    Timeout,
    To,
}

impl Setting {
    /// The setting's name in files and requests, such as `first_peg`.
    pub fn key(self) -> String {
        format!("{self:?}").to_snake_case()
    }
}

/// Words and settings, in order. It is shown with each setting's key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Fragment>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Fragment {
    Words(String),
    Setting(Setting),
}

/// Joins text, settings and other messages: `message!["raise ", Setting::Timeout]`.
macro_rules! message {
    ($($part:expr),+ $(,)?) => { $crate::text::Message::default()$(.then($part))+ };
}
pub(crate) use message;

impl Message {
    /// This message followed by another.
    #[must_use]
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    /// The text, with each setting called by its `name`.
    pub fn render(&self, name: impl Fn(Setting) -> String) -> String {
        let text = |part: &Fragment| match part {
            Fragment::Words(words) => words.clone(),
            Fragment::Setting(setting) => name(*setting),
        };
        self.0.iter().map(text).collect()
    }
}

impl From<String> for Message {
    fn from(words: String) -> Self {
        Self(vec![Fragment::Words(words)])
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Fragment::Setting(setting)])
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(|setting| format!("`{}`", setting.key())))
    }
}
