//! Converts between `file:` URIs and paths.
//!
//! Clients leave spaces, brackets and accents unescaped, which a strict parser refuses. So a URI is kept as the
//! text that was sent, and only its path is ever decoded.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Returns `None` for a URI that names no file, such as `untitled:Untitled-1`.
#[cfg(unix)]
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    use std::os::unix::ffi::OsStringExt;
    let file_uri = FileUri::parse(&uri.0)?;
    if file_uri.remote_host.is_some() {
        return None;
    }
    Some(std::ffi::OsString::from_vec(file_uri.path).into())
}

#[cfg(not(unix))]
pub fn to_path(uri: &Uri) -> Option<PathBuf> {
    Some(FileUri::parse(&uri.0)?.to_windows_path().into())
}

/// Converts an absolute path to a URI.
pub fn from_path(path: &Path) -> Uri {
    if cfg!(windows) {
        return from_windows_path(&path.to_string_lossy());
    }
    Uri(format!("file://{}", percent_encode(path.as_os_str().as_encoded_bytes(), ESCAPED_IN_PATHS)))
}

fn from_windows_path(path: &str) -> Uri {
    // `canonicalize` writes `\\?\C:\maps` for a drive, and `\\?\UNC\host\maps` for a share.
    let path = path.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "").replace('\\', "/");
    let escaped_path = percent_encode(path.as_bytes(), ESCAPED_IN_PATHS);
    if path.starts_with("//") {
        return Uri(format!("file:{escaped_path}"));
    }
    Uri(format!("file:///{escaped_path}"))
}

struct FileUri<'a> {
    remote_host: Option<&'a str>,
    /// The decoded bytes, which start with a slash and need not be UTF-8.
    path: Vec<u8>,
}

impl<'a> FileUri<'a> {
    fn parse(uri: &'a str) -> Option<Self> {
        let (scheme, after_scheme) = uri.split_once(':')?;
        if !scheme.eq_ignore_ascii_case("file") {
            return None;
        }
        let (host, path) = match after_scheme.strip_prefix("//") {
            Some(host_and_path) => host_and_path.split_at(host_and_path.find('/')?),
            None => ("", after_scheme),
        };
        if !path.starts_with('/') {
            return None;
        }
        let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
        let remote_host = if is_local { None } else { Some(host) };
        // A file URI has no query or fragment, so `?` and `#` are unescaped parts of the name.
        Some(Self { remote_host, path: percent_decode_str(path).collect() })
    }

    #[cfg(any(not(unix), test))]
    fn to_windows_path(&self) -> String {
        let path = String::from_utf8_lossy(&self.path).replace('/', r"\");
        match self.remote_host {
            // Some clients write `file://C:/maps`, with the drive where the host belongs.
            Some(drive) if drive.ends_with(':') => format!("{drive}{path}"),
            Some(host) => format!(r"\\{host}{path}"),
            None if path.get(2..3) == Some(":") => path[1..].to_owned(),
            None => path,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_path_is_found_however_little_of_it_is_escaped() {
        let uris = [
            "file:///my%20maps/%5B%C3%A9%5D%20%231%20100%25.cub",
            "file:///my%20maps/%5b%c3%a9%5d%20%231%20100%25.cub",
            "file:///my maps/[é] #1 100%.cub",
            "FILE://localhost/my maps/[é] #1 100%.cub",
            "file:/my maps/[é] #1 100%.cub",
        ];
        for uri in uris {
            assert_eq!(to_path(&uri.into()), Some("/my maps/[é] #1 100%.cub".into()), "{uri}");
        }
        for uri in ["untitled:Untitled-1", "file://", "file:a.cub", "file://elsewhere/a.cub", "/a.cub", ""] {
            assert_eq!(to_path(&uri.into()), None, "{uri}");
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_name_that_is_not_utf8_goes_there_and_back() {
        use std::os::unix::ffi::OsStrExt;
        let path = Path::new(std::ffi::OsStr::from_bytes(b"/my maps/cr\xe9e#1?.cub"));
        let uri = from_path(path);
        assert_eq!(uri.0, "file:///my%20maps/cr%E9e%231%3F.cub");
        assert_eq!(to_path(&uri).unwrap(), path);
    }

    #[test]
    fn windows_paths_have_drives_and_shares() {
        let path_of = |uri| FileUri::parse(uri).unwrap().to_windows_path();
        assert_eq!(path_of("file:///c%3A/my%20maps/a.cub"), r"c:\my maps\a.cub");
        assert_eq!(path_of("file:///C:/a.cub"), r"C:\a.cub");
        assert_eq!(path_of("file://C:/a.cub"), r"C:\a.cub");
        assert_eq!(path_of("file://school/maps/a.cub"), r"\\school\maps\a.cub");

        assert_eq!(from_windows_path(r"\\?\C:\my maps\a.cub").0, "file:///C:/my%20maps/a.cub");
        assert_eq!(from_windows_path(r"\\?\UNC\school\maps\a.cub").0, "file://school/maps/a.cub");
    }
}
