//! The stable names of diagnostics. Scripts match on them, so none is ever renamed or reused.

/// What kind of fault a diagnostic reports. docs/diagnostics.md has an example of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Code {
    // Files that cannot be read.
    Unreadable,
    BadEncoding,
    TooLarge,
    TooManyErrors,

    // Manifests.
    BadToml,
    BadJson,
    LaterVersion,
    NoPuzzle,
    BadDefaults,
    BadFile,
    RepeatedName,

    // Keys and their values.
    UnknownKey,
    MistypedKey,
    RepeatedKey,
    StrayLine,
    BadValue,
    UnknownPiece,
    BadPieceList,
    MixedColours,
    BadRule,
    BadSolution,

    // Boards.
    NoBoard,
    SecondBoard,
    RaggedRow,
    BadRow,
    UnknownMark,
    TabInFrame,
    BadLabel,
    #[strum(serialize = "bad-code")]
    BadStarBattle,
    TwoReadings,
    Doubtful,

    // Puzzles that make no sense.
    Disagreement,
    NothingToPlace,
    WrongKind,
    BadRegions,
    BadDiagram,
    Contradiction,
    WrongMen,
    OffBoard,

    // Warnings of reading.
    Prose,
    PassedOver,
    LinkLoop,
    OddFileName,

    // False claims.
    CountMismatch,
    PlacedMismatch,
    FundamentalMismatch,
    NotUnique,
    NoSolution,
    UnexpectedSolution,
    WrongSolution,
    WrongLighting,
    TooHard,

    // Puzzles left undecided.
    TimeLimit,
    MemoryLimit,
    UnfitMethod,
    InternalError,

    // Warnings of a check.
    SecondSolution,
    DuplicatePuzzle,

    // Differences from a snapshot.
    Changed,
    Removed,
    Added,
    Moved,
    BadSnapshot,

    // Findings on another solver.
    WrongAnswer,
    UnreadableAnswer,
    SolverFailed,
    ClaimedCount,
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
        assert_eq!(
            Vec::from_iter(headings),
            <Code as strum::VariantNames>::VARIANTS
        );
    }
}
