//! The one type in which every fault of a file, and every false claim, is reported.

mod code;
mod crash;
mod excerpt;
mod printable;
mod snippet;
mod source;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub(crate) use code::Code;
pub(crate) use crash::surviving_panics;
pub(crate) use printable::{printable, printable_except, printable_json, quote, quote_up_to};
pub(crate) use source::{Encoding, Place, Source, Span};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The puzzle does not pass.
    Error,
    /// The puzzle passes, except under `--strict`.
    Warning,
}

/// New text for some bytes of a file.
#[derive(Clone, Debug)]
pub(crate) struct Splice {
    pub(crate) place: Place,
    pub(crate) text: String,
}

impl Splice {
    /// `text` has `\n` for each line end, and gets the file's own.
    pub(crate) fn new(source: &Arc<Source>, range: Range<usize>, text: &str) -> Self {
        Self {
            place: source.at(range),
            text: text.replace('\n', source.line_end()),
        }
    }
}

/// A way to mend a fault, as an editor offers it.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub(crate) title: String,
    pub(crate) splices: Vec<Splice>,
}

/// What is wrong, where, and how to mend it.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) code: Code,
    pub(crate) message: String,
    pub(crate) place: Place,
    pub(crate) help: Option<String>,
    /// Further facts. One with several lines may hold a drawn board.
    pub(crate) notes: Vec<String>,
    /// Other places that take part, each with a label.
    pub(crate) also: Vec<(Place, String)>,
    pub(crate) fixes: Vec<Fix>,
    /// Whether the reader went on with a guess, which the first fix would make certain.
    pub(crate) is_doubt: bool,
}

impl Diagnostic {
    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Its stable name, such as `count-mismatch`.
    pub fn code(&self) -> &'static str {
        self.code.into()
    }

    /// What is wrong. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file that has the fault.
    pub fn path(&self) -> &Path {
        self.place.path()
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.place.line()
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.place.column()
    }

    pub(crate) fn error(code: Code, place: Place, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            place,
            help: None,
            notes: Vec::new(),
            also: Vec::new(),
            fixes: Vec::new(),
            is_doubt: false,
        }
    }

    pub(crate) fn warning(code: Code, place: Place, message: impl Into<String>) -> Self {
        Self::error(code, place, message).into_warning()
    }

    pub(crate) fn into_warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn with_also(mut self, place: Place, label: impl Into<String>) -> Self {
        self.also.push((place, label.into()));
        self
    }

    pub(crate) fn with_fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        let text = replacement.into();
        let title = match text.trim() {
            "" => "Remove it".into(),
            text => format!("Write {}", quote(text)),
        };
        let splices = vec![Splice::new(&self.place.source, span.range(), &text)];
        self.fixes.push(Fix { title, splices });
        self
    }

    /// The message, the notes and the help, for a reader that shows the place by itself.
    pub(crate) fn in_words(&self) -> String {
        let help = self.help.iter().map(|help| format!("help: {help}"));
        let lines = [self.message.clone()]
            .into_iter()
            .chain(self.notes.clone())
            .chain(help);
        lines.collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// `1 rank`, `2 ranks`.
pub(crate) fn counted(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `a, b and c`, or with another `conjunction`.
pub(crate) fn series<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}
