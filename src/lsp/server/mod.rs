//! The main loop: the LSP life cycle, the open buffers, and message dispatch.

mod games;
mod initialize;

use std::collections::HashMap;

use crossbeam_channel::{Receiver, Sender};
use gen_lsp_types::{
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, DidSaveTextDocumentParams, ExecuteCommandParams,
    LspNotificationMethod, LspRequestMethod, TextDocumentIdentifier, TextDocumentPositionParams, Uri,
    VersionedTextDocumentIdentifier,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response, ResponseError};
use serde_json::Value;

use super::buffer::{Buffer, ContentChange};
use super::capabilities::ClientCapabilities;
use super::event::Event;
use super::live_link::{CURSOR_METHOD, LiveLink};
use super::play::{self, Launcher};
use super::project_files::ProjectErrors;
use super::requests::{self, RequestResult, document_not_open, error, parse, success};
use super::workspace_folders::WorkspaceFolders;
use super::{client_process, diagnostics, transport};
use crate::check::Options;
use crate::platform::files::{Change, Watch, Woken};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Uninitialized,
    Running,
    ShutDown,
}

pub struct Server {
    phase: Phase,
    options: Options,
    client: ClientCapabilities,
    workspace_folders: WorkspaceFolders,
    buffers: HashMap<Uri, Buffer>,
    project_errors: ProjectErrors,
    watch: Watch,
    launcher: Launcher,
    link: LiveLink,
    event_sender: Sender<Event>,
    sent_request_count: i32,
}

impl Server {
    pub fn new(options: Options, event_sender: Sender<Event>) -> Self {
        Self {
            phase: Phase::Uninitialized,
            launcher: Launcher::new(&options, event_sender.clone()),
            link: LiveLink::default(),
            options,
            client: ClientCapabilities::default(),
            workspace_folders: WorkspaceFolders::default(),
            buffers: HashMap::new(),
            project_errors: ProjectErrors::default(),
            watch: Watch::new(),
            event_sender,
            sent_request_count: 0,
        }
    }

    /// Runs until the client exits. Returns the last phase.
    pub fn run(mut self, events: &Receiver<Event>) -> Phase {
        loop {
            let Some(event) = events.try_recv().ok().or_else(|| self.check_and_wait(events)) else {
                continue;
            };
            match event {
                Event::Message(Message::Request(request)) => self.handle_request(request),
                Event::Message(Message::Notification(notification)) => {
                    if notification.method == LspNotificationMethod::Exit.as_str() {
                        break;
                    }
                    if let Err(error) = self.handle_notification(&notification) {
                        log::warn!("Ignoring {:?}: {}", notification.method, error.message);
                    }
                }
                Event::Message(Message::Response(_)) => {}
                Event::MalformedMessage(malformed) => malformed.respond(),
                Event::Link(event) => self.on_link_event(event),
                Event::GameEnded(map, failure) => self.on_game_exit(&map, failure),
                Event::ClientGone => break,
            }
        }
        self.publish_diagnostics();
        self.phase
    }

    /// Checks the buffers, and sleeps until an event comes or a watched file changes.
    ///
    /// It is called only when no event is waiting, so that fast typing skips the older texts.
    fn check_and_wait(&mut self, events: &Receiver<Event>) -> Option<Event> {
        self.publish_diagnostics();
        match self.watch.wait(events, None) {
            Woken::Message(event) => return Some(event),
            Woken::Closed => return Some(Event::ClientGone),
            Woken::Change(Change::Settled) => self.buffers.values_mut().for_each(Buffer::compare_with_disk),
            Woken::Change(Change::Fresh) | Woken::Timeout => {}
        }
        None
    }

    fn publish_diagnostics(&mut self) {
        // Games check the text themselves, so send it before our own check.
        self.link.send_updates(&self.buffers, &self.client);
        let mut watched_paths = Vec::new();
        for buffer in self.buffers.values_mut() {
            if !buffer.is_checked() {
                diagnostics::publish(&buffer.snapshot(&self.client));
            }
            watched_paths.extend(buffer.watched_paths());
        }
        let broken_files = self.buffers.values().filter_map(Buffer::broken_project_file).collect();
        self.project_errors.show(broken_files, &self.client);
        self.watch.set(watched_paths);
        if let Some(trouble) = self.watch.take_trouble() {
            log::warn!("{trouble}");
        }
    }

