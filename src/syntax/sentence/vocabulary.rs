//! The words that may come next in a sentence. The grammar is asked about each.

use crate::chess::{Piece, Roster};
use crate::diagnostic::series;
use crate::grammar::{self, Rule};

const WORDS: &str = "each no a an exactly at least most white black man enemy friend empty dark light \
    edge square target rank file diagonal line region attacks is attacked by holds";
const OTHER_FORMS: &str = "men star stars enemies friends squares targets ranks files diagonals lines \
    regions attack are hold";

fn may_follow(start: &str, word: &str) -> bool {
    let longer = format!("{start}{word} ");
    let stop = grammar::parse_or_stop(Rule::sentence, &longer).err();
    // As a quantifier, these have two readings.
    let is_doubtful = start.is_empty() && matches!(word, "a" | "an" | "2");
    stop.is_none_or(|offset| offset == longer.len()) && !is_doubtful
}

/// Every word that may follow `start`, which is empty or ends in a blank.
pub(crate) fn next_words(start: &str) -> Vec<String> {
    let roster = Roster::default();
    let names = (Piece::NAMED.into_iter()).flat_map(|it| [roster.noun(it), roster.plural(it)]);
    let words = WORDS.split(' ').chain(OTHER_FORMS.split(' '));
    let all = words.map(String::from).chain(names);
    all.filter(|word| may_follow(start, word)).collect()
}

/// The same for a message, with one form of each word.
pub(super) fn expected(start: &str) -> String {
    let start = &String::from_iter(start.split_whitespace().flat_map(|word| [word, " "]));
    let words = WORDS.split(' ').map(|word| (word, format!("`{word}`")));
    let sorts = [
        ("2", "a number"),
        ("king", "a man's name"),
        ("c4", "a square's name"),
    ];
    let all = words.chain(sorts.map(|(example, sort)| (example, sort.to_owned())));
    let fitting = all.filter(|(word, _)| may_follow(start, word));
    let mut choices = Vec::from_iter(fitting.map(|(_, shown)| shown));
    choices.extend(super::is_sentence(start).then(|| "the end".to_owned()));
    series(choices, "or")
}
