//! Piece lists: binding each count to its man, and saying what is wrong with a list.

use super::excerpt::Excerpt;
use super::faults::{Faults, nearest, quote};
use super::grammar::{self, Node, Rule};
use crate::chess::{Colour, Man, Piece};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::puzzle::{Kind, MAX_MEN};

/// Room for the most men, each written out by name.
const MAX_LIST_BYTES: usize = 16 * MAX_MEN;

const NUMBER_WORDS: [&str; 10] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

#[derive(Clone, Debug, Default)]
pub(super) struct PieceList {
    pub(super) pieces: Vec<Piece>,
    /// The first pawn.
    pub(super) pawn: Option<Place>,
    colour: Option<Colour>,
    /// The first man whose colour is not that of the men before it.
    other_colour: Option<Place>,
}

/// One man as it is written.
#[derive(Clone, Copy)]
struct Written<'t> {
    text: &'t str,
    piece: Piece,
    /// A name has none.
    colour: Option<Colour>,
}

#[derive(Clone, Copy)]
enum Token<'t> {
    Count(usize),
    Man(Written<'t>),
    Multiple(Term<'t>),
}

#[derive(Clone, Copy)]
struct Term<'t> {
    man: Written<'t>,
    count: Option<usize>,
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

/// How much `text` looks like a piece list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Unlike,
    /// It would be one but for a slip: `2 Rocks`, `KQS`.
    Near,
    /// It has only men and counts, though it may read two ways.
    Same,
}

pub(super) fn likeness(text: &str) -> Likeness {
    if text.len() > MAX_LIST_BYTES {
        let start = &text[..text.floor_char_boundary(64)];
        return likeness(start).min(Likeness::Near);
    }
    let (mut has_men, mut likeness, mut judged) = (false, Likeness::Same, 0);
    for node in grammar::nodes(Rule::piece_list, text).flat_map(Node::into_inner) {
        match node.as_rule() {
            Rule::number | Rule::number_word => {}
            Rule::not_a_piece if node.as_span().start() < judged => {}
            Rule::not_a_piece => {
                let word = word_around(text, &node);
                judged = word.end;
                if correction(&text[word]).is_none() {
                    return Likeness::Unlike;
                }
                (has_men, likeness) = (true, Likeness::Near);
            }
            Rule::man_on_square => (has_men, likeness) = (true, Likeness::Near),
            _ => has_men = true,
        }
    }
    if has_men { likeness } else { Likeness::Unlike }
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
        if text.len() > MAX_LIST_BYTES {
            faults.push(too_many(excerpt, text));
            return false;
        }
        for group in grammar::nodes(Rule::piece_list, text) {
            let written = group.as_str();
            let tokens = tokens(excerpt, text, group, faults);
            let terms = tokens.and_then(|tokens| bind(excerpt, written, &tokens, faults));
            for Term { man, count } in terms.into_iter().flatten() {
                if count.is_none() && times.is_none() && man.text.ends_with(['s', 'S']) {
                    faults.push(uncounted_plural(excerpt, man));
                }
                let count = count.unwrap_or(1).saturating_mul(times.unwrap_or(1));
                if count > MAX_MEN - self.pieces.len() {
                    faults.push(too_many(excerpt, text));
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

fn written<'t>(node: &Node<'t>) -> Option<Written<'t>> {
    let text = node.as_str();
    let (piece, colour) = match node.as_rule() {
        Rule::man => man(text).map(|man| (man.piece, Some(man.colour)))?,
        Rule::piece_name => {
            let singular = text.trim_end_matches(['s', 'S']);
            let is_named = |piece: &Piece| piece.name().eq_ignore_ascii_case(singular);
            (Piece::ALL.into_iter().find(is_named)?, None)
        }
        _ => return None,
    };
    Some(Written {
        text,
        piece,
        colour,
    })
}

fn tokens<'t>(
    excerpt: &Excerpt,
    list: &'t str,
    group: Node<'t>,
    faults: &mut Faults,
) -> Option<Vec<Token<'t>>> {
    let (errors, mut reported) = (faults.errors(), 0);
    let mut tokens = Vec::new();
    for node in group.into_inner() {
        let text = node.as_str();
        match node.as_rule() {
            Rule::number => tokens.push(Token::Count(grammar::number(text))),
            Rule::number_word => {
                let index = NUMBER_WORDS
                    .iter()
                    .position(|word| word.eq_ignore_ascii_case(text));
                tokens.push(Token::Count(index.unwrap_or(0) + 1));
            }
            Rule::multiple => {
                let parts = node.into_inner();
                let count = parts.clone().find(|part| part.as_rule() == Rule::number);
                let count = count.map(|count| grammar::number(count.as_str()));
                let man = parts.clone().find_map(|part| written(&part))?;
                tokens.push(Token::Multiple(Term { man, count }));
            }
            Rule::man_on_square => faults.push(man_on_square(excerpt, text)),
            Rule::not_a_piece if node.as_span().start() < reported || faults.is_full() => {}
            Rule::not_a_piece => {
                let word = word_around(list, &node);
                reported = word.end;
                faults.push(unknown_piece(excerpt, &list[word]));
            }
            _ => tokens.push(Token::Man(written(&node)?)),
        }
    }
    (faults.errors() == errors && !faults.is_full()).then_some(tokens)
}

