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

/// Each statement of grammar/remarks.pest has one of these, or a square.
const TELLING: [&str; 8] = [
    "solution",
    "way",
    "placement",
    "arrangement",
    "answer",
    "star",
    "★",
    "⭐",
];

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
    let clause = line.rsplit(':').next().unwrap_or(line).trim_ascii();
    let is_a_rule =
        clause.split_ascii_whitespace().nth(3).is_some() && sentence::is_sentence(clause);
    let rule = is_a_rule.then(|| Sentence::read(excerpt, clause).ok());
    let rule = (rule.flatten()).map(|read| Statement::Rule(clause.into(), read.rule));
    let (line, mut all) = (beginning(line), Vec::new());
    all.extend(piece_list(line, excerpt.legend()).into_iter().chain(rule));
    // Most titles name no square and have no telling word, and are spared the parser.
    let is_a_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let small = line.to_lowercase();
    if line.as_bytes().windows(2).any(is_a_square) || TELLING.iter().any(|it| small.contains(it)) {
        // The number of `two-star` must be a word of its own.
        let line = in_digits(&line.replace('-', " "));
        all.extend(grammar::nodes(Rule::statements, &line).filter_map(statement));
    }
    all
}

fn in_digits(text: &str) -> String {
    replace_numbers_in_text(text, &Language::english(), 0.0)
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
    let line = legend.mentions_a_man(line).then(|| in_digits(line))?;
    let list = super::remarks::listed_pieces(line.trim_end_matches(['.', '!', ':']), legend)?;
    let source = Source::new("", list.to_owned(), Encoding::Utf8);
    let excerpt = Excerpt::whole(&source).with_legend(legend);
    let list = pieces::read(&excerpt, excerpt.text(), &mut Faults::default()).ok()?;
    Some(Statement::Pieces(source.text().into(), list.into()))
}
