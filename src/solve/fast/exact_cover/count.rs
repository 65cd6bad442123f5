//! Counts the solutions of an exact cover problem, or a share of them.
//!
//! One thread cuts the tree into subtrees of about equal size, so the cut is the same on every
//! run. Each thread then counts whole subtrees with weights of its own, which can change how fast a
//! subtree is counted but not the result.

use num_bigint::BigUint;

use super::branch::Branch;
use super::matrix::Matrix;
use super::search::{Leaf, Search};
use crate::solve::tuning::exact_cover::TRIAL_LEAVES;
use crate::solve::{Budget, Meter, Part, Stop, schedule};

pub(super) fn count(matrix: &Matrix, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
    let mut search = Search::new(matrix);
    let mut meter = budget.meter();
    if let Some(count) = count_branch(&mut search, TRIAL_LEAVES, &mut meter)?
        && part == Part::WHOLE
    {
        return Ok(count.into());
    }
    let subtrees = cut(&mut search, part, &mut meter)?;
    let _room = budget.reserve(subtrees.iter().map(Branch::bytes).sum())?;
    schedule::sum_with(
        &subtrees,
        subtrees.len(),
        budget,
        || Ok(Search::with_weights(matrix, search.weights().to_vec())),
        |search, subtree, meter| {
            search.enter(subtree);
            Ok(count_branch(search, u64::MAX, meter)?.unwrap_or(0))
        },
    )
}

/// The solutions of the branch that `search` has entered, unless it has more than `most_leaves`.
fn count_branch(
    search: &mut Search<'_>,
    most_leaves: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<u64>, Stop> {
    let mut solutions = 0;
    for _ in 0..most_leaves {
        solutions += u64::from(search.descend(meter)? == Leaf::Solution);
        if !search.backtrack() {
            return Ok(Some(solutions));
        }
    }
    Ok(None)
}

/// This share's subtrees, from ever finer cuts until there are enough or the tree has no more.
fn cut(search: &mut Search<'_>, part: Part, meter: &mut Meter<'_>) -> Result<Vec<Branch>, Stop> {
    let wanted = part.tasks_wanted();
    let mut share = 1.0 / wanted as f64;
    loop {
        search.enter(&Branch::ROOT);
        search.stop_at_share(share);
        let (mut seen, mut own) = (0, Vec::new());
        let mut can_cut_finer = false;
        loop {
            let leaf = search.descend(meter)?;
            can_cut_finer |= leaf == Leaf::Unexplored;
            if leaf != Leaf::DeadEnd {
                own.extend(part.holds(seen).then(|| search.branch().clone()));
                seen += 1;
            }
            if !search.backtrack() {
                break;
            }
        }
        if seen >= wanted || !can_cut_finer {
            return Ok(own);
        }
        share /= (wanted / seen).max(4) as f64;
    }
}
