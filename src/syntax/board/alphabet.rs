//! What a single character is. The grammar says so, and is asked once for each character.

use std::sync::OnceLock;

use crate::chess::Piece;
use crate::puzzle::Mark;
use crate::syntax::grammar::{self, Node, Rule};
use crate::syntax::pieces;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Bar,
    Joint,
    Mark(Mark),
    /// A black or white emoji square, which is empty or names a region.
    Shade,
    Colour,
    Other,
}

fn sign(character: char) -> Sign {
    const PAGE: usize = 256;
    type Page = Box<[OnceLock<Sign>; PAGE]>;
    static PAGES: [OnceLock<Page>; char::MAX as usize / PAGE + 1] = [const { OnceLock::new() }; _];
    let page =
        PAGES[character as usize / PAGE].get_or_init(|| [const { OnceLock::new() }; _].into());
    *page[character as usize % PAGE].get_or_init(|| {
        let text = character.to_string();
        let node = grammar::nodes(Rule::sign, &text).next();
        node.map_or(Sign::Other, |node| match node.as_rule() {
            Rule::bar_sign => Sign::Bar,
            Rule::joint_sign => Sign::Joint,
            Rule::shade => Sign::Shade,
            Rule::colour => Sign::Colour,
            _ => mark_of(&node).map_or(Sign::Other, Sign::Mark),
        })
    })
}

pub(in crate::syntax) fn mark_of(node: &Node) -> Option<Mark> {
    match node.as_rule() {
        Rule::empty | Rule::shade => Some(Mark::Empty),
        Rule::target => Some(Mark::Target),
        Rule::lit => Some(Mark::Lit),
        Rule::hole => Some(Mark::Hole),
        Rule::wall => Some(Mark::Wall),
        Rule::crown => Some(Mark::Man(Piece::Queen.white())),
        Rule::man => pieces::man(node.as_str()).map(Mark::Man),
        _ => None,
    }
}

/// What `character` means where no legend says otherwise.
pub(in crate::syntax) fn built_in(character: char) -> Option<Mark> {
    match sign(character) {
        Sign::Mark(mark) => Some(mark),
        Sign::Shade => Some(Mark::Empty),
        Sign::Bar | Sign::Joint | Sign::Colour | Sign::Other => None,
    }
}

pub(crate) fn is_bar(character: char) -> bool {
    sign(character) == Sign::Bar
}

pub(crate) fn is_joint(character: char) -> bool {
    sign(character) == Sign::Joint
}

/// Whether it can stand in the name of a region.
pub(in crate::syntax) fn is_name_sign(character: char) -> bool {
    character.is_alphanumeric() || matches!(sign(character), Sign::Shade | Sign::Colour)
}

/// The character of `text`, if it has one and no more.
pub(crate) fn only(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.next().is_none())
}
