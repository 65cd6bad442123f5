//! The language server.
//!
//! The main loop only keeps the open buffers, so it is always free to take the next message. Each edit
//! makes a new [`Document`] and retires the last, which cancels all work on it. A buffer has one thread
//! that reads and checks its newest document, and each request gets a thread that answers it.

mod actions;
mod completion;
mod diagnostics;
mod document;
mod hover;
mod position;
mod transport;
mod uri;
mod watch;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::{io, thread};

use serde::de::{Deserialize, DeserializeOwned};
use serde_json::{Value, json};

use crate::check::Checker;
use crate::diagnostic::surviving_panics;
use document::{Document, Query};
use transport::{ErrorCode, Reply, respond};

enum Event {
    /// Or why what came is none.
    Message(Result<Value, String>),
    /// A file on which the buffer with this URI depends has changed.
    Stale(String),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    #[default]
    Starting,
    Serving,
    ShutDown,
}

struct Buffer {
    newest: Arc<Document>,
    /// The documents are weak, so that those passed over are freed at once.
    watcher: Sender<Weak<Document>>,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.newest.retire();
    }
}

struct Server {
    checker: Checker,
    events: Sender<Event>,
    stage: Stage,
    workspace: Vec<PathBuf>,
    buffers: HashMap<String, Buffer>,
    /// The id of each request that is being worked on, and the flag that cancels it.
    requests: Vec<(Value, Weak<AtomicBool>)>,
}

/// Serves on standard input and output until the editor leaves, and says at what stage it did.
pub(crate) fn serve(checker: Checker) -> Stage {
    let (events, received) = mpsc::channel();
    let from_editor = events.clone();
    // Input is always taken, so an editor that is busy writing cannot stall the server.
    thread::spawn(move || {
        // The end of the input is as good as an `exit`.
        let messages =
            transport::messages(io::stdin().lock()).chain([Ok(json!({"method": "exit"}))]);
        (messages.map(Event::Message)).try_for_each(|event| from_editor.send(event).ok())
    });
    let (stage, workspace, buffers, requests) = Default::default();
    let mut server = Server {
        checker,
        events,
        stage,
        workspace,
        buffers,
        requests,
    };
    for event in received {
        match event {
            Event::Message(Ok(message)) if message["method"] == "exit" => break,
            Event::Message(Ok(message)) => server.take(&message),
            Event::Message(Err(why)) => respond(&Value::Null, ErrorCode::Parse.because(why)),
            Event::Stale(uri) => server.refresh(|other| other == uri),
        }
    }
    server.stage
}

impl Server {
    fn take(&mut self, message: &Value) {
        let (id, params) = (&message["id"], &message["params"]);
        match message["method"].as_str() {
            // A notification has no reply, so one that is malformed can only be dropped.
            Some(method) if id.is_null() => _ = self.notice(method, params),
            Some(method) => {
                (self.request(id, method, params).into_iter()).for_each(|reply| respond(id, reply))
            }
            // The server asks nothing, so it has no use for a response.
            None if message.get("result").or(message.get("error")).is_some() => {}
            None => respond(id, ErrorCode::InvalidRequest.because("it names no method")),
        }
    }

    fn notice(&mut self, method: &str, params: &Value) -> Option<()> {
        let document = &params["textDocument"];
        let (uri, version) = (document["uri"].as_str(), document["version"].as_i64());
        match method {
            _ if self.stage != Stage::Serving => {}
            "textDocument/didOpen" => self.update(uri?, version?, document["text"].as_str()?),
            "textDocument/didChange" => {
                let changes = Vec::deserialize(&params["contentChanges"]).ok()?;
                let old = self.buffers.get(uri?)?.newest.source.text().to_owned();
                self.update(
                    uri?,
                    version?,
                    &changes.into_iter().fold(old, position::changed),
                );
            }
            // The watchers would notice these two by themselves, but only after a pause.
            "textDocument/didSave" => self.refresh(|other| Some(other) != uri),
            "workspace/didChangeWatchedFiles" => self.refresh(|_| true),
            "textDocument/didClose" => {
                self.buffers.remove(uri?)?;
                transport::publish(json!({"uri": uri, "diagnostics": []}), || true);
            }
            "$/cancelRequest" => {
                let (_, cancel) = self.requests.iter().rfind(|(id, _)| *id == params["id"])?;
                cancel.upgrade()?.store(true, Relaxed);
            }
            _ => {}
        }
        Some(())
    }

