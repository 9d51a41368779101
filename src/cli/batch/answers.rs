//! The answers of a batch: written in the order of their lines, and counted.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::counts::AnswerCounts;
use crate::cli::exit::Done;
use crate::cli::monitor;
use crate::cli::output::Output;
use crate::commands::batch::BatchAnswer;
use crate::search::error::Error;
use crate::search::parallel::{self, lock};

/// How many bytes of answers may wait for a slow line.
const MAX_AHEAD: usize = 8 << 20;
/// How long a finished answer may wait in the buffer behind a slow line.
const FLUSH_EVERY: Duration = Duration::from_millis(20);

pub(super) struct Answers {
    queue: Mutex<Queue>,
    changed: Condvar,
    /// Outside the queue, which is locked during a blocked write.
    counts: Arc<Mutex<AnswerCounts>>,
}

struct Queue {
    out: BufWriter<Output>,
    /// Answers that are ready before their turn, each with whether it is awaited.
    waiting: BTreeMap<usize, (BatchAnswer, bool)>,
    waiting_bytes: usize,
    written: usize,
    /// Whether nothing more will be written.
    is_closed: bool,
}

impl Queue {
    fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Output>) -> io::Result<()>,
    ) -> Result<(), Error> {
        let written = write(&mut self.out);
        self.is_closed |= written.is_err();
        written.map_err(|error| self.out.get_ref().failure(error))
    }
}

impl Answers {
    pub fn new(output: Output) -> Self {
        output.expect_stream();
        let queue = Queue {
            out: BufWriter::with_capacity(1 << 16, output),
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            written: 0,
            is_closed: false,
        };
        let counts = Arc::<Mutex<AnswerCounts>>::default();
        let so_far = Arc::clone(&counts);
        monitor::before_halt(move |_| lock(&so_far).summarise());
        Self {
            counts,
            queue: Mutex::new(queue),
            changed: Condvar::new(),
        }
    }

    /// Writes the answers that are next in order. `is_awaited` means no further line had arrived, so
    /// flush at once: the caller may be waiting for this answer.
    pub fn deliver(&self, turn: usize, answer: BatchAnswer, is_awaited: bool) -> Result<(), Error> {
        let mut queue = lock(&self.queue);
        queue.waiting_bytes += answer.json.capacity();
        queue.waiting.insert(turn, (answer, is_awaited));
        if queue.waiting_bytes > MAX_AHEAD {
            self.changed.notify_all();
        }
        while let due = queue.written
            && let Some((mut answer, is_awaited)) = queue.waiting.remove(&due)
        {
            queue.waiting_bytes -= answer.json.capacity();
            answer.json.push(b'\n');
            queue.write(|out| out.write_all(&answer.json))?;
            if is_awaited {
                queue.write(BufWriter::flush)?;
            }
            queue.written += 1;
            lock(&self.counts).count(&answer);
        }
        let is_ahead = |queue: &mut Queue| queue.waiting_bytes > MAX_AHEAD && !queue.is_closed;
        drop(self.changed.wait_while(queue, is_ahead));
        Ok(())
    }

    /// Runs `work`, and meanwhile sends the answers that a slow line would hold back.
    pub fn flushing(&self, work: impl FnOnce() -> Result<(), Error> + Send) -> Result<(), Error> {
        let work = || {
            let ended = work();
            lock(&self.queue).is_closed = true;
            self.changed.notify_all();
            ended
        };
        parallel::both(work, || {
            let (began, mut queue) = (Instant::now(), lock(&self.queue));
            while !queue.is_closed {
                let waited = self.changed.wait_timeout(queue, FLUSH_EVERY);
                queue = waited.unwrap_or_else(PoisonError::into_inner).0;
                // If this fails, so does the next write, which ends the work.
                _ = queue.out.flush();
                monitor::progress::show_count(queue.written, "line", began.elapsed());
            }
            Ok(())
        })
    }

    /// Completes the output and gives the summary, if the work has `ended` well or was interrupted.
    pub fn finish(self, ended: Result<(), Error>) -> Done {
        let mut queue = self
            .queue
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        queue.write(BufWriter::flush)?;
        let ended = ended.and_then(|()| Ok(monitor::uninterrupted()?));
        let ended = ended.and_then(|()| queue.out.into_parts().0.finish());
        let mut counts = lock(&self.counts);
        if ended.is_ok() || monitor::uninterrupted().is_err() {
            counts.summarise();
        }
        ended?;
        Ok(counts.status())
    }
}
