//! Pictures of the rows that `import` finds, and the words for what it cannot read.

use super::labels::Labels;
use super::table::{Spot, Table};
use super::{Hints, Picture, alphabet, numbers, regions, rows, sides, too_large};
use crate::chess::{Grid, MAX_SIDE};
use crate::diagnostic::{Code, Diagnostic, Splice};
use crate::import::forms::{self, Content, Form};
use crate::import::{Misfit, code, fen};
use crate::puzzle::Mark;
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, Read, quote};
use crate::syntax::text::{first_line, head};

/// What a code says.
#[derive(Clone, Debug)]
pub(in crate::syntax) struct Coded {
    pub(in crate::syntax) picture: Picture,
    pub(in crate::syntax) stars: usize,
}

pub(in crate::syntax) fn read_form(
    excerpt: &Excerpt,
    form: Form,
    hints: &Hints,
    faults: &mut Faults,
) -> Option<Picture> {
    let cells = match form.content {
        Content::Cells(cells) => cells,
        Content::Fen(fen) => return read_fen(excerpt, fen, faults),
        Content::TooLarge => {
            faults.push(too_large(
                excerpt.place(head(first_line(form.text), MAX_SIDE)),
            ));
            return None;
        }
    };
    if let Some(start) = cells.second_board(form.text, hints) {
        faults.push(sides::second_board_at(excerpt, start));
        return None;
    }
    let may_have_labels = cells.may_have_labels();
    let labels = Labels {
        files: cells.files,
        ranks: cells
            .rows
            .iter()
            .map(|row| (row.text, row.labels))
            .collect(),
    };
    let rows = cells.rows.into_iter().map(|row| row.cells);
    let table = if hints.has_regions {
        let is_name = |name: &str| {
            let is_escaped = name.contains('\\') || (name.contains('"') && !hints.is_sheet);
            name.contains(alphabet::is_name_sign) && !is_escaped
        };
        let table = regions::numbered(&Vec::from_iter(rows), labels, is_name);
        regions::doubt_labels(excerpt, &table, hints, faults);
        table
    } else {
        let table = marked(rows, labels, |cell| forms::mark(cell, hints));
        if may_have_labels {
            numbers::doubt_edges(excerpt, &table, hints, faults);
        }
        table
    };
    table.into_picture(excerpt, form.text, faults)
}

/// Reads `text`, a slice of `excerpt`.
pub(in crate::syntax) fn read_fen(
    excerpt: &Excerpt,
    text: &str,
    faults: &mut Faults,
) -> Option<Picture> {
    let ranks = faults.ok(fen::rows(text).map_err(|misfit| fault(excerpt, misfit)))?;
    let mut labels = Labels::default();
    labels
        .ranks
        .extend(ranks.iter().map(|&(text, _)| (text, [None; 2])));
    let mark = |cell| match rows::is_number(cell) {
        true => Some(Mark::Empty),
        false => alphabet::only(cell)
            .and_then(|sign| excerpt.legend().mark(sign).or(alphabet::built_in(sign))),
    };
    let rows = ranks.into_iter().map(|(_, cells)| cells);
    marked(rows, labels, mark).into_picture(excerpt, text, faults)
}

fn marked<'t>(
    rows: impl Iterator<Item = Vec<&'t str>>,
    labels: Labels<'t>,
    mark: impl Fn(&'t str) -> Option<Mark>,
) -> Table<'t> {
    let spots =
        |row: Vec<_>| Vec::from_iter(row.into_iter().map(|cell| Spot::new(cell, mark(cell))));
    Table {
        rows: rows.map(spots).collect(),
        likely_width: labels.width(),
        labels,
        ..Table::default()
    }
}

/// Reads `text`, a slice of `excerpt`.
pub(in crate::syntax) fn read_code(
    excerpt: &Excerpt,
    text: &str,
    faults: &mut Faults,
) -> Read<Coded> {
    let code = code::read(text).map_err(|misfit| fault(excerpt, misfit))?;
    if let Some(flag) = code.variant {
        faults.push(variant_doubt(excerpt, flag));
    }
    let picture = Picture {
        squares: Grid::filled(code.marks.size(), excerpt.span(text)),
        marks: code.marks,
        region_names: code.region_names,
        first_row: excerpt.place(text),
        place: excerpt.place(text),
        doubt: None,
    };
    let stars = code.stars;
    Ok(Coded { picture, stars })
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
