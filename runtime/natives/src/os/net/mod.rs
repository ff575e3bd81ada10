//! Sockets, host names and network interfaces.
//!
//! The sandbox denies making a socket and asking about the network, so the rest needs no check.

mod address;
mod datagrams;
mod extended_options;
mod inherited;
mod interfaces;
mod options;
mod reachability;
mod resolver;
mod sockets;
mod unix;

use crate::glue::natives;

natives![mod sockets, options, extended_options, datagrams, unix, address, resolver, reachability, interfaces, inherited];

/// Defines natives that take nothing and return a fact about Linux.
macro_rules! constants {
    ($($class:literal { $($function:ident = $name:literal: $type:ty = $value:expr;)* })*) => {
        mod constants {
            #[allow(unused_imports, reason = "some values name nothing of the module")]
            use super::*;

            $($(
                #[native($class, name = $name)]
                fn $function() -> $type {
                    $value
                }
            )*)*

            natives![$($($function,)*)*];
        }
    };
}
use constants;
