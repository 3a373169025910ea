//! Tests with real sockets, and with both valid and misbehaving peers.

use std::fs;
use std::io::{BufReader, Read, Write};
use std::path::Path;
use std::time::Duration;

use crossbeam_channel::Receiver;

use super::messages::Message;
use super::*;
use crate::app::{BufferState, BufferText, LinkUpdate};
use crate::format::cub::TextPosition;
use crate::testing::Folder;

/// Reached only when a test fails.
const TIMEOUT: Duration = Duration::from_secs(30);

struct Process<Incoming, Outgoing> {
    _endpoint: Endpoint,
    events: Receiver<Event<Incoming, Outgoing>>,
}

fn game(folder: &Folder) -> Process<FromServer, FromGame> {
    let (sender, events) = crossbeam_channel::unbounded();
    Process {
        _endpoint: Endpoint::for_game(folder.root(), move |event| _ = sender.send(event)).unwrap(),
        events,
    }
}

fn server(folder: &Folder) -> Process<FromGame, FromServer> {
    let (sender, events) = crossbeam_channel::unbounded();
    let endpoint = Endpoint::for_server(folder.root(), move |event| _ = sender.send(event)).unwrap();
    Process { _endpoint: endpoint, events }
}

impl<Incoming, Outgoing> Process<Incoming, Outgoing> {
    #[track_caller]
    fn next_event(&self) -> Event<Incoming, Outgoing> {
        self.events.recv_timeout(TIMEOUT).unwrap()
    }

    #[track_caller]
    fn next_peer(&self) -> Peer<Outgoing> {
        let Event::Connected(peer) = self.next_event() else { panic!("no peer connected") };
        peer
    }

    #[track_caller]
    fn next_message(&self) -> Incoming {
        let Event::Received(_, message) = self.next_event() else { panic!("no message came") };
        message
    }
}

fn typed(text: String) -> FromServer {
    let text = BufferText { current: text, before_edits: None };
    let state = BufferState { text, cursor: None, can_show_positions: true };
    FromServer { map: MapId::of(Path::new("/a.cub")), news: LinkUpdate::Buffer(Some(state)) }
}

/// Opens a raw connection to the folder's only server, so that the test can act as a game.
fn connect_raw(folder: &Folder) -> UnixStream {
    let mut paths = fs::read_dir(folder.root()).unwrap().map(|entry| entry.unwrap().path());
    let stream =
        UnixStream::connect(paths.find(|path| path.extension() == Some("lsp".as_ref())).unwrap()).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream
}

#[track_caller]
fn assert_disconnected(mut stream: UnixStream) {
    if let Err(error) = stream.read_to_end(&mut Vec::new()) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
    }
}

#[track_caller]
fn assert_they_can_talk(game: &Process<FromServer, FromGame>, server: &Process<FromGame, FromServer>) {
    let to_server = game.next_peer();
    let to_game = server.next_peer();
    to_server.send(FromGame::Show(TextPosition::START));
    assert_eq!(server.next_message(), FromGame::Show(TextPosition::START));
    to_game.send(typed("é\0\n".into()));
    assert_eq!(game.next_message(), typed("é\0\n".into()));
    drop(to_game);
    assert!(matches!(game.next_event(), Event::Disconnected(id) if id == to_server.id()));
}

#[test]
fn a_game_and_a_server_meet_whichever_starts_first() {
    let folder = Folder::new();
    let first_server = server(&folder);
    let game = game(&folder);
    assert_they_can_talk(&game, &first_server);
    assert_they_can_talk(&game, &server(&folder));
}

#[test]
fn each_game_meets_each_server_once() {
    let folder = Folder::new();
    let early = (game(&folder), server(&folder));
    let late = (server(&folder), game(&folder));
    let servers = [early.1, late.0];
    let _to_games = servers.each_ref().map(|server| [server.next_peer(), server.next_peer()]);
    for game in [early.0, late.1] {
        let to_servers = [game.next_peer(), game.next_peer()];
        for peer in &to_servers {
            peer.send(FromGame::Opened(None));
        }
        for server in &servers {
            assert_eq!(server.next_message(), FromGame::Opened(None));
        }
        drop(to_servers);
        for server in &servers {
            assert!(matches!(server.next_event(), Event::Disconnected(_)));
        }
    }
}

