//! Rules about the files that a map names.

use std::collections::BTreeMap;
use std::path::Path;

use super::TOO_LARGE;
use super::named_textures::{NamedBy, NamedTexture, textures_where};
use crate::check::rule::{ERROR, WARNING};
use crate::check::texture_budget::MAX_TEXTURE_MIB;
use crate::check::wording::{quoted, quoted_ending};
use crate::check::{Example, Excess, Findings, Fix, Hint, Lookup, Owner, Problem, Rule, RuleInput};
use crate::format::cub::{Edit, Key, Map, printable};
use crate::format::texture::Fault;

pub static MISSING_TEXTURE: Rule = Rule {
    name: "missing-texture",
    levels: ERROR,
    summary: "no file is found for a texture",
    explanation: "A relative path is tried from the map's folder, then from each folder above it, then from the \
        working directory. `--strict` tries only the working directory. The path is the whole rest of the line, \
        and only a regular file counts. A texture that `cub3d.toml` gives to a cell is needed only by the maps that \
        have that cell.",
    fix: None,
    wrong: Example::Settings("NO wal.xpm"),
    right: Example::Settings("NO wall.xpm"),
};

pub static BAD_TEXTURE: Rule = Rule {
    name: "bad-texture",
    levels: ERROR,
    summary: "a texture is unreadable, is not an image, or is incomplete",
    explanation: "Every texture is decoded in full. The content decides the format, not the extension: XPM, XPM42, \
        PNG, BMP, JPEG, GIF, WebP or TGA. Only a TGA needs its extension, since it has no signature.",
    fix: None,
    wrong: Example::Settings("NO notes.txt"),
    right: Example::Settings("NO wall.xpm"),
};

pub static PATH_CASE: Rule = Rule {
    name: "path-case",
    levels: WARNING,
    summary: "a texture's path differs in letter case from the file's name",
    explanation: "Such a map works on macOS and Windows, but fails in other engines on Linux. You get this \
        warning on every system.",
    fix: Some("Safe: spells the path as the disk does."),
    wrong: Example::Settings("NO Wall.XPM"),
    right: Example::Settings("NO wall.xpm"),
};

pub fn check(input: &RuleInput, findings: &mut Findings) {
    if let Some(excess) = &input.textures.excess {
        findings.add(&TOO_LARGE, || describe_excess(input.map, excess));
    }
    let mut found_elsewhere: BTreeMap<&Path, Problem> = BTreeMap::new();
    for texture in textures_where(input, |_, lookup| has_problem(lookup)) {
        match texture.lookup {
            Lookup::Missing { searched, hint: Some(Hint::FoundFrom(folder)) } => {
                let problem = wrong_working_folder(input, &texture, searched, folder);
                let span = problem.span.clone();
                let first_problem = found_elsewhere.entry(folder).or_insert(problem);
                if first_problem.span != span {
                    first_problem.related.push((span, "nor this one".into()));
                }
            }
            Lookup::Missing { searched, hint } => {
                findings.add(&MISSING_TEXTURE, || missing_texture(&texture, searched, hint.as_ref()));
            }
            Lookup::Found { respelled, picture, .. } => {
                if let Some(path_on_disk) = respelled {
                    findings.add(&PATH_CASE, || other_letter_case(&texture, path_on_disk));
                }
                if let Err(fault) = picture {
                    let rule = if fault.is_too_large() { &TOO_LARGE } else { &BAD_TEXTURE };
                    findings.add(rule, || faulty_texture(&texture, fault));
                }
            }
        }
    }
    for problem in found_elsewhere.into_values() {
        findings.add(&MISSING_TEXTURE, || problem);
    }
}

