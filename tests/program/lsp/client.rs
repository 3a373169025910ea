//! A text editor's side of the language server protocol.

use std::io::{BufReader, Write};
use std::path::Path;
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

/// The name has a space and an accent, and goes into the URI unescaped, as it does with some real clients.
pub const MAP_NAME: &str = "my [lével].cub";
const REQUEST_ID: i32 = 7;

pub struct Client {
    server: Running,
    messages: Receiver<Value>,
    pub project: Project,
    pub uri: String,
}

pub fn uri_of(path: &Path) -> String {
    format!("file://{}", path.display())
}

/// What a present-day editor says that it can do.
pub fn modern_capabilities() -> Value {
    json!({"textDocument": {
        "publishDiagnostics": {"relatedInformation": true, "versionSupport": true},
        "codeAction": {"isPreferredSupport": true},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "completion": {"completionItemKind": {"valueSet": [14, 17, 19]}},
        "semanticTokens": {},
    }})
}

impl Client {
    /// A present-day editor that has this text open.
    pub fn editing(text: &str) -> Self {
        Self::editing_with(text, modern_capabilities())
    }

    pub fn editing_with(text: &str, capabilities: Value) -> Self {
        let mut client = Self::start(&[]);
        client.initialize(json!({"capabilities": capabilities}));
        client.open(text);
        client
    }

    pub fn start(flags: &[&str]) -> Self {
        let project = Project::new();
        let mut command = project.command(CUB3D);
        command.arg("lsp").args(flags);
        Self::start_command(command, project)
    }

    pub fn start_command(mut command: Command, project: Project) -> Self {
        // The log is on, to show that it stays out of the protocol's output.
        command.env("RUST_LOG", "debug").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = command.spawn().unwrap();
        let output = server.stdout.take().unwrap();
        let (sender, messages) = channel();
        std::thread::spawn(move || forward_messages(output, &sender));
        let uri = uri_of(&project.path(MAP_NAME));
        Self { server: Running(server), messages, project, uri }
    }

    /// Returns the server's capabilities.
    pub fn initialize(&mut self, parameters: Value) -> Value {
        let result = self.request("initialize", parameters);
        assert_eq!(result["serverInfo"]["name"], "cub3d");
        result["capabilities"].clone()
    }

    pub fn open(&mut self, text: &str) {
        self.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": self.uri, "languageId": "cub", "version": 1, "text": text}}),
        );
    }

    pub fn change(&mut self, change: Value) {
        let document = json!({"uri": self.uri, "version": 2});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": [change]}));
    }

    pub fn send_bytes(&mut self, bytes: &str) {
        self.server.0.stdin.as_ref().unwrap().write_all(bytes.as_bytes()).unwrap();
    }

    pub fn send_body(&mut self, body: &str) {
        self.send_bytes(&format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    }

    pub fn notify(&mut self, method: &str, parameters: Value) {
        self.send_body(&json!({"jsonrpc": "2.0", "method": method, "params": parameters}).to_string());
    }

    pub fn send_request(&mut self, method: &str, mut parameters: Value) {
        parameters["textDocument"] = json!({"uri": self.uri});
        let request = json!({"jsonrpc": "2.0", "id": REQUEST_ID, "method": method, "params": parameters});
        self.send_body(&request.to_string());
    }

    /// Returns the result, or else the error.
    pub fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.send_request(method, parameters);
        let response =
            self.next_message(|message| message["id"] == REQUEST_ID && message["method"].is_null());
        response.get("error").unwrap_or(&response["result"]).clone()
    }

    pub fn request_at(&mut self, method: &str, line: u64, character: u64) -> Value {
        let position = json!({"line": line, "character": character});
        let parameters = json!({
            "position": position,
            "range": {"start": position, "end": position},
            "context": {"diagnostics": []},
        });
        self.request(&format!("textDocument/{method}"), parameters)
    }

    pub fn hover_text(&mut self, line: u64, character: u64) -> String {
        self.request_at("hover", line, character)["contents"]["value"].as_str().unwrap().to_owned()
    }

    /// Each token is written as its column, its length and its type, as in `3+9 string`.
    pub fn tokens_of_line(&mut self, line: u64) -> Vec<String> {
        const TYPES: [&str; 6] = ["keyword", "string", "number", "comment", "type", "function"];
        let data = self.request_at("semanticTokens/range", line, 0)["data"].take();
        let numbers: Vec<usize> = serde_json::from_value(data).unwrap();
        let mut column = 0;
        let mut tokens = Vec::new();
        for &[_, column_step, length, type_index, _] in numbers.as_chunks().0 {
            column += column_step;
            tokens.push(format!("{column}+{length} {}", TYPES[type_index]));
        }
        tokens
    }

    /// Skips the messages that are not wanted. The timeout only ends a test that has failed.
    pub fn next_message(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(Duration::from_secs(30)).unwrap();
            if is_wanted(&message) {
                return message;
            }
        }
    }

    pub fn next_parameters_of(&self, method: &str) -> Value {
        self.next_message(|message| message["method"] == method)["params"].clone()
    }

    pub fn next_diagnostics(&self) -> Value {
        self.next_parameters_of("textDocument/publishDiagnostics")["diagnostics"].clone()
    }

    pub fn wait_for_diagnostics(&self, codes: &[&str]) {
        while field_of_each(&self.next_diagnostics(), "code") != codes {}
    }

    #[cfg(any(unix, feature = "window"))]
    pub fn next_shown_message(&self) -> String {
        self.next_parameters_of("window/showMessage")["message"].as_str().unwrap().to_owned()
    }

    /// The text of the next message that `lsp_server` cannot read, such as an error with a null id.
    pub fn next_unreadable_message(&self) -> String {
        self.next_message(|message| message["unreadable"].is_string())["unreadable"].to_string()
    }

    /// The server's input stays open meanwhile.
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        eventually(|| self.server.0.try_wait().unwrap().is_some());
        self.server.0.wait().unwrap()
    }
}

fn forward_messages(output: ChildStdout, sender: &Sender<Value>) {
    let mut output = BufReader::new(output);
    loop {
        let message = match lsp_server::Message::read(&mut output) {
            Ok(Some(message)) => serde_json::to_value(message).unwrap(),
            Ok(None) => return,
            Err(error) => json!({"unreadable": error.to_string()}),
        };
        _ = sender.send(message);
    }
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

pub fn field_of_each(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
}
