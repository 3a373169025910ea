//! Carries the live link's messages between the app and the language servers. Nothing here blocks.

use std::collections::HashMap;
use std::path::PathBuf;

use crossbeam_channel::Receiver;

use crate::app::App;
use crate::app::{LinkUpdate, PeerId};
use crate::platform::link::{self, Endpoint, Event, FromGame, GameEvent, MapId, Peer};

const OTHER_VERSION: &str =
    "A text editor runs another version of cub3d, so it is not linked. Restart the older of the two.";

pub struct GameLink {
    /// `None` if the link could not be set up. The game runs without it.
    _endpoint: Option<Endpoint>,
    events: Receiver<GameEvent>,
    servers: HashMap<PeerId, Peer<FromGame>>,
    /// The file that was last reported to the servers, and its id.
    file: Option<PathBuf>,
    map: Option<MapId>,
}

impl GameLink {
    /// The link's threads call `wake` when there is something to exchange.
    pub fn start(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (event_sender, events) = crossbeam_channel::unbounded();
        let report = move |event| {
            if event_sender.send(event).is_ok() {
                wake();
            }
        };
        let endpoint = link::private_folder().and_then(|folder| Endpoint::for_game(&folder, report));
        if let Err(error) = &endpoint {
            log::warn!("Cannot start the live link to text editors: {error}");
        }
        Self { _endpoint: endpoint.ok(), events, servers: HashMap::new(), file: None, map: None }
    }

    pub fn exchange(&mut self, app: &mut App) {
        if self.file.as_deref() != app.workspace().file() {
            self.file = app.workspace().file().map(PathBuf::from);
            self.map = self.file.as_deref().map(MapId::of);
            for server in self.servers.values() {
                server.send(FromGame::Opened(self.map.clone()));
            }
        }
        // Take only the events that are already queued, so that a flood cannot delay the next frame.
        for _ in 0..self.events.len() {
            if let Ok(event) = self.events.try_recv() {
                self.take_event(event, app);
            }
        }
        for (id, position) in app.take_positions_to_show() {
            if let Some(server) = self.servers.get(&id) {
                server.send(FromGame::Show(position));
            }
        }
    }

    fn take_event(&mut self, event: GameEvent, app: &mut App) {
        match event {
            Event::Connected(server) => {
                server.send(FromGame::Opened(self.map.clone()));
                self.servers.insert(server.id(), server);
            }
            Event::Received(id, message) if self.map.as_ref() == Some(&message.map) => {
                app.on_link_update(id, message.news);
            }
            Event::Received(..) => {}
            Event::Disconnected(id) => {
                self.servers.remove(&id);
                app.on_link_update(id, LinkUpdate::Buffer(None));
            }
            Event::OtherVersion => app.warn_about_the_link(OTHER_VERSION),
        }
    }
}
