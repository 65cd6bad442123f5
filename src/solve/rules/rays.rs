//! Tests a rule for all its subjects at once.
//!
//! A subject looks along some rays, and each ray counts if the first man on it is an object. Shifts of the
//! whole board tell from which squares a ray counts for certain, and from which it still may.

use super::model::Model;
use super::state::{Dead, Need, State, dead_if};
use super::{Bits, Kinds};
use crate::chess::{Size, Square};
use crate::puzzle::rules::Amount;

/// Rays are counted up to this, which is enough to tell eight from more.
pub(super) const HIGHEST_COUNT: usize = 9;

/// One move, or a move repeated, from every square at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shift<B> {
    from: B,
    by: u32,
    doublings: u32,
}

impl<B: Bits> Shift<B> {
    /// The `moves` all go equally far in the same direction. One is made `repeats` times at most.
    fn new(size: Size, moves: impl Iterator<Item = [Square; 2]>, repeats: usize) -> Self {
        let doublings = repeats.next_power_of_two().ilog2();
        let mut shift = Self {
            from: B::NONE,
            by: 0,
            doublings,
        };
        for [from, to] in moves.map(|squares| squares.map(|square| size.index(square))) {
            shift.from |= B::bit(from);
            shift.by = ((to + B::WIDTH - from) % B::WIDTH) as u32;
        }
        shift
    }

