//! The commands, one a file.

mod analyze;
mod check;
mod compare;
mod completions;
mod distance;
mod exam;
mod generate;
mod grade;
mod graph;
mod layers;
mod manual;
mod play;
mod playground;
mod rules;
mod sequence;
mod solve;
mod state;
mod survey;
mod trace;

use clap::Subcommand;

pub(super) use manual::overview;

use super::exit::Done;

// Defining the options of every command would take longer than most runs.
#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    Exam(exam::ExamArgs),
    Solve(solve::SolveArgs),
    Distance(distance::DistanceArgs),
    State(state::StateArgs),
    Check(check::CheckArgs),
    Grade(grade::GradeArgs),
    Generate(generate::GenerateArgs),
    Compare(compare::CompareArgs),
    Trace(trace::TraceArgs),
    Play(play::PlayArgs),
    Playground(playground::PlaygroundArgs),
    Analyze(analyze::AnalyzeArgs),
    Graph(graph::GraphArgs),
    Layers(layers::LayersArgs),
    Sequence(sequence::SequenceArgs),
    Survey(survey::SurveyArgs),
    Rules(rules::RulesArgs),
    Completions(completions::CompletionsArgs),
    /// Print the manual page
    #[command(after_help = "Example:\n  hanoi man | man -l -")]
    Man,
}

impl Command {
    pub fn run(self) -> Done {
        match self {
            Self::Exam(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Distance(command) => command.run(),
            Self::State(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Grade(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Trace(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Playground(command) => command.run(),
            Self::Analyze(command) => command.run(),
            Self::Graph(command) => command.run(),
            Self::Layers(command) => command.run(),
            Self::Sequence(command) => command.run(),
            Self::Survey(command) => command.run(),
            Self::Rules(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man => manual::print(),
        }
    }
}
