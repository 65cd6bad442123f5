//! Input at and past each limit.

use crate::support::Folder;

const MIB: usize = 1 << 20;

fn check(name: &str, text: &str) -> crate::support::Run {
    Folder::with(&[(name, text)]).run(&format!("check {name}"))
}

#[test]
fn past_a_limit_a_short_refusal_names_it() {
    let many = |unit: &str| unit.repeat(MIB / unit.len());
    let files = [
        ("file.board", "\n".repeat(16 * MIB + 1), "16 MiB"),
        ("wide.board", ".".repeat(129), "128"),
        ("tall.board", "..\n".repeat(129), "128"),
        ("line.board", many("."), "128"),
        ("rows.board", many("....\n"), "128"),
        ("gaps.board", many("....\n\n"), "128"),
        ("bars.board", many("|"), "128"),
        (
            "regions.board",
            format!("kind: regions\n{}", many("ACDE\n")),
            "128",
        ),
        ("fen.board", format!("fen: {}", many("8/")), "128"),
        ("run.board", "fen: 129".into(), "128"),
        ("size.board", format!("size: {}", many("9")), "128"),
        ("queens.board", "queens: 129".into(), "128"),
        ("men.board", "size: 128\npieces: 16385K".into(), "16,384"),
        ("drawn.board", "K.\n\npieces: 16384K".into(), "16,384"),
        ("list.board", format!("size: 4\n{}", many("K")), "16,384"),
        (
            "solution.board",
            format!("queens: 4\nsolution: {}", many("a1 ")),
            "16,384",
        ),
        (
            "count.board",
            format!("queens: 4\ncount: {}", many("9")),
            "100,000",
        ),
        ("board.toml", format!("board = {:?}", many("....\n")), "128"),
        ("rows.toml", format!("board = [{}]", many("'.',")), "128"),
        (
            "men.toml",
            format!("size = 4\npieces = [{}]", many("'K',")),
            "16,384",
        ),
        ("nested.toml", format!("queens = {}", many("[")), "80"),
        ("dotted.toml", format!("{}queens = 1", many("a.")), "80"),
    ];
    for (name, text, limit) in files {
        let report = check(name, &text).exits(1);
        assert!(report.len() < 4000, "{name} gives {} bytes", report.len());
        assert!(
            report.contains("[too-large]") && report.contains(limit),
            "{report}"
        );
    }
}

#[test]
fn at_a_limit_a_file_is_read() {
    let squares = vec!["'King'"; 16_384].join(", ");
    let files = [
        (
            "file.board",
            format!("queens: 4{}", "\n".repeat(16 * MIB - 9)),
        ),
        (
            "board.board",
            format!(
                "{}pieces: K",
                format!("|{}\n", "   |".repeat(128)).repeat(128)
            ),
        ),
        (
            "men.toml",
            format!("size = 128\npieces = [{squares}]\nskip = 'too many'"),
        ),
        (
            "gaps.toml",
            format!(
                "{0}queens = 4 # four\n{0}count = 2\n{0}",
                "  # é\r\n\n".repeat(50_000)
            ),
        ),
    ];
    for (name, text) in files {
        check(name, &text).exits(0);
    }
}

#[test]
fn a_report_stays_short_whatever_the_file() {
    for text in [
        "z".repeat(MIB),
        format!("queens: 4\n{}", "count: 1\n".repeat(20_000)),
    ] {
        assert!(check("a.board", &text).exits(1).len() < 100_000);
    }
    let nested = format!("queens = {}{}", "[".repeat(20_000), "]".repeat(20_000));
    assert!(check("a.toml", &nested).exits(1).len() < 4000);
}

#[test]
fn a_fault_late_in_a_long_manifest_keeps_its_line() {
    let text = format!(
        "queens = 4\n{}cuont = 2\n",
        "# a comment\n\n".repeat(50_000)
    );
    assert!(check("a.toml", &text).exits(1).contains("a.toml:100002:1"));
}

#[test]
fn brackets_are_limited_in_a_file_of_any_size() {
    let nested = |depth| {
        format!(
            "queens = 1\nx-a = {}{}",
            "[".repeat(depth),
            "]".repeat(depth)
        )
    };
    check("a.toml", &nested(80)).exits(0);
    assert!(
        check("a.toml", &nested(81))
            .exits(1)
            .contains("[too-large]")
    );
}

#[test]
fn a_manifest_of_some_megabytes_is_read_as_a_whole() {
    let puzzle = |side| {
        format!(
            "[[puzzle]]\nqueens = {side}\nnote = '{}'\n",
            "a".repeat(MIB)
        )
    };
    let puzzles = [4, 5, 6].map(puzzle).concat();
    let defaults = "[defaults]\ncount = 4\n";
    for text in [
        format!("{defaults}{puzzles}"),
        format!("{puzzles}{defaults}"),
    ] {
        let report = Folder::with(&[("a.toml", &text)])
            .run("check a.toml --format json")
            .json(1);
        let verdicts = [0, 1, 2].map(|index| {
            let puzzle = &report["puzzles"][index];
            format!("{} {}", puzzle["name"], puzzle["status"]).replace('"', "")
        });
        assert_eq!(verdicts, ["1 failed", "2 failed", "3 passed"]);
    }
    let report = check("a.toml", &format!("{puzzles}count = = 4\n")).exits(1);
    assert!(
        report.contains("a.toml:10:") && report.contains("1 puzzle: 0 passed"),
        "{report}"
    );
}

