//! A puzzle while it is being read, and the defaults that fill it in.

use std::sync::Arc;

use super::board::{self, Hints, Picture};
use super::board_file::Remark;
use super::doubt::Home;
use super::excerpt::Excerpt;
use super::faults::Faults;
use super::key::Key;
use super::legend::Legend;
use super::pieces::PieceList;
use super::settings::{Form, Setting, Settings};
use super::surroundings::Layers;
use super::text::has_digit;
use super::value::{self, Value};
use crate::diagnostic::{Diagnostic, Place, Source};
use crate::import::code;
use crate::puzzle::{Kind, Mark};

/// Every puzzle under faulty defaults reports them, so each takes only the first few.
const FAULTS_OF_DEFAULTS: usize = 4;

pub(super) struct Draft {
    /// One line that stands for the whole puzzle.
    pub(super) place: Place,
    /// The name, unless the key gives one.
    pub(super) title: String,
    pub(super) settings: Settings,
    /// Each board that is drawn. There are two if a manifest draws one and names a file as well.
    pub(super) pictures: Vec<Picture>,
    /// Whether a board or a file could not be read, so that nothing can be said of the puzzle.
    pub(super) is_unreadable: bool,
    /// Empty until it is [settled](Self::settle_legend).
    pub(super) legend: Legend,
    pub(super) prose: String,
    /// Those that state something of the puzzle.
    pub(super) remarks: Vec<Remark>,
    pub(super) board_file: Option<Arc<Source>>,
    pub(super) is_in_place: bool,
    pub(super) faults: Faults,
}

impl Draft {
    pub(super) fn new(place: Place, title: String) -> Self {
        Self {
            place,
            title,
            settings: Settings::default(),
            pictures: Vec::new(),
            is_unreadable: false,
            legend: Legend::default(),
            prose: String::new(),
            remarks: Vec::new(),
            board_file: None,
            is_in_place: false,
            faults: Faults::default(),
        }
    }

    pub(super) fn add(&mut self, setting: Setting) {
        self.settings.add(setting, &mut self.faults);
    }

    /// Adds the Star Battle code that stands alone on `line`, as the key `url`.
    pub(super) fn add_code(&mut self, excerpt: &Excerpt, line: &str) {
        let code = code::without_remark(line);
        let value = value::read(Key::Url, excerpt, code, &mut self.faults);
        let place = excerpt.place(line);
        self.add(Setting::new(Key::Url, Form::Bare, value, place));
    }

    /// Adds a fault after which nothing can be said of the puzzle.
    pub(super) fn refuse(&mut self, fault: Diagnostic) {
        self.faults.push(fault);
        self.is_unreadable = true;
    }

