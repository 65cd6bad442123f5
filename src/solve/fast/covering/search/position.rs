//! The men on the board and their light, kept up to date as men come and go.
//!
//! Most of the work is spared by telling two sorts of men apart. A *steady* man gives light that no
//! later man can take away: he is white, out of every black man's reach, and blocking him changes
//! nothing, because he leaps or because any blocker would carry his light on. Steady light is one
//! set. Every other man is a *lamp*, with a beam of his own that later men cut short.

use super::board::{Board, Choice, SitesByKind};
use super::sites::Mover;
use crate::chess::Colour;
use crate::solve::common::BitSet;
use crate::solve::{Meter, Stop};

#[derive(Clone)]
struct Lamp<'a, const W: usize> {
    site: usize,
    mover: &'a Mover<'a>,
    /// The sites that he attacks, whether or not he is switched off.
    beam: BitSet<W>,
}

/// What it takes to lift the last man again.
#[derive(Clone)]
struct Undo<const W: usize> {
    steady: BitSet<W>,
    lamps: usize,
    cuts: usize,
}

/// A man who is switched off, but whom shields could switch on.
pub(super) struct Revival<const W: usize> {
    /// The dark targets that he would light.
    pub(super) targets: BitSet<W>,
    /// He stays off unless a man comes to one of these sites.
    pub(super) shields: BitSet<W>,
}

/// The sites that each colour attacks.
struct Attacks<const W: usize> {
    white: BitSet<W>,
    black: BitSet<W>,
}

#[derive(Clone)]
pub(super) struct Position<'a, const W: usize> {
    board: &'a Board<'a, W>,
    steady: BitSet<W>,
    lamps: Vec<Lamp<'a, W>>,
    /// Lamps that were cut short, each with its beam as it was.
    cuts: Vec<(usize, BitSet<W>)>,
    undos: Vec<Undo<W>>,
    occupied: BitSet<W>,
    placed: Vec<Choice>,
}

impl<'a, const W: usize> Position<'a, W> {
    pub(super) fn new(board: &'a Board<'a, W>) -> Self {
        let mut position = Self {
            board,
            steady: BitSet::EMPTY,
            lamps: Vec::new(),
            cuts: Vec::new(),
            undos: Vec::new(),
            occupied: BitSet::EMPTY,
            placed: Vec::new(),
        };
        for &(site, mover) in &board.sites.drawn {
            let mover = &board.sites.movers[mover];
            position.add(site, mover, board.attacks(mover, site));
        }
        position
    }

    pub(super) fn placed(&self) -> &[Choice] {
        &self.placed
    }

    pub(super) fn lamps(&self) -> usize {
        self.lamps.len()
    }

    pub(super) fn bytes(&self) -> usize {
        (self.lamps.len() + self.cuts.len() + self.undos.len()) * size_of::<Lamp<'a, W>>()
    }

    #[inline(always)]
    fn add(&mut self, site: usize, mover: &'a Mover<'a>, reach: BitSet<W>) {
        let is_safe = mover.man.colour == Colour::White && !self.board.exposed.contains(site);
        if is_safe && mover.lines.is_empty() {
            self.steady |= reach;
        } else {
            let beam = self.unblocked(mover, site, reach);
            self.lamps.push(Lamp { site, mover, beam });
        }
    }

    /// What is left of the `reach` of `mover` from `site` when placed men block it.
    #[inline]
    fn unblocked(&self, mover: &Mover<'_>, site: usize, reach: BitSet<W>) -> BitSet<W> {
        if mover.lines.is_empty() {
            return reach;
        }
        self.board
            .cut(mover, site, reach, self.occupied, &self.occupied)
    }

    #[inline]
    pub(super) fn place(&mut self, choice: Choice) {
        let site = choice.site();
        self.undos.push(Undo {
            steady: self.steady,
            lamps: self.lamps.len(),
            cuts: self.cuts.len(),
        });
        let (board, newcomer) = (self.board, BitSet::from_iter([site]));
        let occupied = self.occupied | newcomer;
        for (index, lamp) in self.lamps.iter_mut().enumerate() {
            if lamp.beam.contains(site) && !lamp.mover.lines.is_empty() {
                self.cuts.push((index, lamp.beam));
                lamp.beam = board.cut(lamp.mover, lamp.site, lamp.beam, newcomer, &occupied);
            }
        }
        self.add(
            site,
            &board.sites.movers[choice.kind()],
            board.reach(choice),
        );
        self.occupied = occupied;
        self.placed.push(choice);
    }

    /// Takes back the last man placed.
    #[inline]
    pub(super) fn lift(&mut self) {
        if let (Some(undo), Some(choice)) = (self.undos.pop(), self.placed.pop()) {
            self.steady = undo.steady;
            self.occupied.remove(choice.site());
            self.lamps.truncate(undo.lamps);
            for (index, beam) in self.cuts.drain(undo.cuts..) {
                self.lamps[index].beam = beam;
            }
        }
    }

    fn attacks(&self) -> Attacks<W> {
        let (mut white, mut black) = (self.steady, BitSet::EMPTY);
        for lamp in &self.lamps {
            match lamp.mover.man.colour {
                Colour::White => white |= lamp.beam,
                Colour::Black => black |= lamp.beam,
            }
        }
        Attacks { white, black }
    }

    /// The lamps that could give light, each with whether it does.
    fn switches(&self, attacks: &Attacks<W>) -> impl Iterator<Item = (&Lamp<'a, W>, bool)> {
        let lamps = self.lamps.iter();
        let lamps = lamps.filter(|lamp| lamp.mover.shines);
        lamps.map(|lamp| {
            let enemies = match lamp.mover.man.colour {
                Colour::White => &attacks.black,
                Colour::Black => &attacks.white,
            };
            (lamp, !enemies.contains(lamp.site))
        })
    }

    #[inline]
    pub(super) fn dark(&self) -> BitSet<W> {
        let mut lit = self.steady;
        if self.board.sites.has_black {
            let attacks = self.attacks();
            for (lamp, _) in self.switches(&attacks).filter(|&(_, is_on)| is_on) {
                lit |= lamp.beam;
            }
        } else {
            self.lamps.iter().for_each(|lamp| lit |= lamp.beam);
        }
        self.board.targets.without(&lit)
    }

    /// Finds the men who would light some of `dark`, if more men came to `allowed` sites.
    #[inline]
    pub(super) fn revivals(
        &self,
        dark: &BitSet<W>,
        allowed: &SitesByKind<W>,
        revivals: &mut Vec<Revival<W>>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        revivals.clear();
        if !self.board.sites.has_black {
            return Ok(());
        }
        let open = allowed
            .iter()
            .fold(BitSet::EMPTY, |all, &sites| all | sites);
        let attacks = self.attacks();
        for (lamp, _) in self.switches(&attacks).filter(|&(_, is_on)| !is_on) {
            let targets = lamp.beam & *dark;
            let is_leapt_at =
                lamp.mover.man.colour == Colour::Black && self.steady.contains(lamp.site);
            if targets.is_empty() || is_leapt_at {
                continue;
            }
            meter.tick(W + self.lamps.len() / 2)?;
            let enemies = self.lamps.iter().filter(|enemy| {
                enemy.mover.man.colour != lamp.mover.man.colour && enemy.beam.contains(lamp.site)
            });
            let fewest = enemies
                .map(|enemy| self.board.shields(enemy.mover, enemy.site, lamp.site) & open)
                .min_by_key(BitSet::len)
                .filter(|shields| !shields.is_empty());
            revivals.extend(fewest.map(|shields| Revival { targets, shields }));
        }
        Ok(())
    }
}
