//! `snapshot`, and what `check` makes of a change since.

use std::fs;

use crate::support::Folder;
use serde_json::Value;

const HOLE: &str = "Mind the hole\n\n.x..\n....\n....\n....\n\npieces: 4 queens\n";
const MEDIUM: &str = "kind: regions\n\nAAABC\nADABC\nADDCC\nDDDCC\nEEDDC\n";
const FAIRIES: &str = "size: 3\nlegend: U = WR2 + D, V = (1,2) + F\npieces: UV\n";
const MORE: &str = "[[puzzle]]\nqueens = 5\n\n[[puzzle]]\nsize = 3\npieces = 'most kings'\n";
const SNAPSHOT: &str = "set/chesspuz.snapshot";

fn recorded() -> Folder {
    let folder = Folder::with(&[
        ("set/hole.board", HOLE),
        ("set/fairies.board", FAIRIES),
        ("set/lands/five.board", MEDIUM),
        ("set/more.toml", MORE),
    ]);
    folder.run("snapshot set").exits(0);
    folder
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).expect("it is there")
}

fn remove(folder: &Folder, name: &str) {
    fs::remove_file(folder.path().join(name)).expect("it is there");
}

/// The codes that `check` gives, sorted.
fn codes(folder: &Folder, arguments: &str) -> Vec<String> {
    let run = folder.run(&format!("check {arguments} --format json"));
    let report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let owners = report["puzzles"]
        .as_array()
        .into_iter()
        .flatten()
        .chain([&report]);
    let found = Vec::from_iter(
        owners
            .filter_map(|it| it["diagnostics"].as_array())
            .flatten(),
    );
    assert_eq!(
        run.code == 1,
        found.iter().any(|it| it["severity"] == "error")
    );
    let mut codes = Vec::from_iter(
        found
            .iter()
            .filter_map(|it| Some(it["code"].as_str()?.to_owned())),
    );
    codes.sort();
    codes
}

const NONE: [&str; 0] = [];

#[test]
fn a_snapshot_has_a_few_lines_for_each_puzzle() {
    let folder = recorded();
    let text = read(&folder, SNAPSHOT);
    insta::assert_snapshot!(text.replace(env!("CARGO_PKG_VERSION"), "RELEASE"));
    folder
        .run("snapshot set --jobs 1 --method backtrack")
        .exits(0);
    assert_eq!(read(&folder, SNAPSHOT), text);
}

#[test]
fn prose_layout_spelling_and_claims_are_no_change() {
    let folder = recorded();
    folder.write(
        "set/lands/five.board",
        MEDIUM.replace('A', "Z") + "\nnote: New.\n",
    );
    folder.write(
        "set/fairies.board",
        "size: 3x3\nlegend: Y = F + N, S = D + R2\npieces: YS\n",
    );
    folder.run("fmt set").exits(0);
    folder.run("bless set").exits(0);
    folder.write(
        SNAPSHOT,
        format!("\u{feff}{}", read(&folder, SNAPSHOT).replace('\n', "\r\n")),
    );
    assert_eq!(codes(&folder, "set --strict"), NONE);
}

#[test]
fn an_edit_is_shown_before_and_after_in_each_format() {
    let folder = recorded();
    folder.write("set/hole.board", HOLE.replace(".x..", "x..."));
    insta::assert_snapshot!(folder.run("check set").exits(1));
    assert_eq!(codes(&folder, "set/lands/../hole.board"), ["changed"]);
    remove(&folder, "set/fairies.board");
    let github = folder.run("check --format github").exits(1);
    assert!(
        github.contains("::error file=set/hole.board,line="),
        "{github}"
    );
    assert!(
        github.contains("::error file=set/chesspuz.snapshot,line=3,"),
        "{github}"
    );
    let junit = folder.run("check --format junit").exits(1);
    assert!(junit.contains("type=\"changed\"") && junit.contains("type=\"removed\""));
    let report = chesspuz::check(folder.path(), &chesspuz::Options::new()).unwrap();
    assert_eq!((report.passed(), report.diagnostics().len()), (false, 1));
    folder.run("snapshot set").exits(0);
    assert_eq!(codes(&folder, ""), NONE);
}

