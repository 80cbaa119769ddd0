//! Solutions to `nim-range` with their own long arithmetic, each with one slip or with none.

use std::cmp::Ordering;
use std::iter;
use std::rc::Rc;

use num_bigint::BigUint;

use super::{Solution, nim_range};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    None,
    /// It looks only at the two limbs, and not at the borrow that came in.
    BorrowLostAtEqualLimbs,
    BorrowLostAtAZeroLimb,
    LeadingZerosLeft,
    OnlyOneLeadingZeroRemoved,
    LimbsNotPadded,
    LimbsPaddedTooShort,
    ZeroLimbAsOneDigit,
    ComparesOnlyTheTopLimbs(usize),
    ComparesAllButTheLastLimb,
    RemainderDropped,
    RemainderDroppedAtAZeroLimb,
}

/// The two ways to write the answer for an even n, with P the largest power of two up to n.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Formula {
    /// (n − P) + 1
    AddsOneLast,
    /// n − (P − 1)
    SubtractsOneFirst,
}

const BINARY: u64 = 1 << 32;
const BASES: [u64; 6] = [
    10,
    10_000,
    100_000_000,
    1_000_000_000,
    10u64.pow(18),
    BINARY,
];

/// The least limb comes first.
type Limbs = Vec<u64>;

#[derive(Clone, Copy, Debug)]
struct Arithmetic {
    base: u64,
    formula: Formula,
    slip: Slip,
}

impl Arithmetic {
    /// Leaves out the slips that change no answer.
    fn family(base: u64) -> impl Iterator<Item = Self> {
        use Slip::*;
        let slips = [
            None,
            BorrowLostAtEqualLimbs,
            BorrowLostAtAZeroLimb,
            LeadingZerosLeft,
            OnlyOneLeadingZeroRemoved,
            LimbsNotPadded,
            LimbsPaddedTooShort,
            ZeroLimbAsOneDigit,
            ComparesOnlyTheTopLimbs(0),
            ComparesOnlyTheTopLimbs(1),
            ComparesOnlyTheTopLimbs(2),
            ComparesOnlyTheTopLimbs(20),
            ComparesAllButTheLastLimb,
            RemainderDropped,
            RemainderDroppedAtAZeroLimb,
        ];
        let formulas = [Formula::AddsOneLast, Formula::SubtractsOneFirst];
        let all = slips.into_iter().flat_map(move |slip| {
            formulas.map(|formula| Self {
                base,
                formula,
                slip,
            })
        });
        all.filter(|it| match it.slip {
            // One digit needs no padding.
            LimbsNotPadded | LimbsPaddedTooShort | ZeroLimbAsOneDigit => it.base != 10,
            // In binary, P is a single bit, which n has too, and so nothing is borrowed.
            BorrowLostAtEqualLimbs | BorrowLostAtAZeroLimb => {
                it.base != BINARY || it.formula == Formula::SubtractsOneFirst
            }
            // Binary limbs are converted before they are printed, which drops the zeros.
            LeadingZerosLeft | OnlyOneLeadingZeroRemoved => it.base != BINARY,
            // In binary, the top limb alone tells whether a number is below a power of two.
            ComparesOnlyTheTopLimbs(1..) | ComparesAllButTheLastLimb => it.base != BINARY,
            _ => true,
        })
    }

    fn answer(self, n: &Limbs, residue: u8, powers: &[Limbs]) -> String {
        let one = vec![1];
        self.print(&match residue {
            3 => vec![0],
            1 => self.halve(&add(n, &one, self.base)),
            _ => {
                let fitting = powers.partition_point(|power| self.compare(power, n).is_le());
                let power = &powers[fitting - 1];
                match self.formula {
                    Formula::AddsOneLast => add(&self.subtract(n, power), &one, self.base),
                    Formula::SubtractsOneFirst => self.subtract(n, &self.subtract(power, &one)),
                }
            }
        })
    }

    fn compare(self, a: &Limbs, b: &Limbs) -> Ordering {
        let limbs = match self.slip {
            Slip::ComparesOnlyTheTopLimbs(limbs) => limbs,
            Slip::ComparesAllButTheLastLimb => a.len() - 1,
            _ => a.len(),
        };
        // The slips are put where only the last subtask shows them, which is the hardest case.
        let limbs = if self.is_short(a) { a.len() } else { limbs };
        let by_limbs = || a.iter().rev().take(limbs).cmp(b.iter().rev().take(limbs));
        a.len().cmp(&b.len()).then_with(by_limbs)
    }

