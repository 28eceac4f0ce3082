use tilewalk_base::geometry::Cell;
use tilewalk_base::rule::TwoStateRule;
use tilewalk_base::runtime::Runtime;
use tilewalk_engine::{ChunkEngine, ChunkStepper, Stepper};

use super::ships::{FreeShips, STRIDE};
use super::{Catalog, separate};
use crate::universe::Universe;

/// Ships of two speeds and four headings, which meet each other and an R-pentomino.
#[test]
fn ships_that_are_taken_out_collide_as_they_do_in_the_engine() {
    let runtime = Runtime::new();
    let (mut catalog, mut taken_out) = (Catalog::new(TwoStateRule::LIFE, &runtime), 0);
    let cells = |engine: &ChunkEngine| Vec::from_iter(engine.to_grid(None).unwrap().runs());
    for seed in 0..40_i64 {
        let mut all = Universe::read("b2o$2o$bo!", &Default::default()).unwrap();
        for turn in 0..4 {
            all.paste("bo$2bo$3o!", Cell::new(-200 - 3 * seed, -200 - seed * turn)).unwrap();
            all.paste("o2bo$4bo$o3bo$b4o!", Cell::new(-500 - 7 * turn, -90 + seed)).unwrap();
            all.rotate(90).unwrap();
        }
        let mut plain =
            ChunkEngine::new(all.to_pattern().unwrap().grid, TwoStateRule::LIFE, 0, &runtime)
                .unwrap();
        separate(&plain, 4, None, &mut catalog).unwrap();
        let (mut spared, mut ships) = (plain.clone(), FreeShips::default());
        for _ in 0..60 {
            plain.advance(STRIDE).unwrap();
            assert_eq!(ships.advance(&mut spared, &catalog).unwrap(), plain.population(), "{seed}");
            taken_out += plain.population() - spared.population();
        }
        ships.put_back(&mut spared).unwrap();
        assert_eq!(cells(&spared), cells(&plain), "{seed}");
    }
    assert!(taken_out > 10_000);
}
