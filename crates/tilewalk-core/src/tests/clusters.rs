//! Clusters against a flood fill, and core numbers against a peel for each k.

use std::collections::BTreeMap;

use proptest::prelude::*;
use tilewalk_base::geometry::Lattice;
use tilewalk_base::grid::{Edges, Layout};
use tilewalk_base::runtime::Runtime;

use crate::jobs::{EvolveOptions, PeelOptions, Peeling, generate};
use crate::pattern::Pattern;

/// The label of each cell of the input, in reading order.
fn flood(peeling: &Peeling) -> Vec<u32> {
    let (Pattern { grid, rule, .. }, layout) = (peeling.core(), peeling.start().array_layout());
    let places = (0..layout.rows as i64)
        .flat_map(|y| (0..layout.columns as i64).map(move |x| layout.cell(x, y)));
    let (mut labels, mut count) = (BTreeMap::new(), 0);
    for start in places.clone().filter(|&cell| grid.contains(cell)) {
        let mut pending = Vec::from_iter((!labels.contains_key(&start)).then_some(start));
        count += pending.len() as u32;
        while let Some(cell) = pending.pop() {
            if grid.contains(cell) && labels.insert(cell, count).is_none() {
                pending.extend(
                    rule.lattice
                        .neighbors()
                        .iter()
                        .filter_map(|&it| rule.topology.place(cell + it)),
                );
            }
        }
    }
    places.map(|cell| labels.get(&cell).copied().unwrap_or(0)).collect()
}

proptest! {
    #[test]
    fn clusters_and_core_numbers_follow_the_lattice_and_the_edges(
        rule in prop::sample::select(vec![
            "B3/S23", "B3/S23V", "B3/S23H", "B3/S23:K70*,70", "B3/S23V:S70", "B3/S23:C70,70", "B3/S23:T70+5,70",
        ]),
        layout in prop::sample::select(vec![Layout::OddR, Layout::Axial, Layout::EvenQ]),
        (wraps, is_small, seed, k, density) in (any::<bool>(), any::<bool>(), any::<u64>(), 0..3_u32, 0.3..0.7),
    ) {
        let (mut text, runtime) = (Vec::new(), Runtime::new());
        let has_grid = rule.contains(':');
        generate::grid(if is_small && !has_grid { 4 } else { 70 }, density, seed, &mut text)?;
        let mut options = EvolveOptions::new().rule(rule.parse()?);
        options.grid.edges = (wraps && !has_grid).then_some(Edges::Wrap);
        options.grid.layout = rule.ends_with('H').then_some(layout);
        let start = Pattern::read(&text, &options)?;
        let peeled = |k| Peeling::new(start.clone(), &PeelOptions::new().min_neighbors(k).clusters(true));
        let (peeling, lattice): (_, Lattice) = (peeled(k)?, start.rule.lattice);
        let expected = flood(&peeling);
        let (mut labels, mut numbers) = (vec![9; expected.len()], vec![9; expected.len()]);
        peeling.read_clusters(&mut labels, &runtime)?;
        prop_assert_eq!(&labels, &expected);
        let count = labels.iter().copied().max().unwrap_or(0);
        let largest = (1..=count).map(|label| labels.iter().filter(|&&it| it == label).count()).max();
        prop_assert_eq!(peeling.result().clusters, Some(count.into()));
        prop_assert_eq!(peeling.result().largest_cluster, Some(largest.unwrap_or(0) as u64));

        peeling.read_core_numbers(&mut numbers, &runtime)?;
        for k in 0..=lattice.neighbors().len() as u32 {
            let core = start.array_of(&peeled(k)?.core().grid, &runtime)?.cells;
            prop_assert_eq!(Vec::from_iter(numbers.iter().map(|&it| it >= k as i8)), core);
        }
    }
}
