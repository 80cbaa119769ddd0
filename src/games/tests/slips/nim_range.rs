//! Slips in `nim-range`: a short path in a machine word, a top bit from floating point, and too
//! little room, and something kept from the case before.

use num_bigint::{BigInt, BigUint};

use super::{Solution, input_of};
use crate::cases::{Batch, Case, Solved};
use crate::games::NimRange;

/// Whether a number, given by its digits and its value, takes the short path.
type IsShort = Box<dyn Fn(&str, &BigUint) -> bool>;

/// `answer` gets the digits of each case.
pub fn solution(name: String, answer: impl Fn(&str) -> Option<String> + 'static) -> Solution {
    Solution::new(name, move |input| {
        let line = |digits| Some(answer(digits)? + "\n");
        input.lines().skip(1).map(line).collect()
    })
}

fn residue(digits: &str) -> u8 {
    digits[digits.len().saturating_sub(2)..]
        .parse::<u8>()
        .unwrap()
        % 4
}

/// The formula, for a top bit that may be wrong.
fn with_top_bit(digits: &str, top_bit: impl FnOnce(&BigInt) -> Option<u64>) -> Option<String> {
    let n: BigInt = digits.parse().ok()?;
    let answer = match residue(digits) {
        3 => BigInt::ZERO,
        1 => (n + 1) / 2,
        _ => &n - (BigInt::from(1) << top_bit(&n)?) + 1,
    };
    Some(answer.to_string())
}

pub fn exact(digits: &str) -> Option<String> {
    with_top_bit(digits, |n| Some(n.bits() - 1))
}

pub fn right() -> Vec<Solution> {
    let fresh = keeping_the_power("a new power for each case".into(), |_, _| true);
    vec![solution("the formula".into(), exact), fresh]
}

/// Inputs from which to learn whether a method is wrong at all.
pub fn suspects() -> Vec<Solved> {
    let twos = (3..=130)
        .chain([1023, 1024, 3321])
        .map(|bits| BigUint::ONE << bits);
    let tens = (1..=40)
        .chain([309])
        .map(|zeros| BigUint::from(10u8).pow(zeros));
    let near = |centre: BigUint| (0..8u8).map(move |step| &centre + step - 4u8);
    let numbers = twos.chain(tens).flat_map(near);
    let mut suspects: Vec<_> = numbers.map(input_of::<NimRange>).collect();
    suspects.extend(pairs());
    suspects
}

/// Each of some numbers after each larger one.
fn pairs() -> Vec<Solved> {
    let larger_ones = [16, 37, 98, 500, 777, 1000, 123_456, 10u64.pow(12) + 1];
    let numbers: Vec<u64> = (1..=13).chain(larger_ones).collect();
    let mut pairs = Vec::new();
    for (index, &larger) in numbers.iter().enumerate() {
        for &smaller in &numbers[..index] {
            let batch: Batch = [larger, smaller].into_iter().map(Case::of).collect();
            pairs.push(Solved::new::<NimRange>(batch).unwrap());
        }
    }
    pairs
}

pub fn slips() -> Vec<Solution> {
    let mut slips = word_paths();
    slips.extend(top_bits());
    let (suspects, smallest) = (suspects(), input_of::<NimRange>(1u8));
    slips.retain(|it| it.passes(&smallest) && !suspects.iter().all(|test| it.passes(test)));
    assert!(slips.len() > 100);
    slips.extend(too_little_room());
    slips.extend(miscounted_padding());
    slips.extend(stale_powers());
    slips.extend(stale_digits());
    slips
}

/// The largest value that a short path computes, by the residue of n.
type Peak = fn(&BigUint, u8) -> Option<BigUint>;

const PEAKS: [(&str, Peak); 6] = [
    ("n", |n, _| Some(n.clone())),
    ("n + 1", |n, _| Some(n + 1u8)),
    ("the power past n", |n, _| Some(BigUint::ONE << n.bits())),
    ("n, if it is 0 mod 4", |n, residue| {
        (residue == 0).then(|| n.clone())
    }),
    ("n, if it is 1 mod 4", |n, residue| {
        (residue == 1).then(|| n.clone())
    }),
    ("n + 2, if n is 2 mod 4", |n, residue| {
        (residue == 2).then(|| n + 2u8)
    }),
];

