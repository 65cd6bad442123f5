//! The geometry of a puzzle as sets of sites.

use super::sites::{Mover, Sites};
use crate::chess::{Colour, Surface, Symmetry};
use crate::puzzle::Placed;
use crate::solve::common::{BitSet, bits};
use crate::solve::fast::covering::problem::Problem;
use crate::solve::{Budget, Meter, Reservation, Stop};

/// The most kinds of men that an army can have. Every node of the search copies a set for each.
pub(in crate::solve::fast::covering) const KINDS: usize = 8;

/// For each kind of the army, a set of sites.
pub(super) type SitesByKind<const W: usize> = [BitSet<W>; KINDS];

/// For each kind of the army, a number of men.
pub(super) type MenByKind = [u32; KINDS];

/// A kind of the army on a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    kind: u8,
    site: u16,
}

impl Choice {
    pub(super) fn new(kind: usize, site: usize) -> Self {
        Self {
            kind: kind as u8,
            site: site as u16,
        }
    }

    pub(super) fn kind(self) -> usize {
        self.kind.into()
    }

    pub(super) fn site(self) -> usize {
        self.site.into()
    }
}

/// Every line here ends on the first drawn man, and takes no notice of placed ones unless it says so.
pub(super) struct Board<'a, const W: usize> {
    pub(super) sites: Sites<'a>,
    pub(super) targets: BitSet<W>,
    pub(super) kinds: usize,
    pub(super) army: MenByKind,
    /// Where each kind may stand before any man is placed.
    pub(super) allowed: SitesByKind<W>,
    pub(super) is_independent: bool,
    /// Whether drawn men attack each other though they must be independent.
    pub(super) is_spoilt: bool,
    /// The sites that a black man attacks before any man is placed.
    pub(super) exposed: BitSet<W>,
    /// The free sites on which a man can be kept from attack, and so can give light.
    pub(super) shelterable: BitSet<W>,
    /// No man of each kind lights more sites than this.
    pub(super) longest_reach: [u32; KINDS],
    /// By site and then by direction.
    rays: Vec<BitSet<W>>,
    /// The direction from each site to each other. Empty where two lines may join the same pair.
    directions: Vec<u8>,
    /// By kind and then by site: what it lights from there, and from where it lights there.
    reaches: Vec<BitSet<W>>,
    attackers: Vec<BitSet<W>>,
    _room: Reservation,
}

impl<'a, const W: usize> Board<'a, W> {
    /// Tables grow with the square of the sites, so the widest boards trace each line on demand.
    pub(super) const TABULATED: bool = W <= 16;

    pub(super) fn new(problem: &'a Problem<'a>, budget: &Budget) -> Result<Self, Stop> {
        let (sites, kinds) = (Sites::new(problem), problem.army.len());
        let (mut free, mut targets) = (BitSet::EMPTY, BitSet::EMPTY);
        sites.gather(&problem.free, &mut free.0);
        sites.gather(&problem.targets, &mut targets.0);
        // A row of `directions` takes as much room as eight sets.
        let sets = usize::from(Self::TABULATED) * (sites.steps.len() + 2 * kinds + 8);
        let mut board = Self {
            _room: budget.reserve(sites.squares.len() * sets * size_of::<BitSet<W>>())?,
            sites,
            targets,
            kinds,
            army: std::array::from_fn(|kind| {
                problem.army.get(kind).map_or(0, |&(_, men)| men as u32)
            }),
            allowed: [free; KINDS],
            is_independent: problem.is_independent(),
            is_spoilt: false,
            exposed: BitSet::EMPTY,
            shelterable: free,
            longest_reach: [0; KINDS],
            rays: Vec::new(),
            directions: Vec::new(),
            reaches: Vec::new(),
            attackers: Vec::new(),
        };
        let mut meter = budget.meter();
        if Self::TABULATED {
            board.tabulate_reaches(&mut meter)?;
            board.tabulate_rays(&mut meter)?;
        } else {
            for (kind, mover) in board.sites.movers[..kinds].iter().enumerate() {
                board.longest_reach[kind] = board.sites.longest_reach(mover.movement);
            }
        }
        board.survey_drawn_men(&free, &mut meter)?;
        Ok(board)
    }

    fn tabulate_reaches(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let sites = self.sites.squares.len();
        self.reaches = vec![BitSet::EMPTY; self.kinds * sites];
        self.attackers = self.reaches.clone();
        for (kind, mover) in self.sites.movers[..self.kinds].iter().enumerate() {
            for site in 0..sites {
                let reach = &mut self.reaches[kind * sites + site].0;
                self.sites.trace(mover.movement, site, &[0; W], reach);
                let lit = bits::len(reach);
                meter.tick(2 + lit / 2)?;
                self.longest_reach[kind] = self.longest_reach[kind].max(lit as u32);
                for target in bits::members(reach) {
                    self.attackers[kind * sites + target].insert(site);
                }
            }
        }
        Ok(())
    }

