//! `cub3d explain` and docs/rules.md, from the rules' own definitions.

use crate::check::{Example, RULES, Rule};

fn level(rule: &Rule) -> String {
    match (rule.levels.0, rule.levels.1) {
        (Some(default), strict) if default == strict => default.name().into(),
        (Some(default), strict) => format!("{}; strict: {}", default.name(), strict.name()),
        (None, strict) => format!("strict: {}", strict.name()),
    }
}

fn wrapped(text: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(100).word_splitter(textwrap::WordSplitter::NoHyphenation))
}

fn example(title: &str, example: &Example) -> String {
    match example {
        Example::File("") => format!("{title}: a file with nothing in it."),
        Example::Name(name) => format!("{title}: a file named `{name}`."),
        Example::Described(words, _) => format!("{title}: {words}."),
        Example::Settings(text) | Example::Map(text) | Example::File(text) => {
            format!("{title}:\n\n{}", textwrap::indent(text, "    "))
        }
    }
}

fn body(rule: &Rule) -> String {
    let fix = rule.fix.map(|fix| wrapped(&format!("Fix. {fix}")) + "\n\n").unwrap_or_default();
    let (wrong, right) = (example("Wrong", &rule.wrong), example("Right", &rule.right));
    format!("{}\n\n{fix}{wrong}\n\n{right}\n", wrapped(rule.explanation))
}

pub fn explanation(rule: &Rule) -> String {
    format!("{} ({}): {}\n\n{}", rule.name, level(rule), rule.summary, body(rule))
}

pub fn rule_list() -> String {
    let lines: String = RULES
        .iter()
        .map(|rule| format!("{:<18} {:<23} {}\n", rule.name, level(rule), rule.summary))
        .collect();
    lines + "\n`cub3d explain RULE` says more, with a wrong and a right example.\n"
}

pub fn rules_page() -> String {
    let row = |rule: &&Rule| format!("| [`{0}`](#{0}) | {1} | {2} |\n", rule.name, level(rule), rule.summary);
    let section = |rule: &&Rule| format!("\n## {}\n\n{}", rule.name, body(rule));
    format!(
        "# Rules\n\n\
         <!-- Made by `cub3d explain --markdown`, from src/check/rules/. Edit the rules there. -->\n\n\
         An error stops both `cub3d check` and the game, and a warning stops neither. A *safe* fix keeps the level as\n\
         it was meant, and `check --fix` applies it. An *offered* fix may change the level, so only a person applies\n\
         it, in the editor or through the language server. Each example shows only the lines that matter.\n\n\
         | rule | level | when |\n|---|---|---|\n{}{}",
        RULES.iter().map(row).collect::<String>(),
        RULES.iter().map(section).collect::<String>(),
    )
}