#[test]
fn each_slip_in_a_long_list_of_puzzles_is_reported_where_it_is() {
    let lines = |number| "{size = '3x3', pieces = 'R'},\n".repeat(number);
    for slip in ["{size = 3,", "{size = '3},", "{size = 3}},"] {
        let text = format!(
            "puzzle = [\n{{a == 1}},\n{}{slip}\n{}]\n",
            lines(7999),
            lines(900)
        );
        let report = Folder::with(&[("a.toml", &text)])
            .run("check --format json")
            .json(1);
        let found = report["puzzles"][0]["diagnostics"].as_array().unwrap();
        let lines: Vec<_> = found
            .iter()
            .flat_map(|fault| fault["line"].as_u64())
            .collect();
        assert!(
            matches!(lines[..], [2, 8002 | 8003, ..]),
            "{slip}: {lines:?}"
        );
    }
}

#[test]
fn fmt_keeps_the_comments_among_rows_of_a_long_manifest() {
    let board = "[[puzzle]]\npieces = 'R'\nboard = [\n  # keep this note\n  '..',\n  '..',\n]\n";
    let text = board.to_owned() + &"# padding\n".repeat(30_000);
    Folder::with(&[("a.toml", &text)])
        .run("fmt --check")
        .exits(0);
}

#[cfg(unix)]
#[test]
fn a_long_report_is_printed_where_files_must_be_small() {
    let text = format!(
        "[defaults]\nqueens = 1\nskip = '{}'\n{}",
        "a".repeat(MIB),
        "[[puzzle]]\n".repeat(6)
    );
    let report = under_ulimit("-f 100", &Folder::with(&[("a.toml", &text)]), "check");
    assert!(report.len() > 6 * MIB);
}

/// Standard output of a command that exits with 0.
#[cfg(unix)]
fn under_ulimit(limit: &str, folder: &Folder, arguments: &str) -> String {
    let mut command = std::process::Command::new("sh");
    let script = format!("ulimit {limit} && exec \"$0\" {arguments}");
    command
        .args(["-c", &script, crate::support::BINARY])
        .current_dir(folder.path());
    crate::support::run_with_input(command, "").exits(0)
}

/// In 200 MB, of which a thread's stack may take 72.
#[cfg(target_os = "linux")]
fn in_little_memory(folder: &Folder, arguments: &str) -> String {
    under_ulimit("-d 200000", folder, arguments)
}

#[cfg(target_os = "linux")]
#[test]
fn defaults_are_not_copied_into_each_puzzle() {
    let keys: String = (0..2000).map(|key| format!("x-{key} = 1\n")).collect();
    let note = "a".repeat(MIB / 2);
    let puzzles = "[[puzzle]]\n".repeat(2000);
    let text = format!("[defaults]\nqueens = 1\nnote = '{note}'\nskip = '{note}'\n{keys}{puzzles}");
    let folder = Folder::with(&[("a.toml", &text)]);
    assert_eq!(
        in_little_memory(&folder, "count a.toml --name 2000 --jobs 1"),
        "1\n"
    );
    let log = in_little_memory(&folder, "check --format github --jobs 1");
    assert!(log.ends_with("\n2000 puzzles: 0 passed, 2000 skipped; 2000 warnings\n"));
}

/// 2.5 KB for each puzzle, as the manual says, beside the 72 MB of a stack.
#[cfg(target_os = "linux")]
#[test]
fn memory_is_linear_in_the_puzzles() {
    let text = format!(
        "defaults = {{queens = 1}}\npuzzle = [{}]",
        "{},".repeat(100_000)
    );
    let folder = Folder::with(&[("a.toml", &text)]);
    let log = under_ulimit("-d 322000", &folder, "check --format github --jobs 1");
    assert_eq!(log.matches("::warning").count(), 100_000);
    assert!(log.ends_with("\n100000 puzzles: 100000 passed; 100000 warnings\n"));
}

#[test]
fn twins_are_named_across_a_long_collection_and_another_file() {
    let (common, rare) = ("3x1.AABCBBCCC\n", "4x1.AABBACBBCCDBCDDD\n");
    let codes = format!("{}{rare}", common.repeat(40_000));
    let folder = Folder::with(&[("a.txt", &codes), ("b.txt", rare)]);
    let report = folder
        .run("check a.txt b.txt --filter 40001 --filter b.txt")
        .stdout;
    assert!(report.contains("is repeated by `1` of b.txt"), "{report}");
    assert!(report.contains("repeats `40001` of a.txt"), "{report}");
}

/// With a board each they would take 250 MB.
#[cfg(target_os = "linux")]
#[test]
fn many_large_puzzles_are_checked_and_edited_in_little_memory() {
    let large = "[[puzzle]]\nkind = 'light'\nsize = 128\nskip = 'large'\n".repeat(7500);
    let manifest = |last: &str| format!("{large}[[puzzle]]\n{last}\n[defaults]\npieces = 'K'\n");
    let folder = Folder::with(&[("a.toml", &manifest("board = ['.x', '..']"))]);
    in_little_memory(&folder, "fmt");
    assert!(in_little_memory(&folder, "bless --jobs 1").contains("7501: recorded count 3,"));
    let edited = std::fs::read_to_string(folder.path().join("a.toml")).unwrap();
    let grid = "    a   b\n2 |   | x |\n1 |   |   |";
    assert!(edited == manifest(&format!("board = '''\n{grid}\n'''\ncount = 3")));
    let report = in_little_memory(&folder, "check --filter 7501 --jobs 1");
    assert_eq!(report, "1 puzzle: 1 passed\n");
}
