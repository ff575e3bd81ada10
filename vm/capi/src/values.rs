//! Java values as C holds them, and C functions as Java methods.

use std::ffi::c_void;

use dalvik_run::{Error, Method, Object, Result, Value};

use crate::pointers::{given, slice};

/// The type of a value.
// No Rust enum, since C may pass any number.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Type(u32);

impl Type {
    pub const VOID: Self = Self(0);
    pub const BOOLEAN: Self = Self(1);
    pub const BYTE: Self = Self(2);
    pub const CHAR: Self = Self(3);
    pub const SHORT: Self = Self(4);
    pub const INT: Self = Self(5);
    pub const LONG: Self = Self(6);
    pub const FLOAT: Self = Self(7);
    pub const DOUBLE: Self = Self(8);
    pub const OBJECT: Self = Self(9);
}

/// A Java value. Whoever gets one as a result owns its object.
#[repr(C)]
pub struct CValue {
    pub kind: Type,
    /// From `BOOLEAN` to `LONG`.
    pub integer: i64,
    /// `FLOAT` and `DOUBLE`.
    pub real: f64,
    /// `OBJECT`; NULL for null.
    pub object: Option<Box<Object>>,
}

/// A Java method in C. It borrows the method and the arguments, and may call into the VM. It returns NULL
/// and sets `result`, which starts as void, or returns an error to throw. The VM takes either, so to
/// return an argument's object, clone it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Function(
    pub  Option<
        unsafe extern "C" fn(
            data: *mut c_void,
            method: *const Method,
            arguments: *const CValue,
            count: usize,
            result: *mut CValue,
        ) -> Option<Box<Error>>,
    >,
);

/// Frees the data of a function, when the VM is deleted or the function was refused. It may be NULL.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Finalizer(pub Option<unsafe extern "C" fn(data: *mut c_void)>);

impl CValue {
    pub fn to_value(&self) -> Result<Value> {
        fn narrow<T: TryFrom<i64> + Into<Value>>(integer: i64) -> Result<Value> {
            T::try_from(integer)
                .map(Into::into)
                .map_err(|_| Error::Mismatch(format!("{integer} is out of its type's range")))
        }

        match self.kind {
            Type::VOID => Ok(Value::Void),
            Type::BOOLEAN => Ok((self.integer != 0).into()),
            Type::BYTE => narrow::<i8>(self.integer),
            Type::CHAR => narrow::<u16>(self.integer),
            Type::SHORT => narrow::<i16>(self.integer),
            Type::INT => narrow::<i32>(self.integer),
            Type::LONG => Ok(self.integer.into()),
            Type::FLOAT => Ok((self.real as f32).into()),
            Type::DOUBLE => Ok(self.real.into()),
            Type::OBJECT => Ok(self.object.as_deref().cloned().into()),
            _ => Err(Error::Mismatch("a value has no valid type".to_owned())),
        }
    }
}

impl From<Value> for CValue {
    fn from(value: Value) -> Self {
        let of = |kind, integer, real| Self { kind, integer, real, object: None };
        match value {
            Value::Void => of(Type::VOID, 0, 0.0),
            Value::Boolean(value) => of(Type::BOOLEAN, value.into(), 0.0),
            Value::Byte(value) => of(Type::BYTE, value.into(), 0.0),
            Value::Char(value) => of(Type::CHAR, value.into(), 0.0),
            Value::Short(value) => of(Type::SHORT, value.into(), 0.0),
            Value::Int(value) => of(Type::INT, value.into(), 0.0),
            Value::Long(value) => of(Type::LONG, value, 0.0),
            Value::Float(value) => of(Type::FLOAT, 0, value.into()),
            Value::Double(value) => of(Type::DOUBLE, 0, value),
            other => Self { object: other.into_object().map(Box::new), ..of(Type::OBJECT, 0, 0.0) },
        }
    }
}

/// # Safety
/// As for [`slice`].
pub unsafe fn values(first: *const CValue, count: usize) -> Result<Vec<Value>> {
    // SAFETY: the caller's promise.
    unsafe { slice(first, count) }?.iter().map(CValue::to_value).collect()
}

/// A C function with its data.
pub struct Closure {
    pub function: Function,
    pub data: *mut c_void,
    pub finalizer: Finalizer,
}

// SAFETY: the header says that any Java thread may call a function.
unsafe impl Send for Closure {}
// SAFETY: as for `Send`.
unsafe impl Sync for Closure {}

impl Closure {
    pub fn call(&self, method: &Method, arguments: &[Value]) -> Result<Value> {
        let arguments: Vec<CValue> = arguments.iter().cloned().map(CValue::from).collect();
        let (function, mut result) = (given(self.function.0)?, CValue::from(Value::Void));
        // SAFETY: the crate's contract, and each pointer is valid for the call.
        match unsafe { function(self.data, method, arguments.as_ptr(), arguments.len(), &mut result) } {
            Some(error) => Err(*error),
            None => result.to_value(),
        }
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        // SAFETY: the crate's contract.
        self.finalizer.0.inspect(|finalize| unsafe { finalize(self.data) });
    }
}
