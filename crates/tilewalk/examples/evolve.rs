//! Flies a spaceship over hexagons, and prints where it gets to as RLE.

use tilewalk::{EvolveOptions, PatternFormat, Universe};

fn main() -> tilewalk::Result<()> {
    let options = EvolveOptions::new().rule("B245/S3H".parse()?);
    let mut ship = Universe::read("obo$4bo$2bo$bo2bobo$3bo$5bo!", &options)?;
    ship.advance(1000)?;
    ship.write(PatternFormat::Rle, std::io::stdout())
}
