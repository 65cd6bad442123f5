//! The names that the puzzles of one manifest have taken.

use rustc_hash::FxHashMap;

use crate::diagnostic::Span;

#[derive(Default)]
pub(super) struct Names {
    given: FxHashMap<Box<str>, Span>,
    /// Each puzzle so far, if its position is its name. A manifest may have millions of those.
    numbered: Vec<Option<Span>>,
}

impl Names {
    /// That of the next puzzle, from 1.
    pub(super) fn next_position(&self) -> usize {
        self.numbered.len() + 1
    }

    /// Takes `name` for the next puzzle, or says where an earlier one took it.
    pub(super) fn take(&mut self, name: &str, span: Span) -> Result<(), Span> {
        let is_plain = !name.starts_with(['0', '+']);
        let number = name.parse::<usize>().ok().filter(|_| is_plain);
        let is_own_position = number == Some(self.next_position());
        let numbered = number.and_then(|number| *self.numbered.get(number - 1)?);
        let earlier = numbered.or_else(|| self.given.get(name).copied());
        (self.numbered).push((is_own_position && earlier.is_none()).then_some(span));
        match earlier {
            Some(earlier) => return Err(earlier),
            None if is_own_position => {}
            None => drop(self.given.insert(name.into(), span)),
        }
        Ok(())
    }
}

#[test]
fn a_position_and_a_given_name_can_clash_in_either_order() {
    let mut names = Names::default();
    let taken = ["1", "3", "3", "1", "01", "a", "a"].into_iter().zip(0..);
    let earlier = taken.map(|(name, at)| names.take(name, (at..at).into()).err());
    let earlier = earlier.map(|span| span.map(|span| span.range().start));
    assert!(earlier.eq([None, None, Some(1), Some(0), None, None, Some(5)]));
}
