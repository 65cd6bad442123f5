//! One step of the search on many boards at once, for each instruction set.
//!
//! Each lane takes a board and puts a queen on the lowest untried rank of its next file. The board goes
//! back on its pile if it has more ranks to try, and the new board goes on the next pile if it may have
//! a solution. Both moves compress the chosen lanes together, so no branch depends on any one board.
//!
//! A new board is dropped if one of the next few files has no safe square. An empty rank that no file
//! after the next can use must be filled by the next, and two such ranks drop the board too.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use std::sync::OnceLock;

use super::pile::{Columns, MOST_LANES, Pile};

/// Looking further drops too few more boards to pay for itself.
pub(super) const MOST_FILES_AHEAD: usize = 5;

/// What a step needs to know besides the boards.
pub(super) struct Step<'a> {
    /// How many boards to take from the top of the pile, at most.
    pub(super) batch: usize,
    /// The free ranks of the files after the one being filled: from one to [`MOST_FILES_AHEAD`].
    pub(super) ahead: &'a [u32],
    /// The ranks that are free on any file after those.
    pub(super) beyond: u32,
}

/// A step compiled for instructions that this CPU has.
#[derive(Clone, Copy)]
pub(super) struct Kernel {
    name: &'static str,
    step: fn(&Step<'_>, &mut Pile, &mut Pile),
}

impl Kernel {
    /// The fastest that `CHESSPUZ_SIMD` allows.
    pub(super) fn chosen() -> Self {
        static CHOSEN: OnceLock<Kernel> = OnceLock::new();
        *CHOSEN.get_or_init(|| Self::capped_at(&std::env::var("CHESSPUZ_SIMD").unwrap_or_default()))
    }

    /// Fastest first.
    pub(super) fn supported() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vector = [avx512::detect(), avx2::detect()];
        #[cfg(not(target_arch = "x86_64"))]
        let vector: [Option<Self>; 0] = [];
        vector.into_iter().flatten().chain([portable::KERNEL])
    }

    /// A name that is none of the kernels' caps nothing.
    fn capped_at(cap: &str) -> Self {
        const NAMES: [&str; 3] = ["avx512", "avx2", "portable"];
        let first = NAMES
            .iter()
            .position(|name| name.eq_ignore_ascii_case(cap.trim()));
        let allowed = &NAMES[first.unwrap_or(0)..];
        Self::supported()
            .find(|kernel| allowed.contains(&kernel.name))
            .unwrap_or(portable::KERNEL)
    }

    /// Extends a batch of `parents` onto `children`, which must have room for as many.
    pub(super) fn step(self, step: &Step<'_>, parents: &mut Pile, children: &mut Pile) {
        (self.step)(step, parents, children);
    }
}

/// A vector of sets of ranks.
trait Lanes: Copy {
    const COUNT: usize;
    /// A set of lanes.
    type Mask: Copy;

    fn splat(value: u32) -> Self;
    fn load(from: &[u32]) -> Self;
    /// Writes the lanes of `mask` side by side, and anything at all in the rest of a vector's width.
    fn compress(self, mask: Self::Mask, to: &mut [u32]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn less_one(self) -> Self;
    fn up(self) -> Self;
    fn down(self) -> Self;
    /// Keeps only the ranks of `required`, in the lanes where it has any.
    fn narrowed_to(self, required: Self) -> Self;
    fn nonzero(self) -> Self::Mask;
    fn zero(self) -> Self::Mask;
    fn both(one: Self::Mask, other: Self::Mask) -> Self::Mask;
    fn count(mask: Self::Mask) -> usize;
}

/// A vector of the boards of a [`Pile`].
#[derive(Clone, Copy)]
struct Boards<L> {
    empty: L,
    rising: L,
    falling: L,
    untried: L,
}

// Everything below is inlined into a kernel's entry point, which is what enables its instructions.
impl<L: Lanes> Boards<L> {
    #[inline(always)]
    fn load(columns: &Columns<'_>, at: usize) -> Self {
        Self {
            empty: L::load(&columns.empty[at..]),
            rising: L::load(&columns.rising[at..]),
            falling: L::load(&columns.falling[at..]),
            untried: L::load(&columns.untried[at..]),
        }
    }

