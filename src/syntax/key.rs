//! The vocabulary that board files and manifests share.

use super::faults::{nearest, quote, suggesting};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::puzzle::Kind;

macro_rules! keys {
    ($($variant:ident = $name:literal: $meaning:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Key {
            $($variant,)*
            /// Any key that starts with `x-`.
            Extension,
        }

        impl Key {
            /// Every key with a name of its own.
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Extension => "x-",
                }
            }

            /// One sentence, for the schema and for editors.
            pub(crate) const fn meaning(self) -> &'static str {
                match self {
                    $(Self::$variant => $meaning,)*
                    Self::Extension => "Anything of your own.",
                }
            }
        }
    };
}

keys! {
    Name = "name": "The puzzle's name, unique within its file.",
    Kind = "kind": "The rules: nonattacking, dominating, light, regions, or custom for none but those of rule.",
    Size = "size": "Width and height, as 4x3, or 8 for 8x8.",
    Surface = "surface": "Which edges of the board are joined: plane, cylinder or torus.",
    Queens = "queens": "This many queens in all on a square board of that side.",
    Pieces = "pieces": "The men to be placed, as KRBNN, 2 amazons or most knights.",
    Legend = "legend": "What marks and letters mean in this puzzle, as A = amazon, * = empty.",
    Rule = "rule": "A sentence that every solution must meet, as no man attacks an enemy.",
    Fen = "fen": "The board, as the first field of a FEN.",
    Url = "url": "A Star Battle board, as a puzz.link address or another code. It is never fetched.",
    Board = "board": "The board, drawn in a string or as an array of rows.",
    File = "file": "A .board or .txt file that holds the puzzle, relative to this manifest.",
    BlackLights = "black-lights": "Whether black men light squares in Chess Light.",
    Independent = "independent": "If true, no man of a dominating puzzle may attack another.",
    Blocking = "blocking": "If false, the riders of a custom puzzle pass through men.",
    Stars = "stars": "How many men stand in each rank, file and region.",
    Placed = "placed": "Claims that the most, or the fewest, of the open man is this many.",
    Count = "count": "Claims exactly this many solutions.",
    Fundamental = "fundamental": "Claims this many solutions that differ by more than a symmetry.",
    Unique = "unique": "If true, claims exactly one solution.",
    Solvable = "solvable": "Claims that there is a solution, or that there is none.",
    Solution = "solution": "Claims that this placement is a solution.",
    TimeLimit = "time-limit": "How long the search may take, as 10s or none.",
    Skip = "skip": "A reason not to solve this puzzle.",
    Author = "author": "Who made the puzzle.",
    Source = "source": "Where the puzzle or its answer was published.",
    Difficulty = "difficulty": "How hard the puzzle is.",
    Question = "question": "What a book and the page ask, in place of their own words.",
    Hint = "hint": "A hint for the solver.",
    Note = "note": "Any remark.",
}

/// The two kinds of file that hold puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    BoardFile,
    Manifest,
}

/// Words that people reach for, and the keys that they mean.
const SYNONYMS: &[(&str, Key)] = &[
    ("answer", Key::Solution),
    ("by", Key::Author),
    ("comment", Key::Note),
    ("constraint", Key::Rule),
    ("description", Key::Note),
    ("dimensions", Key::Size),
    ("distinct", Key::Fundamental),
    ("expected", Key::Count),
    ("height", Key::Size),
    ("level", Key::Difficulty),
    ("link", Key::Url),
    ("maximum", Key::Placed),
    ("men", Key::Pieces),
    ("minimum", Key::Placed),
    ("n", Key::Queens),
    ("path", Key::File),
    ("rows", Key::Board),
    ("solutions", Key::Count),
    ("timeout", Key::TimeLimit),
    ("title", Key::Name),
    ("topology", Key::Surface),
    ("total", Key::Count),
    ("type", Key::Kind),
    ("width", Key::Size),
];

