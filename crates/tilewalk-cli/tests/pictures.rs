//! `--show` and `--out`, through the built command.

use std::fs;

use crate::desk::{Desk, text};

const JOBS: [&str; 4] = [
    "walk path.txt",
    "flip tiles.txt --days 7",
    "peel warehouse.txt --lattice hex -k 2",
    "evolve hex-ship.rle -n 13",
];

#[test]
fn no_kind_of_output_changes_the_result() {
    let desk = Desk::new();
    let starts: [(&str, &[u8]); 4] =
        [("svg", b"<svg"), ("PNG", b"\x89PNG"), ("gif", b"GIF89a"), ("csv", b"")];
    for job in JOBS {
        let plain = desk.json(job);
        for (extension, start) in starts {
            let width = if extension == "csv" { "" } else { " --width 400" };
            assert_eq!(desk.json(&format!("{job} --show --out é.{extension}{width}")), plain);
            assert!(desk.read(&format!("é.{extension}")).starts_with(start));
        }
    }
}

#[test]
fn color_is_only_an_aid_in_the_terminal() {
    let desk = Desk::new();
    let plain = text(&desk.run("peel warehouse.txt --show").stdout);
    assert!(
        plain.starts_with(". x . . x\nx . o . x\nx o x o x\no . . . x\nx x . . x\n\nx accessible")
    );
    let mut command = desk.command("peel warehouse.txt --show");
    let colored = text(&command.env("CLICOLOR_FORCE", "1").output().unwrap().stdout);
    assert!(colored.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&colored).to_string(), plain);
    assert_eq!(text(&command.env("NO_COLOR", "1").output().unwrap().stdout), plain);
}

#[test]
fn a_picture_that_does_not_fit_is_scaled_down_with_advice() {
    let output = Desk::new().run("flip tiles.txt --days 100 --show");
    assert!(text(&output.stdout).lines().all(|line| line.chars().count() <= 80));
    assert!(text(&output.stdout).contains("⣿ black tile"));
    assert!(
        text(&output.stderr)
            .contains("widen the terminal, or save it as a .png or .svg with --out")
    );
}

#[test]
fn saved_cells_go_on_as_if_never_saved() {
    let desk = Desk::new();
    let core = desk.json("peel warehouse.txt --lattice hex -k 2")["remaining"].clone();
    for (extension, rule) in [("rle", ""), ("cells", ""), ("mc", ""), ("txt", " --rule B2/S12H")] {
        desk.run(&format!("flip tiles.txt --days 9 --out floor.{extension}"));
        assert_eq!(desk.json(&format!("evolve floor.{extension} -n 91{rule}"))["population"], 2208);
        desk.run(&format!(
            "peel warehouse.txt --lattice hex -k 2 --rounds 1 --out part.{extension}"
        ));
        assert_eq!(
            desk.json(&format!("peel part.{extension} --lattice hex -k 2"))["remaining"],
            core
        );
        desk.run(&format!("evolve acorn.rle -n 100 --out acorn2.{extension}"));
        assert_eq!(desk.json(&format!("evolve acorn2.{extension} -n 5106"))["population"], 633);
    }
}

#[test]
fn tables_have_a_row_for_each_moment() {
    let desk = Desk::new();
    desk.write("short.txt", "ne,s");
    desk.write("blinker.rle", "3o!");
    for (job, table) in [
        ("walk short.txt", "step,direction,q,r,distance\n0,,0,0,0\n1,ne,1,-1,1\n2,s,1,0,1\n"),
        ("flip tiles.txt --days 2", "day,black\n0,10\n1,15\n2,12\n"),
        ("peel warehouse.txt", "round,removed,remaining\n0,0,15\n1,11,4\n2,4,0\n"),
        ("evolve blinker.rle -n 4", "generation,population\n0,3\n1,3\n2,3\n3,3\n4,3\n"),
    ] {
        desk.run(&format!("{job} --out table.csv"));
        assert_eq!(text(&desk.read("table.csv")), table);
    }
    let endless = desk.run("evolve blinker.rle -n 1000000000000 --out table.csv");
    assert!(text(&endless.stderr).contains("skips to the end"));
    assert!(text(&desk.read("table.csv")).ends_with("2,3\n1000000000000,3\n"));
}

#[test]
fn animations_have_a_bounded_number_of_frames_that_all_differ() {
    let desk = Desk::new();
    desk.write("blinker.rle", "3o!");
    for (job, count) in [
        ("peel warehouse.txt", 3),
        ("flip tiles.txt", 1),
        ("evolve hex-ship.rle -n 10", 11),
        ("evolve blinker.rle -n 100", 101),
        ("evolve blinker.rle -n 1000000000000", 13),
        // Strides of 7, 5 and 7.
        ("evolve acorn.rle -n 403 --rule B03/S23:T40,20", 65),
        ("evolve acorn.rle -n 25 --every 10", 4),
    ] {
        let frames = desk.frames(job);
        assert_eq!(frames.len(), count, "{job}");
        assert!(frames.iter().all(|frame| frame.iter().any(|&index| index != 255)), "{job}");
    }
}

#[test]
fn an_svg_has_a_hexagon_for_each_black_tile() {
    let desk = Desk::new();
    for (theme, ink) in [("light", "#1b2a47"), ("dark", "#e8eef7")] {
        desk.run(&format!("flip tiles.txt --days 10 --theme {theme} --out floor.svg"));
        let svg = text(&desk.read("floor.svg"));
        let tiles =
            svg.lines().find(|line| line.contains(ink)).unwrap().split(" d=").last().unwrap();
        assert_eq!((tiles.matches('M').count(), tiles.matches('l').count()), (37, 5 * 37));
    }
}

