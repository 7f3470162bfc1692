//! Stable sorting that is compiled once.
//!
//! The standard sorts are compiled anew for each closure, which for all of Runlens is a tenth of the page's
//! download. These sort the items' indexes, and then move each item once. Code that sorts for every task or
//! record still uses the standard sorts.

use std::cmp::Ordering;
use std::collections::BTreeSet;

pub trait Sorting<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// This is the quickest of them for a long list.
    fn order_by_number(&mut self, number: impl FnMut(&T) -> i64);

    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// Works out each key only once, for keys that are costly.
    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let places = places_by(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        rearrange(places, &mut |a, b| self.swap(a, b));
    }

    fn order_by_number(&mut self, mut number: impl FnMut(&T) -> i64) {
        let places = places_by_number(self.len(), &mut |place| number(&self[place]));
        rearrange(places, &mut |a, b| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        rearrange(places_by(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])), &mut |a, b| self.swap(a, b));
    }
}

/// A counting sort: items' indexes, grouped stably and in linear time by a small number that each item has.
pub struct Groups {
    places: Vec<u32>,
    /// Where each number's places end.
    ends: Vec<u32>,
}

impl Groups {
    pub fn of<T>(items: &[T], number: impl Fn(&T) -> usize) -> Groups {
        let mut next = Vec::<u32>::new();
        for number in items.iter().map(&number) {
            if number >= next.len() {
                next.resize(number + 1, 0);
            }
            next[number] += 1;
        }
        // Each count becomes the place where its number begins.
        let mut start = 0;
        for count in &mut next {
            start += std::mem::replace(count, start);
        }
        let mut places = vec![0; items.len()];
        for (place, item) in (0..).zip(items) {
            let next = &mut next[number(item)];
            places[*next as usize] = place;
            *next += 1;
        }
        Groups { places, ends: next }
    }

    /// The places of the items with this number.
    pub fn get(&self, number: usize) -> &[u32] {
        let from = number.checked_sub(1).and_then(|before| self.ends.get(before)).map_or(0, |&from| from as usize);
        self.ends.get(number).map_or(&[], |&to| &self.places[from..to as usize])
    }

    /// The places of each number that occurs, from the smallest up.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        let bounds = [&0].into_iter().chain(&self.ends).zip(&self.ends);
        bounds.filter(|(from, to)| from < to).map(|(&from, &to)| &self.places[from as usize..to as usize])
    }
}

/// Collects a set. `BTreeSet::from_iter` would compile a sort of its own.
pub fn set_of<T: Ord>(items: impl IntoIterator<Item = T>) -> BTreeSet<T> {
    let mut set = BTreeSet::new();
    set.extend(items);
    set
}

/// The indexes in their sorted order. The result is empty if nothing has to move.
#[inline(never)]
fn places_by(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|place| compare(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|&a, &b| compare(a, b));
    places
}

#[inline(never)]
fn places_by_number(count: usize, number: &mut dyn FnMut(usize) -> i64) -> Vec<usize> {
    if (0..count).map(&mut *number).is_sorted() {
        return Vec::new();
    }
    let mut numbers = Vec::from_iter((0..count).map(|place| (number(place), place)));
    numbers.sort_by_key(|&(number, _)| number);
    numbers.into_iter().map(|(_, place)| place).collect()
}

/// Brings the item at `places[n]` to `n`, by following each cycle of places round.
#[inline(never)]
fn rearrange(mut places: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..places.len() {
        let mut at = start;
        loop {
            let from = std::mem::replace(&mut places[at], at);
            if from == start {
                break;
            }
            swap(at, from);
            at = from;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(8);
        for length in 0..200 {
            let items = Vec::from_iter((0..length).map(|nth| (random.i64(-9..9), nth)));
            let [mut expected, mut by_key, mut by_cached_key, mut by_number] = [(); 4].map(|()| items.clone());
            expected.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            by_cached_key.order_by_cached_key(|item| item.0);
            by_number.order_by_number(|item| item.0);
            let groups = Groups::of(&items, |item| (item.0 + 9) as usize);
            assert!(groups.iter().map(<[_]>::len).eq(expected.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len)));
            let by_index = Vec::from_iter(groups.iter().flatten().map(|&place| items[place as usize]));
            assert_eq!([&by_key, &by_cached_key, &by_number, &by_index], [&expected; 4]);
        }
    }
}
