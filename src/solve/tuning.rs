//! Every constant that steers the fast engines, with its reason, and a switch for each large shortcut.
//!
//! No value here changes a count. One may change the order of solutions and the shares of `--part`. A limit
//! that follows from a representation, such as the bits of a word, stays beside its code.

use std::sync::OnceLock;

/// A method or a rule that only saves time.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shortcut {
    /// The cluster expansion, for a few leapers on a large board.
    Clusters,
    /// A search for the riders with a sweep for the rest.
    Hybrid,
    /// Counting each shape of queens once, wherever it stands.
    Frames,
    /// Filling the tightest row first.
    Rows,
    /// Renumbering the legal squares into fewer words.
    TableCuts,
    /// Counting the last three men by their clashes.
    Exclusion,
    /// Cutting a torus open.
    Seam,
    /// Sweeping in buckets that fit the cache.
    Buckets,
    /// Cells from a largest matching.
    MatchedPairs,
    /// The modular bounds on queens.
    TorusBound,
    /// The bound on `most` by a linear programme.
    BranchAndBound,
    /// Bounding `fewest` and `most` by unsatisfiable cores.
    Cores,
    /// Choosing the empty ranks and files before the queens that dominate.
    EmptyLines,
    /// Laying a lattice of leapers on the middle of a large board.
    Lattice,
    /// Counting covers by the lines that they occupy.
    Lines,
    /// The bound on a cover by targets that share no helper.
    Packing,
    /// Turns of the engine for any rules, where men interfere with each other.
    GeneralEngine,
    /// Fixing one man of a cover on a torus.
    Pinning,
    /// Turns of the local search before a listing of covers.
    CoveringLocalSearch,
    /// The sweep of a loose regions board.
    RegionsSweep,
    /// Keeping the fillings of the south from one north to the next.
    KeptBands,
}

impl Shortcut {
    /// Always, unless a build with the feature `switches` finds its name in `CHESSPUZ_WITHOUT`.
    #[inline]
    pub(super) fn is_on(self) -> bool {
        static IS_ON: [OnceLock<bool>; 32] = [const { OnceLock::new() }; 32];
        let is_unnamed = || {
            let names = std::env::var("CHESSPUZ_WITHOUT").unwrap_or_default();
            names.split(',').all(|name| name != format!("{self:?}"))
        };
        !cfg!(feature = "switches") || *IS_ON[self as usize].get_or_init(is_unnamed)
    }
}

/// Open armies.
pub(super) mod open {
    /// A number of men gets this long, ten milliseconds, before it is put off as a hard one.
    pub(crate) const EASY_TICKS: u64 = 1_000_000;
    /// Each core earns this much time. They grow dearer, so what the easy ones save is kept, up to a limit.
    pub(crate) const TICKS_PER_CORE: u64 = 2_000_000;
    pub(crate) const MOST_SAVED: u64 = 100_000_000;
    /// Cores that have moved the bounds earn so many times more: the search that would take over is then the weaker.
    pub(crate) const BONUS: u64 = 10;
    /// The search is set up again for each core, which takes too long on more squares than this.
    pub(crate) const LARGEST_FORMULA: usize = 256;
    /// A try for a placement that need not be the best gets three milliseconds.
    pub(crate) const GLANCE_TICKS: u64 = 300_000;
    /// On more squares than this the shortcuts are slow to start, so a placement is sought before them.
    pub(crate) const LARGE_AREA: usize = 64 * 64;
}

