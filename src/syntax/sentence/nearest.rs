//! The sentence that someone most likely meant by a rule in their own words. It is only ever offered.
//!
//! Each word is put into the language's own, the noun phrases are picked out with their amounts, and
//! those are set in order around the verb.

use text2num::{Language, replace_numbers_in_text};

use crate::chess::{Roster, Square};
use crate::syntax::faults::nearest;
use crate::syntax::pieces;
use crate::syntax::text::head;

const LONGEST_TEXT: usize = 300;

const IDIOMS: [(&str, &str); 12] = [
    ("n't", " not"),
    ("n’t", " not"),
    ("no more than", "most"),
    ("up to", "most"),
    ("no fewer than", "least"),
    ("no less than", "least"),
    ("1 another", "another"),
    ("each other", "another"),
    ("unattacked", "not attacked"),
    ("is empty", "holds no man"),
    ("opposite colo", "enemy colo"),
    ("different colo", "enemy colo"),
];

/// What a word does in a sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Filler,
    /// It ends a phrase that has no noun, as in `three in a line`.
    Link,
    No,
    Not,
    Bound,
    Adjective,
    Men,
    Place,
    Attack,
    Share,
}

/// Of the words that slashes join, the first is the language's own and the others mean the same.
const WORDS: [(Part, &str); 10] = [
    (
        Part::Filler,
        "a an the at than other another some of only just colour color straight board \
        must may can ca should shall do does be there allowed to placed stand lie",
    ),
    (
        Part::Link,
        "is are by in on per each every all any hold has have contain occupied occupy",
    ),
    (Part::No, "no none"),
    (Part::Not, "not never cannot"),
    (
        Part::Attack,
        "attack threaten capture take see cover guard protect defend dominate control",
    ),
    (Part::Share, "share same"),
    (Part::Bound, "exactly least most more fewer/less"),
    (Part::Men, "man/men/piece/chessman/chessmen star"),
    (
        Part::Place,
        "square/cell/field rank/row file/column line/collinear target diagonal region",
    ),
    (
        Part::Adjective,
        "enemy/enemies/opponent/opposing friendly/friend empty/free/vacant/unoccupied \
        white black dark light edge",
    ),
];

#[derive(Clone, Default)]
struct Phrase {
    amount: Option<String>,
    words: String,
    is_place: bool,
}

/// The part of `word`, and the language's own word for it, through any ending or slip of the hand.
fn look_up(word: &str) -> Option<(Part, &'static str)> {
    let mut all = Vec::from_iter(pieces::names().map(|(name, _)| (name, Part::Men, name)));
    for (part, list) in WORDS {
        for synonyms in list.split(' ') {
            let own = synonyms.split('/').next()?;
            all.extend(synonyms.split('/').map(|known| (known, part, own)));
        }
    }
    let stems = ["", "s", "es", "d", "ed", "ing"].map(|ending| word.strip_suffix(ending));
    let mut stems = stems.into_iter().flatten();
    let find = |stem: &str| all.iter().find(|(known, ..)| *known == stem);
    let long = || all.iter().map(|entry| entry.0).filter(|it| it.len() > 4);
    let found = (stems.clone().find_map(find))
        .or_else(|| find(stems.find_map(|stem| nearest(stem, long()))?));
    found.map(|&(_, part, own)| (part, own))
}

/// What is picked out of a text.
#[derive(Default)]
struct Gist {
    phrases: Vec<Phrase>,
    open: Phrase,
    bound: &'static str,
    verb: Option<&'static str>,
    is_negated: bool,
    /// Whether it starts as `no two queens` does.
    forbids_several: bool,
    left_out: Option<String>,
}

impl Gist {
    fn add(&mut self, word: &str) {
        if let Ok(number) = word.parse::<u32>() {
            return self.add_number(number);
        } else if Square::named(word).is_some() {
            self.close_without_noun();
            self.open.amount = Some(String::new());
            return self.close(word, Part::Place);
        }
        match look_up(word) {
            Some((Part::Filler, _)) => {}
            Some((Part::Link, _)) => self.close_without_noun(),
            Some((Part::No, _)) => self.open.amount = Some("no".into()),
            Some((Part::Not, _)) => self.is_negated = true,
            Some((Part::Bound, bound)) => self.bound = bound,
            Some((Part::Adjective, own)) => self.open.words += &format!("{own} "),
            Some((part @ (Part::Men | Part::Place), noun)) => self.close(noun, part),
            Some((Part::Attack, _)) => {
                self.close_without_noun();
                let is_passive = word.ends_with("ed");
                self.verb = Some(if is_passive {
                    "is attacked by"
                } else {
                    "attacks"
                });
            }
            Some((Part::Share, _)) if self.phrases.len() < 2 => {
                self.close_without_noun();
                let men = self.phrases.first_mut().filter(|first| !first.is_place);
                men.into_iter()
                    .for_each(|men| men.amount = Some("at most 1".into()));
                self.is_negated = false;
            }
            Some((Part::Share, _)) | None => _ = self.left_out.get_or_insert_with(|| word.into()),
        }
    }

