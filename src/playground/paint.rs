//! Changes one square of a puzzle, and gives the text that says so.

use serde::{Deserialize, Serialize};

use super::{Document, Refusal};
use crate::chess::{Man, Square};
use crate::load::Corpus;
use crate::puzzle::{Flaw, Mark, Puzzle, Region};
use crate::render;
use crate::syntax::Entry;

#[derive(Deserialize, Serialize)]
#[serde(tag = "mark", rename_all = "camelCase")]
pub(super) enum Brush {
    Empty,
    Target,
    Hole,
    Wall,
    Man { letter: char },
    Region { region: u16, name: String },
}

impl Brush {
    /// Those that suit the puzzle, whose `men` these are.
    pub(super) fn all(puzzle: &Puzzle, men: &[Man]) -> Vec<Self> {
        let names = puzzle.region_names().iter().cloned();
        let regions = ((0..).zip(names)).map(|(region, name)| Self::Region { region, name });
        let men = men.iter().map(|&man| Self::Man {
            letter: puzzle.roster().man_letter(man),
        });
        let plain = [Self::Target, Self::Hole, Self::Wall, Self::Empty].into_iter();
        let all = plain.chain(men).chain(regions);
        all.filter(|brush| brush.mark(puzzle).is_some()).collect()
    }

    fn mark(&self, puzzle: &Puzzle) -> Option<Mark> {
        let mark = match self {
            Self::Empty => Mark::Empty,
            Self::Target => Mark::Target,
            Self::Hole => Mark::Hole,
            Self::Wall => Mark::Wall,
            Self::Man { letter } => Mark::Man(puzzle.roster().man(*letter)?),
            // A stroke can renumber the regions while the next is on its way, but it keeps their names.
            Self::Region { name, .. } => {
                let names = puzzle.region_names();
                Mark::Region(Region(names.iter().position(|other| other == name)? as u16))
            }
        };
        mark.suits(puzzle.kind()).then_some(mark)
    }

    /// What an author might write for it. Which of them suits his drawing is found by trying.
    fn spellings(&self) -> Vec<String> {
        match self {
            Self::Empty => [" ", ".", "-", "_", "0"].map(String::from).to_vec(),
            Self::Target => vec!["#".to_owned()],
            Self::Hole => vec!["x".to_owned()],
            Self::Wall => vec!["@".to_owned()],
            Self::Man { letter } => vec![letter.to_string()],
            Self::Region { name, .. } => vec![name.clone()],
        }
    }
}

/// Changes one mark of the author's own drawing if that gives the right puzzle, and else writes the file anew.
pub(super) fn paint(
    document: &Document,
    corpus: &Corpus,
    entry: &Entry,
    square: &str,
    brush: &Brush,
) -> Result<String, Refusal> {
    let puzzle = &entry.puzzle;
    let (Some(square), Some(mark)) = (Square::named(square), brush.mark(puzzle)) else {
        return Ok(document.text.clone());
    };
    let mut setup = puzzle.setup();
    if !puzzle.size().contains(square) || setup.marks[square] == mark {
        return Ok(document.text.clone());
    }
    setup.marks[square] = mark;
    let wanted = setup.validate().map_err(|flaws| match &flaws[0] {
        Flaw::RegionCount { .. } => format!("{square} is the last square of its region."),
        flaw => format!("That cannot be painted: {flaw}."),
    })?;
    let is_right = |text: &String| {
        let entry = document.entry(&document.read(text));
        entry.is_some_and(|entry| entry.puzzle == wanted)
    };

    // The mark that the drawing already uses for the same thing comes first.
    let marks = puzzle.marks();
    let like = (marks.find_all(|&other| other == mark)).find_map(|(at, _)| entry.place_of(at));
    let mut spellings = Vec::from_iter(like.map(|place| document.text[place.range()].to_owned()));
    spellings.extend(brush.spellings());
    let mut in_place = spellings.iter().filter_map(|spelling| {
        let mut text = document.text.clone();
        text.replace_range(entry.place_of(square)?.range(), spelling);
        Some(text)
    });
    // A new text would settle each doubt in favour of the guess.
    let is_plain = corpus.length() == 1 && entry.doubts().next().is_none();
    let anew = || is_plain.then(|| render::board_file_like(entry, &wanted));
    in_place.find(is_right).or_else(anew).ok_or_else(|| {
        "This puzzle has no drawing to paint on. Download it as a board file, and open that."
            .to_owned()
    })
}
