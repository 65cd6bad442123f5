//! Snapshots of how each fixture is read, or of the whole diagnostic that refuses it.

use crate::support::snapshot::{reading, record};
use crate::support::{chesspuz, files_under};
use serde_json::Value;

fn puzzles(report: &Value) -> impl Iterator<Item = &Value> {
    report["puzzles"].as_array().into_iter().flatten()
}

#[test]
fn ordinary_files_are_read_as_they_were_meant() {
    for path in files_under("tests/fixtures/read") {
        let mut text = String::new();
        for puzzle in puzzles(&chesspuz(&format!("check {path:?} --format json")).json(0)) {
            let name = shlex::try_quote(puzzle["name"].as_str().unwrap()).unwrap();
            text +=
                &reading(&chesspuz(&format!("show {path:?} --name={name} --format json")).json(0));
            for warning in puzzle["diagnostics"].as_array().unwrap() {
                text += &format!("warning on line {}: {}\n", warning["line"], warning["code"]);
            }
            text += "\n";
        }
        record(&path, &text);
    }
}

#[test]
fn invalid_files_are_refused_with_a_reason() {
    for path in files_under("tests/fixtures/invalid") {
        let report = chesspuz(&format!("check {path:?} --format json")).json(1);
        assert!(
            puzzles(&report).all(|puzzle| puzzle["status"] == "invalid"),
            "{report:#}"
        );
        record(&path, &chesspuz(&format!("check {path:?}")).exits(1));
    }
}

#[test]
fn a_mistyped_key_says_why_a_puzzle_has_no_board() {
    let folder = crate::support::Folder::with(&[("a.board", "Size 2\n\npieces: K\n")]);
    let report = folder.run("check").exits(1);
    assert!(report.contains("error[mistyped-key]"), "{report}");
    assert!(!report.contains("error[no-board]"), "{report}");
}

/// What `show` makes of a manifest of one puzzle on a 4x4 board.
fn shown(keys: &str) -> String {
    let folder = crate::support::Folder::with(&[("a.toml", &format!("size = 4\n{keys}\n"))]);
    folder.run("show a.toml --format json").exits(0)
}

#[test]
fn an_array_or_a_table_says_what_its_text_would() {
    for (parts, text) in [
        ("pieces = { KQ = 2 }", "pieces = 'KKQQ'"),
        (
            "pieces = { 2K = 2, 'Q, R' = 1, N = -0 }",
            "pieces = 'KKKKQR'",
        ),
        ("pieces = ['K.', 'Q.']", "pieces = 'KQ'"),
        (
            "pieces = 'KK'\nsolution = ['a1.', 'c3.']",
            "pieces = 'KK'\nsolution = 'a1 c3'",
        ),
        (
            "pieces = 'S'\nlegend = { S = \"\\nrook +\\ncamel\", ',' = 'hole' }",
            "pieces = 'S'\nlegend = 'S = rook + camel, \",\" = hole'",
        ),
    ] {
        assert_eq!(shown(parts), shown(text), "{parts}");
    }
}

#[test]
fn no_string_passes_for_several_entries_of_its_table() {
    for keys in [
        "pieces = { 'K=1,Q' = 1 }",
        "pieces = { 'most Q' = 1 }",
        "pieces = 'K'\nlegend = { o = 'empty, S = camel' }",
        "pieces = 'K'\nlegend = { 'o = empty, S' = 'camel' }",
    ] {
        let folder = crate::support::Folder::with(&[("a.toml", &format!("size = 4\n{keys}\n"))]);
        assert!(folder.run("check").exits(1).contains("1 invalid"), "{keys}");
    }
}
