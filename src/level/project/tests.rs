//! Tests of reading a project file.

use std::num::NonZeroU8;
use std::path::PathBuf;

use proptest::prelude::*;

use super::declarations::Lighting;
use super::*;
use crate::check::Rule;
use crate::check::output::Format;
use crate::format::cub::{InnerSpace, Key, KeyMeaning, KeyName, KindTexture, Rgb, Role};
use crate::testing::seeded;

const EVERY_SETTING: &str = r#"strict = true
allow = ["open-area"]
root = "game"
tab-width = 4
spaced-cells = true
inner-space = "floor"

[keys]
FL = "floor"
SU = "picture"

[cells]
D = "door"
"é" = "item"
5 = { is = "wall", texture = "textures/moss.png" }
L = { is = "prop", texture = "textures/lamp.png", light = [255, 200, 120] }
b = { is = "prop", key = "SU", solid = true, frames = 4 }

[look]
ambient = [70, 70, 90]
fog = { color = [0, 0, 1], distance = 14 }

[maps."levels/hell*.cub"]
title = "Hell"
goal = "Find the embers."
allow = ["hole"]
look.ambient = [120, 40, 30]
cells.5 = "floor"

[maps."**/*-2.cub"]
title = "Second"
strict = false
"#;

fn parse(bytes: impl AsRef<[u8]>) -> Result<Project, BrokenFile> {
    Project::parse(bytes.as_ref(), &FileLocation { path: "/p/cub3d.toml".into(), label: FILE_NAME.into() })
}

fn declarations_for(map_path: &str) -> Declarations {
    parse(EVERY_SETTING).unwrap().declarations_for(Some(map_path))
}

/// Reads as in "1:5: the message; the help".
fn mistake(bytes: impl AsRef<[u8]>) -> String {
    let broken_file = parse(bytes).unwrap_err();
    let problem = broken_file.problem();
    format!("{}: {}; {}", problem.start, problem.message, problem.help)
}

#[track_caller]
fn assert_mistakes(cases: &[(&str, &str, &str)]) {
    for (text, start, words) in cases {
        let mistake = mistake(text);
        assert!(mistake.starts_with(&format!("{start}: ")) && mistake.contains(words), "{text}\n{mistake}");
    }
}

#[test]
fn every_setting_is_read() {
    let declarations = declarations_for("a.cub");
    assert_eq!(declarations.strict, Some(true));
    assert_eq!(declarations.allow, [Rule::named("open-area").unwrap()]);
    assert_eq!(declarations.root, Some(PathBuf::from("/p/game")));
    assert_eq!(declarations.title, None);
    let lighting = Lighting {
        ambient: Some(Rgb([70, 70, 90])),
        fog_color: Some(Rgb([0, 0, 1])),
        fog_distance: Some(14.0),
    };
    assert_eq!(declarations.lighting, lighting);

    let dialect = declarations.dialect();
    assert_eq!(dialect.tab_width, NonZeroU8::new(4));
    assert!(dialect.spaced_cells);
    assert_eq!(dialect.inner_space, InnerSpace::Floor);
    assert_eq!(dialect.declared_key("FL").unwrap().meaning, KeyMeaning::Floor);

    let kind = |symbol| dialect.legend.kind_of(symbol);
    assert_eq!(
        ['D', 'é', '5', 'L', 'b'].map(|symbol| kind(symbol).role),
        [Role::Door, Role::Item, Role::Wall, Role::Prop, Role::SolidProp]
    );
    assert_eq!(kind('D').texture, KindTexture::Setting(Key::Door));
    assert_eq!(kind('é').texture, KindTexture::StandIn);
    assert_eq!(kind('5').texture, KindTexture::File("/p/textures/moss.png".into()));
    assert_eq!(kind('L').light, Some(Rgb([255, 200, 120])));
    assert_eq!(kind('b').texture, KindTexture::Setting(Key::Picture(KeyName::new("SU").unwrap())));
    assert_eq!(kind('b').frames, 4);
}

