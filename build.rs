//! Embeds `maps/` and `textures/` in the program, and tells the linker where SDL2 is.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Only files with these extensions are embedded, which leaves out the swap and lock files of a text editor.
const EMBEDDED_FOLDERS: [(&str, &[&str]); 2] =
    [("maps", &["cub", "toml"]), ("textures", &["png", "xpm", "gif"])];

fn main() {
    write_table_of_built_in_files();
    if has_feature("WINDOW") && !has_feature("BUNDLED") {
        link_to_installed_sdl();
    }
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}

/// The table is a Rust expression with each file's name and bytes. `src/files/built_in.rs` includes it.
fn write_table_of_built_in_files() {
    let package_folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    let mut table = String::from("&[\n");
    for (folder, extensions) in EMBEDDED_FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        for path in sorted_files_in(&package_folder.join(folder), extensions) {
            let name = format!("{folder}/{}", path.file_name().unwrap_or_default().display());
            writeln!(table, "({name:?}, include_bytes!({path:?})),").expect("a string takes any text");
        }
    }
    table.push(']');
    let output_folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(output_folder.join("built_in.rs"), table).expect("OUT_DIR is writable");
}

fn sorted_files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).expect("the folder is part of the package").flatten() {
        let path = entry.path();
        let has_wanted_extension = extensions.iter().any(|wanted| path.extension() == Some(wanted.as_ref()));
        if has_wanted_extension && path.is_file() {
            paths.push(path);
        }
    }
    paths.sort();
    paths
}

/// If SDL2 is missing, the build stops with advice, where the linker would print a page of its own.
fn link_to_installed_sdl() {
    println!("cargo::rerun-if-env-changed=LIBRARY_PATH");
    // In these two cases the tools below say nothing about the target, so the search is left to the linker.
    let is_cross_compiling = env::var("HOST") != env::var("TARGET");
    if is_cross_compiling || cfg!(windows) {
        return;
    }
    let library = if cfg!(target_os = "macos") { "libSDL2.dylib" } else { "libSDL2.so" };
    if linker_finds(library) {
        return;
    }
    match folders_that_may_hold_sdl().iter().find(|folder| folder.join(library).exists()) {
        Some(folder) => println!("cargo::rustc-link-search=native={}", folder.display()),
        None => println!(
            "cargo::error=SDL2 was not found. Install it with `sudo apt-get install libsdl2-dev` (Debian, Ubuntu), \
             `sudo dnf install SDL2-devel` (Fedora) or `brew install sdl2` (macOS). Or build with \
             `--no-default-features`, which gives every command but playing."
        ),
    }
}

fn linker_finds(library: &str) -> bool {
    // The compiler prints the bare name back if it does not find the file.
    path_printed_by("cc", &[&format!("-print-file-name={library}")]).is_some_and(|path| path.is_absolute())
}

fn folders_that_may_hold_sdl() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    folders.extend(path_printed_by("pkg-config", &["--variable=libdir", "sdl2"]));
    folders.extend(env::split_paths(&env::var_os("LIBRARY_PATH").unwrap_or_default()));
    folders.extend(["/opt/homebrew/lib", "/usr/local/lib"].map(PathBuf::from));
    folders
}

fn path_printed_by(program: &str, arguments: &[&str]) -> Option<PathBuf> {
    let output = Command::new(program).args(arguments).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    Some(PathBuf::from(text.trim()))
}
