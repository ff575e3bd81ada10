//! Prints the calls of chosen methods, with their arguments and results. It runs no Java to describe a value,
//! so tracing does not change what a program does.

use std::cell::Cell;
use std::io::Write;

use dalvik_abi::Storage;
use dalvik_core::{Arguments, Class, Handle, Method, Scope, Throws, Value};
use dalvik_dex::descriptor;

use crate::hooks;
use crate::pattern::{Pattern, qualified_name};

/// The most characters or elements that are shown of one value, and the deepest that lines are indented.
const LIMIT: usize = 80;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

fn print(line: &str, thread: u64) {
    let indent = "  ".repeat(DEPTH.get().min(LIMIT));
    _ = dalvik_core::without_write_signals(|| {
        writeln!(std::io::stderr(), "[thread {thread}] {indent}{line}")
    });
}

impl dalvik_jni::Tracer for Pattern {
    fn matches(&self, name: &str) -> bool {
        Pattern::matches(self, name)
    }

    fn matches_method(&self, method: &Method) -> bool {
        Pattern::matches_method(self, method)
    }

    fn show(&self, cx: &Scope<'_>, value: Value<'_>, kind: Storage) -> String {
        show(cx, value, kind)
    }

    fn print(&self, line: &str, thread: u64) {
        print(line, thread);
    }
}

/// Called before any method of `class` can have run.
pub fn hook_methods(cx: &mut Scope<'_>, class: &Class, pattern: &Pattern) {
    let can_be_traced =
        |method: &&Method| !method.is_abstract() && class.signature_polymorphic(method.name()).is_none();
    for method in class.methods().iter().filter(can_be_traced) {
        if pattern.matches_method(method) && method.replacement_entrypoint().is_none() {
            hooks::install(cx, method, trace);
        }
    }
}

fn trace<'s>(cx: &mut Scope<'s>, arguments: Arguments<'s>) -> Throws<Value<'s>> {
    let (method, depth, thread) = (arguments.method(), DEPTH.get(), cx.thread().id);
    let print = |line: String| print(&line, thread);
    let values: Vec<_> = arguments.collect();
    let shown: Vec<_> =
        values.iter().zip(method.argument_kinds()).map(|(&value, &kind)| show(cx, value, kind)).collect();
    print(format!("-> {}({})", qualified_name(method), shown.join(", ")));

    DEPTH.set(depth + 1);
    // SAFETY: this is the method's hook, and `values` are not used again.
    let result = unsafe { hooks::call_original(cx, method, &values) };
    DEPTH.set(depth);

    let ending = match (&result, method.result_kind(), cx.pending_exception()) {
        (Ok(value), Some(kind), _) => format!(" = {}", show(cx, *value, kind)),
        (Ok(_), None, _) => String::new(),
        (Err(_), _, Some(exception)) => format!(" threw {}", exception.class()),
        (Err(_), _, None) => " was stopped".to_owned(),
    };
    print(format!("<- {}{ending}", qualified_name(method)));
    result
}

fn show(cx: &Scope<'_>, value: Value<'_>, kind: Storage) -> String {
    match (value, kind) {
        (Value::Int(value), Storage::Boolean) => (value != 0).to_string(),
        (Value::Int(unit), Storage::Char) => {
            char::from_u32(unit as u32).map_or(format!("'\\u{{{unit:x}}}'"), |letter| format!("{letter:?}"))
        }
        (Value::Int(value), _) => value.to_string(),
        (Value::Long(value), _) => value.to_string(),
        (Value::Float(value), _) => format!("{value:?}"),
        (Value::Double(value), _) => format!("{value:?}"),
        (Value::Object(Some(object)), _) => show_object(cx, object),
        (Value::Object(None) | Value::Void, _) => "null".to_owned(),
    }
}

fn show_object(cx: &Scope<'_>, handle: Handle<'_>) -> String {
    let (object, class) = (cx.get(handle), cx.class_of(handle));
    let more = |length| if length > LIMIT { "…" } else { "" };
    match class.descriptor() {
        b"Ljava/lang/String;" => {
            let units = cx.string_to_utf16(handle);
            format!("{:?}{}", String::from_utf16_lossy(&units[..units.len().min(LIMIT)]), more(units.len()))
        }
        b"[B" => {
            let digits: String = object
                .read_elements::<u8>(0..object.length().min(LIMIT))
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect();
            format!("hex:{digits}{}", more(object.length()))
        }
        [b'[', component @ ..] => format!("{}[{}]", descriptor::java_name(component), object.length()),
        _ => class.to_string(),
    }
}
