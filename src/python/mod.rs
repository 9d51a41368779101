//! The extension module under the Python package in `hanoi_search/`, which has the public names.
//!
//! `call` gives each call its options, limits and errors. `puzzle` wraps a Hanoi puzzle, `problem` makes
//! a [`Domain`](crate::problem::Domain) of a user's object, and `searches` runs either.

#![expect(clippy::needless_pass_by_value, reason = "PyO3 passes arguments so")]

mod call;
mod problem;
mod puzzle;
mod searches;

#[pyo3::pymodule(name = "_core")]
mod core {
    #[pymodule_export]
    use super::puzzle::{CorePuzzle, CoreSolution, generate};
    #[pymodule_export]
    use super::searches::{CoreTrace, audit, compare, search, trace};
}
