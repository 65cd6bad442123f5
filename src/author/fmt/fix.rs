//! `fmt --fix`: the upgrade of files that 0.1.2 read under a guess.

use crate::author::edit::{Listing, Rewrite, Splice, value};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::{self, Corpus};
use crate::syntax::Entry;

/// 0.1.2 took a mistyped line for a remark only if it was meant for one of these keys. It refused any
/// other, such as `count 92`, and to make a comment of that would drop a claim.
const ONCE_REMARKS: [&str; 6] = ["legend", "surface", "independent", "placed", "stars", "url"];

/// The first fix of a doubt, if that is how 0.1.2 read the file.
fn settlement(doubt: &Diagnostic) -> Option<&[Splice]> {
    let written = &doubt.place.source.text()[doubt.place.range()];
    let word = written
        .split(|sign: char| !sign.is_alphabetic())
        .find(|word| !word.is_empty());
    let was_a_remark = |word: &str| ONCE_REMARKS.contains(&word.to_lowercase().as_str());
    let was_read = doubt.code != Code::MistypedKey || word.is_some_and(was_a_remark);
    let fix = doubt.fixes.first().filter(|_| doubt.is_doubt && was_read)?;
    Some(&fix.splices)
}

/// What stays as it is, however the keys come to say so.
fn gist(entry: &Entry) -> impl PartialEq {
    let (puzzle, claims) = (&entry.puzzle, &entry.claims);
    let men = (puzzle.marks(), puzzle.army().men(), puzzle.open());
    let claims = (
        value(&claims.placed),
        value(&claims.solution),
        value(&claims.lit),
    );
    (
        &entry.name,
        puzzle.kind(),
        men,
        puzzle.stated_rules(),
        claims,
    )
}

/// What `--fix` makes of a corpus.
#[derive(Default)]
pub(crate) struct Upgrade {
    pub(crate) rewrites: Vec<Rewrite>,
    /// The errors that only an author can mend.
    pub(crate) errors: Vec<Diagnostic>,
    /// How many files keep some, apart from those that are read in place.
    pub(crate) undone: usize,
}

/// Settles each doubt as 0.1.2 read it, and changes nothing else.
pub(crate) fn settle(corpus: &Corpus) -> Upgrade {
    let (mut upgrade, mut all) = (Upgrade::default(), Vec::new());
    for file in corpus.files.iter().filter(|file| file.has_errors) {
        let found = file
            .items
            .iter()
            .flat_map(|item| item.diagnostics().to_vec());
        let mut errors = Vec::from_iter(found.filter(Diagnostic::is_error));
        let splices = Vec::from_iter(errors.iter().filter_map(settlement).flatten().cloned());
        let is_same = |_, before: &_, after: &_| gist(before) == gist(after);
        let is_safe = match Listing::with_doubts(corpus, file) {
            Some(listing) => listing
                .spoilt_by(&Rewrite::all(&splices), is_same)
                .is_empty(),
            // A `chesspuz.toml` lists no puzzle. Its doubts are only of spelling.
            None => load::is_defaults_file(file.source.path()),
        };
        if is_safe {
            all.extend(splices);
            errors.retain(|error| settlement(error).is_none());
        }
        upgrade.undone += usize::from(!errors.is_empty() && !file.is_in_place);
        upgrade.errors.extend(errors);
    }
    upgrade.rewrites = Rewrite::all(&all);
    upgrade
}
