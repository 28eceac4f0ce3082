//! Tables, with a first row that settles their form.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for start in
        [&b",0,1,2\n0,1,0,1\n"[..], b"| a | b |\n|---|---|\n", b"```\n  1\t", b" @ @\n@ @ @\n"]
    {
        tilewalk_fuzz::grid(&[start, bytes].concat());
    }
});
