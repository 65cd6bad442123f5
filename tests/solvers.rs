//! `test`, with solvers that are right, wrong and ill-behaved.

#![cfg(unix)]

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::support::{BINARY, Folder, command};
use serde_json::Value;

const FOUR_QUEENS: &str = "queens: 4\n";

/// A folder with `a.board`, and `solver.sh`, in which `$puz` is chesspuz.
fn folder(puzzle: &str, script: &str) -> Folder {
    let script = format!("puz='{BINARY}'\n{script}\n");
    Folder::with(&[("a.board", puzzle), ("solver.sh", &script)])
}

fn outcome(puzzle: &str, script: &str, flags: &str) -> Value {
    let run = folder(puzzle, script).run(&format!(
        "test a.board --solver 'sh solver.sh' --format json {flags}"
    ));
    let code = run.code;
    let outcome = run.json(code)["puzzles"][0].take();
    assert_eq!(code, i32::from(outcome["status"] != "passed"));
    outcome
}

/// The status, and the code and message of the last diagnostic.
fn verdict(puzzle: &str, script: &str, flags: &str) -> String {
    let outcome = outcome(puzzle, script, flags);
    let last = outcome["diagnostics"].as_array().and_then(|all| all.last());
    let details = last
        .into_iter()
        .flat_map(|last| [&last["code"], &last["message"]]);
    let words = [&outcome["status"]].into_iter().chain(details);
    Vec::from_iter(words.filter_map(Value::as_str)).join(": ")
}

fn report(puzzle: &str, script: &str, flags: &str) -> String {
    folder(puzzle, script)
        .run(&format!("test a.board --solver 'sh solver.sh' {flags}"))
        .exits(1)
}

