//! Rust that runs in a method's place: one of the library's natives, or what a host has put there.

use std::any::{Any, TypeId};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU32};

use crate::{Arguments, Method, Scope, Throws, Value};

pub trait Body: Any + Send + Sync {
    fn call<'s>(&self, cx: &mut Scope<'s>, arguments: Arguments<'s>) -> Throws<Value<'s>>;
}

impl<F> Body for F
where
    F: for<'s> Fn(&mut Scope<'s>, Arguments<'s>) -> Throws<Value<'s>> + Send + Sync + 'static,
{
    #[inline(always)]
    fn call<'s>(&self, cx: &mut Scope<'s>, arguments: Arguments<'s>) -> Throws<Value<'s>> {
        self(cx, arguments)
    }
}

/// A body as the engine calls it. This is compiled for each, so that its arguments and its result stay in registers.
pub trait Entry: Send + Sync {
    /// Returns the bits of a result that has been checked.
    ///
    /// # Safety
    /// `registers` are those of the top frame, which is of `method` at its entry. `from` is what has this body.
    unsafe fn enter(
        &self,
        cx: &mut Scope<'_>,
        method: &Method,
        from: &Implementation,
        registers: *mut u32,
    ) -> Throws<u64>;
}

impl<B: Body> Entry for B {
    unsafe fn enter(
        &self,
        cx: &mut Scope<'_>,
        method: &Method,
        from: &Implementation,
        registers: *mut u32,
    ) -> Throws<u64> {
        // SAFETY: that frame keeps the method, and the registers as roots.
        let result = self.call(cx, unsafe { Arguments::at(method, registers) })?;
        cx.check_result(method, from, result)?;
        Ok(result.to_bits(cx))
    }
}

enum Kept {
    Static(&'static dyn Entry),
    Owned(Box<dyn Entry>),
}

pub struct Implementation {
    body: Kept,
    /// Where compiled code enters a replacement, which it may not look into. `None` for a method's own native code.
    pub entrypoint: Option<usize>,
    body_type: TypeId,
    /// These two spare most results the check of their class.
    pub(super) gives_any_object: bool,
    pub(super) last_result: AtomicU32,
    /// The one that this has replaced, which a thread may still be in, or null.
    earlier: AtomicPtr<Self>,
}

impl Implementation {
    pub fn new<B: Body>(method: &Method, body: B, entrypoint: Option<usize>) -> Self {
        Self::with(method, Kept::Owned(Box::new(body)), TypeId::of::<B>(), entrypoint)
    }

    #[inline]
    pub fn entry(&self) -> &dyn Entry {
        match &self.body {
            Kept::Static(entry) => *entry,
            Kept::Owned(entry) => &**entry,
        }
    }

    fn with(method: &Method, body: Kept, body_type: TypeId, entrypoint: Option<usize>) -> Self {
        let gives_any_object = method.descriptor().ends_with(b")Ljava/lang/Object;");
        let (last_result, earlier) = Default::default();
        Self { body, entrypoint, body_type, gives_any_object, last_result, earlier }
    }
}

impl Method {
    #[inline]
    pub fn implementation(&self) -> Option<&Implementation> {
        // SAFETY: the pointer is null, or to what the method's group or the caller of `replace` keeps.
        unsafe { self.newest_implementation().load(Acquire).as_ref() }
    }

    /// Where compiled code enters it, if a host has replaced it.
    #[inline]
    pub fn replacement_entrypoint(&self) -> Option<usize> {
        self.implementation()?.entrypoint
    }

    /// What a native method has been bound to, even if something has replaced that.
    #[inline]
    pub fn native_code(&self) -> Option<&Implementation> {
        // SAFETY: the pointer is null, or to what the method's group keeps.
        unsafe { self.native_code_slot().load(Acquire).as_ref() }
    }

    /// Gives a native method its own code, unless it has some already, and returns what stands.
    pub fn bind(&self, body: &'static dyn Entry) -> &Implementation {
        self.bind_with(|| (Kept::Static(body), TypeId::of::<Kept>()))
    }

    /// The same for code that is the method's alone. `None` if the method has code of another type.
    pub fn bind_own<E: Entry + Any>(&self, make: impl FnOnce() -> E) -> Option<&E> {
        let bound = self.bind_with(|| (Kept::Owned(Box::new(make())), TypeId::of::<E>()));
        // SAFETY: it is of that type.
        (bound.body_type == TypeId::of::<E>()).then(|| unsafe { self.own_entry() })
    }

    /// # Safety
    /// [`Self::bind_own`] has returned an `E`.
    #[inline(always)]
    pub unsafe fn own_entry<E: Entry>(&self) -> &E {
        // SAFETY: the caller's promise.
        unsafe { &*std::ptr::from_ref(self.native_code().unwrap_unchecked().entry()).cast() }
    }

    fn bind_with(&self, make: impl FnOnce() -> (Kept, TypeId)) -> &Implementation {
        let fill = |slot: &AtomicPtr<Implementation>, with: &Implementation| {
            let address = std::ptr::from_ref(with).cast_mut();
            let _ = slot.compare_exchange(std::ptr::null_mut(), address, AcqRel, Relaxed);
        };
        if self.native_code().is_none() {
            let (body, body_type) = make();
            let made = self.class().group().keep(Implementation::with(self, body, body_type, None));
            fill(self.native_code_slot(), made);
        }
        let bound = self.native_code().expect("it has just been filled");
        fill(self.newest_implementation(), bound);
        bound
    }

    /// # Safety
    /// `replacement` was made for this method, and stays where it is until [`Self::forget_implementations`].
    pub unsafe fn replace(&self, replacement: &Implementation) {
        let _ = self.newest_implementation().fetch_update(Release, Acquire, |earlier| {
            replacement.earlier.store(earlier, Relaxed);
            Some(std::ptr::from_ref(replacement).cast_mut())
        });
    }

    pub fn forget_implementations(&self) {
        self.newest_implementation().store(std::ptr::null_mut(), Release);
    }

    /// The newest body of this type. Another may have taken over since compiled code read the entrypoint.
    ///
    /// # Safety
    /// The method has had such a body, and has not forgotten it.
    #[inline(always)]
    pub unsafe fn latest_body<B: Body>(&self) -> &B {
        // SAFETY: so the chain reaches one, and all of its links are kept.
        unsafe {
            let mut implementation = self.implementation().unwrap_unchecked();
            while implementation.body_type != TypeId::of::<B>() {
                std::hint::cold_path();
                implementation = &*implementation.earlier.load(Relaxed);
            }
            &*std::ptr::from_ref(implementation.entry()).cast()
        }
    }
}
