//! Tasks and servers are known by 32-bit indexes, which keeps a million queued tasks and their events small.

use std::ops::{Index, IndexMut};

/// A task's place in the order of arrival.
pub type TaskIndex = u32;
/// A server's place in the scenario.
pub type ServerIndex = u32;

/// A list that takes such an index without a cast.
pub struct Indexed<T>(Vec<T>);

impl<T> Indexed<T> {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }

    pub fn into_vec(self) -> Vec<T> {
        self.0
    }
}

impl<T> FromIterator<T> for Indexed<T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Indexed<T> {
        Indexed(Vec::from_iter(items))
    }
}

impl<T> Index<u32> for Indexed<T> {
    type Output = T;

    fn index(&self, index: u32) -> &T {
        &self.0[index as usize]
    }
}

impl<T> IndexMut<u32> for Indexed<T> {
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.0[index as usize]
    }
}