    fn update(&mut self, uri: &str, version: i64, text: &str) {
        let newest = Arc::new(Document::new(uri, version, text, &self.checker));
        let older = self.buffers.remove(uri).map(|older| older.watcher.clone());
        let watcher = older.unwrap_or_else(|| {
            let (watcher, documents) = mpsc::channel();
            let (events, workspace) = (self.events.clone(), self.workspace.clone());
            let (uri, path) = (uri.to_owned(), newest.source.path().to_owned());
            let on_change = move || _ = events.send(Event::Stale(uri.clone()));
            spawn(move || watch::watch(&path, &workspace, &documents, on_change));
            watcher
        });
        if watcher.send(Arc::downgrade(&newest)).is_ok() {
            self.buffers.insert(uri.into(), Buffer { newest, watcher });
        }
    }

    /// Reads the `chosen` buffers again, for the sake of the files around them.
    fn refresh(&mut self, chosen: impl Fn(&str) -> bool) {
        let stale = self.buffers.iter().filter(|(uri, _)| chosen(uri));
        for old in Vec::from_iter(stale.map(|(_, buffer)| Arc::clone(&buffer.newest))) {
            self.update(&old.uri, old.version, old.source.text());
        }
    }

    /// The reply, unless a thread will give it.
    fn request(&mut self, id: &Value, method: &str, params: &Value) -> Option<Reply> {
        let invalid = |why| Some(ErrorCode::InvalidRequest.because(why));
        match (self.stage, method) {
            (Stage::Starting, "initialize") => Some(Ok(self.initialize(params))),
            (Stage::Starting, _) => {
                Some(ErrorCode::NotInitialized.because("it must be initialized"))
            }
            (Stage::ShutDown, _) => invalid("the server has shut down"),
            (_, "initialize") => invalid("the server has started already"),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                self.buffers.clear();
                Some(Ok(Value::Null))
            }
            (_, "textDocument/hover") => self.answer(id, params, "position", hover::hover),
            (_, "textDocument/completion") => {
                self.answer(id, params, "position", completion::complete)
            }
            (_, "textDocument/codeAction") => {
                self.answer(id, params, "range", actions::quick_fixes)
            }
            (_, "textDocument/formatting") => self.answer(id, params, "options", actions::format),
            _ => Some(ErrorCode::MethodNotFound.because("no such method")),
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        self.stage = Stage::Serving;
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let roots = (folders.map(|folder| &folder["uri"])).chain([&params["rootUri"]]);
        self.workspace = Vec::from_iter(roots.filter_map(|root| uri::to_path(root.as_str()?)));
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
    fn answer<P: DeserializeOwned + Send + 'static>(
        &mut self,
        id: &Value,
        params: &Value,
        needed: &str,
        handler: fn(&Query, P) -> Option<Value>,
    ) -> Option<Reply> {
        let uri = params["textDocument"]["uri"].as_str().unwrap_or_default();
        let (param, document) = match (P::deserialize(&params[needed]), self.buffers.get(uri)) {
            (Ok(param), Some(buffer)) => (param, Arc::clone(&buffer.newest)),
            (Ok(_), None) => return Some(Ok(Value::Null)),
            (Err(why), _) => return Some(ErrorCode::InvalidParams.because(why)),
        };
        let (id, cancel) = (id.clone(), Arc::default());
        self.requests.retain(|(_, flag)| flag.strong_count() > 0);
        self.requests.push((id.clone(), Arc::downgrade(&cancel)));
        spawn(move || {
            let (place, query) = (document.source.whole(), Query { document, cancel });
            let reply = match surviving_panics(&place, "file", || handler(&query, param)) {
                _ if query.cancel.load(Relaxed) => ErrorCode::Cancelled.because("as asked"),
                _ if query.document.is_retired() => {
                    ErrorCode::Modified.because("a file has changed")
                }
                Ok(result) => Ok(result.unwrap_or_default()),
                Err(crash) => ErrorCode::Internal.because(crash.message),
            };
            respond(&id, reply);
        });
        None
    }
}

/// On a thread with as much stack as the main one. It is never joined, since no work outlasts `exit`.
fn spawn(work: impl FnOnce() + Send + 'static) {
    _ = thread::Builder::new().stack_size(8 << 20).spawn(work);
}