#[test]
fn a_section_changes_only_what_it_names_and_the_later_one_wins() {
    let hell = declarations_for("levels/hell-1.cub");
    assert_eq!(hell.title.as_deref(), Some("Hell"));
    assert_eq!(Vec::from_iter(hell.allow.iter().map(|rule| rule.name)), ["open-area", "hole"]);
    assert_eq!((hell.lighting.ambient, hell.lighting.fog_distance), (Some(Rgb([120, 40, 30])), Some(14.0)));
    assert_eq!(hell.dialect().legend.kind_of('5').role, Role::Floor);

    let second = declarations_for("levels/hell-2.cub");
    assert_eq!((second.title.as_deref(), second.strict), (Some("Second"), Some(false)));
    assert_eq!(declarations_for("levels/hell/1.cub").title, None);
}

#[test]
fn a_goal_reaches_the_setup_and_is_safe_to_print() {
    let goal_of = |declarations| Setup::new(&Default::default(), declarations).goal;
    assert_eq!(goal_of(declarations_for("levels/hell-2.cub")).as_deref(), Some("Find the embers."));
    assert_eq!(goal_of(declarations_for("a.cub")), None);
    let with_an_escape = parse(r#"goal = "a\u001B[31m""#).unwrap().declarations_for(None);
    assert!(!goal_of(with_an_escape).unwrap().contains('\x1b'));
}

#[test]
fn a_file_as_people_save_or_type_it_reads_as_a_clean_one() {
    let clean = parse(EVERY_SETTING).unwrap();
    let with_mark = format!("\u{feff}{EVERY_SETTING}");
    let variants: [Vec<u8>; 10] = [
        EVERY_SETTING.replace('\n', "\r\n").into(),
        EVERY_SETTING.replace('\n', "\r").into(),
        EVERY_SETTING.replace('\n', " \t\n\t").into(),
        EVERY_SETTING.trim_end().into(),
        EVERY_SETTING.replace('"', "'").into(),
        EVERY_SETTING.replace("\"textures/moss.png\"", r"'.\textures\moss.png'").into(),
        EVERY_SETTING.replace("\"levels/hell*.cub\"", r"'./levels\hell*.cub'").into(),
        EVERY_SETTING.replace("\"wall\"", "\"Wall\"").into(),
        with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        with_mark.into(),
    ];
    for variant in variants {
        assert_eq!(parse(&variant).unwrap(), clean, "{}", String::from_utf8_lossy(&variant));
    }
    assert_eq!(parse(b"# caf\xe9\n").unwrap(), Project::default());
}

#[test]
fn a_wrong_name_is_shown_with_the_nearest_right_one() {
    assert_mistakes(&[
        ("\ntab_width = 4", "2:1", "unknown setting `tab_width`; did you mean `tab-width`?"),
        ("allow = [\"leak\", \"open-aera\"]", "1:18", "did you mean `open-area`?"),
        ("\u{feff}[cell]", "1:2", "did you mean `cells`?"),
        ("[cells]\r\n5 = \"wal\"", "2:5", "did you mean `wall`?"),
        ("cells.5 = { is = \"wall\", textur = \"a\" }", "1:26", "did you mean `texture`?"),
        ("keys.FL = \"flor\"", "1:11", "did you mean `floor`?"),
        ("look.fog.colour = [1, 2, 3]", "1:10", "did you mean `color`?"),
        ("[maps.\"*\"]\ntitel = \"a\"", "2:1", "did you mean `title`?"),
        ("inner-space = \"lava\"", "1:15", "write one of: void, floor, wall"),
        ("keys.SU = \"picture\"\ncells.b = { is = \"prop\", key = \"SV\" }", "2:32", "did you mean `SU`?"),
    ]);
}

#[test]
fn a_wrong_value_or_place_is_named() {
    assert_mistakes(&[
        ("strict = \"true\"", "1:10", "with no quotes"),
        ("tab-width = 0", "1:13", "from 1 to 16"),
        ("allow = \"leak\"", "1:9", "must be a list"),
        ("look.ambient = [1, 2]", "1:16", "three numbers"),
        ("look.ambient = [1, 256, 3]", "1:20", "from 0 to 255"),
        ("look.fog.distance = nan", "1:21", "a number above 0"),
        ("root = \"\"", "1:8", "this path is empty"),
        ("cells.N = \"wall\"", "1:7", "`N` cannot be redefined"),
        ("cells.\" \" = \"wall\"", "1:7", "cannot be redefined"),
        ("cells.XY = \"wall\"", "1:7", "is not one character"),
        ("cells.5 = { texture = \"a\" }", "1:7", "`5` has no `is`"),
        ("cells.5 = { is = \"wall\", solid = true }", "1:26", "`solid` is not allowed on this wall"),
        ("cells.5 = { is = \"wall\", key = \"NO\", texture = \"a\" }", "1:7", "keep one of the two"),
        ("cells.5 = { is = \"prop\", frames = 2, columns = 3 }", "1:7", "more `columns` than `frames`"),
        ("[maps.a]\nexclude = []", "2:1", "move it above the first `[heading]`"),
        ("exclude = [\"{a\"]", "1:12", "invalid pattern"),
        ("keys.NO = \"south\"", "1:6", "cannot be redefined"),
        ("[cells]\nstrict = true", "2:1", "move it above the first `[heading]`"),
        ("5 = \"wall\"", "1:1", "under the heading `[cells]`"),
        ("[maps]\ntitle = \"a\"", "2:1", "which maps it is for"),
        ("[maps.\"{a\"]", "1:7", "invalid pattern"),
    ]);
}

#[test]
fn braces_may_stand_for_only_so_many_patterns() {
    let section = |pattern: String| parse(format!("[maps.'{pattern}']"));
    assert!(section("{a,b,c,d}".repeat(6)).is_ok());
    let twelve_choices = parse(format!("[maps.'{}']\ntitle = 'A'", "{a,b}".repeat(12))).unwrap();
    assert!(twelve_choices.declarations_for(Some("abbaabbaabba")).title.is_some());
    assert!(section(r"\{a,b,c,d\}".repeat(10)).is_ok());
    let one_too_many = format!("{{{}a}}", "a,".repeat(4096));
    for pattern in [one_too_many, "{a,b}".repeat(13), "{a,b,c,d}".repeat(7), "{,,,,,,,,,}".repeat(10)] {
        assert!(section(pattern).unwrap_err().to_string().contains("the limit of 4,096 patterns"));
    }
}

#[test]
fn a_cell_may_name_a_key_that_only_other_maps_ignore() {
    let cell = "cells.7 = { is = 'door', key = 'DO' }\n";
    assert!(parse(format!("{cell}maps.'b.cub'.keys.DO = 'ignored'")).is_ok());
    assert!(parse(format!("keys.DO = 'ignored'\n[maps.'a.cub']\n{cell}keys.DO = 'door'")).is_ok());
    assert!(parse(format!("{cell}keys.DO = 'ignored'")).is_err());
}

#[test]
fn a_syntax_error_is_named() {
    assert_mistakes(&[
        ("title = “Hell”", "1:9", "straight quotes"),
        ("strict =\u{a0}true", "1:9", "a no-break space"),
        ("```toml\nstrict = true\n```", "1:8", "Markdown"),
        ("[cells]\n$ = \"item\"", "2:1", "put quotes around a name"),
        ("root = \"my\\game\"", "1:12", "write paths with `/`"),
        ("root = \"my\\textures\"", "1:8", "write paths with `/`"),
        ("strict = true\nstrict = true", "2:1", "each name once"),
        ("cells.5 = wall", "1:11", "name = \"text\""),
    ]);
    assert!(mistake(b"title = \"caf\xe9\"").contains("1:13: this byte is not UTF-8"));
    assert!(mistake(b"[cells]\n\"\xe9\" = \"item\"").contains("2:2: this byte is not UTF-8"));
}

#[test]
fn each_limit_is_reached_and_not_passed() {
    let cells = |count| -> String {
        ('一'..)
            .take(count)
            .map(|symbol| format!("maps.\"{symbol}\".cells.\"{symbol}\" = \"wall\"\n"))
            .collect()
    };
    let keys =
        |count| -> String { (0..count).map(|number| format!("keys.K{number} = \"ignored\"\n")).collect() };
    let key_name = |length| format!("keys.{} = \"ignored\"", "K".repeat(length));
    let title = |length| format!("title = \"{}\"", "é".repeat(length));
    let goal = |length| format!("goal = \"{}\"", "é".repeat(length));
    let frames = |count| format!("cells.b = {{ is = \"prop\", frames = {count} }}");
    let braces = |count| format!("[maps.'{}']", "{a}".repeat(count));
    let columns = |count| format!("cells.b = {{ is = 'prop', frames = 256, columns = {count} }}");
    let tab_width = |width| format!("tab-width = {width}");
    let limits: [(&dyn Fn(usize) -> String, usize); 9] = [
        (&columns, 256),
        (&tab_width, 16),
        (&cells, 200),
        (&keys, 200),
        (&key_name, 30),
        (&title, 200),
        (&goal, 200),
        (&frames, 256),
        (&braces, 32),
    ];
    for (text_with, limit) in limits {
        assert!(parse(text_with(limit)).is_ok());
        assert!(mistake(text_with(limit + 1)).contains(&limit.to_string()));
    }
    assert!(mistake(format!("allow = {}", "[".repeat(100_000))).contains("not valid TOML"));
}

#[test]
fn the_examples_in_the_manual_are_read() {
    let page = include_str!("../../../docs/dialects.md");
    let examples: Vec<&str> =
        page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!examples.is_empty());
    for example in examples {
        assert_ne!(parse(example).unwrap(), Project::default());
    }
}

