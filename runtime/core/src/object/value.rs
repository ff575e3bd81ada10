//! A Java value of any type.

use dalvik_abi::Storage;

use crate::{Handle, Scope};

#[derive(Clone, Copy, Debug)]
pub enum Value<'s> {
    Void,
    /// Also `boolean`, `byte`, `char` and `short`.
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Object(Option<Handle<'s>>),
}

impl<'s> Value<'s> {
    pub const NULL: Self = Self::Object(None);

    /// The value that a DEX register, or pair, holds. `None` stands for `void`.
    ///
    /// # Safety
    /// For a reference, `bits` is null or up to date.
    #[inline]
    pub unsafe fn from_bits(cx: &Scope<'s>, storage: Option<Storage>, bits: u64) -> Self {
        match storage {
            None => Self::Void,
            Some(Storage::Long) => Self::Long(bits as i64),
            Some(Storage::Float) => Self::Float(f32::from_bits(bits as u32)),
            Some(Storage::Double) => Self::Double(f64::from_bits(bits)),
            // SAFETY: the caller's promise.
            Some(Storage::Reference) => Self::Object(unsafe { cx.root_raw(bits as u32) }),
            Some(_) => Self::Int(bits as i32),
        }
    }

    /// The inverse of [`Self::from_bits`]. A reference goes stale at the next safepoint.
    #[inline]
    pub fn to_bits(self, cx: &Scope<'_>) -> u64 {
        match self {
            Self::Void | Self::Object(None) => 0,
            Self::Int(value) => (value as u32).into(),
            Self::Long(value) => value as u64,
            Self::Float(value) => value.to_bits().into(),
            Self::Double(value) => value.to_bits(),
            Self::Object(Some(object)) => cx.get(object).raw().into(),
        }
    }

    #[inline]
    pub fn fits(self, storage: Storage) -> bool {
        match storage {
            Storage::Long => matches!(self, Self::Long(_)),
            Storage::Float => matches!(self, Self::Float(_)),
            Storage::Double => matches!(self, Self::Double(_)),
            Storage::Reference => matches!(self, Self::Object(_)),
            _ => matches!(self, Self::Int(_)),
        }
    }

    /// The object, if this is one and is not null.
    pub fn object(self) -> Option<Handle<'s>> {
        if let Self::Object(object) = self { object } else { None }
    }

    pub fn int(self) -> Option<i32> {
        if let Self::Int(value) = self { Some(value) } else { None }
    }
}

macro_rules! conversions {
    ($($type:ty => $variant:ident),*) => {$(
        impl<'s> From<$type> for Value<'s> {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions!(bool => Int, i8 => Int, u16 => Int, i16 => Int, i32 => Int, i64 => Long, f32 => Float, f64 => Double);
conversions!(Handle<'s> => Object, Option<Handle<'s>> => Object);

impl From<()> for Value<'_> {
    #[inline]
    fn from((): ()) -> Self {
        Self::Void
    }
}
