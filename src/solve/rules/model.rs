//! A puzzle's rules as tables of bit boards.

use super::lines::{Limit, Partition};
use super::rays::{Census, HIGHEST_COUNT, Ray, Subjects, Watch};
use super::state::State;
use super::{Bits, Kinds};
use crate::chess::{Geometry, Man, Movement, Piece, Range, Ride, Size, Square, Symmetry};
use crate::puzzle::rules::{Amount, Lines, Men, Quantifier, Relation, Subject, Things};
use crate::puzzle::{Blocking, Puzzle, Rule};

pub(super) struct Model<B> {
    pub(super) size: Size,
    /// Each kind of man, drawn or not, with how many there are of him in all.
    pub(super) men: Vec<Man>,
    pub(super) numbers: Vec<usize>,
    pub(super) kinds: Kinds,
    /// The state in which not even the `drawn` men are placed.
    pub(super) start: State<B>,
    pub(super) drawn: B,
    conflicts: Vec<B>,
    pub(super) limits: Vec<Limit<B>>,
    pub(super) partitions: Vec<Partition<B>>,
    /// Kinds that conflict with their like, and have no partition.
    pub(super) packed: Kinds,
    pub(super) watches: Vec<Watch<B>>,
    pub(super) censuses: Vec<Census<B>>,
    /// Lines that only one of two kinds can use.
    pub(super) contests: Vec<([usize; 2], B)>,
    /// Each but the identity, as the image of each square.
    pub(super) symmetries: Vec<Vec<usize>>,
}

impl<B: Bits> Model<B> {
    /// `None` if the puzzle has too many kinds of men, or a rule that shifts cannot test.
    pub(super) fn new(puzzle: &Puzzle) -> Option<Self> {
        let (size, men) = (puzzle.size(), puzzle.army().men_in_use().to_vec());
        let drawn = |man| {
            puzzle
                .drawn()
                .iter()
                .filter(move |drawn| drawn.1 == man)
                .map(|drawn| drawn.0)
        };
        let listed = |man| {
            puzzle
                .army()
                .men()
                .iter()
                .filter(|&&other| other == man)
                .count()
        };
        let (mut may, free) = (
            [B::NONE; Kinds::WIDTH],
            B::of_squares(size, puzzle.free_squares()),
        );
        for (kind, &man) in men.iter().enumerate() {
            let free = if listed(man) > 0 { free } else { B::NONE };
            *may.get_mut(kind)? = free | B::of_squares(size, drawn(man));
        }
        let images = |&turn: &Symmetry| {
            size.squares()
                .map(|at| size.index(turn.apply(at, size)))
                .collect()
        };
        let mut model = Self {
            size,
            numbers: men
                .iter()
                .map(|&man| listed(man) + drawn(man).count())
                .collect(),
            kinds: Kinds::of(0..men.len()),
            start: State {
                may,
                placed: B::NONE,
            },
            drawn: B::of_squares(size, puzzle.drawn().iter().map(|drawn| drawn.0)),
            conflicts: vec![B::NONE; men.len().pow(2) * size.area()],
            limits: Vec::new(),
            partitions: Vec::new(),
            packed: 0,
            watches: Vec::new(),
            censuses: Vec::new(),
            contests: Vec::new(),
            symmetries: puzzle.symmetries()[1..].iter().map(images).collect(),
            men,
        };
        for (one, other) in model.pairs().filter(|(one, other)| one < other) {
            (0..size.area()).for_each(|square| model.add_conflict([one, square], [other, square]));
        }
        for &rule in puzzle.essence() {
            model.add(puzzle, rule)?;
        }
        model.choose_bounds(puzzle);
        Some(model)
    }

    /// Where no man of the `other` kind can be, once one of `kind` is on `square`.
    #[inline(always)]
    pub(super) fn conflicts(&self, kind: usize, square: usize, other: usize) -> B {
        self.conflicts[self.slot(kind, square, other)]
    }

    #[inline(always)]
    fn slot(&self, kind: usize, square: usize, other: usize) -> usize {
        (square * self.men.len() + kind) * self.men.len() + other
    }

