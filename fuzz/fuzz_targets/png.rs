//! PNG images. Their decoder passes over checksums when it is built for fuzzing.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tilewalk_fuzz::grid(&[b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", bytes].concat());
});
