//! The server's end of the live link. The test plays the game, and so pins the messages of version 1.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use serde_json::{Value, json};

use super::client::*;
use crate::support::*;

const GREETING: &[u8] = b"cub3d link 1\n";

struct Game(UnixStream);

impl Game {
    fn connect(client: &Client, greeting: &[u8]) -> Self {
        let mut sockets = std::fs::read_dir(client.project.path("state/cub3d-link")).unwrap();
        let mut stream = UnixStream::connect(sockets.next().unwrap().unwrap().path()).unwrap();
        // This only ends a test that has failed.
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        stream.write_all(greeting).unwrap();
        let mut answer = [0; GREETING.len()];
        stream.read_exact(&mut answer).unwrap();
        assert_eq!(answer, GREETING);
        Self(stream)
    }

    fn playing(client: &Client, name: &str) -> Self {
        let mut game = Self::connect(client, GREETING);
        game.say(&json!({"Opened": client.project.path("").canonicalize().unwrap().join(name)}));
        game
    }

    fn say(&mut self, message: &Value) {
        let body = message.to_string();
        self.0.write_all(&[&(body.len() as u32).to_le_bytes(), body.as_bytes()].concat()).unwrap();
    }

    fn next_news(&mut self) -> Value {
        let mut length = [0; 4];
        self.0.read_exact(&mut length).unwrap();
        let mut body = vec![0; u32::from_le_bytes(length) as usize];
        self.0.read_exact(&mut body).unwrap();
        serde_json::from_slice::<Value>(&body).unwrap()["news"].take()
    }

    fn next_text(&mut self) -> Value {
        self.next_news()["Buffer"]["text"].take()
    }
}

fn editing_saved_room() -> Client {
    let mut client = Client::start(&[]);
    client.project.write("a.cub", map(ROOM));
    client.uri = uri_of(&client.project.path("a.cub"));
    client.initialize(json!({"capabilities": {"window": {"showDocument": {"support": true}}}}));
    client.open(&map(ROOM));
    client
}

fn saved(rows: &str) -> Value {
    json!({"current": map(rows), "before_edits": null})
}

fn unsaved(rows: &str, rows_before: &str) -> Value {
    json!({"current": map(rows), "before_edits": map(rows_before)})
}

#[test]
fn each_game_hears_of_its_own_maps_buffer_until_it_closes() {
    let mut client = editing_saved_room();
    let mut games = [Game::playing(&client, "a.cub"), Game::playing(&client, "a.cub")];
    let mut game_on_another_map = Game::playing(&client, "b.cub");
    assert_eq!(games.each_mut().map(Game::next_text), [saved(ROOM), saved(ROOM)]);
    client.change(json!({"text": map(LEAKY)}));
    assert_eq!(games.each_mut().map(Game::next_text), [unsaved(LEAKY, ROOM), unsaved(LEAKY, ROOM)]);
    client.notify("textDocument/didClose", json!({"textDocument": {"uri": client.uri}}));
    assert_eq!(games[0].next_news(), json!({"Buffer": null}));

    client.uri = uri_of(&client.project.path("b.cub"));
    client.open("new");
    assert_eq!(game_on_another_map.next_text(), json!({"current": "new", "before_edits": ""}));
}

#[test]
fn a_buffer_is_unsaved_by_its_own_edits_and_not_by_a_change_of_the_file() {
    const OTHER: &str = "111/1N1/111";
    let mut client = editing_saved_room();
    assert_eq!(Game::playing(&client, "a.cub").next_text(), saved(ROOM));
    client.project.write("a.cub", map(OTHER).replace('\n', "\r\n"));
    let mut game = Game::playing(&client, "a.cub");
    assert_eq!(game.next_text(), saved(ROOM));
    client.change(json!({"text": map(LEAKY)}));
    assert_eq!(game.next_text(), unsaved(LEAKY, ROOM));
    client.change(json!({"text": map(OTHER)}));
    assert_eq!(game.next_text(), saved(OTHER));

    client.change(json!({"text": map(LEAKY)}));
    assert_eq!(game.next_text()["current"], map(LEAKY));
    client.project.write("a.cub", map(LEAKY));
    client.notify("textDocument/didSave", json!({"textDocument": {"uri": client.uri}}));
    assert_eq!(game.next_text(), saved(LEAKY));
}

