//! The legal moves of Nim on piles 1, 2, …, n.

use crate::game::search::{Move, OverBudget, Rules};

/// More piles than the search has the budget for.
const MAX_PILES: usize = 16;

/// The sizes of the piles, sorted: their order makes no difference to the game.
type Piles = [u8; MAX_PILES];

pub struct Staircase(Piles);

impl Staircase {
    pub fn new(n: u32) -> Result<Self, OverBudget> {
        let empty = MAX_PILES.checked_sub(n as usize).ok_or(OverBudget)?;
        Ok(Self(std::array::from_fn(|slot| {
            (slot + 1).saturating_sub(empty) as u8
        })))
    }
}

impl Rules for Staircase {
    type Position = Piles;

    fn start(&self) -> Piles {
        self.0
    }

    /// A move names its pile by size, which at the start is the pile's number too.
    fn moves(&self, from: Piles) -> impl Iterator<Item = (Move, Piles)> {
        (0..MAX_PILES).flat_map(move |slot| {
            (1..=from[slot]).map(move |taken| {
                let mut to = from;
                to[slot] -= taken;
                to.sort_unstable();
                let (pile, stones) = (from[slot].into(), taken.into());
                (Move { pile, stones }, to)
            })
        })
    }
}
