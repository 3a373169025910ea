//! A process's own socket, and how it finds the others.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, thread};

use super::connection::{Event, run_connection};
use super::messages::{FromGame, FromServer};
use super::{UnixListener, UnixStream};

pub type GameEvent = Event<FromServer, FromGame>;
pub type ServerEvent = Event<FromGame, FromServer>;

/// The file extensions of the sockets. They must stay the same in every version.
const GAME: &str = "game";
const SERVER: &str = "lsp";

/// The delay after a failed `accept`, which fails immediately every time while no file descriptors are left.
const ACCEPT_RETRY_DELAY: Duration = Duration::from_secs(1);

/// A listening socket. Other processes can find this one until it is dropped.
pub struct Endpoint {
    socket: PathBuf,
}

impl Endpoint {
    /// Starts listening. `on_event` is called on the link's own threads.
    pub fn for_game(folder: &Path, on_event: impl Fn(GameEvent) + Send + Sync + 'static) -> io::Result<Self> {
        let (endpoint, listener) = Self::listen(folder, GAME)?;
        let folder = folder.to_path_buf();
        let on_event = Arc::new(on_event);
        thread::Builder::new().spawn(move || {
            let mut known_servers = HashSet::new();
            loop {
                let servers = sockets_in(&folder, SERVER);
                // Try each server only once, so that a rejected one is not reconnected.
                for server in servers.difference(&known_servers) {
                    let on_event = on_event.clone();
                    spawn_connect(server.clone(), move |stream| run_connection(stream, &*on_event));
                }
                known_servers = servers;
                drop(accept(&listener));
            }
        })?;
        // Pinging other games only removes the sockets of dead ones.
        endpoint.ping_others(GAME);
        Ok(endpoint)
    }

    /// Starts listening. `on_event` is called on the link's own threads.
    pub fn for_server(
        folder: &Path,
        on_event: impl Fn(ServerEvent) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let (endpoint, listener) = Self::listen(folder, SERVER)?;
        let on_event = Arc::new(on_event);
        thread::Builder::new().spawn(move || {
            loop {
                let stream = accept(&listener);
                let on_event = on_event.clone();
                spawn(move || run_connection(&stream, &*on_event));
            }
        })?;
        endpoint.ping_others(GAME);
        // Servers ignore pings, so this only removes the sockets of dead ones.
        endpoint.ping_others(SERVER);
        Ok(endpoint)
    }

    fn listen(folder: &Path, extension: &str) -> io::Result<(Self, UnixListener)> {
        // The name is random: process ids are not unique when containers share the folder.
        let name = folder.join(format!("{:016x}", RandomState::new().hash_one(())));
        // Between `bind` and `listen` a socket looks stale, so it gets its real name only afterwards.
        let listener = UnixListener::bind(&name)?;
        let socket = name.with_extension(extension);
        fs::rename(&name, &socket)?;
        Ok((Self { socket }, listener))
    }

    fn ping_others(&self, extension: &str) {
        let Some(folder) = self.socket.parent() else { return };
        for socket in sockets_in(folder, extension) {
            if socket != self.socket {
                spawn_connect(socket, |_| {});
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
            Err(_) => thread::sleep(ACCEPT_RETRY_DELAY),
        }
    }
}

/// Connects on a new thread, since connecting can block forever if the other process is stopped.
fn spawn_connect(socket: PathBuf, use_stream: impl FnOnce(&UnixStream) + Send + 'static) {
    spawn(move || match UnixStream::connect(&socket) {
        Ok(stream) => use_stream(&stream),
        // The socket's process was killed before it could remove it.
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => _ = fs::remove_file(&socket),
        Err(error) => log::debug!("Cannot connect to {}: {error}", socket.display()),
    });
}

fn spawn(work: impl FnOnce() + Send + 'static) {
    if let Err(error) = thread::Builder::new().spawn(work) {
        log::warn!("Cannot start a thread for the live link: {error}");
    }
}
