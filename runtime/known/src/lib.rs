//! The classes, fields and methods of the class library that the VM and its natives name.
//!
//! The library's build checks every one, so a JDK update or an edit of the overlay that moves a member fails
//! there, and not when a program first needs it.

#![forbid(unsafe_code)]

/// A field that each of its holders declares.
#[derive(Clone, Copy, Debug)]
pub struct KnownField {
    pub holders: &'static [Known],
    pub name: &'static str,
    pub descriptor: &'static str,
    /// Its place in [`FIELDS`].
    pub index: usize,
}

/// A method or constructor that its holder declares.
#[derive(Clone, Copy, Debug)]
pub struct KnownMethod {
    pub holder: Known,
    pub name: &'static str,
    pub descriptor: &'static str,
}

impl Known {
    /// For one of [`Self::THROWN`].
    pub const fn constructor_with_message(self) -> KnownMethod {
        KnownMethod { holder: self, name: "<init>", descriptor: "(Ljava/lang/String;)V" }
    }
}

macro_rules! simple_name {
    ($class:ident) => {
        stringify!($class)
    };
    ($class:ident $nested:literal) => {
        $nested
    };
}

macro_rules! known_classes {
    (
        used { $($package:literal: $($class:ident $(= $nested:literal)?),+;)* }
        thrown { $($thrown_package:literal: $($thrown:ident),+;)* }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Known {
            $($($class,)+)*
            $($($thrown,)+)*
        }

        impl Known {
            pub const ALL: &[Self] = &[$($(Self::$class,)+)* $($(Self::$thrown,)+)*];
            /// Those that are made with a message.
            pub const THROWN: &[Self] = &[$($(Self::$thrown,)+)*];

            pub const fn descriptor(self) -> &'static str {
                match self {
                    $($(Self::$class => concat!("L", $package, "/", simple_name!($class $($nested)?), ";"),)+)*
                    $($(Self::$thrown => concat!("L", $thrown_package, "/", stringify!($thrown), ";"),)+)*
                }
            }
        }
    };
}

macro_rules! known_members {
    ($($module:ident: $($holder:ident),+ {
        $(fields { $($field:ident = $field_name:literal $field_type:literal;)+ })?
        $(methods { $($method:ident = $method_name:literal $method_type:literal;)+ })?
    })*) => {
        $(pub mod $module {
            const HOLDERS: &[crate::Known] = &[$(crate::Known::$holder),+];
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            pub(crate) enum Field { $($($field,)+)? Count }
            $($(pub const $field: crate::KnownField = crate::KnownField {
                holders: HOLDERS,
                name: $field_name,
                descriptor: $field_type,
                index: super::fields_before(super::Module::$module) + Field::$field as usize,
            };)+)?
            $($(pub const $method: crate::KnownMethod =
                crate::KnownMethod { holder: HOLDERS[0], name: $method_name, descriptor: $method_type };)+)?
        })*

        #[allow(non_camel_case_types, dead_code)]
        enum Module { $($module),* }

        const fn fields_before(module: Module) -> usize {
            let (counts, mut left, mut sum) = ([$($module::Field::Count as usize),*], module as usize, 0);
            while left > 0 {
                left -= 1;
                sum += counts[left];
            }
            sum
        }

        pub const FIELDS: &[crate::KnownField] = &[$($($($module::$field,)+)?)*];
        pub const METHODS: &[crate::KnownMethod] = &[$($($($module::$method,)+)?)*];
    };
}

mod table;

pub use table::*;
