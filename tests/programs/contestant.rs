//! `contestant GAME FAULT` solves a game as a competitor might, with one typical fault.
//! It shares no code with the product, so with the fault `none` it is a naive twin too.

use std::io::{self, Read};
use std::time::Duration;
use std::{env, thread};

use num_bigint::BigUint;

fn main() {
    let words: Vec<_> = env::args().collect();
    let (game, fault) = (words[1].as_str(), words[2].as_str());
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let mut tokens = input.split_whitespace();
    match game {
        "fib" => println!("{}", fib(tokens.next().unwrap().parse().unwrap(), fault)),
        "nim-range" => tokens
            .skip(1)
            .for_each(|n| println!("{}", nim_range(n, fault))),
        _ => seq_nim(tokens.map(|token| token.parse().unwrap()), fault),
    }
}

fn hang() -> ! {
    loop {
        thread::park();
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
        "cubic-time" => thread::sleep(Duration::from_secs_f64((n as f64 / 1e6).powi(3).min(60.0))),
        "exponential-time" => thread::sleep(Duration::from_millis(1 << n.min(16))),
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

fn seq_nim(mut numbers: impl Iterator<Item = usize>, fault: &str) {
    let mut ones = 0;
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
        println!("{}", if first_wins { "First" } else { "Second" });
    }
}
