//! Puts a finding about a Chess Light board into words.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::board::{Choice, Survey};
use super::rules::{Apart, Rule};
use crate::chess::Square;
use crate::diagnostic::{counted, series};
use crate::reason::logic::{Argument, Outcome};
use crate::reason::step::Lighting;
use crate::reason::words::{agreeing, capitalised};
use crate::reason::{Step, Technique};
use crate::solve::common::BitSet;

impl<const WORDS: usize> Survey<'_, WORDS> {
    pub(super) fn step(&self, rule: Option<Rule>, outcome: &Outcome) -> Step {
        let given = || (Technique::MAN, self.verdict(outcome), Vec::new());
        let argument = rule.map_or_else(given, |rule| self.argument(rule, outcome));
        let lighting = Some(Lighting {
            dark: self.squares(self.dark),
            dim: self.squares(self.dim & self.board.targets),
        });
        Step {
            lighting,
            ..outcome.clone().step(argument)
        }
    }

    fn argument(&self, rule: Rule, outcome: &Outcome) -> Argument {
        let (dark, so) = (self.squares(self.dark), self.conclusion(outcome));
        match rule {
            Rule::LastSquares(kind) => {
                let (open, men) = (self.squares(self.position.open[kind]), self.the(kind));
                let (list, are) = (series(&open, "and"), agreeing(open.len(), "is", "are"));
                let sentence = match outcome {
                    _ if open.is_empty() => format!("no square is left for {men}"),
                    Outcome::DeadEnd => format!("{men} cannot all fit on {list}"),
                    _ => format!("only {list} {are} left for {men}, {so}"),
                };
                (Technique::LAST_SQUARES, sentence, open)
            }
            Rule::Target(target) => self.ways_to_light(target, outcome),
            Rule::LastMan => self.task_of_the_last_man(outcome),
            Rule::Count(kind) => {
                let any = match self.position.left[kind] {
                    1 => self.the(kind),
                    _ => format!("any {}", self.noun(kind)),
                };
                let sentence = format!(
                    "of {} ({}), {}. {} must light at least {}, {so}",
                    counted(dark.len(), "dark target"),
                    series(&dark, "and"),
                    self.at_best(kind, self.dark),
                    capitalised(&any),
                    self.share(kind, self.dark),
                );
                (Technique::COUNT, sentence, dark)
            }
            Rule::Apart => match self.apart() {
                Some((apart, _)) => self.a_man_each(&apart, outcome),
                None => (Technique::APART, self.verdict(outcome), dark),
            },
            Rule::Leftover(kind) => {
                let (technique, others) = match self.is_down_to_a_pair() {
                    true => (Technique::PAIR, "man"),
                    false => (Technique::LEFTOVER, "men"),
                };
                let sentence = format!(
                    "the other {others} must light all that {} leaves dark{}. So {}",
                    self.a(kind),
                    self.sentences(self.leftovers(kind)),
                    self.verdict(outcome)
                );
                (technique, sentence, dark)
            }
        }
    }

    fn ways_to_light(&self, target: usize, outcome: &Outcome) -> Argument {
        let (board, square) = (self.board, self.board.squares[target]);
        let lamps = (self.lamps_on(target)).map(|lamp| self.standing(lamp));
        let ways = lamps
            .chain(self.men_on(self.lighters(target)))
            .join(", or ");
        let aside = self.switched_off(target);
        let sentence = match outcome {
            Outcome::DeadEnd => format!("nothing can light {square}{aside}"),
            Outcome::Place(_) => format!("only {ways} can light {square}{aside}, so it goes there"),
            Outcome::Exclude(men) => {
                let choices = men.iter().filter_map(|&man| board.choice(man)).collect();
                let reasons = self.spoiling(choices, target);
                format!("only {ways} can light {square}{aside}{reasons}")
            }
        };
        (Technique::TARGET, sentence, vec![square])
    }

    fn task_of_the_last_man(&self, outcome: &Outcome) -> Argument {
        let reaching = Vec::from_iter(self.reaching(self.dark));
        let dark = series(self.squares(self.dark), "and");
        let squares = series(reaching.iter().map(|it| self.board.squares[it.spot]), "or");
        let task = match squares.is_empty() {
            _ if self.dark.is_empty() => "leave every target lit".to_owned(),
            true => format!("light {dark}"),
            false => format!("light {dark}, which it can reach only from {squares}"),
        };
        let faults = reaching.iter().filter_map(|&it| self.fault_of_the_last(it));
        let (faults, verdict) = (self.sentences(faults.collect()), self.verdict(outcome));
        let man = self.noun(self.candidates.first().map_or(0, |it| it.choice.kind));
        let sentence = match reaching.is_empty() {
            true => format!("the last man, the {man}, must {task}, but {verdict}"),
            false => format!("the last man, the {man}, must {task}{faults}. So {verdict}"),
        };
        let looks = (reaching.into_iter()).fold(self.dark, |all, it| all | self.dark_after(it));
        (Technique::LAST_MAN, sentence, self.squares(looks))
    }

    /// The open choices that would attack all of `targets`, switched off or not.
    pub(super) fn reaching(&self, targets: BitSet<WORDS>) -> impl Iterator<Item = Choice> {
        let reach = |choice| self.board.lines(choice).reach(self.occupied);
        let choices = self.candidates.iter().map(|candidate| candidate.choice);
        choices.filter(move |&choice| targets.without(&reach(choice)).is_empty())
    }

    /// The most of `targets` that all but one man of `kind` can light: `the king can light at most 2`.
    pub(super) fn at_best(&self, kind: usize, targets: BitSet<WORDS>) -> String {
        let (best, left) = (self.best(targets), &self.position.left);
        let others = Vec::from_iter((0..left.len()).filter_map(|other| {
            let is_own = other == kind;
            let article = match (is_own, left[other] - usize::from(is_own)) {
                (_, 0) => return None,
                (true, 1) => "the other",
                (true, _) => "each other",
                (false, 1) => "the",
                (false, _) => "each",
            };
            Some((best[other], format!("{article} {}", self.noun(other))))
        }));
        let most = targets.len() as usize - self.share(kind, targets);
        let each = others.iter().map(|(best, man)| format!("{best} for {man}"));
        match &others[..] {
            [] => "no other man is left to light any".to_owned(),
            [(_, man)] if self.is_down_to_a_pair() => format!("{man} can light at most {most}"),
            _ => format!(
                "the other men can light at most {most} ({})",
                series(each, "and")
            ),
        }
    }

    fn a_man_each(&self, Apart { targets, men }: &Apart<WORDS>, outcome: &Outcome) -> Argument {
        let kinds = (0..men.len()).filter(|&kind| men[kind] > 0);
        let men = series(kinds.map(|kind| self.the(kind)), "and");
        let conclusion = match outcome {
            Outcome::DeadEnd => "That is too few".to_owned(),
            _ => format!("Each must light one, {}", self.conclusion(outcome)),
        };
        let list = series(self.squares(*targets), "and");
        let sentence =
            format!("no man can light two of {list}, and only {men} can light any. {conclusion}");
        (Technique::APART, sentence, self.squares(*targets))
    }

    /// The end of a sentence that has said what a man must do.
    fn conclusion(&self, outcome: &Outcome) -> String {
        match outcome {
            Outcome::DeadEnd => format!("but {}", self.verdict(outcome)),
            _ => format!("so {}", self.verdict(outcome)),
        }
    }

    fn verdict(&self, outcome: &Outcome) -> String {
        let (Outcome::Place(men) | Outcome::Exclude(men)) = outcome else {
            return "no square will do".to_owned();
        };
        let choices = men.iter().filter_map(|&man| self.board.choice(man));
        let clause = |(kind, spots): (usize, BitSet<WORDS>)| {
            let (men, kept) = (self.the(kind), self.position.open[kind].without(&spots));
            let list = |spots| series(self.squares(spots), "or");
            match (outcome, kept.len()) {
                (Outcome::Place(_), _) => format!("{} goes on {}", self.a(kind), list(spots)),
                (_, 0) => format!("{men} can stand nowhere"),
                (_, few) if few < spots.len() => format!("{men} must stand on {}", list(kept)),
                _ => format!("{men} cannot stand on {}", list(spots)),
            }
        };
        by_kind(choices).into_iter().map(clause).join("; ")
    }

    pub(super) fn squares(&self, spots: BitSet<WORDS>) -> Vec<Square> {
        spots.iter().map(|spot| self.board.squares[spot]).collect()
    }

    /// For each kind among `choices`: `the rook on c4 or d4`.
    pub(super) fn men_on(&self, choices: impl IntoIterator<Item = Choice>) -> Vec<String> {
        let on =
            |(kind, spots)| format!("{} on {}", self.a(kind), series(self.squares(spots), "or"));
        by_kind(choices).into_iter().map(on).collect()
    }

    /// A man on the board: `the black rook on c7`.
    pub(super) fn standing(&self, choice: Choice) -> String {
        let (man, is_black) = (self.board.man(choice), self.board.is_black(choice));
        let noun = self.board.puzzle.roster().noun(man.piece);
        let colour = if is_black { "black " } else { "" };
        format!("the {colour}{noun} on {}", man.square)
    }

    fn noun(&self, kind: usize) -> String {
        self.board.puzzle.roster().noun(self.board.kinds[kind].0)
    }

    /// The men of `kind` that are still to be placed: `the rook`, or `the 2 rooks`.
    pub(super) fn the(&self, kind: usize) -> String {
        let (puzzle, (piece, number)) = (self.board.puzzle, self.board.kinds[kind]);
        match self.position.left[kind] {
            1 if number == 1 => format!("the {}", self.noun(kind)),
            1 => format!("the last {}", self.noun(kind)),
            left => format!("the {}", puzzle.roster().counted(left, piece)),
        }
    }

    /// One of them: `the rook`, or `a rook` if there are several.
    pub(super) fn a(&self, kind: usize) -> String {
        match self.position.left[kind] {
            1 => self.the(kind),
            _ => self.board.puzzle.roster().one(self.board.kinds[kind].0),
        }
    }
}

fn by_kind<const WORDS: usize>(
    choices: impl IntoIterator<Item = Choice>,
) -> BTreeMap<usize, BitSet<WORDS>> {
    let mut kinds = BTreeMap::new();
    for Choice { kind, spot } in choices {
        kinds.entry(kind).or_insert(BitSet::EMPTY).insert(spot);
    }
    kinds
}
