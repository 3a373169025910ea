//! The server's end of the live link. It tells each game of the buffer that has the game's map.

use std::collections::HashMap;
use std::path::Path;

use crossbeam_channel::Sender;
use gen_lsp_types::{Position, Uri};

use super::buffer::Buffer;
use super::capabilities::ClientCapabilities;
use super::linked_buffer::LinkedBuffer;
use super::positions::LineIndex;
use super::{Event, parameters, transport};
use crate::cub::TextPosition;
use crate::link::{self, BufferState, Endpoint, FromGame, FromServer, MapId, News, Peer, PeerId, Visit};

/// The client sends this notification, which is our own, whenever its cursor moves.
pub const CURSOR_METHOD: &str = "cub3d/cursor";

const OTHER_VERSION: &str =
    "A running game is another version of cub3d, so it is not linked. Restart the older of the two.";

#[derive(Default)]
pub struct LiveLink {
    endpoint: Option<Endpoint>,
    games: HashMap<PeerId, Game>,
    buffers: HashMap<Uri, LinkedBuffer>,
    /// A game has been started on each of these maps, and makes this visit as soon as it is linked.
    first_visits: HashMap<MapId, (Visit, TextPosition)>,
    cursor_reports: CursorReports,
}

struct Game {
    peer: Peer<FromServer>,
    map: Option<MapId>,
    /// The game has opened its map, and has not been told of the buffer yet.
    is_new: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum CursorReports {
    /// The cursor is taken to be where the client last typed, or asked for a hover or for code actions.
    #[default]
    None,
    ToBeMarked,
    ToBeFollowed,
}

impl LiveLink {
    pub fn start(&mut self, event_sender: Sender<Event>) {
        let report = move |event| _ = event_sender.send(Event::Link(event));
        match link::private_folder().and_then(|folder| Endpoint::for_server(&folder, report)) {
            Ok(endpoint) => self.endpoint = Some(endpoint),
            Err(error) => transport::show_warning(format!("cub3d has no live link to its games: {error}")),
        }
    }

    pub fn is_available(&self) -> bool {
        self.endpoint.is_some()
    }

    pub fn open(&mut self, uri: &Uri, path: &Path) {
        self.buffers.insert(uri.clone(), LinkedBuffer::new(path));
    }

    pub fn take_edit(&mut self, uri: &Uri) {
        if let Some(linked) = self.buffers.get_mut(uri) {
            linked.has_new_text = true;
        }
    }

