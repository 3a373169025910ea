//! Runs a program in a process group of its own, reads what it prints, and ends the whole group.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use crate::exam::output::Output;
use crate::exam::verdict::Ending;

const BYTES_PER_READ: usize = 64 << 10;
/// A pipe holds at most this. Any more after the end comes from a process that has left the group.
const MAX_BYTES_AFTER_THE_END: usize = 1 << 20;
/// An engine that prints without end must not fill the disk.
const MAX_LOG_BYTES: usize = 100_000_000;
const POLL_TIME: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };

pub struct Process {
    child: Child,
    is_over: Arc<AtomicBool>,
    reader: Option<JoinHandle<io::Result<Output>>>,
}

/// Applies to this process and to all that it starts.
pub fn forbid_core_files() {
    let limit = Rlimit { current: Some(0), ..rustix::process::getrlimit(Resource::Core) };
    _ = rustix::process::setrlimit(Resource::Core, limit);
}

impl Process {
    pub fn start(mut command: Command, log: Option<File>) -> io::Result<Self> {
        let (source, sink) = terminal().or_else(|_| io::pipe().map(|ends| (ends.0.into(), ends.1.into())))?;
        // A process that has left the group may hold its end open for ever, so no read may wait.
        rustix::io::ioctl_fionbio(&source, true)?;
        command.stdin(Stdio::null()).stdout(sink.try_clone()?).stderr(sink).process_group(0);
        let mut process = Self { child: command.spawn()?, is_over: Arc::default(), reader: None };
        let is_over = process.is_over.clone();
        process.reader = Some(std::thread::Builder::new().spawn(move || read(source.into(), log, &is_over))?);
        Ok(process)
    }

    /// The program is not reaped here, so that no other group can take its number before ours is ended.
    pub fn has_ended(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(rustix::process::waitid(WaitId::Pid(Pid::from_child(&self.child)), options), Ok(None))
    }

    /// Ends the group. There is no ending if the program was still running.
    pub fn finish(&mut self) -> io::Result<(Option<Ending>, Output)> {
        let has_ended = self.has_ended();
        // Either may fail because the processes have ended. The second is for a program that has left its group.
        _ = rustix::process::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        _ = self.child.kill();
        let status = self.child.wait();
        self.is_over.store(true, Ordering::SeqCst);
        let output = match self.reader.take() {
            Some(reader) => reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?,
            None => Output::default(),
        };
        let status = status?;
        let ending =
            status.signal().map_or(Ending::Status(status.code().unwrap_or_default()), Ending::Signal);
        Ok((has_ended.then_some(ending), output))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_over.load(Ordering::SeqCst) {
            _ = self.finish();
        }
    }
}

/// On a pipe, `printf` would hold its text back, so that it came after that of `perror`, or was lost in a crash.
#[cfg(target_os = "linux")]
fn terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    use rustix::pty::{self, OpenptFlags};
    use rustix::termios::{self, OptionalActions, OutputModes};

    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let source = pty::openpt(flags)?;
    pty::unlockpt(&source)?;
    let sink = pty::ioctl_tiocgptpeer(&source, flags)?;
    let mut settings = termios::tcgetattr(&sink)?;
    settings.output_modes.remove(OutputModes::OPOST);
    termios::tcsetattr(&sink, OptionalActions::Now, &settings)?;
    Ok((source, sink))
}

#[cfg(not(target_os = "linux"))]
fn terminal() -> io::Result<(OwnedFd, OwnedFd)> {
    Err(io::ErrorKind::Unsupported.into())
}

fn read(mut source: File, mut log: Option<File>, is_over: &AtomicBool) -> io::Result<Output> {
    let mut output = Output::default();
    let mut bytes = vec![0; BYTES_PER_READ];
    let (mut total, mut total_after_the_end) = (0, 0);
    while total_after_the_end <= MAX_BYTES_AFTER_THE_END {
        let was_over = is_over.load(Ordering::SeqCst);
        let count = match source.read(&mut bytes) {
            Ok(count @ 1..) => count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock && !was_over => {
                _ = rustix::event::poll(&mut [PollFd::new(&source, PollFlags::IN)], Some(&POLL_TIME));
                continue;
            }
            _ => break,
        };
        output.push(&bytes[..count]);
        if let Some(log) = log.as_mut().filter(|_| total < MAX_LOG_BYTES) {
            log.write_all(&bytes[..count])?;
        }
        total += count;
        total_after_the_end += if was_over { count } else { 0 };
    }
    output.finish();
    Ok(output)
}
