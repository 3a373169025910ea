//! Finds the reports of valgrind and the sanitizers in an engine's output, and drops those that are not its fault.

const MAX_RECORD_LINES: usize = 60;
const MAX_SHOWN_LINES: usize = 5;
/// A sanitizer prints one of these before its report.
const SANITIZER_OPENINGS: [&str; 2] =
    ["=================================================================", "AddressSanitizer:DEADLYSIGNAL"];
const CRASH_WORDS: [&str; 6] =
    ["Process terminating", ": SEGV", ": BUS", ": FPE", ": ABRT", ": stack-overflow"];

const WINDOW_LIBRARIES: [&str; 3] = ["/libX", "/libxcb", "/libglfw"];
const WINDOW_FUNCTIONS: [&str; 4] = ["_X", "xcb_", "glfw", "_glfw"];
const DRIVER_FUNCTIONS: [&str; 4] = ["_dl_", "dl_", "dlopen", "glX"];
/// These work for whoever calls them.
const RUNTIME_LIBRARIES: [&str; 7] =
    ["/libc.", "/libc-", "/libm.", "/libbsd", "/libasan", "/liblsan", "/vgpreload"];

/// From the gravest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum MemoryFault {
    Crash,
    Error,
    Leak,
    StillReachable,
}

impl MemoryFault {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Crash | Self::Error => "a memory error",
            Self::Leak => "a leak",
            Self::StillReachable => "memory that is not freed at the exit",
        }
    }
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct MemoryReport {
    pub kind: MemoryFault,
    /// The headline, and the top of the stack.
    pub lines: Vec<String>,
}

#[derive(Default)]
pub struct Scanner {
    record: Vec<String>,
    /// A sanitizer's lines have no mark. Its report is the last thing that a program prints.
    pub is_in_sanitizer_report: bool,
    has_seen_a_loss_record: bool,
    reports: Vec<MemoryReport>,
}

impl Scanner {
    /// Returns the part of the line that the engine printed itself.
    pub fn take_tool_text<'a>(&mut self, line: &'a str) -> &'a str {
        if let Some(start) = SANITIZER_OPENINGS.iter().find_map(|opening| line.find(opening)) {
            return &line[..start];
        }
        if let Some((own_text, tool_text)) = split_at_process_mark(line) {
            if tool_text.contains("Sanitizer: ") {
                self.end_record();
                self.is_in_sanitizer_report = true;
            }
            self.add_line(tool_text);
            return own_text;
        }
        if self.is_in_sanitizer_report {
            self.add_line(line);
        } else if line.contains(": runtime error: ") || line.starts_with("WARNING: ThreadSanitizer") {
            self.keep(MemoryFault::Error, &[line.into()]);
        } else {
            return line;
        }
        ""
    }

    fn add_line(&mut self, line: &str) {
        let line = line.trim();
        if line.is_empty() {
            self.end_record();
        } else if line.starts_with("definitely lost: ") && !line.contains(": 0 bytes") {
            // Without `--leak-check=full`, valgrind prints only this sum.
            if !self.has_seen_a_loss_record {
                self.keep(MemoryFault::Leak, &[line.into()]);
            }
        } else if self.record.len() < MAX_RECORD_LINES && !line.starts_with("Thread ") {
            self.record.push(line.into());
        }
    }

    pub fn end_record(&mut self) {
        let record = std::mem::take(&mut self.record);
        let Some(headline) = record.first() else { return };
        self.has_seen_a_loss_record |= headline.contains("in loss record");
        let frames: Vec<&str> = record
            .iter()
            .skip_while(|line| frame_of(line).is_none())
            .map_while(|line| frame_of(line))
            .collect();
        if let Some(kind) = self.fault_of(headline, &frames) {
            self.keep(kind, &record);
        }
    }

    fn fault_of(&self, headline: &str, frames: &[&str]) -> Option<MemoryFault> {
        let has = |words: &str| headline.contains(words);
        if CRASH_WORDS.into_iter().any(has) {
            return Some(MemoryFault::Crash);
        }
        if has("Sanitizer: ") {
            return (!has("LeakSanitizer") && !has("SUMMARY")).then_some(MemoryFault::Error);
        }
        if frames.is_empty() || has("indirectly lost") || has("file descriptor") || has("Open AF_") {
            return None;
        }
        let owner = owner_of(frames);
        if has("in loss record") || has("irect leak of") {
            let kind = if has("still reachable") { MemoryFault::StillReachable } else { MemoryFault::Leak };
            return (owner == Owner::Engine || is_unclosed_display(frames)).then_some(kind);
        }
        // Xlib sends padding that it never set. But it reads freed memory only if the engine gave it some.
        let is_to_blame = owner == Owner::Engine || owner == Owner::WindowLibrary && has("Invalid ");
        (is_to_blame && !self.is_in_sanitizer_report).then_some(MemoryFault::Error)
    }

    fn keep(&mut self, kind: MemoryFault, lines: &[String]) {
        if self.reports.iter().all(|report| report.kind != kind) {
            self.reports
                .push(MemoryReport { kind, lines: lines.iter().take(MAX_SHOWN_LINES).cloned().collect() });
            self.reports.sort_by_key(|report| report.kind);
        }
    }

    pub fn reports(&self) -> &[MemoryReport] {
        &self.reports
    }
}

