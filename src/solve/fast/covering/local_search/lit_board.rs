//! A whole placement and its light, kept up to date as any man comes or goes.

use std::mem::{replace, take};

use crate::chess::{Geometry, Grid, Man, Movement, Square};
use crate::solve::fast::covering::problem::Problem;

/// Looking at a square takes about five nanoseconds.
const SQUARES_PER_TICK: usize = 2;

#[derive(Clone, Copy, Default)]
struct Cell {
    man: Option<Man>,
    /// Whether his light is counted in the cells that he attacks.
    is_shining: bool,
    /// By colour, the men that attack it.
    attackers: [i16; 2],
    lights: i16,
    is_target: bool,
    /// What it costs to leave it at fault. Only a target or a free square has a weight.
    weight: u32,
    /// Its place among the faults, if it is one.
    fault_index: u16,
}

/// A *fault* is a dark target, or the square of a man who is attacked though he must be independent.
pub(super) struct LitBoard<'a> {
    problem: &'a Problem<'a>,
    geometry: &'a Geometry,
    cells: Grid<Cell>,
    /// The rides of all the men whose lines count as blocked.
    riders: Movement,
    lights_own_square: bool,
    is_independent: bool,
    faults: Vec<Square>,
    fault_weight: u64,
    /// The men whose attacks are being changed.
    changed: Vec<Square>,
    /// The men who may have been switched on or off.
    unsettled: Vec<Square>,
    /// The squares looked at since [`Self::take_ticks`].
    work: usize,
}

impl<'a> LitBoard<'a> {
    /// One with no men, not even the drawn ones.
    pub(super) fn new(problem: &'a Problem<'a>) -> Self {
        let mut cells = Grid::filled(problem.size(), Cell::default());
        for site in problem.sites() {
            cells[site].weight = 1;
        }
        for (index, &target) in problem.targets.iter().enumerate() {
            (cells[target].is_target, cells[target].fault_index) = (true, index as u16);
        }
        let drawn = problem.drawn.iter().map(|&(_, man)| man);
        let mut men: Vec<_> = drawn
            .chain(problem.kinds().map(|kind| kind.white()))
            .collect();
        men.sort_unstable();
        men.dedup();
        let movements = men.into_iter().map(|man| problem.movement(man));
        let riders = movements.filter(|it| !it.is_leaper());
        Self {
            problem,
            geometry: problem.geometry(),
            cells,
            riders: riders.fold(Movement::default(), |all, movement| all + movement.clone()),
            lights_own_square: problem.lights_own_square(),
            is_independent: problem.is_independent(),
            faults: problem.targets.clone(),
            fault_weight: problem.targets.len() as u64,
            changed: Vec::new(),
            unsettled: Vec::new(),
            work: 0,
        }
    }

    pub(super) fn faults(&self) -> &[Square] {
        &self.faults
    }

    pub(super) fn fault_weight(&self) -> u64 {
        self.fault_weight
    }

    pub(super) fn man(&self, square: Square) -> Option<Man> {
        self.cells[square].man
    }

    pub(super) fn take_ticks(&mut self) -> usize {
        take(&mut self.work) / SQUARES_PER_TICK
    }

    /// Makes a square cost more to leave at fault.
    pub(super) fn add_weight(&mut self, square: Square) {
        self.cells[square].weight += 1;
        self.fault_weight += u64::from(self.is_fault(&self.cells[square]));
    }

    /// The weight of the targets that `man` lights from `from`, and that have just so many `lights`,
    /// and that of the men whom he may not attack and does.
    pub(super) fn weigh(&mut self, man: Man, from: Square, lights: i16) -> (i64, i64) {
        let (mut lit, mut attacked) = (0, 0);
        self.trace(man, from, |board, square| {
            let cell = &board.cells[square];
            lit += i64::from(cell.weight) * i64::from(cell.is_target && cell.lights == lights);
            if board.is_independent && cell.man.is_some() && square != from {
                attacked += i64::from(cell.weight + board.cells[from].weight);
            }
        });
        (lit, attacked)
    }

