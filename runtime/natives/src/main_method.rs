//! Finds and calls the method that starts a program, by Java 25's rules.

use dalvik_core::{Class, Method, Scope, Throws, Value};
use dalvik_dex::AccessFlags;

use crate::glue::IntoJava;

const WITH_ARGUMENTS: &[u8] = b"([Ljava/lang/String;)V";

/// A class's `main`, which it may have inherited.
#[derive(Clone, Copy)]
pub struct MainMethod<'a> {
    method: &'a Method,
    /// Makes the receiver, if the method is not static.
    constructor: Option<&'a Method>,
}

impl<'a> MainMethod<'a> {
    /// The error says what the class lacks.
    pub fn of(class: &'a Class) -> Result<Self, &'static str> {
        let is_shared = |method: &&Method| !method.flags.contains(AccessFlags::PRIVATE);
        let find = |descriptor: &[u8]| class.find_method(b"main", descriptor).filter(is_shared);
        let method = find(WITH_ARGUMENTS).or_else(|| find(b"()V"));
        let method = method.ok_or("has no public static void main(String[]), nor another main to run")?;
        if method.flags.is_static() {
            return Ok(Self { method, constructor: None });
        }
        let constructor = class.declared_method(b"<init>", b"()V").filter(is_shared);
        match constructor.filter(|_| !class.flags.contains(AccessFlags::ABSTRACT)) {
            None => {
                Err("cannot be made for its main: it is abstract, or needs a constructor with no parameters")
            }
            constructor => Ok(Self { method, constructor }),
        }
    }

    pub(crate) fn call(self, cx: &mut Scope<'_>, arguments: &[String]) -> Throws<()> {
        let mut values = Vec::new();
        if let Some(constructor) = self.constructor {
            let receiver = Value::from(cx.new_object(constructor.class())?);
            cx.call(constructor, &[receiver])?;
            values.push(receiver);
        }
        if self.method.descriptor() == WITH_ARGUMENTS {
            values.push(arguments.to_vec().into_java(cx)?);
        }
        cx.call(self.method, &values).map(drop)
    }
}
