//! Slips in `fib`. Most come from floating point, or from a narrow type.

use super::{Solution, input_of};
use crate::cases::Solved;
use crate::games::Fib;

const LIMIT: i64 = 10i64.pow(15);

/// F(0) to F(79).
fn table() -> Vec<i64> {
    let pairs = std::iter::successors(Some((0, 1)), |&(low, high)| Some((high, low + high)));
    pairs.map(|(low, _)| low).take(80).collect()
}

fn largest_within(terms: &[i64], n: i64) -> Option<i64> {
    terms.iter().copied().take_while(|&term| term <= n).last()
}

/// The terms of n, from the largest down. A wrong term may keep the loop from ending.
fn split(mut n: i64, term_of: impl Fn(i64) -> Option<i64>) -> Option<Vec<i64>> {
    let mut terms = Vec::new();
    while n > 0 {
        terms.push(term_of(n).filter(|_| terms.len() < 100)?);
        n -= terms.last()?;
    }
    Some(terms)
}

fn solution<A: ToString>(name: String, answer: impl Fn(i64) -> Option<A> + 'static) -> Solution {
    Solution::new(name, move |input| {
        Some(answer(input.trim().parse().unwrap())?.to_string() + "\n")
    })
}

fn greedy(name: String, term_of: impl Fn(i64) -> Option<i64> + 'static) -> Solution {
    solution(name, move |n| split(n, &term_of)?.pop())
}

fn exact_split(n: i64) -> Option<Vec<i64>> {
    let terms = table();
    split(n, |rest| largest_within(&terms, rest))
}

fn exact(n: i64) -> Option<i64> {
    exact_split(n)?.pop()
}

pub fn right() -> Vec<Solution> {
    vec![solution("the greedy loop".into(), exact)]
}

/// Inputs from which to learn whether a method is wrong at all, as rounding differs by system.
pub fn suspects() -> Vec<Solved> {
    let near = table().into_iter().flat_map(|term| term - 3..=term + 3);
    let legal = near.filter(|n| (2..=LIMIT).contains(n));
    legal.map(|n| input_of::<Fib>(n as u64)).collect()
}

pub fn slips() -> Vec<Solution> {
    let mut slips = [by_logarithm, by_binet, by_a_test_for_fibonacci_numbers]
        .into_iter()
        .flat_map(|family| family())
        .collect::<Vec<_>>();
    let (suspects, smallest) = (suspects(), input_of::<Fib>(2u8));
    slips.retain(|it| it.passes(&smallest) && !suspects.iter().all(|test| it.passes(test)));
    assert!(slips.len() > 40);
    slips.extend(too_narrow());
    slips.extend(too_short());
    slips.extend(in_the_middle());
    slips.extend(by_the_low_bits());
    slips
}

type Rounding = fn(f64) -> f64;

/// The precisions of a `double` and of a `float`.
const PRECISIONS: [(&str, Rounding); 2] = [("double", |x| x), ("float", |x| x as f32 as f64)];
/// The golden ratio, as people type it.
const RATIOS: [f64; 4] = [
    1.618_033_988_749_895,
    1.618_033_988_749_89,
    1.618_033_988_7,
    1.618_034,
];

fn by_logarithm() -> Vec<Solution> {
    let logarithms: [(_, Rounding); 3] = [("ln", f64::ln), ("log2", f64::log2), ("lg", f64::log10)];
    let mut family = Vec::new();
    for ((base, log), ratio) in logarithms
        .into_iter()
        .flat_map(|it| RATIOS.map(|r| (it, r)))
    {
        for (inside, outside) in [
            (0.5, 0.0),
            (1.0, 0.0),
            (0.5, 1e-9),
            (0.5, 1e-14),
            (0.5, 1e-13),
        ] {
            // Some step back if the term is too large, which mends half of the fault.
            for steps_back in [false, true] {
                let name = format!("{base}(n√5 + {inside}) by {ratio} + {outside}, {steps_back}");
                let terms = table();
                family.push(greedy(name, move |n| {
                    let index = log(n as f64 * 5f64.sqrt() + inside) / log(ratio) + outside;
                    let is_too_large = terms[index as usize] > n;
                    Some(terms[index as usize - usize::from(steps_back && is_too_large)])
                }));
            }
        }
    }
    family
}

