//! Snapshots of how every file in puzzles/ is read, and of what `check` says of it and of each
//! fixture with a false or unproved claim.

use std::path::Path;

use crate::support::snapshot::{reading, record};
use crate::support::{chesspuz, files_under};

#[test]
fn every_puzzle_reads_and_checks_as_recorded() {
    let report = chesspuz("check puzzles --strict --format json").json(0);
    let puzzles = report["puzzles"].as_array().unwrap();
    assert!(puzzles.len() >= 150);
    let files = files_under("puzzles").into_iter();
    for path in files.filter(|path| !path.ends_with("chesspuz.snapshot")) {
        let mut text = String::new();
        for puzzle in puzzles
            .iter()
            .filter(|puzzle| Path::new(puzzle["path"].as_str().unwrap()) == path)
        {
            let name = shlex::try_quote(puzzle["name"].as_str().unwrap()).unwrap();
            let shown = chesspuz(&format!(
                "show {} --name {name} --format json",
                puzzle["path"]
            ))
            .json(0);
            text += &format!("{}check: {puzzle}\n\n", reading(&shown));
        }
        assert!(!text.is_empty(), "{} holds no puzzle", path.display());
        record(&path, &text);
    }
}

#[test]
fn the_corpus_is_formatted() {
    assert_eq!(chesspuz("fmt --check puzzles").code, 0);
}

#[test]
fn each_fixture_ends_as_its_folder_says() {
    for (folder, status, code) in [
        ("failed", "failed", 1),
        ("undecided", "undecided", 1),
        ("warned", "passed", 0),
    ] {
        for path in files_under(&format!("tests/fixtures/{folder}")) {
            let report = chesspuz(&format!("check {path:?} --format json")).json(code);
            for puzzle in report["puzzles"].as_array().unwrap() {
                assert_eq!(puzzle["status"], status, "{}", path.display());
            }
            let text = chesspuz(&format!("check {path:?}")).exits(code);
            assert_eq!(
                chesspuz(&format!("check {path:?} --jobs 1 --strict")).code,
                1
            );
            assert_eq!(chesspuz(&format!("check {path:?} --jobs 1")).stdout, text);
            record(&path, &text);
        }
    }
}
