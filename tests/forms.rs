//! Boards as people and programs save them, files that are read in place, and `export`.

use std::fs;

use crate::support::{Folder, chesspuz, piping};
use serde_json::Value;

const REGIONS: &str = "[defaults]\nkind = \"regions\"\nunique = false\n";
const LEVEL: &str = "export const level = [\"AAAB\", \"CABB\", \"CCDB\", \"CDDD\"];\n";

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn report(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(
        &folder
            .run(&format!("check {arguments} --format json"))
            .stdout,
    )
    .unwrap_or_else(|error| panic!("{error}"))
}

fn fields(report: &Value, field: &str) -> Vec<String> {
    list(&report["puzzles"])
        .map(|puzzle| text(&puzzle[field]).into())
        .collect()
}

#[test]
fn each_form_gives_its_rows_or_one_diagnostic() {
    let folder = Folder::with(&[
        (
            "men/chesspuz.toml",
            "[defaults]\npieces = \"K\"\nskip = \"only read\"\n",
        ),
        ("regions/chesspuz.toml", REGIONS),
    ]);
    let mut wrong = Vec::new();
    for case in include_str!("forms.txt").split("\n=== ").skip(1) {
        let (head, file) = case.split_once('\n').unwrap();
        let (path, expected) = head.split_once(' ').unwrap();
        folder.write(path, file.replace('→', "\t").replace('␍', "\r") + "\n");
        let report = report(&folder, path);
        let found = list(&report["puzzles"]).flat_map(|puzzle| list(&puzzle["diagnostics"]));
        let found = found.filter(|found| found["code"] != "second-solution");
        let mut parts: Vec<_> = found
            .map(|found| format!("{} {}", text(&found["code"]), found["line"]))
            .collect();
        if parts.is_empty() {
            let shown = folder.run(&format!("show {path} --format json")).json(0);
            parts.extend(list(&shown["rows"]).map(|row| list(row).map(text).collect::<String>()));
        }
        if parts.join("/") != expected {
            wrong.push(format!("{head}, not {}", parts.join("/")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_doubtful_file_is_settled_by_the_line_that_its_help_gives() {
    let cases = [
        ("Q * *\n* * *\n", "legend: * = empty"),
        ("Q # #\n# # Q\n", "kind: light"),
        ("Q x x\nx x Q\n", "legend: x = hole"),
        ("#R#\nunique: true\n", "pieces: R"),
        (
            "ABCD\nAAAB\nCABB\nCCDB\nCDDD\nkind: regions\ncount: 2\n",
            "size: 4",
        ),
    ];
    for (file, line) in cases {
        let printed = piping(file, "check -").exits(1);
        assert!(
            printed.contains("error[doubtful]") && printed.contains(&format!("`{line}`")),
            "{printed}"
        );
        assert!(
            !piping(&format!("{file}{line}\n"), "check -")
                .stdout
                .contains("doubtful"),
            "{file}"
        );
    }
}

#[test]
fn an_unknown_mark_is_offered_the_legend_that_explains_it() {
    let drawing = "o Q o o\no o o Q\nQ o o o\no o Q o\n";
    let printed = piping(drawing, "check -").exits(1);
    assert!(printed.contains("`legend: o = empty`"), "{printed}");
    let printed = piping(
        "board = '''\n. S\n. .\n'''\nlegend = 'o = hole'\npieces = 'K'",
        "check -",
    )
    .exits(1);
    assert!(
        printed.contains("`legend = \"o = hole, S = knight\"`"),
        "{printed}"
    );
}

#[test]
fn a_walk_takes_what_any_chesspuz_toml_above_includes() {
    let top =
        format!("include = ['src/**/*.ts']\nexclude = ['src/old', '**/sample.ts']\n{REGIONS}");
    let folder = Folder::with(&[
        ("chesspuz.toml", &top),
        ("other.ts", "no board"),
        ("src/a.ts", LEVEL),
        ("src/sample.ts", "no board"),
        ("src/old/b.board", "no board"),
        ("src/hard/chesspuz.toml", REGIONS),
        (
            "src/hard/c.ts",
            "const c = [[1, 1, 2, 2], [1, 1, 2, 2], [3, 3, 4, 4], [3, 3, 4, 4]]",
        ),
    ]);
    assert_eq!(
        fields(&report(&folder, ""), "path"),
        ["src/a.ts", "src/hard/c.ts"]
    );
    assert_eq!(fields(&report(&folder, "src/hard"), "status"), ["passed"]);
    assert_eq!(
        fields(&report(&folder, "src/sample.ts"), "status"),
        ["invalid"]
    );

    folder.write(
        "chesspuz.toml",
        top.replace("'src/**/*.ts'", "'src/**/*.ts', 'levels/*.json'"),
    );
    assert!(
        folder
            .run("check --strict")
            .exits(1)
            .contains("`levels/*.json` includes no file")
    );
}

#[test]
fn a_default_claim_fails_on_the_contributors_own_line() {
    let folder = Folder::with(&[
        ("chesspuz.toml", &REGIONS.replace("false", "true")),
        ("a.ts", LEVEL),
    ]);
    assert!(
        folder
            .run("check a.ts --format github")
            .exits(1)
            .starts_with("::error file=a.ts,line=1,")
    );
}

#[test]
fn exclude_matches_from_here_and_with_windows_separators() {
    let folder = Folder::with(&[
        ("p/a.board", "queens: 4"),
        ("p/drafts/b.board", "queens: 3"),
    ]);
    let whole = folder.path().join("p");
    for glob in ["p/drafts", r"'p\drafts\'", r"'.\p\drafts'"] {
        folder
            .run(&format!("check {whole:?} --exclude {glob}"))
            .exits(0);
    }
}

#[test]
fn fmt_and_bless_never_write_to_a_file_that_is_read_in_place() {
    let files = [
        (
            "chesspuz.toml",
            "include = ['*.*']\n[defaults]\nkind = 'regions'\n",
        ),
        ("a.ts", LEVEL),
        ("b.csv", "A,A,A,B\nC,A,B,B\nC,C,D,B\nC,D,D,D\n\n\n"),
        ("c.board", "551W4hJGijI\n\n\n551W4hJGijI\n"),
        (
            "d.json",
            r#"{"kind": "nonattacking", "pieces": "K", "rows": [[".", "."]]}"#,
        ),
    ];
    let folder = Folder::with(&files);
    folder.run("fmt").exits(0);
    folder.run("bless --force").exits(0);
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn each_code_of_a_collection_is_named_by_its_line() {
    let folder = Folder::with(&[(
        "a.txt",
        "# Week 1\n551W4hJGijI\n\n551W4hJGij\nhello\n4x1.AAABCABBCCDBCDDD\n",
    )]);
    let report = report(&folder, "a.txt");
    assert_eq!(fields(&report, "name"), ["2", "4", "5", "6"]);
    assert_eq!(
        fields(&report, "status"),
        ["passed", "invalid", "invalid", "passed"]
    );
}

#[test]
fn an_export_gets_the_verdicts_of_its_corpus() {
    let paths = "puzzles tests/fixtures/read tests/fixtures/failed";
    let original = chesspuz(&format!("check {paths} --format json")).json(1);
    for format in ["jsonl", "toml"] {
        let exported = chesspuz(&format!("export {paths} --format {format}")).exits(0);
        let copy = piping(&exported, "check - --format json").json(1);
        for field in ["status", "count", "kind"] {
            assert_eq!(fields(&copy, field), fields(&original, field), "{format}");
        }
    }
}

#[test]
fn answers_come_from_the_engines_and_are_checked_when_read_back() {
    for format in ["jsonl", "toml"] {
        let exported = piping(
            "queens: 6",
            &format!("export - --answers --format {format}"),
        )
        .exits(0);
        let shown = piping(&exported, "show - --format json").json(0);
        assert_eq!(
            (
                text(&shown["count"]),
                text(&shown["solution"]).split(", ").count()
            ),
            ("4", 6)
        );
        piping(&exported, "check -").exits(0);
    }
}

#[test]
fn what_cannot_be_exported_is_reported_and_the_rest_is_written() {
    let folder = Folder::with(&[
        ("a.board", "551W4hJGijI"),
        ("b.board", "queens: 4"),
        ("c.board", "2x1.ABBA"),
    ]);
    let run = folder.run("export --format url");
    assert!(
        run.stderr.contains("b.board") && run.stderr.contains("in several parts"),
        "{}",
        run.stderr
    );
    assert_eq!(
        run.exits(2),
        "https://puzz.link/p?starbattle/5/5/1/9b9kcal6\n"
    );
}
