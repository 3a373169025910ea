//! Ends the server when the text editor's process has ended, even if another process keeps the input open.

use crossbeam_channel::Sender;

use super::Event;

#[cfg(unix)]
pub fn watch(process_id: u32, event_sender: Sender<Event>) {
    use rustix::io::Errno;
    use rustix::process::{Pid, test_kill_process};

    const POLL_INTERVAL: std::time::Duration = std::time::Duration::from_millis(500);

    let Some(process) = i32::try_from(process_id).ok().and_then(Pid::from_raw) else { return };
    let is_alive = move || test_kill_process(process) != Err(Errno::SRCH);
    // A client that has only just spoken is alive. If we cannot see it, one of us is in a container.
    if !is_alive() {
        log::warn!(
            "The client's process {process_id} cannot be seen, so the server runs until its input ends"
        );
        return;
    }
    std::thread::spawn(move || {
        while is_alive() {
            std::thread::sleep(POLL_INTERVAL);
        }
        _ = event_sender.send(Event::ClientGone);
    });
}

/// Elsewhere the server ends when its input does.
#[cfg(not(unix))]
pub fn watch(_process_id: u32, _event_sender: Sender<Event>) {}