#[test]
fn chesspuz_passes_its_own_test_on_every_kind_and_feature() {
    let folder = folder("", r#"$puz "$@" 2>/dev/null || test "$?" = 1"#);
    for puzzles in [
        "nonattacking --with holes,drawn,walls,surfaces,fairies,open",
        "light --with walls,surfaces,fairies,open",
        "dominating --with holes,drawn,targets,walls,surfaces,fairies,open,independent",
        "regions --with stars",
    ] {
        for (solver, flags) in [
            ("count {file}", ""),
            ("solve -", "--input board --expect one"),
            ("solve - --all", "--input board --expect all"),
            ("solve {file} --all --format squares", "--expect all"),
            ("solve {file} --all --format fen", "--expect all"),
            ("solve {file} --all --format json", "--expect all"),
        ] {
            let test = format!(
                "test --random 16 --kind {puzzles} --solver 'sh solver.sh {solver}' {flags}"
            );
            assert_eq!(folder.run(&test).exits(0), "16 puzzles: 16 passed\n");
        }
    }
}

#[test]
fn a_wrong_count_shows_the_puzzle_the_command_and_what_was_printed() {
    let report = report(
        "x..\n...\n\npieces: NN\n",
        "echo thinking >&2; echo 'Found 16 ways'",
        "",
    );
    insta::assert_snapshot!(report);
}

#[test]
fn a_wrong_listing_shows_a_wrong_and_a_missing_placement() {
    let script = "echo '[2,4,1,3]'; echo '[1,3,4,2]'; echo '[1,2,3,4]'; echo 2 4 1 3; echo done";
    insta::assert_snapshot!(report(FOUR_QUEENS, script, "--expect all"));
}

#[test]
fn the_likely_mistake_is_named() {
    let swapped = "$puz solve --size 2x3 --pieces RK --all";
    for (puzzle, script, expect, mistake) in [
        (
            FOUR_QUEENS,
            "echo 48",
            "count",
            "like men are counted as distinct",
        ),
        (
            "queens: 8\n",
            "echo 12",
            "count",
            "mirror images and rotations are counted once",
        ),
        (
            FOUR_QUEENS,
            "echo 2 4 1 3",
            "all",
            "mirror images and rotations are counted once",
        ),
        (
            "size: 1x2\npieces: NN\n",
            "echo a1 a2; echo a2 a1",
            "all",
            "like men are counted as distinct",
        ),
        (
            "size: 3x2\npieces: RK\n",
            swapped,
            "all",
            "width and height are swapped",
        ),
        (
            "size: 3x2\npieces: RK\n",
            &format!("{swapped} --format squares"),
            "all",
            "width and height are swapped",
        ),
        (
            "size: 4x3\npieces: KK\nsurface: cylinder\n",
            "$puz count --size 3x4 --pieces KK --surface cylinder",
            "count",
            "width and height are swapped",
        ),
        (
            FOUR_QUEENS,
            "echo 1 3 0 2",
            "one",
            "`--base 0`, for ranks counted from 0",
        ),
        (
            "x.\nxx\nxx\n\npieces: K\n",
            "echo b1",
            "one",
            "ranks are counted from the top",
        ),
        (
            "x.\n..\n\npieces: K\n",
            "echo 4",
            "count",
            "what is drawn on the board is ignored",
        ),
    ] {
        let outcome = outcome(puzzle, script, &format!("--expect {expect}"));
        let help = outcome["diagnostics"][0]["help"].as_str().unwrap();
        assert!(help.contains(mistake), "{script}: {outcome:#}");
    }
    assert_eq!(
        outcome(FOUR_QUEENS, "echo 5", "")["diagnostics"][0]["help"],
        ""
    );
}

#[test]
fn each_way_to_end_has_its_verdict() {
    let (three, large) = (
        "queens: 3\n",
        format!("{FOUR_QUEENS}note: {}\n", "long ".repeat(100_000)),
    );
    let verdicts = [
        (FOUR_QUEENS, "echo 2; exit 3", ""),
        (FOUR_QUEENS, "kill -SEGV $$", ""),
        (FOUR_QUEENS, "", ""),
        (FOUR_QUEENS, r"printf '\377\0\200'", ""),
        (FOUR_QUEENS, r"printf '\377\3762\0\r\0\n\0'", ""),
        (
            FOUR_QUEENS,
            "echo 'Found 2 in 3 s'; echo bye",
            "--match 'Found {} in'",
        ),
        (&large, "exec <&-; echo 2", ""),
        (FOUR_QUEENS, "sleep 60 & echo 2", ""),
        (FOUR_QUEENS, "exec >&- 2>&-; sleep 60", "--time-limit 200ms"),
        (FOUR_QUEENS, "yes 2", "--time-limit 200ms"),
        (FOUR_QUEENS, "yes >&2", "--time-limit 200ms"),
        (
            FOUR_QUEENS,
            "cat /dev/zero",
            "--time-limit 200ms --expect all",
        ),
        (three, "exit 1", "--expect one"),
        (three, "", "--expect one"),
        (three, "echo oops >&2; exit 1", "--expect one"),
        (three, "exit 1", "--expect all"),
        ("KK\n..\n\npieces: 0K\n", "echo", "--expect one"),
        ("K.\n..\n\npieces: 0K\n", "", "--expect one"),
        ("K.\n..\n\npieces: 0K\n", "exit 1", "--expect one"),
        (FOUR_QUEENS, "exit 1", "--expect one"),
        (FOUR_QUEENS, "echo 2 4 1 3; echo 3 1 4 2", "--expect one"),
        ("queens: 30\ncount: 7\ntime-limit: 50ms\n", "echo 7", ""),
        ("queens: 30\ntime-limit: 50ms\n", "echo 7", ""),
        ("queens: 4\ncount: 7\n", "echo 7", ""),
    ];
    let verdicts = verdicts.map(|(puzzle, script, flags)| {
        format!("{script} {flags}\n  {}", verdict(puzzle, script, flags))
    });
    insta::assert_snapshot!(verdicts.join("\n"));
}

#[test]
fn colour_is_no_part_of_an_answer() {
    assert_eq!(
        verdict(FOUR_QUEENS, r"printf '\033[33m2\033[39m\n'", ""),
        "passed"
    );
    let list = r"printf '[ \033[33m2\033[39m, \033[33m4\033[39m, 1, 3 ]\n'";
    assert_eq!(verdict(FOUR_QUEENS, list, "--expect one"), "passed");
}

#[test]
fn a_time_is_no_count_and_two_readings_need_a_pattern() {
    let timed = verdict(FOUR_QUEENS, "echo 7; echo took 2 ms", "");
    assert!(timed.ends_with("the solver counted 7"), "{timed}");
    let script = "echo Solutions: 2; echo Nodes: 17";
    assert_eq!(
        outcome(FOUR_QUEENS, script, "")["diagnostics"][0]["help"],
        "say which: `--match 'Solutions: {}'` takes 2, and `--match 'Nodes: {}'` takes 17"
    );
    assert_eq!(
        verdict(FOUR_QUEENS, script, "--match 'Solutions: {}'"),
        "passed"
    );
}

#[test]
fn a_solver_that_lists_wrongly_without_end_is_stopped() {
    let verdict = verdict(FOUR_QUEENS, "yes 1,1,1,2", "--expect all --time-limit none");
    assert!(
        verdict.starts_with("failed: wrong-answer: the solver was stopped"),
        "{verdict}"
    );
}

/// Leaves a grandchild running, and its id in the file `pid`.
const FORKING: &str = "(sleep 60 & echo $! >pid.new; mv pid.new pid; wait) & wait";

fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..2000).any(|_| {
        holds() || {
            thread::sleep(Duration::from_millis(10));
            false
        }
    })
}

