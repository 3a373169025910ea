//! Writing that loses nothing: whole or not at all, and never over a file by surprise.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Replaces the file at once, keeping its permissions and any symlink to it. Other hard links keep the old text.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = link_target(path);
    // Opening a pipe would block, and a device must not be replaced.
    if target.exists() && !target.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // Renaming over a file needs no right to write to it, so ask for that right first.
    match File::options().append(true).open(&target) {
        Ok(file) if file.metadata()?.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only"));
        }
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut file = AtomicWriteFile::open(&target).map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::other("its folder is gone"),
        _ => error,
    })?;
    file.write_all(bytes)?;
    file.commit()
}

/// The path, and then each path that it links to. Unlike `canonicalize`, follows a link whose target is gone.
pub(super) fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_path_buf()), follow).take(MAX_LINKS)
}

pub(super) fn link_target(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_else(|| path.into())
}

/// Fails if the path is taken.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut file = File::create_new(path)?;
    file.write_all(bytes).and_then(|()| file.sync_all()).inspect_err(|_| _ = fs::remove_file(path))
}

/// `a.cub`, then `a-2.cub`, `a-3.cub` and so on.
pub(super) fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let with = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = path.extension() {
            name.extend([".".as_ref(), extension]);
        }
        path.with_file_name(name)
    };
    std::iter::once(path.into()).chain((2..10_000).map(with))
}

pub(super) fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

/// Writes a new file `NAME.LABEL.cub` beside the map or, failing that, in `otherwise`.
pub fn keep_beside(map: &Path, label: &str, bytes: &[u8], otherwise: Option<&Path>) -> io::Result<PathBuf> {
    let beside = map.with_extension(format!("{label}.cub"));
    let keep = |wanted: &Path| {
        let path = numbered(wanted).find(|path| is_free(path)).ok_or(ErrorKind::AlreadyExists)?;
        create(&path, bytes).map(|()| path)
    };
    keep(&beside).or_else(|error| keep(&otherwise.ok_or(error)?.join(beside.file_name().unwrap_or_default())))
}
