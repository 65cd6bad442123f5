//! What a title or a remark states of its puzzle: a count, pieces, stars or an answer.

use num_bigint::BigUint;

use super::lines::beginning;
use crate::chess::Square;
use crate::diagnostic::{Encoding, Source};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::grammar::{self, Node, Rule};
use crate::syntax::key::Key;
use crate::syntax::legend::Legend;
use crate::syntax::pieces::{self, PieceList};

#[derive(Debug)]
pub(in crate::syntax) enum Statement {
    /// A value for `count` or `fundamental`.
    Count(Key, BigUint),
    Pieces(String, Box<PieceList>),
    Stars(usize),
    /// As it is written, and its squares. A list of ranks has none.
    Answer(String, Vec<Square>),
}

pub(super) fn of(line: &str, legend: &Legend) -> Vec<Statement> {
    let line = in_digits(beginning(line));
    let nodes = grammar::nodes(Rule::statements, &line);
    let others = nodes.filter_map(statement);
    piece_list(&line, legend)
        .into_iter()
        .chain(others)
        .collect()
}

fn statement(node: Node) -> Option<Statement> {
    let parts = |wanted| (node.clone().into_inner()).filter(move |part| part.as_rule() == wanted);
    let has = |wanted| parts(wanted).next().is_some();
    let figure = parts(Rule::figure).next();
    let figure = figure.map(|figure| figure.as_str().replace(',', ""));
    Some(match node.as_rule() {
        Rule::stated_stars => Statement::Stars(grammar::number(&figure?)),
        Rule::stated_count => {
            let number: BigUint = match figure {
                Some(figure) => figure.parse().ok()?,
                None => u8::from(!has(Rule::no_solution)).into(),
            };
            let key = match has(Rule::up_to_symmetry) {
                true => Key::Fundamental,
                false => Key::Count,
            };
            Statement::Count(key, number + u8::from(has(Rule::besides_one)))
        }
        _ => {
            let list = node.into_inner().next()?;
            let written = list.as_str().to_owned();
            let named = |square: Node| Square::named(&square.as_str().to_lowercase());
            Statement::Answer(written, list.into_inner().filter_map(named).collect())
        }
    })
}

fn piece_list(line: &str, legend: &Legend) -> Option<Statement> {
    let list = super::remarks::listed_pieces(line.trim_end_matches(['.', '!', ':']), legend)?;
    let source = Source::new("", list.to_owned(), Encoding::Utf8);
    let excerpt = Excerpt::whole(&source).with_legend(legend);
    let list = pieces::read(&excerpt, excerpt.text(), &mut Faults::default())?;
    Some(Statement::Pieces(source.text().into(), list.into()))
}

/// `text` with each number that it spells out in digits: `ninety-two ways` is `92 ways`.
fn in_digits(text: &str) -> String {
    let mut digits = String::new();
    let mut number: Option<u64> = None;
    let mut gap = "";
    for part in text.split_inclusive(|sign: char| !sign.is_alphanumeric()) {
        let word = part.trim_end_matches(|sign: char| !sign.is_alphanumeric());
        let value = pieces::number_word(word).map(|value| value as u64);
        let longer = number.zip(value).filter(|_| matches!(gap, " " | "-"));
        let longer = longer.and_then(|(number, value)| continued(number, value));
        if longer.is_none() {
            if word == "and" && number.is_some_and(|number| number >= 100 && number % 100 == 0) {
                continue;
            }
            digits.extend(number.map(|number| format!("{number}{gap}")));
        }
        (number, gap) = (longer.or(value), &part[word.len()..]);
        if number.is_none() {
            digits += part;
        }
    }
    digits.extend(number.map(|number| format!("{number}{gap}")));
    digits
}

/// The number that goes on with a word for `value`, unless that word starts another.
fn continued(number: u64, value: u64) -> Option<u64> {
    let units = number % 1000;
    match value {
        1000 if number < 1000 => Some(number * 1000),
        100 if (1..100).contains(&units) => Some(number + units * 99),
        1..10 if number >= 20 && number.is_multiple_of(10) && number % 100 != 10 => {
            Some(number + value)
        }
        10..100 if number >= 100 && number.is_multiple_of(100) => Some(number + value),
        _ => None,
    }
}