#[test]
fn a_removal_is_reported_only_by_a_run_that_would_take_the_puzzle() {
    let folder = recorded();
    remove(&folder, "set/hole.board");
    for whole in ["", "set", "set --filter five --filter Mind"] {
        assert_eq!(codes(&folder, whole), ["removed"], "{whole}");
    }
    for part in [
        "set/lands",
        "set/more.toml",
        "--filter five",
        "--exclude 'hole.*'",
    ] {
        assert_eq!(codes(&folder, part), NONE, "{part}");
    }
    let shards = (1..=3).flat_map(|shard| codes(&folder, &format!("--shard {shard}/3")));
    assert_eq!(Vec::from_iter(shards), ["removed"]);
    folder.write("set/more.toml", "[[puzzle]]\nqueens = 5\n");
    assert_eq!(codes(&folder, "set/more.toml"), ["removed"]);
    folder.write("set/more.toml", "[[puzzle");
    assert_eq!(codes(&folder, "set/more.toml"), ["bad-toml"]);
}

#[test]
fn a_move_is_neither_a_removal_nor_an_addition() {
    let folder = recorded();
    folder.write("set/lands/hole.board", HOLE);
    assert_eq!(codes(&folder, "set/lands"), ["added"]);
    remove(&folder, "set/hole.board");
    assert_eq!(codes(&folder, "set/lands"), ["moved"]);
    folder.write("set/more.toml", format!("[[puzzle]]\nqueens = 1\n{MORE}"));
    assert_eq!(codes(&folder, ""), ["added", "moved", "moved", "moved"]);
    folder.run("check --strict").exits(1);
}

#[test]
fn each_puzzle_is_held_to_the_nearest_snapshot() {
    let folder = recorded();
    folder.run("snapshot set/lands").exits(0);
    assert_eq!(codes(&folder, ""), NONE);
    folder.run("snapshot set").exits(0);
    assert!(!read(&folder, SNAPSHOT).contains("five"));
    remove(&folder, "set/lands/five.board");
    assert_eq!(codes(&folder, ""), ["removed"]);
}

#[test]
fn only_a_later_release_may_lower_a_grade() {
    let folder = recorded();
    let text = read(&folder, SNAPSHOT);
    let earlier = text.replace(env!("CARGO_PKG_VERSION"), "0.1.10");
    for (text, grade, expected) in [
        (&text, "hard", &["changed"][..]),
        (&earlier, "easy", &["changed"]),
        (&earlier, "hard", &[]),
    ] {
        folder.write(SNAPSHOT, text.replace("medium", grade));
        assert_eq!(codes(&folder, ""), expected, "{grade}");
    }
}

#[test]
fn a_snapshot_that_cannot_be_read_fails_until_it_is_written_again() {
    let folder = recorded();
    let text = read(&folder, SNAPSHOT);
    for bad in [
        String::new(),
        text.replace("snapshot 1", "snapshot 2"),
        text.clone() + "=======\n",
    ] {
        folder.write(SNAPSHOT, bad);
        assert_eq!(codes(&folder, ""), ["bad-snapshot"]);
    }
    folder.run("snapshot set").exits(0);
    assert_eq!(read(&folder, SNAPSHOT), text);
}

#[test]
fn a_failing_folder_keeps_its_old_snapshot() {
    let folder = recorded();
    let text = read(&folder, SNAPSHOT);
    folder.write("set/three.board", "queens: 3\n");
    assert!(folder.run("snapshot set").exits(1).contains("no-solution"));
    folder.run(&format!("check --out {SNAPSHOT}")).refusal();
    folder.run("snapshot set/hole.board").refusal();
    assert_eq!(read(&folder, SNAPSHOT), text);
}

