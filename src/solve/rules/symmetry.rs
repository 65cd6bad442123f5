//! Visits one solution of each class under symmetry: the one that the search would meet first.
//!
//! The image of a solution takes the same branches as the solution for a while, and then goes left or
//! right of it. A state whose image goes left is dead (symmetry breaking during search: Gent and Smith, 2000).

use super::Bits;
use super::model::Model;
use super::search::{Branch, Side};
use super::state::{Dead, State};

/// For each symmetry, how many branches its image is known to share. `None` once it has gone right.
pub(super) type Agreement = [Option<u16>; 7];

#[inline(always)]
pub(super) fn enforce<B: Bits>(
    model: &Model<B>,
    path: &[(Branch<B>, Side)],
    state: &mut State<B>,
    agreement: &mut Agreement,
) -> Result<(), Dead> {
    for (images, agreed) in model.symmetries.iter().zip(agreement) {
        while let Some(depth) = *agreed
            && let Some(&(Branch { kind, squares }, side)) = path.get(usize::from(depth))
        {
            let image = B::of(squares.members().map(|square| images[square]));
            let options = state.may[kind] & image;
            let is_promised = |&(other, side): &(Branch<B>, Side)| {
                side == Side::Some && other.kind == kind && other.squares == image
            };
            *agreed = match side {
                Side::None => state.forbid(kind, image).map(|()| Some(depth + 1))?,
                Side::Some if !options.any() => None,
                Side::Some if (options & state.placed).any() => Some(depth + 1),
                Side::Some if image.without_first().any() && path.iter().any(is_promised) => {
                    Some(depth + 1)
                }
                Side::Some => break,
            };
        }
    }
    Ok(())
}
