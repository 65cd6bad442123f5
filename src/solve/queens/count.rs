//! Cuts a count into tasks for the lane search.
//!
//! The symmetries divide the board into cases, and each case is cut where the same number of queens
//! are left to place: the most that give enough subtrees. A share keeps the subtrees that are dealt to it.

use num_bigint::BigUint;

use super::cases::{self, Case};
use super::free::FreeSquares;
use super::kernel::Kernel;
use super::lanes::LaneSearch;
use super::partial::Partial;
use crate::solve::cover::deal::{Deal, subtrees_wanted};
use crate::solve::{Budget, Meter, Part, Stop, schedule};

/// Up to this side, finding the cases takes longer than the search that they save.
const TINY_SIDE: usize = 10;
const SUBTREES_PER_SHARE: u64 = 1024;

/// One share's subtrees of one case.
struct Subtrees {
    files: Vec<u32>,
    weight: usize,
    /// How many files the roots have filled.
    filled: usize,
    roots: Vec<Partial>,
}

/// The side must be from 2 to 32.
pub(super) fn count(
    free: FreeSquares,
    kernel: Kernel,
    part: Part,
    budget: &Budget,
) -> Result<BigUint, Stop> {
    let side = free.side();
    // A task ends with its lanes half empty, so a short count has few.
    let tasks_wanted = 1usize << side.saturating_sub(TINY_SIDE).min(12);
    let wanted = if part == Part::WHOLE {
        tasks_wanted as u64
    } else {
        subtrees_wanted(part, SUBTREES_PER_SHARE)
    };
    let cases = if side <= TINY_SIDE {
        vec![Case { free, weight: 1 }]
    } else {
        cases::divide(free)
    };
    let cases = cut(&cases, part, wanted, &mut budget.meter())?;
    let roots: usize = cases.iter().map(|case| case.roots.len()).sum();
    let per_task = (roots / tasks_wanted).max(1);
    let tasks: Vec<_> = cases
        .iter()
        .flat_map(|case| case.roots.chunks(per_task).map(move |roots| (case, roots)))
        .collect();
    budget.progress().start(tasks.len());
    let new_state = || (LaneSearch::new(kernel, side), 0u128);
    let totals = schedule::fold(
        tasks,
        budget,
        new_state,
        |(search, total), (case, roots), meter| {
            *total += u128::from(search.count(&case.files, case.filled, roots, meter)?)
                * case.weight as u128;
            budget.progress().advance();
            Ok(())
        },
    )?;
    Ok(totals.into_iter().map(|(_, total)| total).sum())
}

/// This share's subtrees, from ever deeper cuts until there are enough.
fn cut(
    cases: &[Case],
    part: Part,
    wanted: u64,
    meter: &mut Meter<'_>,
) -> Result<Vec<Subtrees>, Stop> {
    let to_place = cases
        .iter()
        .map(|case| unsettled(&case.free.narrow_files()));
    let at_start = to_place.max().unwrap_or(0);
    let mut left = at_start;
    loop {
        let mut deal = Deal::new(part);
        let mut own = Vec::new();
        for case in cases {
            let files = case.free.narrow_files();
            let filled = (0..files.len() - 2)
                .take_while(|&file| unsettled(&files[file..]) > left)
                .count();
            let mut roots = Vec::new();
            deal_roots(
                Partial::empty_board(files.len()),
                &files[..filled],
                &mut deal,
                &mut roots,
                meter,
            )?;
            own.push(Subtrees {
                files,
                weight: case.weight,
                filled,
                roots,
            });
        }
        // In its last third a tree only narrows.
        if deal.dealt() >= wanted || left <= at_start / 3 {
            return Ok(own);
        }
        left -= 1;
    }
}

/// How many of the files still have a choice of ranks.
fn unsettled(files: &[u32]) -> usize {
    files.iter().filter(|ranks| ranks.count_ones() > 1).count()
}

fn deal_roots(
    board: Partial,
    files: &[u32],
    deal: &mut Deal,
    own: &mut Vec<Partial>,
    meter: &mut Meter<'_>,
) -> Result<(), Stop> {
    let Some((&free, later)) = files.split_first() else {
        own.extend(deal.next_is_own().then_some(board));
        return Ok(());
    };
    meter.tick(2)?;
    board
        .extensions(free)
        .try_for_each(|(_, board)| deal_roots(board, later, deal, own, meter))
}