impl MemoryReport {
    /// Equal for two reports from one place in the code, whatever their sizes and addresses.
    pub fn place(&self) -> (MemoryFault, Vec<&str>) {
        let frames: Vec<&str> = self.lines.iter().filter_map(|line| frame_of(line)).collect();
        if frames.is_empty() {
            (self.kind, self.lines[0].split(": ").take(1).collect())
        } else {
            (self.kind, frames)
        }
    }
}

/// Splits at a mark such as `==123==`. It may follow a message that has no line end.
fn split_at_process_mark(line: &str) -> Option<(&str, &str)> {
    line.match_indices("==").find_map(|(start, _)| {
        let (number, rest) = line[start + 2..].split_once("==")?;
        number.parse::<u32>().ok().map(|_| (&line[..start], rest))
    })
}

/// The function and its place, from `by 0x1F: name (place)` or `#2 0x1f in name place`.
fn frame_of(line: &str) -> Option<&str> {
    if !line.starts_with("at 0x") && !line.starts_with("by 0x") && !line.starts_with('#') {
        return None;
    }
    let after_address = line.split_once(" 0x")?.1.split_once(' ')?.1.trim_start();
    Some(after_address.strip_prefix("in ").unwrap_or(after_address))
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Engine,
    WindowLibrary,
    /// The graphics driver, the loader, or any other library.
    System,
}

/// The nearest frame that is known decides. With debugging information a frame names no library, so one of the
/// C library cannot be told from the engine's. But the engine's code always runs under `main` or an `mlx_` function.
fn owner_of(frames: &[&str]) -> Owner {
    for frame in frames {
        let is_in = |libraries: &[&str]| libraries.iter().any(|library| frame.contains(library));
        let is_named = |prefixes: &[&str]| prefixes.iter().any(|prefix| frame.starts_with(prefix));
        if is_named(&["mlx_", "main "]) {
            return Owner::Engine;
        }
        if is_in(&WINDOW_LIBRARIES) || is_named(&WINDOW_FUNCTIONS) {
            return Owner::WindowLibrary;
        }
        let is_unloaded = *frame == "???" || frame.contains("<unknown module>");
        let is_in_other_library = frame.contains(".so") && !is_in(&RUNTIME_LIBRARIES);
        if is_unloaded || is_in_other_library || is_named(&DRIVER_FUNCTIONS) {
            return Owner::System;
        }
    }
    // A library that was unloaded leaves a stack with nobody in it.
    let is_runtime = |frame: &&str| RUNTIME_LIBRARIES.iter().any(|library| frame.contains(library));
    if frames.len() > 1 && frames[1..].iter().all(is_runtime) { Owner::System } else { Owner::Engine }
}

/// Xlib allocates the display, but `mlx_destroy_display` would free it.
fn is_unclosed_display(frames: &[&str]) -> bool {
    matches!(frames, [_, opener, caller, ..] if opener.starts_with("XOpenDisplay") && caller.starts_with("mlx_init"))
}

