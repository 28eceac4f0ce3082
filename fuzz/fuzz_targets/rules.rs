//! Rule strings: counts, letters, `MAP`, names and grids.
#![no_main]

use tilewalk::Rule;
use tilewalk_fuzz::{outcome, pattern};

fn check(text: &str) {
    if let Ok(rule) = outcome(text.parse::<Rule>()) {
        assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
        pattern(&format!("x = 2, y = 1, rule = {rule}\n"), b"2o!");
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text);
    // A `MAP` has one of three lengths, which a fuzzer seldom finds by itself.
    let (name, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
    let length = [6, 22, 86][text.len() % 3];
    check(&format!("MAP{}{grid}", name.chars().cycle().take(length).collect::<String>()));
});
