//! A compiled rule, and the questions that the leader puts to all ranks about it.

use std::cell::OnceCell;

use super::Tuning;
use super::census::Census;
use super::counting::{Counter, Counting};
use super::meeting::{Bidirectional, Meeting, MeetingPoints};
use super::moves::MoveTables;
use super::rule::Rule;
use super::shape::Shape;
use super::task::{Question, Task};
use super::towers::Clearing;
use super::workers::Workers;
use crate::hanoi::tiles::Tiles;
use crate::search::outcome::{Limit, Outcome, Stop};

pub(super) struct TileSearch<'a> {
    pub forward: MoveTables,
    /// Those of the reversed rule, once they are needed and if they differ.
    backward: OnceCell<Option<MoveTables>>,
    workers: Workers<'a>,
}

impl<'a> TileSearch<'a> {
    pub fn new(rule: Rule, tiles: Tiles<'a>) -> Self {
        let shape = Shape::new(rule.pegs(), rule.disks(), tiles.tuning.page_tiles);
        Self {
            forward: MoveTables::new(shape, rule),
            backward: OnceCell::new(),
            workers: Workers::new(shape, tiles),
        }
    }

    /// Tells each cost from the start, and its number of states.
    pub fn layers(
        &mut self,
        start: &[u8],
        on_layer: &mut dyn FnMut(u64, u64),
    ) -> Result<(), Limit> {
        // Layers from a checkpoint are told too, and none twice.
        let mut told = 0;
        let mut tell = |sizes: &[(u64, u64)]| {
            for &(cost, states) in &sizes[std::mem::replace(&mut told, sizes.len())..] {
                on_layer(cost, states);
            }
        };
        let task = self.task(Question::Layers {
            start: start.into(),
        });
        let (moves, telling) = (&self.forward, &mut tell);
        let sizes = task.run(&mut self.workers, move |workers| {
            Census::new(moves, start, telling, workers)
        })?;
        tell(&sizes);
        Ok(())
    }

    /// Where the searches from the two `ends` meet, or `None` if there is no path.
    pub fn meet(
        &mut self,
        ends: [&[u8]; 2],
        points: MeetingPoints,
    ) -> Result<Option<Meeting>, Limit> {
        let task = self.task(Question::Meeting {
            ends: ends.map(Vec::from),
            points,
        });
        let moves = both_ways(&self.forward, &self.backward);
        let met = task.run(&mut self.workers, |workers| {
            Bidirectional::new(moves, ends, points, workers)
        })?;
        if let (MeetingPoints::One, Some(meeting)) = (points, &met) {
            self.workers.lower_bound = meeting.distance * self.forward.rule.unit;
        }
        Ok(met)
    }

    /// What the leader's `count` makes of all cheapest paths, or `None` if there is no path.
    pub fn count(
        &mut self,
        ends: [&[u8]; 2],
        modulus: Option<Vec<u32>>,
        count: Option<Counter>,
    ) -> Result<Option<Vec<u32>>, Limit> {
        let task = self.task(Question::Count {
            ends: ends.map(Vec::from),
            modulus,
        });
        let moves = both_ways(&self.forward, &self.backward);
        task.run(&mut self.workers, |workers| {
            let search = Bidirectional::new(moves, ends, MeetingPoints::OnEveryPath, workers)?;
            Ok(Counting { search, count })
        })
    }

    /// The fewest moves in which a classic tower clears two pegs, if that is at most `bound`.
    pub fn clearing(&mut self, bound: u64) -> Result<Option<u64>, Limit> {
        let task = self.task(Question::Clearing { bound });
        task.run(&mut self.workers, |workers| {
            Clearing::new(&self.forward, bound, workers)
        })
    }

    /// Gives a stop the lower bound that the searches have proved.
    pub fn outcome<T>(&self, result: Result<Option<T>, Limit>) -> Outcome<T> {
        match result {
            Err(limit) => Outcome::Stopped(Stop::new(limit).at_least(self.workers.lower_bound)),
            ended => ended.into(),
        }
    }

    fn task(&self, question: Question) -> Task {
        Task {
            rule: self.forward.rule.clone(),
            page_tiles: self.workers.tuning.page_tiles,
            question,
        }
    }
}

fn both_ways<'a>(
    forward: &'a MoveTables,
    backward: &'a OnceCell<Option<MoveTables>>,
) -> [&'a MoveTables; 2] {
    let backward = backward.get_or_init(|| {
        let reversed = forward.rule.reversed();
        (reversed != forward.rule).then(|| MoveTables::new(forward.shape, reversed))
    });
    [forward, backward.as_ref().unwrap_or(forward)]
}

impl Tiles<'_> {
    /// Does this rank's share of each task that the leader announces, until it announces none.
    pub fn follow(self) {
        let mut last: Option<TileSearch> = None;
        while let Some(task) = self.long.ranks.broadcast(None::<Task>) {
            let (rule, page_tiles) = (task.rule, task.page_tiles);
            // Compiling the rule again would take longer than most tasks do.
            last.take_if(|own| {
                own.forward.rule != rule || own.workers.tuning.page_tiles != page_tiles
            });
            let search = last.get_or_insert_with(|| {
                TileSearch::new(
                    rule,
                    Self {
                        tuning: Tuning {
                            page_tiles,
                            ..self.tuning
                        },
                        ..self
                    },
                )
            });
            // The leader reports the answer, and any limit.
            _ = match task.question {
                Question::Layers { start } => search.layers(&start, &mut |_, _| {}),
                Question::Meeting { ends, points } => {
                    search.meet([&ends[0], &ends[1]], points).map(drop)
                }
                Question::Count { ends, modulus } => {
                    search.count([&ends[0], &ends[1]], modulus, None).map(drop)
                }
                Question::Clearing { bound } => search.clearing(bound).map(drop),
            };
        }
    }
}
