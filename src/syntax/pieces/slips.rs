//! Near misses: what was meant by a word that is no piece, and by a line that is almost a list.

use super::MAX_LIST_BYTES;
use super::names::{lettered, names, refused, usual_man};
use super::terms::written;
use crate::chess::Piece;
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::Mark;
use crate::syntax::doubt::{Doubt, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{nearest, quote};
use crate::syntax::grammar::{self, Node, Rule};
use crate::syntax::legend::Legend;
use crate::syntax::text::head;

/// How much `text` looks like a piece list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::syntax) enum Likeness {
    Unlike,
    /// It would be one but for a slip: `2 Rocks`, `KQS`.
    Near,
    /// It has only men and counts, though it may read two ways.
    Same,
}

impl Legend {
    /// Whether `line` reads as a piece list, with no mark that only a row could have.
    pub(crate) fn is_list(&self, line: &str) -> bool {
        !line.contains(['.', '#', '|', '_', '-']) && self.likeness(line) == Likeness::Same
    }

    /// How much `text` looks like a piece list with these letters.
    pub(in crate::syntax) fn likeness(&self, text: &str) -> Likeness {
        if text.len() > MAX_LIST_BYTES {
            let start = head(text, 64);
            return self.likeness(start).min(Likeness::Near);
        }
        let (mut has_men, mut likeness, mut judged) = (false, Likeness::Same, 0);
        let words = grammar::nodes(Rule::piece_list, text).flat_map(Node::into_inner);
        let nodes = words.filter_map(|word| match word.as_rule() {
            Rule::multiple => word
                .into_inner()
                .find(|part| part.as_rule() != Rule::number),
            _ => Some(word),
        });
        for node in nodes {
            match node.as_rule() {
                Rule::number | Rule::number_word | Rule::quantity => {}
                Rule::man_on_square
                    if node.as_str().starts_with(|sign| self.man(sign).is_some()) =>
                {
                    (has_men, likeness) = (true, Likeness::Near);
                }
                _ if written(&node, self).is_some() => has_men = true,
                _ if node.as_span().start() < judged => {}
                _ => {
                    let word = word_around(text, &node);
                    judged = word.end;
                    if correction(&text[word.clone()]).is_none() && refused(&text[word]).is_none() {
                        return Likeness::Unlike;
                    }
                    (has_men, likeness) = (true, Likeness::Near);
                }
            }
        }
        if has_men { likeness } else { Likeness::Unlike }
    }
}

/// The letters around a stray letter, so that `Rocks` is reported and not its `o`.
pub(super) fn word_around(list: &str, stray: &Node) -> std::ops::Range<usize> {
    let (start, end) = (stray.as_span().start(), stray.as_span().end());
    if !stray.as_str().starts_with(char::is_alphabetic) {
        return start..end;
    }
    let before = list[..start].trim_end_matches(char::is_alphabetic);
    let after = list[end..].trim_start_matches(char::is_alphabetic);
    before.len()..list.len() - after.len()
}

