//! Text that must wait for what goes before it, such as totals. Much of it goes to a file with no name.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

const MOST_IN_MEMORY: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct Spool {
    file: Option<File>,
    /// The file may have a few more, of a write that failed.
    bytes_in_file: u64,
    /// With no room on disk, the rest stays in memory.
    has_failed: bool,
    rest: Vec<u8>,
}

impl Spool {
    pub(crate) fn push(&mut self, bytes: impl AsRef<[u8]>) {
        self.rest.extend_from_slice(bytes.as_ref());
        if self.rest.len() > MOST_IN_MEMORY && !self.has_failed {
            self.has_failed = self.move_to_file().is_err();
        }
    }

    fn move_to_file(&mut self) -> io::Result<()> {
        // Where the size of files is limited, a write past that would end the process.
        #[cfg(unix)]
        if rustix::process::getrlimit(rustix::process::Resource::Fsize)
            .current
            .is_some()
        {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        file.write_all(&self.rest)?;
        self.bytes_in_file += self.rest.len() as u64;
        self.rest.clear();
        Ok(())
    }

    pub(crate) fn length(&self) -> u64 {
        self.bytes_in_file + self.rest.len() as u64
    }

    /// All that was pushed.
    pub(crate) fn read(&self) -> io::Result<Box<dyn Read + '_>> {
        let Some(mut file) = self.file.as_ref() else {
            return Ok(Box::new(&self.rest[..]));
        };
        file.rewind()?;
        Ok(Box::new(
            file.take(self.bytes_in_file).chain(&self.rest[..]),
        ))
    }

    pub(crate) fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        io::copy(&mut self.read()?, out).map(drop)
    }
}

#[test]
fn a_long_text_leaves_memory_and_comes_back_whole() {
    let lines = (0..1_500_000).map(|number| format!("{number}\n"));
    let (mut spool, mut copy) = (Spool::default(), Vec::new());
    lines.clone().for_each(|line| spool.push(line));
    assert!(spool.rest.len() <= MOST_IN_MEMORY && spool.length() > 2 * MOST_IN_MEMORY as u64);
    spool.copy_to(&mut copy).unwrap();
    assert!(copy == lines.collect::<String>().as_bytes());
}
