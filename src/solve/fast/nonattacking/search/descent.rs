//! The search below an opening, on a table.
//!
//! As men are placed the legal squares thin out. Whenever they would fit in markedly fewer words, they
//! are renumbered and the table is cut down to them, so that the busiest levels of a search on a large
//! board still work on a word or two.

use super::table::Table;
use super::{Opening, Search};
use crate::solve::common::bits;
use crate::solve::tuning::Shortcut;
use crate::solve::{Budget, Meter, Reservation, Stop};

type Descend<D> = fn(&mut D, &Table, usize, &mut [u64], &mut Meter<'_>) -> Result<(), Stop>;

/// What a thread keeps from one task to the next.
pub(in crate::solve::fast::nonattacking) struct Worker<'a> {
    pub(super) search: &'a Search<'a>,
    /// The masks of every depth, end to end.
    stack: Vec<u64>,
    /// Tables that are not in use.
    spare: Vec<(Table, Reservation)>,
    total: u128,
    _room: Reservation,
}

impl<'a> Worker<'a> {
    pub(super) fn new(search: &'a Search<'a>, budget: &Budget) -> Result<Self, Stop> {
        let (squads, words) = (search.board.squads.len(), search.sites.words);
        // A cut takes two frames, and loses at least one word.
        let frames = search.turns.len() + 2 * words;
        Ok(Self {
            _room: budget.reserve(8 * frames * squads * words)?,
            search,
            stack: vec![0; frames * squads * words],
            spare: Vec::new(),
            total: 0,
        })
    }

    /// The ways to place the men that `opening` lacks.
    pub(crate) fn count(&mut self, opening: &Opening, meter: &mut Meter<'_>) -> Result<u128, Stop> {
        let (turns, table) = (&self.search.turns, &self.search.table);
        if let Some(rows) = &self.search.rows
            && opening.depth + 2 <= turns.len()
        {
            return rows.count(self.search, opening, meter);
        }
        if opening.depth == turns.len() {
            return Ok(1);
        }
        let mut stack = std::mem::take(&mut self.stack);
        stack[..opening.legal.len()].copy_from_slice(&opening.legal);
        let outcome = Self::descent_on(table)(self, table, opening.depth, &mut stack, meter);
        self.stack = stack;
        let total = std::mem::take(&mut self.total);
        outcome.map(|()| total)
    }

    fn descent_on(table: &Table) -> Descend<Self> {
        match table.words {
            1 => Self::descend::<true>,
            _ => Self::descend::<false>,
        }
    }

    /// Counts from the masks at the head of `stack`. `NARROW` promises masks of one word.
    fn descend<const NARROW: bool>(
        &mut self,
        table: &Table,
        depth: usize,
        stack: &mut [u64],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let words = if NARROW { 1 } else { table.words };
        let squads = &self.search.board.squads;
        let (legal, deeper) = stack.split_at_mut(squads.len() * words);
        let turns = &self.search.turns[depth..];
        let turn = turns[0];
        let own = turn.squad * words..(turn.squad + 1) * words;
        let kernel = self.search.kernel;
        let next = match *turns {
            [] | [_] => {
                self.total += kernel.run(|| bits::len(&legal[own])) as u128;
                return Ok(());
            }
            [_, last] => {
                let men = table.pairs([turn.squad, last.squad], legal);
                return self.add(kernel.pairs(&men), meter);
            }
            [_, next, ..] => next,
        };
        let limit = turn.limit(&legal[own.clone()], &table.row_starts);
        if bits::first(&legal[own.clone()]).is_none_or(|first| first >= limit) {
            return Ok(());
        }
        if !NARROW && Shortcut::TableCuts.is_on() && self.cut(table, depth, legal, deeper, meter)? {
            return Ok(());
        }
        if let [_, _, last] = turns {
            let men = table.triples([turn.squad, next.squad, last.squad], legal, limit);
            return self.add(kernel.triples(&men), meter);
        }
        for index in 0..words {
            let candidates = legal[own.start + index] & bits::below(limit, index);
            for bit in bits::of_word(candidates) {
                meter.tick(1 + words / 4)?;
                legal[own.start + index] &= !(1 << bit);
                let mut is_hopeful = true;
                for other in next.squad..squads.len() {
                    let plane = table.plane(turn.squad, other);
                    let mut any = 0;
                    for word in 0..words {
                        let peaceful = plane[word * 64 * words + index * 64 + bit];
                        deeper[other * words + word] = legal[other * words + word] & peaceful;
                        any |= deeper[other * words + word];
                    }
                    is_hopeful &= any != 0;
                }
                if is_hopeful {
                    self.descend::<NARROW>(table, depth + 1, deeper, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Counts on a smaller table if that pays, and says whether it did.
    fn cut(
        &mut self,
        table: &Table,
        depth: usize,
        legal: &[u64],
        deeper: &mut [u64],
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let (words, first) = (table.words, self.search.turns[depth].squad);
        let (keep, deeper) = deeper.split_at_mut(words);
        keep.fill(0);
        for mask in legal.chunks(words).skip(first) {
            keep.iter_mut()
                .zip(mask)
                .for_each(|(kept, word)| *kept |= word);
        }
        let kernel = self.search.kernel;
        let sites = kernel.run(|| bits::len(keep));
        let span = words - bits::first(keep).unwrap_or(0) / 64;
        let fewer = sites.div_ceil(64).max(1);
        if fewer > 1 && 4 * fewer > 3 * span {
            return Ok(false);
        }
        let squads = self.search.board.squads.len() - first;
        meter.tick(2 + sites * span * squads * (squads + 1) / 32)?;
        let (mut smaller, mut room) = match self.spare.pop() {
            Some(spare) => spare,
            None => (Table::default(), meter.reserve(0)?),
        };
        let bytes = Table::bytes(self.search.board.squads.len(), fewer);
        if bytes > size_of_val(&smaller.planes[..]) {
            room.resize(bytes)?;
        }
        smaller.cut(table, keep, first, kernel);
        for (mask, packed) in legal
            .chunks(words)
            .zip(deeper.chunks_mut(fewer))
            .skip(first)
        {
            kernel.pack(mask, keep, packed);
        }
        Self::descent_on(&smaller)(self, &smaller, depth, deeper, meter)?;
        self.spare.push((smaller, room));
        Ok(true)
    }

    #[inline(always)]
    fn add(&mut self, (found, ticks): (u64, usize), meter: &mut Meter<'_>) -> Result<(), Stop> {
        self.total += u128::from(found);
        meter.tick(ticks)
    }
}
