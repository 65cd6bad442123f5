//! Shares, memory and time.

use super::*;

#[test]
fn a_sweep_without_memory_falls_back_or_stops() {
    let (few, many) = (plain(7, 7, "K3 N4"), plain(16, 16, "K50"));
    let tight = cramped(100_000);
    assert_eq!(
        engine(&few).count(Part::WHOLE, &tight).unwrap().to_string(),
        count(&few)
    );
    assert_eq!(
        engine(&many).count(Part::WHOLE, &tight),
        Err(Stop::MemoryLimit)
    );
}

#[test]
fn shares_do_not_depend_on_memory() {
    for puzzle in [
        plain(7, 7, "K3 N4"),
        plain(7, 7, "B1 K3 N3"),
        plain(8, 8, "Q2 K2 N3"),
    ] {
        let part = Part::new(2, 3).unwrap();
        let expected = engine(&puzzle).count(part, &budget(2));
        for bytes in [30_000, 300_000, 3_000_000] {
            let share = engine(&puzzle).count(part, &cramped(bytes));
            assert!(
                share == expected || share == Err(Stop::MemoryLimit),
                "{puzzle:?}"
            );
        }
    }
}

#[test]
fn a_long_search_is_shared_evenly() {
    let puzzle = plain(8, 8, "K2 Q2 B2 N2");
    let shares = shares(4, |part| engine(&puzzle).count(part, &budget(1)));
    assert_eq!(shares.iter().sum::<BigUint>().to_string(), count(&puzzle));
    assert!(
        shares.iter().max().unwrap() * 4u8 < shares.iter().min().unwrap() * 5u8,
        "{shares:?}"
    );
}

#[test]
fn hopeless_counts_stop_at_the_limit() {
    let timed = || budget(2).with_time_limit(Some(Duration::from_millis(40)));
    for (side, men) in [
        (128, "K3000 N900 Q9"),
        (128, "Q6"),
        (60, "B9 R9"),
        (30, "N200"),
    ] {
        let puzzle = plain(side, side, men);
        assert_eq!(
            engine(&puzzle).count(Part::WHOLE, &timed()),
            Err(Stop::TimeLimit),
            "{men}"
        );
    }
}
