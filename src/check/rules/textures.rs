//! Rules about the files that a map names.

use super::TOO_LARGE;
use crate::check::problem::{Findings, quoted};
use crate::check::rule::{ERROR, WARNING};
use crate::check::{Example, Fix, Hint, Lookup, Problem, Rule, Subject};
use crate::cub::{Edit, Span};
use crate::texture::Fault;

pub static MISSING_TEXTURE: Rule = Rule {
    name: "missing-texture",
    levels: ERROR,
    summary: "no file is found for a texture",
    explanation: "A relative path is tried from the map's folder, then from each folder above it, then from the \
        working directory. `--strict` tries only the working directory. The path is the whole rest of the line, \
        and only a regular file counts.",
    fix: None,
    wrong: Example::Settings("NO wal.xpm"),
    right: Example::Settings("NO wall.xpm"),
};

pub static BAD_TEXTURE: Rule = Rule {
    name: "bad-texture",
    levels: ERROR,
    summary: "a texture is unreadable, no image, or cut short",
    explanation: "Every texture is decoded in full. The content decides the format, not the extension: XPM, XPM42, \
        PNG, BMP, JPEG or GIF.",
    fix: None,
    wrong: Example::Settings("NO notes.txt"),
    right: Example::Settings("NO wall.xpm"),
};

pub static PATH_CASE: Rule = Rule {
    name: "path-case",
    levels: WARNING,
    summary: "a texture is found only in another letter case",
    explanation: "Such a map works on macOS and Windows, and fails in other engines on Linux.",
    fix: Some("Safe: spells the path as the disk does."),
    wrong: Example::Settings("NO Wall.XPM"),
    right: Example::Settings("NO wall.xpm"),
};

pub fn check(&Subject { map, textures, .. }: &Subject, found: &mut Findings) {
    let named = || map.settings.iter().filter_map(|s| Some((s.path_span(&map.text)?, textures.get(&s.key)?)));
    for (span, lookup) in named() {
        let path = &map.text[span.clone()];
        // One path on four walls is one mistake.
        let spans: Vec<Span> =
            named().map(|(span, _)| span).filter(|span| map.text[span.clone()] == *path).collect();
        if spans[0] != span {
            continue;
        }
        let problem = |message: String, help: &str| {
            Problem::new(span.clone(), message, help).related(spans[1..].iter().cloned(), "named here too")
        };
        match lookup {
            Lookup::Missing { searched, hint } => found.add(&MISSING_TEXTURE, || {
                let message = match hint {
                    Some(Hint::NotAFile) => {
                        format!("{} is a folder, a pipe or a device, not a file", quoted(path))
                    }
                    _ => format!("there is no file {}{searched}", quoted(path)),
                };
                problem(message, &missing_help(path, hint.as_ref()))
            }),
            Lookup::Found { respelled, picture, .. } => {
                if let Some(real) = respelled {
                    let edits = spans.iter().map(|span| Edit::new(span.clone(), real)).collect();
                    let fix = Fix::safe(format!("write {}", quoted(real)), edits);
                    let message = format!("{} is found only in another letter case", quoted(path));
                    found.add(&PATH_CASE, || problem(message, &fix.title.clone()).fix(fix));
                }
                if let Err(fault) = picture {
                    let rule = if fault.is_too_large() { &TOO_LARGE } else { &BAD_TEXTURE };
                    found.add(rule, || problem(format!("{} {fault}", quoted(path)), fault_help(fault)));
                }
            }
        }
    }
}

fn missing_help(path: &str, hint: Option<&Hint>) -> String {
    match hint {
        Some(Hint::NotAFile) => "name an image file".into(),
        Some(Hint::Near(near)) => format!("did you mean {}?", quoted(near)),
        Some(Hint::TextAfter(text)) => {
            format!("remove {}; the path is the whole rest of the line", quoted(text))
        }
        Some(Hint::FoundFrom(folder)) => {
            format!("`--strict` looks only there; run it from {}", quoted(&folder.display().to_string()))
        }
        None if path.starts_with('~') => {
            "only a shell knows `~`; write the path from the map's folder".into()
        }
        None if path.contains(" //") || path.contains(" #") => "move the comment to a line of its own".into(),
        None if !path.contains(['.', '/', '\\']) => {
            "name an image file; if this line is a title, start it with `#`".into()
        }
        None => "correct the path, or put the image there".into(),
    }
}

fn fault_help(fault: &Fault) -> &'static str {
    match fault {
        Fault::Unreadable(_) => "see that you may read the file",
        Fault::Empty | Fault::NoImage => "name an image file, or export the picture again as XPM or PNG",
        Fault::CutShort(_) | Fault::Damaged(_) => "export the picture again, or restore it from a copy",
        Fault::FileTooLarge | Fault::SideTooLarge(..) | Fault::TooManyPixels => "scale the picture down",
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::*;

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

    #[test]
    fn one_path_on_two_walls_is_one_mistake() {
        finds(
            "
            NO notes.txt
               ^^^^^^^^^ bad-texture: `notes.txt` is no XPM, XPM42, PNG, BMP, JPEG or GIF image
            SO notes.txt
            WE /dev/zero
               ^^^^^^^^^ missing-texture: `/dev/zero` is a folder, a pipe or a device, not a file",
        );
    }
}