    pub(super) fn home(&self) -> Home<'_> {
        match &self.board_file {
            _ if self.is_in_place => Home::Defaults,
            Some(source) => Home::BoardFile(source, self.settings.own()),
            None => Home::Table(&self.place, self.settings.own()),
        }
    }

    /// What the keys say about how to read a drawing.
    pub(super) fn hints(&self, layers: Layers) -> Hints {
        Hints {
            has_regions: self.stated_kind(layers) == Some(Kind::Regions),
            size: self.settings.sizes().next().map(|(size, _)| size),
            legend: self.legend.clone(),
            is_sheet: false,
        }
    }

    /// The kind that the puzzle's own keys give, or else that of its defaults.
    fn stated_kind(&self, layers: Layers) -> Option<Kind> {
        let mut defaults = layers.into_iter().flatten().map(|layer| &layer.settings);
        let default = || defaults.find(|settings| settings.has(Key::Kind))?.kind();
        match self.settings.has(Key::Kind) {
            true => self.settings.kind(),
            false => self.settings.kind().or_else(default),
        }
    }

    /// The puzzle's own value for `key`, or else that of its defaults.
    fn own_or_default<'d>(&'d self, key: Key, layers: Layers<'d>) -> Option<&'d Value> {
        let defaults = layers.into_iter().flatten().map(|layer| &layer.settings);
        let mut all = std::iter::once(&self.settings).chain(defaults);
        all.find_map(|settings| settings.value(key))
    }

    /// The legend as a key gives it, without the men that the piece list names.
    pub(super) fn stated_legend(&self, layers: Layers) -> Legend {
        let takes_pieces = self.stated_kind(layers).is_none_or(Kind::takes_pieces);
        match self.own_or_default(Key::Legend, layers) {
            Some(Value::Legend(legend)) if takes_pieces => legend.clone(),
            _ => Legend::default(),
        }
    }

    /// Fixes what marks and letters mean, and reads the values that waited for that. The men that the
    /// piece list names bring their letters, and so do those of the `lists` that are yet to be added.
    pub(super) fn settle_legend<'t>(
        &mut self,
        layers: Layers,
        lists: impl IntoIterator<Item = &'t str>,
    ) {
        let mut legend = self.stated_legend(layers);
        lists.into_iter().for_each(|list| legend.adopt_men_of(list));
        if let Some(Value::Unread(unread)) = self.own_or_default(Key::Pieces, layers) {
            (unread.texts().into_iter()).for_each(|list| legend.adopt_men_of(list));
        }
        self.legend = legend;
        self.read_waiting_values(layers);
    }

    fn read_waiting_values(&mut self, layers: Layers) {
        if let Some(Value::Faulty) = self.own_or_default(Key::Legend, layers) {
            // Each of its letters would only be reported again.
            self.is_unreadable = true;
        } else {
            self.settings.read_with(&self.legend, &mut self.faults);
        }
    }

    pub(super) fn add_picture(&mut self, picture: Option<Picture>) {
        self.is_unreadable |= picture.is_none();
        self.pictures.extend(picture);
    }

    /// The drawn boards, and then those that `fen` and `url` stand for.
    pub(super) fn boards(&self) -> impl Iterator<Item = &Picture> {
        let keyed = [Key::Fen, Key::Url].map(|key| match self.settings.value(key)? {
            Value::Fen(_, picture) => Some(&**picture),
            Value::Url(_, coded) => Some(&coded.picture),
            _ => None,
        });
        self.pictures.iter().chain(keyed.into_iter().flatten())
    }

    pub(super) fn list(&self) -> Option<&PieceList> {
        match self.settings.value(Key::Pieces)? {
            Value::Pieces(list) => Some(list),
            _ => None,
        }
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
        let is_drawn = !self.pictures.is_empty() || self.is_unreadable;
        let needs_a_board = |own: &Settings| !is_drawn && !own.stand_for_a_board();
        let comes_first = |own: &Settings, key| match key {
            Key::Kind => !own.has(Key::Url),
            Key::Fen | Key::Board | Key::Url => needs_a_board(own),
            _ => false,
        };
        for layer in all() {
            (self.faults).extend(layer.faults.iter().take(FAULTS_OF_DEFAULTS).cloned());
            self.settings.fill_in(&layer.settings, comes_first);
        }
        self.read_waiting_values(layers);
        if let Some(Value::Board(excerpt)) = self.settings.value(Key::Board) {
            let hints = self.hints(layers);
            let picture = board::read(excerpt, excerpt.text(), &hints, &mut self.faults);
            self.add_picture(picture);
        }
        let kind = self.kind();
        let takes_pieces = kind.takes_pieces() && !self.draws(|mark| mark == Mark::Lit);
        let suits = |own: &Settings, key: Key| match key {
            _ if key.only_kind().is_some_and(|only| only != kind) => false,
            Key::Fen | Key::Board | Key::Url | Key::Placed => false,
            Key::Size => needs_a_board(own),
            Key::Pieces => takes_pieces && !own.has(Key::Queens),
            Key::Queens => !own.has(Key::Pieces),
            Key::Stars => !own.has(Key::Url),
            Key::Legend | Key::Surface => kind.takes_pieces(),
            _ if key.counts_solutions() => !own.iter().any(|own| own.key.counts_solutions()),
            _ => true,
        };
        for layer in all() {
            self.settings.fill_in(&layer.settings, suits);
        }
        self.read_waiting_values(layers);
        let open = self.list().and_then(PieceList::open);
        if open.is_some_and(|open| open.quantity.is_extreme()) {
            for layer in all() {
                (self.settings).fill_in(&layer.settings, |_, key| key == Key::Placed);
            }
        }
        self.faults.extend(self.last_row_doubt());
    }

    /// A manifest's `board` that ends in men, with no pieces elsewhere, may have been copied with its list.
    fn last_row_doubt(&self) -> Option<Diagnostic> {
        let Value::Board(excerpt) = self.settings.value(Key::Board)? else {
            return None;
        };
        let settling_keys = [Key::Pieces, Key::Queens, Key::Size, Key::Fen];
        let is_settled = settling_keys.iter().any(|&key| self.settings.has(key));
        if is_settled || self.is_unreadable || !self.kind().takes_pieces() {
            return None;
        }
        let text = excerpt.text().trim_ascii();
        let (_, last) = text.rsplit_once('\n')?;
        let is_plain =
            self.pictures.last()?.marks.size().height() == text.lines().count() && !has_digit(last);
        let help = "for pieces, use the key `pieces`; for a row, give `size` or frame the board";
        (is_plain && self.legend.is_list(last))
            .then(|| board::row_or_pieces(excerpt, last.trim_ascii()).with_help(help))
    }
}
