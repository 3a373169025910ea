//! The server's side of the live link. Sends each game the buffer of the map that it has open.

use std::collections::HashMap;
use std::path::Path;

use crossbeam_channel::Sender;
use gen_lsp_types::{Position, Uri};

use super::buffer::Buffer;
use super::capabilities::ClientCapabilities;
use super::event::Event;
use super::linked_buffer::LinkedBuffer;
use super::positions::LineIndex;
use super::transport;
use crate::app::{BufferState, LinkUpdate, PeerId, Visit};
use crate::format::cub::TextPosition;
use crate::platform::link::{self, Endpoint, FromGame, FromServer, MapId, Peer};

/// The custom notification that the client sends whenever its cursor moves.
pub const CURSOR_METHOD: &str = "cub3d/cursor";

const OTHER_VERSION: &str = "Cannot link to a game that runs a different version of cub3d. \
    Restart the game or the text editor, whichever uses the older version.";

#[derive(Default)]
pub struct LiveLink {
    endpoint: Option<Endpoint>,
    games: HashMap<PeerId, Game>,
    buffers: HashMap<Uri, LinkedBuffer>,
    /// For each map whose game is still starting, the visit to send when it connects.
    pending_visits: HashMap<MapId, (Visit, TextPosition)>,
    cursor_mode: CursorMode,
}

struct Game {
    peer: Peer<FromServer>,
    map: Option<MapId>,
    /// Whether the game has opened its map but has not received the buffer yet.
    is_new: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum CursorMode {
    /// The client does not report its cursor, so we use the position of its last edit, hover or code action request.
    #[default]
    Guess,
    Mark,
    Follow,
}

impl LiveLink {
    pub fn start(&mut self, event_sender: Sender<Event>) {
        let report = move |event| _ = event_sender.send(Event::Link(event));
        match link::private_folder().and_then(|folder| Endpoint::for_server(&folder, report)) {
            Ok(endpoint) => self.endpoint = Some(endpoint),
            Err(error) => transport::show_warning(format!("cub3d cannot start the live link: {error}")),
        }
    }

    pub fn is_available(&self) -> bool {
        self.endpoint.is_some()
    }

    pub fn open(&mut self, uri: &Uri, path: &Path) {
        self.buffers.insert(uri.clone(), LinkedBuffer::new(path));
    }

    pub fn on_edit(&mut self, uri: &Uri) {
        if let Some(linked) = self.buffers.get_mut(uri) {
            linked.has_new_text = true;
        }
    }

