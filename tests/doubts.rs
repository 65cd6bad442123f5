//! Files with two readings: refused by every command that answers, and upgraded by `fmt --fix`.

use std::fs;

use crate::support::{Folder, files_under, piping, repository};
use serde_json::{Value, json};

const STORED: &str = "tests/fixtures/stored-by-0.1.2";

fn stored() -> Folder {
    let folder = Folder::with(&[]);
    for path in files_under(STORED) {
        let bytes = fs::read(repository().join(&path)).expect("a fixture can be read");
        folder.write(
            path.strip_prefix(STORED).expect("it is under its folder"),
            bytes,
        );
    }
    folder
}

fn puzzles(folder: &Folder) -> Vec<Value> {
    let report = folder.run("check --format json").json(1);
    report["puzzles"].as_array().cloned().unwrap_or_default()
}

fn is_doubtful(text: &str) -> bool {
    let printed = piping(text, "check -").stdout;
    let is_doubtful =
        printed.contains("error[doubtful]") || printed.contains("error[mistyped-key]");
    assert!(is_doubtful || printed.contains("1 passed"), "{printed}");
    is_doubtful
}

#[test]
fn each_stored_file_is_refused_with_its_readings() {
    let folder = stored();
    assert!(
        puzzles(&folder)
            .iter()
            .all(|puzzle| puzzle["status"] == "invalid")
    );
    insta::assert_snapshot!(folder.run("check").exits(1).replace('\\', "/"));
}

/// Release 0.1.2 wrote `answers.json`, with `export --answers`.
#[test]
fn the_upgrade_gives_each_stored_file_the_answers_that_it_had() {
    let folder = stored();
    // The diff of a file has its own bytes, which here must be UTF-8.
    let diff = |flag| folder.run(&format!("fmt --fix {flag} --exclude windows.board"));
    assert_eq!(diff("--diff").exits(1), diff("--check").exits(1));
    insta::assert_snapshot!(folder.run("fmt --fix").exits(0).replace('\\', "/"));
    assert_eq!(folder.run("fmt --fix --check").exits(0), "");
    let answers = folder.run("export --answers").exits(0);
    let fields = ["name", "kind", "rows", "pieces", "count"];
    let essence = |line: &str| {
        let puzzle: Value = serde_json::from_str(line).unwrap();
        json!(fields.map(|field| &puzzle[field]))
    };
    let before = fs::read_to_string(folder.path().join("answers.json")).unwrap();
    assert_eq!(
        Vec::from_iter(answers.lines().map(essence)),
        Vec::from_iter(before.lines().map(essence))
    );
    // These two have no solution, and failed before too.
    let mut others = puzzles(&folder);
    others.retain(|puzzle| puzzle["status"] != "passed");
    let paths = Vec::from_iter(others.iter().map(|puzzle| &puzzle["path"]));
    assert_eq!(paths, ["lettered-men.board", "top-level.toml"]);
}

#[test]
fn the_upgrade_leaves_what_was_always_refused_and_what_is_read_in_place() {
    let files = [
        ("a.board", "count 93\n\nqueens: 8\n"),
        ("b.board", "queens: 8\ncount: 93.\n"),
        ("c.csv", "Q,x,x\nx,x,Q\n"),
    ];
    let folder = Folder::with(&files);
    let errors = folder.run("fmt --fix a.board b.board c.csv").refusal();
    assert!(
        errors.contains("`legend = \"x = hole\"` under `[defaults]`"),
        "{errors}"
    );
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn only_show_and_fmt_open_a_doubtful_file() {
    let text = "size: 4\nPieces:  2 Kn\n";
    for command in [
        "count",
        "solve",
        "explain",
        "export",
        "book",
        "bless",
        "show --solution a1",
    ] {
        let run = piping(text, &format!("{command} -"));
        assert!(run.code == 2 && run.stdout.is_empty(), "{command}: {run:?}");
    }
    let shown = piping(text, "show -");
    assert!(shown.stderr.contains("error[doubtful]"));
    assert!(shown.exits(0).contains("pieces: KKN"));
    assert_eq!(piping(text, "fmt -").exits(0), "size: 4\npieces: 2 Kn\n");
}

#[test]
fn flags_have_the_same_doubts() {
    for flags in ["QQqq", "'fewest queens'", "'2 Kn'", "2U --legend 'U = G'"] {
        let errors = piping("", &format!("count --size 4 --pieces {flags}")).refusal();
        assert!(errors.contains("error[doubtful]"), "{errors}");
    }
    let settled = piping("", "count --size 4 --pieces QQqq --kind nonattacking");
    assert_eq!(settled.exits(0), "2\n");
}

#[test]
fn a_remark_is_doubtful_only_if_it_states_what_is_not_borne_out() {
    let queens = "\n\n.Q..\n....\n....\n...x\n\nqueens: 4\n";
    let stars = "\n\nAAAB\nCABB\nCCDB\nCDDD\n\nkind: regions\ncount: 2\n";
    let kings = "\n\nsize: 4\npieces: most kings\n";
    let doubtful = [
        (
            queens,
            "There are ninety-two solutions.|It can be done in 1,024 different ways|No solution",
        ),
        (
            queens,
            "Solutions: 2.|It has exactly one solution.|The solution is unique.|7 more ways",
        ),
        (
            queens,
            "Five queens|Twenty-one queens|4 rooks|Most kings|4 amazons.|KQ are the pieces.",
        ),
        (
            queens,
            "Answer a1, b2|The answer is c3.|Try Qa2 and Qc1!|Answer 2 4 1 3|Rule: none.",
        ),
        (queens, "Surface: polished oak.|Legend:|Placed 5|Count 3"),
        (
            stars,
            "Two stars|A 2-star puzzle|A two-star puzzle|Place two stars in each row.|2★|Stars per row: 2",
        ),
        (kings, "3 queens|Most queens"),
    ];
    let free = [
        (
            queens,
            "Puzzle 12|There are 7 more.|Two queens given|Four queens|Three queens|Queens",
        ),
        (
            queens,
            "Here is one way:|No way out|Chapter 3 solutions|Solution 1|A two-way street",
        ),
        (
            queens,
            "Printed in 1850. Solutions overleaf.|The queen stands on b4.|From a1 to d4",
        ),
        (
            queens,
            "Mind b4 and d1.|The eight stars|Eight queens solution|Note: any text.|On 4x4",
        ),
        (
            stars,
            "One star|1 star|Place four stars.|Four queens|None of the 90 ways fits.",
        ),
        (kings, "Most kings|Four kings|9 kings"),
    ];
    for (cases, expected) in [(&doubtful[..], true), (&free[..], false)] {
        for (puzzle, remarks) in cases {
            for remark in remarks.split('|') {
                assert_eq!(
                    is_doubtful(&format!("{remark}{puzzle}")),
                    expected,
                    "{remark}"
                );
            }
        }
    }
}

#[test]
fn size_makes_labels_of_a_row_of_lettered_men() {
    let text = "A B C\n. . .\n. . .\n\nlegend: A = amazon, C = camel\npieces: K\nsize: 3x2\n";
    assert_eq!(piping(text, "count -").exits(0), "6\n");
}

#[test]
fn a_semiqueen_may_have_a_hyphen() {
    for men in ["semi-queens", "semiqueens"] {
        let text = format!("....\n....\n....\n....\n\n4 {men}\n");
        assert_eq!(piping(&text, "count -").exits(0), "7\n");
    }
}
