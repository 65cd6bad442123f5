//! The men that a legend may define: names, leaps, Betza codes, and sums of those.

use pest::iterators::Pairs;

use crate::chess::{Movement, Piece, Range, Roster};
use crate::diagnostic::{Code, Diagnostic};
use crate::grammar::{self, Node, Rule};
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Read, nearest, quote, suggesting};
use crate::syntax::pieces;

const FORMS: &str =
    "a man is a name (`camel`), a leap (`(1,4)`), a Betza code (`WN`), or a sum of those with `+`";

const ONLY_LEAPS_AND_RIDES: &str = "a man may leap, or ride until something stops him";

/// The man that `text`, a slice of `excerpt`, defines. One without a name joins the `roster`.
pub(super) fn read(excerpt: &Excerpt, text: &str, roster: &mut Roster) -> Read<Piece> {
    if let Some(piece) = orthodox_or_named(text) {
        return Ok(piece);
    }
    let (mut names, mut sum) = (Vec::new(), Movement::default());
    for term in text.split('+').map(str::trim_ascii) {
        if term.is_empty() {
            let message = "a `+` needs a man on each side";
            return excerpt.refuse(Code::BadValue, text, message, FORMS);
        }
        sum = sum + movement(excerpt, term)?;
        names.push(match pieces::named(term) {
            Some(piece) => piece.name().to_owned(),
            None => term.replace([' ', '\t'], ""),
        });
    }
    let name = names.join(" + ");
    let same = (Piece::CUSTOM.into_iter()).find(|&piece| roster.name(piece) == name);
    same.or_else(|| roster.define(name, sum)).ok_or_else(|| {
        let most = Piece::CUSTOM.len();
        let message = format!("this legend is past the limit of {most} men without a name");
        let fault = excerpt.error(Code::TooLarge, text, message);
        Box::new(fault.with_help("define only the men that the puzzle uses"))
    })
}

/// The doubt of each term of `text` that programs read differently.
pub(super) fn doubts(excerpt: &Excerpt, text: &str) -> impl Iterator<Item = Fault> {
    text.split('+').map(str::trim_ascii).filter_map(|term| {
        let spelt = |camel, zebra| term.replace(camel, "C").replace(zebra, "Z");
        let (first, other, second) = match term {
            "A" => ("(2,2)".into(), "the amazon", "amazon".into()),
            "G" => ("(3,3)".into(), "the giraffe", "giraffe".into()),
            "H" => ("(0,3)".into(), "the horse", "knight".into()),
            _ if term.contains(['J', 'L']) && pieces::named(term).is_none() => {
                let other = "`J` as a camel and `L` as a zebra";
                (spelt('L', 'J'), other, spelt('J', 'L'))
            }
            _ => return None,
        };
        let place = excerpt.place(term);
        let message = format!("programs read {} in different ways", quote(term));
        let doubt = Fault::doubt(place.clone(), message)
            .reading("Betza's own meaning", [Step::write(&place, &first)])
            .reading(other, [Step::write(&place, &second)]);
        Some(doubt)
    })
}

/// `Q` is a Betza code too, but whoever writes it means the queen herself.
fn orthodox_or_named(text: &str) -> Option<Piece> {
    let is_one_sign = text.chars().count() == 1;
    let by_sign = pieces::man(text).filter(|_| is_one_sign);
    pieces::named(text).or(by_sign.map(|man| man.piece))
}

fn movement(excerpt: &Excerpt, term: &str) -> Read<Movement> {
    if let Some(piece) = orthodox_or_named(term) {
        if piece == Piece::Pawn {
            let fault = excerpt.error(Code::BadValue, term, "a pawn cannot be part of a sum");
            let help = "he attacks forwards only; a `fers` takes the same step every way";
            return Err(fault.with_help(help).into());
        }
        return Ok(Movement::of(piece.white()).clone());
    }
    if let Some(numbers) = grammar::parse(Rule::leap, term) {
        return leap(excerpt, term, numbers);
    }
    match grammar::parse(Rule::betza, term).filter(|_| pieces::refused(term).is_none()) {
        Some(moves) => moves
            .filter(|node| node.as_rule() == Rule::betza_move)
            .try_fold(Movement::default(), |sum, node| {
                Ok(sum + betza_move(excerpt, node)?)
            }),
        None => Err(unknown(excerpt, term).into()),
    }
}

