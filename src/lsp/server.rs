//! The main loop: it tracks the open buffers, and hands all other work to threads.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Weak};
use std::thread::Scope;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::analysis::Analyst;
use super::document::Query;
use super::protocol::{Contents, ErrorCode};
use super::requests::Requests;
use super::transport::{Malformed, Message};
use super::{Document, Outbox, actions, completion, hover, uri};
use crate::check::{Checker, Solutions, Timing};
use crate::diagnostic::surviving_panics;
use crate::solve::Resources;
use crate::solve::platform::spawn;
use crate::syntax::TimeLimit;

/// Whether the editor asked for a shutdown before it left, as the protocol wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Orderly,
    Abrupt,
}

pub(super) enum Event {
    Message(Result<Message, Malformed>),
    EndOfInput,
    /// A file on which the buffer with this URI depends has changed.
    Stale(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Serving,
    ShutDown,
}

struct Buffer {
    newest: Arc<Document>,
    /// The documents are weak, so that those passed over are freed at once.
    analyst: Sender<Weak<Document>>,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.newest.retire();
    }
}

pub(super) struct Server<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    outbox: Outbox,
    events: SyncSender<Event>,
    requests: Requests,
    checker: Checker,
    stage: Stage,
    workspace: Vec<PathBuf>,
    buffers: HashMap<String, Buffer>,
}

impl<'scope, 'env> Server<'scope, 'env> {
    pub(super) fn new(
        scope: &'scope Scope<'scope, 'env>,
        outbox: Outbox,
        events: SyncSender<Event>,
        resources: Resources,
        time_limit: TimeLimit,
    ) -> Self {
        Self {
            scope,
            requests: Requests::new(outbox.clone()),
            outbox,
            events,
            checker: Checker::new(resources, Timing::Forced(time_limit), Solutions::AsClaimed),
            stage: Stage::Starting,
            workspace: Vec::new(),
            buffers: HashMap::new(),
        }
    }

    pub(super) fn run(mut self, events: Receiver<Event>) -> Ending {
        for event in events {
            match event {
                Event::Message(Ok(Message { id, method, params })) => match id {
                    _ if method == "exit" => break,
                    Some(id) => self.request(id, &method, params),
                    // A notification has no reply, so one that is malformed can only be dropped.
                    None => self.notice(&method, params).unwrap_or(()),
                },
                Event::Message(Err(Malformed(id, why))) => self.outbox.respond(&id, Err(why)),
                Event::Stale(uri) => self.refresh(|other| other == uri),
                Event::EndOfInput => break,
            }
        }
        self.stop_work();
        match self.stage {
            Stage::ShutDown => Ending::Orderly,
            Stage::Starting | Stage::Serving => Ending::Abrupt,
        }
    }

    fn stop_work(&mut self) {
        self.requests
            .cancel(ErrorCode::RequestCancelled, "the server is ending", |_| {
                true
            });
        self.buffers.clear();
    }

    fn notice(&mut self, method: &str, mut params: Value) -> Option<()> {
        match method {
            _ if self.stage != Stage::Serving => {}
            "textDocument/didOpen" => {
                self.update(field(&mut params, "textDocument").ok()?);
            }
            "textDocument/didChange" => {
                let uri = uri_in(&params)?.to_owned();
                let version = field(&mut params["textDocument"], "version").ok()?;
                let changes = field(&mut params, "contentChanges").ok()?;
                let text = self.buffers.get(&uri)?.newest.edited(changes);
                self.update(Contents { uri, version, text });
            }
            // The analysts would notice these two by themselves, but only after a pause.
            "textDocument/didSave" => self.refresh(|other| Some(other) != uri_in(&params)),
            "workspace/didChangeWatchedFiles" => self.refresh(|_| true),
            "textDocument/didClose" => {
                let uri = uri_in(&params)?;
                self.refuse_outdated(uri);
                self.buffers.remove(uri)?;
                self.outbox.publish(uri, None, &[]);
            }
            "$/cancelRequest" => {
                let why = "the editor cancelled it";
                self.requests
                    .cancel(ErrorCode::RequestCancelled, why, |request| {
                        request.id == params["id"]
                    });
            }
            _ => {}
        }
        Some(())
    }

    fn update(&mut self, contents: Contents) {
        self.refuse_outdated(&contents.uri);
        let newest = Arc::new(Document::new(contents, &self.checker));
        let older = self.buffers.remove(&newest.uri);
        let analyst = older.map_or_else(|| self.start_analyst(), |older| older.analyst.clone());
        if analyst.send(Arc::downgrade(&newest)).is_ok() {
            self.buffers
                .insert(newest.uri.clone(), Buffer { newest, analyst });
        }
    }