    fn handle_notification(&mut self, notification: &Notification) -> Result<(), ResponseError> {
        if self.phase != Phase::Running {
            return Ok(());
        }
        match notification.method.as_str().into() {
            LspNotificationMethod::TextDocumentDidOpen => {
                let DidOpenTextDocumentParams { text_document } = parse(&notification.params)?;
                let uri = text_document.uri.clone();
                let buffer = Buffer::new(text_document, &self.options, &self.workspace_folders);
                if let Some(path) = buffer.path() {
                    self.link.open(&uri, path);
                }
                self.buffers.insert(uri, buffer);
            }
            LspNotificationMethod::TextDocumentDidChange => self.on_change(&notification.params)?,
            LspNotificationMethod::TextDocumentDidSave => {
                let DidSaveTextDocumentParams { text_document, .. } = parse(&notification.params)?;
                let buffer = self.buffers.get(&text_document.uri).ok_or_else(document_not_open)?;
                self.link.on_save(&text_document.uri, buffer.text());
            }
            LspNotificationMethod::TextDocumentDidClose => {
                let DidCloseTextDocumentParams { text_document } = parse(&notification.params)?;
                self.buffers.remove(&text_document.uri);
                self.link.close(&text_document.uri);
                diagnostics::clear(text_document.uri);
            }
            LspNotificationMethod::WorkspaceDidChangeWorkspaceFolders => {
                self.workspace_folders.change(&notification.params["event"]);
                for buffer in self.buffers.values_mut() {
                    buffer.choose_working_folder(&self.workspace_folders);
                }
            }
            _ if notification.method == CURSOR_METHOD => {
                let TextDocumentPositionParams { text_document, position } = parse(&notification.params)?;
                self.link.on_cursor(&text_document.uri, position, notification.params["follow"] == true);
            }
            // LSP allows ignoring the others. A cancellation would save nothing, since the check is the slow part.
            _ => {}
        }
        Ok(())
    }

    fn on_change(&mut self, parameters: &Value) -> Result<(), ResponseError> {
        let document: VersionedTextDocumentIdentifier = parse(&parameters["textDocument"])?;
        let changes: Vec<ContentChange> = parse(&parameters["contentChanges"])?;
        let uri = &document.text_document_identifier.uri;
        let buffer = self.buffers.get_mut(uri).ok_or_else(document_not_open)?;
        if let Some(range) = changes.last().and_then(|change| change.range) {
            self.link.guess_cursor(uri, range.start);
        }
        buffer.edit(changes, document.version, self.client.position_encoding);
        self.link.on_edit(uri);
        Ok(())
    }

    fn handle_request(&mut self, request: Request) {
        // Diagnostics for a text must be sent before any response about that text.
        self.publish_diagnostics();
        let response_result = self.dispatch(&request);
        transport::send(Response { id: request.id, response_result });
    }

    fn dispatch(&mut self, request: &Request) -> RequestResult {
        let method = LspRequestMethod::from(request.method.as_str());
        match self.phase {
            Phase::Uninitialized => match method {
                LspRequestMethod::Initialize => self.initialize(&request.params),
                _ => Err(error(ErrorCode::ServerNotInitialized, "the server is not initialized yet")),
            },
            Phase::Running => match method {
                LspRequestMethod::Initialize => {
                    Err(error(ErrorCode::InvalidRequest, "the server is already initialized"))
                }
                LspRequestMethod::Shutdown => self.shut_down(),
                LspRequestMethod::WorkspaceExecuteCommand => self.execute_command(parse(&request.params)?),
                _ => self.document_request(request),
            },
            Phase::ShutDown => Err(error(ErrorCode::InvalidRequest, "the server has been shut down")),
        }
    }

    /// Reads each field separately, so that an invalid one does not stop the server from starting.
    fn initialize(&mut self, parameters: &Value) -> RequestResult {
        self.phase = Phase::Running;
        self.client = ClientCapabilities::read(&parameters["capabilities"]);
        // Helix 25.07 supports `showDocument`, but does not list it in its capabilities.
        self.client.has_show_document |= parameters["clientInfo"]["name"] == "helix";
        self.workspace_folders = WorkspaceFolders::from_initialize(parameters);
        if let Ok(process_id) = parse(&parameters["processId"]) {
            client_process::watch(process_id, self.event_sender.clone());
        }
        self.link.start(self.event_sender.clone());
        success(initialize::initialize_result(&self.client))
    }

    fn shut_down(&mut self) -> RequestResult {
        self.phase = Phase::ShutDown;
        self.buffers.clear();
        self.link = LiveLink::default();
        Ok(Value::Null)
    }

    /// Handles a request about a document. The result is null if the document is not open.
    fn document_request(&mut self, request: &Request) -> RequestResult {
        let Some(handler) = requests::handler_for(request.method.as_str().into()) else {
            return Err(error(ErrorCode::MethodNotFound, format!("unknown method `{}`", request.method)));
        };
        let text_document: TextDocumentIdentifier = parse(&request.params["textDocument"])?;
        self.guess_cursor_from(request, &text_document.uri);
        match self.buffers.get_mut(&text_document.uri) {
            Some(buffer) => handler(&buffer.snapshot(&self.client), &request.params),
            None => Ok(Value::Null),
        }
    }

    fn execute_command(&mut self, parameters: ExecuteCommandParams) -> RequestResult {
        let ExecuteCommandParams { command: name, arguments, .. } = parameters;
        match play::COMMANDS.iter().find(|command| command.name == name) {
            Some(command) if play::IS_AVAILABLE => self.visit(command.visit, &parse(&arguments.into())?),
            _ => Err(error(ErrorCode::InvalidParams, format!("unknown command `{name}`"))),
        }
    }
}
