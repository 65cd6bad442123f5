//! The data that JSON or the source of a program writes out, as a tree of brackets. Nothing is run.

use super::lexer::{self, Gap};
use super::{Row, escapes};

/// The nodes in written order, each before those inside it. Being flat, it may be of any depth.
pub(crate) struct Tree<'t>(Vec<Token<'t>>);

struct Token<'t> {
    /// Of a bracket, all up to its partner.
    text: &'t str,
    /// How many of the next tokens are inside it.
    inside: u32,
    gap: Gap,
}

/// A word, a string, a sign, or a pair of brackets with all that they hold.
#[derive(Clone, Copy)]
pub(crate) struct Node<'t>(&'t [Token<'t>]);

/// How many unclosed brackets a closing one may pass on the way to its partner.
const MOST_UNCLOSED: usize = 3;

impl<'t> Tree<'t> {
    /// A bracket without a partner is only a sign, so a slip does not spoil the rest of the file.
    pub(crate) fn of(text: &'t str) -> Self {
        let offset = |part| super::offset(text, part);
        let token = |(gap, text)| Token {
            text,
            inside: 0,
            gap,
        };
        let (mut tokens, mut open) = (vec![token((Gap::Blank, text))], Vec::<usize>::new());
        for (gap, written) in lexer::tokens(text) {
            let is_partner = |&index: &usize| {
                let pair = (tokens[index].text, written);
                matches!(pair, ("[", "]") | ("(", ")") | ("{", "}"))
            };
            let mut innermost = open.iter().rev().take(MOST_UNCLOSED + 1);
            if let Some(unclosed) = innermost.position(is_partner) {
                let index = open[open.len() - 1 - unclosed];
                open.truncate(open.len() - 1 - unclosed);
                tokens[index].text = &text[offset(tokens[index].text)..=offset(written)];
                tokens[index].inside = (tokens.len() - 1 - index) as u32;
            } else {
                open.extend(matches!(written, "[" | "(" | "{").then_some(tokens.len()));
                tokens.push(token((gap, written)));
            }
        }
        tokens[0].inside = (tokens.len() - 1) as u32;
        Self(tokens)
    }

    /// The whole text.
    pub(crate) fn root(&self) -> Node<'_> {
        Node(&self.0)
    }
}

impl<'t> Node<'t> {
    pub(crate) fn text(self) -> &'t str {
        self.0[0].text
    }

    pub(super) fn gap(self) -> Gap {
        self.0[0].gap
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.0.as_ptr_range().contains(&other.0.as_ptr())
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.outermost(|_| true)
    }

    /// The nodes inside it that are `wanted`, but for those inside such a node.
    pub(crate) fn outermost(
        self,
        wanted: impl Fn(Self) -> bool + Clone,
    ) -> impl Iterator<Item = Self> + Clone {
        let mut rest = &self.0[1..];
        std::iter::from_fn(move || {
            loop {
                let (node, after) = rest.split_at(rest.first()?.inside as usize + 1);
                if wanted(Self(node)) {
                    rest = after;
                    return Some(Self(node));
                }
                rest = &rest[1..];
            }
        })
    }

    /// Itself, and every node inside it.
    pub(crate) fn all(self) -> impl Iterator<Item = Self> {
        let node = move |index: usize| Self(&self.0[index..=index + self.0[index].inside as usize]);
        (0..self.0.len()).map(node)
    }

    pub(crate) fn is_group(self) -> bool {
        self.text().len() > 1 && self.text().starts_with(['[', '(', '{'])
    }

    pub(crate) fn is_empty_group(self) -> bool {
        self.is_group() && self.0.len() == 1
    }

    pub(crate) fn word(self) -> Option<&'t str> {
        Some(self.text()).filter(|text| text.bytes().next().is_some_and(lexer::is_in_a_word))
    }

    /// What lies between the quotes of a string.
    pub(crate) fn string(self) -> Option<&'t str> {
        escapes::unquoted(self.text())
    }

    /// A word, or a string without its quotes.
    pub(crate) fn scalar(self) -> Option<&'t str> {
        self.word().or_else(|| self.string())
    }

    /// Whether it is a string, or a word that starts as a number does.
    pub(crate) fn is_literal(self) -> bool {
        self.string().is_some() || self.text().starts_with(|sign: char| sign.is_ascii_digit())
    }

    /// Outside square brackets, a bare word is more likely an argument or an import than a square.
    pub(super) fn is_row(self) -> bool {
        let takes_words = self.text().starts_with('[');
        let is_cell = |cell: Self| cell.is_literal() || (takes_words && cell.word().is_some());
        self.is_group() && self.children().all(is_cell)
    }

    /// Whether it is a list of rows. Each may follow a word, as in `vec![0, 1]` or `tuple("AB")`.
    pub(crate) fn is_nested(self) -> bool {
        let next = self.children().skip(1).map(Some).chain([None]);
        let fits = |(node, next): (Self, Option<Self>)| {
            let leads_a_row = next.is_some_and(|next| next.is_group() && next.gap() == Gap::Blank);
            node.is_row() || (leads_a_row && node.word().is_some())
        };
        self.0.len() > 1 && self.children().zip(next).all(fits)
    }

    /// Whether it is a list of rows, or one row, which may be all the squares or a string for each rank.
    pub(crate) fn is_list(self) -> bool {
        self.is_nested() || (self.0.len() > 2 && self.is_row())
    }

    /// The rows of a [list](Self::is_list).
    pub(crate) fn rows(self) -> Vec<Row<'t>> {
        let row = |row: Self| {
            Row::new(
                row.text(),
                row.children().filter_map(Self::scalar).collect(),
            )
        };
        match self.is_nested() {
            true => (self.children().filter(|row| row.is_group()).map(row)).collect(),
            false => vec![row(self)],
        }
    }
}
