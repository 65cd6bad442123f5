//! `count`, `solve`, `verify` and the support commands.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Folder, chesspuz, command, piping, repository};
use serde_json::json;

const BEGINNER: &str = "puzzles/light/beginner-1.board";
const KATA: &str = "--size 4x3 --pieces KRBNN";

#[test]
fn every_method_counts_the_same() {
    for method in ["auto", "backtrack", "generate-and-test"] {
        assert_eq!(
            chesspuz(&format!("count {KATA} --method {method}")).exits(0),
            "8\n"
        );
        assert_eq!(
            chesspuz(&format!("count {BEGINNER} --method {method}")).exits(0),
            "1\n"
        );
    }
    assert_eq!(
        chesspuz("count --queens 8 --method permutations").exits(0),
        "92\n"
    );
    assert_eq!(
        chesspuz("count --queens 8 --method backtrack --fundamental").exits(0),
        "12\n"
    );
    assert!(
        chesspuz(&format!("count {KATA} --method permutations"))
            .refusal()
            .contains("only for n queens")
    );
}

#[test]
fn shares_sum_to_the_count_on_any_number_of_threads() {
    let puzzles = [
        "--queens 11",
        "--size 6x6 --pieces KKQBN",
        "--size 7x7 --pieces K7",
        "--kind light --size 6x6 --pieces Q4",
        "puzzles/regions/waves.board",
    ];
    for puzzle in puzzles {
        let count = |flags: &str| {
            chesspuz(&format!("count {puzzle} {flags}"))
                .exits(0)
                .trim()
                .parse::<u64>()
                .unwrap()
        };
        let shares = |jobs| {
            (1..=5)
                .map(|part| count(&format!("--part {part}/5 --jobs {jobs}")))
                .collect::<Vec<_>>()
        };
        assert_eq!(shares(1), shares(3), "{puzzle}");
        assert_eq!(shares(1).iter().sum::<u64>(), count(""), "{puzzle}");
    }
}

#[test]
fn a_count_in_json_names_its_share() {
    let expected = json!({"count": "92", "part": 1, "parts": 1, "method": "auto", "release": env!("CARGO_PKG_VERSION"), "fingerprint": "c2ad4923cb775794"});
    assert_eq!(chesspuz("count --queens 8 --format json").json(0), expected);
}

#[test]
fn a_false_claim_does_not_stop_a_count() {
    assert_eq!(piping("queens: 8\ncount: 93\n", "count -").exits(0), "92\n");
}

#[test]
fn bad_usage_exits_with_2() {
    for (arguments, complaint) in [
        ("count", "required"),
        ("count --size 3x3", "--pieces"),
        ("count --queens 4 --pieces K", "cannot be used"),
        ("count --queens 129", "128"),
        ("count --queens 8 --part 0/4", "K from 1 to N"),
        ("count --queens 8 --part 5/4", "K from 1 to N"),
        (
            "count --queens 8 --part 1/2 --fundamental",
            "cannot be used",
        ),
        ("count --queens 8 --jobs 0", "from 1 up"),
        ("count --size 3x3 --pieces KP", "pawn"),
        ("count --kind regions --size 4x4 --pieces Q4", "drawn"),
        ("count missing.board", "missing.board"),
        ("count puzzles", "is a folder"),
        ("count puzzles/queens/n-queens.toml", "--name"),
        (
            "count puzzles/queens/n-queens.toml --name '12 quens'",
            "--name: `12 queens`",
        ),
        (
            "solve --size 4x3 --pieces KRBNN --format ranks",
            "one queen on each file",
        ),
        ("verify -", "standard input"),
    ] {
        let said = chesspuz(arguments).refusal();
        assert!(said.contains(complaint), "`{arguments}` said {said}");
    }
}

#[test]
fn a_limit_reached_is_never_an_answer() {
    for arguments in [
        "count --queens 30",
        "count --queens 30 --fundamental",
        "solve --queens 100 --limit 1",
    ] {
        assert!(
            chesspuz(&format!("{arguments} --time-limit 50ms"))
                .refusal()
                .contains("undecided")
        );
    }
    assert!(
        piping("queens: 30\ntime-limit: 50ms\n", "count -")
            .refusal()
            .contains("50ms")
    );
    assert_eq!(
        piping(
            "queens: 12\ntime-limit: 1ms\n",
            "count - --time-limit none --method backtrack"
        )
        .exits(0),
        "14200\n"
    );
}

#[test]
fn each_format_prints_the_solution_as_promised() {
    let line = |format| chesspuz(&format!("solve {BEGINNER} --all --format {format}")).exits(0);
    assert_eq!(line("squares"), "c4, f4\n");
    assert_eq!(line("fen"), "8/8/8/8/2R2R2/8/8/8\n");
    assert_eq!(
        line("json"),
        "{\"men\": [{\"piece\": \"R\", \"square\": \"c4\"}, {\"piece\": \"R\", \"square\": \"f4\"}]}\n"
    );
    let class_b = chesspuz("solve puzzles/light/class-b-19.board --all --format squares");
    assert_eq!(class_b.exits(0), "d4, e2, e4, d3\n");
}

