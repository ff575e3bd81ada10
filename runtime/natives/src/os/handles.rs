//! Things that Java names by number. They belong to one VM, and are dropped with it.

use std::sync::Arc;

use dalvik_core::Scope;
use parking_lot::RwLock;
use rustix::io::{Errno, Result};

/// The numbers below this are never handed out: they are for the standard streams.
const FIRST: usize = 3;

/// An entry is shared, so one that is removed while another thread uses it lasts until that is done.
pub struct Handles<T>(RwLock<Entries<T>>);

struct Entries<T> {
    by_number: Vec<Option<Arc<T>>>,
    free: Vec<usize>,
}

impl<T> Default for Handles<T> {
    fn default() -> Self {
        Self(RwLock::new(Entries { by_number: vec![None; FIRST], free: Vec::new() }))
    }
}

impl<T: Send + Sync + 'static> Handles<T> {
    pub fn of<'s>(cx: &Scope<'s>) -> &'s Self {
        cx.runtime().extension()
    }

    pub fn insert(&self, value: impl Into<Arc<T>>) -> i32 {
        let entries = &mut *self.0.write();
        let number = entries.free.pop().unwrap_or_else(|| {
            entries.by_number.push(None);
            entries.by_number.len() - 1
        });
        entries.by_number[number] = Some(value.into());
        number as i32
    }

    pub fn count(&self) -> usize {
        let entries = self.0.read();
        entries.by_number.len() - entries.free.len()
    }

    pub fn get(&self, number: impl TryInto<usize>) -> Result<Arc<T>> {
        number
            .try_into()
            .ok()
            .and_then(|number| self.0.read().by_number.get(number)?.clone())
            .ok_or(Errno::BADF)
    }

    /// Puts `value` under a number that is in use, or is one of the first three.
    pub fn replace(&self, number: impl TryInto<usize>, value: impl Into<Arc<T>>) -> Result<()> {
        let number = number.try_into().map_err(|_| Errno::BADF)?;
        let mut entries = self.0.write();
        let entry = entries.by_number.get_mut(number).filter(|entry| entry.is_some() || number < FIRST);
        entry.ok_or(Errno::BADF)?.replace(value.into());
        Ok(())
    }

    pub fn remove(&self, number: impl TryInto<usize>) -> Result<Arc<T>> {
        let number = number.try_into().map_err(|_| Errno::BADF)?;
        let mut entries = self.0.write();
        let value = entries.by_number.get_mut(number).and_then(Option::take).ok_or(Errno::BADF)?;
        if number >= FIRST {
            entries.free.push(number);
        }
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_removed_entry_outlasts_its_number() {
        let handles = Handles::<&str>::default();
        let number = handles.insert("first");
        let held = handles.get(number).unwrap();
        handles.remove(number).unwrap();
        assert_eq!((handles.get(number), handles.get(-1)), (Err(Errno::BADF), Err(Errno::BADF)));
        assert_eq!((handles.insert("second"), *held), (number, "first"));
    }
}
