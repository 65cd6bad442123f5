//! `fmt` and `bless`, which change files that people wrote.

use std::fs;

use crate::support::{Folder, command, piping, run_with_input};

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).expect("the file is there")
}

/// The text of the file after `command`, which succeeds and then has nothing more to do.
#[track_caller]
fn after(command: &str, name: &str, text: &str) -> String {
    let folder = Folder::with(&[(name, text)]);
    folder.run(command).exits(0);
    assert_eq!(folder.run(command).exits(0), "");
    read(&folder, name)
}

fn utf16(text: &str) -> Vec<u8> {
    let units = std::iter::once(0xFEFF).chain(text.encode_utf16());
    units.flat_map(u16::to_le_bytes).collect()
}

#[test]
fn each_family_gets_its_own_layout() {
    let files = [
        "\n  Glyphs  \n\n\n// by hand\n♔ · · x\n· · ♞ ·\n\n  PIECES :2 rooks\nCount:   0",
        "From Black's side\n\n1 . . R\n2 . . .\n  c b a\n\n  A worked example.\n",
        "Light\n\n```\n.#.\n##r\n```\nRR\nSolution a1, b2\n",
        "|*.|\n|R*|\n",
        "+---+\n|RN-|\n|*  |\n+---+\n",
        "kind: regions\n| red | red |\n| red | b |\nnote: none\n",
        "FEN:  2/1K\n\nNN\n",
    ];
    let tidy = files.map(|text| after("fmt", "a.board", text));
    insta::assert_snapshot!(tidy.join("~~~~~~~~~~\n"));
}

#[test]
fn a_manifest_keeps_all_but_its_boards() {
    let manifest = r###"# Mine.
[defaults]
pieces="K"   # one king

[[puzzle]]
  board = ["x.", ".."]  # two ranks

[[puzzle]]
board = [
  "x..",  # the hole
  "...",
]

[[puzzle]]
board = "##\n#."

[[puzzle]]
fen = "2/1N"
"###;
    insta::assert_snapshot!(after("fmt", "a.toml", manifest));
}

#[test]
fn a_named_file_is_read_as_its_manifest_reads_it() {
    let manifest = "file = 'a.txt'\nkind = 'regions'\n";
    let folder = Folder::with(&[("a.toml", manifest), ("a.txt", "KQ\nQQ\n")]);
    assert_eq!(folder.run("fmt a.toml").exits(0), "formatted a.txt\n");
    assert_eq!(read(&folder, "a.txt"), "K Q\nQ Q\n");
    assert_eq!(read(&folder, "a.toml"), manifest);
}

#[test]
fn checking_the_layout_prints_a_diff_and_writes_nothing() {
    let folder = Folder::with(&[("a.board", "Queens:  4\n")]);
    assert_eq!(
        folder.run("fmt --check").exits(1),
        "--- a.board\n+++ a.board\n@@ -1 +1 @@\n-Queens:  4\n+queens: 4\n"
    );
    assert_eq!(read(&folder, "a.board"), "Queens:  4\n");
}

#[test]
fn standard_input_is_formatted_to_standard_output() {
    assert_eq!(piping("Queens:4", "fmt -").exits(0), "queens: 4\n");
    assert!(
        piping("queens: four", "fmt -")
            .refusal()
            .contains("bad-value")
    );
    assert!(
        piping("queens: 4", "bless -")
            .refusal()
            .contains("standard input")
    );
}

#[test]
fn standard_input_takes_the_defaults_of_its_file_name() {
    let folder = Folder::with(&[("p/chesspuz.toml", "[defaults]\nkind = 'regions'\n")]);
    let run = |arguments| run_with_input(command(folder.path(), arguments), "KQ\nQQ\n");
    assert_eq!(
        run("fmt - --stdin-filename p/new.board").exits(0),
        "K Q\nQ Q\n"
    );
    assert!(
        run("fmt --stdin-filename p/new.board --check")
            .exits(1)
            .starts_with("--- p/new.board")
    );
    assert!(
        run("fmt p --stdin-filename p/new.board")
            .refusal()
            .contains("only PATH")
    );
}

