//! One memoised search of the game tree, for any game whose last mover wins.
//!
//! It knows a game only by its legal moves, so its answers are evidence for the formulas.

use std::collections::HashMap;
use std::hash::Hash;

use derive_more::Display;

/// Bounds the memory of one search to some tens of megabytes.
pub const MAX_POSITIONS: usize = 500_000;
/// Bounds the time of one search to a second or two.
const MAX_STEPS: u32 = 20_000_000;

/// Taking `stones` from a `pile`. Piles are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<N = u32> {
    pub pile: N,
    pub stones: N,
}

/// The legal moves of one case of a game.
pub trait Rules {
    type Position: Copy + Eq + Hash;

    fn start(&self) -> Self::Position;

    /// Each legal move, and the position that it leaves.
    fn moves(&self, from: Self::Position) -> impl Iterator<Item = (Move, Self::Position)>;
}

#[derive(Debug, PartialEq, Display)]
#[display("the game tree is too large for --brute; without it, the formula answers")]
pub struct OverBudget;

/// Every first move that forces a win.
pub fn winning_moves(rules: &impl Rules) -> Result<Vec<Move>, OverBudget> {
    let mut search = Search {
        rules,
        known: HashMap::new(),
        steps_left: MAX_STEPS,
    };
    let mut winning = Vec::new();
    for (first_move, position) in rules.moves(rules.start()) {
        if !search.mover_wins(position)? {
            winning.push(first_move);
        }
    }
    Ok(winning)
}

struct Search<'a, R: Rules> {
    rules: &'a R,
    /// Whether the player to move wins.
    known: HashMap<R::Position, bool>,
    steps_left: u32,
}

impl<R: Rules> Search<'_, R> {
    /// The path lives on the heap, as a game can last longer than the call stack allows.
    fn mover_wins(&mut self, root: R::Position) -> Result<bool, OverBudget> {
        let rules = self.rules;
        let visit = |from| (from, rules.moves(from).map(|(_, to)| to).peekable());
        let mut path = vec![visit(root)];
        while self.steps_left > 0 && self.known.len() + path.len() <= MAX_POSITIONS {
            self.steps_left -= 1;
            let Some((position, untried)) = path.last_mut() else {
                return Ok(self.known[&root]);
            };
            match untried.peek().map(|&next| (next, self.known.get(&next))) {
                Some((next, None)) => path.push(visit(next)),
                Some((_, Some(true))) => _ = untried.next(),
                // Either a move leaves the opponent lost, or no move is left to try.
                winning_move => {
                    self.known.insert(*position, winning_move.is_some());
                    path.pop();
                }
            }
        }
        Err(OverBudget)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One pile, of which a move takes 1 to 3 stones: the winner leaves multiples of 4.
    struct UpToThree(u32);

    impl Rules for UpToThree {
        type Position = u32;

        fn start(&self) -> u32 {
            self.0
        }

        fn moves(&self, left: u32) -> impl Iterator<Item = (Move, u32)> {
            (1..=left.min(3)).map(move |stones| (Move { pile: 1, stones }, left - stones))
        }
    }

    #[test]
    fn finds_the_known_strategy_however_deep_the_tree() {
        for n in (0..40).chain([100_001]) {
            let stones = n % 4;
            let expected = Vec::from_iter((stones > 0).then_some(Move { pile: 1, stones }));
            assert_eq!(winning_moves(&UpToThree(n)), Ok(expected), "n = {n}");
        }
    }

    #[test]
    fn gives_up_past_its_budget() {
        assert_eq!(winning_moves(&UpToThree(u32::MAX)), Err(OverBudget));
    }
}
