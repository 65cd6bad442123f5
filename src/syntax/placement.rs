//! The `solution` key: reading its three forms, and fitting one to its puzzle.

use super::excerpt::Excerpt;
use super::faults::{Read, quote};
use super::pieces;
use super::text::{ITEM_END, head};
use crate::chess::{Man, Piece, Square, file_from_name};
use crate::diagnostic::{Code, counted};
use crate::grammar::{self, Node, Rule};
use crate::puzzle::{MAX_MEN, Mark, Open, Placed, Puzzle, Solution};

/// Room for the most men, each with a glyph, a long square and a wide gap.
const MAX_PLACEMENT_BYTES: usize = 32 * MAX_MEN;

const FORMS: &str =
    "write squares (`c4, f4`), men with their squares (`Rc4 Rf4`), or ranks (`[2, 4, 1, 3]`)";

/// One man's place, as it is written.
#[derive(Clone, Copy)]
struct Item<'t> {
    text: &'t str,
    /// His letter or glyph, which only the puzzle can explain.
    man: Option<char>,
    /// A list of ranks has none.
    file: Option<&'t str>,
    /// From 1.
    rank: usize,
}

impl<'t> Item<'t> {
    fn of(node: Node<'t>) -> Option<Self> {
        let (text, sort) = (node.as_str(), node.as_rule());
        let part = |wanted| {
            node.clone()
                .into_inner()
                .flatten()
                .find(|it| it.as_rule() == wanted)
        };
        let rank = part(Rule::number).map_or(text, |rank| rank.as_str());
        (sort != Rule::not_a_square).then(|| Self {
            text,
            man: text.chars().next().filter(|_| sort == Rule::placed_man),
            file: part(Rule::file_name).map(|file| file.as_str()),
            rank: grammar::number(rank),
        })
    }

    /// Where black men are placed, a square such as `qc4` is one of those.
    fn as_a_man(self) -> Option<Self> {
        if self.man.is_some() {
            return Some(self);
        }
        let (letter, file) = self.file?.split_at(1);
        let man = Some(letter.chars().next().filter(char::is_ascii_lowercase)?);
        let file = Some(Some(file).filter(|file| !file.is_empty())?);
        Some(Self { man, file, ..self })
    }

    fn is_like(self, other: Self) -> bool {
        let form = |item: Self| (item.man.is_some(), item.file.is_some());
        form(self) == form(other) || self.as_a_man().and(other.as_a_man()).is_some()
    }
}

fn nodes(text: &str) -> impl Iterator<Item = Node<'_>> {
    (text.split(ITEM_END)).flat_map(|item| grammar::nodes(Rule::solution, item))
}

fn items<'t>(excerpt: &Excerpt, text: &'t str) -> Read<Vec<Item<'t>>> {
    if text.len() > MAX_PLACEMENT_BYTES {
        let message = "this solution is past the limit of 16,384 men";
        return excerpt.refuse(Code::TooLarge, head(text, 40), message, FORMS);
    }
    let mut items: Vec<Item> = Vec::new();
    for node in nodes(text) {
        let written = node.as_str();
        let problem = match Item::of(node) {
            Some(item) if items.first().is_none_or(|first| first.is_like(item)) => {
                items.push(item);
                continue;
            }
            Some(_) => "is not in the form of what comes before it",
            None => "is no square",
        };
        let message = format!("{} {problem}", quote(written));
        return excerpt.refuse(Code::BadSolution, written, message, FORMS);
    }
    Ok(items)
}

/// `text`, a slice of `excerpt`, if it is in one of the forms.
pub(super) fn check(excerpt: &Excerpt, text: &str) -> Read<Excerpt> {
    items(excerpt, text).map(|_| excerpt.part(text))
}

/// Whether the order of the pieces matters to it.
pub(super) fn follows_the_pieces(placement: &Excerpt) -> bool {
    nodes(placement.text())
        .next()
        .is_some_and(|it| it.as_rule() == Rule::square)
}

