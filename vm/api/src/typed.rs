//! Calls whose types are checked once, and the Rust types that stand for Java's.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use dalvik_abi::Storage;
use dalvik_core::class::Known;
use dalvik_core::{Handle, Ref, Scope, Throws, Value as Java};

use super::host_thread::Attempt;
use super::method::{HeldType, JavaValues, Type};
use super::object::mismatch;
use super::value::fits;
use super::vm::Shared;
use super::{Error, Method, Object, Result};

/// A Rust type that stands for a Java type.
///
/// | Rust | Java |
/// | --- | --- |
/// | `()` | `void` |
/// | `bool`, `i8`, `u16`, `i16`, `i32`, `i64`, `f32`, `f64` | `boolean`, `byte`, `char`, `short`, `int`, `long`, `float`, `double` |
/// | `String` | `String` or a supertype of it, copied |
/// | `Vec<T>` of an [`Element`] | an array of a primitive type, copied |
/// | [`Object`] | any class; each object is checked against it |
/// | `Option` of the last three | the same, or null. Without it, null is an error |
pub trait JavaType: convert::Convert {}

impl<T: convert::Convert> JavaType for T {}

/// A tuple of up to eight [`JavaType`]s.
pub trait JavaArguments: convert::ConvertAll {}

impl<T: convert::ConvertAll> JavaArguments for T {}

/// The element of an array of a primitive type. Both `i8` and `u8` stand for `byte`.
pub trait Element: convert::InArray {}

impl<T: convert::InArray> Element for T {}

/// Out of hosts' reach, so that they can neither implement the traits above nor see how they work.
pub(super) mod convert {
    use super::{
        Arc, Attempt, Handle, HeldType, Java, JavaValues, Range, Ref, Scope, Shared, Storage, Throws, Type,
    };

    pub trait Convert: Sized + Send + 'static {
        const KIND: Storage = Storage::Reference;

        fn can_stand_for(cx: &mut Scope<'_>, declared: Type<'_>) -> Throws<bool>;
        fn into_java<'s>(self, shared: &Shared, cx: &mut Scope<'s>, wanted: Type<'_>) -> Attempt<Java<'s>>;
        fn from_java(shared: &Arc<Shared>, cx: &mut Scope<'_>, value: Java<'_>) -> Attempt<Self>;
    }

    pub trait Nullable: Convert {}

    pub trait ConvertAll: Sized + Send + 'static {
        const KINDS: &'static [Storage];

        fn can_stand_for(cx: &mut Scope<'_>, declared: &[HeldType]) -> Throws<bool>;
        fn into_java<'s>(
            self,
            shared: &Shared,
            cx: &mut Scope<'s>,
            wanted: &[HeldType],
        ) -> Attempt<JavaValues<'s>>;
        fn from_java<'s>(
            shared: &Arc<Shared>,
            cx: &mut Scope<'s>,
            values: impl Iterator<Item = Java<'s>>,
        ) -> Attempt<Self>;
    }

    pub trait InArray: Copy + Send + Sync + 'static {
        const STORAGE: Storage;
        fn read_array(array: Ref<'_>, range: Range<usize>) -> Vec<Self>;
        fn write_array(array: Ref<'_>, start: usize, elements: &[Self]);

        fn new_array<'s>(cx: &mut Scope<'s>, elements: &[Self]) -> Throws<Handle<'s>> {
            let class = cx.primitive_array_class(Self::STORAGE)?;
            let array = cx.new_array(class, elements.len().try_into().unwrap_or(i32::MAX))?;
            Self::write_array(cx.get(array), 0, elements);
            Ok(array)
        }
    }
}

use convert::{Convert, ConvertAll, InArray, Nullable};

macro_rules! primitives {
    ($($type:ty => $storage:ident, |$bits:ident| $value:expr;)*) => {$(
        impl Convert for $type {
            const KIND: Storage = Storage::$storage;

            fn can_stand_for(_: &mut Scope<'_>, declared: Type<'_>) -> Throws<bool> {
                Ok(declared.and_then(dalvik_core::Class::storage) == Some(Storage::$storage))
            }

            #[inline]
            fn into_java<'s>(self, _: &Shared, _: &mut Scope<'s>, _: Type<'_>) -> Attempt<Java<'s>> {
                Ok(self.into())
            }

            #[inline]
            fn from_java(_: &Arc<Shared>, cx: &mut Scope<'_>, value: Java<'_>) -> Attempt<Self> {
                let $bits = value.to_bits(cx);
                Ok($value)
            }
        }
    )*};
}

