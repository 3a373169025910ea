//! Writes files atomically, and finds names that overwrite nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use super::absolute;
use super::seam::{Moment, reach};

/// Most file systems allow a name of 255 bytes. This leaves room for a label and a number.
const MAX_STEM_BYTES: usize = 230;

/// Replaces the file atomically. Its permissions and any symlink to it stay.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = link_target(path);
    put_in_place(&mut draft_beside(&target, bytes)?, &target)?;
    sync_folder_of(&target);
    Ok(())
}

/// Writes the bytes to a hidden file that is ready to take the target's place, and is removed if it is dropped.
pub(super) fn draft_beside(target: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    reach(Moment::BeforeDraft, target)?;
    let old_metadata = metadata_if_replaceable(target)?;
    let (file, draft) = match hidden_names().make_in(folder_of(target), |path| File::create_new(path)) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Err(io::Error::other("its folder is gone"));
        }
        outcome => outcome?.into_parts(),
    };
    if let Some(metadata) = old_metadata {
        copy_owner_and_permissions(&metadata, &file);
    }
    write_and_close(file, bytes, target)?;
    Ok(draft)
}

/// Writes, syncs and closes the file. Some shared folders cannot rename or remove an open file.
fn write_and_close(mut file: File, bytes: &[u8], target: &Path) -> io::Result<()> {
    reach(Moment::Write, target)?;
    file.write_all(bytes)?;
    let outcome = reach(Moment::Sync, target).and_then(|()| file.sync_all());
    // On macOS `sync_all` also flushes the drive's own cache, which a network share refuses to do.
    #[cfg(target_os = "macos")]
    let outcome = match outcome {
        Err(error) if is_unsupported(&error) => rustix::fs::fsync(&file).map_err(io::Error::from),
        outcome => outcome,
    };
    match outcome {
        Err(error) if is_unsupported(&error) => Ok(()),
        outcome => outcome,
    }
}

/// Whether the error means that the file system lacks a feature. Each system has several ways to say so.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [rustix::io::Errno::NOTSUP, rustix::io::Errno::NOTTY].map(|errno| errno.raw_os_error());
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Renames the draft to the target, over any file that is there.
pub(super) fn put_in_place(draft: &mut TempPath, target: &Path) -> io::Result<()> {
    reach(Moment::Rename, target)?;
    // Unlike `TempPath::persist`, this can replace a file that is open on Windows, where the file system allows it.
    patiently(|| fs::rename(&draft, target))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Windows and its shares refuse to rename a file for the moment that a watcher or a virus scanner has it open.
pub(super) fn patiently(mut rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const WINDOWS_SHARING_VIOLATION: i32 = 32;
    let may_pass = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
            || cfg!(windows) && error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION)
    };
    for pause in [1, 4, 16, 64, 256].map(Duration::from_millis) {
        match rename() {
            Err(error) if may_pass(&error) => std::thread::sleep(pause),
            outcome => return outcome,
        }
    }
    rename()
}

/// Renames the draft to the target. Fails with `AlreadyExists` if that name is taken.
pub(super) fn put_in_free_place(draft: &mut TempPath, target: &Path) -> io::Result<()> {
    // A file system that lacks one of these may return almost any error, so the next way is always tried.
    for way in [rename_without_overwriting, rename_by_linking] {
        match reach(Moment::Rename, target).and_then(|()| way(draft, target)) {
            Ok(()) => {
                draft.disable_cleanup(true);
                return Ok(());
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Err(error),
            Err(_) => {}
        }
    }
    // An empty file reserves the name.
    File::create_new(target)?;
    put_in_place(draft, target).inspect_err(|_| _ = fs::remove_file(target))
}

fn rename_without_overwriting(from: &Path, to: &Path) -> io::Result<()> {
    reach(Moment::RenameToFreeName, to)?;
    let mut file = TempPath::try_from_path(from)?;
    file.disable_cleanup(true);
    Ok(file.persist_noclobber(to)?)
}

fn rename_by_linking(from: &Path, to: &Path) -> io::Result<()> {
    reach(Moment::Link, to)?;
    fs::hard_link(from, to)?;
    _ = fs::remove_file(from);
    Ok(())
}

/// Makes names for drafts. They do not include the target's name, which may already be as long as allowed.
pub(super) fn hidden_names() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".cub3d-").suffix(".tmp");
    builder
}

