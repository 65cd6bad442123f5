//! A board as the page draws it, and the brushes and keys with which an author changes it.

use serde_json::{Map, Value, json};

use crate::chess::{Colour, Man, Piece, Square, file_name};
use crate::puzzle::{BlackMen, Blocking, Colours, Independence, Kind, Mark, Region, Setup, tally};
use crate::render;
use crate::syntax::{Key, Sketch};

pub(super) fn picture(setup: &Setup) -> Value {
    // A setup learns only from its validation that its men are stars.
    let (size, mut setup) = (setup.marks.size(), setup.clone());
    setup.roster.has_stars = setup.stars.get() > 1;
    let (setup, roster) = (&setup, &setup.roster);
    let cell = |square: Square| {
        let mut cell = swatch(setup, setup.marks[square]);
        cell["square"] = square.to_string().into();
        cell
    };
    let figure = |man: Man| {
        let (name, svg) = (name(setup, man), render::icon(roster, man, true));
        json!({ "letter": roster.man_letter(man), "name": name, "svg": svg })
    };
    json!({
        "width": size.width(),
        "height": size.height(),
        "wrapsFiles": setup.surface.wraps_files(),
        "wrapsRanks": setup.surface.wraps_ranks(),
        "cells": Vec::from_iter(size.rows().flatten().map(cell)),
        "figures": Vec::from_iter(lettered_men(setup).map(figure)),
    })
}

/// The white ones, and then the black.
fn lettered_men(Setup { roster, .. }: &Setup) -> impl Iterator<Item = Man> {
    let has_letter = |&piece: &Piece| roster.piece(roster.letter(piece)) == Some(piece);
    let pieces = Piece::EVERY.into_iter().filter(has_letter);
    pieces
        .clone()
        .map(Piece::white)
        .chain(pieces.map(Piece::black))
}

fn name(setup: &Setup, man: Man) -> String {
    let name = setup.roster.name(man.piece);
    match setup.kind.has_colours() {
        true => format!("{} {name}", man.colour),
        false => name.to_owned(),
    }
}

/// As a drawing has it. A region that is not on the board yet gets a name that no other has.
pub(super) fn sign(setup: &Setup, mark: Mark) -> String {
    let Mark::Region(region) = mark else {
        return render::sign(mark, &setup.roster).unwrap_or('.').into();
    };
    let letters = (0..=u8::MAX).map(|number| file_name(number).to_uppercase());
    let unused = letters.filter(|name| !setup.region_names.contains(name));
    let mut names = setup.region_names.iter().cloned().chain(unused);
    names.nth(region.index()).unwrap_or_default()
}

fn swatch(setup: &Setup, mark: Mark) -> Value {
    let sign = sign(setup, mark);
    let plain = |word: &'static str| (word, word.to_owned());
    let (word, label) = match mark {
        Mark::Region(_) => ("region", format!("region {sign}")),
        Mark::Man(man) => ("man", format!("fixed {}", name(setup, man))),
        Mark::Number(_) => ("number", format!("attacked by {sign}")),
        Mark::Wall if !setup.kind.takes_pieces() => ("wall", "in no region".into()),
        Mark::Empty => plain("empty"),
        Mark::Target => plain("target"),
        Mark::Lit => plain("lit"),
        Mark::Hole => plain("hole"),
        Mark::Wall => plain("wall"),
    };
    json!({ "mark": word, "sign": sign, "label": label, "takesMan": mark.takes_a_man(setup.kind) })
}

pub(super) fn brushes(setup: &Setup) -> Vec<Value> {
    let kind = setup.kind;
    let regions = setup.marks.size().width().max(setup.region_names.len()) as u16;
    let mut marks = Vec::from_iter((0..regions).map(|number| Mark::Region(Region(number))));
    // Their numbers follow the reading order, which a stroke may change.
    marks.sort_by_cached_key(|&mark| (sign(setup, mark).len(), sign(setup, mark)));
    marks.extend([Mark::Target, Mark::Hole, Mark::Wall, Mark::Empty]);
    let is_plain = |man: Man| man.colour == Colour::White && man.piece != Piece::Pawn;
    let men = lettered_men(setup).filter(|&man| kind.has_colours() || is_plain(man));
    marks.extend(men.map(Mark::Man).chain((0..10).map(Mark::Number)));
    marks.retain(|mark| mark.suits(kind));
    // A rule may speak of targets where the kind does not.
    let may_have_targets = kind.takes_pieces() && (kind.is_free_form() || !setup.rules.is_empty());
    marks.extend((may_have_targets && !Mark::Target.suits(kind)).then_some(Mark::Target));
    marks.into_iter().map(|mark| swatch(setup, mark)).collect()
}

pub(super) fn suits(key: Key, kind: Kind) -> bool {
    let is_about_men = [Key::Pieces, Key::Legend, Key::Surface].contains(&key);
    key.only_kind().is_none_or(|only| only == kind) && (kind.takes_pieces() || !is_about_men)
}

/// The keys of a board file, as its `text` has them or as they are without a word.
pub(super) fn form(Sketch { setup, keys, .. }: &Sketch, text: &str) -> Value {
    let (kind, roster) = (setup.kind, &setup.roster);
    let values = |key: Key| match key {
        Key::Kind => vec![kind.to_string()],
        Key::Surface => vec![setup.surface.to_string()],
        Key::Stars => vec![setup.stars.to_string()],
        Key::BlackLights => vec![(setup.black_men == BlackMen::Light).to_string()],
        Key::Independent => vec![(setup.independence == Independence::Required).to_string()],
        Key::Blocking => vec![(setup.blocking == Blocking::ByMen).to_string()],
        _ => {
            let written = keys.iter().filter(|written| written.key == key);
            written
                .map(|written| text[written.value.clone()].to_owned())
                .collect()
        }
    };
    let suited = Key::ALL.iter().filter(|&&key| suits(key, kind));
    let noun = |piece| json!({ "one": roster.noun(piece), "many": roster.plural(piece) });
    let term = |quantity: String, colours, piece| {
        let colour = match colours {
            Colours::Only(_) if !kind.is_free_form() => Colour::White.to_string(),
            Colours::Only(colour) => Colour::to_string(&colour),
            Colours::Each => "each".to_owned(),
        };
        json!({ "quantity": quantity, "colour": colour, "man": noun(piece) })
    };
    let fixed = tally(&setup.men).into_iter();
    let fixed =
        fixed.map(|(man, number)| term(number.to_string(), Colours::Only(man.colour), man.piece));
    let open = (setup.open).map(|open| term(open.quantity.to_string(), open.colours, open.piece));
    let serves =
        |&piece: &Piece| roster.knows(piece) && (kind.has_colours() || piece != Piece::Pawn);
    json!({
        "values": Map::from_iter(suited.map(|&key| (key.name().to_owned(), values(key).into()))),
        "army": Vec::from_iter(fixed.chain(open)),
        "men": Vec::from_iter(Piece::EVERY.into_iter().filter(serves).map(noun)),
        "placesBlack": kind.is_free_form(),
    })
}
