//! What the drawn men are, fixed or an example or a lighting diagram, and which are left to place.

use super::piece_of;
use crate::chess::{Colour, Grid, Man, Piece, Square};
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::puzzle::{Kind, Mark, Placed};
use crate::syntax::draft::Draft;
use crate::syntax::entry::Located;
use crate::syntax::faults::{Faults, quote};
use crate::syntax::key::Key;
use crate::syntax::pieces::{self, PieceList};
use crate::syntax::placement::follows_the_pieces;
use crate::syntax::settings::{Setting, disagreement};
use crate::syntax::value::Value;

impl Draft {
    /// The claim of a lighting diagram.
    pub(super) fn lit_squares(&self, faults: &mut Faults) -> Option<Located<Vec<Square>>> {
        let board = self.board().filter(|_| Mark::Lit.suits(self.kind))?;
        let marked = |wanted| board.marks.find_all(move |&mark| mark == wanted);
        let stars: Vec<_> = marked(Mark::Lit).map(|(square, _)| square).collect();
        let star = board.place_of(*stars.first()?);
        let target = marked(Mark::Target).next();
        let target = target.map(|(square, _)| (board.place_of(square), "targets"));
        let has_men = |list: &PieceList| list.all_men().next().is_some();
        let has_pieces = self.list().is_some_and(has_men);
        let pieces = self.settings.get(Key::Pieces).filter(|_| has_pieces);
        let pieces = pieces.map(|setting| (setting.place.clone(), "pieces"));
        for (place, what) in target.into_iter().chain(pieces) {
            let message = format!("a lighting diagram has no {what}");
            faults.push(
                Diagnostic::error(Code::BadDiagram, place, message)
                    .with_also(star.clone(), "this star makes the board a lighting diagram")
                    .with_help("write `#` for each target of a puzzle, and `*` only in a diagram"),
            );
        }
        Some(Located {
            value: stars,
            place: board.first_row.clone(),
        })
    }

    /// Whether a key says which men are to be placed.
    fn states_the_men(&self) -> bool {
        self.settings.has(Key::Pieces) || self.settings.has(Key::Queens)
    }

    /// Lifts the men of a drawn example off the board, in reading order.
    pub(super) fn take_example(&self, marks: &mut Grid<Mark>) -> Option<Vec<Placed>> {
        if self.kind != Kind::USUAL || self.states_the_men() {
            return None;
        }
        let mut men = Vec::new();
        for square in marks.size().rows().flatten() {
            // A pawn stays, for validation to point at.
            if let Some(piece) = piece_of(marks[square]).filter(|&piece| piece != Piece::Pawn) {
                men.push(Placed::new(piece, square));
                marks[square] = Mark::Empty;
            }
        }
        (!men.is_empty()).then_some(men)
    }

    /// Two statements of the pieces may differ in their order and in the case of their letters, unless
    /// that means something.
    pub(in crate::syntax) fn lists_disagree(&self) -> Option<Diagnostic> {
        let mut lists = (self.settings.iter())
            .filter_map(|it| Some((&**it.value.try_as_pieces_ref()?, &it.place)));
        let (first, there) = lists.next()?;
        let tally = |list: &PieceList| {
            let mut pieces = Vec::from_iter(list.pieces());
            pieces.sort_unstable();
            (pieces, list.open().map(|open| (open.quantity, open.piece)))
        };
        let is_ordered =
            |it: &Setting| matches!(&it.value, Value::Solution(text) if follows_the_pieces(text));
        lists.find_map(|(list, here)| {
            let has_black =
                (first.all_men().chain(list.all_men())).any(|man| man.colour == Colour::Black);
            let message = if tally(first) != tally(list) {
                "`pieces` is given in two places, and they disagree"
            } else if self.kind.is_free_form() && has_black && first.all_men().ne(list.all_men()) {
                "`pieces` is given in two places, and their colours or their order disagree"
            } else if first.pieces().ne(list.pieces()) && self.settings.iter().any(is_ordered) {
                "the pieces are given in two orders, so the squares of the solution read two ways"
            } else {
                return None;
            };
            Some(disagreement(here, there, message))
        })
    }

    pub(super) fn men(&self, marks: &Grid<Mark>, faults: &mut Faults) -> Vec<Man> {
        let drawn = || marks.iter().filter_map(|(_, &mark)| piece_of(mark));
        let queens = self.settings.get(Key::Queens);
        let Some(queens) = queens.filter(|_| self.suits(Key::Queens)) else {
            if !self.states_the_men()
                && !faults.has_misspelt_key()
                && self.kind.takes_pieces()
                && drawn().next().is_none()
            {
                let message = "this puzzle has nothing to place";
                faults.push(
                    Diagnostic::error(Code::NothingToPlace, self.place.clone(), message)
                        .with_help("give `pieces` or `queens`, or draw men on the board")
                        .with_note(
                            "in a board file, a bare piece list counts only below the board",
                        ),
                );
            }
            return (self.list()).map_or_else(Vec::new, |list| list.men.clone());
        };
        let side = marks.size().width();
        let drawn = drawn().filter(|&piece| piece == Piece::Queen).count();
        let Some(missing) = side.checked_sub(drawn) else {
            let message = format!("`queens` makes {side} in all, and {drawn} are drawn");
            faults.push(disagreement(&queens.place, self.board_place(), message));
            return Vec::new();
        };
        let men = vec![Piece::Queen.white(); missing];
        if let Some((list, setting)) = self.list().zip(self.settings.get(Key::Pieces))
            && (!list.pieces().eq(vec![Piece::Queen; missing]) || list.open().is_some())
        {
            let listed = pieces::spell(&list.men, list.open(), self.legend.roster());
            let (listed, left) = (quote(&listed), counted(missing, "queen"));
            let message = format!("the pieces are {listed}, and `queens` leaves {left} to place");
            faults.push(disagreement(&setting.place, &queens.place, message));
        }
        men
    }
}
