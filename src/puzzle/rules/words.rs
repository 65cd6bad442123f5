//! Rules and their breaches in words.

use super::{
    Among, Amount, Breach, Men, Position, Quantifier, Relation, Rule, Side, Squares, Subject,
    Things,
};
use crate::chess::{Colour, Man, Roster, Square};
use crate::diagnostic::series;
use crate::puzzle::{Colours, Open, Puzzle};

/// The form that agrees with `number`. `no` takes the singular.
fn pick(number: usize, singular: &str, plural: &str) -> String {
    String::from(if number > 1 { plural } else { singular })
}

impl Rule {
    /// `each knight attacks exactly 2 knights`.
    pub(crate) fn sentence(self, roster: &Roster) -> String {
        let (quantifier, number) = match self.quantifier {
            Quantifier::Each if self.subject.is_named() => (String::new(), 1),
            Quantifier::Each => ("each ".to_owned(), 1),
            Quantifier::Number(amount) => (amount.words() + " ", amount.number()),
        };
        let subject = self.subject.noun(roster, number);
        format!("{quantifier}{subject} {}", self.predicate(roster, number))
    }

    /// `attacks exactly 2 knights`.
    fn predicate(self, roster: &Roster, number: usize) -> String {
        let object = self.object.noun(roster, self.amount.number());
        let amount = match self.amount {
            Amount::SOME if object.starts_with(['a', 'e']) => "an".to_owned(),
            Amount::SOME => "a".to_owned(),
            amount => amount.words(),
        };
        format!("{} {amount} {object}", self.relation.verb(number))
    }

    /// As a reader is told it: in the usual phrase if it has one, and else as its sentence.
    pub(crate) fn plainly(self, puzzle: &Puzzle) -> String {
        String::from(match self {
            Self::PEACE => "no man attacks another",
            Self::APART => "no two men touch",
            _ if self == Self::guarded(Among::All) => "every square is occupied or attacked",
            _ if self == Self::guarded(Among::Targets) => "every target is occupied or attacked",
            _ if puzzle.light_givers().map(Self::lit_by) == Some(self) => "every target is lit",
            _ => return puzzle.sentence(self),
        })
    }
}

impl Puzzle {
    /// `rule` as its author would write it: on a regions board the men are stars.
    pub(crate) fn sentence(&self, rule: Rule) -> String {
        let sentence = rule.sentence(self.roster());
        match self.has_regions() {
            true => sentence.replace(" man", " star").replace(" men", " stars"),
            false => sentence,
        }
    }

    /// All its rules in one clause: `no man attacks another and every square is occupied or attacked`.
    pub(crate) fn conditions(&self) -> String {
        let mut clauses = Vec::from_iter(self.kind().rules(self).iter().map(|it| it.plainly(self)));
        if self.has_regions() {
            let men = pick(self.stars(), "one", &self.stars().to_string());
            let lines = format!("each rank, file and region has {men}, no two touching");
            clauses = vec![lines];
        }
        let numbers = "each numbered square is attacked by that many men";
        clauses.extend(self.has_numbers().then(|| numbers.to_owned()));
        clauses.extend(self.stated_rules().iter().map(|rule| rule.plainly(self)));
        match clauses.is_empty() {
            true => "each has a square of its own".to_owned(),
            false => series(clauses, "and"),
        }
    }

    /// `2 queens`, or `2 white queens` where black men are placed too.
    pub(crate) fn counted(&self, number: usize, man: Man) -> String {
        let counted = self.roster().counted(number, man.piece);
        match self.places_black_men() || man.colour == Colour::Black {
            true => counted.replacen(' ', &format!(" {} ", man.colour), 1),
            false => counted,
        }
    }

    /// So many of the `open` man: `9 queens of each colour`.
    pub(crate) fn counted_open(&self, number: usize, open: Open) -> String {
        let piece = open.piece;
        match open.colours {
            Colours::Only(colour) => self.counted(number, Man { piece, colour }),
            Colours::Each => self.roster().counted(number, piece) + " of each colour",
        }
    }

    /// `the knight on b3`, with his colour where that matters, or else the square's name.
    pub(crate) fn man_or_square(&self, position: &Position<'_>, square: Square) -> String {
        match position.man_on(square) {
            Some(man) if self.kind().has_colours() => {
                let noun = self.roster().noun(man.piece);
                format!("the {} {noun} on {square}", man.colour)
            }
            Some(man) => format!("the {} on {square}", self.roster().noun(man.piece)),
            None => square.to_string(),
        }
    }
}

