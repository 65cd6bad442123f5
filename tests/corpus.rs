//! Snapshots of how every file in puzzles/ is read, and of what `check` says of it and of each
//! fixture with a false or unproved claim.

mod support;

use std::path::Path;

use serde_json::Value;
use support::{chesspuz, files_under};

fn snapshot(path: &Path, text: &str) {
    let folder = path.parent().unwrap_or(path);
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    insta::with_settings!({
        snapshot_path => Path::new("snapshots").join(folder.strip_prefix("tests").unwrap_or(folder)),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, text);
    });
}

/// The JSON of `show`, with a line for each field and each row.
fn reading(shown: &Value) -> String {
    let fields = shown.as_object().into_iter().flatten();
    let lines = fields.map(|(key, value)| match value.as_array() {
        Some(rows) if key == "rows" && rows.len() <= 20 => rows.iter().map(row).collect(),
        Some(rows) if key == "rows" => {
            format!("rows: {}, from {}", rows.len(), row(&rows[0]).trim_start())
        }
        _ => format!("{key}: {value}\n"),
    });
    lines.collect()
}

fn row(marks: &Value) -> String {
    let marks: Vec<_> = marks
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .collect();
    format!("  {}\n", marks.join(" "))
}

#[test]
fn every_puzzle_reads_and_checks_as_recorded() {
    let report = chesspuz("check puzzles --strict --format json").json(0);
    let puzzles = report["puzzles"].as_array().unwrap();
    assert!(puzzles.len() >= 150);
    for path in files_under("puzzles") {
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
        snapshot(&path, &text);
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
            snapshot(&path, &text);
        }
    }
}
