//! Embeds `maps/`, `textures/` and the web player in the program, tells the linker where SDL2 is, and sets `cfg(has_vectors)`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Only files with these extensions are embedded, which leaves out the swap and lock files of a text editor.
const EMBEDDED_FOLDERS: [(&str, &[&str]); 2] =
    [("maps", &["cub", "toml"]), ("textures", &["png", "xpm", "gif"])];

#[cfg(unix)]
const FOLDERS_THAT_THE_LOADER_SEARCHES: [&str; 4] = ["/usr/lib", "/usr/lib64", "/lib", "/lib64"];

#[cfg(unix)]
const ADVICE_WITH_NO_SDL: &str = "\
SDL2 was not found. Any one of these will do:
  with no root:  `make run` or `make install` in a checkout, which build SDL2 there
  with no root:  add `--features bundled` (needs CMake and C++; for CMake 4, set CMAKE_POLICY_VERSION_MINIMUM=3.5)
  with root:     `sudo apt-get install libsdl2-dev` (Debian, Ubuntu) or `sudo dnf install SDL2-devel` (Fedora)
  on macOS:      `brew install sdl2`
  with no SDL2:  add `--no-default-features`, which gives every command but playing";

fn main() {
    write_table_of_built_in_files();
    write_player();
    tell_whether_the_target_has_vectors();
    if has_feature("WINDOW") && !has_feature("BUNDLED") {
        link_to_installed_sdl();
    }
}

/// Without 128-bit vectors that the renderer knows, it has only its plain kernel.
fn tell_whether_the_target_has_vectors() {
    let target = |property: &str| env::var(format!("CARGO_CFG_TARGET_{property}")).unwrap_or_default();
    let has_vectors = match target("ARCH").as_str() {
        "x86_64" => true,
        "aarch64" => target("ENDIAN") == "little",
        "wasm32" => target("FEATURE").split(',').any(|feature| feature == "simd128"),
        _ => false,
    };
    println!("cargo::rustc-check-cfg=cfg(has_vectors)");
    if has_vectors {
        println!("cargo::rustc-cfg=has_vectors");
    }
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}

fn output_folder() -> PathBuf {
    PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"))
}

/// The table is a Rust expression with each file's name and bytes. `src/platform/files/built_in.rs` includes it.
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
    fs::write(output_folder().join("built_in.rs"), table).expect("OUT_DIR is writable");
}

/// `CUB3D_PLAYER` names the folder that `scripts/build-player` fills. `src/platform/files/page_file.rs` includes the result.
fn write_player() {
    println!("cargo::rerun-if-env-changed=CUB3D_PLAYER");
    let mut player = String::from("None");
    if let Some(folder) = env::var_os("CUB3D_PLAYER").filter(|folder| !folder.is_empty()) {
        let folder = std::path::absolute(folder).expect("the package has a folder");
        let (module, licences) = (folder.join("player.wasm.gz"), folder.join("licences.txt"));
        player = format!(
            "Some(Player {{ gzipped_module: include_bytes!({module:?}), licences: include_str!({licences:?}) }})"
        );
    }
    fs::write(output_folder().join("player.rs"), player).expect("OUT_DIR is writable");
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
#[cfg(unix)]
fn link_to_installed_sdl() {
    // The search says nothing about another target, so there it is left to the linker.
    if env::var("HOST") != env::var("TARGET") {
        return;
    }
    println!("cargo::rerun-if-changed=scripts/find-sdl");
    println!("cargo::rerun-if-env-changed=CUB3D_SDL");
    println!("cargo::rerun-if-env-changed=LIBRARY_PATH");
    let search = std::process::Command::new("sh").arg("scripts/find-sdl").output().expect("Unix has sh");
    if search.status.success() {
        link_to_library(Path::new(String::from_utf8_lossy(&search.stdout).trim_end()));
        return;
    }
    let complaints = String::from_utf8_lossy(&search.stderr);
    for line in complaints.lines().chain(ADVICE_WITH_NO_SDL.lines()) {
        println!("cargo::error={line}");
    }
}

/// On Windows the linker looks for `SDL2.lib` in the folders that `LIB` names.
#[cfg(not(unix))]
fn link_to_installed_sdl() {}

#[cfg(unix)]
fn link_to_library(library: &Path) {
    println!("cargo::rerun-if-changed={}", library.display());
    let is_static = library.extension() == Some("a".as_ref());
    let extension = if is_static { "a" } else { env::consts::DLL_EXTENSION };

    // The linker knows the library by one name only, and must not take other libraries from beside it.
    let link_folder = output_folder().join("sdl");
    _ = fs::remove_dir_all(&link_folder);
    fs::create_dir(&link_folder).expect("OUT_DIR is writable");
    let link = link_folder.join("libSDL2").with_extension(extension);
    std::os::unix::fs::symlink(library, link).expect("OUT_DIR takes links");
    println!("cargo::rustc-link-search=native={}", link_folder.display());

    if is_static {
        // `scripts/build-sdl` writes this file.
        let flags = fs::read_to_string(library.with_extension("a.flags")).unwrap_or_default();
        for flag in flags.split_whitespace() {
            println!("cargo::rustc-link-arg={flag}");
        }
        return;
    }
    let folder = library.parent().expect("the search prints an absolute path");
    if !FOLDERS_THAT_THE_LOADER_SEARCHES.iter().any(|known_folder| folder.starts_with(known_folder)) {
        for argument in ["-Xlinker", "-rpath", "-Xlinker", &folder.to_string_lossy()] {
            println!("cargo::rustc-link-arg={argument}");
        }
    }
}