primitives! {
    bool => Boolean, |bits| bits != 0;
    i8 => Byte, |bits| bits as i8;
    u16 => Char, |bits| bits as u16;
    i16 => Short, |bits| bits as i16;
    i32 => Int, |bits| bits as i32;
    i64 => Long, |bits| bits as i64;
    f32 => Float, |bits| f32::from_bits(bits as u32);
    f64 => Double, |bits| f64::from_bits(bits);
}

macro_rules! elements {
    ($($type:ty => $storage:ident),*) => {$(
        impl InArray for $type {
            const STORAGE: Storage = Storage::$storage;

            fn read_array(array: Ref<'_>, range: Range<usize>) -> Vec<Self> {
                array.read_elements(range)
            }

            fn write_array(array: Ref<'_>, start: usize, elements: &[Self]) {
                array.set_elements(start, elements);
            }
        }
    )*};
}

elements!(i8 => Byte, u8 => Byte, u16 => Char, i16 => Short, i32 => Int, i64 => Long, f32 => Float, f64 => Double);

impl InArray for bool {
    const STORAGE: Storage = Storage::Boolean;

    fn read_array(array: Ref<'_>, range: Range<usize>) -> Vec<Self> {
        range.map(|index| array.element(index)).collect()
    }

    fn write_array(array: Ref<'_>, start: usize, elements: &[Self]) {
        elements.iter().zip(start..).for_each(|(&element, index)| array.set_element(index, element));
    }
}

impl Convert for () {
    /// It is only ever a result, which is passed as 0.
    const KIND: Storage = Storage::Int;

    fn can_stand_for(_: &mut Scope<'_>, declared: Type<'_>) -> Throws<bool> {
        Ok(declared.is_some_and(|class| class.storage().is_none()))
    }

    #[inline]
    fn into_java<'s>(self, _: &Shared, _: &mut Scope<'s>, _: Type<'_>) -> Attempt<Java<'s>> {
        Ok(Java::Void)
    }

    #[inline]
    fn from_java(_: &Arc<Shared>, _: &mut Scope<'_>, _: Java<'_>) -> Attempt<Self> {
        Ok(())
    }
}

/// The object that `value` is, if it is an instance of `class`.
fn instance_of<'s>(cx: &Scope<'_>, value: Java<'s>, class: &dalvik_core::Class) -> Attempt<Handle<'s>> {
    match value.object() {
        Some(object) if cx.class_of(object).is_subtype_of(class) => Ok(object),
        Some(object) => Err(mismatch(cx.class_of(object), Some(class)).into()),
        None => Err(Error::Mismatch("Java gave null, which only an Option can hold".to_owned()).into()),
    }
}

impl Convert for String {
    fn can_stand_for(cx: &mut Scope<'_>, declared: Type<'_>) -> Throws<bool> {
        Ok(fits(cx.known(Known::String)?, declared))
    }

    fn into_java<'s>(self, _: &Shared, cx: &mut Scope<'s>, _: Type<'_>) -> Attempt<Java<'s>> {
        Ok(cx.new_string(&self)?.into())
    }

    fn from_java(_: &Arc<Shared>, cx: &mut Scope<'_>, value: Java<'_>) -> Attempt<Self> {
        let class = cx.known(Known::String)?;
        Ok(cx.string_to_rust(instance_of(cx, value, class)?))
    }
}

impl<T: InArray> Convert for Vec<T> {
    fn can_stand_for(cx: &mut Scope<'_>, declared: Type<'_>) -> Throws<bool> {
        Ok(fits(cx.primitive_array_class(T::STORAGE)?, declared))
    }

    fn into_java<'s>(self, _: &Shared, cx: &mut Scope<'s>, _: Type<'_>) -> Attempt<Java<'s>> {
        Ok(T::new_array(cx, &self)?.into())
    }

    fn from_java(_: &Arc<Shared>, cx: &mut Scope<'_>, value: Java<'_>) -> Attempt<Self> {
        let class = cx.primitive_array_class(T::STORAGE)?;
        let array = cx.get(instance_of(cx, value, class)?);
        Ok(T::read_array(array, 0..array.length()))
    }
}

impl Convert for Object {
    fn can_stand_for(_: &mut Scope<'_>, declared: Type<'_>) -> Throws<bool> {
        Ok(declared.is_none_or(|class| !class.is_primitive()))
    }

    #[inline]
    fn into_java<'s>(self, shared: &Shared, cx: &mut Scope<'s>, wanted: Type<'_>) -> Attempt<Java<'s>> {
        self.to_handle_of(shared, cx, wanted).map(Java::from)
    }

