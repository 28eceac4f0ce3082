//! Samples a long run so that no period can hide between the samples.

/// At most `most + 1` positions from 0 to `length`, or all if there are no more.
///
/// A fixed stride would freeze every period that divides it. So the strides are a prime twice and
/// then another, whose sum is a prime too: any period moves, and shows all its phases in time.
pub(super) fn sample(length: u64, most: u64) -> Vec<u64> {
    let least = length.div_ceil(most);
    let strides = (least.max(5)..).filter(|&it| passes_for_prime(it)).find_map(|long| {
        let shorter = (3..long).rev().take_while(|short| 2 * long + short >= 3 * least);
        let mut shorter = shorter.filter(|&it| passes_for_prime(it)).take(3);
        shorter.find(|short| passes_for_prime(2 * long + short)).map(|short| [long, short, long])
    });
    let mut strides = strides.filter(|_| least > 1).unwrap_or([1; 3]).into_iter().cycle();
    let next = |&at: &u64| {
        strides.next().filter(|_| at < length).map(|stride| at.saturating_add(stride).min(length))
    };
    let mut positions = Vec::from_iter(std::iter::successors(Some(0), next));
    // A short stride at the very end may have left one too many.
    if positions.len() as u64 > most + 1 {
        positions.remove(most as usize);
    }
    positions
}

/// Larger factors do no harm, since so long a period cannot be seen in so few samples.
fn passes_for_prime(number: u64) -> bool {
    (2..number.min(1000)).all(|factor| !number.is_multiple_of(factor))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_period_moves_and_the_common_ones_show_all_their_phases() {
        for length in (0..3000).step_by(7).chain([100, 101, 800, 1 << 40, 10_u64.pow(12), u64::MAX])
        {
            let positions = sample(length, 100);
            assert!(positions.len() <= 101 && positions.len() as u64 > length.min(20), "{length}");
            assert_eq!((positions[0], positions[positions.len() - 1]), (0, length));
            for period in (2..200).filter(|_| length > 100) {
                let phases =
                    |count| BTreeSet::from_iter(positions[..count].iter().map(|at| at % period));
                assert!(phases(3).len() > 1, "{length}: {period}");
                assert!(
                    period > 8 || phases(positions.len()).len() as u64 == period,
                    "{length}: {period}"
                );
            }
        }
    }
}
