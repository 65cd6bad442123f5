//! Puts a finding about a Chess Light board into words.

use super::board::{Choice, Survey};
use super::rules::{Finding, Outcome, Rule};
use crate::chess::{Colour, Man, Piece, Square};
use crate::diagnostic::{counted, series};
use crate::puzzle::{Light, Placed};
use crate::reason::words::{agreeing, capitalised};
use crate::reason::{Step, Technique};
use crate::solve::common::BitSet;

/// An outcome, and the position that it is about. It has no bit sets, so it is compiled only once.
struct Wording<'a> {
    puzzle: &'a Light,
    /// The square of each spot.
    squares: &'a [Square],
    kinds: &'a [Piece],
    /// For each kind, how many are still to be placed, and where one may stand.
    left: &'a [usize],
    open: Vec<Vec<Square>>,
    dark: Vec<Square>,
    outcome: &'a Outcome,
}

/// A technique, a sentence with neither capital nor full stop, and the targets that it rests on.
type Argument = (Technique, String, Vec<Square>);

/// `a rook`, or `an amazon`.
pub(super) fn one(puzzle: &Light, piece: Piece) -> String {
    let noun = puzzle.army().roster().noun(piece);
    match noun.starts_with(['a', 'e', 'i', 'o']) {
        true => format!("an {noun}"),
        false => format!("a {noun}"),
    }
}

impl<const WORDS: usize> Survey<'_, WORDS> {
    pub(super) fn step(&self, Finding { rule, outcome }: &Finding) -> Step {
        let board = self.board;
        let squares = |spots: BitSet<WORDS>| spots.iter().map(|spot| board.squares[spot]).collect();
        let wording = Wording {
            puzzle: board.puzzle,
            squares: &board.squares,
            kinds: &board.kinds,
            left: &self.position.left,
            open: self.position.open.iter().copied().map(squares).collect(),
            dark: squares(self.dark),
            outcome,
        };
        wording.step(match *rule {
            Rule::Man => (Technique::Man, wording.verdict(), Vec::new()),
            Rule::LastSquares(kind) => wording.last_squares(kind),
            Rule::Target(target) => {
                let lamps = Vec::from_iter(self.lamps_on(target).map(|lamp| (lamp.man, lamp.spot)));
                wording.target(target, &lamps, &Vec::from_iter(self.lighters(target)))
            }
            Rule::LastMan => {
                let mut spoilt = BitSet::EMPTY;
                for candidate in &self.candidates {
                    if self.dark.without(&candidate.lights).is_empty() {
                        spoilt |= self.dark_after(candidate.choice);
                    }
                }
                let sentence = wording.last_man(!spoilt.is_empty());
                (Technique::LastMan, sentence, squares(self.dark | spoilt))
            }
            Rule::Count(kind) => {
                wording.count(kind, &self.best(self.dark), self.share(kind, self.dark))
            }
            Rule::Apart => match self.apart() {
                Some((apart, _)) => wording.apart(squares(apart.targets), &apart.men),
                None => (Technique::Apart, wording.verdict(), squares(self.dark)),
            },
            Rule::Leftover(kind) if self.is_down_to_a_pair() => wording.pair(kind),
            Rule::Leftover(kind) => wording.leftover(kind),
        })
    }
}