/// N queens.
pub(super) mod queens {
    /// Past this side, exact cover is quicker from one solution in order to the next.
    pub(crate) const LARGEST_SIDE_LISTED_FROM_THE_LEFT: usize = 25;
    /// Up to this side, the first solutions in order come within a millisecond.
    pub(crate) const LARGEST_SIDE_SOLVED_IN_ORDER: usize = 19;
    /// With holes or drawn queens, a listing is sorted only up to this many free squares. That takes in
    /// every board with 32 queens to place; on much looser ones the first solution in order is out of reach.
    pub(crate) const MOST_SQUARES_SORTED: usize = 1024;
    /// Exact cover spends about as long on a solution as the join does on this many groups of fillings.
    pub(crate) const GROUPS_PER_SOLUTION: f64 = 100.0;
    /// The join is through this many groups before exact cover has begun.
    pub(crate) const FEW_GROUPS: f64 = 2000.0;
    /// With fewer sets of ranks than this, the shares of a count would be uneven, so each set is sliced.
    pub(crate) const FEWEST_PIECES: usize = 1 << 14;
    /// Longer lists of halves are made and paired in batches, so memory does not grow with the count.
    pub(crate) const HALVES_IN_A_BATCH: usize = 1 << 18;
    /// A band is kept for later only while this much memory stays free for the threads' own lists.
    pub(crate) const HEADROOM: usize = 64 << 20;
    /// Larger bands make so many halves that filling them again is little loss.
    pub(crate) const LARGEST_KEPT_BAND: usize = 512 << 10;
    /// Shorter lists of halves fill too few blocks to repay their sorting.
    pub(crate) const FEWEST_HALVES_SORTED: f64 = 2048.0;
    /// A group with fewer halves costs more in mispredicted branches than skipping it can save.
    pub(crate) const HALVES_PER_KEY: f64 = 32.0;
    /// The counters of the sort then stay in the cache, and the key within two bytes.
    pub(crate) const MOST_KEY_BITS: usize = 12;
    /// Up to this many halves, testing every pair is quicker than filling the tables.
    pub(crate) const FEW_HALVES: usize = 10;
    /// The same holds up to this many pairs of halves.
    pub(crate) const FEW_PAIRS: usize = 4096;
}

/// Exact cover.
pub(super) mod exact_cover {
    /// Planning the sweep of a regions board takes about this long, so a search that ends sooner needs none.
    pub(crate) const SHORT_SEARCH_TICKS: u64 = 16_000;
    /// A tight board may be searched far sooner than swept, so the search gets this part of the sweep's time.
    pub(crate) const SWEEP_TICKS_PER_SEARCH_TICK: u64 = 8;
    /// Above this many words, a mask for each choice costs more to build than it saves.
    pub(crate) const MOST_TABLE_WORDS: usize = 1 << 18;
    /// After a subtree of this many leaves, the next fork weighs every item and not just those with two
    /// choices. Otherwise pairs that have nothing to do with a conflict could repeat it without end.
    pub(crate) const COSTLY_SUBTREE: u64 = 16;
    /// A first search of this many leaves settles a small puzzle, and finds the weights to cut a large one.
    pub(crate) const TRIAL_LEAVES: u64 = 4096;
    /// Most boards that people make are settled within this many leaves.
    pub(crate) const FIRST_ROUND_LEAVES: u64 = 32;
    /// Weights are merged only between rounds, so a round may not grow past about a second.
    pub(crate) const LARGEST_ROUND_LEAVES: u64 = 1 << 22;
    /// A search of fewer leaves than this is not worth a thread.
    pub(crate) const LEAST_SHARED_LEAVES: u64 = 1024;
    /// Enough for the cores of a large machine. The order would change if it depended on their number.
    pub(crate) const MOST_SEARCHES_IN_A_ROUND: u64 = 128;
    /// A search that exhausts its branch goes on to another, so that a round of small ones is still worth
    /// the threads that it starts.
    pub(crate) const MOST_BRANCHES_IN_A_SEARCH: u64 = 16;
    /// A restart follows the likelihoods for this many leaves. They are dear, and help at once or not at all.
    pub(crate) const GUIDED_LEAVES: u64 = 32;
    /// On less than about 20x20 open squares, a wrong guess costs less than the likelihoods do.
    pub(crate) const LEAST_GUIDED_BITS: usize = 1200;
    /// Past this many branches the deepest go first, which keeps the frontier from growing.
    pub(crate) const CROWDED_FRONTIER: usize = 1 << 15;
    /// A start with a solution is divided when it has more leaves than this, so that the first ones come soon.
    pub(crate) const MOST_SORTED: usize = 1024;
    /// With more sets of regions after one rank, the tables of all but the smallest boards are too large.
    pub(crate) const MOST_REGION_SETS: usize = 1 << 13;
    /// Half the default memory limit. Tables of a sweep of this size are filled within seconds.
    pub(crate) const MOST_SWEEP_BYTES: usize = 1 << 30;
}

