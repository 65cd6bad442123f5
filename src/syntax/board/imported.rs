//! Pictures of a FEN and of a Star Battle code, and the words for what `import` cannot read.

use super::table::{Layout, Table};
use super::{Hints, Picture, too_large};
use crate::chess::Grid;
use crate::diagnostic::{Code, Diagnostic, Splice};
use crate::import::{Misfit, code, fen};
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, Read, quote};

/// Reads `text`, a slice of `excerpt`.
pub(in crate::syntax) fn read_fen(
    excerpt: &Excerpt,
    text: &str,
    faults: &mut Faults,
) -> Option<Picture> {
    let rows = faults.ok(fen::rows(text).map_err(|misfit| fault(excerpt, misfit)))?;
    let hints = &Hints {
        legend: excerpt.legend().clone(),
        ..Hints::default()
    };
    Table::new(text, rows, Layout::Fen, hints).picture(excerpt, faults)
}

/// Reads `text`, a slice of `excerpt`.
pub(in crate::syntax) fn read_code(
    excerpt: &Excerpt,
    text: &str,
    faults: &mut Faults,
) -> Read<Picture> {
    let code = code::read(text).map_err(|misfit| fault(excerpt, misfit))?;
    if let Some(flag) = code.variant {
        faults.push(variant_doubt(excerpt, flag));
    }
    Ok(Picture {
        squares: Grid::filled(code.marks.size(), excerpt.span(text)),
        marks: code.marks,
        region_names: code.region_names,
        first_row: excerpt.place(text),
        place: excerpt.place(text),
        doubt: None,
        stars: Some(code.stars),
    })
}

fn variant_doubt(excerpt: &Excerpt, flag: &str) -> Fault {
    let message =
        "this flag says that the puzzle has further rules, which the address does not hold";
    let (place, words) = (
        excerpt.place(flag),
        format!("remove {}", quote(&format!("{flag}/"))),
    );
    let range = place.range();
    let removal = Splice::new(&place.source, range.start..range.end + 1, "");
    let (unflag, advice) = (Step::Edit(words, vec![removal]), "state each with `rule`");
    Fault::doubt(place, message)
        .reading("the plain Star Battle", [unflag.clone()])
        .reading("further rules", [unflag, Step::advice(advice)])
}

fn fault(excerpt: &Excerpt, misfit: Misfit) -> Box<Diagnostic> {
    let error =
        |code, part, message: &str, help| excerpt.error(code, part, message).with_help(help);
    Box::new(match misfit {
        Misfit::TooLarge(part) => too_large(excerpt.place(part)),
        Misfit::NoCode(text) => {
            let message = format!("{} is no Star Battle code", quote(text));
            let help = "a code is an address with `?starbattle/WIDTH/HEIGHT/STARS/WALLS`, an SBN string, or `NxK.LETTERS`; any other link goes in `source` or a `//` comment";
            error(Code::BadStarBattle, text, &message, help)
        }
        Misfit::DamagedCode(part, message) => {
            let help = "copy the whole code again from where it was made";
            error(Code::BadStarBattle, part, &message, help)
        }
        Misfit::ZeroRun(run) => {
            let message = "a run of empty squares cannot start with 0";
            let help = "write how many squares are empty, as in `3` or `10`";
            error(Code::UnknownMark, run, message, help)
        }
    })
}
