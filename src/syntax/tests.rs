//! Seeded properties of the readers.

use std::cell::Cell;

use fastrand::Rng;

use super::testing::{Doubts, Sample, read, seed_factor, source};
use super::{Format, Item, decode, invariants};
use crate::diagnostic::Code;
use crate::puzzle::{Kind, Mark};

/// Tries `fault` on each seed, and shows the shortest files for which it has something to say.
#[track_caller]
fn for_seeds(seeds: u64, fault: impl Fn(&mut Rng) -> Option<String>) {
    let found = (0..seeds * seed_factor()).filter_map(|seed| fault(&mut Rng::with_seed(seed)));
    let mut found: Vec<_> = found
        .map(|fault| fault.replace("\r\n", "\n").replace('\r', "\n"))
        .collect();
    found.sort_by_key(String::len);
    let shown = found[..found.len().min(5)].join("\n======\n");
    assert!(found.is_empty(), "{} seeds fail:\n{shown}", found.len());
}

fn only_item(sample: &Sample) -> Item {
    let mut items = read(&sample.source());
    assert_eq!(items.len(), 1, "{}", sample.text);
    items.remove(0)
}

fn says_the_same(item: &Item, sample: &Sample) -> bool {
    let Some(entry) = item.entry() else {
        return false;
    };
    let count = entry.claims.count.as_ref().map(|count| count.value.clone());
    let solution = entry.claims.solution.as_ref();
    entry.puzzle == sample.puzzle
        && sample.name.is_none_or(|name| name == entry.name)
        && count == sample.count.map(Into::into)
        && solution.map(|solution| &solution.value) == sample.solution.as_ref()
        && entry.warnings.is_empty()
}

fn fault(sample: &Sample, item: &Item) -> String {
    let reading = match item.entry() {
        Some(entry) => format!("misread as {:?}: {}", entry.name, entry.puzzle.size()),
        None => item.diagnostics()[0].message.clone(),
    };
    format!("{}\n{reading}", sample.text)
}

#[test]
fn any_puzzle_in_any_layout_and_encoding_reads_back() {
    for_seeds(3000, |rng| {
        let sample = Sample::random(rng);
        assert_eq!(sample.source().encoding(), sample.encoding);
        let item = only_item(&sample);
        (!says_the_same(&item, &sample)).then(|| fault(&sample, &item))
    });
}

#[test]
fn a_doubtful_drawing_is_read_rightly_or_refused() {
    let (read, refused) = (Cell::new(0), Cell::new(0));
    for_seeds(3000, |rng| {
        let sample = Sample::with_doubts(rng, Doubts::LeftOpen);
        let item = only_item(&sample);
        let is_read = item.entry().is_some();
        let tally = if is_read { &read } else { &refused };
        tally.update(|sum| sum + 1);
        (is_read && !says_the_same(&item, &sample)).then(|| fault(&sample, &item))
    });
    assert!(
        read.get() > 4 * refused.get(),
        "{refused:?} are refused, and {read:?} read"
    );
}

#[test]
fn each_square_leads_back_to_its_mark() {
    for_seeds(1000, |rng| {
        let sample = Sample::random(rng);
        let item = only_item(&sample);
        let entry = item.entry().expect("a settled drawing is read");
        let marks = entry.puzzle.marks();
        let is_astray = marks.iter().any(|(square, mark)| {
            let written = &sample.text[entry.place_of(square).unwrap().range()];
            match mark {
                Mark::Target => written != "#",
                Mark::Hole => !written.eq_ignore_ascii_case("x"),
                Mark::Man(man) => {
                    super::pieces::man(written).is_none_or(|drawn| drawn.piece != man.piece)
                }
                _ => false,
            }
        });
        is_astray.then_some(sample.text)
    });
}

#[test]
fn a_mistyped_square_is_reported_on_its_line() {
    for_seeds(3000, |rng| {
        let sample = Sample::with_doubts(rng, Doubts::LeftOpen);
        let item = only_item(&sample);
        let entry = item.entry()?;
        let size = entry.puzzle.size();
        // A lone mark, mistyped, is a title like any other.
        if size.width() < 3 || size.height() < 2 {
            return None;
        }
        let place = entry.place_of(size.square(rng.usize(..size.area())))?;
        let slips = ["?", "%", ":", "+", "=", "–", "o", "S", "0"];
        let slip = slips[rng.usize(
            ..match entry.puzzle.kind() {
                Kind::Regions => 6,
                Kind::Custom => 8,
                _ => slips.len(),
            },
        )];
        let mut text = sample.text.clone();
        text.replace_range(place.range(), slip);
        let source = source(sample.file_name(), text);
        let item = read(&source).remove(0);
        let line = place.line();
        let faults = item.diagnostics().iter();
        let mut placed = faults.filter(|fault| fault.place.span.is_some());
        // Of two rows that differ, either may be the wrong one.
        let is_reported = item.entry().is_none()
            && (size.height() == 2 || placed.any(|fault| fault.line() == line));
        let text = source.text().into();
        (!is_reported).then(|| fault(&Sample { text, ..sample }, &item))
    });
}

#[test]
fn any_small_edit_gives_a_puzzle_or_a_diagnostic() {
    let insertions: Vec<_> = "\n|\r|\t| |\0|\u{1B}|\u{A0}|\u{FE0F}|♞|é|…|│|+|-|.|#|*|x|K|b|0|9|:|=|'|\"|\\|[|]|{|//|```|99999999999999999999"
        .split('|')
        .chain(["|"])
        .collect();
    let refusals = Cell::new(0);
    for_seeds(500, |rng| {
        let sample = Sample::random(rng);
        for _ in 0..10 {
            let mut text = sample.text.clone();
            let start = text.floor_char_boundary(rng.usize(..text.len()));
            let end = text.floor_char_boundary(start + rng.choice([0, 1, 1, 3, 20])?);
            let repeated = &sample.text[start..end].repeat(2);
            let insertion = rng.choice(&insertions)?;
            text.replace_range(
                start..end,
                rng.choice(["", repeated, insertion, insertion])?,
            );
            let mut bytes = super::encode(&text, sample.encoding).unwrap_or(text.into());
            if rng.u8(..8) == 0 {
                *rng.choice(bytes.iter_mut())? = rng.u8(..);
            }
            match decode(sample.file_name(), bytes) {
                Ok(source) => {
                    let items = read(&source);
                    invariants::assert_sound(&items);
                    refusals.update(|sum| sum + usize::from(items[0].entry().is_none()));
                }
                Err(fault) => assert_eq!(fault.code, Code::BadEncoding),
            }
        }
        None
    });
    assert!(refusals.get() > 1000, "the edits are too mild");
}

#[test]
fn a_file_with_no_extension_is_known_by_its_text() {
    for_seeds(500, |rng| {
        let sample = Sample::random(rng);
        let source = source("sample", &sample.text);
        (Format::of(&source) != sample.format).then_some(sample.text)
    });
}
