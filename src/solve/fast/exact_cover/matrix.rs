//! An exact cover problem, laid out so that a few subtractions examine every item at once.
//!
//! A solution is a set of *choices* that uses every required *item* exactly once, and every other
//! item at most once. The state of a search is a row of words in which each required item has a
//! field: one bit for each choice that could still cover it, under a guard bit that stays set
//! until it is covered.
//!
//! ```text
//! state    1 0 1 0 0   1 0 0 0   0 0 0     an item with one choice, one with none, one covered
//! guards   1 0 0 0 0   1 0 0 0   1 0 0
//! ones     0 0 0 0 1   0 0 0 1   0 0 1
//! ```
//!
//! Subtracting `ones` borrows from the guard of exactly the empty fields, and `x & (x - ones)`
//! strikes one choice from every field, so doing both again finds the fields with one choice, and
//! then those with two. An item with 64 choices or more is *wide*: it has whole words to itself,
//! after the packed ones, and is counted on its own.

use std::ops::Range;

use crate::solve::common::{Lists, bits};
use crate::solve::tuning::exact_cover::MOST_TABLE_WORDS;

/// The packed words are a multiple of this, so that loops over them vectorise without a remainder.
const BLOCK: usize = 4;

/// Where a required item lies in a state.
#[derive(Clone, Debug, Default)]
struct Field {
    /// Words that hold nothing but choices. Only a wide item has any.
    leading_words: Range<usize>,
    last_word: usize,
    /// The bits of the last word that stand for choices.
    last_choices: u64,
    /// The guard bit, in the last word.
    guard: u64,
}

#[derive(Debug)]
pub(super) struct Matrix {
    /// The state before any decision.
    pub(super) start: Vec<u64>,
    /// The guard bits of the packed words.
    pub(super) guards: Vec<u64>,
    /// The lowest bit of each field of the packed words.
    ones: Vec<u64>,
    /// Indexed by required item.
    fields: Vec<Field>,
    pub(super) wide_items: Vec<usize>,
    /// For each bit of a state, its choice, or its item if it is a guard.
    owners: Vec<u16>,
    items_of: Lists<usize>,
    choices_of: Lists<usize>,
    bits_of: Lists<usize>,
    /// For each choice, `start` after taking it. Empty on large problems.
    survivors: Vec<u64>,
}

impl Matrix {
    /// Items below `required` must be covered, and the rest of those below `items` may be.
    /// `items_of` lists the items of each choice, at least one of them required.
    pub(super) fn new(required: usize, items: usize, items_of: Lists<usize>) -> Self {
        let choices_of = items_of.transposed(items);
        let mut matrix = Self {
            start: Vec::new(),
            guards: Vec::new(),
            ones: Vec::new(),
            fields: vec![Field::default(); required],
            wide_items: Vec::new(),
            owners: Vec::new(),
            items_of,
            choices_of,
            bits_of: Lists::default(),
            survivors: Vec::new(),
        };
        let first_bits = matrix.lay_out_fields();
        matrix.assign_bits(first_bits);
        matrix.tabulate_survivors();
        matrix
    }

    /// An upper bound on the memory that [`Self::new`] takes.
    pub(super) fn bytes_for(items: usize, choices: usize) -> usize {
        let table_words = choices * (choices / 8 + items + BLOCK);
        8 * table_words.min(MOST_TABLE_WORDS) + 192 * choices + 128 * items
    }

    pub(super) fn words(&self) -> usize {
        self.start.len()
    }

    pub(super) fn choices(&self) -> usize {
        self.items_of.len()
    }

    pub(super) fn required_items(&self) -> usize {
        self.fields.len()
    }

    /// The choice that a bit of a state stands for, or the item if it is a guard.
    #[inline]
    pub(super) fn owner(&self, word: usize, bit: usize) -> usize {
        self.owners[word * 64 + bit].into()
    }

    #[inline]
    pub(super) fn is_open(&self, item: usize, state: &[u64]) -> bool {
        let field = &self.fields[item];
        state[field.last_word] & field.guard != 0
    }

    /// How many choices could still cover `item`.
    #[inline]
    pub(super) fn size(&self, item: usize, state: &[u64]) -> u32 {
        self.field_words(item, state)
            .map(|(_, bits)| bits.count_ones())
            .sum()
    }

    /// The choices that could still cover `item`, in rising order.
    pub(super) fn candidates(&self, item: usize, state: &[u64]) -> impl Iterator<Item = usize> {
        self.field_words(item, state)
            .flat_map(move |(word, bits)| bits::of_word(bits).map(move |bit| self.owner(word, bit)))
    }

    #[inline]
    pub(super) fn first_candidate(&self, item: usize, state: &[u64]) -> Option<usize> {
        let (word, bits) = self.field_words(item, state).find(|&(_, bits)| bits != 0)?;
        Some(self.owner(word, bits.trailing_zeros() as usize))
    }

    #[inline]
    fn field_words(&self, item: usize, state: &[u64]) -> impl Iterator<Item = (usize, u64)> {
        let field = &self.fields[item];
        let last = (field.last_word, state[field.last_word] & field.last_choices);
        field
            .leading_words
            .clone()
            .map(|word| (word, state[word]))
            .chain([last])
    }