/// The short path is taken by the count of digits or of bits, and goes wrong if a value passes the
/// end of its type. 53 bits are those of a double.
fn word_paths() -> Vec<Solution> {
    let types = [
        (31, 9),
        (32, 9),
        (53, 15),
        (63, 18),
        (64, 19),
        (127, 38),
        (128, 38),
    ];
    let mut family = Vec::new();
    for ((bits, safe_digits), (value, peak)) in
        types.into_iter().flat_map(|it| PEAKS.map(|p| (it, p)))
    {
        let path = |name: String, is_short: IsShort| {
            solution(format!("{value} in {bits} bits, {name}"), move |digits| {
                let n = digits.parse().unwrap();
                let overflows = peak(&n, residue(digits)).is_some_and(|peak| peak.bits() > bits);
                exact(digits).filter(|_| !(overflows && is_short(digits, &n)))
            })
        };
        for most in [safe_digits, safe_digits + 1] {
            family.push(path(
                format!("up to {most} digits"),
                Box::new(move |it, _| it.len() <= most),
            ));
        }
        for most in [bits, bits + 1] {
            family.push(path(
                format!("up to {most} bits"),
                Box::new(move |_, n| n.bits() <= most),
            ));
        }
    }
    // One path ends a digit before the other begins, and one of them drops the longest numbers.
    for length in [10, 16, 17, 18, 19, 20, 38, 39] {
        for lost in 0..4 {
            family.push(solution(
                format!("no path for {length} digits and {lost} mod 4"),
                move |digits| {
                    exact(digits).filter(|_| digits.len() != length || residue(digits) != lost)
                },
            ));
        }
    }
    family
}

/// The logarithm as Python takes it, which has no end of range.
fn split_log(digits: &str, log: fn(f64) -> f64) -> f64 {
    let (head, tail) = digits.split_at(digits.len().min(300));
    log(head.parse().unwrap()) + tail.len() as f64 * log(10.0)
}

fn top_bits() -> Vec<Solution> {
    type Estimate = fn(&str) -> f64;
    fn double(digits: &str) -> f64 {
        digits.parse().unwrap()
    }
    let estimates: [(_, Estimate); 8] = [
        ("log2", |n| double(n).log2()),
        ("ln / ln 2", |n| double(n).ln() / 2f64.ln()),
        ("log10 / log10 2", |n| {
            split_log(n, f64::log10) / 2f64.log10()
        }),
        ("log2 + 1e-9", |n| split_log(n, f64::log2) + 1e-9),
        ("log2 in a float", |n| (double(n) as f32).log2().into()),
        ("the exponent", |n| {
            (double(n).to_bits() >> 52) as f64 - 1023.0
        }),
        ("the digit count × 3.32", |n| (n.len() - 1) as f64 * 3.32),
        ("the digit count × log2 10", |n| {
            (n.len() - 1) as f64 * 10f64.log2()
        }),
    ];
    let mut family = Vec::new();
    for (estimate_name, estimate) in estimates {
        // Past this many digits the top bit is exact. Below, the estimate may be stepped up or down.
        for most_digits in [15, 16, 17, 18, 19, 38, 308, 309, 1001] {
            for (down, up) in [(0, 0), (0, 3), (1, 0), (1, 3), (1, 4)] {
                let name = format!("{estimate_name} up to {most_digits} digits, −{down} +{up}");
                family.push(solution(name, move |digits| {
                    with_top_bit(digits, |n| {
                        let (right, guess) = (n.bits() - 1, estimate(digits));
                        if digits.len() > most_digits {
                            return Some(right);
                        }
                        let guess = guess.is_finite().then_some(guess as u64)?;
                        Some(right.clamp(guess.saturating_sub(down), guess + up))
                    })
                }));
            }
        }
    }
    family
}

fn too_little_room() -> Vec<Solution> {
    let mut family = Vec::new();
    for room in [100, 255, 256, 500, 999, 1000] {
        family.push(solution(format!("room for {room} digits"), move |digits| {
            exact(digits).filter(|_| digits.len() <= room)
        }));
    }
    for powers in [64, 1000, 1024, 3000, 3300, 3321] {
        family.push(solution(
            format!("a table of {powers} powers"),
            move |digits| with_top_bit(digits, |n| Some(n.bits().min(powers) - 1)),
        ));
    }
    // Python's `Decimal` keeps 28 digits, and its `/` gives a double.
    for kept in [16, 28] {
        family.push(solution(
            format!("halving to {kept} digits"),
            move |digits| exact(digits).filter(|half| residue(digits) != 1 || half.len() <= kept),
        ));
    }
    // The digits of a longer case stay in the array, past the part that is cleared.
    for cleared in [4, 20, 125, 250, 500, 1000] {
        family.push(Solution::new(
            format!("only {cleared} digits cleared"),
            move |input| {
                let lengths: Vec<_> = input.lines().skip(1).map(str::len).collect();
                let is_spoilt = lengths.windows(2).any(|two| two[0] > two[1].max(cleared));
                let line = |digits| Some(exact(digits).filter(|_| !is_spoilt)? + "\n");
                input.lines().skip(1).map(line).collect()
            },
        ));
    }
    family
}

