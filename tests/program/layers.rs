use std::path::Path;

use walkdir::WalkDir;

#[test]
fn each_module_uses_only_those_below_it_in_the_architecture_page() {
    let table =
        include_str!("../../docs/architecture.md").lines().skip_while(|line| !line.starts_with("    cli"));
    let layers: Vec<Vec<&str>> = table
        .take_while(|line| !line.is_empty())
        .map(|line| line[..19].split_whitespace().collect())
        .collect();
    let layer = |module: &str| layers.iter().position(|layer| layer.contains(&module));
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut uses = 0;
    for entry in WalkDir::new(&source).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let path = entry.path().strip_prefix(&source).unwrap();
        let module = Path::new(path.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
        if ["lib", "main", "scenarios", "testing"].contains(&module) || path.ends_with("tests.rs") {
            continue;
        }
        let text = std::fs::read_to_string(entry.path()).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        assert!(module == "window" || !code.contains("sdl2"), "{path:?} knows SDL");
        assert!(module == "files" || !code.contains("std::fs"), "{path:?} touches the disk");
        for used in code
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next().unwrap())
        {
            assert!(used == module || layer(used).unwrap() > layer(module).unwrap(), "{path:?} uses {used}");
            uses += 1;
        }
    }
    assert!(uses > 100);
}
