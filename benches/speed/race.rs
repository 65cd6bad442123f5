//! Times several jobs in turn, so that a noisy machine slows them all alike.

use std::hint::black_box;
use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::classic;

const ROUNDS: usize = 5;

pub struct Job<'a> {
    name: String,
    run: Box<dyn FnMut() -> io::Result<()> + 'a>,
}

impl<'a> Job<'a> {
    pub fn new(name: impl Into<String>, run: impl FnMut() -> io::Result<()> + 'a) -> Self {
        Self {
            name: name.into(),
            run: Box::new(run),
        }
    }

    /// A whole process, whose output is thrown away.
    pub fn process(name: impl Into<String>, mut command: Command, exit_code: i32) -> Self {
        Self::new(name, move || {
            let status = command.stdout(Stdio::null()).status()?;
            require(status.code() == Some(exit_code), || {
                format!("{command:?} ended with {status}")
            })
        })
    }

    /// A whole process, which must print `answer`.
    pub fn answering(name: impl Into<String>, mut command: Command, answer: &'a str) -> Self {
        Self::new(name, move || {
            let printed = command.output()?.stdout;
            let printed = String::from_utf8_lossy(&printed);
            require(printed.trim() == answer, || {
                format!("{command:?} printed {printed}, not {answer}")
            })
        })
    }

    pub fn classic(n: u32, answer: u64) -> Self {
        Self::new(format!("the classic search, {n} queens"), move || {
            let count = classic::count(black_box(n));
            require(count == answer, || {
                format!("the classic search counted {count}")
            })
        })
    }
}

/// The binary under test. No argument may hold a blank.
pub fn chesspuz(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chesspuz"));
    command.args(shlex::Shlex::new(arguments));
    command
}

/// Prints the median time of each job, and its ratio to the first job's.
pub fn race<'a>(jobs: impl IntoIterator<Item = Job<'a>>) -> io::Result<()> {
    let mut jobs: Vec<_> = jobs.into_iter().map(|job| (job, Vec::new())).collect();
    for _ in 0..ROUNDS {
        for (job, times) in &mut jobs {
            let started = Instant::now();
            (job.run)()?;
            times.push(started.elapsed());
        }
    }
    let mut first: Option<Duration> = None;
    for (job, mut times) in jobs {
        times.sort();
        let median = times[ROUNDS / 2];
        let ratio = match first.map(|first| first.div_duration_f64(median)) {
            None => String::new(),
            Some(speed) if speed >= 1.0 => format!("{speed:.2}x as fast"),
            Some(speed) => format!("{:.2}x as long", speed.recip()),
        };
        println!("| {} | {:.4} s | {ratio} |", job.name, median.as_secs_f64());
        first.get_or_insert(median);
    }
    Ok(())
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> io::Result<()> {
    if holds {
        Ok(())
    } else {
        Err(io::Error::other(otherwise()))
    }
}
