//! What `--stub` puts in place of an import.

use std::sync::OnceLock;

use dalvik_bionic::{Thread, Value};
use dalvik_core::Runtime;
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

enum Stub {
    Number(Value),
    /// With its NUL, and its address once the guest has asked for it.
    Text(Vec<u8>, OnceLock<u64>),
}

#[derive(Default)]
pub struct Stubs(RwLock<FxHashMap<String, Stub>>);

impl Stubs {
    pub fn of(runtime: &Runtime) -> &Self {
        runtime.extension()
    }

    pub fn is_empty(&self) -> bool {
        self.0.read().is_empty()
    }

    pub fn value(&self, import: &str, thread: &Thread) -> Option<Value> {
        let place = |text: &[u8]| {
            let address = thread.allocate(text.len() as u64);
            address
                .filter(|&address| thread.process().memory().write_bytes(address, text).is_ok())
                .unwrap_or(0)
        };
        self.0.read().get(import).map(|stub| match stub {
            Stub::Number(value) => *value,
            Stub::Text(text, address) => Value::Integer(*address.get_or_init(|| place(text))),
        })
    }
}

fn read(value: &str) -> Stub {
    let hexadecimal = || u64::from_str_radix(value.strip_prefix("0x")?, 16).ok();
    let integer = value.parse::<i64>().map(i64::cast_unsigned).ok().or_else(hexadecimal).map(Value::Integer);
    let floating = || match value.strip_suffix('f') {
        _ if !value.contains('.') => None,
        Some(digits) => digits.parse().ok().map(Value::Float),
        None => value.parse().ok().map(Value::Double),
    };
    let text = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value);
    integer
        .or_else(floating)
        .map_or_else(|| Stub::Text([text.as_bytes(), &[0]].concat(), OnceLock::new()), Stub::Number)
}

/// Makes a function that arm64 libraries import do nothing, and return an integer, a `double` such as `1.5`, a `float`
/// such as `1.5f`, or else the address of that text. The default is 0.
pub fn stub_import(runtime: &Runtime, name: &str, value: Option<&str>) {
    Stubs::of(runtime).0.write().insert(name.to_owned(), read(value.unwrap_or("0")));
}

/// The import that the message of a `NativeFault` says is not supplied.
pub fn missing_import(message: &str) -> Option<&str> {
    message.strip_prefix("the import ")?.split_once(" is not supplied").map(|(name, _)| name)
}