/// Gives each count to the man that follows it, if there always is one.
fn counts_first<'t>(mut tokens: impl Iterator<Item = Token<'t>>) -> Option<Vec<Term<'t>>> {
    let mut terms = Vec::new();
    while let Some(token) = tokens.next() {
        terms.push(match token {
            Token::Multiple(term) => term,
            Token::Man(man) => Term { man, count: None },
            Token::Count(count) => match tokens.next()? {
                Token::Man(man) => Term {
                    man,
                    count: Some(count),
                },
                _ => return None,
            },
        });
    }
    Some(terms)
}

fn bind<'t>(
    excerpt: &Excerpt,
    group: &str,
    tokens: &[Token<'t>],
    faults: &mut Faults,
) -> Option<Vec<Term<'t>>> {
    let first = counts_first(tokens.iter().copied());
    if !tokens.iter().any(|token| matches!(token, Token::Count(_))) {
        return first;
    }
    let mut last = counts_first(tokens.iter().rev().copied());
    last.iter_mut().for_each(|terms| terms.reverse());
    let fault = match (first, last) {
        (Some(first), Some(last)) => {
            let [one, other] = [&first, &last].map(|terms| spell_terms(terms));
            if one == other {
                return Some(first);
            }
            let (one, other) = (quote(&one), quote(&other));
            let message = format!("{} reads two ways: as {one}, or as {other}", quote(group));
            let fault = excerpt.error(Code::TwoReadings, group, message);
            fault.with_help(format!("write {one} or {other}"))
        }
        (Some(terms), None) | (None, Some(terms)) => return Some(terms),
        (None, None) => {
            let message = format!("{} has a count that belongs to no man", quote(group));
            let fault = excerpt.error(Code::BadPieceList, group, message);
            fault.with_help("put each count before its man, as in `2K 3Q`")
        }
    };
    faults.push(fault);
    None
}

/// Spells out small counts, so that the two readings of `K2Q` show as `KQQ` and `KKQ`.
fn spell_terms(terms: &[Term]) -> String {
    let spell = |term: &Term| match (term.count.unwrap_or(1), term.man.piece.letter()) {
        (count @ 0..=8, letter) => letter.to_string().repeat(count),
        (count, letter) => format!(" {count}{letter} "),
    };
    terms.iter().map(spell).collect::<String>().trim().into()
}

