//! A diagnostic in the style of a compiler's.

use std::borrow::Cow;
use std::fmt;

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use super::excerpt::Excerpt;
use super::{Diagnostic, Place, Severity, printable, printable_except};

/// Longer than any honest message, but a bound on one that quotes a hostile file.
const MOST_MESSAGE_BYTES: usize = 8000;

impl Diagnostic {
    /// With colours, for a stream that strips them where they are unwanted, and a blank line after it.
    pub(crate) fn styled(&self) -> String {
        render(&Renderer::styled(), self) + "\n\n"
    }
}

/// As `chesspuz check` prints it, with the line quoted and help on mending it.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render(&Renderer::plain(), self))
    }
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
        .id(diagnostic.code());
    renderer.render(&[title.elements(elements)])
}

fn quote<'a>(place: &Place, kind: AnnotationKind, label: Option<Cow<'a, str>>) -> Vec<Element<'a>> {
    let path = printable(&place.path().to_string_lossy()).into_owned();
    let Some(span) = place.span else {
        return vec![Origin::path(path).into()];
    };
    let (line, column) = (place.line(), place.column());
    let Excerpt { text, marked } = Excerpt::new(&place.source, span);
    let is_cut = text[..marked.start].chars().count() + 1 != column;
    let snippet = Snippet::source(text)
        .line_start(line)
        .fold(false)
        .annotation(kind.span(marked).label(label));
    if is_cut {
        // The snippet would count the column from the cut.
        let origin = Origin::path(path).line(line).char_column(column);
        return vec![origin.into(), snippet.into()];
    }
    vec![snippet.path(path).into()]
}