fn leap(excerpt: &Excerpt, term: &str, nodes: Pairs<Rule>) -> Read<Movement> {
    let numbers = nodes.filter(|node| node.as_rule() == Rule::number);
    let sides: Result<Vec<i8>, _> = numbers.map(|node| node.as_str().parse()).collect();
    match sides.as_deref() {
        Ok([0, 0]) => {
            let message = format!("{} is no leap: it would not leave the square", quote(term));
            let help = "make at least one of the two numbers more than 0";
            excerpt.refuse(Code::BadValue, term, message, help)
        }
        Ok(&[files, ranks]) => Ok(Movement::all_round((files, ranks), Range::LEAP)),
        _ => {
            let message = format!("{} is past the limit of 127 squares to a leap", quote(term));
            let help = "the largest board is 128x128";
            excerpt.refuse(Code::TooLarge, term, message, help)
        }
    }
}

fn betza_move(excerpt: &Excerpt, node: Node) -> Read<Movement> {
    let written = node.as_str();
    let mut parts = node.into_inner().map(|part| part.as_str());
    let letter = parts.next().unwrap_or(written);
    if letter.starts_with(char::is_lowercase) {
        let message = format!("{} {}", quote(written), prefix_problem(letter));
        let help = format!("{ONLY_LEAPS_AND_RIDES}, the same in every direction");
        return excerpt.refuse(Code::UnknownPiece, written, message, help);
    }
    let Some(atom) = betza_atom(letter) else {
        let message = format!("{} is no atom of a Betza code", quote(letter));
        let help = "the atoms are W F D N A H C Z G, L and J, and K R B Q";
        return excerpt.refuse(Code::UnknownPiece, letter, message, help);
    };
    // The atom again, or a range of 0, makes a rider.
    let steps = parts
        .last()
        .map(|last| last.parse().ok().filter(|&steps| steps > 0));
    let range = steps.map(|steps| steps.map_or(Range::Unlimited, Range::UpTo));
    Ok(atom.rides().iter().fold(Movement::default(), |sum, ride| {
        let upright = (ride.step.0.abs(), ride.step.1.abs());
        sum + Movement::all_round(upright, range.unwrap_or(ride.range))
    }))
}

fn betza_atom(letter: &str) -> Option<Movement> {
    let leap = match letter {
        "W" => (0, 1),
        "F" => (1, 1),
        "D" => (0, 2),
        "N" => (1, 2),
        "A" => (2, 2),
        "H" => (0, 3),
        "C" | "L" => (1, 3),
        "Z" | "J" => (2, 3),
        "G" => (3, 3),
        "K" | "R" | "B" | "Q" => return Some(Movement::of(pieces::man(letter)?).clone()),
        _ => return None,
    };
    Some(Movement::all_round(leap, Range::LEAP))
}

fn prefix_problem(prefix: &str) -> String {
    match prefix {
        "p" | "g" => "is a hopper, which needs a man to jump over".into(),
        "n" | "j" => "is a lame leaper, whose leap depends on the men beside it".into(),
        "f" | "b" | "l" | "r" | "s" | "v" | "h" => format!("has the direction prefix `{prefix}`"),
        _ => format!("has the prefix `{prefix}`"),
    }
}

fn unknown(excerpt: &Excerpt, term: &str) -> Diagnostic {
    if let Some(problem) = pieces::refused(term) {
        let message = format!("{} is {problem}", quote(term));
        let fault = excerpt.error(Code::UnknownPiece, term, message);
        return fault.with_help(ONLY_LEAPS_AND_RIDES);
    }
    let message = format!("{} is no man, and no kind of square", quote(term));
    let help = match term.contains('=') {
        true => "put a comma before each further mark".into(),
        false => format!("a square is `empty`, `hole`, `wall` or `target`; {FORMS}"),
    };
    let fault = excerpt.error(Code::UnknownPiece, term, message);
    let squares = super::SQUARES.map(|(word, _)| word);
    let known = pieces::names().map(|(name, _)| name).chain(squares);
    suggesting(fault.with_help(help), nearest(term, known))
}
