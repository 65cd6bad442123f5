//! Lists the ways through the steps depth first, the move with the most slack first.
//!
//! A state from which there is no way is remembered, so that it is not explored again.

use std::cmp::Reverse;

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use super::choice_order::{Army, MOST_KINDS};
use super::lower_bound::{LowerBound, State, StepTables, with_strips};
use super::prices::Price;
use crate::puzzle::Placed;
use crate::solve::tuning::cover_sweep::MOST_DEAD_ENDS;
use crate::solve::{Budget, Meter, Reservation, Sink, Stop, first_listed};

/// `None` if it takes more than `ticks` to find a first solution. The order depends on the strips, so
/// they must be settled before any solution is given.
pub(super) fn list(
    bound: &LowerBound<'_>,
    ticks: Option<u64>,
    budget: &Budget,
    sink: &mut Sink<'_>,
) -> Result<Option<()>, Stop> {
    with_strips!(bound, S => Lister::<S>::new(bound, budget)?.list(ticks, budget, sink))
}

struct Lister<'a, const S: usize> {
    bound: &'a LowerBound<'a>,
    tables: Vec<StepTables<'a>>,
    dead_ends: HashSet<(u16, State<S>), FxBuildHasher>,
    room: Reservation,
    men: Vec<Placed>,
}

impl<'a, const S: usize> Lister<'a, S> {
    fn new(bound: &'a LowerBound<'a>, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self {
            bound,
            tables: (0..bound.choices.steps.len())
                .map(|step| bound.step(step, None))
                .collect(),
            dead_ends: HashSet::default(),
            room: budget.reserve(0)?,
            men: Vec::new(),
        })
    }

    fn list(
        &mut self,
        ticks: Option<u64>,
        budget: &Budget,
        sink: &mut Sink<'_>,
    ) -> Result<Option<()>, Stop> {
        let start = State::fresh(self.bound.choices.army);
        let slack = self.bound.first_slack();
        let mut run = |budget: &Budget, sink: &mut Sink<'_>| {
            self.men.clear();
            self.visit(0, &start, slack, &mut budget.meter(), sink)
                .map(drop)
        };
        if slack < 0 {
            return Ok(Some(()));
        } else if let Some(ticks) = ticks
            && budget
                .attempt(ticks, |trial| first_listed(|sink| run(trial, sink)))?
                .is_none()
        {
            return Ok(None);
        }
        run(budget, sink).map(Some)
    }

    /// Whether there is a way on from `state` at `step`.
    fn visit(
        &mut self,
        step: usize,
        state: &State<S>,
        slack: Price,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<bool, Stop> {
        meter.tick(8)?;
        let choices = self.bound.choices;
        if step == choices.steps.len() {
            meter.tick(self.men.len())?;
            if state.left != Army::default() {
                return Ok(false);
            }
            return sink(&self.men).map(|()| true);
        }
        let key = (step as u16, *state);
        if self.dead_ends.contains(&key) {
            return Ok(false);
        }
        let (mut moves, mut allowed) = ([None; 1 + MOST_KINDS], 0);
        self.tables[step].moves(state, Some(slack), |next| {
            moves[allowed] = Some(next);
            allowed += 1;
        });
        moves[..allowed].sort_by_key(|next| Reverse(next.map(|next| next.slack)));

        let (before, mut found) = (self.men.len(), false);
        for next in moves.into_iter().flatten() {
            let man = |kind| Placed::new(choices.pieces[kind], choices.steps[step].square);
            self.men.extend(next.kind.map(man));
            found |= self.visit(step + 1, &next.to, next.slack, meter, sink)?;
            self.men.truncate(before);
        }
        if !found && allowed > 1 {
            self.remember(key)?;
        }
        Ok(found)
    }

    fn remember(&mut self, key: (u16, State<S>)) -> Result<(), Stop> {
        if self.dead_ends.len() == MOST_DEAD_ENDS {
            self.dead_ends.clear();
        } else if self.dead_ends.len() == self.dead_ends.capacity() {
            // The old table and one of twice its size live side by side for a moment.
            self.room.resize(3 * self.dead_ends.allocation_size())?;
        }
        self.dead_ends.insert(key);
        Ok(())
    }
}
