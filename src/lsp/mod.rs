//! The language server.
//!
//! The main loop only keeps the open documents. Each edit makes a new [`Document`], and whatever reads or
//! searches it runs on a thread of its own, which the next edit cancels.

mod actions;
mod completion;
mod diagnostics;
mod document;
mod hover;
mod position;
mod server;
mod uri;

use lsp_server::Connection;
use lsp_types::{
    CodeActionProviderCapability, CompletionOptions, HoverProviderCapability, OneOf,
    ServerCapabilities, TextDocumentSyncKind, TextDocumentSyncOptions, TextDocumentSyncSaveOptions,
};
use serde_json::json;

use document::Document;
pub(crate) use server::Ending;
use server::Server;

use crate::solve::Resources;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("the editor broke the protocol: {0}")]
    Protocol(#[from] lsp_server::ProtocolError),
    #[error("cannot talk to the editor: {0}")]
    Io(#[from] std::io::Error),
}

/// Serves on standard input and output until the editor leaves.
pub(crate) fn serve(
    resources: Resources,
    time_limit: crate::syntax::TimeLimit,
) -> Result<Ending, Error> {
    let (connection, threads) = Connection::stdio();
    let (id, _) = connection.initialize_start()?;
    let info = json!({"name": "chesspuz", "version": env!("CARGO_PKG_VERSION")});
    connection.initialize_finish(
        id,
        json!({"capabilities": capabilities(), "serverInfo": info}),
    )?;
    let ending = Server::new(&connection, resources, time_limit).run();
    drop(connection);
    threads.join()?;
    Ok(ending)
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(TextDocumentSyncSaveOptions::Supported(true)),
        ..Default::default()
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        hover_provider: Some(HoverProviderCapability::Simple(true)),
        completion_provider: Some(CompletionOptions::default()),
        document_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(CodeActionProviderCapability::Simple(true)),
        ..Default::default()
    }
}
