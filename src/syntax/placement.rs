//! The `solution` key: reading its three forms, and fitting one to its puzzle.

use super::excerpt::Excerpt;
use super::faults::{Faults, Read, quote};
use super::grammar::{self, Node, Rule};
use super::pieces;
use super::text::head;
use crate::chess::{Man, Piece, Square, file_from_name};
use crate::diagnostic::{Code, Diagnostic, Place, Span, counted};
use crate::puzzle::{MAX_MEN, Mark, Open, Placed, Puzzle, Solution};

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
    /// The letter and the file, if a square such as `qc4` may as well be a black man.
    as_black: Option<(char, usize)>,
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
        faults.ok(self.add_items(excerpt, text)).is_some()
    }

    fn add_items(&mut self, excerpt: &Excerpt, text: &str) -> Read<()> {
        if text.len() > MAX_PLACEMENT_BYTES || self.items.len() > MAX_MEN {
            let message = "this solution is past the limit of 16,384 men";
            return excerpt.refuse(Code::TooLarge, head(text, 40), message, FORMS);
        }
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
            return excerpt.refuse(Code::BadSolution, written, message, FORMS);
        }
        Ok(())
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
            as_black: None,
        });
    }

    fn next_rank(&self, span: Span, rank: usize) -> Item {
        Item {
            span,
            form: Form::Rank,
            file: self.items.len(),
            rank,
            as_black: None,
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
        let (name, file) = (parts.next()?.as_str(), |name| {
            file_from_name(name).map(usize::from)
        });
        let letter = name
            .chars()
            .next()
            .filter(|it| it.is_lowercase() && form == Form::Square);
        Some(Item {
            span,
            form,
            file: file(name).unwrap_or(usize::MAX),
            as_black: letter.zip(
                Some(&name[1..])
                    .filter(|rest| !rest.is_empty())
                    .and_then(file),
            ),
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
    pub(super) fn fit(&self, puzzle: &Puzzle) -> Read<Solution> {
        let as_a_man = |item: &Item| match (item.form, item.as_black) {
            (Form::Man(_), _) => Some(*item),
            (_, Some((letter, file))) => Some(Item {
                form: Form::Man(letter),
                file,
                ..*item
            }),
            _ => None,
        };
        match self.items.iter().map(as_a_man).collect() {
            Some(items) if puzzle.places_black_men() => Self {
                items,
                place: self.place.clone(),
            }
            .fit_as_written(puzzle),
            _ => self.fit_as_written(puzzle),
        }
    }

    fn fit_as_written(&self, puzzle: &Puzzle) -> Read<Solution> {
        let by_ranks = self.form() == Some(Form::Rank);
        let pieces = match by_ranks {
            true => self.queens(puzzle)?,
            false => self.pieces(puzzle)?,
        };
        let (marks, size) = (puzzle.marks(), puzzle.size());
        let mut men = Vec::new();
        for (item, man) in self.items.iter().zip(pieces) {
            if item.file >= size.width() || !(1..=size.height()).contains(&item.rank) {
                let help = match size.squares().last() {
                    Some(corner) => format!("squares run from a1, bottom left, to {corner}"),
                    None => "this board has no squares".into(),
                };
                let problem = format!("is off the {size} board");
                return Err(self
                    .fault(Code::OffBoard, item, &problem)
                    .with_help(help)
                    .into());
            }
            let square = Square::new(item.file as u8, item.rank as u8 - 1);
            if !(by_ranks && is_queen(marks[square])) {
                men.push(Placed::of(man, square));
            }
        }
        Ok(Solution::new(puzzle, &men))
    }

    /// The men of a list of ranks, the drawn ones among them.
    fn queens(&self, puzzle: &Puzzle) -> Read<Vec<Man>> {
        let (pieces, files) = (puzzle.pieces(), puzzle.size().width());
        let drawn = puzzle.marks().find_all(|&mark| is_queen(mark)).count();
        let fills_the_files = match puzzle.open() {
            Some(open) => open.piece == Piece::Queen && drawn <= files,
            None => drawn + pieces.len() == files,
        };
        if !fills_the_files
            || puzzle.places_black_men()
            || pieces.iter().any(|&piece| piece != Piece::Queen)
        {
            let message = "ranks state a solution only where each file has one queen";
            return self.wrong_men(message.into(), "write squares instead, as in `c4, f4`");
        }
        if self.items.len() != files {
            let (ranks, files) = (counted(self.items.len(), "rank"), counted(files, "file"));
            let message = format!("this solution has {ranks}, and the board has {files}");
            return self.wrong_men(message, "give the rank of every queen, drawn ones included");
        }
        Ok(vec![Piece::Queen.white(); files])
    }

    /// The man of each item: the one that it names, or else the puzzle's own in their order.
    fn pieces(&self, puzzle: &Puzzle) -> Read<Vec<Man>> {
        let (pieces, open, roster) = (puzzle.army().men(), puzzle.open(), puzzle.roster());
        let army = || quote(&pieces::spell_army(puzzle));
        let mut stated = Vec::new();
        for item in &self.items {
            if let Form::Man(sign) = item.form {
                let man = roster.man(sign).or_else(|| pieces::usual_man(sign));
                stated.push(man.map(|man| puzzle.as_placed(man)).ok_or_else(|| {
                    let problem = "is no square, and starts with the letter of no man";
                    let help = format!("the pieces are {}; {FORMS}", army());
                    self.fault(Code::BadSolution, item, problem).with_help(help)
                })?);
            }
        }
        let open_men = Vec::from_iter(open.into_iter().flat_map(Open::men));
        match open_men[..] {
            _ if !stated.is_empty() => {}
            [man] if pieces.is_empty() => stated = vec![man; self.items.len()],
            _ => stated = pieces.to_vec(),
        }
        let sorted = |men: &[Man]| {
            let mut fixed =
                Vec::from_iter(men.iter().copied().filter(|man| !open_men.contains(man)));
            fixed.sort_unstable();
            fixed
        };
        let each_once = "list each of the pieces once, and none of the men drawn on the board";
        let squares = || counted(self.items.len(), "square");
        let (has, help) = match open {
            Some(_) if self.items.len() != stated.len() => (
                squares(),
                "name each man with his square, as in `Ka1 Rb2 Rc3`",
            ),
            None if self.items.len() != pieces.len() => (squares(), each_once),
            _ if sorted(&stated) == sorted(pieces) => return Ok(stated),
            _ => (quote(&pieces::spell(&stated, None, roster)), each_once),
        };
        let wanted = match pieces.len() {
            _ if open.is_some() => army(),
            0 => "none".into(),
            number => format!("{number} ({})", army()),
        };
        let message = format!("this solution has {has}, and the puzzle places {wanted}");
        self.wrong_men(message, help)
    }

    fn wrong_men<T>(&self, message: String, help: &str) -> Read<T> {
        let fault = Diagnostic::error(Code::WrongMen, self.place.clone(), message);
        Err(fault.with_help(help).into())
    }

    fn fault(&self, code: Code, item: &Item, problem: &str) -> Diagnostic {
        let source = &self.place.source;
        let written = quote(&source.text()[item.span.range()]);
        Diagnostic::error(code, source.at(item.span), format!("{written} {problem}"))
    }
}

impl Item {
    fn is_like(&self, other: Self) -> bool {
        let may_be_a_man =
            |item: &Self| matches!(item.form, Form::Man(_)) || item.as_black.is_some();
        self.form == other.form || (may_be_a_man(self) && may_be_a_man(&other))
    }
}

fn is_queen(mark: Mark) -> bool {
    matches!(mark, Mark::Man(man) if man.piece == Piece::Queen)
}
