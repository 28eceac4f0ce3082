//! Makes a failing input as small as it can be, by taking away large parts and then smaller ones.

use tilewalk_base::error::Result;

use super::case::{Case, Cut};

/// Shrinks until no row, column, step or cell can go. `fails` tells whether a smaller case still
/// fails, or gives `None` to stop early.
pub(super) fn shrink(
    mut case: Case,
    mut fails: impl FnMut(&Case) -> Result<Option<bool>>,
) -> Result<Case> {
    loop {
        let before = case.clone();
        for cut in [Cut::RowsAndColumns, Cut::Rows, Cut::Columns, Cut::Pieces] {
            let mut length = case.count(cut).div_ceil(2);
            while length > 0 {
                let mut start = 0;
                while start < case.count(cut) {
                    match case.without(cut, start..start + length) {
                        Some(smaller) => match fails(&smaller)? {
                            Some(true) => case = smaller,
                            Some(false) => start += length,
                            None => return Ok(case),
                        },
                        None => start += length,
                    }
                }
                // Pairs matter, as two steps often cancel only together.
                length = if length == 3 { 2 } else { length / 2 };
            }
        }
        if case == before {
            return Ok(case);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::suite::Suite;
    use super::*;
    use crate::mistakes::Job;

    fn shrunk(job: Job, fails: fn(&str) -> bool) -> String {
        let suite = Suite::new(job, 0).unwrap();
        let largest = suite.cases().max_by_key(|case| case.count(Cut::Pieces)).unwrap().clone();
        assert!(fails(&largest.text()));
        shrink(largest, |case| Ok(Some(fails(&case.text())))).unwrap().text()
    }

    #[test]
    fn inputs_of_a_puzzles_size_shrink_to_what_fails() {
        assert_eq!(shrunk(Job::Walk, |text| text.contains("nw,nw,se")), "nw,nw,se\n");
        assert_eq!(shrunk(Job::Flip, |text| text.contains("sw\nne")), "sw\nne\n");
        assert_eq!(shrunk(Job::Peel, |text| text.contains("@.@@")), "@.@@\n");
    }

    #[test]
    fn stopping_early_keeps_the_smallest_so_far() {
        let mut answers = [Some(true), None].into_iter();
        let case = shrink(Case::new(Job::Walk, "n,s,ne,se"), |_| Ok(answers.next().unwrap()));
        assert_eq!(case.unwrap().text(), "ne,se\n");
    }
}