    /// Calls `visit` with each square that `man` lights from `from`, once for each ride that reaches it.
    #[inline]
    pub(super) fn trace(
        &mut self,
        man: Man,
        from: Square,
        mut visit: impl FnMut(&mut Self, Square),
    ) {
        if self.lights_own_square {
            visit(self, from);
        }
        for &ride in self.problem.movement(man).rides() {
            for square in self.geometry.ray(from, ride) {
                self.work += 1;
                visit(self, square);
                if self.cells[square].man.is_some() {
                    break;
                }
            }
        }
    }

    /// Puts `man` on `square`, or empties it.
    pub(super) fn set(&mut self, square: Square, man: Option<Man>) {
        // The men whose attacks change: he, and the riders that he comes to block or ceases to.
        let mut changed = take(&mut self.changed);
        changed.clear();
        changed.push(square);
        if self.man(square).is_some() != man.is_some() {
            for &ride in self.riders.rides().iter().filter(|ride| !ride.is_leap()) {
                let mut ray = self.geometry.ray(square, ride).inspect(|_| self.work += 1);
                let nearest = ray.find_map(|from| Some((from, self.cells[from].man?)));
                let Some((from, other)) = nearest else {
                    continue;
                };
                let mut rides = self.problem.movement(other).rides().iter();
                if rides.any(|own| own.step == ride.step && !own.is_leap())
                    && !changed.contains(&from)
                {
                    changed.push(from);
                }
            }
        }
        changed.iter().for_each(|&from| self.attack(from, -1));
        self.update(square, |cell| cell.man = man);
        changed.iter().for_each(|&from| self.attack(from, 1));
        self.changed = changed;
        while let Some(from) = self.unsettled.pop() {
            self.settle(from);
        }
    }

    /// Adds or withdraws the attacks of the man on `from`, and his light with them.
    fn attack(&mut self, from: Square, change: i16) {
        let Some(man) = self.man(from) else { return };
        let gives_light = match change {
            1 => self.should_shine(from, man),
            _ => self.cells[from].is_shining,
        };
        self.cells[from].is_shining = gives_light && change == 1;
        self.trace(man, from, |board, square| {
            let cell = &mut board.cells[square];
            cell.attackers[man.colour as usize] += change;
            if cell.man.is_some_and(|other| other.colour != man.colour) {
                board.unsettled.push(square);
            }
            if gives_light {
                board.light(square, change);
            }
        });
    }

    fn should_shine(&self, square: Square, man: Man) -> bool {
        let enemies = self.cells[square].attackers[1 - man.colour as usize];
        enemies == 0 && self.problem.lets_shine(man)
    }

    fn settle(&mut self, from: Square) {
        let Some(man) = self.man(from) else { return };
        let shines = self.should_shine(from, man);
        if replace(&mut self.cells[from].is_shining, shines) != shines {
            let change = if shines { 1 } else { -1 };
            self.trace(man, from, |board, square| board.light(square, change));
        }
    }

    #[inline]
    fn light(&mut self, square: Square, change: i16) {
        self.update(square, |cell| cell.lights += change);
    }

    /// An independent man has no light but his own.
    #[inline]
    fn is_fault(&self, cell: &Cell) -> bool {
        match cell.lights {
            0 => cell.is_target,
            lights => self.is_independent && lights > 1 && cell.man.is_some(),
        }
    }

    /// Changes a cell, and keeps the faults up to date.
    #[inline]
    fn update(&mut self, square: Square, change: impl FnOnce(&mut Cell)) {
        let mut cell = self.cells[square];
        let was_fault = self.is_fault(&cell);
        change(&mut cell);
        match (was_fault, self.is_fault(&cell)) {
            (false, true) => {
                cell.fault_index = self.faults.len() as u16;
                self.fault_weight += u64::from(cell.weight);
                self.faults.push(square);
            }
            (true, false) => {
                self.fault_weight -= u64::from(cell.weight);
                self.faults.swap_remove(cell.fault_index.into());
                if let Some(&moved) = self.faults.get(usize::from(cell.fault_index)) {
                    self.cells[moved].fault_index = cell.fault_index;
                }
            }
            (false, false) | (true, true) => {}
        }
        self.cells[square] = cell;
    }
}
