//! A model of a solver: a plain solver with parameters, and the ways to set one of them wrong.
//!
//! To fit the model is to keep the settings that predict every answer that a solver gave.

use std::sync::Arc;

use super::Part;
use super::catalog::{Attempt, BOTH, Entry, Rank, Variant};

/// The parameters of a solver.
pub(super) trait Model: Copy + Send + Sync + 'static {
    type Puzzle: 'static;

    const RIGHT: Self;

    fn solve(self, puzzle: &Self::Puzzle) -> Attempt;

    /// The number that is added to the answer.
    fn offset(&mut self) -> &mut i64;
}

type Change<M> = Arc<dyn Fn(&mut M) + Send + Sync>;

/// One parameter that is set wrong.
struct Slip<M> {
    id: &'static str,
    parts: &'static [Part],
    rank: Rank,
    words: String,
    change: Change<M>,
}

/// The slips of a model. Where several fit, the one that was added first is named.
pub(super) struct Slips<M> {
    all: Vec<Slip<M>>,
    /// The id and the parts of those that are added next.
    group: (&'static str, &'static [Part]),
}

impl<M: Model> Slips<M> {
    pub(super) fn new() -> Self {
        Self { all: Vec::new(), group: ("", BOTH) }
    }

    pub(super) fn named(&mut self, id: &'static str, parts: &'static [Part]) -> &mut Self {
        self.group = (id, parts);
        self
    }

    pub(super) fn add(
        &mut self,
        rank: Rank,
        words: impl Into<String>,
        change: impl Fn(&mut M) + Send + Sync + 'static,
    ) -> &mut Self {
        let (id, parts) = self.group;
        self.all.push(Slip { id, parts, rank, words: words.into(), change: Arc::new(change) });
        self
    }

    /// The entries for a catalog: one for each id, and one for each part's pairs of common slips.
    pub(super) fn into_entries(mut self) -> Vec<Entry<M::Puzzle>> {
        self.named("answer-off-by-one", BOTH);
        for (offset, side) in [(1, "high"), (-1, "low")] {
            let words =
                format!("The answer is always one too {side}. Look at where its counter starts.");
            self.add(Rank::Fitted, words, move |model| *model.offset() = offset);
        }
        let variant = |rank, words, slips: &[&Slip<M>]| {
            let mut model = M::RIGHT;
            slips.iter().for_each(|slip| (slip.change)(&mut model));
            let solve = move |puzzle: &M::Puzzle| Ok(model.solve(puzzle)? + *{ model }.offset());
            Variant { solve: Box::new(solve), rank, words: Some(words) }
        };
        let singles = self.all.chunk_by(|a, b| a.id == b.id).map(|group| {
            let variants = group.iter().map(|slip| variant(slip.rank, slip.words.clone(), &[slip]));
            Entry { variants: variants.collect(), ..Entry::new(group[0].id, group[0].parts, "") }
        });
        let pairs = BOTH.chunks(1).map(|part| {
            let is_common =
                |slip: &&Slip<M>| slip.rank == Rank::Common && slip.parts.contains(&part[0]);
            let common: Vec<_> = self.all.iter().filter(is_common).collect();
            let pairs = (0..common.len()).flat_map(|at| (0..at).map(move |before| (before, at)));
            let pairs = pairs.map(|(a, b)| [common[a], common[b]]).filter(|[a, b]| a.id != b.id);
            let words = |[a, b]: [&Slip<M>; 2]| {
                format!("Two things are wrong. {} Besides: {}", a.words, b.words)
            };
            let variants = pairs.map(|pair| variant(Rank::Pair, words(pair), &pair));
            Entry { variants: variants.collect(), ..Entry::new("two-slips", part, "") }
        });
        singles.chain(pairs).collect()
    }
}
