//! The notation of bounded grids, which follows a rule's `:`.

use super::cursor::{Cursor, Fault};
use crate::geometry::{Cell, EdgePair, Joins, Topology};

/// A width or a height, and what is written after it: `30`, `30*`, `30+5` or `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    size: u64,
    is_twisted: bool,
    shift: i64,
}

pub(super) fn read(mut text: Cursor) -> Result<Topology, Fault> {
    let whole = text;
    let letter = text.take_any("ptkcs").ok_or_else(|| malformed(text))?;
    let across = read_side(&mut text)?;
    let down = match text.take_any(",") {
        Some(_) if !text.is_empty() => read_side(&mut text)?,
        _ => Side { size: across.size, is_twisted: false, shift: 0 },
    };
    if !text.is_empty() {
        return Err(malformed(text));
    }
    let edges = joins(letter, across, down).map_err(|why| whole.fault(why))?;
    let topology = Topology { width: across.size, height: down.size, edges };
    Ok(if topology.region().is_some() { topology } else { Topology::NONE })
}

fn read_side(text: &mut Cursor) -> Result<Side, Fault> {
    let size = read_number(text)?;
    let is_twisted = text.take_any("*").is_some();
    let shift = match text.take_any("+-") {
        Some('-') => -(read_number(text)? as i64),
        Some(_) => read_number(text)? as i64,
        None => 0,
    };
    // Like Golly, drop whole laps and keep the sign.
    Ok(Side { size, is_twisted, shift: shift.checked_rem(size as i64).unwrap_or(shift) })
}

fn read_number(text: &mut Cursor) -> Result<u64, Fault> {
    let start = *text;
    text.take_number().filter(|&size| size <= Cell::LIMIT as u64).ok_or_else(|| malformed(start))
}

fn malformed(text: Cursor) -> Fault {
    text.fault_at_next(format!(
        "expected a grid such as :T30,20, :P30,20, :K30*,20, :C30,20 or :S30, of at most {}",
        Cell::LIMIT
    ))
}

fn joins(letter: char, across: Side, down: Side) -> Result<Joins, &'static str> {
    let is_endless = across.size == 0 || down.size == 0;
    let is_shifted = across.shift != 0 || down.shift != 0;
    match letter {
        _ if letter != 'k' && (across.is_twisted || down.is_twisted) => {
            Err("only a Klein bottle, :K, takes a * for its twisted edges")
        }
        'p' | 'c' | 's' if is_shifted => Err("only a torus or a Klein bottle can be shifted"),
        'p' => Ok(Joins::Walls),
        't' if is_shifted && is_endless => Err("a shifted torus needs a width and a height"),
        't' if across.shift != 0 && down.shift != 0 => {
            Err("only one pair of a torus's edges can be shifted")
        }
        't' => Ok(Joins::Torus { shift: Cell::new(across.shift, down.shift) }),
        _ if is_endless => Err("only a plane or a torus can have a size of 0"),
        'c' => Ok(Joins::CrossSurface),
        's' if across.size != down.size => Err("a sphere has one size, as in :S30"),
        's' => Ok(Joins::Sphere),
        _ => klein_bottle(across, down),
    }
}

fn klein_bottle(across: Side, down: Side) -> Result<Joins, &'static str> {
    let (twisted, side, other) = match across.is_twisted {
        true => (EdgePair::TopAndBottom, across, down),
        false => (EdgePair::LeftAndRight, down, across),
    };
    if other.is_twisted {
        return Err("a Klein bottle has one pair of twisted edges; a cross-surface, :C, has two");
    }
    if other.shift != 0 {
        return Err("only the twisted edges of a Klein bottle can be shifted");
    }
    // Golly takes every shift as 1 on an even size, and as none on an odd one.
    Ok(Joins::KleinBottle { twisted, is_shifted: side.shift != 0 && side.size.is_multiple_of(2) })
}

/// The suffix that gives a rule a grid, with its `:`, or nothing for the endless plane.
pub fn write(topology: Topology) -> String {
    let Topology { width, height, edges } = topology;
    match edges {
        _ if topology == Topology::NONE => String::new(),
        Joins::Walls => format!(":P{width},{height}"),
        Joins::Torus { shift } => {
            let [x, y] = [shift.x, shift.y].map(|by| match by {
                0 => String::new(),
                _ => format!("{by:+}"),
            });
            format!(":T{width}{x},{height}{y}")
        }
        Joins::KleinBottle { twisted, is_shifted } => {
            let twist = if is_shifted { "*+1" } else { "*" };
            match twisted {
                EdgePair::TopAndBottom => format!(":K{width}{twist},{height}"),
                EdgePair::LeftAndRight => format!(":K{width},{height}{twist}"),
            }
        }
        Joins::CrossSurface => format!(":C{width},{height}"),
        Joins::Sphere => format!(":S{width}"),
    }
}
