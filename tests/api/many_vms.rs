//! Dropping a VM gives everything back. This is a process of its own, since it measures the whole process.

mod guest;

use std::fs;
use std::time::Duration;

use dalvik_run::{Config, JitMode, Value, Vm};

/// Uses the compiler thread, the collector, Java threads, a host thread, a deadline and a host function.
fn use_one_vm() {
    let vm =
        Vm::new(Config::new().class_path(&*guest::CLASSES).max_heap(32 << 20).jit(JitMode::Eager)).unwrap();
    let guest = vm.class("Guest").unwrap();
    let kept = guest.clone();
    guest.method("price").unwrap().replace(move |_| Ok(Value::Int(kept.name().len() as i32))).unwrap();
    let call = |name, arguments: &[Value]| guest.method(name).unwrap().call(arguments);
    assert_eq!(vm.timeout(Duration::from_secs(600), || call("total", &[100.into()])).unwrap(), 500.into());
    std::thread::scope(|threads| threads.spawn(|| call("churn", &[]).unwrap()).join().unwrap());
    assert_eq!(call("startThreads", &[2.into()]).unwrap(), 2.into());
}

/// Threads, descriptors, mappings, and resident kibibytes.
fn footprint() -> [usize; 4] {
    // The kernel lists a thread for a moment after it has been joined.
    std::thread::sleep(Duration::from_millis(200));
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let figure = |name| {
        status
            .lines()
            .find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok())
            .unwrap()
    };
    let mappings = fs::read_to_string("/proc/self/maps").unwrap().lines().count();
    [figure("Threads:"), fs::read_dir("/proc/self/fd").unwrap().count(), mappings, figure("VmRSS:")]
}

#[test]
fn two_hundred_vms_leave_nothing_behind() {
    // The C library keeps some arenas and stacks for the threads to come.
    (0..20).for_each(|_| use_one_vm());
    let before = footprint();
    (0..200).for_each(|_| use_one_vm());
    let after = footprint();
    // Leaking even one mapping, or 40 KiB, for each VM would go past these allowances for the allocator.
    let allowances = [0, 0, 16, 8000];
    assert!(
        (0..4).all(|index| after[index] <= before[index] + allowances[index]),
        "{before:?} grew to {after:?}"
    );
}