/// Non-attacking men: the choice of a method, and listings.
pub(super) mod peace {
    /// A search this short, two milliseconds, is not worth trying to beat.
    pub(crate) const SHORT_TICKS: u64 = 200_000;
    /// Ten seconds. A formula that is up against less is tried on one thread, so that it can be given up.
    pub(crate) const LONG_TICKS: f64 = 1e9;
    /// The part of the search's time that may go to the bound by crossings, which seldom saves it.
    pub(crate) const BOUND_SHARE: f64 = 0.01;
    /// A search this long, days of one core, is no fallback for a sweep that is out of memory.
    pub(crate) const HOPELESS_TICKS: f64 = 3e13;
    /// One in so many placements is swept on trial, so that trials cost little beside the count.
    pub(crate) const PLACEMENTS_PER_TRIAL: f64 = 16.0;
    /// A hybrid's estimate need only be right within a factor of two or so.
    pub(crate) const MOST_TRIALS: usize = 6;
    /// A cluster walk this long shows how fast the walks grow with the men.
    pub(crate) const CLUSTER_TRIAL_TICKS: usize = 4000;
    /// Enough for the walk to finish a small board before a sweep is set up.
    pub(crate) const FIRST_FOLDED_TURN: u64 = 4000;
    /// A sweep spends little of a turn that it cannot finish in, so its turns are so many times as long.
    pub(crate) const FOLDED_SWEEP_TURNS: f64 = 8.0;
    /// Up to this area, working out the cells takes longer than most listings.
    pub(crate) const SMALL_AREA: usize = 64;
    /// A fifth of a millisecond, in which the first walk settles most puzzles.
    pub(crate) const FIRST_LISTING_TURN: u64 = 20_000;
    /// On a board that the first walk did not settle, the local search is likelier to than a walk is.
    pub(crate) const LOCAL_SEARCH_TURNS: u64 = 4;
    /// The count begins afresh at each turn, so it needs longer ones.
    pub(crate) const COUNT_TURNS: u64 = 3;
    /// The solutions of the local search must be remembered, so it ends once they hold this many men (1 MiB).
    pub(crate) const MOST_MEN_KEPT: usize = 1 << 18;
    /// A choice order with at most this many choices keeps a table of their rivals: 512 KiB, which
    /// stays in the cache.
    pub(crate) const TABLED_CHOICES: usize = 2048;
    /// One move in so many may not return the man to his square, which gets out of local minima.
    pub(crate) const MOVES_PER_FORCED_MOVE: u32 = 10;
}

/// Non-attacking men: the search.
pub(super) mod peace_search {
    /// The positions in each level of a forecast: enough to tell methods apart that differ by a factor of two.
    pub(crate) const SAMPLES: usize = 32;
    /// A level with more positions than this ends the forecast: no search will get past it.
    pub(crate) const ENDLESS: f64 = 1e24;
    /// So few positions with this many men are symmetric that it does not pay to look.
    pub(crate) const SYMMETRIC_MEN: usize = 4;
    /// With fewer men, the frames outnumber the openings that they would replace.
    pub(crate) const FEWEST_FRAMED_MEN: usize = 5;
    /// Enough men for their placements to use the symmetries, and to make tasks for many shares.
    pub(crate) const MEN_BEFORE_ROWS: usize = 4;
    /// Fewer men are counted as quickly in the order of the sites.
    pub(crate) const FEWEST_MEN_BY_ROWS: usize = 7;
    /// With more rows to spare, choosing among them hardly narrows the search.
    pub(crate) const MOST_SPARE_ROWS: usize = 3;
    /// Random descents from each sample of the forecast. Most end early, so a few are needed.
    pub(crate) const PROBES: usize = 8;
    /// A search is cut into about this many tasks for each share, unless that makes them too small.
    pub(crate) const TASKS_PER_PART: f64 = 1000.0;
    /// With fewer tasks, the shares would be uneven.
    pub(crate) const FEWEST_TASKS_PER_PART: f64 = 100.0;
    /// Every share walks past all the tasks, and this many take it under a second.
    pub(crate) const MOST_TASKS: f64 = 2e6;
    /// A smaller task would not repay the lock under which it is taken.
    pub(crate) const LEAST_TASK_TICKS: f64 = 4000.0;
    /// A share should have this much work for each task that it passes.
    pub(crate) const TICKS_PER_TASK_PASSED: f64 = 100.0;
}