    fn from_java(shared: &Arc<Shared>, cx: &mut Scope<'_>, value: Java<'_>) -> Attempt<Self> {
        let class = cx.known(Known::Object)?;
        let object = instance_of(cx, value, class)?;
        Ok(shared.object(cx, object)?)
    }
}

impl Nullable for String {}
impl<T: InArray> Nullable for Vec<T> {}
impl Nullable for Object {}

impl<T: Nullable> Convert for Option<T> {
    fn can_stand_for(cx: &mut Scope<'_>, declared: Type<'_>) -> Throws<bool> {
        T::can_stand_for(cx, declared)
    }

    fn into_java<'s>(self, shared: &Shared, cx: &mut Scope<'s>, wanted: Type<'_>) -> Attempt<Java<'s>> {
        self.map_or(Ok(Java::NULL), |value| value.into_java(shared, cx, wanted))
    }

    fn from_java(shared: &Arc<Shared>, cx: &mut Scope<'_>, value: Java<'_>) -> Attempt<Self> {
        value.object().map(|_| T::from_java(shared, cx, value)).transpose()
    }
}

macro_rules! tuple {
    ($count:literal: $($index:tt $name:ident)*) => {
        #[allow(unused_variables, unused_mut, reason = "the empty tuple uses nothing")]
        impl<$($name: Convert),*> ConvertAll for ($($name,)*) {
            const KINDS: &'static [Storage] = &[$($name::KIND),*];

            fn can_stand_for(cx: &mut Scope<'_>, declared: &[HeldType]) -> Throws<bool> {
                Ok(matches!(declared.len(), $count) $(&& $name::can_stand_for(cx, declared[$index].as_deref())?)*)
            }

            #[inline]
            fn into_java<'s>(self, shared: &Shared, cx: &mut Scope<'s>, wanted: &[HeldType]) -> Attempt<JavaValues<'s>> {
                Ok(JavaValues::from_slice(&[$(self.$index.into_java(shared, cx, wanted[$index].as_deref())?),*]))
            }

            #[inline(always)]
            fn from_java<'s>(shared: &Arc<Shared>, cx: &mut Scope<'s>, mut values: impl Iterator<Item = Java<'s>>) -> Attempt<Self> {
                Ok(($($name::from_java(shared, cx, values.next().expect("the count was checked"))?,)*))
            }
        }
    };
}

tuple!(0:);
tuple!(1: 0 A);
tuple!(2: 0 A 1 B);
tuple!(3: 0 A 1 B 2 C);
tuple!(4: 0 A 1 B 2 C 3 D);
tuple!(5: 0 A 1 B 2 C 3 D 4 E);
tuple!(6: 0 A 1 B 2 C 3 D 4 E 5 F);
tuple!(7: 0 A 1 B 2 C 3 D 4 E 5 F 6 G);
tuple!(8: 0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H);

/// A [`Method`] whose arguments `A` and result `R` have been checked.
pub struct TypedMethod<A, R> {
    pub(super) method: Method,
    types: PhantomData<fn(A) -> R>,
}

impl Method {
    /// Checks that the method takes the tuple `A`, its receiver first if it has one, and returns `R`.
    pub fn typed<A: JavaArguments, R: JavaType>(&self) -> Result<TypedMethod<A, R>> {
        let matches = self.0.shared.enter(|cx| {
            let (arguments, result) = self.0.call_types(cx)?;
            Ok(A::can_stand_for(cx, arguments)? && R::can_stand_for(cx, result)?)
        })?;
        if !matches {
            let (arguments, result) = (std::any::type_name::<A>(), std::any::type_name::<R>());
            return Err(Error::Mismatch(format!("'{self}' is not a method from {arguments} to {result}")));
        }
        Ok(TypedMethod { method: self.clone(), types: PhantomData })
    }
}

impl<A: JavaArguments, R: JavaType> TypedMethod<A, R> {
    /// Calls it.
    #[inline]
    pub fn call(&self, arguments: A) -> Result<R> {
        let this = &*self.method.0;
        this.shared.enter(|cx| {
            let types = this.call_types(cx)?.0;
            let arguments = arguments.into_java(&this.shared, cx, types)?;
            // SAFETY: `typed` has checked the Rust types, and `into_java` each object.
            let result = unsafe { this.invoke(cx, arguments) }?;
            R::from_java(&this.shared, cx, result)
        })
    }
}

impl<A, R> Clone for TypedMethod<A, R> {
    fn clone(&self) -> Self {
        Self { method: self.method.clone(), types: PhantomData }
    }
}

impl<A, R> std::fmt::Debug for TypedMethod<A, R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.method.fmt(f)
    }
}
