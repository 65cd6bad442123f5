//! Non-attacking puzzles with fairy men, joined edges and open armies: a job for each method.

use std::io;

use crate::covering::{Case, count};
use crate::race::{Job, race};

const JOBS: [Case; 10] = [
    ("--size 10x10", "10 princesses", "1349544632"),
    ("--size 92x92", "most knights", "2"),
    ("--size 21x21 --placed", "most nightriders", "58"),
    ("--size 68x68 --surface torus --placed", "most queens", "66"),
    (
        "--size 20x20 --surface torus",
        "7 knights",
        "200490192134800",
    ),
    ("--size 9x9 --surface torus", "any knights", "242407820869"),
    ("--size 19x19 --surface torus", "19 queens", "820496"),
    ("--size 13x13", "13 semiqueens", "40071743"),
    ("--size 27x27", "4 amazons", "5043058972"),
    ("--size 10x10", "14B 14N", "0"),
];

const LONG_JOBS: [Case; 2] = [
    ("--size 14x14", "14 semiqueens", "367854835"),
    ("--size 22x22 --legend S=queen+nightrider", "22S", "2092"),
];

pub fn packing() -> io::Result<()> {
    let jobs = JOBS.map(|case| count(case, 1));
    race([Job::classic(15, 2_279_184)].into_iter().chain(jobs))?;
    (LONG_JOBS.into_iter()).try_for_each(|case| race([1, 2].map(|jobs| count(case, jobs))))
}
