//! The arguments about a Chess Light board, and the order in which a player would try them.

use std::cmp::Ordering;

use itertools::Itertools;

use super::board::{Choice, Lamp, Survey};
use crate::reason::Grade;
use crate::reason::logic::{Found, Outcome};
use crate::solve::common::BitSet;
use crate::solve::{Meter, Stop};

/// An argument, and the kind of piece or the target that it is about.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::reason) enum Rule {
    /// This kind has no more open squares than men.
    LastSquares(usize),
    /// Somebody must light this target.
    Target(usize),
    /// The last man must leave no target dark.
    LastMan,
    /// The others can light only so many of the dark targets, and this kind must light the rest.
    Count(usize),
    /// Some dark targets need a man each, and those are all the men who could light any of them.
    Apart,
    /// Wherever this kind stands, the others must be able to light what it leaves.
    Leftover(usize),
}

/// Dark targets of which no man can light two.
pub(super) struct Apart<const WORDS: usize> {
    pub(super) targets: BitSet<WORDS>,
    /// For each kind, how many men it has that could light one of them.
    pub(super) men: Vec<usize>,
}

fn lighting<const WORDS: usize>(men: &[Lamp<WORDS>], at: usize) -> impl Iterator<Item = Choice> {
    (men.iter()).filter_map(move |man| man.lights.contains(at).then_some(man.choice))
}

