//! Rules about the files that a map names.

use super::TOO_LARGE;
use crate::check::rule::{ERROR, WARNING};
use crate::check::wording::quoted;
use crate::check::{Example, Findings, Fix, Hint, Lookup, Problem, Rule, RuleInput};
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
        PNG, BMP, JPEG, GIF, WebP or TGA. Only a TGA needs its extension, since it has no signature.",
    fix: None,
    wrong: Example::Settings("NO notes.txt"),
    right: Example::Settings("NO wall.xpm"),
};

pub static PATH_CASE: Rule = Rule {
    name: "path-case",
    levels: WARNING,
    summary: "a texture is found only in another letter case",
    explanation: "Such a map works on macOS and Windows, and fails in other engines on Linux. It is found \
        on a disk that ignores letter case too.",
    fix: Some("Safe: spells the path as the disk does."),
    wrong: Example::Settings("NO Wall.XPM"),
    right: Example::Settings("NO wall.xpm"),
};

/// A path and every span that has it, since one path on four walls is one mistake.
struct NamedTexture<'a> {
    path: &'a str,
    spans: Vec<Span>,
    lookup: &'a Lookup,
}

impl NamedTexture<'_> {
    fn problem(&self, message: String, help: &str) -> Problem {
        let later_spans = self.spans[1..].iter().cloned();
        Problem::new(self.spans[0].clone(), message, help).related(later_spans, "named here too")
    }
}

pub fn check(input: &RuleInput, findings: &mut Findings) {
    for texture in named_textures(input) {
        match texture.lookup {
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
}

fn named_textures<'a>(input: &RuleInput<'a>) -> Vec<NamedTexture<'a>> {
    let text = &input.map.text;
    let mut textures: Vec<NamedTexture> = Vec::new();
    for setting in &input.map.settings {
        let Some((span, lookup)) = setting.path_span(text).zip(input.textures.get(&setting.key)) else {
            continue;
        };
        let path = &text[span.clone()];
        match textures.iter_mut().find(|texture| texture.path == path) {
            Some(texture) => texture.spans.push(span),
            None => textures.push(NamedTexture { path, spans: vec![span], lookup }),
        }
    }
    textures
}

fn missing_texture(texture: &NamedTexture, searched: &str, hint: Option<&Hint>) -> Problem {
    let path = quoted(texture.path);
    let message = match hint {
        Some(Hint::NotAFile) => format!("{path} is a folder, a pipe or a device, not a file"),
        _ => format!("there is no file {path}{searched}"),
    };
    match hint {
        Some(hint) => texture.problem(message, &help_for_hint(hint)),
        None => texture.problem(message, help_for_missing_path(texture.path)),
    }
}

fn help_for_hint(hint: &Hint) -> String {
    match hint {
        Hint::NotAFile => "name an image file".into(),
        Hint::Near(similar_path) => format!("did you mean {}?", quoted(similar_path)),
        Hint::TextAfter(text) => format!("remove {}; the path is the whole rest of the line", quoted(text)),
        Hint::FoundFrom(folder) => {
            format!("`--strict` looks only there; run it from {}", quoted(&folder.display().to_string()))
        }
    }
}

fn help_for_missing_path(path: &str) -> &'static str {
    if path.starts_with('~') {
        return "only a shell knows `~`; write the path from the map's folder";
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
    let message = format!("{} is found only in another letter case", quoted(texture.path));
    let help = format!("write {}", quoted(path_on_disk));
    let edits = texture.spans.iter().map(|span| Edit::new(span.clone(), path_on_disk)).collect();
    texture.problem(message, &help).fix(Fix::safe(help, edits))
}

fn faulty_texture(texture: &NamedTexture, fault: &Fault) -> Problem {
    texture.problem(format!("{} {fault}", quoted(texture.path)), fault_help(fault))
}

fn fault_help(fault: &Fault) -> &'static str {
    match fault {
        Fault::Unreadable(_) => "see that you may read the file",
        Fault::Empty | Fault::NoImage => "name an image file, or export the picture again as XPM or PNG",
        Fault::CutShort(_) | Fault::Damaged(_) => "export the picture again, or restore it from a copy",
        Fault::TooManyFrames => "shorten the animation",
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
               ^^^^^^^^^ bad-texture: `notes.txt` is no XPM, XPM42, PNG, BMP, JPEG, GIF, WebP or TGA image
            SO notes.txt
            WE /dev/zero
               ^^^^^^^^^ missing-texture: `/dev/zero` is a folder, a pipe or a device, not a file",
        );
    }
}
