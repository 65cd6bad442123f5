//! Checks, counts and solves chess placement puzzles.

#![allow(dead_code, unused_imports, unused_macros)]

mod check;
mod chess;
mod diagnostic;
mod load;
mod puzzle;
mod render;
mod solve;
mod syntax;

pub use chess::{Piece, Square};
pub use diagnostic::{Diagnostic, Severity};
pub use puzzle::{Kind, Placed, Solution};
