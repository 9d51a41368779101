//! A process together with all that it starts.

use std::io;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// Dropping it kills them all. On Linux it kills every other child of ours too.
pub struct ProcessGroup(Box<dyn ChildWrapper>);

impl ProcessGroup {
    pub fn spawn(command: Command) -> io::Result<Self> {
        // A process may leave its group, as `timeout` does. It becomes our child when its parent ends.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        let group = cfg_select! {
            unix => process_wrap::std::ProcessGroup::leader(),
            windows => process_wrap::std::JobObject,
        };
        CommandWrap::from(command).wrap(group).spawn().map(Self)
    }

    /// How the first process has ended, if it has.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        _ = self.0.start_kill();
        _ = self.0.inner_mut().kill();
        _ = self.0.inner_mut().wait();
        #[cfg(target_os = "linux")]
        kill_orphans();
    }
}

#[cfg(target_os = "linux")]
fn kill_orphans() {
    use rustix::process::{WaitOptions, wait};
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
    // Waiting fails once there is no child left.
    while let Ok(ended) = wait(WaitOptions::NOHANG) {
        if ended.is_some() {
            continue;
        }
        let Ok(mut system) = System::new() else {
            return;
        };
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
        let own = sysinfo::get_current_pid().ok();
        let children = system
            .processes()
            .values()
            .filter(|process| process.parent() == own);
        // One that runs as another user cannot be killed, and must not be waited for.
        if children.filter(|child| child.kill()).count() == 0 {
            return;
        }
    }
}
