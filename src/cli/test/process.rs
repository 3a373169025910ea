//! Runs a program in a process group of its own, reads what it prints, and ends the whole group.

use std::io::{self, ErrorKind, PipeReader, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};

use super::engine::{Ending, Output, Run};
use crate::platform::files::Signals;

const BYTES_PER_READ: usize = 64 << 10;
/// A pipe holds at most 1 MiB. Any more after the end comes from a process that has left the group.
const MAX_READS_AFTER_THE_END: usize = 32;
/// The pause between two looks at a program doubles, for as long as it is quiet.
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

pub fn run_to_its_end(mut command: Command, timeout: Duration, signals: &Signals) -> io::Result<Run> {
    fail_if_interrupted(signals)?;
    let (pipe, pipe_writer) = io::pipe()?;
    // A process that has left the group may hold the pipe open for ever, so no read may wait.
    rustix::io::ioctl_fionbio(&pipe, true)?;
    command.stdin(Stdio::null()).stdout(pipe_writer.try_clone()?).stderr(pipe_writer).process_group(0);
    let mut child = command.spawn()?;

    let mut reader = OutputReader { pipe, output: Output::default() };
    let has_ended = watch(&child, &mut reader, Instant::now() + timeout, signals);
    let status = end_group(&mut child)?;
    let ending = if has_ended? { ending_of(status) } else { Ending::StillRunning };
    for _ in 0..MAX_READS_AFTER_THE_END {
        if !reader.read_some() {
            break;
        }
    }
    Ok(Run { ending, output: reader.output })
}

fn fail_if_interrupted(signals: &Signals) -> io::Result<()> {
    if signals.has_caught_one() { Err(ErrorKind::Interrupted.into()) } else { Ok(()) }
}

/// Returns whether the program ended before the deadline.
fn watch(child: &Child, reader: &mut OutputReader, deadline: Instant, signals: &Signals) -> io::Result<bool> {
    // The program is not reaped here, so that no other group can take its number before ours is ended.
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let mut pause = SHORTEST_PAUSE;
    loop {
        fail_if_interrupted(signals)?;
        let is_late = Instant::now() >= deadline;
        let has_ended = rustix::process::waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some();
        if has_ended || is_late {
            return Ok(has_ended);
        }
        if reader.read_some() {
            pause = SHORTEST_PAUSE;
        } else {
            std::thread::sleep(pause);
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }
}

/// Either signal may fail because the processes have ended. The second is for a program that has left its own group.
fn end_group(child: &mut Child) -> io::Result<ExitStatus> {
    _ = rustix::process::kill_process_group(Pid::from_child(child), Signal::KILL);
    _ = child.kill();
    child.wait()
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(signal) => Ending::Signal(signal),
        None => Ending::Status(status.code().unwrap_or_default()),
    }
}

struct OutputReader {
    pipe: PipeReader,
    output: Output,
}

impl OutputReader {
    /// Returns whether there was something to read.
    fn read_some(&mut self) -> bool {
        let mut bytes = [0; BYTES_PER_READ];
        let count = self.pipe.read(&mut bytes).unwrap_or(0);
        self.output.push(&bytes[..count]);
        count > 0
    }
}