fn by_binet() -> Vec<Solution> {
    type Power = fn(f64, i32) -> f64;
    let powers: [(_, Power); 4] = [
        ("pow", |x, k| x.powf(k.into())),
        ("squaring", f64::powi),
        ("products", |x, k| (0..k).fold(1.0, |power, _| power * x)),
        ("exp", |x, k| (x.ln() * f64::from(k)).exp()),
    ];
    let mut family = Vec::new();
    for ((method, power), ratio) in powers.into_iter().flat_map(|it| RATIOS.map(|r| (it, r))) {
        for (precision, round) in PRECISIONS {
            let term = |k| round(power(ratio, k) / 5f64.sqrt()).round() as i64;
            let terms: Vec<_> = (0..80).map(term).collect();
            let name = format!("Binet's table by {method} of {ratio} in a {precision}");
            family.push(greedy(name, move |n| largest_within(&terms, n)));
        }
    }
    family
}

/// These print n if they take it for a Fibonacci number, and else go on with the rest.
fn by_a_test_for_fibonacci_numbers() -> Vec<Solution> {
    fn with_test(name: String, is_term: impl Fn(i64) -> bool + 'static) -> Solution {
        let terms = table();
        greedy(name, move |n| {
            if is_term(n) {
                Some(n)
            } else {
                largest_within(&terms, n - 1)
            }
        })
    }
    let is_square = |x: i64| x >= 0 && x.isqrt().pow(2) == x;
    let mut family = vec![
        with_test("5n² ± 4 in 64 bits".into(), move |n| {
            [4, -4]
                .into_iter()
                .any(|four| is_square(n.wrapping_mul(5 * n).wrapping_add(four)))
        }),
        with_test("5n² ± 4 in a double".into(), |n| {
            [4.0, -4.0]
                .into_iter()
                .any(|four| (5.0 * (n as f64).powi(2) + four).sqrt() % 1.0 == 0.0)
        }),
    ];
    for tolerance in [1e-6, 1e-9, 1e-12, 1e-13, 1e-14, 2e-15] {
        let terms = table();
        let is_near = move |n, term: &i64| ((n - term) as f64 / n as f64).abs() < tolerance;
        family.push(with_test(format!("equal within {tolerance}"), move |n| {
            terms.iter().any(|term| is_near(n, term))
        }));
    }
    family
}

fn too_narrow() -> Vec<Solution> {
    type Cut = fn(i64) -> i64;
    let types: [(_, Cut); 4] = [
        ("an int", |n| (n as i32).into()),
        ("an int that saturates", |n| n.min(i32::MAX.into())),
        ("an unsigned int", |n| (n as u32).into()),
        ("a float", |n| n as f32 as i64),
    ];
    let mut family = Vec::new();
    for (name, cut) in types {
        let terms: Vec<_> = table().into_iter().map(cut).collect();
        family.extend([
            solution(format!("n in {name}"), move |n| exact(cut(n))),
            solution(format!("the answer in {name}"), move |n| exact(n).map(cut)),
            greedy(format!("the table in {name}"), move |n| {
                largest_within(&terms, n)
            }),
            solution(format!("the rest in {name}"), move |n| {
                match n - largest_within(&table(), n)? {
                    0 => Some(n),
                    rest => exact(cut(rest)),
                }
            }),
            // A Fibonacci number returns early, and so never meets the narrow variable.
            solution(format!("the last of several terms in {name}"), move |n| {
                exact(n).map(|term| if term == n { n } else { cut(term) })
            }),
        ]);
    }
    for bits in [31, 32, 63, 64] {
        family.push(solution(
            format!("the terms as a mask of {bits} bits"),
            move |n| {
                let (terms, mut indices) = (table().split_off(2), Vec::new());
                for term in exact_split(n)? {
                    indices.push(terms.iter().position(|&it| it == term)? % bits);
                }
                Some(terms[indices.into_iter().min()?])
            },
        ));
    }
    // `cout` gives a double six digits, and Java's `println` seven.
    for digits in [6, 7] {
        family.push(solution(
            format!("a double printed with {digits} digits"),
            move |n| exact(n).filter(|&answer| answer < 10i64.pow(digits)),
        ));
    }
    family
}

