//! `cub3d test`

mod cases;
mod engine;
#[cfg(unix)]
mod process;
#[cfg(target_os = "linux")]
mod strays;
mod surprise;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use super::arguments::RuleFlags;
use super::failure::{HAS_ERRORS, SUCCESS};
use super::progress::Progress;
use super::terminal::AssumptionNotes;
use super::{Failure, in_order, terminal};
use crate::check::counted;
use crate::platform::files::{self, Loader, Signals, Source};
use cases::{Case, Expectation};
use engine::Engine;
use surprise::{MapError, Surprise};

const TIMEOUT_SECONDS: RangeInclusive<f64> = 0.01..=3600.0;
/// Even one core can wait on several engines. Many more at once would slow a refusal past the timeout.
const DEFAULT_JOB_COUNTS: RangeInclusive<usize> = 4..=8;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:
  cub3d test --good maps/good --bad maps/bad
  cub3d test --good maps/good --bad maps/bad --engine ./cub3D
  cub3d test maps --engine 'valgrind -q ./cub3D' --timeout 10

Exit status: 0 no surprise, 1 a surprise, 2 could not run.",
    group = clap::ArgGroup::new("maps").args(["paths", "good", "bad"]).multiple(true).required(true)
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
    /// Test this program instead of cub3d; it is run without a shell, with each map as its last argument
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// Seconds after which an engine that is still running counts as accepting the map
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_timeout, requires = "engine")]
    timeout: Duration,
    /// How many maps to test at once [default: one for each core, from 4 to 8]
    #[arg(short, long, value_name = "COUNT", value_parser = clap::value_parser!(u8).range(1..))]
    jobs: Option<u8>,
    /// How to print the surprises
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// A few lines for each surprise, and a summary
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

pub fn run(arguments: &Arguments) -> ExitCode {
    let outcome = match &arguments.engine {
        Some(command) => test_engine(arguments, command),
        None => test_maps(arguments, None),
    };
    match outcome {
        Ok(0) => ExitCode::from(SUCCESS),
        Ok(_surprise_count) => ExitCode::from(HAS_ERRORS),
        Err(failure) => failure.report(),
    }
}

/// Ctrl+C is held back until every process that the engine started has ended.
fn test_engine(arguments: &Arguments, command: &str) -> Result<usize, Failure> {
    let signals = Signals::catch(|| ()).map_err(Failure::could_not_run)?;
    let engine = Engine::new(command, arguments.timeout, &signals)?;
    #[cfg(target_os = "linux")]
    let strays = strays::Strays::adopt();
    let outcome = test_maps(arguments, Some(&engine));
    #[cfg(target_os = "linux")]
    strays.end_all();
    signals.die_if_caught();
    outcome
}

/// The result for one map.
struct TestedMap {
    expectation: Expectation,
    surprise: Option<Surprise>,
    assumptions: Vec<String>,
}

/// Returns the number of surprises.
fn test_maps(arguments: &Arguments, engine: Option<&Engine>) -> Result<usize, Failure> {
    let cases = cases::find(arguments)?;
    let mut options = arguments.rules.options();
    // A student's engine is held to the subject.
    options.strict |= engine.is_some();
    let loader = Loader::for_checking(options).for_one_pass();
    guess_from_all_but_the_bad(&cases, &loader);
    start_threads(arguments.jobs)?;

    let mut progress = Progress::new("Testing");
    let mut assumption_notes = AssumptionNotes::default();
    let mut surprises = Vec::new();
    let mut expectations = Vec::new();
    let receive = |tested: Result<TestedMap, Failure>| {
        let tested = tested?;
        progress.clear();
        assumption_notes.print(&tested.assumptions);
        if let Some(surprise) = tested.surprise {
            if arguments.format == Format::Text {
                terminal::print(&surprise.describe())?;
            }
            surprises.push(surprise);
        }
        expectations.push(tested.expectation);
        progress.show(expectations.len(), cases.len());
        Ok(())
    };
    in_order::for_each_result(&cases, |case| test_map(case, &loader, engine), receive)?;

    terminal::print(&match arguments.format {
        Format::Text => summary_line(&expectations, surprises.len()),
        Format::Json => surprise::json_document(cases.len(), &surprises),
    })?;
    Ok(surprises.len())
}

/// `--guess` must not take the mistakes of the bad maps for a dialect.
fn guess_from_all_but_the_bad(cases: &[Case], loader: &Loader) {
    let mut bad_sources = Vec::new();
    let mut other_sources = Vec::new();
    for case in cases {
        let sources =
            if case.expectation == Some(Expectation::Bad) { &mut bad_sources } else { &mut other_sources };
        sources.push(Source::File(case.path.clone()));
    }
    loader.guess_only_from(&other_sources, &bad_sources);
}

fn start_threads(job_count: Option<u8>) -> Result<(), Failure> {
    let core_count = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let default_count = core_count.clamp(*DEFAULT_JOB_COUNTS.start(), *DEFAULT_JOB_COUNTS.end());
    let threads = rayon::ThreadPoolBuilder::new().num_threads(job_count.map_or(default_count, usize::from));
    threads.build_global().map_err(Failure::could_not_run)
}

fn test_map(case: &Case, loader: &Loader, engine: Option<&Engine>) -> Result<TestedMap, Failure> {
    let source = Source::File(case.path.clone());
    let mut assumptions = Vec::new();
    let errors = match source.read() {
        Ok(map) => {
            let level = loader.level(&source, Arc::new(map));
            Failure::require_good_project_file(&level)?;
            assumptions.clone_from(&level.setup.assumptions);
            level.report.breaking_errors().map(MapError::of).collect()
        }
        // A file that nobody may read is a fair test of an engine.
        Err(error) => vec![MapError::unreadable(&files::reason(&error))],
    };
    let own_verdict = if errors.is_empty() { Expectation::Good } else { Expectation::Bad };
    let expectation = case.expectation.unwrap_or(own_verdict);
    let run = engine.map(|engine| engine.run(&case.path)).transpose()?;
    Ok(TestedMap {
        expectation,
        surprise: Surprise::find(source.label(), expectation, errors, run),
        assumptions,
    })
}

fn summary_line(expectations: &[Expectation], surprise_count: usize) -> String {
    let good_count = expectations.iter().filter(|&&expectation| expectation == Expectation::Good).count();
    let bad_count = expectations.len() - good_count;
    let surprises =
        if surprise_count == 0 { "no surprises".into() } else { counted(surprise_count, "surprise") };
    format!(
        "Tested {}, {good_count} good and {bad_count} bad: {surprises}\n",
        counted(expectations.len(), "map")
    )
}
