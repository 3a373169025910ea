//! Which SDL2 `make run` chooses, on a made-up machine whose copies of SDL are stand-ins of two functions.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::support::*;

/// A compiler that knows only the made-up machine's `system` folder and headers, and links no SDL from outside it.
const COMPILER: &str = r#"
case "$1" in
  -print-file-name=*)
    name="${1#*=}"
    if [ -e "$MACHINE/system/$name" ]; then echo "$MACHINE/system/$name"; else echo "$name"; fi
    exit ;;
  -E) exec test -e "$MACHINE/has-x11-headers" ;;
esac
for argument; do
  case "$argument" in "$MACHINE"/*) ;; */libSDL2*) exit 1 ;; esac
done
PATH="$REAL_PATH" exec cc "$@"
"#;

/// Stand-ins for SDL's own build files. They count the builds, and make a library of `sdl.c`.
const CONFIGURE: &str = r#"echo >>"$MACHINE/builds"; cp source/Makefile source/sdl.c ."#;
const MAKEFILE: &str = "EXTRA_LDFLAGS = -lm\nbuild/libSDL2.la:\n\
    \tmkdir -p build/.libs && cc -fPIC -c sdl.c && ar rcs build/.libs/libSDL2.a sdl.o\n";

const BUILT_LIBRARY: &str = "my checkout/target/sdl/libSDL2.a";

fn source_of_sdl_with(driver: &str) -> String {
    format!(
        "int SDL_GetNumVideoDrivers(void) {{ return 2; }}\n\
         const char *SDL_GetVideoDriver(int index) {{ return index ? \"{driver}\" : \"dummy\"; }}\n"
    )
}

struct Machine {
    project: Project,
}

