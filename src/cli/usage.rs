//! Parsing the arguments, so that a usage error obeys the same rules as all other output.

use std::env;
use std::num::NonZeroUsize;

use clap::builder::PossibleValue;
use clap::error::{ContextKind, ContextValue};
use clap::{ColorChoice, Parser, ValueEnum};

use crate::diagnostic::printable;

/// Prints help or a usage error and ends the process, if the arguments call for that.
pub(super) fn parse<Arguments: Parser>() -> Arguments {
    let mut command = Arguments::command().color(asked_colour());
    let matches = command.try_get_matches_from_mut(env::args_os());
    let parsed = matches.and_then(|matches| Arguments::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| with_printable_arguments(error).exit())
}

/// Reads a number of a type that has no zero.
pub(super) fn from_one<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    (text.parse()).map_err(|_| "write a number from 1 up, and not too large")
}

/// Reads a number from 1 to `MOST`.
pub(super) fn number_up_to<const MOST: usize>(text: &str) -> Result<NonZeroUsize, String> {
    match text.parse::<NonZeroUsize>() {
        Ok(number) if number.get() <= MOST => Ok(number),
        _ => Err(format!("write a number from 1 to {MOST}")),
    }
}

/// Makes each of these types, which has `ALL` and `name`, the value of a flag.
macro_rules! words {
    ($($type:ty),*) => {$(
        impl ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &Self::ALL
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(self.name().into())
            }
        }
    )*};
}

words!(
    crate::puzzle::Kind,
    crate::chess::Surface,
    crate::reason::Grade
);

/// The parser stops at the first fault, which may come before `--color`.
fn asked_colour() -> ColorChoice {
    let arguments = env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    let flags: Vec<_> = arguments.take_while(|argument| argument != "--").collect();
    let mut choices = flags
        .windows(2)
        .filter_map(|pair| match pair[0] == "--color" {
            true => pair[1].parse().ok(),
            false => pair[1].strip_prefix("--color=")?.parse().ok(),
        });
    choices.next_back().unwrap_or_default()
}

fn with_printable_arguments(mut error: clap::Error) -> clap::Error {
    let quoted = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if printable(text) != *text => {
            Some((kind, printable(text).into_owned()))
        }
        _ => None,
    });
    for (kind, text) in Vec::from_iter(quoted) {
        error.insert(kind, ContextValue::String(text));
        // A tip would quote the argument again.
        error.remove(ContextKind::Suggested);
    }
    error
}
