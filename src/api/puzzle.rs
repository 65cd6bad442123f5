//! A puzzle as the library hands it out.

use std::path::Path;
use std::sync::Arc;

use super::{Builder, Count, Error, Options, Solutions};
use crate::check::{Outcome, Timing};
use crate::chess::{Piece, Surface};
use crate::load::{self, Corpus};
use crate::puzzle::{Kind, Solution};
use crate::solve::{Budget, Part, Solver};
use crate::syntax::{Entry, Item};

/// A valid puzzle with its claims. Clones are cheap.
///
/// ```
/// use chesspuz::{Options, Puzzle, Status};
///
/// let puzzle = &Puzzle::parse("queens: 6\ncount: 5\n")?[0];
/// assert_eq!(puzzle.count(&Options::new())?, 4);
/// assert_eq!(puzzle.check(&Options::new()).status(), Status::Failed);
/// # Ok::<(), chesspuz::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle(pub(super) Arc<Entry>);

impl Puzzle {
    /// The puzzles of the text of a board file or a manifest. No file is read.
    pub fn parse(text: &str) -> Result<Vec<Self>, Error> {
        Self::all_of(load::alone("<text>", text.to_owned()))
    }

    /// The puzzles of a board file or a manifest, with the defaults of its folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Vec<Self>, Error> {
        Self::all_of(load::file(path.as_ref()).map_err(Error::not_found)?)
    }

    /// Starts a puzzle on a board of `(width, height)`.
    pub fn builder(kind: Kind, size: (usize, usize)) -> Builder {
        Builder::new(kind, size)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its family.
    pub fn kind(&self) -> Kind {
        self.0.puzzle.kind()
    }

    /// The sentences that it states beyond the rules of its kind.
    pub fn rules(&self) -> Vec<String> {
        let puzzle = &self.0.puzzle;
        (puzzle
            .stated_rules()
            .iter()
            .map(|&rule| puzzle.sentence(rule)))
        .collect()
    }

    /// Its width and height.
    pub fn size(&self) -> (usize, usize) {
        let size = self.0.puzzle.size();
        (size.width(), size.height())
    }

    /// Which of its edges are joined.
    pub fn surface(&self) -> Surface {
        self.0.puzzle.geometry().surface()
    }

    /// The capital that stands for `piece` in this puzzle, whose `legend` may have chosen it.
    pub fn letter_of(&self, piece: Piece) -> char {
        self.0.puzzle.roster().letter(piece)
    }

    /// The name of `piece`, or for a man that the `legend` defines, his definition: `rook + camel`.
    pub fn name_of(&self, piece: Piece) -> &str {
        self.0.puzzle.roster().name(piece)
    }

    /// How many of the open man a solution of `most` or `fewest` has. `None` if there is no solution.
    ///
    /// ```
    /// let puzzle = &chesspuz::Puzzle::parse("size: 4\npieces: most kings\n")?[0];
    /// assert_eq!(puzzle.placed(&chesspuz::Options::new())?, Some(4));
    /// # Ok::<(), chesspuz::Error>(())
    /// ```
    pub fn placed(&self, options: &Options) -> Result<Option<usize>, Error> {
        if self.0.puzzle.extreme().is_none() {
            let message = "`placed` needs `most` or `fewest` among the pieces";
            return Err(Error::bad_setup(message.to_owned()));
        }
        (self.solver().placed(&self.budget(options))).map_err(Error::stopped)
    }

    /// The number of solutions.
    pub fn count(&self, options: &Options) -> Result<Count, Error> {
        let count = self.solver().count(Part::WHOLE, &self.budget(options));
        count.map(Count).map_err(Error::stopped)
    }

    /// The number of solutions, counting as one those that a symmetry of the puzzle relates.
    pub fn fundamental(&self, options: &Options) -> Result<Count, Error> {
        let count = self.solver().fundamental(&self.budget(options));
        count.map(Count).map_err(Error::stopped)
    }

    /// One solution, whichever is found soonest: the same on every run.
    pub fn solve(&self, options: &Options) -> Result<Option<Solution>, Error> {
        let found = self.solver().first(1, &self.budget(options));
        Ok(found.map_err(Error::stopped)?.pop())
    }

    /// Every solution, found as it is asked for, in the order of `chesspuz solve --all`.
    pub fn solutions(&self, options: &Options) -> Solutions {
        Solutions::new(self.clone(), options.clone())
    }

    /// Proves its claims.
    pub fn check(&self, options: &Options) -> Outcome {
        options.checker().check_alone(&self.0)
    }

    pub(super) fn solver(&self) -> Solver<'_> {
        Solver::auto(&self.0.puzzle)
    }

    pub(super) fn budget(&self, options: &Options) -> Budget {
        options
            .resources()
            .budget(options.timing(Timing::PATIENT).limit(&self.0))
    }

    fn all_of(corpus: Corpus) -> Result<Vec<Self>, Error> {
        let invalid = corpus.items().filter(|item| item.entry().is_none());
        let diagnostics = Vec::from_iter(invalid.flat_map(Item::diagnostics).cloned());
        match diagnostics.is_empty() {
            true => Ok(corpus.items().filter_map(Item::opened).map(Self).collect()),
            false => Err(Error::Invalid { diagnostics }),
        }
    }
}
