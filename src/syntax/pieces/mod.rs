//! Piece lists.

mod names;
mod slips;
mod terms;

pub(super) use names::{lettered, man, named, named_in, names, refused, usual_man};
pub(super) use slips::english_letter;
use terms::{Amount, Term};

use super::entry::Located;
use super::excerpt::Excerpt;
use super::faults::{Faults, Read, quote};
use super::grammar::{self, Rule};
use super::text::{characters, head};
use crate::chess::{Colour, Piece, Roster};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::puzzle::{Kind, MAX_MEN, Open, Puzzle, Quantity};

/// Room for the most men, each written out by name.
const MAX_LIST_BYTES: usize = 16 * MAX_MEN;

#[derive(Clone, Debug, Default)]
pub(super) struct PieceList {
    pub(super) pieces: Vec<Piece>,
    open: Option<Located<Open>>,
    /// The first pawn.
    pub(super) pawn: Option<Place>,
    colour: Option<Colour>,
    /// The first man whose colour is not that of the men before it.
    pub(super) other_colour: Option<Place>,
}

/// A piece list that reads back in the same order: `KKQ`, `1K 12N` where a run is long, `KK, any R`.
pub(crate) fn spell(pieces: &[Piece], open: Option<Open>, roster: &Roster) -> String {
    /// A longer run of one letter cannot be counted at a glance.
    const LONGEST_RUN: usize = 8;
    let runs = pieces.chunk_by(Piece::eq);
    let fixed = if runs.clone().all(|run| run.len() <= LONGEST_RUN) {
        letters(pieces, roster)
    } else {
        let counted = |run: &[Piece]| format!("{}{}", run.len(), roster.letter(run[0]));
        let runs: Vec<_> = runs.map(counted).collect();
        let has_times_sign = runs.iter().any(|run| run.ends_with('X'));
        runs.join(if has_times_sign { ", " } else { " " })
    };
    with_open(fixed, open, roster)
}

pub(crate) fn spell_army(puzzle: &Puzzle) -> String {
    spell(puzzle.pieces(), puzzle.open(), puzzle.roster())
}

/// As [`spell_army`], but with a letter for each man however many there are.
pub(crate) fn spell_army_in_full(puzzle: &Puzzle) -> String {
    let fixed = letters(puzzle.pieces(), puzzle.roster());
    with_open(fixed, puzzle.open(), puzzle.roster())
}

/// Letters that would make a word, such as `AND`, stand apart.
fn letters(pieces: &[Piece], roster: &Roster) -> String {
    let letters: String = pieces.iter().map(|&piece| roster.letter(piece)).collect();
    let is_plain = letters.chars().all(|letter| usual_man(letter).is_some());
    let is_word = || {
        let small = letters.to_lowercase();
        let words = Quantity::ALL.map(Quantity::name).into_iter().chain(["and"]);
        (words.chain(names().map(|(name, _)| name))).any(|word| small.contains(word))
    };
    if is_plain || !is_word() {
        return letters;
    }
    Vec::from_iter(characters(&letters)).join(" ")
}

fn with_open(fixed: String, open: Option<Open>, roster: &Roster) -> String {
    let Some(Open {
        quantity, piece, ..
    }) = open
    else {
        return fixed;
    };
    let comma = if fixed.is_empty() { "" } else { ", " };
    format!("{fixed}{comma}{quantity} {}", roster.letter(piece))
}

/// Reads `text`, a slice of `excerpt`.
pub(super) fn read(excerpt: &Excerpt, text: &str, faults: &mut Faults) -> Option<PieceList> {
    read_parts([(excerpt, text, None)], faults)
}

/// Reads slices of excerpts as one list. The men of each are there so many times, if that is given.
pub(super) fn read_parts<'t>(
    parts: impl IntoIterator<Item = (&'t Excerpt, &'t str, Option<usize>)>,
    faults: &mut Faults,
) -> Option<PieceList> {
    let mut list = PieceList::default();
    for (excerpt, text, times) in parts {
        faults.ok(list.append(excerpt, text, times))?;
        slips::abbreviations(excerpt, text).for_each(|doubt| faults.doubt(doubt));
    }
    Some(list)
}