fn too_short() -> Vec<Solution> {
    let mut family = Vec::new();
    for length in [40, 46, 50, 60, 64, 70, 72, 73] {
        let terms = table()[..length].to_vec();
        family.push(greedy(format!("a table of {length}"), move |n| {
            largest_within(&terms, n)
        }));
    }
    family.push(solution("a table that must reach past n".into(), |n| {
        exact(n).filter(|_| table().iter().any(|&term| n <= term && term <= LIMIT))
    }));
    for room in [16, 20, 30, 32, 35] {
        family.push(solution(format!("room for {room} terms"), move |n| {
            exact_split(n).filter(|terms| terms.len() <= room)?.pop()
        }));
    }
    // It counts up to the answer, or fills an array up to n.
    family.push(solution("linear in the answer".into(), |n| {
        exact(n).filter(|&it| it < 1 << 31)
    }));
    family.push(solution("linear in n".into(), |n| {
        exact(n).filter(|_| n < 1 << 31)
    }));
    family
}

/// These change their method at some bound, and only the method below it is wrong.
fn in_the_middle() -> Vec<Solution> {
    let mut family = Vec::new();
    let mut add = |name: &str, bound: i64, below: fn(i64) -> Option<i64>| {
        let name = format!("{name} below {bound}");
        family.push(solution(
            name,
            move |n| {
                if n < bound { below(n) } else { exact(n) }
            },
        ));
    };
    for bound in [200, 1000] {
        add("signed bytes", bound, |n| Some((exact(n)? as i8).into()));
    }
    for bound in [50_000, 100_000] {
        add("shorts", bound, |n| Some((exact(n)? as i16).into()));
    }
    add("the last of several terms in a short", 1_000_000, |n| {
        exact(n).filter(|&term| term == n || term < 1 << 16)
    });
    add("floats", 100_000_000, |n| Some(exact(n)? as f32 as i64));
    add("the last of several terms in a float", 1 << 30, |n| {
        exact(n).filter(|&term| term == n || term as f32 as i64 == term)
    });
    add("ints", 1 << 32, |n| Some((exact(n)? as i32).into()));

    // The table ends one place before the other method begins.
    for bound in (2..15).map(|zeros| 10i64.pow(zeros)).chain([1 << 16]) {
        let name = format!("no method for {bound}");
        family.push(solution(name, move |n| exact(n).filter(|_| n != bound)));
    }
    // A table that was typed by hand has one wrong entry.
    for index in 4..=73 {
        let mut terms = table();
        terms[index] += 1;
        let name = format!("F({index}) mistyped");
        family.push(greedy(name, move |n| largest_within(&terms, n)));
    }
    family
}

/// These keep 64 bits everywhere but in one test.
fn by_the_low_bits() -> Vec<Solution> {
    let mut family = Vec::new();
    for base_case in 1..=3 {
        let name = format!("the base case {base_case} tested on an int");
        family.push(solution(name, move |n| {
            if n as i32 == base_case {
                return Some(n);
            }
            exact(n)
        }));
    }
    family.push(solution("the rest tested on an int".into(), |n| {
        let largest = largest_within(&table(), n)?;
        if (n - largest) as i32 == 0 {
            return Some(largest);
        }
        exact(n)
    }));
    family
}
