//! The groups of a piece list: binding each count to its man.

use text2num::{Language, text2digits};

use super::names::{named, named_in_plural};
use super::slips::{check_word, unknown_piece, word_around};
use crate::chess::{Colour, Piece};
use crate::diagnostic::Code;
use crate::grammar::{self, Node, Rule};
use crate::puzzle::{Colours, Quantity};
use crate::syntax::board::alphabet::only;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Read, quote};
use crate::syntax::legend::Legend;

/// One man as he is written.
#[derive(Clone, Copy)]
pub(super) struct Term<'t> {
    pub(super) text: &'t str,
    pub(super) piece: Piece,
    /// A bare name has none.
    pub(super) colour: Option<Colours>,
    pub(super) has_colour_word: bool,
    pub(super) is_plural: bool,
    pub(super) amount: Amount,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Amount {
    Unstated,
    Count(usize),
    Open(Quantity),
}

#[derive(Clone, Copy)]
enum Token<'t> {
    Count(usize),
    Man(Term<'t>),
}

impl<'t> Term<'t> {
    /// The man that a name or a sign stands for.
    pub(super) fn of(node: &Node<'t>, legend: &Legend) -> Option<Self> {
        let text = node.as_str();
        let (piece, colour) = match node.as_rule() {
            Rule::piece_name => (named(text).or_else(|| named_in_plural(text))?, None),
            Rule::man_on_square => return None,
            Rule::coloured => {
                let (first, last) = (
                    node.clone().into_inner().next()?,
                    node.clone().into_inner().last()?,
                );
                let (man, colours) = match first.as_str().to_lowercase().as_str() {
                    "white" => (last, Colours::Only(Colour::White)),
                    "black" => (last, Colours::Only(Colour::Black)),
                    _ => (first, Colours::Each),
                };
                let (colour, has_colour_word) = (Some(colours), true);
                return Self::of(&man, legend).map(|man| Self {
                    text,
                    colour,
                    has_colour_word,
                    ..man
                });
            }
            sort => {
                // A digit or an emoji that a legend makes a man is for drawings only.
                let is_letter = |sign: &char| sign.is_alphabetic() || sort == Rule::piece_sign;
                let man = legend.man(only(text).filter(is_letter)?)?;
                (man.piece, Some(Colours::Only(man.colour)))
            }
        };
        Some(Self {
            text,
            piece,
            colour,
            is_plural: colour.is_none() && named(text).is_none(),
            has_colour_word: false,
            amount: Amount::Unstated,
        })
    }

    pub(super) fn colours(self) -> Colours {
        self.colour.unwrap_or(Colours::Only(Colour::White))
    }
}

pub(super) fn read<'t>(excerpt: &Excerpt, list: &'t str) -> Read<Vec<Term<'t>>> {
    let groups = grammar::nodes(Rule::piece_list, list).map(|it| read_group(excerpt, list, it));
    Ok(groups.collect::<Read<Vec<_>>>()?.concat())
}

fn read_group<'t>(excerpt: &Excerpt, list: &'t str, group: Node<'t>) -> Read<Vec<Term<'t>>> {
    let written = group.as_str();
    let tokens = tokens(excerpt, list, group)?;
    let first = counts_first(tokens.iter().copied());
    let mut last = counts_first(tokens.iter().rev().copied());
    last.iter_mut().for_each(|terms| terms.reverse());
    match (first, last) {
        (Some(first), Some(last)) if first.len() < tokens.len() => {
            let [one, other] = [&first, &last].map(|terms| spell_terms(terms, excerpt.legend()));
            if one == other {
                return Ok(first);
            }
            let (whole, one, other) = (quote(written), quote(&one), quote(&other));
            let message = format!("{whole} reads two ways: as {one}, or as {other}");
            let help = format!("write {one} or {other}");
            excerpt.refuse(Code::TwoReadings, written, message, help)
        }
        (Some(terms), _) | (None, Some(terms)) => Ok(terms),
        (None, None) => {
            let message = format!("{} has a count that belongs to no man", quote(written));
            let help = "put each count before its man, as in `2K 3Q`";
            excerpt.refuse(Code::BadPieceList, written, message, help)
        }
    }
}

