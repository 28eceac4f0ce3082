//! Portable bitmaps, plain and raw.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for start in [b"P1 ", b"P4 "] {
        tilewalk_fuzz::grid(&[&start[..], bytes].concat());
    }
});
