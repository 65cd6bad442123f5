//! Fields beside a board that `[fields]` does not read, though they seem to bear on the puzzle.

use crate::diagnostic::Diagnostic;
use crate::import::fields::{self, Cell, Field};
use crate::import::source::Node;
use crate::puzzle::Placed;
use crate::syntax::doubt::{Fault, Home, Step};
use crate::syntax::entry::Entry;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{nearest, quote};
use crate::syntax::key::Key;
use crate::syntax::manifest::folder::Mapping;
use crate::syntax::sentence::is_sentence;

/// What a field seems to give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Stars,
    Size,
    Givens,
    Answer,
    /// It is a list, and its name says nothing.
    Squares,
    /// It has the very name of a claim or a rule.
    Key(Key),
}

/// The words of a name that say each topic.
const WORDS: [(Topic, &str); 4] = [
    (
        Topic::Givens,
        "given givens prefilled prefill preplaced preset presets initial fixed locked clues",
    ),
    (Topic::Answer, "answer answers solution solutions solved"),
    (Topic::Stars, "star stars nstars numstars starcount"),
    (
        Topic::Size,
        "size gridsize boardsize side width height dimension dimensions rows cols columns",
    ),
];

/// With one of these, a name is about how a level is shown: `fontSize`, `solutionUrl`.
const OF_THE_PAGE: &str = "font pixel pixels px icon url link message time rating";

impl Topic {
    /// What `field` seems to give, if it is not read. Only a key of an `object` can be one of ours.
    pub(super) fn of(field: &Field, mapping: &Mapping, is_in_an_object: bool) -> Option<Self> {
        if mapping.ignores(field.name) || mapping.key_of(field.name).is_some() {
            return None;
        }
        let words = field.words();
        let has_any = |known: &str| {
            known
                .split(' ')
                .any(|known| words.iter().any(|word| word == known))
        };
        let is_misnamed = nearest(field.name, mapping.name_of(Key::Stars)).is_some();
        if is_misnamed || (has_any("per") && has_any("queens")) {
            return Some(Self::Stars);
        }
        if has_any(OF_THE_PAGE) {
            return None;
        }
        let named = WORDS.into_iter().find(|(_, known)| has_any(known));
        let key = Key::named(field.name).filter(|_| is_in_an_object);
        let is_a_list = field.value.is_some_and(Node::is_group);
        let topic = named.map(|(topic, _)| topic).or(key.map(Self::Key));
        match topic {
            // A constant that is computed is the program's own business.
            Some(Self::Givens) if field.value.is_none() && !is_in_an_object => None,
            Some(Self::Size) if has_any("cell tile square") => None,
            Some(Self::Stars | Self::Key(Key::Queens | Key::Pieces | Key::Hint)) | None
                if is_a_list =>
            {
                Some(Self::Squares)
            }
            topic => topic,
        }
    }

    /// Whether the puzzle is as `field` would have it, or the field says nothing after all.
    fn agrees(self, field: &Field, entry: &Entry) -> bool {
        let stars = entry.puzzle.has_regions().then(|| entry.puzzle.stars());
        let says_how_many = || {
            let last = field.words().pop().unwrap_or_default();
            stars.is_some() && ["stars", "count", "region", "row"].contains(&last.as_str())
        };
        let Some(value) = field.value else {
            return self != Self::Givens && (self != Self::Stars || !says_how_many());
        };
        let (size, claims) = (entry.puzzle.size(), &entry.claims);
        let (number, sides) = (fields::number(value), [size.height(), size.width()]);
        let squares = fields::squares(value, size);
        let fit = |cells: Option<Vec<Cell>>| cells.is_some_and(|cells| is_true_of(&cells, entry));
        let says_nothing = fields::is_nothing(value) && squares.as_ref().is_none_or(Vec::is_empty);
        let is_claimed =
            |claim: Option<String>| number.is_none() || claim.as_deref() == value.scalar();
        match self {
            Self::Stars if number.is_some() => stars.is_none() || number == stars,
            Self::Stars => says_nothing || !says_how_many(),
            Self::Size => {
                let numbers = value.text().split(|sign: char| !sign.is_ascii_digit());
                let mut numbers = numbers.filter_map(|digits| digits.parse().ok());
                numbers.all(|side| sides.contains(&side))
            }
            Self::Givens => {
                says_nothing || value.word().is_some() && number.is_none() || fit(squares)
            }
            Self::Answer => {
                says_nothing || value.word().is_some() || fit(fields::answer(value, size))
            }
            Self::Squares => {
                let squares = squares.filter(|all| all.iter().all(|(square, _)| square.is_some()));
                says_nothing || squares.is_none() || fit(squares)
            }
            Self::Key(Key::Unique) => !fields::is_true(value) || claims.unique.is_some(),
            Self::Key(Key::Count) => {
                is_claimed(claims.count.as_ref().map(|one| one.value.to_string()))
            }
            Self::Key(Key::Fundamental | Key::Placed) => number.is_none(),
            Self::Key(Key::Solvable | Key::Surface | Key::Independent | Key::Legend) => false,
            Self::Key(Key::Rule) => !value.all().filter_map(Node::string).any(is_sentence),
            Self::Key(Key::Blocking) => fields::is_true(value),
            Self::Key(_) => true,
        }
    }

    /// The error for `field`, unless it agrees with the `entry`.
    pub(super) fn doubt(
        self,
        excerpt: &Excerpt,
        field: &Field,
        entry: &Entry,
    ) -> Option<Diagnostic> {
        if self.agrees(field, entry) {
            return None;
        }
        let name = serde_json::Value::from(field.name);
        let add = |line| format!("add `{line}` under `[fields]` in `chesspuz.toml`");
        let map = |key| add(format!("{key} = {name}"));
        let (what, advice) = match self {
            Self::Stars => ("the number of stars", map("stars")),
            Self::Size => ("the size", map("size")),
            Self::Answer | Self::Squares => ("an answer", map("solution")),
            Self::Givens => ("men that stand from the start", map("given")),
            Self::Key(_) => (
                "a claim or a rule",
                "name the list `rows` and give `kind`, so that every field is read".into(),
            ),
        };
        let message = format!(
            "{} is not read, and seems to give {what}",
            quote(field.name)
        );
        let ignore = Step::advice(add(format!("ignore = [{name}]")));
        let doubt = Fault::doubt(excerpt.place(field.name), message)
            .reading("a field that means nothing to the puzzle", [ignore])
            .reading(what, [Step::advice(advice)]);
        Some(doubt.worded(&Home::Defaults))
    }
}

/// Whether the `cells` are the drawn men, or with or without those a solution.
fn is_true_of(cells: &[Cell], Entry { puzzle, .. }: &Entry) -> bool {
    let squares = cells.iter().map(|&(square, _)| square);
    let Some(mut squares) = squares.collect::<Option<Vec<_>>>() else {
        return false;
    };
    let drawn = puzzle.drawn();
    squares.retain(|&square| drawn.iter().all(|&(other, _)| other != square));
    let men = puzzle.army().men().iter().zip(&squares);
    let men = Vec::from_iter(men.map(|(&man, &square)| Placed::of(man, square)));
    squares.is_empty() || (men.len() == squares.len() && puzzle.is_solved_by(&men))
}
