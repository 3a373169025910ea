//! Embeds `maps/` and `textures/`, and finds SDL2.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    embed();
    let feature = |name| env::var_os(format!("CARGO_FEATURE_{name}")).is_some();
    if feature("WINDOW") && !feature("BUNDLED") {
        find_sdl();
    }
}

fn embed() {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    let mut table = String::from("&[\n");
    for (folder, extensions) in [("maps", &["cub"][..]), ("textures", &["png", "xpm", "gif"])] {
        println!("cargo::rerun-if-changed={folder}");
        let entries = fs::read_dir(root.join(folder)).expect("the folder is part of the package");
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        // Not the swap and lock files of a text editor.
        paths
            .retain(|path| path.is_file() && extensions.iter().any(|e| path.extension() == Some(e.as_ref())));
        paths.sort();
        for path in paths {
            let name = format!("{folder}/{}", path.file_name().unwrap_or_default().display());
            writeln!(table, "({name:?}, include_bytes!({path:?})),").expect("a string takes any text");
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("built_in.rs"), table + "]").expect("OUT_DIR is writable");
}

fn find_sdl() {
    println!("cargo::rerun-if-env-changed=LIBRARY_PATH");
    // Elsewhere the host's tools say nothing about the target, and the linker has the last word.
    if env::var("HOST") != env::var("TARGET") || cfg!(windows) {
        return;
    }
    let library = if cfg!(target_os = "macos") { "libSDL2.dylib" } else { "libSDL2.so" };
    let ask = |program: &str, argument: &[&str]| {
        let output = Command::new(program).args(argument).output().ok()?;
        Some(PathBuf::from(String::from_utf8(output.stdout).ok()?.trim()))
    };
    if ask("cc", &[&format!("-print-file-name={library}")]).is_some_and(|path| path.is_absolute()) {
        return;
    }
    let configured = ask("pkg-config", &["--variable=libdir", "sdl2"]);
    let listed = env::var_os("LIBRARY_PATH").unwrap_or_default();
    let usual = ["/opt/homebrew/lib", "/usr/local/lib"].map(PathBuf::from);
    let mut folders = configured.into_iter().chain(env::split_paths(&listed)).chain(usual);
    match folders.find(|folder| Path::new(folder).join(library).exists()) {
        Some(folder) => println!("cargo::rustc-link-search=native={}", folder.display()),
        None => println!(
            "cargo::error=SDL2 was not found. Install it with `sudo apt-get install libsdl2-dev` (Debian, Ubuntu), \
             `sudo dnf install SDL2-devel` (Fedora) or `brew install sdl2` (macOS). Or build with \
             `--no-default-features`, which gives every command but playing."
        ),
    }
}
