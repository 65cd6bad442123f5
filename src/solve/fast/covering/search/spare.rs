//! Counts or lists the ways to place spare men: those who can go to any allowed site.

use std::ops::{AddAssign, Div, Mul};

use num_bigint::BigUint;

use super::board::{Board, Choice, KINDS, MenByKind};
use super::descent::Collector;
use super::reserve::Reserve;
use crate::chess::Symmetry;
use crate::puzzle::Placed;
use crate::solve::common::{BitSet, Total, bits};
use crate::solve::fast::covering::Halt;
use crate::solve::{Meter, Sink, Stop};

/// Adds up solutions without visiting them.
#[derive(Default)]
pub(super) struct Counter {
    pub(super) total: Total,
    /// For each site that only some kinds may take, a bit for each that may.
    special: Vec<u64>,
}

impl<const W: usize> Collector<W> for Counter {
    fn collect(
        &mut self,
        _: &[Choice],
        spare: &Reserve<W>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        match spare.men {
            0 => self.total += 1,
            1 => self.total += u64::from(spare.open().len()),
            _ if !spare.fits() => {}
            _ => {
                let sites = || spare.kinds().map(|kind| spare.allowed[kind]);
                let common = sites().fold(spare.open(), |all, sites| all & sites);
                let takers = |site| -> u64 {
                    spare
                        .kinds()
                        .filter(|&kind| spare.allowed[kind].contains(site))
                        .map(|kind| 1 << kind)
                        .sum()
                };
                self.special.clear();
                self.special
                    .extend(spare.open().without(&common).iter().map(takers));
                self.add_ways(&spare.left, common.len(), meter)?;
            }
        }
        Ok(())
    }
}

impl Counter {
    fn add_ways(
        &mut self,
        left: &MenByKind,
        common: u32,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let sites = common + self.special.len() as u32;
        let bits = left.iter().sum::<u32>() * (u32::BITS - sites.leading_zeros());
        if bits <= u64::BITS {
            self.total += self.ways::<u64>(left, common, bits, meter)?;
        } else {
            self.total += self.ways::<BigUint>(left, common, bits, meter)?;
        }
        Ok(())
    }

    /// The number of ways to place the men `left`. No number on the way has more than `bits` bits.
    ///
    /// The sites that only some kinds may take are added one at a time to a table of how many men of each
    /// kind they hold. The other men go to the `common` sites, that every kind may take, which is a multinomial.
    fn ways<N>(
        &self,
        left: &MenByKind,
        common: u32,
        bits: u32,
        meter: &mut Meter<'_>,
    ) -> Result<N, Stop>
    where
        N: Clone
            + From<u64>
            + for<'a> AddAssign<&'a N>
            + Mul<u64, Output = N>
            + Div<u64, Output = N>,
    {
        let (mut radix, mut stride, mut states) = ([1; KINDS], [0; KINDS], 1usize);
        let kinds = || (0..KINDS).filter(|&kind| left[kind] > 0);
        for kind in kinds() {
            let sites = self
                .special
                .iter()
                .filter(|&takers| takers >> kind & 1 == 1);
            radix[kind] = 1 + sites.count().min(left[kind] as usize);
            stride[kind] = states;
            states = states.saturating_mul(radix[kind]);
        }
        let words = 1 + bits as usize / 64;
        let _room = meter.reserve(states.saturating_mul(size_of::<N>() + 8 * words))?;

        // A state's row of the table is filled only when it is reached, as the table may be vast.
        let mut table = vec![N::from(1)];
        for &takers in &self.special {
            let kinds = || bits::of_word(takers);
            let reached = table.len();
            let longest = kinds().map(|kind| stride[kind]).max().unwrap_or(0);
            for _ in reached..states.min(reached + longest) {
                meter.tick(1)?;
                table.push(N::from(0));
            }
            for state in (0..reached).rev() {
                meter.tick(1 + words / 8)?;
                let (earlier, later) = table.split_at_mut(state + 1);
                for kind in
                    kinds().filter(|&kind| state / stride[kind] % radix[kind] + 1 < radix[kind])
                {
                    later[stride[kind] - 1] += &earlier[state];
                }
            }
        }

        let mut total = N::from(0);
        for (state, mut ways) in table.into_iter().enumerate() {
            let mut sites = u64::from(common);
            for kind in kinds() {
                let men = u64::from(left[kind]) - (state / stride[kind] % radix[kind]) as u64;
                for man in 1..=men {
                    meter.tick(1 + words / 4)?;
                    ways = ways * sites / man;
                    sites = sites.saturating_sub(1);
                }
            }
            total += &ways;
        }
        Ok(total)
    }
}