#[test]
fn the_schema_in_the_manual_is_not_stale() {
    let is_up_to_date = include_str!("../../../docs/cub3d.schema.json") == json_schema();
    assert!(is_up_to_date, "run: cargo run -- init --schema > docs/cub3d.schema.json");
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_file_is_read_or_shown_harmlessly(
        place: prop::sample::Index,
        length in 0..12usize,
        scrap in prop::sample::select(&["", "\"", "[", "]", "{", "=", "\n", "\\", "語", "\x1b[31m", "\0", "-1", "."][..]),
    ) {
        let mut bytes = EVERY_SETTING.as_bytes().to_vec();
        let start = place.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + length), scrap.bytes());
        match parse(bytes) {
            Ok(project) => {
                let dialect = project.declarations_for(Some("levels/hell-2.cub")).dialect();
                prop_assert_eq!(dialect.legend.kind_of('1').role, Role::Wall);
            }
            Err(broken_file) => {
                let output = broken_file.formatted(Format::Full);
                prop_assert!(output.contains("bad-config") && !output.contains("\x1b[31m") && !output.contains('\0'));
            }
        }
    }
}

#[test]
fn a_behavior_that_makes_no_sense_is_a_mistake() {
    let many_tokens = format!("cells.k = {{ is = 'item', gives = [{}] }}", "'a', ".repeat(33));
    assert_mistakes(&[
        ("cells.x = { is = 'floor', needs = 'a' }", "1:27", "not a door, an exit or a switch"),
        ("cells.x = { is = 'item', needs = 'a' }", "1:26", "`needs` is not allowed on this item"),
        ("cells.x = { is = 'item', exit = true }", "1:26", "`exit` is not allowed on this item"),
        ("cells.x = { is = 'door', leads-to = 't' }", "1:26", "`leads-to` is not allowed on this door"),
        ("cells.x = { is = 'floor', exit = true, leads-to = 't' }", "1:27", "both an exit and a teleporter"),
        (
            "cells.x = { is = 'floor', needs = 'a', gives = 'b', leads-to = 't' }",
            "1:27",
            "cannot need a token",
        ),
        ("cells.x = { is = 'item', gives = ['a', ' '] }", "1:40", "a name cannot be empty"),
        (&many_tokens, "1:26", "the limit of 32 tokens"),
    ]);
}

#[test]
fn a_half_built_puzzle_is_no_mistake() {
    parse("[cells]\nB = { is = 'door', needs = 'none' }\nT = { is = 'wall', leads-to = '?' }").unwrap();
}