#[test]
fn bless_adds_only_the_count() {
    let cases = [
        ("a.board", "Queens:4  \n\n\n", "Queens:4  \ncount: 2\n\n\n"),
        ("a.board", "K.\r..", "K.\r..\rcount: 4"),
        (
            "a.toml",
            "queens=4 # four\r\n",
            "queens=4 # four\r\ncount = 2\r\n",
        ),
        (
            "a.toml",
            "puzzle = [{queens=4}, { queens=5, }]",
            "puzzle = [{queens=4, count = 2}, { queens=5, count = 10, }]",
        ),
        (
            "a.toml",
            "[[puzzle]]\n  size = [\n2,\n2]\n\n# Kings.\n[puzzle.pieces]\nking = 1\n",
            "[[puzzle]]\n  size = [\n2,\n2]\n  count = 4\n\n# Kings.\n[puzzle.pieces]\nking = 1\n",
        ),
        (
            "a.toml",
            "[[puzzle]]\n[defaults]\nqueens = 4\n",
            "[[puzzle]]\ncount = 2\n[defaults]\nqueens = 4\n",
        ),
        (
            "a.toml",
            "size = 21\npieces = 'R21'\n",
            "size = 21\npieces = 'R21'\ncount = \"51090942171709440000\"\n",
        ),
    ];
    for (name, before, blessed) in cases {
        assert_eq!(after("bless", name, before), blessed);
    }
}

#[test]
fn bless_leaves_a_puzzle_that_has_a_claim_or_is_skipped() {
    for key in [
        "count: 2",
        "fundamental: 9",
        "unique: no",
        "solvable: yes",
        "skip: later",
    ] {
        let text = format!("queens: 4\n{key}\n");
        assert_eq!(after("bless --force", "a.board", &text), text);
    }
    let inherits = "[defaults]\nunique = true\n[[puzzle]]\nqueens = 4\n";
    assert_eq!(after("bless --force", "a.toml", inherits), inherits);
}

#[test]
fn a_doubtful_count_needs_force() {
    let cases = [
        (
            "a.board",
            "queens: 4\ncount:  1,000 \n",
            "queens: 4\ncount:  2 \n",
        ),
        (
            "a.toml",
            "queens = 4\ncount = '3' # sure\n",
            "queens = 4\ncount = '2' # sure\n",
        ),
        ("a.board", "queens: 3\n", "queens: 3\ncount: 0\n"),
        (
            "a.board",
            "##\n##\n\npieces: KK\n",
            "##\n##\n\npieces: KK\ncount: 6\n",
        ),
        (
            "a.toml",
            "[defaults]\ncount = 2\n[[puzzle]]\nqueens = 4\n[[puzzle]]\nqueens = 5\n",
            "[defaults]\ncount = 2\n[[puzzle]]\nqueens = 4\n[[puzzle]]\nqueens = 5\ncount = 10\n",
        ),
    ];
    for (name, before, forced) in cases {
        let folder = Folder::with(&[(name, before)]);
        assert!(
            folder
                .run("bless")
                .exits(1)
                .contains("--force records count")
        );
        assert!(
            folder
                .run("bless --force --dry-run")
                .exits(0)
                .contains("would record")
        );
        assert_eq!(read(&folder, name), before);
        assert_eq!(after("bless --force", name, before), forced);
    }
}

#[test]
fn a_count_is_corrected_wherever_its_puzzle_states_it() {
    let defaults = "[defaults]\ncount = 7\n";
    let folder = Folder::with(&[
        ("chesspuz.toml", defaults),
        ("a.toml", "file = 'b.txt'\ncount = 1\n"),
        ("b.txt", "queens: 4\ncount: 1\n"),
        ("c.board", "queens: 5\n"),
    ]);
    folder.run("bless --force").exits(0);
    assert_eq!(
        ["chesspuz.toml", "a.toml", "b.txt", "c.board"].map(|name| read(&folder, name)),
        [
            defaults,
            "file = 'b.txt'\ncount = 2\n",
            "queens: 4\ncount: 2\n",
            "queens: 5\ncount: 10\n"
        ]
    );
}

#[test]
fn bless_never_makes_a_puzzle_invalid() {
    let clashing = "[[puzzle]]\nqueens = 4\ncount = 1\nunique = true\n";
    let folder = Folder::with(&[("a.toml", &format!("{clashing}[[puzzle]]\nqueens = 5\n"))]);
    let run = folder.run("bless --force");
    assert!(
        run.stderr
            .contains("a.toml: 1: count 2 in place of 1 clashes"),
        "{}",
        run.stderr
    );
    assert_eq!(
        run.exits(2),
        "a.toml: 2: recorded count 10, read as nonattacking, 5x5, with 5 queens to place\n"
    );
    assert_eq!(
        read(&folder, "a.toml"),
        format!("{clashing}[[puzzle]]\nqueens = 5\ncount = 10\n")
    );
}

