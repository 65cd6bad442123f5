//! Makes new puzzles, each with one solution.
//!
//! The work is cut into numbered hunts. A hunt draws on its own random numbers, and makes attempt after
//! attempt until one gives a puzzle or its ticks run out. Hunts run side by side but are collected in
//! order, so neither the threads nor the clock can change what is made, and a longer run starts with
//! the puzzles of a shorter one.

mod clues;
mod file;
mod light;
mod regions;
mod rejection;
mod request;
mod title;

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;

pub(crate) use rejection::Refusal;
pub(crate) use request::{Family, Outline, Request};

use crate::puzzle::{Puzzle, Shape, Solution};
use crate::reason::Grade;
use crate::solve::{Budget, Method, Progress, Resources, Solver, Stop, schedule};
use rejection::Rejection;

/// The most attempts of one hunt. On a small board the rarest grades take some hundreds.
const ATTEMPTS: usize = 4000;
/// A hunt ends sooner if it has not even placed the men in so many, as more would not help.
const BARREN_ATTEMPTS: usize = 200;
/// The ticks of one hunt, which are a few seconds, and of one attempt, so that one bad draw cannot take all.
const HUNT_TICKS: u64 = 300_000_000;
const ATTEMPT_TICKS: u64 = 50_000_000;
/// So many hunts in a row may end without a puzzle, and one more for each puzzle found, up to a cap.
const EMPTY_HUNTS: usize = 2;
const MOST_EMPTY_HUNTS: usize = 8;
/// So many hunts in a row may find a copy: enough to find the last few puzzles that a small board has.
const COPIES: usize = 300;
/// The most hunts of one round, for each thread. With more, the progress bar would seem to stand still.
const LONGEST_ROUND: usize = 32;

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
    mut known: HashSet<Shape>,
    resources: &Resources,
    time_limit: Option<Duration>,
) -> Result<Vec<Generated>, Refusal> {
    request.validate()?;
    let (wanted, mut puzzles) = (request.number.get(), Vec::new());
    let (mut hunts, mut empty_hunts, mut copies) = (0.., 0, 0);
    resources.progress.start(wanted);
    let run = |&number: &u64| {
        let budget = (resources.budget(time_limit)).with_progress(Progress::default());
        hunt(
            request,
            number,
            resources.method,
            &budget.with_allowance(HUNT_TICKS),
        )
    };
    while puzzles.len() < wanted {
        // Rounds start short, so that a hopeless request ends soon.
        let length = resources.jobs.get() * LONGEST_ROUND.min(1 + puzzles.len());
        let round = Vec::from_iter(hunts.by_ref().take(length.min(wanted - puzzles.len())));
        for outcome in schedule::each(&round, resources.jobs, run) {
            let rejection = match outcome {
                Ok(new) if known.insert(new.puzzle.shape()) => {
                    resources.progress.advance();
                    puzzles.push(new);
                    (empty_hunts, copies) = (0, 0);
                    continue;
                }
                Ok(_) => Rejection::Duplicate,
                Err(rejection) => rejection,
            };
            match rejection {
                Rejection::Stopped(stop) => return Err(Refusal::Stopped(stop)),
                Rejection::Duplicate => copies += 1,
                _ => empty_hunts += 1,
            }
            let found = puzzles.len();
            if copies > COPIES || empty_hunts > MOST_EMPTY_HUNTS.min(EMPTY_HUNTS + found) {
                return Err(Refusal::GaveUp(found, wanted, rejection));
            }
        }
    }
    Ok(puzzles)
}

/// A puzzle, or the rejection of the attempt that came nearest to one.
fn hunt(
    request: &Request,
    number: u64,
    method: Method,
    budget: &Budget,
) -> Result<Generated, Rejection> {
    let mut rng = Rng::with_seed(Rng::with_seed(request.seed).u64(..) ^ number).fork();
    let mut nearest = Rejection::NoPlacement;
    for tries in 0..ATTEMPTS {
        if matches!(nearest, Rejection::NoPlacement | Rejection::NoRoom) && tries >= BARREN_ATTEMPTS
        {
            break;
        }
        let outcome = within(ATTEMPT_TICKS, budget, |budget| match request.family {
            Family::Light => light::attempt(request, tries, &mut rng, budget),
            Family::Regions => regions::attempt(request, &mut rng, budget),
            Family::Nonattacking | Family::Custom => {
                clues::attempt(request, tries, &mut rng, budget)
            }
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
