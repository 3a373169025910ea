//! `cub3d test`, on small fake engines.

use crate::support::*;

const LEAK: &str = "9:7: error[leak]: the player can walk out of the map: this floor has no wall to its east";

fn project_with_a_good_and_a_bad_map() -> Project {
    let project = Project::new();
    project.write("good/a.cub", map(ROOM));
    project.write("bad/b.cub", map(LEAKY));
    project
}

#[test]
fn only_the_surprises_are_named() {
    let project = project_with_a_good_and_a_bad_map();
    project.write("bad/misnamed.txt", map(ROOM));
    project.write("bad/README.md", "These maps are wrong.");
    let Outcome { status, out, .. } = project.run("test --good good --bad bad");
    assert_eq!((status, out.as_str()), (0, "Tested 3 maps, 1 good and 2 bad: no surprises\n"));

    let Outcome { status, out, .. } = project.run("test --good bad --bad good");
    let expected = format!(
        "bad/b.cub: a good map fails\n  bad/b.cub:{LEAK}\ngood/a.cub: a bad map passes\n\
        Tested 2 maps, 1 good and 1 bad: 2 surprises\n"
    );
    assert_eq!((status, out), (1, expected));
}

#[test]
fn exit_statuses() {
    let project = project_with_a_good_and_a_bad_map();
    project.write("commented.cub", format!("# Mine\n{}", map(ROOM)));
    project.write("empty/notes.txt", "");
    project.write("broken.toml", "strict = 1");
    for (arguments, status) in [
        ("--good . --bad bad", 0),
        ("--good good --good commented.cub --bad bad/b.cub", 0),
        ("--bad commented.cub --strict", 0),
        ("--bad commented.cub", 1),
        ("--bad bad --allow leak", 1),
        ("--bad gone.cub", 2),
        ("--bad empty", 2),
        ("--bad -", 2),
        ("--good good --bad ./good", 2),
        ("--bad bad --config broken.toml", 2),
        ("good", 2),
        ("", 2),
        ("good --engine true --timeout 0", 2),
        ("good --engine ./gone", 2),
        ("good --engine '", 2),
    ] {
        assert_eq!(project.run(&format!("test {arguments}")).status, status, "{arguments}");
    }
}

#[test]
fn a_guess_does_not_excuse_a_bad_map() {
    let project = Project::new();
    project.write("good/a.cub", map("11111/1N0L1/10001/11111"));
    project.write("bad/b.cub", map("11111/1N0Q1/10001/11111"));
    project.write("bad/c.cub", map("11111/1N0L0/10001/11111"));
    assert_eq!(project.run("test --guess --good good --bad bad").status, 0);
}