/// Non-attacking men: the sweep.
pub(super) mod peace_sweep {
    /// The states are taken to be multiplying while a stage costs this many times the mean so far.
    pub(crate) const GROWING_PACE: f64 = 2.5;
    /// They are then expected to multiply by this much more. Without that guess, a hopeless sweep would
    /// look cheap for too long.
    pub(crate) const FURTHER_GROWTH: f64 = 4.0;
    /// When a count is shared out, a sweep may hold this much. The shares must not depend on the memory
    /// limit, so it cannot be the one to decide.
    pub(crate) const SHARED_SWEEP_BYTES: usize = 768 << 20;
    /// The estimate of a seam is sure, and that of a sweep round a torus is about so many times too hopeful.
    pub(crate) const SEAM_LEAD: f64 = 4.0;
    /// A bucket and the tables that step it then fit the second-level cache.
    pub(crate) const BUCKET_BYTES: usize = 96 << 10;
    /// Fewer buckets would not repay the sorting.
    pub(crate) const FEWEST_BUCKETS: usize = 4;
    /// Each bucket reads a slice from every bucket before it, so that work grows with the square.
    pub(crate) const MOST_BUCKETS: usize = 1024;
    /// Over more stages of one partition the buckets grow uneven, and a race sees the growth too late.
    pub(crate) const MOST_STAGES: usize = 8;
}

/// The most non-attacking men.
pub(super) mod most {
    /// Half a millisecond, in which the tabu search solves a small board.
    pub(crate) const FIRST_MOST_TURN: u64 = 50_000;
    /// The method that is likeliest to end the search gets this many turns at a time.
    pub(crate) const LEAD: u64 = 12;
    /// The tabu search loses the lead once the turns have grown this much since its last success.
    pub(crate) const PATIENCE: u64 = 2;
    /// A turn of t ticks is cut into tries of about the square root of t times this, so that both their
    /// number and their length grow.
    pub(crate) const SHORTEST_TRY_TICKS: u64 = 10_000;
    /// A try takes at most this many steps for each pair of orbits, by when it has seen all that it will.
    pub(crate) const STEPS_PER_PAIR: usize = 4;
    /// An evicted vertex stays out for up to this many steps. Longer bans found fewer placements.
    pub(crate) const LONGEST_BAN: usize = 8;
    /// One step in so many adds a vertex at random, to leave a plateau.
    pub(crate) const STEPS_PER_KICK: u32 = 200;
    /// With more cliques times vertices than this, no search would end.
    pub(crate) const MOST_ENTRIES: usize = 1 << 20;
    /// The tree is searched from so many stacks, whatever the threads, so that they do not change the result.
    pub(crate) const STACKS: usize = 8;
    /// After so many ticks each, the stacks share their best set, and an empty one takes a node from another.
    pub(crate) const SLICE_TICKS: u64 = 1_000_000;
    /// The relaxation takes so many steps between two looks at its bound, which costs about as much as three.
    pub(crate) const STEPS: usize = 16;
    /// It goes on while so many more rounds like the last would end the node.
    pub(crate) const HOPEFUL_ROUNDS: f64 = 6.0;
    /// The values move so many times as far as the safe step, and the prices that much less. From 3 to 8 is about as quick.
    pub(crate) const STRIDE: f32 = 5.0;
}

