//! Literals that stand for a function of others. Asking twice for one function gives one literal.

use super::{Formula, Literal, Literals};
use crate::puzzle::rules::Amount;
use crate::solve::{Meter, Stop};

impl Formula {
    pub(in crate::solve) fn any_of(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
    ) -> Literal {
        let mut inputs = Literals::from_iter(literals);
        inputs.retain(|literal| *literal != Literal::FALSE);
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => return Literal::FALSE,
            [only] | [.., only @ Literal::TRUE] => return only,
            _ => {}
        }
        if let Some(&gate) = self.gates.get(&inputs) {
            return gate;
        }
        let gate = self.variable();
        (self.exclusions).extend(inputs.iter().map(|&input| [input, !gate]));
        self.gates.insert(inputs.clone(), gate);
        inputs.push(!gate);
        self.clause(&inputs);
        gate
    }

    pub(in crate::solve) fn all_of(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
    ) -> Literal {
        !self.any_of(literals.into_iter().map(|literal| !literal))
    }

    /// Whether so many of `literals` are true, or more: a sequential counter (Sinz, 2005), of the true ones
    /// or the false, whichever is shorter.
    pub(in crate::solve) fn reaches(
        &mut self,
        number: usize,
        literals: &[Literal],
        meter: &mut Meter<'_>,
    ) -> Result<Literal, Stop> {
        let Some(spare) = literals.len().checked_sub(number) else {
            return Ok(Literal::FALSE);
        };
        if number == 1 {
            return Ok(self.any_of(literals.iter().copied()));
        }
        if number > spare + 1 {
            let negations: Vec<_> = literals.iter().map(|&literal| !literal).collect();
            return Ok(!self.reaches(spare + 1, &negations, meter)?);
        }
        let mut at_least = vec![Literal::FALSE; number + 1];
        at_least[0] = Literal::TRUE;
        for &literal in literals {
            for count in (1..=number).rev() {
                let reached = self.all_of([at_least[count - 1], literal]);
                at_least[count] = self.any_of([at_least[count], reached]);
            }
            meter.tick(number)?;
            self.pay(meter)?;
        }
        Ok(at_least[number])
    }

    /// Whether the number of true `literals` is that `amount`.
    pub(super) fn amounts_to(
        &mut self,
        amount: Amount,
        literals: &[Literal],
        meter: &mut Meter<'_>,
    ) -> Result<Literal, Stop> {
        let has_enough = self.reaches(amount.least(), literals, meter)?;
        let has_too_many = self.reaches(amount.most().saturating_add(1), literals, meter)?;
        Ok(self.all_of([has_enough, !has_too_many]))
    }

    /// Where `condition` holds, the number of true `literals` is that `amount`.
    pub(super) fn require(
        &mut self,
        condition: Literal,
        amount: Amount,
        literals: &[Literal],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        if condition == Literal::TRUE {
            self.at_most(amount.most(), literals);
            self.at_least(amount.least(), literals);
        } else if amount == Amount::SOME {
            self.clause(&[literals, &[!condition]].concat());
        } else {
            let holds = self.amounts_to(amount, literals, meter)?;
            self.implies(condition, holds);
        }
        self.pay(meter)
    }
}
