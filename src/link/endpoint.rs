//! A process's own socket, and how it finds the others.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, thread};

use super::connection::{Event, converse};
use super::messages::{FromGame, FromServer};
use super::{UnixListener, UnixStream};

pub type GameEvent = Event<FromServer, FromGame>;
pub type ServerEvent = Event<FromGame, FromServer>;

/// These are the extensions of the sockets' names. Every version must keep to them.
const GAME: &str = "game";
const SERVER: &str = "lsp";

/// When the process has no file descriptors left, `accept` fails at once, again and again.
const REST_AFTER_A_FAILURE: Duration = Duration::from_secs(1);

/// Others can find this process until this is dropped.
pub struct Endpoint {
    socket: PathBuf,
}

impl Endpoint {
    /// `report` is called on the link's own threads.
    pub fn for_game(folder: &Path, report: impl Fn(GameEvent) + Send + Sync + 'static) -> io::Result<Self> {
        let (endpoint, listener) = Self::listen(folder, GAME)?;
        let folder = folder.to_path_buf();
        let report = Arc::new(report);
        thread::Builder::new().spawn(move || {
            let mut known_servers = HashSet::new();
            loop {
                let servers = sockets_in(&folder, SERVER);
                // A server is tried only once, so one that was hung up on stays that way.
                for server in servers.difference(&known_servers) {
                    let report = report.clone();
                    connect_in_the_background(server.clone(), move |stream| converse(stream, &*report));
                }
                known_servers = servers;
                drop(accept(&listener));
            }
        })?;
        // This only clears away the sockets of dead games.
        endpoint.knock_on_others(GAME);
        Ok(endpoint)
    }

    /// `report` is called on the link's own threads.
    pub fn for_server(
        folder: &Path,
        report: impl Fn(ServerEvent) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let (endpoint, listener) = Self::listen(folder, SERVER)?;
        let report = Arc::new(report);
        thread::Builder::new().spawn(move || {
            loop {
                let stream = accept(&listener);
                let report = report.clone();
                in_the_background(move || converse(&stream, &*report));
            }
        })?;
        endpoint.knock_on_others(GAME);
        // A knock means nothing to a server. It only clears away the sockets of dead ones.
        endpoint.knock_on_others(SERVER);
        Ok(endpoint)
    }

    fn listen(folder: &Path, extension: &str) -> io::Result<(Self, UnixListener)> {
        // A process id would not do, since containers can share the folder.
        let name = folder.join(format!("{:016x}", RandomState::new().hash_one(())));
        // Between `bind` and `listen` a socket looks stale, so it gets its real name only afterwards.
        let listener = UnixListener::bind(&name)?;
        let socket = name.with_extension(extension);
        fs::rename(&name, &socket)?;
        Ok((Self { socket }, listener))
    }

    fn knock_on_others(&self, extension: &str) {
        let Some(folder) = self.socket.parent() else { return };
        for socket in sockets_in(folder, extension) {
            if socket != self.socket {
                connect_in_the_background(socket, |_| {});
            }
        }
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.socket);
    }
}

fn sockets_in(folder: &Path, extension: &str) -> HashSet<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return HashSet::new() };
    let paths = entries.flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension() == Some(extension.as_ref())).collect()
}

fn accept(listener: &UnixListener) -> UnixStream {
    loop {
        match listener.accept() {
            Ok((stream, _)) => return stream,
            Err(_) => thread::sleep(REST_AFTER_A_FAILURE),
        }
    }
}

/// Even to connect can wait for ever, if the other process is stopped.
fn connect_in_the_background(socket: PathBuf, use_stream: impl FnOnce(&UnixStream) + Send + 'static) {
    in_the_background(move || match UnixStream::connect(&socket) {
        Ok(stream) => use_stream(&stream),
        // The socket's process was killed before it could remove it.
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => _ = fs::remove_file(&socket),
        Err(error) => log::debug!("{} cannot be reached: {error}", socket.display()),
    });
}

fn in_the_background(work: impl FnOnce() + Send + 'static) {
    if let Err(error) = thread::Builder::new().spawn(work) {
        log::warn!("A live link is not made: {error}");
    }
}
