//! The one way to run work in parallel: threads that take jobs from a shared queue.
//!
//! The calling thread is the first worker. So with one worker, or where threads cannot be started,
//! as in WebAssembly, the same code is a plain loop.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

/// Does the jobs in order, on a thread for each of the `workers`, which hold the threads' own data.
/// The first error is returned, and no job begins after it.
pub(crate) fn for_each<W: Send, J, E: Send + Sync>(
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut W, J) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let (queue, failure) = (Mutex::new(jobs.fuse()), OnceLock::new());
    let next = || lock(&queue).next();
    let run = |worker: &mut W| {
        while failure.get().is_none()
            && let Some(job) = next()
        {
            if let Err(error) = work(worker, job) {
                _ = failure.set(error);
            }
        }
    };
    match workers {
        [only] => run(only),
        _ => thread::scope(|scope| {
            let (own, others) = workers.split_first_mut().expect("there is a worker");
            for worker in others {
                // If the system refuses a thread, the others take its share.
                _ = thread::Builder::new().spawn_scoped(scope, || run(worker));
            }
            run(own);
        }),
    }
    match failure.into_inner() {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

/// Does two things at once, or else one after the other.
#[cfg(feature = "cli")]
pub(crate) fn both<E: Send + Sync>(
    first: impl FnOnce() -> Result<(), E> + Send,
    second: impl FnOnce() -> Result<(), E> + Send,
) -> Result<(), E> {
    let jobs: [Box<dyn FnOnce() -> _ + Send>; 2] = [Box::new(first), Box::new(second)];
    for_each(&mut [(), ()], jobs.into_iter(), |(), job| job())
}

/// Locks a mutex, also after a panic in another thread: that panic is the one to report.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