    #[inline(always)]
    fn push(self, mask: L::Mask, columns: &mut Columns<'_>, len: &mut usize) {
        self.empty.compress(mask, &mut columns.empty[*len..]);
        self.rising.compress(mask, &mut columns.rising[*len..]);
        self.falling.compress(mask, &mut columns.falling[*len..]);
        self.untried.compress(mask, &mut columns.untried[*len..]);
        *len += L::count(mask);
    }

    /// The boards with `queen` on their next file, and those of them that may have a solution.
    #[inline(always)]
    fn extended<const AHEAD: usize>(
        self,
        queen: L,
        ahead: &[L; AHEAD],
        beyond: L,
    ) -> (Self, L::Mask) {
        let empty = self.empty.without(queen);
        let (rising, falling) = (self.rising.or(queen).up(), self.falling.or(queen).down());
        let mut alive = queen.nonzero();
        let mut stranded = empty.without(beyond);
        let (mut later_rising, mut later_falling) = (rising, falling);
        for &free in &ahead[1..] {
            (later_rising, later_falling) = (later_rising.up(), later_falling.down());
            let safe = empty.and(free).without(later_rising.or(later_falling));
            alive = L::both(alive, safe.nonzero());
            stranded = stranded.without(safe);
        }
        let untried = empty
            .and(ahead[0])
            .without(rising.or(falling))
            .narrowed_to(stranded);
        alive = L::both(alive, stranded.and(stranded.less_one()).zero());
        (
            Self {
                empty,
                rising,
                falling,
                untried,
            },
            L::both(alive, untried.nonzero()),
        )
    }
}

#[inline(always)]
fn step_with<L: Lanes>(step: &Step<'_>, parents: &mut Pile, children: &mut Pile) {
    match step.ahead.len() {
        1 => unrolled::<L, 1>(step, parents, children),
        2 => unrolled::<L, 2>(step, parents, children),
        3 => unrolled::<L, 3>(step, parents, children),
        4 => unrolled::<L, 4>(step, parents, children),
        _ => unrolled::<L, MOST_FILES_AHEAD>(step, parents, children),
    }
}

#[inline(always)]
fn unrolled<L: Lanes, const AHEAD: usize>(
    step: &Step<'_>,
    parents: &mut Pile,
    children: &mut Pile,
) {
    let beyond = L::splat(step.beyond);
    let mut ahead = [beyond; AHEAD];
    for (lanes, &free) in ahead.iter_mut().zip(step.ahead) {
        *lanes = L::splat(free);
    }
    let (end, mut born) = (parents.len, children.len);
    let mut at = end.saturating_sub(step.batch);
    let mut kept = at;
    let (mut from, mut to) = (parents.columns(), children.columns());
    // Lanes past the last board have nothing to try, so they go on neither pile.
    from.untried[end..end + MOST_LANES].fill(0);
    while at < end {
        let boards = Boards::<L>::load(&from, at);
        let untried = boards.untried.and(boards.untried.less_one());
        Boards { untried, ..boards }.push(untried.nonzero(), &mut from, &mut kept);
        let (extended, alive) = boards.extended(boards.untried.without(untried), &ahead, beyond);
        extended.push(alive, &mut to, &mut born);
        at += L::COUNT;
    }
    (parents.len, children.len) = (kept, born);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_rules_out_only_the_faster_kernels() {
        let supported: Vec<_> = Kernel::supported().map(|kernel| kernel.name).collect();
        for &name in &supported {
            assert_eq!(Kernel::capped_at(name).name, name);
        }
        assert_eq!(Kernel::capped_at("Portable").name, "portable");
        assert_eq!(Kernel::capped_at("avx512").name, supported[0]);
        assert_eq!(Kernel::capped_at("").name, supported[0]);
    }
}
