//! The legal moves of Sequential Nim.

use crate::game::search::{Move, Rules};

pub struct Piles<'a>(pub &'a [u32]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    emptied: u32,
    /// The stones in the first pile that is not empty, or 0 when the game is over.
    left: u32,
}

impl Piles<'_> {
    fn after(&self, emptied: u32) -> Position {
        let left = self.0.get(emptied as usize).copied().unwrap_or(0);
        Position { emptied, left }
    }
}

impl Rules for Piles<'_> {
    type Position = Position;

    fn start(&self) -> Position {
        self.after(0)
    }

    fn moves(&self, from: Position) -> impl Iterator<Item = (Move, Position)> {
        let pile = from.emptied + 1;
        (0..from.left).map(move |left| {
            let stones = from.left - left;
            let to = if left == 0 {
                self.after(pile)
            } else {
                Position { left, ..from }
            };
            (Move { pile, stones }, to)
        })
    }
}
