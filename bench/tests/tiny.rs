//! The benchmark itself, on tiny inputs, where it checks that the contenders' answers agree.

use std::process::Command;

#[test]
fn the_tables_of_the_scanner_and_the_grids_run() {
    let mut bench = Command::new(env!("CARGO_BIN_EXE_tilewalk-bench"));
    let output = bench.args(["--tiny", "walk", "flip", "peel"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tables = String::from_utf8(output.stdout).unwrap();
    for baseline in ["plain loop: ", "table loop: ", "hexx: ", "a tenth of the cells: "] {
        assert!(tables.contains(baseline), "{tables}");
    }
}