fn tokens<'t>(excerpt: &Excerpt, list: &'t str, group: Node<'t>) -> Read<Vec<Token<'t>>> {
    let man = |node: &Node<'t>, amount| match Term::of(node, excerpt.legend()) {
        Some(man) => Ok(Token::Man(Term { amount, ..man })),
        None => Err(Box::new(unknown_piece(excerpt, word_around(list, node)))),
    };
    let is_a_man = |sign| excerpt.legend().man(sign).is_some();
    let mut tokens = Vec::new();
    let mut nodes = group.into_inner();
    while let Some(node) = nodes.next() {
        let text = node.as_str();
        if let Rule::number_word | Rule::quantity | Rule::piece_name = node.as_rule() {
            check_word(excerpt, text)?;
        }
        tokens.push(match node.as_rule() {
            Rule::number => Token::Count(grammar::number(text)),
            // The only such word that is no number is `a`.
            Rule::number_word => {
                let digits = text2digits(text, &Language::english());
                Token::Count(digits.map_or(1, |digits| grammar::number(&digits)))
            }
            Rule::quantity => {
                // In `most KQ` it is not plain which man is meant, and `most Q2` has a count as well.
                let is_alone = |next: &Node| {
                    !list[next.as_span().end()..].starts_with(char::is_alphanumeric)
                        || (next.as_rule() != Rule::piece_name
                            && !word_around(list, next).chars().all(is_a_man))
                };
                let men = [Rule::coloured, Rule::piece_name, Rule::piece_sign, Rule::not_a_piece];
                let next = (nodes.next()).filter(|next| men.contains(&next.as_rule()) && is_alone(next));
                let is_meant = |one: &Quantity| one.name().eq_ignore_ascii_case(text);
                let Some((next, quantity)) = next.zip(Quantity::ALL.into_iter().find(is_meant))
                else {
                    let message = format!("{} needs one man after it, with no count", quote(text));
                    let help = format!("write it as in `{text} knights` or `K, {text} Q`");
                    return excerpt.refuse(Code::BadPieceList, text, message, help);
                };
                man(&next, Amount::Open(quantity))?
            }
            Rule::multiple => {
                let is_count = |part: &Node| part.as_rule() == Rule::number;
                let (counts, men): (Vec<_>, Vec<_>) = node.into_inner().partition(is_count);
                let times = text.replacen(men[0].as_str(), "", 1);
                if times.contains(|sign: char| sign.is_alphabetic() && is_a_man(sign)) {
                    let quoted = quote(text);
                    let message =
                        format!("{quoted} reads two ways: with `X` as a man, or as a times sign");
                    let help = "put a comma after each man, and his count straight before him";
                    return excerpt.refuse(Code::TwoReadings, text, message, help);
                }
                man(&men[0], Amount::Count(grammar::number(counts[0].as_str())))?
            }
            Rule::coloured if list[..node.as_span().start()].ends_with(is_a_man) => {
                let message = format!("{} follows other men with no gap", quote(text));
                let help = "a colour belongs to one man: put a comma after each, and give each his colour";
                return excerpt.refuse(Code::BadPieceList, text, message, help);
            }
            Rule::man_on_square if text.starts_with(is_a_man) => {
                let message = format!("{} reads as a man on a square", quote(text));
                let help = "a piece list names no squares: draw a fixed man on the board, or state a `solution`; \
                            for two kinds of men, put a blank between them";
                return excerpt.refuse(Code::BadPieceList, text, message, help);
            }
            _ => man(&node, Amount::Unstated)?,
        });
    }
    Ok(tokens)
}

/// Gives each count to the man that follows it, if there always is one.
fn counts_first<'t>(mut tokens: impl Iterator<Item = Token<'t>>) -> Option<Vec<Term<'t>>> {
    let mut terms = Vec::new();
    while let Some(token) = tokens.next() {
        terms.push(match token {
            Token::Man(term) => term,
            Token::Count(count) => match tokens.next()? {
                Token::Man(man) if man.amount == Amount::Unstated => Term {
                    amount: Amount::Count(count),
                    ..man
                },
                _ => return None,
            },
        });
    }
    Some(terms)
}

/// Spells out small counts, so that the two readings of `K2Q` show as `KQQ` and `KKQ`.
fn spell_terms(terms: &[Term], legend: &Legend) -> String {
    let spell = |term: &Term| match (term.amount, legend.roster().letter(term.piece)) {
        (Amount::Unstated, letter) => letter.to_string(),
        (Amount::Count(count @ 0..=8), letter) => letter.to_string().repeat(count),
        (Amount::Count(count), letter) => format!(" {count}{letter} "),
        (Amount::Open(quantity), letter) => format!(" {quantity} {letter} "),
    };
    terms.iter().map(spell).collect::<String>().trim().into()
}
