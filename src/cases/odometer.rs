//! Counts through every input there is.

use std::iter;

use num_bigint::BigUint;

use super::{Batch, Case, Catalogue, landmarks};

/// Every input under `max`, from the smallest up. The statement's limit on all the piles together
/// is not checked here, as no search is long enough to reach it.
pub fn every_input<G: Catalogue>(max: &BigUint) -> impl Iterator<Item = Batch> + use<G> {
    let min = BigUint::from(G::FORMAT.value.min);
    let max = max.clone();
    let most_cases = G::cases_per_input(&max);
    let longest_row = match &G::FORMAT.row {
        Some(row) => landmarks::capped(&max, row.total.count()),
        None => 1,
    };
    let first_case = Case::of(min.clone());
    let first_input = vec![first_case.clone()];

    let next_number = move |n: &BigUint| (*n < max).then(|| n + 1u8);
    let next_case =
        move |Case(row): &Case| next_list(row, longest_row, &min, &next_number).map(Case);
    let next_input = move |cases: &Vec<Case>| next_list(cases, most_cases, &first_case, &next_case);
    iter::successors(Some(first_input), next_input).map(|cases| Batch { cases })
}

/// Counts on, as an odometer does whose wheels start at `first` and turn by `next`. When all the
/// wheels have turned over, it gains another, up to the `longest` list.
fn next_list<T: Clone>(
    list: &[T],
    longest: usize,
    first: &T,
    next: impl Fn(&T) -> Option<T>,
) -> Option<Vec<T>> {
    let mut wheels = list.to_vec();
    for place in (0..wheels.len()).rev() {
        if let Some(turned) = next(&wheels[place]) {
            wheels[place] = turned;
            return Some(wheels);
        }
        wheels[place] = first.clone();
    }
    wheels.push(first.clone());
    (wheels.len() <= longest).then_some(wheels)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odometer_gives_every_list_once_and_in_order() {
        let next = |digit: &u8| (*digit < 2).then_some(digit + 1);
        let lists = iter::successors(Some(vec![1]), |list| next_list(list, 2, &1, next));
        let expected: [&[u8]; 6] = [&[1], &[2], &[1, 1], &[1, 2], &[2, 1], &[2, 2]];
        assert_eq!(lists.collect::<Vec<_>>(), expected);
    }
}
