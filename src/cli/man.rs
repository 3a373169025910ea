//! `cub3d man`
//!
//! clap_mangen would make a page for each command. One page is easier to install and to search.

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::{Failure, terminal};

pub fn run(program: Command) -> Result<(), Failure> {
    terminal::print(&page(program))
}

fn page(program: Command) -> String {
    let mut program = program.disable_help_subcommand(true);
    program.build();

    let mut page = title_and_name(&program).render();
    page += &synopsis(&program).to_roff();
    page += &section("OPTIONS", &program);
    for command in program.get_subcommands() {
        page += &section(&format!("CUB3D {}", command.get_name().to_uppercase()), command);
    }
    page
}

fn title_and_name(program: &Command) -> Roff {
    let source = format!("cub3d {}", program.get_version().unwrap_or_default());
    let mut roff = Roff::new();
    // The date is left empty, so that every build gives the same page.
    roff.control("TH", ["CUB3D", "1", "\"\"", &source]);
    // A flag that is hyphenated at a line's end can be neither searched for nor copied.
    roff.control("nh", []).control("ad", ["l"]);
    roff.control("SH", ["NAME"]).text([roman(format!("cub3d - {}", about(program)))]);
    roff
}

fn synopsis(program: &Command) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", ["SYNOPSIS"]).control("nf", []).text([bold(usage(program))]);
    for command in program.get_subcommands() {
        roff.text([bold(usage(command))]);
    }
    roff.control("fi", []);
    roff
}

fn section(heading: &str, command: &Command) -> String {
    let mut introduction = Roff::new();
    introduction.control("SH", [heading]).text([bold(usage(command))]);
    if !command.has_subcommands() {
        introduction.control("PP", []).text([roman(format!("{}.", about(command)))]);
    }
    introduction.to_roff() + &options(command) + &examples(command).to_roff()
}

fn about(command: &Command) -> String {
    command.get_about().unwrap_or_default().to_string()
}

fn usage(command: &Command) -> String {
    let usage = command.clone().render_usage().to_string();
    usage.trim_start_matches("Usage: ").lines().next().unwrap_or_default().to_owned()
}

/// The list comes without clap_mangen's own heading.
fn options(command: &Command) -> String {
    let mut bytes = Vec::new();
    Man::new(command.clone()).render_options_section(&mut bytes).expect("a vector takes any bytes");
    let section = String::from_utf8_lossy(&bytes);
    section.split_once(".SH OPTIONS\n").unwrap_or_default().1.to_owned()
}

/// An indented line is a command to type, so it is not run together with its neighbours.
fn examples(command: &Command) -> Roff {
    let text = command.get_after_help().unwrap_or_default().to_string();
    let mut roff = Roff::new();
    for paragraph in text.split("\n\n") {
        roff.control("PP", []);
        for line in paragraph.lines() {
            if line.starts_with(' ') {
                roff.control("nf", []).text([roman(line)]).control("fi", []);
            } else {
                roff.text([roman(line)]);
            }
        }
    }
    roff
}
