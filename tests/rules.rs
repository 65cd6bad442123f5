//! Rules that authors state: the sentence, its errors, and that no command drops a rule or a colour.

use crate::support::{Folder, chesspuz, piping};
use serde_json::json;

const ARMIES: &str = "kind: custom\nsize: 5\npieces: 3 white queens, 5 black queens\n\
    rule: no man attacks an enemy\n";
const NUMBERS: &str = "1 . . 0\n. . . .\n. # 2 .\n\nkind: custom\npieces: R n, most k\nblocking: false\n\
    rule: each target holds a man\nrule: No Black Man attacks two friends\n";
const STARS: &str = "kind: regions\n\n# A A B B\nA A A B B\nC C D D D\nC C D D D\nE E E E @\n";

fn shown(text: &str) -> serde_json::Value {
    piping(text, "export -").json(0)
}

fn refusal(sentence: &str) -> String {
    let text = format!("kind: custom\nsize: 3\npieces: QNq\nrule: {sentence}\n");
    piping(&text, "count -").refusal()
}

fn numbers() -> String {
    NUMBERS.replace("attacks two", "attacks at least two")
}

#[test]
fn a_sentence_has_one_spelling_in_output() {
    for (written, meant) in [
        (
            "EVERY knights attack two KNIGHTS.",
            "each knight attacks exactly 2 knights",
        ),
        (
            "exactly 0 men attack at least 1 enemies",
            "no man attacks an enemy",
        ),
        (
            "at most 2 dark empty square is attacked by no men",
            "at most 2 empty dark squares are attacked by no man",
        ),
        ("B2 holds 1 black queen", "b2 holds exactly 1 black queen"),
        ("no S attacks a friendly S", "no S attacks a friendly S"),
    ] {
        let text =
            format!("kind: custom\nsize: 3\nlegend: S = (1,3)\npieces: NqS\nrule: {written}\n");
        assert_eq!(shown(&text)["rule"], json!([meant]));
    }
}

#[test]
fn a_rule_in_other_words_is_answered_with_the_sentence() {
    for (written, meant) in [
        (
            "queens must not attack each other",
            "no queen attacks a queen",
        ),
        (
            "no two queens attack one another",
            "no queen attacks a queen",
        ),
        (
            "every square is attacked",
            "each square is attacked by a man",
        ),
        ("no three in a line", "each line holds at most 2 men"),
        (
            "no two queens share a row",
            "each rank holds at most 1 queen",
        ),
        ("one queen per column", "each file holds exactly 1 queen"),
        (
            "white queens don't attack black queens",
            "no white queen attacks a black queen",
        ),
        (
            "each knigth attacks more than 2 queens",
            "each knight attacks at least 3 queens",
        ),
        (
            "at least three squares are unattacked",
            "at least 3 squares are attacked by no man",
        ),
        ("no Q attacks a Q", "no queen attacks a queen"),
        ("a1 is empty", "a1 holds no man"),
    ] {
        let refusal = refusal(written);
        assert!(
            refusal.contains(&format!("did you mean `{meant}`?")),
            "{refusal}"
        );
        assert!(!refusal.contains("here comes \n"), "{refusal}");
    }
}

