//! Methods take turns at one goal until one of them meets it.
//!
//! Nothing tells beforehand which method suits a puzzle, so each gets a turn of some ticks in order, and
//! the turns double every round. The winner is then delayed by a constant factor at most. Methods learn
//! from each other through the goal, which is a count, a [`Listing`] or the [`Bounds`] on an open army.
//!
//! A method may use every core within its turn. As long as it measures the turn in work that does not
//! depend on the threads, the same method wins on every machine.

use rustc_hash::FxHashSet;

use super::{Bounds, Budget, Meter, Part, Sink, Stop, go_on_if, unless_satisfied};
use crate::puzzle::Placed;

/// What the methods work on together.
pub(super) trait Goal {
    fn is_met(&self) -> bool;
}

/// An answer that any one method can give.
impl<T> Goal for Option<T> {
    fn is_met(&self) -> bool {
        self.is_some()
    }
}

impl Goal for &Bounds {
    fn is_met(&self) -> bool {
        self.is_settled()
    }
}

/// Whether a method wants another turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Again,
    Retire,
}

/// What happens when a method passes the memory limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OutOfMemory {
    /// The puzzle is undecided. This suits a method whose absence would change the answer or its order.
    Stop,
    /// The others go on without it.
    Retire,
}

impl OutOfMemory {
    /// Each method cuts a count into other shares, so only a whole count can do without one.
    pub(super) fn counting(part: Part) -> Self {
        if part == Part::WHOLE {
            Self::Retire
        } else {
            Self::Stop
        }
    }
}

/// Whether every method had the memory that it wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Room {
    Enough,
    TooLittle,
}

/// Takes one turn of so many ticks.
type Method<'a, G> = Box<dyn FnMut(&mut G, u64, &mut Meter<'_>) -> Result<Next, Stop> + 'a>;

pub(super) struct Portfolio<'a, G> {
    methods: Vec<(Method<'a, G>, OutOfMemory)>,
}

impl<'a, G: Goal> Portfolio<'a, G> {
    pub(super) fn new() -> Self {
        let methods = Vec::new();
        Self { methods }
    }

