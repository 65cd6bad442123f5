//! `check` as a CI gate: its reports, its selection of puzzles, and its exit codes.

use std::collections::HashSet;

use crate::support::{Folder, command, piping, run_with_input};
use serde_json::{Value, json};

const AWKWARD_NAME: &str = "a <b> & 100%, c::d\n::error::e \u{1b}[31m \u{9b}";

fn one_of_each() -> Folder {
    Folder::with(&[
        ("a-passed.board", "queens: 4\ncount: 2\n"),
        ("b-failed.board", "queens: 5\ncount: 9\n"),
        ("c-invalid.board", "queens: 6\ncuont: 4\n"),
        (
            "d-undecided.board",
            "queens: 30\ncount: 1\ntime-limit: 30ms\n",
        ),
        (
            "e-skipped.board",
            "queens: 31\ncount: 1\nskip: far too slow\n",
        ),
    ])
}

fn awkward() -> Folder {
    let manifest = format!("name = {}\nqueens = 5\ncount = 9\n", json!(AWKWARD_NAME));
    Folder::with(&[("a,b.toml", &manifest)])
}

fn field(report: &Value, key: &str) -> Vec<String> {
    let puzzles = report["puzzles"].as_array().into_iter().flatten();
    puzzles
        .filter_map(|puzzle| Some(puzzle[key].as_str()?.to_owned()))
        .collect()
}

#[test]
fn each_report_of_each_status() {
    let folder = one_of_each();
    for format in ["text", "json", "junit", "github"] {
        insta::assert_snapshot!(
            format,
            folder.run(&format!("check --format {format}")).exits(1)
        );
    }
}

#[test]
fn a_name_stays_text_in_each_report() {
    let folder = awkward();
    let report = |format: &str| folder.run(&format!("check --format {format}")).exits(1);
    for format in ["text", "json", "junit", "github"] {
        assert!(!report(format).contains(['\u{1b}', '\u{9b}']), "{format}");
    }
    assert_eq!(
        field(&serde_json::from_str(&report("json")).unwrap(), "name"),
        [AWKWARD_NAME]
    );

    let junit = report("junit");
    let document = roxmltree::Document::parse(&junit).unwrap();
    let case = document
        .descendants()
        .find(|node| node.has_tag_name("testcase"))
        .unwrap();
    assert_eq!(
        case.attribute("name"),
        Some("a <b> & 100%, c::d␊::error::e ␛[31m \u{fffd}")
    );

    let github = report("github");
    assert_eq!(github.lines().count(), 2);
    let properties =
        "file=a%2Cb.toml,line=3,col=9,title=a <b> & 100%25%2C c%3A%3Ad%0A%3A%3Aerror%3A%3Ae";
    assert!(
        github.starts_with(&format!("::error {properties}")),
        "{github}"
    );
}

#[test]
fn github_is_told_where_each_fault_is_and_gets_a_summary() {
    let folder = Folder::with(&[
        (
            "games/lists/a.toml",
            "name = '<b>|x'\nfile = '../b.board'\n",
        ),
        ("games/b.board", "queens: 5\ncount: 9\n"),
        ("summary.md", "An earlier step.\n"),
    ]);
    let mut check = command(
        &folder.path().join("games"),
        "check ./lists --format github",
    );
    check.env("GITHUB_WORKSPACE", folder.path());
    check.env("GITHUB_STEP_SUMMARY", folder.path().join("summary.md"));
    let log = run_with_input(check, "").exits(1);
    assert!(
        log.starts_with("::error file=games/b.board,line=2,"),
        "{log}"
    );
    assert!(
        log.contains("::games/b.board:2: <b>|x: expected 9"),
        "{log}"
    );
    let summary = std::fs::read_to_string(folder.path().join("summary.md")).unwrap();
    insta::assert_snapshot!(summary);
}

