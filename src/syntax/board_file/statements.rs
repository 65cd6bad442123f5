//! What a title or a remark states of its puzzle, where the file does not bear that out.

use num_bigint::BigUint;
use text2num::{Language, replace_numbers_in_text};

use super::lines::beginning;
use crate::chess::{Colour, Man, Piece, Square};
use crate::diagnostic::{Encoding, Source, counted, quote};
use crate::grammar::{self, Node, Rule};
use crate::puzzle::{Colours, Mark, Open, Puzzle};
use crate::syntax::doubt::Step;
use crate::syntax::entry::Claims;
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

/// What a line gives, why the file does not bear it out, and the step that would.
type Unfounded = (&'static str, String, Step);

pub(super) fn unfounded(remark: &Excerpt, puzzle: &Puzzle, claims: &Claims) -> Option<Unfounded> {
    let line = beginning(remark.text());
    if let Some(found) =
        other_men(line, remark.legend(), puzzle).or_else(|| other_rule(remark, puzzle))
    {
        return Some(found);
    }
    // Most titles name no square and have no telling word, and are spared the parser.
    let is_a_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let small = line.to_lowercase();
    let may_tell =
        line.as_bytes().windows(2).any(is_a_square) || TELLING.iter().any(|it| small.contains(it));
    // The number of `two-star` must be a word of its own.
    let line = may_tell.then(|| in_digits(&line.replace('-', " ")))?;
    grammar::nodes(Rule::statements, &line).find_map(|node| statement(node, puzzle, claims))
}

fn in_digits(text: &str) -> String {
    replace_numbers_in_text(text, &Language::english(), 0.0)
}

fn other_men(line: &str, legend: &Legend, puzzle: &Puzzle) -> Option<Unfounded> {
    let line = legend.mentions_a_man(line).then(|| in_digits(line))?;
    let text = super::remarks::listed_pieces(line.trim_end_matches(['.', '!', ':']), legend)?;
    let excerpt = Excerpt::whole(&Source::new("", text.into(), Encoding::Utf8)).with_legend(legend);
    let list = pieces::read(&excerpt, excerpt.text(), &mut Faults::default()).ok()?;
    let but = format!("the pieces are {}", quote(&pieces::spell_army(puzzle)));
    (!are_its_men(&list, puzzle)).then(|| ("the pieces", but, Step::set(Key::Pieces, text)))
}

fn other_rule(remark: &Excerpt, puzzle: &Puzzle) -> Option<Unfounded> {
    let clause = remark.text().rsplit(':').next()?.trim_ascii();
    let states_rules = puzzle.kind().is_free_form() || !puzzle.stated_rules().is_empty();
    let read =
        (states_rules && sentence::is_sentence(clause)).then(|| Sentence::read(remark, clause))?;
    let step = Step::advice(format!("write {}", quote(&format!("rule: {clause}"))));
    (!puzzle.rules().contains(&read.ok()?.rule))
        .then(|| ("a rule", "no `rule` states it".into(), step))
}

/// Stars, a count or an answer.
fn statement(node: Node, puzzle: &Puzzle, claims: &Claims) -> Option<Unfounded> {
    let part = |wanted| (node.clone().into_inner()).find(|part| part.as_rule() == wanted);
    let has = |wanted| u8::from(part(wanted).is_some());
    let figure = part(Rule::figure).map(|figure| figure.as_str().replace(',', ""));
    if node.as_rule() == Rule::stated_stars {
        let stars = grammar::number(&figure?);
        let but = format!("each region has {}", counted(puzzle.stars(), "star"));
        let fits = puzzle.kind().takes_pieces()
            || [puzzle.stars(), puzzle.pieces().len()].contains(&stars);
        (!fits).then(|| ("the stars", but, Step::set(Key::Stars, stars)))
    } else if node.as_rule() == Rule::stated_count {
        let is_counted = claims.count.is_some()
            || claims.fundamental.is_some()
            || claims.solvable.is_some()
            || claims.unique.as_ref().is_some_and(|unique| unique.value);
        let number: BigUint = figure.map_or(Some((1 - has(Rule::no_solution)).into()), |it| {
            it.parse().ok()
        })?;
        let key = part(Rule::up_to_symmetry).map_or(Key::Count, |_| Key::Fundamental);
        let step = Step::set(key, number + has(Rule::besides_one));
        (!is_counted).then(|| ("a count", "no key claims one".into(), step))
    } else {
        let list = node.into_inner().next()?;
        let step = Step::set(Key::Solution, list.as_str());
        let named = |square: Node| Square::named(&square.as_str().to_lowercase());
        let squares = Vec::from_iter(list.into_inner().filter_map(named));
        (!is_on_record(&squares, puzzle, claims))
            .then(|| ("an answer", "no `solution` states it".into(), step))
    }
}

/// Whether `list` has the men to place, with or without the drawn ones. An open man fits any number.
fn are_its_men(list: &PieceList, puzzle: &Puzzle) -> bool {
    // A list with no black man may speak of both colours.
    let minds_colour = list
        .all_men()
        .any(|man| puzzle.as_placed(man).colour == Colour::Black);
    let is = |one: Man, other: Man| one.piece == other.piece && (!minds_colour || one == other);
    let fits = |colours: &[Colour]| {
        let drawn = puzzle.drawn().iter().map(|(_, man)| man);
        let drawn = drawn.filter(|man| colours.contains(&man.colour));
        let real = Vec::from_iter(puzzle.army().men().iter().chain(drawn).copied());
        let mut kinds = (Piece::EVERY.into_iter()).flat_map(|piece| Colours::Each.of(piece));
        kinds.all(|kind| {
            let number = |men: &[Man]| men.iter().filter(|&&man| is(man, kind)).count();
            let is_open = |open: Option<Open>| {
                open.into_iter()
                    .flat_map(Open::men)
                    .any(|man| is(man, kind))
            };
            match (is_open(list.open()), is_open(puzzle.open())) {
                (true, true) => true,
                (true, false) => number(&real) > 0,
                (false, true) => number(&list.men) > 0,
                (false, false) => number(&list.men) == number(&real),
            }
        })
    };
    fits(&[]) || fits(&[Colour::White]) || fits(&[Colour::White, Colour::Black])
}

/// Whether each of the `squares` that is on the board is in the stated solution, or is drawn as a man,
/// a hole or a wall. A list of ranks has no squares, and any stated solution bears it out.
fn is_on_record(squares: &[Square], puzzle: &Puzzle, claims: &Claims) -> bool {
    let solution = claims.solution.as_ref().map(|stated| stated.value.men());
    let marks = puzzle.marks();
    let is_known = |&square: &Square| {
        !marks.size().contains(square)
            || matches!(marks[square], Mark::Man(_) | Mark::Hole | Mark::Wall)
            || solution.is_some_and(|men| men.iter().any(|man| man.square == square))
    };
    squares.iter().all(is_known) && (!squares.is_empty() || solution.is_some())
}
