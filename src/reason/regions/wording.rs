//! Puts a finding about a regions board into words.

use super::board::{Board, Position, Sort, Tally};
use super::rules::{Band, Finding, Outcome, Quota, Rule, Side};
use crate::chess::{Square, file_name};
use crate::diagnostic::{counted, series};
use crate::puzzle::{Region, Regions};
use crate::reason::logic::Logic;
use crate::reason::words::{agreeing, capitalised};
use crate::reason::{Step, Technique};
use crate::solve::common::BitSet;

/// An outcome, and the position that it is about. It has no bit sets, so it is compiled only once.
struct Wording<'a> {
    puzzle: &'a Regions,
    tallies: &'a [Tally],
    outcome: Outcome<Vec<Square>>,
    /// The open squares of some units.
    area: &'a dyn Fn(&[usize]) -> Vec<Square>,
    /// The most men, up to a number, that some squares take.
    room: &'a dyn Fn(&[Square], usize) -> usize,
}

/// A technique, a sentence with neither capital nor full stop, and the squares that it rests on.
type Argument = (Technique, String, Vec<Square>);

/// Open squares, and the men that they hold at least.
type Need = (Vec<Square>, usize);

pub(super) fn noun(puzzle: &Regions) -> &'static str {
    agreeing(puzzle.stars(), "queen", "star")
}

impl<const WORDS: usize> Board<'_, WORDS> {
    pub(super) fn step(&self, position: &Position<WORDS>, finding: &Finding<WORDS>) -> Step {
        let mut after = position.clone();
        self.apply(&mut after, finding);
        let placed = after.men.without(&position.men);
        let closed = position.open.without(&(after.open | placed));
        let size = self.puzzle.size();
        let squares = |bits: BitSet<WORDS>| bits.iter().map(|bit| size.square(bit)).collect();
        let bits = |squares: &[Square]| squares.iter().map(|&at| size.index(at)).collect();
        let need = |quota: Quota<WORDS>| (squares(quota.area), quota.men);
        let wording = Wording {
            puzzle: self.puzzle,
            tallies: &position.units,
            outcome: match finding.outcome {
                Outcome::Place(_) => Outcome::Place(squares(placed)),
                Outcome::Exclude(excluded) => Outcome::Exclude(squares(excluded)),
                Outcome::DeadEnd => Outcome::DeadEnd,
            },
            area: &|units| squares(self.quota(position, units.iter().copied()).area),
            room: &|area, men| self.room(bits(area), men).0,
        };
        let (technique, sentence, because) = match finding.rule {
            Rule::Man => {
                let units = placed.iter().flat_map(|bit| self.units_of[bit]);
                wording.man(squares(placed), &Vec::from_iter(units))
            }
            Rule::LastSquares(unit) => wording.last_squares(unit),
            Rule::Crowding(unit) => wording.crowding(Technique::Crowding, &[unit]),
            Rule::Group(group) => {
                let inner = Vec::from_iter(self.numbered(group.inner, group.members));
                let area = self.quota(position, inner.iter().copied()).area;
                let outer = self.numbered(group.outer, self.crossed(area, group.outer));
                wording.group(inner, outer.collect())
            }
            Rule::Squeeze(band) => wording.crowding(Technique::Squeeze, &lines(band)),
            Rule::Remainder(band, side) => match self.remainder(position, band, side) {
                Some((regions, rest)) => wording.remainder(
                    &lines(band),
                    side,
                    &Vec::from_iter(regions.iter()),
                    need(rest),
                ),
                None => wording.crowding(Technique::Remainder, &lines(band)),
            },
            Rule::Share(band, side, region) => {
                let shares = self.shares(position, band, side);
                let share = need(self.share(&shares, region));
                wording.share(&lines(band), side, &shares.most, region, share)
            }
        };
        Step {
            place: placed.iter().map(|bit| self.man(bit)).collect(),
            exclude: closed.iter().map(|bit| self.man(bit)).collect(),
            because,
            ..Step::new(technique, capitalised(&sentence) + ".")
        }
    }
}

