//! Numbers as people type them: `1000`, `1e15` or `10^15`.

use num_bigint::BigUint;

use crate::bignum::Natural;

/// The most digits that a number may have, leading zeros included.
pub const MAX_DIGITS: usize = 2_000_000;
/// The bits of 10^MAX_DIGITS.
const MAX_BITS: u64 = 6_643_857;

pub const TOO_LONG: &str = "a number may have at most 2,000,000 digits";
const MISSPELT: &str = "write a whole number as 1000, 1e15 or 10^15";

/// Refuses a number of over [`MAX_DIGITS`] digits. A power that is far past that is refused from an
/// estimate of its length, so no text can cause a long wait.
pub fn typed_number(text: &str) -> Result<Natural, &'static str> {
    let (first, exponent) = text.split_once(['e', 'E', '^']).unwrap_or((text, "0"));
    if !is_digits(first.as_bytes()) || !is_digits(exponent.as_bytes()) {
        return Err(MISSPELT);
    }
    let base = Natural::from_digits(first.as_bytes());
    let exponent = exponent.parse().unwrap_or(u32::MAX);
    let digits = if !text.contains('^') {
        with_zeros(first, exponent)?
    } else if base == Natural::Word(10) {
        with_zeros("1", exponent)?
    } else {
        power(base.to_biguint(), exponent)?.to_string()
    };
    if digits.len() > MAX_DIGITS {
        return Err(TOO_LONG);
    }
    Ok(Natural::from_digits(digits.as_bytes()))
}

/// It looks at every byte, even after one that is no digit, so that the compiler can vectorise it.
pub fn is_digits(text: &[u8]) -> bool {
    let mut are_all_digits = !text.is_empty();
    for byte in text {
        are_all_digits &= byte.is_ascii_digit();
    }
    are_all_digits
}

fn with_zeros(digits: &str, zeros: u32) -> Result<String, &'static str> {
    if zeros as usize > MAX_DIGITS {
        return Err(TOO_LONG);
    }
    Ok(digits.to_owned() + &"0".repeat(zeros as usize))
}

fn power(base: BigUint, exponent: u32) -> Result<BigUint, &'static str> {
    // A smaller power is quick, and gives a lower bound on the bits. The second bound is close.
    for part in [1, exponent / 64 + 1] {
        let bits = base.pow(part).bits().saturating_sub(1);
        if bits * u64::from(exponent) / u64::from(part) > MAX_BITS {
            return Err(TOO_LONG);
        }
    }
    Ok(base.pow(exponent))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digits(text: &str) -> Result<String, &'static str> {
        typed_number(text).map(|number| number.to_string())
    }

    #[test]
    fn powers_are_exact() {
        for text in ["1e1000", "10^1000", "1000E997", "100^500", "010^01000"] {
            assert_eq!(digits(text), Ok(format!("1{}", "0".repeat(1000))));
        }
        assert_eq!(digits("2^64").unwrap(), "18446744073709551616");
        assert_eq!(digits("1^99999999999").unwrap(), "1");
        for text in ["", "e5", "1e", "1e-5", "1.5e3", "2^2^2", "1e2e3", "10**3"] {
            assert_eq!(digits(text), Err(MISSPELT), "{text}");
        }
    }

    #[test]
    fn the_limit_on_digits_is_exact() {
        assert_eq!(BigUint::from(10u8).pow(MAX_DIGITS as u32).bits(), MAX_BITS);
        for text in ["9e1999999", "10^1999999"] {
            assert_eq!(digits(text).unwrap().len(), MAX_DIGITS);
        }
        for text in [
            "10e1999999",
            "10^2000000",
            "2^6643858",
            "3^4300000",
            "9^99999999999",
        ] {
            assert_eq!(digits(text), Err(TOO_LONG), "{text}");
        }
    }
}
