//! What the commands write is true, stays text, keeps within its limits, and costs no puzzle.

use std::fs;

use crate::support::{Folder, command, piping, run_with_input};

const LEVEL: &str = r#"["AAAB", "CABB", "CCDB", "CDDD"]"#;

#[test]
fn no_report_or_book_is_written_over_a_level_or_among_them() {
    let scope =
        "include = ['levels/**/*.json']\nexclude = ['levels/out']\n[defaults]\nkind = 'regions'";
    let folder = Folder::with(&[
        ("chesspuz.toml", scope),
        ("a.board", "kind: nonattacking\nqueens: 4\n"),
        ("levels/a.json", LEVEL),
        ("levels/draft.json", "[["),
        ("levels/out/old.json", ""),
        ("loose.json", LEVEL),
        ("named.txt", "queens: four\n"),
    ]);
    for command in ["check", "book", "test --solver true"] {
        for out in [
            "levels/a.json",
            "levels/draft.json",
            "levels/out/../new.json",
            "loose.json",
            "named.txt",
        ] {
            let old = fs::read(folder.path().join(out)).ok();
            let run = folder.run(&format!("{command} a.board named.txt --out {out}"));
            assert!(
                run.refusal().contains("is a puzzle file"),
                "{command} {out}"
            );
            assert_eq!(fs::read(folder.path().join(out)).ok(), old);
        }
    }
    for command in [
        "check",
        "check --format json",
        "check --format junit",
        "book",
    ] {
        for out in ["levels/out/old.json", "report.json", "report.json"] {
            folder
                .run(&format!("{command} a.board --out {out}"))
                .exits(0);
        }
    }
}

#[test]
fn an_export_with_answers_leaves_out_a_puzzle_with_a_false_claim() {
    let folder = Folder::with(&[
        (
            "a.board",
            "..#..\n#####\n..#..\n\npieces: RK\nunique: true\n",
        ),
        ("b.board", "queens: 6\ncount: 5\n"),
        ("c.board", "queens: 4\n"),
    ]);
    let run = folder.run("export --answers");
    assert!(run.stderr.contains("[not-unique]") && run.stderr.contains("[count-mismatch]"));
    let only = run.json(2);
    assert!(only["name"] == "c" && only["count"] == "2", "{only}");
}

#[test]
fn to_have_no_solution_is_an_answer_unless_a_key_says_otherwise() {
    assert_eq!(
        piping("queens: 3", "export - --answers").json(0)["count"],
        "0"
    );
    let refusal = piping("queens: 3\nsolvable: true", "export - --answers").refusal();
    assert!(refusal.contains("[no-solution]"), "{refusal}");
}

#[test]
fn a_reader_that_leaves_early_hides_no_invalid_puzzle() {
    let folder = Folder::with(&[("a.board", "queens: 4\n"), ("b.board", "queens: four\n")]);
    for arguments in ["export", "grade"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = command(folder.path(), arguments)
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(ended.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&ended.stderr).contains("b.board"));
    }
}

#[test]
fn no_queens_on_no_board_can_be_exported() {
    for format in ["toml", "jsonl"] {
        let exported = piping(
            "queens: 0",
            &format!("export - --answers --format {format}"),
        );
        assert_eq!(piping(&exported.exits(0), "count -").exits(0), "1\n");
    }
}

#[test]
fn an_exported_name_has_no_raw_control_and_comes_back_whole() {
    let name = "a\u{202e}b\u{2066} ##[error] 'c\" \\ \u{7f}";
    let quoted = r#""a\u202eb\u2066 ##[error] 'c\" \\ \u007f""#;
    let manifest = format!("name = {quoted}\nqueens = 1\nx-a = {{ {quoted} = [{quoted}] }}\n");
    for format in ["toml", "jsonl"] {
        let exported = piping(&manifest, &format!("export - --format {format}")).exits(0);
        assert!(
            exported.is_ascii() && !exported.contains("##["),
            "{exported}"
        );
        let shown = piping(&exported, "show - --format json").json(0);
        assert!(
            shown["name"] == name && shown["x-a"][name][0] == name,
            "{shown}"
        );
    }
}

#[test]
fn no_text_of_a_file_is_a_command_in_a_log() {
    let folder = Folder::with(&[
        (
            "a.toml",
            "name = '##[error]a'\nqueens = 4\ncount = 3 ##[error]b\n",
        ),
        ("b.board", "::error::c\n\nQueens: 4\n"),
    ]);
    for arguments in [
        "check -v",
        "check --format json",
        "check --format junit",
        "check --format github",
        "bless --dry-run",
        "grade",
        "show b.board",
        "fmt --check",
    ] {
        let run = folder.run(arguments);
        for line in run.stdout.lines().chain(run.stderr.lines()) {
            assert!(
                !line.contains("##[") && !line.trim_start().starts_with("::error::"),
                "{arguments}: {line}"
            );
        }
    }
}