    pub(super) fn add(
        &mut self,
        out_of_memory: OutOfMemory,
        method: impl FnMut(&mut G, u64, &mut Meter<'_>) -> Result<Next, Stop> + 'a,
    ) {
        self.methods.push((Box::new(method), out_of_memory));
    }

    /// Adds a method whose tables are set up at its first turn, which an easy puzzle never reaches.
    pub(super) fn add_with<S: 'a>(
        &mut self,
        out_of_memory: OutOfMemory,
        set_up: impl Fn(&mut Meter<'_>) -> Result<S, Stop> + 'a,
        mut method: impl FnMut(&mut S, &mut G, u64, &mut Meter<'_>) -> Result<Next, Stop> + 'a,
    ) {
        let mut state = None;
        self.add(out_of_memory, move |goal, ticks, meter| {
            let state = match &mut state {
                Some(state) => state,
                none => none.insert(set_up(meter)?),
            };
            method(state, goal, ticks, meter)
        });
    }

    /// Runs until the goal is met, every method has retired, or each has had the `longest` turn.
    pub(super) fn run(
        mut self,
        goal: &mut G,
        [first, longest]: [u64; 2],
        budget: &Budget,
    ) -> Result<Room, Stop> {
        let (mut turn, mut room, meter) = (first.min(longest), Room::Enough, &mut budget.meter());
        loop {
            for (mut method, out_of_memory) in std::mem::take(&mut self.methods) {
                if goal.is_met() {
                    return Ok(room);
                }
                match method(goal, turn, meter) {
                    // A listing that wants no more has met its goal.
                    Ok(Next::Again) | Err(Stop::Satisfied) => {
                        self.methods.push((method, out_of_memory))
                    }
                    Ok(Next::Retire) => {}
                    Err(Stop::MemoryLimit) if out_of_memory == OutOfMemory::Retire => {
                        room = Room::TooLittle;
                    }
                    Err(stop) => return Err(stop),
                }
            }
            if turn == longest || self.methods.is_empty() {
                return Ok(room);
            }
            turn = turn.saturating_mul(2).min(longest);
        }
    }
}

/// Gives each solution to a sink once, though several methods may find it.
///
/// A method that cannot list everything [offers](Self::offer) what it finds, which is remembered. The one
/// that lists everything [passes on](Self::pass_on) the rest. The goal is met when the listing is over, or
/// has no room to remember more.
pub(super) struct Listing<'a, 'b> {
    sink: &'a mut Sink<'b>,
    /// Each sorted.
    given: FxHashSet<Vec<Placed>>,
    /// Spares the sorting of nearly every solution that was not given.
    fingerprints: FxHashSet<u64>,
    capacity: usize,
    /// `Ok` once there is no other solution, or what the sink ended it with.
    ending: Option<Result<(), Stop>>,
}

impl Goal for Listing<'_, '_> {
    fn is_met(&self) -> bool {
        self.ending.is_some() || self.given.len() >= self.capacity
    }
}

impl<'a, 'b> Listing<'a, 'b> {
    pub(super) fn new(sink: &'a mut Sink<'b>, capacity: usize) -> Self {
        Self {
            sink,
            given: FxHashSet::default(),
            fingerprints: FxHashSet::default(),
            capacity,
            ending: None,
        }
    }

    pub(super) fn has_given_any(&self) -> bool {
        !self.given.is_empty()
    }

    pub(super) fn offer(&mut self, men: &[Placed]) -> Result<(), Stop> {
        self.pass_on(men)?;
        self.fingerprints.insert(fingerprint(men));
        self.given.insert(sorted(men));
        go_on_if(!self.is_met())
    }

    pub(super) fn pass_on(&mut self, men: &[Placed]) -> Result<(), Stop> {
        let is_repeat = self.has_given_any()
            && self.fingerprints.contains(&fingerprint(men))
            && self.given.contains(&sorted(men));
        if self.ending.is_none() && !is_repeat {
            self.ending = (self.sink)(men).err().map(Err);
        }
        go_on_if(self.ending.is_none())
    }

    /// Records a proof that there is no other solution.
    pub(super) fn end(&mut self) {
        self.ending.get_or_insert(Ok(()));
    }

    /// Offers what `list` finds. It gives `None` if it gave up before the end.
    pub(super) fn attempt(
        &mut self,
        list: impl FnOnce(&mut Sink<'_>) -> Result<Option<()>, Stop>,
    ) -> Result<(), Stop> {
        if unless_satisfied(list(&mut |men| self.offer(men)))? == Some(Some(())) {
            self.end();
        }
        Ok(())
    }

    /// Passes on what `list` finds, unless the listing is over.
    pub(super) fn finish(
        &mut self,
        list: impl FnOnce(&mut Sink<'_>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.ending
            .unwrap_or_else(|| list(&mut |men| self.pass_on(men)))
    }
}

fn sorted(men: &[Placed]) -> Vec<Placed> {
    let mut men = men.to_vec();
    men.sort_unstable();
    men
}

/// Equal for the same men in any order, and seldom otherwise.
fn fingerprint(men: &[Placed]) -> u64 {
    men.iter()
        .map(|man| u64::from(man.code()).pow(2))
        .fold(0, u64::wrapping_add)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::testing::budget;

    #[test]
    fn turns_double_and_only_some_methods_may_run_out_of_memory() {
        let run = |out_of_memory| {
            let (mut turns, mut portfolio) = (Vec::new(), Portfolio::<Option<()>>::new());
            portfolio.add(out_of_memory, |_, _, _| Err(Stop::MemoryLimit));
            portfolio.add(OutOfMemory::Stop, |_, ticks, _| {
                turns.push(ticks);
                Ok(Next::Again)
            });
            let room = portfolio.run(&mut None, [3, 20], &budget(1));
            room.map(|room| (room == Room::TooLittle, turns))
        };
        assert_eq!(run(OutOfMemory::Retire), Ok((true, vec![3, 6, 12, 20])));
        assert_eq!(run(OutOfMemory::Stop), Err(Stop::MemoryLimit));
    }
}
