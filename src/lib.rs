//! Checks, counts and solves chess placement puzzles: non-attacking placements such as N-Queens,
//! domination, Chess Light, region queens and Star Battle.
//!
//! ```
//! use chesspuz::Piece::*;
//!
//! assert_eq!(chesspuz::count((4, 3), &[King, Rook, Bishop, Knight, Knight])?.to_string(), "8");
//! assert_eq!(chesspuz::queens(8)?.next(), Some(vec![1, 5, 8, 6, 3, 7, 2, 4]));
//! # Ok::<(), chesspuz::Error>(())
//! ```
//!
//! [`Puzzle`] reads a puzzle from text or a file, or builds one in code, and then counts, solves or
//! checks it. [`check()`] proves a whole folder.
//!
//! The default feature `cli` builds the `chesspuz` command. Without it the library needs no terminal,
//! clock or thread, and builds for WebAssembly.

// Much of what the modules offer each other is used only by the command.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

/// Runs the README's Rust as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod api;
mod author;
mod check;
mod chess;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
#[cfg(fuzzing)]
pub mod fuzzing;
mod grammar;
#[cfg(feature = "cli")]
mod harness;
mod import;
mod load;
#[cfg(feature = "cli")]
mod lsp;
#[cfg_attr(not(feature = "playground"), allow(dead_code))]
mod playground;
mod puzzle;
mod reason;
mod render;
#[cfg(feature = "cli")]
mod report;
mod solve;
mod syntax;
#[cfg(feature = "cli")]
mod threads;

pub use api::{Builder, Count, Error, Options, Puzzle, Queens, Solutions, check, count, queens};
pub use check::{Outcome, Report, Status};
pub use chess::{Colour, Piece, Square, Surface};
/// For this crate's own binary. It is no part of the library's promise.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use diagnostic::{Diagnostic, Severity};
/// For the page in web/. It is no part of the library's promise.
#[cfg(feature = "playground")]
#[doc(hidden)]
pub use playground::answer as answer_the_page;
pub use puzzle::{Kind, Placed, Quantity, Solution};