fn grandchild_ends(folder: &Folder) -> bool {
    let pid = fs::read_to_string(folder.path().join("pid")).expect("the solver has started");
    eventually(|| {
        let state = Command::new("ps")
            .args(["-o", "stat=", "-p", pid.trim()])
            .output();
        matches!(
            state.expect("ps runs").stdout.trim_ascii().first(),
            None | Some(b'Z')
        )
    })
}

#[test]
fn the_whole_group_ends_at_the_time_limit() {
    let folder = folder(FOUR_QUEENS, FORKING);
    let report = folder
        .run("test a.board --solver 'sh solver.sh' --time-limit 2s")
        .exits(1);
    assert!(report.contains("1 undecided"), "{report}");
    assert!(grandchild_ends(&folder));
}

#[test]
fn an_interrupt_ends_the_whole_group_and_removes_the_input_file() {
    for (name, number) in [("-INT", 2), ("-TERM", 15)] {
        let folder = folder(FOUR_QUEENS, &format!("echo \"$1\" >input; {FORKING}"));
        let mut test = command(
            folder.path(),
            "test a.board --solver 'sh solver.sh {file}' --time-limit none",
        );
        let mut test = test.stdout(Stdio::null()).spawn().unwrap();
        assert!(eventually(|| folder.path().join("pid").exists()));
        Command::new("kill")
            .args([name, &test.id().to_string()])
            .status()
            .unwrap();
        assert_eq!(test.wait().unwrap().signal(), Some(number));
        assert!(grandchild_ends(&folder));
        let input = fs::read_to_string(folder.path().join("input")).unwrap();
        assert!(!fs::exists(input.trim()).unwrap());
    }
}

#[test]
fn a_job_that_cannot_be_done_is_refused_once() {
    for (flags, reason) in [
        ("--solver no-such-solver", "cannot run `no-such-solver`"),
        ("--solver solver.sh", "write `./solver.sh`"),
        ("--solver ./solver.sh", "make it executable"),
        ("--solver '{name} 1'", "may not choose the program"),
        ("--solver '\"sh'", "a quote is left open"),
        ("--solver true --match Found", "write `{}` once"),
        (
            "--solver true --match {} --expect all",
            "needs `--expect count`",
        ),
        ("--solver true --with stars", "does not go with"),
    ] {
        let error = folder("", "")
            .run(&format!("test --random 9 {flags}"))
            .refusal();
        assert_eq!(error.matches(reason).count(), 1, "{error}");
    }
}

