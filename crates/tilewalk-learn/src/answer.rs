//! Someone's answer: a number of any size.

use std::fmt;
use std::str::FromStr;

use tilewalk_base::error::{Error, Result};

/// A number as a solver gave it, which may be negative, huge, or have a fraction.
///
/// ```
/// let answer: tilewalk::check::Answer = "3.0".parse()?;
/// assert_eq!(answer.to_i64(), Some(3));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(String);

impl Answer {
    /// The number, if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        self.0.parse().ok()
    }

    /// Whether it has no fraction.
    pub fn is_whole(&self) -> bool {
        !self.0.contains('.')
    }

    /// The whole part, or the nearest `i64`. No right answer and no mistake is near either end.
    pub(super) fn truncated(&self) -> i64 {
        let whole = self.0.split('.').next().unwrap_or_default();
        whole.parse().unwrap_or(if whole.starts_with('-') { i64::MIN } else { i64::MAX })
    }

    pub(super) fn is(&self, number: u64) -> bool {
        self.to_i64().is_some_and(|own| u64::try_from(own) == Ok(number))
    }
}

impl From<i64> for Answer {
    fn from(number: i64) -> Self {
        Self(number.to_string())
    }
}

impl FromStr for Answer {
    type Err = Error;

    /// Takes `3.0` for 3, since that is what halving gives in some languages.
    fn from_str(text: &str) -> Result<Self> {
        let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
        if digits.is_empty() || !digits.bytes().chain(fraction.bytes()).all(|b| b.is_ascii_digit())
        {
            return Err(Error::input("expected a number, without separators"));
        }
        Ok(Self(match fraction.trim_end_matches('0') {
            "" => whole.to_owned(),
            fraction => format!("{whole}.{fraction}"),
        }))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 60;
        write!(f, "{:.LONGEST$}{}", self.0, if self.0.len() > LONGEST { "…" } else { "" })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Answer {
    /// A whole number, or else a string, since few readers of JSON would keep its digits.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_i64() {
            Some(number) => serializer.serialize_i64(number),
            None => serializer.serialize_str(&self.0),
        }
    }
}
