//! What must hold for any bytes at all, beyond not panicking.

use tilewalk::{
    Edges, Error, EvolveOptions, Input, Lattice, Layout, Pattern, PatternFormat, PeelOptions,
    Runtime, Universe, peel,
};

/// A small memory limit, so that refusals are reached quickly.
pub fn runtime() -> Runtime {
    Runtime::new().max_memory(256 << 10)
}

/// The result, or the text of the error, which must be safe to print.
pub fn outcome<T>(result: Result<T, Error>) -> Result<T, String> {
    result.map_err(|error| {
        let excerpt = error.location().map(|at| format!("{}{}{}", at.before, at.found, at.after));
        let text = format!("{error}{}", excerpt.unwrap_or_default());
        assert!(!text.contains(char::is_control) && text.len() < 2000, "{text:?}");
        text
    })
}

/// Reads `start` and `rest` as one file. If it is a pattern, it must survive being saved, and run.
pub fn pattern(start: &str, rest: &[u8]) {
    pattern_within(start, rest, runtime().memory_limit());
}

/// The same under another memory limit.
pub fn pattern_within(start: &str, rest: &[u8], bytes: u64) {
    let (file, runtime) = ([start.as_bytes(), rest].concat(), || Runtime::new().max_memory(bytes));
    let options = EvolveOptions::new().runtime(runtime());
    let Ok(pattern) = outcome(Pattern::read(Input::reader(&file[..]), &options)) else { return };
    for format in [PatternFormat::Rle, PatternFormat::Cells] {
        let mut saved = Vec::new();
        if pattern.write(format, &mut saved, &runtime()).is_ok() {
            let back = Pattern::read(&saved, &EvolveOptions::new()).unwrap();
            assert_eq!((&back.rule, back.generation), (&pattern.rule, pattern.generation));
            assert_eq!(
                back.planes(&Runtime::new()).unwrap(),
                pattern.planes(&Runtime::new()).unwrap()
            );
        }
    }
    if let Ok(mut universe) = outcome(Universe::new(pattern, &runtime())) {
        let _ = outcome(universe.advance(3));
        assert_eq!(
            universe.population(),
            universe.to_pattern().map_or(universe.population(), |it| it.grid.population().into())
        );
    }
}

/// Reads a file as a grid under several options, from memory and from a stream, which must agree.
pub fn grid(file: &[u8]) {
    pattern("", file);
    let options = PeelOptions::new().runtime(runtime());
    let hex = options.clone().lattice(Lattice::Hex);
    for options in [
        options.clone().occupied("@é,"),
        options.occupied("1"),
        hex.clone().edges(Edges::Wrap),
        hex.clone().layout(Layout::OddQ),
        hex,
    ] {
        let (held, streamed) = (peel(file, &options), peel(Input::reader(file), &options));
        if let (Ok(held), Ok(streamed)) = (outcome(held), outcome(streamed)) {
            assert_eq!(held, streamed);
            assert_eq!(held.removals.iter().sum::<u64>() + held.remaining, held.occupied);
            assert!(held.notes.len() < 10 && !held.notes.concat().contains(char::is_control));
        }
    }
}
