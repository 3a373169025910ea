//! `cub3d test --engine` on `engine.c`, which has a real window and a switch for each fault.

use std::collections::BTreeSet;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::{Value, json};

use crate::support::*;

const PICTURE_CHECKS: &str = "--only window,heading,sides,whole-textures,mirroring,colors";

static PLAIN: LazyLock<PathBuf> = LazyLock::new(|| build("engine", &[]));
static SANITIZED: LazyLock<PathBuf> = LazyLock::new(|| build("engine-asan", &["-fsanitize=address"]));

fn build(name: &str, flags: &[&str]) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    // Another run of the tests may be using the last build.
    let unfinished = path.with_extension(std::process::id().to_string());
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/program/engine.c");
    let mut command = Command::new("cc");
    command
        .args(["-g", "-O1", "-fno-inline", "-Wall", "-Wextra", source, "-lX11", "-lm", "-o"])
        .arg(&unfinished);
    let Outcome { status, err, .. } = outcome(command.args(flags));
    assert_eq!(status, 0, "{err}");
    std::fs::rename(unfinished, &path).unwrap();
    path
}

fn command(project: &Project, engine: &Path, switches: &str, arguments: &str) -> Command {
    let mut command = project.command(CUB3D);
    command
        .env("SWITCHES", switches)
        .args(["test", "--engine"])
        .arg(engine)
        .args(arguments.split_whitespace());
    command
}

struct Exam {
    project: Project,
    status: i32,
    report: Value,
}

impl Exam {
    fn of(switches: &str, arguments: &str) -> Self {
        let project = Project::new();
        let Outcome { status, out, err } =
            outcome(command(&project, &PLAIN, switches, arguments).arg("--format=json"));
        Self { project, status, report: serde_json::from_str(&out).expect(&err) }
    }

    fn checks(&self) -> impl Iterator<Item = &Value> {
        self.report["checks"].as_array().unwrap().iter()
    }

    fn check(&self, name: &str) -> &Value {
        self.checks().find(|check| check["name"] == name).unwrap()
    }

    /// The names of the checks with this status, with spaces between them.
    fn with(&self, status: &str) -> String {
        let checks = self.checks().filter(|check| check["status"] == status);
        Vec::from_iter(checks.map(|check| check["name"].as_str().unwrap())).join(" ")
    }

    #[track_caller]
    fn assert_fails(&self, failed: &str, words: &str) {
        assert_eq!((self.status, self.with("failed").as_str()), (1, failed), "{:#}", self.report);
        assert!(self.report.to_string().contains(words), "{words}: {:#}", self.report);
    }

    #[track_caller]
    fn assert_passes(&self) {
        assert_eq!((self.status, self.with("warning").as_str()), (0, ""), "{:#}", self.report);
    }
}

fn files_in(folder: &Path) -> BTreeSet<PathBuf> {
    walkdir::WalkDir::new(folder).min_depth(1).into_iter().map(|entry| entry.unwrap().into_path()).collect()
}

