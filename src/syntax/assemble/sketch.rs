//! What a board file draws and sets, whether or not that is a puzzle yet. The page edits by it.

use std::ops::Range;

use crate::puzzle::Setup;
use crate::syntax::draft::Draft;
use crate::syntax::entry::Drawing;
use crate::syntax::key::Key;
use crate::syntax::settings::{Form, Setting};

pub(crate) struct Sketch {
    /// Its marks are as drawn: the men of an example are not lifted.
    pub(crate) setup: Setup,
    pub(crate) drawing: Option<Drawing>,
    pub(crate) keys: Vec<WrittenKey>,
}

pub(crate) struct WrittenKey {
    pub(crate) key: Key,
    pub(crate) value: Range<usize>,
    /// With its line end. A key within a sentence has no line of its own.
    pub(crate) line: Option<Range<usize>>,
}

impl Draft {
    pub(in crate::syntax) fn sketch(mut self) -> Option<Sketch> {
        self.apply_defaults();
        let faults = &mut std::mem::take(&mut self.faults);
        let size = self.size().ok().filter(|_| !self.is_unreadable)?;
        let mut setup = self.drawn_setup(size);
        self.apply_rules(&mut setup, faults);
        setup.men = self.men(&setup.marks, faults);
        setup.rules = self.sentences().iter().map(|one| one.rule).collect();
        let written = |setting: &Setting| {
            let (key, source, value) = (setting.key, &setting.place.source, setting.place.range());
            let line = source.line(source.line_number(value.start));
            let line = line.start..source.text().len().min(line.end + 1);
            let line = Some(line).filter(|_| !matches!(setting.form, Form::Sentence));
            WrittenKey { key, value, line }
        };
        let keys = self.settings.own().iter().map(written).collect();
        let drawing = self.drawing();
        Some(Sketch {
            setup,
            drawing,
            keys,
        })
    }
}
