//! Squares as pairs of numbers: `(1,2) (2,4)`, `[('K', 1, 1)]`.

use super::line::{LineReader, Reading, is_separator};
use super::notation::Pairs;
use crate::chess::Man;
use crate::puzzle::Placed;

/// Words that may stand among pairs, and mean nothing.
const FILLERS: [&str; 7] = ["at", "col", "column", "piece", "row", "x", "y"];

impl LineReader<'_> {
    /// `None` unless pairs are asked for and `line` holds them, each with its man or all without.
    pub(super) fn pairs(&self, line: &str, men: &mut Vec<Placed>) -> Option<Reading> {
        let order = self.notation.pairs?;
        let (mut numbers, mut pieces) = (Vec::new(), Vec::new());
        let words = line
            .split(|sign| u8::try_from(sign).is_ok_and(is_separator) || ":{}<>=@".contains(sign));
        for word in words.filter(|word| !word.is_empty()) {
            match (word.parse(), self.piece_called(word)) {
                (Ok(number), _) => numbers.push(number),
                (_, Some(piece)) => pieces.push(piece),
                _ => FILLERS.contains(&word).then_some(())?,
            }
        }
        let (pairs, odd) = numbers.as_chunks();
        let is_whole = odd.is_empty() && (pieces.is_empty() || pieces.len() == pairs.len());
        (is_whole && !pairs.is_empty()).then(|| self.fit_pairs(order, pairs, &pieces, men))
    }

    fn piece_called(&self, word: &str) -> Option<Man> {
        if let &[letter] = word.as_bytes() {
            return self.piece(letter);
        }
        let mut in_use = self.puzzle.army().in_use().iter().copied();
        let piece =
            in_use.find(|&piece| self.puzzle.roster().name(piece).eq_ignore_ascii_case(word));
        piece.map(|piece| piece.white())
    }

    /// The drawn men may be among the pairs.
    fn fit_pairs(
        &self,
        order: Pairs,
        pairs: &[[usize; 2]],
        pieces: &[Man],
        men: &mut Vec<Placed>,
    ) -> Reading {
        men.clear();
        for (index, &pair) in pairs.iter().enumerate() {
            let square = order.square(pair, self.notation.base, self.puzzle.size());
            let square =
                square.ok_or_else(|| self.off_board(&format!("{},{}", pair[0], pair[1])))?;
            let named = pieces.get(index).copied().or(self.on_each_file);
            let man = Placed::of(named.unwrap_or_else(|| self.nth_piece(men.len())), square);
            if !self.is_drawn(man) {
                men.push(man);
            }
        }
        if pieces.is_empty() {
            self.check_number(men.len())?;
        }
        Ok(())
    }
}
