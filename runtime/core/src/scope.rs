//! How Rust code holds Java objects.
//!
//! A [`Handle`] survives a collection. A [`Ref`] is a bare address that borrows its [`Scope`], and whatever
//! can collect takes `&mut Scope`, so the borrow checker rejects one that is kept too long:
//!
//! ```compile_fail,E0502
//! # use dalvik_core::{Handle, Scope};
//! fn stale<'s>(cx: &mut Scope<'s>, item: Handle<'s>) {
//!     let address = cx.get(item);
//!     let _ = cx.new_string("may move the item");
//!     address.class();
//! }
//! ```

use std::cell::Cell;
use std::marker::PhantomData;

use dalvik_abi::Storage;

use crate::thread::Thread;
use crate::{Base, Class, Method, Ref, Runtime, Unheld, Value};

/// A running thread's access to its VM. The handles made through it last until it is dropped.
///
/// No other thread can use it:
///
/// ```compile_fail,E0277
/// fn share(cx: &dalvik_core::Scope<'_>) {
///     std::thread::scope(|threads| threads.spawn(|| cx.lock_depth()).join().unwrap());
/// }
/// ```
pub struct Scope<'s> {
    thread: &'s Thread,
    first_handle: usize,
    on_its_thread: PhantomData<*const ()>,
}

/// An object, never null.
#[derive(Clone, Copy, Debug)]
pub struct Handle<'s> {
    slot: &'s Cell<u32>,
}

impl<'s> Scope<'s> {
    /// # Safety
    /// `thread` is the calling thread, it is running, and none of its other scopes or their `Ref`s is used
    /// until this one is dropped.
    #[inline]
    pub unsafe fn new(thread: &'s Thread) -> Self {
        Self { thread, first_handle: thread.handles.len(), on_its_thread: PhantomData }
    }

    #[inline]
    pub fn thread(&self) -> &'s Thread {
        self.thread
    }

    #[inline]
    pub fn runtime(&self) -> &'s Runtime {
        &self.thread.runtime
    }

    #[inline]
    pub fn base(&self) -> Base {
        self.thread.base
    }

    /// The object's present address.
    #[inline]
    pub fn get(&self, handle: Handle<'_>) -> Ref<'_> {
        // SAFETY: the slot is a root that holds an object, and this thread reaches no safepoint while `self`
        // is borrowed, so the object cannot move.
        unsafe { Ref::from_raw(self.base(), handle.slot.get()).unwrap_unchecked() }
    }

    #[inline]
    pub fn get_nullable(&self, handle: Option<Handle<'_>>) -> Option<Ref<'_>> {
        handle.map(|handle| self.get(handle))
    }

    #[inline]
    pub fn class_of<'h>(&self, object: Handle<'h>) -> &'h Class {
        // SAFETY: an object keeps its class, and the handle keeps the object.
        unsafe { self.base().class(self.get(object).class_word()) }
    }

    /// The class that a `java.lang.Class` object stands for, if `object` is one.
    #[inline]
    pub fn mirrored_class<'h>(&self, object: Handle<'h>) -> Option<&'h Class> {
        // SAFETY: a mirror keeps its class, and the handle keeps the mirror.
        self.get(object).mirrored_class().map(|class| unsafe { self.base().class(class.word) })
    }

    #[inline]
    pub fn root(&self, object: Ref<'_>) -> Handle<'s> {
        Handle { slot: self.thread.handles.push(object.raw()) }
    }

    #[inline]
    pub fn root_nullable(&self, object: Option<Ref<'_>>) -> Option<Handle<'s>> {
        object.map(|object| self.root(object))
    }

    /// # Safety
    /// `reference` is 0 or the present reference to an object.
    #[inline]
    pub unsafe fn root_raw(&self, reference: u32) -> Option<Handle<'s>> {
        (reference != 0).then(|| Handle { slot: self.thread.handles.push(reference) })
    }

    /// Runs `body` in a scope of its own, so that a loop does not pile up handles.
    #[inline]
    pub fn nested<R>(&mut self, body: impl FnOnce(&mut Scope<'_>) -> R) -> R {
        // SAFETY: `self` is borrowed for as long as the inner scope lives.
        body(&mut unsafe { Scope::new(self.thread) })
    }
}

impl Drop for Scope<'_> {
    #[inline]
    fn drop(&mut self) {
        self.thread.handles.truncate(self.first_handle);
    }
}

/// The arguments of a native method, to be taken from left to right, the receiver first.
///
/// Taking one as a type that it does not have is a bug in the VM, and panics.
pub struct Arguments<'s> {
    method: &'s Method,
    kinds: &'s [Storage],
    registers: &'s [Cell<u32>],
}

impl<'s> Arguments<'s> {
    /// # Safety
    /// `registers` are the arguments of `method`. It stays loaded, and those that are references are roots, for all of `'s`.
    #[inline(always)]
    pub unsafe fn at(method: &Method, registers: *mut u32) -> Self {
        // SAFETY: the caller's promise.
        let (method, registers) = unsafe {
            (
                Unheld::new(method).get(),
                std::slice::from_raw_parts(registers.cast(), method.argument_registers()),
            )
        };
        Self { method, kinds: method.argument_kinds(), registers }
    }

    #[inline]
    pub fn method(&self) -> &'s Method {
        self.method
    }

    #[inline(always)]
    fn take(&mut self, reference: bool, count: usize) -> &'s [Cell<u32>] {
        let kind = self.kinds[0];
        if (kind == Storage::Reference) != reference || kind.is_wide() != (count == 2) {
            misread(self.method);
        }
        self.kinds = &self.kinds[1..];
        let (taken, rest) = self.registers.split_at(count);
        self.registers = rest;
        taken
    }

    /// The bits of an argument of 32 bits or fewer.
    #[inline]
    pub fn narrow(&mut self) -> u32 {
        self.take(false, 1)[0].get()
    }

    /// The bits of a `long` or `double`.
    #[inline]
    pub fn wide(&mut self) -> u64 {
        let pair = self.take(false, 2);
        u64::from(pair[0].get()) | u64::from(pair[1].get()) << 32
    }

    #[inline]
    pub fn object(&mut self) -> Option<Handle<'s>> {
        let slot = &self.take(true, 1)[0];
        (slot.get() != 0).then_some(Handle { slot })
    }
}

#[cold]
fn misread(method: &Method) -> ! {
    panic!("a native misreads an argument of {method}")
}

impl<'s> Iterator for Arguments<'s> {
    type Item = Value<'s>;

    #[inline]
    fn next(&mut self) -> Option<Value<'s>> {
        Some(match self.kinds.first()? {
            Storage::Reference => Value::Object(self.object()),
            Storage::Long => Value::Long(self.wide() as i64),
            Storage::Double => Value::Double(f64::from_bits(self.wide())),
            Storage::Float => Value::Float(f32::from_bits(self.narrow())),
            _ => Value::Int(self.narrow() as i32),
        })
    }
}
