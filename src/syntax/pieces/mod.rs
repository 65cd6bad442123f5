//! Piece lists.

mod slips;
mod terms;

pub(super) use slips::{Likeness, english_letter, is_list, likeness};
use terms::{Term, Written};

use super::excerpt::Excerpt;
use super::faults::{Faults, quote};
use super::grammar::{self, Rule};
use crate::chess::{Colour, Man, Piece};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::puzzle::{Kind, MAX_MEN};

/// Room for the most men, each written out by name.
const MAX_LIST_BYTES: usize = 16 * MAX_MEN;

#[derive(Clone, Debug, Default)]
pub(super) struct PieceList {
    pub(super) pieces: Vec<Piece>,
    /// The first pawn.
    pub(super) pawn: Option<Place>,
    colour: Option<Colour>,
    /// The first man whose colour is not that of the men before it.
    other_colour: Option<Place>,
}

/// The man that a letter or a glyph stands for.
pub(super) fn man(text: &str) -> Option<Man> {
    let character = text.chars().next()?;
    match "♔♕♖♗♘♙♚♛♜♝♞♟".chars().position(|glyph| glyph == character) {
        Some(index) => Man::from_letter(b"KQRBNPkqrbnp"[index].into()),
        None => Man::from_letter(character),
    }
}

/// `KKQ`, or `20K Q` where that is shorter.
pub(super) fn spell(pieces: &[Piece]) -> String {
    if pieces.len() <= 16 {
        return pieces.iter().map(|piece| piece.letter()).collect();
    }
    let runs = pieces.chunk_by(|one, other| one == other);
    let runs: Vec<_> = runs
        .map(|run| format!("{}{}", run.len(), run[0].letter()))
        .collect();
    runs.join(" ")
}

/// Reads `text`, a slice of `excerpt`.
pub(super) fn read(excerpt: &Excerpt, text: &str, faults: &mut Faults) -> Option<PieceList> {
    let mut list = PieceList::default();
    list.append(excerpt, text, None, faults).then_some(list)
}

impl PieceList {
    /// Adds the men of `text`, each so many `times`, and says whether it could.
    pub(super) fn append(
        &mut self,
        excerpt: &Excerpt,
        text: &str,
        times: Option<usize>,
        faults: &mut Faults,
    ) -> bool {
        let errors = faults.errors();
        let start = || excerpt.place(&text[..text.floor_char_boundary(40)]);
        if text.len() > MAX_LIST_BYTES {
            faults.push(too_many(start()));
            return false;
        }
        for group in grammar::nodes(Rule::piece_list, text) {
            let terms = terms::read(excerpt, text, group, faults);
            for Term { man, count } in terms.into_iter().flatten() {
                if count.is_none() && times.is_none() && man.text.ends_with(['s', 'S']) {
                    faults.push(uncounted_plural(excerpt, man));
                }
                let count = count.unwrap_or(1).saturating_mul(times.unwrap_or(1));
                if count > MAX_MEN - self.pieces.len() {
                    faults.push(too_many(start()));
                    return false;
                }
                self.push(excerpt, man, count);
            }
        }
        faults.errors() == errors
    }

    pub(super) fn is_full(&self) -> bool {
        self.pieces.len() == MAX_MEN
    }

    fn push(&mut self, excerpt: &Excerpt, man: Written, count: usize) {
        if count == 0 {
            return;
        }
        self.pieces.extend(std::iter::repeat_n(man.piece, count));
        if man.piece == Piece::Pawn {
            self.pawn.get_or_insert_with(|| excerpt.place(man.text));
        }
        self.colour = self.colour.or(man.colour);
        if man.colour.is_some() && man.colour != self.colour {
            self.other_colour
                .get_or_insert_with(|| excerpt.place(man.text));
        }
    }

    /// Colour matters only in Chess Light, where `Rr` could be two white rooks or one of each.
    pub(super) fn colour_fault(&self, kind: Kind) -> Option<Diagnostic> {
        let place = self.other_colour.clone().filter(|_| kind == Kind::Light)?;
        let message = "this list has men of both colours: either all are white, or some are black";
        let help = format!(
            "the pieces to place are white: write `{}`, and draw any black men on the board",
            spell(&self.pieces)
        );
        Some(Diagnostic::error(Code::MixedColours, place, message).with_help(help))
    }
}

fn uncounted_plural(excerpt: &Excerpt, man: Written) -> Diagnostic {
    let message = format!("{} does not say how many", quote(man.text));
    let fault = excerpt.error(Code::BadPieceList, man.text, message);
    fault.with_help(format!("put a count before it, as in `2 {}`", man.text))
}

pub(super) fn too_many(place: Place) -> Diagnostic {
    Diagnostic::error(
        Code::TooLarge,
        place,
        "this list is past the limit of 16,384 men",
    )
    .with_help("the largest board, 128x128, has no room for more")
}

/// Whether two lists differ only in their order.
pub(super) fn are_same_men(one: &[Piece], other: &[Piece]) -> bool {
    let tally =
        |list: &[Piece]| Piece::ALL.map(|kind| list.iter().filter(|&&piece| piece == kind).count());
    tally(one) == tally(other)
}
