//! The searches of the page, each within one short limit.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::Serialize;

use crate::check::{Checker, Solutions, Timing};
use crate::diagnostic::{Code, Diagnostic};
use crate::reason::{self, Grade};
use crate::render::{Scene, solution_men};
use crate::solve::{Budget, Memory, Part, Resources, Solver, Stop};
use crate::syntax::{Entry, TimeLimit};

/// As long as anyone will watch a page think.
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// What a phone's browser can spare.
const MEMORY_LIMIT: u64 = 256 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Searched<T> {
    Value(T),
    Undecided(&'static str),
}

#[derive(Serialize)]
pub(super) struct Picture {
    men: String,
    svg: String,
}

fn resources() -> Resources {
    Resources {
        memory: Memory::new(MEMORY_LIMIT),
        ..Resources::new(Some(NonZeroUsize::MIN))
    }
}

pub(super) fn search<T>(
    entry: &Entry,
    search: impl FnOnce(&Solver<'_>, &Budget) -> Result<T, Stop>,
) -> Searched<T> {
    let budget = resources().budget(Some(TIME_LIMIT));
    match search(&Solver::auto(&entry.puzzle), &budget) {
        Ok(value) => Searched::Value(value),
        Err(Stop::MemoryLimit) => Searched::Undecided("undecided at the memory limit"),
        Err(_) => Searched::Undecided("undecided at the time limit"),
    }
}

pub(super) fn check(entry: &Entry) -> Vec<Diagnostic> {
    let checker = Checker {
        resources: resources(),
        timing: Timing::Forced(TimeLimit::After(TIME_LIMIT)),
        solutions: Solutions::AsClaimed,
        hardest: Grade::Expert,
    };
    let mut found = checker.check_alone(entry).diagnostics;
    let is_a_limit =
        |found: &&mut Diagnostic| matches!(found.code, Code::TimeLimit | Code::MemoryLimit);
    for diagnostic in found.iter_mut().filter(is_a_limit) {
        diagnostic.help = Some("`chesspuz check` can search for longer than this page".to_owned());
    }
    found
}

pub(super) fn count(entry: &Entry) -> Searched<String> {
    search(entry, |solver, budget| {
        Ok(solver.count(Part::WHOLE, budget)?.to_string())
    })
}

pub(super) fn placed(entry: &Entry) -> Searched<Option<usize>> {
    search(entry, |solver, budget| solver.placed(budget))
}

pub(super) fn grade(entry: &Entry) -> Searched<Option<String>> {
    search(entry, |solver, budget| {
        let grade = reason::grade(&entry.puzzle, solver, budget)?;
        Ok(grade.ok().map(|grade| grade.to_string()))
    })
}

/// The first two. In the second, the men that differ are marked.
pub(super) fn solutions(entry: &Entry) -> Searched<Vec<Picture>> {
    let puzzle = &entry.puzzle;
    search(entry, |solver, budget| {
        let found = solver.first(2, budget)?;
        let pictures = found.iter().map(|solution| {
            let men = solution.men();
            let differing = men.iter().filter(|man| !found[0].men().contains(man));
            let scene = Scene::new(puzzle, men).marking(differing.map(|man| man.square));
            Picture {
                men: solution_men(puzzle, solution),
                svg: scene.svg(&entry.name),
            }
        });
        Ok(pictures.collect())
    })
}
