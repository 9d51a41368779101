//! The playground: one page on which a setting is changed, and the result shows at once.
//!
//! The `page` computes nothing. It sends its `link`, which holds the whole setting, with a question,
//! and [`answer`] replies with `event`s. `description`, `views`, `play` and `growth` compute the answers.
//! `edit`, `ends` and `import` give a changed link, and `command` writes the equivalent command. The page
//! reaches [`answer`] over HTTP from `hanoi playground`, or in a worker through `wasm`.

mod command;
mod description;
mod edit;
mod ends;
mod event;
mod growth;
mod import;
mod link;
mod play;
mod views;
#[cfg(feature = "wasm")]
mod wasm;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::search::budget::Budget;
use crate::search::error::Error;
use crate::text::Text;
use link::Link;

pub use event::Event;

/// A file's bytes are sent as numbers, so a request holds a file of a quarter of this.
const MAX_REQUEST: u64 = 4_100_000;
const PROGRESS_MILLISECONDS: u64 = 100;

/// What the server or the browser provides.
pub struct Host {
    pub budget: Budget,
    /// The time since some fixed moment.
    pub clock: fn() -> Duration,
    /// Passes an event to the page.
    pub send: fn(&Event),
}

#[derive(Deserialize)]
struct Request {
    link: Vec<(String, String)>,
    question: Question,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Question {
    Description,
    Edit(edit::Edit),
    Import {
        name: String,
        bytes: Vec<u8>,
    },
    Moves {
        after: Text<BigUint>,
    },
    Route,
    /// The size of the box for it, in pixels.
    Graph([f64; 2]),
    Growth,
    Trace,
    Play(Vec<play::Action>),
    ExamOutput,
}

/// Answers one request in JSON. The last event that it sends is an answer or a failure.
pub fn answer(request: &[u8], host: &Host) {
    let last = match reply(request, host) {
        Ok(answer) => Event::Answer(answer),
        Err(failure) => Event::failure(&failure),
    };
    (host.send)(&last);
}

/// Refuses a request of this many bytes if it is too large.
pub fn expect_request_size(bytes: u64) -> Result<(), Error> {
    if bytes > MAX_REQUEST {
        let cause = "the playground takes a setting of at most 4 MB";
        return Err(Error::too_large(cause, ""));
    }
    Ok(())
}

fn reply(request: &[u8], host: &Host) -> Result<Box<RawValue>, Error> {
    expect_request_size(request.len() as u64)?;
    let Request { link, question } = serde_json::from_slice(request).map_err(|error| {
        Error::input(format!("this is not a request: {error}"), "reload the page")
    })?;
    let (link, budget) = (Link::read(&link)?, &reporting_progress(host));
    Ok(match question {
        Question::Description => json(&description::describe(&link)?),
        Question::Edit(edit) => json(&edit.apply(link)?),
        Question::Import { name, bytes } => json(&import::read(&name, &bytes)?),
        Question::Moves { after } => json(&views::moves(&link, &after.0, budget)?),
        Question::Route => json(&views::route(&link, budget)?),
        Question::Graph(size) => json(&views::graph(&link, size, budget)?),
        Question::Growth => json(&growth::growth(&link, budget, host.send)?),
        Question::Trace => json(&views::trace(&link, budget)?),
        Question::Play(actions) => json(&play::play(&link, &actions, budget)?),
        Question::ExamOutput => json(&views::exam_output(&link, budget)?),
    })
}

fn json(answer: &impl Serialize) -> Box<RawValue> {
    to_raw_value(answer).expect("an answer's keys are strings")
}

fn reporting_progress(host: &Host) -> Budget {
    let Host { clock, send, .. } = *host;
    let (began, told) = (clock(), AtomicU64::new(0));
    host.budget.and_watch(move |progress| {
        let due = clock().saturating_sub(began).as_millis() as u64 / PROGRESS_MILLISECONDS;
        if told.fetch_max(due, Ordering::Relaxed) < due {
            send(&Event::progress(progress));
        }
        Ok(())
    })
}