impl Breach {
    pub(crate) fn describe(&self, puzzle: &Puzzle, position: &Position<'_>) -> String {
        let (rule, found, roster) = (self.rule, self.found, puzzle.roster());
        let man = |square| puzzle.man_or_square(position, square);
        let digits = match found {
            0 => "no".to_owned(),
            _ => found.to_string(),
        };
        let verdict = match self.is_excess() {
            true => "which is too many",
            false => "which is too few",
        };
        let Some(subject) = &self.subject else {
            let (subjects, predicate) = (
                rule.subject.noun(roster, found),
                rule.predicate(roster, found),
            );
            return format!("{digits} {subjects} {predicate}, {verdict}");
        };
        if let Some([attacker, victim]) = self.attack() {
            return format!("{} attacks {}", man(attacker), man(victim));
        }
        let objects = format!("{digits} {}", rule.object.noun(roster, found));
        let men = Men::ALL.noun(roster, 2);
        let (at, verb) = (subject[0], rule.relation.verb(1));
        match (rule.subject, rule.relation, &self.counted[..]) {
            (_, Relation::Touches, [other]) if rule.forbids_pairs() => {
                format!("the {men} on {at} and {other} touch")
            }
            (_, Relation::LitBy, []) => format!("the target {at} stays dark"),
            (Subject::Things(Things::Squares(Squares { empty: true, .. })), ..)
                if self.unreached().is_some() =>
            {
                format!("{at} is neither occupied nor attacked")
            }
            (Subject::Lines(lines), _, [one, other]) if self.wanted.most() == 1 => {
                format!("the {men} on {one} and {other} share a {}", lines.noun())
            }
            (Subject::Lines(lines), ..) => {
                format!("{} has {objects}, {verdict}", lines.name(subject, puzzle))
            }
            (Subject::Things(Things::Men(_)), ..) => {
                format!("{} {verb} {objects}, {verdict}", man(at))
            }
            (Subject::Things(Things::Squares(_)), ..) => {
                format!("{at} {verb} {objects}, {verdict}")
            }
        }
    }
}

impl Amount {
    fn number(self) -> usize {
        let (Self::Exactly(number) | Self::AtLeast(number) | Self::AtMost(number)) = self;
        number as usize
    }

    fn words(self) -> String {
        match self {
            Self::NONE => "no".to_owned(),
            Self::Exactly(number) => format!("exactly {number}"),
            Self::AtLeast(number) => format!("at least {number}"),
            Self::AtMost(number) => format!("at most {number}"),
        }
    }
}

impl Relation {
    fn verb(self, subject: usize) -> String {
        match self {
            Self::Attacks => pick(subject, "attacks", "attack"),
            Self::AttackedBy => pick(subject, "is attacked by", "are attacked by"),
            Self::Holds => pick(subject, "holds", "hold"),
            Self::Touches => pick(subject, "touches", "touch"),
            Self::LitBy => pick(subject, "is lit by", "are lit by"),
        }
    }
}

impl Subject {
    fn is_named(self) -> bool {
        matches!(self, Self::Things(Things::Squares(squares)) if matches!(squares.among, Among::Only(_)))
    }

    fn noun(self, roster: &Roster, number: usize) -> String {
        match self {
            Self::Things(things) => things.noun(roster, number),
            Self::Lines(lines) => lines.noun().to_owned() + &pick(number, "", "s"),
        }
    }
}

impl Things {
    fn noun(self, roster: &Roster, number: usize) -> String {
        match self {
            Self::Men(men) => men.noun(roster, number),
            Self::Squares(squares) => squares.noun(number),
        }
    }
}

impl Men {
    pub(super) fn noun(self, roster: &Roster, number: usize) -> String {
        let noun = match self.piece {
            Some(piece) => pick(number, &roster.noun(piece), &roster.plural(piece)),
            None if roster.has_stars => pick(number, "star", "stars"),
            None => pick(number, "man", "men"),
        };
        match (self.side, self.piece) {
            (None, _) => noun,
            (Some(Side::Of(colour)), _) => format!("{colour} {noun}"),
            (Some(Side::Enemy), None) => pick(number, "enemy", "enemies"),
            (Some(Side::Friend), None) => pick(number, "friend", "friends"),
            (Some(Side::Enemy), Some(_)) => format!("enemy {noun}"),
            (Some(Side::Friend), Some(_)) => format!("friendly {noun}"),
        }
    }
}

impl Squares {
    fn noun(self, number: usize) -> String {
        let noun = match self.among {
            Among::All => pick(number, "square", "squares"),
            Among::Targets => pick(number, "target", "targets"),
            Among::Only(square) => square.to_string(),
        };
        let zone = self.zone.map_or(String::new(), |zone| format!("{zone} "));
        format!("{}{zone}{noun}", if self.empty { "empty " } else { "" })
    }
}
