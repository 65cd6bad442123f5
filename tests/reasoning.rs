//! `explain`, `grade` and `check --hardest`.

use std::collections::BTreeSet;

use crate::support::{Folder, chesspuz, piping};
use serde_json::{Value, json};

const EASY: &str = "kind: regions\n\nAABBB\nAACBB\nAACDB\nADDDB\nEEEDD\n";
const MEDIUM: &str = "kind: regions\n\nAAABC\nADABC\nADDCC\nDDDCC\nEEDDC\n";
const TWO_SOLUTIONS: &str = "kind: regions\ncount: 2\n\nAAAA\nBBBB\nCCCC\nDDDD\n";

fn collection() -> Folder {
    Folder::with(&[
        ("a.board", EASY),
        ("b.board", MEDIUM),
        ("c.board", TWO_SOLUTIONS),
        ("d.board", "queens: 1\n"),
    ])
}

fn column(report: &Value, field: &str) -> Value {
    let puzzles = report["puzzles"].as_array().into_iter().flatten();
    puzzles.map(|puzzle| puzzle[field].clone()).collect()
}

#[test]
fn a_light_puzzle_is_explained_with_a_board_for_each_step() {
    insta::assert_snapshot!(chesspuz("explain puzzles/light/class-b-19.board").exits(0));
}

#[test]
fn the_steps_in_json_place_the_solution() {
    let explanation = piping(MEDIUM, "explain - --format json").json(0);
    assert_eq!(
        (&explanation["version"], &explanation["grade"]),
        (&json!(1), &json!("medium"))
    );
    assert_eq!(
        explanation["steps"][0],
        json!({
            "technique": "confined",
            "grade": "easy",
            "text": "Region B lies within file d and takes its queen, so the rest of file d is empty.",
            "place": [],
            "exclude": ["Qd1", "Qd2", "Qd3"],
            "because": ["d4", "d5"],
        })
    );
    let steps = explanation["steps"].as_array().unwrap().iter();
    let placed = steps.flat_map(|step| step["place"].as_array().unwrap());
    let mut placed: Vec<_> = placed.filter_map(Value::as_str).collect();
    placed.sort_unstable();
    assert_eq!(placed, ["Qa4", "Qb1", "Qc3", "Qd5", "Qe2"]);
}

#[test]
fn a_puzzle_that_cannot_be_explained_says_why() {
    for (text, reason) in [
        (TWO_SOLUTIONS, "more than one solution"),
        ("queens: 1\n", "a nonattacking puzzle"),
        ("###\n\nN\n", "no solution"),
    ] {
        let refusal = piping(text, "explain -").refusal();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn every_puzzle_is_listed_with_a_grade_or_null() {
    let folder = collection();
    let report = folder.run("grade --format json").json(0);
    assert_eq!(
        column(&report, "grade"),
        json!(["easy", "medium", null, null])
    );
    assert_eq!(column(&report, "name"), json!(["a", "b", "c", "d"]));
    assert_eq!(
        folder.run("grade b.board a.board --filter b.b").exits(0),
        "medium  2206  b.board: b\n"
    );
}

#[test]
fn an_invalid_puzzle_is_reported_and_hides_no_other() {
    let folder = Folder::with(&[("a.board", "queens: many\n"), ("b.board", EASY)]);
    let run = folder.run("grade --format json");
    assert!(run.stderr.contains("error[bad-value]"), "{}", run.stderr);
    let report = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        (run.code, column(&report, "grade")),
        (2, json!([null, "easy"]))
    );
}

#[test]
fn only_a_graded_puzzle_can_be_too_hard() {
    let folder = collection();
    let report = folder.run("check --hardest easy --format json").json(1);
    assert_eq!(
        column(&report, "status"),
        json!(["passed", "failed", "passed", "passed"])
    );
    assert_eq!(report["puzzles"][1]["diagnostics"][0]["code"], "too-hard");
    folder.run("check --hardest medium").exits(0);
}

#[test]
fn a_score_orders_puzzles_within_their_grade() {
    let report = chesspuz("grade puzzles/generated --filter regions --format json").json(0);
    let scores_of = |grade: &str| {
        let puzzles = report["puzzles"].as_array().unwrap().iter();
        let graded = puzzles.filter(|puzzle| puzzle["grade"] == grade);
        BTreeSet::from_iter(graded.map(|puzzle| puzzle["score"].as_u64().unwrap()))
    };
    let [easy, medium, hard] = ["easy", "medium", "hard"].map(scores_of);
    assert!(easy.last() < medium.first() && medium.last() < hard.first());
    assert!(easy.len() > 3 && medium.len() > 3 && hard.len() > 3);
}

#[test]
fn an_export_with_answers_has_the_path_grade_and_score_and_reads_back() {
    let folder = collection();
    let graded = folder.run("grade --format json").json(0);
    let lines = folder.run("export --answers").exits(0);
    let objects = lines.lines().map(|line| line.parse::<Value>().unwrap());
    let exported = json!({"puzzles": Value::from_iter(objects)});
    for field in ["path", "grade", "score"] {
        assert_eq!(column(&exported, field), column(&graded, field));
    }
    let manifest = folder.run("export --answers --format toml").exits(0);
    assert!(manifest.contains("x-grade = \"medium\""), "{manifest}");
    for (name, text) in [("all.jsonl", lines), ("all.toml", manifest)] {
        folder.write(name, text);
        folder.run(&format!("check {name}")).exits(0);
    }
}

/// The words of each step.
fn steps_of(puzzle: &str) -> String {
    let explanation = piping(puzzle, "explain - --format json").json(0);
    let steps = explanation["steps"].as_array().into_iter().flatten();
    Vec::from_iter(steps.filter_map(|step| step["text"].as_str())).join("\n")
}

#[test]
fn a_light_step_says_what_a_man_would_do_on_each_square_that_it_rules_out() {
    let puzzles = [
        "..p.....\n.##.#.#.\n.#...##.\n...#..#.\n.#..###.\n..#.###.\n.#####r.\n........\n\npieces: BNP\nkind: light\n",
        ".##.#...\n.##.#...\n.###....\n.#......\n.#......\n.###....\n.##k#...\n.##.#...\n\npieces: KRP\nkind: light\n",
        ".......\n.#.#.#.\n.#####.\n..###..\nn.#.#..\n..#.#..\n.......\n\npieces: KRB\nkind: light\n",
    ];
    insta::assert_snapshot!(puzzles.map(steps_of).join("\n\n"));
}
