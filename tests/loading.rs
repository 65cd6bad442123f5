//! Which files a run reads: the walk, `file`, `chesspuz.toml`, and entries that are no plain files.

use crate::support::{Folder, piping};

const FOUR: &str = "queens: 4\ncount: 2\n";
const FIVE: &str = "queens: 5\ncount: 10\n";

/// A line for each puzzle, and then for each diagnostic of the run: path, name, status and codes.
fn outcomes(folder: &Folder, arguments: &str) -> Vec<String> {
    let run = folder.run(&format!("check {arguments} --format json"));
    let report: serde_json::Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let list = |value: &serde_json::Value| value.as_array().cloned().unwrap_or_default();
    let entries = [list(&report["puzzles"]), list(&report["diagnostics"])].concat();
    let line = |entry: &serde_json::Value| {
        let faults = list(&entry["diagnostics"]);
        let own = ["path", "name", "status", "code"].map(|field| &entry[field]);
        let words = own
            .into_iter()
            .chain(faults.iter().map(|fault| &fault["code"]));
        Vec::from_iter(words.filter_map(|word| word.as_str())).join(" ")
    };
    entries.iter().map(line).collect()
}

#[test]
fn a_walk_takes_puzzles_in_order_and_passes_over_the_rest() {
    let folder = Folder::with(&[
        ("b/deep/Z.BOARD", FOUR),
        ("a.Toml", "queens = 5"),
        (".hidden/x.board", "?"),
        (".x.board", "?"),
        ("Cargo.toml", "[package]\nname = 'x'\n[a.b]\nqueens = 1"),
        ("broken.toml", "name = "),
        ("c.toml", "[[puzle]]\nqueens = 6"),
        ("notes.txt", "Remember the queens.\n\n* one\n* two\n"),
        ("saved.txt", FIVE),
        ("slip.baord", "+--+\n|##|\n+--+\nRR\n"),
        ("slip.tml", "queens = 7"),
    ]);
    let expected = [
        "a.Toml 1 passed",
        "b/deep/Z.BOARD Z passed",
        "broken.toml broken invalid bad-toml",
        "c.toml c invalid unknown-key",
        "saved.txt passed-over",
        "slip.baord passed-over",
        "slip.tml passed-over",
    ];
    assert_eq!(outcomes(&folder, "."), expected);
}

#[test]
fn a_named_file_is_always_read_and_only_once() {
    let folder = Folder::with(&[
        (".x.board", FOUR),
        ("plain", "queens = 6"),
        ("saved.txt", FIVE),
        ("z.board", "queens: 1"),
    ]);
    let expected = [
        ".x.board .x passed",
        "plain 1 passed",
        "saved.txt saved passed",
        "z.board z passed",
    ];
    assert_eq!(
        outcomes(&folder, "z.board . saved.txt plain .x.board"),
        expected
    );
    assert_eq!(piping("queens = 6", "count -").exits(0), "4\n");
    assert_eq!(piping("queens: 6", "count -").exits(0), "4\n");
}

#[test]
fn a_file_that_a_manifest_names_is_checked_there_alone() {
    let tables = [
        "file = '../boards/four.board'\nfundamental = 1",
        "file = '../boards/titled.txt'\ncount = 10",
        "file = '../boards/four.board'\nname = 'wrong'\ncount = 3",
        "file = '../boards/four.board'",
        "file = '../boards/none.board'",
        "file = '/four.board'\nname = 'absolute'",
        "file = 'all.toml'",
    ];
    let manifest = tables
        .map(|table| format!("[[puzzle]]\n{table}\n"))
        .concat();
    let folder = Folder::with(&[
        ("boards/four.board", FOUR),
        ("boards/titled.txt", "Five\nqueens: 5"),
        ("sets/all.toml", &manifest),
    ]);
    let expected = [
        "sets/all.toml four passed",
        "sets/all.toml Five passed",
        "sets/all.toml wrong invalid disagreement",
        "sets/all.toml four invalid repeated-name",
        "sets/all.toml none invalid bad-file",
        "sets/all.toml absolute invalid bad-file",
        "sets/all.toml all invalid bad-file",
    ];
    assert_eq!(outcomes(&folder, "."), expected);
    assert_eq!(
        outcomes(&folder, "boards/four.board"),
        ["boards/four.board four passed"]
    );
}

#[test]
fn one_bad_puzzle_of_a_manifest_hides_no_other() {
    let manifest = "[[puzzle]]\nqueens = 4\nqueens = 4\n[[puzzle]]\nqueens = 5\n[[puzzle]]\nqueens = 6\ncuont = 4";
    let expected = [
        "a.toml 1 invalid repeated-key",
        "a.toml 2 passed",
        "a.toml 3 invalid unknown-key",
    ];
    assert_eq!(
        outcomes(&Folder::with(&[("a.toml", manifest)]), "."),
        expected
    );
}