impl Wording<'_> {
    fn step(&self, (technique, sentence, because): Argument) -> Step {
        let man = |at: &Choice| Placed::new(self.kinds[at.kind], self.squares[at.spot]);
        let mut step = Step::new(technique, capitalised(&sentence) + ".");
        step.because = because;
        match self.outcome {
            Outcome::Place(choice) => step.place.push(man(choice)),
            Outcome::Exclude(choices) => step.exclude.extend(choices.iter().map(man)),
            Outcome::DeadEnd => {}
        }
        step
    }

    fn last_squares(&self, kind: usize) -> Argument {
        let (open, men) = (&self.open[kind], self.the(kind));
        let (list, are) = (series(open, "and"), agreeing(open.len(), "is", "are"));
        let sentence = match self.outcome {
            _ if open.is_empty() => format!("no square is left for {men}"),
            Outcome::DeadEnd => format!("{men} cannot all fit on {list}"),
            _ => format!("only {list} {are} left for {men}, {}", self.conclusion()),
        };
        (Technique::LastSquares, sentence, open.clone())
    }

    /// `lamps` are the men on the board that may light `target`, each with his spot.
    fn target(&self, target: usize, lamps: &[(Man, usize)], lighters: &[Choice]) -> Argument {
        let square = self.squares[target];
        let lamps = lamps.iter().map(|&(man, spot)| {
            let colour = match man.colour {
                Colour::White => "",
                Colour::Black => "black ",
            };
            let noun = self.puzzle.army().roster().noun(man.piece);
            format!("the {colour}{noun} on {}", self.squares[spot])
        });
        let lighters = (self.by_kind(lighters))
            .map(|(kind, squares)| format!("{} on {}", self.a(kind), series(squares, "or")));
        let ways = Vec::from_iter(lamps.chain(lighters)).join(", or ");
        let sentence = match self.outcome {
            Outcome::DeadEnd => format!("nothing can light {square}"),
            Outcome::Place(_) => format!("only {ways} can light {square}, so it goes there"),
            Outcome::Exclude(_) => format!("only {ways} can light {square}, {}", self.conclusion()),
        };
        (Technique::Target, sentence, vec![square])
    }

    /// He `may_spoil` if he could reach every dark target, and still leave some target dark.
    fn last_man(&self, may_spoil: bool) -> String {
        let dark = series(&self.dark, "and");
        let task = match may_spoil {
            _ if self.dark.is_empty() => "leave every target lit".to_owned(),
            false => format!("light {dark}"),
            true => format!("light {dark}, stay switched on and leave the other targets lit"),
        };
        format!("the last man must {task}, {}", self.conclusion())
    }

    /// `best` has the most dark targets that a man of each kind can light.
    fn count(&self, kind: usize, best: &[usize], share: usize) -> Argument {
        let each = (0..self.kinds.len()).filter_map(|other| {
            let is_own = other == kind;
            let article = match (is_own, self.left[other] - usize::from(is_own)) {
                (_, 0) => return None,
                (true, 1) => "the other",
                (true, _) => "each other",
                (false, 1) => "the",
                (false, _) => "each",
            };
            let noun = self.noun(other);
            Some(format!("{} for {article} {noun}", best[other]))
        });
        let any = match self.left[kind] {
            1 => self.the(kind),
            _ => format!("any {}", self.noun(kind)),
        };
        let sentence = format!(
            "of {}, the other men can light at most {} ({}). {} must light at least {share}, {}",
            counted(self.dark.len(), "dark target"),
            self.dark.len() - share,
            series(each, "and"),
            capitalised(&any),
            self.conclusion()
        );
        (Technique::Count, sentence, self.dark.clone())
    }

    /// `men` has the number of each kind that could light one of the `targets`.
    fn apart(&self, targets: Vec<Square>, men: &[usize]) -> Argument {
        let kinds = (0..men.len()).filter(|&kind| men[kind] > 0);
        let men = series(kinds.map(|kind| self.the(kind)), "and");
        let conclusion = match self.outcome {
            Outcome::DeadEnd => "That is too few".to_owned(),
            _ => format!("Each must light one, {}", self.conclusion()),
        };
        let list = series(&targets, "and");
        let sentence =
            format!("no man can light two of {list}, and only {men} can light any. {conclusion}");
        (Technique::Apart, sentence, targets)
    }

    fn pair(&self, kind: usize) -> Argument {
        let (man, conclusion) = (self.a(kind), self.conclusion());
        let sentence =
            format!("the other man must be able to light all that {man} leaves dark, {conclusion}");
        (Technique::Pair, sentence, self.dark.clone())
    }

    fn leftover(&self, kind: usize) -> Argument {
        let (man, conclusion) = (self.a(kind), self.conclusion());
        let sentence = format!(
            "try {man} on each square. It must leave no more dark targets than the other men, each at \
             their best, can light, {conclusion}"
        );
        (Technique::Leftover, sentence, self.dark.clone())
    }

    /// The end of a sentence that has said what a man must do.
    fn conclusion(&self) -> String {
        match self.outcome {
            Outcome::DeadEnd => format!("but {}", self.verdict()),
            _ => format!("so {}", self.verdict()),
        }
    }

    fn verdict(&self) -> String {
        let narrowing = |(kind, closed): (usize, Vec<Square>)| {
            let (men, mut kept) = (self.the(kind), self.open[kind].clone());
            kept.retain(|square| closed.binary_search(square).is_err());
            match kept.len() {
                0 => format!("{men} can stand nowhere"),
                few if few < closed.len() => format!("{men} must stand on {}", series(kept, "or")),
                _ => format!("{men} cannot stand on {}", series(closed, "or")),
            }
        };
        match self.outcome {
            Outcome::Place(at) => format!("{} goes on {}", self.a(at.kind), self.squares[at.spot]),
            Outcome::Exclude(all) => Vec::from_iter(self.by_kind(all).map(narrowing)).join("; "),
            Outcome::DeadEnd => "no square will do".to_owned(),
        }
    }

    /// Each kind among `choices` with its squares. Both are sorted, as the rules give their choices.
    fn by_kind(&self, choices: &[Choice]) -> impl Iterator<Item = (usize, Vec<Square>)> {
        let square = |choice: &Choice| self.squares[choice.spot];
        let kinds = choices.chunk_by(|one, other| one.kind == other.kind);
        kinds.map(move |alike| (alike[0].kind, alike.iter().map(square).collect()))
    }

    fn noun(&self, kind: usize) -> String {
        self.puzzle.army().roster().noun(self.kinds[kind])
    }

    /// The men of `kind` that are still to be placed: `the rook`, or `the 2 rooks`.
    fn the(&self, kind: usize) -> String {
        let (army, piece) = (self.puzzle.army(), self.kinds[kind]);
        let alike = army.pieces().iter().filter(|&&other| other == piece);
        match self.left[kind] {
            1 if alike.count() == 1 => format!("the {}", self.noun(kind)),
            1 => format!("the last {}", self.noun(kind)),
            left => format!("the {}", army.roster().counted(left, piece)),
        }
    }

    /// One of them: `the rook`, or `a rook` if there are several.
    fn a(&self, kind: usize) -> String {
        match self.left[kind] {
            1 => self.the(kind),
            _ => one(self.puzzle, self.kinds[kind]),
        }
    }
}