    fn is_short(self, number: &Limbs) -> bool {
        (number.len() - 1) as u32 * self.base.ilog10() < 16
    }

    fn subtract(self, a: &Limbs, b: &Limbs) -> Limbs {
        let mut borrow = 0;
        let difference = a
            .iter()
            .zip(b.iter().chain(iter::repeat(&0)))
            .map(|(&x, &y)| {
                let limb = (x + self.base - y - borrow) % self.base;
                borrow = u64::from(match self.slip {
                    Slip::BorrowLostAtEqualLimbs => x < y,
                    Slip::BorrowLostAtAZeroLimb if x == 0 && borrow == 1 => false,
                    _ => x < y + borrow,
                });
                limb
            });
        self.trim(difference.collect())
    }

    fn halve(self, number: &Limbs) -> Limbs {
        let (mut half, mut remainder) = (number.clone(), 0);
        for limb in half.iter_mut().rev() {
            let is_dropped = self.slip == Slip::RemainderDropped
                || self.slip == Slip::RemainderDroppedAtAZeroLimb && *limb == 0;
            let value = *limb + if is_dropped { 0 } else { remainder * self.base };
            (*limb, remainder) = (value / 2, value % 2);
        }
        self.trim(half)
    }

    fn trim(self, mut number: Limbs) -> Limbs {
        let most = match self.slip {
            Slip::LeadingZerosLeft => 0,
            Slip::OnlyOneLeadingZeroRemoved => 1,
            _ => number.len(),
        };
        let zeros = number[1..]
            .iter()
            .rev()
            .take_while(|&&limb| limb == 0)
            .count();
        number.truncate(number.len() - zeros.min(most));
        number
    }

    fn print(self, number: &Limbs) -> String {
        if self.base == BINARY {
            let value = BigUint::new(number.iter().map(|&limb| limb as u32).collect());
            let base = 1_000_000_000;
            return Self { base, ..self }.print(&split(&value, base));
        }
        let (top, rest) = number.split_last().unwrap();
        let digits = self.base.ilog10() as usize;
        rest.iter().rev().fold(top.to_string(), |text, &limb| {
            let width = match self.slip {
                Slip::LimbsNotPadded => 1,
                Slip::LimbsPaddedTooShort => digits - 1,
                Slip::ZeroLimbAsOneDigit if limb == 0 => 1,
                _ => digits,
            };
            text + &format!("{limb:0width$}")
        })
    }
}

fn add(a: &Limbs, b: &Limbs, base: u64) -> Limbs {
    let (mut sum, mut carry) = (Vec::new(), 0);
    for (x, y) in a.iter().zip(b.iter().chain(iter::repeat(&0))) {
        sum.push((x + y + carry) % base);
        carry = (x + y + carry) / base;
    }
    sum.extend((carry > 0).then_some(carry));
    sum
}

fn split(number: &BigUint, base: u64) -> Limbs {
    if base == BINARY {
        return number.iter_u32_digits().map(u64::from).collect();
    }
    let digits = number.to_radix_le(10);
    let limb = |digits: &[u8]| {
        digits
            .iter()
            .rfold(0, |limb, &digit| 10 * limb + u64::from(digit))
    };
    digits.chunks(base.ilog10() as usize).map(limb).collect()
}

/// The right solutions, and the slips. Each is right up to 10^15, where it uses a machine word, so
/// only the last subtask can show its slip.
pub fn solutions() -> (Vec<Solution>, Vec<Solution>) {
    let (mut right, mut slips) = (Vec::new(), Vec::new());
    for base in BASES {
        let powers = iter::successors(Some(vec![1]), |power| Some(add(power, power, base)));
        let powers: Rc<[_]> = powers.take(3330).collect();
        for arithmetic in Arithmetic::family(base) {
            let powers = Rc::clone(&powers);
            let solution = nim_range::solution(format!("{arithmetic:?}"), move |digits| {
                let n: BigUint = digits.parse().unwrap();
                if n <= 10u64.pow(15).into() {
                    return nim_range::exact(digits);
                }
                let residue = u8::try_from(&n % 4u8).unwrap();
                Some(arithmetic.answer(&split(&n, base), residue, &powers))
            });
            match arithmetic.slip {
                Slip::None => right.push(solution),
                _ => slips.push(solution),
            }
        }
    }
    (right, slips)
}
