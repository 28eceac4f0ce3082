//! A union-find.

pub(super) struct DisjointSets(Vec<usize>);

impl DisjointSets {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first(one), self.first(other));
        self.0[one.max(other)] = one.min(other);
    }

    /// The set of each member, numbered in the order of their first members, and how many there are.
    pub(super) fn into_labels(mut self) -> (Vec<usize>, usize) {
        let mut count = 0;
        for at in 0..self.0.len() {
            let is_first = self.0[at] == at;
            self.0[at] = if is_first { count } else { self.0[self.0[at]] };
            count += usize::from(is_first);
        }
        (self.0, count)
    }

    fn first(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }
}
