//! Cutting a long manifest between its puzzles, since the TOML parser takes some hundred bytes for each
//! token of the text that it is given at once.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind::{
    self, Comma, Dot, Equals, LeftCurlyBracket, LeftSquareBracket, Newline, RightCurlyBracket,
    RightSquareBracket, Whitespace,
};

/// About 10 MB for the parser. Tests cut at every few puzzles, so that all of them try the cutting.
const PORTION_TOKENS: usize = if cfg!(test) { 20 } else { 100_000 };
/// A long string is one token, but what is read from it may be large.
const PORTION_BYTES: usize = 1 << 20;

const LIST_BRACKETS: [&str; 2] = ["puzzle=[", "]"];

/// Parts of a manifest that are valid TOML together.
#[derive(Default)]
pub(super) struct Portion {
    parts: Vec<Range<usize>>,
    /// What goes before and after them, if they are items from the middle of `puzzle = [...]`.
    brackets: [&'static str; 2],
}

impl Portion {
    /// Its text with blanks between the parts, and the offset in `whole` at which that starts.
    pub(super) fn text<'t>(&self, whole: &'t str) -> (Cow<'t, str>, usize) {
        if let ([only], ["", ""]) = (&self.parts[..], self.brackets) {
            return (whole[only.clone()].into(), only.start);
        }
        let [opening, closing] = self.brackets;
        let (mut text, start) = (opening.to_owned(), self.start() - opening.len());
        for part in &self.parts {
            text += &" ".repeat(part.start - start - text.len());
            text += &whole[part.clone()];
        }
        ((text + closing).into(), start)
    }

    pub(super) fn start(&self) -> usize {
        self.parts.first().map_or(0, |first| first.start)
    }
}

/// The head of `text`, with all but puzzles and at least one of those, and the further puzzles in order.
pub(super) fn cut(text: &str) -> (Portion, Vec<Portion>) {
    let mut cutter = Cutter {
        portions: vec![Portion::default()],
        ..Cutter::default()
    };
    if text.len() > PORTION_TOKENS {
        cutter.scan(text);
    }
    cutter.turn_to(0, text.len());
    (cutter.portions.remove(0), cutter.portions)
}

#[derive(Default)]
struct Cutter {
    /// The head comes first.
    portions: Vec<Portion>,
    /// The portion that takes the text from `since` on.
    current: usize,
    since: usize,
    /// Where the last portion starts, and its tokens so far.
    last_start: usize,
    tokens: usize,
}

/// How the puzzles so far are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Puzzles {
    NoneYet,
    UnderHeaders,
    InOpenList,
    /// No header can add to them.
    InClosedList,
}

impl Cutter {
    fn scan(&mut self, text: &str) {
        let (mut depth, mut starts_line, mut is_top) = (0usize, true, true);
        let mut puzzles = Puzzles::NoneYet;
        for token in Source::new(text).lex() {
            let (kind, start) = (token.kind(), token.span().start());
            let starts = |shape: Shape| starts_with(&text[start..], shape);
            self.tokens += 1;
            match (kind, depth, puzzles) {
                (Comma, 1, Puzzles::InOpenList) => self.start_puzzle(start + 1, LIST_BRACKETS),
                (RightCurlyBracket, 1, Puzzles::InOpenList) => break,
                (RightSquareBracket, 1, Puzzles::InOpenList) => {
                    self.turn_to(0, start);
                    puzzles = Puzzles::InClosedList;
                }
                (LeftSquareBracket, 0, Puzzles::NoneYet) if starts_line => {
                    is_top = false;
                    if starts(HEADER) {
                        puzzles = Puzzles::UnderHeaders;
                    }
                }
                (LeftSquareBracket, 0, Puzzles::UnderHeaders) if starts_line => {
                    if starts(HEADER) {
                        self.start_puzzle(start, [""; 2]);
                    } else if INNER_HEADERS.into_iter().any(starts) {
                        self.turn_to(self.portions.len() - 1, start);
                    } else {
                        self.turn_to(0, start);
                    }
                }
                (_, 0, Puzzles::NoneYet) if is_top && starts_line && starts(LIST) => {
                    puzzles = Puzzles::InOpenList;
                }
                _ => {}
            }
            match kind {
                LeftSquareBracket | LeftCurlyBracket => depth += 1,
                RightSquareBracket | RightCurlyBracket => depth = depth.saturating_sub(1),
                _ => {}
            }
            starts_line = kind == Newline || (starts_line && kind == Whitespace);
        }
        if puzzles == Puzzles::InOpenList && self.current > 0 {
            // The list has a slip in it. That is in the last portion, which must then be the one to fail.
            self.portions[0].brackets[1] = "]";
            self.portions[self.current].brackets[1] = "";
        }
    }