fn describe_excess(map: &Map, excess: &Excess) -> Problem {
    let key_span = |key: &Key| map.setting(*key).map(|setting| setting.key_span.clone()).unwrap_or_default();
    match excess {
        Excess::Paths(count) => {
            let message = format!("the map has {count} texture paths, and the limit is 20,000");
            Problem::of_file(message, "shorten its animations")
        }
        Excess::Animation(key, fault) => {
            let message = format!("the animation of `{}` {fault}", &map.text[key_span(key)]);
            Problem::new(key_span(key), message, "name fewer or smaller pictures")
        }
        Excess::Memory { total_mib, largest, largest_mib } => {
            let (span, name) = match largest {
                Owner::Setting(key) => (key_span(key), format!("`{}`", &map.text[key_span(key)])),
                Owner::Kind(symbol) | Owner::UsedKind(symbol) => {
                    let cell = map.grid.find_symbol(*symbol).next();
                    (cell.map(|cell| map.cell_span(cell)).unwrap_or_default(), format!("the cell `{symbol}`"))
                }
            };
            let message = format!(
                "the level's textures need {total_mib} MiB of memory, and the limit is {MAX_TEXTURE_MIB} MiB"
            );
            Problem::new(span, message, format!("scale some down; {name} needs the most, {largest_mib} MiB"))
        }
    }
}

/// One problem for all the textures, in all maps, that would be found from that folder.
fn wrong_working_folder(input: &RuleInput, texture: &NamedTexture, searched: &str, folder: &Path) -> Problem {
    let mut problem = missing_texture(texture, searched, Some(&Hint::FoundFrom(folder.into())));
    if input.options.root.is_some() {
        let folder = quoted_ending(&folder.display().to_string());
        problem.help = printable(format!("it is found from {folder}; correct the project file's `root`"));
    }
    problem.with_shared_cause(folder.display().to_string())
}

fn has_problem(lookup: &Lookup) -> bool {
    !matches!(lookup, Lookup::Found { respelled: None, picture: Ok(_), .. })
}

fn missing_texture(texture: &NamedTexture, searched: &str, hint: Option<&Hint>) -> Problem {
    let path = texture.quoted_path();
    let message = match hint {
        Some(Hint::NotAFile) => format!("{path} is a folder, a pipe or a device, not a file"),
        _ => format!("there is no file {path}{searched}"),
    };
    match hint {
        Some(hint) => texture.problem(message, &help_for_hint(texture, hint)),
        None => texture.problem(message, help_for_missing_path(&texture.path)),
    }
}

fn help_for_hint(texture: &NamedTexture, hint: &Hint) -> String {
    match hint {
        Hint::NotAFile => "name an image file".into(),
        Hint::Near(similar_path) => format!("did you mean {}?", texture.quote(similar_path)),
        Hint::TextAfter(text) => format!("remove {}; the path is the whole rest of the line", quoted(text)),
        Hint::FoundFrom(folder) => {
            format!("`--strict` looks only there; run it from {}", quoted(&folder.display().to_string()))
        }
    }
}

fn help_for_missing_path(path: &str) -> &'static str {
    if path.starts_with('~') {
        return "`~` works only in a shell; write the path relative to the map's folder";
    }
    if path.contains(" //") || path.contains(" #") {
        return "move the comment to a line of its own";
    }
    if !path.contains(['.', '/', '\\']) {
        return "name an image file; if this line is a title, start it with `#`";
    }
    "correct the path, or put the image there"
}

fn other_letter_case(texture: &NamedTexture, path_on_disk: &str) -> Problem {
    let message = format!("{} differs in letter case from the file's name", texture.quoted_path());
    let help = format!("write {}", texture.quote(path_on_disk));
    let problem = texture.problem(message, &help);
    let NamedBy::Settings(spans) = &texture.named_by else {
        return problem;
    };
    let edits = spans.iter().map(|span| Edit::new(span.clone(), path_on_disk)).collect();
    problem.fix(Fix::safe(help, edits))
}

fn faulty_texture(texture: &NamedTexture, fault: &Fault) -> Problem {
    texture.problem(format!("{} {fault}", texture.quoted_path()), fault_help(fault))
}

