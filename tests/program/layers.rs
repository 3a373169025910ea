//! Holds the code to the table of layers in docs/architecture.md.
//!
//! The source is read as text, so this finds what is written there and not what a library does inside.

use std::path::Path;

use walkdir::WalkDir;

/// Every other module promises to touch no disk, clock, environment, thread or process.
const MODULES_WITH_EFFECTS: [&str; 6] = ["cli", "window", "lsp", "host", "files", "link"];
const MODULES_OUTSIDE_THE_TABLE: [&str; 5] = ["lib", "main", "fuzzing", "scenarios", "testing"];
const TEST_FILES: [&str; 3] = ["tests", "properties", "testing"];
/// The module names in the table end before this column.
const TABLE_NAMES_WIDTH: usize = 19;

/// A path that holds one of these has the effect.
#[rustfmt::skip]
const EFFECTS: [(&str, &[&str]); 5] = [
    ("the disk", &[
        "std::fs", "File::open", "File::create", "OpenOptions", "std::os", "image::open", "image::save_buffer",
        "ImageReader::open", "walkdir", "tempfile", "notify", "rustix",
    ]),
    ("the clock", &["Instant::now", "SystemTime::now"]),
    ("the environment", &["std::env", "path::absolute", "io::stdin", "io::stdout", "io::stderr", "etcetera"]),
    ("threads", &["std::thread", "rayon", "crossbeam_channel"]),
    ("processes", &["std::process", "std::net", "signal_hook"]),
];

/// These methods of paths and of times have an effect, and need no import.
#[rustfmt::skip]
const METHODS_WITH_EFFECTS: [&str; 11] = [
    "exists", "try_exists", "is_file", "is_dir", "is_symlink", "canonicalize", "metadata", "symlink_metadata",
    "read_dir", "read_link", "elapsed",
];

const PRINTING_MACROS: [&str; 5] = ["print", "println", "eprint", "eprintln", "dbg"];

/// The modules of each line of the table, from the top.
fn layers() -> Vec<Vec<&'static str>> {
    let page = include_str!("../../docs/architecture.md");
    let table =
        page.lines().skip_while(|line| !line.starts_with("    cli")).take_while(|line| !line.is_empty());
    table.map(|line| line.get(..TABLE_NAMES_WIDTH).unwrap_or(line).split_whitespace().collect()).collect()
}

/// Splits code into words, `::` and single marks. Lines of comment and the tests at the end are left out.
fn tokens(source: &str) -> Vec<&str> {
    let is_in_a_word = |character: char| character.is_alphanumeric() || character == '_';
    let code = source.split("\nmod tests {").next().unwrap();
    let mut tokens = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next() {
            let length = if is_in_a_word(first) {
                rest.find(|character| !is_in_a_word(character)).unwrap_or(rest.len())
            } else if rest.starts_with("::") {
                "::".len()
            } else {
                first.len_utf8()
            };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// Every path of two or more names. Groups are spelled out, so `a::{b, c}` gives `a::b` and `a::c`.
fn paths<'a>(tokens: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut paths = Vec::new();
    let mut prefixes: Vec<Vec<&str>> = Vec::new();
    let mut path = Vec::new();
    for pair in tokens.windows(2) {
        match (pair[0], pair[1]) {
            ("::", "{") => prefixes.push(path.clone()),
            ("::", _) => {}
            (name, "::") if name != ">" => path.push(name),
            (token, _) => {
                if token == "}" {
                    prefixes.pop();
                } else if token != "," && token != "{" && !path.is_empty() {
                    path.push(token);
                    paths.push(path);
                }
                path = prefixes.last().cloned().unwrap_or_default();
            }
        }
    }
    paths
}

/// The top module that a path leads into, from a module that lies this far below the crate's root.
fn top_module<'a>(path: &[&'a str], depth: usize) -> Option<&'a str> {
    if path[0] == "crate" {
        return path.get(1).copied();
    }
    let steps_up = path.iter().take_while(|&&name| name == "super").count();
    if steps_up == depth { path.get(steps_up).copied() } else { None }
}

