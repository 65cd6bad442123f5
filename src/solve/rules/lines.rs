//! Counting men on lines: the rules that limit them, and the room that is left for a squad.

use super::model::Model;
use super::state::{Dead, Need, State, dead_if};
use super::{Bits, Kinds};
use crate::puzzle::rules::Amount;

/// Each of some lines holds an amount of men.
pub(super) struct Limit<B> {
    kinds: Kinds,
    amount: Amount,
    lines: Vec<B>,
    /// For each square, the lines through it that are long enough to hold too many.
    through: Vec<Vec<B>>,
}

impl<B: Bits> Limit<B> {
    /// The `amount` admits more than none.
    pub(super) fn new(kinds: Kinds, amount: Amount, mut lines: Vec<B>) -> Self {
        let mut through = vec![Vec::new(); B::WIDTH];
        for &line in lines.iter().filter(|line| line.len() > amount.most()) {
            line.members().for_each(|square| through[square].push(line));
        }
        lines.retain(|_| amount.least() > 0);
        Self {
            kinds,
            amount,
            lines,
            through,
        }
    }

    /// Closes the lines that a man who was just placed on `square` has filled.
    #[inline(always)]
    pub(super) fn note(&self, state: &mut State<B>, kind: usize, square: usize) {
        if (self.kinds & Kinds::bit(kind)).any() {
            let (men, mut full) = (state.of(self.kinds) & state.placed, B::NONE);
            for &line in &self.through[square] {
                full |= if (men & line).len() >= self.amount.most() {
                    line
                } else {
                    B::NONE
                };
            }
            state.close(self.kinds, full);
        }
    }

    /// Sees that each line can still get its least.
    #[inline(always)]
    pub(super) fn enforce(
        &self,
        model: &Model<B>,
        state: &mut State<B>,
        need: &mut Need<B>,
    ) -> Result<(), Dead> {
        let (may, placed, least) = (state.of(self.kinds), state.placed, self.amount.least());
        for &line in self
            .lines
            .iter()
            .filter(|&&line| (may & placed & line).len() < least)
        {
            match (may & line).len().checked_sub(least).ok_or(Dead)? {
                0 => state.fill(model, self.kinds, may & line)?,
                spare => need.offer(spare, self.kinds, may & line & !placed),
            }
        }
        Ok(())
    }

    pub(super) fn cost(&self) -> usize {
        self.lines.len() + self.through[0].len()
    }
}

/// Lines that divide the board, each with room for so many of some men. Together they must hold them all.
#[derive(PartialEq, Eq)]
pub(super) struct Partition<B> {
    pub(super) kinds: Kinds,
    pub(super) lines: Vec<B>,
    pub(super) room: usize,
    /// Each of these cuts his line in two, and both parts have that room.
    pub(super) blockers: Kinds,
}

impl<B: Bits> Partition<B> {
    #[inline(always)]
    pub(super) fn enforce(
        &self,
        model: &Model<B>,
        state: &mut State<B>,
        need: &mut Need<B>,
    ) -> Result<(), Dead> {
        let (may, placed, blockers) = (state.of(self.kinds), state.placed, state.of(self.blockers));
        if (blockers & !placed).any() {
            return Ok(());
        }
        let (mut total, mut tightest, mut full) = (0, Need::NONE, B::NONE);
        for &line in &self.lines {
            let (squares, room) = (
                (may & line).len(),
                self.room * (1 + (blockers & line).len()),
            );
            total += squares.min(room);
            match squares.checked_sub(room + 1) {
                Some(spare) => tightest.offer(spare + 1, self.kinds, may & line & !placed),
                None => full |= may & line,
            }
        }
        let slack = total.checked_sub(model.number(self.kinds)).ok_or(Dead)?;
        match slack {
            0 if (full & !placed).any() => return state.fill(model, self.kinds, full),
            _ => need.offer(slack, self.kinds, full & !placed),
        }
        need.offer(
            tightest.spare.saturating_add(slack),
            self.kinds,
            tightest.squares,
        );
        Ok(())
    }
}

/// Covers the open squares of `kind` greedily with cliques of his conflicts. Each has room for one man.
#[inline(always)]
pub(super) fn enforce_cliques<B: Bits>(
    model: &Model<B>,
    state: &State<B>,
    kind: usize,
    need: &mut Need<B>,
) -> Result<(), Dead> {
    let (mut rest, mut tightest) = (state.open(kind), Need::NONE);
    let mut room = (state.may[kind] & state.placed).len();
    while rest.any() {
        let (mut candidates, mut clique) = (rest, B::NONE);
        while candidates.any() {
            clique |= B::bit(candidates.first());
            candidates &= model.conflicts(kind, candidates.first(), kind);
        }
        (rest, room) = (rest & !clique, room + 1);
        tightest.offer(clique.len() - 1, Kinds::bit(kind), clique);
    }
    dead_if(room < model.numbers[kind])?;
    let spare = tightest.spare.saturating_add(room - model.numbers[kind]);
    need.offer(spare, tightest.kinds, tightest.squares);
    Ok(())
}
