//! The groups of a piece list: binding each count to its man.

use super::man;
use super::slips::{man_on_square, unknown_piece, word_around};
use crate::chess::{Colour, Piece};
use crate::diagnostic::Code;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, quote};
use crate::syntax::grammar::{self, Node, Rule};

const NUMBER_WORDS: [&str; 10] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

/// One man as it is written.
#[derive(Clone, Copy)]
pub(super) struct Written<'t> {
    pub(super) text: &'t str,
    pub(super) piece: Piece,
    /// A name has none.
    pub(super) colour: Option<Colour>,
}

#[derive(Clone, Copy)]
enum Token<'t> {
    Count(usize),
    Man(Written<'t>),
    Multiple(Term<'t>),
}

#[derive(Clone, Copy)]
pub(super) struct Term<'t> {
    pub(super) man: Written<'t>,
    pub(super) count: Option<usize>,
}

/// The terms of `group`, a node of `list`.
pub(super) fn read<'t>(
    excerpt: &Excerpt,
    list: &'t str,
    group: Node<'t>,
    faults: &mut Faults,
) -> Option<Vec<Term<'t>>> {
    let written = group.as_str();
    let tokens = tokens(excerpt, list, group, faults)?;
    bind(excerpt, written, &tokens, faults)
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
