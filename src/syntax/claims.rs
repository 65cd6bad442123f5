//! A puzzle's claims, and whether they can all hold.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::entry::{Claims, Located};
use super::faults::Faults;
use super::key::Key;
use super::placement;
use super::settings::{Settings, disagreement};
use super::value::Value;
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::puzzle::Puzzle;

/// No board has more symmetries than a square.
const MOST_SYMMETRIES: u32 = 8;

/// The claims that need no puzzle to be understood.
pub(super) fn stated(settings: &Settings) -> Claims {
    let second_count = settings.all(Key::Count).nth(1);
    Claims {
        count: settings.located(Key::Count, Value::try_as_count_ref),
        count_again: second_count.map(|setting| setting.place.clone()),
        fundamental: settings.located(Key::Fundamental, Value::try_as_count_ref),
        placed: settings.located(Key::Placed, Value::try_as_number_ref),
        unique: settings.flag(Key::Unique),
        solvable: settings.flag(Key::Solvable),
        ..Claims::default()
    }
}

/// Adds the stated solution, and reports claims that contradict each other.
pub(super) fn complete(
    claims: &mut Claims,
    settings: &Settings,
    puzzle: Option<&Puzzle>,
    faults: &mut Faults,
) {
    for setting in settings.all(Key::Solution) {
        let Value::Solution(text) = &setting.value else {
            continue;
        };
        let Some(value) = puzzle.and_then(|puzzle| faults.ok(placement::fit(text, puzzle))) else {
            continue;
        };
        let place = setting.place.clone();
        match &claims.solution {
            Some(earlier) if earlier.value != value => {
                let message = "a solution is given in two places, and they disagree";
                faults.push(disagreement(&place, &earlier.place, message));
            }
            Some(_) => {}
            None => claims.solution = Some(Located { value, place }),
        }
    }
    let stated = settings.get(Key::Solution).map(|setting| &setting.place);
    let solution = stated.or(claims.solution.as_ref().map(|drawn| &drawn.place));
    faults.extend(contradiction(claims, solution));
    faults.extend(puzzle.and_then(|puzzle| placed_fault(claims, puzzle)));
}

/// `placed` needs a most or a fewest to speak of, and a stated solution must have as many.
fn placed_fault(claims: &Claims, puzzle: &Puzzle) -> Option<Diagnostic> {
    let Located { value, place } = claims.placed.as_ref()?;
    let Some(open) = puzzle.extreme() else {
        let message =
            "`placed` is for a piece list with `most` or `fewest`, and this puzzle has neither";
        let fault = Diagnostic::error(Code::WrongKind, place.clone(), message);
        return Some(fault.with_help("remove the key, or write the pieces as in `most knights`"));
    };
    let solution = claims.solution.as_ref()?;
    let stated = open.number_in(solution.value.men());
    (stated != *value).then(|| {
        let stated = puzzle.counted_open(stated, open);
        let message = format!("this solution has {stated}, and `placed` claims {value}");
        cannot_both_hold(&solution.place, place, message)
    })
}

/// What one claim says about the number of solutions.
struct Bounds<'c> {
    place: &'c Place,
    least: BigUint,
    most: Option<BigUint>,
}

impl Bounds<'_> {
    fn excludes(&self, other: &Self) -> bool {
        self.most.as_ref().is_some_and(|most| *most < other.least)
    }

    fn describe(&self) -> String {
        let number = |number: &BigUint| match number.bits() {
            0..=128 => number.to_string(),
            _ => "very many".into(),
        };
        match &self.most {
            None => "at least one solution".into(),
            Some(most) if most.is_zero() => "no solution".into(),
            Some(most) if most.is_one() => "exactly one solution".into(),
            Some(most) if *most == self.least => format!("{} solutions", number(most)),
            Some(most) => format!("from {} to {} solutions", number(&self.least), number(most)),
        }
    }
}

/// Each claim confines the count to a range, and ranges that overlap in pairs have a point in common.
fn contradiction(claims: &Claims, solution: Option<&Place>) -> Option<Diagnostic> {
    let mut all = Vec::new();
    let mut add = |place, least, most| all.push(Bounds { place, least, most });
    if let Some(Located { value, place }) = &claims.count {
        add(place, value.clone(), Some(value.clone()));
    }
    if let Some(Located { value, place }) = &claims.fundamental {
        add(place, value.clone(), Some(value * MOST_SYMMETRIES));
    }
    if let Some(Located { value: true, place }) = &claims.unique {
        add(place, BigUint::one(), Some(BigUint::one()));
    }
    if let Some(Located { value, place }) = &claims.solvable {
        match value {
            true => add(place, BigUint::one(), None),
            false => add(place, BigUint::zero(), Some(BigUint::zero())),
        }
    }
    let placed = claims.placed.as_ref().map(|placed| &placed.place);
    for place in solution.into_iter().chain(placed) {
        add(place, BigUint::one(), None);
    }
    all.sort_by_key(|bounds| bounds.place.span);
    let (earlier, later) = all.iter().enumerate().find_map(|(index, later)| {
        let clashes = |earlier: &&Bounds| earlier.excludes(later) || later.excludes(earlier);
        Some((all[..index].iter().find(clashes)?, later))
    })?;
    let (this, other) = (later.describe(), earlier.describe());
    let message = format!("this claims {this}, and another claim {other}");
    Some(cannot_both_hold(later.place, earlier.place, message))
}

fn cannot_both_hold(here: &Place, there: &Place, message: String) -> Diagnostic {
    Diagnostic::error(Code::Contradiction, here.clone(), message)
        .with_also(there.clone(), "the other claim")
        .with_help("they cannot both hold: correct one, or remove it")
}
