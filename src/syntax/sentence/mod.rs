//! The sentence of a `rule` key.

mod nearest;
mod vocabulary;

pub(crate) use vocabulary::next_words;

use text2num::{Language, text2digits};

use super::excerpt::Excerpt;
use super::faults::{Read, quote};
use super::pieces;
use crate::chess::{Colour, Piece, Roster, Square};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::grammar::{self, Node, Rule as Syntax};
use crate::puzzle::rules::{
    Among, Amount, Lines, Men, Quantifier, Relation, Side, Squares, Subject, Things, Zone,
};
use crate::puzzle::{Kind, Rule};

const FORM: &str = "write QUANTIFIER SUBJECT VERB AMOUNT OBJECT, as in `no man attacks an enemy` or `each line holds at most 2 men`";

/// A rule as it is written.
#[derive(Clone, Debug)]
pub(super) struct Sentence {
    pub(super) rule: Rule,
    pub(super) place: Place,
    names_a_star: bool,
}

/// The word at which a sentence goes wrong.
enum Slip<'t> {
    /// It is empty where the sentence ends too soon.
    Misplaced(&'t str),
    TwoReadings(&'t str, [String; 2]),
}

impl Sentence {
    /// That `square` holds a man.
    pub(super) fn given(square: Square, place: Place) -> Self {
        Self {
            rule: Rule::occupied(square),
            place,
            names_a_star: false,
        }
    }

    /// Reads `text`, a slice of `excerpt`.
    pub(super) fn read(excerpt: &Excerpt, text: &str) -> Read<Self> {
        let is_star = |word: &str| word.to_lowercase().starts_with("star");
        match parse(text, excerpt.legend().roster()) {
            Ok(rule) => Ok(Self {
                rule,
                place: excerpt.place(text),
                names_a_star: text.split_ascii_whitespace().any(is_star),
            }),
            Err(Slip::Misplaced(word)) => Err(misplaced(excerpt, text, word).into()),
            Err(Slip::TwoReadings(word, [one, other])) => {
                let (quoted, span) = (quote(word), excerpt.span(word));
                let (first, second) = (quote(&one), quote(&other));
                let message = format!("{quoted} reads two ways here: as {first}, or as {second}");
                let fault = excerpt.error(Code::TwoReadings, word, message);
                let fault = fault.with_help(format!("write {first} or {second}"));
                Err(fault.with_fix(span, one).with_fix(span, other).into())
            }
        }
    }

    /// Its rule, in a puzzle of that `kind`.
    pub(super) fn fit(&self, kind: Kind) -> Read<Rule> {
        if self.names_a_star && kind.takes_pieces() {
            let message = format!("only a regions puzzle has stars, and this one is {kind}");
            let fault = Diagnostic::error(Code::BadRule, self.place.clone(), message);
            return Err(fault.with_help("write `man`, or the man's name").into());
        }
        Ok(self.rule)
    }
}

/// Whether `text` has the form of a sentence, whatever men its puzzle has.
pub(super) fn is_sentence(text: &str) -> bool {
    grammar::parse(Syntax::sentence, text).is_some()
}

fn misplaced(excerpt: &Excerpt, text: &str, word: &str) -> Diagnostic {
    let before = &text[..excerpt.range(word).start - excerpt.range(text).start];
    let message = match word {
        "" => "this rule ends too soon".to_owned(),
        _ => format!("{} cannot stand here in a rule", quote(word)),
    };
    let fault = excerpt.error(Code::BadRule, word, message);
    let fault = fault.with_note(format!("here comes {}", vocabulary::expected(before)));
    let Some((sentence, left_out)) = nearest::sentence(text, excerpt.legend().roster()) else {
        return fault.with_help(FORM);
    };
    match left_out {
        None => (fault.with_help(format!("did you mean `{sentence}`?")))
            .with_fix(excerpt.span(text), sentence),
        Some(word) => fault.with_help(format!(
            "the nearest sentence is `{sentence}`, which leaves out {}\n{FORM}",
            quote(&word)
        )),
    }
}

fn parse<'t>(text: &'t str, roster: &Roster) -> Result<Rule, Slip<'t>> {
    let nodes = grammar::parse_or_stop(Syntax::sentence, text).map_err(|offset| {
        let rest = &text[offset..];
        let word = rest.split_ascii_whitespace().next().unwrap_or(rest);
        Slip::Misplaced(word.trim_end_matches('.'))
    })?;
    let nodes = Vec::from_iter(nodes);
    let [.., subject, verb, amount, object, _end] = &nodes[..] else {
        return Err(Slip::Misplaced(text));
    };
    let is_each = |node: &Node| node.as_rule() == Syntax::each_word;
    let quantifier = match nodes[0].clone().into_inner().find(|node| !is_each(node)) {
        Some(number) => Quantifier::Number(read_amount(&number, Role::Quantifier)?),
        None => Quantifier::Each,
    };
    Ok(Rule {
        quantifier,
        subject: match <Lines as strum::VariantArray>::VARIANTS
            .iter()
            .find(|lines| starts(subject, lines.noun()))
        {
            Some(&lines) => Subject::Lines(lines),
            None => Subject::Things(things(subject, roster)?),
        },
        relation: match verb.as_rule() {
            Syntax::attacks => Relation::Attacks,
            Syntax::holds => Relation::Holds,
            _ => Relation::AttackedBy,
        },
        amount: read_amount(amount, Role::AmountUnder(quantifier))?,
        object: things(object, roster)?,
    })
}

