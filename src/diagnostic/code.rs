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
    // False claims.
    CountMismatch = "count-mismatch",
    FundamentalMismatch = "fundamental-mismatch",
    NotUnique = "not-unique",
    NoSolution = "no-solution",
    UnexpectedSolution = "unexpected-solution",
    WrongSolution = "wrong-solution",
    WrongLighting = "wrong-lighting",

    // Puzzles left undecided.
    TimeLimit = "time-limit",
    MemoryLimit = "memory-limit",
    UnfitMethod = "unfit-method",
    InternalError = "internal-error",

    // Warnings of a check.
    SecondSolution = "second-solution",
    DuplicatePuzzle = "duplicate-puzzle",
}
