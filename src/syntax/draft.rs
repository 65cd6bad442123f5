//! A puzzle while it is being read, and the defaults that fill it in.

use std::path::Path;
use std::sync::Arc;

use super::board::{self, Hints, Picture};
use super::faults::Faults;
use super::key::Key;
use super::settings::Settings;
use super::value::Value;
use crate::diagnostic::{Diagnostic, Place, Source};
use crate::puzzle::{Kind, Mark};

/// What the readers need of the files around the one that they read.
pub(crate) trait Surroundings {
    /// The defaults of the `chesspuz.toml` nearest to `file`.
    fn defaults(&self, file: &Path) -> Option<Arc<Defaults>>;

    /// The board file that a manifest names at `place`.
    fn open(&self, file: &str, place: &Place) -> Result<Arc<Source>, Box<Diagnostic>>;
}

/// A `[defaults]` table.
#[derive(Debug, Default)]
pub(crate) struct Defaults {
    pub(super) settings: Settings,
    /// If there are any, no puzzle under these defaults can be trusted to be what was meant.
    pub(crate) faults: Vec<Diagnostic>,
}

impl Defaults {
    pub(crate) fn unreadable(fault: Diagnostic) -> Self {
        Self {
            faults: vec![fault],
            ..Self::default()
        }
    }
}

/// The defaults that apply to one puzzle, the strongest first.
pub(super) type Layers<'d> = [Option<&'d Defaults>; 2];

pub(super) struct Draft {
    /// One line that stands for the whole puzzle.
    pub(super) place: Place,
    /// The name, unless the key gives one.
    pub(super) title: String,
    pub(super) settings: Settings,
    /// Each board that is drawn. There are two if a manifest draws one and names a file as well.
    pub(super) pictures: Vec<Picture>,
    /// Whether a board or a file could not be read, so that nothing can be said of the puzzle.
    pub(super) is_torn: bool,
    pub(super) faults: Faults,
}

impl Draft {
    pub(super) fn new(place: Place, title: String) -> Self {
        Self {
            place,
            title,
            settings: Settings::default(),
            pictures: Vec::new(),
            is_torn: false,
            faults: Faults::default(),
        }
    }

    /// What the keys say about how to read a drawing.
    pub(super) fn hints(&self, layers: Layers) -> Hints {
        let defaults = layers.into_iter().flatten().map(|layer| &layer.settings);
        let mut all = std::iter::once(&self.settings).chain(defaults);
        let kind = all
            .find(|settings| settings.has(Key::Kind))
            .and_then(Settings::kind);
        Hints {
            has_regions: kind == Some(Kind::Regions),
            size: self.settings.sizes().next().map(|(size, _)| size),
        }
    }

    pub(super) fn add_picture(&mut self, picture: Option<Picture>) {
        self.is_torn |= picture.is_none();
        self.pictures.extend(picture);
    }

    /// The drawn boards, and then the one that `fen` stands for.
    pub(super) fn boards(&self) -> impl Iterator<Item = &Picture> {
        let fen = self.settings.value(Key::Fen).and_then(|value| match value {
            Value::Fen(_, picture) => Some(&**picture),
            _ => None,
        });
        self.pictures.iter().chain(fen)
    }

    pub(super) fn draws(&self, wanted: impl Fn(Mark) -> bool) -> bool {
        let board = self.boards().next();
        board.is_some_and(|board| board.marks.iter().any(|(_, &mark)| wanted(mark)))
    }

    pub(super) fn kind(&self) -> Kind {
        self.settings.kind().unwrap_or_else(|| {
            if self.draws(|mark| matches!(mark, Mark::Target | Mark::Lit)) {
                Kind::Light
            } else {
                Kind::NonAttacking
            }
        })
    }

    /// Fills in what the puzzle leaves unsaid. Its kind and its board come first, because they decide
    /// which of the other defaults it can take.
    pub(super) fn apply_defaults(&mut self, layers: Layers) {
        let all = || layers.into_iter().flatten();
        let is_drawn = !self.pictures.is_empty() || self.is_torn;
        for layer in all() {
            self.faults.extend(layer.faults.iter().cloned());
            self.settings
                .fill_in(&layer.settings, |own, key| match key {
                    Key::Kind => true,
                    Key::Fen | Key::Board => !is_drawn && !own.stand_for_a_board(),
                    _ => false,
                });
        }
        if let Some(Value::Board(excerpt)) = self.settings.value(Key::Board) {
            let hints = self.hints(layers);
            let picture = board::read(excerpt, excerpt.text(), hints, &mut self.faults);
            self.add_picture(picture);
        }
        let kind = self.kind();
        let takes_no_pieces = kind == Kind::Regions || self.draws(|mark| mark == Mark::Lit);
        for layer in all() {
            self.settings
                .fill_in(&layer.settings, |own, key| match key {
                    Key::Fen | Key::Board => false,
                    Key::Size => !is_drawn && !own.stand_for_a_board(),
                    Key::Pieces => !takes_no_pieces && !own.has(Key::Queens),
                    Key::Queens => {
                        kind == Kind::NonAttacking && !own.has(Key::Pieces) && !own.has(Key::Size)
                    }
                    Key::BlackLights => kind == Kind::Light,
                    _ if key.counts_solutions() => {
                        !own.iter().any(|own| own.key.counts_solutions())
                    }
                    _ => true,
                });
        }
    }
}
