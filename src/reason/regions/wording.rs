//! Puts a finding about a regions board into words.

use itertools::Itertools;

use super::board::{Board, Position, Sort, Units};
use super::rules::{Quota, Rule, Side};
use crate::chess::{Piece, Square, file_name};
use crate::diagnostic::{counted, series};
use crate::puzzle::Placed;
use crate::puzzle::rules::Lines;
use crate::reason::logic::{Argument, Logic, Outcome};
use crate::reason::words::agreeing;
use crate::reason::{Step, Technique};
use crate::solve::common::BitSet;

/// An outcome, and the position that it is about.
struct Wording<'a, const WORDS: usize> {
    board: &'a Board<'a, WORDS>,
    position: &'a Position<'a, WORDS>,
    outcome: &'a Outcome,
    /// `queen` or `star`.
    noun: &'a str,
}

pub(super) fn step<const WORDS: usize>(
    position: &Position<'_, WORDS>,
    rule: Option<Rule<WORDS>>,
    outcome: &Outcome,
) -> Step {
    let (board, after) = (position.board, position.clone().after(outcome));
    let placed = after.men.without(&position.men);
    // One man of a step may close the square of another.
    let outcome = &match outcome {
        Outcome::Place(_) => Outcome::Place(board.men(placed)),
        other => other.clone(),
    };
    let wording = Wording {
        board,
        position,
        outcome,
        noun: board.puzzle.roster().name(Piece::Queen),
    };
    let argument = rule.map_or_else(|| wording.man(placed), |rule| wording.argument(rule));
    let mut step = outcome.clone().step(argument);
    step.exclude = board.men(position.open.without(&(after.open | placed)));
    step
}

fn list(men: &[Placed], conjunction: &str) -> String {
    series(men.iter().map(|man| man.square), conjunction)
}

