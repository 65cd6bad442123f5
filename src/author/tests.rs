//! `fmt` and `bless` on random puzzles, in every layout and encoding.

use std::sync::Arc;

use fastrand::Rng;

use super::bless::Scribe;
use super::edit::{Listing, Rewrite};
use super::fmt;
use crate::diagnostic::Source;
use crate::load::with_edits;
use crate::syntax::testing::Sample;
use crate::syntax::{Format, Item, decode};

fn samples() -> impl Iterator<Item = Sample> {
    (0..1500).map(|seed| Sample::random(&mut Rng::with_seed(seed)))
}

fn saved(rewrite: &Rewrite) -> Arc<Source> {
    decode(rewrite.new.path(), rewrite.bytes().unwrap()).unwrap()
}

fn formatted(source: &Arc<Source>) -> Arc<Source> {
    let corpus = with_edits(source, Vec::new());
    let rewrites = fmt::lay_out(&Listing::of(&corpus, &corpus.files[0]).unwrap());
    let rewrites = rewrites.unwrap_or_else(|| panic!("fmt gave up on\n{}", source.text()));
    saved(&rewrites[0])
}

#[track_caller]
fn assert_means(sample: &Sample, source: &Arc<Source>, count: Option<u64>) {
    let corpus = with_edits(source, Vec::new());
    let entry = corpus.items().cloned().find_map(Item::into_entry).unwrap();
    let claims = entry.claims.clone();
    assert_eq!(entry.puzzle, sample.puzzle, "\n{}", source.text());
    assert_eq!(claims.count.map(|count| count.value), count.map(Into::into));
    assert_eq!(
        claims.solution.map(|solution| solution.value),
        sample.solution
    );
    assert!(sample.name.is_none_or(|name| name == entry.name));
    assert_eq!(source.line_end(), sample.source().line_end());
    // Windows-1252 with nothing but ASCII left in it is UTF-8 too.
    assert!(source.encoding() == sample.encoding || source.text().is_ascii());
}

#[test]
fn formatting_keeps_the_meaning_and_the_remarks_and_is_done_at_once() {
    for sample in samples() {
        let once = formatted(&sample.source());
        assert_means(&sample, &once, sample.count);
        assert_eq!(formatted(&once).text(), once.text(), "\n{}", sample.text);
        for remark in [
            "// count: 0",
            "# count = 0",
            "# the only one",
            "Here is one to try:",
            "```",
        ] {
            let times = |text: &str| text.matches(remark).count();
            assert_eq!(times(once.text()), times(&sample.text), "\n{}", sample.text);
        }
        let squeezed = |line: &str| line.split_whitespace().collect::<String>();
        let lines: Vec<_> = once
            .lines()
            .map(|line| squeezed(&once.text()[line]))
            .collect();
        let board: Vec<_> = crate::render::drawing(&sample.puzzle)
            .iter()
            .map(|row| squeezed(row))
            .collect();
        assert!(
            lines.windows(board.len()).any(|window| window == board),
            "\n{}",
            once.text()
        );
    }
}

#[test]
fn blessing_changes_the_count_and_no_other_byte() {
    const COUNT: u64 = 987_654;
    for sample in samples() {
        let corpus = with_edits(&sample.source(), Vec::new());
        let listing = Listing::of(&corpus, &corpus.files[0]).unwrap();
        let scribe = Scribe::new(&listing);
        let entry = listing.entries().next().unwrap();
        let facts = super::bless::Facts {
            count: Some(COUNT.into()),
            placed: None,
        };
        let mut blessings = vec![scribe.blessing(0, &entry, facts).unwrap()];
        let (rewrites, refused) = scribe.rewrites(&mut blessings);
        assert!(refused.is_empty(), "\n{}", sample.text);
        let blessed = saved(&rewrites[0]);
        assert_means(&sample, &blessed, Some(COUNT));

        let (before, after) = blessed.text().split_once(&COUNT.to_string()).unwrap();
        let undone = match sample.count {
            Some(count) => format!("{before}{count}{after}"),
            None => {
                let key = if sample.format == Format::Manifest {
                    "count = "
                } else {
                    "count: "
                };
                let before = before
                    .strip_suffix(key)
                    .unwrap()
                    .trim_end_matches([' ', '\t']);
                before.strip_suffix(blessed.line_end()).unwrap().to_owned() + after
            }
        };
        assert_eq!(undone, sample.text);
    }
}