    fn start_puzzle(&mut self, offset: usize, brackets: [&'static str; 2]) {
        if self.tokens >= PORTION_TOKENS || offset - self.last_start >= PORTION_BYTES {
            let parts = Vec::new();
            self.portions.push(Portion { parts, brackets });
            (self.last_start, self.tokens) = (offset, 0);
        }
        self.turn_to(self.portions.len() - 1, offset);
    }

    fn turn_to(&mut self, portion: usize, offset: usize) {
        let parts = &mut self.portions[self.current].parts;
        match parts.last_mut() {
            Some(last) if last.end == self.since => last.end = offset,
            _ => parts.push(self.since..offset),
        }
        (self.current, self.since) = (portion, offset);
    }
}

/// Tokens, where `None` is the key `puzzle` in any spelling.
type Shape = &'static [Option<TokenKind>];

const OPEN: Option<TokenKind> = Some(LeftSquareBracket);
const LIST: Shape = &[None, Some(Equals), OPEN];
const HEADER: Shape = &[OPEN, OPEN, None, Some(RightSquareBracket)];
/// Those of a table within the last puzzle, and `[puzzle]`, which the parser must see beside one.
const INNER_HEADERS: [Shape; 2] = [&[OPEN, OPEN, None, Some(Dot)], &[OPEN, None]];

fn starts_with(text: &str, shape: Shape) -> bool {
    let source = Source::new(text);
    let mut tokens = source.lex().filter(|token| token.kind() != Whitespace);
    shape.iter().all(|wanted| {
        tokens.next().is_some_and(|token| match wanted {
            Some(kind) => token.kind() == *kind,
            None => source.get(token).is_some_and(|raw| {
                let mut key = Cow::Borrowed("");
                raw.decode_key(&mut key, &mut ());
                key == "puzzle"
            }),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::super::document;
    use super::*;
    use crate::diagnostic::{Encoding, Source};

    const SECTIONS: [&str; 8] = [
        "[[puzzle]]\n",
        "  [[ \"puzzle\" ]] # [[puzzle]]\nname = 'a'\n",
        "[['puzzle']]\nnote = '''\n[[puzzle]]\n'''\n",
        "[[\"\\u0070uzzle\"]]\nboard = [\n[[1]],\n[2]]\n",
        "[puzzle.x-NUMBER]\npuzzle = [1, 2]\n",
        "[[ puzzle . x-list ]]\na = 1\n",
        "[defaults.x-NUMBER]\na = 1\n",
        "[[puzzles]]\n",
    ];
    const ITEMS: [&str; 4] = ["{},", "{a = [1, {b = ','}]}, # ],\n", "\n  1,", "[{}, {}],"];

    /// Each puzzle and each other top-level field, with all their spans.
    fn contents(text: &str, portions: &[Portion]) -> [Vec<String>; 2] {
        let source = Source::new("a.toml", text.into(), Encoding::Utf8);
        let [mut puzzles, mut others] = [Vec::new(), Vec::new()];
        for portion in portions {
            let (text, offset) = portion.text(text);
            let document = document::parse(&source, &text, offset);
            assert!(document.broken.is_empty(), "{}", source.text());
            for (key, value) in document.root {
                match value
                    .get_ref()
                    .as_array()
                    .filter(|_| key.get_ref() == "puzzle")
                {
                    Some(items) => puzzles.extend(items.iter().map(|item| format!("{item:?}"))),
                    None => others.push(format!("{key:?} {value:?}")),
                }
            }
        }
        others.sort();
        [puzzles, others]
    }

    #[test]
    fn the_portions_hold_what_the_whole_does_in_any_layout() {
        for seed in 0..200 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut many = |parts: &[&str]| -> String {
                let part = |number: usize| {
                    parts[rng.usize(..parts.len())].replace("NUMBER", &number.to_string())
                };
                (0..40).map(part).collect()
            };
            let text = match seed % 2 {
                0 => format!("version = 1\n[[puzzle]]\n{}", many(&SECTIONS)),
                _ => format!(
                    "a = [1]\n 'puzzle' = [{}]\nb = 2\n[defaults]\npuzzle = [{}]",
                    many(&ITEMS),
                    many(&ITEMS)
                ),
            };
            let (head, mut portions) = cut(&text);
            assert!(portions.len() > 2, "{text}");
            portions.insert(0, head);
            let whole = Portion {
                parts: std::iter::once(0..text.len()).collect(),
                brackets: [""; 2],
            };
            assert_eq!(contents(&text, &portions), contents(&text, &[whole]));
        }
    }
}