/// The letter for a man that other languages and problemists write otherwise.
pub(in crate::syntax) fn english_letter(foreign: char) -> Option<char> {
    let english = match foreign.to_ascii_uppercase() {
        'S' | 'H' => 'N',
        'D' => 'Q',
        'T' => 'R',
        'L' => 'B',
        _ => return None,
    };
    Some(match foreign.is_lowercase() {
        true => english.to_ascii_lowercase(),
        false => english,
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
        other => nearest(other, Piece::ORTHODOX.map(Piece::name))
            .or_else(|| nearest(other, names().map(|(name, _)| name))),
    };
    if let Some(name) = name {
        let (initial, rest) = name.split_at(1);
        let ending = match singular {
            Some(_) if name.ends_with(['s', 'z']) => "es",
            Some(_) => "s",
            None => "",
        };
        return Some(format!("{}{rest}{ending}", initial.to_uppercase()));
    }
    let is_capitals = word.chars().all(|letter| letter.is_ascii_uppercase());
    let letter = |letter| usual_man(letter).map(|_| letter).or(english_letter(letter));
    (is_capitals || word.len() == 1).then(|| word.chars().map(letter).collect())?
}

pub(super) fn unknown_piece(excerpt: &Excerpt, word: &str) -> Diagnostic {
    let (quoted, legend) = (quote(word), excerpt.legend());
    let is_a_square =
        |sign| matches!(legend.mark(sign), Some(mark) if !matches!(mark, Mark::Man(_)));
    if word.chars().all(is_a_square) {
        let message = format!("{quoted} is no piece: the legend makes it a kind of square");
        let fault = excerpt.error(Code::UnknownPiece, word, message);
        return fault.with_help("give the man by his name, or choose another mark for the square");
    }
    let problem = refused(word).unwrap_or("no piece");
    let fault = excerpt.error(Code::UnknownPiece, word, format!("{quoted} is {problem}"));
    let meant = correction(word).filter(|meant| meant != word && refused(word).is_none());
    let Some(meant) = meant else {
        let fault = fault.with_help("the pieces are K, Q, R, B, N (knight) and P, or their names");
        let signs = || word.chars().filter(|&sign| legend.man(sign).is_none());
        return match signs().next().and_then(lettered).filter(|_| signs().all(char::is_uppercase)) {
            Some(piece) => fault.with_note(format!(
                "a fairy man goes by his name, `{piece}`, or by a letter from `legend: {} = {piece}`",
                piece.letter()
            )),
            None if word.starts_with('(') => fault.with_note("a leap needs a letter, as in `legend: S = (1,4)`"),
            None => fault,
        };
    };
    let help = match meant.as_str() {
        "" => "remove this typographic quote".into(),
        _ if word.contains('S') => format!("did you mean {}? A knight is `N`", quote(&meant)),
        _ => format!("did you mean {}?", quote(&meant)),
    };
    fault.with_help(help).with_fix(excerpt.span(word), meant)
}

/// Short names that are also two letters of a list.
const ABBREVIATIONS: [(&str, Piece); 5] = [
    ("Kn", Piece::Knight),
    ("Qn", Piece::Queen),
    ("Rk", Piece::Rook),
    ("Bp", Piece::Bishop),
    ("Pn", Piece::Pawn),
];

/// The doubt of each such name in `list`. After a count, `KN` and `kn` are among them.
pub(super) fn abbreviations(excerpt: &Excerpt, list: &str) -> impl Iterator<Item = Doubt> {
    let words = list.split(|sign: char| !sign.is_alphabetic());
    words.filter(|word| word.len() == 2).filter_map(|word| {
        let before = &excerpt.text()[excerpt.range(list).start..excerpt.range(word).start];
        let count = before.strip_suffix(' ');
        let is_counted =
            count.is_some_and(|count| count.ends_with(|sign: char| sign.is_ascii_digit()));
        let fits = |short| {
            short == word || (short == "Kn" && is_counted && word.eq_ignore_ascii_case(short))
        };
        let &(_, piece) = ABBREVIATIONS.iter().find(|&&(short, _)| fits(short))?;
        let (first, second) = word.split_at(1);
        let second = if first == "k" {
            second.to_lowercase()
        } else {
            second.to_uppercase()
        };
        let place = excerpt.place(word);
        let message = format!(
            "{} reads two ways: as two men, or as short for {piece}",
            quote(word)
        );
        let doubt = Doubt::new(place.clone(), message)
            .reading(
                "two men",
                [Step::write(&place, &format!("{first} {second}"))],
            )
            .reading(format!("the {piece}"), [Step::write(&place, piece.name())]);
        Some(doubt)
    })
}

pub(super) fn ends_an_abbreviation(excerpt: &Excerpt, letter: &str) -> bool {
    let (before, after) = excerpt.text().split_at(excerpt.range(letter).end);
    let is_whole = |rest: &str| {
        !rest.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic)
    };
    (ABBREVIATIONS.iter()).any(|(short, _)| before.strip_suffix(short).is_some_and(is_whole))
}

pub(super) fn man_on_square(excerpt: &Excerpt, text: &str) -> Diagnostic {
    let message = format!("{} reads as a man on a square", quote(text));
    excerpt.error(Code::BadPieceList, text, message).with_help(
        "a piece list names no squares: draw a fixed man on the board, or state a `solution`; \
         for two kinds of men, put a blank between them",
    )
}

/// The fault of a `word` in capitals that are each a man of this puzzle: `AND`, or `A` before `knight`.
pub(super) fn word_or_letters(excerpt: &Excerpt, word: &str) -> Option<Diagnostic> {
    let is_man = |sign: char| sign.is_uppercase() && excerpt.legend().man(sign).is_some();
    word.chars().all(is_man).then(|| {
        let quoted = quote(word);
        let message = format!("{quoted} reads two ways: as a word, or as the letters of men");
        let fault = excerpt.error(Code::TwoReadings, word, message);
        fault.with_help("write a word in small letters, and put a comma after each man")
    })
}
