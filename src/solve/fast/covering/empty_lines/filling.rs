//! Places the queens off the empty lines, so that every other line has one and every crossing is lit.

use super::crossings::{Crossings, DIAGONALS, diagonals};
use super::{EmptyLines, len};
use crate::chess::Square;
use crate::solve::common::{Bits, bits};
use crate::solve::{Meter, Stop};

/// Of crossings, or of the *sites* where a queen may stand.
type Set = u128;

const RANK: usize = 0;
const FILE: usize = 1;

/// The rank, the file and the two diagonals of `square`.
fn lines(square: Square) -> [usize; 4] {
    let [falling, rising] = diagonals(square);
    [square.rank.into(), square.file.into(), falling, rising]
}

pub(super) struct Filling {
    /// Each with its sites on the same rank, those on the same file, and those that it attacks, if that is forbidden.
    sites: Vec<(Square, [Set; 3])>,
    /// For each site, the crossings that it lights, and the reverse.
    lit: Vec<Set>,
    lighters: Vec<Set>,
    matched: Set,
    root: Node,
}

#[derive(Clone, Copy)]
struct Node {
    placed: Set,
    open: Set,
    dark: Set,
    left: usize,
    /// For ranks and for files: the sites on those that lack a queen, and how many queens can be spared for others.
    vacant: [Set; 2],
    spare: [usize; 2],
}

impl Filling {
    #[inline(always)]
    pub(super) fn new(board: &EmptyLines, empty: &Crossings) -> Self {
        let (width, height) = (board.size.width(), board.size.height());
        let grid = |files, ranks| {
            let (mut squares, mut by_line) =
                (Vec::with_capacity(Set::BITS as usize), [[0; DIAGONALS]; 4]);
            for file in bits::of_word(files & bits::below(width, 0)) {
                for rank in bits::of_word(ranks & bits::below(height, 0)) {
                    let square = Square::new(file as u8, rank as u8);
                    (by_line.iter_mut().zip(lines(square)))
                        .for_each(|(sets, line)| sets[line] |= 1 << squares.len());
                    squares.push(square);
                }
            }
            (squares, by_line)
        };
        let ((crossings, crossings_on), (sites, sites_on)) = (
            grid(empty.files, empty.ranks),
            grid(!empty.files, !empty.ranks),
        );
        let attacked = |on: &[[Set; DIAGONALS]; 4], at| {
            (on.iter().zip(lines(at))).fold(0, |all, (sets, line)| all | sets[line])
        };
        let site = |&at: &Square| {
            let rivals = if board.is_independent {
                attacked(&sites_on, at)
            } else {
                0
            };
            (
                at,
                [
                    sites_on[RANK][usize::from(at.rank)],
                    sites_on[FILE][usize::from(at.file)],
                    rivals,
                ],
            )
        };
        let all = |members: usize| !(Set::MAX << members);
        Self {
            lit: sites
                .iter()
                .map(|&at| attacked(&crossings_on, at))
                .collect(),
            lighters: crossings
                .iter()
                .map(|&at| attacked(&sites_on, at))
                .collect(),
            matched: crossings
                .iter()
                .rev()
                .fold(0, |set, &at| set << 1 | Set::from(empty.is_matched(at))),
            root: Node {
                placed: 0,
                open: all(sites.len()),
                dark: all(crossings.len()),
                left: board.queens,
                vacant: [all(sites.len()); 2],
                spare: [
                    board.queens + len(empty.ranks) - height,
                    board.queens + len(empty.files) - width,
                ],
            },
            sites: sites.iter().map(site).collect(),
        }
    }

    /// Gives each solution to `give`. A branch is banned once it has been tried, so each comes once.
    #[inline(always)]
    pub(super) fn search(
        &self,
        meter: &mut Meter<'_>,
        give: &mut dyn FnMut(&[Square]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        meter.tick(self.sites.len())?;
        let mut nodes = vec![self.root];
        while let Some(mut node) = nodes.pop() {
            meter.tick(4 + node.open.count_ones() as usize / 2)?;
            if node.left == 0 && node.dark == 0 {
                let squares = Bits::members(node.placed).map(|site| self.sites[site].0);
                give(&Vec::from_iter(squares))?;
            } else if node.left > 0
                && self.narrow(&mut node, self.matched)
                && self.narrow(&mut node, Set::MAX)
            {
                let mut branches = node.open;
                for crossing in Bits::members(node.dark) {
                    branches = std::cmp::min_by_key(
                        branches,
                        self.lighters[crossing] & node.open,
                        |set| set.count_ones(),
                    );
                }
                for site in Bits::members(branches) {
                    node.open ^= 1 << site;
                    nodes.push(self.after(node, site));
                }
            }
        }
        Ok(())
    }

    /// Says whether the best site of each file, and the best of all for each spare queen, gain as many of the `counted`
    /// crossings as are dark. Closes the sites that fall short of their file's best by more than the surplus.
    #[inline(always)]
    fn narrow(&self, node: &mut Node, counted: Set) -> bool {
        let (dark, mut shortfalls) = (node.dark & counted, [0u8; Set::BITS as usize]);
        let (mut rest, mut total, mut best_of_all) = (node.open | node.vacant[FILE], 0, 0);
        while rest != 0 {
            let (file, mut best) = (self.sites[rest.trailing_zeros() as usize].1[FILE], 0);
            for site in Bits::members(file & node.open) {
                shortfalls[site] = (self.lit[site] & dark).count_ones() as u8;
                best = best.max(shortfalls[site]);
            }
            Bits::members(file & node.open)
                .for_each(|site| shortfalls[site] = best - shortfalls[site]);
            if file & node.vacant[FILE] != 0 {
                if file & node.open == 0 {
                    return false;
                }
                total += usize::from(best);
            }
            (rest, best_of_all) = (rest & !file, best_of_all.max(usize::from(best)));
        }
        let Some(surplus) =
            (total + node.spare[FILE] * best_of_all).checked_sub(dark.count_ones() as usize)
        else {
            return false;
        };
        for site in Bits::members(node.open) {
            node.open ^= Set::from(usize::from(shortfalls[site]) > surplus) << site;
        }
        true
    }

    #[inline(always)]
    fn after(&self, mut node: Node, site: usize) -> Node {
        let [rank, file, rivals] = self.sites[site].1;
        for (along, line) in [(RANK, rank), (FILE, file)] {
            node.spare[along] -= usize::from(node.vacant[along] & line == 0);
            node.vacant[along] &= !line;
            node.open &= if node.spare[along] == 0 {
                node.vacant[along]
            } else {
                Set::MAX
            };
        }
        Node {
            placed: node.placed | 1 << site,
            open: node.open & !rivals,
            dark: node.dark & !self.lit[site],
            left: node.left - 1,
            ..node
        }
    }
}
