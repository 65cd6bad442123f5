//! The engines that are fast because each takes only one family of rules.

pub(super) mod covering;
pub(super) mod exact_cover;
pub(super) mod nonattacking;
pub(super) mod queens;
pub(super) mod stars;
