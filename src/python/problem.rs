//! A user's Python object as a [`Domain`], and as a [`Space`] with one of its heuristics.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Mutex;

use num_bigint::BigUint;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::call::{attempt, exception};
use crate::problem::Domain;
use crate::search::error::Error;
use crate::search::space::{Cost, Estimate, Space};
use crate::text::ReadError;

/// The parts in a cost of 1, which gives nine decimals. To fit in 64 bits, a path must cost under 10^9.
pub const UNIT: Cost = 1_000_000_000;
/// A guess at what a state takes in Python, for the memory limit.
const STATE_BYTES: usize = 200;

type Object<'py> = Bound<'py, PyAny>;

/// The members of a problem, as `_problem.py` has gathered them.
#[derive(FromPyObject)]
pub struct Members<'py> {
    title: String,
    start: Object<'py>,
    successors: Object<'py>,
    is_goal: Object<'py>,
    predecessors: Option<Object<'py>>,
    goals: Option<Object<'py>>,
    label: Object<'py>,
    position: Option<Object<'py>>,
    heuristics: Vec<(String, Object<'py>)>,
    admissible: bool,
    unit_costs: bool,
}

pub struct UserProblem<'py> {
    members: Members<'py>,
    start: State<'py>,
    /// `none`, and then those of the members.
    names: Vec<&'static str>,
    max_audited: u64,
}

#[derive(Clone)]
pub struct State<'py> {
    pub object: Object<'py>,
    hash: isize,
}

impl<'py> State<'py> {
    fn new(object: Object<'py>) -> PyResult<Self> {
        Ok(Self {
            hash: object.hash()?,
            object,
        })
    }
}

impl PartialEq for State<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object)
                || attempt(|| self.object.eq(&other.object)).unwrap_or(true))
    }
}

impl Eq for State<'_> {}

impl Hash for State<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl<'py> UserProblem<'py> {
    pub fn new(members: Members<'py>, max_audited: u64) -> PyResult<Self> {
        let names = members.heuristics.iter().map(|(name, _)| interned(name));
        Ok(Self {
            start: State::new(members.start.clone())?,
            names: ["none"].into_iter().chain(names).collect(),
            members,
            max_audited,
        })
    }

    pub fn with_heuristic(&self, name: &str) -> UserSpace<'_, 'py> {
        let heuristic = self.members.heuristics.iter().find(|own| own.0 == name);
        UserSpace {
            members: &self.members,
            heuristic: heuristic.map(|own| &own.1),
        }
    }
}

/// The name, for as long as the process runs. Each is stored once.
fn interned(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().expect("nothing here panics");
    names.get(name).copied().unwrap_or_else(|| {
        let name = &*String::from(name).leak();
        names.insert(name);
        name
    })
}

impl<'py> Domain for UserProblem<'py> {
    type State = State<'py>;

    fn heuristics(&self) -> &[&'static str] {
        &self.names
    }

    fn max_audited(&self) -> u64 {
        self.max_audited
    }

    fn promises_admissible(&self) -> bool {
        self.members.admissible
    }

    fn summary(&self) -> String {
        self.members.title.clone()
    }

    fn space(&self, heuristic: &'static str) -> Result<impl Space<State = Self::State>, ReadError> {
        Ok(self.with_heuristic(heuristic))
    }

    fn start(&self) -> Result<Self::State, ReadError> {
        Ok(self.start.clone())
    }

    fn usual_heuristic(&self) -> Result<&'static str, ReadError> {
        let fix = "give the problem a method `heuristic(state)`, or pass heuristic=";
        self.names
            .get(1)
            .copied()
            .ok_or_else(|| ReadError::new("this algorithm needs a heuristic", fix))
    }
}

pub struct UserSpace<'a, 'py> {
    members: &'a Members<'py>,
    heuristic: Option<&'a Object<'py>>,
}

