//! A panic inside a VM is an error, and at worst ends that VM. A host can see what its threads are doing.

use std::io::Write;
use std::time::Duration;

use dalvik_engine::inside::InsideVm;
use dalvik_run::{Error, JitMode, Stream, Value};

use crate::{config, start};

struct Treacherous;

impl Write for Treacherous {
    fn write(&mut self, _: &[u8]) -> std::io::Result<usize> {
        panic!("no ink")
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_panic_in_a_writer_fails_only_that_call() {
    for mode in [JitMode::Off, JitMode::Eager] {
        let (vm, _) = start(config().jit(mode).stdout(Stream::Writer(Box::new(Treacherous))));
        let out = vm.class("java.lang.System").unwrap().field("out").unwrap().get(None).unwrap();
        let out = out.into_object().unwrap();
        // Often enough for the callers to be compiled.
        for _ in 0..20 {
            let error = out.call("println(java.lang.String)", &["text".into()]).unwrap_err();
            assert_eq!(error.to_string(), "java.lang.InternalError: no ink");
        }
        assert_eq!(vm.string("alive").unwrap().call("length", &[]).unwrap(), Value::from(5));
    }
}

#[test]
fn a_panic_while_the_world_is_stopped_ends_only_that_vm() {
    let ((broken, guest), (sound, _)) = (start(config()), start(config()));
    let spin = guest.method("spin").unwrap();
    std::thread::scope(|threads| {
        let spinner = threads.spawn(|| spin.call(&[]));
        let outcome = broken
            .with_scope(|cx, _| cx.stop_the_world(|_, _| -> dalvik_core::Throws<()> { panic!("torn") }));
        assert!(matches!(outcome, Err(Error::Exit(70))), "{outcome:?}");
        assert!(matches!(spinner.join().unwrap(), Err(Error::Exit(70))));
    });
    drop(broken);
    assert_eq!(sound.string("alive").unwrap().call("length", &[]).unwrap(), Value::from(5));
}

#[test]
fn a_sampler_and_a_dump_see_a_call_that_was_compiled_before() {
    let (vm, guest) = start(config());
    let spin = guest.method("spin").unwrap();
    std::thread::scope(|threads| {
        threads.spawn(|| spin.call(&[]));
        while vm.statistics().osr_compilations == 0 {
            std::thread::sleep(Duration::from_millis(10));
        }
        let mut sampler = vm.sampler().unwrap();
        let is_seen =
            (0..1000).any(|_| sampler.sample().iter().flatten().any(|frame| frame.method_name == "spin"));
        let dump = vm.thread_dump().unwrap();
        vm.halt(0);
        assert!(
            is_seen && dump.deadlocks().is_empty() && dump.to_string().contains("\tat Guest.spin("),
            "{dump}"
        );
    });
}
