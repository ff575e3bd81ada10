//! Limits, deadlines and interrupts.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use dalvik_run::{Error, JitMode, Value};

use crate::{config, start};

const SHORT: Duration = Duration::from_millis(100);

#[test]
fn a_deadline_stops_loops_and_waits_and_leaves_the_vm_usable() {
    for mode in [JitMode::Off, JitMode::Eager] {
        let (vm, guest) = start(config().jit(mode));
        let lock = guest.method("lock").unwrap();
        lock.call(&[]).unwrap();
        for name in ["spin", "waitForever"] {
            let method = guest.method(name).unwrap();
            let twice = vm.timeout(SHORT, || Ok([method.call(&[]), lock.call(&[])])).unwrap();
            assert!(matches!(twice, [Err(Error::Timeout), Err(Error::Timeout)]), "{twice:?}");
            // Another thread can have the monitor, and no handler has run.
            let cleaned_up = std::thread::scope(|threads| threads.spawn(|| lock.call(&[])).join().unwrap());
            assert_eq!([cleaned_up.unwrap(), lock.call(&[]).unwrap()], [false.into(), false.into()]);
        }
    }
}

#[test]
fn a_deadline_inside_a_host_function_spares_its_caller() {
    let (vm, guest) = start(config());
    let (vm, spin) = (std::sync::Arc::new(vm), guest.method("spin").unwrap());
    let weak = std::sync::Arc::downgrade(&vm);
    let timed_out = move |_: &[Value]| {
        Ok(i32::from(matches!(
            weak.upgrade().unwrap().timeout(SHORT, || spin.call(&[])),
            Err(Error::Timeout)
        ))
        .into())
    };
    guest.method("fromHost").unwrap().replace(timed_out).unwrap();
    assert_eq!(guest.method("askHost").unwrap().typed::<(i32,), String>().unwrap().call((0,)).unwrap(), "1");
}

#[test]
fn another_thread_interrupts_a_call_but_no_later_one() {
    let (vm, guest) = start(config());
    let (spin, next, has_ended) =
        (guest.method("spin").unwrap(), guest.method("next").unwrap(), AtomicBool::new(false));
    next.call(&[]).unwrap();
    std::thread::scope(|threads| {
        threads.spawn(|| {
            while !has_ended.load(Ordering::SeqCst) {
                std::thread::sleep(SHORT);
                vm.interrupter().interrupt();
            }
        });
        let outcome = spin.call(&[]);
        has_ended.store(true, Ordering::SeqCst);
        assert!(matches!(outcome, Err(Error::Interrupted)), "{outcome:?}");
    });
    assert_eq!(next.call(&[]).unwrap(), 2.into());
}

#[test]
fn heap_stack_and_threads_are_limited() {
    let (_vm, guest) = start(config().max_heap(16 << 20).stack_size(256 << 10).max_threads(3));
    let class_thrown = |name, argument: i32| {
        guest
            .method(name)
            .unwrap()
            .call(&[argument.into()])
            .unwrap_err()
            .exception()
            .unwrap()
            .class_name()
            .to_owned()
    };
    assert_eq!(class_thrown("hoard", 20), "java.lang.OutOfMemoryError");
    assert_eq!(class_thrown("recurse", 0), "java.lang.StackOverflowError");
    assert_eq!(guest.method("startThreads").unwrap().call(&[5.into()]).unwrap(), 3.into());
}

#[test]
fn dropping_a_vm_ends_a_call_on_another_thread() {
    let (vm, guest) = start(config());
    let wait = guest.method("waitForever").unwrap();
    let caller = std::thread::spawn(move || wait.call(&[]));
    std::thread::sleep(SHORT);
    drop(vm);
    assert!(matches!(caller.join().unwrap(), Err(Error::Exit(_))));
}

#[test]
fn the_sandbox_denies_all_but_a_granted_folder() {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir(root.path().join("open")).unwrap();
    let (vm, _guest) = start(config().sandbox().grant_folder(root.path().join("open")));
    let denies = |outcome: Result<Value, Error>| match outcome {
        Ok(_) => false,
        Err(error) => error.exception().unwrap().class_name() == "java.lang.SecurityException",
    };
    let create = |name: &str| {
        let path = vm.string(root.path().join(name).to_str().unwrap()).unwrap();
        vm.class("java.io.File").unwrap().new_object(&[path.into()]).unwrap().call("createNewFile", &[])
    };
    assert_eq!(create("open/new").unwrap(), true.into());
    assert!(denies(create("new")) && denies(create("open/../new")));
    assert!(root.path().join("open/new").exists() && !root.path().join("new").exists());
    assert!(denies(vm.class("java.lang.System").unwrap().method("getenv()").unwrap().call(&[])));
}

#[test]
fn a_main_that_is_stopped_gives_the_reason_and_no_status() {
    let (vm, guest) = start(config());
    let outcome = vm.timeout(SHORT, || vm.run_main(&guest, &[]));
    assert!(matches!(outcome, Err(Error::Timeout)), "{outcome:?}");

    let (vm, guest) = start(config());
    let interrupter = vm.interrupter();
    let interrupt = move |_: &[Value]| {
        interrupter.interrupt();
        Ok(Value::Void)
    };
    guest.method("spin").unwrap().replace(interrupt).unwrap();
    let outcome = vm.run_main(&guest, &[]);
    assert!(matches!(outcome, Err(Error::Interrupted)), "{outcome:?}");
}

#[test]
fn only_the_main_thread_runs_a_main() {
    let (vm, guest) = start(config());
    let exit = guest.method("exit").unwrap();
    guest.method("spin").unwrap().replace(move |_| exit.call(&[4.into()])).unwrap();
    let elsewhere = std::thread::scope(|threads| threads.spawn(|| vm.run_main(&guest, &[])).join().unwrap());
    assert!(matches!(elsewhere, Err(Error::Mismatch(_))), "{elsewhere:?}");
    assert_eq!(vm.run_main(&guest, &[]).unwrap(), 4);
}

#[test]
fn a_host_thread_that_was_interrupted_leaves_its_group_when_it_ends() {
    let (vm, _guest) = start(config());
    let count = vm.class("java.lang.Thread").unwrap().method("activeCount").unwrap();
    let (before, interrupter, attach) = (count.call(&[]).unwrap(), vm.interrupter(), count.clone());
    let thread = std::thread::spawn(move || {
        attach.call(&[]).unwrap();
        interrupter.interrupt();
    });
    thread.join().unwrap();
    assert_eq!(count.call(&[]).unwrap(), before);
}
