//! Settles `fewest` and `most` by unsatisfiable cores (the OLL method: Andres, Kaufmann, Matheis and Schaub, 2012).
//!
//! Each free square brings a *wish*: to be without the open man for `fewest`, or occupied for `most`. The search
//! assumes all wishes. If that fails, it names a *core* of them, of which every solution breaks one, and the bound
//! moves by one. The core gives way to a single wish, that no second one of it be broken. So each part of the
//! board is counted apart from the others, which a search for one fixed number never learns to do.

use std::collections::BTreeMap;

use super::search::Failure;
use super::{Encoding, Literal, Search};
use crate::puzzle::{Colours, Puzzle, Quantity};
use crate::solve::tuning::open::{BONUS, MOST_SAVED, TICKS_PER_CORE};
use crate::solve::{Bounds, Budget, Stop};

/// That fewer than `limit` of the `breaches` be true.
struct Wish {
    breaches: Vec<Literal>,
    limit: usize,
}

/// Narrows the `bounds` of `most` or `fewest` until they meet, or the cores come too slowly.
pub(in crate::solve) fn narrow(
    puzzle: &Puzzle,
    bounds: &Bounds,
    budget: &Budget,
) -> Result<(), Stop> {
    let (open, meter) = (bounds.open(), &mut budget.meter());
    // The formula does not make two open squads equal in number.
    let (Colours::Only(colour), false) = (open.colours, bounds.is_settled()) else {
        return Ok(());
    };
    let mut encoding = Encoding::new(puzzle, meter)?;
    let is_most = open.quantity == Quantity::Most;
    let mut wishes = BTreeMap::new();
    for (man, here) in encoding
        .placements()
        .filter(|(it, _)| (it.piece, it.man().colour) == (open.piece, colour))
    {
        let breach = if is_most {
            !encoding.occupied(man.square)
        } else {
            here
        };
        wishes.insert(
            !breach,
            Wish {
                breaches: [breach].into(),
                limit: 1,
            },
        );
    }
    let squares = wishes.len().saturating_sub(puzzle.pieces().len());
    bounds.at_most(squares);
    let (mut savings, known) = (0, bounds.possible());
    for broken in 1.. {
        let is_ahead = bounds.possible() != known;
        savings = MOST_SAVED.min(savings + TICKS_PER_CORE * if is_ahead { BONUS } else { 1 });
        let mut search = Search::new(&encoding.formula, budget)?;
        search.assume(&Vec::from_iter(wishes.keys().copied()));
        let is_solved = budget.attempt(savings, |trial| {
            let is_solved = search.next_solution(&mut trial.meter())?;
            savings = trial.ticks_left().try_into().unwrap_or(0);
            Ok(is_solved)
        });
        match is_solved? {
            Some(false) => {}
            Some(true) => {
                bounds.found(&search.placed(&encoding));
                break;
            }
            None => break,
        }
        let Failure { core, lemmas } = search.into_failure();
        lemmas
            .iter()
            .for_each(|lemma| encoding.formula.clause(lemma));
        match squares.checked_sub(broken).filter(|_| !core.is_empty()) {
            None => bounds.below(0),
            Some(most) if is_most => bounds.at_most(most),
            Some(_) => bounds.at_least(broken),
        }
        if bounds.is_settled() {
            break;
        }
        let breaches = core.iter().map(|&wish| !wish).collect();
        let failed = core.iter().filter_map(|wish| wishes.remove(wish));
        for mut wish in Vec::from_iter(failed.chain([Wish { breaches, limit: 1 }])) {
            wish.limit += 1;
            if wish.limit <= wish.breaches.len() {
                wishes.insert(
                    !encoding
                        .formula
                        .reaches(wish.limit, &wish.breaches, meter)?,
                    wish,
                );
            }
        }
    }
    Ok(())
}
