//! `check` on many small puzzles, where reading costs more than solving.

use std::fs;
use std::io;
use std::path::Path;
use std::process::Command;

use crate::race::{Job, chesspuz, race};

const FILES_IN_A_FOLDER: usize = 500;

/// A 6x6 board whose holes spell `number`, so that few boards are alike. Three men always fit.
fn board(number: usize) -> String {
    let square = |index: usize| {
        if (6..23).contains(&index) && number >> (index - 6) & 1 == 1 {
            "x"
        } else {
            " "
        }
    };
    let rank = |rank: usize| {
        (0..6)
            .map(|file| square(6 * rank + file))
            .collect::<Vec<_>>()
            .join(" | ")
    };
    (0..6)
        .map(|index| format!("| {} |\n", rank(index)))
        .collect()
}

fn write_files(root: &Path, files: usize) -> io::Result<()> {
    for number in 0..files {
        let folder = root.join((number / FILES_IN_A_FOLDER).to_string());
        fs::create_dir_all(&folder)?;
        let text = format!(
            "Puzzle {number}\n\n{}\npieces: KRN\nsolvable: true\n",
            board(number)
        );
        fs::write(folder.join(format!("{number}.board")), text)?;
    }
    Ok(())
}

fn check(name: String, path: &Path, exit_code: i32) -> Job<'static> {
    let mut command = chesspuz("check");
    command.arg(path);
    Job::process(name, command, exit_code)
}

pub fn files() -> io::Result<()> {
    let (small, large) = (tempfile::tempdir()?, tempfile::tempdir()?);
    write_files(small.path(), 10_000)?;
    write_files(large.path(), 100_000)?;
    let mut cat = Command::new("find");
    cat.arg(small.path())
        .args(["-type", "f", "-exec", "cat", "{}", "+"]);
    let check_small = || check("`check`, 10,000 files".into(), small.path(), 0);
    race([
        Job::process("`find -exec cat`, 10,000 files", cat, 0),
        check_small(),
    ])?;
    race([
        check_small(),
        check("`check`, 100,000 files".into(), large.path(), 0),
    ])
}

pub fn manifests() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    for (state, key, exit_code) in [
        ("valid", "solvable", 0),
        ("an error in each", "solvabel", 1),
    ] {
        let mut jobs = Vec::new();
        for puzzles in [5_000, 50_000] {
            let puzzle = |number| {
                format!(
                    "[[puzzle]]\nboard = '''\n{}'''\npieces = \"KRN\"\n{key} = true\n",
                    board(number)
                )
            };
            let path = folder.path().join(format!("{puzzles}.toml"));
            fs::write(&path, (0..puzzles).map(puzzle).collect::<String>())?;
            jobs.push(check(
                format!("{puzzles} puzzles, {state}"),
                &path,
                exit_code,
            ));
        }
        race(jobs)?;
    }
    Ok(())
}
