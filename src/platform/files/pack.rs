//! Writes a pack as a web page or as a folder. All is written under a hidden name first.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::importer::picture_bytes;
use super::page_file::{PLAYER, page_of};
use super::paths::{real_file, short_path};
use super::project_search::ProjectSearch;
use super::save::{
    create, draft_beside, folder_of, hidden_names, is_free, link_target, metadata_if_replaceable,
    put_in_free_place, save,
};
use super::{Source, built_in_picture_with, is_among, reason};
use crate::check::counted;
use crate::format::cub::printable;
use crate::format::texture::Picture;
use crate::level::Level;
use crate::level::export::ExistingFiles;
use crate::level::pack::{Pack, PackFormat, Packer};
use crate::level::project::Campaign;

pub struct PackOutput<'a> {
    pub path: &'a Path,
    pub format: PackFormat,
    pub existing_files: ExistingFiles,
}

/// Each text is safe to print.
pub struct PackReport {
    pub headline: String,
    pub details: String,
    pub outside_pictures: Vec<String>,
}

/// Each message is a clause that is safe to print.
#[derive(Debug, thiserror::Error)]
pub enum PackFailure {
    #[error("{} has {}{others}", printable(map.label()), level.report.summary())]
    HasErrors {
        map: Source,
        level: Arc<Level>,
        /// Such as ", and 2 more levels have errors".
        others: String,
    },
    #[error("{0}")]
    Exists(String),
    #[error("{0}")]
    Other(String),
}

fn other(reason: impl std::fmt::Display) -> PackFailure {
    PackFailure::Other(printable(reason))
}

/// Packs these maps, of which there must be at least one. With `is_campaign`, they are their project's campaign.
pub fn pack(
    sources: &[Source],
    is_campaign: bool,
    load: impl Fn(&Source) -> io::Result<Arc<Level>>,
    output: &PackOutput,
) -> Result<PackReport, PackFailure> {
    let player = match output.format {
        PackFormat::Folder => None,
        PackFormat::Page => Some(PLAYER.ok_or_else(|| {
            other("this build has no web player; to write pages, install cub3d with `make install`")
        })?),
    };
    output.require_room()?;
    let mut packer = Packer::new(if player.is_some() { |_, _| None } else { bytes_in_own_format });
    let mut campaign = (sources.len() > 1).then(Campaign::default);
    let (mut inputs, mut tops) = (Vec::new(), BTreeSet::new());
    for (index, source) in sources.iter().enumerate() {
        let level = load(source)
            .map_err(|error| other(format!("{} cannot be read: {}", source.label(), reason(&error))))?;
        if has_errors(&level) {
            let later_ones = sources[index + 1..].iter();
            let others =
                match later_ones.filter(|later| load(later).is_ok_and(|level| has_errors(&level))).count() {
                    0 => String::new(),
                    1 => ", and 1 more level has errors".into(),
                    count => format!(", and {count} more levels have errors"),
                };
            return Err(PackFailure::HasErrors { map: source.clone(), level, others });
        }
        if !level.setup.assumptions.is_empty() {
            let advice = "write that down with `cub3d init` first";
            return Err(other(format!("{} is opened with a guess; {advice}", source.label())));
        }
        packer.add(&source.file_name().unwrap_or_default(), &level).map_err(other)?;
        let project = &level.setup.project;
        if is_campaign {
            campaign = Some(project.project().campaign.clone());
        }
        if let Some(path) = source.path() {
            inputs.extend([path.to_owned(), project.location.path.clone()]);
            tops.insert(ProjectSearch::for_map(path, &level.setup.options).top);
        }
    }
    // A built-in picture's path is not absolute.
    let pictures =
        BTreeSet::from_iter(packer.picture_files().filter(|file| file.is_absolute()).map(resolved));
    let pack = packer.finish(campaign.as_ref()).map_err(other)?;
    inputs.extend(pictures.iter().cloned());

    let (path, name) = (output.target(), printable(output.path.display()));
    let cannot_write = |error: io::Error| other(format!("{name} cannot be written: {}", reason(&error)));
    let (what, byte_count, advice) = if let Some(player) = player {
        let page = page_of(&pack, player);
        require_no_input_at(&path, &inputs)?;
        write_page(&page, &path, output.existing_files).map_err(cannot_write)?;
        ("page", page.len(), "Open it in a browser, or send it to a friend.".into())
    } else {
        pack.files().try_for_each(|(file, _)| require_no_input_at(&path.join(file), &inputs))?;
        write_folder(&pack, &path).map_err(cannot_write)?;
        let quoted_name = shlex::try_quote(&name).unwrap_or_default();
        let byte_count = pack.files().map(|(_, bytes)| bytes.len()).sum();
        ("folder", byte_count, format!("To edit it: cub3d --edit {quoted_name}"))
    };
    let outside = pictures.iter().filter(|file| !tops.iter().any(|top| file.starts_with(top)));
    Ok(PackReport {
        headline: format!("Wrote the {what} {name}"),
        details: format!(
            "It holds \"{}\": {}, {:.1} MB.\n{advice}",
            printable(pack.title()),
            counted(sources.len(), "level"),
            (byte_count as f64 / 1e6).max(0.1)
        ),
        outside_pictures: outside.map(|file| printable(short_path(file).display())).collect(),
    })
}

