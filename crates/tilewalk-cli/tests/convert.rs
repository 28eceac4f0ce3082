//! `tilewalk convert`, through the built command.

use std::fs;

use serde_json::{Value, json};

use crate::desk::{Desk, text};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("hook.rle", "#N Hook\n#O Someone\nx = 3, y = 2\n3o$o!");
    desk.write("far.rle", "#N Far\n#CXRLE Pos=5,0\nx = 1, y = 1\no!");
    desk
}

#[test]
fn the_changes_apply_in_a_fixed_order() {
    let desk = desk();
    for (flags, rows, [x, y]) in [
        ("--rotate 90", "OO\n.O\n.O\n", [-1, 0]),
        ("--rotate -90", "O.\nO.\nOO\n", [0, -2]),
        ("--reflect x", "OOO\n..O\n", [-2, 0]),
        ("--move -1e3,7 --rotate 90 --reflect y --crop -1,-1,3,9", "OO\nO.\n", [-1000, 7]),
    ] {
        let written = text(&desk.run(&format!("convert hook.rle {flags} --to cells")).stdout);
        let pad = |row: &str| format!("{row:.<0$}\n", rows.find('\n').unwrap());
        assert_eq!(
            String::from_iter(written.lines().filter(|it| !it.starts_with('!')).map(pad)),
            rows,
            "{flags}"
        );
        let bounds = &desk.json(&format!("convert hook.rle {flags} --out new.mc"))["bounds"];
        assert_eq!([&bounds["x"], &bounds["y"]], [x, y], "{flags}");
        assert!(written.contains("Hook") && text(&desk.read("new.mc")).contains("#O Someone"));
    }
}

#[test]
fn rows_of_life_keep_their_place_and_their_generation() {
    let desk = desk();
    desk.write("block.txt", "@@\n@@\n");
    assert_eq!(text(&desk.run("convert block.txt --to txt").stdout), "@@\n@@\n");
    desk.json("convert block.txt --move 15,1 --out moved.txt");
    assert_eq!(desk.json("evolve moved.txt -n 0")["bounds"]["x"], 15);
    desk.json("evolve block.txt -n 7 --out later.txt");
    assert_eq!(desk.json("evolve later.txt -n 1")["generation"], 8);
}

#[test]
fn merged_files_keep_their_places_and_their_names() {
    let merged = text(&desk().run("convert hook.rle far.rle --merge --to rle").stdout);
    assert!(["#N Hook", "#N Far", "3o2bo$o!"].iter().all(|it| merged.contains(it)), "{merged}");
}

#[test]
fn what_cannot_be_done_is_refused() {
    let desk = desk();
    for (line, reason) in [
        ("hook.rle --rotate 60 --to rle", "multiples of 90"),
        ("hex-ship.rle --rotate 90 --to rle", "multiples of 60"),
        ("hook.rle --rule B3/S23:T9,8 --rotate 90 --to rle", "the grid of B3/S23:T9,8"),
        ("hook.rle --rule B3/S23:P9,8 --move 9,0 --to rle", "outside the grid"),
        ("hook.rle --rule MAPgAAAAA --move 3e15,0 --to rle", "largest coordinate"),
        ("hook.rle --rule MAPQAAAAA --rotate 180 --to rle", "not known to be isotropic"),
        ("hook.rle hex-ship.rle --merge --to rle", "hex-ship.rle: its rule is"),
        ("hook.rle far.rle --out both.rle", "--merge"),
        ("hook.rle --crop 0,0,0,3 --to rle", "X,Y,W,H"),
        ("hook.rle --to rle --bare", "not a picture"),
        ("hook.rle --out a.rle --out ./a.rle", "named twice"),
    ] {
        let refusal = desk.refusal(&format!("convert {line}"));
        assert!(refusal.contains(reason), "{line}: {refusal}");
    }
}

#[test]
fn in_a_folder_a_bad_file_is_reported_and_no_input_is_replaced() {
    let desk = Desk::new();
    fs::create_dir(desk.0.path().join("in")).unwrap();
    let files = [
        ("a.cells", "OO\n.O\n"),
        ("a.rle", "o!"),
        ("b.rle", "x = 1, y = 1\n?!"),
        ("c.1.rle", "#N C\n2o!"),
    ];
    files.iter().for_each(|(name, content)| desk.write(&format!("in/{name}"), content));
    let convert = |flags: &str| {
        let output = desk.command(&format!("convert in {flags} --json")).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        (
            serde_json::from_slice::<Value>(&output.stdout).unwrap(),
            text(&output.stderr).replace('\\', "/"),
        )
    };
    // The second run replaces the files of the first.
    for _ in 0..2 {
        let (tally, errors) = convert("--to mc --out-dir out");
        assert_eq!(
            (&tally["converted"], tally["failed"].as_array().unwrap().len()),
            (&json!(2), 2)
        );
        assert!(
            errors.contains("in/a.rle: cannot write out/a.mc") && errors.contains("in/b.rle:2:1"),
            "{errors}"
        );
        assert_eq!(desk.json("evolve out/a.mc -n 0")["population"], 3);
        assert!(text(&desk.read("out/c.1.mc")).contains("#N C"));
    }
    assert_eq!(convert("--rotate 90 --to rle --out-dir in/.").0["converted"], 0);
    assert!(
        files.iter().all(|(name, content)| desk.read(&format!("in/{name}")) == content.as_bytes())
    );
}