    #[inline(always)]
    pub(super) fn number(&self, kinds: Kinds) -> usize {
        kinds.members().map(|kind| self.numbers[kind]).sum()
    }

    /// The ticks that it takes to examine a state.
    pub(super) fn cost(&self) -> usize {
        let watches = (self.watches.iter()).chain(self.censuses.iter().flat_map(|it| &it.watches));
        let rays: usize = watches.map(|watch| watch.rays.len()).sum();
        let lines = (self.partitions.iter().map(|it| it.lines.len()))
            .chain(self.limits.iter().map(Limit::cost));
        let lines =
            lines.sum::<usize>() + self.contests.len() + self.packed.len() * self.size.area() / 2;
        (6 + 3 * rays + lines / 5) * B::WIDTH / 64
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<B> {
        let kinds = self.kinds;
        kinds
            .members()
            .flat_map(move |one| kinds.members().map(move |other| (one, other)))
    }

    /// Those of `men`, as a man of the kind `subject` sees them.
    fn meant(&self, men: Men, subject: Option<usize>) -> Kinds {
        let subject = subject.map(|kind| self.men[kind]);
        Kinds::of(
            self.kinds
                .members()
                .filter(|&kind| men.includes(self.men[kind], subject)),
        )
    }

    fn sets(&self, lines: impl IntoIterator<Item: IntoIterator<Item = Square>>) -> Vec<B> {
        lines
            .into_iter()
            .map(|line| B::of_squares(self.size, line))
            .collect()
    }

    fn add_conflict(&mut self, one: [usize; 2], other: [usize; 2]) {
        for ([kind, square], [rival, there]) in [(one, other), (other, one)] {
            let slot = self.slot(kind, square, rival);
            self.conflicts[slot] |= B::bit(there);
        }
    }

    fn add(&mut self, puzzle: &Puzzle, rule: Rule) -> Option<()> {
        let Things::Men(objects) = rule.object else {
            return None;
        };
        match rule.subject {
            Subject::Lines(lines) => {
                self.add_limit(puzzle, lines, rule.amount_for_each()?, objects)
            }
            Subject::Things(Things::Men(men)) => {
                let subjects = self.meant(men, None).members();
                let subjects =
                    Vec::from_iter(subjects.map(|kind| (kind, self.meant(objects, Some(kind)))));
                self.add_partitions(puzzle, rule, &subjects);
                if !(rule.forbids_pairs() && self.add_conflicts(puzzle, rule, &subjects)) {
                    let watch = |&(kind, objects): &(usize, Kinds)| {
                        let rays =
                            self.rays(puzzle, rule.relation, Some(self.men[kind]), objects)?;
                        Some((Subjects::Men(Kinds::bit(kind)), rays))
                    };
                    self.add_watches(rule, subjects.iter().map(watch).collect::<Option<_>>()?)?;
                }
            }
            Subject::Things(Things::Squares(squares)) => {
                let sort = if squares.empty {
                    Subjects::EmptySquares
                } else {
                    Subjects::Squares
                };
                let rays = self.rays(puzzle, rule.relation, None, self.meant(objects, None))?;
                self.add_watches(
                    rule,
                    vec![(sort(B::of_squares(self.size, squares.of(puzzle))), rays)],
                )?;
            }
        }
        Some(())
    }

    fn add_limit(&mut self, puzzle: &Puzzle, lines: Lines, amount: Amount, men: Men) {
        let (kinds, sets) = (self.meant(men, None), self.sets(lines.of(puzzle)));
        let steps: &[_] = match lines {
            Lines::Diagonals => &[(1, 1), (1, -1)],
            Lines::Straight => &[(1, 0), (0, 1)],
            Lines::Ranks | Lines::Files | Lines::Regions => &[],
        };
        let across = steps
            .iter()
            .map(|&step| self.sets(Geometry::flat(self.size).lines(step)));
        let families = Vec::from_iter(across.chain(steps.is_empty().then(|| sets.clone())));
        let room = amount.most().min(B::WIDTH);
        self.partitions
            .extend(families.into_iter().map(|lines| Partition {
                kinds,
                lines,
                room,
                blockers: 0,
            }));
        if amount.most() == 0 {
            let all = sets.into_iter().fold(B::NONE, B::bitor);
            return self.start.close(kinds, all);
        }
        self.limits.push(Limit::new(kinds, amount, sets));
    }

    /// Riders who may meet only a few of each other leave room for only a few on each line.
    fn add_partitions(&mut self, puzzle: &Puzzle, rule: Rule, subjects: &[(usize, Kinds)]) {
        let most = rule.amount_for_each().map_or(usize::MAX, Amount::most);
        let can_block = puzzle.blocking() == Blocking::ByMen;
        let is_attack = matches!(rule.relation, Relation::Attacks | Relation::AttackedBy);
        if !is_attack || most > if can_block { 1 } else { B::WIDTH } {
            return;
        }
        let movement = |kind: usize| puzzle.army().movement(self.men[kind]);
        for &(kind, objects) in subjects {
            let is_line = |ride: &&Ride| ride.range == Range::Unlimited && ride.step > (0, 0);
            for &ride in movement(kind).rides().iter().filter(is_line) {
                let alike = subjects
                    .iter()
                    .filter(|it| it.1 == objects && movement(it.0).has_ride(ride));
                let kinds = Kinds::of(alike.map(|it| it.0)) & objects;
                let harmless = if most == 0 && rule.relation == Relation::Attacks {
                    objects
                } else {
                    kinds
                };
                let blockers = if can_block { self.kinds & !harmless } else { 0 };
                let lines = self.sets(puzzle.geometry().lines(ride.step));
                self.partitions.push(Partition {
                    kinds,
                    lines,
                    room: most + 1,
                    blockers,
                });
            }
        }
    }

    /// Files a rule as pairs that conflict, unless a man between them could part them.
    fn add_conflicts(&mut self, puzzle: &Puzzle, rule: Rule, subjects: &[(usize, Kinds)]) -> bool {
        let movement = |man: Man| match rule.relation {
            Relation::Touches => Movement::of(Piece::King.white()),
            _ => puzzle.army().movement(man),
        };
        // Whoever comes between is attacked himself, or else attacks the same men in the same way.
        let is_unblockable = |&(kind, objects): &(usize, Kinds)| {
            let mut rides = movement(self.men[kind])
                .rides()
                .iter()
                .filter(|ride| !ride.is_leap());
            rides.all(|&ride| {
                let relays = subjects
                    .iter()
                    .filter(|it| it.1 == objects && movement(self.men[it.0]).has_ride(ride));
                Kinds::of(relays.map(|it| it.0)) | objects == self.kinds
            })
        };
        let is_pairwise =
            puzzle.blocking() == Blocking::ByWallsOnly || subjects.iter().all(is_unblockable);
        if !(is_pairwise && matches!(rule.relation, Relation::Attacks | Relation::Touches)) {
            return false;
        }
        let flat = Geometry::flat(self.size);
        let geometry = if rule.relation == Relation::Touches {
            &flat
        } else {
            puzzle.geometry()
        };
        for &(kind, objects) in subjects {
            for from in self.size.squares() {
                for to in geometry.attacks(movement(self.men[kind]), from, |_| false) {
                    let [from, to] = [from, to].map(|square| self.size.index(square));
                    objects
                        .members()
                        .for_each(|object| self.add_conflict([kind, from], [object, to]));
                }
            }
        }
        true
    }

    /// The rays along which a `subject` finds his `objects`, if no two can find the same man.
    fn rays(
        &self,
        puzzle: &Puzzle,
        relation: Relation,
        subject: Option<Man>,
        objects: Kinds,
    ) -> Option<Vec<Ray<B>>> {
        let (size, geometry) = (self.size, puzzle.geometry());
        let movement = |man| puzzle.army().movement(man);
        let lookers = match relation {
            Relation::Holds => {
                let stays = Vec::from_iter(size.squares().map(|square| [square; 2]));
                return Some(vec![Ray::new(size, &stays, 1, objects)]);
            }
            Relation::Attacks => vec![(movement(subject?).clone(), objects)],
            Relation::AttackedBy => {
                let backwards = |kind| {
                    (
                        movement(self.men[kind]).turned(Symmetry::HalfTurn),
                        Kinds::bit(kind),
                    )
                };
                objects.members().map(backwards).collect()
            }
            Relation::Touches | Relation::LitBy => return None,
        };
        let mut rays: Vec<Ray<B>> = Vec::new();
        for (movement, objects) in lookers {
            geometry.meets_each_square_once(&movement).then_some(())?;
            for &ride in movement.rides() {
                let moves = |skipped| {
                    let from = size.squares().filter(|&from| !geometry.is_wall(from));
                    let moves = from
                        .filter_map(|from| Some([from, geometry.ray(from, ride).nth(skipped)?]));
                    Some(Vec::from_iter(moves)).filter(|moves| !moves.is_empty())
                };
                let leaps = Vec::from_iter((0..).map_while(moves));
                let is_blockable = leaps.len() > 1 && puzzle.blocking() == Blocking::ByMen;
                let (leaps, repeats) = match ride.range {
                    Range::Unlimited if is_blockable => (&leaps[..1], leaps.len()),
                    Range::UpTo(_) if is_blockable => return None,
                    _ => (&leaps[..], 1),
                };
                for ray in leaps
                    .iter()
                    .map(|moves| Ray::new(size, moves, repeats, objects))
                {
                    match rays.iter_mut().find(|known| known.ways == ray.ways) {
                        Some(known) => known.objects |= objects,
                        None => rays.push(ray),
                    }
                }
            }
        }
        Some(rays)
    }

    fn add_watches(&mut self, rule: Rule, lookers: Vec<(Subjects<B>, Vec<Ray<B>>)>) -> Option<()> {
        let amount = rule.amount_for_each().unwrap_or(rule.amount);
        (Watch::<B>::highest_count(amount) <= HIGHEST_COUNT).then_some(())?;
        let watches = match (rule.amount_for_each(), rule.quantifier) {
            (None, Quantifier::Number(passing)) => {
                self.censuses.push(Census {
                    watches: Vec::new(),
                    passing,
                });
                &mut self.censuses.last_mut()?.watches
            }
            _ => &mut self.watches,
        };
        for (subjects, rays) in lookers {
            let mut alike = watches
                .iter_mut()
                .filter(|it| it.amount == amount && it.rays == rays);
            let is_merged = alike.any(|watch| {
                match (&mut watch.subjects, subjects) {
                    (Subjects::Men(known), Subjects::Men(more)) => *known |= more,
                    (Subjects::Squares(known), Subjects::Squares(more)) => *known |= more,
                    _ => return false,
                }
                true
            });
            if !is_merged {
                watches.push(Watch::new(self.size, subjects, rays, amount));
            }
        }
        Some(())
    }

    /// Keeps the partitions with the least room, and finds the packed kinds and the contested lines.
    fn choose_bounds(&mut self, puzzle: &Puzzle) {
        let mut all = std::mem::take(&mut self.partitions);
        all.retain(|it| it.kinds.any() && it.lines.iter().any(|line| line.len() > it.room));
        all.sort_by_key(|it| {
            it.lines
                .iter()
                .map(|line| line.len().min(it.room))
                .sum::<usize>()
        });
        for partition in all {
            let rivals = self
                .partitions
                .iter()
                .filter(|it| it.kinds == partition.kinds);
            if rivals.count() < 2 && !self.partitions.contains(&partition) {
                self.partitions.push(partition);
            }
        }
        let bounded = self.partitions.iter().fold(0, |kinds, it| kinds | it.kinds);
        let is_packed =
            |&kind: &usize| (0..self.size.area()).any(|at| self.conflicts(kind, at, kind).any());
        self.packed = Kinds::of((self.kinds & !bounded).members().filter(is_packed));
        for (one, other) in self.pairs().filter(|(one, other)| one < other) {
            let rides = puzzle.army().movement(self.men[one]).rides().iter();
            let steps = rides.filter(|ride| !ride.is_leap() && ride.step > (0, 0));
            for line in self.sets(steps.flat_map(|ride| puzzle.geometry().lines(ride.step))) {
                if line.len() > 1
                    && line
                        .members()
                        .all(|at| self.conflicts(one, at, other) & line == line)
                {
                    self.contests.push(([one, other], line));
                }
            }
        }
    }
}
