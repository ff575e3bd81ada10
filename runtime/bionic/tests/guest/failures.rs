//! Whatever the guest does ends one call, and no more.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use dalvik_bionic::{Config, Failure, Value, supplied_functions};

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
}

/// Each function gets pointers to various bytes, and numbers at the ends of their ranges. It may fail in any way but
/// by a panic, and must stop when told to.
#[test]
fn no_import_panics_on_senseless_arguments() {
    let rounds = std::env::var("BIONIC_ROUNDS").map_or(24, |rounds| rounds.parse().unwrap());
    let mut seed = 1u64;
    let mut next = move |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % bound
    };
    let contents: [&[u8]; 8] = [
        &[0; 512],
        &[0xff; 512],
        &[0x7f; 512],
        &[0x80; 512],
        b"r+\0",
        b"-0x1.8p99999999999999999999 tail\0",
        b"%2147483647$*.*s%[^]%-0#999.99999a%ls%Z%E%9$n%\0",
        b"%c%G%V%s%U%I%u%z%Z %5s%d%Lf%n\0",
    ];
    let edges =
        [0, 1, 2, 3, 8, 100, 4096, i32::MAX as u64, 1 << 31, u32::MAX.into(), 1 << 63, u64::MAX >> 1, !7, !0];
    let reals = [0.0, -1.5, 1e308, 5e-324, f64::NAN, f64::NEG_INFINITY];
    let functions: Vec<_> = supplied_functions().collect();
    for some in functions.chunks(16) {
        let mut app = App::with(Config { memory_limit: 32 << 20, max_threads: 2, ..Config::default() });
        let buffers = contents.map(|_| app.thread.allocate(1024).unwrap());
        let (stopper, (progress, watched)) = (app.thread.stopper(), mpsc::channel());
        thread::spawn(move || {
            while let Ok(()) | Err(mpsc::RecvTimeoutError::Timeout) =
                watched.recv_timeout(Duration::from_millis(3)).inspect_err(|_| stopper.stop())
            {}
        });
        for &(library, name) in some {
            app.thread.stopper().resume();
            while app.load(library).is_err() {
                app.thread.stopper().resume();
            }
            let library = app.world.library.clone().unwrap();
            for _ in 0..rounds {
                for (address, bytes) in buffers.iter().zip(contents) {
                    _ = app.thread.process().memory().write_bytes(*address, bytes);
                }
                let mut arguments = vec![Value::Double(reals[next(6)]), Value::Double(reals[next(6)])];
                arguments.extend((0..8).map(|_| match next(2) {
                    0 => Value::Integer(buffers[next(buffers.len())]),
                    _ => Value::Integer(edges[next(edges.len())]),
                }));
                app.world.is_tracing = next(4) == 0;
                progress.send(()).unwrap();
                app.thread.stopper().resume();
                if let Ok(address) = app.thread.symbol(&mut app.world, &library, name) {
                    _ = app.thread.call(&mut app.world, address.expect(name), &arguments);
                }
            }
        }
    }
}
