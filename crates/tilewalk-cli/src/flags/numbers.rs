//! Numbers as people type them.

/// Reads a count: `1000`, `1_000`, `1e3`, `2.5e3` or `10^3`.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    let text = text.strip_prefix('+').unwrap_or(text).replace('_', "").to_ascii_lowercase();
    let value = if let Some((base, exponent)) = text.split_once('^') {
        power(whole(base)?, whole(exponent)?)
    } else if let Some((digits, exponent)) = text.split_once('e') {
        let (integer, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let fraction = fraction.trim_end_matches('0');
        let exponent = whole(exponent.strip_prefix('+').unwrap_or(exponent))?;
        let zeros = exponent.checked_sub(fraction.len() as u64).ok_or(NOT_A_COUNT)?;
        let digits = whole(&format!("{integer}{fraction}"))?;
        power(10, zeros).and_then(|scale| digits.checked_mul(scale))
    } else {
        Some(whole(&text)?)
    };
    value.ok_or_else(|| TOO_LARGE.into())
}

/// Reads `X,Y`, each of which is a count with a sign.
pub(crate) fn offset(text: &str) -> Result<(i64, i64), &'static str> {
    let signed = |text: &str| {
        let size = i64::try_from(count(text.strip_prefix('-').unwrap_or(text)).ok()?).ok()?;
        Some(if text.starts_with('-') { -size } else { size })
    };
    let numbers = text.split_once(',').and_then(|(x, y)| signed(x.trim()).zip(signed(y.trim())));
    numbers.ok_or("expected two whole numbers, such as 10,-3")
}

/// Reads a number of bytes, in which `K`, `M` and `G` are powers of 1024.
pub(crate) fn size(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    bytes.ok().filter(|&bytes| bytes > 0).ok_or("expected a size such as 512M or 8G")
}

const NOT_A_COUNT: &str = "expected a whole number such as 100, 1_000_000, 1e9 or 2^30";
const TOO_LARGE: &str = "expected a number below 2^64, which is about 1.8e19";

fn whole(digits: &str) -> Result<u64, &'static str> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { digits.parse().map_err(|_| TOO_LARGE) } else { Err(NOT_A_COUNT) }
}

fn power(base: u64, exponent: u64) -> Option<u64> {
    base.checked_pow(exponent.try_into().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_exactly() {
        for (text, value) in [
            ("0", 0),
            ("+7", 7),
            ("1_000_000", 1_000_000),
            ("1e9", 1_000_000_000),
            ("1E+06", 1_000_000),
            ("2.50e1", 25),
            ("1.8446744073709551615e19", u64::MAX),
            ("2^63", 1 << 63),
            ("10^0", 1),
        ] {
            assert_eq!(count(text), Ok(value), "{text}");
        }
    }

    #[test]
    fn fractions_and_overflows_are_refused() {
        for text in ["", "_", "-1", "1.5", "1.25e1", "1e-3", "e3", "2^", "2^3^2", "1,000", "ten"] {
            assert_eq!(count(text), Err(NOT_A_COUNT.into()), "{text}");
        }
        for text in ["2^64", "2e19", "1e99999999999", "18446744073709551616"] {
            assert_eq!(count(text), Err(TOO_LARGE.into()), "{text}");
        }
    }
}