#[test]
fn levels_that_are_read_in_place_are_recorded() {
    let levels = |row: &str| {
        format!("export const board = [\"AAABC\", \"{row}\", \"ADDCC\", \"DDDCC\", \"EEDDC\"];\n")
    };
    let folder = Folder::with(&[(
        "chesspuz.toml",
        "include = ['*.ts']\n[defaults]\nkind = 'regions'\nunique = false\n",
    )]);
    folder.write("level.ts", levels("ADABC"));
    folder.run("snapshot").exits(0);
    folder.write("level.ts", levels("AAABC"));
    assert_eq!(codes(&folder, ""), ["changed"]);
}

#[test]
fn rules_and_colours_are_recorded_but_not_their_order_or_spelling() {
    let puzzle =
        |pieces: &str, lines: &str| format!("kind: custom\nsize: 4\npieces: {pieces}\n{lines}");
    let rules = "rule: no man attacks an enemy\nrule: each rank holds at most 2 men\n";
    let folder = Folder::with(&[("a.board", &puzzle("QQq", rules))]);
    folder.run("snapshot").exits(0);
    let respelt = "rule: Each rank holds at most 2 men.\nrule: no men attack an enemy\n";
    folder.write("a.board", puzzle("1 black queen, 2 white queens", respelt));
    assert_eq!(codes(&folder, ""), NONE);
    for other in [
        puzzle("Qqq", rules),
        puzzle("QQq", &rules.replace('2', "3")),
        puzzle("QQq", &format!("{rules}blocking: false\n")),
    ] {
        folder.write("a.board", &other);
        assert_eq!(codes(&folder, ""), ["changed"], "{other}");
    }
}

#[test]
fn a_board_file_that_a_manifest_names_is_recorded_there() {
    let folder = Folder::with(&[("boards/hole.board", HOLE), ("boards/five.board", MEDIUM)]);
    folder.run("snapshot").exits(0);
    folder.write("all.toml", "file = 'boards/hole.board'\n");
    assert_eq!(codes(&folder, ""), ["moved"]);
    folder.run("snapshot").exits(0);
    for alone in ["boards/hole.board", "boards"] {
        assert_eq!(codes(&folder, alone), NONE, "{alone}");
    }
    folder.write("boards/four.board", "queens: 4\n");
    assert_eq!(codes(&folder, "boards"), ["added"]);
}

#[test]
fn claims_are_judged_alike_with_and_without_a_snapshot() {
    let puzzles = "puzzle = [{queens = 6, count = 5}, {queens = 5, unique = true}, {queens = 3}, \
        {queens = 4, solvable = false}, {size = 3, pieces = 'most K', placed = 3}, {queens = 1}, \
        {size = 7, pieces = 'KKK', count = 1}, {queens = 7, solvable = true}]";
    let folder = Folder::with(&[("a.toml", puzzles)]);
    let alone = folder.run("check --format json").json(1);
    folder.write(
        "chesspuz.snapshot",
        "chesspuz snapshot 1, written by 0.2.0\n",
    );
    let mut held = folder.run("check --format json").json(1);
    for puzzle in held["puzzles"].as_array_mut().unwrap() {
        let last = puzzle["diagnostics"].as_array_mut().unwrap().pop();
        assert_eq!(last.unwrap()["code"], "added");
    }
    assert_eq!(held, alone);
}

#[test]
fn a_snapshot_that_agrees_with_a_false_claim_does_not_prove_it() {
    let folder = recorded();
    folder.write("set/hole.board", format!("{HOLE}count: 7\n"));
    let forged =
        read(&folder, SNAPSHOT).replace("count: 1\n  solution: Qa3", "count: 7\n  solution: Qa3");
    folder.write(SNAPSHOT, forged);
    assert_eq!(codes(&folder, "set"), ["changed", "count-mismatch"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_snapshot_is_read_in_a_folder_whose_name_is_not_unicode() {
    use std::os::unix::ffi::OsStrExt;

    let folder = recorded();
    let odd = folder.path().join(std::ffi::OsStr::from_bytes(b"caf\xe9"));
    fs::rename(folder.path().join("set"), odd).expect("it is there");
    assert_eq!(codes(&folder, "."), ["odd-file-name"; 4]);
}
