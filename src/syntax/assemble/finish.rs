//! The entry of a draft, with its claims and texts, or the reasons why it has none.

use std::sync::Arc;

use super::doubts;
use crate::syntax::claims;
use crate::syntax::draft::Draft;
use crate::syntax::entry::{Claims, Entry, Invalid, Item};
use crate::syntax::key::Key;
use crate::syntax::shown::Keys;
use crate::syntax::text::head;
use crate::syntax::value::Value;

/// Reports print a name whole, so one that is a whole file must be cut.
const MAX_NAME_BYTES: usize = 1000;

impl Draft {
    pub(in crate::syntax) fn name(&self) -> &str {
        let name = self.settings.text(Key::Name).unwrap_or(&self.title);
        head(name, MAX_NAME_BYTES)
    }

    pub(in crate::syntax) fn finish(mut self) -> Item {
        self.apply_defaults();
        let mut faults = std::mem::take(&mut self.faults);
        let mut claims = claims::stated(&self.settings);
        let puzzle = self.puzzle(&mut claims, &mut faults);
        claims::complete(&mut claims, &self.settings, puzzle.as_ref(), &mut faults);
        let name = self.name().to_owned();
        let puzzle = puzzle.filter(|_| faults.errors() == 0);
        if let Some(puzzle) = &puzzle {
            doubts::find(&self, puzzle, &mut faults);
        }
        faults.extend((self.remarks.iter()).filter_map(|it| it.fault(puzzle.as_ref(), &claims)));
        let diagnostics = faults.into_sorted(&self.home());
        let Some(puzzle) = puzzle else {
            let is_kind_known = self.settings.kind().is_some() || !self.is_unreadable;
            return Item::Invalid(Arc::new(Invalid {
                name,
                place: self.place,
                kind: is_kind_known.then_some(self.kind),
                diagnostics,
            }));
        };
        // A contributor sees the lines of a pull request, and `chesspuz.toml` is not among them.
        if self.is_in_place {
            self.settings.move_defaults(&self.board_place().clone());
            claims = Claims {
                solution: claims.solution,
                lit: claims.lit,
                ..claims::stated(&self.settings)
            };
        }
        let drawing = self.drawing();
        let time_limit =
            (self.settings.value(Key::TimeLimit)).and_then(Value::try_as_time_limit_ref);
        let skip = self
            .settings
            .value(Key::Skip)
            .and_then(Value::try_as_text_ref);
        Item::from(Entry {
            name,
            puzzle,
            claims,
            drawing,
            time_limit: time_limit.map(|(_, &limit)| limit),
            skip: skip.cloned(),
            keys: Keys::of(&self.settings, &self.layers),
            legend: self.legend,
            prose: self.prose.into(),
            is_in_place: self.is_in_place,
            warnings: diagnostics,
            last_key: self.last_key,
            place: self.place,
        })
    }
}
