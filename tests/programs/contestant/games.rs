//! The three games, each with the faults that are typical of it.

use std::thread;
use std::time::Duration;

use num_bigint::BigUint;

use crate::habits::hang;

pub fn faults_of(game: &str) -> &'static str {
    match game {
        "fib" => {
            "reads-32-bits short-table linear-time refuses-64-bits small-array \
                  prints-32-bits keeps-20-terms"
        }
        "nim-range" => {
            "floating-point doubles-64-bits forgets-plus-one unpadded-limb \
                        1000-digit-buffer loses-a-borrow"
        }
        _ => "small-array 16-bit-piles keeps-counter counts-all-ones",
    }
}

pub fn solve(game: &str, input: &str, fault: &str) -> String {
    let mut tokens = input.split_whitespace();
    match game {
        "fib" => format!("{}\n", fib(tokens.next().unwrap().parse().unwrap(), fault)),
        "nim-range" => tokens.skip(1).map(|n| nim_range(n, fault) + "\n").collect(),
        "seq-nim" => seq_nim(tokens.map(|token| token.parse().unwrap()), fault),
        _ => panic!("no such game"),
    }
}

fn fib(mut n: i64, fault: &str) -> i64 {
    let mut terms = vec![1, 2];
    while terms[terms.len() - 1] + terms[terms.len() - 2] <= 10i64.pow(15) {
        terms.push(terms[terms.len() - 1] + terms[terms.len() - 2]);
    }
    match fault {
        "reads-32-bits" => n = n.min(i32::MAX.into()),
        "short-table" if n > terms[terms.len() - 1] => hang(),
        "linear-time" => thread::sleep(Duration::from_nanos(n as u64)),
        "refuses-64-bits" => assert!(i32::try_from(n).is_ok()),
        "small-array" => assert!(n < 3_000_005, "index out of range"),
        _ => {}
    }
    let mut split = Vec::new();
    for term in terms.into_iter().rev() {
        if term <= n {
            n -= term;
            split.push(term);
        }
    }
    match fault {
        "prints-32-bits" => (split[split.len() - 1] as i32).into(),
        "keeps-20-terms" => split[split.len().min(20) - 1],
        _ => split[split.len() - 1],
    }
}

fn nim_range(text: &str, fault: &str) -> String {
    let n: BigUint = text.parse().unwrap();
    let top_bit = match fault {
        // Stands in for log2, which rounds differently in each maths library.
        "floating-point" => (text.parse::<f64>().unwrap().to_bits() >> 52) - 1023,
        "doubles-64-bits" if n.bits() > 62 => hang(),
        _ => n.bits() - 1,
    };
    let answer = match (n.bit(1), n.bit(0)) {
        (true, true) => BigUint::ZERO,
        (false, true) => (n + 1u8) / 2u8,
        _ if fault == "loses-a-borrow" => subtract_badly(n, BigUint::ONE << top_bit) + 1u8,
        _ if top_bit >= n.bits() => return "-1".into(),
        _ => n - (BigUint::ONE << top_bit) + u8::from(fault != "forgets-plus-one"),
    };
    let limb = 10u32.pow(9);
    match fault {
        "unpadded-limb" if answer >= limb.into() => format!("{}{}", &answer / limb, &answer % limb),
        "1000-digit-buffer" if text.len() > 1000 => "0".into(),
        _ => answer.to_string(),
    }
}

/// On limbs of 18 digits, it forgets the borrow when two limbs are equal.
fn subtract_badly(mut a: BigUint, mut b: BigUint) -> BigUint {
    let (base, mut borrow) = (10u64.pow(18), 0u8);
    let (mut difference, mut scale) = (BigUint::ZERO, BigUint::ONE);
    while a > BigUint::ZERO {
        let (x, y) = (&a % base, &b % base);
        difference += (&x + base - &y - borrow) % base * &scale;
        (a, b, scale, borrow) = (a / base, b / base, scale * base, u8::from(x < y));
    }
    difference
}

fn seq_nim(mut numbers: impl Iterator<Item = usize>, fault: &str) -> String {
    let (mut ones, mut winners) = (0, String::new());
    for _ in 0..numbers.next().unwrap() {
        let n = numbers.next().unwrap();
        let piles: Vec<_> = numbers.by_ref().take(n).collect();
        assert!(fault != "small-array" || n <= 10_000, "index out of range");
        let is_one = |pile: &&usize| match fault {
            "16-bit-piles" => **pile as u16 == 1,
            _ => **pile == 1,
        };
        if fault != "keeps-counter" {
            ones = 0;
        }
        let leading = piles.iter().take_while(is_one).count();
        ones += match fault {
            "counts-all-ones" => piles.iter().filter(is_one).count(),
            _ => leading,
        };
        let first_wins = (ones % 2 == 1) == (leading == n);
        winners += if first_wins { "First\n" } else { "Second\n" };
    }
    winners
}
