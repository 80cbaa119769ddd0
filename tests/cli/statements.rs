//! The statements' limits and layouts, written again with no code of the product's. It validates
//! every input that it makes, so its own `validate` could find nothing in one.

use num_bigint::BigUint;

#[track_caller]
pub fn assert_valid(game: &str, input: &str) {
    let number = |text: &str| {
        let number: BigUint = text.parse().unwrap();
        assert_eq!(number.to_string(), text);
        number
    };
    let within = |line: &[BigUint], min: u8, zeros: u32| {
        let range = min.into()..=BigUint::from(10u8).pow(zeros);
        assert!(line.iter().all(|n| range.contains(n)), "{input}");
    };
    let lines = input.strip_suffix('\n').unwrap().split('\n');
    let lines: Vec<Vec<_>> = lines
        .map(|line| line.split(' ').map(number).collect())
        .collect();
    let (first, rest) = lines.split_first().unwrap();
    match game {
        "fib" => {
            assert!(first.len() == 1 && rest.is_empty());
            within(first, 2, 15);
        }
        "nim-range" => {
            assert_eq!(*first, [rest.len().into()]);
            assert!(!rest.is_empty() && rest.iter().all(|line| line.len() == 1));
            within(&rest.concat(), 1, 1000);
        }
        _ => {
            let (rows, odd) = rest.as_chunks();
            assert!(*first == [rows.len().into()] && odd.is_empty());
            within(first, 1, 3);
            for [length, piles] in rows {
                assert_eq!(*length, [piles.len().into()]);
                within(piles, 1, 9);
            }
            assert!(rows.iter().map(|[_, piles]| piles.len()).sum::<usize>() <= 100_000);
        }
    }
}
