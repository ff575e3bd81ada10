//! Pointers between the parts of a VM that a collection frees.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::ptr::NonNull;

/// A pointer that does not keep its target. It is for the links between classes, and for the tables that are
/// purged when a group is unloaded. Anything else stores a [`Held`](super::Held).
#[repr(transparent)]
pub struct Unheld<T: ?Sized>(NonNull<T>);

// SAFETY: it is used only as a shared reference is.
unsafe impl<T: ?Sized + Sync> Send for Unheld<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: ?Sized + Sync> Sync for Unheld<T> {}

impl<T: ?Sized> Unheld<T> {
    /// # Safety
    /// Neither the result nor a copy of it is followed, compared or hashed once `target` has been freed.
    #[inline(always)]
    pub unsafe fn new(target: &T) -> Self {
        Self(NonNull::from(target))
    }

    /// The target, for longer than the pointer itself is borrowed.
    ///
    /// # Safety
    /// Something keeps it for all of `'a`.
    #[inline(always)]
    pub unsafe fn get<'a>(self) -> &'a T {
        // SAFETY: the caller's promise.
        unsafe { self.0.as_ref() }
    }
}

impl<T: ?Sized> Deref for Unheld<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the promise made to `new`.
        unsafe { self.0.as_ref() }
    }
}

impl<T: ?Sized> Borrow<T> for Unheld<T> {
    fn borrow(&self) -> &T {
        self
    }
}

impl<T: ?Sized> Clone for Unheld<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Unheld<T> {}

impl<T: ?Sized + PartialEq> PartialEq for Unheld<T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: ?Sized + Eq> Eq for Unheld<T> {}

impl<T: ?Sized + Hash> Hash for Unheld<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl<T: ?Sized + fmt::Display> fmt::Display for Unheld<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