#[test]
fn stale_sockets_are_cleared_away_and_a_live_one_goes_with_its_process() {
    let folder = Folder::new();
    let stale_sockets = [folder.path("dead.lsp"), folder.path("dead.game")];
    for path in &stale_sockets {
        // A child that another test is starting may hold the listener open for a moment.
        drop(UnixListener::bind(path).unwrap());
        while UnixStream::connect(path).is_ok() {}
    }
    assert_they_can_talk(&game(&folder), &server(&folder));
    let deadline = std::time::Instant::now() + TIMEOUT;
    while stale_sockets.iter().any(|path| path.exists()) {
        assert!(std::time::Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(5));
    }
    let names: Vec<_> =
        fs::read_dir(folder.root()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(names, ["wall.xpm"]);
}

#[test]
fn another_version_is_named_and_garbage_is_hung_up_on() {
    let folder = Folder::new();
    let server = server(&folder);
    let disconnects_after = |bytes: &[u8]| {
        let mut stream = connect_raw(&folder);
        stream.write_all(bytes).unwrap();
        assert_disconnected(stream);
    };
    disconnects_after(b"GET / HTTP/1.1\r\n");
    disconnects_after(&[0xFF; 100]);
    disconnects_after(b"cub3d link 2\n");
    assert!(matches!(server.next_event(), Event::OtherVersion));

    let too_long = (FromGame::MAX_BYTES + 1).to_le_bytes();
    for message in [&too_long[..], b"\x03\0\0\0{]!", b"\x0A\0\0\0{\"Save\":1}"] {
        let mut stream = connect_raw(&folder);
        stream.write_all(&[wire::GREETING.as_bytes(), message].concat()).unwrap();
        let _peer = server.next_peer();
        assert!(matches!(server.next_event(), Event::Disconnected(_)));
        assert_disconnected(stream);
    }
    assert_they_can_talk(&game(&folder), &server);
}

#[test]
fn a_stalled_peer_holds_nobody_up_and_then_gets_the_newest_text() {
    let folder = Folder::new();
    let server = server(&folder);
    let _silent_stream = connect_raw(&folder);
    let mut stalled_stream = connect_raw(&folder);
    stalled_stream.write_all(&[wire::GREETING.as_bytes(), b"\x09\0\0\0{"].concat()).unwrap();
    let to_stalled_game = server.next_peer();

    // Each of these is more than a socket holds.
    let version = |number: usize| typed(number.to_string() + &" ".repeat(1 << 20));
    for number in 0..50 {
        to_stalled_game.send(version(number));
    }
    assert_they_can_talk(&game(&folder), &server);

    let mut input = BufReader::new(stalled_stream);
    wire::read_greeting(&mut input).unwrap();
    let mut older_versions = 0;
    while wire::read_message::<FromServer>(&mut input).unwrap() != version(49) {
        older_versions += 1;
    }
    // Only those that the socket had room for were sent.
    assert!(older_versions < 25);
}

#[test]
#[cfg(unix)]
fn a_folder_that_others_can_enter_or_redirect_is_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let sockets = folder.path("sockets");
    folder::prepare(&sockets).unwrap();
    assert_eq!(fs::metadata(&sockets).unwrap().permissions().mode() & 0o777, 0o700);

    symlink(&sockets, folder.path("redirected")).unwrap();
    assert!(folder::prepare(&folder.path("redirected")).is_err());
    assert!(folder::prepare(&folder.path(&"long".repeat(25))).is_err());
    fs::set_permissions(&sockets, fs::Permissions::from_mode(0o750)).unwrap();
    assert!(folder::prepare(&sockets).is_err());
}

#[test]
#[cfg(unix)]
fn a_map_has_one_id_by_every_path_and_before_it_exists() {
    let folder = Folder::new();
    std::os::unix::fs::symlink(folder.root(), folder.path("again")).unwrap();
    let id_before = MapId::of(&folder.path("again/a.cub"));
    folder.write("a.cub", "");
    std::os::unix::fs::symlink("a.cub", folder.path("alias.cub")).unwrap();
    assert_eq!(MapId::of(&folder.path("a.cub")), id_before);
    assert_eq!(MapId::of(&folder.path("./alias.cub")), id_before);
    assert_ne!(MapId::of(&folder.path("b.cub")), id_before);
}