#[test]
fn a_bad_destination_is_refused_before_the_input_is_read() {
    let desk = Desk::new();
    fs::create_dir(desk.0.path().join("folder.png")).unwrap();
    for (line, reason) in [
        ("peel missing --out a.jpg", "use one of .svg .png .gif .csv .rle .cells .txt"),
        ("peel missing --out png", "names no format"),
        ("walk missing --out a.rle", "a walk has no cells"),
        ("flip missing --out a.csv --theme dark", "not a picture"),
        ("flip missing --out nowhere/a.png", "folder does not exist"),
        ("flip missing --out folder.png", "not a plain file"),
    ] {
        assert!(desk.refusal(line).contains(reason), "{line}");
    }
}

#[test]
fn a_failure_keeps_the_old_file_and_leaves_no_other() {
    let desk = Desk::new();
    desk.write("far.rle", "o9999999$9999999bo!");
    for (line, name, reason) in [
        ("flip warehouse.txt", "old.svg", "warehouse.txt:1:1"),
        ("flip tiles.txt --width 16000 --max-memory 100M", "old.png", "a picture of 16000 x"),
        ("evolve acorn.rle -n 99999 --rule B1/S1 --max-memory 1M", "old.gif", "--max-memory"),
        ("evolve acorn.rle -n 99999 --rule B1/S1 --max-memory 1M", "old.csv", "--max-memory"),
        ("evolve far.rle -n 0", "old.txt", "--max-memory"),
    ] {
        desk.write(name, "precious");
        let files = desk.file_count();
        assert!(desk.refusal(&format!("{line} --out {name}")).contains(reason), "{line}");
        assert_eq!((text(&desk.read(name)), desk.file_count()), ("precious".into(), files));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_is_killed_while_it_writes_leaves_nothing() {
    let desk = Desk::new();
    desk.write("old.csv", "precious");
    let files = desk.file_count();
    let mut child =
        desk.command("evolve acorn.rle -n 1000000000000 --out old.csv").spawn().unwrap();
    let counters = format!("/proc/{}/io", child.id());
    let has_written =
        || fs::read_to_string(&counters).map_or(true, |io| !io.contains("wchar: 0\n"));
    while !has_written() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert_eq!((text(&desk.read("old.csv")), desk.file_count()), ("precious".into(), files));
}

/// A macrocell of a square, 2^`level` cells a side, that is tiled with blocks.
fn field_of_blocks(level: u32) -> String {
    let nodes = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    "[M2]\n#R B3/S23\n$.**$.**$\n".to_owned() + &nodes.collect::<String>()
}

#[test]
fn a_pattern_of_more_than_2_to_the_64_cells_is_counted_drawn_and_saved() {
    let desk = Desk::new();
    desk.write("field.mc", &field_of_blocks(40));
    let population = (1u128 << 76).to_string();
    let job = "evolve field.mc -n 2 --max-memory 64M";
    for output in ["--json", "--show", "--width 400 --out a.png", "--width 400 --out a.gif"] {
        assert!(
            text(&desk.run(&format!("{job} {output}")).stdout).contains(&population),
            "{output}"
        );
    }
    for name in ["a.svg", "a.csv"] {
        desk.run(&format!("{job} --out {name}"));
        assert!(text(&desk.read(name)).contains(&population), "{name}");
    }
    desk.run(&format!("{job} --out later.mc"));
    let later = text(&desk.run("evolve later.mc -n 1 --json").stdout);
    assert!(later.contains(&format!(r#""generation":3,"population":{population}"#)), "{later}");
    for name in ["a.rle", "a.cells", "a.txt"] {
        assert!(desk.refusal(&format!("{job} --out {name}")).contains(".mc"), "{name}");
    }
}

#[test]
fn a_table_that_would_fill_the_disk_is_refused() {
    let desk = Desk::new();
    desk.write("glider.rle", "bo$2bo$3o!");
    assert!(desk.refusal("evolve glider.rle -n 1e12 --out table.csv").contains("a billion rows"));
}

#[test]
fn an_animation_is_the_same_whether_its_frames_are_cached_or_not() {
    let desk = Desk::new();
    // A pentadecathlon, of period 15. The limit leaves room for only two frames.
    desk.write("row.rle", "10o!");
    let cached = desk.frames("evolve row.rle -n 40");
    assert!(cached == desk.frames("evolve row.rle -n 40 --max-memory 3M"));
}

#[test]
fn a_table_skips_at_the_same_row_with_either_engine() {
    let desk = Desk::new();
    desk.write("pair.rle", "2o!");
    for engine in ["chunks", "hashlife"] {
        desk.run(&format!("evolve pair.rle -n 1e9 --engine {engine} --out table.csv"));
        assert!(text(&desk.read("table.csv")).ends_with("0,2\n1,0\n2,0\n3,0\n1000000000,0\n"));
    }
}

#[test]
fn saving_tells_what_is_lost_and_never_destroys_the_input() {
    let desk = Desk::new();
    let torus = desk.run("peel warehouse.txt --edges wrap --out torus.txt");
    assert!(text(&torus.stderr).contains("note: a peeled .txt is plain rows, without their edges"));
    let paths = desk.read("tiles.txt");
    assert!(desk.refusal("flip tiles.txt --out tiles.txt").contains("it is the input"));
    assert_eq!(desk.read("tiles.txt"), paths);
    desk.run("evolve acorn.rle -n 3 --out acorn.rle");
    assert_eq!(desk.json("evolve acorn.rle -n 0")["generation"], 3);
}
