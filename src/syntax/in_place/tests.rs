//! What `export` writes reads back, and no edit of another program's file makes a reader fail.

use fastrand::Rng;
use proptest::prelude::*;

use crate::import::code;
use crate::puzzle::{Kind, Puzzle, arbitrary};
use crate::render::{self, Manifest};
use crate::syntax::invariants::{AmongRegions, assert_sound};
use crate::syntax::testing::{Sample, only_entry, read, seed_factor, source};
use crate::syntax::{self, Entry, Foreign};

/// A manifest has `size` for a blank board, and no `fen`.
fn shown(entry: &Entry) -> serde_json::Value {
    let mut shown = render::json(entry, None);
    let object = shown.as_object_mut().unwrap();
    object.retain(|key, _| !matches!(key.as_str(), "size" | "fen"));
    shown
}

fn assert_reads_back(entry: &Entry) {
    let object = render::json(entry, None);
    let from_json = only_entry("a.jsonl", &object.to_string());
    assert_eq!(render::json(&from_json, None), object);
    let table = Manifest::default().table(&object);
    let from_toml = only_entry("a.toml", &table);
    assert_eq!(shown(&from_toml), shown(entry), "{table}");
    for copy in [from_json, from_toml] {
        assert_eq!(copy.puzzle.shape(), entry.puzzle.shape(), "{table}");
    }
}

#[test]
fn any_puzzle_reads_back_from_its_export() {
    let of_kind = |kind| prop_oneof![arbitrary::fixed(kind, 5, 4), arbitrary::open(kind)];
    let puzzles = prop_oneof![
        of_kind(Kind::NonAttacking),
        of_kind(Kind::Light),
        of_kind(Kind::Dominating),
        arbitrary::regions(6, 1),
        arbitrary::regions(9, 2),
    ];
    arbitrary::for_all(400, puzzles, |puzzle| {
        // The strategy's own men have a name that no legend can read.
        let file = render::board_file(&puzzle)
            .replacen("random", "(1,5) + R2", 1)
            .replace("random", "(2,5)");
        assert_reads_back(&only_entry("a.board", &file));
    });
}

#[test]
fn any_file_reads_back_from_its_export_with_its_claims() {
    for seed in 0..300 {
        let items = read(&Sample::random(&mut Rng::with_seed(seed)).source());
        assert_reads_back(items[0].entry().unwrap());
    }
}

#[test]
fn an_address_reads_back_unless_a_region_is_in_parts() {
    let connected = "url: https://puzz.link/p?starbattle/8/8/2/820db9ib2uh000po0r0k6k50";
    let address = |puzzle: &Puzzle| code::address(puzzle.marks(), 2);
    assert_eq!(
        address(&only_entry("a.board", connected).puzzle).as_deref(),
        connected.strip_prefix("url: ")
    );
    assert_eq!(address(&only_entry("a.board", "2x1.ABBA").puzzle), None);
}

#[test]
fn any_small_edit_of_any_form_gives_a_puzzle_or_a_diagnostic() {
    let insertions: Vec<_> = "\n|\n\n|\r|\t| |,|;|[|]|(|)|{|}|\"|'|\\|\\u|\\ud83d|:|/|/*|#|0|1|1.|é|⬜|\u{FE0F}|x|.|99999999999999999999".split('|').chain(["|", ""]).collect();
    let forms = include_str!("../../../tests/forms.txt");
    let rng = &mut Rng::with_seed(0);
    for case in forms.split("\n=== ").skip(1) {
        let (head, sample) = case.split_once('\n').unwrap();
        for _ in 0..20 * seed_factor() {
            let mut text = sample.replace('→', "\t").replace('␍', "\r");
            for _ in 0..rng.usize(1..4) {
                let start = text.floor_char_boundary(rng.usize(..=text.len()));
                let end = text.floor_char_boundary(start + rng.choice([0, 1, 1, 4, 30]).unwrap());
                text.replace_range(start..end, rng.choice(&insertions).unwrap());
            }
            let source = source(head.split(' ').next().unwrap(), text);
            let reading = std::panic::catch_unwind(|| {
                assert_sound(&read(&source));
                let among_regions = syntax::read(&source, Foreign::Refuse, &AmongRegions);
                assert_sound(&Vec::from_iter(among_regions));
            });
            assert!(reading.is_ok(), "{head}\n{}", source.text());
        }
    }
}
