//! `cub3d explain`

use super::Failure;
use crate::check::{Rule, output};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  cub3d explain leak")]
pub struct Arguments {
    /// The rule, as in `error[leak]`; with none, lists them all
    #[arg(value_parser = super::arguments::rule(), hide_possible_values = true)]
    rule: Option<&'static Rule>,
    /// Print every rule as one Markdown page
    #[arg(long, conflicts_with = "rule")]
    markdown: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    super::print(&match arguments.rule {
        Some(rule) => output::explanation(rule),
        None if arguments.markdown => output::rules_page(),
        None => output::rule_list(),
    })
}
