//! Delays the signals that would end the program, until edits are stored or an engine's processes are stopped.

use std::io;
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub struct Signals {
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals to catch"))]
    first_caught: Arc<OnceLock<i32>>,
}

impl Signals {
    /// Catches SIGINT, SIGTERM, SIGHUP and SIGQUIT, and calls `wake` on another thread when one comes.
    #[cfg(unix)]
    pub fn catch(wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

        // A signal that was ignored at the start, as under `nohup`, must stay ignored.
        let wanted_signals =
            [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_signal_ignored(signal));
        let mut incoming_signals = signal_hook::iterator::Signals::new(wanted_signals)?;
        let signals = Self::default();
        let first_caught = signals.first_caught.clone();
        std::thread::spawn(move || {
            for signal in incoming_signals.forever() {
                first_caught.get_or_init(|| signal);
                wake();
            }
        });
        Ok(signals)
    }

    /// Catches nothing. Ctrl+C ends the process at once, and the last recovery file stays.
    #[cfg(not(unix))]
    pub fn catch(_wake: impl Fn()) -> io::Result<Self> {
        Ok(Self::default())
    }

    #[cfg(any(unix, feature = "window"))]
    pub fn has_caught_one(&self) -> bool {
        self.first_caught.get().is_some()
    }

    /// Raises the caught signal again. A shell stops a loop on Ctrl+C only if the signal ends the program.
    pub fn die_if_caught(&self) {
        #[cfg(unix)]
        if let Some(&signal) = self.first_caught.get() {
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }
}

/// Whether the signal is ignored, as SIGHUP is under `nohup`. Always false outside Linux.
#[cfg(unix)]
fn is_signal_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let Some(mask) = status.lines().find_map(|line| line.strip_prefix("SigIgn:")) else { return false };
    // The lowest bit stands for signal 1.
    u128::from_str_radix(mask.trim(), 16).is_ok_and(|mask| mask & (1 << (signal - 1)) != 0)
}

#[cfg(test)]
mod tests {
    #[test]
    #[cfg(target_os = "linux")]
    fn the_signal_that_rust_ignores_is_found_and_its_neighbour_is_not() {
        assert!(super::is_signal_ignored(signal_hook::consts::SIGPIPE));
        assert!(!super::is_signal_ignored(signal_hook::consts::SIGALRM));
    }
}
