//! Threads in the place of processes, so that the tests of a shared search need no MPI.

use std::sync::{Mutex, mpsc};
use std::thread;

use super::{Ranks, Transport};
use crate::search::parallel::lock;

/// One channel to each rank, and one from each.
struct Channels {
    rank: usize,
    to: Vec<mpsc::Sender<Vec<u8>>>,
    from: Mutex<Vec<mpsc::Receiver<Vec<u8>>>>,
}

impl Transport for Channels {
    fn rank(&self) -> usize {
        self.rank
    }

    fn count(&self) -> usize {
        self.to.len()
    }

    fn all_to_all(&self, messages: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        for (channel, message) in self.to.iter().zip(messages) {
            channel.send(message).unwrap();
        }
        let from = lock(&self.from);
        from.iter().map(|channel| channel.recv().unwrap()).collect()
    }
}

/// Runs `work` as each of `count` ranks, and returns what the leader's returns.
pub(crate) fn run<T: Send>(count: usize, work: impl Fn(Ranks) -> T + Sync) -> T {
    let mut senders = vec![Vec::new(); count];
    let mut inbox = || {
        let connect = |to: &mut Vec<_>| {
            let (sender, receiver) = mpsc::channel();
            to.push(sender);
            receiver
        };
        Mutex::new(senders.iter_mut().map(connect).collect())
    };
    let inboxes: Vec<_> = (0..count).map(|_| inbox()).collect();
    let work = &work;
    thread::scope(|scope| {
        let spawn =
            |(rank, (to, from))| scope.spawn(move || work(Ranks::new(Channels { rank, to, from })));
        let mut threads: Vec<_> = senders
            .into_iter()
            .zip(inboxes)
            .enumerate()
            .map(spawn)
            .collect();
        threads.swap_remove(0).join().unwrap()
    })
}
