//! The groups of a piece list: binding each count to its man.

use super::names::{named, named_in_plural, number_word};
use super::slips::{man_on_square, unknown_piece, word_around, word_or_letters};
use crate::chess::{Colour, Piece};
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::Quantity;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, quote};
use crate::syntax::grammar::{self, Node, Rule};
use crate::syntax::legend::Legend;

/// One man as it is written.
#[derive(Clone, Copy)]
pub(super) struct Written<'t> {
    pub(super) text: &'t str,
    pub(super) piece: Piece,
    /// A name has none.
    pub(super) colour: Option<Colour>,
    pub(super) is_plural: bool,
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
    pub(super) amount: Amount,
}

#[derive(Clone, Copy)]
pub(super) enum Amount {
    Unstated,
    Count(usize),
    Open(Quantity),
}

impl<'t> Written<'t> {
    fn with(self, amount: Amount) -> Term<'t> {
        Term { man: self, amount }
    }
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

/// The man that a name or a sign stands for.
pub(super) fn written<'t>(node: &Node<'t>, legend: &Legend) -> Option<Written<'t>> {
    let text = node.as_str();
    let (piece, colour, is_plural) = match node.as_rule() {
        Rule::piece_name => match named(text) {
            Some(piece) => (piece, None, false),
            None => (named_in_plural(text)?, None, true),
        },
        Rule::piece_sign | Rule::not_a_piece => {
            // A digit or an emoji that a legend makes a man is for drawings only.
            let is_letter =
                |sign: &char| sign.is_alphabetic() || node.as_rule() == Rule::piece_sign;
            let man = legend.man(text.chars().next().filter(is_letter)?)?;
            (man.piece, Some(man.colour), false)
        }
        _ => return None,
    };
    Some(Written {
        text,
        piece,
        colour,
        is_plural,
    })
}

fn tokens<'t>(
    excerpt: &Excerpt,
    list: &'t str,
    group: Node<'t>,
    faults: &mut Faults,
) -> Option<Vec<Token<'t>>> {
    let (errors, mut reported) = (faults.errors(), 0);
    let mut man = |node: &Node<'t>, faults: &mut Faults| {
        let man = written(node, excerpt.legend());
        if man.is_none() && node.as_span().start() >= reported && !faults.is_full() {
            let word = word_around(list, node);
            reported = word.end;
            faults.push(unknown_piece(excerpt, &list[word]));
        }
        man
    };
    let is_a_man = |sign| excerpt.legend().man(sign).is_some();
    let mut tokens = Vec::new();
    let mut nodes = group.into_inner().peekable();
    while let Some(node) = nodes.next() {
        let text = node.as_str();
        if let Rule::number_word | Rule::quantity | Rule::piece_name = node.as_rule() {
            faults.extend(word_or_letters(excerpt, text));
        }
        match node.as_rule() {
            Rule::number => tokens.push(Token::Count(grammar::number(text))),
            // The only other such word is `a`.
            Rule::number_word => tokens.push(Token::Count(number_word(text).unwrap_or(1))),
            Rule::quantity => {
                let men = [Rule::piece_name, Rule::piece_sign, Rule::not_a_piece];
                let Some(next) = nodes.next_if(|next| men.contains(&next.as_rule())) else {
                    faults.push(lone_quantity(excerpt, text));
                    continue;
                };
                let word = &list[word_around(list, &next)];
                let man = man(&next, faults);
                // In `most KQ` it is not plain which man is meant, and `most Q2` has a count as well.
                let goes_on = list[next.as_span().end()..].starts_with(char::is_alphanumeric);
                if goes_on && (word.chars().all(is_a_man) || next.as_rule() == Rule::piece_name) {
                    faults.push(lone_quantity(excerpt, text));
                }
                let quantity =
                    (Quantity::ALL.into_iter()).find(|one| one.name().eq_ignore_ascii_case(text));
                let amount = Amount::Open(quantity?);
                tokens.extend(man.map(|man| Token::Multiple(man.with(amount))));
            }
            Rule::multiple => {
                let is_count = |part: &Node| part.as_rule() == Rule::number;
                let (counts, men): (Vec<_>, Vec<_>) = node.into_inner().partition(is_count);
                let (count, piece) = (counts.first()?, men.first()?);
                let times = text
                    .trim_matches(|sign: char| sign.is_ascii_digit())
                    .replacen(piece.as_str(), "", 1);
                if times.contains(|sign: char| sign.is_alphabetic() && is_a_man(sign)) {
                    faults.push(times_or_man(excerpt, text));
                }
                let amount = Amount::Count(grammar::number(count.as_str()));
                tokens.extend(man(piece, faults).map(|man| Token::Multiple(man.with(amount))));
            }
            Rule::man_on_square if text.starts_with(is_a_man) => {
                faults.push(man_on_square(excerpt, text));
            }
            _ => tokens.extend(man(&node, faults).map(Token::Man)),
        }
    }
    (faults.errors() == errors && !faults.is_full()).then_some(tokens)
}

fn lone_quantity(excerpt: &Excerpt, word: &str) -> Diagnostic {
    let message = format!("{} needs one man after it, with no count", quote(word));
    let fault = excerpt.error(Code::BadPieceList, word, message);
    fault.with_help(format!("write it as in `{word} knights` or `K, {word} Q`"))
}

fn times_or_man(excerpt: &Excerpt, text: &str) -> Diagnostic {
    let quoted = quote(text);
    let message = format!("{quoted} reads two ways: with `X` as a man, or as a times sign");
    let fault = excerpt.error(Code::TwoReadings, text, message);
    fault.with_help("put a comma after each man, and his count straight before him")
}

/// Gives each count to the man that follows it, if there always is one.
fn counts_first<'t>(mut tokens: impl Iterator<Item = Token<'t>>) -> Option<Vec<Term<'t>>> {
    let mut terms = Vec::new();
    while let Some(token) = tokens.next() {
        terms.push(match token {
            Token::Multiple(term) => term,
            Token::Man(man) => man.with(Amount::Unstated),
            Token::Count(count) => match tokens.next()? {
                Token::Man(man) => man.with(Amount::Count(count)),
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
            let [one, other] = [&first, &last].map(|terms| spell_terms(terms, excerpt.legend()));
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
fn spell_terms(terms: &[Term], legend: &Legend) -> String {
    let spell = |term: &Term| match (term.amount, legend.roster().letter(term.man.piece)) {
        (Amount::Unstated, letter) => letter.to_string(),
        (Amount::Count(count @ 0..=8), letter) => letter.to_string().repeat(count),
        (Amount::Count(count), letter) => format!(" {count}{letter} "),
        (Amount::Open(quantity), letter) => format!(" {quantity} {letter} "),
    };
    terms.iter().map(spell).collect::<String>().trim().into()
}
