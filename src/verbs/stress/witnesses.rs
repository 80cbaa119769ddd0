//! Small inputs that a program can't pass by luck.
//!
//! A program that never gets its input may still print a number for debugging, and on a tiny input
//! that number may be the answer.

use anyhow::Result;
use num_bigint::BigUint;

use crate::cases::{Catalogue, Solved};

/// One pass is enough, but the program may have a bug of its own on the first.
const MOST_WITNESSES: usize = 3;
const LARGEST_WITNESS: u8 = 10;

/// Whether the answer is neither a number of the input nor the 0 of a variable that was never read.
pub fn defies_luck(test: &Solved) -> bool {
    !is_an_echo(test) && test.output != b"0\n"
}

/// Any pass of these shows that the program has got its input.
pub fn for_a_channel<G: Catalogue>() -> Result<Vec<Solved>> {
    smallest::<G>(defies_luck)
}

/// For a program that has passed this input, perhaps by luck. The same luck fails on these.
pub fn after_a_pass_of<G: Catalogue>(passed: &Solved) -> Result<Vec<Solved>> {
    smallest::<G>(|test| !is_an_echo(test) && test.output != passed.output)
}

fn is_an_echo(test: &Solved) -> bool {
    let answer = test.output.trim_ascii();
    let mut numbers = test.input.split(u8::is_ascii_whitespace);
    numbers.any(|number| number == answer)
}

fn smallest<G: Catalogue>(is_fit: impl Fn(&Solved) -> bool) -> Result<Vec<Solved>> {
    let mut witnesses = Vec::new();
    for case in G::small(&BigUint::from(LARGEST_WITNESS)) {
        let test = Solved::new::<G>(case.into())?;
        if is_fit(&test) {
            witnesses.push(test);
        }
        if witnesses.len() == MOST_WITNESSES {
            break;
        }
    }
    Ok(witnesses)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::Case;
    use crate::games::{Fib, NimRange};

    fn inputs(witnesses: Result<Vec<Solved>>) -> String {
        let bytes = witnesses.unwrap().into_iter().flat_map(|test| test.input);
        String::from_utf8(bytes.collect()).unwrap()
    }

    /// From 2 to 10, the answers are 2, 3, 1, 5, 1, 2, 8, 1 and 2.
    #[test]
    fn neither_an_echo_nor_the_passed_inputs_answer_is_right_for_a_witness() {
        for (passed, expected) in [(2u64, "4\n6\n9\n"), (3, "4\n6\n7\n"), (4, "7\n10\n")] {
            let passed = Solved::new::<Fib>(Case::of(passed).into()).unwrap();
            assert_eq!(inputs(after_a_pass_of::<Fib>(&passed)), expected);
        }
    }

    /// From 1 to 10, the answers are 1, 1, 0, 1, 3, 3, 0, 1, 5 and 3. Each input opens with 1.
    #[test]
    fn neither_an_echo_nor_0_is_right_for_a_channels_witness() {
        assert_eq!(inputs(for_a_channel::<NimRange>()), "1\n5\n1\n6\n1\n9\n");
    }
}