    /// The squares that are reached from `sources`, passing only `through` those (Kogge and Stone, 1973).
    #[inline(always)]
    fn reach(self, sources: B, through: B) -> B {
        let mut reached = (sources & self.from).rotated(self.by);
        let mut is_open = (through & self.from).rotated(self.by);
        for doubling in 0..self.doublings {
            reached |= is_open & reached.rotated(self.by << doubling);
            is_open &= is_open.rotated(self.by << doubling);
        }
        reached
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ray<B> {
    /// From the subject, and back to it.
    pub(super) ways: [Shift<B>; 2],
    pub(super) objects: Kinds,
}

impl<B: Bits> Ray<B> {
    pub(super) fn new(size: Size, moves: &[[Square; 2]], repeats: usize, objects: Kinds) -> Self {
        let out = Shift::new(size, moves.iter().copied(), repeats);
        let back = Shift::new(size, moves.iter().map(|&[from, to]| [to, from]), repeats);
        Self {
            ways: [out, back],
            objects,
        }
    }

    /// The squares from which it counts for certain. A man who comes between must be an object too.
    #[inline(always)]
    fn certain(&self, model: &Model<B>, state: &State<B>) -> B {
        self.ways[1].reach(
            state.of(self.objects) & state.placed,
            !state.of(model.kinds & !self.objects),
        )
    }

    #[inline(always)]
    fn possible(&self, state: &State<B>) -> B {
        self.ways[1].reach(state.of(self.objects), !state.placed)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subjects<B> {
    Men(Kinds),
    Squares(B),
    EmptySquares(B),
}

/// Subjects who look along the same rays for the same amount.
pub(super) struct Watch<B> {
    pub(super) subjects: Subjects<B>,
    pub(super) rays: Vec<Ray<B>>,
    pub(super) amount: Amount,
    objects: Kinds,
    /// For each square, where its objects may stand, and the subjects for whom a man there may count.
    neighbours: Vec<[B; 2]>,
}

/// At `n`, the squares that have `n` or more.
type Counts<B> = [B; HIGHEST_COUNT + 1];

/// What is known of each square as a subject.
struct Survey<B> {
    certain: Counts<B>,
    possible: Counts<B>,
    is_subject: B,
    may_be_subject: B,
    fails: B,
    passes: B,
}

impl<B: Bits> Watch<B> {
    pub(super) fn new(
        size: Size,
        subjects: Subjects<B>,
        rays: Vec<Ray<B>>,
        amount: Amount,
    ) -> Self {
        let reach = |square, way: usize| {
            let reached = rays
                .iter()
                .map(|ray| ray.ways[way].reach(B::bit(square), !B::NONE));
            reached.fold(B::NONE, B::bitor)
        };
        Self {
            neighbours: (0..size.area())
                .map(|square| [reach(square, 0), reach(square, 1)])
                .collect(),
            objects: rays.iter().fold(0, |kinds, ray| kinds | ray.objects),
            subjects,
            rays,
            amount,
        }
    }

    /// How far rays must be counted.
    pub(super) fn highest_count(amount: Amount) -> usize {
        amount.most().checked_add(1).unwrap_or(amount.least() + 1)
    }

    /// Who `passes` is known only if the survey is `THOROUGH`.
    #[inline(always)]
    fn survey<const THOROUGH: bool>(&self, model: &Model<B>, state: &State<B>) -> Survey<B> {
        let (least, highest) = (self.amount.least(), Self::highest_count(self.amount));
        let mut certain = [B::NONE; HIGHEST_COUNT + 1];
        certain[0] = !B::NONE;
        let mut possible = certain;
        let add = |counts: &mut Counts<B>, squares: B| {
            for count in (1..=highest).rev() {
                counts[count] |= counts[count - 1] & squares;
            }
        };
        for ray in &self.rays {
            add(&mut certain, ray.certain(model, state));
            if least > 0 || THOROUGH {
                add(&mut possible, ray.possible(state));
            }
        }
        let (is_subject, may_be_subject) = match self.subjects {
            Subjects::Men(kinds) => (state.of(kinds) & state.placed, state.of(kinds)),
            Subjects::Squares(squares) => (squares, squares),
            Subjects::EmptySquares(squares) => {
                (squares & !state.of(model.kinds), squares & !state.placed)
            }
        };
        let too_many = |counts: &Counts<B>| {
            counts
                .get(self.amount.most().saturating_add(1))
                .map_or(B::NONE, |&it| it)
        };
        Survey {
            fails: too_many(&certain) | !possible[least],
            passes: certain[least] & !too_many(&possible),
            certain,
            possible,
            is_subject,
            may_be_subject,
        }
    }

    /// Sees that each subject has the amount.
    #[inline(always)]
    pub(super) fn enforce(
        &self,
        model: &Model<B>,
        state: &mut State<B>,
        need: &mut Need<B>,
    ) -> Result<(), Dead> {
        let (before, survey, least) = (
            *state,
            self.survey::<false>(model, state),
            self.amount.least(),
        );
        dead_if((survey.is_subject & survey.fails).any())?;
        let full = survey
            .certain
            .get(self.amount.most())
            .map_or(B::NONE, |&full| full & survey.is_subject);
        let lacking = survey.is_subject & !survey.certain[least];
        let tight = lacking & !survey.possible[least + 1];
        for ray in self.rays.iter().filter(|_| (full | tight).any()) {
            let out = ray.ways[0];
            let clear = !before.of(model.kinds & !ray.objects);
            let closed = out.reach(full & !ray.certain(model, &before), clear);
            ray.objects
                .members()
                .try_for_each(|kind| state.forbid(kind, closed))?;
            if out.doublings == 0 && tight.any() {
                state.fill(
                    model,
                    ray.objects,
                    out.reach(tight & ray.possible(&before), B::NONE),
                )?;
            }
        }
        let (failing, mut own) = (survey.may_be_subject & survey.fails, B::NONE);
        match self.subjects {
            Subjects::Men(kinds) => kinds
                .members()
                .try_for_each(|kind| state.forbid(kind, failing))?,
            Subjects::EmptySquares(_) => {
                state.fill(model, model.kinds, failing)?;
                own = survey.may_be_subject & !survey.certain[least];
            }
            Subjects::Squares(_) => {}
        }
        let open = state.of(self.objects) & !state.placed;
        for square in (lacking | own).members() {
            let options = open & (self.neighbours[square][0] | (own & B::bit(square)));
            need.offer(options.len().saturating_sub(1), self.objects, options);
        }
        dead_if(self.is_out_of_reach(model, &before, &survey.certain, lacking | own, own))
    }

    /// Whether the men who are left are too few for what the `lacking` subjects lack. Those on their `own`
    /// are squares that a man may also satisfy by standing on them.
    #[inline(always)]
    fn is_out_of_reach(
        &self,
        model: &Model<B>,
        state: &State<B>,
        certain: &Counts<B>,
        lacking: B,
        own: B,
    ) -> bool {
        // Otherwise a man who is placed already may count for more than is certain.
        let is_sure = |ray: &Ray<B>| {
            ray.ways[0].doublings == 0
                || !(state.of(model.kinds & !ray.objects) & !state.placed).any()
        };
        if !lacking.any() || !self.rays.iter().all(is_sure) {
            return false;
        }
        let least = self.amount.least();
        let deficit: usize = certain[1..=least]
            .iter()
            .map(|&enough| (lacking & !enough).len())
            .sum();
        let gain = |square: usize| {
            (self.neighbours[square][1] & lacking).len() + least * (own & B::bit(square)).len()
        };
        let left = model.number(model.kinds).saturating_sub(state.placed.len());
        let mut open = (state.of(model.kinds) & !state.placed).members();
        !open.any(|square| gain(square) * left >= deficit)
    }
}

/// A rule whose quantifier is a number.
pub(super) struct Census<B> {
    pub(super) watches: Vec<Watch<B>>,
    pub(super) passing: Amount,
}

impl<B: Bits> Census<B> {
    #[inline(always)]
    pub(super) fn enforce(&self, model: &Model<B>, state: &State<B>) -> Result<(), Dead> {
        let (mut may_pass, mut passes) = (B::NONE, B::NONE);
        for watch in &self.watches {
            let survey = watch.survey::<true>(model, state);
            may_pass |= survey.may_be_subject & !survey.fails;
            passes |= survey.is_subject & survey.passes;
        }
        dead_if(may_pass.len() < self.passing.least() || passes.len() > self.passing.most())
    }
}
