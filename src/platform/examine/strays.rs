//! Ends the processes that left an engine's group, as a daemon does. Only Linux can hand them to us.

use std::fs;

use rustix::process::{self, Pid, Signal, WaitOptions};

pub struct Strays {
    /// After `server & exec cub3d test`, cub3d has a child that it did not start.
    earlier_children: Vec<Pid>,
}

impl Strays {
    /// From now on, a descendant whose parent ends becomes a child of this process.
    pub fn adopt() -> Self {
        if let Err(error) = process::set_child_subreaper(Some(process::getpid())) {
            log::debug!("a process that leaves its engine's group will not be ended: {error}");
        }
        Self { earlier_children: children() }
    }

    /// No engine may be running any more.
    pub fn end_all(self) {
        let mut spared = self.earlier_children;
        // Each stray that ends leaves its own children to us.
        loop {
            let strays: Vec<Pid> = children().into_iter().filter(|child| !spared.contains(child)).collect();
            if strays.is_empty() {
                return;
            }
            for stray in strays {
                let outcome = process::kill_process(stray, Signal::KILL)
                    .and_then(|()| process::waitpid(Some(stray), WaitOptions::empty()));
                if outcome.is_err() {
                    spared.push(stray);
                }
            }
        }
    }
}

fn children() -> Vec<Pid> {
    let Ok(entries) = fs::read_dir("/proc") else { return Vec::new() };
    let processes =
        entries.flatten().filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
    processes.filter(|&other| parent_of(other) == Some(process::getpid())).collect()
}

fn parent_of(process: Pid) -> Option<Pid> {
    let status = fs::read(format!("/proc/{}/status", process.as_raw_nonzero())).ok()?;
    let status = String::from_utf8_lossy(&status);
    let number = status.lines().find_map(|line| line.strip_prefix("PPid:"))?;
    Pid::from_raw(number.trim().parse().ok()?)
}
