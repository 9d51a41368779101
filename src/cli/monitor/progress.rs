//! The progress bar, on standard error if that is a terminal.

use std::io::{IsTerminal, stderr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::search::budget::Progress;
use crate::search::parallel::lock;
use crate::text::human;

/// Quicker work than this shows no progress.
const SHOW_AFTER: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
const SPINNER: &str = "{spinner} {wide_msg}";

static MUTED: AtomicBool = AtomicBool::new(false);
static SHOWN: Mutex<Option<Shown>> = Mutex::new(None);

struct Shown {
    bar: ProgressBar,
    drawn: Instant,
    /// The time and the steps done when the current pass was first drawn.
    first: (Duration, u64),
}

pub(super) fn show(progress: &Progress, elapsed: Duration) {
    draw(elapsed, |Shown { bar, first, .. }| {
        if let Some((done, total)) = progress.effort.or(progress.steps) {
            if bar.length() != Some(total) || done < bar.position() {
                *first = (elapsed, done);
            }
            bar.set_length(total);
            bar.set_position(done);
            let pace = elapsed.saturating_sub(first.0).as_secs_f64() / (done - first.1) as f64;
            let left = Duration::try_from_secs_f64(pace * total.saturating_sub(done) as f64);
            bar.set_message(
                left.map_or(String::new(), |t| format!(", {:#} left", HumanDuration(t))),
            );
            return "{wide_bar} {percent:>3}%{msg}";
        }
        let states = progress.states as f64;
        let depth = progress.depth.map(|depth| format!("depth {depth}, "));
        bar.set_message(format!(
            "{}{} states, {} a second, {}",
            depth.unwrap_or_default(),
            human::roughly(states),
            human::roughly(states / elapsed.as_secs_f64()),
            human::bytes(&progress.memory.into()),
        ));
        SPINNER
    });
}

/// Shows how many things are done, for work whose length is not known.
pub(in crate::cli) fn show_count(done: usize, noun: &str, elapsed: Duration) {
    draw(elapsed, |shown| {
        shown.bar.set_message(human::counted(done, noun));
        SPINNER
    });
}

/// Redraws the bar if that is due. `update` fills it in and returns its template.
fn draw(elapsed: Duration, update: impl FnOnce(&mut Shown) -> &'static str) {
    static ON_TERMINAL: LazyLock<bool> = LazyLock::new(|| stderr().is_terminal());
    if elapsed < SHOW_AFTER || !*ON_TERMINAL || MUTED.load(Ordering::Relaxed) {
        return;
    }
    let mut slot = lock(&SHOWN);
    if slot
        .as_ref()
        .is_some_and(|shown| shown.drawn.elapsed() < REDRAW)
    {
        return;
    }
    let drawn = Instant::now();
    let shown = slot.get_or_insert_with(|| Shown {
        bar: ProgressBar::no_length(),
        drawn,
        first: (elapsed, 0),
    });
    shown.drawn = drawn;
    let style = ProgressStyle::with_template(update(shown)).expect("the template is valid");
    shown.bar.set_style(style);
    shown.bar.tick();
}

/// Takes the bar off the screen until there is more progress.
pub(super) fn hide() {
    if let Some(shown) = lock(&SHOWN).take() {
        shown.bar.finish_and_clear();
    }
}

/// Shows no more progress, because the terminal is needed for something else.
pub(in crate::cli) fn mute() {
    MUTED.store(true, Ordering::Relaxed);
    hide();
}

/// Prints something without the bar in its way.
pub(in crate::cli) fn pausing<T>(print: impl FnOnce() -> T) -> T {
    let bar = lock(&SHOWN).as_ref().map(|shown| shown.bar.clone());
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