/// The solution that `placement` states, if it has the puzzle's men and all are on the board.
pub(super) fn fit(placement: &Excerpt, puzzle: &Puzzle) -> Read<Solution> {
    let mut items = items(placement, placement.text())?;
    if puzzle.places_black_men() {
        let as_men: Option<_> = items.iter().map(|item| item.as_a_man()).collect();
        items = as_men.unwrap_or(items);
    }
    let by_ranks = items.first().is_some_and(|item| item.file.is_none());
    let pieces = match by_ranks {
        true => queens(placement, items.len(), puzzle)?,
        false => men(placement, &items, puzzle)?,
    };
    let (marks, size) = (puzzle.marks(), puzzle.size());
    let mut men = Vec::new();
    for (index, (item, man)) in items.iter().zip(pieces).enumerate() {
        let file = item.file.map_or(Some(index as u8), file_from_name);
        let rank = u8::try_from(item.rank.wrapping_sub(1)).ok();
        let square = file.zip(rank).map(|(file, rank)| Square::new(file, rank));
        let Some(square) = square.filter(|&square| size.contains(square)) else {
            let help = match size.squares().last() {
                Some(corner) => format!("squares run from a1, bottom left, to {corner}"),
                None => "this board has no squares".into(),
            };
            let message = format!("{} is off the {size} board", quote(item.text));
            return placement.refuse(Code::OffBoard, item.text, message, help);
        };
        if !(by_ranks && is_queen(marks[square])) {
            men.push(Placed::of(man, square));
        }
    }
    Ok(Solution::new(puzzle, &men))
}

/// The men of a list of so many `ranks`, the drawn ones among them.
fn queens(placement: &Excerpt, ranks: usize, puzzle: &Puzzle) -> Read<Vec<Man>> {
    let (pieces, files) = (puzzle.pieces(), puzzle.size().width());
    let drawn = puzzle.marks().find_all(|&mark| is_queen(mark)).count();
    let fills_the_files = match puzzle.open() {
        Some(open) => open.piece == Piece::Queen && drawn <= files,
        None => drawn + pieces.len() == files,
    };
    let has_others = puzzle.places_black_men() || pieces.iter().any(|&it| it != Piece::Queen);
    let (message, help) = if !fills_the_files || has_others {
        let message = "ranks state a solution only where each file has one queen";
        (message.into(), "write squares instead, as in `c4, f4`")
    } else if ranks != files {
        let (ranks, files) = (counted(ranks, "rank"), counted(files, "file"));
        let message = format!("this solution has {ranks}, and the board has {files}");
        (message, "give the rank of every queen, drawn ones included")
    } else {
        return Ok(vec![Piece::Queen.white(); files]);
    };
    placement.refuse(Code::WrongMen, placement.text(), message, help)
}

/// The man of each item: the one that it names, or else the puzzle's own in their order.
fn men(placement: &Excerpt, items: &[Item], puzzle: &Puzzle) -> Read<Vec<Man>> {
    let (pieces, open, roster) = (puzzle.army().men(), puzzle.open(), puzzle.roster());
    let army = || quote(&pieces::spell_army(puzzle));
    let mut stated = Vec::new();
    for (text, sign) in items.iter().filter_map(|item| Some((item.text, item.man?))) {
        let Some(man) = roster.man(sign).or_else(|| pieces::usual_man(sign)) else {
            let quoted = quote(text);
            let message = format!("{quoted} is no square, and starts with the letter of no man");
            let help = format!("the pieces are {}; {FORMS}", army());
            return placement.refuse(Code::BadSolution, text, message, help);
        };
        stated.push(puzzle.as_placed(man));
    }
    let open_men = Vec::from_iter(open.into_iter().flat_map(Open::men));
    match open_men[..] {
        _ if !stated.is_empty() => {}
        [man] if pieces.is_empty() => stated = vec![man; items.len()],
        _ => stated = pieces.to_vec(),
    }
    let sorted = |men: &[Man]| {
        let mut fixed = Vec::from_iter(men.iter().copied().filter(|man| !open_men.contains(man)));
        fixed.sort_unstable();
        fixed
    };
    let each_once = "list each of the pieces once, and none of the men drawn on the board";
    let by_name = "name each man with his square, as in `Ka1 Rb2 Rc3`";
    let (has, help) = match open {
        Some(_) if items.len() != stated.len() => (counted(items.len(), "square"), by_name),
        None if items.len() != pieces.len() => (counted(items.len(), "square"), each_once),
        _ if sorted(&stated) == sorted(pieces) => return Ok(stated),
        _ => (quote(&pieces::spell(&stated, None, roster)), each_once),
    };
    let wanted = match pieces.len() {
        _ if open.is_some() => army(),
        0 => "none".into(),
        number => format!("{number} ({})", army()),
    };
    let message = format!("this solution has {has}, and the puzzle places {wanted}");
    placement.refuse(Code::WrongMen, placement.text(), message, help)
}

fn is_queen(mark: Mark) -> bool {
    matches!(mark, Mark::Man(man) if man.piece == Piece::Queen)
}
