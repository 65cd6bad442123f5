//! The faults of a placement, in words.

use crate::chess::{Geometry, Square, Surface};
use crate::puzzle::{Blocking, Fault, Placed, Position, Puzzle};

/// The most faults that are spelled out.
const MOST_REASONS: usize = 8;
/// The most men that are named for one square that is not reached.
const MOST_CAUSES: usize = 2;

/// Why `men` are no solution: nothing if they are one. A long list ends in a count of the rest.
pub(crate) fn reasons(puzzle: &Puzzle, men: &[Placed]) -> Vec<String> {
    let scene = std::cell::LazyCell::new(|| Sightlines::new(puzzle, men));
    at_most(puzzle.faults(men).into_iter(), |fault| {
        let plainly = fault.describe(puzzle, men);
        let Fault::Broken(breach) = fault else {
            return plainly;
        };
        let reason = match (breach.attack(), breach.unreached()) {
            (Some([attacker, victim]), _) => scene.attack(attacker, victim),
            (_, Some(square)) => match scene.why_unreached(square) {
                Some(why) => format!("{plainly}: {why}"),
                None => plainly,
            },
            _ => plainly,
        };
        match puzzle.stated_rules().contains(&breach.rule) {
            true => format!(
                "{reason}, against the rule `{}`",
                puzzle.sentence(breach.rule)
            ),
            false => reason,
        }
    })
}

/// The squares on which `men` go wrong.
pub(crate) fn culprits(puzzle: &Puzzle, men: &[Placed]) -> Vec<Square> {
    (puzzle.faults(men).into_iter())
        .flat_map(|fault| fault.squares())
        .collect()
}

/// The [`reasons`], and then each man that is switched off and that they do not account for.
pub(crate) fn account(puzzle: &Puzzle, men: &[Placed]) -> Vec<String> {
    let reasons = reasons(puzzle, men);
    let mut others = switched_off(puzzle, men);
    others.retain(|other| !reasons.iter().any(|reason| has_clause(reason, other)));
    [reasons, at_most(others.into_iter(), |other| other)].concat()
}

fn has_clause(sentence: &str, clause: &str) -> bool {
    sentence.split(", ").any(|part| part.ends_with(clause))
}

/// Which men are switched off, and by whom, when `men` stand on the board.
fn switched_off(puzzle: &Puzzle, men: &[Placed]) -> Vec<String> {
    let can_stand = |fault: &Fault| matches!(fault, Fault::Broken(_) | Fault::WrongNumber { .. });
    if !puzzle.faults(men).iter().all(can_stand) {
        return Vec::new();
    }
    let (scene, squares) = (Sightlines::new(puzzle, men), puzzle.size().squares());
    (squares.filter_map(|square| scene.switching_off(square))).collect()
}

/// Why each of the `wrong` squares of a lighting diagram should lose or gain its star.
pub(super) fn wrong_stars(puzzle: &Puzzle, wrong: &[Square]) -> Vec<String> {
    let scene = Sightlines::new(puzzle, &[]);
    at_most(wrong.iter().copied(), |square| {
        let mut shining = scene.position.shining().map(|(from, _)| from);
        match shining.find(|&from| scene.line(from, square) == Some(Line::Open)) {
            Some(from) => format!(
                "{square} has no star, but {} lights it",
                scene.thing_on(from)
            ),
            None => {
                let why = scene.why_unreached(square).unwrap_or_default();
                format!("{square} has a star, but is dark: {why}")
            }
        }
    })
}

/// Describes the first few items, and counts the rest.
fn at_most<T>(
    mut items: impl Iterator<Item = T>,
    describe: impl FnMut(T) -> String,
) -> Vec<String> {
    let mut lines: Vec<_> = items.by_ref().take(MOST_REASONS).map(describe).collect();
    let rest = items.count();
    lines.extend((rest > 0).then(|| format!("and {rest} more")));
    lines
}

/// The way from a man to a square that he would attack on a bare board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Open,
    /// By a man or a wall.
    BlockedOn(Square),
}

/// A position, and the lines that its men would have with nothing in their way.
struct Sightlines<'a> {
    puzzle: &'a Puzzle,
    position: Position<'a>,
    /// The board without its walls.
    bare: Geometry,
}

