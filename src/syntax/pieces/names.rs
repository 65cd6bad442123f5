//! The names and usual signs of the men.

use super::MAX_LIST_BYTES;
use crate::chess::{Man, Piece, Roster};
use crate::grammar::{self, Rule};

/// Names that a man has besides his first.
const SYNONYMS: [(&str, Piece); 5] = [
    ("ferz", Piece::Fers),
    ("superqueen", Piece::Amazon),
    ("chancellor", Piece::Empress),
    ("archbishop", Piece::Princess),
    ("semi-queen", Piece::Semiqueen),
];

pub(in crate::syntax) fn names() -> impl Iterator<Item = (&'static str, Piece)> {
    let first = Piece::NAMED.into_iter().map(|piece| (piece.name(), piece));
    first.chain(SYNONYMS)
}

/// The man that `word` names, in the singular and in any letter case.
pub(in crate::syntax) fn named(word: &str) -> Option<Piece> {
    let found = names().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|(_, piece)| piece)
}

/// The named man, orthodox or fairy, whose usual letter is `capital`.
pub(in crate::syntax) fn lettered(capital: char) -> Option<Piece> {
    (Piece::NAMED.into_iter()).find(|piece| piece.letter() == capital)
}

/// The man that `word` names in the plural.
pub(in crate::syntax) fn named_in_plural(word: &str) -> Option<Piece> {
    let stem = word.strip_suffix(['s', 'S'])?;
    named(stem).or_else(|| named(stem.strip_suffix(['e', 'E'])?))
}

/// The men that a piece list gives by name.
pub(in crate::syntax) fn named_in(list: &str) -> impl Iterator<Item = Piece> {
    // Most lists are a few capitals, and are spared the parser.
    let has_words = list.contains(|sign: char| sign.is_alphabetic() && usual_man(sign).is_none());
    let nodes = (has_words && list.len() <= MAX_LIST_BYTES)
        .then(|| grammar::parse(Rule::piece_list, list))
        .flatten();
    let names = nodes.into_iter().flat_map(|nodes| nodes.flatten());
    let names = names.filter(|node| node.as_rule() == Rule::piece_name);
    names.filter_map(|name| named(name.as_str()).or_else(|| named_in_plural(name.as_str())))
}

/// Why a well-known fairy man cannot be had.
pub(in crate::syntax) fn refused(word: &str) -> Option<&'static str> {
    let word = word.to_lowercase();
    match word.strip_suffix('s').unwrap_or(&word) {
        "grasshopper" | "cannon" | "pao" | "vao" | "leo" | "lion" | "locust" | "equihopper" => {
            Some("a hopper, which needs a man to jump over")
        }
        "mao" | "moa" => Some("a lame leaper, whose leap depends on the men beside it"),
        _ => None,
    }
}

/// The man that a letter or a glyph stands for where no legend says otherwise.
pub(in crate::syntax) fn usual_man(sign: char) -> Option<Man> {
    let glyph = "♔♕♖♗♘♙♚♛♜♝♞♟".chars().position(|glyph| glyph == sign);
    let letter = glyph.map_or(sign, |index| b"KQRBNPkqrbnp"[index].into());
    Roster::default().man(letter)
}

/// As [`usual_man`], for the sign that starts `text`.
pub(in crate::syntax) fn man(text: &str) -> Option<Man> {
    usual_man(text.chars().next()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grammar_knows_each_name_and_its_plural() {
        for (name, piece) in names() {
            let list = format!("{name}, 2 {}", Roster::default().plural(piece));
            assert_eq!(Vec::from_iter(named_in(&list)), [piece; 2], "{list}");
        }
    }
}