    /// Sets in `found` the guards of the open packed items that have at most `MOST` choices, and
    /// says whether there are any.
    #[inline]
    pub(super) fn find_scarce<const MOST: usize>(&self, state: &[u64], found: &mut [u64]) -> bool {
        let blocks = |words| <[u64]>::as_chunks::<BLOCK>(words).0;
        let layout = blocks(&self.guards).iter().zip(blocks(&self.ones));
        let words = found
            .as_chunks_mut::<BLOCK>()
            .0
            .iter_mut()
            .zip(blocks(state));
        let mut any = [0; BLOCK];
        for ((found, state), (guards, ones)) in words.zip(layout) {
            let mut block = *state;
            for i in 0..BLOCK {
                let less_one = |fields: u64| (fields | guards[i]).wrapping_sub(ones[i]);
                let mut rest = block[i];
                for _ in 0..MOST {
                    rest &= less_one(rest);
                }
                block[i] &= guards[i] & !less_one(rest);
                any[i] |= block[i];
            }
            *found = block;
        }
        any.iter().fold(0, |all, word| all | word) != 0
    }

    /// Puts `choice` into the solution: covers its items, and strikes out its rivals.
    #[inline(always)]
    pub(super) fn take(&self, choice: usize, state: &mut [u64]) {
        if self.survivors.is_empty() {
            return self.take_bit_by_bit(choice, state);
        }
        let survivors = &self.survivors[choice * state.len()..][..state.len()];
        let blocks = state.as_chunks_mut::<BLOCK>().0.iter_mut();
        for (block, mask) in blocks.zip(survivors.as_chunks::<BLOCK>().0) {
            let ([a, b, c, d], [e, f, g, h]) = (*block, *mask);
            *block = [a & e, b & f, c & g, d & h];
        }
    }

    /// Rules `choice` out.
    #[inline]
    pub(super) fn strike(&self, choice: usize, state: &mut [u64]) {
        for &bit in &self.bits_of[choice] {
            state[bit / 64] &= !(1 << (bit % 64));
        }
    }

    #[inline(never)]
    pub(super) fn take_bit_by_bit(&self, choice: usize, state: &mut [u64]) {
        for &item in &self.items_of[choice] {
            self.use_up(item, state);
        }
    }

    fn use_up(&self, item: usize, state: &mut [u64]) {
        for &rival in &self.choices_of[item] {
            self.strike(rival, state);
        }
        if let Some(field) = self.fields.get(item) {
            state[field.last_word] &= !field.guard;
        }
    }

    /// Finds room for each required item, and returns the lowest bit of each.
    fn lay_out_fields(&mut self) -> Vec<usize> {
        let mut first_bits = vec![0; self.fields.len()];
        let mut filled: Vec<usize> = Vec::new();
        for (item, first_bit) in first_bits.iter_mut().enumerate() {
            let size = self.choices_of[item].len();
            if size >= 64 {
                self.wide_items.push(item);
                continue;
            }
            let first_fit = filled.iter().position(|used| used + size < 64);
            let word = first_fit.unwrap_or_else(|| {
                filled.push(0);
                filled.len() - 1
            });
            *first_bit = word * 64 + filled[word];
            filled[word] += size + 1;
        }
        let packed = filled.len().next_multiple_of(BLOCK);
        let mut words = packed;
        for &item in &self.wide_items {
            first_bits[item] = words * 64;
            words += self.choices_of[item].len() / 64 + 1;
        }
        self.guards = vec![0; packed];
        self.ones = vec![0; packed];
        self.start = vec![0; words.next_multiple_of(BLOCK)];
        first_bits
    }

    fn assign_bits(&mut self, mut next_bits: Vec<usize>) {
        self.owners = vec![0; self.words() * 64];
        for (item, &first) in next_bits.iter().enumerate() {
            let last = first + self.choices_of[item].len();
            let guard = 1 << (last % 64);
            let one = 1 << (first % 64);
            self.fields[item] = Field {
                leading_words: first / 64..last / 64,
                last_word: last / 64,
                last_choices: guard - one,
                guard,
            };
            self.owners[last] = item as u16;
            self.start[last / 64] |= guard;
            if last / 64 < self.guards.len() {
                self.guards[last / 64] |= guard;
                self.ones[last / 64] |= one;
            }
        }
        for (choice, items) in self.items_of.iter().enumerate() {
            self.bits_of.push(items.iter().filter_map(|&item| {
                let next = next_bits.get_mut(item)?;
                let bit = std::mem::replace(next, *next + 1);
                self.owners[bit] = choice as u16;
                self.start[bit / 64] |= 1 << (bit % 64);
                Some(bit)
            }));
        }
    }

    fn tabulate_survivors(&mut self) {
        let words = self.words();
        if self.choices() * words > MOST_TABLE_WORDS {
            return;
        }
        let mut survivors = self.start.repeat(self.choices());
        let mut left = self.start.clone();
        for (item, users) in self.choices_of.iter().enumerate() {
            left.copy_from_slice(&self.start);
            self.use_up(item, &mut left);
            for &choice in users {
                for (word, mask) in survivors[choice * words..].iter_mut().zip(&left) {
                    *word &= mask;
                }
            }
        }
        self.survivors = survivors;
    }
}
