//! The parser that pest derives from the files in grammar/.

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::{Pair, Pairs};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/text.pest"]
#[grammar = "../grammar/file.pest"]
#[grammar = "../grammar/board.pest"]
#[grammar = "../grammar/forms.pest"]
#[grammar = "../grammar/codes.pest"]
#[grammar = "../grammar/legend.pest"]
#[grammar = "../grammar/pieces.pest"]
#[grammar = "../grammar/remarks.pest"]
#[grammar = "../grammar/sentence.pest"]
#[grammar = "../grammar/solution.pest"]
#[grammar = "../grammar/values.pest"]
struct Grammar;

pub(crate) type Node<'t> = Pair<'t, Rule>;

/// The nodes of `text`, if it fits the rule `start`.
pub(crate) fn parse(start: Rule, text: &str) -> Option<Pairs<'_, Rule>> {
    Grammar::parse(start, text).ok()
}

/// As [`parse`], or else the furthest offset at which a rule was tried.
pub(crate) fn parse_or_stop(start: Rule, text: &str) -> Result<Pairs<'_, Rule>, usize> {
    Grammar::parse(start, text).map_err(|error| match error.location {
        InputLocation::Pos(offset) | InputLocation::Span((offset, _)) => offset,
    })
}

/// The first node of `text`, if it fits the rule `start`.
pub(crate) fn first(start: Rule, text: &str) -> Option<Node<'_>> {
    parse(start, text)?.next()
}

/// The nodes of `text` under a rule that fits any text.
pub(crate) fn nodes(start: Rule, text: &str) -> impl Iterator<Item = Node<'_>> {
    let parsed = parse(start, text);
    debug_assert!(parsed.is_some(), "{start:?} does not fit {text:?}");
    let all = parsed.into_iter().flatten();
    all.filter(|node| node.as_rule() != Rule::EOI)
}

/// The value of a `number`. One too large for the type is past every limit anyway.
pub(crate) fn number(digits: &str) -> usize {
    digits.parse().unwrap_or(usize::MAX)
}
