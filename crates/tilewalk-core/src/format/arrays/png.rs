//! PNG images, with a pixel for each cell. Of two colors, the darker is occupied.

use std::io::Cursor;

use png::{BitDepth, Decoder, DecodingError, Limits, Transformations};
use tilewalk_base::error::{Error, Result, quote};
use tilewalk_base::grid::BandWriter;
use tilewalk_base::grid::chunk::SIDE;
use tilewalk_base::runtime::{Buffer, Runtime};

use super::rectangle;
use crate::format::{Hints, ParsedPattern};
use crate::input::Lines;

pub(in crate::format) const MAGIC: &[u8] = b"\x89PNG";

/// Red, green and blue, of 16 bits each. A pixel that cannot be seen has none.
type Color = Option<[u16; 3]>;

pub(in crate::format) fn read(
    lines: &mut Lines,
    hints: Hints,
    runtime: &Runtime,
) -> Result<ParsedPattern> {
    let named = hints.occupied.map(named_colors).transpose()?;
    let file = Buffer::of(lines.take_rest().into_stream(), "the image", runtime)?;
    let limits = Limits { bytes: runtime.spare_memory().try_into().unwrap_or(usize::MAX) };
    let mut decoder = Decoder::new_with_limits(Cursor::new(&file), limits);
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    let explain = |error| match error {
        DecodingError::LimitsExceeded => runtime.out_of_memory("the image"),
        error => Error::input(format!("the PNG image is cut or damaged ({error})")),
    };
    let mut reader = decoder.read_info().map_err(explain)?;
    let size = reader.output_buffer_size().ok_or_else(|| runtime.out_of_memory("the image"))?;
    let (mut memory, mut pixels) = (runtime.reservation(), Vec::new());
    memory.make_room(&mut pixels, size, "the image")?;
    pixels.resize(size, 0);
    let frame = reader.next_frame(&mut pixels).map_err(explain)?;
    reader.finish().map_err(explain)?;

    let depth = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
    let (length, width) = (depth * frame.color_type.samples(), frame.width as usize);
    let pixels = &pixels[..frame.buffer_size()];
    let darker = match named {
        Some(_) => None,
        None => darker(pixels.chunks(length).map(|pixel| color(pixel, depth)), width)?,
    };
    let is_occupied = |color: Color| match &named {
        Some(named) => {
            color.is_some_and(|color| named.contains(&color.map(|part| (part >> 8) as u8)))
        }
        None => color.is_some() && color == darker,
    };
    let mut writer = BandWriter::new(runtime);
    for (y, row) in (0..).zip(pixels.chunks(frame.line_size)) {
        let word = |pixels: &[u8]| {
            let cells = pixels.chunks(length).map(|pixel| is_occupied(color(pixel, depth)));
            cells.rfold(0, |word, cell| word << 1 | u64::from(cell))
        };
        writer.row(y, &row.chunks(SIDE * length).map(word).collect::<Vec<_>>())?;
    }
    Ok(rectangle(writer.finish()?, frame.width.into(), frame.height.into()))
}

/// The color of a pixel of gray or RGB, with or without alpha, as it shows on white.
fn color(pixel: &[u8], depth: usize) -> Color {
    let sample = |at: usize| u16::from_be_bytes([pixel[at * depth], pixel[at * depth + depth - 1]]);
    let samples = pixel.len() / depth;
    let alpha = if samples.is_multiple_of(2) { sample(samples - 1) } else { u16::MAX };
    let on_white =
        |part: u16| !((u32::from(!part) * u32::from(alpha) / u32::from(u16::MAX)) as u16);
    (alpha > 0).then(|| [0, 1, 2].map(|at| on_white(sample(if samples > 2 { at } else { 0 }))))
}

/// The darker of two colors, or the only one if that is dark.
fn darker(pixels: impl Iterator<Item = Color>, width: usize) -> Result<Color> {
    let mut colors = Vec::new();
    for (at, color) in pixels.enumerate() {
        if !colors.contains(&color) {
            colors.push(color);
        }
        if let [first, second, third] = colors[..] {
            let ([first, second, third], x, y) =
                ([first, second, third].map(name), at % width, at / width);
            let message = format!(
                "the pixel at ({x}, {y}) is {third}, a third color beside {first} and {second}"
            );
            return Err(Error::input(message)
                .with_option("name the occupied colors, as `#rrggbb`,", "occupied"));
        }
    }
    let luma = |color: Color| {
        color.map_or(u32::MAX, |[r, g, b]| {
            299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b)
        })
    };
    Ok(match colors[..] {
        [only] => only.filter(|_| luma(only) < luma(Some([1 << 15; 3]))),
        _ => colors.into_iter().min_by_key(|&color| luma(color)).flatten(),
    })
}

fn name(color: Color) -> String {
    color.map_or("transparent".into(), |color| {
        let [red, green, blue] = color.map(|part| part >> 8);
        format!("`#{red:02x}{green:02x}{blue:02x}`")
    })
}

fn named_colors(named: &str) -> Result<Vec<[u8; 3]>> {
    let color = |name: &str| {
        let digits =
            name.trim().strip_prefix('#').filter(|it| it.len() == 6 && !it.starts_with('+'));
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, color @ ..] = number.map(u32::to_be_bytes).ok_or_else(|| {
            Error::bad_option(format!(
                "`{}` is no color of an image: expected `#rrggbb`",
                quote(name)
            ))
        })?;
        Ok(color)
    };
    named.split(',').map(color).collect()
}
