//! A Java object that the host holds.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use dalvik_core::link::LinkError;
use dalvik_core::{Global, Handle, Held, OwnedGlobal, Scope, Throws};
use dalvik_known::{self as known, Known};

use super::host_thread::Attempt;
use super::method::Type;
use super::vm::Shared;
use super::{Class, Element, Error, Exception, Result, Value};

/// An object, never null. It stays alive until every clone of this handle is dropped. `==` is Java's `==`.
#[derive(Clone)]
pub struct Object(Arc<Root>);

struct Root {
    shared: Arc<Shared>,
    global: Global,
    /// `None` only while it is dropped.
    owned: Option<OwnedGlobal>,
    class: Held<dalvik_core::Class>,
}

impl Drop for Root {
    fn drop(&mut self) {
        self.shared.release_later(self.owned.take());
    }
}

impl Shared {
    /// A handle may be dropped anywhere, even inside the VM, so its root waits for the next call.
    fn release_later(&self, global: Option<OwnedGlobal>) {
        self.dropped.lock().extend(global);
        self.has_dropped.store(true, Ordering::Release);
    }

    #[inline]
    pub(super) fn release_dropped(&self, cx: &Scope<'_>) {
        if self.has_dropped.load(Ordering::Relaxed) && self.has_dropped.swap(false, Ordering::Acquire) {
            self.dropped.lock().drain(..).for_each(|global| cx.release(global));
        }
    }

    /// Throws `OutOfMemoryError` if there is no room for another root.
    pub(super) fn object(self: &Arc<Self>, cx: &mut Scope<'_>, object: Handle<'_>) -> Throws<Object> {
        self.try_object(cx, object).map_err(|error| cx.throw_link_error(error))
    }

    pub(super) fn try_object(
        self: &Arc<Self>,
        cx: &Scope<'_>,
        object: Handle<'_>,
    ) -> Result<Object, LinkError> {
        self.release_dropped(cx);
        let (owned, class) =
            (cx.try_new_owned_global(cx.get(object))?, self.runtime.hold(cx.class_of(object)));
        Ok(Object(Arc::new(Root {
            shared: Arc::clone(self),
            global: owned.global(),
            owned: Some(owned),
            class,
        })))
    }
}

pub(super) fn mismatch(found: impl fmt::Display, wanted: Type<'_>) -> Error {
    let wanted = wanted.map_or("a class that cannot be loaded".to_owned(), |class| {
        dalvik_dex::descriptor::java_name(class.descriptor())
    });
    Error::Mismatch(format!("{found} was given where {wanted} is needed"))
}

impl Object {
    /// Its class.
    pub fn class(&self) -> Class {
        self.0.shared.class(&self.0.class)
    }

    /// Calls one of its methods, spelt as for [`Class::method`]. `arguments` do not include the receiver.
    pub fn call(&self, method: &str, arguments: &[Value]) -> Result<Value> {
        self.class().method(method)?.call(&[&[self.clone().into()], arguments].concat())
    }

    /// The text of a `String`, or what `String.valueOf` gives for any other object.
    pub fn to_text(&self) -> Result<String> {
        self.to_utf16().map(|units| String::from_utf16_lossy(&units))
    }

    /// As [`Self::to_text`], with lone surrogates kept.
    pub fn to_utf16(&self) -> Result<Vec<u16>> {
        self.with(|cx, object| {
            let text = match &*self.0.class == cx.known(Known::String)? {
                true => Some(object),
                false => cx.call_virtual(object, known::object::TO_STRING, &[])?.object(),
            };
            Ok(text.map_or_else(|| "null".encode_utf16().collect(), |text| cx.string_to_utf16(text)))
        })
    }

    /// The length of an array.
    pub fn length(&self) -> Result<usize> {
        self.component()?;
        self.with(|cx, array| Ok(cx.get(array).length()))
    }

