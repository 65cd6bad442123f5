//! Turns a conflict into a clause that prevents it.
//!
//! The causes of the conflict that date from the last decision are replaced by their own causes, the
//! latest first, until only one is left (the first unique implication point). Causes that follow from the
//! others are then dropped. The clause says that those which remain are not all true.

use super::Literal;
use super::activity::Activity;
use super::propagation::{Conflict, Propagator};
use super::trail::Reason;

/// Chains of reasons longer than this are rare, and are not followed, which bounds the stack.
const LONGEST_CHAIN: usize = 32;

/// What is known of a variable while one conflict is analysed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// It is a cause, or follows from the causes.
    Covered,
    Uncovered,
}

pub(super) struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<Literal>,
    /// Whether the clause has a literal on each level.
    has_level: Vec<bool>,
    /// The only literal of the last level comes first, and one of the next highest level second.
    pub(super) clause: Vec<Literal>,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            marks: vec![Mark::Unseen; variables],
            marked: Vec::new(),
            has_level: Vec::new(),
            clause: Vec::new(),
        }
    }

    /// Makes the clause, and gives its glue: the number of levels that its literals lie on.
    pub(super) fn learn(
        &mut self,
        conflict: Conflict,
        state: &mut Propagator<'_>,
        activity: &mut Activity,
    ) -> u32 {
        self.find_causes(conflict, state, activity);
        self.has_level.clear();
        self.has_level.resize(state.trail.level() + 1, false);
        for &literal in &self.clause {
            self.has_level[state.trail.level_of(literal)] = true;
        }
        let mut clause = std::mem::take(&mut self.clause);
        let first = clause[0];
        clause.retain(|&literal| literal == first || !self.follows(!literal, LONGEST_CHAIN, state));
        let level = |&place: &usize| state.trail.level_of(clause[place]);
        if let Some(highest) = (1..clause.len()).max_by_key(level) {
            clause.swap(1, highest);
        }
        self.clause = clause;
        state.work += 16 * self.marked.len();
        for literal in self.marked.drain(..) {
            self.marks[literal.variable()] = Mark::Unseen;
        }
        self.has_level.iter().map(|&has| u32::from(has)).sum()
    }

    fn find_causes(
        &mut self,
        Conflict { mut rule, mut also }: Conflict,
        state: &mut Propagator<'_>,
        activity: &mut Activity,
    ) {
        self.clause.clear();
        let mut place = state.trail.literals().len();
        let mut on_last_level = 0;
        loop {
            if let Reason::Clause(clause) = rule {
                state.clauses.mark_used(clause);
            }
            let mut add = |cause: Literal| {
                let level = state.trail.level_of(cause);
                if self.marks[cause.variable()] == Mark::Unseen && level > 0 {
                    self.mark(cause, Mark::Covered);
                    activity.reward(cause.variable());
                    if level == state.trail.level() {
                        on_last_level += 1;
                    } else {
                        self.clause.push(!cause);
                    }
                }
                true
            };
            also.take().map(&mut add);
            state.all_causes(rule, add);
            let literals = state.trail.literals();
            place -= 1;
            while self.marks[literals[place].variable()] == Mark::Unseen {
                place -= 1;
            }
            on_last_level -= 1;
            if on_last_level == 0 {
                return self.clause.insert(0, !literals[place]);
            }
            rule = state.trail.reason(literals[place]);
        }
    }

    /// Whether a true literal follows from the other causes, by at most `steps` reasons in a row.
    fn follows(&mut self, literal: Literal, steps: usize, state: &Propagator<'_>) -> bool {
        let rule = state.trail.reason(literal);
        if rule == Reason::Decision || steps == 0 {
            return false;
        }
        state.all_causes(rule, |cause| match self.marks[cause.variable()] {
            Mark::Covered => true,
            Mark::Uncovered => false,
            Mark::Unseen => {
                let level = state.trail.level_of(cause);
                let follows =
                    level == 0 || (self.has_level[level] && self.follows(cause, steps - 1, state));
                let mark = if follows {
                    Mark::Covered
                } else {
                    Mark::Uncovered
                };
                self.mark(cause, mark);
                follows
            }
        })
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }
}