/// The letters around a stray letter, so that `Rocks` is reported and not its `o`.
fn word_around(list: &str, stray: &Node) -> std::ops::Range<usize> {
    let (start, end) = (stray.as_span().start(), stray.as_span().end());
    if !stray.as_str().starts_with(char::is_alphabetic) {
        return start..end;
    }
    let before = list[..start].trim_end_matches(char::is_alphabetic);
    let after = list[end..].trim_start_matches(char::is_alphabetic);
    before.len()..list.len() - after.len()
}

/// The letter for a man that other languages and problemists write otherwise.
pub(super) fn english_letter(foreign: char) -> Option<char> {
    let english = match foreign.to_ascii_uppercase() {
        'S' | 'H' => 'N',
        'D' => 'Q',
        'T' => 'R',
        'L' => 'B',
        _ => return None,
    };
    Some(if foreign.is_lowercase() {
        english.to_ascii_lowercase()
    } else {
        english
    })
}

fn correction(word: &str) -> Option<String> {
    if word.starts_with(['“', '”', '‘', '’', '„']) {
        return Some(String::new());
    }
    let singular = word.strip_suffix(['s', 'S']).filter(|rest| rest.len() > 2);
    let name = match singular.unwrap_or(word).to_lowercase().as_str() {
        "horse" => Some("knight"),
        "castle" | "tower" => Some("rook"),
        other => nearest(other, Piece::ALL.map(Piece::name)),
    };
    if let Some(name) = name {
        let (initial, rest) = name.split_at(1);
        let ending = if singular.is_some() { "s" } else { "" };
        return Some(format!("{}{rest}{ending}", initial.to_uppercase()));
    }
    let is_capitals = word.chars().all(|letter| letter.is_ascii_uppercase());
    let letter = |letter| {
        Man::from_letter(letter)
            .map(Man::letter)
            .or(english_letter(letter))
    };
    (is_capitals || word.len() == 1).then(|| word.chars().map(letter).collect())?
}

fn unknown_piece(excerpt: &Excerpt, word: &str) -> Diagnostic {
    let fault = excerpt.error(
        Code::UnknownPiece,
        word,
        format!("{} is no piece", quote(word)),
    );
    let Some(meant) = correction(word) else {
        return fault.with_help("the pieces are K, Q, R, B, N (knight) and P, or their names");
    };
    let help = match meant.as_str() {
        "" => "remove this typographic quote".into(),
        _ if word.contains('S') => format!("did you mean {}? A knight is `N`", quote(&meant)),
        _ => format!("did you mean {}?", quote(&meant)),
    };
    fault.with_help(help).with_fix(excerpt.span(word), meant)
}

fn man_on_square(excerpt: &Excerpt, text: &str) -> Diagnostic {
    let message = format!("{} reads as a man on a square", quote(text));
    excerpt.error(Code::BadPieceList, text, message).with_help(
        "a piece list names no squares: draw a fixed man on the board, or state a `solution`; \
         for two kinds of men, put a blank between them",
    )
}

fn uncounted_plural(excerpt: &Excerpt, man: Written) -> Diagnostic {
    let message = format!("{} does not say how many", quote(man.text));
    let fault = excerpt.error(Code::BadPieceList, man.text, message);
    fault.with_help(format!("put a count before it, as in `2 {}`", man.text))
}

fn too_many(excerpt: &Excerpt, list: &str) -> Diagnostic {
    let start = &list[..list.floor_char_boundary(40)];
    let fault = excerpt.error(
        Code::TooLarge,
        start,
        "this list is past the limit of 16,384 men",
    );
    fault.with_help("the largest board, 128x128, has no room for more")
}

/// Whether two lists differ only in their order.
pub(super) fn are_same_men(one: &[Piece], other: &[Piece]) -> bool {
    let tally =
        |list: &[Piece]| Piece::ALL.map(|kind| list.iter().filter(|&&piece| piece == kind).count());
    tally(one) == tally(other)
}
