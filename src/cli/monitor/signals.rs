//! Signals. A handler only sets a flag, which the watchers and the watchdog read.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Once};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::search::outcome::Limit;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The signal that is to end the process once it has tidied up, or 0.
static FATAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C stop work as a limit does.
pub(super) fn catch_interrupt() {
    if catch(SIGINT) {
        _ = flag::register(SIGINT, Arc::clone(&CTRL_C));
    }
}

/// Treats SIGTERM like Ctrl-C, and defers the other fatal signals. For commands that need to
/// clean up.
pub(in crate::cli) fn catch_termination() {
    catch_all(&[]);
}

/// The same for a search that is saved. A scheduler's warning is then a limit too.
pub(in crate::cli) fn catch_scheduler_signals() {
    catch_all(cfg_select! {
        unix => &[libc::SIGUSR1, libc::SIGUSR2],
        _ => &[],
    });
}

/// The first call decides which signals are `limits`, beside SIGINT and SIGTERM.
#[cfg_attr(not(unix), expect(unused_variables))]
fn catch_all(limits: &[i32]) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        catch(SIGTERM);
        #[cfg(unix)]
        {
            // With a handler, exceeding `ulimit -f` fails the write instead of killing us.
            _ = flag::register(libc::SIGXFSZ, Arc::default());
            for signal in fatal_signals().filter(|&signal| !is_ignored(signal)) {
                if !limits.contains(&signal) {
                    _ = flag::register_usize(signal, Arc::clone(&FATAL), signal as usize);
                }
                catch(signal);
            }
        }
    });
}

/// Those that end a process by default, without the ones that report a crash.
#[cfg(unix)]
fn fatal_signals() -> impl Iterator<Item = i32> {
    use libc::{SIGABRT, SIGALRM, SIGHUP, SIGPROF, SIGQUIT, SIGSYS, SIGTRAP, SIGUSR1, SIGUSR2};
    let requests = [SIGHUP, SIGQUIT, SIGABRT, SIGTRAP, SIGSYS, SIGUSR1, SIGUSR2];
    let timers = [SIGALRM, SIGPROF, libc::SIGVTALRM, libc::SIGXCPU];
    let signals = requests.into_iter().chain(timers);
    #[cfg(target_os = "linux")]
    let signals = signals
        .chain([libc::SIGIO, libc::SIGPWR, libc::SIGSTKFLT])
        .chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    signals
}

fn catch(signal: i32) -> bool {
    !is_ignored(signal) && flag::register(signal, Arc::clone(&INTERRUPTED)).is_ok()
}

/// Whether our parent, such as `nohup`, has asked that this signal be ignored.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: all zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    // Neither std nor signal-hook can ask this.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: i32) -> bool {
    false
}

/// Fails once a signal has asked us to stop.
pub(in crate::cli) fn uninterrupted() -> Result<(), Limit> {
    if INTERRUPTED.load(Ordering::Relaxed) {
        return Err(Limit::Interrupted);
    }
    Ok(())
}

/// Whether Ctrl-C was pressed since the last call.
pub(super) fn take_ctrl_c() -> bool {
    CTRL_C.swap(false, Ordering::Relaxed)
}

/// Lets Ctrl-C end the process after all.
pub(super) fn make_ctrl_c_fatal() {
    FATAL.store(SIGINT as usize, Ordering::Relaxed);
}

/// Ends the process by the signal that was put off, if there is one.
pub(super) fn resume_fatal() {
    let signal = FATAL.load(Ordering::Relaxed) as i32;
    if signal != 0 {
        _ = signal_hook::low_level::emulate_default_handler(signal);
        // For a signal that the crate does not know, this is the status that a shell would show.
        std::process::exit(128 + signal);
    }
}
