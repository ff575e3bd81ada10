//! The real atomics and locks, or in tests loom's.

#[cfg(not(test))]
pub use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};

#[cfg(test)]
pub use model::*;
#[cfg(not(test))]
pub use parking_lot::{Condvar, Mutex};

#[cfg(test)]
mod model {
    use std::sync::atomic::Ordering::{self, SeqCst};
    use std::time::Instant;

    use loom::sync::{MutexGuard, atomic};

    /// Loom takes a `SeqCst` access for `AcqRel`. On x86-64 such a write is a fence too, which loom does model.
    fn written<T>(result: T, order: Ordering) -> T {
        if order == SeqCst {
            atomic::fence(SeqCst);
        }
        result
    }

    macro_rules! atomics {
        ($($name:ident: $type:ty { $($update:ident)* })*) => {$(
            #[derive(Default)]
            pub struct $name(atomic::$name);

            impl $name {
                pub fn load(&self, order: Ordering) -> $type {
                    self.0.load(order)
                }

                #[allow(dead_code, reason = "not every type is stored to")]
                pub fn store(&self, value: $type, order: Ordering) {
                    written(self.0.store(value, order), order)
                }

                $(pub fn $update(&self, value: $type, order: Ordering) -> $type {
                    written(self.0.$update(value, order), order)
                })*
            }
        )*};
    }

    atomics! {
        AtomicBool: bool {}
        AtomicU32: u32 { fetch_or fetch_and }
        AtomicUsize: usize {}
    }

    impl AtomicU32 {
        pub fn fetch_update(
            &self,
            set: Ordering,
            get: Ordering,
            update: impl FnMut(u32) -> Option<u32>,
        ) -> Result<u32, u32> {
            written(self.0.fetch_update(set, get, update), set)
        }
    }

    #[derive(Default)]
    pub struct Mutex<T>(loom::sync::Mutex<T>);

    /// It is empty only during a wait.
    pub struct Guard<'a, T>(Option<MutexGuard<'a, T>>);

    impl<T> Mutex<T> {
        pub fn lock(&self) -> Guard<'_, T> {
            Guard(self.0.lock().ok())
        }
    }

    impl<T> std::ops::Deref for Guard<'_, T> {
        type Target = T;

        fn deref(&self) -> &T {
            self.0.as_ref().unwrap()
        }
    }

    impl<T> std::ops::DerefMut for Guard<'_, T> {
        fn deref_mut(&mut self) -> &mut T {
            self.0.as_mut().unwrap()
        }
    }

    #[derive(Default)]
    pub struct Condvar(loom::sync::Condvar);

    impl Condvar {
        pub fn notify_one(&self) {
            self.0.notify_one();
        }

        pub fn wait_while<T>(&self, guard: &mut Guard<'_, T>, holds: impl Fn(&mut T) -> bool) {
            while holds(guard) {
                guard.0 = self.0.wait(guard.0.take().unwrap()).ok();
            }
        }

        /// Loom has no clock, so the time is up at once, which the result says.
        pub fn wait_while_until<T>(
            &self,
            _: &mut Guard<'_, T>,
            _: impl Fn(&mut T) -> bool,
            _: Instant,
        ) -> bool {
            loom::thread::yield_now();
            true
        }
    }
}
