//! How a solver numbers its squares: `--base` and `--pairs`.

use clap::ValueEnum;

use crate::chess::{Size, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
pub(crate) struct Notation {
    /// The number of the first rank, row or column
    #[arg(long, value_enum, default_value_t)]
    pub(super) base: Base,

    /// Read pairs of numbers as squares; rows count from the top, and y from the bottom
    #[arg(long, value_name = "ORDER")]
    pub(super) pairs: Option<Pairs>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum Base {
    #[value(name = "0")]
    Zero,
    #[default]
    #[value(name = "1")]
    One,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Pairs {
    #[value(name = "row,column")]
    RowColumn,
    #[value(name = "x,y")]
    XY,
    #[value(name = "column,row")]
    ColumnRow,
    #[value(name = "y,x")]
    YX,
}

impl Base {
    /// `number` counted from 0, if it is among the first `length`.
    pub(super) fn index(self, number: usize, length: usize) -> Option<u8> {
        let index = number.checked_sub(self as usize)?;
        (index < length).then_some(index as u8)
    }
}

impl Pairs {
    /// The square that a pair names, if the board has it.
    pub(super) fn square(
        self,
        [first, second]: [usize; 2],
        base: Base,
        size: Size,
    ) -> Option<Square> {
        let (across, along) = match self {
            Self::XY | Self::ColumnRow => (first, second),
            Self::RowColumn | Self::YX => (second, first),
        };
        let along = base.index(along, size.height())?;
        let rank = match self {
            Self::XY | Self::YX => along,
            Self::RowColumn | Self::ColumnRow => size.height() as u8 - 1 - along,
        };
        Some(Square::new(base.index(across, size.width())?, rank))
    }
}

impl Notation {
    /// Every other notation, those that keep this order of pairs first.
    pub(super) fn others(self) -> impl Iterator<Item = Self> {
        let orders = Pairs::value_variants().iter().copied().map(Some);
        let orders = [self.pairs].into_iter().chain(orders);
        let all = orders.flat_map(|pairs| [Base::Zero, Base::One].map(|base| Self { base, pairs }));
        all.filter(move |&other| other != self)
    }

    /// The flags that turn `old` into this, and what they mean.
    pub(super) fn change_from(self, old: Self) -> String {
        let pairs = self.pairs.filter(|_| self.pairs != old.pairs);
        let pairs = pairs
            .and_then(|pairs| Some(format!("--pairs {}", pairs.to_possible_value()?.get_name())));
        let base = (self.base != old.base).then(|| format!("--base {}", self.base as u8));
        let meaning = match (&base, self.base) {
            (Some(_), Base::Zero) => ", for ranks counted from 0",
            _ => "",
        };
        let flags: Vec<_> = pairs.into_iter().chain(base).collect();
        format!("`{}`{meaning}", flags.join(" "))
    }
}