impl<'a> Sightlines<'a> {
    fn new(puzzle: &'a Puzzle, placed: &'a [Placed]) -> Self {
        Self {
            puzzle,
            position: Position::new(puzzle, placed),
            bare: Geometry::new(puzzle.size(), puzzle.geometry().surface(), &[]),
        }
    }

    /// An attack, with whether it is mutual, and whether it needs the joined edges.
    fn attack(&self, attacker: Square, victim: Square) -> String {
        let [one, other] = [attacker, victim].map(|square| self.thing_on(square));
        let geometry = self.puzzle.geometry();
        let plane = Geometry::new(
            geometry.size(),
            Surface::Plane,
            &Vec::from_iter(geometry.walls()),
        );
        let is_direct = (self.position.man_on(attacker)).is_some_and(|man| {
            plane.reaches(self.puzzle.army().movement(man).rides(), attacker, victim)
        });
        let way = match is_direct {
            true => String::new(),
            false => format!(" round the {}", geometry.surface()),
        };
        match self.position.attackers(attacker).contains(&victim) {
            true => format!("{one} and {other} attack each other{way}"),
            false => format!("{one} attacks {other}{way}"),
        }
    }

    /// That no man attacks a square goes without saying, unless it is light that the square lacks.
    fn why_unreached(&self, square: Square) -> Option<String> {
        let is_dark = self.puzzle.light_givers().is_some();
        let plainly = || match self.position.man_on(square) {
            Some(man) => {
                let man = self.puzzle.roster().one(man.piece);
                format!("no other man attacks it, and {man} does not light its own square")
            }
            None => "no man attacks it".to_owned(),
        };
        self.hindrances(square).or(is_dark.then(plainly))
    }

    /// What stops the nearest men that would attack `square` on a bare board, if there are any.
    fn hindrances(&self, square: Square) -> Option<String> {
        let squares = self.puzzle.size().squares();
        let lines = squares.filter_map(|from| Some((from, self.line(from, square)?)));
        let mut lines: Vec<_> = lines.collect();
        lines.sort_by_key(|(from, _)| {
            let files = from.file.abs_diff(square.file);
            files.max(from.rank.abs_diff(square.rank))
        });
        let cause = |&(from, line): &(Square, Line)| {
            let man = self.thing_on(from);
            match line {
                Line::BlockedOn(at) => format!("{} blocks the line of {man}", self.thing_on(at)),
                Line::Open => (self.switching_off(from))
                    .unwrap_or_else(|| format!("{man} gives no light, as `black-lights` is false")),
            }
        };
        let causes: Vec<_> = lines.iter().take(MOST_CAUSES).map(cause).collect();
        (!causes.is_empty()).then(|| causes.join(", and "))
    }

    /// The best way that the man on `from` has. Round a torus he may have several.
    fn line(&self, from: Square, to: Square) -> Option<Line> {
        let rides = self
            .puzzle
            .army()
            .movement(self.position.man_on(from)?)
            .rides();
        let can_block = self.puzzle.blocking() == Blocking::ByMen;
        let stops = |&at: &Square| {
            (can_block && self.position.man_on(at).is_some()) || self.puzzle.geometry().is_wall(at)
        };
        let rays = rides.iter().map(|&ride| self.bare.ray(from, ride));
        let aimed = rays.filter(|ray| ray.clone().any(|square| square == to));
        let blockers = aimed.map(|ray| ray.take_while(|&square| square != to).find(stops));
        blockers
            .map(|blocker| blocker.map_or(Line::Open, Line::BlockedOn))
            .min()
    }

    fn switching_off(&self, square: Square) -> Option<String> {
        let enemy = self
            .puzzle
            .light_givers()
            .and(self.position.switched_off_by(square))?;
        let (man, enemy) = (self.thing_on(square), self.thing_on(enemy));
        Some(format!("{man} is switched off by {enemy}"))
    }

    fn thing_on(&self, square: Square) -> String {
        match self.position.man_on(square) {
            Some(_) => self.puzzle.man_or_square(&self.position, square),
            None => format!("the wall on {square}"),
        }
    }
}
