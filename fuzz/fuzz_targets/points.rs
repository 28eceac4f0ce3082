//! Lists of points, and sparse arrays.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for start in ["x,y\n1", "q r s\n0", "%%MatrixMarket matrix coordinate real general\n"] {
        tilewalk_fuzz::grid(&[start.as_bytes(), bytes].concat());
    }
});