#[test]
fn a_report_in_a_file_leaves_the_reasons_in_the_log() {
    let folder = one_of_each();
    let saved = |format: &str| {
        let log = folder.run(&format!(
            "check b-failed.board --format {format} --out report"
        ));
        assert!(log.exits(1).contains("error[count-mismatch]"));
        std::fs::read_to_string(folder.path().join("report")).unwrap()
    };
    for format in ["text", "json", "junit"] {
        let printed = folder.run(&format!("check b-failed.board --format {format}"));
        assert_eq!(saved(format), printed.stdout);
    }
    let case = r#"<testcase name="b-failed" classname="b-failed.board""#;
    assert!(saved("junit").contains(&format!(r#"{case} file="b-failed.board">"#)));
    assert!(saved("junit-strict").contains(&format!("{case}>")));
    assert!(
        folder
            .run("check --out a-passed.board")
            .refusal()
            .contains("puzzle file")
    );
}

#[test]
fn an_error_keeps_a_name_on_its_line() {
    let folder = one_of_each();
    for arguments in [
        "count 'a\n::b'",
        "count a-passed.board --name 'a\n::b'",
        "count a-passed.board 'a\n::b'",
        "count '--a\n::b'",
        "check --filter 'a\n::b'",
        "book a-passed.board --out 'a\n::b/c'",
    ] {
        let said = folder.run(arguments).refusal();
        assert!(said.contains("a␊::b") && !said.contains("\n::b"), "{said}");
    }
}

#[test]
fn shares_that_must_not_be_summed_have_different_fingerprints() {
    let of = |text: &str, flags: &str| {
        let counted = piping(text, &format!("count - --format json {flags}")).json(0);
        counted["fingerprint"].as_str().unwrap().to_owned()
    };
    let puzzles = [
        "queens: 4",
        "queens: 5",
        "size: 4x3\npieces: KN",
        "size: 3x4\npieces: KN",
        "size: 3x4\npieces: NK",
        "size: 3x4\npieces: NK\nkind: light",
        "x..\n...\n\npieces: K",
        "..x\n...\n\npieces: K",
        "..K\n...\n\npieces: K",
        "..@\n...\n\npieces: K",
        "queens: 4\nsurface: cylinder",
        "queens: 4\nsurface: torus",
        "size: 3\npieces: A\nlegend: A = (1,2)",
        "size: 3\npieces: A\nlegend: A = (1,3)",
        "size: 3\npieces: A\nlegend: A = R2",
        "size: 3\npieces: A\nlegend: A = R3",
        "size: 3\npieces: most kings",
        "size: 3\npieces: fewest kings\nkind: nonattacking",
        "size: 3\npieces: any kings",
        "size: 3\npieces: any rooks",
        "size: 3\npieces: KK\nkind: dominating",
        "size: 3\npieces: KK\nkind: dominating\nindependent: true",
        "#..\n...\n...\n\npieces: KK\nkind: dominating",
        "AAB\nCCB\nCCB\n\nkind: regions",
        "ABB\nCCB\nCCB\n\nkind: regions",
        "AAB\nCCB\nCCB\n\nkind: regions\nstars: 2",
    ];
    let mut all: HashSet<_> = puzzles.iter().map(|text| of(text, "")).collect();
    all.insert(of("queens: 4", "--fundamental"));
    assert_eq!(all.len(), puzzles.len() + 1);
    let same = of(
        "Four\n\nsize: 4\npieces: 4 queens\ncount: 2",
        "--part 2/3 --jobs 1",
    );
    assert_eq!(of("queens: 4", ""), same);
}

#[test]
fn colour_comes_only_when_asked() {
    let folder = one_of_each();
    let is_coloured = |flags: &str, variable: &str| {
        let mut check = command(folder.path(), &format!("check b-failed.board {flags}"));
        check.env(variable, "1");
        let run = run_with_input(check, "");
        (run.stdout + &run.stderr).contains('\u{1b}')
    };
    assert!(!is_coloured("", "UNRELATED"));
    assert!(is_coloured("--color always", "NO_COLOR"));
    assert!(is_coloured("", "CLICOLOR_FORCE"));
    assert!(!is_coloured("--color never", "CLICOLOR_FORCE"));
    assert!(is_coloured("--no-such-flag", "CLICOLOR_FORCE"));
    assert!(is_coloured("--no-such-flag --color=always", "UNRELATED"));
    assert!(!is_coloured(
        "--no-such-flag --color never",
        "CLICOLOR_FORCE"
    ));
}

#[test]
fn timings_come_only_when_asked() {
    let folder = one_of_each();
    let slowest = folder.run("check --slowest 5").exits(1);
    assert_eq!(
        slowest.split_once("slowest:\n").unwrap().1.lines().count(),
        6
    );
    let timed = folder.run("check --format json --timings").json(1);
    assert!(timed["puzzles"][3]["seconds"].as_f64().unwrap() >= 0.03);
}

#[test]
fn filters_and_exclusions_choose_puzzles() {
    let folder = Folder::with(&[
        ("easy/one.board", "Gentle\n\nqueens: 4\n"),
        ("easy/two.board", "queens: 5\n"),
        ("drafts/deep/three.board", "queens: 3\n"),
    ]);
    let names = |flags: &str| {
        field(
            &folder.run(&format!("check --format json {flags}")).json(0),
            "name",
        )
    };
    assert_eq!(names("--filter Gent"), ["Gentle"]);
    assert_eq!(names("--filter easy/"), ["Gentle", "two"]);
    assert_eq!(names(r"--filter 'easy\two'"), ["two"]);
    assert_eq!(names("--filter Gent --filter two"), ["Gentle", "two"]);
    for glob in ["drafts", "drafts/**", "**/three.board", "th*.board"] {
        assert_eq!(
            names(&format!("--exclude '{glob}'")),
            ["Gentle", "two"],
            "{glob}"
        );
    }
    assert!(
        folder
            .run("check --filter absent")
            .refusal()
            .contains("absent")
    );
}

#[test]
fn nothing_to_check_never_passes() {
    let folder = Folder::with(&[
        ("empty/Cargo.toml", "[package]\nname = \"x\"\n"),
        ("full/a.board", "queens: 4\n"),
    ]);
    for arguments in ["empty", "full empty", "absent", "full --exclude '*.board'"] {
        assert_eq!(
            folder.run(&format!("check {arguments}")).code,
            2,
            "{arguments}"
        );
    }
}

#[test]
fn shards_hold_each_puzzle_once_and_a_new_one_moves_no_other() {
    let manifest = |from: u8| {
        (from..40)
            .map(|width| {
                format!("[[puzzle]]\nsize = [{width}, 1]\npieces = \"K\"\ncount = {width}\n")
            })
            .collect::<String>()
    };
    let shards = |from| {
        let folder = Folder::with(&[("all.toml", &manifest(from))]);
        [1, 2, 3].map(|shard| {
            field(
                &folder
                    .run(&format!("check --format json --shard {shard}/3"))
                    .json(0),
                "count",
            )
        })
    };
    let before = shards(2);
    assert!(before.iter().all(|shard| shard.len() > 5));
    let mut counts: Vec<u8> = before
        .concat()
        .iter()
        .map(|count| count.parse::<u8>().unwrap())
        .collect();
    counts.sort_unstable();
    assert_eq!(counts, (2..40).collect::<Vec<_>>());

    let mut after = shards(1);
    after
        .iter_mut()
        .for_each(|shard| shard.retain(|count| count != "1"));
    assert_eq!(after, before);
}

#[test]
fn a_duplicate_is_found_across_shards() {
    let folder = Folder::with(&[
        ("a.board", "K..\n...\n\npieces: N\n"),
        ("b.board", "..\n..\n.K\n\npieces: N\n"),
    ]);
    let failures = (1..=7).map(|shard| {
        let run = folder.run(&format!("check --strict --format github --shard {shard}/7"));
        run.stdout.matches("(duplicate-puzzle)").count()
    });
    assert_eq!(failures.sum::<usize>(), 2);
    for (filter, other) in [
        ("a.board", "is repeated by `b`"),
        ("b.board", "repeats `a`"),
    ] {
        let run = folder.run(&format!("check --strict --filter {filter}"));
        assert!(run.exits(1).contains(other), "{filter}");
    }
}

#[test]
fn pawns_make_a_flipped_board_another_puzzle() {
    let board = |rows: &str| format!("{rows}\n\npieces: PK\nunique: false\n");
    let folder = Folder::with(&[
        ("a.board", &board("##.\n###")),
        ("flipped.board", &board("###\n##.")),
    ]);
    assert!(!folder.run("check").stdout.contains("duplicate-puzzle"));
    folder.write("mirrored.board", board(".##\n###"));
    assert!(folder.run("check").stdout.contains("duplicate-puzzle"));
}

#[test]
fn require_unique_overrules_the_claims() {
    let folder = Folder::with(&[
        ("a.board", "queens: 1\n"),
        ("b.board", "queens: 4\ncount: 2\n"),
        ("c.board", "queens: 3\nsolvable: no\n"),
    ]);
    assert_eq!(folder.run("check").code, 0);
    let report = folder.run("check --require-unique --format json").json(1);
    assert_eq!(field(&report, "status"), ["passed", "failed", "failed"]);
}

#[test]
fn a_slow_puzzle_does_not_eat_the_time_of_another() {
    let slow = |n| format!("[[puzzle]]\nqueens = {n}\ncount = 1\ntime-limit = \"1s\"\n");
    let quick = "[[puzzle]]\nqueens = 6\ncount = 4\ntime-limit = \"1s\"\n";
    let folder = Folder::with(&[("all.toml", &(slow(30) + &slow(31) + quick))]);
    let report = folder.run("check --format json --jobs 2").json(1);
    assert_eq!(
        field(&report, "status"),
        ["undecided", "undecided", "passed"]
    );
}

#[test]
fn a_false_claim_found_before_a_limit_still_fails() {
    let ranks: Vec<_> = (1..=30).collect();
    let folder = Folder::with(&[(
        "a.board",
        &format!("queens: 30\ncount: 5\nsolution: {ranks:?}\n"),
    )]);
    let report = folder.run("check --format json --time-limit 20ms").json(1);
    assert_eq!(field(&report, "status"), ["failed"]);
    assert_eq!(report["puzzles"][0].get("count"), None);
}

#[test]
fn every_engine_heeds_the_limit_on_the_largest_board() {
    let stripes: Vec<String> = (0..128)
        .map(|rank| format!("r{rank} ").repeat(128))
        .collect();
    let one_hole = format!(
        "x{}\n{}",
        ".".repeat(127),
        format!("{}\n", ".".repeat(128)).repeat(127)
    );
    let puzzles = [
        "queens: 128".to_owned(),
        format!("{one_hole}\nqueens: 128"),
        format!("{one_hole}\npieces: K3000 N3000"),
        "size: 128x128\npieces: K9 Q9 R9 B9 N9".to_owned(),
        "kind: light\nsize: 128x128\npieces: Q60 N60".to_owned(),
        "kind: light\nsize: 128x128\npieces: K8000 P8000".to_owned(),
        format!("{}\n\nkind: regions", stripes.join("\n")),
    ];
    for puzzle in puzzles {
        let folder = Folder::with(&[("a.board", &format!("{puzzle}\ncount: 7\n"))]);
        for method in ["auto", "backtrack"] {
            let report = folder
                .run(&format!(
                    "check --format json --time-limit 30ms --method {method}"
                ))
                .json(1);
            assert_eq!(
                field(&report, "status"),
                ["undecided"],
                "{method}: {report}"
            );
        }
    }
}

#[test]
fn a_filter_hides_no_file_that_may_hold_its_puzzle() {
    let folder = Folder::with(&[
        ("kata.board", "queens: 4\n"),
        ("torn.toml", "[[puzzle]]\nname = 'kata'\nqueens = [\n"),
        ("list.toml", "name = 'x'\nfile = 'drawn.board'\n"),
        ("drawn.board", "K.\n..\n"),
    ]);
    assert!(
        folder
            .run("check --filter kata")
            .exits(1)
            .ends_with("1 passed, 1 invalid\n")
    );
    assert_eq!(
        folder.run("check --filter drawn.board").exits(0),
        "1 puzzle: 1 passed\n"
    );
}

#[test]
fn a_run_with_no_puzzle_says_what_it_found_instead() {
    let folder = Folder::with(&[("chesspuz.toml", "[defaults]\n"), ("a.txt", "queens: 4\n")]);
    assert!(
        folder
            .run("check chesspuz.toml")
            .refusal()
            .contains("only defaults")
    );
    assert!(folder.run("check").refusal().contains("a.txt"));
}
