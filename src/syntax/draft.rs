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
use super::sentence::Sentence;
use super::settings::{Form, Setting, Settings};
use super::surroundings::{Defaults, Layers};
use super::text::has_digit;
use super::value::{self, Value};
use crate::diagnostic::{Diagnostic, Place, Source, Span};
use crate::import::code;
use crate::puzzle::{Kind, Mark};

/// Every puzzle under faulty defaults reports them, so each takes only the first few.
const FAULTS_OF_DEFAULTS: usize = 4;

pub(super) struct Draft {
    /// One line that stands for the whole puzzle.
    pub(super) place: Place,
    /// As in [`Entry`](super::Entry).
    pub(super) last_key: Option<Span>,
    /// The name, unless the key gives one.
    pub(super) title: String,
    pub(super) settings: Settings,
    pub(super) layers: Layers,
    /// Each board that is drawn. There are two if a manifest draws one and names a file as well.
    pub(super) pictures: Vec<Picture>,
    /// Whether a board or a file could not be read, so that nothing can be said of the puzzle.
    pub(super) is_unreadable: bool,
    /// Empty until it is [settled](Self::settle_legend).
    pub(super) legend: Legend,
    /// Known once the defaults are applied.
    pub(super) kind: Kind,
    pub(super) prose: String,
    /// The rules that a site's `given` field stands for. They come on top of any default.
    pub(super) givens: Vec<Sentence>,
    pub(super) remarks: Vec<Remark>,
    pub(super) board_file: Option<Arc<Source>>,
    pub(super) is_in_place: bool,
    pub(super) faults: Faults,
}

impl Draft {
    pub(super) fn new(place: Place, title: String, folder: Option<Arc<Defaults>>) -> Self {
        Self {
            place,
            last_key: None,
            title,
            settings: Settings::default(),
            layers: [None, folder],
            pictures: Vec::new(),
            is_unreadable: false,
            legend: Legend::default(),
            kind: Kind::USUAL,
            prose: String::new(),
            givens: Vec::new(),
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
            // Flags are in no file, so their puzzle has no line.
            None if self.place.span.is_none() => Home::CommandLine,
            None => Home::Table(&self.place, self.settings.own()),
        }
    }

    /// What the keys say about how to read a drawing.
    pub(super) fn hints(&self) -> Hints {
        Hints {
            has_regions: !self.takes_pieces(),
            has_numbers: self.stated_kind().is_some_and(Kind::is_free_form),
            size: self.settings.sizes().next().map(|(size, _)| size),
            legend: self.legend.clone(),
            is_sheet: false,
        }
    }

    /// The puzzle's own settings, and then those of its defaults.
    pub(super) fn layered(&self) -> impl Iterator<Item = &Settings> {
        let defaults = self.layers.iter().flatten().map(|layer| &layer.settings);
        std::iter::once(&self.settings).chain(defaults)
    }

    /// As far as its keys and its defaults say.
    fn stated_kind(&self) -> Option<Kind> {
        let stated = || self.layered().find(|keys| keys.has(Key::Kind))?.kind();
        self.settings.kind().or_else(stated)
    }

    fn takes_pieces(&self) -> bool {
        self.stated_kind().is_none_or(Kind::takes_pieces)
    }

    /// The legend as a key gives it, without the men that the piece list names. `None` if it is faulty.
    pub(super) fn stated_legend(&self) -> Option<Legend> {
        match self.layered().find_map(|keys| keys.value(Key::Legend)) {
            Some(Value::Legend(legend)) if self.takes_pieces() => Some(legend.clone()),
            Some(Value::Faulty) => None,
            _ => Some(Legend::default()),
        }
    }