#[test]
fn a_limit_records_nothing() {
    let folder = Folder::with(&[("a.board", "queens: 30\ntime-limit: 50ms\n")]);
    assert!(folder.run("bless").refusal().contains("time-limit"));
    assert!(!read(&folder, "a.board").contains("count"));
}

#[test]
fn a_file_that_is_not_read_whole_is_left_and_hides_no_other() {
    let torn = "[[puzzle]]\nboard = 'K.'\n[[puzzle]]\nqueens = 4\ncuont = 2\n";
    for (command, edited) in [("fmt", "queens: 4\n"), ("bless", "Queens: 4\ncount: 2\n")] {
        let folder = Folder::with(&[("a.toml", torn), ("b.board", "Queens: 4\n")]);
        let run = folder.run(command);
        assert!(
            run.code == 2 && run.stderr.contains("unknown-key"),
            "{run:?}"
        );
        assert_eq!(
            [read(&folder, "a.toml"), read(&folder, "b.board")],
            [torn, edited]
        );
    }
}

#[test]
fn the_encoding_and_the_line_ends_stay() {
    let (before, edited) = ("Café\r\nQueens: 4\r\n", "Café\r\nqueens: 4\r\ncount: 2\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        utf16,
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.chars().map(|latin| latin as u8).collect(),
    ];
    for encode in encodings {
        let folder = Folder::with(&[]);
        folder.write("a.board", encode(before));
        folder.run("fmt").exits(0);
        folder.run("bless").exits(0);
        assert_eq!(
            fs::read(folder.path().join("a.board")).unwrap(),
            encode(edited)
        );
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::process::Command;

    use super::{fs, read};
    use crate::support::{BINARY, Folder};

    #[test]
    fn links_and_permissions_stay() {
        let folder = Folder::with(&[("real/a.board", "Queens: 4\n")]);
        let (real, link) = (
            folder.path().join("real/a.board"),
            folder.path().join("b.board"),
        );
        symlink("real/a.board", &link).unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        folder.run("fmt b.board").exits(0);
        folder.run("bless").exits(0);
        assert!(link.is_symlink());
        assert_eq!(read(&folder, "real/a.board"), "queens: 4\ncount: 2\n");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    /// A limit on the size of files kills the process halfway through its write, or fails that write.
    #[test]
    fn a_failed_or_interrupted_write_leaves_the_old_file() {
        let text = format!("Queens: 4\n{}", "// padding\n".repeat(1000));
        for (trap, code) in [("", None), ("trap '' XFSZ;", Some(2))] {
            for command in ["fmt", "bless"] {
                let folder = Folder::with(&[("a.board", &text)]);
                let script = format!("{trap} ulimit -c 0; ulimit -f 4; exec \"$0\" {command}");
                let mut shell = Command::new("sh");
                shell
                    .args(["-c", &script, BINARY])
                    .current_dir(folder.path());
                assert_eq!(shell.output().unwrap().status.code(), code);
                assert_eq!(read(&folder, "a.board"), text);
                assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
            }
        }
    }

    #[test]
    fn a_failed_or_interrupted_write_leaves_no_new_file() {
        for trap in ["", "trap '' XFSZ;"] {
            for command in [
                "book a.board --out out/book.html",
                "generate --kind regions --size 5 --out out",
            ] {
                let folder = Folder::with(&[("a.board", "queens: 4\n")]);
                fs::create_dir(folder.path().join("out")).unwrap();
                let script = format!("{trap} ulimit -c 0; ulimit -f 0; exec \"$0\" {command}");
                let mut shell = Command::new("sh");
                shell
                    .args(["-c", &script, BINARY])
                    .current_dir(folder.path());
                assert!(!shell.output().unwrap().status.success());
                assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 0);
            }
        }
    }

    #[test]
    fn a_read_only_or_hard_linked_file_is_refused() {
        let folder = Folder::with(&[("a.board", "Queens: 4\n"), ("b.board", "Queens: 5\n")]);
        let path = |name| folder.path().join(name);
        fs::set_permissions(path("a.board"), fs::Permissions::from_mode(0o444)).unwrap();
        fs::hard_link(path("b.board"), path("b.copy")).unwrap();
        for command in ["fmt", "bless"] {
            let said = folder.run(command).refusal();
            assert!(said.contains("a.board: it is read-only"), "{said}");
            assert!(said.contains("b.board: it has other hard links"), "{said}");
            let texts = ["a.board", "b.board"].map(|name| read(&folder, name));
            assert_eq!(texts, ["Queens: 4\n", "Queens: 5\n"]);
        }
    }

    /// Only root can give a file away, and not every file system has attributes.
    #[test]
    fn the_longest_name_keeps_its_owner_and_attributes() {
        let name = format!("{}.board", "a".repeat(249));
        let folder = Folder::with(&[(&name, "Queens: 4\n")]);
        let path = folder.path().join(&name);
        let _ = xattr::set(&path, "user.origin", b"club");
        let _ = chown(&path, Some(1234), Some(5678));
        let traits = || {
            let metadata = path.metadata().unwrap();
            let origin = xattr::get(&path, "user.origin").ok();
            (metadata.uid(), metadata.gid(), metadata.mode(), origin)
        };
        let before = traits();
        folder.run("fmt").exits(0);
        assert_eq!(
            (read(&folder, &name), traits()),
            ("queens: 4\n".into(), before)
        );
    }
}

#[test]
fn an_excluded_file_is_never_written() {
    let untidy = "Queens: 4\ncount: 3\n";
    for glob in [
        "old",
        "old/",
        "./p/old/",
        "p/old/*.board",
        "old/**",
        "*.board",
    ] {
        let folder = Folder::with(&[
            ("p/a.toml", "file = 'old/b.board'\n"),
            ("p/old/b.board", untidy),
            ("p/old/c.board", untidy),
        ]);
        for command in ["fmt", "bless --force"] {
            assert_eq!(
                folder
                    .run(&format!("{command} p --exclude '{glob}'"))
                    .exits(0),
                "",
                "{glob}"
            );
        }
        assert_eq!(
            folder
                .run("fmt p --exclude 'p/*.board'")
                .exits(0)
                .lines()
                .count(),
            2
        );
    }
}

#[test]
fn a_formatted_file_is_still_so_once_blessed() {
    let folder = Folder::with(&[
        ("a.board", "K.\n..\n"),
        ("b.toml", "board = 'x.'\npieces = 'K'\n"),
    ]);
    for command in ["fmt", "bless", "fmt --check"] {
        folder.run(command).exits(0);
    }
}

#[test]
fn bless_records_placed_ahead_of_the_count() {
    let manifest =
        "puzzle = [{ size = 3, pieces = 'most K', placed = 3 }, { size = 2, pieces = 'most N' }]\n";
    let folder = Folder::with(&[
        ("a.board", "size: 5\npieces: most Q\n"),
        ("b.toml", manifest),
    ]);
    assert!(
        folder
            .run("bless")
            .exits(1)
            .contains("--force records placed 4 in place of 3")
    );
    folder.run("bless --force").exits(0);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        read("a.board"),
        "size: 5\npieces: most Q\nplaced: 5\ncount: 10\n"
    );
    let blessed = manifest
        .replace("placed = 3", "placed = 4, count = 1")
        .replace("N'", "N', placed = 4, count = 1");
    assert_eq!(read("b.toml"), blessed);
    assert_eq!(folder.run("bless").exits(0), "");
}

#[test]
fn fmt_keeps_the_marks_of_a_legend_and_the_drawn_targets() {
    let keys =
        "legend: S = (1,4), W = wall, o = empty, 1 = queen\nkind: dominating\npieces: fewest S\n";
    let folder = Folder::with(&[("a.board", &format!("SW#\n@1#\n\n{keys}"))]);
    let board = "    a   b   c\n2 | S | W | # |\n1 | @ | Q | # |\n";
    assert_eq!(folder.run("fmt").exits(0), "formatted a.board\n");
    let text = std::fs::read_to_string(folder.path().join("a.board")).unwrap();
    assert_eq!(text, format!("{board}\n{keys}"));
}

#[test]
fn bless_asks_no_method_to_fit_a_puzzle_that_it_leaves() {
    let folder = Folder::with(&[
        ("kings.board", "size: 4\npieces: KK\nunique: false\n"),
        ("queens.board", "queens: 4\n"),
    ]);
    let said = folder.run("bless --method permutations").exits(0);
    assert!(said.contains("recorded count 2"), "{said}");
}
