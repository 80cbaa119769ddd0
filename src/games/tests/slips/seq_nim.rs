//! Slips in `seq-nim`: in reading and writing, in what stays between cases, in time, and in types.

use std::collections::HashSet;

use super::Solution;

type CountOfOnes = Box<dyn Fn(&[u64]) -> usize>;

/// More steps than any machine takes within the time limit.
const TOO_MANY_STEPS: usize = 2_000_000_000;

fn line(first_wins: bool) -> &'static str {
    if first_wins { "First\n" } else { "Second\n" }
}

/// The formula, for a count of leading 1s that may be wrong.
fn by_count(ones: usize, n: usize) -> bool {
    (ones == n) == (ones % 2 == 1)
}

fn leading(row: &[u64], is_one: impl Fn(u64) -> bool) -> usize {
    row.iter().take_while(|&&pile| is_one(pile)).count()
}

fn exact(row: &[u64]) -> bool {
    by_count(leading(row, |pile| pile == 1), row.len())
}

/// A number that is not there reads as 0, as it does in most fast readers.
fn rows(input: &str) -> impl Iterator<Item = Vec<u64>> {
    let mut numbers = input.split_ascii_whitespace().map(|it| it.parse().unwrap());
    let mut next = move || numbers.next().unwrap_or(0);
    (0..next()).map(move |_| (0..next()).map(|_| next()).collect())
}

fn answers(input: &str, mut first_wins: impl FnMut(&[u64]) -> Option<bool>) -> Option<String> {
    rows(input).map(|row| first_wins(&row).map(line)).collect()
}

fn solution(name: String, first_wins: impl Fn(&[u64]) -> Option<bool> + 'static) -> Solution {
    Solution::new(name, move |input| answers(input, &first_wins))
}

fn exact_answers(input: &str) -> Option<String> {
    answers(input, |row| Some(exact(row)))
}

pub fn right() -> Vec<Solution> {
    let mut right = vec![
        Solution::new("the formula", exact_answers),
        skipping(usize::MAX),
    ];
    right.extend(stale_arrays("all", |n| n + 1));
    right
}

pub fn slips() -> Vec<Solution> {
    let mut slips = Vec::from([100, 1000, 100_000, 1_000_000, 1 << 20, 1_099_000].map(skipping));
    slips.extend(short_buffers());
    slips.extend(stale_arrays("a quarter", |n| n / 4));
    slips.extend(stale_arrays("the row itself", |n| n));
    for cleared in [100, 1000, 10_000, 25_000, 32_768, 49_000] {
        slips.extend(stale_arrays(&cleared.to_string(), move |_| cleared));
    }
    slips.extend(
        [quadratic, masks, narrow_types]
            .into_iter()
            .flat_map(|family| family()),
    );
    slips
}

/// It reads up to the first larger pile, and skips the rest with `cin.ignore(most, '\n')`.
fn skipping(most: usize) -> Solution {
    fn next(rest: &mut &str) -> Option<usize> {
        let start = rest.trim_ascii_start();
        let number;
        (number, *rest) = start.split_at(start.find([' ', '\n'])?);
        number.parse().ok()
    }
    Solution::new(format!("cin.ignore({most})"), move |mut rest| {
        let answer = |rest: &mut &str| {
            let (n, mut ones) = (next(rest)?, 0);
            while ones < n && next(rest)? == 1 {
                ones += 1;
            }
            *rest = &rest[most.min(rest.find('\n')? + 1)..];
            Some(line(by_count(ones, n)))
        };
        (0..next(&mut rest)?).map(|_| answer(&mut rest)).collect()
    })
}

fn short_buffers() -> Vec<Solution> {
    let mut family = Vec::new();
    for room in [1 << 16, 1_000_000, 1 << 20, 1_100_010, 1_101_000, 1_102_000] {
        family.push(Solution::new(
            format!("one read of {room} bytes"),
            move |input| exact_answers(&input[..input.len().min(room)]),
        ));
    }
    family.push(Solution::new(
        "an overrun past 1,104,000 bytes in",
        |input| exact_answers(input).filter(|_| input.len() <= 1_104_000),
    ));
    for room in [200_005, 1_000_000, 1 << 20, 1_099_999] {
        family.push(Solution::new(
            format!("lines of {room} bytes"),
            move |input| {
                exact_answers(input).filter(|_| input.lines().all(|line| line.len() < room))
            },
        ));
    }
    for room in [1024, 4096, 6000, 6600, 6999] {
        family.push(Solution::new(format!("{room} bytes out"), move |input| {
            exact_answers(input).filter(|output| output.len() <= room)
        }));
    }
    for room in [1000, 10_000, 65_536, 99_999] {
        family.push(solution(format!("room for {room} piles"), move |row| {
            (row.len() <= room).then(|| exact(row))
        }));
    }
    for room in [100, 255, 999] {
        family.push(Solution::new(
            format!("room for {room} answers"),
            move |input| exact_answers(input).filter(|output| output.lines().count() <= room),
        ));
    }
    family
}