#[test]
fn queens_come_in_lexicographic_order() {
    let listed = chesspuz("solve --queens 10 --all --format ranks").exits(0);
    let ranks: Vec<Vec<u8>> = listed
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(ranks.len(), 724);
    assert!(ranks.is_sorted_by(|one, next| one < next));
    assert_eq!(
        chesspuz("solve --queens 8 --limit 1 --format ranks").exits(0),
        "[1,5,8,6,3,7,2,4]\n"
    );
    assert_eq!(chesspuz("solve --queens 0 --format ranks").exits(0), "[]\n");
}

#[test]
fn ranks_include_the_drawn_queens() {
    let listed = chesspuz("solve puzzles/completion/a-short-ladder.board --format ranks");
    assert_eq!(listed.exits(0), "[2,4,6,8,3,1,7,5]\n");
}

#[test]
fn a_listing_is_the_same_on_any_number_of_threads() {
    let listed = |jobs| {
        chesspuz(&format!(
            "solve --size 6x6 --pieces KKQQBBN --all --format squares -j {jobs}"
        ))
        .exits(0)
    };
    let alone = listed(1);
    assert_eq!(alone.lines().collect::<HashSet<_>>().len(), 23_752);
    assert!(alone == listed(4));
}

#[test]
fn no_solution_exits_with_1() {
    assert_eq!(chesspuz("solve --queens 3").exits(1), "");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut listing = command(repository(), "solve --queens 20 --all --format ranks");
    let mut child = listing
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert!(first.unwrap().unwrap().starts_with("[1,3,5,2,4,"));
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &*ended.stderr), (Some(0), &b""[..]));
}

#[test]
fn a_closed_pipe_does_not_turn_a_failed_check_green() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ended = command(repository(), "check tests/fixtures/failed")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((ended.status.code(), &*ended.stderr), (Some(1), &b""[..]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let commands = [
        "count --queens 4",
        "solve --queens 9 --all",
        "check puzzles/kata",
        "show --queens 4",
        "schema",
        "man",
        "completions bash",
    ];
    for arguments in commands {
        let full = std::fs::File::options()
            .write(true)
            .open("/dev/full")
            .unwrap();
        let ended = command(repository(), arguments)
            .stdout(full)
            .output()
            .unwrap();
        assert_eq!(ended.status.code(), Some(2), "{arguments}");
        assert!(
            String::from_utf8_lossy(&ended.stderr).contains("No space left"),
            "{arguments}"
        );
    }
}

#[test]
fn verify_accepts_what_solve_prints() {
    let folder = Folder::with(&[("drawn.board", "K...\n....\n....\n\npieces: NRN\n")]);
    let drawn = format!("{:?}", folder.path().join("drawn.board"));
    for (puzzle, formats) in [
        (&*drawn, &["squares", "fen", "json"][..]),
        ("--queens 6", &["ranks"]),
        ("--queens 0", &["squares", "ranks"]),
    ] {
        for format in formats {
            let listed = chesspuz(&format!("solve {puzzle} --all --format {format}")).exits(0);
            let verdict = piping(&listed, &format!("verify {puzzle} --complete")).exits(0);
            assert!(
                verdict.contains(&format!(": {} right", listed.lines().count())),
                "{verdict}"
            );
        }
    }
}

#[test]
fn verify_says_why_each_line_is_wrong() {
    let placements = "[2,4,1,3]\r\n\r\nQa2 Qb4 Qc1 Qd3\n[1,3,4,2]\n[1,2]\nwhat\x1b?\n";
    insta::assert_snapshot!(piping(placements, "verify --queens 4 --complete").exits(1));
}

#[test]
fn a_missing_solution_matters_only_when_asked() {
    assert_eq!(piping("[2,4,1,3]", "verify --queens 4").code, 0);
    assert_eq!(piping("[2,4,1,3]", "verify --queens 4 --complete").code, 1);
}

#[test]
fn every_command_has_examples_and_a_section_of_the_manual() {
    let manual = chesspuz("man").exits(0);
    let completions = chesspuz("completions bash").exits(0);
    let names =
        "check count solve verify test show fmt bless generate book lsp schema completions man";
    for name in names.split(' ') {
        let help = chesspuz(&format!("{name} --help")).exits(0);
        let (_, examples) = help.split_once("Examples:").unwrap_or_default();
        assert!(examples.contains(&format!("chesspuz {name}")), "{help}");
        assert!(manual.contains(&format!("CHESSPUZ {}", name.to_uppercase())));
        assert!(completions.contains(name));
    }
}

#[test]
fn verify_takes_a_line_as_a_board_file_has_it() {
    let lines = "// mine\nSolution Qa2 Qb4 Qc1 Qd3\nsolution: [3,1,4,2]\n";
    assert!(
        piping(lines, "verify --queens 4 --complete")
            .exits(0)
            .contains(" 2 right")
    );
}

#[test]
fn three_men_on_a_roomy_board_are_counted_as_backtracking_counts_them() {
    for pieces in ["QRB", "RRB", "RBB", "QQQ"] {
        let [fast, plain] = ["auto", "backtrack"].map(|method| {
            chesspuz(&format!(
                "count --size 12x10 --pieces {pieces} --method {method}"
            ))
            .exits(0)
        });
        assert_eq!(fast, plain, "{pieces}");
    }
}
