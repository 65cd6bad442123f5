//! The `legend` line that would explain the unknown marks of a board, as help and as a quick fix.

use crate::diagnostic::{Code, Diagnostic, Fix, Place};
use crate::puzzle::Mark;
use crate::syntax::board::alphabet;
use crate::syntax::board::forms::unescape;
use crate::syntax::draft::Draft;
use crate::syntax::key::Key;
use crate::syntax::pieces;

/// Adds the offer to each of `faults` that is about an unknown mark.
pub(super) fn add(draft: &Draft, faults: &mut [Diagnostic]) {
    if !draft.kind().takes_pieces() {
        return;
    }
    let mut entries = Vec::from_iter(Some(draft.legend.to_string()).filter(|own| !own.is_empty()));
    let mut wanted = Vec::new();
    for fault in faults {
        if fault.code == Code::UnknownMark
            && let Some(entry) = entry(draft, fault)
        {
            entries.push(entry);
            wanted.push(fault);
        }
    }
    let legend = entries.join(", ");
    for fault in wanted {
        let (line, fix) = line_and_fix(draft, &fault.place, &legend);
        let help = fault.help.take().unwrap_or_default();
        fault.help = Some(format!("{help}\nor say what it means, with {line}"));
        fault.fix = fix.or(fault.fix.take());
    }
}

/// `o = empty`, if the fault is about one character that a legend can define.
fn entry(draft: &Draft, fault: &Diagnostic) -> Option<String> {
    let written = unescape(&fault.place.source.text()[fault.place.range()]);
    let mut signs = written.chars();
    let sign = signs
        .next()
        .filter(|_| signs.all(|sign| sign == '\u{FE0F}'))?;
    let fen = draft.settings.get(Key::Fen);
    let is_in_a_fen = fen.is_some_and(|fen| fen.place.covers(&fault.place));
    if ",;=\"'[]\\…—".contains(sign) || sign.is_control() || (is_in_a_fen && sign.is_ascii_digit())
    {
        return None;
    }
    let fix = fault.fix.as_ref();
    let meant = fix.and_then(|fix| alphabet::built_in(alphabet::only(&fix.replacement)?));
    let meaning = match (meant, pieces::lettered(sign)) {
        (Some(Mark::Man(man)), _) => man.piece.name(),
        (Some(Mark::Hole), _) => "hole",
        (None, Some(piece)) => piece.name(),
        _ => "empty",
    };
    Some(format!("{sign} = {meaning}"))
}

/// The line as the file of `place` would have it, and the edit that puts it there.
fn line_and_fix(draft: &Draft, place: &Place, legend: &str) -> (String, Option<Fix>) {
    let toml = format!("legend = \"{legend}\"");
    if draft.is_in_place {
        let line = format!("`{toml}` under `[defaults]` in `chesspuz.toml`");
        return (line, None);
    }
    let source = &place.source;
    let setting = |key| (draft.settings.get(key)).filter(|one| one.place.path() == place.path());
    let board = setting(Key::Board).or(setting(Key::Fen));
    let board = board.map(|board| board.key_place().range());
    let toml_key = board.filter(|key| source.text()[key.end..].trim_ascii_start().starts_with('='));
    let line = match toml_key {
        Some(_) => toml,
        None => format!("legend: {legend}"),
    };
    let (range, replacement) = match (setting(Key::Legend), toml_key) {
        (Some(own), _) => (
            own.key_place().range().start..own.place.range().end,
            line.clone(),
        ),
        (None, Some(key)) => {
            let indentation = source.indentation(key.start);
            let starts_line =
                source.line(source.line_number(key.start)).start + indentation.len() == key.start;
            let between = if starts_line {
                format!("{}{indentation}", source.line_end())
            } else {
                ", ".into()
            };
            (key.start..key.start, format!("{line}{between}"))
        }
        (None, None) => {
            let end = source.text().trim_end_matches(['\r', '\n']).len();
            (end..end, format!("{}{line}", source.line_end()))
        }
    };
    let span = range.into();
    (format!("`{line}`"), Some(Fix { span, replacement }))
}