/// Gives each solution to a sink, once for each of some symmetries.
pub(super) struct Lister<'a, 'b, const W: usize> {
    board: &'a Board<'a, W>,
    images: &'a [Symmetry],
    sink: &'a mut Sink<'b>,
    choices: Vec<Choice>,
    men: Vec<Placed>,
    /// For each spare man: his kind, and the sites that he has still to try.
    untried: Vec<(usize, BitSet<W>)>,
    taken: BitSet<W>,
}

impl<'a, 'b, const W: usize> Lister<'a, 'b, W> {
    pub(super) fn new(
        board: &'a Board<'a, W>,
        images: &'a [Symmetry],
        sink: &'a mut Sink<'b>,
    ) -> Self {
        Self {
            board,
            images,
            sink,
            choices: Vec::new(),
            men: Vec::new(),
            untried: Vec::new(),
            taken: BitSet::EMPTY,
        }
    }

    fn emit(&mut self, meter: &mut Meter<'_>) -> Result<(), Halt> {
        for &image in self.images {
            meter.tick(4 + 2 * self.choices.len())?;
            let choices = self.choices.iter();
            self.men.clear();
            self.men
                .extend(choices.map(|&choice| self.board.placed(choice, image)));
            Halt::unless_wanted((self.sink)(&self.men))?;
        }
        Ok(())
    }

    /// Gives the next spare man his sites. Like men take rising sites, so each set comes once.
    fn line_up(&mut self, kinds: &[usize], spare: &Reserve<W>) {
        let kind = kinds[self.untried.len()];
        let sites = match self.untried.last() {
            Some(&(previous, sites)) if previous == kind => sites,
            _ => spare.allowed[kind].without(&self.taken),
        };
        self.untried.push((kind, sites));
    }

    /// Whether the spare men from `man` on still fit, if he takes a site that he has not tried.
    fn may_go_on(&self, man: usize, kinds: &[usize], spare: &Reserve<W>) -> bool {
        let (rest, (kind, sites)) = (&kinds[man..], self.untried[man]);
        if rest.len() <= 2 {
            return true;
        }
        let mut allowed = spare.allowed.map(|sites| sites.without(&self.taken));
        allowed[kind] = sites;
        let before = |kind| rest.partition_point(|&other| other < kind) as u32;
        let left = std::array::from_fn(|kind| before(kind + 1) - before(kind));
        Reserve::new(&allowed, left).fits()
    }
}

impl<const W: usize> Collector<W> for Lister<'_, '_, W> {
    fn collect(
        &mut self,
        placed: &[Choice],
        spare: &Reserve<W>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        placed.clone_into(&mut self.choices);
        if spare.men == 0 {
            return self.emit(meter);
        } else if !spare.fits() {
            return Ok(());
        }
        let each_man = |kind: usize| std::iter::repeat_n(kind, spare.left[kind] as usize);
        let kinds: Vec<_> = spare.kinds().flat_map(each_man).collect();

        self.line_up(&kinds, spare);
        while let Some(man) = self.untried.len().checked_sub(1) {
            meter.tick(1 + W)?;
            for choice in self.choices.drain(placed.len() + man..) {
                self.taken.remove(choice.site());
            }
            let may_go_on = self.may_go_on(man, &kinds, spare);
            let Some(site) = self.untried[man].1.pop().filter(|_| may_go_on) else {
                self.untried.pop();
                continue;
            };
            self.choices.push(Choice::new(kinds[man], site));
            self.taken.insert(site);
            if man + 1 == kinds.len() {
                self.emit(meter)?;
            } else {
                self.line_up(&kinds, spare);
            }
        }
        Ok(())
    }
}
