//! The text that a request is about, read among the files that were opened with it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use crate::diagnostic::{Code, Diagnostic, Encoding, Place, Source, quote};
use crate::load::{self, Corpus};
use crate::syntax::{self, Defaults, Entry, Foreign, Format, Item, Sketch, Surroundings};

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Origin {
    /// The name of the file that the text came from, if any.
    file: String,
    /// Which of its puzzles is meant.
    pub(super) index: usize,
    beside: BTreeMap<String, String>,
}

pub(super) struct Document {
    pub(super) origin: Origin,
    pub(super) source: Arc<Source>,
    pub(super) corpus: Corpus,
}

impl Origin {
    pub(super) fn read(&self, text: &str) -> Document {
        // A name with no extension leaves the choice of a reader to the text.
        let name = if self.file.is_empty() {
            "puzzle"
        } else {
            &self.file
        };
        let source = Source::new(name, text.to_owned(), Encoding::Utf8);
        let corpus = load::puzzles(&source, Foreign::Refuse, self);
        Document {
            origin: self.clone(),
            source,
            corpus,
        }
    }

    /// A browser tells no folders, so only the last part of `path` counts.
    fn beside(&self, path: &str) -> Option<Arc<Source>> {
        let text = self.beside.get(path.rsplit('/').next()?)?;
        Some(Source::new(path, text.clone(), Encoding::Utf8))
    }
}

impl Surroundings for Origin {
    fn defaults(&self, _: &Path) -> Option<Arc<Defaults>> {
        Some(syntax::read_defaults(&self.beside("chesspuz.toml")?).into())
    }

    fn open(&self, file: &str, place: &Place) -> Result<Arc<Source>, Box<Diagnostic>> {
        self.beside(file).ok_or_else(|| {
            let message = format!("{} was not opened with this manifest", quote(file));
            let fault = Diagnostic::error(Code::BadFile, place.clone(), message);
            fault.with_help("open or drop them together").into()
        })
    }
}

impl Document {
    pub(super) fn text(&self) -> &str {
        self.source.text()
    }

    pub(super) fn with_text(&self, text: &str) -> Self {
        self.origin.read(text)
    }

    /// Whether `place` is in the text, and not in a file beside it.
    pub(super) fn holds(&self, place: &Place) -> bool {
        place.path() == self.source.path()
    }

    pub(super) fn item(&self) -> Option<&Item> {
        self.corpus.items().nth(self.origin.index)
    }

    /// A doubtful puzzle is under its first reading.
    pub(super) fn entry(&self) -> Option<Arc<Entry>> {
        self.item()?.opened()
    }

    /// The one under which the text would be read as it is now.
    pub(super) fn extension(&self) -> &'static str {
        let is_in_place = self.corpus.files.iter().any(|file| file.is_in_place);
        let own = self
            .source
            .path()
            .extension()
            .map(|own| own.to_ascii_lowercase());
        let is_text = own.is_none_or(|own| own == "board" || own == "txt" || own == "md");
        match Format::of(&self.source) {
            Format::Manifest if !is_in_place => "toml",
            Format::BoardFile if !is_in_place && is_text && self.corpus.items().count() <= 1 => {
                "board"
            }
            _ => "txt",
        }
    }

    pub(super) fn is_board_file(&self) -> bool {
        self.extension() == "board"
    }

    /// Only a board file has one while it is no valid puzzle.
    pub(super) fn sketch(&self) -> Option<Sketch> {
        let sketch = match self.is_board_file() {
            true => syntax::sketch(&self.source, &self.origin)?,
            false => self.entry().map(|entry| Sketch {
                setup: entry.puzzle.setup(),
                drawing: entry.drawing.clone(),
                keys: Vec::new(),
            })?,
        };
        let drawing = sketch.drawing.filter(|drawing| self.holds(&drawing.place));
        (sketch.setup.marks.size().area() > 0).then_some(Sketch { drawing, ..sketch })
    }

    /// JavaScript counts UTF-16 units.
    pub(super) fn offset(&self, bytes: usize) -> usize {
        let text = self.text();
        text[..text.floor_char_boundary(bytes)]
            .encode_utf16()
            .count()
    }
}
