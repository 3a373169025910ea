//! The command line. Each command has a file of its own.

mod arguments;
mod check;
mod explain;
mod export;
mod failure;
mod guessing;
mod in_order;
mod init;
mod inputs;
mod lsp;
mod man;
mod new;
mod pack;
mod play;
mod playlist;
mod progress;
mod render;
mod solve;
mod terminal;
#[cfg_attr(not(unix), expect(dead_code, reason = "`--engine` does not work there"))]
mod test;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  cub3d                                 play the built-in levels
  cub3d level.cub                       play a map; it reloads whenever it is saved
  cub3d maps/                           play the maps in a folder, in turn
  cub3d --edit level.cub                open it in the editor, or create it
  cub3d check maps/                     check every map in a folder
  cub3d solve level.cub                 print a way to win it
  cub3d pack my-game/ -o game.html      write a web page that plays your game
  cub3d render level.cub -o view.png    draw a map with no window
  cub3d --guess level.cub               play a map that has custom cells or keys
  cub3d export level.cub -o out         convert a map for another engine
  cub3d test --engine ./cub3D           examine your own engine
  cub3d explain leak                    learn what a rule means

Exit status: 0 fine, 1 a map has errors, 2 could not run. In the game, F1 lists the keys.";

/// A raycasting game for the 42 school's .cub maps, with live reload, an editor and a checker
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Report every problem of some maps
    Check(check::Arguments),
    /// Print a way to win a level, step by step, or why there is none
    Solve(solve::Arguments),
    /// List the good maps that fail and the bad ones that pass, in cub3d or in your own engine
    Test(test::Arguments),
    /// Draw a map to a PNG or BMP file, with no window
    Render(render::Arguments),
    /// Write a map or a campaign as one web page that anyone can play, or as a tidy folder
    Pack(pack::Arguments),
    /// Convert a map and its textures to the subject's basic format, for any other engine
    Export(export::Arguments),
    /// Write a small valid map, with its textures beside it
    New(new::Arguments),
    /// Write a cub3d.toml for a project's custom cells and keys, guessed from its maps
    Init(init::Arguments),
    /// Explain a rule, or list the rules
    Explain(explain::Arguments),
    /// Run the language server, on standard input and output
    Lsp(lsp::Arguments),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  cub3d completions bash > ~/.local/share/bash-completion/completions/cub3d"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = "Example:\n  cub3d man > ~/.local/share/man/man1/cub3d.1")]
    Man,
}

pub fn main() -> ExitCode {
    start_logging();
    survive_file_size_limit();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return Failure::Usage(error).report(),
        Err(help_or_version) => help_or_version.exit(),
    };
    match cli.command {
        None => exit_code(play::run(&cli.play)),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Test(arguments)) => test::run(&arguments),
        Some(Command::Render(arguments)) => exit_code(render::run(&arguments)),
        Some(Command::Pack(arguments)) => exit_code(pack::run(&arguments)),
        Some(Command::Export(arguments)) => exit_code(export::run(&arguments)),
        Some(Command::New(arguments)) => exit_code(new::run(&arguments)),
        Some(Command::Init(arguments)) => exit_code(init::run(&arguments)),
        Some(Command::Explain(arguments)) => exit_code(explain::run(&arguments)),
        Some(Command::Lsp(arguments)) => lsp::run(&arguments),
        Some(Command::Completions { shell }) => exit_code(print_completions(shell)),
        Some(Command::Man) => exit_code(man::run(Cli::command())),
    }
}

/// The log has bare lines, so that a problem in it reads as in `--format short`.
fn start_logging() {
    let environment = env_logger::Env::default().default_filter_or("warn,cub3d=info");
    env_logger::Builder::from_env(environment)
        .format(|out, record| writeln!(out, "{}", record.args()))
        .init();
}

/// Under `ulimit -f`, a write past the limit raises SIGXFSZ. Once that is caught, the write fails as any other.
fn survive_file_size_limit() {
    #[cfg(unix)]
    {
        let unread_flag = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
        _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, unread_flag);
    }
}

fn exit_code(outcome: Result<(), Failure>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cub3d", &mut script);
    terminal::print(&String::from_utf8_lossy(&script))
}
