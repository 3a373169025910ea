//! Captures what C libraries write to standard error.

/// Runs the function. Returns its result and everything written to standard error meanwhile.
#[cfg(unix)]
pub fn capture<T>(function: impl FnOnce() -> T) -> (T, String) {
    use std::io::Read;
    use std::os::fd::AsFd;

    use rustix::stdio::dup2_stderr;

    let Ok(real_standard_error) = std::io::stderr().as_fd().try_clone_to_owned() else {
        return (function(), String::new());
    };
    // A pipe that nobody reads yet could fill up and block the writer, which a file cannot.
    let Ok(mut capture_file) = tempfile::tempfile() else {
        return (function(), String::new());
    };
    _ = dup2_stderr(&capture_file);
    let result = function();
    _ = dup2_stderr(&real_standard_error);

    let mut captured_bytes = Vec::new();
    if std::io::Seek::rewind(&mut capture_file).is_ok() {
        _ = capture_file.read_to_end(&mut captured_bytes);
    }
    (result, String::from_utf8_lossy(&captured_bytes).into_owned())
}

#[cfg(not(unix))]
pub fn capture<T>(function: impl FnOnce() -> T) -> (T, String) {
    (function(), String::new())
}
