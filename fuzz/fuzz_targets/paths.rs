//! Paths, in every encoding, from memory and from a stream.
#![no_main]

use tilewalk::{FlipOptions, Input, Orientation, Route, WalkOptions, flip, walk};
use tilewalk_fuzz::outcome;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for orientation in [Orientation::Flat, Orientation::Pointy] {
        let options = WalkOptions::new().orientation(orientation);
        let result = outcome(walk(bytes, &options));
        assert_eq!(result, outcome(walk(Input::reader(bytes), &options)));
        if let Ok(result) = result {
            let route = Route::read(bytes, &options).unwrap();
            assert_eq!(route.positions().map(|at| at.distance()).max(), Some(result.furthest));
            assert_eq!(route.steps().len() as u64, result.steps);
        }
        let options = FlipOptions::new().orientation(orientation);
        let flipped = outcome(flip(bytes, &options));
        assert_eq!(flipped, outcome(flip(Input::reader(bytes), &options)));
        assert!(
            flipped.is_err()
                || flipped.is_ok_and(|flip| flip.black <= flip.tiles && flip.tiles <= flip.paths)
        );
    }
});