#[cfg(unix)]
mod with_an_engine {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process, test_kill_process};
    use serde_json::{Value, json};

    use super::*;

    /// An engine that ends by itself never meets this timeout, however slow the machine is.
    const PATIENT: &str = "--timeout 60";
    const CUB3D_AS_ENGINE: &str = "cub3d render --strict --size 8x8 -o view.png";

    /// The engine accepts the plain map of the suite, and runs the script on any other.
    fn test_command(project: &Project, script: &str, arguments: &str) -> std::process::Command {
        project.write("my engine.sh", format!("case $1 in */plain.cub) exit;; esac\n{script}"));
        let mut command = project.command(CUB3D);
        command.args(["test", "--engine", "sh 'my engine.sh'"]).args(arguments.split_whitespace());
        command
    }

    fn first_line_for_a_bad_map(script: &str, timeout: &str) -> String {
        let project = project_with_a_good_and_a_bad_map();
        let out = outcome(&mut test_command(&project, script, &format!("--bad bad {timeout}"))).out;
        out.lines().next().unwrap().trim_start_matches("bad/b.cub: ").to_owned()
    }

    #[test]
    fn each_way_to_end_has_its_verdict() {
        let no_surprise = "Tested 1 map, 0 good and 1 bad: no surprises";
        for (script, expected) in [
            ("echo Error > /dev/stderr; echo Why; exit 1", no_surprise),
            ("printf '\\033[31mError\\033[0m\\nWhy'", no_surprise),
            ("echo Error", "a bad map was refused with no message after `Error` (status 0)"),
            ("echo Error: why", "a bad map was refused without `Error` on a line of its own (status 0)"),
            ("cat", "a bad map was accepted (status 0)"),
            ("echo error; exit 3", "a bad map was refused without printing `Error` (status 3)"),
            ("ulimit -c 0; echo Error; kill -SEGV $$", "the engine crashed on a bad map (SIGSEGV)"),
            ("ulimit -c 0; sh -c 'kill -ABRT $$'; exit $?", "the engine crashed on a bad map (SIGABRT)"),
        ] {
            assert_eq!(first_line_for_a_bad_map(script, PATIENT), expected, "{script}");
        }
        for script in ["trap '' TERM INT; sleep 600", "yes Error", "exec >&- 2>&-; sleep 600"] {
            let verdict = first_line_for_a_bad_map(script, "--timeout 2");
            assert_eq!(verdict, "the engine hung on a bad map (still running at the timeout)", "{script}");
        }
    }

    #[test]
    fn an_engine_that_opens_no_map_cannot_be_tested() {
        let project = project_with_a_good_and_a_bad_map();
        for (script, arguments, words) in [
            (
                "seq 99; echo Error; echo no font",
                "--bad bad",
                "refused it (status 0)\n    | Error\n    | no font",
            ),
            ("kill -SEGV $$", "good", "XPM42 textures: the engine crashed (SIGSEGV)"),
            ("sleep 600", "good --timeout 0.2", "even on an empty file"),
            ("", "good", "exits with 0 on a good map and on an empty file alike"),
            ("", "", "exits with 0 on a good map and on an empty file alike"),
        ] {
            project.write("engine.sh", script);
            let mut command = project.command(CUB3D);
            command.args(["test", "--engine", "sh engine.sh"]).args(arguments.split_whitespace());
            let Outcome { status, out, err } = outcome(&mut command);
            assert!(status == 2 && out.is_empty() && err.contains(words), "{script}: {out}{err}");
        }
    }

    #[test]
    fn the_wrong_folder_gives_no_all_clear() {
        let project = project_with_a_good_and_a_bad_map();
        let mut command = project.command(CUB3D);
        command.current_dir(project.path("good"));
        let Outcome { status, err, .. } = outcome(command.args(["test", "..", "--engine", CUB3D_AS_ENGINE]));
        assert!(status == 2 && err.contains("Run cub3d from the folder"), "{err}");
    }

    #[test]
    fn a_wrong_message_is_named_once() {
        let project = project_with_a_good_and_a_bad_map();
        project.write("bad/c.cub", map(LEAKY));
        let out = outcome(&mut test_command(&project, "echo Error: $1", &format!("--bad bad {PATIENT}"))).out;
        let expected = "bad/b.cub: a bad map was refused without `Error` on a line of its own (status 0)\n  \
            | Error: bad/b.cub\nbad/b.cub: the same surprise came with 1 more map\n\
            Tested 2 maps, 0 good and 2 bad: 2 surprises\n";
        assert_eq!(out, expected);
    }

    #[test]
    fn plain_paths_compare_the_engine_with_a_strict_check() {
        let project = project_with_a_good_and_a_bad_map();
        let lax_name = "-lax $(map).cub";
        project.write(lax_name, map(ROOM).replace("NO", "no"));
        let script =
            "case $1 in good/*) printf 'Error\\n\\033]0;x\\007Too small\\n'; exit 1;; esac; test -f \"$1\"";
        let mut command = test_command(&project, script, &format!("{PATIENT} -- good bad"));
        let Outcome { status, out, .. } = outcome(command.arg(lax_name));
        let expected = format!(
            "good/a.cub: a good map was refused (status 1)\n  | Error\n  | Too small\n\
            bad/b.cub: a bad map was accepted (status 0)\n  bad/b.cub:{LEAK}\n\
            -lax $(map).cub: a bad map was accepted (status 0)\n  \
            -lax $(map).cub:1:1: error[nonstandard]: the subject does not allow a key in lower case\n\
            Tested 3 maps, 1 good and 2 bad: 3 surprises\n"
        );
        assert_eq!((status, out), (1, expected));
    }

    #[test]
    fn cub3d_itself_is_an_engine_with_no_surprises() {
        let project = project_with_a_good_and_a_bad_map();
        let mut command = project.command(CUB3D);
        command.args(["test", ".", "--timeout=60", "--engine", CUB3D_AS_ENGINE]);
        assert_eq!(outcome(&mut command).out, "Tested 2 maps, 1 good and 1 bad: no surprises\n");
    }

    #[test]
    fn json_has_each_surprise_with_the_start_of_the_output() {
        let project = project_with_a_good_and_a_bad_map();
        let script = "[ $1 = good/a.cub ] || exit 1; yes | head -c 100000; kill -BUS $$";
        let out =
            outcome(&mut test_command(&project, script, &format!("--good good --format json {PATIENT}"))).out;
        let engine = json!({"timed_out": false, "status": null, "signal": "SIGBUS", "output": "y\n".repeat(1024),
            "excerpt": ["y", "y", "y"], "memory": []});
        let surprise = json!({"path": "good/a.cub", "expected": "good", "verdict": "crashed", "errors": [], "engine": engine});
        let document: Value = serde_json::from_str(&out).unwrap();
        assert_eq!(document, json!({"version": 1, "tested": 1, "surprises": [surprise]}));
    }

    #[test]
    fn engines_run_side_by_side() {
        let project = project_with_a_good_and_a_bad_map();
        // Each refuses its map only once the other has started.
        let script = "touch \"$1.on\"; until [ -e good/a.cub.on -a -e bad/b.cub.on ]; do sleep 0.01; done; echo Error; echo Why";
        assert_eq!(outcome(&mut test_command(&project, script, &format!("--bad . {PATIENT}"))).status, 0);
    }

    /// Starts a child and, where cub3d can find one, a daemon with a child. It writes each number to `pids`.
    fn forking_script(ending: &str) -> String {
        let mut script = String::from("sleep 600 & echo $$ $! >> pids\n");
        if cfg!(target_os = "linux") {
            script += "setsid sh -c 'sleep 600 & echo $$ $! >> pids; touch daemon; wait' &\n\
                until [ -e daemon ]; do sleep 0.01; done\n";
        }
        script + "touch ready\n" + ending
    }

    #[track_caller]
    fn assert_all_have_ended(project: &Project) {
        let pids = project.read("pids");
        assert!(!pids.is_empty());
        for number in pids.split_whitespace() {
            eventually(|| test_kill_process(Pid::from_raw(number.parse().unwrap()).unwrap()).is_err());
        }
    }

    #[test]
    fn no_process_outlives_an_engine_that_forks() {
        let project = project_with_a_good_and_a_bad_map();
        let mut command =
            test_command(&project, &forking_script("echo Error; echo Why"), &format!("--bad bad {PATIENT}"));
        assert_eq!(outcome(&mut command).status, 0);
        assert_all_have_ended(&project);
    }

    #[test]
    fn no_process_outlives_a_signal() {
        let project = project_with_a_good_and_a_bad_map();
        let mut command = test_command(&project, &forking_script("wait"), "--bad bad --timeout 600");
        let mut test = Running(command.spawn().unwrap());
        eventually(|| project.path("ready").exists());
        // Ctrl+C takes the same way, but a test that runs in the background may have been told to ignore it.
        kill_process(Pid::from_child(&test.0), Signal::TERM).unwrap();
        assert_eq!(test.0.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
        assert_all_have_ended(&project);
    }

    #[test]
    fn a_child_that_cub3d_did_not_start_is_spared() {
        let project = project_with_a_good_and_a_bad_map();
        let script =
            "sleep 600 > /dev/null 2>&1 & echo $! > pid; exec cub3d test bad --engine true --timeout 60";
        assert_eq!(outcome(project.command("sh").args(["-c", script])).status, 1);
        let sleeper = Pid::from_raw(project.read("pid").trim().parse().unwrap()).unwrap();
        assert_eq!(kill_process(sleeper, Signal::KILL), Ok(()));
    }
}