impl Machine {
    /// It has no SDL and no X11 headers, and its user is not root.
    fn new() -> Self {
        let machine = Self { project: Project::new() };
        fs::create_dir_all(machine.path("my checkout/scripts")).unwrap();
        // No script is written by this process, since a thread that forks meanwhile would keep it busy.
        let mut copy = machine.project.command("cp");
        for name in ["with-sdl", "find-sdl", "build-sdl", "install-packages"] {
            copy.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts").join(name));
        }
        assert_eq!(outcome(copy.arg("my checkout/scripts")).status, 0);

        machine.add_program("cc", COMPILER);
        machine.add_program("id", "echo 1000");
        machine.add_program("pkg-config", "exit 1");
        machine.add_program("sudo", r#"echo "sudo $*" >>"$MACHINE/privileged"; exit 1"#);
        machine.add_program("apt-get", r#"echo "apt-get $*" >>"$MACHINE/privileged"; exit 1"#);
        machine.add_program("rustc", "echo a-target");
        machine.add_program("cargo", r#"echo "{\"manifest_path\":\"$MACHINE/sdl2-sys-1.0/Cargo.toml\"}""#);
        machine.project.write("sdl2-sys-1.0/SDL/configure", CONFIGURE);
        machine.project.write("sdl2-sys-1.0/SDL/Makefile", MAKEFILE);
        machine.project.write("sdl2-sys-1.0/SDL/sdl.c", source_of_sdl_with("x11"));
        machine
    }

    fn with_x11_headers() -> Self {
        let machine = Self::new();
        machine.project.write("has-x11-headers", "");
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.project.path("").canonicalize().unwrap().join(name)
    }

    fn add_program(&self, name: &str, script: &str) {
        self.project.write("script", format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(self.path("script"), fs::Permissions::from_mode(0o755)).unwrap();
        fs::create_dir_all(self.path("bin")).unwrap();
        assert_eq!(outcome(self.project.command("cp").args(["script", &format!("bin/{name}")])).status, 0);
    }

    fn add_sdl(&self, name: &str, driver: &str) {
        self.project.write(name, "");
        self.project.write("sdl.c", source_of_sdl_with(driver));
        let compiled = outcome(self.project.command("cc").args(["-shared", "-fPIC", "sdl.c", "-o", name]));
        assert_eq!(compiled.status, 0, "{}", compiled.err);
    }

    /// The standard output is the library that cargo would be told of. The variables name paths on this machine.
    fn choose_with(&self, variables: &[(&str, &str)]) -> Outcome {
        let real_path = std::env::var("PATH").unwrap();
        let mut command = self.project.command("sh");
        command.args(["my checkout/scripts/with-sdl", "printenv", "CUB3D_SDL"]).env_clear();
        command.env("PATH", format!("{}:{real_path}", self.path("bin").display()));
        command.env("REAL_PATH", real_path).env("HOME", self.path("my home"));
        command.env("MACHINE", self.path("").components().as_path());
        for (name, path) in variables {
            command.env(name, self.path(path));
        }
        outcome(&mut command)
    }

    fn choose(&self) -> Outcome {
        self.choose_with(&[])
    }

    #[track_caller]
    fn assert_chose(&self, choice: &Outcome, library: &str) {
        assert_eq!(Path::new(choice.out.trim_end()), self.path(library), "{}", choice.err);
    }
}

#[test]
fn a_copy_that_the_user_has_is_used_and_named() {
    for (library, variables) in [
        ("system/libSDL2.so", &[][..]),
        ("system/libSDL2-2.0.so.0", &[]),
        ("my home/.brew/lib/libSDL2.so", &[]),
        ("my home/homebrew/lib/libSDL2.so", &[]),
        ("my home/goinfre/.brew/lib/libSDL2.so", &[]),
        ("my home/miniconda3/lib/libSDL2.so", &[]),
        ("active/lib/libSDL2.so", &[("CONDA_PREFIX", "active")]),
        ("own/libSDL2-2.0.so.0", &[("LD_LIBRARY_PATH", "own")]),
    ] {
        let machine = Machine::with_x11_headers();
        machine.add_sdl(library, "x11");
        let choice = machine.choose_with(variables);
        machine.assert_chose(&choice, library);
        assert!(choice.err.contains(&format!("installed as {}.", machine.path(library).display())));
        assert_eq!(machine.project.read("builds"), "");
    }
}

#[test]
fn a_copy_that_does_not_link_or_opens_no_window_is_passed_over() {
    let machine = Machine::new();
    machine.project.write("system/libSDL2.so", "for another processor");
    machine.add_sdl("my home/.brew/lib/libSDL2.so", "offscreen");
    machine.add_sdl("my home/miniconda3/lib/libSDL2.so", "wayland");
    let choice = machine.choose();
    machine.assert_chose(&choice, "my home/miniconda3/lib/libSDL2.so");
    assert!(choice.err.contains("system/libSDL2.so is passed over"), "{}", choice.err);
    assert!(choice.err.contains(".brew/lib/libSDL2.so is passed over"), "{}", choice.err);
}

#[test]
fn with_no_copy_sdl_is_built_once_and_sudo_is_never_run() {
    let machine = Machine::with_x11_headers();
    let first_choice = machine.choose();
    machine.assert_chose(&first_choice, BUILT_LIBRARY);
    assert!(first_choice.err.contains("being built in target/sdl"), "{}", first_choice.err);
    assert_eq!(machine.project.read(&format!("{BUILT_LIBRARY}.flags")), "-lm\n");

    let second_choice = machine.choose();
    machine.assert_chose(&second_choice, BUILT_LIBRARY);
    assert_eq!(second_choice.err, "Using the SDL2 that was built in target/sdl.\n");
    assert_eq!(machine.project.read("builds"), "\n");
    assert_eq!(machine.project.read("privileged"), "");
}

#[test]
fn root_tries_apt_first_and_builds_if_that_fails() {
    let machine = Machine::with_x11_headers();
    machine.add_program("id", "echo 0");
    machine.assert_chose(&machine.choose(), BUILT_LIBRARY);
    assert!(machine.project.read("privileged").starts_with("apt-get "));
}

#[test]
fn with_no_x11_headers_nothing_is_built_and_the_other_ways_are_named() {
    let machine = Machine::new();
    let choice = machine.choose();
    assert_eq!(choice.status, 1);
    for words in ["X11/Xlib.h is missing", "brew install sdl2", "--no-default-features"] {
        assert!(choice.err.contains(words), "{}", choice.err);
    }
    assert_eq!(machine.project.read("builds") + &machine.project.read("privileged"), "");
}

#[test]
fn a_build_that_fails_shows_why_and_is_tried_again() {
    let machine = Machine::with_x11_headers();
    machine.project.write("sdl2-sys-1.0/SDL/configure", "echo the disk is full; exit 1");
    let choice = machine.choose();
    assert_eq!(choice.status, 1);
    assert!(choice.err.contains("the disk is full\nSDL2 could not be built"), "{}", choice.err);

    machine.project.write("sdl2-sys-1.0/SDL/configure", CONFIGURE);
    machine.assert_chose(&machine.choose(), BUILT_LIBRARY);
}

#[test]
fn the_users_own_choice_wins_and_a_wrong_one_is_an_error() {
    let machine = Machine::with_x11_headers();
    machine.add_sdl("system/libSDL2.so", "x11");
    machine.add_sdl("own/libSDL2.so", "x11");
    machine.assert_chose(&machine.choose_with(&[("CUB3D_SDL", "own/libSDL2.so")]), "own/libSDL2.so");

    let choice = machine.choose_with(&[("CUB3D_SDL", "nowhere")]);
    assert_eq!(choice.status, 1);
    assert!(choice.err.contains("nowhere, which is not an SDL2 library"), "{}", choice.err);
}

#[test]
fn make_test_asks_a_mac_for_none_of_the_linux_tools() {
    let machine = Machine::new();
    machine.add_program("uname", "echo Darwin");
    machine.add_program("sudo", "exit 0");
    let mut command = machine.project.command("sh");
    let path = format!("{}:/usr/bin:/bin", machine.path("bin").display());
    command.args(["my checkout/scripts/install-packages", "test"]).env("PATH", path);
    let asked_for = outcome(command.env("MACHINE", machine.path("")).env("REAL_PATH", "/usr/bin:/bin")).out;
    assert!(asked_for.contains("libsdl2-dev") && !asked_for.contains("weston"), "{asked_for}");
}
