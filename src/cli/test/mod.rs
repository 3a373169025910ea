//! `cub3d test`

mod cases;
#[cfg(unix)]
mod engine;
mod maps;
#[cfg(unix)]
mod report;
mod suite_folder;
mod surprise;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use super::arguments::RuleFlags;
use super::failure::SUCCESS;
use super::{Failure, terminal};
use crate::check::output::shown_path;
use crate::exam::checklist::Topic;
use crate::exam::textures::{self, USUAL_SIZE};
use suite_folder::SuiteFolder;

const TIMEOUT_SECONDS: RangeInclusive<f64> = 0.01..=3600.0;
/// Even one core can wait on several engines. Many more at once would slow a refusal past the timeout.
const DEFAULT_JOB_COUNTS: RangeInclusive<usize> = 4..=8;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:
  cub3d test --engine ./cub3D                    examine the parser, the window and the keys
  cub3d test --engine ./cub3D --memory           the same, under valgrind
  cub3d test maps --engine ./cub3D               try the engine on your own maps
  cub3d test --good maps/good --bad maps/bad     see that cub3d agrees with how your maps are sorted

Exit status: 0 all is well, 1 a surprise or a failed check, 2 could not run, or could not test everything.",
    group = clap::ArgGroup::new("maps").args(["paths", "good", "bad"]).multiple(true),
    group = clap::ArgGroup::new("suite").args(["engine", "write_suite"]).multiple(true),
    group = clap::ArgGroup::new("work").args(["paths", "good", "bad", "engine", "write_suite"]).multiple(true).required(true)
)]
pub struct Arguments {
    /// Maps, or folders of maps, on which the engine should agree with `cub3d check --strict`
    #[arg(value_name = "PATH", requires = "engine")]
    paths: Vec<PathBuf>,
    /// A map or a folder of maps that should be accepted; may be repeated
    #[arg(long, value_name = "PATH")]
    good: Vec<PathBuf>,
    /// A map or a folder of maps that should be refused; may be repeated
    #[arg(long, value_name = "PATH")]
    bad: Vec<PathBuf>,
    /// Test this program, which is run without a shell; with no maps, examine it as an evaluator would
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// Run the engine under valgrind, to find memory errors and leaks
    #[arg(long, requires = "engine")]
    memory: bool,
    /// Run only these checks of the examination
    #[arg(long, value_name = "CHECK", value_delimiter = ',', requires = "engine", conflicts_with = "maps")]
    only: Vec<Topic>,
    /// Write the examination's maps to this folder, to run them by hand
    #[arg(long, value_name = "FOLDER", conflicts_with = "maps")]
    write_suite: Option<PathBuf>,
    /// Where the pictures of failed checks go
    #[arg(
        long,
        value_name = "FOLDER",
        default_value = "cub3d-failures",
        requires = "engine",
        conflicts_with = "maps"
    )]
    pictures: PathBuf,
    /// Keep all that the engine prints, in one file for each run
    #[arg(long, value_name = "FOLDER", requires = "engine")]
    logs: Option<PathBuf>,
    /// The format of the examination's textures [default: the one that the engine reads]
    #[arg(long, value_name = "FORMAT", requires = "suite")]
    textures: Option<textures::Format>,
    /// The side of those textures [default: 64, or the power of two that the engine needs]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(16..=4096), requires = "suite")]
    texture_size: Option<u16>,
    /// Run the engine on your own display; its window is then not examined
    #[arg(long, requires = "engine")]
    no_xvfb: bool,
    /// The longest wait for the engine to open or refuse a map [default: set from its speed]
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout, requires = "engine")]
    timeout: Option<Duration>,
    /// How many maps to test at once [default: one for each core, from 4 to 8]
    #[arg(short, long, value_name = "COUNT", value_parser = clap::value_parser!(u8).range(1..))]
    jobs: Option<u8>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// The surprises or the checklist, and a summary
    #[default]
    #[value(aliases = ["full", "short"])]
    Text,
    /// One JSON document
    Json,
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    match text.trim_end_matches('s').trim().parse() {
        Ok(seconds) if TIMEOUT_SECONDS.contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected seconds from 0.01 to 3600, as in 2 or 0.5"),
    }
}

impl Arguments {
    fn texture_size(&self) -> Option<usize> {
        self.texture_size.map(usize::from)
    }
}

pub fn run(arguments: &Arguments) -> ExitCode {
    test(arguments).map_or_else(Failure::report, ExitCode::from)
}

/// Returns the exit status.
fn test(arguments: &Arguments) -> Result<u8, Failure> {
    start_threads(arguments.jobs)?;
    arguments.write_suite.as_deref().map_or(Ok(()), SuiteFolder::require_room_at)?;
    match (&arguments.engine, &arguments.write_suite) {
        (Some(command), _) => test_engine(arguments, command),
        (None, Some(root)) => write_suite(arguments, root),
        (None, None) => maps::test(&maps::check(arguments)?, arguments.format, |_| Ok(None)),
    }
}

#[cfg(unix)]
fn test_engine(arguments: &Arguments, command: &str) -> Result<u8, Failure> {
    if [&arguments.paths, &arguments.good, &arguments.bad].iter().all(|paths| paths.is_empty()) {
        return engine::with_lab(arguments, |lab| engine::examine(arguments, lab, command))?
            .publish(arguments);
    }
    engine::with_lab(arguments, |lab| engine::test_given_maps(arguments, lab, command))
}

#[cfg(not(unix))]
fn test_engine(_: &Arguments, _: &str) -> Result<u8, Failure> {
    Err(Failure::could_not_run("--engine works only on Linux and macOS"))
}

fn write_suite(arguments: &Arguments, root: &Path) -> Result<u8, Failure> {
    let format = arguments.textures.unwrap_or(textures::Format::Xpm);
    SuiteFolder::new(root, format, arguments.texture_size().unwrap_or(USUAL_SIZE)).write_all()?;
    let (root, format) = (shown_path(&root.display().to_string()), format.extension().to_uppercase());
    terminal::print(&format!(
        "Wrote the suite to {root}, with {format} textures. Run the engine from this folder.\n"
    ))?;
    Ok(SUCCESS)
}

fn start_threads(job_count: Option<u8>) -> Result<(), Failure> {
    let core_count = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let default_count = core_count.clamp(*DEFAULT_JOB_COUNTS.start(), *DEFAULT_JOB_COUNTS.end());
    let threads = rayon::ThreadPoolBuilder::new().num_threads(job_count.map_or(default_count, usize::from));
    threads.build_global().map_err(Failure::could_not_run)
}