fn lines(band: Band) -> Vec<usize> {
    band.lines().collect()
}

impl Wording<'_> {
    fn man(&self, placed: Vec<Square>, units: &[usize]) -> Argument {
        let completed = units.iter().filter(|&&unit| self.tallies[unit].need == 1);
        let rests = completed.map(|&unit| format!("the rest of {}", self.units(&[unit])));
        let closed = std::iter::once("the squares that touch it".to_owned()).chain(rests);
        let (list, closed) = (series(&placed, "and"), series(closed, "and"));
        let sentence = format!("the {} on {list} rules out {closed}", noun(self.puzzle));
        (Technique::Man, sentence, placed)
    }

    fn last_squares(&self, unit: usize) -> Argument {
        let Outcome::Place(placed) = &self.outcome else {
            return self.crowding(Technique::LastSquares, &[unit]);
        };
        let area = (self.area)(&[unit]);
        let place = match *placed == area {
            true => "there".to_owned(),
            false => format!("on {}", series(placed, "and")),
        };
        let (name, list, go) = (self.units(&[unit]), series(&area, "and"), self.go(placed));
        let sentence = format!("{name} has only {list} left, so {go} {place}");
        (Technique::LastSquares, sentence, area)
    }

    fn crowding(&self, technique: Technique, units: &[usize]) -> Argument {
        let area = (self.area)(units);
        let consequence = self.consequence(&area, self.missing(units));
        let sentence = format!("{}, {consequence}", self.need(units));
        (technique, sentence, area)
    }

    /// The `inner` units lie within the `outer` ones.
    fn group(&self, mut inner: Vec<usize>, mut outer: Vec<usize>) -> Argument {
        inner.retain(|&unit| self.tallies[unit].need > 0);
        outer.retain(|&unit| self.tallies[unit].need > 0);
        let technique = match inner.len() + outer.len() {
            ..=2 => Technique::Confined,
            _ => Technique::Band,
        };
        if outer.is_empty() {
            return self.crowding(technique, &inner);
        }
        let (lie, round) = (agreeing(inner.len(), "lies", "lie"), self.units(&outer));
        let sentence = match self.outcome {
            Outcome::DeadEnd => {
                let (need, most) = (self.need(&inner), self.missing(&outer));
                format!("{need}, but {lie} within {round}, which can take only {most}")
            }
            _ => format!(
                "{} {lie} within {round} and {} {}, so the rest of {round} is empty",
                self.units(&inner),
                agreeing(inner.len(), "takes", "take"),
                match self.missing(&inner) {
                    1 => format!("its {}", noun(self.puzzle)),
                    men => format!("the {} missing there", counted(men, noun(self.puzzle))),
                },
            ),
        };
        (technique, sentence, (self.area)(&inner))
    }

    fn remainder(&self, lines: &[usize], side: Side, regions: &[usize], rest: Need) -> Argument {
        let (area, men) = rest;
        let (whole, part) = match side {
            Side::Inside => (lines, regions),
            Side::Outside => (regions, lines),
        };
        let sentence = format!(
            "{}, of which {}, lying within, {} {}. That leaves {men} for {}, {}",
            self.need(whole),
            self.units(part),
            agreeing(part.len(), "takes", "take"),
            self.missing(part),
            match area.is_empty() {
                true => "the rest".to_owned(),
                false => series(&area, "and"),
            },
            self.consequence(&area, men)
        );
        (Technique::Remainder, sentence, (self.area)(whole))
    }

    /// `most` has the room of each region on that `side` of the `lines`.
    fn share(
        &self,
        lines: &[usize],
        side: Side,
        most: &[usize],
        region: usize,
        (area, men): Need,
    ) -> Argument {
        // Inside, this is the most that a region can put in the band, and outside it is the least.
        let in_band = |other: usize| match side {
            Side::Inside => most[other],
            Side::Outside => self.tallies[other].need - most[other],
        };
        let others = (0..most.len()).filter(|&other| other != region && in_band(other) > 0);
        let others: Vec<_> = others.collect();
        let supplied = |&other: &usize| format!("{} from {}", in_band(other), self.label(other));
        let each = series(others.iter().map(supplied), "and");
        let (bound, place, because) = match side {
            Side::Inside => ("at most", "there", lines.to_vec()),
            Side::Outside => ("at least", "elsewhere", [&others[..], &[region]].concat()),
        };
        let supply = match others.is_empty() {
            true => String::new(),
            false => format!(
                " and {} {bound} {each}",
                agreeing(lines.len(), "gets", "get")
            ),
        };
        let lacking = self.tallies[region].need;
        let conclusion = match &self.outcome {
            Outcome::DeadEnd if men > lacking => format!("but it lacks only {lacking}"),
            Outcome::Exclude(squares) if men == lacking => {
                format!("which leaves none for {}", series(squares, "or"))
            }
            _ => self.consequence(&area, men),
        };
        let (need, name) = (self.need(lines), self.units(&[region]));
        let sentence =
            format!("{need}{supply}. So {name} must have at least {men} {place}, {conclusion}");
        (Technique::Share, sentence, (self.area)(&because))
    }

    /// The end of a sentence that has just said that `area` holds so many `men`.
    fn consequence(&self, area: &[Square], men: usize) -> String {
        let them = agreeing(men, "it", "them");
        match &self.outcome {
            Outcome::Place(squares) => {
                let (go, list) = (self.go(squares), series(squares, "and"));
                format!("and there is no room for {them} unless {go} on {list}")
            }
            Outcome::Exclude(squares) => {
                let (noun, list) = (noun(self.puzzle), series(squares, "or"));
                format!("and a {noun} on {list} would leave no room for {them}")
            }
            Outcome::DeadEnd => match (self.room)(area, men) {
                0 => "but no square is left".to_owned(),
                room => format!("but there is room for only {room}"),
            },
        }
    }

    /// The men that `units` still lack.
    fn missing(&self, units: &[usize]) -> usize {
        units.iter().map(|&unit| self.tallies[unit].need).sum()
    }

    /// `ranks 1 and 2 need 3 more stars`.
    fn need(&self, units: &[usize]) -> String {
        let noun = noun(self.puzzle);
        let men = match self.missing(units) {
            men if men < units.len() * self.puzzle.stars() => counted(men, &format!("more {noun}")),
            1 => format!("a {noun}"),
            men => counted(men, noun),
        };
        let need = agreeing(units.len(), "needs", "need");
        format!("{} {need} {men}", self.units(units))
    }

    /// `a star goes`, or `stars go`.
    fn go(&self, squares: &[Square]) -> String {
        match squares.len() {
            1 => format!("a {} goes", noun(self.puzzle)),
            _ => format!("{}s go", noun(self.puzzle)),
        }
    }

    /// `regions A and C`, or `files b to e`. The units are of one sort, and sorted.
    fn units(&self, units: &[usize]) -> String {
        let (Some(&first), Some(&last)) = (units.first(), units.last()) else {
            return "nothing".to_owned();
        };
        let sort = Sort::of(first, self.puzzle.side());
        let noun = match sort {
            Sort::Region => "region",
            Sort::Rank => "rank",
            Sort::File => "file",
        };
        let is_run = sort != Sort::Region && units.len() > 2 && last - first + 1 == units.len();
        let labels = match is_run {
            true => format!("{} to {}", self.label(first), self.label(last)),
            false => series(units.iter().map(|&unit| self.label(unit)), "and"),
        };
        format!("{noun}{} {labels}", agreeing(units.len(), "", "s"))
    }

    fn label(&self, unit: usize) -> String {
        let side = self.puzzle.side();
        let number = unit % side;
        match Sort::of(unit, side) {
            Sort::Region => self.puzzle.region_name(Region(number as u16)).to_owned(),
            Sort::Rank => (number + 1).to_string(),
            Sort::File => file_name(number as u8),
        }
    }
}
