//! A puzzle's formula as DIMACS CNF, so that a SAT solver or a model counter can confirm a result.

use std::fmt::Write;

use super::{Encoding, Formula, Literal};
use crate::puzzle::Puzzle;
use crate::solve::{Budget, Meter, Stop};

/// So many numbers keep a comment well under the 1,024 characters that drat-trim can read.
const SHOWN_PER_LINE: usize = 100;
/// A sign, seven digits and a space, with room for the ends of the lines and for growth.
const BYTES_PER_MENTION: usize = 16;

/// The comments that name the variables, the header and the clauses. An open man may come in any number.
pub(crate) fn dimacs(puzzle: &Puzzle, budget: &Budget) -> Result<String, Stop> {
    let meter = &mut budget.meter();
    let mut encoding = Encoding::new(puzzle, meter)?;
    encoding.formula.replace_counts_by_gates(meter)?;
    let formula = &encoding.formula;
    let _room = budget.reserve(BYTES_PER_MENTION * formula.mentions())?;

    let (mut text, mut shown) = (String::new(), Vec::new());
    for (man, here) in encoding.placements() {
        _ = writeln!(
            text,
            "c var {} {}",
            number(here),
            man.written(puzzle.roster())
        );
        shown.push(here);
    }
    let clauses = formula.facts.len() + formula.exclusions.len() + formula.clauses.len();
    _ = writeln!(text, "p cnf {} {clauses}", formula.variables());
    let mut line = |opening: &str, literals: &[Literal]| {
        text += opening;
        literals
            .iter()
            .for_each(|&it| _ = write!(text, "{} ", number(it)));
        text += "0\n";
        meter.tick(3 * literals.len())
    };
    (shown.chunks(SHOWN_PER_LINE)).try_for_each(|some| line("c p show ", some))?;
    formula
        .facts
        .iter()
        .try_for_each(|&fact| line("", &[fact]))?;
    (formula.exclusions.iter()).try_for_each(|&[one, other]| line("", &[!one, !other]))?;
    formula
        .clauses
        .iter()
        .try_for_each(|clause| line("", clause))?;
    Ok(text)
}

fn number(literal: Literal) -> i64 {
    let number = literal.variable() as i64 + 1;
    match literal == Literal::of(literal.variable()) {
        true => number,
        false => -number,
    }
}

impl Formula {
    /// Leaves only clauses, and at least one, of which none is empty: not every solver reads those.
    fn replace_counts_by_gates(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let counted = std::mem::take(&mut self.counted);
        for (literals, most) in counted.iter().zip(std::mem::take(&mut self.limits)) {
            let has_too_many = self.reaches(most as usize + 1, literals, meter)?;
            self.clause(&[!has_too_many]);
        }
        let truth = self.variable();
        self.facts.push(truth);
        self.facts.extend(self.is_contradictory.then_some(!truth));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Kind;
    use crate::puzzle::picture::{plain, puzzle};
    use crate::solve::testing::{budget, cramped};

    /// .ci/sat-test holds the models against the engines.
    #[test]
    fn the_placement_variables_come_first_and_are_named() {
        let cnf = dimacs(&puzzle(Kind::NonAttacking, ".x.", "KR"), &budget(1)).unwrap();
        let lines: Vec<_> = cnf.lines().collect();
        assert_eq!(
            lines[..4],
            ["c var 1 Ka1", "c var 2 Kc1", "c var 3 Ra1", "c var 4 Rc1"]
        );
        assert!(
            lines[4].starts_with("p cnf ") && lines[4].ends_with(&format!(" {}", lines.len() - 6))
        );
        assert_eq!(lines[5], "c p show 1 2 3 4 0");
    }

    #[test]
    fn every_comment_is_short() {
        let cnf = dimacs(&plain(Kind::NonAttacking, 40, 40, "KN"), &budget(1)).unwrap();
        let shown = cnf.lines().filter(|line| line.starts_with("c p show "));
        let numbers = shown.map(|line| line.split(' ').count() - 4);
        assert_eq!(numbers.sum::<usize>(), 3200);
        assert!((cnf.lines()).all(|line| !line.starts_with('c') || line.len() < 1000));
    }

    #[test]
    fn a_large_formula_meets_the_limits() {
        let large = plain(Kind::NonAttacking, 128, 128, "KQRBN");
        let brief = budget(1).with_allowance(1_000_000);
        assert_eq!(dimacs(&large, &brief), Err(Stop::Allowance));
        assert_eq!(dimacs(&large, &cramped(20 << 20)), Err(Stop::MemoryLimit));
    }
}