impl<'py> UserSpace<'_, 'py> {
    /// Calls `visit` with each triple that a method yields, and with its state and its cost.
    fn arcs(
        &self,
        method: &Object<'py>,
        state: &State<'py>,
        mut visit: impl FnMut(Object<'py>, State<'py>, Cost),
    ) {
        attempt(|| {
            for arc in method.call1((&state.object,))?.try_iter()? {
                let arc = arc?;
                let Some(triple) = arc.cast::<PyTuple>().ok().filter(|own| own.len() == 3) else {
                    return Err(invalid(
                        "a neighbour must be a tuple (move, state, cost), not",
                        &arc,
                    ));
                };
                let cost = self.cost(&triple.get_item(2)?)?;
                let next = State::new(triple.get_item(1)?)?;
                visit(arc, next, cost);
            }
            Ok(())
        });
    }

    fn cost(&self, object: &Object<'py>) -> PyResult<Cost> {
        let cost = match object.extract::<f64>() {
            Ok(cost) if cost >= UNIT as f64 => return Err(exception(object.py(), &too_costly())),
            Ok(cost) if cost >= 0.0 => in_units(cost, f64::ceil),
            _ => return Err(invalid("a cost must be a number from 0 up, not", object)),
        };
        if self.members.unit_costs && cost != UNIT {
            return Err(invalid(
                "the problem has unit_costs, but a move costs",
                object,
            ));
        }
        Ok(cost)
    }
}

fn too_costly() -> Error {
    Error::input(
        "a path must cost under 10^9",
        "measure the costs in a larger unit",
    )
}

pub fn expect_cheap(cost: &BigUint) -> Result<(), Error> {
    if *cost < (UNIT * UNIT).into() {
        Ok(())
    } else {
        Err(too_costly())
    }
}

/// Costs are rounded up and estimates down, so that rounding never makes a heuristic overestimate.
fn in_units(value: f64, round: fn(f64) -> f64) -> Cost {
    let fraction = value.fract() * UNIT as f64;
    // A decimal such as 0.1 is a little off in binary, and more so the larger it is.
    let is_decimal =
        (fraction - fraction.round()).abs() <= 4.0 * f64::EPSILON * value * UNIT as f64;
    value as Cost * UNIT
        + if is_decimal {
            fraction.round()
        } else {
            round(fraction)
        } as Cost
}

fn invalid(words: &str, object: &Object<'_>) -> PyErr {
    PyValueError::new_err(format!("{words} {object:?}"))
}

impl<'py> Space for UserSpace<'_, 'py> {
    type State = State<'py>;
    /// The whole triple, so that a result can add up the user's own costs.
    type Move = Object<'py>;

    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State, Cost)) {
        self.arcs(&self.members.successors, state, visit);
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        attempt(|| self.members.is_goal.call1((&state.object,))?.is_truthy()).unwrap_or(false)
    }

    fn predecessors(&self, state: &Self::State, mut visit: impl FnMut(Self::State, Cost)) -> bool {
        let method = self.members.predecessors.as_ref();
        method
            .map(|method| self.arcs(method, state, |_, before, cost| visit(before, cost)))
            .is_some()
    }

    fn goals(&self) -> Option<Vec<Self::State>> {
        let goals = self.members.goals.as_ref()?;
        attempt(|| goals.try_iter()?.map(|goal| State::new(goal?)).collect())
    }

    fn heuristic(&self, state: &Self::State) -> Option<Estimate> {
        let Some(heuristic) = self.heuristic else {
            return Some(Estimate::AtLeast(0));
        };
        let estimate = attempt(|| {
            let value = heuristic.call1((&state.object,))?;
            match value.extract::<f64>() {
                Ok(f64::INFINITY) => Ok(Estimate::INFINITE),
                Ok(estimate) if estimate >= 0.0 => {
                    Ok(in_units(estimate.min(UNIT as f64), f64::floor))
                }
                _ => Err(invalid(
                    "a heuristic must give a number from 0 up, not",
                    &value,
                )),
            }
        });
        Some(Estimate::Guess(estimate.unwrap_or(0)))
    }

    fn has_unit_costs(&self) -> bool {
        self.members.unit_costs
    }

    fn cost_unit(&self) -> Cost {
        UNIT
    }

    fn label(&self, state: &Self::State) -> Option<String> {
        attempt(|| {
            Ok(self
                .members
                .label
                .call1((&state.object,))?
                .str()?
                .to_string())
        })
    }

    fn move_label(&self, arc: &Self::Move) -> Option<String> {
        let name = attempt(|| arc.get_item(0)).filter(|name| !name.is_none())?;
        attempt(|| Ok(name.str()?.to_string()))
    }

    fn position(&self, state: &Self::State) -> Option<[f64; 2]> {
        let method = self.members.position.as_ref()?;
        let point: Option<[f64; 2]> = attempt(|| method.call1((&state.object,))?.extract())?;
        point.filter(|point| point.iter().all(|part| part.is_finite()))
    }

    fn heap_bytes(&self, _: &Self::State) -> usize {
        STATE_BYTES
    }
}
