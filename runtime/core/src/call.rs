//! Calls from Rust into Java.

use dalvik_abi::{Primitive, Storage};
use dalvik_known::{Known, KnownMethod};
use smallvec::SmallVec;

use crate::{Class, Handle, Method, Scope, Throws, Unheld, Value};
use dalvik_dex::descriptor;

impl<'s> Scope<'s> {
    /// Calls exactly `method`, after initializing its class if it is static. The receiver comes first.
    ///
    /// # Panics
    /// If the arguments are not of the method's types, or the receiver is null.
    pub fn call(&mut self, method: &Method, arguments: &[Value<'_>]) -> Throws<Value<'s>> {
        assert!(self.classes_fit(method, arguments), "{method} was given an object of another class");
        // SAFETY: that was the check.
        unsafe { self.call_unchecked(method, arguments) }
    }

    fn classes_fit(&self, method: &Method, arguments: &[Value<'_>]) -> bool {
        let mut classes = arguments.iter().map(|value| value.object().map(|object| self.class_of(object)));
        let has_receiver = method.is_static()
            || classes.next().flatten().is_some_and(|class| class.is_subtype_of(method.class()));
        let fits = |(declared, found): (_, Option<_>)| {
            found.is_none_or(|found| method.class().admits(declared, found))
        };
        has_receiver && descriptor::parameters(method.descriptor()).zip(classes).all(fits)
    }

    /// As [`Self::call`], for a caller that has checked the classes itself.
    ///
    /// # Safety
    /// Each object is of its parameter's type, and the receiver is not null.
    #[inline]
    pub unsafe fn call_unchecked(&mut self, method: &Method, arguments: &[Value<'_>]) -> Throws<Value<'s>> {
        // SAFETY: the caller's promise, and `call_by` gives the registers that `invoke` asks for.
        unsafe {
            self.call_by(method, arguments, |cx, registers| cx.runtime().engine.invoke(cx, method, registers))
        }
    }

    /// As [`Self::call_unchecked`], through `invoke`, which is given registers that fit the method and are not stale.
    ///
    /// # Safety
    /// The same, and `invoke` returns what the method has just returned.
    #[inline]
    pub unsafe fn call_by(
        &mut self,
        method: &Method,
        arguments: &[Value<'_>],
        invoke: impl FnOnce(&mut Self, &[u32]) -> Throws<u64>,
    ) -> Throws<Value<'s>> {
        self.runtime().assert_owns(method);
        let kinds = method.argument_kinds();
        assert!(
            kinds.len() == arguments.len()
                && arguments.iter().zip(kinds).all(|(value, &kind)| value.fits(kind)),
            "{arguments:?} do not fit {method}"
        );
        if method.is_static() {
            self.initialize(method.class())?;
        }
        let mut registers = SmallVec::<[u32; 16]>::new();
        for (argument, kind) in arguments.iter().zip(kinds) {
            let bits = argument.to_bits(self);
            registers.push(bits as u32);
            if kind.is_wide() {
                registers.push((bits >> 32) as u32);
            }
        }
        let bits = invoke(self, &registers)?;
        // SAFETY: there has been no safepoint since the method returned it.
        Ok(unsafe { Value::from_bits(self, method.result_kind(), bits) })
    }

    /// The method with this name and descriptor that `class` declares or inherits.
    fn method_named<'a>(&mut self, class: &'a Class, name: &str, descriptor: &str) -> Throws<&'a Method> {
        class.find_method(name.as_bytes(), descriptor.as_bytes()).ok_or_else(|| {
            self.throw_new(Known::NoSuchMethodError, format_args!("{class}.{name}{descriptor}"))
        })
    }

    /// The library's build has checked that it is there.
    pub fn known_method(&mut self, method: KnownMethod) -> Throws<&'s Method> {
        let class = self.known(method.holder)?;
        let found = class.declared_method(method.name.as_bytes(), method.descriptor.as_bytes());
        Ok(found.unwrap_or_else(|| panic!("the library has no {method:?}")))
    }

    pub fn call_static(&mut self, method: KnownMethod, arguments: &[Value<'_>]) -> Throws<Value<'s>> {
        let method = self.known_method(method)?;
        self.call(method, arguments)
    }

    /// Calls the receiver's override, if the method can have one; `arguments` are the rest.
    pub fn call_virtual(
        &mut self,
        receiver: Handle<'_>,
        method: KnownMethod,
        arguments: &[Value<'_>],
    ) -> Throws<Value<'s>> {
        let declared = self.known_method(method)?;
        let method = self.or_throw(self.class_of(receiver).select(declared))?;
        self.call_on(method, receiver, arguments)
    }

    fn call_on(
        &mut self,
        method: &Method,
        receiver: Handle<'_>,
        arguments: &[Value<'_>],
    ) -> Throws<Value<'s>> {
        let all: SmallVec<[Value<'_>; 8]> =
            std::iter::once(receiver.into()).chain(arguments.iter().copied()).collect();
        self.call(method, &all)
    }

    /// A new object of a library class.
    pub fn construct(&mut self, constructor: KnownMethod, arguments: &[Value<'_>]) -> Throws<Handle<'s>> {
        let (class, constructor) = (self.known(constructor.holder)?, self.known_method(constructor)?);
        let object = self.new_object(class)?;
        self.call_on(constructor, object, arguments)?;
        Ok(object)
    }

    /// What boxing conversion gives for `value`, whose type is `storage`. An object stays as it is.
    pub fn boxed(&mut self, storage: Storage, value: Value<'s>) -> Throws<Option<Handle<'s>>> {
        let Some(primitive) = Primitive::stored_as(storage) else { return Ok(value.object()) };
        let known = &self.runtime().known.boxing_methods[storage as usize];
        let value_of = match known.get() {
            Some(method) => method,
            None => {
                let holder =
                    self.load_class(self.runtime().boot_loader(), primitive.box_descriptor.as_bytes())?;
                let method = self.method_named(holder, "valueOf", &primitive.boxing_descriptor())?;
                // SAFETY: the library's methods are permanent.
                known.get_or_init(|| unsafe { Unheld::new(method) })
            }
        };
        self.call(value_of, &[value]).map(Value::object)
    }
}