/// The even case before, and the power of two that was found for it.
struct Kept {
    length: usize,
    power: BigUint,
}

/// The search for the top bit goes on from the case before, unless it `starts_anew`.
fn keeping_the_power(name: String, starts_anew: fn(&str, &Kept) -> bool) -> Solution {
    Solution::new(name, move |input| {
        let mut kept = Kept {
            length: 0,
            power: BigUint::ONE,
        };
        let mut output = String::new();
        for digits in input.lines().skip(1) {
            if residue(digits).is_multiple_of(2) {
                if starts_anew(digits, &kept) {
                    kept.power = BigUint::ONE;
                }
                let top_bit = digits.parse::<BigUint>().ok()?.bits() - 1;
                kept.power = kept.power.max(BigUint::ONE << top_bit);
                kept.length = digits.len();
            }
            output += &with_top_bit(digits, |_| Some(kept.power.bits() - 1))?;
            output += "\n";
        }
        Some(output)
    })
}

fn stale_powers() -> Vec<Solution> {
    type StartsAnew = fn(&str, &Kept) -> bool;
    let rules: [(_, StartsAnew); 7] = [
        ("never", |_, _| false),
        ("at the same length", |n, kept| n.len() == kept.length),
        ("at another length", |n, kept| n.len() != kept.length),
        ("among tiny ones, or at the same length", |n, kept| {
            let is_tiny = n.len() == 1 || n == "10";
            is_tiny && kept.power.bits() <= 4 || n.len() == kept.length
        }),
        ("unless n is two digits shorter", |n, kept| {
            n.len() + 2 > kept.length
        }),
        ("unless n has one digit", |n, kept| {
            n.len() > 1 || kept.power.bits() <= 4
        }),
        ("unless a word follows a long number", |n, kept| {
            n.len() > 18 || kept.length <= 18
        }),
    ];
    let slip = |(when, rule)| keeping_the_power(format!("a new power {when}"), rule);
    rules.into_iter().map(slip).collect()
}

/// The path for one residue prints from an array that it never clears. Only the answers of some
/// length go that way.
fn stale_digits() -> Vec<Solution> {
    let mut family = Vec::new();
    for path in [0, 1, 2] {
        for length in [1, 2, 3] {
            let name = format!("old digits after {length} if n is {path} mod 4");
            family.push(Solution::new(name, move |input| {
                let mut before = String::new();
                let mut output = String::new();
                for digits in input.lines().skip(1) {
                    let answer = exact(digits)?;
                    output += &answer;
                    if residue(digits) == path {
                        if answer.len() == length {
                            output += before.get(length..).unwrap_or_default();
                        }
                        before = answer;
                    }
                    output += "\n";
                }
                Some(output)
            }));
        }
    }
    family
}

/// A chain of comparisons decides how many zeros pad a limb, and one of them is off by one. Only
/// one formula may print that way, and only past 10^15.
fn miscounted_padding() -> Vec<Solution> {
    let mut family = Vec::new();
    for width in [4, 5, 6, 7, 8, 9, 16, 17, 18] {
        for zeros in 1..width {
            let power = 10u64.pow(zeros as u32);
            for (limb, parity) in [(power, 0), (power, 1), (power - 1, 0), (power - 1, 1)] {
                let padded = format!("{limb:0width$}");
                let name = format!("the limb {padded} mispadded if n is {parity} mod 2");
                family.push(solution(name, move |digits| {
                    let is_affected = digits.len() > 16 && residue(digits) % 2 == parity;
                    exact(digits).filter(|answer| !is_affected || !has_limb(answer, &padded))
                }));
            }
        }
    }
    family
}

/// The highest limb is not padded, and the lowest is left out as the easy one to reach.
fn has_limb(number: &str, limb: &str) -> bool {
    let mut inner = number.as_bytes().rchunks_exact(limb.len()).skip(1);
    inner.any(|digits| digits == limb.as_bytes())
}
