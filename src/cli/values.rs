//! Parses the values of options.

use std::path::Path;
use std::time::Duration;

use clap::error::ErrorKind;
use num_bigint::BigUint;

use crate::bignum::Natural;
use crate::input::{Format, typed_number};
use crate::judge::FileNames;
use crate::text::abridge;

/// A parser of the numbers from 1 to `most`.
pub fn count(most: u64) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| match typed_number(text)?.to_word() {
        Some(count @ 1..) if count <= most => Ok(count as usize),
        _ => Err(format!("write a number from 1 to {most}")),
    }
}

pub fn mebibytes(text: &str) -> Result<u64, &'static str> {
    match text.parse() {
        Ok(count @ 4..=1_048_576) => Ok(count),
        _ => Err("write the MiB as a number from 4 to 1048576, with no unit, such as 256"),
    }
}

/// Holds `--max` to the statement, whose limit is also the default.
pub fn bound(max: Option<Natural>, format: &Format) -> Result<BigUint, clap::Error> {
    match max {
        None => Ok(format.max_value().value()),
        Some(max) if format.value.admits(&max) => Ok(max.to_biguint()),
        Some(max) => {
            let max = abridge(max);
            let limit = &format.value;
            let message = format!("--max {max} is outside the statement's limits, {limit}");
            Err(clap::Error::raw(ErrorKind::ValueValidation, message))
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds @ 0.001..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("write seconds from 0.001 to 86400, such as 2 or 0.5"),
    }
}

pub fn file_names(text: &str) -> Result<FileNames, &'static str> {
    let is_bare = |name: &str| Path::new(name).file_name().is_some_and(|bare| bare == name);
    let names: Vec<_> = text.split(',').collect();
    match names[..] {
        [input, output] if is_bare(input) && is_bare(output) && input != output => {
            Ok(FileNames::new(input.into(), output.into()))
        }
        _ => Err("give two different file names with no folder, such as nim.in,nim.out"),
    }
}
