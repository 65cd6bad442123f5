//! The `solution` key: reading its three forms, and fitting one to its puzzle.

use super::excerpt::Excerpt;
use super::faults::{Faults, quote};
use super::grammar::{self, Node, Rule};
use super::pieces;
use super::text::head;
use crate::chess::{Piece, Square, file_from_name};
use crate::diagnostic::{Code, Diagnostic, Place, Span, counted};
use crate::puzzle::{MAX_MEN, Mark, Placed, Puzzle, Solution};

/// Room for the most men, each with a glyph, a long square and a wide gap.
const MAX_PLACEMENT_BYTES: usize = 32 * MAX_MEN;

const FORMS: &str =
    "write squares (`c4, f4`), men with their squares (`Rc4 Rf4`), or ranks (`[2, 4, 1, 3]`)";

/// A placement as it is written, which may not suit the puzzle.
#[derive(Clone, Debug)]
pub(super) struct Placement {
    place: Place,
    items: Vec<Item>,
}

#[derive(Clone, Copy, Debug)]
struct Item {
    span: Span,
    form: Form,
    /// From 0. In a list of ranks it is the item's position.
    file: usize,
    /// From 1.
    rank: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Square,
    /// His letter or glyph, which only the puzzle can explain.
    Man(char),
    Rank,
}

impl Placement {
    pub(super) fn new(place: Place) -> Self {
        let items = Vec::new();
        Self { place, items }
    }

    /// Reads `text`, a slice of `excerpt`.
    pub(super) fn read(excerpt: &Excerpt, text: &str, faults: &mut Faults) -> Option<Self> {
        let mut placement = Self::new(excerpt.place(text));
        placement.append(excerpt, text, faults).then_some(placement)
    }

    /// Adds the men of `text`, and says whether it could.
    pub(super) fn append(&mut self, excerpt: &Excerpt, text: &str, faults: &mut Faults) -> bool {
        if text.len() > MAX_PLACEMENT_BYTES || self.items.len() > MAX_MEN {
            let start = head(text, 40);
            let message = "this solution is past the limit of 16,384 men";
            let fault = excerpt.error(Code::TooLarge, start, message);
            faults.push(fault.with_help(FORMS));
            return false;
        }
        let errors = faults.errors();
        for node in grammar::nodes(Rule::solution, text) {
            let written = node.as_str();
            let problem = match self.item(excerpt.span(written), node) {
                Some(item) if self.items.first().is_none_or(|first| first.is_like(item)) => {
                    self.items.push(item);
                    continue;
                }
                Some(_) => "is not in the form of what comes before it",
                None => "is no square",
            };
            let message = format!("{} {problem}", quote(written));
            let fault = excerpt.error(Code::BadSolution, written, message);
            faults.push(fault.with_help(FORMS));
        }
        faults.errors() == errors
    }

    pub(super) fn push_rank(&mut self, span: Span, rank: usize) {
        self.items.push(self.next_rank(span, rank));
    }

    pub(super) fn push_square(&mut self, span: Span, square: Square) {
        self.items.push(Item {
            span,
            form: Form::Square,
            file: square.file.into(),
            rank: usize::from(square.rank) + 1,
        });
    }

    fn next_rank(&self, span: Span, rank: usize) -> Item {
        Item {
            span,
            form: Form::Rank,
            file: self.items.len(),
            rank,
        }
    }

    fn item(&self, span: Span, node: Node) -> Option<Item> {
        let (form, square) = match node.as_rule() {
            Rule::number => return Some(self.next_rank(span, grammar::number(node.as_str()))),
            Rule::square => (Form::Square, node),
            Rule::placed_man => {
                let mut parts = node.into_inner();
                let sign = parts.next()?.as_str().chars().next()?;
                (Form::Man(sign), parts.next()?)
            }
            _ => return None,
        };
        let mut parts = square.into_inner();
        Some(Item {
            span,
            form,
            file: file_from_name(parts.next()?.as_str()).map_or(usize::MAX, usize::from),
            rank: grammar::number(parts.next()?.as_str()),
        })
    }

    /// The form of its first item, which the others share.
    fn form(&self) -> Option<Form> {
        self.items.first().map(|item| item.form)
    }

    /// Whether the order of the pieces matters to it.
    pub(super) fn follows_the_pieces(&self) -> bool {
        self.form() == Some(Form::Square)
    }