    /// Fixes what marks and letters mean, and reads the values that waited for that. The men that the
    /// piece list names bring their letters, and so do those of the `lists` that are yet to be added.
    pub(super) fn settle_legend<'t>(&mut self, lists: impl IntoIterator<Item = &'t str>) {
        // Each letter of a faulty legend would only be reported again.
        let Some(mut legend) = self.stated_legend() else {
            return self.is_unreadable = true;
        };
        let keyed = self.layered().find(|keys| keys.has(Key::Pieces));
        for setting in keyed.into_iter().flat_map(|keys| keys.all(Key::Pieces)) {
            if let Value::Unread(list) = &setting.value {
                legend.adopt_men_of(list.text());
            }
        }
        lists.into_iter().for_each(|list| legend.adopt_men_of(list));
        self.legend = legend;
        self.settings.read_with(&self.legend, &mut self.faults);
    }

    /// Adds the defaults that are `wanted`, and reads them with this puzzle's legend.
    fn fill_in(&mut self, wanted: impl Fn(&Settings, Key) -> bool) {
        for layer in self.layers.iter().flatten() {
            self.settings.fill_in(&layer.settings, &wanted);
        }
        if self.stated_legend().is_some() {
            self.settings.read_with(&self.legend, &mut self.faults);
        }
    }

    pub(super) fn add_picture(&mut self, picture: Option<Picture>) {
        self.is_unreadable |= picture.is_none();
        self.pictures.extend(picture);
    }

    /// The drawn boards, and then those that `fen` and `url` stand for.
    pub(super) fn boards(&self) -> impl Iterator<Item = &Picture> {
        let keyed = (self.settings.iter()).filter_map(|it| Some(&**it.value.try_as_drawn_ref()?.1));
        self.pictures.iter().chain(keyed)
    }

    pub(super) fn board(&self) -> Option<&Picture> {
        self.boards().next()
    }

    pub(super) fn list(&self) -> Option<&PieceList> {
        Some(self.settings.value(Key::Pieces)?.try_as_pieces_ref()?)
    }

    pub(super) fn draws(&self, wanted: impl Fn(Mark) -> bool) -> bool {
        self.board()
            .is_some_and(|board| board.marks.iter().any(|(_, &mark)| wanted(mark)))
    }

    /// Fills in what the puzzle leaves unsaid. Its kind and its board come first, because they decide
    /// which of the other defaults it can take.
    pub(super) fn apply_defaults(&mut self) {
        for layer in self.layers.iter().flatten() {
            (self.faults).extend(layer.faults.iter().take(FAULTS_OF_DEFAULTS).cloned());
        }
        let is_drawn = !self.pictures.is_empty() || self.is_unreadable;
        let needs_a_board = |own: &Settings| !is_drawn && !own.stand_for_a_board();
        self.fill_in(|own, key| match key {
            Key::Kind => !own.has(Key::Url),
            Key::Fen | Key::Board | Key::Url => needs_a_board(own),
            _ => false,
        });
        if let Some(Value::Board(excerpt)) = self.settings.value(Key::Board)
            && !self.is_unreadable
        {
            let hints = self.hints();
            let excerpt = &excerpt.with_legend(&self.legend);
            let picture = board::read(excerpt, excerpt.text(), &hints, &mut self.faults);
            self.add_picture(picture);
        }
        let kind = match self.settings.kind() {
            Some(kind) => kind,
            None if self.draws(|mark| matches!(mark, Mark::Target | Mark::Lit)) => Kind::Light,
            None => Kind::USUAL,
        };
        self.kind = kind;
        let takes_pieces = kind.takes_pieces() && !self.draws(|mark| mark == Mark::Lit);
        self.fill_in(|own, key| match key {
            _ if key.only_kind().is_some_and(|only| only != kind) => false,
            Key::Fen | Key::Board | Key::Url | Key::Placed => false,
            Key::Size => needs_a_board(own),
            Key::Pieces => takes_pieces && !own.has(Key::Queens),
            Key::Queens => !own.has(Key::Pieces),
            Key::Stars => !own.has(Key::Url),
            Key::Legend | Key::Surface => kind.takes_pieces(),
            _ if key.counts_solutions() => !own.iter().any(|own| own.key.counts_solutions()),
            _ => true,
        });
        let open = self.list().and_then(PieceList::open);
        if open.is_some_and(|open| open.quantity.is_extreme()) {
            self.fill_in(|_, key| key == Key::Placed);
        }
        self.faults.extend(self.settings.contradictions());
        self.faults.extend(self.lists_disagree());
        self.faults.extend(self.last_row_doubt());
    }

    /// A manifest's `board` that ends in men, with no pieces elsewhere, may have been copied with its list.
    fn last_row_doubt(&self) -> Option<Diagnostic> {
        let excerpt = self.settings.value(Key::Board)?.try_as_board_ref()?;
        let settling_keys = [Key::Pieces, Key::Queens, Key::Size, Key::Fen];
        let is_settled = settling_keys.iter().any(|&key| self.settings.has(key));
        if is_settled || self.is_unreadable || !self.kind.takes_pieces() {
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