impl<const WORDS: usize> Survey<'_, WORDS> {
    pub(super) fn find(&self, grade: Grade, meter: &mut Meter<'_>) -> Result<Found<Rule>, Stop> {
        let examine = |rule| Some((rule, self.examine(rule)?));
        let kinds = || (0..self.board.kinds.len()).filter(|&kind| self.position.left[kind] > 0);
        Ok(match grade {
            Grade::Easy => {
                let mut men = kinds().map(Rule::LastSquares).chain([Rule::LastMan]);
                men.find_map(examine).or_else(|| {
                    let targets = self.by_awkwardness(self.board.targets);
                    targets.into_iter().map(Rule::Target).find_map(examine)
                })
            }
            Grade::Medium => {
                let pairs = kinds().filter(|_| self.is_down_to_a_pair());
                let counts = kinds().map(Rule::Count).chain([Rule::Apart]);
                counts.chain(pairs.map(Rule::Leftover)).find_map(examine)
            }
            Grade::Hard if self.is_down_to_a_pair() => None,
            Grade::Hard => {
                meter.tick(self.candidates.len().pow(2) * WORDS / 4)?;
                kinds().map(Rule::Leftover).find_map(examine)
            }
            Grade::Expert => None,
        })
    }

    pub(super) fn examine(&self, rule: Rule) -> Option<Outcome> {
        match rule {
            Rule::LastSquares(kind) => self.last_squares(kind),
            Rule::Target(target) => self.target(target),
            Rule::LastMan => self.last_man(),
            Rule::Count(kind) => {
                let share = self.share(kind, self.dark);
                self.narrowed(kind, |candidate| {
                    (candidate.lights & self.dark).len() as usize >= share
                })
            }
            Rule::Apart => self.apart().map(|(_, outcome)| outcome),
            Rule::Leftover(kind) => self.narrowed(kind, |candidate| {
                self.share(kind, self.dark.without(&candidate.lights)) == 0
            }),
        }
    }

    /// With two men left, [`Rule::Leftover`] is plain covering: each needs a partner who lights the rest.
    pub(super) fn is_down_to_a_pair(&self) -> bool {
        self.position.men_left() <= 2
    }

    pub(super) fn lighters(&self, target: usize) -> impl Iterator<Item = Choice> {
        lighting(&self.candidates, target)
    }

    pub(super) fn lamps_on(&self, target: usize) -> impl Iterator<Item = Choice> {
        lighting(&self.lamps, target)
    }

    /// `targets`, starting with those that have the fewest ways to be lit.
    pub(super) fn by_awkwardness(&self, targets: BitSet<WORDS>) -> Vec<usize> {
        let mut ways = vec![0usize; self.board.squares.len()];
        for lamp in self.candidates.iter().chain(&self.lamps) {
            lamp.lights.iter().for_each(|target| ways[target] += 1);
        }
        targets.iter().sorted_by_key(|&at| ways[at]).collect()
    }

    /// The most of `targets` that one man of each kind can light.
    pub(super) fn best(&self, targets: BitSet<WORDS>) -> Vec<usize> {
        let mut best = vec![0; self.board.kinds.len()];
        for Lamp { choice, lights } in &self.candidates {
            best[choice.kind] = best[choice.kind].max((*lights & targets).len() as usize);
        }
        best
    }

    /// How many of `targets` are left to one man of `kind`, if all the others do their best.
    pub(super) fn share(&self, kind: usize, targets: BitSet<WORDS>) -> usize {
        let best = self.best(targets);
        let kinds = best.iter().zip(&self.position.left);
        let all: usize = kinds.map(|(best, left)| best * left).sum();
        (targets.len() as usize + best[kind]).saturating_sub(all)
    }

    /// The targets that would be dark once `choice` is made.
    pub(super) fn dark_after(&self, choice: Choice) -> BitSet<WORDS> {
        let mut after = self.position.clone();
        after.make(choice);
        after.survey().dark
    }

    /// Gathers awkward targets until they need all the men who can reach them.
    pub(super) fn apart(&self) -> Option<(Apart<WORDS>, Outcome)> {
        let mut apart = Apart {
            targets: BitSet::EMPTY,
            men: vec![0; self.board.kinds.len()],
        };
        let mut lit_with_them = BitSet::EMPTY;
        for target in self.by_awkwardness(self.dark) {
            if lit_with_them.contains(target) {
                continue;
            }
            apart.targets.insert(target);
            for Lamp { choice, lights } in &self.candidates {
                if lights.contains(target) {
                    lit_with_them |= *lights;
                    apart.men[choice.kind] = self.position.left[choice.kind];
                }
            }
            let outcome = match (apart.targets.len() as usize).cmp(&apart.men.iter().sum()) {
                Ordering::Less => None,
                Ordering::Equal => {
                    let is_idle = |candidate: &&Lamp<WORDS>| {
                        apart.men[candidate.choice.kind] > 0
                            && (candidate.lights & apart.targets).is_empty()
                    };
                    let idle = self.candidates.iter().filter(is_idle);
                    self.excluding(idle.map(|idle| idle.choice))
                }
                Ordering::Greater => Some(Outcome::DeadEnd),
            };
            if let Some(outcome) = outcome {
                return Some((apart, outcome));
            }
        }
        None
    }

    fn last_squares(&self, kind: usize) -> Option<Outcome> {
        let mut open = self.position.open[kind];
        match (open.len() as usize).cmp(&self.position.left[kind]) {
            Ordering::Less => Some(Outcome::DeadEnd),
            Ordering::Equal => open.pop().map(|spot| self.placing(Choice { kind, spot })),
            Ordering::Greater => None,
        }
    }

    fn last_man(&self) -> Option<Outcome> {
        let kind = self.candidates.first()?.choice.kind;
        let finishes = |candidate: &Lamp<WORDS>| {
            self.dark.without(&candidate.lights).is_empty()
                && self.dark_after(candidate.choice).is_empty()
        };
        (self.position.men_left() == 1).then(|| self.narrowed(kind, finishes))?
    }

    /// What follows if every man of `kind` must be a candidate that `will_do`.
    fn narrowed(&self, kind: usize, will_do: impl Fn(&Lamp<WORDS>) -> bool) -> Option<Outcome> {
        let candidates = self.candidates.iter().filter(|one| one.choice.kind == kind);
        let (kept, dropped): (Vec<&Lamp<WORDS>>, Vec<_>) =
            candidates.partition(|candidate| will_do(candidate));
        match (&kept[..], self.position.left[kind]) {
            _ if dropped.is_empty() => None,
            ([], _) => Some(Outcome::DeadEnd),
            ([only], 1) => Some(self.placing(only.choice)),
            _ => self.excluding(dropped.into_iter().map(|candidate| candidate.choice)),
        }
    }

    fn target(&self, target: usize) -> Option<Outcome> {
        if self.dark.contains(target) {
            match self.lighters(target).at_most_one() {
                Ok(None) => return Some(Outcome::DeadEnd),
                Ok(Some(only)) => return Some(self.placing(only)),
                Err(_) => {}
            }
        }
        let spoilers = self.spoilers(target)?.into_iter().enumerate();
        self.excluding(
            spoilers.flat_map(|(kind, spots)| spots.iter().map(move |spot| Choice { kind, spot })),
        )
    }

    /// For each kind, the spots on which it would spoil every way to light `target`: by standing in the
    /// way, by taking the square, by being the man who is needed, or by switching a black man off.
    fn spoilers(&self, target: usize) -> Option<Vec<BitSet<WORDS>>> {
        let mut spoilers = self.position.open.clone();
        for lighter in self.lighters(target) {
            let mut in_the_way = self.board.lines(lighter).before(target, self.occupied);
            in_the_way.insert(lighter.spot);
            for (kind, spots) in spoilers.iter_mut().enumerate() {
                if kind != lighter.kind || self.position.left[kind] > 1 {
                    *spots &= in_the_way;
                }
            }
            spoilers[lighter.kind].remove(lighter.spot);
            if spoilers.iter().all(BitSet::is_empty) {
                return None;
            }
        }
        for lamp in self.lamps_on(target) {
            let in_the_way = self.board.lines(lamp).before(target, self.occupied);
            for (kind, spots) in spoilers.iter_mut().enumerate() {
                let attacks = |spot| {
                    let lines = self.board.lines(Choice { kind, spot });
                    lines.reach(self.shields).contains(lamp.spot)
                };
                let spoils = |&spot: &usize| {
                    in_the_way.contains(spot) || (self.board.is_black(lamp) && attacks(spot))
                };
                *spots = spots.iter().filter(spoils).collect();
            }
        }
        Some(spoilers)
    }

    fn placing(&self, choice: Choice) -> Outcome {
        Outcome::Place(vec![self.board.man(choice)])
    }

    fn excluding(&self, choices: impl Iterator<Item = Choice>) -> Option<Outcome> {
        Outcome::excluding(choices.map(|choice| self.board.man(choice)).collect())
    }
}
