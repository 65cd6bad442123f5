//! The letter, name and movement of each piece in one puzzle.

use itertools::Itertools;

use super::{Colour, Man, Movement, Piece};

/// A small `x` is a hole, so no man is given this letter unasked.
const HOLE: char = 'X';

/// What the men of one puzzle are called, and how they move. The default knows K, Q, R, B, N and P.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Roster {
    /// Capitals that were given out. They override the orthodox ones, and the first for a piece is printed.
    letters: Vec<(char, Piece)>,
    /// Capitals that a legend uses for something other than a man.
    reserved: Vec<char>,
    /// The name and movement of each of [`Piece::CUSTOM`] that is defined.
    custom: Vec<(String, Movement)>,
    /// Whether the men are the stars of a Star Battle. Formats for machines still write queens.
    pub(crate) has_stars: bool,
}

impl Roster {
    /// A new kind of man, unless every slot is taken.
    pub(crate) fn define(&mut self, name: String, movement: Movement) -> Option<Piece> {
        let piece = *Piece::CUSTOM.get(self.custom.len())?;
        self.custom.push((name, movement));
        Some(piece)
    }

    /// Makes `letter`, in either case, stand for `piece`.
    pub(crate) fn assign(&mut self, letter: char, piece: Piece) {
        self.letters.push((capital(letter), piece));
    }

    /// Keeps `letter`, in either case, from every man.
    pub(crate) fn reserve(&mut self, letter: char) {
        self.reserved.push(capital(letter));
    }

    /// Sees that `piece` has a letter of its own: its usual one if that is free, or else the first that
    /// is. Fails if none is.
    pub(crate) fn enlist(&mut self, piece: Piece) -> Option<()> {
        if self.piece(self.letter(piece)) != Some(piece) {
            let spare = ('A'..='Z').filter(|&letter| letter != HOLE);
            let mut letters = [piece.letter()].into_iter().chain(spare);
            let free = letters.find(|&letter| {
                letter.is_alphabetic()
                    && self.piece(letter).is_none()
                    && !self.reserved.contains(&letter)
            })?;
            self.assign(free, piece);
        }
        Some(())
    }

    /// The same men, with letters and names that depend on nothing but how those `in_use` move.
    pub(crate) fn standard(&self, in_use: &[Piece]) -> Self {
        let named = |(_, moves): &(String, Movement)| (moves.to_string(), moves.clone());
        let mut standard = Self {
            custom: self.custom.iter().map(named).collect(),
            ..Self::default()
        };
        let moves = |piece| self.definition(piece).map(|(_, moves)| moves);
        for &piece in in_use.iter().sorted_by_key(|&&it| (moves(it), it)) {
            standard.enlist(piece);
        }
        standard
    }

    pub(crate) fn has_own_letters(&self) -> bool {
        !self.letters.is_empty()
    }

    /// Whether `piece` has a movement.
    pub(crate) fn knows(&self, piece: Piece) -> bool {
        piece.slot().is_none_or(|slot| slot < self.custom.len())
    }

    /// The piece that a capital stands for.
    pub(crate) fn piece(&self, capital: char) -> Option<Piece> {
        let given = self.letters.iter().find(|(letter, _)| *letter == capital);
        given.map(|&(_, piece)| piece).or_else(|| {
            let mut orthodox = Piece::ORTHODOX.into_iter();
            orthodox.find(|piece| piece.letter() == capital && !self.reserved.contains(&capital))
        })
    }

    /// Capitals are white and small letters black.
    pub(crate) fn man(&self, letter: char) -> Option<Man> {
        let piece = self.piece(capital(letter))?;
        Some(if letter.is_lowercase() {
            piece.black()
        } else {
            piece.white()
        })
    }

    /// The capital that is printed for `piece`.
    pub(crate) fn letter(&self, piece: Piece) -> char {
        let given = self.letters.iter().find(|(_, other)| *other == piece);
        given.map_or(piece.letter(), |&(letter, _)| letter)
    }

    /// A capital for white, and a small letter for black.
    pub(crate) fn man_letter(&self, man: Man) -> char {
        let letter = self.letter(man.piece);
        match man.colour {
            Colour::White => letter,
            Colour::Black => letter.to_lowercase().next().unwrap_or(letter),
        }
    }

    /// What a picture in text shows.
    pub(crate) fn sign(&self, man: Man) -> char {
        if self.has_stars {
            '*'
        } else {
            self.man_letter(man)
        }
    }

    /// Whether `piece` has a small letter, and one that no hole or other square is written with.
    pub(crate) fn can_write_black(&self, piece: Piece) -> bool {
        let letter = self.letter(piece);
        self.man_letter(piece.black()) != letter
            && letter != HOLE
            && !self.reserved.contains(&letter)
    }

    /// Its name, or for a man that a legend defines, his definition: `rook + camel`.
    pub(crate) fn name(&self, piece: Piece) -> &str {
        let usual = if self.has_stars { "star" } else { piece.name() };
        self.definition(piece).map_or(usual, |(name, _)| name)
    }

    /// `1 fers` or `2 ferses`. A man that a legend defines goes by his letter: `2 S`.
    pub(crate) fn counted(&self, number: usize, piece: Piece) -> String {
        match number {
            1 => format!("1 {}", self.noun(piece)),
            _ => format!("{number} {}", self.plural(piece)),
        }
    }

    /// What a sentence calls one: `knight`, or the letter of a man that a legend defines.
    pub(crate) fn noun(&self, piece: Piece) -> String {
        match self.definition(piece) {
            Some(_) => self.letter(piece).into(),
            None => self.name(piece).into(),
        }
    }

    /// `a rook`, or `an amazon`.
    pub(crate) fn one(&self, piece: Piece) -> String {
        match self.noun(piece) {
            noun if noun.starts_with(['a', 'e', 'i', 'o']) => format!("an {noun}"),
            noun => format!("a {noun}"),
        }
    }

    /// What a sentence calls several.
    pub(crate) fn plural(&self, piece: Piece) -> String {
        match self.noun(piece) {
            letter if self.definition(piece).is_some() => letter,
            noun if noun.ends_with('s') => noun + "es",
            noun => noun + "s",
        }
    }

    #[inline]
    pub(crate) fn movement(&self, man: Man) -> &Movement {
        match self.definition(man.piece) {
            Some((_, movement)) => movement,
            None => Movement::of(man),
        }
    }

    #[inline]
    fn definition(&self, piece: Piece) -> Option<&(String, Movement)> {
        self.custom.get(piece.slot()?)
    }
}

fn capital(letter: char) -> char {
    letter.to_uppercase().exactly_one().unwrap_or(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fairy_letter_is_valid_only_where_its_man_is_in_use() {
        let mut roster = Roster::default();
        assert_eq!(roster.man('z'), None);
        roster.enlist(Piece::Zebra).unwrap();
        assert_eq!(roster.man('z'), Some(Piece::Zebra.black()));
    }

    #[test]
    fn a_man_whose_letter_is_taken_gets_another() {
        let mut roster = Roster::default();
        roster.assign('K', Piece::Camel);
        roster.reserve('a');
        roster.enlist(Piece::King).unwrap();
        roster.enlist(Piece::Amazon).unwrap();
        let letters = [Piece::Camel, Piece::King, Piece::Amazon].map(|piece| roster.letter(piece));
        assert_eq!(letters, ['K', 'C', 'D']);
        assert_eq!(roster.counted(2, Piece::Fers), "2 ferses");
    }
}