/// What is wrong with a file, given by its path within `src` and without its extension.
fn violations(file: &str, source: &str) -> Vec<String> {
    let modules: Vec<&str> = file.split('/').filter(|&name| name != "mod").collect();
    let module = modules[0];
    let layers = layers();
    let layer_of = |module: &str| layers.iter().position(|layer| layer.contains(&module));
    if layer_of(module).is_none() {
        return vec![format!("{file}: {module} is not in the table")];
    }
    let tokens = tokens(source);
    let paths = paths(&tokens);
    let mut violations = Vec::new();
    for used in paths.iter().filter_map(|path| top_module(path, modules.len())) {
        if used != module && layer_of(used) <= layer_of(module) {
            violations.push(format!("{file} uses {used}, which is not below it"));
        }
    }
    if module != "window" && tokens.contains(&"sdl2") {
        violations.push(format!("{file} knows SDL"));
    }
    if !MODULES_WITH_EFFECTS.contains(&module) {
        violations.extend(effects(module, &tokens, &paths).iter().map(|effect| format!("{file} {effect}")));
    }
    violations
}

fn effects(module: &str, tokens: &[&str], paths: &[Vec<&str>]) -> Vec<String> {
    let mut effects = Vec::new();
    for path in paths {
        let path = format!("::{}::", path.join("::"));
        for (effect, signs) in EFFECTS {
            // The renderer shares a large frame out among threads, and waits for them.
            let is_allowed = module == "render" && effect == "threads";
            if !is_allowed && signs.iter().any(|sign| path.contains(&format!("::{sign}::"))) {
                effects.push(format!("touches {effect}: {}", path.trim_matches(':')));
            }
        }
    }
    for three in tokens.windows(3) {
        let &[before, name, after] = three else { continue };
        // A field or a module may have the name of such a method.
        let is_called = before == "." && after == "(";
        let is_named_by_its_path = before == "::" && after != "::";
        if (is_called || is_named_by_its_path) && METHODS_WITH_EFFECTS.contains(&name) {
            effects.push(format!("calls {name}"));
        }
        if PRINTING_MACROS.contains(&before) && name == "!" {
            effects.push(format!("prints with {before}!"));
        }
    }
    effects
}

#[test]
fn each_module_keeps_to_its_layer() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut all_violations = Vec::new();
    let mut file_count = 0;
    for entry in WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let path = entry.path().strip_prefix(&root).unwrap().with_extension("");
        let names: Vec<&str> = path.iter().map(|name| name.to_str().unwrap()).collect();
        let is_test = names.iter().any(|name| TEST_FILES.contains(name) || name.ends_with("_tests"));
        if !is_test && !MODULES_OUTSIDE_THE_TABLE.contains(&names[0]) {
            all_violations
                .extend(violations(&names.join("/"), &std::fs::read_to_string(entry.path()).unwrap()));
            file_count += 1;
        }
    }
    assert!(file_count > 100);
    assert!(all_violations.is_empty(), "{all_violations:#?}");
}

#[test]
fn each_way_of_breaking_a_layer_is_noticed() {
    for line in [
        "use std::fs;",
        "use std::{fmt, fs};",
        "use std::{io::{self, Read}, fs::{self, File}};",
        "println!(\"{map:?}\");",
        "use std::{env as surroundings, fmt};",
        "let file = File::open(path);",
        "if path.exists() {}",
        "paths.filter(Path::is_file);",
        "let start = std::time::Instant::now();",
        "let age = start.elapsed();",
        "let picture = image::open(path);",
        "use rayon::prelude::*;",
        "std::process::exit(1);",
        "use sdl2::rect::Rect;",
        "use crate::files::save;",
        "use crate::{cub::{Key, Map}, app::App};",
        "use crate::render::Frame;",
        "use super::super::super::host::Worker;",
    ] {
        assert!(!violations("check/rules/cells", line).is_empty(), "{line}");
    }
    assert!(!violations("check/mod", "use super::files;").is_empty());
    for harmless in [
        "use crate::{check::Rule, cub::{Key, Map}};",
        "use super::super::fix;",
        "// std::fs::read(path);",
        "if opened.exists {}",
        "use image::metadata::Orientation;",
        "#[cfg(all(test, unix))]\nmod tests {\n    use std::fs;\n}",
    ] {
        assert_eq!(violations("check/rules/cells", harmless), [""; 0]);
    }
}
