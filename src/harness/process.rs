//! Runs a solver once, and leaves nothing of it behind.
//!
//! A thread serves each pipe, so the solver never blocks on one, and the caller never blocks on the
//! solver. The threads are not joined: a process that left the group could hold a pipe for ever.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::ops::ControlFlow;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anstream::adapter::StripBytes;
use memchr::memmem;

use crate::solve::schedule::lock;

/// What a pipe holds on Linux, and so the most that one read gives.
const CHUNK_BYTES: usize = 1 << 16;
/// Enough that the solver and its judge seldom wait for each other.
const QUEUED_CHUNKS: usize = 16;
/// Any system's pipe takes this much without a reader.
const UNBLOCKING_BYTES: usize = 512;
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
    /// The sink had heard enough.
    Stopped,
    Interrupted,
}

#[derive(Debug)]
pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) elapsed: Duration,
    pub(super) stdout: Tail,
    pub(super) stderr: Tail,
}

/// The end of a stream.
#[derive(Clone, Debug, Default)]
pub(super) struct Tail {
    bytes: VecDeque<u8>,
    total: u64,
}

/// Gives `input` to `command`, and its standard output without colour to `sink`. It fails only if it cannot start.
pub(super) fn run(
    command: Command,
    input: Vec<u8>,
    time_limit: Option<Duration>,
    interrupt: &AtomicBool,
    sink: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
) -> io::Result<Run> {
    let started = Instant::now();
    let mut group = Group::start(command)?;
    let stderr = Arc::new(Mutex::new(Tail::default()));
    let chunks = connect(&mut group.leader, input, Arc::clone(&stderr))?;
    let mut stdout = Tail::default();
    let mut colours: Option<StripBytes> = None;
    let mut take = |chunk: &[u8]| {
        // Stripping would spoil UTF-16, so it starts only at an escape, which UTF-16 spells otherwise.
        if colours.is_none() && memmem::find(chunk, b"\x1b[").is_some() {
            colours = Some(StripBytes::new());
        }
        let plain =
            (colours.as_mut()).map(|strip| Vec::from_iter(strip.strip_next(chunk)).concat());
        let chunk = plain.as_deref().unwrap_or(chunk);
        stdout.push(chunk);
        sink(chunk)
    };

    let mut pause = FIRST_PAUSE;
    let mut ending = loop {
        let received = chunks.recv_timeout(TICK).map(|chunk| take(&chunk));
        if interrupt.load(Relaxed) {
            break Ending::Interrupted;
        } else if received == Ok(ControlFlow::Break(())) {
            break Ending::Stopped;
        } else if let Some(status) = group.leader.try_wait()? {
            break Ending::Exited(status);
        } else if time_limit.is_some_and(|limit| started.elapsed() >= limit) {
            break Ending::TimedOut;
        } else if received == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(pause);
            pause = TICK.min(2 * pause);
        }
    };
    let elapsed = started.elapsed();

    let mut take_the_rest = |chunk: &[u8]| {
        if matches!(ending, Ending::Exited(_)) && take(chunk).is_break() {
            ending = Ending::Stopped;
        }
    };
    if group.leader.try_wait()?.is_some() {
        drain(&chunks, CHILDREN_GRACE, &mut take_the_rest);
    }
    drop(group);
    drain(&chunks, PIPE_GRACE, &mut take_the_rest);
    let stderr = lock(&stderr).clone();
    Ok(Run {
        ending,
        elapsed,
        stdout,
        stderr,
    })
}

/// The chunks of standard output. The channel closes once both outputs have.
fn connect(
    child: &mut Child,
    input: Vec<u8>,
    tail: Arc<Mutex<Tail>>,
) -> io::Result<Receiver<Vec<u8>>> {
    let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
        return Err(ErrorKind::BrokenPipe.into());
    };
    let may_block = input.len() > UNBLOCKING_BYTES;
    // A solver is free to ignore its input, or to close it.
    let feed = move || _ = { stdin }.write_all(&input);
    if may_block {
        thread::Builder::new().spawn(feed)?;
    } else {
        feed();
    }

    let (sender, receiver) = mpsc::sync_channel(QUEUED_CHUNKS);
    let keeps_open = sender.clone();
    thread::Builder::new()
        .spawn(move || read_chunks(stdout, |chunk| sender.send(chunk.to_vec()).is_ok()))?;
    thread::Builder::new().spawn(move || {
        read_chunks(stderr, |chunk| {
            lock(&tail).push(chunk);
            Arc::strong_count(&tail) > 1
        });
        drop(keeps_open);
    })?;
    Ok(receiver)
}

/// Reads until the stream ends, or `take` wants no more.
fn read_chunks(mut stream: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        match stream.read(&mut buffer) {
            Ok(length) if length > 0 && take(&buffer[..length]) => {}
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

/// Takes what is still on its way, and waits for it no longer than `patience` in all.
fn drain(chunks: &Receiver<Vec<u8>>, mut patience: Duration, take: &mut impl FnMut(&[u8])) {
    // More than the queue and the largest pipe hold would come from a writer that is still alive.
    for _ in 0..4 * QUEUED_CHUNKS {
        let asked = Instant::now();
        let Ok(chunk) = chunks.recv_timeout(patience) else {
            return;
        };
        patience = patience.saturating_sub(asked.elapsed());
        take(&chunk);
    }
}

/// A process and all that it starts. They end when this is dropped.
struct Group {
    leader: Child,
}

impl Group {
    fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().map(|leader| Self { leader })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        }
        // Windows finds the children through their parent, and so only while that runs.
        #[cfg(windows)]
        if let Ok(None) = self.leader.try_wait() {
            let id = self.leader.id().to_string();
            _ = Command::new("taskkill")
                .args(["/F", "/T", "/PID", &id])
                .output();
        }
        _ = self.leader.kill();
        _ = self.leader.wait();
    }
}

impl Tail {
    fn push(&mut self, chunk: &[u8]) {
        self.total += chunk.len() as u64;
        self.bytes
            .extend(&chunk[chunk.len().saturating_sub(TAIL_BYTES)..]);
        self.bytes
            .drain(..self.bytes.len().saturating_sub(TAIL_BYTES));
    }

    /// Whether the whole stream was white space.
    pub(super) fn is_blank(&self) -> bool {
        self.total == self.bytes.len() as u64 && self.bytes.iter().all(u8::is_ascii_whitespace)
    }

    /// The last lines under a heading, unless the stream was blank.
    pub(super) fn note(&self, stream: &str) -> Option<String> {
        let bytes = Vec::from(self.bytes.clone());
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<_> = text.trim_ascii_end().lines().collect();
        let shown = &lines[lines.len().saturating_sub(TAIL_LINES)..];
        let is_whole = self.total == bytes.len() as u64 && shown.len() == lines.len();
        let heading = match is_whole {
            true => stream.to_owned(),
            false => format!("the end of {stream}, which had {} bytes", self.total),
        };
        let gap = if shown.len() > 1 { '\n' } else { ' ' };
        let shown = shown.join("\n").replace('\t', "    ");
        (!self.is_blank()).then(|| format!("{heading}:{gap}{shown}"))
    }
}
