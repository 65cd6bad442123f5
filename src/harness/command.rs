//! The solver's command line, and its placeholders.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::str::FromStr;

use crate::chess::Piece;
use crate::diagnostic::printable;
use crate::syntax::{Entry, spell_army_in_full};

/// What a placeholder becomes, for a puzzle whose input is in a file.
type Filling = fn(&Entry, &Path) -> OsString;

const PLACEHOLDERS: [(&str, Filling); 10] = [
    ("{width}", |it, _| text(it.puzzle.size().width())),
    ("{height}", |it, _| text(it.puzzle.size().height())),
    ("{pieces}", |it, _| text(spell_army_in_full(&it.puzzle))),
    ("{kings}", |it, _| number_of(Piece::King, it)),
    ("{queens}", |it, _| number_of(Piece::Queen, it)),
    ("{rooks}", |it, _| number_of(Piece::Rook, it)),
    ("{bishops}", |it, _| number_of(Piece::Bishop, it)),
    ("{knights}", |it, _| number_of(Piece::Knight, it)),
    ("{name}", |it, _| text(it.name.replace('\0', " "))),
    ("{file}", |_, file| file.into()),
];

fn text(value: impl ToString) -> OsString {
    value.to_string().into()
}

fn number_of(piece: Piece, Entry { puzzle, .. }: &Entry) -> OsString {
    text(puzzle.pieces().iter().filter(|&&it| it == piece).count())
}

/// A program and its arguments. Only the arguments may depend on the puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    program: String,
    arguments: Vec<String>,
}

impl FromStr for Template {
    type Err = &'static str;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let mut words = split(line).ok_or("a quote is left open")?.into_iter();
        let program = words.next().ok_or("name a program")?;
        if first_placeholder(&program).is_some() {
            return Err(
                "a puzzle may not choose the program, so the first word takes no placeholder",
            );
        }
        let arguments = words.collect();
        Ok(Self { program, arguments })
    }
}

impl Template {
    pub(super) fn has(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|word| word.contains(placeholder))
    }

    /// A command such as `queens {width}` can be asked about n queens only.
    pub(super) fn is_told_one_number(&self) -> bool {
        let used = Vec::from_iter(PLACEHOLDERS.iter().filter(|(name, _)| self.has(name)));
        matches!(used[..], [("{width}" | "{height}" | "{queens}", _)])
    }

    /// Help on a word that only a shell would act on.
    pub(super) fn misuse(&self) -> Option<String> {
        let mut words = self.arguments.iter().map(String::as_str);
        let word =
            words.find(|word| matches!(*word, "|" | "||" | "&&" | ";" | "<" | ">" | "2>&1"))?;
        Some(format!(
            "no shell runs the command, so `{word}` was an argument; put it in a script"
        ))
    }

    pub(super) fn cannot_start(&self, error: &io::Error) -> String {
        let program = &self.program;
        let help = match error.kind() {
            _ if !Path::new(program).is_file() => "",
            ErrorKind::NotFound if !program.contains('/') => &format!("; write `./{program}`"),
            ErrorKind::NotFound => "; see that its `#!` line names a program",
            ErrorKind::PermissionDenied => "; make it executable, or name its interpreter first",
            _ => "",
        };
        format!("cannot run `{program}`: {error}{help}")
    }

    /// The command for one puzzle, whose input is in `file`.
    pub(super) fn fill(&self, entry: &Entry, file: &Path) -> Command {
        let program = &self.program;
        // `Command` tries only `.exe`, and many a launcher is a `.cmd`.
        #[cfg(windows)]
        let program = which::which(program).unwrap_or_else(|_| program.into());
        let mut command = Command::new(program);
        command.args(self.arguments.iter().map(|word| fill(word, entry, file)));
        command
    }
}

/// `command` as it could be typed.
pub(super) fn typed(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let quoted = words.map(|word| {
        let word = word.to_string_lossy();
        let word = printable(&word);
        shlex::try_quote(&word).unwrap_or_default().into_owned()
    });
    quoted.collect::<Vec<_>>().join(" ")
}

fn split(line: &str) -> Option<Vec<String>> {
    if !cfg!(windows) {
        return shlex::split(line);
    }
    // There a backslash divides folders and escapes nothing. No argument can hold a zero byte.
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// The first placeholder in `word`, between the text before and after it.
fn first_placeholder(word: &str) -> Option<(&str, Filling, &str)> {
    word.match_indices('{').find_map(|(start, _)| {
        let (before, rest) = word.split_at(start);
        let mut known = PLACEHOLDERS.into_iter();
        known.find_map(|(name, filling)| Some((before, filling, rest.strip_prefix(name)?)))
    })
}

/// Goes through `word` once, so that a name such as `{file}` stays as it is.
fn fill(mut word: &str, entry: &Entry, file: &Path) -> OsString {
    let mut filled = OsString::new();
    while let Some((before, filling, after)) = first_placeholder(word) {
        filled.extend([before.into(), filling(entry, file)]);
        word = after;
    }
    filled.push(word);
    filled
}
