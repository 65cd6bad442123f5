//! The yardstick: the classic three-mask search for n queens, halved by the mirror.

pub fn count(n: u32) -> u64 {
    let all = (1 << n) - 1;
    let with_first_on = |file: u32| extend(all, 1 << file, 2 << file, (1 << file) >> 1);
    let middle = if n % 2 == 1 { with_first_on(n / 2) } else { 0 };
    2 * (0..n / 2).map(with_first_on).sum::<u64>() + middle
}

fn extend(all: u32, files: u32, rising: u32, falling: u32) -> u64 {
    if files == all {
        return 1;
    }
    let mut free = all & !(files | rising | falling);
    let mut found = 0;
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        found += extend(
            all,
            files | queen,
            (rising | queen) << 1,
            (falling | queen) >> 1,
        );
    }
    found
}
