//! Runs the examples of the README and docs/.
//!
//! Each page has a fresh folder with a copy of puzzles/. A fence marked `file:NAME` writes that file. In
//! a `console` fence, a line after `$ ` is run by bash, and must print the lines below it. There, `...`
//! stands for any lines, and `[exit N]` for an exit code other than 0.

#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::support::{BINARY, Folder, files_under, repository, run_with_input};

struct Fence<'a> {
    info: &'a str,
    lines: Vec<&'a str>,
}

fn fences(page: &str) -> Vec<Fence<'_>> {
    let mut lines = page.lines();
    let mut fences = Vec::new();
    while let Some(opening) = lines.find(|line| line.starts_with("```")) {
        let info = opening.trim_start_matches('`');
        let closing = &opening[..opening.len() - info.len()];
        let lines = lines.by_ref().take_while(|&line| line != closing).collect();
        fences.push(Fence { info, lines });
    }
    fences
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed
            .first()
            .is_some_and(|first| first == line && matches(rest, &printed[1..])),
    }
}

fn transcript(folder: &Folder, command_line: &str) -> String {
    let binaries = Path::new(BINARY).parent().unwrap_or(Path::new("."));
    let mut bash = Command::new("bash");
    bash.args([
        "-o",
        "pipefail",
        "-c",
        &format!("exec 2>&1; {command_line}"),
    ])
    .current_dir(folder.path())
    .env("NO_COLOR", "1")
    .env(
        "PATH",
        format!(
            "{}:{}",
            binaries.display(),
            env::var("PATH").unwrap_or_default()
        ),
    );
    match run_with_input(bash, "") {
        run if run.code == 0 => run.stdout,
        run => format!("{}[exit {}]\n", run.stdout, run.code),
    }
}

#[test]
fn every_example_prints_what_the_page_shows() {
    let mut pages = files_under("docs");
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push("README.md".into());
    let mut commands = 0;
    let mut stale = Vec::new();
    for page in pages {
        let folder = Folder::with(&[]);
        for puzzle in files_under("puzzles") {
            folder.write(&puzzle, fs::read(repository().join(&puzzle)).unwrap());
        }
        for fence in fences(&fs::read_to_string(repository().join(&page)).unwrap()) {
            if let Some((_, name)) = fence.info.split_once(" file:") {
                folder.write(name, fence.lines.join("\n") + "\n");
            } else if fence.info == "console" {
                for example in fence.lines.chunk_by(|_, next| !next.starts_with("$ ")) {
                    let printed = transcript(&folder, example[0].strip_prefix("$ ").unwrap());
                    if !matches(
                        &example[1..],
                        &printed.lines().map(str::trim_end).collect::<Vec<_>>(),
                    ) {
                        stale.push(format!("{}\n{}\n{printed}", page.display(), example[0]));
                    }
                    commands += 1;
                }
            }
        }
    }
    assert!(
        stale.is_empty(),
        "these print something else:\n\n{}",
        stale.join("\n")
    );
    assert!(commands > 20);
}

#[test]
fn each_diagnostic_example_gives_its_message() {
    let page = fs::read_to_string(repository().join("docs/diagnostics.md")).unwrap();
    for section in page.split("\n### `").skip(1) {
        let (code, _) = section.split_once('`').unwrap();
        let mut indented = section.lines().filter_map(|line| line.strip_prefix("    "));
        let message = indented.next_back().expect(code);
        assert!(message.contains(&format!("[{code}]: ")), "{code}");
        // No input is known to cause a crash.
        if code == "internal-error" {
            continue;
        }
        let example = fences(section).pop().expect(code);
        let (folder, text) = (Folder::with(&[]), example.lines.join("\n"));
        match example.info {
            "toml" => folder.write("a.toml", &text),
            "text" => folder.write("a.board", &text),
            _ => {}
        }
        let command = if example.info == "sh" {
            &text
        } else {
            "chesspuz check a.*"
        };
        let printed = transcript(&folder, command);
        assert!(printed.lines().any(|line| line == message), "{printed}");
    }
}