/// The file's metadata, or `None` if there is no file. Fails if it must not be replaced.
pub(super) fn metadata_if_replaceable(target: &Path) -> io::Result<Option<fs::Metadata>> {
    let metadata = match fs::metadata(target) {
        Ok(metadata) => metadata,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(error),
    };
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    // Renaming over a file needs no write permission on it, so check that here.
    #[cfg(unix)]
    rustix::fs::access(target, rustix::fs::Access::WRITE_OK)?;
    Ok(Some(metadata))
}

/// Ignores errors: only root can change a file's owner, and some file systems have no permissions.
fn copy_owner_and_permissions(from: &fs::Metadata, to: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(to, None, Some(from.gid()));
        _ = fchown(to, Some(from.uid()), None);
    }
    _ = to.set_permissions(from.permissions());
}

/// Open options that allow a lock. NFS needs write access, and Windows needs more than append access.
pub(super) fn open_for_locking() -> fs::OpenOptions {
    let mut options = File::options();
    options.read(true).write(true);
    options
}

pub(super) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if folder != Path::new("") => folder,
        _ => Path::new("."),
    }
}

/// Makes a rename survive a power cut, where the system supports that.
pub(super) fn sync_folder_of(path: &Path) {
    if let Ok(folder) = File::open(folder_of(path)) {
        _ = folder.sync_all();
    }
}

/// The path, and then each path that it links to. Unlike `canonicalize`, this follows a link whose target is gone.
pub(super) fn links(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_path_buf()), follow).take(MAX_LINKS)
}

pub(super) fn link_target(path: &Path) -> PathBuf {
    let path = absolute(path);
    links(&path).last().unwrap_or(path)
}

/// Writes a new file, and any folders that it needs. It fails if the path is taken.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = &absolute(path);
    fs::create_dir_all(folder_of(path))?;
    reach(Moment::BeforeDraft, path)?;
    let outcome = write_and_close(File::create_new(path)?, bytes, path);
    if outcome.is_err() {
        _ = fs::remove_file(path);
    }
    outcome
}

/// Returns `a.cub`, then `a-2.cub`, `a-3.cub` and so on.
pub(super) fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let with_number = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = path.extension() {
            name.push(".");
            name.push(extension);
        }
        path.with_file_name(name)
    };
    std::iter::once(path.into()).chain((2..10_000).map(with_number))
}

pub(super) fn is_free(path: &Path) -> bool {
    absolute(path).symlink_metadata().is_err()
}

/// The first free name of the form `NAME.LABEL.cub` in the folder.
pub(super) fn free_name_for_version(map: &Path, label: &str, folder: &Path) -> io::Result<PathBuf> {
    let stem = map.file_stem().unwrap_or_default().to_string_lossy();
    let stem = &stem[..stem.floor_char_boundary(MAX_STEM_BYTES)];
    let wanted = folder.join(format!("{stem}.{label}.cub"));
    numbered(&wanted).find(|path| is_free(path)).ok_or(ErrorKind::AlreadyExists.into())
}

/// Writes a new file `NAME.LABEL.cub` beside the map or, failing that, in the other folder.
pub fn keep_beside(
    map: &Path,
    label: &str,
    bytes: &[u8],
    other_folder: Option<&Path>,
) -> io::Result<PathBuf> {
    let keep_in = |folder: &Path| {
        let path = free_name_for_version(map, label, folder)?;
        create(&path, bytes)?;
        Ok(path)
    };
    let outcome = keep_in(map.parent().unwrap_or(Path::new("")));
    match other_folder {
        Some(folder) if outcome.is_err() => keep_in(folder),
        _ => outcome,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_is_tried_again_only_while_the_file_may_be_in_use() {
        let outcome_of = |failure_count: usize, kind: ErrorKind| {
            let mut failures = std::iter::repeat_n(kind, failure_count);
            patiently(|| failures.next().map_or(Ok(()), |kind| Err(kind.into())))
                .map_err(|error| error.kind())
        };
        assert_eq!(outcome_of(2, ErrorKind::PermissionDenied), Ok(()));
        assert_eq!(outcome_of(100, ErrorKind::PermissionDenied), Err(ErrorKind::PermissionDenied));
        assert_eq!(outcome_of(1, ErrorKind::NotFound), Err(ErrorKind::NotFound));
    }
}
