//! What a single character is. The grammar says so, and is asked once for each character.

use std::sync::OnceLock;

use crate::chess::Piece;
use crate::grammar::{self, Rule};
use crate::puzzle::Mark;
use crate::syntax::pieces;

/// Each is a square in no region.
pub(in crate::syntax) const NO_REGION: [char; 2] = ['@', '#'];

/// The rule that a character fits, and what it means as a mark.
type Sign = (Option<Rule>, Option<Mark>);

fn sign(character: char) -> Sign {
    const PAGE: usize = 256;
    type Page = Box<[OnceLock<Sign>; PAGE]>;
    static PAGES: [OnceLock<Page>; char::MAX as usize / PAGE + 1] = [const { OnceLock::new() }; _];
    let page =
        PAGES[character as usize / PAGE].get_or_init(|| [const { OnceLock::new() }; _].into());
    *page[character as usize % PAGE].get_or_init(|| {
        let sort = grammar::first(Rule::sign, &character.to_string()).map(|node| node.as_rule());
        let mark = match sort {
            Some(Rule::empty | Rule::shade) => Some(Mark::Empty),
            Some(Rule::target) => Some(Mark::Target),
            Some(Rule::lit) => Some(Mark::Lit),
            Some(Rule::hole) => Some(Mark::Hole),
            Some(Rule::wall) => Some(Mark::Wall),
            Some(Rule::crown) => Some(Mark::Man(Piece::Queen.white())),
            Some(Rule::man) => pieces::usual_man(character).map(Mark::Man),
            _ => None,
        };
        (sort, mark)
    })
}

/// What `character` means where no legend says otherwise.
pub(in crate::syntax) fn built_in(character: char) -> Option<Mark> {
    sign(character).1
}

pub(in crate::syntax) fn is_bar(character: char) -> bool {
    sign(character).0 == Some(Rule::bar_sign)
}

pub(in crate::syntax) fn is_joint(character: char) -> bool {
    sign(character).0 == Some(Rule::joint_sign)
}

/// Whether it can stand in the name of a region.
pub(in crate::syntax) fn is_name_sign(character: char) -> bool {
    character.is_alphanumeric() || matches!(sign(character).0, Some(Rule::shade | Rule::colour))
}

/// The character of `text`, if it has one and no more.
pub(in crate::syntax) fn only(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.next().is_none())
}

pub(in crate::syntax) fn is_no_region(name: &str) -> bool {
    only(name).is_some_and(|sign| NO_REGION.contains(&sign))
}
