//! `cub3d init`

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inputs::Inputs;
use super::{Failure, terminal};
use crate::check::output::shown_path;
use crate::check::{Options, ProjectFileChoice, counted};
use crate::format::cub::Map;
use crate::level::guess::{self, ProjectGuess};
use crate::level::project;
use crate::platform::files::{self, Loader, ProjectSearch, Source};

/// Projects keep maps that are wrong on purpose under such names. A guess from those would excuse their mistakes.
const WORDS_FOR_BAD_MAPS: [&str; 3] = ["bad", "ko", "nok"];
const STEMS_FOR_BAD_MAPS: [&str; 10] =
    ["broken", "corrupt", "error", "fail", "fault", "incorrect", "invalid", "malformed", "unvalid", "wrong"];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d init
  cub3d init ~/cub3D
  cub3d init --schema > cub3d.schema.json")]
pub struct Arguments {
    /// The project's folder; maps with `bad` or `invalid` in their path are skipped
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Declare everything that is not in the subject, including doors and items, and write `strict = true`
    #[arg(long, conflicts_with = "schema")]
    strict: bool,
    /// Print the JSON Schema of cub3d.toml, for a text editor, and write no file
    #[arg(long, conflicts_with = "folder")]
    schema: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if arguments.schema {
        return terminal::print(&project::json_schema());
    }
    let folder = &arguments.folder;
    if !folder.is_dir() {
        return Err(Failure::could_not_run(format!("{} is not a folder", folder.display())));
    }
    let path = folder.join(project::FILE_NAME);
    let label = path.strip_prefix(".").unwrap_or(&path).display().to_string();
    let exists_already =
        || Failure::could_not_run(format!("{label} already exists; move it away to create a new one"));
    if path.symlink_metadata().is_ok() {
        return Err(exists_already());
    }
    let mut inputs = Inputs::find(std::slice::from_ref(folder));
    require_no_other_project(folder, &inputs.sources)?;

    let is_bad = |source: &Source| {
        source.path().is_some_and(|map_path| is_named_as_bad(&files::path_in_project(folder, map_path)))
    };
    let mut bad_map_count = 0;
    if !inputs.sources.iter().all(is_bad) {
        bad_map_count = inputs.sources.extract_if(.., |source| is_bad(source)).count();
    }
    let mut maps = Vec::new();
    let mut map_paths = Vec::new();
    for source in inputs.sources {
        match source.read() {
            Ok(map) => {
                map_paths.extend(source.path().map(|map_path| files::path_in_project(folder, map_path)));
                maps.push((source, Arc::new(map)));
            }
            Err(error) => {
                inputs.failures.push(format!("{} cannot be read: {}", source.label(), files::reason(&error)))
            }
        }
    }
    if maps.is_empty() {
        return Err(Failure::could_not_run(inputs.failures.join("; ")));
    }

    let root = if arguments.strict { likeliest_root(folder, &maps) } else { None };
    let loader = Loader::for_checking(Options {
        strict: arguments.strict,
        working_folder: root.as_deref().map(files::absolute),
        project_file: ProjectFileChoice::None,
        ..Options::default()
    });
    let project_guess = loader.guess_project(&maps);
    if !(0..maps.len()).any(|index| project_guess.opens(index)) {
        let flags = if arguments.strict { "--guess --strict" } else { "--guess" };
        return Err(Failure::could_not_run(format!(
            "cannot create {label}: every map has errors that guessing cannot explain. `cub3d check {flags} {}` lists them",
            folder.display()
        )));
    }
    let mut text = guess::project_file_text(&project_guess, &map_paths);
    if let Some(root) = root {
        text = guess::with_strict(&text, &files::path_in_project(folder, &root));
    }
    match files::create(&path, text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return Err(exists_already()),
        outcome => outcome.map_err(|error| Failure::cannot_write(&label, &error))?,
    }
    for failure in &inputs.failures {
        terminal::print_labelled("warning", failure);
    }
    terminal::print(&describe_outcome(&label, &project_guess, &maps))?;
    if bad_map_count > 0 {
        let bad_maps = counted(bad_map_count, "map");
        terminal::print(&format!("Skipped {bad_maps} with a word such as `bad` in the path.\n"))?;
    }
    Ok(())
}

