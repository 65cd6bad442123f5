//! Runs a solver once, and leaves nothing of it behind.
//!
//! A thread serves each pipe, so the solver never blocks on one, and the caller never blocks on the
//! solver. The threads are not joined: a process that left the group could hold a pipe for ever.

use std::io::{self, PipeWriter, Read, Write};
use std::ops::ControlFlow;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anstream::adapter::StripBytes;
use memchr::memmem;

/// What a pipe holds on Linux, and so the most that one read gives.
const CHUNK_BYTES: usize = 1 << 16;
/// Enough that the solver and its judge seldom wait for each other.
const QUEUED_CHUNKS: usize = 16;
/// The end of a stream that is kept for a report: a screenful.
const TAIL_BYTES: usize = 2000;
const TAIL_LINES: usize = 12;
/// How late a time limit or an interrupt may be noticed.
const TICK: Duration = Duration::from_millis(10);
/// A process closes its pipes a moment before it can be waited for.
const FIRST_PAUSE: Duration = Duration::from_micros(20);
/// Time for a solver's children to pass on its last output, as `tee` would.
const CHILDREN_GRACE: Duration = Duration::from_millis(100);
/// Time for the pipes to close once the group has ended. Only a process outside it uses this up.
const PIPE_GRACE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// By the sink, which had heard enough, or by an interrupt.
    Stopped,
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) elapsed: Duration,
    pub(super) stdout: Tail,
    pub(super) stderr: Tail,
}

/// The end of a stream.
#[derive(Clone, Debug, Default)]
pub(super) struct Tail {
    bytes: Vec<u8>,
    total: u64,
}

enum Chunk {
    Out(Vec<u8>),
    Err(Vec<u8>),
}

/// Gives `input` to `command`, and its standard output without colour to `sink`. It fails only if it cannot start.
pub(super) fn run(
    mut command: Command,
    input: String,
    time_limit: Option<Duration>,
    interrupt: &AtomicBool,
    mut sink: impl FnMut(&[u8]) -> ControlFlow<()>,
) -> io::Result<Run> {
    let ((stdin, mut feed), (sender, chunks)) = (io::pipe()?, mpsc::sync_channel(QUEUED_CHUNKS));
    command.stdout(forward(Chunk::Out, sender.clone())?);
    command.stderr(forward(Chunk::Err, sender)?).stdin(stdin);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    // A solver is free to ignore its input, or to close it.
    thread::Builder::new().spawn(move || feed.write_all(input.as_bytes()))?;
    let started = Instant::now();
    let mut group = Group(command.spawn()?);
    // It holds the solver's ends of the pipes.
    drop(command);

    let (mut stdout, mut stderr, mut colours) = (Tail::default(), Tail::default(), None);
    let mut take = |chunk| match chunk {
        Chunk::Out(mut bytes) => {
            // Stripping would spoil UTF-16, so it starts only at an escape, which UTF-16 spells otherwise.
            if colours.is_some() || memmem::find(&bytes, b"\x1b[").is_some() {
                let strip = colours.get_or_insert_with(StripBytes::new);
                bytes = Vec::from_iter(strip.strip_next(&bytes)).concat();
            }
            stdout.push(&bytes);
            sink(&bytes)
        }
        Chunk::Err(bytes) => {
            stderr.push(&bytes);
            ControlFlow::Continue(())
        }
    };
    let mut pause = FIRST_PAUSE;
    let mut ending = loop {
        let received = chunks.recv_timeout(TICK).map(&mut take);
        if interrupt.load(Relaxed) || received == Ok(ControlFlow::Break(())) {
            break Ending::Stopped;
        } else if let Some(status) = group.0.try_wait()? {
            break Ending::Exited(status);
        } else if time_limit.is_some_and(|limit| started.elapsed() >= limit) {
            break Ending::TimedOut;
        } else if received == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(pause);
            pause = TICK.min(2 * pause);
        }
    };
    let elapsed = started.elapsed();

    // Takes what is still on its way, and waits for it no longer than `patience` in all.
    let mut drain = |mut patience: Duration| {
        // More than the queue and the largest pipe hold would come from a writer that is still alive.
        for _ in 0..4 * QUEUED_CHUNKS {
            let asked = Instant::now();
            let has_exited = matches!(ending, Ending::Exited(_));
            let Some(Ok(chunk)) = has_exited.then(|| chunks.recv_timeout(patience)) else {
                return;
            };
            patience = patience.saturating_sub(asked.elapsed());
            if take(chunk).is_break() {
                ending = Ending::Stopped;
            }
        }
    };
    drain(CHILDREN_GRACE);
    drop(group);
    drain(PIPE_GRACE);
    Ok(Run {
        ending,
        elapsed,
        stdout,
        stderr,
    })
}

/// A pipe whose bytes go to `chunks`, until either is closed.
fn forward(chunk: fn(Vec<u8>) -> Chunk, chunks: SyncSender<Chunk>) -> io::Result<PipeWriter> {
    let (mut reader, writer) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        while let Ok(length @ 1..) = reader.read(&mut buffer)
            && chunks.send(chunk(buffer[..length].to_vec())).is_ok()
        {}
    })?;
    Ok(writer)
}

/// A process and all that it starts. They end when this is dropped.
struct Group(Child);

impl Drop for Group {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        // Windows finds the children through their parent, and so only while that runs.
        #[cfg(windows)]
        if let Ok(None) = self.0.try_wait() {
            let id = self.0.id().to_string();
            _ = Command::new("taskkill")
                .args(["/F", "/T", "/PID", &id])
                .output();
        }
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Tail {
    fn push(&mut self, chunk: &[u8]) {
        self.total += chunk.len() as u64;
        let end = |bytes: &[u8]| bytes[bytes.len().saturating_sub(TAIL_BYTES)..].to_vec();
        self.bytes.extend(end(chunk));
        self.bytes = end(&self.bytes);
    }

    /// Whether the whole stream was white space.
    pub(super) fn is_blank(&self) -> bool {
        self.total == self.bytes.len() as u64 && self.bytes.iter().all(u8::is_ascii_whitespace)
    }

    /// The last lines under a heading, unless the stream was blank.
    pub(super) fn note(&self, stream: &str) -> Option<String> {
        let text = String::from_utf8_lossy(&self.bytes);
        let lines: Vec<_> = text.trim_ascii_end().lines().collect();
        let shown = &lines[lines.len().saturating_sub(TAIL_LINES)..];
        let is_whole = self.total == self.bytes.len() as u64 && shown.len() == lines.len();
        let heading = match is_whole {
            true => stream.to_owned(),
            false => format!("the end of {stream}, which had {} bytes", self.total),
        };
        let gap = if shown.len() > 1 { '\n' } else { ' ' };
        let shown = shown.join("\n").replace('\t', "    ");
        (!self.is_blank()).then(|| format!("{heading}:{gap}{shown}"))
    }
}
