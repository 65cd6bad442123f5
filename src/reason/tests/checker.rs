//! Confirms a step by brute force, from nothing but the steps before it and the squares that it names.
//!
//! Only the units within `because` have to be filled, and only the targets in it have to be lit. So a step
//! that is merely true of the solution does not pass.

use crate::chess::Square;
use crate::puzzle::{Light, Placed, Puzzle, Regions};
use crate::reason::{Grade, Step, Technique};

/// The squares of a rank, a file or a region.
type Unit = Vec<Square>;

fn units(board: &Regions, square: Square) -> [Unit; 3] {
    let sharing = |key: &dyn Fn(Square) -> usize| {
        let squares = board.size().squares();
        squares.filter(|&other| key(other) == key(square)).collect()
    };
    [
        sharing(&|square| square.rank.into()),
        sharing(&|square| square.file.into()),
        sharing(&|square| board.region(square).index()),
    ]
}

/// What the steps so far have settled.
#[derive(Clone, Default)]
pub(super) struct Facts {
    pub(super) men: Vec<Placed>,
    pub(super) excluded: Vec<Placed>,
}

impl Facts {
    pub(super) fn learn(&mut self, step: &Step) {
        self.men.extend(&step.place);
        self.excluded.extend(&step.exclude);
    }

    fn with(&self, men: &[Placed]) -> Self {
        let mut facts = self.clone();
        facts.men.extend(men);
        facts
    }

    fn without(&self, man: Placed) -> Self {
        let mut facts = self.clone();
        facts.excluded.push(man);
        facts
    }

    fn is_open(&self, man: Placed) -> bool {
        !self.excluded.contains(&man) && self.men.iter().all(|other| other.square != man.square)
    }
}

/// Whether `step` follows from `facts`. One that settles nothing claims to be a dead end.
pub(super) fn follows(puzzle: &Puzzle, facts: &Facts, step: &Step) -> bool {
    if let [supposition, consequences @ ..] = &step.chain[..] {
        return chain_holds(puzzle, facts, step, supposition, consequences);
    }
    let everywhere: Vec<_> = puzzle.size().squares().collect();
    let because = match step.technique {
        Technique::GUESS => &everywhere,
        _ => &step.because,
    };
    let holds = |can_finish: &dyn Fn(&Facts) -> bool| match (&step.place[..], &step.exclude[..]) {
        ([], []) => !can_finish(facts),
        (place, exclude) => {
            let placed = facts.with(place);
            place
                .iter()
                .all(|&man| facts.is_open(man) && !can_finish(&facts.without(man)))
                && exclude
                    .iter()
                    .all(|&man| placed.is_open(man) && !can_finish(&placed.with(&[man])))
        }
    };
    match (puzzle.as_regions(), puzzle.as_light()) {
        (Some(board), _) => {
            let units = units_within(board, facts, because);
            let fills = |units: &[Unit]| holds(&|facts| can_fill(board, facts, units));
            match step.grade() {
                Grade::Easy => fills(&[]) || units.chunks(1).any(fills),
                _ => fills(&units),
            }
        }
        (_, Some(board)) => {
            let lights = |targets: &[Square]| holds(&|facts| can_light(board, facts, targets));
            match step.grade() {
                Grade::Easy if facts.men.len() + 1 < board.pieces().len() => {
                    lights(&[]) || because.chunks(1).any(lights)
                }
                _ => lights(because),
            }
        }
        _ => false,
    }
}

fn chain_holds(
    puzzle: &Puzzle,
    facts: &Facts,
    step: &Step,
    supposition: &Step,
    consequences: &[Step],
) -> bool {
    let mut facts = facts.with(&supposition.place);
    let shadow = Step {
        place: Vec::new(),
        ..supposition.clone()
    };
    let is_dead_end = |step: &Step| step.place.is_empty() && step.exclude.is_empty();
    let mut links = std::iter::once(&shadow)
        .filter(|shadow| !is_dead_end(shadow))
        .chain(consequences);
    step.place.is_empty()
        && step.exclude == supposition.place
        && consequences.last().is_some_and(is_dead_end)
        && links.all(|link| {
            let is_sound = link.grade() < Grade::Hard && follows(puzzle, &facts, link);
            facts.learn(link);
            is_sound
        })
}

fn open_in(board: &Regions, facts: &Facts, unit: &Unit) -> Vec<Placed> {
    let squares = unit.iter().copied();
    let men = squares.map(|square| Placed::new(board.army().pieces()[0], square));
    men.filter(|&man| facts.is_open(man)).collect()
}

fn units_within(board: &Regions, facts: &Facts, squares: &[Square]) -> Vec<Unit> {
    let mut units: Vec<_> = board
        .size()
        .squares()
        .flat_map(|square| self::units(board, square))
        .collect();
    units.sort();
    units.dedup();
    units.retain(|unit| {
        open_in(board, facts, unit)
            .iter()
            .all(|man| squares.contains(&man.square))
    });
    units
}

/// Whether `units` can get all their men, with none touching and no unit of the board overfull.
fn can_fill(board: &Regions, facts: &Facts, units: &[Unit]) -> bool {
    let squares = || facts.men.iter().map(|man| man.square);
    let men_in = |unit: &Unit| squares().filter(|&square| unit.contains(&square)).count();
    let breaks_a_rule = |square: Square| {
        squares().any(|other| other.touches(square))
            || self::units(board, square)
                .iter()
                .any(|unit| men_in(unit) > board.stars())
    };
    if squares().next_back().is_some_and(breaks_a_rule) {
        return false;
    }
    let Some(unit) = units.iter().find(|unit| men_in(unit) < board.stars()) else {
        return true;
    };
    let mut facts = facts.clone();
    open_in(board, &facts, unit).into_iter().any(|man| {
        facts.excluded.push(man);
        can_fill(board, &facts.with(&[man]), units)
    })
}

/// Whether the other men can be placed so that those of `squares` that are targets are lit.
fn can_light(board: &Light, facts: &Facts, squares: &[Square]) -> bool {
    let mut left = board.pieces().to_vec();
    for man in &facts.men {
        match left.iter().position(|&piece| piece == man.piece) {
            Some(index) => left.swap_remove(index),
            None => return false,
        };
    }
    let Some(&piece) = left.first() else {
        return board
            .dark_targets(&facts.men)
            .all(|dark| !squares.contains(&dark));
    };
    let men = board
        .targets()
        .iter()
        .map(|&square| Placed::new(piece, square));
    men.filter(|&man| facts.is_open(man))
        .any(|man| can_light(board, &facts.with(&[man]), squares))
}
