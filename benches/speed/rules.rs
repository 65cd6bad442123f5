//! The engine for any rules, on one core and on two.

use std::io;

use crate::covering::{Case, count};
use crate::race::race;

const JOBS: [Case; 3] = [
    (
        "--kind custom --size 10 --rule 'no man attacks an enemy' --placed",
        "most queens of each colour",
        "14",
    ),
    (
        "--kind custom --size 10 --rule 'each line holds at most 2 men'",
        "20 pawns",
        "1135",
    ),
    (
        "--kind custom --size 12 --rule 'no queen attacks a queen'",
        "13 queens, 1 pawn",
        "65712",
    ),
];

pub fn rules() -> io::Result<()> {
    (JOBS.into_iter()).try_for_each(|case| race([1, 2].map(|jobs| count(case, jobs))))
}
