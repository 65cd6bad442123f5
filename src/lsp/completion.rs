//! Completion of keys.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, TextEdit,
};

use super::{Document, position};
use crate::syntax::{Format, Key};

/// Every key, if the line holds at most one word before the cursor. The editor narrows the list.
pub(super) fn keys(document: &Document, params: CompletionParams) -> Option<CompletionResponse> {
    let source = &document.source;
    let cursor = position::offset(source, params.text_document_position.position);
    let line = source.line(source.line_number(cursor));
    let is_in_key = |character: char| character.is_ascii_alphabetic() || character == '-';
    let typed = source.text().get(line.start..cursor)?.trim_start();
    if !typed.chars().all(is_in_key) {
        return None;
    }
    let rest = source
        .text()
        .get(cursor..line.end)?
        .trim_start_matches(is_in_key);
    let word = position::range(source, cursor - typed.len()..line.end - rest.len());

    let format = Format::of(source);
    let separator = match format {
        _ if rest.trim_start().starts_with([':', '=']) => "",
        Format::BoardFile => ": ",
        Format::Manifest => " = ",
    };
    let keys = Key::ALL.iter().filter(|key| key.belongs_in(format));
    let items = keys.map(|key| CompletionItem {
        kind: Some(CompletionItemKind::PROPERTY),
        text_edit: Some(TextEdit::new(word, format!("{}{separator}", key.name())).into()),
        ..CompletionItem::new_simple(key.name().into(), key.meaning().into())
    });
    Some(CompletionResponse::Array(items.collect()))
}