#[test]
fn a_name_is_a_code_span_in_a_job_summary() {
    let folder = Folder::with(&[(
        "a.toml",
        "name = '`` @all www.example.org |'\nqueens = 4\ncount = 3\n",
    )]);
    let mut check = command(folder.path(), "check --format github");
    check.env("GITHUB_STEP_SUMMARY", folder.path().join("summary.md"));
    run_with_input(check, "").exits(1);
    let summary = fs::read_to_string(folder.path().join("summary.md")).unwrap();
    assert!(
        summary.contains(r"| ``` `` @all www.example.org \| ``` |"),
        "{summary}"
    );
}

#[test]
fn a_pass_says_what_passed() {
    let folder = Folder::with(&[("a.board", "queens: 5\nsurface: torus\n")]);
    for arguments in ["check --verbose", "bless --dry-run"] {
        let said = folder.run(arguments).exits(0);
        assert!(
            said.contains("read as nonattacking, 5x5 torus, with 5 queens"),
            "{said}"
        );
    }
}

#[test]
fn the_boards_of_an_explanation_count_against_the_limits() {
    // Each square of the solution is a region, and the first has all the other squares too.
    let side = 40;
    let star = |rank: usize| (2 * rank + usize::from(rank < side / 2)) % side;
    let row = |rank| {
        Vec::from_iter((0..side).map(|file| match file == star(rank) {
            true => format!("r{rank}"),
            false => "r0".to_owned(),
        }))
        .join(" ")
    };
    let board = format!(
        "kind: regions\n\n{}\n",
        Vec::from_iter((0..side).map(row)).join("\n")
    );
    piping(&board, "explain - --memory-limit 1500KB --format json").exits(0);
    let refusal = piping(&board, "explain - --memory-limit 1500KB").refusal();
    assert!(refusal.contains("[memory-limit]"), "{refusal}");
}

#[test]
fn an_interrupted_generate_can_be_run_again() {
    let generate = "generate --kind regions --size 5x5 --number 3 --out .";
    let folder = Folder::with(&[]);
    let listing = folder.run(generate).exits(0);
    let paths = Vec::from_iter(listing.lines().map(|name| folder.path().join(name)));
    let texts = || Vec::from_iter(paths.iter().map(|path| fs::read_to_string(path).ok()));
    let whole = texts();
    fs::remove_file(&paths[2]).unwrap();
    assert_eq!(folder.run(generate).exits(0), listing);
    assert_eq!(texts(), whole);

    fs::remove_file(&paths[0]).unwrap();
    fs::write(
        &paths[1],
        format!("// mine\n{}", whole[1].as_ref().unwrap()),
    )
    .unwrap();
    assert!(folder.run(generate).refusal().contains("other text"));
    assert!(!paths[0].exists());
}

const ENDLESS: &str =
    "count --kind dominating --size 24 --pieces 'fewest queens' --placed --format json";

#[test]
fn placed_in_json_has_its_witness_and_its_bounds_even_at_a_limit() {
    let kings = "size: 3\npieces: most kings\n";
    let proved = piping(kings, "count - --placed --format json").json(0);
    assert!(
        proved["placed"] == 4 && proved["proved"] == true,
        "{proved}"
    );
    assert_eq!(proved["bounds"], serde_json::json!([4, 4]));
    assert_eq!(proved["witness"], "a1, a3, c1, c3");
    let counted = piping(kings, "count - --format json").json(0);
    assert_eq!(proved["fingerprint"], counted["fingerprint"]);

    let stopped = piping("", &format!("{ENDLESS} --time-limit 200ms")).json(2);
    assert!(stopped["placed"].is_null() && stopped["proved"] == false);
    assert!(stopped["bounds"][0].as_u64() < stopped["bounds"][1].as_u64());
}

#[cfg(unix)]
#[test]
fn a_long_search_logs_its_bounds_and_prints_its_best_when_interrupted() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    let folder = Folder::with(&[]);
    let mut search = command(
        folder.path(),
        &format!("{ENDLESS} --progress 50ms --time-limit 1m"),
    );
    let mut search = search
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut log = BufReader::new(search.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(log.any(|line| line.contains("searching (the fewest is from ")));
    let id = search.id().to_string();
    Command::new("kill").args(["-INT", &id]).status().unwrap();
    let rest = String::from_iter(log);
    assert!(
        rest.contains("was stopped") && rest.contains("the best placement found is Q"),
        "{rest}"
    );
    let ended = search.wait_with_output().unwrap();
    assert_eq!(ended.status.signal(), Some(2));
    let line: serde_json::Value = serde_json::from_slice(&ended.stdout).unwrap();
    let queens = line["witness"].as_str().unwrap().split(", ").count();
    assert_eq!(line["bounds"][1], queens);
}
