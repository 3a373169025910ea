//! The folder that holds the sockets. Their only protection is that other users cannot enter it.

use std::path::{Path, PathBuf};
use std::{fs, io};

const NAME: &str = "cub3d-link";
/// The longest folder path. macOS limits a socket's path to 103 bytes, and the file name takes 22.
const MAX_PATH_BYTES: usize = 81;

/// Returns the folder, creating it if needed. The error names the last path that was tried.
pub fn private_folder() -> io::Result<PathBuf> {
    let mut outcome = Err(io::Error::other("no folder is available for the sockets"));
    for folder in candidates() {
        match prepare(&folder) {
            Ok(()) => return Ok(folder),
            Err(error) => outcome = Err(io::Error::other(format!("{}: {error}", folder.display()))),
        }
    }
    outcome
}

pub(super) fn prepare(folder: &Path) -> io::Result<()> {
    if folder.as_os_str().len() > MAX_PATH_BYTES {
        return Err(io::Error::other("the path is too long for a socket"));
    }
    create_for_this_user(folder)
}

/// Returns the paths to try. The fallbacks use no environment variables, which often differ between editor and game.
#[cfg(unix)]
fn candidates() -> Vec<PathBuf> {
    let user = rustix::process::geteuid().as_raw();
    let named_folder =
        std::env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from).filter(|path| path.is_absolute());
    let usual_folder = Some(PathBuf::from(format!("/run/user/{user}"))).filter(|path| path.is_dir());
    let runtime_folders = named_folder.into_iter().chain(usual_folder);
    runtime_folders.map(|folder| folder.join(NAME)).chain([format!("/tmp/{NAME}-{user}").into()]).collect()
}

#[cfg(unix)]
fn create_for_this_user(folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};

    fs::DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    // In /tmp, somebody else may have taken the name first.
    let metadata = fs::symlink_metadata(folder)?;
    if !metadata.is_dir() || metadata.uid() != rustix::process::geteuid().as_raw() {
        return Err(io::Error::other("not a folder, or owned by another user"));
    }
    if metadata.mode() & 0o077 != 0 {
        return Err(io::Error::other("other users can access this folder"));
    }
    Ok(())
}

#[cfg(windows)]
fn candidates() -> Vec<PathBuf> {
    std::env::var_os("LOCALAPPDATA").iter().map(|folder| Path::new(folder).join(NAME)).collect()
}

/// The folder inherits the access rights of the user's profile.
#[cfg(windows)]
fn create_for_this_user(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}
