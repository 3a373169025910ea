//! `cub3d lsp`

use std::process::ExitCode;

use super::Failure;
use super::arguments::RuleFlags;

#[derive(clap::Args)]
#[command(after_help = "Example, as a text editor runs it:\n  cub3d lsp --strict")]
pub struct Arguments {
    #[command(flatten)]
    rules: RuleFlags,
    /// Use standard input and output (the only transport)
    #[arg(long)]
    stdio: bool,
    /// Exit when the process with this ID ends
    #[arg(long = "clientProcessId", value_name = "PID")]
    client_process_id: Option<u32>,
    /// The protocol's other transports. They are parsed only to be refused with a clear message.
    #[arg(long, aliases = ["socket", "port", "node-ipc"], num_args = 0..=1, default_missing_value = "", hide = true)]
    pipe: Vec<String>,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    if !arguments.pipe.is_empty() {
        let reason =
            "the language server has no pipe, socket or Node transport; configure the client to use --stdio";
        return Failure::could_not_run(reason).report();
    }
    crate::lsp::run(arguments.rules.options(), arguments.client_process_id)
}
