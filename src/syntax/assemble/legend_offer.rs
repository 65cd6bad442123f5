//! The `legend` line that would explain the unknown marks of a board, as help and as a quick fix.

use crate::diagnostic::{Code, Diagnostic, Fix};
use crate::import::forms::unescape;
use crate::puzzle::Mark;
use crate::syntax::board::alphabet;
use crate::syntax::doubt::Step;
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
        let (words, splices) = draft.home().take(Step::set(Key::Legend, &legend));
        let help = fault.help.take().unwrap_or_default();
        fault.help = Some(format!("{help}\nor say what it means: {words}"));
        if !splices.is_empty() {
            let title = format!("Say what it means: {words}");
            fault.fixes.insert(0, Fix { title, splices });
        }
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
    let fix = fault.fixes.first().and_then(|fix| fix.splices.first());
    let meant = fix.and_then(|fix| alphabet::built_in(alphabet::only(&fix.text)?));
    let meaning = match (meant, pieces::lettered(sign)) {
        (Some(Mark::Man(man)), _) => man.piece.name(),
        (Some(Mark::Hole), _) => "hole",
        (None, Some(piece)) => piece.name(),
        _ => "empty",
    };
    Some(format!("{sign} = {meaning}"))
}
