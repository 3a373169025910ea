use std::io::{BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

struct Client {
    server: Running,
    messages: Receiver<Value>,
    project: Project,
    uri: String,
}

impl Client {
    fn with(text: &str) -> Self {
        let project = Project::new();
        let mut server = project
            .command(CUB3D)
            .arg("lsp")
            .env("RUST_LOG", "debug")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (mut output, (sender, messages)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            loop {
                match lsp_server::Message::read(&mut output) {
                    Ok(Some(message)) => _ = sender.send(serde_json::to_value(message).unwrap()),
                    Ok(None) => return,
                    Err(error) => _ = sender.send(json!({"unreadable": error.to_string()})),
                }
            }
        });
        let uri = url::Url::from_file_path(project.path("my lével.cub")).unwrap().into();
        let mut client = Self { server: Running(server), messages, project, uri };
        assert_eq!(client.ask("initialize", json!({"capabilities": {}}))["serverInfo"]["name"], "cub3d");
        client.tell(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": client.uri, "version": 1, "text": text}}),
        );
        client
    }

    fn send(&mut self, body: &str) {
        write!(self.server.0.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    fn next(&self, is_it: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.messages.recv_timeout(Duration::from_secs(30)).unwrap())
            .find(is_it)
            .unwrap()
    }

    /// The result, or else the error.
    fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri});
        self.send(&json!({"jsonrpc": "2.0", "id": 7, "method": method, "params": params}).to_string());
        let answer = self.next(|message| message["id"] == 7);
        answer.get("error").unwrap_or(&answer["result"]).clone()
    }

    fn at(&mut self, method: &str, line: u32, character: u32) -> Value {
        let position = json!({"line": line, "character": character});
        self.ask(
            &format!("textDocument/{method}"),
            json!({"position": position, "range": {"start": position, "end": position}, "context": {}}),
        )
    }

    fn diagnostics(&self) -> Value {
        self.next(|message| message["method"] == "textDocument/publishDiagnostics")["params"]["diagnostics"]
            .clone()
    }

    fn change(&mut self, change: Value) {
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": {"uri": self.uri, "version": 2}, "contentChanges": [change]}),
        );
    }
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

fn each(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}

#[test]
fn positions_count_utf16_units_both_ways() {
    let mut client = Client::with(&map("111111/1😀NS01/111111").replace('\n', "\r\n"));
    let found = client.diagnostics();
    assert_eq!(each(&found, "code"), ["unknown-cell", "multiple-spawns"]);
    assert_eq!(each(&found, "range"), [range(8, 1, 3), range(8, 4, 5)]);
    assert_eq!(found[1]["relatedInformation"][0]["location"]["range"], range(8, 3, 4));
    client.change(json!({"range": range(8, 4, 5), "text": "0"}));
    assert_eq!(each(&client.diagnostics(), "code"), ["unknown-cell"]);
    client.tell("textDocument/didClose", json!({"textDocument": {"uri": client.uri}}));
    assert_eq!(client.diagnostics(), json!([]));
}

#[test]
fn diagnostics_follow_a_texture_that_appears_changes_and_goes() {
    let client = Client::with(&map(ROOM).replace("north.xpm", "art/new.xpm"));
    let comes = |codes: &[&str]| while each(&client.diagnostics(), "code") != codes {};
    comes(&["missing-texture"]);
    client.project.write("art/new.xpm", xpm(1));
    comes(&[]);
    client.project.write("art/new.xpm", "no picture");
    comes(&["bad-texture"]);
    std::fs::remove_file(client.project.path("art/new.xpm")).unwrap();
    comes(&["missing-texture"]);
}

#[test]
fn actions_fix_one_fix_all_and_play() {
    let mut client = Client::with(&map(LEAKY).replace("0,0,64", "#000040"));
    let actions = client.at("codeAction", 8, 2);
    let titles = ["Fix leak: seal it with 1 wall", "Fix all: apply every safe fix", "Play from here"];
    assert_eq!(each(&actions, "title"), titles[..2 + usize::from(cfg!(feature = "window"))]);
    assert_eq!(
        actions[0]["edit"]["changes"][&client.uri],
        json!([{"range": range(8, 6, 7), "newText": "1"}])
    );
    assert_eq!(actions[1]["edit"]["changes"][&client.uri][0]["newText"], map(LEAKY));
    if cfg!(feature = "window") {
        // The game is really started, on that file and that cell, where the saved map has a wall.
        client.project.write("my lével.cub", map(&ROOM.replacen("1000", "1010", 1)));
        client.ask("workspace/executeCommand", actions[2]["command"].clone());
        let complaint = client.next(|message| message["method"] == "window/showMessage");
        assert!(complaint["params"]["message"].as_str().unwrap().contains("--at 9:3 is wall"));
    }
}