    fn tabulate_rays(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        const NONE: u8 = u8::MAX;
        let (sites, steps) = (self.sites.squares.len(), self.sites.steps.len());
        self.rays = vec![BitSet::EMPTY; sites * steps];
        self.directions = vec![NONE; if steps == 0 { 0 } else { sites * sites }];
        let mut are_apart = steps <= NONE.into();
        for (index, ray) in self.rays.iter_mut().enumerate() {
            meter.tick(1 + W / 2)?;
            let (site, direction) = (index / steps, index % steps);
            self.sites.trace_ray(site, direction, &mut ray.0);
            for other in bits::members(&ray.0) {
                let known = &mut self.directions[site * sites + other];
                are_apart &= std::mem::replace(known, direction as u8) == NONE;
            }
        }
        if !are_apart {
            self.directions.clear();
        }
        Ok(())
    }

    fn survey_drawn_men(&mut self, free: &BitSet<W>, meter: &mut Meter<'_>) -> Result<(), Stop> {
        for &(site, mover) in &self.sites.drawn {
            meter.tick(W)?;
            let mover = &self.sites.movers[mover];
            if mover.man.colour == Colour::Black {
                self.exposed |= self.attacks(mover, site);
                // No shield can stand before the first site of a ride.
                for &ride in mover.movement.rides() {
                    if let Some(nearest) = self.sites.along(site, ride).next() {
                        self.shelterable.remove(nearest);
                    }
                }
            } else if self.is_independent {
                let attacked = self.attacks(mover, site);
                self.is_spoilt |= attacked.without(free).len() > 1;
                for kind in 0..self.kinds {
                    let clashes = attacked | self.attackers(kind, site);
                    self.allowed[kind] = self.allowed[kind].without(&clashes);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn ray(&self, site: usize, direction: usize) -> BitSet<W> {
        if Self::TABULATED {
            return self.rays[site * self.sites.steps.len() + direction];
        }
        let mut ray = BitSet::EMPTY;
        self.sites.trace_ray(site, direction, &mut ray.0);
        ray
    }

    /// The sites that come before one of `ends`, in `direction` from `site`. Where lines wrap, there may
    /// be more.
    #[inline]
    fn before(&self, site: usize, direction: usize, ends: &BitSet<W>) -> BitSet<W> {
        let ray = self.ray(site, direction);
        let (mut ends, rises) = ((ray & *ends).iter(), self.sites.steps[direction] > (0, 0));
        let Some(farthest) = (if rises { ends.last() } else { ends.next() }) else {
            return BitSet::EMPTY;
        };
        match self.sites.problem.geometry().surface() {
            Surface::Plane => ray & self.ray(farthest, direction ^ 1),
            Surface::Cylinder | Surface::Torus => ray,
        }
    }

    /// Unless a man comes to one of these sites, `attacker` goes on attacking `victim`.
    pub(super) fn shields(&self, attacker: &Mover<'_>, site: usize, victim: usize) -> BitSet<W> {
        let victim = BitSet::from_iter([victim]);
        let lines = attacker.lines.iter();
        lines.fold(BitSet::EMPTY, |all, &direction| {
            all | self.before(site, direction, &victim)
        })
    }

    /// What is left of the `beam` of `mover` on `site`, when men stand on `occupied`. Of these, only
    /// `blockers` may be new to him.
    #[inline]
    pub(super) fn cut(
        &self,
        mover: &Mover<'_>,
        site: usize,
        mut beam: BitSet<W>,
        mut blockers: BitSet<W>,
        occupied: &BitSet<W>,
    ) -> BitSet<W> {
        blockers &= beam;
        while let Some(blocker) = blockers.pop() {
            let Some(&direction) = self
                .directions
                .get(site * self.sites.squares.len() + blocker)
            else {
                return self.trace(mover, site, occupied);
            };
            beam = beam.without(&self.ray(blocker, direction.into()));
            blockers &= beam;
        }
        beam
    }

    fn trace(&self, mover: &Mover<'_>, site: usize, occupied: &BitSet<W>) -> BitSet<W> {
        let mut beam = BitSet::EMPTY;
        self.sites
            .trace(mover.movement, site, &occupied.0, &mut beam.0);
        beam
    }

    pub(super) fn attacks(&self, mover: &Mover<'_>, site: usize) -> BitSet<W> {
        self.trace(mover, site, &BitSet::EMPTY)
    }

    #[inline]
    pub(super) fn reach(&self, choice: Choice) -> BitSet<W> {
        if Self::TABULATED {
            self.reaches[choice.kind() * self.sites.squares.len() + choice.site()]
        } else {
            self.attacks(&self.sites.movers[choice.kind()], choice.site())
        }
    }

    /// The sites from which a white man of `kind` lights `site`: those that a black one attacks from it.
    #[inline]
    pub(super) fn attackers(&self, kind: usize, site: usize) -> BitSet<W> {
        if Self::TABULATED {
            return self.attackers[kind * self.sites.squares.len() + site];
        }
        let (sites, mut attackers) = (&self.sites, BitSet::EMPTY);
        let backwards = sites.problem.movement(sites.movers[kind].man.piece.black());
        sites.trace(backwards, site, &[0; W], &mut attackers.0);
        attackers
    }

    /// The man that `choice` stands for, after a symmetry of the puzzle.
    pub(super) fn placed(&self, choice: Choice, symmetry: Symmetry) -> Placed {
        let square = (self.sites.problem).image(self.sites.squares[choice.site()], symmetry);
        Placed::new(self.sites.movers[choice.kind()].man.piece, square)
    }

    pub(super) fn image(&self, choice: Choice, symmetry: Symmetry) -> Choice {
        let square = self.placed(choice, symmetry).square;
        Choice::new(choice.kind(), self.sites.number(square))
    }
}