    /// Reads the `chosen` buffers again, for the sake of the files around them.
    fn refresh(&mut self, chosen: impl Fn(&str) -> bool) {
        let stale = self.buffers.iter().filter(|(uri, _)| chosen(uri));
        let contents = stale.map(|(_, buffer)| buffer.newest.contents());
        for contents in Vec::from_iter(contents) {
            self.update(contents);
        }
    }

    fn refuse_outdated(&self, uri: &str) {
        let why = "the text, or a file that it uses, has changed";
        self.requests
            .cancel(ErrorCode::ContentModified, why, |request| {
                request.uri == uri
            });
    }

    fn start_analyst(&self) -> Sender<Weak<Document>> {
        let (sender, documents) = mpsc::channel();
        let analyst = Analyst {
            outbox: self.outbox.clone(),
            events: self.events.clone(),
            workspace: self.workspace.clone(),
        };
        spawn(self.scope, Box::new(move || analyst.run(&documents)));
        sender
    }

    fn request(&mut self, id: Value, method: &str, params: Value) {
        let result = match (self.stage, method) {
            (Stage::Starting, "initialize") => Ok(self.initialize(&params)),
            (Stage::Starting, _) => {
                Err(ErrorCode::ServerNotInitialized.because("`initialize` must come first"))
            }
            (Stage::ShutDown, _) => {
                Err(ErrorCode::InvalidRequest.because("the server has shut down"))
            }
            (_, "initialize") => {
                Err(ErrorCode::InvalidRequest.because("the server has started already"))
            }
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                self.stop_work();
                Ok(Value::Null)
            }
            (_, "textDocument/hover") => return self.answer(id, params, "position", hover::hover),
            (_, "textDocument/completion") => {
                return self.answer(id, params, "position", completion::complete);
            }
            (_, "textDocument/codeAction") => {
                return self.answer(id, params, "range", actions::quick_fixes);
            }
            (_, "textDocument/formatting") => {
                return self.answer(id, params, "options", actions::format);
            }
            _ => Err(ErrorCode::MethodNotFound.because("no such method")),
        };
        self.outbox.respond(&id, result);
    }

    fn initialize(&mut self, params: &Value) -> Value {
        self.stage = Stage::Serving;
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let roots = folders
            .map(|folder| &folder["uri"])
            .chain([&params["rootUri"]]);
        self.workspace = roots
            .filter_map(|root| uri::to_path(root.as_str()?))
            .collect();
        const WHOLE_TEXT: u8 = 1;
        json!({
            "capabilities": {
                "textDocumentSync": {"openClose": true, "change": WHOLE_TEXT, "save": true},
                "hoverProvider": true,
                "completionProvider": {"triggerCharacters": [" "]},
                "documentFormattingProvider": true,
                "codeActionProvider": true,
            },
            "serverInfo": {"name": "chesspuz", "version": env!("CARGO_PKG_VERSION")},
        })
    }

    /// Has a thread answer a request about a buffer, of whose `params` the `handler` needs only one.
    fn answer<P: DeserializeOwned + Send + 'scope>(
        &self,
        id: Value,
        mut params: Value,
        needed: &str,
        handler: fn(&Query<'_>, P) -> Option<Value>,
    ) {
        let buffer = uri_in(&params).and_then(|uri| self.buffers.get(uri));
        let (params, document) = match (field(&mut params, needed), buffer) {
            (Ok(params), Some(buffer)) => (params, Arc::clone(&buffer.newest)),
            (Ok(_), None) => return self.outbox.respond(&id, Ok(Value::Null)),
            (Err(error), _) => {
                return self
                    .outbox
                    .respond(&id, Err(ErrorCode::InvalidParams.because(error)));
            }
        };
        let requests = self.requests.clone();
        let request = requests.begin(id, &document.uri);
        spawn(
            self.scope,
            Box::new(move || {
                let query = Query {
                    document: &document,
                    cancel: &request.cancel,
                };
                let result =
                    surviving_panics(&document.source.whole(), "file", || handler(&query, params));
                let result = result.map_err(|crash| ErrorCode::Internal.because(crash.message));
                requests.finish(&request, result.map(Option::unwrap_or_default));
            }),
        );
    }
}

fn uri_in(params: &Value) -> Option<&str> {
    params["textDocument"]["uri"].as_str()
}

fn field<T: DeserializeOwned>(params: &mut Value, name: &str) -> serde_json::Result<T> {
    serde_json::from_value(params.get_mut(name).map(Value::take).unwrap_or_default())
}
