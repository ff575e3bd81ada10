//! Macros that define an item for Rust and declare it for C, so that the two cannot drift apart.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

/// A type that crosses to C, and how C spells it.
pub trait CType {
    fn spelling() -> String;
}

macro_rules! spelt {
    ($($type:ty => $name:expr),* $(,)?) => {$(
        impl $crate::declare::CType for $type {
            fn spelling() -> String {
                $name.to_owned()
            }
        }
    )*};
}
pub(crate) use spelt;

spelt!(() => "void", c_void => "void", c_char => "char", bool => "bool", usize => "size_t", f64 => "double");
spelt!(i32 => "int32_t", u32 => "uint32_t", i64 => "int64_t", u64 => "uint64_t");

macro_rules! pointers {
    ($($type:ty => $format:literal),*) => {$(
        impl<T: CType> CType for $type {
            fn spelling() -> String {
                format!($format, T::spelling()).replace("* *", "**").replace("const const char **", "const char *const *")
            }
        }
    )*};
}

pointers!(*const T => "const {} *", Option<&T> => "const {} *", *mut T => "{} *", Option<Box<T>> => "{} *");
pointers!(Option<&mut T> => "{} *", MaybeUninit<T> => "{}");

/// `int32_t name`, or `char *name`.
pub fn variable<T: CType>(name: &str) -> String {
    format!("{} {name}", T::spelling()).replace("* ", "*")
}

pub fn comment(indent: &str, lines: &[&str]) -> String {
    let text = lines.join(&format!("\n{indent} *")).replace('`', "");
    if lines.is_empty() { text } else { format!("{indent}/*{text} */\n") }
}

/// Defines exported functions, and `functions()`, which gives their prototypes.
macro_rules! functions {
    ($($(#[doc = $doc:literal])* fn $name:ident($($parameter:ident: $type:ty),* $(,)?) $(-> $result:ty)? $body:block)*) => {
        $(
            $(#[doc = $doc])*
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $name($($parameter: $type),*) $(-> $result)? $body
        )*

        pub fn functions() -> String {
            use $crate::declare::{comment, variable};
            [$({
                let parameters: &[String] = &[$(variable::<$type>(stringify!($parameter))),*];
                let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
                let function = variable::<$crate::declare::result_type!($($result)?)>(stringify!($name));
                format!("{}{function}({parameters});\n\n", comment("", &[$($doc),*]))
            }),*]
            .concat()
        }
    };
}
pub(crate) use functions;

macro_rules! result_type {
    () => {
        ()
    };
    ($type:ty) => {
        $type
    };
}
pub(crate) use result_type;

/// Defines a number with named values. It is no Rust enum, since C may pass any number.
macro_rules! enumeration {
    (#[doc = $doc:literal] $type:ident as $name:literal { $($(#[doc = $about:literal])* $constant:ident = $value:literal,)* }) => {
        #[doc = $doc]
        #[derive(Clone, Copy, PartialEq, Eq)]
        #[repr(transparent)]
        pub struct $type(u32);

        impl $type {
            $($(#[doc = $about])* pub const $constant: Self = Self($value);)*

            pub fn declaration() -> String {
                use $crate::declare::comment;
                let prefix = $name.to_uppercase();
                let constants = [$(format!("{}    {prefix}_{} = {},\n", comment("    ", &[$($about),*]), stringify!($constant), $value)),*];
                format!("{}typedef uint32_t {};\nenum {{\n{}}};\n\n", comment("", &[$doc]), $name, constants.concat())
            }
        }

        $crate::declare::spelt!($type => $name);
    };
}
pub(crate) use enumeration;

macro_rules! structure {
    ($(#[doc = $doc:literal])* $type:ident as $name:literal { $($(#[doc = $about:literal])* $field:ident: $field_type:ty,)* }) => {
        $(#[doc = $doc])*
        #[repr(C)]
        pub struct $type {
            $($(#[doc = $about])* pub $field: $field_type,)*
        }

        impl $type {
            pub fn declaration() -> String {
                use $crate::declare::{comment, variable};
                let fields = [$(format!("{}    {};\n", comment("    ", &[$($about),*]), variable::<$field_type>(stringify!($field)))),*];
                format!("{}typedef struct {1} {{\n{2}}} {1};\n\n", comment("", &[$($doc),*]), $name, fields.concat())
            }
        }

        $crate::declare::spelt!($type => $name);
    };
}
pub(crate) use structure;

/// Defines a nullable pointer to a C function.
macro_rules! callback {
    ($(#[doc = $doc:literal])* $type:ident as $name:literal = fn($($parameter:ident: $parameter_type:ty),*) -> $result:ty) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub struct $type(pub Option<unsafe extern "C" fn($($parameter_type),*) -> $result>);

        impl $type {
            pub fn declaration() -> String {
                use $crate::declare::{comment, variable};
                let parameters = [$(variable::<$parameter_type>(stringify!($parameter))),*].join(", ");
                format!("{}typedef {}({parameters});\n\n", comment("", &[$($doc),*]), variable::<$result>(concat!("(*", $name, ")")))
            }
        }

        $crate::declare::spelt!($type => $name);
    };
}
pub(crate) use callback;
