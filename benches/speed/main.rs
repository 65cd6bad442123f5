//! Side-by-side measurements of the `chesspuz` binary, printed as Markdown tables.
//!
//! `cargo bench` runs every group, and `cargo bench -- queens files` runs those two.

mod classic;
mod corpus;
mod covering;
mod engines;
mod packing;
mod race;
mod rules;
mod solvers;

use std::io;

type Group = fn() -> io::Result<()>;

const GROUPS: [(&str, Group); 11] = [
    ("queens", engines::queens),
    ("counts", engines::counts),
    ("covering", covering::covering),
    ("packing", packing::packing),
    ("rules", rules::rules),
    ("methods", engines::methods),
    ("cores", engines::cores),
    ("generate", engines::generate),
    ("files", corpus::files),
    ("manifests", corpus::manifests),
    ("solvers", solvers::solvers),
];

fn main() -> io::Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let wanted: Vec<_> = arguments
        .iter()
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    if let Some(unknown) = wanted
        .iter()
        .find(|name| GROUPS.iter().all(|(group, _)| group != *name))
    {
        let known = GROUPS.map(|(name, _)| name).join(", ");
        return Err(io::Error::other(format!(
            "no group `{unknown}`; there are {known}"
        )));
    }
    for (name, group) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|wanted| *wanted == name) {
            println!("\n## {name}\n\n| Job | Time | Against the first |\n|---|---|---|");
            group()?;
        }
    }
    Ok(())
}