    pub fn take_save(&mut self, uri: &Uri, text: &str) {
        if let Some(linked) = self.buffers.get_mut(uri) {
            linked.take_save(text);
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(closed) = self.buffers.remove(uri) else { return };
        // The same file may still be open by another path.
        match self.buffers.values_mut().find(|linked| linked.map == closed.map) {
            Some(other) => other.has_new_text = true,
            None => send(&self.games, &closed.map, &News::Buffer(None)),
        }
    }

    pub fn guess_cursor(&mut self, uri: &Uri, position: Position) {
        if self.cursor_reports == CursorReports::None {
            self.move_cursor(uri, position);
        }
    }

    pub fn take_cursor(&mut self, report: &parameters::Cursor) {
        self.cursor_reports =
            if report.follow { CursorReports::ToBeFollowed } else { CursorReports::ToBeMarked };
        self.move_cursor(&report.text_document.uri, report.position.into());
    }

    fn move_cursor(&mut self, uri: &Uri, position: Position) {
        if let Some(linked) = self.buffers.get_mut(uri) {
            linked.cursor = Some(position);
            linked.has_new_cursor = true;
        }
    }

    /// Gives false if no game has the buffer's map, and none is about to.
    pub fn visit(&mut self, uri: &Uri, visit: Visit, position: TextPosition) -> bool {
        let Some(LinkedBuffer { map, .. }) = self.buffers.get(uri) else { return false };
        if let Some(first_visit) = self.first_visits.get_mut(map) {
            *first_visit = (visit, position);
            return true;
        }
        send(&self.games, map, &News::Visit(visit, position));
        self.games.values().any(|game| game.map.as_ref() == Some(map))
    }

    pub fn expect_game(&mut self, map: MapId, visit: Visit, position: TextPosition) {
        if self.is_available() {
            self.first_visits.insert(map, (visit, position));
        }
    }

    pub fn stop_expecting_game(&mut self, map: &MapId) {
        self.first_visits.remove(map);
    }

    /// Gives the position that a game wants the client to show, if that is what has happened.
    pub fn take_event(&mut self, event: link::ServerEvent) -> Option<(Uri, TextPosition)> {
        match event {
            link::Event::Joined(peer) => {
                _ = self.games.insert(peer.id(), Game { peer, map: None, is_new: false })
            }
            link::Event::Said(id, FromGame::Opened(map)) => {
                let game = self.games.get_mut(&id)?;
                game.map = map;
                game.is_new = true;
            }
            link::Event::Said(id, FromGame::Show(position)) => {
                let map = self.games.get(&id)?.map.as_ref()?;
                let (uri, _) = self.buffers.iter().find(|(_, linked)| linked.map == *map)?;
                return Some((uri.clone(), position));
            }
            link::Event::Left(id) => _ = self.games.remove(&id),
            link::Event::OtherVersion => transport::show_warning(OTHER_VERSION.into()),
        }
        None
    }

    /// Tells the games of all that has changed since the last call.
    pub fn send_news(&mut self, buffers: &HashMap<Uri, Buffer>, client: &ClientCapabilities) {
        for (uri, linked) in &mut self.buffers {
            let Some(text) = buffers.get(uri).map(Buffer::text) else { continue };
            if linked.has_new_text {
                linked.compare_with_file(text);
            }
            for game in self.games.values().filter(|game| game.map.as_ref() == Some(&linked.map)) {
                let first_visit = if game.is_new { self.first_visits.remove(&linked.map) } else { None };
                let news = news_for(game, linked, text, client, self.cursor_reports);
                for news in news.into_iter().chain(first_visit.map(|(visit, at)| News::Visit(visit, at))) {
                    game.peer.send(FromServer { map: linked.map.clone(), news });
                }
            }
            linked.has_new_text = false;
            linked.has_new_cursor = false;
        }
        for game in self.games.values_mut() {
            if let (true, Some(map)) = (game.is_new, &game.map) {
                // The buffer may have been closed while its game was starting.
                self.first_visits.remove(map);
            }
            game.is_new = false;
        }
    }
}

fn news_for(
    game: &Game,
    linked: &LinkedBuffer,
    text: &str,
    client: &ClientCapabilities,
    cursor_reports: CursorReports,
) -> Vec<News> {
    let needs_the_text = linked.has_new_text || game.is_new;
    if !needs_the_text && !linked.has_new_cursor {
        return Vec::new();
    }
    let cursor = linked.cursor.map(|position| {
        let lines = LineIndex::new(text, client.position_encoding);
        lines.text_position(lines.offset(position))
    });
    let mut news = Vec::new();
    if needs_the_text {
        let can_show_positions = client.has_show_document;
        let state = linked.text_to_send(text).map(|text| BufferState { text, cursor, can_show_positions });
        news.push(News::Buffer(state));
    }
    match cursor {
        Some(_) if !linked.has_new_cursor => {}
        Some(at) if cursor_reports == CursorReports::ToBeFollowed => {
            news.push(News::Visit(Visit::Follow, at))
        }
        Some(at) => news.push(News::Cursor(at)),
        None => {}
    }
    news
}

fn send(games: &HashMap<PeerId, Game>, map: &MapId, news: &News) {
    for game in games.values().filter(|game| game.map.as_ref() == Some(map)) {
        game.peer.send(FromServer { map: map.clone(), news: news.clone() });
    }
}
