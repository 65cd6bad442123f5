//! The door for the targets in .fuzz/. It exists only in their builds.

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::puzzle::Kind;
use crate::syntax::{self, Foreign, Nowhere, Surroundings, invariants};

/// Reads `bytes` as the file `name`, and renders what is wrong with it.
pub fn file(name: &str, bytes: &[u8]) {
    let Ok(source) = syntax::decode(Path::new(name), bytes.to_vec()) else {
        return;
    };
    assert_eq!(
        syntax::encode(source.text(), source.encoding()).as_deref(),
        Some(bytes)
    );
    let surroundings: [&dyn Surroundings; 2] = [&Nowhere, &invariants::AmongRegions];
    for around in surroundings {
        let items: Vec<_> = syntax::read(&source, Foreign::Refuse, around).collect();
        invariants::assert_sound(&items);
        items
            .iter()
            .take(3)
            .for_each(|item| render(item.diagnostics()));
    }
    if name.ends_with(".toml") {
        syntax::read_defaults(&source)
            .faults
            .iter()
            .for_each(invariants::assert_helpful);
    }
}

/// Reads `bytes` as a piece list. Any list that is read must read the same in plain letters.
pub fn pieces(bytes: &[u8]) {
    let read = |bytes: &[u8]| {
        let source =
            syntax::decode(Path::new("pieces"), bytes.to_vec()).map_err(|fault| vec![*fault])?;
        syntax::parse_pieces(&source, Kind::Light)
    };
    match read(bytes) {
        Ok(pieces) if pieces.len() > 200 => assert!(pieces.len() <= crate::puzzle::MAX_MEN),
        Ok(pieces) => {
            let letters: String = pieces.iter().map(|piece| piece.letter()).collect();
            assert_eq!(read(letters.as_bytes()).ok(), Some(pieces));
        }
        Err(faults) => {
            assert!(!faults.is_empty());
            faults.iter().for_each(invariants::assert_helpful);
            render(&faults);
        }
    }
}

fn render(faults: &[Diagnostic]) {
    for fault in faults.iter().take(2) {
        assert!(
            !fault
                .to_string()
                .contains(|sign: char| sign.is_control() && sign != '\n')
        );
    }
}
