//! Finds the solutions of a choice order one by one.
//!
//! The walk is depth first, and takes choices in rising order, so the choice order alone fixes the order of
//! the solutions. It turns back when a squad has more men left than runs with a legal choice.

use std::ops::Range;

use super::choice_order::{Choice, ChoiceOrder, SquadChoices};
use crate::puzzle::Placed;
use crate::solve::common::bits;
use crate::solve::tuning::peace::TABLED_CHOICES;
use crate::solve::{Budget, Meter, Reservation, Sink, Stop};

pub(super) struct Walker<'a> {
    order: ChoiceOrder<'a>,
    words: usize,
    /// Each with the words that hold it.
    by_squad: Vec<(SquadChoices, Range<usize>)>,
    /// The rivals of each choice, filled in on first use. A filled row holds the choice itself.
    rivals: Vec<u64>,
    /// The untried legal choices at each depth, end to end.
    legal: Vec<u64>,
    /// The choices made.
    path: Vec<usize>,
    men: Vec<Placed>,
    left: Vec<usize>,
    solutions: u64,
    room: Reservation,
}

impl<'a> Walker<'a> {
    pub(super) fn new(order: ChoiceOrder<'a>, budget: &Budget) -> Result<Self, Stop> {
        let legal = order.every_choice();
        let (words, choices) = (legal.len(), order.choices.len());
        let with_span = |own: SquadChoices| {
            let first = bits::first(&own.choices).unwrap_or(0);
            let last = bits::last_below(&own.choices, choices).unwrap_or(0);
            (own, first / 64..last / 64 + 1)
        };
        let squads = &order.board.squads;
        let tabled = if choices <= TABLED_CHOICES {
            choices
        } else {
            0
        };
        let mut walker = Self {
            words,
            by_squad: order.by_squad(&legal).into_iter().map(with_span).collect(),
            room: budget.reserve(8 * tabled * words)?,
            rivals: vec![0; tabled * words],
            legal,
            path: Vec::new(),
            men: Vec::new(),
            left: squads.iter().map(|squad| squad.men).collect(),
            solutions: 0,
            order,
        };
        if !(0..walker.by_squad.len()).all(|squad| walker.has_room(squad, 0)) {
            walker.legal.fill(0);
        }
        Ok(walker)
    }

    pub(super) fn solutions(&self) -> u64 {
        self.solutions
    }

    /// Walks on for about `ticks`, and gives `sink` the solutions on the way. `None` if it is not at the end.
    pub(super) fn walk(
        &mut self,
        ticks: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<Option<()>, Stop> {
        let army = self.order.board.men();
        let mut spent = 0;
        while spent < ticks {
            let depth = self.path.len();
            let mut cost = 2 + self.words / 4;
            if let Some(number) = bits::first(self.legal_at(depth)) {
                let Choice { squad, men, .. } = self.order.choices[number];
                bits::remove(&mut self.legal[depth * self.words..], number);
                if men == self.left[squad] && self.men.len() + men == army {
                    cost = 1;
                    self.report(number, sink)?;
                } else if men <= self.left[squad] {
                    cost += self.try_move(number)?;
                }
                if self.path.len() == depth {
                    self.pass_over(squad);
                }
            } else if let Some(last) = self.path.pop() {
                self.take_back(last);
            } else {
                return Ok(Some(()));
            }
            spent += cost as u64;
            meter.tick(cost)?;
        }
        Ok(None)
    }

    fn legal_at(&self, depth: usize) -> &[u64] {
        &self.legal[depth * self.words..][..self.words]
    }

    fn report(&mut self, number: usize, sink: &mut Sink<'_>) -> Result<(), Stop> {
        self.solutions += 1;
        let before = self.men.len();
        self.put_men(number);
        sink(&self.men).map(|()| self.men.truncate(before))
    }

    fn put_men(&mut self, number: usize) {
        let piece = self.order.board.squads[self.order.choices[number].squad].piece;
        for square in self.order.squares(number) {
            self.men.push(Placed::new(piece, square));
        }
    }

    /// Makes the move if it may lead to a solution. Returns the ticks spent.
    fn try_move(&mut self, choice: usize) -> Result<usize, Stop> {
        let Choice { squad, men, .. } = self.order.choices[choice];
        let depth = self.path.len() + 1;
        if self.legal.len() == depth * self.words {
            self.legal.resize((depth + 1) * self.words, 0);
            self.room
                .resize(8 * (self.legal.len() + self.rivals.len()))?;
        }
        self.left[squad] -= men;
        let ticks = self.derive(depth, choice);
        if (0..self.by_squad.len()).all(|squad| self.has_room(squad, depth)) {
            self.put_men(choice);
            self.path.push(choice);
        } else {
            self.left[squad] += men;
        }
        Ok(ticks)
    }

    fn take_back(&mut self, choice: usize) {
        let Choice { squad, men, .. } = self.order.choices[choice];
        self.left[squad] += men;
        self.men.truncate(self.men.len() - men);
        self.pass_over(squad);
    }

    /// Ends the present depth if the untried choices of `squad` are too few for its men.
    fn pass_over(&mut self, squad: usize) {
        let depth = self.path.len();
        if !self.has_room(squad, depth) {
            self.legal[depth * self.words..][..self.words].fill(0);
        }
    }

    /// Works out what is legal at `depth`, once `number` is chosen. Returns the ticks spent.
    fn derive(&mut self, depth: usize, number: usize) -> usize {
        let words = self.words;
        let (parent, legal) = self.legal[(depth - 1) * words..][..2 * words].split_at_mut(words);
        let mut ticks = 0;
        if let Some(rivals) = self.rivals.get_mut(number * words..(number + 1) * words) {
            if !bits::contains(rivals, number) {
                bits::insert(rivals, number);
                ticks = (self.order).for_each_rival(number, |rival| bits::insert(rivals, rival));
            }
            for ((word, before), rivals) in legal.iter_mut().zip(parent).zip(rivals) {
                *word = *before & !*rivals;
            }
        } else {
            legal.copy_from_slice(parent);
            ticks = (self.order).for_each_rival(number, |rival| bits::remove(legal, rival));
        }
        let squad = self.order.choices[number].squad;
        if self.left[squad] == 0 {
            let (own, span) = &self.by_squad[squad];
            span.clone()
                .for_each(|index| legal[index] &= !own.choices[index]);
        }
        ticks
    }

    #[inline]
    fn has_room(&self, squad: usize, depth: usize) -> bool {
        let ((own, span), legal) = (&self.by_squad[squad], self.legal_at(depth));
        let open = |index: usize| legal[index] & own.choices[index];
        match self.left[squad] {
            0 => true,
            1 => span.clone().any(|index| open(index) != 0),
            men => {
                let words = span.clone().map(|index| (open(index), own.run_ends[index]));
                bits::runs(words) * own.heaviest >= men
            }
        }
    }
}
