//! Counts solutions up to symmetry.

use std::iter::successors;

use num_bigint::BigUint;

use crate::chess::{Size, Square, Symmetry};
use crate::solve::Stop;

/// The number of classes among `count` solutions. By Burnside's lemma it is the mean, over the puzzle's
/// `symmetries`, of the solutions that each leaves unchanged. `count_fixed` is asked for those, but not
/// for the identity, nor for a symmetry that must fix as many as an earlier one.
pub(crate) fn classes<E>(
    count: BigUint,
    symmetries: &[Symmetry],
    count_fixed: &mut dyn FnMut(Symmetry) -> Result<BigUint, E>,
) -> Result<BigUint, E> {
    if count == BigUint::ZERO {
        return Ok(count);
    }
    let mut known = vec![(Symmetry::Identity, count)];
    let mut total = BigUint::ZERO;
    for &symmetry in symmetries {
        let twin = known
            .iter()
            .find(|&&(other, _)| fix_equally_many(symmetry, other, symmetries));
        let fixed = match twin {
            Some((_, fixed)) => fixed.clone(),
            None => count_fixed(symmetry)?,
        };
        total += &fixed;
        known.push((symmetry, fixed));
    }
    Ok(total / symmetries.len())
}

/// Like [`classes`], but `None` as soon as `count_fixed` gives that.
pub(crate) fn try_classes(
    count: BigUint,
    symmetries: &[Symmetry],
    count_fixed: &mut dyn FnMut(Symmetry) -> Result<Option<BigUint>, Stop>,
) -> Result<Option<BigUint>, Stop> {
    let mut or_give_up = |symmetry| count_fixed(symmetry)?.ok_or(None);
    match classes(count, symmetries, &mut or_give_up) {
        Ok(classes) => Ok(Some(classes)),
        Err(None) => Ok(None),
        Err(Some(stop)) => Err(stop),
    }
}

/// The squares that `symmetry` takes `start` to, again and again, beginning with `start`.
pub(crate) fn orbit(
    symmetry: Symmetry,
    start: Square,
    size: Size,
) -> impl Iterator<Item = Square> + Clone {
    successors(Some(start), move |&square| {
        Some(symmetry.apply(square, size)).filter(|&image| image != start)
    })
}

/// Whether the two are inverse, or a quarter turn of the puzzle makes the one into the other.
fn fix_equally_many(one: Symmetry, other: Symmetry, symmetries: &[Symmetry]) -> bool {
    use Symmetry::{AntiTranspose, Clockwise, Flip, Mirror, Transpose};
    let pair = |twins: [Symmetry; 2]| twins.contains(&one) && twins.contains(&other);
    let are_turned = pair([Mirror, Flip]) || pair([Transpose, AntiTranspose]);
    one.inverse() == other || (are_turned && symmetries.contains(&Clockwise))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_squares_of_a_board_fall_into_the_known_classes() {
        let size = Size::new(5, 5).unwrap();
        let mut asked = 0;
        let classes = classes(25u8.into(), &Symmetry::ALL, &mut |symmetry| {
            asked += 1;
            let fixed = size.squares().filter(|&at| symmetry.apply(at, size) == at);
            Ok::<_, ()>(fixed.count().into())
        });
        assert_eq!((classes, asked), (Ok(6u8.into()), 4));
    }
}
