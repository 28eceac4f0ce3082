//! PNG images, sparse arrays and lists of points.

use tilewalk_base::geometry::Cell;
use tilewalk_base::grid::Layout;

use super::forms::{Rows, array, npy};
use crate::format::Format;
use crate::jobs::EvolveOptions;
use crate::pattern::Pattern;
use crate::tests::reference::{self, Points};

fn encode(width: usize, kind: (png::ColorType, png::BitDepth), rows: &[Vec<u8>]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, rows.len() as u32);
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    encoder.write_header().unwrap().write_image_data(&rows.concat()).unwrap();
    file
}

pub(super) fn png(rows: &Rows, colors: [[u8; 4]; 2]) -> Vec<u8> {
    let pixels = |row: &Vec<bool>| row.iter().flat_map(|&cell| colors[usize::from(cell)]).collect();
    let pixels: Vec<_> = rows.iter().map(pixels).collect();
    encode(rows[0].len(), (png::ColorType::Rgba, png::BitDepth::Eight), &pixels)
}

#[test]
fn the_darker_or_the_only_visible_color_is_occupied() {
    use png::BitDepth::{One, Sixteen};
    use png::ColorType::Grayscale;

    let rows = vec![vec![true, false, false], vec![false, true, true]];
    for file in [
        png(&rows, [[255; 4], [0, 0, 0, 255]]),
        png(&rows, [[250, 250, 0, 255], [0, 0, 250, 255]]),
        png(&rows, [[0; 4], [255; 4]]),
        encode(3, (Grayscale, One), &[vec![0b0110_0000], vec![0b1000_0000]]),
        encode(3, (Grayscale, Sixteen), &[vec![0, 0, 0, 1, 0, 1], vec![0, 1, 0, 0, 0, 0]]),
    ] {
        assert_eq!(array(&file, &EvolveOptions::new()).unwrap().cells, rows.concat());
    }
}

#[test]
fn a_third_color_needs_the_occupied_ones_named() {
    let pixels = [vec![255, 0, 0, 0, 255, 0, 0, 0, 255]];
    let file = encode(3, (png::ColorType::Rgb, png::BitDepth::Eight), &pixels);
    let error = array(&file, &EvolveOptions::new()).unwrap_err();
    assert!(error.to_string().contains("(2, 0) is `#0000ff`"), "{error}");
    let named = EvolveOptions::new().occupied("#FF0000,#0000ff");
    assert_eq!(array(&file, &named).unwrap().cells, [true, false, true]);
}

#[test]
fn a_comment_may_follow_the_size_of_a_bitmap() {
    for file in ["P4 8 2# by hand\n#\n", "P4 8 2\n# by hand\n#\n", "P4 8 2\n#\n"] {
        assert_eq!(
            Pattern::read(file, &EvolveOptions::new()).unwrap().grid.population(),
            5,
            "{file}"
        );
    }
}

#[test]
fn a_named_value_is_rounded_as_the_array_rounds_it() {
    let single =
        npy("<f4", false, "1, 3", [0.1_f32, 0.2, 0.1].into_iter().flat_map(f32::to_le_bytes));
    let half = npy(
        "<f2",
        false,
        "1, 3",
        [0x2E66_u16, 0x3266, 0x2E66].into_iter().flat_map(u16::to_le_bytes),
    );
    for file in [single, half] {
        assert_eq!(
            array(&file, &EvolveOptions::new().occupied("0.1")).unwrap().cells,
            [true, false, true]
        );
    }
}

#[test]
fn points_are_the_same_in_every_form() {
    let (want, options) = (Points::from([(4, 3), (-3, 0)]), EvolveOptions::new());
    let settled = options.clone().format(Format::Points);
    let by_columns = npy("|i1", true, "2, 2", [4, -3_i8 as u8, 3, 0].into_iter());
    for (file, options) in [
        (&b"x,y\n4,3\n-3,0\n"[..], &options),
        (b"My cells\n\"Y\";\"X\"\n3;4\n0;-3\n\nThanks", &options),
        (b"   row  col\n0    3    4\n5    0   -3\n", &options),
        (b",x,y\n0,4.0,3.0\n1,-3.0,0.0\n", &options),
        (b"# x y\n4.0e+00 3.0e+00\n-3.0e+00 0.0e+00\n", &options),
        (b"| x | y |\n|--:|--:|\n| 4 | 3 |\n| -3 | 0 |\n", &options),
        (b"4 3\n-3 0\n4 3\n", &settled),
        (b"cells = {(4, 3), (-3, 0)}", &settled),
        (b"[\n [\n  4,\n  3\n ],\n [-3, 0]\n]", &settled),
        (&by_columns, &settled),
    ] {
        let read = Pattern::read(file, options);
        let read =
            read.unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(file)));
        assert_eq!(reference::points(&read.grid), want);
    }
}

#[test]
fn the_names_of_points_say_how_they_lie_on_hexagons() {
    let hex = EvolveOptions::new().rule("B2/S12H".parse().unwrap());
    for (text, options, x) in [
        ("x,y\n1,4", hex.clone(), 1),
        ("q,r\n1,4", hex.clone(), 5),
        ("q,r,s\n1,4,-5", hex.clone(), 5),
        ("col,row\n1,4", hex.clone(), 3),
        ("x,y\n2,4", hex.layout(Layout::Doubled), 3),
    ] {
        let cells: Vec<_> = Pattern::read(text, &options).unwrap().grid.cells().collect();
        assert_eq!(cells, [Cell::new(x, 4)], "{text}");
    }
}