#[test]
fn the_cursor_is_guessed_until_the_client_reports_it() {
    let mut client = editing_saved_room();
    let mut game = Game::playing(&client, "a.cub");
    game.next_text();
    client.request_at("codeAction", 8, 2);
    assert_eq!(game.next_news(), json!({"Cursor": {"line": 9, "column": 3}}));

    let report =
        json!({"textDocument": {"uri": client.uri}, "position": {"line": 9, "character": 1}, "follow": true});
    client.notify("cub3d/cursor", report);
    assert_eq!(game.next_news(), json!({"Visit": ["Follow", {"line": 10, "column": 2}]}));
    client.request_at("hover", 8, 2);
    client.change(json!({"range": range(8, 1, 2), "text": "2"}));
    assert_eq!(game.next_news()["Buffer"]["cursor"], json!({"line": 10, "column": 2}));
}

#[test]
#[cfg(feature = "window")]
fn a_command_goes_to_the_running_game() {
    let mut client = editing_saved_room();
    let mut game = Game::playing(&client, "a.cub");
    game.next_text();
    for (command, visit) in [("cub3d.play", "Play"), ("cub3d.look", "Look"), ("cub3d.edit", "Edit")] {
        client.request(
            "workspace/executeCommand",
            json!({"command": command, "arguments": [client.uri, 9, 3]}),
        );
        assert_eq!(game.next_news(), json!({"Visit": [visit, {"line": 9, "column": 3}]}));
    }
}

#[test]
fn a_game_moves_the_cursor_in_the_clients_own_units() {
    let mut client = editing_saved_room();
    client.change(json!({"text": "1😀1\n"}));
    client.request_at("documentLink", 0, 0);
    let mut game = Game::playing(&client, "a.cub");
    game.say(&json!({"Show": {"line": 1, "column": 3}}));
    let expected = json!({"uri": client.uri, "takeFocus": true, "selection": range(0, 3, 3)});
    assert_eq!(client.next_parameters_of("window/showDocument"), expected);
    game.say(&json!({"Show": {"line": u64::MAX, "column": 0}}));
    assert_eq!(client.next_parameters_of("window/showDocument")["selection"], range(1, 0, 0));
}

#[test]
fn of_the_clients_that_do_not_offer_to_move_their_cursor_only_helix_is_asked() {
    for (name, is_asked) in [("helix", true), ("other", false)] {
        let mut client = Client::start(&[]);
        client.uri = uri_of(&client.project.path("a.cub"));
        client.initialize(json!({"clientInfo": {"name": name}}));
        client.open("");
        assert_eq!(Game::playing(&client, "a.cub").next_news()["Buffer"]["can_show_positions"], is_asked);
    }
}

#[test]
fn the_server_goes_on_past_a_stalled_game_and_one_of_another_version() {
    let mut client = editing_saved_room();
    let mut stalled_game = Game::playing(&client, "a.cub");
    stalled_game.next_text();
    Game::connect(&client, b"cub3d link 0\n");
    assert!(client.next_shown_message().contains("different version"));
    for _ in 0..3 {
        client.change(json!({"text": format!("{}# {}", map(ROOM), "long ".repeat(100_000))}));
        assert!(client.hover_text(0, 0).starts_with("NO"));
    }
    client.request("shutdown", json!({}));
    client.notify("exit", json!({}));
    assert!(client.wait_for_exit().success());
    assert_eq!(std::fs::read_dir(client.project.path("state/cub3d-link")).unwrap().count(), 0);
}
