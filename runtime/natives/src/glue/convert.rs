//! The Rust types that a native method may take and return.

use dalvik_core::{Arguments, Class, Handle, Scope, Throws, Value};
use dalvik_known::Known;

/// A parameter. For a reference that is not an `Option`, null throws `NullPointerException`.
pub(crate) trait FromJava<'s>: Sized {
    /// Its letter in a shorty.
    const LETTER: u8;

    fn take(cx: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self>;
}

/// A result.
pub(crate) trait IntoJava<'s> {
    /// Its letter in a shorty.
    const LETTER: u8 = b'L';

    fn into_java(self, cx: &mut Scope<'s>) -> Throws<Value<'s>>;
}

/// For a native that does not ask for `this`.
#[inline]
pub(crate) fn skip_receiver(arguments: &mut Arguments<'_>) {
    if !arguments.method().is_static() {
        arguments.object();
    }
}

macro_rules! primitives {
    ($($type:ty: $letter:literal, $width:ident, $from_bits:expr;)*) => {$(
        impl<'s> FromJava<'s> for $type {
            const LETTER: u8 = $letter;

            #[inline(always)]
            fn take(_: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
                Ok($from_bits(arguments.$width()))
            }
        }

        impl<'s> IntoJava<'s> for $type {
            const LETTER: u8 = $letter;

            #[inline]
            fn into_java(self, _: &mut Scope<'s>) -> Throws<Value<'s>> {
                Ok(self.into())
            }
        }
    )*};
}

primitives! {
    bool: b'Z', narrow, |bits| bits != 0;
    i8: b'B', narrow, |bits| bits as i8;
    u16: b'C', narrow, |bits| bits as u16;
    i16: b'S', narrow, |bits| bits as i16;
    i32: b'I', narrow, u32::cast_signed;
    f32: b'F', narrow, f32::from_bits;
    i64: b'J', wide, u64::cast_signed;
    f64: b'D', wide, f64::from_bits;
}

macro_rules! references {
    ($($type:ty: |$cx:pat_param, $object:ident| $convert:expr;)*) => {$(
        impl<'s> FromJava<'s> for Option<$type> {
            const LETTER: u8 = b'L';

            #[inline(always)]
            fn take(cx: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
                let $cx = cx;
                Ok(arguments.object().map(|$object| $convert))
            }
        }

        impl<'s> FromJava<'s> for $type {
            const LETTER: u8 = b'L';

            #[inline(always)]
            fn take(cx: &mut Scope<'s>, arguments: &mut Arguments<'s>) -> Throws<Self> {
                <Option<Self> as FromJava>::take(cx, arguments)?.ok_or_else(|| cx.throw_null_pointer())
            }
        }
    )*};
}

references! {
    Handle<'s>: |_, object| std::convert::identity(object);
    String: |cx, string| cx.string_to_rust(string);
    Vec<u8>: |cx, array| cx.get(array).to_vec();
    &'s Class: |cx, mirror| cx.mirrored_class(mirror).expect("the parameter is a Class");
}

impl<'s> IntoJava<'s> for () {
    const LETTER: u8 = b'V';

    #[inline]
    fn into_java(self, _: &mut Scope<'s>) -> Throws<Value<'s>> {
        Ok(Value::Void)
    }
}

impl<'s, T: IntoJava<'s>> IntoJava<'s> for Throws<T> {
    const LETTER: u8 = T::LETTER;

    #[inline]
    fn into_java(self, cx: &mut Scope<'s>) -> Throws<Value<'s>> {
        self?.into_java(cx)
    }
}

impl<'s, T: IntoJava<'s>> IntoJava<'s> for Option<T> {
    #[inline]
    fn into_java(self, cx: &mut Scope<'s>) -> Throws<Value<'s>> {
        const { assert!(T::LETTER == b'L', "only a reference can be null") };
        self.map_or(Ok(Value::NULL), |value| value.into_java(cx))
    }
}

macro_rules! objects {
    ($($type:ty: |$cx:pat_param, $value:ident| $convert:expr;)*) => {$(
        impl<'s> IntoJava<'s> for $type {
            #[inline]
            fn into_java(self, $cx: &mut Scope<'s>) -> Throws<Value<'s>> {
                let $value = self;
                let object: Throws<Handle<'s>> = $convert;
                object.map(Value::from)
            }
        }
    )*};
}

objects! {
    Handle<'s>: |_, object| Ok(object);
    &str: |cx, text| cx.new_string(text);
    String: |cx, text| cx.new_string(&text);
    &Class: |cx, class| cx.mirror(class);
    &[u8]: |cx, bytes| cx.new_primitive_array(bytes);
    Vec<u8>: |cx, bytes| cx.new_primitive_array(&bytes);
    Vec<i32>: |cx, numbers| cx.new_primitive_array(&numbers);
    Vec<i64>: |cx, numbers| cx.new_primitive_array(&numbers);
    Vec<String>: |cx, texts| object_array(cx, Known::String, texts, |cx, text| cx.new_string(&text));
    Vec<&Class>: |cx, classes| object_array(cx, Known::Class, classes, |cx, class| cx.mirror(class));
}

/// An array of a library class, with an element made from each item.
pub(crate) fn object_array<'s, T, E: Copy + Into<Option<Handle<'s>>>>(
    cx: &mut Scope<'s>,
    component: Known,
    items: impl IntoIterator<Item = T>,
    mut make: impl FnMut(&mut Scope<'s>, T) -> Throws<E>,
) -> Throws<Handle<'s>> {
    let component = cx.known(component)?;
    let elements = items.into_iter().map(|item| make(cx, item)).collect::<Throws<Vec<_>>>()?;
    cx.new_object_array(component, &elements)
}