#[test]
fn each_fault_of_a_rule_names_its_cause() {
    for (written, cause) in [
        ("no man eats a man", "here comes `attacks` or `is`"),
        ("no man touches a man", "which leaves out `touches`"),
        (
            "no queen attacks a queen of the same colour",
            "which leaves out `same`",
        ),
        ("a queen attacks a knight", "as `each`, or as `at least 1`"),
        ("no line holds 3 men", "as `exactly 3`, or as `at least 3`"),
        ("each rook attacks a man", "this puzzle has no rook"),
        (
            "no black knight attacks a man",
            "this puzzle has no black knight",
        ),
        ("each target holds a man", "this board has no target"),
        ("a1 holds a star", "only a regions puzzle has stars"),
        ("d4 holds a man", "d4 is off the 3x3 board"),
    ] {
        let refusal = refusal(written);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn nothing_that_bears_on_a_rule_is_guessed() {
    let many = format!("queens: 4\n{}", "rule: no man attacks a man\n".repeat(5000));
    for (text, cause) in [
        (
            "size: 4\npieces: QQ\nrule: a1 holds a man\n",
            "must state its `kind`",
        ),
        (
            "kind: custom\n\n.#\n..\n\npieces: Q\n",
            "no rule speaks of targets",
        ),
        (
            "No man attacks a man.\n\nkind: custom\nsize: 3\npieces: Q\n",
            "no `rule` states it",
        ),
        (
            "Rule: queens only.\n\nqueens: 4\n",
            "as a remark, or as a rule",
        ),
        (
            "kind: light\nsize: 3\npieces: 2 black rooks\n",
            "only a custom puzzle can place black",
        ),
        (
            "size: 3\npieces: 1 queen, 2 black queens\n",
            "or as two armies",
        ),
        (
            "kind: custom\nsize: 3\npieces: KQ of each colour\n",
            "follows other men",
        ),
        ("kind: custom\n\n...\n...\n\nQq\n\npieces: QQ\n", "disagree"),
        (
            "kind: custom\n\n2 . .\n1 . .\n\npieces: Q\n",
            "as squares, or as labels",
        ),
        (
            "kind: custom\n\n1 2 3\n. . .\n\npieces: Q\n",
            "as squares, or as labels",
        ),
        (
            "kind: custom\n\n123\n...\n\npieces: Q\n",
            "as squares, or as labels",
        ),
        (
            "queens: 4\nblocking: false\n",
            "`blocking` is for custom puzzles",
        ),
        (&many, "past the limit of 1,000 rules"),
    ] {
        let refusal = piping(text, "count -").refusal();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_digit_is_a_label_only_where_the_board_has_no_room_for_it() {
    for (board, rows) in [
        ("10.\n2..\n..1", "10./2../..1"),
        ("0 2\n1 1\n0 3", "02/11/03"),
        ("1..\n2..", "1../2.."),
        ("1 . 2\n. . 0", "1.2/..0"),
        ("2 . 1\n1 . .\n\nsize: 3x2", "2.1/1.."),
        ("2 . 1\n1 . .\n\nsize: 2", ".1/.."),
        ("2 0 1\n1 . 2\n  a b", "01/.2"),
        ("  1 2\n2 . 1\n1 3 .\n\nsize: 2", ".1/3."),
        ("    a   b\n2 | 1 | 2 |\n1 | 2 | 1 |", "12/21"),
        ("| 1 |   | 0 |\n| 1 |   |   |", "1.0/1.."),
        (
            "|   | a | b |\n|---|---|---|\n| 2 | 1 |   |\n| 1 |   | 0 |",
            "1./.0",
        ),
        ("+---+\n|1 0|\n| 2 |\n+---+", "1.0/.2."),
        ("[[1, 0], [0, 0]]", "10/00"),
        ("1,.,0\n.,.,2", "1.0/..2"),
    ] {
        let shown = shown(&format!(
            "Puzzle 12\n\n{board}\n\nkind: custom\npieces: Q\n"
        ));
        let read: Vec<Vec<String>> = serde_json::from_value(shown["rows"].clone()).unwrap();
        assert_eq!(
            Vec::from_iter(read.iter().map(|row| row.concat())).join("/"),
            rows,
            "{board}"
        );
    }
}

#[test]
fn every_way_of_writing_a_puzzle_keeps_it() {
    let stars = format!("{STARS}\nrule: b5 holds no star\n");
    for text in [ARMIES, &numbers(), &stars] {
        let folder = Folder::with(&[("a.board", text)]);
        let essence = |file: &str| {
            let shown = folder.run(&format!("show {file} --format json")).json(0);
            ["kind", "rows", "pieces", "rule", "blocking"].map(|key| shown[key].clone())
        };
        let before = essence("a.board");
        folder.write(
            "b.toml",
            folder.run("export a.board --format toml").exits(0),
        );
        folder.write("c.jsonl", folder.run("export a.board").exits(0));
        folder.run("fmt a.board b.toml").exits(0);
        for file in ["a.board", "b.toml", "c.jsonl"] {
            assert_eq!(essence(file), before, "{file} of {text}");
        }
    }
}

#[test]
fn every_listing_keeps_the_colours_and_is_verified() {
    let each = "kind: custom\nsize: 3\npieces: most queens of each colour\nrule: no man attacks an enemy\n";
    for text in [ARMIES, each, &numbers()] {
        let folder = Folder::with(&[("a.board", text)]);
        for format in ["text", "squares", "fen", "json"] {
            let listing = folder
                .run(&format!("solve a.board --all --format {format}"))
                .exits(0);
            folder.write("listing", &listing);
            let verify = crate::support::command(folder.path(), "verify a.board");
            crate::support::run_with_input(verify, &listing).exits(0);
        }
    }
    assert_eq!(
        piping(each, "solve - --format squares")
            .exits(0)
            .matches(['Q', 'q'])
            .collect::<String>(),
        "Qq"
    );
    assert!(
        piping(each, "solve - --format json")
            .exits(0)
            .contains(r#""piece": "q""#)
    );
}

#[test]
fn a_failure_names_its_rule() {
    let wrong =
        "kind: custom\nsize: 3\npieces: Qq\nrule: no man attacks an enemy\nsolution: Qa1 qc3\n";
    let report = piping(wrong, "check -").exits(1);
    assert!(
        report.contains("against the rule `no man attacks an enemy`"),
        "{report}"
    );
    assert!(report.contains("[q]"), "{report}");
    let none = "queens: 4\nrule: b1 holds no man\nrule: a1 holds a man\n";
    let report = piping(none, "check -").exits(1);
    assert!(
        report.contains("without the rule `a1 holds a man`\n"),
        "{report}"
    );
}

#[test]
fn a_default_rule_yields_to_a_puzzles_own_and_givens_come_on_top() {
    let manifest = "[defaults]\nqueens = 5\nrule = 'a1 holds a man'\n[[puzzle]]\ncount = 2\n\
        [[puzzle]]\nrule = ['a1 holds no man']\ncount = 8\n[[puzzle]]\nrule = []\ncount = 10\n";
    Folder::with(&[("a.toml", manifest)]).run("check").exits(0);
    let site = Folder::with(&[
        (
            "a.json",
            r#"{"grid": ["AAAA", "BBBB", "CCCC", "DDDD"], "start": [[0, 1]]}"#,
        ),
        (
            "chesspuz.toml",
            "[fields]\nboard = 'grid'\ngiven = 'start'\n[defaults]\nkind = 'regions'\nrule = 'a1 holds no star'\n",
        ),
    ]);
    let shown = site.run("show a.json --format json").json(0);
    assert_eq!(
        shown["rule"],
        json!(["a1 holds no star", "b4 holds a star"])
    );
    assert_eq!(site.run("count a.json").exits(0), "1\n");
}

#[test]
fn flags_state_a_whole_puzzle() {
    let flags = "--kind custom --size 3x1 --pieces RRn --rule 'no rook attacks a rook'";
    assert_eq!(chesspuz(&format!("count {flags}")).exits(0), "1\n");
    assert_eq!(
        chesspuz(&format!("count {flags} --blocking false")).exits(0),
        "0\n"
    );
    assert!(
        chesspuz(&format!("export {flags} --format dimacs"))
            .exits(0)
            .contains("c var 4 na1")
    );
    assert_eq!(
        chesspuz("export --queens 4 --answers").json(0)["count"],
        "2"
    );
    assert_eq!(
        chesspuz("export puzzles/queens/n-queens.toml --queens 4").code,
        2
    );
    assert!(
        chesspuz("count --size 3 --pieces Q --rule 'a1 holds a man'")
            .refusal()
            .contains("--kind custom")
    );
}

#[test]
fn generated_numbers_leave_one_solution() {
    let folder = Folder::with(&[]);
    folder
        .run("generate --kind custom --size 4 --pieces QRN --number 3 --out .")
        .exits(0);
    assert!(
        folder
            .run("check --strict --method backtrack")
            .exits(0)
            .contains("3 passed")
    );
    folder.run("fmt --check").exits(0);
}