/// One array serves every case, and only its first `cleared(n)` places are cleared before each.
fn stale_arrays(part: &str, cleared: impl Fn(usize) -> usize + Copy + 'static) -> Vec<Solution> {
    type Method = fn(&mut [u64], &[u64]) -> bool;
    fn ones_in(array: &mut [u64], row: &[u64]) -> usize {
        array[..row.len()].copy_from_slice(row);
        leading(array, |pile| pile == 1)
    }
    let methods: [(_, Method); 3] = [
        ("counts past the row, then tests ==", |array, row| {
            by_count(ones_in(array, row), row.len())
        }),
        ("counts past the row, then tests >=", |array, row| {
            let ones = ones_in(array, row);
            (ones >= row.len()) == (ones % 2 == 1)
        }),
        ("marks the larger piles", |array, row| {
            array
                .iter_mut()
                .zip(row)
                .for_each(|(mark, &pile)| *mark |= u64::from(pile > 1));
            by_count(leading(&array[..row.len()], |mark| mark == 0), row.len())
        }),
    ];
    // Marks lie within the row, so to clear the row itself is enough for them.
    let methods = methods
        .into_iter()
        .take(if part == "the row itself" { 2 } else { 3 });
    let with_array = |(name, method): (_, Method)| {
        Solution::new(format!("clears {part}, and {name}"), move |input| {
            let mut array = vec![0; 100_001];
            answers(input, |row| {
                array[..cleared(row.len())].fill(0);
                Some(method(&mut array, row))
            })
        })
    };
    methods.map(with_array).collect()
}

fn quadratic() -> Vec<Solution> {
    fn distinct(row: &[u64]) -> usize {
        HashSet::<_>::from_iter(row).len()
    }
    fn ones(row: &[u64]) -> usize {
        row.iter().filter(|&&pile| pile == 1).count()
    }
    fn steps(row: &[u64], is_step: fn(&u64, &u64) -> bool) -> usize {
        row.windows(2)
            .filter(|two| is_step(&two[0], &two[1]))
            .count()
    }
    type Cost = fn(&[u64]) -> usize;
    let costs: [(_, Cost); 8] = [
        ("a list of the piles seen", |row| distinct(row).pow(2) / 2),
        ("a stack that rises", |row| steps(row, u64::lt).pow(2) / 2),
        ("a stack that falls", |row| steps(row, u64::gt).pow(2) / 2),
        ("ones × larger piles", |row| {
            ones(row) * (row.len() - ones(row))
        }),
        ("leading ones × larger piles", |row| {
            leading(row, |it| it == 1) * (row.len() - ones(row))
        }),
        ("a slice for each leading one", |row| {
            leading(row, |it| it == 1).pow(2) / 2
        }),
        ("a slice for each larger pile", |row| {
            (row.len() - ones(row)).pow(2) / 2
        }),
        ("stone by stone", |row| row.iter().sum::<u64>() as usize),
    ];
    let slow = |(name, cost): (&str, Cost)| {
        solution(name.into(), move |row| {
            (cost(row) < TOO_MANY_STEPS).then(|| exact(row))
        })
    };
    costs.map(slow).into()
}

/// A shift by the width of a word or more wraps around, as on x86.
fn masks() -> Vec<Solution> {
    let mut family = Vec::new();
    for bits in [32, 64, 128] {
        let mask = move |row: &[u64], has_bit: fn(u64) -> bool| {
            let places = (0..).zip(row).filter(|(_, pile)| has_bit(**pile));
            places.fold(0u128, |mask, (place, _): (usize, _)| {
                mask | 1 << (place % bits)
            })
        };
        // Rows longer than this take another path.
        for longest in [bits + 1, bits + 2, usize::MAX] {
            let masked = |name, count: CountOfOnes| {
                solution(
                    format!("{name} in {bits} bits, up to {longest} piles"),
                    move |row| {
                        let is_short = row.len() <= longest;
                        Some(if is_short {
                            by_count(count(row).min(row.len()), row.len())
                        } else {
                            exact(row)
                        })
                    },
                )
            };
            family.push(masked(
                "the ones",
                Box::new(move |row| mask(row, |it| it == 1).trailing_ones() as usize),
            ));
            family.push(masked(
                "the larger piles",
                Box::new(move |row| match mask(row, |it| it > 1) {
                    0 => row.len(),
                    mask => mask.trailing_zeros() as usize,
                }),
            ));
        }
        family.push(solution(
            format!("all ones as (1 << n) − 1 in {bits} bits"),
            move |row| {
                let ones = leading(row, |pile| pile == 1);
                Some(by_count(ones, row.len() + usize::from(row.len() == bits)))
            },
        ));
    }
    family
}

fn narrow_types() -> Vec<Solution> {
    let mut family = Vec::new();
    for bits in [8, 16] {
        family.push(solution(format!("piles in {bits} bits"), move |row| {
            Some(by_count(
                leading(row, |pile| pile % (1 << bits) == 1),
                row.len(),
            ))
        }));
        family.push(solution(format!("the count in {bits} bits"), move |row| {
            Some(by_count(
                leading(row, |pile| pile == 1) % (1 << bits),
                row.len(),
            ))
        }));
    }
    family.push(solution("only a pile's first digit".into(), |row| {
        let first_digit = |pile: u64| pile / 10u64.pow(pile.ilog10());
        Some(by_count(
            leading(row, |pile| first_digit(pile) == 1),
            row.len(),
        ))
    }));
    family.push(solution("all ones, by a sum in 32 bits".into(), |row| {
        let is_all_ones = row.iter().sum::<u64>() as u32 == row.len() as u32;
        Some(is_all_ones == (leading(row, |pile| pile == 1) % 2 == 1))
    }));
    family
}
