//! The legal moves of Fibonacci Nim.

use crate::game::search::{Move, Rules};

pub struct Pile(pub u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    left: u32,
    may_take: u32,
}

impl Rules for Pile {
    type Position = Position;

    fn start(&self) -> Position {
        Position {
            left: self.0,
            may_take: self.0,
        }
    }

    fn moves(&self, from: Position) -> impl Iterator<Item = (Move, Position)> {
        (1..=from.may_take).map(move |stones| {
            let left = from.left - stones;
            let may_take = left.min(stones.saturating_mul(2));
            (Move { pile: 1, stones }, Position { left, may_take })
        })
    }
}
