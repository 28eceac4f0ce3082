//! `.rule` files, after a pattern that then runs under them.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tilewalk_fuzz::pattern_within("x = 3, y = 2, rule = T:T8,8\n3A$A!\n@RULE T\n", bytes, 16 << 20);
});