/// A link in the project may lead out of it.
fn resolved(file: &Path) -> PathBuf {
    real_file(&link_target(file))
}

impl PackOutput<'_> {
    /// With a separator at its end, the name of a file would seem to be free.
    fn target(&self) -> PathBuf {
        link_target(self.path.components().as_path())
    }

    fn require_room(&self) -> Result<(), PackFailure> {
        let (path, name) = (self.target(), printable(self.path.display()));
        if is_free(&path) {
            return Ok(());
        }
        let state = match (self.format, fs::read_dir(&path)) {
            (PackFormat::Page, Ok(_)) => return Err(other(format!("{name} is a folder"))),
            (PackFormat::Page, Err(_)) => "already exists",
            (PackFormat::Folder, Ok(mut entries)) => match entries.next() {
                Some(_) => "is not empty",
                None => return Ok(()),
            },
            (PackFormat::Folder, Err(error)) => {
                return Err(other(format!("{name} cannot be used as a folder: {}", reason(&error))));
            }
        };
        match self.existing_files {
            ExistingFiles::Keep => Err(PackFailure::Exists(format!("{name} {state}"))),
            ExistingFiles::Overwrite => Ok(()),
        }
    }
}

fn has_errors(level: &Level) -> bool {
    level.report.has_errors() || level.setup.project.broken_file.is_some()
}

fn require_no_input_at(path: &Path, inputs: &[PathBuf]) -> Result<(), PackFailure> {
    if !is_free(path) && is_among(path, inputs.iter().map(PathBuf::as_path)) {
        return Err(other(format!(
            "{} is a part of the game, and is never overwritten",
            short_path(path).display()
        )));
    }
    Ok(())
}

/// A picture in a folder keeps its format, if it can be sure to hold no path.
fn bytes_in_own_format(file: &Path, picture: &Picture) -> Option<Vec<u8>> {
    let bytes = picture_bytes(file).ok()?;
    if built_in_picture_with(&bytes).is_some() { Some(bytes) } else { picture.to_bare_xpm(&bytes) }
}

fn write_page(page: &str, path: &Path, existing_files: ExistingFiles) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    match existing_files {
        ExistingFiles::Keep => put_in_free_place(&mut draft_beside(path, page.as_bytes())?, path),
        ExistingFiles::Overwrite => save(path, page.as_bytes()),
    }
}

/// Every file is written in a hidden folder first, so a full disk is met before anything is replaced.
fn write_folder(pack: &Pack, folder: &Path) -> io::Result<()> {
    let is_new = is_free(folder);
    let place_of_the_draft = if is_new { folder_of(folder) } else { folder };
    fs::create_dir_all(place_of_the_draft)?;
    let draft = hidden_names().tempdir_in(place_of_the_draft)?;
    for (path, bytes) in pack.files() {
        let target = folder.join(&path);
        if let Err(error) = metadata_if_replaceable(&target) {
            return Err(io::Error::other(format!("{path}: {}", reason(&error))));
        }
        create(&draft.path().join(path), bytes)?;
    }
    if is_new {
        return fs::rename(draft.path(), folder);
    }
    for (path, _) in pack.files() {
        let target = folder.join(&path);
        fs::create_dir_all(folder_of(&target))?;
        fs::rename(draft.path().join(path), target)?;
    }
    Ok(())
}
