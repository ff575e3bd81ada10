//! Host functions that compiled code calls.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc;
use std::time::Duration;

use dalvik_run::{Class, Error, Exception, Object, TypedMethod, Value, Vm};

use crate::{config, start};

type Unary<R> = TypedMethod<(i32,), R>;

fn hot() -> (Vm, Class) {
    let (vm, _) = start(config());
    let class = vm.class("Guest$Hot").unwrap();
    (vm, class)
}

/// A loop that sums what a host function gives, and that function. The loop has been compiled.
fn summing() -> (Vm, Unary<i64>, Unary<i32>) {
    let (vm, class) = hot();
    let sum = class.method("sum").unwrap().typed().unwrap();
    let host = vm.class("Guest").unwrap().method("fromHost").unwrap().typed().unwrap();
    host.replace(|_| Ok(1)).unwrap();
    let before = vm.statistics().compiled_methods;
    (0..20).for_each(|_| assert_eq!(sum.call((100,)).unwrap(), 100));
    assert!(vm.statistics().compiled_methods > before);
    (vm, sum, host)
}

#[test]
fn arguments_arrive_from_every_register_and_from_the_stack() {
    let (_vm, class) = hot();
    let mixed = |(z, b, d, c, f, j, i): (bool, i8, f64, u16, f32, i64, i32)| {
        assert_eq!((z, b, d, c, f, j), (true, -2, 0.5, 0xffff, 1.5, -1 << 40));
        Ok(i as f32 + f - 1.0)
    };
    let floats = |(a, b, c, d, e, f): (f32, f64, f64, f64, f64, f64)| {
        assert_eq!((a, b, c, d, e), (1.0, 2.0, 3.0, 4.0, 5.0));
        Ok(f + 0.25)
    };
    let eight = |(a, b, c, d, e, f, g, h): (i32, i64, i32, i32, i32, i32, i64, i32)| {
        assert_eq!((a, b, c, d, e, f, g), (1, 2, 3, 4, 5, 6, 7));
        Ok(i64::from(h) << 33)
    };
    let ten = |arguments: &[Value]| {
        assert_eq!(arguments[..8], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0].map(Value::Double));
        assert_eq!(arguments[8], Value::Float(9.0));
        Ok(arguments[9].clone())
    };
    class.method("mixed").unwrap().typed().unwrap().replace(mixed).unwrap();
    class.method("floats").unwrap().typed().unwrap().replace(floats).unwrap();
    class.method("eight").unwrap().typed().unwrap().replace(eight).unwrap();
    class.method("ten").unwrap().replace(ten).unwrap();
    let pass = class.method("passAll").unwrap().typed::<(i32,), String>().unwrap();
    for n in 0..30 {
        assert_eq!(pass.call((n,)).unwrap(), format!("{n}.5 {n}.25 {} {n}.0", i64::from(n) << 33));
    }
}

#[test]
fn objects_of_the_caller_and_of_the_call_survive_a_collection_in_the_host() {
    let (vm, class) = hot();
    let collect = vm.class("java.lang.System").unwrap().method("gc").unwrap();
    let join = move |(receiver, text, turn): (Object, String, i32)| {
        if turn % 10 == 9 {
            collect.call(&[])?;
        }
        assert_eq!(receiver.class().name(), "Guest$Hot");
        Ok(format!("{text}{turn}"))
    };
    class.method("join").unwrap().typed().unwrap().replace(join).unwrap();
    assert_eq!(class.method("joinAll").unwrap().call(&[100.into()]).unwrap(), 100.into());
}

#[test]
fn an_exception_reaches_the_callers_handler_before_and_after_that_is_compiled() {
    let (_vm, sum, host) = summing();
    let refusal = || Exception::new("java.lang.ArithmeticException", "no").into();
    host.replace(move |(turn,)| if turn == 70 { Err(refusal()) } else { Ok(1) }).unwrap();
    (0..40).for_each(|_| assert_eq!(sum.call((100,)).unwrap(), 99 - 1000));
}

#[test]
fn a_panic_passes_the_caller_and_its_trace_shows_both_methods() {
    let (_vm, sum, host) = summing();
    host.replace(|(turn,)| if turn == 500 { panic!("at last") } else { Ok(1) }).unwrap();
    let error = sum.call((1000,)).unwrap_err();
    let exception = error.exception().unwrap();
    assert_eq!(exception.message(), Some("a host function panicked: at last"));
    let methods: Vec<_> = exception.stack_trace().iter().map(|frame| &*frame.method_name).collect();
    assert_eq!(methods, ["fromHost", "sum"]);
}

#[test]
fn a_function_that_replaces_itself_and_invalidates_its_caller_still_returns_its_result() {
    let (vm, sum, host) = summing();
    let guest = vm.class("Guest").unwrap();
    let (itself, library) =
        (guest.method("fromHost").unwrap(), vm.class("java.lang.Math").unwrap().method("cbrt").unwrap());
    let function = move |(turn,)| {
        if turn < 60 {
            return Ok(1);
        }
        itself.replace(|_| Ok(Value::Int(10)))?;
        library.replace(|_| Ok(Value::Double(0.0)))?;
        Ok(5000)
    };
    host.replace(function).unwrap();
    let before = vm.statistics().deoptimizations;
    assert_eq!(sum.call((100,)).unwrap(), 60 + 5000 + 39 * 10);
    assert!(vm.statistics().deoptimizations > before);
}

#[test]
fn a_collection_does_not_wait_for_a_function_that_blocks() {
    let (vm, sum, host) = summing();
    let ((arrive, arrived), (release, released)) = (mpsc::channel(), mpsc::channel());
    let released = std::sync::Mutex::new(released);
    host.replace(move |_| {
        arrive.send(()).unwrap();
        Ok(released.lock().unwrap().recv().unwrap())
    })
    .unwrap();
    let caller = std::thread::spawn(move || sum.call((1,)));
    arrived.recv().unwrap();
    vm.class("Guest").unwrap().method("churn").unwrap().call(&[]).unwrap();
    release.send(7).unwrap();
    assert_eq!(caller.join().unwrap().unwrap(), 7);
}

#[test]
fn another_thread_collects_and_replaces_the_function_in_the_midst_of_calls() {
    let (vm, sum, host) = summing();
    let (collect, is_done) =
        (vm.class("java.lang.System").unwrap().method("gc").unwrap(), AtomicBool::new(false));
    let untyped = vm.class("Guest").unwrap().method("fromHost").unwrap();
    std::thread::scope(|threads| {
        threads.spawn(|| {
            while !is_done.load(SeqCst) {
                assert_eq!(sum.call((10_000,)).unwrap(), 10_000);
            }
        });
        for _ in 0..40 {
            collect.call(&[]).unwrap();
            untyped.replace(|_| Ok(Value::Int(1))).unwrap();
            collect.call(&[]).unwrap();
            host.replace(|_| Ok(1)).unwrap();
        }
        is_done.store(true, SeqCst);
    });
}

#[test]
fn a_deadline_ends_a_loop_of_calls() {
    let (vm, sum, _) = summing();
    let outcome = vm.timeout(Duration::from_millis(50), || sum.call((i32::MAX,)));
    assert!(matches!(outcome, Err(Error::Timeout)), "{outcome:?}");
    assert_eq!(sum.call((3,)).unwrap(), 3);
}
