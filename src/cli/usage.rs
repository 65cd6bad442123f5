//! Parsing the arguments, so that a usage error obeys the same rules as all other output.

use std::env;
use std::num::NonZeroUsize;

use clap::{ColorChoice, Parser};

use crate::diagnostic::printable;

/// Prints help or a usage error and ends the process, if the arguments call for that.
pub(super) fn parse<Arguments: Parser>() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        // An error quotes the arguments, so it is made again from ones that are safe to print.
        let arguments = env::args_os().map(|one| printable(&one.to_string_lossy()).into_owned());
        let arguments = Vec::from_iter(arguments);
        let command = Arguments::command().color(asked_colour(&arguments));
        command
            .try_get_matches_from(arguments)
            .err()
            .unwrap_or(error)
            .exit()
    })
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

/// The parser stops at the first fault, which may come before `--color`.
fn asked_colour(arguments: &[String]) -> ColorChoice {
    let pairs = arguments.windows(2).take_while(|pair| pair[1] != "--");
    let choices = pairs.filter_map(|pair| match pair[0] == "--color" {
        true => pair[1].parse().ok(),
        false => pair[1].strip_prefix("--color=")?.parse().ok(),
    });
    choices.last().unwrap_or_default()
}