    /// The solution that it states, if it has the puzzle's men and all are on the board.
    pub(super) fn fit(&self, puzzle: &Puzzle, faults: &mut Faults) -> Option<Solution> {
        let errors = faults.errors();
        let pieces = self.pieces(puzzle, faults)?;
        let by_ranks = self.form() == Some(Form::Rank);
        if by_ranks {
            faults.extend(self.ranks_fault(puzzle));
        } else {
            faults.extend(self.men_fault(puzzle, &pieces));
        }
        let marks = puzzle.marks();
        let size = marks.size();
        let mut men = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            if by_ranks && item.file >= size.width() {
                break;
            }
            if item.file >= size.width() || !(1..=size.height()).contains(&item.rank) {
                faults.push(self.off_board(item, puzzle));
                continue;
            }
            let square = Square::new(item.file as u8, item.rank as u8 - 1);
            let piece = match item.form {
                Form::Man(_) | Form::Square => pieces.get(index).copied(),
                Form::Rank => Some(Piece::Queen).filter(|_| !is_queen(marks[square])),
            };
            men.extend(piece.map(|piece| Placed::new(piece, square)));
        }
        (faults.errors() == errors).then(|| Solution::new(puzzle, &men))
    }

    /// The piece of each item: the one that it names, or else the puzzle's own in their order.
    fn pieces(&self, puzzle: &Puzzle, faults: &mut Faults) -> Option<Vec<Piece>> {
        if !matches!(self.form(), Some(Form::Man(_))) {
            return Some(match puzzle.open() {
                Some(open) if puzzle.pieces().is_empty() => vec![open.piece; self.items.len()],
                _ => puzzle.pieces().to_vec(),
            });
        }
        let roster = puzzle.roster();
        let named = self.items.iter().map(|item| {
            let man = match item.form {
                Form::Man(sign) => roster.man(sign).or_else(|| pieces::usual_man(sign)),
                Form::Square | Form::Rank => None,
            };
            Ok(man.ok_or_else(|| self.unknown_man(item, puzzle))?.piece)
        });
        faults.ok(named.collect())
    }

    fn unknown_man(&self, item: &Item, puzzle: &Puzzle) -> Diagnostic {
        let source = &self.place.source;
        let written = quote(&source.text()[item.span.range()]);
        let message = format!("{written} is no square, and starts with the letter of no man");
        let army = quote(&pieces::spell_army(puzzle));
        let help = format!("the pieces are {army}; {FORMS}");
        Diagnostic::error(Code::BadSolution, source.at(item.span), message).with_help(help)
    }

    fn ranks_fault(&self, puzzle: &Puzzle) -> Option<Diagnostic> {
        let pieces = puzzle.pieces();
        let files = puzzle.size().width();
        let drawn = puzzle.marks().find_all(|&mark| is_queen(mark)).count();
        let fills_the_files = match puzzle.open() {
            Some(open) => open.piece == Piece::Queen && drawn <= files,
            None => drawn + pieces.len() == files,
        };
        if !fills_the_files || pieces.iter().any(|&piece| piece != Piece::Queen) {
            let message = "ranks state a solution only where each file has one queen";
            return Some(self.wrong_men(message.into(), "write squares instead, as in `c4, f4`"));
        }
        (self.items.len() != files).then(|| {
            let (ranks, files) = (counted(self.items.len(), "rank"), counted(files, "file"));
            let message = format!("this solution has {ranks}, and the board has {files}");
            self.wrong_men(message, "give the rank of every queen, drawn ones included")
        })
    }

    fn men_fault(&self, puzzle: &Puzzle, stated: &[Piece]) -> Option<Diagnostic> {
        let help = "list each of the pieces once, and none of the men drawn on the board";
        let (pieces, open) = (puzzle.pieces(), puzzle.open());
        let fault = |has: String, help| {
            let wanted = match (pieces.len(), quote(&pieces::spell_army(puzzle))) {
                (_, army) if open.is_some() => army,
                (0, _) => "none".into(),
                (number, army) => format!("{number} ({army})"),
            };
            let message = format!("this solution has {has}, and the puzzle places {wanted}");
            self.wrong_men(message, help)
        };
        if self.items.len() != stated.len() || (open.is_none() && stated.len() != pieces.len()) {
            let squares = counted(self.items.len(), "square");
            let named = "name each man with his square, as in `Ka1 Rb2 Rc3`";
            return Some(fault(squares, if open.is_some() { named } else { help }));
        }
        let is_fixed = |piece: &Piece| open.is_none_or(|open| open.piece != *piece);
        let fixed: Vec<_> = stated.iter().copied().filter(is_fixed).collect();
        let named = || quote(&pieces::spell(stated, None, puzzle.roster()));
        (!pieces::are_same_men(&fixed, pieces)).then(|| fault(named(), help))
    }

    fn wrong_men(&self, message: String, help: &str) -> Diagnostic {
        Diagnostic::error(Code::WrongMen, self.place.clone(), message).with_help(help)
    }

    fn off_board(&self, item: &Item, puzzle: &Puzzle) -> Diagnostic {
        let source = &self.place.source;
        let written = quote(&source.text()[item.span.range()]);
        let size = puzzle.size();
        let message = format!("{written} is off the {size} board");
        let help = match size.squares().last() {
            Some(corner) => format!("squares run from a1, bottom left, to {corner}"),
            None => "this board has no squares".into(),
        };
        Diagnostic::error(Code::OffBoard, source.at(item.span), message).with_help(help)
    }
}

impl Item {
    fn is_like(&self, other: Self) -> bool {
        std::mem::discriminant(&self.form) == std::mem::discriminant(&other.form)
    }
}

fn is_queen(mark: Mark) -> bool {
    matches!(mark, Mark::Man(man) if man.piece == Piece::Queen)
}
