//! The functions and variables that the system's libraries export.
//!
//! An import is a Rust function whose types say where its arguments are and how a trace shows them. It fails with an
//! errno by `?`, and how C code then learns of it follows from its result's type. One function serves both as
//! libc's and as the system call of the same name.

mod signature;
mod trace;

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
pub use signature::*;
pub use trace::{call_missing, call_watched, trace};

use crate::failure::{Outcome, Trap};
use crate::guest::Guest;
use crate::{kernel, libandroid, libc, liblog, libm, libz, linker};

/// Takes the arguments from the integer register of the given number on, and sets the result.
type Body = Arc<dyn Fn(&mut Guest, usize) -> Outcome + Send + Sync>;

#[derive(Clone)]
pub struct Import {
    pub name: &'static str,
    pub parameters: &'static [Kind],
    pub result: Kind,
    pub body: Body,
}

impl Import {
    #[inline]
    pub fn call(&self, g: &mut Guest) -> Outcome {
        match (self.body)(g, 0) {
            Err(Trap::Errno(errno)) => {
                let result = match self.result {
                    Kind::Status => errno.raw_os_error() as u64,
                    Kind::Pointer | Kind::Text => g.set_errno(errno).map(|()| 0)?,
                    _ => g.set_errno(errno).map(|()| u64::MAX)?,
                };
                g.regs().set_x(0, result);
                Ok(())
            }
            outcome => outcome,
        }
    }
}

/// The exports of one library.
#[derive(Default)]
pub struct Table {
    pub name: &'static str,
    pub functions: Vec<Import>,
    /// Each name, and its size.
    pub variables: Vec<(&'static str, u64)>,
    pub system_calls: FxHashMap<u64, Import>,
}

impl Table {
    /// Adds a function under each of the names, which spaces divide.
    pub fn add<P, F: Function<P>>(&mut self, names: &'static str, function: F) {
        self.insert(names, None, import(function));
    }

    /// Adds a function that needs nothing but its arguments.
    pub fn add_pure<P, F: PureFunction<P>>(&mut self, names: &'static str, function: F) {
        let body = Arc::new(move |g: &mut Guest, _| function.call(g));
        self.insert(names, None, Import { name: "", parameters: F::PARAMETERS, result: F::RESULT, body });
    }

    /// Adds a function that returns its errno or zero, as those of threads do.
    pub fn add_with_status<P, F: Function<P>>(&mut self, names: &'static str, function: F) {
        self.insert(names, None, Import { result: Kind::Status, ..import(function) });
    }

    /// Adds a function that is also the system call with this number.
    pub fn add_call<P, F: Function<P>>(&mut self, number: u64, names: &'static str, function: F) {
        self.insert(names, Some(number), import(function));
    }

    /// Adds a system call that libc lacks, or has in another form.
    pub fn add_bare_call<P, F: Function<P>>(&mut self, number: u64, name: &'static str, function: F) {
        self.system_calls.insert(number, Import { name, ..import(function) });
    }

    pub fn add_variable(&mut self, name: &'static str, size: u64) {
        self.variables.push((name, size));
    }

    fn insert(&mut self, names: &'static str, number: Option<u64>, import: Import) {
        let first = self.functions.len();
        self.functions.extend(names.split_whitespace().map(|name| Import { name, ..import.clone() }));
        self.system_calls.extend(number.map(|number| (number, self.functions[first].clone())));
    }
}

fn import<P, F: Function<P>>(function: F) -> Import {
    let body = Arc::new(move |g: &mut Guest, first| function.call(g, first));
    Import { name: "", parameters: F::PARAMETERS, result: F::RESULT, body }
}

/// The places of two of the [`TABLES`].
pub const LINKER: usize = 0;
pub const LIBC: usize = 1;

pub static TABLES: LazyLock<Vec<Table>> = LazyLock::new(|| {
    let table = |name, parts: &[fn(&mut Table)]| {
        let mut table = Table { name, ..Table::default() };
        parts.iter().for_each(|register| register(&mut table));
        table
    };
    vec![
        table("linker64", &[linker::system::register]),
        table("libc.so", &[kernel::register, libc::register]),
        table("libm.so", &[libm::register]),
        table("libdl.so", &[linker::libdl::register]),
        table("liblog.so", &[liblog::register]),
        table("libz.so", &[libz::register]),
        table("libandroid.so", &[libandroid::register]),
        table("libstdc++.so", &[libc::cxx::register]),
    ]
});

/// The name of each function that the system's libraries have, after its library's.
pub fn supplied_functions() -> impl Iterator<Item = (&'static str, &'static str)> {
    let exports = |table: &'static Table| table.functions.iter().map(|import| (table.name, import.name));
    TABLES[LIBC..].iter().flat_map(exports)
}
