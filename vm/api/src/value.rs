//! Values whose type is known only when the program runs.

use std::sync::Arc;

use dalvik_abi::Storage;
use dalvik_core::class::Known;
use dalvik_core::{Scope, Throws, Value as Java};

use super::Object;
use super::host_thread::Attempt;
use super::method::Type;
use super::object::mismatch;
use super::vm::Shared;

/// A Java value of any type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// What a `void` method returns.
    Void,
    /// `null`.
    Null,
    /// A `boolean`.
    Boolean(bool),
    /// A `byte`.
    Byte(i8),
    /// A `char`.
    Char(u16),
    /// A `short`.
    Short(i16),
    /// An `int`.
    Int(i32),
    /// A `long`.
    Long(i64),
    /// A `float`.
    Float(f32),
    /// A `double`.
    Double(f64),
    /// Text that becomes a new `String` when it is given to Java. A `String` from Java is an `Object`.
    Text(String),
    /// Any object or array.
    Object(Object),
}

impl Value {
    /// The object, if this is one.
    pub fn into_object(self) -> Option<Object> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    fn primitive<'s>(&self) -> Option<(Storage, Java<'s>)> {
        Some(match *self {
            Self::Boolean(value) => (Storage::Boolean, value.into()),
            Self::Byte(value) => (Storage::Byte, value.into()),
            Self::Char(value) => (Storage::Char, value.into()),
            Self::Short(value) => (Storage::Short, value.into()),
            Self::Int(value) => (Storage::Int, value.into()),
            Self::Long(value) => (Storage::Long, value.into()),
            Self::Float(value) => (Storage::Float, value.into()),
            Self::Double(value) => (Storage::Double, value.into()),
            _ => return None,
        })
    }

    /// Converts as Java does for an argument: by widening, or by boxing.
    pub(super) fn to_java<'s>(
        &self,
        shared: &Shared,
        cx: &mut Scope<'s>,
        wanted: Type<'_>,
    ) -> Attempt<Java<'s>> {
        let storage = wanted.map_or(Some(Storage::Reference), dalvik_core::Class::storage);
        let made = match (self, self.primitive(), storage) {
            (Self::Void, _, None) => return Ok(Java::Void),
            (Self::Null, _, Some(Storage::Reference)) => return Ok(Java::NULL),
            (Self::Object(object), _, _) => return object.to_handle_of(shared, cx, wanted).map(Java::from),
            (Self::Text(text), _, _) if fits(cx.known(Known::String)?, wanted) => {
                return Ok(cx.new_string(text)?.into());
            }
            (_, Some((from, value)), Some(Storage::Reference)) => {
                cx.boxed(from, value)?.filter(|&object| fits(cx.class_of(object), wanted)).map(Java::from)
            }
            (_, Some((from, value)), Some(to)) => dalvik_natives::widen(value, from, to),
            _ => None,
        };
        made.ok_or_else(|| mismatch(format_args!("{self:?}"), wanted).into())
    }

    pub(super) fn from_java(
        shared: &Arc<Shared>,
        cx: &mut Scope<'_>,
        value: Java<'_>,
        declared: Type<'_>,
    ) -> Throws<Self> {
        Ok(match (value, declared.and_then(dalvik_core::Class::storage)) {
            (Java::Void, _) => Self::Void,
            (Java::Int(value), Some(Storage::Boolean)) => Self::Boolean(value != 0),
            (Java::Int(value), Some(Storage::Byte)) => Self::Byte(value as i8),
            (Java::Int(value), Some(Storage::Char)) => Self::Char(value as u16),
            (Java::Int(value), Some(Storage::Short)) => Self::Short(value as i16),
            (Java::Int(value), _) => Self::Int(value),
            (Java::Long(value), _) => Self::Long(value),
            (Java::Float(value), _) => Self::Float(value),
            (Java::Double(value), _) => Self::Double(value),
            (Java::Object(object), _) => object.map(|object| shared.object(cx, object)).transpose()?.into(),
        })
    }
}

pub(super) fn fits(class: &dalvik_core::Class, wanted: Type<'_>) -> bool {
    wanted.is_some_and(|wanted| class.is_subtype_of(wanted))
}

macro_rules! conversions {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions!(bool => Boolean, i8 => Byte, u16 => Char, i16 => Short, i32 => Int, i64 => Long, f32 => Float, f64 => Double);
conversions!(&str => Text, String => Text, Object => Object);

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