    fn add_number(&mut self, number: u32) {
        let follows_no = self.open.amount.as_deref() == Some("no");
        self.forbids_several |= follows_no && self.phrases.is_empty();
        let is_denied = self.is_negated
            || self
                .phrases
                .iter()
                .any(|it| it.amount.as_deref() == Some("no"));
        self.open.amount = Some(match std::mem::take(&mut self.bound) {
            "" if follows_no => format!("at most {}", number.saturating_sub(1)),
            "" if is_denied => format!("at least {number}"),
            "fewer" => format!("at most {}", number.saturating_sub(1)),
            "more" => format!("at least {}", number.saturating_add(1)),
            bound @ ("least" | "most") => format!("at {bound} {number}"),
            _ => format!("exactly {number}"),
        });
    }

    fn close(&mut self, noun: &str, part: Part) {
        self.open.words += noun;
        self.open.is_place = part == Part::Place;
        self.phrases.push(std::mem::take(&mut self.open));
    }

    fn close_without_noun(&mut self) {
        match self.open.words.split(' ').next() {
            Some("empty" | "dark" | "light" | "edge") => self.close("square", Part::Place),
            Some("") if self.open.amount.is_none() => {}
            _ => self.close("man", Part::Men),
        }
    }

    /// Sets the phrases in order. With no verb of attack, a place holds the men.
    fn sentence(&mut self) -> Option<String> {
        if self.verb.is_none() {
            self.phrases.get(1)?;
            self.phrases.sort_by_key(|phrase| !phrase.is_place);
        }
        let surplus = self.phrases.get(2).map(|phrase| phrase.words.clone());
        self.left_out = self.left_out.take().or(surplus);
        let (subject, object) = (self.phrases.first()?, self.phrases.get(1));
        let verb = (self.verb).unwrap_or(if subject.is_place { "holds" } else { "attacks" });
        let (mut quantifier, mut amount) = (
            subject.amount.as_deref(),
            object.and_then(|object| object.amount.as_deref()),
        );
        match (quantifier, amount) {
            _ if self.forbids_several && !subject.is_place => quantifier = Some("no"),
            (Some(_), None) if self.is_negated => amount = Some("no"),
            (None, _) if self.is_negated => quantifier = Some("no"),
            _ if self.is_negated => return None,
            _ => {}
        }
        let implied = if verb == "attacks" {
            &subject.words
        } else {
            "man"
        };
        let object = object.map_or(implied, |object| &object.words);
        let (quantifier, amount) = (quantifier.unwrap_or("each"), amount.unwrap_or("a"));
        Some(format!(
            "{quantifier} {} {verb} {amount} {object}",
            subject.words
        ))
    }
}

/// The sentence, and the first word of `text` that found no place in it.
pub(super) fn sentence(text: &str, roster: &Roster) -> Option<(String, Option<String>)> {
    let is_letter = |word: &&str| word.len() == 1 && !word.starts_with(char::is_lowercase);
    let named = head(text, LONGEST_TEXT).split(' ').map(|word| {
        let man = Some(word).filter(is_letter).and_then(pieces::man);
        man.map_or(word, |man| man.piece.name())
    });
    let text = Vec::from_iter(named).join(" ").to_lowercase();
    let text = replace_numbers_in_text(&text, &Language::english(), 0.0);
    let text = (IDIOMS.iter()).fold(text, |text, (idiom, plain)| text.replace(idiom, plain));
    let mut gist = Gist::default();
    let words = text.split(|sign: char| !sign.is_alphanumeric());
    (words.filter(|word| !word.is_empty())).for_each(|word| gist.add(word));
    gist.close_without_noun();
    let sentence = gist.sentence()?;
    let rule = super::parse(sentence.trim(), roster).ok()?;
    Some((rule.sentence(roster), gist.left_out))
}