#[test]
fn the_nearest_defaults_count_and_a_manifest_has_the_last_word() {
    let folder = Folder::with(&[
        (
            "chesspuz.toml",
            "[defaults]\nauthor = 'top'\nhint = 'top'\nsize = 3\npieces = 'KK'",
        ),
        ("a/deep/plain.board", "count: 16"),
        ("a/drawn.board", "####\n"),
        (
            "a/own.toml",
            "[defaults]\nauthor = 'own'\n[[puzzle]]\nqueens = 4",
        ),
        ("b/chesspuz.toml", "[defaults]\nkind = 'regions'"),
        ("b/regions.board", "AB\nAB"),
    ]);
    let shown = |path: &str, fields: &[&str]| {
        let shown = folder.run(&format!("show {path} --format json")).json(0);
        Vec::from_iter(fields.iter().map(|&field| shown[field].to_string())).join(" ")
    };
    assert_eq!(
        shown("a/deep/plain.board", &["author", "width", "pieces"]),
        r#""top" 3 "KK""#
    );
    assert_eq!(
        shown("a/drawn.board", &["width", "height", "pieces"]),
        r#"4 1 "KK""#
    );
    assert_eq!(
        shown("a/own.toml", &["author", "hint", "pieces"]),
        r#""own" "top" "QQQQ""#
    );
    assert_eq!(
        shown("b/regions.board", &["kind", "author"]),
        r#""regions" null"#
    );
    let from_below = crate::support::command(&folder.path().join("a/deep"), "count plain.board");
    assert_eq!(
        crate::support::run_with_input(from_below, "").exits(0),
        "16\n"
    );
}

#[test]
fn broken_defaults_let_no_puzzle_under_them_pass() {
    let folder = Folder::with(&[
        ("a/chesspuz.toml", "[defaults]\nuniqe = true"),
        ("a/four.board", FOUR),
        ("five.board", FIVE),
    ]);
    let expected = [
        "a/chesspuz.toml chesspuz invalid unknown-key",
        "a/four.board four invalid unknown-key",
        "five.board five passed",
    ];
    assert_eq!(outcomes(&folder, "."), expected);
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn odd_entries_are_reported_and_hide_no_puzzle() {
        let folder = Folder::with(&[
            ("in/z.board", FOUR),
            ("outside/five.board", FIVE),
            ("in/cased/Chesspuz.toml", "[defaults]"),
        ]);
        let path = |name| folder.path().join("in").join(name);
        for (target, link) in [
            ("nowhere", "dangling.board"),
            ("self.board", "self.board"),
            (".", "loop"),
            ("../outside", "linked"),
        ] {
            symlink(target, path(link)).unwrap();
        }
        assert!(
            Command::new("mkfifo")
                .args([path("pipe.board"), path("pipe.txt")])
                .status()
                .unwrap()
                .success()
        );
        folder.write(OsStr::from_bytes(b"in/odd\xFF.board"), "queens: 6");
        let expected = [
            "in/cased/Chesspuz.toml Chesspuz invalid bad-defaults",
            "in/dangling.board dangling invalid unreadable",
            "in/linked/five.board five passed",
            "in/odd\u{FFFD}.board odd\u{FFFD} passed",
            "in/pipe.board pipe invalid unreadable",
            "in/self.board self invalid unreadable",
            "in/z.board z passed",
            "in/loop link-loop",
            "in/odd\u{FFFD}.board odd-file-name",
        ];
        assert_eq!(outcomes(&folder, "in"), expected);
        folder.write("names.toml", "file = 'in/pipe.board'");
        assert_eq!(
            outcomes(&folder, "names.toml"),
            ["names.toml pipe invalid bad-file"]
        );
    }

    #[test]
    fn a_file_or_folder_without_permission_hides_no_other() {
        let folder = Folder::with(&[("a.board", FOUR), ("b/c.board", FOUR), ("z.board", FIVE)]);
        let permit = |mode| {
            for name in ["a.board", "b"] {
                fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(mode))
                    .unwrap();
            }
        };
        permit(0o000);
        let is_root = fs::read(folder.path().join("a.board")).is_ok();
        let found = outcomes(&folder, ".");
        permit(0o700);
        let expected = match is_root {
            true => [
                "a.board a passed duplicate-puzzle",
                "b/c.board c passed duplicate-puzzle",
            ],
            false => ["a.board a invalid unreadable", "b b invalid unreadable"],
        };
        assert_eq!(found, [expected[0], expected[1], "z.board z passed"]);
    }
}