/// A file in the home folder would be among all the user's projects, and one below another would hide that one.
fn require_no_other_project(folder: &Path, maps: &[Source]) -> Result<(), Failure> {
    let options = Options::default();
    if files::would_be_new_in_home(&folder.join(project::FILE_NAME), &options) {
        return Err(Failure::could_not_run(
            "this is your home folder; run `cub3d init` in the folder of one project",
        ));
    }
    let search = ProjectSearch::from_folder(folder, &options);
    // A section of the home folder's file may also name these maps.
    let loader = Loader::for_checking(options);
    let mut project_files = maps.iter().map(|map| loader.project_for(map, &mut Vec::new()));
    let home_file = project_files.find(|file| file.is_shared).map(|file| file.location.path);
    let Some(other_file) = search.has_file.then(|| search.file()).or(home_file) else {
        return Ok(());
    };
    Err(Failure::could_not_run(format!(
        "{} already belongs to the project of {}, and a new file would hide that one. Add to it instead: \
         `cub3d check --guess {0}` shows what to add",
        folder.display(),
        files::short_path(&other_file).display()
    )))
}

/// The folder from which `--strict` finds the most textures. Of equal ones, it is the project's own.
fn likeliest_root(folder: &Path, maps: &[(Source, Arc<Map>)]) -> Option<PathBuf> {
    let mut candidates = vec![files::real_folder(folder)];
    let map_folders =
        maps.iter().filter_map(|(source, _)| Some(files::real_folder(source.path()?.parent()?)));
    for map_folder in map_folders.chain([files::working_folder()]) {
        for candidate in map_folder.ancestors() {
            if !candidates.iter().any(|known| known == candidate) {
                candidates.push(candidate.into());
            }
        }
    }
    let paths_of =
        |map: &Map| Vec::from_iter(map.settings.iter().flat_map(|setting| setting.paths(&map.text)));
    let mut counts: HashMap<String, usize> = HashMap::new();
    for path in maps.iter().flat_map(|(_, map)| paths_of(map)) {
        *counts.entry(path).or_default() += 1;
    }
    let found_from = |root: &Path| -> usize {
        counts.iter().filter(|(path, _)| root.join(path).is_file()).map(|(_, count)| count).sum()
    };
    candidates.into_iter().min_by_key(|root| Reverse(found_from(root)))
}

fn is_named_as_bad(path: &str) -> bool {
    let path = path.to_lowercase();
    path.split(|letter: char| !letter.is_alphabetic()).any(|word| {
        WORDS_FOR_BAD_MAPS.contains(&word) || STEMS_FOR_BAD_MAPS.iter().any(|stem| word.starts_with(stem))
    })
}

fn describe_outcome(label: &str, project_guess: &ProjectGuess, maps: &[(Source, Arc<Map>)]) -> String {
    let mut clauses = Vec::from_iter(project_guess.shared_assumptions().iter().map(ToString::to_string));
    clauses.sort();
    let mut left_out = Vec::new();
    for (index, (source, _)) in maps.iter().enumerate() {
        if !project_guess.opens(index) {
            left_out.push(source);
            continue;
        }
        let mut own_clauses =
            Vec::from_iter(project_guess.assumptions_for(index).iter().map(ToString::to_string));
        own_clauses.retain(|clause| !clauses.contains(clause));
        if !own_clauses.is_empty() {
            clauses.push(format!("in {}, {}", shown_path(&source.label()), guess::listed(&own_clauses)));
        }
    }
    let opened_count = maps.len() - left_out.len();
    let mut text =
        format!("Wrote {}. It opens {opened_count} of {}", shown_path(label), counted(maps.len(), "map"));
    text += if clauses.is_empty() { ", and declares nothing.\n" } else { ", and assumes that:\n" };
    for clause in clauses {
        text += &format!("  {clause}\n");
    }
    if !left_out.is_empty() {
        text += "Skipped these maps, which have errors that guessing cannot explain (`cub3d check --guess` lists them):\n";
    }
    for source in left_out {
        text += &format!("  {}\n", shown_path(&source.label()));
    }
    text
}
