//! From bytes to entries: decoding, the grammars, and the vocabulary of keys.
//!
//! Both kinds of file fill a `Draft` with settings and a picture of the board. Defaults complete the
//! draft, and `assemble` turns it into an entry or into the reasons why it is none.

mod answer;
mod assemble;
mod board;
mod board_file;
mod claims;
mod doubt;
mod draft;
mod encoding;
mod entry;
mod excerpt;
mod faults;
mod file;
mod in_place;
#[cfg(any(test, fuzzing))]
pub(crate) mod invariants;
mod key;
mod legend;
mod manifest;
mod pieces;
mod placement;
mod sentence;
mod settings;
mod shown;
mod surroundings;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod text;
mod value;

use std::sync::Arc;

pub(crate) use answer::{parse_drawing, parse_fen};
pub(crate) use assemble::sketch::Sketch;
pub(crate) use encoding::{
    Lines, MAX_FILE_BYTES, MAX_LINE_BYTES, decode, encode, file_error, too_large,
};
pub(crate) use entry::{Claims, Drawing, Entry, Invalid, Item, Located, Reading, TimeLimit};
pub(crate) use excerpt::is_odd_space;
pub(crate) use faults::quote;
pub(crate) use file::{looks_like_a_puzzle, read, sketch};
pub(crate) use key::{Format, Key};
pub(crate) use legend::Legend;
pub(crate) use manifest::folder::{Glob, Scope, read_defaults};
pub(crate) use manifest::{Foreign, has_comments, schema};
pub(crate) use pieces::{spell, spell_army, spell_army_in_full};
pub(crate) use sentence::next_words;
pub(crate) use shown::Keys;
pub(crate) use surroundings::{Defaults, Nowhere, Surroundings};
pub(crate) use value::time_limit as parse_time_limit;

use doubt::Home;
use draft::Draft;
use excerpt::Excerpt;
use faults::{Faults, Read};
use sentence::Sentence;
use settings::{Form, Setting};

use crate::chess::{Colour, Man, Piece, Size};
use crate::diagnostic::{Code, Diagnostic, Encoding, Source};
use crate::puzzle::{Kind, Puzzle, Rule, Setup, Solution};

/// A value that stands alone, as that of a flag does, or all that is wrong with it.
type Parsed<T> = Result<T, Vec<Diagnostic>>;

/// Reads all of `source`, but for the blanks around it, as one value.
fn parse_value<T>(
    source: &Arc<Source>,
    read: impl FnOnce(&Excerpt, &str, &mut Faults) -> Read<T>,
) -> Parsed<T> {
    let (excerpt, mut faults) = (Excerpt::whole(source), Faults::default());
    let value = read(&excerpt, excerpt.text().trim_ascii(), &mut faults);
    let value = faults.ok(value);
    let faults = faults.into_sorted(&Home::CommandLine);
    let is_certain = !faults.iter().any(Diagnostic::is_error);
    value.filter(|_| is_certain).ok_or(faults)
}

/// Reads all of `source` as a size, as `--size` takes it.
pub(crate) fn parse_size(source: &Arc<Source>) -> Parsed<Size> {
    parse_value(source, |excerpt, text, _| value::size(excerpt, text))
}

/// The puzzle that flags state, each as the key of its name would.
pub(crate) fn parse_flags(flags: &[(Key, &str)]) -> Parsed<Entry> {
    let source = |name, text: &str| Source::new(name, text.into(), Encoding::Utf8);
    let mut draft = Draft::new(source("<flags>".into(), "").whole(), String::new(), None);
    for &(key, text) in flags {
        let excerpt = &Excerpt::whole(&source(format!("--{}", key.name()), text));
        let text = excerpt.text().trim_ascii();
        let value = value::read_or_wait(key, excerpt, text, &mut draft.faults);
        draft.add(Setting::new(key, Form::Bare, value, excerpt.place(text)));
    }
    draft.settle_legend([]);
    let item = draft.finish();
    (item.entry().cloned()).ok_or_else(|| item.diagnostics().to_vec())
}

/// Reads all of `source` as a rule for `setup`.
pub(crate) fn parse_rule(source: &Arc<Source>, setup: &Setup) -> Parsed<Rule> {
    parse_value(source, |excerpt, text, _| {
        Sentence::read(&excerpt.with_legend(&Legend::of(&setup.roster)), text)?.fit(setup.kind)
    })
}

/// Reads all of `source` as a piece list of orthodox men, each with a count.
pub(crate) fn parse_pieces(source: &Arc<Source>, kind: Kind) -> Parsed<Vec<Piece>> {
    parse_value(source, |excerpt, text, faults| {
        let list = pieces::read(excerpt, text, faults)?;
        faults.extend(list.colour_fault(kind, excerpt.legend().roster()));
        let is_plain = |man: &Man| {
            man.piece.is_orthodox() && (man.colour == Colour::White || !kind.is_free_form())
        };
        if list.open().is_some() || !list.men.iter().all(is_plain) {
            let colour = if kind.is_free_form() { "white " } else { "" };
            let message =
                format!("this list may have only {colour}orthodox men, each with a count");
            let fault = excerpt.error(Code::BadPieceList, text, message);
            faults.push(fault.with_help("write it as in `KRBNN` or `2 rooks`"));
        }
        Ok(list.pieces().collect())
    })
}

/// Reads all of `source` as a placement of the puzzle's pieces, in any form of the `solution` key.
pub(crate) fn parse_solution(source: &Arc<Source>, puzzle: &Puzzle) -> Parsed<Solution> {
    parse_value(source, |excerpt, text, _| {
        placement::fit(&excerpt.part(text), puzzle)
    })
}
