//! The protocol's life cycle, the open buffers, and which message goes where.

mod games;

use std::collections::{HashMap, VecDeque};

use crossbeam_channel::{Receiver, Sender};
use gen_lsp_types::{
    ApplyWorkspaceEditParams, ApplyWorkspaceEditRequest, LspNotificationMethod, LspRequestMethod, Uri,
    WorkspaceEdit,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response, ResponseError};
use serde_json::Value;

use super::buffer::Buffer;
use super::capabilities::{self, ClientCapabilities};
use super::live_link::{CURSOR_METHOD, LiveLink};
use super::play::{self, Launcher};
use super::project_files::ShownMistakes;
use super::requests::{self, Answer, error, parse, success};
use super::workspace_folders::WorkspaceFolders;
use super::{Event, actions, client_process, diagnostics, parameters, transport};
use crate::check::Options;
use crate::files::{Change, Watch, Woken};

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
    shown_mistakes: ShownMistakes,
    watch: Watch,
    launcher: Launcher,
    link: LiveLink,
    event_sender: Sender<Event>,
    /// The events that have come and are not handled yet. A request's cancellation may be among them.
    backlog: VecDeque<Event>,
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
            shown_mistakes: ShownMistakes::default(),
            watch: Watch::new(),
            event_sender,
            backlog: VecDeque::new(),
            sent_request_count: 0,
        }
    }

    /// Returns the phase in which the client left.
    pub fn run(mut self, events: &Receiver<Event>) -> Phase {
        loop {
            self.backlog.extend(events.try_iter());
            let Some(event) = self.backlog.pop_front() else {
                // Checking waits for a pause, so when typing outruns it only the newest text is checked.
                self.publish_diagnostics();
                self.wait(events);
                continue;
            };
            match event {
                Event::Message(Message::Request(request)) => self.handle_request(request, events),
                Event::Message(Message::Notification(notification)) => {
                    if notification.method == LspNotificationMethod::Exit.as_str() {
                        break;
                    }
                    if let Err(error) = self.handle_notification(&notification) {
                        log::warn!("{:?} is ignored: {}", notification.method, error.message);
                    }
                }
                Event::Message(Message::Response(_)) => {}
                Event::MalformedMessage(malformed) => malformed.answer(),
                Event::Link(event) => self.take_link_event(event),
                Event::GameEnded(map, refusal) => self.take_end_of_game(&map, refusal),
                Event::ClientGone => break,
            }
        }
        self.publish_diagnostics();
        self.phase
    }

    /// Sleeps until an event comes or a watched file changes.
    fn wait(&mut self, events: &Receiver<Event>) {
        match self.watch.wait(events, None) {
            Woken::Message(event) => self.backlog.push_back(event),
            Woken::Closed => self.backlog.push_back(Event::ClientGone),
            Woken::Change(Change::Settled) => {
                for buffer in self.buffers.values_mut() {
                    buffer.compare_with_disk();
                }
            }
            Woken::Change(Change::Fresh) | Woken::Timeout => {}
        }
    }

    fn publish_diagnostics(&mut self) {
        // The games check a text for themselves, so they need not wait for this.
        self.link.send_news(&self.buffers, &self.client);
        let mut watched_paths = Vec::new();
        for buffer in self.buffers.values_mut() {
            if !buffer.is_checked() {
                diagnostics::publish(&buffer.snapshot(&self.client));
            }
            watched_paths.extend_from_slice(buffer.watched_paths());
        }
        let broken_files = self.buffers.values().filter_map(Buffer::broken_project_file).collect();
        self.shown_mistakes.show(broken_files, &self.client);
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
                let parameters::DidOpen { text_document } = parse(&notification.params)?;
                let uri = text_document.uri.clone();
                let buffer = Buffer::new(text_document, &self.options, &self.workspace_folders);
                if let Some(path) = buffer.path() {
                    self.link.open(&uri, path);
                }
                self.buffers.insert(uri, buffer);
            }
            LspNotificationMethod::TextDocumentDidChange => {
                let parameters::DidChange { text_document, content_changes } = parse(&notification.params)?;
                let buffer = self.buffers.get_mut(&text_document.uri).ok_or_else(document_is_not_open)?;
                if let Some(range) = content_changes.last().and_then(|change| change.range) {
                    self.link.guess_cursor(&text_document.uri, range.start.into());
                }
                buffer.edit(content_changes, text_document.version, self.client.position_encoding);
                self.link.take_edit(&text_document.uri);
            }
            LspNotificationMethod::TextDocumentDidSave => {
                let parameters::AboutDocument { text_document } = parse(&notification.params)?;
                let buffer = self.buffers.get(&text_document.uri).ok_or_else(document_is_not_open)?;
                self.link.take_save(&text_document.uri, buffer.text());
            }
            LspNotificationMethod::TextDocumentDidClose => {
                let parameters::AboutDocument { text_document } = parse(&notification.params)?;
                self.buffers.remove(&text_document.uri);
                self.link.close(&text_document.uri);
                diagnostics::clear(text_document.uri);
            }
            LspNotificationMethod::WorkspaceDidChangeWorkspaceFolders => {
                let parameters::DidChangeWorkspaceFolders { event } = parse(&notification.params)?;
                self.change_workspace_folders(&event);
            }
            _ if notification.method == CURSOR_METHOD => self.link.take_cursor(&parse(&notification.params)?),
            // A cancellation has been seen already, by `is_cancelled`. The protocol lets us ignore the rest.
            _ => {}
        }
        Ok(())
    }

    fn change_workspace_folders(&mut self, change: &parameters::WorkspaceFoldersChange) {
        for folder in &change.removed {
            self.workspace_folders.remove(&folder.uri);
        }
        for folder in &change.added {
            self.workspace_folders.add(&folder.uri);
        }
        for buffer in self.buffers.values_mut() {
            buffer.choose_working_folder(&self.workspace_folders);
        }
    }

    fn handle_request(&mut self, request: Request, events: &Receiver<Event>) {
        // An answer must not come before the diagnostics of the text that it is about.
        self.publish_diagnostics();
        self.backlog.extend(events.try_iter());
        let response_result = self.answer(&request);
        transport::send(Response { id: request.id, response_result });
    }

    fn answer(&mut self, request: &Request) -> Answer {
        let method = LspRequestMethod::from(request.method.as_str());
        match self.phase {
            Phase::Uninitialized => match method {
                LspRequestMethod::Initialize => self.initialize(parse(&request.params).unwrap_or_default()),
                _ => Err(error(ErrorCode::ServerNotInitialized, "`initialize` comes first")),
            },
            Phase::Running => match method {
                LspRequestMethod::Initialize => {
                    Err(error(ErrorCode::InvalidRequest, "it is too late for that"))
                }
                LspRequestMethod::Shutdown => self.shut_down(),
                LspRequestMethod::WorkspaceExecuteCommand => self.execute_command(parse(&request.params)?),
                _ => self.answer_about_document(request),
            },
            Phase::ShutDown => Err(error(ErrorCode::InvalidRequest, "it is too late for that")),
        }
    }

    fn initialize(&mut self, parameters: parameters::Initialize) -> Answer {
        self.phase = Phase::Running;
        self.client = ClientCapabilities::read(&parameters.capabilities);
        // Helix 25.07 carries the request out, but does not list it among its capabilities.
        self.client.has_show_document |= parameters.client_info["name"] == "helix";
        self.workspace_folders = WorkspaceFolders::from_initialize(&parameters);
        if let Some(process_id) = parameters.process_id {
            client_process::watch(process_id, self.event_sender.clone());
        }
        self.link.start(self.event_sender.clone());
        success(capabilities::initialize_result(&self.client))
    }

    fn shut_down(&mut self) -> Answer {
        self.phase = Phase::ShutDown;
        self.buffers.clear();
        self.link = LiveLink::default();
        Ok(Value::Null)
    }

    /// The answer is null for a document that is not open.
    fn answer_about_document(&mut self, request: &Request) -> Answer {
        let Some(handler) = requests::handler_for(request.method.as_str().into()) else {
            return Err(error(ErrorCode::MethodNotFound, "cub3d does not have that method"));
        };
        if is_cancelled(&request.id, &self.backlog) {
            return Err(error(ErrorCode::RequestCanceled, "the request was cancelled"));
        }
        let parameters::AboutDocument { text_document } = parse(&request.params)?;
        self.guess_cursor_from(request, &text_document.uri);
        match self.buffers.get_mut(&text_document.uri) {
            Some(buffer) => handler(&buffer.snapshot(&self.client), &request.params),
            None => Ok(Value::Null),
        }
    }

    fn execute_command(&mut self, parameters: parameters::ExecuteCommand) -> Answer {
        if let Some(command) = play::COMMANDS.iter().find(|command| command.name == parameters.command)
            && play::IS_AVAILABLE
        {
            return self.visit(command.visit, &parse(&parameters.arguments)?);
        }
        if parameters.command == actions::APPLY_FIX_COMMAND && self.client.takes_fixes_as_commands() {
            let [edit]: [WorkspaceEdit; 1] = parse(&parameters.arguments)?;
            self.send_request::<ApplyWorkspaceEditRequest>(ApplyWorkspaceEditParams {
                edit,
                ..Default::default()
            });
            return Ok(Value::Null);
        }
        Err(error(ErrorCode::InvalidParams, "cub3d does not have that command"))
    }

    fn send_request<R: gen_lsp_types::Request>(&mut self, parameters: R::Params) {
        self.sent_request_count += 1;
        transport::request::<R>(self.sent_request_count.into(), parameters);
    }
}

fn document_is_not_open() -> ResponseError {
    error(ErrorCode::InvalidParams, "the document is not open")
}

fn is_cancelled(id: &RequestId, backlog: &VecDeque<Event>) -> bool {
    backlog.iter().any(|event| {
        let Event::Message(Message::Notification(notification)) = event else { return false };
        notification.method == LspNotificationMethod::CancelRequest.as_str()
            && parse::<parameters::Cancel>(&notification.params).is_ok_and(|cancel| cancel.id == *id)
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_request_is_dropped_if_its_cancellation_has_come() {
        let (event_sender, _events) = crossbeam_channel::unbounded();
        let mut server = Server::new(Options::default(), event_sender);
        server.phase = Phase::Running;
        let cancellation = Notification::new("$/cancelRequest".into(), json!({"id": 2}));
        server.backlog.push_back(Event::Message(cancellation.into()));

        let parameters = json!({"textDocument": {"uri": "untitled:1"}});
        let request = |id: i32| Request::new(id.into(), "textDocument/documentLink".into(), &parameters);
        assert!(server.answer(&request(1)).is_ok());
        assert_eq!(server.answer(&request(2)).unwrap_err().code, ErrorCode::RequestCanceled as i32);
    }
}
