//! Ranks that `mpirun` or `srun` has started.

use mpi::Threading;
use mpi::environment::Universe;
use mpi::request::{self, WaitGuard};
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Source};

use super::Transport;

/// MPI counts a message's bytes in an `int`, so a longer one goes in pieces.
const PIECE: usize = 1 << 30;

/// All the ranks of the job. Only the thread that joined may use it.
pub struct World {
    rank: usize,
    count: usize,
    /// How many of them share this machine's memory.
    pub on_this_machine: usize,
}

impl World {
    /// Starts MPI, until the `Universe` is dropped. A process that ends before that ends the job.
    pub fn join() -> (Universe, Self) {
        let started = mpi::initialize_with_threading(Threading::Funneled);
        let (universe, _) = started.expect("MPI is started once");
        let world = universe.world();
        let own = Self {
            rank: world.rank() as usize,
            count: world.size() as usize,
            on_this_machine: world.split_shared(0).size() as usize,
        };
        (universe, own)
    }
}

impl Transport for World {
    fn rank(&self) -> usize {
        self.rank
    }

    fn count(&self) -> usize {
        self.count
    }

    fn all_to_all(&self, mut messages: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        let world = SimpleCommunicator::world();
        let own = std::mem::take(&mut messages[self.rank]);
        let lengths: Vec<usize> = messages.iter().map(Vec::len).collect();
        let mut expected = vec![0_usize; self.count];
        world.all_to_all_into(&lengths[..], &mut expected[..]);
        let mut received: Vec<_> = expected.iter().map(|&length| vec![0; length]).collect();
        request::scope(|scope| {
            // Pieces arrive in the order in which they were sent. Dropping a guard waits for its piece.
            let mut waits = (Vec::new(), Vec::new());
            for (rank, (inbox, message)) in (0..).zip(received.iter_mut().zip(&messages)) {
                let peer = world.process_at_rank(rank);
                let receive = |piece| WaitGuard::from(peer.immediate_receive_into(scope, piece));
                waits.0.extend(inbox.chunks_mut(PIECE).map(receive));
                let send = |piece| WaitGuard::from(peer.immediate_send(scope, piece));
                waits.1.extend(message.chunks(PIECE).map(send));
            }
        });
        received[self.rank] = own;
        received
    }
}