#[cfg(test)]
mod tests {
    use super::MemoryFault::*;
    use super::*;
    use crate::exam::output::Output;

    fn kinds(text: &str) -> Vec<MemoryFault> {
        Output::of(text).memory_reports().iter().map(|report| report.kind).collect()
    }

    fn valgrind(headline: &str, frames: &[&str]) -> String {
        let stack: String = frames.iter().map(|frame| format!("==7==    by 0x48F: {frame}\n")).collect();
        format!("==7== {headline}\n{stack}==7== \n")
    }

    #[test]
    fn valgrind_blames_the_engine_for_its_own_faults_only() {
        const LOST: &str = "8 bytes in 1 blocks are definitely lost in loss record 1 of 2";
        const KEPT: &str = "8 bytes in 1 blocks are still reachable in loss record 1 of 2";
        const MALLOC: &str = "malloc (in /usr/libexec/valgrind/vgpreload_memcheck-amd64-linux.so)";
        const XLIB: &str = "XOpenDisplay (in /usr/lib/libX11.so.6)";
        const GLFW: &str = "??? (in /usr/lib/libglfw.so.3)";
        const MAIN: &str = "main (main.c:3)";
        let cases: [(&str, &[&str], &[MemoryFault]); 11] = [
            (LOST, &[MALLOC, "strdup (strdup.c:42)", "parse (parse.c:9)", MAIN], &[Leak]),
            (LOST, &[MALLOC, "??? (in /home/a/cub3D)"], &[Leak]),
            (LOST, &[MALLOC, "on_key (keys.c:4)", "mlx_key_callback (mlx_keys.c:2)", GLFW, MAIN], &[Leak]),
            (LOST, &[MALLOC, "strdup (strdup.c:42)", XLIB, "mlx_init (mlx_init.c:2)", MAIN], &[]),
            (LOST, &[MALLOC, "???", MAIN], &[]),
            (KEPT, &[MALLOC, "_dl_new_object (dl-object.c:9)", MAIN], &[]),
            (KEPT, &[MALLOC, XLIB, "mlx_init (mlx_init.c:2)", MAIN], &[StillReachable]),
            (KEPT, &[MALLOC, XLIB, GLFW, "mlx_init (mlx_init.c:2)", MAIN], &[]),
            ("Syscall param writev(vector[0]) points to uninitialised byte(s)", &[XLIB, MAIN], &[]),
            ("Invalid read of size 8", &[XLIB, MAIN], &[Error]),
            ("Process terminating with default action of signal 11 (SIGSEGV)", &[MAIN], &[Crash]),
        ];
        for (headline, frames, expected) in cases {
            assert_eq!(kinds(&valgrind(headline, frames)), expected, "{headline} {frames:?}");
        }
        let summary = "==7== LEAK SUMMARY:\n==7==    definitely lost: 8 bytes in 1 blocks\n";
        assert_eq!(kinds(summary), [Leak]);
        assert_eq!(kinds(&(valgrind(LOST, &[MALLOC, XLIB]) + summary)), []);
    }

    #[test]
    fn each_sanitizer_is_read() {
        let leak = |frame: &str| {
            format!(
                "==7==ERROR: LeakSanitizer: detected memory leaks\n\nDirect leak of 8 byte(s) in 1 object(s) \
                 allocated from:\n    #0 0x7f in malloc (/lib/libasan.so.8+0x1)\n    #1 0x55 {frame}\n\n\
                 SUMMARY: AddressSanitizer: 8 byte(s) leaked in 1 allocation(s).\n"
            )
        };
        assert_eq!(kinds(&leak("in parse src/parse.c:9")), [Leak]);
        assert_eq!(kinds(&leak(" (<unknown module>)")), []);
        assert_eq!(kinds(&leak(" (/lib/libasan.so.8+0x7b17be)")), []);
        assert_eq!(kinds(&leak(" (/lib/libX11.so.6+0x2)")), []);
        assert_eq!(kinds("==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n"), [Error]);
        assert_eq!(kinds("==7==ERROR: AddressSanitizer: SEGV on unknown address 0x0\n"), [Crash]);
        assert_eq!(kinds("a.c:3:5: runtime error: signed integer overflow\n"), [Error]);
    }
}
