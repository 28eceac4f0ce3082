//! The header and the numbers of a `.npy` file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for start in [
        &b"\x93NUMPY"[..],
        b"\x93NUMPY\x01\x00\x40\x00{'descr': '<f2', 'fortran_order': True, 'shape': (",
    ] {
        tilewalk_fuzz::grid(&[start, bytes].concat());
    }
});
