//! Views, bare pictures, loops and charts, through the built command.

use std::collections::BTreeSet;

use crate::desk::{Desk, text};

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
    10bo5bo7bo$11bo3bo$12b2o!";
const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";

struct Film {
    size: [u16; 2],
    /// Whole, as they are seen.
    frames: Vec<Vec<u8>>,
    delays: BTreeSet<u16>,
}

fn film(desk: &Desk, pattern: &str, flags: &str) -> Film {
    desk.write("pattern", pattern);
    desk.run(&format!("evolve pattern --bare --out film.gif {flags}"));
    let file = desk.read("film.gif");
    let decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    let mut film =
        Film { size: [decoder.width(), decoder.height()], frames: vec![], delays: BTreeSet::new() };
    for frame in decoder.into_iter().map(Result::unwrap) {
        let before = film.frames.last().map_or(&*frame.buffer, |it| it);
        let seen =
            frame.buffer.iter().zip(before).map(|(&new, &old)| if new == 255 { old } else { new });
        film.frames.push(seen.collect());
        film.delays.insert(frame.delay);
    }
    film
}

#[test]
fn an_animation_shows_every_phase_of_an_oscillator() {
    let desk = Desk::new();
    for (pattern, generations, period) in
        [("xp8_gk2gb3z11", 800, 8), (PULSAR, 300, 3), (PULSAR, 3_000_000, 3)]
    {
        let frames = film(&desk, pattern, &format!("-n {generations} --cell 2")).frames;
        assert!(BTreeSet::from_iter(frames).len() >= period, "{pattern} for {generations}");
    }
}

#[test]
fn a_loop_is_one_period_and_has_no_seam() {
    let desk = Desk::new();
    for (pattern, view, period) in [
        (PULSAR, "--cell 4", 3),
        ("bo$2bo$3o!", "--cell 4", 4),
        ("bo$2bo$3o!", "--cell 1", 4),
        ("bo$2bo$3o!", "--cell 2 --rule B3/S23:T6,6", 24),
        (GUN, "--cell 2 --view start", 30),
    ] {
        let looped = film(&desk, pattern, &format!("--loop -n 120 {view}"));
        assert_eq!((looped.frames.len(), looped.delays.len()), (period, 1), "{view}");
        assert_eq!(BTreeSet::from_iter(&looped.frames).len(), period, "{view}");
        let later = film(&desk, pattern, &format!("--loop -n {} {view}", 120 + period));
        assert!(looped.frames == later.frames, "{view}");
    }
    assert_eq!(film(&desk, GUN, "--loop --view start --every 3 --fps 25").delays, [4].into());
    for (line, reason) in [
        ("evolve pattern --loop", "--view start"),
        ("evolve hex-ship.rle --loop --every 3", "seam"),
        ("evolve hex-ship.rle --loop --fps 99", "--fps"),
        ("evolve hex-ship.rle -n 1e9 --every 1", "choose 100000 or more"),
        ("peel warehouse.txt --loop", "period"),
    ] {
        assert!(desk.refusal(&format!("{line} --out a.gif")).contains(reason), "{line}");
    }
}

#[test]
fn a_followed_spaceship_comes_back_to_its_place() {
    let followed = film(&Desk::new(), "bo$2bo$3o!", "-n 40 --view follow --cell 8");
    assert!(followed.size[0] < 64 && followed.frames[0] == followed.frames[40]);
}

#[test]
fn a_bare_view_has_just_its_cells() {
    let Film { size, frames, .. } =
        film(&Desk::new(), "bo$2bo$3o!", "-n 0 --view -1,1,4,2 --cell 1");
    let is_dark = |&index: &u8| index == frames[0][3];
    assert_eq!(size, [4, 2]);
    assert_eq!(
        Vec::from_iter(frames[0].iter().map(is_dark).map(u8::from)),
        [0, 0, 0, 1, 0, 1, 1, 1]
    );
}

#[test]
fn the_caption_counts_the_cells_outside() {
    let desk = Desk::new();
    let title = |line: &str| {
        desk.run(&format!("{line} --out a.svg"));
        text(&desk.read("a.svg")).split("title>").nth(1).unwrap().to_owned()
    };
    // The acorn has sent out 13 gliders.
    for (line, remark) in [
        ("evolve acorn.rle -n 5206", "633 (65 outside),"),
        ("evolve acorn.rle -n 1e12", "633 (65 outside),"),
        ("evolve acorn.rle -n 5206 --view fit", "633,"),
        ("evolve acorn.rle -n 0 --view 0,0,2,3", "7 (4 outside),"),
        ("evolve hex-ship.rle -n 9999 --view start", "outside"),
        ("peel warehouse.txt --edges wrap --view 0,0,5,1", "(13 outside)"),
    ] {
        assert!(title(line).contains(remark), "{line}: {}", title(line));
    }
    let bare = desk.run("evolve acorn.rle -n 5206 --bare --out a.png");
    assert!(text(&bare.stderr).contains("leaves out 65 far cells"));
}

#[test]
fn several_files_are_what_each_would_be_alone() {
    let desk = Desk::new();
    let (job, files) = ("evolve acorn.rle -n 40", ["a.rle", "a.gif", "a.csv", "a.svg"]);
    desk.run(&format!("{job} --plot chart.png --out {}", files.join(" --out ")));
    for name in files {
        desk.run(&format!("{job} --out alone-{name}"));
        assert!(desk.read(name) == desk.read(&format!("alone-{name}")), "{name}");
    }
}

#[test]
fn a_chart_shows_the_whole_swing_of_an_oscillator() {
    let desk = Desk::new();
    desk.write("pulsar", PULSAR);
    for generations in [30, 1800, 3_000_000] {
        desk.run(&format!("evolve pulsar -n {generations} --plot chart.svg"));
        let svg = text(&desk.read("chart.svg"));
        let line = svg
            .lines()
            .find(|line| line.contains("#0072b2"))
            .unwrap()
            .split('"')
            .nth_back(1)
            .unwrap();
        let heights = Vec::from_iter(line.split('L').map(|point| point.split(' ').nth(1).unwrap()));
        // Those of 48 and of 72 cells are as common as each other, all along.
        let most = |points: &[&str]| {
            points.iter().map(|it| it.parse::<f64>().unwrap()).fold(0.0, f64::max)
        };
        let least = |points: &[&str]| {
            points.iter().map(|it| it.parse::<f64>().unwrap()).fold(1e9, f64::min)
        };
        for part in heights.chunks_exact(8) {
            assert!(
                (most(part) - least(part) - 288.0 * 24.0 / 80.0).abs() < 0.1,
                "{generations}: {part:?}"
            );
        }
    }
}

#[test]
fn a_peel_of_the_puzzles_size_is_a_small_svg_with_every_cell() {
    let desk = Desk::new();
    desk.write("grid", &text(&desk.run("generate grid").stdout));
    for lattice in ["moore", "hex"] {
        let occupied =
            desk.json(&format!("peel grid --lattice {lattice} --out a.svg"))["occupied"].clone();
        let svg = text(&desk.read("a.svg"));
        let steps = svg
            .lines()
            .filter_map(|line| line.split_once("d=\"m0 0l"))
            .map(|(_, it)| it.split(' ').count() / 2);
        assert!(svg.len() < 100_000 && occupied == steps.sum::<usize>(), "{} bytes", svg.len());
    }
}
