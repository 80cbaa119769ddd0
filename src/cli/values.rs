//! Parses the values of options.

use std::path::Path;
use std::time::Duration;

use clap::error::ErrorKind;
use num_bigint::BigUint;

use crate::input::Format;
use crate::judge::FileNames;
use crate::text::abridge;

/// `1000`, `1e15` or `10^15`.
pub fn number(text: &str) -> Result<BigUint, &'static str> {
    let digits = |text: &str| {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit());
        let number = text.parse::<BigUint>().ok().filter(|_| is_plain);
        number.ok_or("write a whole number as 1000, 1e15 or 10^15")
    };
    let power = |base: BigUint, exponent: &str| match u32::try_from(digits(exponent)?) {
        Ok(exponent) if base.bits() * u64::from(exponent) < 100_000 => Ok(base.pow(exponent)),
        _ => Err("it is far beyond the statement's limit"),
    };
    if let Some((base, exponent)) = text.split_once('^') {
        power(digits(base)?, exponent)
    } else if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
        Ok(digits(factor)? * power(10u8.into(), exponent)?)
    } else {
        digits(text)
    }
}

/// Holds `--max` to the statement, whose limit is also the default.
pub fn bound(max: Option<BigUint>, format: &Format) -> Result<BigUint, clap::Error> {
    let max = max.unwrap_or_else(|| format.max_value().value());
    if !format.value.admits(&(&max).into()) {
        let (max, limit) = (abridge(max), &format.value);
        let message = format!("--max {max} is outside the statement's limits, {limit}");
        return Err(clap::Error::raw(ErrorKind::ValueValidation, message));
    }
    Ok(max)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("write seconds from 0.001 to 86400, such as 2 or 0.5")
}

pub fn file_names(text: &str) -> Result<FileNames, &'static str> {
    let is_bare = |name: &str| Path::new(name).file_name().is_some_and(|bare| bare == name);
    match text.split(',').collect::<Vec<_>>()[..] {
        [input, output] if is_bare(input) && is_bare(output) && input != output => Ok(FileNames {
            input: input.into(),
            output: output.into(),
        }),
        _ => Err("give two different file names with no folder, such as nim.in,nim.out"),
    }
}
