//! Input at and past each limit.

mod support;

use support::Folder;

const MIB: usize = 1 << 20;

fn check(name: &str, text: &str) -> support::Run {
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
        ("nested.toml", format!("queens = {}", many("[")), "64"),
        (
            "dotted.toml",
            format!("{}queens = 1", many("a.")),
            "200,000",
        ),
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
