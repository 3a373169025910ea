//! `cub3d explain` and docs/rules.md, made from the rules' own definitions.

use crate::check::{Example, RULES, Rule};

const LINE_WIDTH: usize = 100;

const PAGE_START: &str = "\
# Rules

<!-- Made by `cub3d explain --markdown`, from src/check/rules/. Edit the rules there. -->

An error stops both `cub3d check` and the game, except that the game opens a map with `unwinnable` or `bad-teleporter`.
A warning stops neither. `cub3d explain leak` prints one rule in the terminal.
Each example shows only the lines that matter. *Void* is a space in a row, where there is neither wall nor floor.

Many rules have a fix. A *safe* one does not change the level, and `check --fix` applies it. An *offered* one may
change the level, so you ask for it: in the editor, in your text editor, or with `check --unsafe-fixes`.

| rule | level | when |
|---|---|---|
";

pub fn explanation(rule: &Rule) -> String {
    format!("{} ({}): {}\n\n{}", rule.name, describe_levels(rule), rule.summary, describe_in_full(rule))
}

pub fn rule_list() -> String {
    let mut list = String::new();
    for rule in RULES {
        list += &format!("{:<18} {:<23} {}\n", rule.name, describe_levels(rule), rule.summary);
    }
    list + "\n`cub3d explain RULE` says more, with a wrong and a right example.\n"
}

pub fn rules_page() -> String {
    let mut page = String::from(PAGE_START);
    for rule in RULES {
        let name = rule.name;
        page += &format!("| [`{name}`](#{name}) | {} | {} |\n", describe_levels(rule), rule.summary);
    }
    for rule in RULES {
        page += &format!("\n## {}\n\n{}", rule.name, describe_in_full(rule));
    }
    page
}

fn describe_levels(rule: &Rule) -> String {
    let under_strict = rule.levels.under_strict;
    match rule.levels.by_default {
        Some(by_default) if by_default == under_strict => by_default.name().into(),
        Some(by_default) => format!("{}; strict: {}", by_default.name(), under_strict.name()),
        None => format!("strict: {}", under_strict.name()),
    }
}

fn describe_in_full(rule: &Rule) -> String {
    let right = match (&rule.wrong, &rule.right) {
        (Example::Level(cells, _), Example::Level(same_cells, rows)) if cells == same_cells => {
            &Example::Map(rows)
        }
        (_, right) => right,
    };
    let mut paragraphs = vec![describe_example("Wrong", &rule.wrong), describe_example("Right", right)];
    paragraphs.push(wrap(rule.explanation));
    if let Some(fix) = rule.fix {
        paragraphs.push(wrap(&format!("Fix. {fix}")));
    }
    paragraphs.join("\n\n") + "\n"
}

fn describe_example(title: &str, example: &Example) -> String {
    match example {
        Example::File("") => format!("{title}: a file with nothing in it."),
        Example::Name(name) => format!("{title}: a file named `{name}`."),
        Example::Described(description, _) | Example::DescribedLevel(description, _) => {
            wrap(&format!("{title}: {description}."))
        }
        Example::Project(text) => {
            format!("{title}, in `cub3d.toml`, for a square picture:\n\n{}", textwrap::indent(text, "    "))
        }
        Example::Level(project_file, rows) => {
            let [rows, project_file] = [rows, project_file].map(|text| textwrap::indent(text, "    "));
            format!("{title}:\n\n{rows}\n\nwith this in `cub3d.toml`:\n\n{project_file}")
        }
        Example::Settings(text) | Example::Map(text) | Example::File(text) => {
            format!("{title}:\n\n{}", textwrap::indent(text, "    "))
        }
    }
}

/// Never breaks a line at a hyphen, which would split a flag or a rule's name.
fn wrap(text: &str) -> String {
    let options = textwrap::Options::new(LINE_WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
