//! Holds back the signals that would end the game, until its unsaved edits are in the recovery file.

use std::io;
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub struct Signals {
    first_caught: Arc<OnceLock<i32>>,
}

impl Signals {
    /// Catches SIGINT, SIGTERM and SIGHUP, and calls `wake` on another thread when one comes.
    #[cfg(unix)]
    pub fn catch(wake: impl Fn() + Send + 'static) -> io::Result<Self> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

        use crate::files::own_process::is_signal_ignored;

        // A signal that was ignored at the start, as under `nohup`, must stay ignored.
        let wanted_signals =
            [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_signal_ignored(signal));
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

    /// Here Ctrl+C ends the process at once, and the recovery file stays as it was last written.
    #[cfg(not(unix))]
    pub fn catch(_wake: impl Fn()) -> io::Result<Self> {
        Ok(Self::default())
    }

    pub fn has_caught_one(&self) -> bool {
        self.first_caught.get().is_some()
    }

    /// A shell stops its loop on Ctrl+C only if the program dies of the signal. An exit status is not enough.
    pub fn die_if_caught(&self) {
        #[cfg(unix)]
        if let Some(&signal) = self.first_caught.get() {
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    }
}
