//! The entry of a draft, with its claims and texts, or the reasons why it has none.

use std::sync::Arc;

use super::{Assembler, doubts, legend_offer};
use crate::diagnostic::Code;
use crate::syntax::claims;
use crate::syntax::draft::Draft;
use crate::syntax::entry::{Drawing, Entry, Invalid, Item};
use crate::syntax::key::Key;
use crate::syntax::settings::Form;
use crate::syntax::shown::Keys;
use crate::syntax::surroundings::Layers;
use crate::syntax::text::head;
use crate::syntax::value::Value;

/// Reports print a name whole, so one that is a whole file must be cut.
const MAX_NAME_BYTES: usize = 1000;

impl Draft {
    pub(in crate::syntax) fn name(&self) -> &str {
        let name = self.settings.text(Key::Name).unwrap_or(&self.title);
        head(name, MAX_NAME_BYTES)
    }

    pub(in crate::syntax) fn finish(mut self, layers: Layers) -> Item {
        self.apply_defaults(layers);
        let mut faults = std::mem::take(&mut self.faults);
        faults.word_doubts(&self.home());
        let kind = self.kind();
        let mut claims = claims::stated(&self.settings);
        let assembler = Assembler {
            draft: &self,
            kind,
            board: self.boards().next(),
        };
        let puzzle = assembler.puzzle(&mut claims, &mut faults);
        claims::complete(&mut claims, &self.settings, puzzle.as_ref(), &mut faults);
        let name = self.name().to_owned();
        let Some(puzzle) = puzzle.filter(|_| faults.errors() == 0) else {
            let is_kind_known = self.settings.kind().is_some() || !self.is_unreadable;
            let mut diagnostics = faults.into_sorted();
            if self.settings.is_faulty(Key::Legend)
                && let Some(legend) = self.settings.get(Key::Legend)
            {
                // The marks and letters that it was to define are unknown only for that reason.
                let is_unknown = |code| matches!(code, Code::UnknownMark | Code::UnknownPiece);
                diagnostics
                    .retain(|fault| !is_unknown(fault.code) || legend.place.covers(&fault.place));
            }
            legend_offer::add(&self, &mut diagnostics);
            return Item::Invalid(Arc::new(Invalid {
                name,
                place: self.place,
                kind: is_kind_known.then_some(kind),
                diagnostics,
                guess: None,
            }));
        };
        // A contributor sees the lines of a pull request, and `chesspuz.toml` is not among them.
        if self.is_in_place {
            claims.gather_at(assembler.board_place());
        }
        doubts::find(&self, &puzzle, &claims, &mut faults);
        faults.word_doubts(&self.home());
        let drawing = assembler.board.map(|board| Drawing {
            place: board.place.clone(),
            squares: board.squares.clone().into(),
        });
        let time_limit = match self.settings.value(Key::TimeLimit) {
            Some(Value::TimeLimit(_, limit)) => Some(*limit),
            _ => None,
        };
        Item::from(Entry {
            name,
            puzzle,
            claims,
            drawing,
            time_limit,
            skip: match self.settings.value(Key::Skip) {
                Some(Value::Text(reason)) => Some(reason.clone()),
                _ => None,
            },
            keys: self.shown_keys(layers),
            legend: self.legend,
            prose: self.prose.into(),
            is_in_place: self.is_in_place,
            warnings: faults.into_sorted(),
            place: self.place,
        })
    }

    fn shown_keys(&self, [near, far]: Layers) -> Keys {
        let mut known: Vec<(Key, _)> = Vec::new();
        for setting in self.settings.iter() {
            let key = setting.key;
            let is_shown = match key {
                Key::Name | Key::File => false,
                Key::Size => !matches!(setting.form, Form::Bare),
                _ => !key.counts_solutions(),
            };
            if is_shown && known.iter().all(|&(earlier, _)| earlier != key) {
                known.extend(setting.value.shown().map(|value| (key, value)));
            }
        }
        known.shrink_to_fit();
        let [near, far] = [near, far].map(|layer| layer?.settings.extensions.clone());
        Keys {
            known,
            extensions: [self.settings.extensions.clone(), near, far],
        }
    }
}
