//! Holds the imports to the table in docs/architecture.md. Within one crate, the compiler cannot.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// The folders of `src`, from the top of the table.
fn layers() -> Vec<&'static str> {
    let page = include_str!("../../docs/architecture.md");
    let table = page.lines().skip_while(|line| !line.starts_with("    cli"));
    table.map_while(|line| line.split_whitespace().next()).collect()
}

#[test]
fn each_folder_imports_only_from_those_below_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let layers = layers();
    let mut violations = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        for entry in WalkDir::new(source.join(layer)) {
            let path = entry.unwrap().into_path();
            let name = path.strip_prefix(&source).unwrap().display().to_string();
            if path.is_dir() || name.contains("test") || name.contains("properties") {
                continue;
            }
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("\nmod tests {").next().unwrap();
            let mut forbidden = Vec::from_iter(layers[..index].iter().map(|above| format!("crate::{above}")));
            // A group would hide its names from this search.
            forbidden.push("crate::{".into());
            if !path.starts_with(source.join("platform/window")) {
                forbidden.push("sdl2::".into());
            }
            for import in forbidden.iter().filter(|import| code.contains(*import)) {
                violations.push(format!("{name} uses {import}"));
            }
        }
    }
    assert_eq!(layers.len(), 10);
    assert!(violations.is_empty(), "{violations:#?}");
}
