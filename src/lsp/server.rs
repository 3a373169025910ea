//! The protocol's life cycle, and which request goes where.

use std::collections::HashMap;

use anyhow::{Context as _, Result};
use crossbeam_channel::{Receiver, Sender};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::buffer::{Buffer, Change, Context, Index};
use super::transport::{Event, send, send_raw};
use super::{actions, completion, diagnostics, hover, play, tokens};
use crate::check::Options;
use crate::files::{self, Loader, Watch, Woken};

#[derive(PartialEq)]
enum State {
    New,
    Running,
    ShutDown,
}

pub struct Server {
    state: State,
    loader: Loader,
    buffers: HashMap<String, Buffer>,
    watch: Watch,
    events: Sender<Event>,
}

fn field<T: DeserializeOwned>(params: &Value, pointer: &str) -> Result<T> {
    T::deserialize(params.pointer(pointer).unwrap_or(&Value::Null)).with_context(|| format!("bad {pointer}"))
}

impl Server {
    pub fn new(options: Options, events: Sender<Event>) -> Self {
        Self {
            state: State::New,
            loader: Loader::for_checking(options),
            buffers: HashMap::new(),
            watch: Watch::new(),
            events,
        }
    }

    /// Gives whether the client shut it down before the end.
    pub fn run(mut self, events: &Receiver<Event>) -> bool {
        loop {
            match self.watch.wait(events, None) {
                Woken::Message(Event::Message(Message::Request(request))) => {
                    // So that an answer never comes before the diagnostics of the text that it is about.
                    self.publish();
                    send(self.respond(request));
                }
                Woken::Message(Event::Message(Message::Notification(Notification { method, params })))
                    if method != "exit" =>
                {
                    if let Err(error) = self.note(&method, &params) {
                        log::warn!("{method:?} is ignored: {error:#}");
                    }
                }
                Woken::Message(Event::Message(Message::Notification(_)) | Event::End) | Woken::Closed => {
                    self.publish();
                    return self.state == State::ShutDown;
                }
                Woken::Message(Event::Malformed(error)) => send_raw(&error),
                Woken::Message(Event::Complaint(text)) => {
                    send(Notification::new("window/showMessage".into(), json!({"type": 2, "message": text})));
                }
                Woken::Change(files::Change::Settled) => {
                    self.buffers.values_mut().for_each(|buffer| buffer.look_at_textures(&self.loader))
                }
                _ => {}
            }
            // While typing outruns the checks, only the newest text is checked.
            if events.is_empty() {
                self.publish();
            }
        }
    }

    fn publish(&mut self) {
        for (uri, buffer) in self.buffers.iter_mut().filter(|(_, buffer)| !buffer.is_published) {
            buffer.is_published = true;
            let level = buffer.level(&self.loader);
            diagnostics::publish(uri, buffer.version, Some(&level));
        }
        self.watch.set(self.buffers.values().flat_map(|buffer| buffer.paths.iter().cloned()));
        if let Some(trouble) = self.watch.take_trouble() {
            log::warn!("{trouble}");
        }
    }

    fn note(&mut self, method: &str, params: &Value) -> Result<()> {
        let uri = || field::<String>(params, "/textDocument/uri");
        match method {
            _ if self.state != State::Running => return Ok(()),
            "textDocument/didOpen" => {
                _ = self.buffers.insert(uri()?, Buffer::new(&uri()?, field(params, "/textDocument/text")?))
            }
            "textDocument/didChange" => {
                let buffer = self.buffers.get_mut(&uri()?).context("the document is not open")?;
                field::<Vec<Change>>(params, "/contentChanges")?
                    .into_iter()
                    .for_each(|change| buffer.change(change));
            }
            "textDocument/didClose" => {
                self.buffers.remove(&uri()?);
                diagnostics::publish(&uri()?, None, None);
            }
            _ => return Ok(()),
        }
        if let Some(buffer) = self.buffers.get_mut(&uri()?) {
            buffer.version = params["textDocument"]["version"].as_i64();
        }
        Ok(())
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> Response {
        let refuse =
            |code: ErrorCode, message: &str| Response::new_err(id.clone(), code as i32, message.into());
        let result = match (&self.state, method.as_str()) {
            (State::New, "initialize") => {
                self.state = State::Running;
                Ok(capabilities())
            }
            (State::New, _) => return refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first"),
            (State::ShutDown, _) | (_, "initialize") => {
                return refuse(ErrorCode::InvalidRequest, "it is too late for that");
            }
            (_, "shutdown") => {
                self.state = State::ShutDown;
                self.buffers.clear();
                Ok(Value::Null)
            }
            (_, "workspace/executeCommand") => self.play(&params),
            (_, "textDocument/hover") => {
                self.about(&params, |text| Ok(hover::hover(text, field(&params, "/position")?)))
            }
            (_, "textDocument/documentLink") => self.about(&params, |text| Ok(hover::links(text))),
            (_, "textDocument/completion") => {
                self.about(&params, |text| Ok(completion::complete(text, field(&params, "/position")?)))
            }
            (_, "textDocument/codeAction") => self.about(&params, |text| {
                Ok(actions::actions(text, field(&params, "/range")?, field(&params, "/context/only")?))
            }),
            (_, "textDocument/semanticTokens/full" | "textDocument/semanticTokens/range") => {
                self.about(&params, |text| Ok(tokens::tokens(text, field(&params, "/range")?)))
            }
            _ => return refuse(ErrorCode::MethodNotFound, "cub3d does not have that method"),
        };
        match result {
            Ok(result) => Response::new_ok(id, result),
            Err(error) => refuse(ErrorCode::InvalidParams, &format!("{error:#}")),
        }
    }

    /// Null for a document that is not open.
    fn about(&mut self, params: &Value, answer: impl FnOnce(&Context) -> Result<Value>) -> Result<Value> {
        let uri: String = field(params, "/textDocument/uri")?;
        let Some(buffer) = self.buffers.get_mut(&uri) else { return Ok(Value::Null) };
        let level = buffer.level(&self.loader);
        answer(&Context {
            uri: &uri,
            source: &buffer.source,
            level: &level,
            index: Index::new(&level.map.text),
            loader: &self.loader,
        })
    }

    fn play(&mut self, params: &Value) -> Result<Value> {
        anyhow::ensure!(
            play::IS_BUILT && params["command"] == play::COMMAND,
            "cub3d does not have that command"
        );
        let (uri, line, column): (String, usize, usize) = field(params, "/arguments")?;
        let buffer = self.buffers.get(&uri).context("the document is not open")?;
        let path = buffer.source.path().context("the buffer has no file")?;
        play::start(path, crate::cub::Place { line, column }, &self.loader.options, self.events.clone())?;
        Ok(Value::Null)
    }
}

fn capabilities() -> Value {
    let mut capabilities = json!({
        "textDocumentSync": {"openClose": true, "change": 2},
        "hoverProvider": true,
        "documentLinkProvider": {},
        "completionProvider": {"triggerCharacters": ["/"]},
        "codeActionProvider": {"codeActionKinds": actions::KINDS},
        "semanticTokensProvider": {"legend": {"tokenTypes": tokens::TYPES, "tokenModifiers": []}, "full": true, "range": true},
    });
    if play::IS_BUILT {
        capabilities["executeCommandProvider"] = json!({"commands": [play::COMMAND]});
    }
    json!({"capabilities": capabilities, "serverInfo": {"name": "cub3d", "version": env!("CARGO_PKG_VERSION")}})
}
