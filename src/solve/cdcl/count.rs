//! Counts the solutions of a formula by visiting them.

use num_bigint::BigUint;

use super::propagation::Propagator;
use super::{Formula, Literal, Search};
use crate::solve::{Budget, Meter, Part, Stop, schedule};

/// So many solutions are visited in about a twentieth of a second.
const FEW: u64 = 10_000;

/// The number of solutions, if there are few. Proving that there are no more is then most of the work,
/// and one search that keeps all it learns does that best.
pub(in crate::solve) fn count_if_few(
    formula: &Formula,
    budget: &Budget,
) -> Result<Option<u64>, Stop> {
    let found = count_up_to(FEW, &mut Search::new(formula, budget)?, &mut budget.meter())?;
    Ok((found < FEW).then_some(found))
}

/// One share of the number of solutions, counted on every core.
pub(in crate::solve) fn count_many(
    formula: &Formula,
    part: Part,
    budget: &Budget,
) -> Result<BigUint, Stop> {
    let subtrees = subtrees(formula, part, &mut budget.meter())?;
    let _room = budget.reserve(subtrees.iter().map(|path| size_of_val(&path[..])).sum())?;
    schedule::sum_with(
        &subtrees,
        subtrees.len(),
        budget,
        || Search::new(formula, budget),
        |search, path, meter| {
            search.assume(path);
            count_up_to(u64::MAX, search, meter)
        },
    )
}

fn count_up_to(most: u64, search: &mut Search<'_>, meter: &mut Meter<'_>) -> Result<u64, Stop> {
    let mut found = 0;
    while found < most && search.next_solution(meter)? {
        found += 1;
    }
    Ok(found)
}

/// The decisions that lead to each of this share's subtrees, from ever deeper cuts until there are
/// enough or the tree has no more.
fn subtrees(
    formula: &Formula,
    part: Part,
    meter: &mut Meter<'_>,
) -> Result<Vec<Vec<Literal>>, Stop> {
    let mut state = Propagator::new(formula);
    if !state.assume_facts() {
        return Ok(Vec::new());
    }
    let mut depth = 0;
    loop {
        depth += 1;
        let (mut seen, mut own, mut can_cut_deeper) = (0, Vec::new(), false);
        let variables = 0..formula.variables();
        cut(&mut state, variables, depth, meter, &mut |state| {
            can_cut_deeper |= !state.trail.is_complete();
            own.extend(part.holds(seen).then(|| state.trail.decisions().collect()));
            seen += 1;
        })?;
        if !can_cut_deeper || seen >= part.tasks_wanted() {
            return Ok(own);
        }
    }
}

/// Decides `variables` in order, and shows `visit` each state in which `depth` of them have been decided
/// true, or none is left.
fn cut(
    state: &mut Propagator<'_>,
    mut variables: std::ops::Range<usize>,
    depth: usize,
    meter: &mut Meter<'_>,
    visit: &mut impl FnMut(&Propagator<'_>),
) -> Result<(), Stop> {
    let entry = state.trail.level();
    loop {
        meter.tick(state.take_ticks())?;
        let mut literals = variables.by_ref().map(Literal::of);
        let next = literals.find(|&literal| state.trail.is_open(literal));
        let Some(literal) = next.filter(|_| depth > 0) else {
            visit(state);
            break;
        };
        let level = state.trail.level();
        if state.assume(literal).is_ok() {
            cut(state, variables.clone(), depth - 1, meter, visit)?;
        }
        state.go_back(level, drop);
        if state.assume(!literal).is_err() {
            break;
        }
    }
    state.go_back(entry, drop);
    Ok(())
}
