//! Piece lists.

mod names;
mod slips;
mod terms;

pub(super) use names::{
    lettered, man, named, named_in, named_in_plural, names, refused, usual_man,
};
pub(super) use slips::english_letter;
use terms::{Amount, Term};

use super::entry::Located;
use super::excerpt::Excerpt;
use super::faults::{Faults, Read, quote};
use super::text::{ITEM_END, NAME_END, characters, head};
use crate::chess::{Colour, Man, Piece, Roster};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::grammar;
use crate::puzzle::{Colours, Kind, MAX_MEN, Open, Puzzle, Quantity};

/// Room for the most men, each written out by name.
const MAX_LIST_BYTES: usize = 16 * MAX_MEN;

#[derive(Clone, Debug, Default)]
pub(super) struct PieceList {
    /// In the colours that are written, which only a custom puzzle keeps.
    pub(super) men: Vec<Man>,
    open: Option<Located<Open>>,
    /// The first pawn.
    pub(super) pawn: Option<Place>,
    /// The first man who is called black, or of each colour, in words.
    called_black: Option<Place>,
    colour: Option<Colours>,
    /// The first man whose colour is not that of the men before it.
    pub(super) other_colour: Option<Place>,
}

/// A piece list that reads back in the same order: `KKQ`, `1K 12N` where a run is long, `KK, any R`.
pub(crate) fn spell(men: &[Man], open: Option<Open>, roster: &Roster) -> String {
    /// A longer run of one letter cannot be counted at a glance.
    const LONGEST_RUN: usize = 8;
    let runs = men.chunk_by(Man::eq);
    let fixed = if runs.clone().all(|run| run.len() <= LONGEST_RUN) {
        letters(men, roster)
    } else {
        let counted = |run: &[Man]| format!("{}{}", run.len(), roster.man_letter(run[0]));
        let runs: Vec<_> = runs.map(counted).collect();
        let has_times_sign = runs.iter().any(|run| run.ends_with(['X', 'x']));
        runs.join(if has_times_sign { ", " } else { " " })
    };
    with_open(fixed, open, roster)
}

pub(crate) fn spell_army(puzzle: &Puzzle) -> String {
    spell(puzzle.army().men(), puzzle.open(), puzzle.roster())
}

/// As [`spell_army`], but with a letter for each man however many there are.
pub(crate) fn spell_army_in_full(puzzle: &Puzzle) -> String {
    let fixed = letters(puzzle.army().men(), puzzle.roster());
    with_open(fixed, puzzle.open(), puzzle.roster())
}

/// Letters that would make a word, such as `AND` or `Kn`, stand apart.
fn letters(men: &[Man], roster: &Roster) -> String {
    let letters: String = men.iter().map(|&man| roster.man_letter(man)).collect();
    let is_plain = letters.chars().all(|letter| usual_man(letter).is_some());
    let is_word = || {
        let small = letters.to_lowercase();
        let words = Quantity::ALL
            .map(Quantity::name)
            .into_iter()
            .chain(["and", "white", "black"]);
        (words.chain(names().map(|(name, _)| name))).any(|word| small.contains(word))
    };
    if (is_plain || !is_word()) && !slips::is_abbreviation(&letters) {
        return letters;
    }
    Vec::from_iter(characters(&letters)).join(" ")
}

fn with_open(fixed: String, open: Option<Open>, roster: &Roster) -> String {
    let Some((open, man)) = open.and_then(|open| Some((open, open.men().next()?))) else {
        return fixed;
    };
    let comma = if fixed.is_empty() { "" } else { ", " };
    let (quantity, letter) = (open.quantity, roster.man_letter(man));
    match open.colours {
        Colours::Only(_) => format!("{fixed}{comma}{quantity} {letter}"),
        Colours::Each => format!("{fixed}{comma}{quantity} {letter} of each colour"),
    }
}

/// Reads `text`, a slice of `excerpt`.
pub(super) fn read(excerpt: &Excerpt, text: &str, faults: &mut Faults) -> Read<PieceList> {
    let too_many = || {
        let message = "this list is past the limit of 16,384 men";
        let help = "the largest board, 128x128, has no room for more";
        excerpt.refuse(Code::TooLarge, head(text, 40), message, help)
    };
    if text.len() > MAX_LIST_BYTES {
        return too_many();
    }
    if let Some(and) = text.matches("AND").next() {
        slips::check_word(excerpt, and)?;
    }
    let mut list = PieceList::default();
    for item in text.split(ITEM_END) {
        let (men, times) = match item.split_once(NAME_END) {
            Some((men, times)) => (men, Some(grammar::number(times))),
            None => (item, None),
        };
        for man in terms::read(excerpt, men)? {
            let count = (list.count(excerpt, man, times)?).saturating_mul(times.unwrap_or(1));
            for one in man.colours().of(man.piece) {
                if count > MAX_MEN - list.men.len() {
                    return too_many();
                }
                list.men.extend(std::iter::repeat_n(one, count));
            }
            if count > 0 || matches!(man.amount, Amount::Open(_)) {
                list.note(excerpt, man);
            }
        }
    }
    faults.extend(slips::abbreviations(excerpt, text));
    // `3 queens` has no colour of its own, but beside `5 black queens` it is white.
    if list.all_men().any(|man| man.colour == Colour::White) {
        list.other_colour = list.other_colour.or(list.called_black.clone());
    }
    Ok(list)
}

impl PieceList {
    pub(super) fn open(&self) -> Option<Open> {
        self.open.as_ref().map(|open| open.value)
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.men.iter().map(|man| man.piece)
    }

    /// The open ones too.
    pub(super) fn all_men(&self) -> impl Iterator<Item = Man> {
        (self.men.iter().copied()).chain(self.open().into_iter().flat_map(Open::men))
    }

    /// How many of `man` the term gives, before the `times` of a table. An open man is noted, and gives none.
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
                let (colours, place) = (man.colours(), excerpt.place(text));
                let value = Open {
                    quantity,
                    piece,
                    colours,
                };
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
        if man.has_colour_word && man.colours() != Colours::Only(Colour::White) {
            self.called_black.get_or_insert_with(place);
        }
        // The small letter of `Kn` has a doubt of its own.
        if let Some(colour) = man.colour
            && !slips::ends_an_abbreviation(excerpt, man.text)
            && colour != *self.colour.get_or_insert(colour)
        {
            self.other_colour.get_or_insert_with(place);
        }
    }

    /// Chess Light has colours but places only white men, so there `Rr` could be two or one of each.
    pub(super) fn colour_fault(&self, kind: Kind, roster: &Roster) -> Option<Diagnostic> {
        let (place, message) = match (self.other_colour.clone(), self.called_black.clone()) {
            _ if !kind.has_colours() || kind.is_free_form() => return None,
            (_, Some(place)) => (place, "only a custom puzzle can place black men"),
            (place, None) => (
                place?,
                "this list has men of both colours: either all are white, or some are black",
            ),
        };
        let open = self
            .open()
            .map(|open| Open::white(open.quantity, open.piece));
        let men = Vec::from_iter(self.pieces().map(Piece::white));
        let help = format!(
            "the pieces to place are white: write {}, and draw any black men on the board",
            quote(&spell(&men, open, roster))
        );
        Some(Diagnostic::error(Code::MixedColours, place, message).with_help(help))
    }
}
