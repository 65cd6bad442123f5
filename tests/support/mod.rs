//! Runs the `chesspuz` binary as a user would.

pub mod snapshot;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_chesspuz");

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Standard output, once the exit code is seen to be `code`.
    #[track_caller]
    pub fn exits(self, code: i32) -> String {
        assert_eq!(self.code, code, "\n{}\n{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Standard error of a command that could not do its job.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert_eq!((self.code, &*self.stdout), (2, ""), "\n{}", self.stderr);
        self.stderr
    }

    #[track_caller]
    pub fn json(self, code: i32) -> Value {
        serde_json::from_str(&self.exits(code)).expect("the output is JSON")
    }
}

/// `arguments` are split as a shell would.
pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(shlex::split(arguments).expect("the quotes are balanced"));
    command.current_dir(folder);
    for variable in [
        "NO_COLOR",
        "CLICOLOR",
        "CLICOLOR_FORCE",
        "GITHUB_STEP_SUMMARY",
        "GITHUB_WORKSPACE",
        "CI_PROJECT_DIR",
    ] {
        command.env_remove(variable);
    }
    command
}

pub fn run_with_input(mut command: Command, input: &str) -> Run {
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = piped.spawn().expect("the command starts");
    let mut stdin = child.stdin.take().expect("stdin is piped");
    let output = std::thread::scope(|scope| {
        // A command may well end without reading its input.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().expect("the command ends")
    });
    Run {
        code: output.status.code().expect("no signal ended it"),
        stdout: String::from_utf8(output.stdout).expect("stdout is UTF-8"),
        stderr: String::from_utf8(output.stderr).expect("stderr is UTF-8"),
    }
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Runs in the root of the repository.
pub fn chesspuz(arguments: &str) -> Run {
    piping("", arguments)
}

pub fn piping(input: &str, arguments: &str) -> Run {
    run_with_input(command(repository(), arguments), input)
}

/// The files under a folder of the repository, sorted, as paths from its root.
pub fn files_under(folder: &str) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(repository().join(folder)).sort_by_file_name();
    let entries = walk
        .into_iter()
        .map(|entry| entry.expect("the folder is readable"));
    let files = entries.filter(|entry| entry.file_type().is_file());
    files
        .filter_map(|file| Some(file.path().strip_prefix(repository()).ok()?.to_owned()))
        .collect()
}

/// A folder that lasts for one test.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().expect("a temporary folder"));
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().expect("it is inside the folder"))
            .expect("a folder is made");
        fs::write(path, contents).expect("a file is written");
    }

    pub fn run(&self, arguments: &str) -> Run {
        run_with_input(command(self.path(), arguments), "")
    }
}