fn fault_help(fault: &Fault) -> &'static str {
    match fault {
        Fault::Unreadable(_) => "check the file's permissions",
        Fault::Empty | Fault::NoImage => "name an image file, or export the picture again as XPM or PNG",
        Fault::CutShort(_) | Fault::Damaged(_) => "export the picture again, or restore it from a copy",
        Fault::TooManyFrames => "shorten the animation",
        Fault::FileTooLarge | Fault::SideTooLarge(..) | Fault::TooManyPixels => "scale the picture down",
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;
    use crate::check::{Options, Problem};
    use crate::platform::files::{Loader, Source};
    use crate::testing::{Folder, SETTINGS, xpm};

    #[test]
    fn a_missing_texture_names_what_is_near() {
        assert_eq!(helps("NO wal.xpm"), ["did you mean `wall.xpm`?"]);
        assert_eq!(helps("No way out"), ["name an image file; if this line is a title, start it with `#`"]);
        assert_eq!(helps("NO notes.png"), ["correct the path, or put the image there"]);
        assert_eq!(helps("NO wall.png"), ["did you mean `wall.xpm`?"]);
        assert_eq!(helps("NO old/home/wall.xpm"), ["did you mean `wall.xpm`?"]);
        assert_eq!(
            helps("NO wall.xpm # north"),
            ["remove `# north`; the path is the whole rest of the line"]
        );
    }

    /// The place, rule and message of each problem, without the name of the folder.
    fn problems_in_project(project_file: &str, own_lines: &str) -> Vec<String> {
        let folder = Folder::new();
        folder.write("cub3d.toml", project_file);
        folder.write("notes.txt", "no picture");
        folder.write("xpm-inside.png", xpm(0));
        let source = Source::File(folder.write("a.cub", [SETTINGS, own_lines].concat()));
        let level = Loader::for_checking(Options::default()).level(&source, source.read().unwrap().into());
        let folder_name = folder.root().file_name().unwrap().to_str().unwrap();
        let describe = |problem: &Problem| {
            let message = problem.message.rsplit(folder_name).next().unwrap();
            format!("{}:{} {}: {message}", problem.start.line, problem.start.column, problem.rule.name)
        };
        level.report.problems.iter().map(describe).collect()
    }

    #[test]
    fn a_bad_texture_of_a_kind_is_shown_on_its_first_cell_and_only_if_there_is_one() {
        for (settings, path, start) in [
            ("", "gone.xpm", "9:3 missing-texture: /gone.xpm`"),
            ("", "notes.txt", "9:3 bad-texture: /notes.txt` is not an XPM"),
            ("", "Wall.xpm", "9:3 path-case: /Wall.xpm` differs in"),
            (
                "strict = true\nroot = '.'",
                "xpm-inside.png",
                "9:3 unportable-texture: /xpm-inside.png` holds XPM",
            ),
        ] {
            let project_file = format!("{settings}\ncells.x = {{ is = 'prop', texture = '{path}' }}");
            let problems = problems_in_project(&project_file, "11111\n1Nxx1\n11111\n");
            assert_eq!(problems.len(), 1, "{problems:?}");
            assert!(problems[0].starts_with(start), "{problems:?}");
            assert!(problems[0].ends_with("; the project file names it for `x`"), "{problems:?}");
            assert_eq!(problems_in_project(&project_file, CLEAN_ROWS), [""; 0]);
        }
    }

    #[test]
    fn every_frame_of_a_key_is_checked() {
        let own_lines = format!("SU wall.xpm Wall.xpm notes.txt\n{CLEAN_ROWS}");
        let problems = problems_in_project("keys.SU = 'picture'", &own_lines);
        assert_eq!(problems.len(), 2, "{problems:?}");
        assert!(problems[0].starts_with("8:13 path-case"), "{problems:?}");
        assert!(problems[1].starts_with("8:22 bad-texture"), "{problems:?}");
    }

    #[test]
    fn one_path_on_two_walls_is_one_mistake() {
        finds(
            "
            NO notes.txt
               ^^^^^^^^^ bad-texture: `notes.txt` is not an XPM, XPM42, PNG, BMP, JPEG, GIF, WebP or TGA image
            SO notes.txt
            WE /dev/zero
               ^^^^^^^^^ missing-texture: `/dev/zero` is a folder, a pipe or a device, not a file",
        );
    }
}
