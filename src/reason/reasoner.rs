//! Takes the easiest step there is: a deduction, then a what-if, and last a guess.

use derive_more::Constructor;
use itertools::Itertools;

use super::logic::{Logic, Outcome};
use super::{Grade, Rating, Step, Technique};
use crate::chess::Roster;
use crate::puzzle::Placed;
use crate::solve::{Meter, Stop};

/// The most steps between a supposition and its dead end: about what a player can keep in mind.
pub(super) const SHORT: usize = 6;
/// A supposition is followed further than that, since most steps turn out to be beside the point.
const FOLLOWED: usize = 4 * SHORT;

/// What can be asked of any [`Logic`].
pub(super) trait Reasoner {
    /// How far the steps up to `ceiling` get. No guess is ever made.
    fn rate(&self, ceiling: Grade, meter: &mut Meter<'_>) -> Result<Rating, Stop>;

    /// Takes over a player's position, and tells of a man whose plain effects are not yet crossed out.
    fn resume(&mut self, men: &[Placed], excluded: &[Placed]) -> Option<Step>;

    /// At least the `first` steps, if there are so many. They may end in a dead end, and a guess is one of
    /// the men that are `sure`.
    fn steps(&self, _: &Roster, first: usize, sure: &[Placed], _: &mut Meter<'_>) -> Steps;
}

type Steps = Result<Vec<Step>, Stop>;

/// A step that is not yet in words.
#[derive(Clone, Constructor)]
struct Move<L: Logic> {
    cause: Cause<L>,
    outcome: Outcome,
    grade: Grade,
}

#[derive(Clone)]
enum Cause<L: Logic> {
    Rule(L::Rule),
    /// What follows if the man is supposed, and last the dead end.
    WhatIf(Placed, Vec<Move<L>>),
    Guess(Placed),
}

fn ends_dead<L: Logic>(moves: &[Move<L>]) -> bool {
    (moves.last()).is_some_and(|last| last.outcome == Outcome::DeadEnd)
}

fn supposing<L: Logic>(position: &L, man: Placed) -> L {
    position.clone().after(&Outcome::Place(vec![man]))
}

impl<L: Logic> Reasoner for L {
    fn rate(&self, ceiling: Grade, meter: &mut Meter<'_>) -> Result<Rating, Stop> {
        let (mut position, mut grades) = (self.clone(), Vec::new());
        while !position.is_solved() {
            let next = easiest(&mut position, ceiling, meter)?;
            let Some(next) = next.filter(|next| next.outcome != Outcome::DeadEnd) else {
                return Ok(Rating::new(&grades, Some(position.suppositions().concat())));
            };
            grades.push(next.grade);
            position = position.after(&next.outcome);
        }
        Ok(Rating::new(&grades, None))
    }

    fn resume(&mut self, men: &[Placed], excluded: &[Placed]) -> Option<Step> {
        for &man in excluded.iter().filter(|man| !men.contains(man)) {
            self.exclude(man);
        }
        let mut overlooked = None;
        for &man in men {
            let mut step = self.describe(None, &Outcome::Place(vec![man]));
            step.place.clear();
            overlooked = overlooked.or((!step.exclude.is_empty()).then_some(step));
            self.place(man);
        }
        overlooked.filter(|_| !self.is_solved())
    }

    fn steps(
        &self,
        roster: &Roster,
        first: usize,
        sure: &[Placed],
        meter: &mut Meter<'_>,
    ) -> Steps {
        let (mut position, mut moves) = (self.clone(), Vec::new());
        while (L::WANDERS || moves.len() < first) && !position.is_solved() && !ends_dead(&moves) {
            let next = easiest(&mut position, Grade::Hard, meter)?;
            let Some(next) = next.or_else(|| guess(&position, sure)) else {
                break;
            };
            position = position.after(&next.outcome);
            moves.push(next);
        }
        if L::WANDERS && position.is_solved() {
            moves = trimmed(self, moves, meter)?;
        }
        Ok(described(roster, self.clone(), &moves))
    }
}

type Next<L> = Result<Option<Move<L>>, Stop>;

fn easiest<L: Logic>(position: &mut L, ceiling: Grade, meter: &mut Meter<'_>) -> Next<L> {
    let found = deduce(position, ceiling, meter)?;
    if found.is_some() || ceiling < Grade::Hard {
        return Ok(found);
    }
    for men in position.suppositions() {
        for grade in [Grade::Easy, Grade::Medium] {
            if let found @ Some(_) = what_if(position, &men, grade, meter)? {
                return Ok(found);
            }
        }
    }
    Ok(None)
}

/// The easiest finding up to `ceiling` that supposes nothing.
fn deduce<L: Logic>(position: &mut L, ceiling: Grade, meter: &mut Meter<'_>) -> Next<L> {
    let grades = [Grade::Easy, Grade::Medium, Grade::Hard];
    for grade in grades.into_iter().filter(|&grade| grade <= ceiling) {
        meter.tick(position.ticks())?;
        if let Some((rule, outcome)) = position.find(grade, meter)? {
            return Ok(Some(Move::new(Cause::Rule(rule), outcome, grade)));
        }
    }
    Ok(None)
}

/// Follows all of `men` side by side, so that the first dead end is the nearest.
fn what_if<L: Logic>(start: &L, men: &[Placed], grade: Grade, meter: &mut Meter<'_>) -> Next<L> {
    let trial = |&man| (man, supposing(start, man), Vec::new());
    let mut trials: Vec<_> = men.iter().map(trial).collect();
    for _ in 0..FOLLOWED {
        for (man, mut position, mut chain) in std::mem::take(&mut trials) {
            let found = deduce(&mut position, grade, meter)?;
            let Some(next) = found else { continue };
            let position = position.after(&next.outcome);
            chain.push(next);
            if !ends_dead(&chain) {
                trials.push((man, position, chain));
                continue;
            }
            let chain = trimmed(&supposing(start, man), chain, meter)?;
            if chain.len() <= SHORT + 1 {
                let outcome = Outcome::Exclude(vec![man]);
                return Ok(Some(Move::new(
                    Cause::WhatIf(man, chain),
                    outcome,
                    Grade::Hard,
                )));
            }
        }
    }
    Ok(None)
}

fn guess<L: Logic>(position: &L, sure: &[Placed]) -> Option<Move<L>> {
    let open = position.suppositions().concat();
    let man = open.into_iter().find(|man| sure.contains(man))?;
    Some(Move::new(
        Cause::Guess(man),
        Outcome::Place(vec![man]),
        Grade::Expert,
    ))
}

/// `moves`, which lead from `start` to a dead end or the solution, less those that no later one needs.
fn trimmed<L: Logic>(
    start: &L,
    mut moves: Vec<Move<L>>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Move<L>>, Stop> {
    for spared in (0..moves.len().saturating_sub(1)).rev() {
        let others = moves.iter().enumerate().filter(|&(at, _)| at != spared);
        let others = others.map(|(_, next)| next).collect();
        moves = replayed(start.clone(), others, meter)?.unwrap_or(moves);
    }
    Ok(moves)
}

/// What the arguments of `moves` give from `position`, if they still reach a dead end or the solution.
fn replayed<L: Logic>(
    mut position: L,
    moves: Vec<&Move<L>>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move<L>>>, Stop> {
    let mut again = Vec::new();
    for next in moves {
        meter.tick(position.ticks())?;
        let is_open = |man| position.suppositions().concat().contains(&man);
        let (cause, outcome) = match next.cause {
            Cause::Rule(rule) => (Cause::Rule(rule), position.repeat(rule, next.grade)),
            Cause::WhatIf(man, _) | Cause::Guess(man) if !is_open(man) => continue,
            Cause::WhatIf(man, ref chain) => {
                let chain = replayed(supposing(&position, man), chain.iter().collect(), meter)?;
                let chain = chain.unwrap_or_default();
                let outcome = ends_dead(&chain).then(|| next.outcome.clone());
                (Cause::WhatIf(man, chain), outcome)
            }
            Cause::Guess(man) => (Cause::Guess(man), Some(next.outcome.clone())),
        };
        let Some(outcome) = outcome else { continue };
        let next = Move::new(cause, outcome, next.grade);
        position = position.after(&next.outcome);
        again.push(next);
        if ends_dead(&again) || position.is_solved() {
            return Ok(Some(again));
        }
    }
    Ok(None)
}

fn described<L: Logic>(roster: &Roster, mut position: L, moves: &[Move<L>]) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for next in moves {
        let step = step(roster, &position, next);
        if !steps.last_mut().is_some_and(|last| last.join(&step)) {
            steps.push(step);
        }
        position = position.after(&next.outcome);
    }
    steps
}

fn step<L: Logic>(roster: &Roster, position: &L, next: &Move<L>) -> Step {
    let name = |man: Placed| format!("{} on {}", roster.one(man.piece), man.square);
    match next.cause {
        Cause::Rule(rule) => position.describe(Some(rule), &next.outcome),
        Cause::Guess(man) => Step {
            technique: Technique::GUESS,
            sentence: format!(
                "Short arguments cannot finish this, so guess {}. Trial and error shows that every \
                 way without it fails.",
                name(man)
            ),
            ..position.describe(None, &next.outcome)
        },
        Cause::WhatIf(man, ref chain) => {
            let mut supposition = position.describe(None, &Outcome::Place(vec![man]));
            supposition.sentence = "Suppose that it stood there.".to_owned();
            let consequences = described(roster, supposing(position, man), chain);
            let looks = consequences.iter().flat_map(|step| &step.because);
            let looks = looks.copied().sorted().dedup().collect();
            let sentence = name(man) + " leads to a dead end";
            Step {
                lighting: supposition.lighting.take(),
                chain: [vec![supposition], consequences].concat(),
                ..(next.outcome.clone()).step((Technique::WHAT_IF, sentence, looks))
            }
        }
    }
}