/// Its name has no dot and no capital, so the examination takes it as it is.
fn temporary_folder() -> tempfile::TempDir {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let name = format!("cub3d_{}_{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    tempfile::Builder::new().prefix(&name).rand_bytes(0).tempdir_in("/tmp").unwrap()
}

#[test]
#[ignore = "needs Xvfb and a C compiler"]
fn the_sound_engine_passes_and_leaves_nothing() {
    let (project, temporary) = (Project::new(), temporary_folder());
    let files = files_in(&project.path(""));
    let Outcome { status, out, err } =
        outcome(command(&project, &PLAIN, "", "").env("TMPDIR", temporary.path()));
    assert_eq!(status, 0, "{out}{err}");
    assert!(out.starts_with("The engine takes XPM textures, and opens a window of 320x200 in "), "{out}");
    assert!(out.contains("\nok    Each side has its own texture (looking north shows `NO`)\n"), "{out}");
    assert!(
        out.ends_with("(not tested: add --memory)\n\n22 checks: 20 passed, 0 failed, 2 not tested\n"),
        "{out}"
    );
    assert_eq!((files_in(&project.path("")), files_in(temporary.path())), (files, BTreeSet::new()));
}

#[test]
#[ignore = "needs Xvfb and a C compiler"]
fn habits_are_not_faults() {
    let exam = Exam::of(
        "faces-north wide shade minimap steps xpm42 chatty",
        &format!("{PICTURE_CHECKS},walking,turning,bad-paths,error-message"),
    );
    exam.assert_passes();
    assert_eq!(
        [&exam.report["engine"]["wall_sides"], &exam.report["engine"]["textures"]],
        ["block", "xpm42"]
    );
    Exam::of("fast grows", "--only walking,turning").assert_passes();
    Exam::of("slow-frames", "--only turning").assert_passes();
    Exam::of("title", "--only heading").assert_passes();
    let exam = Exam::of("huge", PICTURE_CHECKS);
    exam.assert_passes();
    assert_eq!(
        (&exam.report["version"], &exam.report["engine"]["window"]),
        (&json!(1), &json!([2048, 1152]))
    );

    let exam = Exam::of("assumes-32", PICTURE_CHECKS);
    assert_eq!((exam.status, exam.with("warning").as_str()), (0, "whole-textures"));
    assert_eq!(exam.check("whole-textures")["note"], "at 32x32, but not at 64x64");
}

#[test]
#[ignore = "needs Xvfb and a C compiler"]
fn an_engine_that_wants_its_own_folder_gets_it_and_the_folder_is_untouched() {
    let project = Project::new();
    project.write("textures/gun.xpm", "mine");
    project.write("textures/north128.xpm", "mine");
    let files = files_in(&project.path(""));
    let Outcome { status, out, err } =
        outcome(&mut command(&project, &PLAIN, "relative-paths own-files", PICTURE_CHECKS));
    assert!(status == 0 && out.ends_with("6 passed, 0 failed\n"), "{out}{err}");
    assert_eq!((files_in(&project.path("")), project.read("textures/north128.xpm")), (files, "mine".into()));
}

#[test]
#[ignore = "needs Xvfb and a C compiler"]
fn each_fault_of_the_parser_is_caught() {
    let exam = Exam::of(
        "one-space lax-keys hangs-on-empty lax-paths lax-colors lax-rows tab-crashes lax-names no-message",
        "--only good-maps,bad-keys,bad-paths,bad-colors,bad-rows,unclear-maps,arguments,error-message",
    );
    assert_eq!((exam.status, exam.with("passed").as_str()), (1, ""));
    for (name, map, words) in [
        ("good-maps", "good/many_spaces.cub", "refused it"),
        ("bad-keys", "bad/texture_twice.cub", "accepted it"),
        ("bad-keys", "bad/empty.cub", "hung"),
        ("bad-paths", "bad/last_texture_missing.cub", "accepted it"),
        ("bad-colors", "bad/color_256.cub", "accepted it"),
        ("bad-rows", "bad/open_east.cub", "accepted it"),
        ("unclear-maps", "either/tab_in_rows.cub", "crashed (SIGSEGV)"),
        ("arguments", "arguments/map.txt", "accepted it"),
        ("error-message", "good/many_spaces.cub", "no message after `Error`"),
    ] {
        let findings = exam.check(name)["findings"].as_array().unwrap();
        let finding = findings.iter().find(|finding| finding["maps"][0] == map).expect(map);
        assert!(finding["message"].as_str().unwrap().contains(words), "{finding}");
    }
    assert_eq!(exam.check("error-message")["findings"].as_array().unwrap().len(), 1);
    for (switch, words) in [("error-not-alone", "line of its own"), ("no-error-word", "without printing")] {
        Exam::of(switch, "--only bad-colors,error-message").assert_fails("error-message", words);
    }
}

#[test]
#[ignore = "needs Xvfb and a C compiler"]
fn each_fault_of_the_picture_is_caught_and_shown() {
    for (switch, failed, words) in [
        ("west-is-east", "heading", "the spawn `W` does not face west"),
        ("mirrored-view", "heading mirroring", "left and right are swapped"),
        ("one-texture", "sides", "shows `NO`, and should show"),
        ("east-is-west", "sides", "shows `WE`, and should show `EA`"),
        ("corner", "whole-textures", "does not show its whole texture"),
        ("mirrored-texture", "mirroring", "looking south, the texture is mirrored"),
        ("upside-down", "mirroring", "the texture is upside down"),
        ("swapped-colors", "colors", "the floor is 90,200,210, but `F` is 140,75,40"),
        ("own-floor", "colors", "the floor is 85,85,85"),
        ("plain-walls", "sides", "do not show the map's textures"),
        ("no-expose", "covering", "not drawn again"),
    ] {
        let exam = Exam::of(switch, &format!("{PICTURE_CHECKS},covering"));
        exam.assert_fails(failed, words);
        let path = exam.check(failed.split(' ').next().unwrap())["picture"].as_str().unwrap();
        let picture = exam.project.picture(path);
        assert!(picture.pixels().any(|pixel| packed(pixel) == 0xFFD232), "{switch}");
    }
}

#[test]
#[ignore = "needs Xvfb and a C compiler"]
fn each_fault_of_the_keys_is_caught() {
    let exam = Exam::of("wrong-strafe no-s swapped-arrows", "--only walking,turning");
    for words in [
        "facing east, A moves the player to the right",
        "S does nothing",
        "left arrow turns the view to the right",
    ] {
        exam.assert_fails("walking turning", words);
    }
    assert!(!exam.check("walking").to_string().contains("W "));
    Exam::of("a-and-d-turn", "--only walking").assert_fails("walking", "D turns the view to the right");
    let exam = Exam::of("small-maps", "--only turning");
    assert!(
        exam.status == 2 && exam.check("turning")["note"].to_string().contains("crashes"),
        "{}",
        exam.report
    );
    Exam::of("sticky-arrows", "--only turning").assert_fails("turning", "keeps moving after the left arrow");
}

#[test]
#[ignore = "needs Xvfb and a C compiler"]
fn each_fault_of_the_exits_is_caught() {
    for (switch, failed, words) in [
        ("no-escape", "escape", "the window stays open"),
        ("no-close", "close-button", "the window stays open"),
        ("escape-crashes", "escape", "SIGSEGV"),
        ("close-crashes", "close-button", "SIGSEGV"),
    ] {
        Exam::of(switch, "--only escape,close-button").assert_fails(failed, words);
    }
    for (switch, words) in
        [("j-crashes", "random keys"), ("wall-crashes", "walked into"), ("j-freezes", "stopped answering")]
    {
        Exam::of(switch, "--only random-keys").assert_fails("random-keys", words);
    }
}

#[test]
#[ignore = "needs Xvfb and a C compiler"]
fn what_cannot_be_seen_does_not_pass() {
    let exam = Exam::of("no-window", "--only window,heading --timeout 3");
    exam.assert_fails("window", "opens no window");
    assert_eq!(exam.with("not-tested"), "heading");
    let exam = Exam::of("blank", "--only window,colors --timeout 5");
    exam.assert_fails("window", "stays blank");
    assert_eq!(exam.with("not-tested"), "colors");
    let exam = Exam::of("title endless-title", "--only sides,walking,random-keys");
    assert_eq!((exam.status, exam.with("not-tested").as_str()), (2, "sides walking random-keys"));

    let project = Project::new();
    let mut without_xvfb = command(&project, &PLAIN, "no-window", "--only arguments,escape --timeout 3");
    let Outcome { status, out, .. } = outcome(without_xvfb.env("PATH", "/nowhere"));
    assert!(out.contains("?     Esc exits cleanly (not tested: Xvfb is not installed)"), "{out}");
    assert_eq!(status, 2);
    let Outcome { status, err, .. } = outcome(command(&project, &PLAIN, "", "").env("PATH", "/nowhere"));
    assert!(err.contains("| there is no display") && err.contains("Xvfb is not installed"), "{err}");
    assert_eq!(status, 2);
}

#[test]
#[ignore = "needs Xvfb, a C compiler and valgrind"]
fn valgrind_finds_each_fault_of_memory() {
    let only = "--memory --only memory-errors,leaks";
    let exam = Exam::of("", &format!("{only},escape"));
    exam.assert_passes();
    assert_eq!(exam.check("leaks")["note"], "only in the runs of these checks");
    let exam = Exam::of("leak-on-escape", "--memory --only escape");
    exam.assert_fails("leaks", "definitely lost");
    exam.assert_fails("leaks", "a leak, after Esc");
    Exam::of("leak-on-key", "--memory --only turning").assert_fails("leaks", "after walking and random keys");
    let exam = Exam::of("overflow-on-error frees-nothing", &format!("{only},arguments"));
    exam.assert_fails("memory-errors leaks", "Invalid write of size 1");
    exam.assert_fails("memory-errors leaks", "still reachable");
}

fn project_with_maps() -> Project {
    let project = Project::new();
    assert_eq!(project.run("test --write-suite suite").status, 0);
    project
}

const THREE_MAPS: &str =
    "--good suite/good/plain.cub --bad suite/bad/open_east.cub --bad suite/bad/no_spawn.cub";

#[test]
#[ignore = "needs Xvfb and a C compiler"]
fn a_sanitizer_s_report_is_a_surprise() {
    let project = project_with_maps();
    for (switch, status, words) in [
        ("", 0, "no surprises"),
        ("overflow-on-error", 1, "| ERROR: AddressSanitizer: heap-buffer-overflow"),
        ("leak-on-escape", 1, "plain.cub: a good map got the right answer, but with a memory problem"),
        ("leak-on-error", 1, "open_east.cub: the same surprise came with 1 more map"),
        ("crash-on-error", 1, "the engine crashed on a bad map (a sanitizer caught it)"),
    ] {
        let outcome = outcome(&mut command(&project, &SANITIZED, switch, THREE_MAPS));
        assert!(
            outcome.status == status && outcome.out.contains(words),
            "{switch}: {}{}",
            outcome.out,
            outcome.err
        );
    }
}

#[test]
#[ignore = "needs Xvfb and a C compiler"]
fn a_slow_engine_is_waited_for_and_its_output_is_kept() {
    let project = project_with_maps();
    let Outcome { status, out, .. } =
        outcome(&mut command(&project, &PLAIN, "slow-start chatty", &format!("{THREE_MAPS} --logs logs")));
    assert_eq!(status, 0, "{out}");
    let log = project.read("logs/suite-bad-open_east.cub.log");
    assert_eq!(log, "debug: starting\n".repeat(1000) + "Error\nthe map is open\n");
}

#[test]
fn the_written_suite_agrees_with_a_strict_check() {
    let project = project_with_maps();
    let Outcome { status, out, .. } =
        project.run("test --strict --good suite/good --good suite/window --bad suite/bad");
    assert_eq!((status, out.as_str()), (0, "Tested 95 maps, 28 good and 67 bad: no surprises\n"));
    assert_eq!(project.run("test --write-suite suite --textures png").status, 0);
    assert!(project.read("suite/good/plain.cub").starts_with("NO ./suite/textures/north64.png\n"));
    assert_eq!(project.run("test --write-suite .").status, 2);
}

#[test]
#[ignore = "needs Xvfb and xwininfo"]
fn the_display_is_private_and_goes_with_any_signal() {
    let script = "xwininfo -root > /dev/null && echo admitted > seen\n\
        XAUTHORITY=/dev/null xwininfo -root > /dev/null 2>&1 || echo private >> seen\n\
        echo \"[$WAYLAND_DISPLAY]\" >> seen; echo $$ ${DISPLAY#:} > numbers; touch ready; exec sleep 600";
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let (project, temporary) = (Project::new(), temporary_folder());
        project.write("engine.sh", script);
        // A test that runs in the background is told to ignore some signals.
        let mut command = project.command("env");
        command.args(["--default-signal", CUB3D, "test", "--engine", "sh engine.sh", "--timeout", "600"]);
        command.env("TMPDIR", temporary.path()).env("DISPLAY", "mine").env("WAYLAND_DISPLAY", "mine");
        let mut test = Running(command.spawn().unwrap());
        eventually(|| project.path("ready").exists());
        assert_eq!(project.read("seen"), "admitted\nprivate\n[]\n");
        let numbers = project.read("numbers");
        let (engine, display) = numbers.trim().split_once(' ').unwrap();
        let socket = PathBuf::from(format!("/tmp/.X11-unix/X{display}"));
        assert!(socket.exists() && !files_in(temporary.path()).is_empty());

        kill_process(Pid::from_child(&test.0), signal).unwrap();
        assert_eq!(test.0.wait().unwrap().signal(), Some(signal.as_raw()));
        assert!(test_kill_process(Pid::from_raw(engine.parse().unwrap()).unwrap()).is_err());
        assert!(!socket.exists() && files_in(temporary.path()).is_empty());
    }
}
