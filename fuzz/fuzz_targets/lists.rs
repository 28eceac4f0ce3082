//! Nested lists and lists of strings.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for start in [&b"[["[..], b"x = [\"", b"{\"a\": [", b"[1] "] {
        tilewalk_fuzz::grid(&[start, bytes].concat());
    }
});
