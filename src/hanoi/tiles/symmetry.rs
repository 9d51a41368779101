//! Folds together the pages that a search from a tower fills in the same way.
//!
//! A relabelling that keeps the rule and the tower's peg maps every layer to itself. Such
//! relabellings form a group, and of each orbit of pages only the lowest is stored.

use super::relabelling::Relabelling;
use super::rule::Rule;
use super::shape::{MAX_PEGS, PageId, Shape};

/// The group of relabellings that keep a rule and the origin of a search.
pub(super) struct Symmetry {
    shape: Shape,
    group: Vec<Relabelling>,
    /// For each set of pegs that must keep their names, the orbit of each peg.
    orbits: Vec<[Orbit; MAX_PEGS]>,
}

#[derive(Clone, Copy)]
struct Orbit {
    /// The set of names that the peg can get.
    names: u8,
    /// Gives it the lowest of them.
    lowering: Relabelling,
}

/// The stored page that stands for some page.
pub(super) struct Folded {
    pub page: PageId,
    /// Turns the page that was asked for into the stored one.
    pub relabelling: Relabelling,
    /// How many pages the stored one stands for.
    pub copies: u64,
}

/// The peg of a tower whose search is large enough to gain from symmetry.
pub(super) fn tower_peg(shape: &Shape, state: &[u8]) -> Option<u8> {
    let is_tower = shape.has_many_pages() && state.iter().all(|&peg| peg == state[0]);
    is_tower.then(|| state[0])
}

impl Symmetry {
    pub fn new(shape: &Shape, rule: &Rule, fixed_peg: Option<u8>) -> Self {
        let group = match fixed_peg {
            Some(peg) => rule.relabellings(rule, peg, peg),
            None => vec![Relabelling::IDENTITY],
        };
        let orbits = match group.len() {
            1 => Vec::new(),
            _ => (0..1 << shape.pegs)
                .map(|pinned| orbits(&group, pinned as u8))
                .collect(),
        };
        Self {
            shape: *shape,
            group,
            orbits,
        }
    }

    pub fn group(&self) -> &[Relabelling] {
        &self.group
    }

    /// The stored page that stands for `page`.
    pub fn fold(&self, page: PageId) -> Folded {
        if self.orbits.is_empty() {
            return Folded {
                page,
                relabelling: Relabelling::IDENTITY,
                copies: 1,
            };
        }
        self.fold_relabelled(page, Relabelling::IDENTITY)
    }

    /// The stored page that stands for the image of `page` under any `relabelling`.
    ///
    /// From the largest disk down, each new peg gets the lowest name that leaves the names of
    /// the pegs before it alone. No group is ever enumerated, though it may have 5,040 members.
    pub fn fold_relabelled(&self, page: PageId, relabelling: Relabelling) -> Folded {
        let mut folded = Folded {
            page: 0,
            relabelling,
            copies: 1,
        };
        let mut pinned = 0;
        for peg in self.shape.page_pegs(page).rev() {
            let name = folded.relabelling.of(peg);
            if let (0, Some(orbits)) = (pinned >> name & 1, self.orbits.get(pinned)) {
                let orbit = orbits[usize::from(name)];
                folded.relabelling = folded.relabelling.then(orbit.lowering);
                folded.copies *= u64::from(orbit.names.count_ones());
                pinned |= 1 << orbit.lowering.of(name);
            }
            folded.page = self.shape.push_peg(folded.page, folded.relabelling.of(peg));
        }
        folded
    }
}

/// The orbit of each peg under the members of `group` that keep the `pinned` pegs.
fn orbits(group: &[Relabelling], pinned: u8) -> [Orbit; MAX_PEGS] {
    let mut orbits = [Orbit {
        names: 0,
        lowering: Relabelling::IDENTITY,
    }; MAX_PEGS];
    for &member in group.iter().filter(|it| pinned & !it.fixed_pegs() == 0) {
        for (peg, orbit) in (0..).zip(&mut orbits) {
            orbit.names |= 1 << member.of(peg);
            if member.of(peg) < orbit.lowering.of(peg) {
                orbit.lowering = member;
            }
        }
    }
    orbits
}
