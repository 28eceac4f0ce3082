//! MCell's files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tilewalk_fuzz::pattern("#MCell 4.00\n", bytes));
