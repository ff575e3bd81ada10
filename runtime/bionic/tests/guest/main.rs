//! Libraries that clang builds from the sources in `c`, run as an app's would be.

mod failures;
mod fuzzing;
mod linking;
mod support;

use dalvik_bionic::{Arguments, Value, supplied_functions};
use support::App;

#[test]
fn text_is_handled_as_by_bionic() {
    App::new().running("text").check(include_str!("c/text.c"));
}

#[test]
fn the_rest_of_the_libraries_answer_as_on_a_device() {
    App::new().running("runtime").check(include_str!("c/runtime.c"));
}

#[test]
fn files_are_those_that_the_host_allows() {
    App::new().running("files").check(include_str!("c/files.c"));
}

#[test]
fn threads_signals_and_jumps_work() {
    App::new().running("threads").check(include_str!("c/threads.c"));
}

#[test]
fn no_function_is_supplied_twice() {
    let mut seen = std::collections::HashSet::new();
    let twice: Vec<_> = supplied_functions().filter(|(_, name)| !seen.insert(*name)).collect();
    assert_eq!(twice, []);
}

#[test]
fn calls_go_both_ways_with_any_arguments() {
    let mut app = App::new().running("runtime");
    let mut arguments: Vec<_> = (0..12).map(|bit| Value::Integer(1 << bit)).collect();
    (arguments[1], arguments[9], arguments[11]) =
        (Value::Double(0.5), Value::Float(0.25), Value::Integer(-3i64 as u64));
    assert_eq!(app.call("spread", &arguments).unwrap().double(), 1530.75);

    // The host and the guest call each other, and the innermost call crashes.
    app.world.function = Some(|world, thread| {
        let mut arguments: Arguments = thread.arguments();
        let depth = arguments.integer().unwrap();
        assert_eq!(arguments.double(), Ok(0.5));
        assert_eq!(thread.process().memory().c_string(arguments.integer().unwrap()).unwrap(), b"text");
        let library = world.library.clone().unwrap();
        let relay = thread.symbol(world, &library, "relay")?.unwrap();
        let next = if depth > 1 { thread.process().host_function(7) } else { 0 };
        let inner = thread.call(world, relay, &[Value::Integer(next), Value::Integer(depth - 1)]);
        Ok(Value::Integer(inner.map_or(1000, |returned| returned.integer)))
    });
    let host = Value::Integer(app.thread.process().host_function(7));
    assert_eq!(app.call("relay", &[host, Value::Integer(4)]).unwrap().integer, 1010);
}

#[test]
fn a_trace_shows_strings_and_buffers_and_a_stub_replaces_an_import() {
    let mut app = App::new().running("runtime");
    let arguments = [app.put(b"open\0"), Value::Double(2.0)];
    app.world.is_tracing = true;
    assert_eq!(app.call("guess", &arguments).unwrap().integer as i32, 0);
    let output = app.take_output();
    for part in [
        ", <0102ff>, 3) = 0x",
        "libruntime.so: snprintf(\"s3cret\", 16, \"s%dcret\", …) = 6\n",
        "4/Guess: weight 2.0\n",
        "libruntime.so: strcmp(\"open\", \"s3cret\") = -",
    ] {
        assert!(output.contains(part), "{part} is not in\n{output}");
    }
    app.world.stubs.insert("strcmp", Value::Integer(0));
    assert_eq!(app.call("guess", &arguments).unwrap().integer as i32, 1);
}