#[test]
fn hover_links_completion_and_tokens() {
    let mut client = Client::with(&map("111111/1ND121/111111").replace("EA east.xpm\n", "\n"));
    let mut hover = |line, character| {
        client.at("hover", line, character)["contents"]["value"].as_str().unwrap().to_owned()
    };
    assert!(
        hover(0, 0).contains("when you look north") && hover(0, 5).ends_with("north.xpm\nXPM, 1x1 pixels")
    );
    assert_eq!(
        [hover(8, 2), hover(8, 4)],
        ["door (x 2, y 1). The player can reach it.", "item (x 4, y 1). The player cannot reach it."]
    );

    let link = &client.at("documentLink", 0, 0)[0];
    assert!(link["range"] == range(0, 3, 12) && link["target"].as_str().unwrap().ends_with("/north.xpm"));

    client.project.write("art/a.png", "");
    assert_eq!(each(&client.at("completion", 3, 0), "label"), ["EA", "FT", "CT", "DO", "S", "R"]);
    assert!(
        ["art/", "east.xpm"]
            .iter()
            .all(|name| each(&client.at("completion", 0, 3), "label").contains(&json!(name)))
    );
    client.change(json!({"range": range(3, 0, 0), "text": "EA ./art/a"}));
    assert_eq!(
        client.at("completion", 3, 10)[0]["textEdit"],
        json!({"range": range(3, 9, 10), "newText": "a.png"})
    );
    assert_eq!(client.at("completion", 8, 0), json!([]));

    let tokens =
        json!([8, 0, 1, 4, 0, 0, 1, 1, 0, 0, 0, 1, 1, 5, 0, 0, 1, 1, 4, 0, 0, 1, 1, 1, 0, 0, 1, 1, 4, 0]);
    assert_eq!(client.at("semanticTokens/range", 8, 0)["data"], tokens);
}

#[test]
fn it_outlives_bad_messages_a_buffer_with_no_file_and_a_huge_map() {
    let mut client = Client::with(&map(LEAKY));
    client.send("{not json");
    assert!(
        client.next(|message| message["unreadable"].is_string())["unreadable"]
            .as_str()
            .unwrap()
            .contains("-32700")
    );
    write!(client.server.0.stdin.as_ref().unwrap(), "garbage\nContent-Length: 99999999999999\r\n\r\n")
        .unwrap();
    client.tell("textDocument/didChange", json!(5));
    assert_eq!(client.ask("textDocument/hover", json!({"position": "here"}))["code"], -32602);
    assert_eq!(client.ask("no/such", json!({}))["code"], -32601);
    assert_eq!(client.at("hover", u32::MAX, u32::MAX), Value::Null);

    client.change(json!({"text": "1".repeat(33 << 20)}));
    assert_eq!(each(&client.diagnostics(), "code"), ["too-large"]);
    client.tell(
        "textDocument/didOpen",
        json!({"textDocument": {"uri": "untitled:Untitled-1", "version": 1, "text": map(LEAKY)}}),
    );
    assert_eq!(each(&client.diagnostics(), "code"), ["leak"]);

    assert_eq!(client.ask("shutdown", json!({})), Value::Null);
    client.tell("exit", Value::Null);
    assert_eq!(client.server.0.wait().unwrap().code(), Some(0));
}

#[test]
fn a_change_that_is_not_unicode_still_counts_and_a_wild_id_is_answered() {
    let mut client = Client::with(&map(ROOM));
    assert_eq!(client.diagnostics(), json!([]));
    let change = json!({"method": "textDocument/didChange", "params": {
        "textDocument": {"uri": client.uri}, "contentChanges": [{"range": range(8, 1, 2), "text": "HERE"}]}});
    for (text, width) in [(r"\ud83d", 1), (r"\ud83d\ude00", 2)] {
        client.send(&change.to_string().replace("HERE", text));
        assert_eq!(each(&client.diagnostics(), "range"), [range(8, 1, 1 + width)]);
    }
    client.send(r#"{"id": 99999999999, "method": "shutdown"}"#);
    let answer = client.next(|message| message["unreadable"].is_string());
    assert!(answer["unreadable"].as_str().unwrap().contains("-32600"));
}
