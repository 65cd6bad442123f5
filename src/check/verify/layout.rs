//! A memo for the reader of boards, which takes tens of microseconds for each.
//!
//! The boards of one listing differ only in the bytes where men stand. So once a few have been read in
//! full, a later one need only be compared with the empty board.

use std::iter::zip;

use crate::chess::{Grid, Square};
use crate::diagnostic::Span;
use crate::puzzle::Placed;

#[derive(Default)]
pub(super) struct Layout {
    /// The drawing with no placed man. A byte that has so far always been a man is zero.
    empty: Vec<u8>,
    /// For each byte, the square on which it has been a man.
    squares: Vec<Option<Square>>,
    /// For each letter, a man that it has been.
    men: Vec<Option<Placed>>,
    lines: usize,
}

impl Layout {
    /// Takes note of `drawing`, which has `men` at their `places`.
    pub(super) fn learn(&mut self, drawing: &str, men: &[Placed], places: &Grid<Span>) {
        let offset = |man: &Placed| {
            let place = places[man.square].range();
            matches!(
                drawing.as_bytes().get(place.clone())?,
                [b'A'..=b'Z' | b'a'..=b'z']
            )
            .then_some(place.start)
        };
        let Some(offsets) = men.iter().map(offset).collect::<Option<Vec<_>>>() else {
            return;
        };
        let mut empty = drawing.as_bytes().to_vec();
        offsets.iter().for_each(|&offset| empty[offset] = 0);
        let agree = |(&old, &new): (&u8, &u8)| old == new || old == 0 || new == 0;
        if self.empty.len() == empty.len() && zip(&self.empty, &empty).all(agree) {
            zip(&mut self.empty, empty).for_each(|(old, new)| *old |= new);
        } else {
            self.lines = drawing.matches('\n').count();
            self.squares = vec![None; empty.len()];
            self.men = vec![None; 1 << u8::BITS];
            self.empty = empty;
        }
        for (&man, offset) in zip(men, offsets) {
            self.squares[offset] = Some(man.square);
            self.men[usize::from(drawing.as_bytes()[offset])] = Some(man);
        }
    }

    /// If `text` starts with a drawing in this layout: its `men`, its number of lines, and the rest of the text.
    pub(super) fn read<'t>(
        &self,
        text: &'t str,
        men: &mut Vec<Placed>,
    ) -> Option<(usize, &'t str)> {
        let (drawing, rest) = text.split_at_checked(self.empty.len())?;
        men.clear();
        let ((words, tail), empty) = (drawing.as_bytes().as_chunks(), self.empty.as_chunks().0);
        let mut place = |offset: usize| {
            let (square, letter) = (self.squares[offset]?, drawing.as_bytes()[offset]);
            men.push(Placed::of(self.men[usize::from(letter)]?.man(), square));
            Some(())
        };
        for (index, (&word, &empty)) in zip(words, empty).enumerate() {
            let mut differing = u64::from_le_bytes(word) ^ u64::from_le_bytes(empty);
            while differing != 0 {
                let byte = differing.trailing_zeros() as usize / 8;
                place(8 * index + byte)?;
                differing &= !(0xff << (8 * byte));
            }
        }
        for offset in drawing.len() - tail.len()..drawing.len() {
            if drawing.as_bytes()[offset] != self.empty[offset] {
                place(offset)?;
            }
        }
        (self.lines > 0).then_some((self.lines, rest))
    }
}
