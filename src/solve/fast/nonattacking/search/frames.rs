//! Counts men of one kind who ride ranks and files, such as queens, on a plain flat board: each shape
//! once, wherever it stands.
//!
//! A solution slid across the board is still a solution. So only those are counted that touch all four
//! sides of a box in the corner, and each is multiplied by the places that the board has for that box.
//! A side holds exactly one man. The men on the sides are the *frame*, of which one is tried from
//! each class under the box's symmetries; the search then fills it in.
//!
//! ```text
//! . . Q . . .     top
//! Q . . . . .     left
//! . . . . . Q     right
//! . . . Q . .     bottom
//! ```

use num_bigint::BigUint;

use super::{Opening, Search, Worker};
use crate::chess::Symmetry;
use crate::solve::common::bits;
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::tuning::{Shortcut, peace_search::FEWEST_FRAMED_MEN};
use crate::solve::{Budget, Meter, Part, Stop, schedule};

pub(super) fn suit(board: &Board) -> bool {
    let [squad] = &board.squads[..] else {
        return false;
    };
    Shortcut::Frames.is_on()
        && squad.men >= FEWEST_FRAMED_MEN
        && board.is_plain
        && board.geometry.is_flat()
        && squad.rides_along((1, 0))
        && Symmetry::ALL
            .into_iter()
            .all(|symmetry| squad.movement.is_kept_by(symmetry))
}

/// About the share of the solutions that touch a given file and a given rank.
pub(super) fn share_of_work(board: &Board) -> f64 {
    (board.men().pow(2) as f64 / board.size.area() as f64).min(1.0)
}

/// A box, by its last column and its last row. Rows run the long way, as the sites do.
#[derive(Clone, Copy)]
struct Bounds {
    right: usize,
    bottom: usize,
}

/// A box with the columns of the men on its top and its bottom.
#[derive(Clone, Copy)]
struct Task {
    bounds: Bounds,
    columns: [usize; 2],
}

impl Bounds {
    /// The images of a frame, given as the columns on top and bottom and the rows on left and right.
    fn images(self, [top, bottom, left, right]: [usize; 4]) -> [[usize; 4]; 4] {
        let (across, down) = (|column| self.right - column, |row| self.bottom - row);
        [
            [top, bottom, left, right],
            [across(top), across(bottom), right, left],
            [bottom, top, down(left), down(right)],
            [across(bottom), across(top), down(right), down(left)],
        ]
    }

    /// The size of the frame's class, if it is the least of them. A square box can be transposed too.
    fn class(self, frame @ [top, bottom, left, right]: [usize; 4]) -> Option<u128> {
        let turned = if self.right == self.bottom {
            [left, right, top, bottom]
        } else {
            frame
        };
        let images = [frame, turned].map(|frame| self.images(frame));
        let images = images.as_flattened();
        let same = images.iter().filter(|&&image| image == frame).count();
        images
            .iter()
            .all(|&image| frame <= image)
            .then(|| 8 / same as u128)
    }

    fn tasks(self) -> impl Iterator<Item = Task> {
        let columns = (0..=self.right / 2)
            .flat_map(move |top| (top + 1..=self.right - top).map(move |bottom| [top, bottom]));
        columns.map(move |columns| Task {
            bounds: self,
            columns,
        })
    }

    /// The places for this box, either way round, on a board with these sides.
    fn places(self, long: usize, short: usize) -> usize {
        let fits =
            |across: usize, down: usize| long.saturating_sub(across) * short.saturating_sub(down);
        let turned = if self.right == self.bottom {
            0
        } else {
            fits(self.bottom, self.right)
        };
        fits(self.right, self.bottom) + turned
    }
}

pub(super) fn count(search: &Search<'_>, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
    let (size, men) = (search.board.size, search.turns.len());
    let long = size.width().max(size.height());
    let short = size.width().min(size.height());
    let boxes = (men - 1..short)
        .flat_map(|bottom| (bottom..long).map(move |right| Bounds { right, bottom }));
    let tasks: usize = boxes
        .clone()
        .map(|bounds| (bounds.right + 1).pow(2) / 4)
        .sum();
    let expected = (tasks as u64).div_ceil(part.parts()) as usize;
    let tasks = part.select(boxes.rev().flat_map(Bounds::tasks));
    schedule::sum_with(
        tasks,
        expected,
        budget,
        || Worker::new(search, budget),
        |worker, task, meter| {
            Ok(BigUint::from(fill(worker, task, long, meter)?) * task.bounds.places(long, short))
        },
    )
}

/// The solutions of all the frames of `task` and their images, where rows have `long` sites.
fn fill(
    worker: &mut Worker<'_>,
    task: Task,
    long: usize,
    meter: &mut Meter<'_>,
) -> Result<u128, Stop> {
    let search = worker.search;
    let Task {
        bounds,
        columns: [top, bottom],
    } = task;
    let mut empty = bits::empty(search.sites.squares.len());
    for row in 0..=bounds.bottom {
        (0..=bounds.right).for_each(|column| bits::insert(&mut empty, row * long + column));
    }
    meter.tick(bounds.right * bounds.bottom / 8)?;
    let empty = Opening::new(empty, 0);
    let [mut one, mut two, mut three, mut four] = std::array::from_fn(|_| empty.clone());
    let ends = [top, bounds.bottom * long + bottom];
    // Whether a man can stand on `site`. One in a corner is there already, and serves two sides.
    let extend = |from: &Opening, site: usize, to: &mut Opening| {
        let is_new = bits::contains(&from.legal, site);
        let may_stand = is_new || (from.depth >= 2 && ends.contains(&site));
        if may_stand {
            to.legal.copy_from_slice(&from.legal);
            to.depth = from.depth + usize::from(is_new);
            search.strike(&mut to.legal, 0, site);
        }
        may_stand
    };
    if !(extend(&empty, ends[0], &mut one) && extend(&one, ends[1], &mut two)) {
        return Ok(0);
    }
    let mut total = 0;
    for left in 0..=bounds.bottom {
        if !extend(&two, left * long, &mut three) {
            continue;
        }
        for right in 0..=bounds.bottom {
            meter.tick(search.strike_ticks())?;
            if let Some(class) = bounds.class([top, bottom, left, right])
                && extend(&three, right * long + bounds.right, &mut four)
            {
                total += class * worker.count(&four, meter)?;
            }
        }
    }
    Ok(total)
}
