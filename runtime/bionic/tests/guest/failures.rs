//! Whatever the guest does ends one call, and no more.

use std::thread;
use std::time::Duration;

use dalvik_bionic::{Config, Failure, Value};

use crate::support::App;

#[test]
fn a_failure_names_its_cause_and_place_and_the_thread_goes_on() {
    let mut app = App::new().running("failures");
    for (function, cause) in [
        (
            "null_store",
            "SIGSEGV (segmentation fault): cannot write address 0x0, which is not mapped, at libfailures.so+",
        ),
        (
            "bad_argument",
            "cannot read address 0x10, which is not mapped, at libc.so (strlen), called from libfailures",
        ),
        ("aborts", "SIGABRT (aborted): abort was called"),
        ("asserts", "a.c:7: f: assertion \"x > 0\" failed"),
        ("undefined", "SIGILL (illegal instruction): 0x00000000 is no instruction"),
        ("traps", "SIGTRAP"),
        ("raises", "SIGUSR1"),
        ("calls_absent", "the import absent_function is not supplied"),
        ("reads_absent", "the import absent_variable is not supplied"),
        ("unknown_call", "the system call syscall_217 is not supplied"),
        ("exits_thread", "pthread_exit"),
        ("fortified", "FORTIFY: memcpy: prevented 9-byte access to 4-byte buffer"),
        ("overflows", "stack overflow"),
        ("smashes", "stack corruption detected"),
        ("frees_twice", "is already free"),
        ("nests", "callbacks are nested 64 deep"),
    ] {
        let message = app.call(function, &[]).unwrap_err().to_string();
        let names_place = message.contains("libfailures.so") && message.contains(&format!("({function}"));
        assert!(message.contains(cause) && names_place, "{message}");
    }
    assert_eq!(app.call("exits", &[]), Err(Failure::Exit(3)));
    assert!(app.call("waits_for_crasher", &[]).unwrap_err().to_string().contains("cannot write address 0x0"));
    app.world.stubs.insert("absent_function", Value::Integer(5));
    assert_eq!(app.call("calls_absent", &[]).unwrap().integer, 5);

    assert!(app.call("with_locks", &[]).is_err());
    assert_eq!(app.call("with_locks", &[]).unwrap().integer as i32, 2);
}

#[test]
fn a_stop_ends_any_wait() {
    let mut app = App::new().running("failures");
    app.world.function = Some(|_, guest| {
        let stopper = guest.stopper();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(10));
            stopper.stop();
        });
        Ok(Value::Integer(0))
    });
    let ready = [Value::Integer(app.thread.process().host_function(0))];
    for function in ["spins", "sleeps", "deadlocks", "awaits_condition", "awaits_pipe"] {
        let address = app.address(function);
        assert_eq!(app.thread.call(&mut app.world, address, &ready), Err(Failure::Stopped), "{function}");
        assert_eq!(app.thread.call(&mut app.world, address, &ready), Err(Failure::Stopped));
        app.thread.stopper().resume();
    }
}

#[test]
fn memory_and_threads_are_limited() {
    let mut app =
        App::with(Config { memory_limit: 64 << 20, max_threads: 5, ..Config::default() }).running("failures");
    let blocks = app.call("hoards", &[]).unwrap().integer;
    assert!((40..64).contains(&blocks), "{blocks}");
    assert_eq!(app.call("hoards", &[]).unwrap().integer, blocks);
    assert_eq!(app.call("breeds", &[]).unwrap().integer, 5);
    let message = app.call("searches_too_much", &[]).unwrap_err().to_string();
    assert!(message.contains("there is no memory to work on"), "{message}");
}
