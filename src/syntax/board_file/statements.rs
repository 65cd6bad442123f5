//! What a title or a remark states of its puzzle: a count, pieces, a rule, stars or an answer.

use num_bigint::BigUint;
use text2num::{Language, replace_numbers_in_text};

use super::lines::beginning;
use crate::chess::Square;
use crate::diagnostic::{Encoding, Source};
use crate::grammar::{self, Node, Rule};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::key::Key;
use crate::syntax::legend::Legend;
use crate::syntax::pieces::{self, PieceList};
use crate::syntax::sentence::{self, Sentence};

#[derive(Debug)]
pub(in crate::syntax) enum Statement {
    /// A value for `count` or `fundamental`.
    Count(Key, BigUint),
    Pieces(String, Box<PieceList>),
    Rule(String, crate::puzzle::Rule),
    Stars(usize),
    /// As it is written, and its squares. A list of ranks has none.
    Answer(String, Vec<Square>),
}

pub(super) fn of(excerpt: &Excerpt, line: &str) -> Vec<Statement> {
    let (legend, clause) = (
        excerpt.legend(),
        line.rsplit(':').next().unwrap_or(line).trim_ascii(),
    );
    let rule = sentence::is_sentence(clause).then(|| Sentence::read(excerpt, clause).ok());
    let rule = rule
        .flatten()
        .map(|read| Statement::Rule(clause.into(), read.rule));
    let in_digits = |text: &str| replace_numbers_in_text(text, &Language::english(), 0.0);
    let list = piece_list(&in_digits(beginning(line)), legend);
    // The number of `two-star` must be a word of its own.
    let line = in_digits(&beginning(line).replace('-', " "));
    let others = grammar::nodes(Rule::statements, &line).filter_map(statement);
    list.into_iter().chain(rule).chain(others).collect()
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
    let line = Some(line).filter(|line| legend.mentions_a_man(line))?;
    let list = super::remarks::listed_pieces(line.trim_end_matches(['.', '!', ':']), legend)?;
    let source = Source::new("", list.to_owned(), Encoding::Utf8);
    let excerpt = Excerpt::whole(&source).with_legend(legend);
    let list = pieces::read(&excerpt, excerpt.text(), &mut Faults::default()).ok()?;
    Some(Statement::Pieces(source.text().into(), list.into()))
}