    pub fn on_save(&mut self, uri: &Uri, text: &str) {
        if let Some(linked) = self.buffers.get_mut(uri) {
            linked.on_save(text);
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(closed) = self.buffers.remove(uri) else { return };
        // The same file may still be open by another path.
        match self.buffers.values_mut().find(|linked| linked.map == closed.map) {
            Some(other) => other.has_new_text = true,
            None => send(&self.games, &closed.map, &LinkUpdate::Buffer(None)),
        }
    }

    pub fn guess_cursor(&mut self, uri: &Uri, position: Position) {
        if self.cursor_mode == CursorMode::Guess {
            self.move_cursor(uri, position);
        }
    }

    pub fn on_cursor(&mut self, uri: &Uri, position: Position, follow: bool) {
        self.cursor_mode = if follow { CursorMode::Follow } else { CursorMode::Mark };
        self.move_cursor(uri, position);
    }

    fn move_cursor(&mut self, uri: &Uri, position: Position) {
        if let Some(linked) = self.buffers.get_mut(uri) {
            linked.cursor = Some(position);
            linked.has_new_cursor = true;
        }
    }

    /// Sends the visit to the games that have this map open. Returns `false` if none is running or starting.
    pub fn visit(&mut self, uri: &Uri, visit: Visit, position: TextPosition) -> bool {
        let Some(LinkedBuffer { map, .. }) = self.buffers.get(uri) else { return false };
        if let Some(pending_visit) = self.pending_visits.get_mut(map) {
            *pending_visit = (visit, position);
            return true;
        }
        send(&self.games, map, &LinkUpdate::Visit(visit, position));
        self.games.values().any(|game| game.map.as_ref() == Some(map))
    }

    pub fn expect_game(&mut self, map: MapId, visit: Visit, position: TextPosition) {
        if self.is_available() {
            self.pending_visits.insert(map, (visit, position));
        }
    }

    pub fn stop_expecting_game(&mut self, map: &MapId) {
        self.pending_visits.remove(map);
    }

    /// Handles an event from a game. Returns a position if the game asks the client to show it.
    pub fn on_event(&mut self, event: link::ServerEvent) -> Option<(Uri, TextPosition)> {
        match event {
            link::Event::Connected(peer) => {
                _ = self.games.insert(peer.id(), Game { peer, map: None, is_new: false })
            }
            link::Event::Received(id, FromGame::Opened(map)) => {
                let game = self.games.get_mut(&id)?;
                game.map = map;
                game.is_new = true;
            }
            link::Event::Received(id, FromGame::Show(position)) => {
                let map = self.games.get(&id)?.map.as_ref()?;
                let (uri, _) = self.buffers.iter().find(|(_, linked)| linked.map == *map)?;
                return Some((uri.clone(), position));
            }
            link::Event::Disconnected(id) => _ = self.games.remove(&id),
            link::Event::OtherVersion => transport::show_warning(OTHER_VERSION.into()),
        }
        None
    }

    /// Sends the games everything that has changed since the last call.
    pub fn send_updates(&mut self, buffers: &HashMap<Uri, Buffer>, client: &ClientCapabilities) {
        for (uri, linked) in &mut self.buffers {
            let Some(text) = buffers.get(uri).map(Buffer::text) else { continue };
            if linked.has_new_text {
                linked.compare_with_file(text);
            }
            for game in self.games.values().filter(|game| game.map.as_ref() == Some(&linked.map)) {
                let pending_visit = if game.is_new { self.pending_visits.remove(&linked.map) } else { None };
                let news = updates_for(game, linked, text, client, self.cursor_mode);
                for news in
                    news.into_iter().chain(pending_visit.map(|(visit, at)| LinkUpdate::Visit(visit, at)))
                {
                    game.peer.send(FromServer { map: linked.map.clone(), news });
                }
            }
            linked.has_new_text = false;
            linked.has_new_cursor = false;
        }
        for game in self.games.values_mut() {
            if let (true, Some(map)) = (game.is_new, &game.map) {
                // The buffer may have been closed while its game was starting.
                self.pending_visits.remove(map);
            }
            game.is_new = false;
        }
    }
}

fn updates_for(
    game: &Game,
    linked: &LinkedBuffer,
    text: &str,
    client: &ClientCapabilities,
    cursor_mode: CursorMode,
) -> Vec<LinkUpdate> {
    let needs_text = linked.has_new_text || game.is_new;
    if !needs_text && !linked.has_new_cursor {
        return Vec::new();
    }
    let cursor = linked.cursor.map(|position| {
        let lines = LineIndex::new(text, client.position_encoding);
        lines.text_position(lines.offset(position))
    });
    let mut news = Vec::new();
    if needs_text {
        let can_show_positions = client.has_show_document;
        let state = linked.text_to_send(text).map(|text| BufferState { text, cursor, can_show_positions });
        news.push(LinkUpdate::Buffer(state));
    }
    match cursor {
        Some(_) if !linked.has_new_cursor => {}
        Some(at) if cursor_mode == CursorMode::Follow => news.push(LinkUpdate::Visit(Visit::Follow, at)),
        Some(at) => news.push(LinkUpdate::Cursor(at)),
        None => {}
    }
    news
}

fn send(games: &HashMap<PeerId, Game>, map: &MapId, news: &LinkUpdate) {
    for game in games.values().filter(|game| game.map.as_ref() == Some(map)) {
        game.peer.send(FromServer { map: map.clone(), news: news.clone() });
    }
}
