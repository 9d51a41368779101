//! The entry point for `worker.js`. `scripts/build-playground` puts the two together.

use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

use super::Host;
use crate::search::budget::Budget;
use crate::search::outcome::Limit;

/// What one question may use. `hanoi playground` has the same defaults.
const TIMEOUT: Duration = Duration::from_mins(1);
const MAX_MEMORY: u64 = 1_000_000_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(line: &str);
}

/// `Instant` has no clock to read in a browser.
fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

#[wasm_bindgen]
pub fn answer(request: &str) {
    let deadline = clock() + TIMEOUT;
    let budget = Budget::default().max_threads(1).max_memory(MAX_MEMORY);
    let host = Host {
        budget: budget.watch(move |_| {
            if clock() < deadline {
                Ok(())
            } else {
                Err(Limit::Time)
            }
        }),
        clock,
        send: |event| post_message(&event.to_string()),
    };
    super::answer(request.as_bytes(), &host);
}