impl<const WORDS: usize> Wording<'_, WORDS> {
    fn argument(&self, rule: Rule<WORDS>) -> Argument {
        match rule {
            Rule::LastSquares(unit) => self.last_squares(unit),
            Rule::Crowding(unit) => self.crowding(Technique::CROWDING, &[unit]),
            Rule::Group(units, sort) => self.group(units, sort),
            Rule::Squeeze(band) => self.crowding(Technique::SQUEEZE, &band.iter().collect_vec()),
            Rule::Remainder(band, side) => self.remainder(band, side),
            Rule::Share(band, side, region) => self.share(band, side, region),
        }
    }

    fn man(&self, placed: BitSet<WORDS>) -> Argument {
        let units = placed.iter().flat_map(|bit| self.board.units_of[bit]);
        let placed = self.squares(placed);
        let completed = units.filter(|&unit| self.missing(&[unit]) == 1);
        let rests = completed.map(|unit| format!("the rest of {}", self.units(&[unit])));
        let closed = std::iter::once("the squares that touch it".to_owned()).chain(rests);
        let (list, closed) = (series(&placed, "and"), series(closed, "and"));
        let sentence = format!("the {} on {list} rules out {closed}", self.noun);
        (Technique::MAN, sentence, placed)
    }

    fn last_squares(&self, unit: usize) -> Argument {
        let Outcome::Place(placed) = self.outcome else {
            return self.crowding(Technique::LAST_SQUARES, &[unit]);
        };
        let area = self.area(&[unit]);
        let place = match placed.len() == area.len() {
            true => "there".to_owned(),
            false => format!("on {}", list(placed, "and")),
        };
        let (name, list, go) = (self.units(&[unit]), series(&area, "and"), self.go(placed));
        let sentence = format!("{name} has only {list} left, so {go} {place}");
        (Technique::LAST_SQUARES, sentence, area)
    }

    fn crowding(&self, technique: Technique, units: &[usize]) -> Argument {
        let consequence = self.consequence(self.quota(units));
        let sentence = format!("{}, {consequence}", self.need(units));
        (technique, sentence, self.area(units))
    }

    fn group(&self, units: Units<WORDS>, sort: Sort) -> Argument {
        let inner = Vec::from_iter(units.iter().filter(|&unit| self.missing(&[unit]) > 0));
        let outer = Vec::from_iter(self.board.crossed(self.quota(&inner).area, sort).iter());
        let technique = match inner.len() + outer.len() {
            ..=2 => Technique::CONFINED,
            _ => Technique::BAND,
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
                    1 => format!("its {}", self.noun),
                    men => format!("the {} missing there", counted(men, self.noun)),
                },
            ),
        };
        (technique, sentence, self.area(&inner))
    }

    fn remainder(&self, band: Units<WORDS>, side: Side) -> Argument {
        let Some((regions, rest)) = self.position.remainder(band, side) else {
            return self.crowding(Technique::REMAINDER, &band.iter().collect_vec());
        };
        let (lines, regions) = (&band.iter().collect_vec(), &Vec::from_iter(regions.iter()));
        let (area, men) = (self.squares(rest.area), rest.men);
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
            self.consequence(rest)
        );
        (Technique::REMAINDER, sentence, self.area(whole))
    }

    fn share(&self, band: Units<WORDS>, side: Side, region: usize) -> Argument {
        let shares = self.position.shares(band, side);
        let share = self.position.share(&shares, region);
        let (lines, most, men) = (&band.iter().collect_vec(), shares.most, share.men);
        // Inside, this is the most that a region can put in the band, and outside it is the least.
        let in_band = |other: usize| match side {
            Side::Inside => most[other],
            Side::Outside => self.missing(&[other]) - most[other],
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
        let lacking = self.missing(&[region]);
        let conclusion = match self.outcome {
            Outcome::DeadEnd if men > lacking => format!("but it lacks only {lacking}"),
            Outcome::Exclude(squares) if men == lacking => {
                format!("which leaves none for {}", list(squares, "or"))
            }
            _ => self.consequence(share),
        };
        let (need, name) = (self.need(lines), self.units(&[region]));
        let sentence =
            format!("{need}{supply}. So {name} must have at least {men} {place}, {conclusion}");
        (Technique::SHARE, sentence, self.area(&because))
    }

    /// The end of a sentence that has just said that `area` holds so many `men`.
    fn consequence(&self, Quota { area, men }: Quota<WORDS>) -> String {
        let them = agreeing(men, "it", "them");
        match self.outcome {
            Outcome::Place(squares) => {
                let (go, list) = (self.go(squares), list(squares, "and"));
                format!("and there is no room for {them} unless {go} on {list}")
            }
            Outcome::Exclude(squares) => {
                let (noun, list) = (self.noun, list(squares, "or"));
                format!("and a {noun} on {list} would leave no room for {them}")
            }
            Outcome::DeadEnd => match self.board.room(area, men).0 {
                0 => "but no square is left".to_owned(),
                room => format!("but there is room for only {room}"),
            },
        }
    }

    fn quota(&self, units: &[usize]) -> Quota<WORDS> {
        self.position.quota(units.iter().copied())
    }

    fn squares(&self, bits: BitSet<WORDS>) -> Vec<Square> {
        bits.iter().map(|bit| self.board.man(bit).square).collect()
    }

    /// The open squares of `units`.
    fn area(&self, units: &[usize]) -> Vec<Square> {
        self.squares(self.quota(units).area)
    }

    /// The men that `units` still lack.
    fn missing(&self, units: &[usize]) -> usize {
        self.quota(units).men
    }

    /// `ranks 1 and 2 need 3 more stars`.
    fn need(&self, units: &[usize]) -> String {
        let noun = self.noun;
        let men = match self.missing(units) {
            men if men < units.len() * self.board.puzzle.stars() => {
                counted(men, &format!("more {noun}"))
            }
            1 => format!("a {noun}"),
            men => counted(men, noun),
        };
        let need = agreeing(units.len(), "needs", "need");
        format!("{} {need} {men}", self.units(units))
    }

    /// `a star goes`, or `stars go`.
    fn go(&self, squares: &[Placed]) -> String {
        match squares.len() {
            1 => format!("a {} goes", self.noun),
            _ => format!("{}s go", self.noun),
        }
    }

    /// `regions A and C`, or `files b to e`. The units are of one sort, and sorted.
    fn units(&self, units: &[usize]) -> String {
        let (Some(&first), Some(&last)) = (units.first(), units.last()) else {
            return "nothing".to_owned();
        };
        let sort = Sort::of(first, self.board.side);
        let noun = [Lines::Regions, Lines::Ranks, Lines::Files][sort as usize].noun();
        let is_run = sort != Sort::Region && units.len() > 2 && last - first + 1 == units.len();
        let labels = match is_run {
            true => format!("{} to {}", self.label(first), self.label(last)),
            false => series(units.iter().map(|&unit| self.label(unit)), "and"),
        };
        format!("{noun}{} {labels}", agreeing(units.len(), "", "s"))
    }

    fn label(&self, unit: usize) -> String {
        let side = self.board.side;
        let number = unit % side;
        match Sort::of(unit, side) {
            Sort::Region => self.board.puzzle.region_names()[number].clone(),
            Sort::Rank => (number + 1).to_string(),
            Sort::File => file_name(number as u8),
        }
    }
}
