//! Holds each formula, and each move that an explanation offers, to the game tree.

use crate::bignum::Natural;
use crate::game::Game;
use crate::game::search::Move;
use crate::games::{Fib, NimRange, SeqNim};
use crate::input::{Framing, Reader, Source, Strictness};

fn assert_agrees_with_search<G: Game>(numbers: &[u32]) {
    let line: String = numbers.iter().map(|number| format!("{number} ")).collect();
    let open = || {
        let source = Source::new("test", line.as_bytes());
        let mut reader =
            Reader::new(source, G::FORMAT, Framing::Lines, Strictness::Lenient).unwrap();
        assert!(reader.next_case().unwrap());
        reader
    };

    let winning = G::search(numbers).unwrap();
    let expected = G::answer_from(&winning).to_string();
    let explanation = G::explain(&mut open()).unwrap();
    assert_eq!(
        G::answer(&mut open()).unwrap().to_string(),
        expected,
        "{line}"
    );
    assert_eq!(explanation.answer.to_string(), expected, "{line}");

    let widen = |&Move { pile, stones }: &Move| Move {
        pile: Natural::Word(pile.into()),
        stones: Natural::Word(stones.into()),
    };
    match explanation.first_move {
        Some(offered) => assert!(
            winning.iter().map(widen).any(|found| found == offered),
            "{line}"
        ),
        None => assert_eq!(winning, [], "{line}"),
    }
}

#[test]
fn fib_up_to_500() {
    (1..=500).for_each(|n| assert_agrees_with_search::<Fib>(&[n]));
}

#[test]
fn nim_range_up_to_10() {
    (1..=10).for_each(|n| assert_agrees_with_search::<NimRange>(&[n]));
}

#[test]
fn seq_nim_up_to_6_piles_of_4() {
    for length in 1..=6 {
        for code in 0..4u32.pow(length) {
            let piles: Vec<_> = (0..length)
                .map(|place| (code >> (2 * place)) % 4 + 1)
                .collect();
            assert_agrees_with_search::<SeqNim>(&piles);
        }
    }
}
