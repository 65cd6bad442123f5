//! Makes new puzzles, each with one solution.
//!
//! The work is cut into numbered hunts. A hunt draws on its own random numbers, and makes attempt after
//! attempt until one gives a puzzle or its ticks run out. Hunts run side by side but are collected in
//! order, so neither the threads nor the clock can change what is made, and a longer run starts with
//! the puzzles of a shorter one.

mod collector;
mod file;
mod light;
mod nonattacking;
mod numbers;
mod regions;
mod rejection;
mod request;
mod title;

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use fastrand::Rng;

pub(crate) use rejection::Refusal;
pub(crate) use request::{Family, Outline, Request};

use crate::puzzle::{Puzzle, Shape, Solution};
use crate::reason::Grade;
use crate::solve::schedule::{fold, lock};
use crate::solve::{Budget, Meter, Method, Resources, Solver, Stop};
use collector::Collector;
use rejection::Rejection;

/// The most attempts of one hunt. On a small board the rarest grades take some hundreds.
const ATTEMPTS: usize = 4000;
/// A hunt ends sooner if it has not even placed the men in so many, as more would not help.
const BARREN_ATTEMPTS: usize = 200;
/// The ticks of one hunt, which are a few seconds, and of one attempt, so that one bad draw cannot take all.
const HUNT_TICKS: u64 = 300_000_000;
const ATTEMPT_TICKS: u64 = 50_000_000;

/// A new puzzle and its only solution.
#[derive(Clone, Debug)]
pub(crate) struct Generated {
    pub(crate) puzzle: Puzzle,
    pub(crate) solution: Solution,
    /// `None` for a kind that is not graded.
    pub(crate) difficulty: Option<Grade>,
}

/// The puzzles of `request`, none with a shape in `known`. The time limit holds for each.
pub(crate) fn generate(
    request: &Request,
    known: HashSet<Shape>,
    resources: &Resources,
    time_limit: Option<Duration>,
) -> Result<Vec<Generated>, Refusal> {
    request.validate()?;
    let is_over = Arc::new(AtomicBool::new(false));
    let collector = Mutex::new(Collector::new(request.number.get(), known));
    let hunts = (0..).take_while(|_| !is_over.load(Relaxed));
    resources.progress.start(request.number.get());
    let run_hunt = |(): &mut (), number, meter: &mut Meter<'_>| {
        // A tick this large starts the other threads at once.
        meter.tick(HUNT_TICKS as usize)?;
        let budget = Budget::new(resources.jobs, resources.memory.clone())
            .with_time_limit(time_limit)
            .with_cancel(Arc::clone(&is_over))
            .with_allowance(HUNT_TICKS);
        let outcome = hunt(request, number, resources.method, &budget);
        let mut collector = lock(&collector);
        for _ in 0..collector.record(number, outcome) {
            resources.progress.advance();
        }
        is_over.fetch_or(collector.is_over(), Relaxed);
        Ok(())
    };
    fold(hunts, &resources.budget(None), || (), run_hunt).map_err(Refusal::Stopped)?;
    let collector = collector.into_inner();
    collector.unwrap_or_else(PoisonError::into_inner).finish()
}

/// A puzzle, or the rejection of the attempt that came nearest to one.
fn hunt(
    request: &Request,
    number: u64,
    method: Method,
    budget: &Budget,
) -> Result<Generated, Rejection> {
    let mut rng = Rng::with_seed(Rng::with_seed(request.seed).u64(..) ^ number).fork();
    let (size, wanted) = (request.size, request.difficulty);
    let mut nearest = Rejection::NoPlacement;
    for tries in 0..ATTEMPTS {
        if matches!(nearest, Rejection::NoPlacement | Rejection::NoRoom) && tries >= BARREN_ATTEMPTS
        {
            break;
        }
        let outcome = within(ATTEMPT_TICKS, budget, |budget| match request.family {
            Family::Light => light::attempt(request, tries, &mut rng, budget),
            Family::Regions => regions::attempt(size, request.stars, wanted, &mut rng, budget),
            Family::Nonattacking => nonattacking::attempt(request, tries, &mut rng, budget),
            Family::Custom => numbers::attempt(request, &mut rng, budget),
        });
        match outcome {
            Ok(generated) => return proved(generated, method, budget),
            Err(Rejection::Stopped(Stop::Allowance)) => break,
            Err(stopped @ Rejection::Stopped(_)) => return Err(stopped),
            Err(rejection) => nearest = nearest.max(rejection),
        }
    }
    Err(nearest)
}

/// Gives `work` so many `ticks` of the `budget`.
fn within<T>(
    ticks: u64,
    budget: &Budget,
    work: impl FnOnce(&Budget) -> Result<T, Rejection>,
) -> Result<T, Rejection> {
    // A tick this large looks at the limits, which a short piece of work would never do.
    budget.meter().tick(10_000)?;
    let outcome = budget.attempt(ticks, |budget| match work(budget) {
        Err(Rejection::Stopped(stop)) => Err(stop),
        outcome => Ok(outcome),
    });
    outcome?.unwrap_or(Err(Rejection::TooSlow))
}

/// The last word on every puzzle: the solver lists its solutions afresh, and finds just the one.
fn proved(generated: Generated, method: Method, budget: &Budget) -> Result<Generated, Rejection> {
    let solver = Solver::new(&generated.puzzle, method).map_err(|_| Rejection::NotUnique)?;
    let found = solver.first(2, &budget.clone().with_allowance(u64::MAX))?;
    drop(solver);
    match found == std::slice::from_ref(&generated.solution) {
        true => Ok(generated),
        false => Err(Rejection::NotUnique),
    }
}
