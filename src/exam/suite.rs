//! The maps and arguments that every engine is tried on. They are written in `suite.txt`.

use super::checklist::Topic;
use super::textures::{self, CEILING, FLOOR, Format};
use crate::format::geometry::Compass;

const ROOM: &str = "111111\n100001\n100001\n10N001\n111111\n";
pub const PLAIN_MAP: &str = "good/plain.cub";
/// Any parser refuses one of these.
pub const PLAINLY_BAD_MAPS: [&str; 3] = ["bad/open_east.cub", "bad/empty.cub", "bad/no_spawn.cub"];
pub const FOLDER_NAMED_AS_A_MAP: &str = "arguments/folder.cub";

/// The textures that the maps name.
#[derive(Clone, Debug)]
pub struct Kit {
    /// The suite's folder, as the maps spell it.
    pub folder: String,
    pub format: Format,
    pub size: usize,
}

impl Kit {
    pub fn texture_name(&self, side: Compass) -> String {
        format!("textures/{}{}.{}", side.name(), self.size, self.format.extension())
    }

    /// Replaces each `<name>` that `suite.txt` explains.
    pub fn fill_in(&self, template: &str) -> String {
        let mut text = template
            .replace("<keys>", "<walls>\n<F>\n<C>\n")
            .replace("<walls>", "<NO>\n<SO>\n<WE>\n<EA>")
            .replace("<room>\n", ROOM)
            .replace("<F>", &format!("F {}", channels(FLOOR)))
            .replace("<C>", &format!("C {}", channels(CEILING)))
            .replace("<wide>\n", &open_room(300, 5))
            .replace("<tall>\n", &open_room(5, 300))
            .replace("<large>\n", &open_room(60, 60))
            .replace("<spaces>", &" ".repeat(5000))
            .replace("<space>", " ")
            .replace("<tab>", "\t")
            .replace("<cr>", "\r")
            .replace("<cut>\n", "")
            .replace("<ext>", self.format.extension());
        for side in Compass::ALL {
            let key = textures::key(side);
            text = text.replace(&format!("<{key}>"), &format!("{key} <{}>", side.name()));
            text =
                text.replace(&format!("<{}>", side.name()), &format!("<folder>/{}", self.texture_name(side)));
        }
        text.replace("<folder>", &self.folder)
    }
}

pub fn channels(color: u32) -> String {
    let [_, red, green, blue] = color.to_be_bytes();
    format!("{red},{green},{blue}")
}

fn open_room(width: usize, height: usize) -> String {
    let wall = "1".repeat(width) + "\n";
    let floor = format!("1{}1\n", "0".repeat(width - 2));
    let spawn = floor.replacen("100", "10N", 1);
    format!("{wall}{}{spawn}{floor}{wall}", floor.repeat(height - 4))
}

/// One run of the engine.
pub struct Case {
    pub topic: Topic,
    /// Paths within the suite's folder.
    pub arguments: Vec<&'static str>,
    pub description: &'static str,
    /// The text of the first argument, unless it is empty and the case is about arguments.
    pub template: Option<&'static str>,
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for section in include_str!("suite.txt").split("\n## ").skip(1) {
        let (topic, entries) = section.split_once('\n').expect("a section has a heading");
        let topic = clap::ValueEnum::from_str(topic, false).expect("a section is named for a check");
        for entry in entries.split("== ").skip(1) {
            let (heading, text) = entry.split_once('\n').unwrap_or((entry, ""));
            let (arguments, description) = heading.split_once(": ").expect("a case has a description");
            let template = (topic != Topic::Arguments || !text.is_empty()).then_some(text);
            cases.push(Case {
                topic,
                arguments: arguments.split_whitespace().collect(),
                description,
                template,
            });
        }
    }
    cases
}

/// Files that are named as textures, and are none.
pub fn false_textures(format: Format) -> [(String, &'static str); 2] {
    let name = |stem| format!("textures/{stem}.{}", format.extension());
    [(name("empty"), ""), (name("text"), "This is not a picture.\n")]
}
