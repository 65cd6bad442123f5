//! The stable names of diagnostics. Scripts match on them, so none is ever renamed or reused.

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        /// What kind of fault a diagnostic reports. docs/diagnostics.md has an example of each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Code {
            $($variant,)*
        }

        impl Code {
            #[cfg(test)]
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    // Files that cannot be read.
    Unreadable = "unreadable",
    BadEncoding = "bad-encoding",
    TooLarge = "too-large",
    TooManyErrors = "too-many-errors",

    // Manifests.
    BadToml = "bad-toml",
    BadJson = "bad-json",
    LaterVersion = "later-version",
    NoPuzzle = "no-puzzle",
    BadDefaults = "bad-defaults",
    BadFile = "bad-file",
    RepeatedName = "repeated-name",

    // Keys and their values.
    UnknownKey = "unknown-key",
    MistypedKey = "mistyped-key",
    RepeatedKey = "repeated-key",
    StrayLine = "stray-line",
    BadValue = "bad-value",
    UnknownPiece = "unknown-piece",
    BadPieceList = "bad-piece-list",
    MixedColours = "mixed-colours",
    BadRule = "bad-rule",
    BadSolution = "bad-solution",

    // Boards.
    NoBoard = "no-board",
    SecondBoard = "second-board",
    RaggedRow = "ragged-row",
    BadRow = "bad-row",
    UnknownMark = "unknown-mark",
    TabInFrame = "tab-in-frame",
    BadLabel = "bad-label",
    BadStarBattle = "bad-code",
    TwoReadings = "two-readings",
    Doubtful = "doubtful",

    // Puzzles that make no sense.
    Disagreement = "disagreement",
    NothingToPlace = "nothing-to-place",
    WrongKind = "wrong-kind",
    BadRegions = "bad-regions",
    BadDiagram = "bad-diagram",
    Contradiction = "contradiction",
    WrongMen = "wrong-men",
    OffBoard = "off-board",

    // Warnings of reading.
    Prose = "prose",
    PassedOver = "passed-over",
    LinkLoop = "link-loop",
    OddFileName = "odd-file-name",

    // False claims.
    CountMismatch = "count-mismatch",
    PlacedMismatch = "placed-mismatch",
    FundamentalMismatch = "fundamental-mismatch",
    NotUnique = "not-unique",
    NoSolution = "no-solution",
    UnexpectedSolution = "unexpected-solution",
    WrongSolution = "wrong-solution",
    WrongLighting = "wrong-lighting",
TooHard = "too-hard",

    // Puzzles left undecided.
    TimeLimit = "time-limit",
    MemoryLimit = "memory-limit",
    UnfitMethod = "unfit-method",
    InternalError = "internal-error",

    // Warnings of a check.
    SecondSolution = "second-solution",
    DuplicatePuzzle = "duplicate-puzzle",

    // Differences from a snapshot.
    Changed = "changed",
    Removed = "removed",
    Added = "added",
    Moved = "moved",
    BadSnapshot = "bad-snapshot",

    // Findings on another solver.
    WrongAnswer = "wrong-answer",
    UnreadableAnswer = "unreadable-answer",
    SolverFailed = "solver-failed",
    ClaimedCount = "claimed-count",
}

#[cfg(test)]
mod tests {
    use super::*;

    /// tests/manual.rs runs the example under each heading.
    #[test]
    fn the_manual_has_a_heading_for_each_code() {
        let page = include_str!("../../docs/diagnostics.md");
        let headings = page
            .lines()
            .filter_map(|line| line.strip_prefix("### `")?.strip_suffix('`'));
        let names = Code::ALL.iter().map(|code| code.name());
        assert_eq!(Vec::from_iter(headings), Vec::from_iter(names));
    }
}