impl Key {
    /// The key that is spelt exactly so.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let known = Self::ALL.iter().copied().find(|key| key.name() == name);
        known.or_else(|| name.starts_with("x-").then_some(Self::Extension))
    }

    pub(crate) fn belongs_in(self, format: Format) -> bool {
        format == Format::Manifest || !matches!(self, Self::Board | Self::File)
    }

    pub(crate) fn may_be_a_default(self) -> bool {
        !matches!(self, Self::Name | Self::File)
    }

    /// Whether a value for it may end as a sentence does: any text, a list, a rule, or the last rank of a FEN.
    pub(super) fn may_end_a_sentence(self) -> bool {
        self.takes_free_text()
            || matches!(self, Self::Pieces | Self::Rule | Self::Solution | Self::Fen)
    }

    /// Whether it gives the size of the board, so that none need be drawn.
    pub(super) fn stands_for_a_board(self) -> bool {
        use Key::{Board, Fen, Queens, Size, Url};
        matches!(self, Size | Queens | Fen | Url | Board)
    }

    /// Whether it says what the puzzle is, and not what is claimed or remarked of it.
    pub(crate) fn defines_the_puzzle(self) -> bool {
        use Key::{File, Kind, Legend, Pieces, Rule, Surface};
        matches!(self, Kind | Rule | Pieces | Legend | Surface | File)
            || self.stands_for_a_board()
            || self.only_kind().is_some()
    }

    /// The one kind of puzzle for which it means something, if there is only one.
    pub(crate) fn only_kind(self) -> Option<Kind> {
        match self {
            Self::Queens => Some(Kind::NonAttacking),
            Self::BlackLights => Some(Kind::Light),
            Self::Independent => Some(Kind::Dominating),
            Self::Blocking => Some(Kind::Custom),
            Self::Stars | Self::Url => Some(Kind::Regions),
            _ => None,
        }
    }

    pub(super) fn is_flag(self) -> bool {
        use Key::{BlackLights, Blocking, Independent, Solvable, Unique};
        matches!(
            self,
            Unique | Solvable | BlackLights | Independent | Blocking
        )
    }

    /// Whether any text at all is a value for it.
    pub(super) fn takes_free_text(self) -> bool {
        use Key::{Author, Difficulty, Extension, Hint, Name, Note, Question, Skip, Source};
        matches!(
            self,
            Name | Skip | Author | Source | Difficulty | Question | Hint | Note | Extension
        )
    }

    /// Whether it says how many solutions there are.
    pub(super) fn counts_solutions(self) -> bool {
        use Key::{Count, Fundamental, Solvable, Unique};
        matches!(self, Count | Fundamental | Unique | Solvable)
    }

    /// The key that `word` is a slip for.
    pub(super) fn near(word: &str, format: Format) -> Option<Self> {
        nearest(word, Self::names_in(format)).and_then(Self::named)
    }

    fn names_in(format: Format) -> impl Iterator<Item = &'static str> {
        let keys = Self::ALL.iter().filter(move |key| key.belongs_in(format));
        keys.map(|key| key.name())
    }

    fn synonym(word: &str, format: Format) -> Option<Self> {
        let mut synonyms = SYNONYMS.iter();
        let &(_, key) = synonyms.find(|(name, _)| word.eq_ignore_ascii_case(name))?;
        key.belongs_in(format).then_some(key)
    }
}

pub(super) fn unknown_key(word: &str, place: Place, format: Format) -> Diagnostic {
    let message = format!("unknown key {}", quote(word));
    let fault = Diagnostic::error(Code::UnknownKey, place, message);
    match Key::near(word, format).or_else(|| Key::synonym(word, format)) {
        Some(Key::Solution) if word.ends_with(['s', 'S']) => suggesting(fault, Some("count"))
            .with_help("did you mean `count`, for the number of solutions, or `solution`?"),
        Some(key) => suggesting(fault, Some(key.name())),
        None => {
            let names = Vec::from_iter(Key::names_in(format));
            fault
                .with_help("a key of your own must start with `x-`")
                .with_note(format!("the keys are {}", names.join(", ")))
        }
    }
}