    /// The elements of an array of a primitive type.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        self.read(0, self.length()?)
    }

    /// Some of the elements of an array of a primitive type.
    pub fn read<T: Element>(&self, start: usize, count: usize) -> Result<Vec<T>> {
        self.check_elements::<T>()?;
        self.with(|cx, array| {
            check_bounds(start, count, cx.get(array).length())?;
            Ok(T::read_array(cx.get(array), start..start + count))
        })
    }

    /// Overwrites elements of an array of a primitive type, from `start` on.
    pub fn write<T: Element>(&self, start: usize, elements: &[T]) -> Result<()> {
        self.check_elements::<T>()?;
        self.with(|cx, array| {
            check_bounds(start, elements.len(), cx.get(array).length())?;
            T::write_array(cx.get(array), start, elements);
            Ok(())
        })
    }

    /// An element of any array.
    pub fn get(&self, index: usize) -> Result<Value> {
        let component = self.component()?;
        self.with(|cx, array| {
            check_bounds(index, 1, cx.get(array).length())?;
            let value = cx.element_value(array, index);
            Ok(Value::from_java(&self.0.shared, cx, value, Some(component))?)
        })
    }

    /// Sets an element of any array.
    pub fn set(&self, index: usize, value: impl Into<Value>) -> Result<()> {
        let (component, value) = (self.component()?, value.into());
        self.with(|cx, array| {
            check_bounds(index, 1, cx.get(array).length())?;
            let value = value.to_java(&self.0.shared, cx, Some(component))?;
            cx.set_element_value(array, index, value);
            Ok(())
        })
    }

    /// The class, message, stack trace and causes of a `Throwable`.
    pub fn to_exception(&self) -> Result<Exception> {
        self.0.shared.enter(|cx| {
            let throwable = cx.known(Known::Throwable)?;
            let exception = self.to_handle_of(&self.0.shared, cx, Some(throwable))?;
            Ok(Exception::capture(&self.0.shared, cx, exception)?)
        })
    }

    fn with<T>(
        &self,
        body: impl for<'s> FnOnce(&mut Scope<'s>, Handle<'s>) -> Attempt<T> + Send,
    ) -> Result<T> {
        self.0.shared.enter(|cx| {
            let object = cx.root_global(self.0.global);
            body(cx, object)
        })
    }

    fn component(&self) -> Result<&dalvik_core::Class> {
        self.0.class.component().ok_or_else(|| Error::Mismatch(format!("{} is not an array", self.0.class)))
    }

    fn check_elements<T: Element>(&self) -> Result<()> {
        match self.component()?.storage() == Some(T::STORAGE) {
            true => Ok(()),
            false => Err(Error::Mismatch(format!(
                "{:?} is not an array of {}",
                self.class(),
                std::any::type_name::<T>()
            ))),
        }
    }

    /// A handle in `cx`, which is a scope of `shared`, if the object is of that VM and of the type `wanted`.
    #[inline]
    pub(super) fn to_handle_of<'s>(
        &self,
        shared: &Shared,
        cx: &Scope<'s>,
        wanted: Type<'_>,
    ) -> Attempt<Handle<'s>> {
        shared.check_owns(&self.0.shared)?;
        match wanted.is_some_and(|wanted| self.0.class.is_subtype_of(wanted)) {
            true => Ok(cx.root_global(self.0.global)),
            false => Err(mismatch(self.class().name(), wanted).into()),
        }
    }
}

fn check_bounds(start: usize, count: usize, length: usize) -> Result<()> {
    match start.checked_add(count).is_some_and(|end| end <= length) {
        true => Ok(()),
        false => Err(Error::Mismatch(format!(
            "{count} elements from index {start} are out of bounds for length {length}"
        ))),
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |cx: &mut Scope<'_>| cx.global(self.0.global) == cx.global(other.0.global);
        Arc::ptr_eq(&self.0, &other.0)
            || self.0.class == other.0.class && self.0.shared.enter_even_if_halted(is_same).unwrap_or(false)
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an instance of {:?}", self.class())
    }
}
