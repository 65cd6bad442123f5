//! Domination and Chess Light with open armies: a job for each method.

use std::io;

use crate::race::{Job, chesspuz, race};

/// The flags, the pieces and the answer.
pub type Case = (&'static str, &'static str, &'static str);

const JOBS: [Case; 12] = [
    (
        "--kind dominating --size 15x15 --placed",
        "fewest queens",
        "9",
    ),
    (
        "--kind dominating --size 16x16 --independent --placed",
        "fewest queens",
        "9",
    ),
    (
        "--kind dominating --size 49x49 --placed",
        "fewest wazirs",
        "516",
    ),
    (
        "--kind dominating --size 14x14 --placed",
        "fewest queens",
        "8",
    ),
    ("--kind dominating --size 13x13", "fewest queens", "288"),
    (
        "--kind dominating --size 16x16 --surface torus --independent --placed",
        "fewest queens",
        "8",
    ),
    (
        "--kind dominating --size 12x12 --placed",
        "fewest knights",
        "24",
    ),
    (
        "--kind dominating --size 59x59 --placed",
        "fewest kings",
        "400",
    ),
    (
        "--kind dominating --size 8x8",
        "any wazirs",
        "1904212088591018521",
    ),
    ("--kind light --size 60x60 --placed", "fewest wazirs", "930"),
    ("--kind light --size 20x20", "66 kings", "4961028"),
    (
        "--kind light --size 12x12 --fundamental",
        "12 rooks",
        "7182232380",
    ),
];

pub fn count((board, pieces, answer): Case, jobs: usize) -> Job<'static> {
    let mut command = chesspuz(&format!("count {board} --jobs {jobs}"));
    command.args(["--pieces", pieces]);
    Job::answering(
        format!("`{board} --pieces '{pieces}' --jobs {jobs}`"),
        command,
        answer,
    )
}

pub fn covering() -> io::Result<()> {
    let jobs = JOBS.map(|case| count(case, 1));
    race([Job::classic(15, 2_279_184)].into_iter().chain(jobs))?;
    let long = [
        (
            "--kind dominating --size 14x14 --independent",
            "8 queens",
            "436",
        ),
        (
            "--kind dominating --size 7x7",
            "any knights",
            "140629309631387",
        ),
    ];
    (long.into_iter()).try_for_each(|case| race([1, 2].map(|jobs| count(case, jobs))))
}