/// Covers: the choice of a method, and listings.
pub(super) mod cover {
    /// With no more men than this, the search is done before another method is set up.
    pub(crate) const FEW_MEN: usize = 6;
    /// A listing spends at most a fifth of a second on a count, to learn whether there is anything to list.
    pub(crate) const PROOF_TICKS: u64 = 20_000_000;
    /// On a narrower board the sweep finds the best lattice by itself.
    pub(crate) const SMALLEST_LATTICE: usize = 20;
    /// So many lines along each edge are left to be solved. With fewer, the best corners do not fit.
    pub(crate) const RIM: usize = 4;
    /// The narrowest strips then have their try at the rim.
    pub(crate) const RIM_TICKS_PER_SQUARE: u64 = 5000;
    /// The empty lines are chosen first on a side of up to twice the queens and this many. Past that the gains refute at once.
    pub(crate) const SPARE_SIDE: usize = 3;
    /// An independent army gets up to a second to show that it cannot even stand at peace.
    pub(crate) const PEACE_TICKS: u64 = 100_000_000;
    /// Past this area the engine for any rules has no bit boards.
    pub(crate) const LARGEST_TANGLE: usize = 256;
    /// The general engine wins at once or seldom, so the covering engine has turns so many times as long.
    pub(crate) const TANGLED_ENGINE_TURNS: u64 = 4;
    /// With so many solutions given the reader wants a long listing, which is the engine's job.
    pub(crate) const MOST_GIVEN: usize = 16;
    /// About as long as the plain search before it.
    pub(crate) const FIRST_COVERING_TURN: u64 = 64_000;
    /// The engine begins afresh at each turn, so turns end at a sixth of a second.
    pub(crate) const LONGEST_ENGINE_TURN: u64 = 16_000_000;
    /// With more men than this the search seldom ends, so the local search goes on alone.
    pub(crate) const MANY_MEN: usize = 13;
    /// The turns of the local search then add up to a few seconds.
    pub(crate) const LONGEST_LOCAL_TURN: u64 = 128_000_000;
    /// The longest turn beside a method that is quicker than the search, and so less often worth a detour.
    pub(crate) const QUICK_TICKS_PER_MAN: u64 = 15_000;
    /// Once in so many moves a man goes to a random square, where he may happen to shield another.
    pub(crate) const TURNS_PER_RANDOM_MOVE: usize = 16;
    /// A move of the local search weighs only so many men, so that its cost does not grow with the army.
    pub(crate) const MEN_COMPARED: usize = 4;
    /// It weighs only so many squares, so that the same move is not chosen again and again.
    pub(crate) const SQUARES_COMPARED: usize = 32;
}

/// Covers: the search.
pub(super) mod cover_search {
    /// The allowance of the plain search: half a millisecond, which is about what cutting tasks costs.
    pub(crate) const PLAIN_TICKS: u64 = 50_000;
    /// Tasks differ greatly in size, so it takes this many to keep the cores level.
    pub(crate) const TASKS_TO_COUNT: usize = 512;
    /// It takes this many for each share to keep the shares level.
    pub(crate) const TASKS_PER_SHARE: usize = 256;
    /// A listing is often wanted only for its first solution, which should not wait for many splits.
    pub(crate) const TASKS_TO_LIST: usize = 64;
    /// All the tasks are in memory at once.
    pub(crate) const MOST_TASKS: usize = 1 << 16;
    /// A task with no more men left than this is too small to be worth splitting.
    pub(crate) const UNSPLIT_MEN: u32 = 2;
    /// On a board too large for tables, gains repay their counting only for so few men.
    pub(crate) const UNTABULATED_MEN: u32 = 16;
    /// Each target compared there costs a trace of its attackers, so only so many are.
    pub(crate) const UNTABULATED_TARGETS: usize = 8;
    /// With fewer men left, the gains see all that a packing would.
    pub(crate) const FEWEST_PACKED_MEN: u32 = 4;
    /// Up to this many branches are quicker tried than compared with those of every target.
    pub(crate) const FEW_BRANCHES: u32 = 2;
    /// With fewer men left than this, running out of sites is too rare to test for.
    pub(crate) const CROWD: u32 = 6;
}

