//! Shows the Zeckendorf split, and why its smallest term is the answer.

use num_bigint::BigUint;

use super::modular::smallest_index;
use crate::bignum::{Fibonacci, Natural};
use crate::game::Explanation;
use crate::game::search::Move;
use crate::text::abridge;

/// The split shows its largest terms in about this many characters, and then its smallest.
const SPLIT_WIDTH: usize = 48;

pub fn explain(n: &Natural) -> Explanation<Natural> {
    let binary = n.to_biguint();
    let smallest = Fibonacci::at(smallest_index(&binary));
    let answer = Natural::from(&smallest.value);
    let (shown, term) = (abridge(n), abridge(&answer));

    let mut reason = if answer == *n {
        format!("{shown} is a Fibonacci number, so take the whole pile.")
    } else {
        let split = larger_terms(binary - &smallest.value) + &name(&smallest);
        format!(
            "{shown} = {split}\n\
             is the split into Fibonacci numbers with no two of them neighbours.\n\
             Each term is more than twice the one below it, so after you take {term},\n\
             the opponent can't clear the next, and you get the last stone of each."
        )
    };
    if answer != Natural::ONE {
        reason += "\nAny smaller move leaves a smallest term that the opponent may take.";
    }
    let first_move = Some(Move {
        pile: Natural::ONE,
        stones: answer.clone(),
    });
    Explanation {
        answer,
        first_move,
        reason,
    }
}

/// The terms of `rest` from the largest down, each followed by a plus sign.
fn larger_terms(mut rest: BigUint) -> String {
    let mut place = Fibonacci::at(0);
    let mut shown = String::new();
    while rest != BigUint::ZERO {
        if shown.len() >= SPLIT_WIDTH {
            return shown + "… + ";
        }
        place.move_to_floor(&rest);
        rest -= &place.value;
        shown += &format!("{} + ", name(&place));
    }
    shown
}

fn name(term: &Fibonacci) -> String {
    u64::try_from(&term.value)
        .map_or_else(|_| format!("F({})", term.index), |word| word.to_string())
}