#[test]
fn the_puzzle_reaches_the_solver_as_data_and_without_its_answer() {
    let puzzle = "name: $(touch x); {width} 'a'\nfen: K2/2N\nhint: corners\ncount: 4\nx-level: 2\n";
    let folder = folder(
        puzzle,
        r#"printf '%s\n' "$@" >words; cat >input; cmp input "$5" && echo 4"#,
    );
    let solver = "sh solver.sh {name} {width}x{height} {pieces} {kings}{queens}{rooks}{bishops}{knights}{other} {file}";
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for input in ["json", "board"] {
        folder
            .run(&format!("test a.board --input {input} --solver '{solver}'"))
            .exits(0);
        assert!(read("words").starts_with("$(touch x); {width} 'a'\n3x2\nKN\n10001{other}\n"));
        insta::assert_snapshot!(format!("input_as_{input}"), read("input"));
    }
}

#[test]
fn random_puzzles_reach_the_corners_and_depend_on_the_seed_alone() {
    let seen = |flags| {
        let folder = folder("", r#"echo "$@" >>seen"#);
        folder.run(&format!(
            "test --random 32 -j1 --solver 'sh solver.sh {{width}} {{height}} {{pieces}}' {flags}"
        ));
        fs::read_to_string(folder.path().join("seen")).unwrap()
    };
    let first = seen("--seed 5");
    assert_eq!(first, seen("--seed 5"));
    assert_ne!(first, seen("--seed 6"));
    let puzzles = first
        .lines()
        .map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
            [width, height, pieces] => (width.parse().unwrap(), height.parse().unwrap(), pieces),
            _ => panic!("{line}"),
        });
    let puzzles: Vec<(usize, usize, &str)> = puzzles.collect();
    assert!(
        puzzles
            .iter()
            .any(|&(width, height, _)| width == 1 && height > 1)
    );
    assert!(
        puzzles
            .iter()
            .any(|&(width, height, _)| width > 1 && height == 1)
    );
    assert!(
        puzzles
            .iter()
            .any(|&(width, height, pieces)| pieces.len() > width * height)
    );
    assert!(puzzles.iter().any(|&(_, _, pieces)| pieces.is_empty()));
    for (index, one) in "KQRBN".char_indices() {
        for other in "KQRBN"[index..].chars() {
            assert!(
                puzzles
                    .iter()
                    .any(|&(_, _, pieces)| pieces == format!("{one}{other}"))
            );
        }
    }
}

#[test]
fn a_shrunk_puzzle_has_nothing_left_to_go_and_is_ready_to_commit() {
    let without = |sign| format!("sed 's/{sign}/ /' | $puz count -");
    for (puzzle, script, solver, name) in [
        (
            "..x.\n@...\n....\n\npieces: RR\nsurface: cylinder\n",
            &*without('@'),
            "",
            "nonattacking-1x1-R",
        ),
        ("##.r\n####\n\npieces: RK\n", "echo 0", "", "light-2x1-RK"),
        (
            "AABBB\nACCBB\nACCDD\nEECDD\nEEEDD\n\nkind: regions\n",
            "echo 0",
            "",
            "regions-4x4",
        ),
        (
            "queens: 7\n",
            r#"test "$1" -lt 5 && $puz count --queens "$1""#,
            "{width}",
            "nonattacking-5x5-QQQQQ",
        ),
    ] {
        let folder = folder(puzzle, script);
        let test = format!("test --input board --solver 'sh solver.sh {solver}'");
        for _ in 0..2 {
            let run = folder.run(&format!("{test} a.board --shrink small"));
            assert!(
                run.stderr.contains(&format!("small/{name}.board")),
                "{run:?}"
            );
        }
        assert_eq!(
            fs::read_dir(folder.path().join("small")).unwrap().count(),
            1
        );
        folder.run("check --strict small").exits(0);
        folder.run("fmt --check small").exits(0);
        folder.run(&format!("{test} small")).exits(1);
    }
}

#[test]
fn random_puzzles_can_be_n_queens() {
    let solver = format!(
        "--solver '\"{}\" count --queens {{queens}}'",
        crate::support::BINARY.replace('\\', "/")
    );
    let tested = crate::support::chesspuz(&format!("test --random 20 --queens {solver}"));
    assert_eq!(tested.exits(0), "8 puzzles: 8 passed\n");
    crate::support::chesspuz(&format!("test --random 20 --queens --with open {solver}")).refusal();
}