/// Covers: the sweep.
pub(super) mod cover_sweep {
    /// So many squares give the mean reach of a rider nearly enough.
    pub(crate) const SAMPLED_SQUARES: usize = 31;
    /// The strips of the first try are no wider, if there can be enough of them.
    pub(crate) const NARROW_LANES: usize = 2;
    /// Strips that would have more nodes in an average layer are not tried: their widest layers would pass
    /// the numbers that a node can have.
    pub(crate) const MOST_NODES_PER_LAYER: f64 = 20_000.0;
    /// A layer costs as much as so many nodes, however few it has.
    pub(crate) const NODES_PER_LAYER: f64 = 20.0;
    /// The next strips cost at least so many times as much as the last, which then add little to the whole.
    pub(crate) const GROWTH: f64 = 2.0;
    /// The estimate of their cost is often far too high, and seldom right when it says more than this.
    pub(crate) const MOST_GROWTH: f64 = 8.0;
    /// All the strips together may have so many nodes, which take some 600 MB and ten seconds to price.
    pub(crate) const MOST_NODES: usize = 1 << 25;
    /// One over each temperature: a path that costs a man more than another weighs `e` to this power times less. High
    /// temperatures move the shares quickly and low ones sharpen the bound. Below the last, weights would pass the range of a float.
    /// With each goes its over-relaxation, which speeds up the spread from strip to strip until the shares must settle.
    pub(crate) const ANNEALING: [(u8, f64); 5] =
        [(8, 1.5), (16, 1.5), (32, 1.5), (64, 1.5), (128, 1.0)];
    /// The cap on a share, in men. It would be unbounded where a strip has only one cover.
    pub(crate) const HIGHEST_SHARE: f64 = 4.0;
    /// So many states fit the second-level cache.
    pub(crate) const STATES_PER_SHARD: usize = 1 << 13;
    /// Each shard sends a batch to every other, so the batches grow with the square of this.
    pub(crate) const MOST_SHARDS: usize = 256;
    /// Each beam is so many times wider than the last, which then adds little to its cost.
    pub(crate) const WIDENING: usize = 4;
    /// With the widest strips, the beams go on until one would take more memory than most machines have.
    pub(crate) const WIDEST_BEAM: u64 = 1 << 24;
    /// The dead ends are forgotten at this number, since a larger table takes too long to grow.
    pub(crate) const MOST_DEAD_ENDS: usize = 3 << 20;
}

/// The engine for any rules.
pub(super) mod rules {
    /// An easy puzzle is solved within this, on one thread and with no formula.
    pub(crate) const FIRST_TURN: u64 = 10_000;
    /// A shorter turn of clause learning would not repay writing the formula.
    pub(crate) const SHORTEST_LEARNING: u64 = 100_000;
    /// The bit boards have so many ticks for each one of clause learning, if some subject needs an
    /// attack, and if none does.
    pub(crate) const SHARE_WITH_CLUES: u64 = 2;
    pub(crate) const SHARE_WITHOUT_CLUES: u64 = 16;
    /// Every share of a count repeats the race up to this turn, which takes about a second.
    pub(crate) const LONGEST_TURN_OF_A_SHARE: u64 = 40_000_000;
    /// Past so many solutions, one method lists the rest, so that they need not be remembered.
    pub(crate) const RACED_SOLUTIONS: usize = 1000;
    /// A round gives so many ticks each to at most so many subtrees: long beside starting a thread, and
    /// even among the cores.
    pub(crate) const SLICE: u64 = 50_000;
    pub(crate) const SUBTREES: u64 = 128;
    /// Each share holds them all for a moment, at a few kilobytes each.
    pub(crate) const MOST_SUBTREES: u64 = 1 << 16;
}