impl PieceList {
    fn append(&mut self, excerpt: &Excerpt, text: &str, times: Option<usize>) -> Read<()> {
        let too_many = || too_many(excerpt.place(head(text, 40))).into();
        if text.len() > MAX_LIST_BYTES {
            return Err(too_many());
        }
        if let Some(and) = text.matches("AND").next() {
            slips::check_word(excerpt, and)?;
        }
        for group in grammar::nodes(Rule::piece_list, text) {
            for man in terms::read(excerpt, text, group)? {
                let count = self
                    .count(excerpt, man, times)?
                    .saturating_mul(times.unwrap_or(1));
                if count > MAX_MEN - self.pieces.len() {
                    return Err(too_many());
                }
                self.pieces.extend(std::iter::repeat_n(man.piece, count));
                if count > 0 || matches!(man.amount, Amount::Open(_)) {
                    self.note(excerpt, man);
                }
            }
        }
        Ok(())
    }

    pub(super) fn open(&self) -> Option<Open> {
        self.open.as_ref().map(|open| open.value)
    }

    /// How many of `man` the term gives. An open man is noted, and gives none.
    fn count(&mut self, excerpt: &Excerpt, man: Term, times: Option<usize>) -> Read<usize> {
        let Term { text, piece, .. } = man;
        match (man.amount, &self.open) {
            (Amount::Count(count), _) => Ok(count),
            (Amount::Unstated, _) if times.is_some() || !man.is_plural => Ok(1),
            (Amount::Unstated, _) => {
                let message = format!("{} does not say how many", quote(text));
                let help = format!("put a count before it, as in `2 {text}`");
                excerpt.refuse(Code::BadPieceList, text, message, help)
            }
            (Amount::Open(_), Some(first)) => {
                let message = "only one term of a piece list may be `most`, `fewest` or `any`";
                let fault = excerpt.error(Code::BadPieceList, text, message);
                let fault = fault.with_also(first.place.clone(), "this is the first");
                Err(fault.with_help("give every other man a count").into())
            }
            (Amount::Open(quantity), None) if times.is_some() => {
                let message = format!("a man with `{quantity}` before him takes no count");
                let help = "write the pieces as text, as in `\"K, most Q\"`";
                excerpt.refuse(Code::BadPieceList, text, message, help)
            }
            (Amount::Open(quantity), None) => {
                let (value, place) = (Open::white(quantity, piece), excerpt.place(text));
                self.open = Some(Located { value, place });
                Ok(0)
            }
        }
    }

    /// Keeps the places of what only some kinds of puzzle allow.
    fn note(&mut self, excerpt: &Excerpt, man: Term) {
        let place = || excerpt.place(man.text);
        if man.piece == Piece::Pawn {
            self.pawn.get_or_insert_with(place);
        }
        // The small letter of `Kn` has a doubt of its own.
        if let Some(colour) = man.colour
            && !slips::ends_an_abbreviation(excerpt, man.text)
            && colour != *self.colour.get_or_insert(colour)
        {
            self.other_colour.get_or_insert_with(place);
        }
    }

    /// Colour matters only in Chess Light, where `Rr` could be two white rooks or one of each.
    pub(super) fn colour_fault(&self, kind: Kind, roster: &Roster) -> Option<Diagnostic> {
        let place = self.other_colour.clone().filter(|_| kind.has_colours())?;
        let message = "this list has men of both colours: either all are white, or some are black";
        let help = format!(
            "the pieces to place are white: write {}, and draw any black men on the board",
            quote(&spell(&self.pieces, self.open(), roster))
        );
        Some(Diagnostic::error(Code::MixedColours, place, message).with_help(help))
    }
}

pub(super) fn too_many(place: Place) -> Diagnostic {
    let message = "this list is past the limit of 16,384 men";
    Diagnostic::error(Code::TooLarge, place, message)
        .with_help("the largest board, 128x128, has no room for more")
}

/// Whether two lists differ only in their order.
pub(super) fn are_same_men(one: &[Piece], other: &[Piece]) -> bool {
    tally(one.iter().copied()) == tally(other.iter().copied())
}

/// How many there are of each piece.
pub(super) fn tally(pieces: impl Iterator<Item = Piece>) -> [usize; Piece::COUNT] {
    let mut tally = [0; Piece::COUNT];
    pieces.for_each(|piece| tally[piece as usize] += 1);
    tally
}
