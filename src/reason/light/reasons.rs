//! What a man would do on a square that a step rules out.

use std::cmp::Reverse;

use super::board::{Choice, Lamp, Survey};
use crate::diagnostic::series;
use crate::reason::words::capitalised;
use crate::solve::common::BitSet;

/// A choice, and the words that follow `would`.
pub(super) type Reason = (Choice, String);

impl<const WORDS: usize> Survey<'_, WORDS> {
    /// A sentence for each reason, each after a full stop: `. The rook on c4 or d4 would ...`.
    pub(super) fn sentences(&self, mut reasons: Vec<Reason>) -> String {
        let mut text = String::new();
        reasons.sort_by_key(|(choice, _)| (choice.kind, choice.spot));
        while let Some((_, reason)) = reasons.first().cloned() {
            let alike = reasons.extract_if(.., |(_, other)| *other == reason);
            let men = self.men_on(alike.map(|(choice, _)| choice)).join(", or ");
            text += &format!(". {} would {reason}", capitalised(&men));
        }
        text
    }

    /// In brackets, who keeps the men that would reach `target` from lighting it. It may be nothing.
    pub(super) fn switched_off(&self, target: usize) -> String {
        let (board, men) = (self.board, self.position.men.iter().copied());
        let clauses = men.clone().filter_map(|enemy| {
            let attacked = board.lines(enemy).reach(self.shields);
            let victims = men.clone().filter(|&man| {
                board.is_black(man) != board.is_black(enemy)
                    && attacked.contains(man.spot)
                    && board.lines(man).reach(self.occupied).contains(target)
                    && board.puzzle.black_men().lets_shine(board.man(man).man())
            });
            let mut victims = Vec::from_iter(victims.map(|man| self.standing(man)));
            if board.is_black(enemy) {
                let reaching = self.reaching(BitSet::from_iter([target]));
                victims.extend(self.men_on(reaching.filter(|it| attacked.contains(it.spot))));
            }
            let (enemy, victims) = (self.standing(enemy), victims.join(", or "));
            (!victims.is_empty()).then(|| format!("{enemy} would switch off {victims}"))
        });
        match Vec::from_iter(clauses).join("; ") {
            none if none.is_empty() => none,
            clauses => format!(" ({clauses})"),
        }
    }

    /// How each of `choices` spoils every way to light `target`.
    pub(super) fn spoiling(&self, mut choices: Vec<Choice>, target: usize) -> String {
        let (square, lighters) = (
            self.board.squares[target],
            Vec::from_iter(self.lighters(target)),
        );
        let is_needed =
            |kind| self.position.left[kind] == 1 && lighters.iter().any(|it| it.kind == kind);
        let mut text = String::new();
        if let Some(kind) = lighters.first().map(|first| first.kind)
            && self.dark.contains(target)
            && lighters.iter().all(|it| it.kind == kind && is_needed(kind))
            && choices.extract_if(.., |choice| choice.kind == kind).count() > 0
        {
            text = format!(
                ". Anywhere else, {} would leave {square} dark",
                self.the(kind)
            );
        }
        let reason = |choice: Choice| {
            let mut harms = self.harm_to_lamps(choice, target);
            let others = lighters
                .iter()
                .filter(|it| it.kind != choice.kind || !is_needed(it.kind));
            let (ousted, blocked): (Vec<Choice>, _) = others.partition(|it| it.spot == choice.spot);
            let ousted = series(ousted.iter().map(|it| self.a(it.kind)), "or");
            harms.extend((!ousted.is_empty()).then(|| format!("take that square from {ousted}")));
            harms.extend(
                self.men_on(blocked)
                    .iter()
                    .map(|men| format!("block {men}")),
            );
            harms.extend(is_needed(choice.kind).then(|| format!("not light {square} itself")));
            (choice, harms.join(", and "))
        };
        text + &self.sentences(choices.into_iter().map(reason).collect())
    }

    /// Why the last man will not do on `choice`, from where he reaches every dark target.
    pub(super) fn fault_of_the_last(&self, choice: Choice) -> Option<Reason> {
        let dark = self.dark_after(choice);
        let target = dark.iter().next()?;
        if !(dark & self.dark).is_empty() {
            return Some((choice, "be switched off".to_owned()));
        }
        let harms = self.harm_to_lamps(choice, target).join(", and ");
        Some((
            choice,
            format!("{harms}, and so leave {} dark", self.board.squares[target]),
        ))
    }

    /// For each place where a man of `kind` leaves the others too much, a few targets that show it.
    pub(super) fn leftovers(&self, kind: usize) -> Vec<Reason> {
        let is_too_much = |targets| self.share(kind, targets) > 0;
        let fails = |it: &&Lamp<WORDS>| {
            it.choice.kind == kind && is_too_much(self.dark.without(&it.lights))
        };
        let mut failing = Vec::from_iter(self.candidates.iter().filter(fails));
        let mut reasons = Vec::new();
        while let Some(first) = failing.first() {
            let mut left = self.dark.without(&first.lights);
            // Those that he leaves from most squares are kept, so that one sentence serves many.
            let lighters = |target| {
                failing
                    .iter()
                    .filter(|it| it.lights.contains(target))
                    .count()
            };
            let mut targets = Vec::from_iter(left.iter());
            targets.sort_by_cached_key(|&target| Reverse(lighters(target)));
            for target in targets {
                left.remove(target);
                if !is_too_much(left) {
                    left.insert(target);
                }
            }
            let leaves = self.leaving(kind, left);
            for it in failing.extract_if(.., |it| (it.lights & left).is_empty()) {
                let reaches = self.board.lines(it.choice).reach(self.occupied) & left;
                let off = if reaches.is_empty() {
                    ""
                } else {
                    "be switched off, and so "
                };
                reasons.push((it.choice, format!("{off}{leaves}")));
            }
        }
        reasons
    }

    fn leaving(&self, kind: usize, targets: BitSet<WORDS>) -> String {
        let list = series(self.squares(targets), "and");
        match targets.len() {
            1 => format!("leave {list} dark, which no other man can light"),
            _ => format!(
                "leave {list} dark, of which {}",
                self.at_best(kind, targets)
            ),
        }
    }

    /// What `choice` does to each man on the board who may light `target`.
    fn harm_to_lamps(&self, choice: Choice, target: usize) -> Vec<String> {
        let attacked = self.board.lines(choice).reach(self.occupied);
        let harms = self.lamps_on(target).map(|lamp| {
            let in_the_way = self.board.lines(lamp).before(target, self.occupied);
            let harm = match self.board.is_black(lamp) && attacked.contains(lamp.spot) {
                _ if in_the_way.contains(choice.spot) => "block",
                true => "switch off",
                false => "fail to shield",
            };
            format!("{harm} {}", self.standing(lamp))
        });
        harms.collect()
    }
}
