//! Values that cannot be read at once, because their letters depend on a legend that may come
//! from the puzzle, from its board file or from defaults.

use super::excerpt::Excerpt;
use super::faults::Faults;
use super::key::Key;
use super::legend::Legend;
use super::pieces;
use super::sentence::Sentence;
use super::value::{self, Value};

#[derive(Debug)]
pub(super) enum Unread {
    Text(Excerpt),
    /// The strings of an array of pieces, or the keys of a table of them with their counts.
    Pieces(Vec<(Excerpt, Option<usize>)>),
    Rules(Vec<Excerpt>),
}

impl Unread {
    pub(super) fn texts(&self) -> Vec<&str> {
        match self {
            Self::Text(excerpt) => vec![excerpt.text()],
            Self::Pieces(parts) => parts.iter().map(|(part, _)| part.text()).collect(),
            Self::Rules(_) => Vec::new(),
        }
    }

    pub(super) fn read(&self, key: Key, legend: &Legend, faults: &mut Faults) -> Value {
        match self {
            Self::Text(excerpt) => {
                let excerpt = excerpt.with_legend(legend);
                value::read(key, &excerpt, excerpt.text().trim_ascii(), faults)
            }
            Self::Rules(parts) => {
                let read = |part: &Excerpt| {
                    let part = part.with_legend(legend);
                    faults.ok(Sentence::read(&part, part.text().trim_ascii()))
                };
                let sentences = Vec::from_iter(parts.iter().map(read)).into_iter();
                (sentences.collect::<Option<_>>()).map_or(Value::Faulty, Value::Rules)
            }
            Self::Pieces(parts) => {
                let excerpts =
                    Vec::from_iter(parts.iter().map(|(part, _)| part.with_legend(legend)));
                let parts = (excerpts.iter().zip(parts))
                    .map(|(part, &(_, times))| (part, part.text(), times));
                pieces::read_parts(parts, faults)
                    .map_or(Value::Faulty, |list| Value::Pieces(list.into()))
            }
        }
    }
}
