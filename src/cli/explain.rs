//! `cub3d explain`

use super::arguments::rule_parser;
use super::{Failure, terminal};
use crate::check::{Rule, output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  cub3d explain leak")]
pub struct Arguments {
    /// The rule to explain, such as `leak` [default: list all rules]
    #[arg(value_parser = rule_parser(), hide_possible_values = true)]
    rule: Option<&'static Rule>,
    /// Print every rule as one Markdown page
    #[arg(long, conflicts_with = "rule")]
    markdown: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if arguments.markdown {
        return terminal::print(&output::rules_page());
    }
    match arguments.rule {
        Some(rule) => terminal::print(&output::explanation(rule)),
        None => terminal::print(&output::rule_list()),
    }
}
