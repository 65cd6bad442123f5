//! Doubts: where a file has two readings, and the lines that would settle each.
//!
//! A reader that meets one goes on with the first reading, so that the whole file can still be shown
//! and edited. But a doubt is an error, and no command answers a question about that guess.

use std::sync::Arc;

use super::key::Key;
use super::legend::Legend;
use super::settings::{Form, Setting};
use crate::diagnostic::{Code, Diagnostic, Fix, Place, Source, Splice, quote, quote_up_to};

/// Of a line that the help shows.
const LONGEST_LINE: usize = 200;

/// A diagnostic whose help waits until it is known where the puzzle's keys are.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) diagnostic: Diagnostic,
    /// Each way to mend it: the words that lead to its steps, and those.
    remedies: Vec<(String, Vec<Step>)>,
}

/// One thing to do to a file.
#[derive(Clone, Debug)]
pub(super) enum Step {
    /// Gives `key` a value, in place of the puzzle's own setting of `over` if it has one.
    Set { key: Key, value: String, over: Key },
    /// What to do, in words, and the edits that do it. There are none if only the author can.
    Edit(String, Vec<Splice>),
}

/// Where the keys of a puzzle are written.
pub(super) enum Home<'d> {
    /// With the puzzle's own settings, as against its defaults.
    BoardFile(&'d Arc<Source>, &'d [Setting]),
    /// The header, the braces or the first line of a manifest's table, and the same.
    Table(&'d Place, &'d [Setting]),
    /// In a `chesspuz.toml`, since the puzzle's file is another program's.
    Defaults,
    CommandLine,
}

impl Fault {
    pub(super) fn doubt(place: Place, message: impl Into<String>) -> Self {
        Self::from(Diagnostic::error(Code::Doubtful, place, message))
    }

    /// Makes it a doubt with one more reading. `meaning` follows "for" in the help.
    pub(super) fn reading(mut self, meaning: &str, steps: impl Into<Vec<Step>>) -> Self {
        self.diagnostic.is_doubt = true;
        self.remedy(format!("for {meaning},"), steps.into())
    }

    pub(super) fn remedy(mut self, lead: String, steps: Vec<Step>) -> Self {
        self.remedies.push((lead, steps));
        self
    }

    /// With a line of help for each remedy, and a fix that comes before any that it had.
    pub(super) fn worded(self, home: &Home) -> Diagnostic {
        let (mut fault, mut fixes) = (self.diagnostic, Vec::new());
        for (lead, steps) in self.remedies {
            let (words, edits): (Vec<_>, Vec<_>) =
                steps.into_iter().map(|step| home.take(step)).unzip();
            let advice = format!("{lead} {}", words.join(" and "));
            if edits.iter().all(|splices| !splices.is_empty()) {
                let mut title = advice.trim_start_matches("or ").to_owned();
                title[..1].make_ascii_uppercase();
                let splices = edits.concat();
                fixes.push(Fix { title, splices });
            }
            fault.help = Some(fault.help.map_or(String::new(), |help| help + "\n") + &advice);
        }
        fault.fixes.splice(..0, fixes);
        fault
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        let remedies = Vec::new();
        Self {
            diagnostic,
            remedies,
        }
    }
}

impl Step {
    pub(super) fn set(key: Key, value: impl ToString) -> Self {
        let (value, over) = (value.to_string(), key);
        Self::Set { key, value, over }
    }

    /// Writes `text` in place of what is at `place`.
    pub(super) fn write(place: &Place, text: &str) -> Self {
        let splice = Splice::new(&place.source, place.range(), text);
        Self::Edit(format!("write {}", quote(text)), vec![splice])
    }

    /// Starts each line of `place` with `prefix` and a blank.
    pub(super) fn prefix(place: &Place, prefix: &str) -> Self {
        let (source, range) = (&place.source, place.range());
        let later = source.line_number(range.start) + 1..=source.line_number(range.end);
        let later = later.map(|line| source.line(line).start);
        let starts = [range.start].into_iter().chain(later);
        let splices = starts
            .filter(|&start| start < range.end)
            .map(|start| Splice::new(source, start..start, &format!("{prefix} ")));
        Self::Edit(format!("write `{prefix}` before it"), splices.collect())
    }

    /// Adds the `entries` to the `legend`.
    pub(super) fn define(legend: &Legend, entries: &str) -> Self {
        let all = format!("{legend}, {entries}");
        Self::set(Key::Legend, all.strip_prefix(", ").unwrap_or(&all))
    }

    pub(super) fn advice(words: impl Into<String>) -> Self {
        Self::Edit(words.into(), Vec::new())
    }
}

impl Home<'_> {
    /// The words and the edits of `step`, for a puzzle whose keys are here.
    fn take(&self, step: Step) -> (String, Vec<Splice>) {
        let (key, value, over) = match step {
            Step::Edit(words, splices) => return (words, splices),
            Step::Set { key, value, over } => (key.name(), value, over),
        };
        let line = format!("{key}: {value}");
        let toml = match value.parse::<i64>().is_ok() || value.parse::<bool>().is_ok() {
            true => format!("{key} = {value}"),
            false => format!("{key} = {}", serde_json::Value::from(&*value)),
        };
        let (own, board_file, added) = match *self {
            Self::BoardFile(source, own) => (own, Some(source), last_line(source, &line)),
            Self::Table(table, own) => (own, None, first_key(table, &toml)),
            Self::Defaults => {
                let words = format!("add `{toml}` under `[defaults]` in `chesspuz.toml`");
                return (words, Vec::new());
            }
            Self::CommandLine => return (format!("add `--{key} {value}`"), Vec::new()),
        };
        let rewrite = |old: &Setting| {
            let source = &old.place.source;
            let range = old.key_place().range().start..old.place.range().end;
            let text = match old.form {
                _ if board_file.is_none_or(|file| !Arc::ptr_eq(file, source)) => &toml,
                Form::Keyed(_) | Form::Bare => &line,
                Form::Sentence => &value,
            };
            Splice::new(source, range, text)
        };
        let rewritten = Vec::from_iter(own.iter().filter(|old| old.key == over).map(rewrite));
        let shown = quote_up_to(LONGEST_LINE, board_file.map_or(&toml, |_| &line));
        if rewritten.is_empty() {
            return (format!("add {shown}"), vec![added]);
        }
        let words = format!("write {shown} in place of the present `{}`", over.name());
        (words, rewritten)
    }
}

fn last_line(source: &Arc<Source>, line: &str) -> Splice {
    let last = source.text().trim_end().len().saturating_sub(1);
    let end = source.line(source.line_number(last)).end;
    Splice::new(source, end..end, &format!("\n{line}"))
}

fn first_key(table: &Place, key: &str) -> Splice {
    let (source, start) = (&table.source, table.range().start);
    let indentation = source.indentation(start);
    let (offset, text) = match source.text()[start..].chars().next() {
        Some('[') => {
            let end = source.line(source.line_number(start)).end;
            (end, format!("\n{indentation}{key}"))
        }
        Some('{') => (start + 1, format!(" {key},")),
        _ => (start, format!("{key}\n{indentation}")),
    };
    Splice::new(source, offset..offset, &text)
}
