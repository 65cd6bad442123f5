//! Puts a finding about a Chess Light board into words.

use super::board::Survey;
use super::rules::{Apart, Rule};
use crate::chess::{Colour, Square};
use crate::diagnostic::{counted, series};
use crate::puzzle::Placed;
use crate::reason::logic::{Argument, Finding, Outcome};
use crate::reason::words::{agreeing, capitalised};
use crate::reason::{Step, Technique};
use crate::solve::common::BitSet;

impl<const WORDS: usize> Survey<'_, WORDS> {
    pub(super) fn step(&self, Finding { rule, outcome }: &Finding<Rule>) -> Step {
        let (dark, so) = (self.squares(self.dark), self.conclusion(outcome));
        outcome.clone().step(match *rule {
            Rule::Man => (Technique::MAN, self.verdict(outcome), Vec::new()),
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
            Rule::Target(target) => {
                let (square, ways) = (self.board.squares[target], self.ways_to_light(target));
                let sentence = match outcome {
                    Outcome::DeadEnd => format!("nothing can light {square}"),
                    Outcome::Place(_) => {
                        format!("only {ways} can light {square}, so it goes there")
                    }
                    Outcome::Exclude(_) => format!("only {ways} can light {square}, {so}"),
                };
                (Technique::TARGET, sentence, vec![square])
            }
            Rule::LastMan => self.task_of_the_last_man(&so),
            Rule::Count(kind) => (Technique::COUNT, self.shares(kind) + &so, dark),
            Rule::Apart => match self.apart() {
                Some((apart, _)) => self.a_man_each(&apart, outcome),
                None => (Technique::APART, self.verdict(outcome), dark),
            },
            Rule::Leftover(kind) if self.is_down_to_a_pair() => {
                let man = self.a(kind);
                let sentence =
                    format!("the other man must be able to light all that {man} leaves dark, {so}");
                (Technique::PAIR, sentence, dark)
            }
            Rule::Leftover(kind) => {
                let sentence = format!(
                    "try {} on each square. It must leave no more dark targets than the other men, \
                     each at their best, can light, {so}",
                    self.a(kind)
                );
                (Technique::LEFTOVER, sentence, dark)
            }
        })
    }

    fn ways_to_light(&self, target: usize) -> String {
        let lamps = self.lamps_on(target).map(|lamp| {
            let colour = match lamp.man.colour {
                Colour::White => "",
                Colour::Black => "black ",
            };
            let noun = self.board.puzzle.roster().noun(lamp.man.piece);
            format!("the {colour}{noun} on {}", self.board.squares[lamp.spot])
        });
        let lighters = Vec::from_iter(self.lighters(target).map(|at| self.board.man(at)));
        let lighters = (self.by_kind(&lighters))
            .map(|(kind, squares)| format!("{} on {}", self.a(kind), series(squares, "or")));
        Vec::from_iter(lamps.chain(lighters)).join(", or ")
    }

    fn task_of_the_last_man(&self, conclusion: &str) -> Argument {
        // What he might leave dark, though he reached every target that is dark now.
        let mut spoilt = BitSet::EMPTY;
        for candidate in &self.candidates {
            if self.dark.without(&candidate.lights).is_empty() {
                spoilt |= self.dark_after(candidate.choice);
            }
        }
        let dark = series(self.squares(self.dark), "and");
        let task = match spoilt.is_empty() {
            _ if self.dark.is_empty() => "leave every target lit".to_owned(),
            true => format!("light {dark}"),
            false => format!("light {dark}, stay switched on and leave the other targets lit"),
        };
        let sentence = format!("the last man must {task}, {conclusion}");
        (
            Technique::LAST_MAN,
            sentence,
            self.squares(self.dark | spoilt),
        )
    }

    fn shares(&self, kind: usize) -> String {
        let (best, left) = (self.best(self.dark), &self.position.left);
        let each = (0..left.len()).filter_map(|other| {
            let is_own = other == kind;
            let article = match (is_own, left[other] - usize::from(is_own)) {
                (_, 0) => return None,
                (true, 1) => "the other",
                (true, _) => "each other",
                (false, 1) => "the",
                (false, _) => "each",
            };
            let noun = self.noun(other);
            Some(format!("{} for {article} {noun}", best[other]))
        });
        let any = match left[kind] {
            1 => self.the(kind),
            _ => format!("any {}", self.noun(kind)),
        };
        let (dark, share) = (self.dark.len() as usize, self.share(kind, self.dark));
        format!(
            "of {}, the other men can light at most {} ({}). {} must light at least {share}, ",
            counted(dark, "dark target"),
            dark - share,
            series(each, "and"),
            capitalised(&any),
        )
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
        let clause = |(kind, squares): (usize, Vec<Square>)| {
            let (men, mut kept) = (self.the(kind), self.squares(self.position.open[kind]));
            kept.retain(|square| squares.binary_search(square).is_err());
            match (outcome, kept.len()) {
                (Outcome::Place(_), _) => format!("{} goes on {}", self.a(kind), squares[0]),
                (_, 0) => format!("{men} can stand nowhere"),
                (_, few) if few < squares.len() => {
                    format!("{men} must stand on {}", series(kept, "or"))
                }
                _ => format!("{men} cannot stand on {}", series(squares, "or")),
            }
        };
        match outcome {
            Outcome::Place(men) | Outcome::Exclude(men) => {
                Vec::from_iter(self.by_kind(men).map(clause)).join("; ")
            }
            Outcome::DeadEnd => "no square will do".to_owned(),
        }
    }

    fn squares(&self, spots: BitSet<WORDS>) -> Vec<Square> {
        spots.iter().map(|spot| self.board.squares[spot]).collect()
    }

    /// Each kind among `men` with its squares. Both are sorted, as the rules give their men.
    fn by_kind(&self, men: &[Placed]) -> impl Iterator<Item = (usize, Vec<Square>)> {
        let kinds = men.chunk_by(|one, other| one.piece == other.piece);
        kinds.filter_map(|alike| {
            let squares = alike.iter().map(|man| man.square);
            Some((self.board.choice(alike[0])?.kind, squares.collect()))
        })
    }

    fn noun(&self, kind: usize) -> String {
        self.board.puzzle.roster().noun(self.board.kinds[kind])
    }

    /// The men of `kind` that are still to be placed: `the rook`, or `the 2 rooks`.
    fn the(&self, kind: usize) -> String {
        let (puzzle, piece) = (self.board.puzzle, self.board.kinds[kind]);
        let alike = puzzle.pieces().iter().filter(|&&other| other == piece);
        match self.position.left[kind] {
            1 if alike.count() == 1 => format!("the {}", self.noun(kind)),
            1 => format!("the last {}", self.noun(kind)),
            left => format!("the {}", puzzle.roster().counted(left, piece)),
        }
    }

    /// One of them: `the rook`, or `a rook` if there are several.
    fn a(&self, kind: usize) -> String {
        match self.position.left[kind] {
            1 => self.the(kind),
            _ => self.board.puzzle.roster().one(self.board.kinds[kind]),
        }
    }
}
