//! The public library. All of it is promised for good, so it is small and wraps the inner types.

mod builder;
mod count;
mod error;
mod options;
mod puzzle;
mod solutions;

use std::path::Path;

pub use builder::Builder;
pub use count::Count;
pub use error::Error;
pub use options::Options;
pub use puzzle::Puzzle;
pub use solutions::{Queens, Solutions};

use crate::check::{Report, snapshot};
use crate::chess::Piece;
use crate::load;
use crate::puzzle::Kind;

/// The number of ways to place `pieces` on a board of `(width, height)` so that none attacks another.
///
/// ```
/// use chesspuz::Piece::*;
/// assert_eq!(chesspuz::count((4, 3), &[King, Rook, Bishop, Knight, Knight])?.to_string(), "8");
/// # Ok::<(), chesspuz::Error>(())
/// ```
pub fn count(size: (usize, usize), pieces: &[Piece]) -> Result<Count, Error> {
    let puzzle = Puzzle::builder(Kind::USUAL, size).pieces(pieces).build()?;
    puzzle.count(&Options::new())
}

/// The solutions for `n` queens in lexicographic order, each as the ranks of files a, b and so on.
///
/// ```
/// assert_eq!(chesspuz::queens(8)?.next(), Some(vec![1, 5, 8, 6, 3, 7, 2, 4]));
/// assert_eq!(chesspuz::queens(6)?.count(), 4);
/// # Ok::<(), chesspuz::Error>(())
/// ```
pub fn queens(n: usize) -> Result<Queens, Error> {
    builder::checked_size((n, n)).map_err(Error::bad_setup)?;
    let puzzle = Puzzle::builder(Kind::USUAL, (n, n))
        .pieces(&vec![Piece::Queen; n])
        .build()?;
    Ok(Queens(puzzle.solutions(&Options::new())))
}

/// Proves every claim of every puzzle at `path`, a file or a folder, and holds each to its snapshot, as
/// `chesspuz check` does.
///
/// An invalid puzzle is a finding of the report, not an error.
///
/// ```
/// let report = chesspuz::check("puzzles/kata", &chesspuz::Options::new())?;
/// assert!(report.strict().passed());
/// # Ok::<(), chesspuz::Error>(())
/// ```
pub fn check(path: impl AsRef<Path>, options: &Options) -> Result<Report, Error> {
    let (checker, paths) = (options.checker(), &[path.as_ref().to_owned()]);
    let corpus = load::corpus(paths, &[], checker.resources.jobs).map_err(Error::not_found)?;
    let items = Vec::from_iter(corpus.items());
    let scope = snapshot::Scope {
        paths,
        takes: &|_, _| true,
    };
    Ok(snapshot::check(checker, &corpus, &items, &scope))
}
