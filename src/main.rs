//! The `chesspuz` command.

fn main() {}
