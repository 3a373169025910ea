//! Stops the server when the text editor exits, even if another process keeps the input open.

use crossbeam_channel::Sender;

use super::event::Event;

#[cfg(unix)]
pub fn watch(process_id: u32, event_sender: Sender<Event>) {
    use rustix::io::Errno;
    use rustix::process::{Pid, test_kill_process};

    const POLL_INTERVAL: std::time::Duration = std::time::Duration::from_millis(500);

    let Some(process) = i32::try_from(process_id).ok().and_then(Pid::from_raw) else { return };
    let is_alive = move || test_kill_process(process) != Err(Errno::SRCH);
    // The client has just contacted us, so it is alive. If its process is not visible, one of us is in a container.
    if !is_alive() {
        log::warn!("Cannot find client process {process_id}; running until the input is closed");
        return;
    }
    std::thread::spawn(move || {
        while is_alive() {
            std::thread::sleep(POLL_INTERVAL);
        }
        _ = event_sender.send(Event::ClientGone);
    });
}

/// Does nothing: on other systems the server stops when its input is closed.
#[cfg(not(unix))]
pub fn watch(_process_id: u32, _event_sender: Sender<Event>) {}
