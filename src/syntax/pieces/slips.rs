//! Near misses: what was meant by a word that is no piece, and by a line that is almost a list.

use super::MAX_LIST_BYTES;
use super::names::{lettered, names, refused, usual_man};
use super::terms::Term;
use crate::chess::Piece;
use crate::diagnostic::{Code, Diagnostic};
use crate::grammar::{self, Node, Rule};
use crate::puzzle::Mark;
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Read, nearest, quote, suggesting};
use crate::syntax::legend::Legend;
use crate::syntax::text::head;

/// No slip for a man is longer.
const LONGEST_WORD: usize = 32;

impl Legend {
    /// Whether `line` reads as a piece list, with no mark that only a row could have.
    pub(crate) fn is_list(&self, line: &str) -> bool {
        !line.contains(['.', '#', '|', '_', '-']) && self.lists_men(line)
    }

    /// Whether `text` has only men and counts, though it may read two ways.
    pub(in crate::syntax) fn lists_men(&self, text: &str) -> bool {
        text.len() <= MAX_LIST_BYTES && self.has_only_men_and(text, |_| false)
    }

    /// Whether `text` has a man's name, or a word of their signs. It is far quicker to tell than a list.
    pub(in crate::syntax) fn mentions_a_man(&self, text: &str) -> bool {
        let is_of_signs = |word: &str| word.chars().all(|sign| self.man(sign).is_some());
        let mut words = text
            .split(|sign: char| "xX×".contains(sign) || sign.is_ascii() && !sign.is_alphabetic());
        let lower = text.to_lowercase();
        words.any(|word| !word.is_empty() && is_of_signs(word))
            || names().any(|(name, _)| lower.contains(name))
    }

    /// Whether it would list men but for a slip: `2 Rocks`, `KQS`, `Kb5`.
    pub(in crate::syntax) fn nearly_lists_men(&self, text: &str) -> bool {
        // A list that is past the limit is known by its start.
        let is_too_long = text.len() > MAX_LIST_BYTES;
        let text = if is_too_long { head(text, 64) } else { text };
        self.has_only_men_and(text, |node| {
            let word = word_around(text, node);
            (node.as_rule() == Rule::man_on_square
                && node.as_str().starts_with(|sign| self.man(sign).is_some()))
                || (word.len() <= LONGEST_WORD && correction(word).is_some())
                || refused(word).is_some()
        })
    }

    fn has_only_men_and(&self, text: &str, is_a_slip: impl Fn(&Node) -> bool) -> bool {
        let rules = [
            Rule::piece_name,
            Rule::piece_sign,
            Rule::not_a_piece,
            Rule::man_on_square,
        ];
        let nodes =
            grammar::nodes(Rule::piece_list, text).flat_map(|group| group.into_inner().flatten());
        let mut men = nodes
            .filter(|node| rules.contains(&node.as_rule()))
            .peekable();
        men.peek().is_some() && men.all(|man| Term::of(&man, self).is_some() || is_a_slip(&man))
    }
}

/// The letters around a stray letter, so that `Rocks` is reported and not its `o`.
pub(super) fn word_around<'t>(list: &'t str, stray: &Node<'t>) -> &'t str {
    if !stray.as_str().starts_with(char::is_alphabetic) {
        return stray.as_str();
    }
    let before = list[..stray.as_span().start()].trim_end_matches(char::is_alphabetic);
    let after = list[stray.as_span().end()..].trim_start_matches(char::is_alphabetic);
    &list[before.len()..list.len() - after.len()]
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
    let fault = suggesting(fault, Some(&meant));
    match meant.as_str() {
        "" => fault.with_help("remove this typographic quote"),
        _ if word.contains('S') => {
            fault.with_help(format!("did you mean `{meant}`? A knight is `N`"))
        }
        _ => fault,
    }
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
pub(super) fn abbreviations(excerpt: &Excerpt, list: &str) -> impl Iterator<Item = Fault> {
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
        let apart = match first {
            "k" => format!("k {}", second.to_lowercase()),
            _ => format!("{first} {}", second.to_uppercase()),
        };
        let (place, quoted) = (excerpt.place(word), quote(word));
        let message = format!("{quoted} reads two ways: as two men, or as short for {piece}");
        let doubt =
            Fault::doubt(place.clone(), message).reading("two men", [Step::write(&place, &apart)]);
        Some(doubt.reading(&format!("the {piece}"), [Step::write(&place, piece.name())]))
    })
}

pub(super) fn is_abbreviation(letters: &str) -> bool {
    ABBREVIATIONS.iter().any(|&(short, _)| short == letters)
}

pub(super) fn ends_an_abbreviation(excerpt: &Excerpt, letter: &str) -> bool {
    let (before, after) = excerpt.text().split_at(excerpt.range(letter).end);
    let is_whole = |rest: &str| {
        !rest.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic)
    };
    (ABBREVIATIONS.iter()).any(|(short, _)| before.strip_suffix(short).is_some_and(is_whole))
}

/// Refuses a `word` in capitals that are each a man of this puzzle: `AND`, or `A` before `knight`.
pub(super) fn check_word(excerpt: &Excerpt, word: &str) -> Read<()> {
    if !(word.chars()).all(|sign| sign.is_uppercase() && excerpt.legend().man(sign).is_some()) {
        return Ok(());
    }
    let quoted = quote(word);
    let message = format!("{quoted} reads two ways: as a word, or as the letters of men");
    let help = "write a word in small letters, and put a comma after each man";
    excerpt.refuse(Code::TwoReadings, word, message, help)
}
