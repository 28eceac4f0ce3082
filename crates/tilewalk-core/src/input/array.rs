//! What the bytes of an array hold, in NumPy's terms.

use tilewalk_base::error::{Error, Result, quote};

/// The shape of an array, and how its elements are stored.
#[derive(Clone, Copy, Debug)]
pub struct ArrayType {
    pub(crate) element: Element,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) is_by_columns: bool,
}

impl ArrayType {
    /// `element` is a type as NumPy spells it, such as `|b1`, `<f8` or `<U3`. The bytes run along
    /// the rows, or else down the columns.
    pub fn new(element: &str, shape: &[usize], is_by_columns: bool) -> Result<Self> {
        match *shape {
            _ if shape.contains(&0) => {
                Err(Error::empty("an array with a row and a column at least"))
            }
            [rows, columns] => {
                Ok(Self { element: Element::parse(element)?, rows, columns, is_by_columns })
            }
            _ => {
                let sizes: Vec<_> = shape.iter().map(usize::to_string).collect();
                let sizes = quote(sizes.join(", "));
                let message =
                    format!("a grid has 2 dimensions, but the array has the shape ({sizes})");
                Err(Error::input(message).with_help("reshape it, or take one 2-D slice"))
            }
        }
    }

    /// Rows of a byte for each cell.
    pub(super) fn of_bytes(length: usize, width: usize) -> Result<Self> {
        match length.checked_rem(width) {
            Some(1..) | None if length > 0 => {
                Err(Error::input(format!("{length} cells do not make whole rows of {width}")))
            }
            _ => Self::new("|u1", &[length / width.max(1), width], false),
        }
    }
}

/// How one cell is stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Element {
    kind: ElementKind,
    /// In bytes.
    pub(crate) size: usize,
    is_big_endian: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum ElementKind {
    Boolean,
    Signed,
    Unsigned,
    Float,
    /// Characters of 32 bits, padded with zeros.
    Text,
}

impl Element {
    fn parse(name: &str) -> Result<Self> {
        let count = name.get(2..).and_then(|digits| digits.parse::<u16>().ok()).unwrap_or(0);
        let (kind, size) = match (name.as_bytes().get(1), usize::from(count)) {
            (Some(b'b'), 1) => (ElementKind::Boolean, 1),
            (Some(b'i'), size @ (1 | 2 | 4 | 8)) => (ElementKind::Signed, size),
            (Some(b'u'), size @ (1 | 2 | 4 | 8)) => (ElementKind::Unsigned, size),
            (Some(b'f'), size @ (2 | 4 | 8)) => (ElementKind::Float, size),
            (Some(b'U'), characters @ 1..) => (ElementKind::Text, 4 * characters),
            _ => {
                let expected = "expected numbers, booleans or text";
                let message = format!("the array is of the type `{}`: {expected}", quote(name));
                return Err(
                    Error::input(message).with_help("take a comparison, such as `grid > 0`")
                );
            }
        };
        Ok(Self { kind, size, is_big_endian: name.starts_with('>') })
    }

    /// What an element says, if it is text.
    pub(crate) fn text(self, bytes: &[u8]) -> Option<String> {
        let codes =
            bytes.chunks(4).map(|bytes| self.bits(bytes) as u32).take_while(|&code| code != 0);
        let characters =
            codes.map(|code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
        (self.kind == ElementKind::Text).then(|| characters.collect())
    }

    /// What an element says as a number.
    pub(crate) fn number(self, bytes: &[u8]) -> f64 {
        let (bits, unused) = (self.bits(bytes), 64 - 8 * self.size);
        match (self.kind, self.size) {
            (ElementKind::Boolean, _) => f64::from(bits != 0),
            (ElementKind::Float, 2) => half_float(bits),
            (ElementKind::Float, 4) => f32::from_bits(bits as u32).into(),
            (ElementKind::Float, _) => f64::from_bits(bits),
            (ElementKind::Signed, _) => ((bits << unused) as i64 >> unused) as f64,
            _ => bits as f64,
        }
    }

    /// A number that the user typed, as an element of this type would have it.
    pub(crate) fn rounded(self, number: f64) -> f64 {
        match (self.kind, self.size) {
            (ElementKind::Float, 4) => (number as f32).into(),
            (ElementKind::Float, 2) if number.is_normal() => {
                // The power of two in it, over the 10 bits of fraction.
                let power = f64::from_bits(number.to_bits() & f64::INFINITY.to_bits());
                let step = (power / 1024.0).max(half_float(1));
                (number / step).round_ties_even() * step
            }
            _ => number,
        }
    }

    fn bits(self, bytes: &[u8]) -> u64 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        }
    }
}

/// A sign, 5 bits of exponent and 10 of fraction.
fn half_float(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64);
    let size = match exponent {
        0 => fraction * 2_f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2_f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