fn starts(node: &Node, stem: &str) -> bool {
    node.as_str().to_lowercase().starts_with(stem)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Quantifier,
    AmountUnder(Quantifier),
}

fn read_amount<'t>(node: &Node<'t>, role: Role) -> Result<Amount, Slip<'t>> {
    let (written, small) = (node.as_str().trim_ascii(), node.as_str().to_lowercase());
    let number = |word: &str| {
        let digits = text2digits(word, &Language::english());
        u32::try_from(grammar::number(digits.as_deref().unwrap_or(word))).unwrap_or(u32::MAX)
    };
    let doubt = |one: String, other| Err(Slip::TwoReadings(written, [one, other]));
    match Vec::from_iter(small.split_ascii_whitespace())[..] {
        ["no"] => Ok(Amount::NONE),
        ["a" | "an"] if role == Role::Quantifier => doubt("each".into(), "at least 1".into()),
        ["a" | "an"] => Ok(Amount::SOME),
        [bare] if role != Role::AmountUnder(Quantifier::Each) => {
            doubt(format!("exactly {bare}"), format!("at least {bare}"))
        }
        [_, "least", least] => Ok(Amount::AtLeast(number(least))),
        [_, "most", most] => Ok(Amount::AtMost(number(most))),
        [.., exact] => Ok(Amount::Exactly(number(exact))),
        [] => Err(Slip::Misplaced(written)),
    }
}

/// The grammar has seen to it that the words of `phrase` go together.
fn things<'t>(phrase: &Node<'t>, roster: &Roster) -> Result<Things, Slip<'t>> {
    let (mut men, mut squares) = (Men::ALL, Squares::ALL);
    for word in phrase.as_str().split_ascii_whitespace() {
        match word.to_lowercase().as_str() {
            "man" | "men" | "star" | "stars" | "square" | "squares" => {}
            "white" => men.side = Some(Side::Of(Colour::White)),
            "black" => men.side = Some(Side::Of(Colour::Black)),
            "enemy" | "enemies" => men.side = Some(Side::Enemy),
            "friend" | "friends" | "friendly" => men.side = Some(Side::Friend),
            "empty" => squares.empty = true,
            "dark" => squares.zone = Some(Zone::Dark),
            "light" => squares.zone = Some(Zone::Light),
            "edge" => squares.zone = Some(Zone::Edge),
            "target" | "targets" => squares.among = Among::Targets,
            name if phrase.as_rule() == Syntax::square_word => {
                squares.among = Among::Only(Square::named(name).ok_or(Slip::Misplaced(word))?);
            }
            _ => men.piece = Some(piece(word, roster).ok_or(Slip::Misplaced(word))?),
        }
    }
    Ok(match phrase.as_rule() {
        Syntax::men | Syntax::others => Things::Men(men),
        _ => Things::Squares(squares),
    })
}

/// A man with a name does not go by his letter, since `Q` might be any queen or only a white one.
fn piece(word: &str, roster: &Roster) -> Option<Piece> {
    let is_defined = |&piece: &Piece| roster.knows(piece) && roster.noun(piece) == word;
    (pieces::named(word).or_else(|| pieces::named_in_plural(word)))
        .or_else(|| Piece::CUSTOM.into_iter().find(is_defined))
}
