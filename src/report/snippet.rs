//! A diagnostic in the style of a compiler's.

use std::borrow::Cow;

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use super::excerpt::Excerpt;
use crate::diagnostic::{Diagnostic, Place, Severity, printable, printable_except};

/// Longer than any honest message, but a bound on one that quotes a hostile file.
const MOST_MESSAGE_BYTES: usize = 8000;

/// With colours, for a stream that strips them where they are unwanted.
pub(crate) fn styled(diagnostic: &Diagnostic) -> String {
    render(&Renderer::styled(), diagnostic)
}

pub(crate) fn plain(diagnostic: &Diagnostic) -> String {
    render(&Renderer::plain(), diagnostic)
}

fn render(renderer: &Renderer, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let message = &diagnostic.message[..diagnostic.message.floor_char_boundary(MOST_MESSAGE_BYTES)];
    let mut elements = quote(&diagnostic.place, AnnotationKind::Primary, None);
    for (place, label) in &diagnostic.also {
        elements.extend(quote(
            place,
            AnnotationKind::Context,
            Some(printable(label)),
        ));
    }
    let notes = diagnostic.notes.iter().map(|note| (Level::NOTE, note));
    for (level, text) in notes.chain(diagnostic.help.iter().map(|help| (Level::HELP, help))) {
        elements.push(level.message(printable_except(text, &['\n'])).into());
    }
    let title = level
        .primary_title(printable(message))
        .id(diagnostic.code.name());
    renderer.render(&[title.elements(elements)])
}

fn quote<'a>(place: &Place, kind: AnnotationKind, label: Option<Cow<'a, str>>) -> Vec<Element<'a>> {
    let path = printable(&place.path().to_string_lossy()).into_owned();
    let Some((span, start)) = place.span.zip(place.start()) else {
        return vec![Origin::path(path).into()];
    };
    let Excerpt {
        first_line,
        text,
        marked,
    } = Excerpt::new(&place.source, span);
    let is_cut = text[..marked.start].chars().count() + 1 != start.column;
    let snippet = Snippet::source(text)
        .line_start(first_line)
        .fold(false)
        .annotation(kind.span(marked).label(label));
    if is_cut {
        // The snippet would count the column from the cut.
        let origin = Origin::path(path)
            .line(start.line)
            .char_column(start.column);
        return vec![origin.into(), snippet.into()];
    }
    vec![snippet.path(path).into()]
}
